"""One work from several entries for it."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from cvformat.model import Link, PartialDate, Work, WorkType
from cvformat.ops.authors import complete, counterparts
from cvformat.ops.profile import Kind, Profile, is_preprint_doi

# The fields that have rules of their own. Every other field is taken where it is empty.
_RULED = {"type", "authors", "authors_cut_at", "author_count", "status", "legend", "origins", "review"}
_FILLED = tuple(field.name for field in fields(Work) if field.name not in _RULED)
# What stays true of a work when it is published. Its venue, date and numbers do not.
_LASTING = ("key", "title", "arxiv", "abstract", "keywords", "language", "awards", "links", "citations", "extras")
_UNSTATED = {WorkType.DOCUMENT, WorkType.MANUSCRIPT}


def combine(entries: Sequence[Profile]) -> Work:
    """The first published entry, with its gaps filled from the others in order. Preprints come last."""
    first, *others = sorted(entries, key=lambda entry: entry.early)
    work = first.work
    seen = {work}
    for other in others:
        if other.work not in seen:
            seen.add(other.work)
            work = _fold_in(work, other) if other.early and not first.early else _fill(work, other, early=first.early)
    origins = dict.fromkeys(origin for entry in (first, *others) for origin in entry.work.origins)
    return replace(work, origins=tuple(origins)) if others else work


def _fill(work: Work, entry: Profile, *, early: bool) -> Work:
    other = entry.work
    changes = _gaps(work, other, _FILLED)
    if work.type in _UNSTATED and other.type not in _UNSTATED:
        changes["type"] = other.type
    if _refines(other.issued, work.issued):
        changes["issued"] = other.issued
    if not early and entry.doi and is_preprint_doi(work.doi):
        changes["doi"] = other.doi or entry.doi
    # No status says "published", so it is not a gap. But "in press" is out of date once the pages are known.
    if early:
        changes["status"] = work.status or other.status
    elif not other.status and "pages" in changes and "volume" in changes:
        changes["status"] = ""
    if work.editors and other.editors:
        changes["editors"] = complete(work.editors, other.editors, marks=False)
    return replace(work, **changes, **_authors(work, other))


def _fold_in(work: Work, preprint: Profile) -> Work:
    changes = _gaps(work, preprint.work, _LASTING)
    if preprint.arxiv and not (work.arxiv or preprint.work.arxiv):
        changes["arxiv"] = preprint.arxiv
    address = f"https://doi.org/{preprint.work.doi}" if preprint.preprint_doi else preprint.work.url
    links = changes.get("links", work.links)
    known = {work.url, *(link.url for link in links)}
    if preprint.kind is Kind.PREPRINT and address and address not in known and "arxiv.org" not in address:
        changes["links"] = (*links, Link(name="preprint", url=address))
    return replace(work, **changes, **_authors(work, preprint.work))


def _gaps(work: Work, other: Work, names: Sequence[str]) -> dict[str, Any]:
    """The other entry's values for those of the fields that are empty, and for those that are lists of additions."""
    changes = {name: value for name in names if _is_empty(getattr(work, name)) and (value := getattr(other, name))}
    shortened = work.title.plain.rstrip(".… ")
    if work.title.plain.endswith(("...", "…")) and len(other.title.plain.rstrip(".… ")) > len(shortened):
        changes["title"] = other.title
    awards = {award.casefold() for award in work.awards}
    changes["awards"] = work.awards + tuple(award for award in other.awards if award.casefold() not in awards)
    links = {part for link in work.links for part in (link.name, link.url)}
    changes["links"] = work.links + tuple(link for link in other.links if not links & {link.name, link.url})
    extras = {(extra.format, extra.name) for extra in work.extras}
    changes["extras"] = work.extras + tuple(extra for extra in other.extras if (extra.format, extra.name) not in extras)
    return changes


def _is_empty(value: object) -> bool:
    return not value and value != 0


def _refines(date: PartialDate | None, known: PartialDate | None) -> bool:
    """Whether the date says all that is known, and more."""
    if date is None or known is None or date.year is None:
        return False
    if known.year is None:
        return True
    if known.year != date.year or known.season or known.end or known.day:
        return False
    return bool(date.day and date.month == known.month) if known.month else bool(date.month)


def _authors(work: Work, other: Work) -> dict[str, Any]:
    """The author fields. A list that is not whole gives way to a longer one, but keeps its spellings and marks."""
    marked = any(author.marks for author in work.authors)  # The marks of two CVs may mean different things.
    authors, cut, count = work.authors, work.authors_cut_at, work.author_count or other.author_count
    longer = (len(other.authors), other.authors_cut_at is None) > (len(authors), cut is None)
    if longer and other.authors and (not authors or cut is not None or _names_nobody(work)):
        own = counterparts(other.authors, authors)
        others = (replace(author, marks=()) if marked else author for author in other.authors)
        authors, cut = tuple(own.get(index, author) for index, author in enumerate(others)), other.authors_cut_at
    return {
        "authors": complete(authors, other.authors, marks=not marked),
        "authors_cut_at": cut,
        "author_count": None if cut is None else count,
        "legend": work.legend if marked else work.legend or other.legend,
    }


def _names_nobody(work: Work) -> bool:
    """Whether the one author is only the owner of a CV whose entry has no authors."""
    stated = {name for origin in work.origins[:1] for name, _, _ in origin.fields}
    return len(work.authors) == 1 and bool(stated) and "author" not in stated
