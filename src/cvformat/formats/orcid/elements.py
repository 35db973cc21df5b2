"""The elements that ORCID's works, posts and funding have in common, read and written."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lxml import etree

from cvformat.formats.orcid.values import existing_date
from cvformat.formats.orcid.works import Identifier
from cvformat.model import Location, PartialDate, Report
from cvformat.normalize.dates import make_date
from cvformat.normalize.identifiers import find_orcid
from cvformat.source import Source

Element = etree._Element
# The children of an element, by name: a text, the content of one, a list of those, or None. A name without a prefix
# has its parent's. The name "#text" stands for the element's own text, and "@name" for an attribute.
Content = dict[str, Any]

NAMESPACE = "http://www.orcid.org/ns/"
_UNITS = ("year", "month", "day")


def build(prefix: str, prefixes: str, content: Content) -> Element:
    """A document whose root has one word as its prefix and its name, such as `bulk:bulk`."""
    root = etree.Element(f"{{{NAMESPACE}{prefix}}}{prefix}", nsmap={one: NAMESPACE + one for one in prefixes.split()})
    _fill(root, prefix, content)
    return root


def _fill(parent: Element, inherited: str, content: Content) -> None:
    for name, values in content.items():
        prefix, _, local = name.rpartition(":")
        for value in values if isinstance(values, list) else [values]:
            if name == "#text":
                parent.text = value
            elif name.startswith("@"):
                parent.set(name[1:], value)
            elif value not in ("", None):  # The schema forbids most empty elements.
                child = etree.SubElement(parent, f"{{{NAMESPACE}{prefix or inherited}}}{local}")
                _fill(child, prefix or inherited, {"#text": value} if isinstance(value, str) else value)


def serialize(element: Element) -> str:
    etree.cleanup_namespaces(element)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(element, encoding="unicode", pretty_print=True)


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def text_at(element: Element, path: str) -> str:
    """The text at a path of local names, such as "title/title", on one line; "" where there is none."""
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else " ".join("".join(map(str, found.itertext())).split())


def versions(document: Element, kind: str) -> Iterator[list[Element]]:
    """For each item of a kind, its versions from different sources, with the one that ORCID shows first."""
    groups: dict[Element, list[Element]] = {}
    for element in document.iter(f"{{*}}{kind}", f"{{*}}{kind}-summary"):
        parent = element.getparent()
        group = parent if parent is not None and local_name(parent).endswith("group") else element
        groups.setdefault(group, []).append(element)
    for elements in groups.values():
        yield sorted(elements, key=lambda element: _number(element.get("display-index", "")), reverse=True)


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def place(element: Element, source: Source) -> Location:
    return source.at(element.sourceline)  # type: ignore[arg-type]


def date_content(parts: Sequence[int]) -> Content | None:
    return {unit: f"{part:02}" for unit, part in zip(_UNITS, parts, strict=False)} or None


def date_texts(element: Element, name: str) -> list[str]:
    """The year, the month and the day in a child such as `start-date`."""
    return [text_at(element, f"{name}/{unit}") for unit in _UNITS]


def read_date(parent: Element, name: str, source: Source, report: Report) -> PartialDate | None:
    """As much of the date as exists."""
    written = date_texts(parent, name)
    parts = existing_date([*map(_number, written)])
    if any(written[len(parts) :]):
        message = f"the date {'-'.join(written).strip('-')[:40]!r} does not exist"
        report.warn("bad-date", message, place(parent, source), "correct the year, month or day")
    if not parts:
        return PartialDate(literal=written[0]) if written[0] else None
    return make_date(*parts)


def orcid_content(orcid: str) -> Content | None:
    return {"uri": f"https://orcid.org/{orcid}", "path": orcid, "host": "orcid.org"} if orcid else None


def orcid_at(element: Element, name: str) -> str:
    """The iD in a child such as `contributor-orcid`, or "" where it has none that is well formed."""
    return find_orcid(text_at(element, f"{name}/path") or text_at(element, f"{name}/uri") or text_at(element, name))


def identifiers_content(identifiers: Iterable[Identifier]) -> Content:
    parts = ("type", "value", "url", "relationship")
    return {"external-id": [{f"external-id-{part}": getattr(one, part) for part in parts} for one in identifiers]}


def identifiers_in(element: Element) -> list[Identifier]:
    return [
        Identifier(*(text_at(found, f"external-id-{part}") for part in Identifier._fields))
        for found in element.iterfind("{*}external-ids/{*}external-id")
    ]
