"""Reading what works, posts and funding have in common: groups of versions, dates and origins."""

from collections.abc import Iterator

from cvformat.formats.orcid.elements import Element, local_name, text_at
from cvformat.formats.orcid.values import date_exists
from cvformat.model import Location, Origin, PartialDate, Report
from cvformat.source import Source


def versions(document: Element, kind: str) -> Iterator[list[Element]]:
    """For each item of a kind, its versions from different sources, with the one that ORCID shows first."""
    groups: dict[Element, list[Element]] = {}
    for element in document.iter(f"{{*}}{kind}", f"{{*}}{kind}-summary"):
        parent = element.getparent()
        group = parent if parent is not None and local_name(parent).endswith("group") else element
        groups.setdefault(group, []).append(element)
    for elements in groups.values():
        yield sorted(elements, key=lambda element: _number(element.get("display-index", "")) or 0, reverse=True)


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None


def place(element: Element, source: Source) -> Location:
    return source.at(element.sourceline)  # type: ignore[arg-type]


def origin(element: Element, text: str, source: Source) -> tuple[Origin]:
    return (Origin(at=place(element, source), text=text),)


def read_date(parent: Element, name: str, source: Source, report: Report) -> PartialDate | None:
    """As much of the date as exists."""
    written = [text_at(parent, f"{name}/{unit}") for unit in ("year", "month", "day")]
    parts: list[int] = []
    for number in map(_number, written):
        if not number or number > 9999 or not date_exists([*parts, number]):
            break
        parts.append(number)
    if any(written[len(parts) :]):
        shown = "-".join(written).strip("-")
        at = place(parent, source)
        report.warn("bad-date", f"the date {shown[:40]!r} does not exist", at, "correct the year, month or day")
    if not parts:
        return PartialDate(literal=written[0]) if written[0] else None
    year, month, day = (*parts, None, None)[:3]
    return PartialDate(year=year, month=month, day=day)
