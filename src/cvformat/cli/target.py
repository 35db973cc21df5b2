"""Where a command's result goes, and in which format."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from cvformat.api import operations
from cvformat.api.table import READERS, WRITERS, Format, Kind, with_suffix, writer_for
from cvformat.api.writing import encode, only_part, store
from cvformat.cli.console import counted, emit, progress_bar
from cvformat.cli.options import Values, chosen_selection, chosen_styling, given
from cvformat.cli.run import Run
from cvformat.model import CvformatError, Location, Person, Record, Report


@dataclass(frozen=True, slots=True)
class Target:
    path: Path | None  # None for stdout.
    format: Format
    options: dict[str, Any]

    @classmethod
    def chosen(cls, values: Values) -> Target:
        """Misuse is refused here, before anything is read."""
        path = output_path(values)
        format = writer_for(path, values["to"])
        options = chosen_styling(values) | given(values, ("ascii", "emails"))
        for name in options.keys() - {"me"}:
            if not _takes(format, name):
                takers = " or ".join(other.name for other in WRITERS.values() if _takes(other, name))
                raise click.UsageError(f"--{name.replace('_', '-')} is not for {format.name}: give --to {takers}")
        if values["mailto"] and not values["online"]:
            raise click.UsageError("--mailto needs --online")
        if format.name == "docx" and not (path or values.get("output_dir")) and sys.stdout.isatty():
            raise click.UsageError("a Word file cannot be shown here: give -o FILE.docx")
        return cls(path, format, {name: value for name, value in options.items() if _takes(format, name)})

    def deliver(self, run: Run, records: Sequence[Record]) -> None:
        """Write the records and end the run."""
        works = [work for record in records for work in record.works]
        run.finish(self.write(run, records), counted(len(works), "work"), works)

    def write(self, run: Run, records: Sequence[Record]) -> str:
        """Write the records, and say where to."""
        report = Report()
        parts = encode(records, self.format, self.options, report)
        run.report(report.diagnostics)
        return send(run, parts, self.path)

    def require_result(self, read: Sequence[Record], selected: Sequence[Record]) -> None:
        """A list of no works is no result, unless the format has a person to tell of."""
        if any(record.works or (self.format.holds_person and record.person != Person()) for record in selected):
            return
        require_works(read)
        total = sum(len(record.works) for record in read)
        raise CvformatError("no-works", f"the selection leaves none of {counted(total, 'work')}", hint="widen it")


def _takes(format: Format, option: str) -> bool:
    return option in format.options if format.kind is Kind.DATA else option not in ("ascii", "emails")


def output_path(values: Values) -> Path | None:
    path: Path | None = values["output"]
    return None if str(path) == "-" else path


def protect_cvs(path: Path | None, inputs: Iterable[str | Path]) -> None:
    """A bibliography may be written over itself. A CV would lose all but its works."""
    format = with_suffix(str(path), READERS)
    if path and path.exists() and not (format and format.kind is Kind.DATA):
        for name in inputs:
            if os.path.exists(name) and path.samefile(name):
                hint = "name another file, or see 'cvformat update --help'"
                raise CvformatError(
                    "cannot-write", "the output would replace the input", Location(file=str(path)), hint
                )


def require_works(records: Sequence[Record]) -> None:
    """Fail, with the reader's own advice, where no record has a work."""
    if not any(record.works for record in records):
        found = [problem for record in records for problem in record.diagnostics if problem.code == "no-works"]
        at, hint = (found[0].at, found[0].hint) if len(found) == 1 else (None, "")
        raise CvformatError("no-works", "found no works", at, hint)


def prepare(run: Run, record: Record) -> Record:
    """The selected works, filled in from Crossref where that was asked for."""
    selection = chosen_selection(run.values)
    if selection:
        record = operations.select(record, **selection)
    if run.values["online"]:
        known = len(record.diagnostics)
        with progress_bar("work") as progress:
            record = operations.enrich(record, mailto=run.values["mailto"] or "", progress=progress)
        run.report(record.diagnostics[known:])
    return record


def send(run: Run, parts: list[bytes], path: Path | None) -> str:
    """Put a result on stdout or in its files, and say where for the summary."""
    if path is None:
        emit(only_part(parts))
        return ""
    if run.too_strict:
        return f"{path} not written (--strict)"
    return ", ".join(map(str, store(parts, path)))
