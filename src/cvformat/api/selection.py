"""Choosing works, and the people who wrote them. Each function imports its module on first use."""

from __future__ import annotations

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from cvformat.api.reading import Owners, names
from cvformat.api.works import Works, joined, records_of, words
from cvformat.model import CvformatError, Diagnostic, PartialDate, Record, Report

if TYPE_CHECKING:
    from cvformat.ops.coauthors import Coauthor

When = int | str | PartialDate | datetime.date | None


class Coauthors(list["Coauthor"]):
    """The rows, with the problems met in finding them."""

    diagnostics: tuple[Diagnostic, ...] = ()


def select(
    record: Works,
    *,
    since: When = None,
    until: When = None,
    last: str | None = None,
    as_of: When = None,
    types: str | Sequence[str] = (),
    statuses: str | Sequence[str] = (),
    where: str | Sequence[str] | Mapping[str, object] = (),
    limit: int | None = None,
) -> Record:
    """Keep the works that meet every condition, and of those the `limit` newest.

    `since` and `until` are such as 2020 or "2020-09", and count themselves; a published work without a year is then
    left out, with a warning. `last` is such as "5y" or "48m", back from `as_of` or today. `types` are CSL's, or
    "journal", "conference", "preprint" and "talk". `statuses` are "published", "in press", "submitted" and "in
    preparation". `where` is such as "author=Ada Okafor" or `{"selected": True}`.

    Where works are dropped from a record that has no person, the result gets the name that most of its works shared.
    """
    conditions = dict(locals())  # The signature is the one list of them.
    return select_each([joined(records_of(conditions.pop("record")))], conditions)[0]


def select_each(records: Sequence[Record], conditions: Mapping[str, Any]) -> list[Record]:
    """`select` for records that stay apart. They share the "limit", unless "each" is among the conditions."""
    from cvformat.ops import select as ops
    from cvformat.ops.where import Condition

    since, until = _period(conditions)
    where = conditions.get("where") or ()
    if isinstance(where, Mapping):
        where = [
            f"{name}={'|'.join(map(str, each)) if isinstance(each, list | tuple) else each}"
            for name, each in where.items()
        ]
    tests = [Condition(text) for text in ([where] if isinstance(where, str) else where)]
    types, statuses = (words(conditions.get(name) or ()) for name in ("types", "statuses"))
    chosen = [
        ops.select(each, since=since, until=until, types=types, statuses=statuses, where=tests) for each in records
    ]
    works = [work for record in records for work in record.works]
    for test in (test for test in tests if works and not any(map(test.values, works))):
        report = Report(list(chosen[0].diagnostics))
        report.warn("field-not-found", f"no work has the field {test.field!r}", hint="check the spelling of --where")
        chosen[0] = replace(chosen[0], diagnostics=tuple(report.diagnostics))
    if (limit := conditions.get("limit")) is None:
        return chosen
    return [ops.newest([each], limit)[0] for each in chosen] if conditions.get("each") else ops.newest(chosen, limit)


def coauthors(
    record: Works, *, months: int = 48, as_of: When = None, me: Owners = (), software: bool = False
) -> Coauthors:
    """Everyone who wrote with the owner in the `months` up to `as_of`, which is today unless given.

    Organisations are left out, and so are the authors of software unless `software`.
    """
    from cvformat.ops.coauthors import coauthors

    report, works = Report(), joined(records_of(record))
    rows = Coauthors(coauthors(works, report, months=months, as_of=day_of(as_of), me=names(me), software=software))
    rows.diagnostics = tuple(report.diagnostics)
    return rows


def day_of(when: When) -> datetime.date:
    """The last day of a date, or today where there is none."""
    from cvformat.ops.select import last_day

    date = _date(when)
    if date and not 100 <= (date.year or 0) <= datetime.MAXYEAR:
        raise CvformatError("bad-option", f"cannot count back from {when}", hint="write it as 2025-06-30")
    return last_day(date) if date else datetime.date.today()


def _period(conditions: Mapping[str, Any]) -> tuple[PartialDate | None, PartialDate | None]:
    from cvformat.ops.select import last_months

    since, until, last, as_of = map(conditions.get, ("since", "until", "last", "as_of"))
    if last is None and as_of is None:
        return _date(since), _date(until)
    if last is None or since is not None or until is not None:
        raise CvformatError("bad-option", "give a period as --since and --until, or as --last and --as-of")
    match = re.fullmatch(r"([0-9]{1,4}) ?(?:(y)(?:ears?|rs?)?|m(?:onths?|o)?)", str(last).strip().lower())
    if not match:
        raise CvformatError("bad-option", f"cannot read the period {last!r}", hint="write it as 5y or 48m")
    return last_months(int(match[1]) * (12 if match[2] else 1), day_of(as_of))


def _date(when: When) -> PartialDate | None:
    if when is None or isinstance(when, PartialDate):
        return when
    if isinstance(when, int):
        return PartialDate(year=when)
    from cvformat.normalize.dates import parse_date

    date = parse_date(str(when)[:10] if isinstance(when, datetime.date) else str(when))
    if date is None or date.year is None or date.end:
        raise CvformatError("bad-option", f"cannot read the date {when!r}", hint="write it as 2020 or 2020-09")
    return date
