"""Fill the empty fields of works from the Crossref items that are surely the same works."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace

from cvformat.model import CvformatError, Record, Report, Work, WorkType
from cvformat.online.client import Crossref, Item
from cvformat.online.items import dates, read_item
from cvformat.ops.authors import same_authors
from cvformat.ops.match import find_evidence, find_obstacle
from cvformat.ops.mentions import cite, place
from cvformat.ops.profile import Kind, Profile, profile
from cvformat.ops.titles import Likeness, compare_titles

Progress = Callable[[int, int], None]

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


def enrich(record: Record, report: Report, *, mailto: str = "", progress: Progress | None = None) -> Record:
    """The record with its gaps filled. Trouble with the network is a warning, and leaves works as they were."""
    return enrich_all([record], report, mailto=mailto, progress=progress)[0]


def enrich_all(
    records: Sequence[Record], report: Report, *, mailto: str = "", progress: Progress | None = None
) -> list[Record]:
    """Like `enrich`, under one rate limit. `progress` gets the number of works done, and of all."""
    if mailto and not _ADDRESS.fullmatch(mailto):
        raise CvformatError("bad-option", f"{mailto!r} is not an e-mail address", hint="write it as ada@example.org")
    total = sum(len(record.works) for record in records)
    counts: Counter[str] = Counter()
    results = []
    with closing(Crossref(report, mailto)) as crossref:
        for record in records:
            works = []
            for work in record.works:
                found = _look_up(profile(work), crossref, report)
                works.append(_fill(work, found) if found else work)
                counts.update(done=1, filled=works[-1] != work, dois=works[-1].doi != work.doi)
                if progress:
                    progress(counts["done"], total)
            results.append(replace(record, works=tuple(works)))
    if counts["filled"]:
        report.note("enriched", f"Crossref filled in {counts['filled']} of {total} works, {counts['dois']} with a DOI")
    return results


def _look_up(entry: Profile, crossref: Crossref, report: Report) -> Work | None:
    work = entry.work
    if entry.kind in (Kind.PATENT, Kind.TALK, Kind.SOFTWARE) or (entry.kind is Kind.PREPRINT and entry.arxiv):
        return None  # Crossref has none of these; arXiv's DOIs are DataCite's.
    if entry.doi:
        basics = work.title and work.year and (work.authors or work.editors)
        complete = basics and all(getattr(work, name) for name in _EXPECTED.get(entry.kind, ()))
        return None if complete else _by_doi(entry, crossref, report)
    if work.doi or not (work.title and work.year and (work.authors or work.editors)):
        return None
    return _by_search(entry, crossref, report)


def _by_doi(entry: Profile, crossref: Crossref, report: Report) -> Work | None:
    """The DOI is the user's word for the match, unless the rest of the entry contradicts it."""
    item = crossref.work(entry.doi)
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
        message = f"the DOI of {cite(work)} is that of {cite(found)}"
        report.warn("wrong-doi", message, place(work), "check its title, authors and year against the DOI")
        return None
    return found


def _by_search(entry: Profile, crossref: Crossref, report: Report) -> Work | None:
    work = entry.work
    names = [person.name.surname for person in (work.authors or work.editors)[:3]]
    parts = (work.title.plain, *names, str(work.year), work.venue.plain or work.venue_short, work.volume, work.pages)
    ranked = {}
    for item in crossref.search(", ".join(filter(None, parts))[:_QUERY_LENGTH]):
        if (found := _agreeing(entry, item)) and (evidence := find_evidence(entry, found)):
            ranked[found.work.doi.lower()] = evidence, found.work
    best = max((evidence for evidence, _ in ranked.values()), default=None)
    winners = [found for evidence, found in ranked.values() if evidence == best]
    if len(winners) > 1:
        message = f"{cite(work)} fits {' and '.join(found.doi for found in winners)} equally well"
        report.note("ambiguous-doi", message, place(work), "add the right DOI to the entry")
    return winners[0] if len(winners) == 1 else None


def _agreeing(entry: Profile, item: Item) -> Profile | None:
    """The item, if it has the entry's year and authors and is the same version of the work."""
    found = read_item(item)
    date = next((date for date in dates(item) if date.year == entry.work.year), None)
    if found is None or date is None or not found.title or not same_authors(entry.work, found):
        return None
    other = profile(replace(found, issued=date))
    return None if find_obstacle(entry, other, keep_preprints=True) else other


def _fill(work: Work, found: Work) -> Work:
    gaps = {name: getattr(found, name) for name in _FILLED if not getattr(work, name)}
    if work.editors and not work.authors:  # Some publishers list the editors of a book as its authors.
        del gaps["authors"]
    if found.type is WorkType.BOOK:
        gaps.pop("venue", None)  # Crossref gives a book's series as its container.
    return replace(work, **gaps)
