"""`cvformat merge`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cvformat.api import operations
from cvformat.api.table import Kind
from cvformat.cli import options
from cvformat.cli.console import counted
from cvformat.cli.run import Run
from cvformat.cli.target import Target, prepare, protect_inputs
from cvformat.model import CvformatError, Record, Work


@click.command()
@options.inputs
@options.output
@click.option("--keep-preprints", is_flag=True, help="Do not fold a preprint into its published version.")
@options.reading
@options.writing
def merge(inputs: tuple[str, ...], keep_preprints: bool, **values: Any) -> None:
    """Make one list from several, with each work once.

    Where inputs disagree the earlier one wins, so name first the file that holds your corrections.

    \b
    Examples:
      cvformat merge cv.pdf scholar.bib -o all.bib
      cvformat merge all.bib cv.pdf -o all.bib
      cvformat merge faculty/ --since 2024 -o report.docx
    """
    target = Target.chosen(values)
    run = Run(values, writes_person=target.format.holds_person)
    protect_inputs(target.path, inputs)
    # A bibliography in a folder may be both a source and the output, and merging it again does no harm.
    records = read_for_merging(run, inputs, leave_out=target.path if target.format.kind is Kind.DOCUMENT else None)
    merged = operations.merge(records, keep_preprints=keep_preprints)
    run.report(merged.diagnostics)
    (result,) = prepare(run, [merged])
    target.require_result(records, [result])
    lists = _by_person(result, records) if values["group_by"] == "person" else [result]
    place = target.for_owners_of(records).write(run, lists)
    entries = sum(len(record.works) for record in records)
    run.finish(place, f"{counted(len(result.works), 'work')}, {entries - len(merged.works)} merged", result.works)


def read_for_merging(run: Run, names: Sequence[str], *, leave_out: Path | None) -> list[Record]:
    """A file that was named may hold corrections, so there is no result without it. One in a folder may fail."""
    inputs = run.read_all(names, leave_out=leave_out)
    if lost := [path for path in run.failed if path in set(map(Path, names))]:
        raise CvformatError("cannot-read", f"there is no result without {lost[0]}", hint="mend it or leave it out")
    return [input.record for input in inputs]


def _by_person(merged: Record, records: Sequence[Record]) -> list[Record]:
    """Each work under the first person whose input has it."""
    source = {origin.at.file: n for n, record in enumerate(records) for work in record.works for origin in work.origins}
    lists: list[list[Work]] = [[] for _ in records]
    for work in merged.works:
        lists[min((source[origin.at.file] for origin in work.origins), default=0)].append(work)
    return [Record(person=record.person, works=tuple(works)) for record, works in zip(records, lists, strict=True)]
