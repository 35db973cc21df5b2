"""What can be done with records between reading and writing. Each imports its module on first use."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from cvformat.api.batch import Progress
from cvformat.api.reading import Owners, names
from cvformat.model import CvformatError, PartialDate, Record, Report

if TYPE_CHECKING:
    from cvformat.ops.coauthors import Coauthor
    from cvformat.ops.diff import Diff

When = int | str | PartialDate | None


def select(
    record: Record,
    *,
    since: When = None,
    until: When = None,
    types: str | Sequence[str] = (),
    statuses: str | Sequence[str] = (),
) -> Record:
    """Keep the works that meet every condition.

    `since` and `until` are such as 2020 or "2020-09", and count themselves; a published work without a year is then
    left out, with a warning. `types` are CSL's, or "journal", "conference", "preprint" and "talk". `statuses` are
    "published", "in press", "submitted" and "in preparation".

    Where works are dropped from a record that has no person, the result gets the name that most of its works shared.
    """
    from cvformat.ops.select import select

    return select(record, since=_date(since), until=_date(until), types=_list(types), statuses=_list(statuses))


def merge(*records: Record | Iterable[Record], keep_preprints: bool = False) -> Record:
    """One work for each real work in the records, given one by one or as a list.

    The earlier record wins a conflict, and the others fill its gaps. A preprint folds into its published version
    unless `keep_preprints`. The result's diagnostics say what was merged.
    """
    from cvformat.ops.merge import merge

    report = Report()
    flat = [record for given in records for record in ([given] if isinstance(given, Record) else given)]
    return replace(merge(flat, report, keep_preprints=keep_preprints), diagnostics=tuple(report.diagnostics))


def diff(a: Record, b: Record) -> Diff:
    """What only `a` has, what only `b` has, and where they differ on the same work."""
    from cvformat.ops.diff import diff

    return diff(a, b)


def coauthors(
    record: Record, *, months: int = 48, as_of: datetime.date | None = None, me: Owners = ()
) -> list[Coauthor]:
    """Everyone who wrote with the owner in the `months` up to `as_of`, which is today unless given."""
    return find_coauthors(record, Report(), months=months, as_of=as_of, me=me)


def find_coauthors(
    record: Record, report: Report, *, months: int, as_of: datetime.date | None, me: Owners
) -> list[Coauthor]:
    from cvformat.ops.coauthors import coauthors

    return coauthors(record, report, months=months, as_of=as_of or datetime.date.today(), me=names(me))


def enrich(record: Record, *, mailto: str = "", progress: Progress | None = None) -> Record:
    """Fill in missing DOIs and fields from Crossref. No other function uses the network.

    Without a network the works come back as they were, with a warning. `progress(done, total)` is called for each.
    """
    from cvformat.online import enrich

    report = Report(list(record.diagnostics))
    return replace(enrich(record, report, mailto=mailto, progress=progress), diagnostics=tuple(report.diagnostics))


def _date(when: When) -> PartialDate | int | None:
    if not isinstance(when, str):
        return when
    from cvformat.normalize.dates import parse_date

    date = parse_date(when)
    if date is None or date.year is None or date.end:
        raise CvformatError("bad-option", f"cannot read the date {when!r}", hint="write it as 2020 or 2020-09")
    return date


def _list(words: str | Sequence[str]) -> Sequence[str]:
    return [words] if isinstance(words, str) else words
