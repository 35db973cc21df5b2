"""`cvformat merge`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from cvformat.api import operations
from cvformat.api.registry import Kind
from cvformat.cli import options
from cvformat.cli.console import counted
from cvformat.cli.run import Run
from cvformat.cli.target import Target, prepare
from cvformat.model import CvformatError, Record, Work

_CHANGES = ("added", "changed")
_UNCHANGED = ("merged", "merge-conflict")  # Notes on works that stay as the first input has them.


@click.command()
@options.inputs
@options.output
@click.option("--keep-preprints", is_flag=True, help="Do not fold a preprint into its published version.")
@options.reading
@options.writing
def merge(inputs: tuple[str, ...], keep_preprints: bool, **values: Any) -> None:
    """Make one list from several, with each work once.

    Where inputs disagree the earlier one wins. What is added to the first input or changed in it is named. To keep a
    list in step with a CV, with your corrections, use 'cvformat sync'.

    \b
    Examples:
      cvformat merge cv.pdf scholar.bib -o all.bib
      cvformat merge all.bib orcid.xml -o all.bib
      cvformat merge faculty/ --since 2024 -o report.docx
    """
    target = Target.chosen(values)
    run = Run(values, writes_person=target.format.holds_person)
    is_report = target.format.kind is Kind.DOCUMENT or target.format.by_record or not target.format.reader
    # A bibliography in a folder may be both a source and the output, and merging it again does no harm.
    records = read_for_merging(run, inputs, leave_out=target.path if is_report else None)
    merged = operations.merge(records, keep_preprints=keep_preprints)
    (result,) = prepare(run, [merged])
    selected = {origin.at for work in result.works for origin in work.origins}
    told = [each for each in merged.diagnostics if each.code not in _CHANGES + _UNCHANGED or each.at in selected]
    run.report(each for each in told if values["verbose"] or each.code not in _UNCHANGED)
    target.require_result(records, [result])
    lists = (
        _by_person(result, records, shared=bool(values["counts"]))
        if "person" in (values["group_by"] or ())
        else [result]
    )
    place = target.for_owners_of(records).write(run, lists)
    codes = Counter(diagnostic.code for diagnostic in told)
    summary = f"{counted(len(result.works), 'work')}, {codes['added']} added, {codes['changed']} changed"
    run.finish(place, summary, result.works)


def read_for_merging(run: Run, names: Sequence[str], *, leave_out: Path | None) -> list[Record]:
    """A file that was named may hold corrections, so there is no result without it. One in a folder may fail."""
    inputs = run.read_all(names, leave_out=leave_out)
    if lost := [path for path in run.failed if path in set(map(Path, names))]:
        raise CvformatError("cannot-read", f"there is no result without {lost[0]}", hint="mend it or leave it out")
    return [input.record for input in inputs]


def _by_person(merged: Record, records: Sequence[Record], *, shared: bool) -> list[Record]:
    """Each work under the first person whose input has it or, if `shared`, under each of them."""
    source = {origin.at.file: n for n, record in enumerate(records) for work in record.works for origin in work.origins}
    lists: list[list[Work]] = [[] for _ in records]
    named = set()
    for work in merged.works:
        owners = sorted({source[origin.at.file] for origin in work.origins}) or [0]
        named.update(owners)
        for owner in owners if shared else owners[:1]:
            lists[owner].append(work)
    # Somebody whose works all stand under others is left out, as an empty list would say that there are none.
    kept = (n for n, works in enumerate(lists) if works or n not in named)
    return [Record(person=records[n].person, works=tuple(lists[n])) for n in kept]
