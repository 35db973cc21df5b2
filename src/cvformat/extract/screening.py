"""Which sections may hold works, and which of their entries are works."""

import re

from cvformat.extract.sections import Kind, Section
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Name, Report, Work, WorkType
from cvformat.normalize.matching import same_person

_MONEY = re.compile(r"[$€£¥] ?\d[\d,.]{2}|\d ?(?:€|USD|EUR|CAD|AUD|GBP|万元)")


def may_hold_works(section: Section) -> bool:
    return section.kind in (Kind.PUBLICATIONS, Kind.TALKS, Kind.SOFTWARE, Kind.UNKNOWN)


def works_among(candidates: list[Work], section: Section, owner: Name | None, report: Report) -> list[Work]:
    if section.kind is Kind.UNKNOWN:
        cited = [work for work in candidates if _is_citation(work, owner)]
        return candidates if len(cited) > max(2, 0.7 * len(candidates)) else cited
    if section.kind is Kind.SOFTWARE:
        return [work for work in candidates if _names_people(work) and work.title and (work.issued or work.doi)]
    kept = []
    for work in candidates:
        if (work.title or (work.venue and _names_people(work))) and not _is_grant(work) and not _is_prose(work):
            kept.append(work)
        elif section.kind is Kind.PUBLICATIONS:
            origin = work.origins[0]
            report.note("skipped-line", f"no work was read from: {origin.text[:200]}", origin.at)
    return kept


def _names_people(work: Work) -> bool:
    return any(name in ("author", "editor") for name, _, _ in work.origins[0].fields)


def _is_grant(work: Work) -> bool:
    text = work.origins[0].text.replace(work.title.plain, "")
    return bool(_MONEY.search(text)) and not (work.volume or work.doi or (work.publisher and work.pages))


def _is_citation(work: Work, owner: Name | None) -> bool:
    """Whether an entry is a reference beyond doubt, where no heading says so."""
    text = work.origins[0].text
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
    by_owner = owner is None or any(same_person(author.name, owner) for author in work.authors + work.editors)
    published = bool(work.venue or (work.publisher and work.type is WorkType.BOOK) or work.genre)
    return located or (by_owner and published and bool(work.issued or work.status) and worded)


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
