"""Choose works by date, type, status and the values of their fields."""

import calendar
import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cvformat.model import CvformatError, PartialDate, Person, Record, Report, Work, WorkType
from cvformat.normalize.matching import most_shared_name
from cvformat.ops.mentions import mention, place
from cvformat.ops.where import Condition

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
    where: Sequence[Condition] = (),
) -> Record:
    """The record with only the works that meet every condition. A bare number is a year."""
    wanted_types = {type_named(name) for name in types}
    wanted_statuses = {_status_named(name) for name in statuses}
    first, last = (PartialDate(year=date) if isinstance(date, int) else date for date in (since, until))
    for date in filter(None, (first, last)):
        if date.year and date.year < 100:
            hint = "write it as 2020 or 2020-09, or give --last 5y for the last five years"
            raise CvformatError("bad-option", f"{date.year} is no year of a publication", hint=hint)
    if first and last and _earliest(first) > _latest(last):
        raise CvformatError("bad-option", f"the period from {first} until {last} is empty", hint="swap the two dates")
    wanted = [
        work
        for work in record.works
        if (not wanted_types or work.type in wanted_types)
        and (not wanted_statuses or status_of(work) in wanted_statuses)
        and all(condition.holds(work) for condition in where)
    ]
    report = Report(list(record.diagnostics))
    if (first or last) and (undated := [work for work in wanted if not work.year and status_of(work) == "published"]):
        report_undated(undated, report)
    works = tuple(work for work in wanted if in_period(work, first, last))
    return Record(person=owner_of(works, record), works=works, diagnostics=tuple(report.diagnostics))


def newest(records: Sequence[Record], limit: int) -> list[Record]:
    """The records with only the `limit` newest of all their works, in the order that they have."""
    if not isinstance(limit, int) or limit < 1:
        raise CvformatError("bad-option", f"limit cannot be {limit!r}", hint="give 1 or more")
    places = [(number, index) for number, record in enumerate(records) for index in range(len(record.works))]
    kept = set(sorted(places, key=lambda at: recency(records[at[0]].works[at[1]]), reverse=True)[:limit])
    parts = (
        tuple(work for index, work in enumerate(each.works) if (n, index) in kept) for n, each in enumerate(records)
    )
    return [replace(each, person=owner_of(part, each), works=part) for each, part in zip(records, parts, strict=True)]


def recency(work: Work) -> tuple[int, int, int]:
    """A key by which a work that is yet to appear is the newest, and an undated one the oldest."""
    if work.issued is None or work.year is None:
        return (0 if status_of(work) == "published" else datetime.MAXYEAR), 0, 0
    return work.year, work.issued.month or 0, work.issued.day or 0


def last_months(months: int, as_of: datetime.date) -> tuple[PartialDate, PartialDate | None]:
    """The first and last day of so many months. Up to today they have no end: a paper accepted for next year counts."""
    year, month = divmod(as_of.year * 12 + as_of.month - 1 - months, 12)
    if months < 1 or year < 100:
        raise CvformatError("bad-option", f"cannot look back {months} months", hint="give 1 to 1200")
    since = PartialDate(year=year, month=month + 1, day=min(as_of.day, calendar.monthrange(year, month + 1)[1]))
    until = PartialDate(year=as_of.year, month=as_of.month, day=as_of.day)
    return since, until if as_of < datetime.date.today() else None


def last_day(date: PartialDate) -> datetime.date:
    """The last day that a date may stand for."""
    year, month, day = _latest(date)
    return datetime.date(year, month, min(day, calendar.monthrange(year, month)[1]))


def owner_of(part: Sequence[Work], whole: Record) -> Person:
    """A few works may not show whose they are, so a part of a list keeps the name that most of the whole share."""
    if whole.person != Person() or len(part) == len(whole.works):
        return whole.person
    return Person(name=most_shared_name(whole.works))


def report_undated(works: Sequence[Work], report: Report) -> None:
    """Say that these works, which may well lie in the period, are left out."""
    subject = f"and {len(works) - 1} more have no year and are" if works[1:] else "has no year and is"
    report.warn(
        "undated-work", f"{mention(works[0])} {subject} left out", place(works[0]), "add the year in the source"
    )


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


def type_named(name: str) -> WorkType:
    if work_type := TYPE_NAMES.get(name.strip().lower()):
        return work_type
    hint = "use journal, conference, preprint, talk, book, chapter, thesis, report, patent or another CSL type"
    raise CvformatError("bad-option", f"there is no type of work {name!r}", hint=hint)


def _earliest(date: PartialDate) -> tuple[int, int, int]:
    return date.year or 0, date.month or 1, date.day or 1


def _latest(date: PartialDate) -> tuple[int, int, int]:
    last = date.end if date.end and date.end.year else date
    return last.year or 0, last.month or 12, last.day or 31
