"""Why a person should look at a work."""

import re
from collections.abc import Iterator, Sequence

from cvformat.extract.assemble import Context
from cvformat.extract.mending.locators import LOCATORS
from cvformat.extract.tagger import Tagged
from cvformat.extract.work_types import is_guess
from cvformat.model import Name, Work, WorkType
from cvformat.normalize.matching import same_person

UNSURE_BOUNDS = "unsure where the entry begins or ends"
LEAST_FIELD_CONFIDENCE = 0.8
LEAST_ENTRY_CONFIDENCE = 0.8
_USUAL = 0.7  # The share of a list's works that must have something for its absence to be odd.
_CHECKED = {"author": "authors", "editor": "editors", "title": "title", "venue": "venue", "publisher": "publisher"}
_CHECKED |= {name: name for name in LOCATORS}
_DOUBTED = _CHECKED | {"genre": "kind of work", "series": "series", "tag": "venue"}
_WITH_VENUE = (WorkType.ARTICLE_JOURNAL, WorkType.PAPER_CONFERENCE, WorkType.CHAPTER)
_DEBRIS = re.compile(r"://|[,:] ?\d{4}$|^[a-z]+ [a-z]")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


def review_reasons(work: Work, tagged: Tagged, context: Context) -> tuple[str, ...]:
    """What is doubtful in one work, taken alone."""
    return tuple(dict.fromkeys((*_of_tagging(work, tagged), *_of_values(work, context))))


def reasons_in_list(
    works: Sequence[Work], confidences: Sequence[float], owner: Name | None
) -> Iterator[tuple[str, ...]]:
    """For each work of a list: whether its bounds are doubtful, and what it lacks that most others have."""
    published = [work for work in works if not work.status]
    dated = sum(bool(work.issued) for work in published) >= _USUAL * len(published)
    placed = sum(bool(work.venue) for work in published) >= _USUAL * len(published)
    owned = [
        owner is not None and any(same_person(each.name, owner) for each in work.authors + work.editors)
        for work in works
    ]
    for work, confidence, has_owner in zip(works, confidences, owned, strict=True):
        doubts = {
            UNSURE_BOUNDS: confidence < LEAST_ENTRY_CONFIDENCE,
            "no year": dated and not work.issued and not work.status and not work.arxiv,
            "no venue": placed and not (work.venue or work.status or work.publisher or work.arxiv or work.genre),
            "the owner is not among the authors": sum(owned) > len(works) / 2
            and not has_owner
            and work.authors_cut_at is None,
        }
        yield tuple(reason for reason, holds in doubts.items() if holds)


def _of_tagging(work: Work, tagged: Tagged) -> Iterator[str]:
    plain, last, seen = tagged.text.plain, "", set()
    for name, start, end, confidence in tagged.fields:
        if name in _DOUBTED and confidence < LEAST_FIELD_CONFIDENCE:
            yield f"unsure of the {_DOUBTED[name]}"
        if name in _CHECKED and name in seen and (name != last or name in LOCATORS) and name != "publisher":
            yield f"text left over: {plain[start:end][:60]}"
        if name == "date" and (year := _YEAR.search(plain, start, end)) and int(year[0]) != work.year:
            yield "more than one year"
        seen.add(last := name)


def _of_values(work: Work, context: Context) -> Iterator[str]:
    title = work.title.plain
    if not title and not work.volume:
        yield "no title"
    if title and (not 3 < len(title) < 250 or title.count("(") != title.count(")") or _DEBRIS.search(title)):
        yield "an unusual title"
    names = [person.name for person in work.authors + work.editors]
    if odd := next((name for name in names if _is_odd(name) and name != context.owner), None):
        yield f"an unusual name: {odd}"
    if work.volume and not work.volume.isdigit():
        yield "an unusual volume"
    if work.type is WorkType.ARTICLE_JOURNAL and re.search(r"\b\d+\b", work.venue.plain):
        yield "a number in the journal's name"
    if work.type in _WITH_VENUE and not work.venue and not work.status:
        yield "no venue"
    if context.in_cv and is_guess(work, context.heading):
        yield "the type is a guess"


def _is_odd(name: Name) -> bool:
    return not name.literal and (not name.given or name.family.count(" ") > 2 or name.given.count(" ") > 3)
