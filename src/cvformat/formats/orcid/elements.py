"""Building ORCID's XML: its namespaces, and the elements that several kinds of item share."""

from collections.abc import Iterable

from lxml import etree

from cvformat.formats.orcid.works import Identifier
from cvformat.normalize.identifiers import find_orcid

Element = etree._Element
NAMESPACE = "http://www.orcid.org/ns/"


def _tag(name: str) -> str:
    prefix, local = name.split(":")
    return f"{{{NAMESPACE}{prefix}}}{local}"


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def text_at(element: Element, path: str) -> str:
    """The text at a path of local names, such as "title/title", on one line; "" where there is none."""
    found = element.find("{*}" + path.replace("/", "/{*}"))
    return "" if found is None else " ".join("".join(map(str, found.itertext())).split())


def root(name: str, prefixes: str) -> Element:
    return etree.Element(_tag(name), nsmap={prefix: NAMESPACE + prefix for prefix in prefixes.split()})


def add(parent: Element, name: str) -> Element:
    return etree.SubElement(parent, _tag(name))


def add_text(parent: Element, name: str, text: str) -> None:
    """The schema forbids most empty elements, so no text means no element."""
    if text:
        add(parent, name).text = text


def add_date(parent: Element, name: str, parts: tuple[int, ...]) -> None:
    if parts:
        date = add(parent, name)
        for unit, part in zip(("year", "month", "day"), parts, strict=False):
            add_text(date, f"common:{unit}", f"{part:02}")


def add_orcid(parent: Element, name: str, orcid: str) -> None:
    element = add(parent, name)
    add_text(element, "common:uri", f"https://orcid.org/{orcid}")
    add_text(element, "common:path", orcid)
    add_text(element, "common:host", "orcid.org")


def orcid_at(element: Element, name: str) -> str:
    """The iD in a child such as `contributor-orcid`, or "" where it has none that is well formed."""
    return find_orcid(text_at(element, f"{name}/path") or text_at(element, f"{name}/uri") or text_at(element, name))


def add_identifiers(parent: Element, identifiers: Iterable[Identifier]) -> None:
    ids = add(parent, "common:external-ids")
    for identifier in identifiers:
        element = add(ids, "common:external-id")
        add_text(element, "common:external-id-type", identifier.type)
        add_text(element, "common:external-id-value", identifier.value)
        add_text(element, "common:external-id-url", identifier.url)
        add_text(element, "common:external-id-relationship", identifier.relationship)


def identifiers_in(element: Element) -> list[Identifier]:
    return [
        Identifier(*(text_at(found, f"external-id-{part}") for part in ("type", "value", "relationship")))
        for found in element.iterfind("{*}external-ids/{*}external-id")
    ]


def serialize(element: Element) -> str:
    etree.cleanup_namespaces(element)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(element, encoding="unicode", pretty_print=True)
