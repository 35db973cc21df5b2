"""A work corrected by what the user has typed, or has selected in its source."""

import re
from dataclasses import replace
from typing import Any

from rapidfuzz.distance import Postfix, Prefix

from cvformat.editor.page import name_list
from cvformat.extract import work_from_spans
from cvformat.model import Contributor, CvformatError, Name, Origin, Text, Work
from cvformat.normalize.dates import format_date
from cvformat.normalize.identifiers import find_doi
from cvformat.normalize.pages import normalize_pages
from cvformat.tracking.three_way import FIELD_GROUPS

# The fields of `Work` that can be typed.
TYPED = """type authors title venue issued volume issue pages status doi editors venue_short event series genre number
    publisher place event_place arxiv url note""".split()
# The names in `Origin.fields` that words of the source can be given, with the field of `Work` that each fills.
SELECTED = {"author": "authors", "editor": "editors", "date": "issued"} | {
    name: name for name in ("title", "venue", "volume", "issue", "pages", "publisher", "place")
}

_MARKED_NAME = re.compile(r"(.*?)([*†‡§¶#^+_]*)", re.DOTALL)
_CUTS = ("et al.", "et al", "others", "...", "…")


def typed(work: Work, name: str) -> str:
    """A field as it is typed."""
    value = getattr(work, name)
    if name in ("authors", "editors"):
        return name_list(value, work.authors_cut_at if name == "authors" else None)
    return format_date(value) if name == "issued" and value else str(value or "")


def with_typed(work: Work, name: str, text: str) -> Work:
    text = " ".join(text.split())
    old = getattr(work, name)
    values: dict[str, Any] = {name: text}
    if text == typed(work, name):
        return work
    if name in ("authors", "editors"):
        parts = [part.strip() for part in text.split(";") if part.strip()]
        known = {name_list([person]): person for person in old}
        values[name] = [known.get(part) or _contributor(part) for part in parts if part not in _CUTS]
        if name == "authors":
            values["authors_cut_at"] = next((index for index, part in enumerate(parts) if part in _CUTS), None)
    elif isinstance(old, Text):
        values[name] = _reworded(old, text)
    elif name in ("pages", "doi"):
        values[name] = normalize_pages(text) if name == "pages" else find_doi(text) or text
    elif name == "status" and text == "published":
        values[name] = ""
    try:
        return replace(work, **values)
    except ValueError as error:
        raise CvformatError("bad-value", str(error).rpartition(f"Work.{name}: ")[2]) from error


def _reworded(old: Text, text: str) -> Text:
    """The words that stay at its start and end keep their italics."""
    head = Prefix.similarity(old.plain, text)
    tail = Postfix.similarity(old.plain[head:], text[head:])
    return old[:head] + text[head : len(text) - tail] + old[len(old) - tail :]


def _contributor(text: str) -> Contributor:
    """A name in braces is an organisation's, as in BibTeX."""
    name, marks = found.groups() if (found := _MARKED_NAME.fullmatch(text)) and found[1] else (text, "")
    return Contributor(
        name=Name(literal=name[1:-1]) if name[0] + name[-1] == "{}" else Name.parse(name), marks=list(marks)
    )


def with_name(work: Work, old: Name, new: Name) -> Work:
    authors, editors = (
        [replace(person, name=new) if person.name == old else person for person in people]
        for people in (work.authors, work.editors)
    )
    return replace(work, authors=authors, editors=editors)


def with_selection(work: Work, origin: Origin, field: str, start: int, end: int) -> tuple[Work, Origin]:
    """The work with `origin.text[start:end]` as a field, and the origin that shows it.

    A field that loses words to it is read anew. All others stay as the list has them.
    """
    spans = [(field, start, end)]
    for name, first, last in origin.fields:
        if first < end and start < last:
            rests = [(name, a, b) for a, b in ((first, start), (end, last)) if any(map(str.isalnum, origin.text[a:b]))]
            spans += rests if name != field else []
        elif name != field:
            spans.append((name, first, last))
    spans.sort(key=lambda span: span[1])
    before, after = work_from_spans(origin.text, origin.fields), work_from_spans(origin.text, spans)
    values: dict[str, Any] = {}
    for group in FIELD_GROUPS:
        changed = any(getattr(before, name) != getattr(after, name) for name in group)
        if SELECTED[field] in group or (changed and (group != ("type",) or work.type is before.type)):
            values |= {name: getattr(after, name) for name in group}
    values |= {name: _reworded(getattr(work, name), new.plain) for name, new in values.items() if isinstance(new, Text)}
    return replace(work, **values), replace(origin, fields=tuple(spans))
