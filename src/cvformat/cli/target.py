"""Where a command's result goes, and in which format."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from cvformat.api.files import store
from cvformat.api.output_options import takes
from cvformat.api.registry import WRITERS, Format, Kind, listed, writer_for
from cvformat.api.saving import save
from cvformat.api.selection import select_each
from cvformat.api.writing import encode, only_part
from cvformat.cli.console import counted, emit, progress_bar
from cvformat.cli.options import Values, chosen_selection, chosen_writing, flag
from cvformat.cli.run import Run
from cvformat.model import CvformatError, Person, Record, Report

STDOUT = ("-", "/dev/stdout", "/dev/fd/1")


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
        options = chosen_writing(values)
        for name in sorted(options.keys() - {"me", "types"}):
            if not takes(format, name):
                takers = listed([other.name for other in WRITERS.values() if takes(other, name)])
                raise click.UsageError(f"{flag(name)} is not for {format.name}: give --to {takers}")
        if format.binary and not (path or values.get("output_dir")) and sys.stdout and sys.stdout.isatty():
            raise click.UsageError(f"a .{format.name} file cannot be shown here: give -o FILE.{format.name}")
        options = {name: value for name, value in options.items() if takes(format, name)}
        _try_on_nothing(values, format, options)
        return cls(path, format, options)

    def for_owners_of(self, records: Sequence[Record]) -> Target:
        """A merged record of several people has no owner, but a list has each in bold and a sheet names each."""
        if self.format.by_record:
            from cvformat.styling.owner import person_heading

            files = {o.at.file: person_heading(each) for each in records for work in each[:1] for o in work.origins}
            return replace(self, options={**self.options, "owners": files})
        owners = tuple(dict.fromkeys(record.person.name for record in records if record.person.name))
        if self.format.kind is not Kind.DOCUMENT or self.options["me"] or len(owners) < 2:
            return self
        return replace(self, options={**self.options, "me": owners})

    def write(self, run: Run, records: Sequence[Record]) -> str:
        """Write the records, and say where to."""
        report = Report()
        if self.path is None:
            parts = encode(records, self.format, self.options, report)
            run.report(report.diagnostics)
            return send(run, parts, None)

        def encoder(records: Sequence[Record], report: Report) -> list[bytes]:
            return encode(records, self.format, self.options, report)

        def wanted() -> bool:
            run.report(report.diagnostics)
            report.diagnostics.clear()
            return not run.too_strict

        ascii, respell = bool(self.options.get("ascii")), bool(run.values["to"])
        _, paths = save(records, self.path, self.format, encoder, report, ascii=ascii, respell=respell, wanted=wanted)
        run.report(report.diagnostics)
        return ", ".join(map(str, paths)) or f"{self.path} not written (--strict)"

    def require_result(self, read: Sequence[Record], selected: Sequence[Record]) -> None:
        """A list of no works is no result, unless the format has a person to tell of or a report has people to name."""
        has_person = self.format.holds_person and any(record.person != Person() for record in read)
        is_report = "person" in self.options.get("group_by", ()) and (len(read) > 1 or any(each.works for each in read))
        if has_person or is_report or any(record.works for record in selected):
            return
        require_works(read)
        total = sum(len(record.works) for record in read)
        raise CvformatError("no-works", f"the selection leaves none of {counted(total, 'work')}", hint="widen it")


def _try_on_nothing(values: Values, format: Format, options: dict[str, Any]) -> None:
    """A mistyped style or type should not show only after forty CVs have been read."""
    if selection := chosen_selection(values):
        select_each([Record()], selection)
    if format.kind is Kind.DOCUMENT:
        encode(Record(), format, options, Report())


def output_path(values: Values) -> Path | None:
    path: Path | None = values["output"]
    if path and os.path.isdir(path):
        advice = "name a file, or give --output-dir" if "output_dir" in values else "name a file"
        raise click.UsageError(f"-o {path} is a folder: {advice}")
    return None if str(path) in STDOUT else path


def require_works(records: Sequence[Record]) -> None:
    """Fail, with the reader's own advice, where no record has a work."""
    if not any(record.works for record in records):
        found = [problem for record in records for problem in record.diagnostics if problem.code == "no-works"]
        at, hint = (found[0].at, found[0].hint) if len(found) == 1 else (None, "")
        if skipped := sum(problem.code == "skipped-line" for record in records for problem in record.diagnostics):
            hint = f"'cvformat check' lists the {counted(skipped, 'line')} that became none"
        raise CvformatError("no-works", "found no works", at, hint)


def prepare(run: Run, records: Sequence[Record]) -> list[Record]:
    """The selected works, filled in from Crossref where that was asked for."""
    if selection := chosen_selection(run.values):
        records = select_each([replace(record, diagnostics=()) for record in records], selection)
        run.report(diagnostic for record in records for diagnostic in record.diagnostics)
    if run.values.get("online"):
        from cvformat.online import enrich_all

        report = Report()
        with progress_bar("work") as progress:
            records = enrich_all(records, report, mailto=run.values["mailto"] or "", progress=progress)
        run.report(report.diagnostics)
    return list(records)


def send(run: Run, parts: list[bytes], path: Path | None) -> str:
    """Put a result on stdout or in its files, and say where for the summary."""
    if path is None:
        emit(only_part(parts))
        return ""
    if run.too_strict:
        return f"{path} not written (--strict)"
    return ", ".join(map(str, store(parts, path)))
