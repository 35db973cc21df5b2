"""Which sections may hold works, and which of their entries are works."""

import re
from collections.abc import Iterator

from cvformat.extract.lexicon import key
from cvformat.extract.sections import Kind, Section
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Location, Name, Report, Work, WorkType
from cvformat.normalize.matching import same_person

_LOCATED = re.compile(r"\d ?\(\d{1,3}\)[:,] ?(?:pp?\. ?)?\d|\b10\.\d{4,9}/|\bpp\. ?\d|;\d+:\d+[-–]\d")
_MONEY = re.compile(r"[$€£¥] ?\d[\d,.]{2}|\d ?(?:€|USD|EUR|CAD|AUD|GBP|万元)")


def may_hold_works(section: Section) -> bool:
    """Whether the heading allows works, or the lines look so much like references that it may have been misread."""
    if section.kind in (Kind.PUBLICATIONS, Kind.TALKS, Kind.SOFTWARE, Kind.UNKNOWN):
        return True
    return sum(bool(_LOCATED.search(line.text.plain)) for line in section.lines) >= max(3, len(section.lines) / 8)


def screened(lists: list[tuple[Section, list[Work]]], owner: Name | None, report: Report) -> list[Work]:
    """The entries that are works. Outside the publication lists, one that repeats a listed work is only a mention."""
    listed = {key(work.title.plain) for section, works in lists if section.kind is Kind.PUBLICATIONS for work in works}
    kept = []
    for section, works in lists:
        if section.kind in (Kind.PUBLICATIONS, Kind.TALKS):
            kept += _listed_works(works, section, report)
        elif section.kind is Kind.SOFTWARE:
            kept += [work for work in works if _names_people(work) and work.title and (work.issued or work.doi)]
        else:
            kept += [
                work
                for work in _cited_works(works, section, owner)
                if not work.title or key(work.title.plain) not in listed
            ]
    return kept


def note_skipped(text: str, at: Location, section: Section, report: Report) -> None:
    if section.kind is Kind.PUBLICATIONS:
        report.note("skipped-line", f"no work was read from: {' '.join(text[:200].split())}", at)


def _listed_works(works: list[Work], section: Section, report: Report) -> Iterator[Work]:
    for work in works:
        if (work.title or (work.venue and _names_people(work))) and not _is_grant(work) and not _is_prose(work):
            yield work
        else:
            note_skipped(work.origins[0].text, work.origins[0].at, section, report)


def _cited_works(works: list[Work], section: Section, owner: Name | None) -> list[Work]:
    cited = [work for work in works if _is_citation(work, owner)]
    if section.kind is not Kind.UNKNOWN:
        return [work for work in cited if _names_people(work) and (work.volume or work.doi) and _is_by(work, owner)]
    if len(cited) > max(2, 0.7 * len(works)):  # A list of publications without its heading.
        return [work for work in works if _names_people(work) or work.venue or work.status or _is_citation(work, owner)]
    return cited


def _is_by(work: Work, owner: Name | None) -> bool:
    return owner is None or any(same_person(person.name, owner) for person in work.authors + work.editors)


def _names_people(work: Work) -> bool:
    return any(name in ("author", "editor") for name, _, _ in work.origins[0].fields)


def _is_grant(work: Work) -> bool:
    text = work.origins[0].text.replace(work.title.plain, "")
    return bool(_MONEY.search(text)) and not (work.volume or work.doi or (work.publisher and work.pages))


def _is_citation(work: Work, owner: Name | None) -> bool:
    """Whether an entry is a reference beyond doubt, where no heading says so."""
    text = work.origins[0].text
    if not work.title and work.venue and work.volume and work.issued and _names_people(work):
        return _is_by(work, owner)  # Physics leaves titles out.
    if (
        not work.title
        or len(work.title) > 300
        or _is_grant(work)
        or _is_prose(work)
        or "@" in text.replace(work.title.plain, "")
        and not work.issued
    ):
        return False
    if "grant" in vocabulary("remarks").found(text.replace(work.title.plain, "")):
        return False
    worded = len(work.title.plain.split()) > 2 or not work.title.plain.isascii()
    located = bool(work.doi or work.arxiv or (work.volume and work.pages and work.issued))
    if not _names_people(work):
        numbered = work.type is WorkType.PATENT and bool(work.number)
        return worded and (numbered or (located and bool(work.venue) and work.type is not WorkType.REPORT))
    published = bool(work.venue or (work.publisher and work.type is WorkType.BOOK) or work.genre)
    return located or (_is_by(work, owner) and published and bool(work.issued or work.status) and worded)


def _is_prose(work: Work) -> bool:
    """Whether the title is a sentence about the owner or their work, with nothing of a citation around it."""
    if _names_people(work) or work.volume or work.doi:
        return False
    words = work.title.plain.split()
    return (
        len(words) > 7
        and sum(vocabulary("words").meanings.get(word.lower()) == "prose" for word in words)
        > 1 + bool(work.venue or work.status)
        and not work.title.plain.endswith("?")
    )
