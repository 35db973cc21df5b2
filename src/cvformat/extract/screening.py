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
        if (work.title or (work.venue and _names_people(work))) and not _is_grant(work):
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
    if not work.title or _is_grant(work) or "grant" in vocabulary("remarks").found(text) or len(work.title) > 300:
        return False
    located = bool(work.doi or work.arxiv or (work.volume and work.pages))
    if not _names_people(work):
        return located and bool(work.venue)
    by_owner = owner is None or any(same_person(author.name, owner) for author in work.authors + work.editors)
    published = bool(work.venue or (work.publisher and work.type is WorkType.BOOK) or work.genre) and bool(
        work.issued or work.status
    )
    return located or (by_owner and published and len(work.title.plain.split()) > 2)
