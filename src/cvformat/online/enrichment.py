"""Fill the empty fields of works from the Crossref items that are surely the same works."""

import re
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from cvformat.model import CvformatError, PartialDate, Record, Report, Work, WorkType
from cvformat.online.crossref import Crossref
from cvformat.online.items import dates, read_item
from cvformat.online.service import Progress, each
from cvformat.ops.authors import same_authors
from cvformat.ops.combine import is_in_press, no_longer_in_press
from cvformat.ops.match import Evidence, find_evidence, find_obstacle
from cvformat.ops.mentions import mention, place
from cvformat.ops.profile import Kind, Profile, profile
from cvformat.ops.titles import Likeness, compare_titles

_FILLED = (
    "doi",
    "title",
    "authors",
    "editors",
    "issued",
    "venue",
    "volume",
    "issue",
    "pages",
    "publisher",
    "isbn",
    "issn",
)
# A work with a DOI, a title, authors and a year is looked up only if it lacks one of these.
_EXPECTED = {
    Kind.JOURNAL: ("venue", "volume", "pages"),
    Kind.CONFERENCE: ("venue", "pages"),
    Kind.CHAPTER: ("venue", "pages", "publisher"),
    Kind.BOOK: ("publisher",),
    Kind.UNKNOWN: ("venue",),
}
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_QUERY_LENGTH = 500
_YEARS_IN_PRESS = range(3)


def enrich(record: Record, report: Report, *, mailto: str = "", progress: Progress | None = None) -> Record:
    """The record with its gaps filled. Trouble with the network is a warning, and leaves works as they were."""
    return enrich_all([record], report, mailto=mailto, progress=progress)[0]


def enrich_all(
    records: Sequence[Record], report: Report, *, mailto: str = "", progress: Progress | None = None
) -> list[Record]:
    """Like `enrich`, under one rate limit. `progress` gets the number of works done, and of all."""
    if mailto and not _ADDRESS.fullmatch(mailto):
        raise CvformatError("bad-option", f"{mailto!r} is not an e-mail address", hint="write it as ada@example.org")
    works = [work for record in records for work in record.works]
    with closing(Crossref(report, mailto)) as crossref:
        # Crossref allows one request at a time to clients that it does not know.
        filled = each(lambda work: _enriched(work, crossref, report), works, at_once=1, progress=progress)
    if changed := [(old, new) for old, new in zip(works, filled, strict=True) if old != new]:
        dois = sum(old.doi != new.doi for old, new in changed)
        report.note("enriched", f"Crossref filled in {len(changed)} of {len(works)} works, {dois} with a DOI")
    results = iter(filled)
    return [replace(record, works=tuple(next(results) for _ in record.works)) for record in records]


def _enriched(work: Work, crossref: Crossref, report: Report) -> Work:
    found = _look_up(profile(work), crossref, report)
    if found is None and _is_bare(work):
        hint = "check the DOI, or type the reference; Crossref lacks the DOIs of arXiv, Zenodo and other repositories"
        report.warn("unknown-doi", f"nothing was found for the DOI {work.doi}", place(work), hint)
    return _fill(work, found) if found else work


def _look_up(entry: Profile, crossref: Crossref, report: Report) -> Work | None:
    work = entry.work
    if entry.kind in (Kind.PATENT, Kind.TALK, Kind.SOFTWARE) or (entry.kind is Kind.PREPRINT and entry.arxiv):
        return None  # Crossref has none of these; arXiv's DOIs are DataCite's.
    basics = work.title and (work.authors or work.editors)
    if entry.doi or _is_bare(work):
        complete = basics and work.year and all(getattr(work, name) for name in _EXPECTED.get(entry.kind, ()))
        return None if complete else _by_doi(entry, crossref, report)
    if work.doi or not basics or not (work.year or is_in_press(work)):
        return None
    return _by_search(entry, crossref, report)


def _is_bare(work: Work) -> bool:
    return bool(work.doi) and not (work.title or work.authors or work.venue)


def _by_doi(entry: Profile, crossref: Crossref, report: Report) -> Work | None:
    """The DOI is the user's word for the match, unless the rest of the entry contradicts it."""
    doi = entry.doi or entry.work.doi
    item = crossref.work(doi)
    if item == {} and not _is_bare(entry.work):
        message = f"Crossref does not know the DOI {doi} of {mention(entry.work)}"
        report.note("unknown-doi", message, place(entry.work), "it is mistyped, or registered elsewhere")
    found = read_item(item) if item else None
    if not item or not found:
        return None
    work, other = entry.work, profile(found)
    years = [date.year for date in dates(item) if date.year]
    if (
        (work.title and found.title and compare_titles(entry.title, other.title) is Likeness.NONE)
        or same_authors(work, found) is False
        or (work.year and years and all(abs(work.year - year) > 1 for year in years))
    ):
        message = f"the DOI of {mention(work)} is that of {mention(found)}"
        report.warn("wrong-doi", message, place(work), "check its title, authors and year against the DOI")
        return None
    return found


def _by_search(entry: Profile, crossref: Crossref, report: Report) -> Work | None:
    work = entry.work
    names = [person.name.surname for person in (work.authors or work.editors)[:3]]
    parts = (
        work.title.plain,
        *names,
        str(work.year or ""),
        work.venue.plain or work.venue_short,
        work.volume,
        work.pages,
    )
    ranked = {}
    for item in crossref.search(", ".join(filter(None, parts))[:_QUERY_LENGTH]):
        if (found := read_item(item)) and (evidence := _agreement(entry, found, dates(item))):
            ranked[found.doi.lower()] = evidence, found
    best = max((evidence for evidence, _ in ranked.values()), default=None)
    winners = [found for evidence, found in ranked.values() if evidence == best]
    if len(winners) > 1:
        message = f"{mention(work)} fits {' and '.join(found.doi for found in winners)} equally well"
        report.note("ambiguous-doi", message, place(work), "add the right DOI to the entry")
    return winners[0] if len(winners) == 1 else None


def _agreement(entry: Profile, found: Work, appeared: list[PartialDate]) -> Evidence | None:
    """None unless what was found has the entry's year and authors and is the same version of the work."""
    year, waits = entry.work.year, _YEARS_IN_PRESS if is_in_press(entry.work) else range(1)
    date = next((date for date in appeared if not year or (date.year or 0) - year in waits), None)
    if date is None or not found.title or not same_authors(entry.work, found):
        return None
    other = profile(replace(found, issued=date))
    return None if find_obstacle(entry, other, keep_preprints=True) else find_evidence(entry, other)


def _fill(work: Work, found: Work) -> Work:
    gaps = {name: getattr(found, name) for name in _FILLED if not getattr(work, name)}
    if work.editors and not work.authors:  # Some publishers list the editors of a book as its authors.
        del gaps["authors"]
    if found.type is WorkType.BOOK:
        gaps.pop("venue", None)  # Crossref gives a book's series as its container.
    if work.type is WorkType.DOCUMENT and not work.title:
        gaps["type"] = found.type
    if is_in_press(work) and found.volume and found.pages:
        gaps |= no_longer_in_press(work)
        if found.year != work.year:  # The year that was expected gives way to that of the volume.
            gaps["issued"] = found.issued or work.issued
    return replace(work, **gaps)
