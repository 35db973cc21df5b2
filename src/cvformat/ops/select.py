"""Choose works by date, type and status."""

import re
from collections.abc import Iterable, Sequence

from cvformat.model import CvformatError, PartialDate, Person, Record, Report, Work, WorkType
from cvformat.normalize.matching import most_shared_name
from cvformat.ops.mentions import cite, place

TYPE_NAMES = {
    "journal": WorkType.ARTICLE_JOURNAL,
    "conference": WorkType.PAPER_CONFERENCE,
    "preprint": WorkType.ARTICLE,
    "talk": WorkType.SPEECH,
} | {work_type.value: work_type for work_type in WorkType}

# Each status, with the other words that bibliographies use for it (biblatex's `pubstate` among them).
STATUSES = {
    "published": (),
    "in press": ("accepted", "forthcoming", "to appear"),
    "submitted": ("under review", "in review", "under revision", "in revision", "revise and resubmit"),
    "in preparation": ("in prep", "in progress", "draft"),
}


def select(
    record: Record,
    *,
    since: PartialDate | int | None = None,
    until: PartialDate | int | None = None,
    types: Iterable[str] = (),
    statuses: Iterable[str] = (),
) -> Record:
    """The record with only the works that meet every condition. A bare number is a year."""
    wanted_types = {_type_named(name) for name in types}
    wanted_statuses = {_status_named(name) for name in statuses}
    first, last = (PartialDate(year=date) if isinstance(date, int) else date for date in (since, until))
    if first and last and _earliest(first) > _latest(last):
        raise CvformatError("bad-option", f"the period from {first} until {last} is empty", hint="swap the two dates")
    wanted = [
        work
        for work in record.works
        if (not wanted_types or work.type in wanted_types)
        and (not wanted_statuses or status_of(work) in wanted_statuses)
    ]
    report = Report(list(record.diagnostics))
    if (first or last) and (undated := [work for work in wanted if not work.year and status_of(work) == "published"]):
        report_undated(undated, report)
    works = tuple(work for work in wanted if in_period(work, first, last))
    return Record(person=owner_of(works, record), works=works, diagnostics=tuple(report.diagnostics))


def owner_of(part: Sequence[Work], whole: Record) -> Person:
    """A few works may not show whose they are, so a part of a list keeps the name that most of the whole share."""
    if whole.person != Person() or not 0 < len(part) < len(whole.works):
        return whole.person
    return Person(name=most_shared_name(whole.works))


def report_undated(works: Sequence[Work], report: Report) -> None:
    """Say that these works, which may well lie in the period, are left out."""
    subject = f"and {len(works) - 1} more have no year and are" if works[1:] else "has no year and is"
    report.warn("undated-work", f"{cite(works[0])} {subject} left out", place(works[0]), "add the year in the source")


def in_period(work: Work, since: PartialDate | None, until: PartialDate | None) -> bool:
    """Whether the work's date may lie in the period, both ends included.

    A work without a date lies in the future if it is yet to appear, and otherwise in no period.
    """
    if work.issued is None or work.year is None:
        return until is None and (since is None or status_of(work) != "published")
    starts_in_time = until is None or _earliest(work.issued) <= _latest(until)
    return starts_in_time and (since is None or _latest(work.issued) >= _earliest(since))


def status_of(work: Work) -> str:
    """One of `STATUSES`, or the work's own words where they mean none of these."""
    return _known_status(work.status or "published") or work.status


def _known_status(text: str) -> str:
    letters = re.sub(r"[\W_]", "", text.lower())
    for status, others in STATUSES.items():
        if letters.startswith(tuple(words.replace(" ", "") for words in (status, *others))):
            return status
    return ""


def _status_named(name: str) -> str:
    if status := _known_status(name):
        return status
    raise CvformatError("bad-option", f"there is no status {name!r}", hint=f"use one of: {', '.join(STATUSES)}")


def _type_named(name: str) -> WorkType:
    if work_type := TYPE_NAMES.get(name.strip().lower()):
        return work_type
    hint = "use journal, conference, preprint, talk, book, chapter, thesis, report, patent or another CSL type"
    raise CvformatError("bad-option", f"there is no type of work {name!r}", hint=hint)


def _earliest(date: PartialDate) -> tuple[int, int, int]:
    return date.year or 0, date.month or 1, date.day or 1


def _latest(date: PartialDate) -> tuple[int, int, int]:
    last = date.end if date.end and date.end.year else date
    return last.year or 0, last.month or 12, last.day or 31
