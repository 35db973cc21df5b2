"""What can be done with records between reading and writing. Each imports its module on first use."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from cvformat.api.batch import Progress
from cvformat.api.works import Works, joined, records_of
from cvformat.model import Record, Report

if TYPE_CHECKING:
    from cvformat.ops.diff import Diff


def merge(*records: Works, keep_preprints: bool = False) -> Record:
    """One work for each real work in the records, given one by one or as a list.

    The earlier record wins a conflict, and the others fill its gaps. A preprint folds into its published version
    unless `keep_preprints`. The result has the records' diagnostics, and then those that say what was merged.
    """
    from cvformat.ops.merge import merge

    flat = [record for given in records for record in records_of(given)]
    report = Report([diagnostic for record in flat for diagnostic in record.diagnostics])
    return replace(merge(flat, report, keep_preprints=keep_preprints), diagnostics=tuple(report.diagnostics))


def diff(a: Works, b: Works) -> Diff:
    """What only `a` has, what only `b` has, and where they differ on the same work."""
    from cvformat.ops.diff import diff

    return diff(joined(records_of(a)), joined(records_of(b)))


def enrich(record: Works, *, mailto: str = "", progress: Progress | None = None) -> Record:
    """Fill in missing DOIs and fields from Crossref. Besides this, only a reader's `model` uses the network.

    Without a network the works come back as they were, with a warning. `progress(done, total)` is called for each.
    """
    from cvformat.online import enrich

    record = joined(records_of(record))
    report = Report([each for each in record.diagnostics if each.code != "bare-doi"])
    return replace(enrich(record, report, mailto=mailto, progress=progress), diagnostics=tuple(report.diagnostics))
