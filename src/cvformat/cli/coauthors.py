"""`cvformat coauthors`."""

from __future__ import annotations

import datetime
from typing import Any

import click

from cvformat.api import operations
from cvformat.cli import options
from cvformat.cli.console import counted
from cvformat.cli.merge import read_for_merging
from cvformat.cli.run import Run
from cvformat.cli.target import output_path, prepare, protect_inputs, require_works, send
from cvformat.model import Report


@click.command()
@options.inputs
@options.output
@click.option("--months", type=click.IntRange(1, 1200), default=48, metavar="N", help="How far back; 48 if not given.")
@click.option("--as-of", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="Count back from this day.")
@options.me
@options.reading
@options.online
@options.strict
@options.verbose
def coauthors(inputs: tuple[str, ...], months: int, as_of: datetime.datetime | None, **values: Any) -> None:
    """List recent co-authors, for a grant proposal.

    The CSV has the columns of table 4 of NSF's collaborators form. Several inputs are merged first.

    \b
    Examples:
      cvformat coauthors cv.pdf --months 48 -o table4.csv
      cvformat coauthors pubs.bib --me "Ada Okafor" --as-of 2025-06-30
    """
    from cvformat.ops.coauthors import to_csv

    run = Run(values)
    path = output_path(values)
    if path and path.suffix.lower() not in ("", ".csv", ".txt"):
        raise click.UsageError(f"the table is CSV, which a {path.suffix} file is not: give -o {path.stem}.csv")
    protect_inputs(path, inputs, bibliographies=True)
    records = read_for_merging(run, inputs, leave_out=path)
    require_works(records)
    (record,) = prepare(run, [operations.merge(records, keep_preprints=True)] if len(records) > 1 else records)
    report = Report()
    rows = operations.find_coauthors(record, report, months=months, as_of=as_of and as_of.date(), me=values["me"])
    run.report(report.diagnostics)
    run.finish(send(run, [to_csv(rows).encode()], path), counted(len(rows), "co-author"))
