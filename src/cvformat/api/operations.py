"""What can be done with records between reading and writing. Each imports its module on first use."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from cvformat.api.batch import Progress
from cvformat.model import Record, Report


def select(
    record: Record,
    *,
    since: int | str | None = None,
    until: int | str | None = None,
    types: Sequence[str] = (),
    statuses: Sequence[str] = (),
) -> Record:
    """Keep the works that meet every condition. `since` and `until` are years or dates, and count themselves."""
    from cvformat.ops.select import select

    return select(record, since=since, until=until, types=types, statuses=statuses)


def enrich(record: Record, *, mailto: str = "", progress: Progress | None = None) -> Record:
    """Fill in missing DOIs and fields from Crossref. No other function uses the network."""
    from cvformat.online import enrich

    report = Report(list(record.diagnostics))
    return replace(enrich(record, report, mailto=mailto, progress=progress), diagnostics=tuple(report.diagnostics))
