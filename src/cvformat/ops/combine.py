"""One work from several entries for it."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from cvformat.model import Extra, Link, PartialDate, Work, WorkType
from cvformat.normalize.identifiers import is_preprint_doi
from cvformat.ops.authors import complete, counterparts
from cvformat.ops.profile import Kind, Profile
from cvformat.ops.select import status_of

# The fields that have rules of their own. Every other field is taken where it is empty.
_RULED = {"type", "authors", "authors_cut_at", "author_count", "status", "legend", "origins", "review"}
_FILLED = tuple(field.name for field in fields(Work) if field.name not in _RULED)
# What stays true of a work when it is published. Its venue, date and numbers do not.
_LASTING = ("key", "title", "arxiv", "abstract", "keywords", "language", "awards", "links", "citations", "extras")
_IN_PRESS = re.compile(
    r"(?i)(?:^|[.,;] *)\(?(?:in press|to appear|forthcoming|accepted(?: for publication)?)\)?(?=[.,;]|$)"
)
_UNSTATED = {WorkType.DOCUMENT, WorkType.MANUSCRIPT}


def combine(entries: Sequence[Profile]) -> Work:
    """The first published entry, with its gaps filled from the others in order. Preprints come last."""
    first, *others = in_order_of_trust(entries)
    work = _completed(first, others)
    origins = dict.fromkeys(origin for entry in (first, *others) for origin in entry.work.origins)
    return replace(work, origins=tuple(origins)) if others else work


def adds_nothing(entry: Profile, other: Profile) -> bool:
    """Whether combining the entry with the other leaves it as it is."""
    first, second = in_order_of_trust((entry, other))
    return _completed(first, [second]) == entry.work


def _completed(first: Profile, others: Sequence[Profile]) -> Work:
    work = first.work
    seen = {first}
    for other in others:
        if other not in seen:
            seen.add(other)
            work = _fold_in(work, other) if supersedes(first, other) else _fill(work, other, early=first.early)
    return work


def in_order_of_trust(entries: Sequence[Profile]) -> list[Profile]:
    """The entries in their order, but for those that a published one supersedes, which come last."""
    return sorted(entries, key=lambda entry: entry.early and any(supersedes(other, entry) for other in entries))


def supersedes(entry: Profile, other: Profile) -> bool:
    """Whether the other is an early version of the entry. A working paper is a plain report in some sources."""
    homeless = entry.kind in (Kind.UNKNOWN, Kind.REPORT) and not (
        entry.venue.words or entry.doi or entry.work.publisher
    )
    return other.early and not (entry.early or homeless or entry.kind is other.kind is Kind.REPORT)


def _fill(work: Work, entry: Profile, *, early: bool) -> Work:
    other = entry.work
    changes = _gaps(work, other, _FILLED)
    is_chapter = work.type is WorkType.BOOK and other.type is WorkType.CHAPTER and bool(work.venue and other.venue)
    if is_chapter or (work.type in _UNSTATED and other.type not in _UNSTATED):
        changes["type"] = other.type
    if _refines(other.issued, work.issued):
        changes["issued"] = other.issued
    if "note" in changes and not is_in_press(work) and is_in_press(other):  # It would be in press again.
        del changes["note"]
    if not work.volume and other.volume and entry.kind is Kind.JOURNAL:
        changes |= _as_printed(work, other)
    if not early and entry.doi and is_preprint_doi(work.doi):
        changes["doi"] = other.doi or entry.doi
    # No status says "published", so it is not a gap. But "in press" is out of date once the pages are known.
    if early:
        changes["status"] = work.status or other.status
    elif not (other.status or is_in_press(other)) and "pages" in changes and "volume" in changes:
        changes |= no_longer_in_press(work)
    if work.editors and other.editors:
        changes["editors"] = complete(work.editors, other.editors, marks=False)
    return _changed(work, changes | _authors(work, other))


def is_in_press(work: Work) -> bool:
    """By its status or, as BibTeX has no field for that, by its note."""
    return status_of(work) == "in press" or bool(_IN_PRESS.search(work.note.plain))


def no_longer_in_press(work: Work) -> dict[str, Any]:
    """The status and note of a work that has got its volume and pages."""
    said = _IN_PRESS.search(work.note.plain)
    note = (work.note[: said.start()] + work.note[said.end() :]).strip(" ,;.") if said else work.note
    return {"status": "", "note": note}


def _as_printed(work: Work, printed: Work) -> dict[str, Any]:
    """The year and pages that go with a volume, for an article that was listed ahead of print."""
    provisional = work.pages.startswith("1-") and printed.pages
    waited = printed.year - work.year if work.year and printed.year else 0
    changes: dict[str, Any] = {"pages": printed.pages} if provisional else {}
    if waited > (0 if is_in_press(work) or provisional else 1):
        changes["issued"] = printed.issued
    return changes


def _fold_in(work: Work, preprint: Profile) -> Work:
    changes = _gaps(work, preprint.work, _LASTING)
    if preprint.arxiv and not (work.arxiv or preprint.work.arxiv):
        changes["arxiv"] = preprint.arxiv
    address = f"https://doi.org/{preprint.work.doi}" if preprint.preprint_doi else preprint.work.url
    links = changes.get("links", work.links)
    known = {work.url, *(link.url for link in links)}
    if preprint.is_preprint and address and address not in known and "arxiv.org" not in address:
        changes["links"] = (*links, Link(name="preprint", url=address))
    return _changed(work, changes | _authors(work, preprint.work))


def _changed(work: Work, values: dict[str, Any]) -> Work:
    return replace(work, **values) if any(getattr(work, name) != value for name, value in values.items()) else work


def _gaps(work: Work, other: Work, names: Sequence[str]) -> dict[str, Any]:
    """The other entry's values for those of the fields that are empty, and for those that are lists of additions."""
    changes = {name: value for name in names if (value := getattr(other, name)) and _is_empty(getattr(work, name))}
    shortened = work.title.plain.rstrip(".… ")
    if work.title.plain.endswith(("...", "…")) and len(other.title.plain.rstrip(".… ")) > len(shortened):
        changes["title"] = other.title
    awards = {award.casefold() for award in work.awards}
    changes["awards"] = work.awards + tuple(award for award in other.awards if award.casefold() not in awards)
    links = {part for link in work.links for part in (link.name, link.url)}
    changes["links"] = work.links + tuple(link for link in other.links if not links & {link.name, link.url})
    extras = set(map(_extra_name, work.extras))
    changes["extras"] = work.extras + tuple(extra for extra in other.extras if _extra_name(extra) not in extras)
    return changes


def _extra_name(extra: Extra) -> tuple[str, str]:
    """As it comes back from a file: BibTeX's writer changes punctuation, and makes an `xref` of a `crossref`."""
    return extra.format, re.sub(r"[\W_]", "", extra.name.lower()).replace("crossref", "xref")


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
