"""The order of works, and the headings that they stand under."""

from __future__ import annotations

from collections.abc import Sequence

from cvformat.model import Work, WorkType
from cvformat.styling.csl.sorting import collation
from cvformat.styling.options import Options

_OTHER = "Other works"
_TYPE_HEADINGS = {
    "Books": (WorkType.BOOK,),
    "Journal articles": (WorkType.ARTICLE_JOURNAL,),
    "Conference papers": (WorkType.PAPER_CONFERENCE,),
    "Book chapters": (WorkType.CHAPTER,),
    "Preprints": (WorkType.ARTICLE,),
    "Manuscripts": (WorkType.MANUSCRIPT,),
    "Reports": (WorkType.REPORT,),
    "Theses": (WorkType.THESIS,),
    "Patents": (WorkType.PATENT,),
    "Standards": (WorkType.STANDARD,),
    "Reviews": (WorkType.REVIEW, WorkType.REVIEW_BOOK),
    "Reference entries": (WorkType.ENTRY, WorkType.ENTRY_DICTIONARY, WorkType.ENTRY_ENCYCLOPEDIA),
    "Magazine and newspaper articles": (WorkType.ARTICLE_MAGAZINE, WorkType.ARTICLE_NEWSPAPER),
    "Software": (WorkType.SOFTWARE,),
    "Data sets": (WorkType.DATASET,),
    "Talks and posters": (WorkType.SPEECH,),
    "Web pages and posts": (WorkType.WEBPAGE, WorkType.POST, WorkType.POST_WEBLOG),
}
_HEADING_OF_TYPE = {
    kind: (rank, heading) for rank, (heading, kinds) in enumerate(_TYPE_HEADINGS.items()) for kind in kinds
}
_STAGES = ("in press", "submitted", "in preparation")  # A work at a later one is further in the future.
_FUTURE = 100_000


def ordered(works: Sequence[Work], style_order: list[int], options: Options) -> list[int]:
    """The works' indexes in the order asked for. Ties keep the order of the source."""
    indexes = range(len(works))
    collate = collation((options.locale or "en")[:2].lower())
    if options.sort in ("newest", "oldest"):
        sign = -1 if options.sort == "newest" else 1
        dates = [_date(work) for work in works]
        return sorted(indexes, key=lambda index: (not dates[index], [sign * part for part in dates[index]]))
    if options.sort == "author":
        return sorted(indexes, key=lambda index: (list(map(collate, _names(works[index]))), _date(works[index])))
    if options.sort == "title":
        return sorted(indexes, key=lambda index: collate(works[index].title.plain))
    return style_order if options.sort == "style" else list(indexes)


def _date(work: Work) -> tuple[int, ...]:
    if work.issued and work.issued.year is not None:
        return work.issued.year, work.issued.month or 0, work.issued.day or 0
    stage = work.status.lower()
    return (_FUTURE + (_STAGES.index(stage) if stage in _STAGES else 0), 0, 0) if stage else ()


def _names(work: Work) -> list[str]:
    people = work.authors or work.editors
    return [f"{person.name.family or person.name.literal}  {person.name.given}" for person in people] or [
        work.title.plain
    ]


def grouped(works: Sequence[Work], order: list[int], options: Options) -> list[tuple[str, list[int]]]:
    """Each heading with the indexes under it, which keep their order."""
    if options.group_by in (None, "person"):
        return [("", order)] if order else []
    sections = {section: rank for rank, section in enumerate(dict.fromkeys(work.section for work in works))}
    groups: dict[tuple[float, str], list[int]] = {}
    for index in order:
        groups.setdefault(_group(works[index], sections, options), []).append(index)
    return [(heading, groups[rank, heading]) for rank, heading in sorted(groups)]


def _group(work: Work, sections: dict[str, int], options: Options) -> tuple[float, str]:
    """The rank and the heading of a work's group."""
    last = float("inf")
    if options.group_by == "year":
        date = _date(work)
        if not date:
            return last, "Undated"
        heading = work.status.capitalize() if work.year is None else str(work.year)
        return date[0] if options.sort == "oldest" else -date[0], heading
    if options.group_by == "section" and any(sections):
        return (sections[work.section], work.section) if work.section else (last, _OTHER)
    return _HEADING_OF_TYPE.get(work.type, (last, _OTHER))  # A bibliography has no sections, so its types stand in.
