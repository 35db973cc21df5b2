"""Crossref's items as works. They look like CSL-JSON, but types, lists and dates differ."""

import re
from typing import Any

from cvformat.markup import html
from cvformat.model import Contributor, Name, PartialDate, Text, Work, WorkType
from cvformat.normalize.dates import make_date
from cvformat.normalize.identifiers import find_orcid
from cvformat.normalize.names import make_name
from cvformat.normalize.pages import normalize_pages

# Crossref's other types are parts of works and containers of them: figures, peer reviews, issues, grants.
_TYPES = {
    "journal-article": WorkType.ARTICLE_JOURNAL,
    "proceedings-article": WorkType.PAPER_CONFERENCE,
    "posted-content": WorkType.ARTICLE,
    "dissertation": WorkType.THESIS,
    "report": WorkType.REPORT,
    "dataset": WorkType.DATASET,
    "standard": WorkType.STANDARD,
    "other": WorkType.DOCUMENT,
    **dict.fromkeys(("book", "monograph", "edited-book", "reference-book", "proceedings"), WorkType.BOOK),
    **dict.fromkeys(("book-chapter", "book-section", "book-part", "reference-entry"), WorkType.CHAPTER),
}
_DATES = ("issued", "published-print", "published-online")
# What publishers deposit as the volume, issue or pages of an article that has none yet.
_PLACEHOLDER = re.compile(
    r"(?i)(?:n/?a|none|null|0+|x{2,}|pp|aop|ahead.of.print|online.?first|in.press|early.access|-)+"
)


def read_item(item: dict[str, Any]) -> Work | None:
    """None for an item that is no work. A value of an unexpected shape counts as absent."""
    work_type = _TYPES.get(_string(item.get("type")))
    if work_type is None or not _string(item.get("DOI")):
        return None
    title, subtitle = _text(item.get("title")), _text(item.get("subtitle"))
    containers = _list(item.get("container-title"))  # A chapter has its series first and its book last.
    stated = (_string(item.get(name)) for name in ("volume", "issue", "page", "article-number"))
    volume, issue, pages, article = ("" if _PLACEHOLDER.fullmatch(value) else value for value in stated)
    pages = normalize_pages(pages)
    if work_type is WorkType.ARTICLE_JOURNAL and not volume and (item.get("volume") or not issue):
        issue, pages = "", "" if pages.startswith("1-") else pages  # Ahead of print, every article starts at page 1.
    known, printed = dates(item), dates(item, ("published-print",)) if volume else []  # A volume has its own year.
    return Work(
        type=work_type,
        title=Text.join((title, subtitle), ": ") if subtitle.plain not in title.plain else title,
        authors=_people(item.get("author")),
        editors=_people(item.get("editor")),
        issued=next((date for date in known if not printed or date.year == printed[0].year), None),
        venue=_text(containers[-1:] if work_type is WorkType.CHAPTER else containers),
        volume=volume,
        issue=issue,
        pages=pages or normalize_pages(article),
        publisher=_text(item.get("publisher")).plain,
        doi=_string(item.get("DOI")),
        isbn=_string(item.get("ISBN")),
        issn=_string(item.get("ISSN")),
    )


def dates(item: dict[str, Any], names: tuple[str, ...] = _DATES) -> list[PartialDate]:
    """When it appeared first, in print and online. A CV may give any of them."""
    found = []
    for name in names:
        value = item.get(name)
        for parts in _list(value.get("date-parts"))[:1] if isinstance(value, dict) else ():
            numbers = [part for part in _list(parts)[:3] if isinstance(part, int) and 0 < part < 10000]
            if numbers and (date := make_date(*numbers)):
                found.append(date)
    return found


def _people(value: object) -> tuple[Contributor, ...]:
    people = []
    for person in _list(value):
        if isinstance(person, dict):
            given, family, suffix, literal = (
                _text(person.get(key)).plain for key in ("given", "family", "suffix", "name")
            )
            if family or literal:
                name = make_name(given, family, suffix) if family else Name(literal=literal)
                people.append(Contributor(name=name, orcid=find_orcid(_string(person.get("ORCID")))))
    return tuple(people)


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _string(value: object) -> str:
    first = next(iter(_list(value)), None)
    return " ".join(first.encode(errors="replace").decode().split()) if isinstance(first, str) else ""


def _text(value: object) -> Text:
    return html.decode(_string(value))
