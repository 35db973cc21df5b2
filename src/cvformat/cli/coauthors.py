"""`cvformat coauthors`."""

from typing import Any

import click

from cvformat.api import operations, selection
from cvformat.cli import options
from cvformat.cli.console import counted
from cvformat.cli.merge import read_for_merging
from cvformat.cli.run import Run
from cvformat.cli.target import output_path, prepare, require_works, send


@click.command()
@options.inputs
@options.output
@click.option("--months", type=click.IntRange(1, 1200), default=48, metavar="N", help="How far back; 48 if not given.")
@click.option("--as-of", "day", metavar="DATE", help="Count back from this day.")
@click.option("--software", is_flag=True, help="Also list the co-authors of software.")
@options.me
@options.reading
@options.online
@options.strict
@options.verbose
def coauthors(inputs: tuple[str, ...], months: int, day: str | None, software: bool, **values: Any) -> None:
    """List recent co-authors, for a grant proposal.

    The CSV or .xlsx file has the columns of table 4 of NSF's collaborators form. Several inputs are merged first.

    \b
    Examples:
      cvformat coauthors cv.pdf --months 48 -o table4.xlsx
      cvformat coauthors pubs.bib --me "Ada Okafor" --as-of 2025-06-30
    """
    from cvformat.formats.sheets import writer, xlsx
    from cvformat.ops.coauthors import nsf_table

    run, path, as_of = Run(values), output_path(values), selection.day_of(day)
    suffix = path.suffix.lower() if path else ""
    if path and suffix not in ("", ".csv", ".txt", ".xlsx"):
        raise click.UsageError(f"the table cannot be a {suffix} file: give -o {path.stem}.csv or {path.stem}.xlsx")
    records = read_for_merging(run, inputs, leave_out=path)
    require_works(records)
    (record,) = prepare(run, [operations.merge(records, keep_preprints=True)] if len(records) > 1 else records)
    rows = selection.coauthors(record, months=months, as_of=as_of, me=values["me"], software=software)
    run.report(rows.diagnostics)
    table = nsf_table(rows, as_of)
    data = (
        xlsx.to_xlsx({"Table 4": table})
        if suffix == ".xlsx"
        else writer.to_csv([[*map(str, row)] for row in table]).encode()
    )
    run.finish(send(run, [data], path), counted(len(rows), "co-author"))
