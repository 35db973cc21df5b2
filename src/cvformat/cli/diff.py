"""`cvformat diff`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

from cvformat.api import operations
from cvformat.api.batch import is_collection
from cvformat.cli import options
from cvformat.cli.console import counted
from cvformat.cli.run import Run
from cvformat.cli.target import Target, output_path, prepare, require_works, send
from cvformat.model import Record


@click.command()
@click.argument("a", type=options.INPUT)
@click.argument("b", type=options.INPUT)
@options.output
@click.option("--missing", is_flag=True, help="Write the works that B lacks, in any format, in place of the report.")
@options.reading
@options.writing
def diff(a: str, b: str, missing: bool, **values: Any) -> None:
    """Compare two lists of works.

    The report has what only A has, what only B has, and the fields that differ. It is text, or JSON with --to json.
    Either side may be a folder. --from is the format of A.

    \b
    Examples:
      cvformat diff cv.pdf scholar.bib
      cvformat diff cv.pdf record.xml --missing --to bibtex-orcid -o upload.bib
    """
    run = Run(values)
    path = output_path(values)
    if missing:
        target = Target.chosen(values)
        first, second = _read(run, a, b)
        # Selecting comes last: a work is not missing because B gives it another year or type.
        (lacking,) = prepare(run, [operations.diff(first, second).missing])
        run.finish(target.write(run, [lacking]), f"{counted(len(lacking.works), 'work')} that {b} lacks", lacking.works)
        return
    as_json = _wants_json(values)
    first, second = prepare(run, _read(run, a, b))
    difference = operations.diff(first, second)
    report = difference.to_json() if as_json else difference.to_text(a, b)
    summary = (
        f"{counted(difference.same, 'work')} the same, {len(difference.changed)} different, "
        f"{len(difference.only_a)} only in {a}, {len(difference.only_b)} only in {b}"
    )
    run.finish(send(run, [report.encode()], path), summary)


def _read(run: Run, a: str, b: str) -> list[Record]:
    """B may well be empty: a new ORCID record is."""
    first = _read_side(run, a, detect=False)
    require_works([first])
    return [first, _read_side(run, b, detect=True)]


def _read_side(run: Run, name: str, *, detect: bool) -> Record:
    """A folder of several inputs counts as the one list that they make together."""
    if not is_collection(name):
        return run.read_one(name, detect=detect)
    given = run.values
    run.values = {**given, "source_format": None} if detect else given
    inputs = run.read_all([name], leave_out=output_path(given))
    run.values = given
    return replace(operations.merge(input.record for input in inputs), diagnostics=())


def _wants_json(values: options.Values) -> bool:
    if given := options.chosen_writing(values).keys() - {"me"}:
        raise click.UsageError(f"{options.flag(min(given))} needs --missing")
    path = output_path(values)
    suffix = path.suffix.lower() if path else ""
    name = values["to"] or {"": "text", ".txt": "text", ".json": "json"}.get(suffix)
    if name not in ("text", "json"):
        raise click.UsageError("the report is --to text or --to json; other formats need --missing")
    return name == "json"
