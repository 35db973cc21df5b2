"""One run of a command: reading its inputs, keeping count of what went wrong, and the summary."""

from __future__ import annotations

import os
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cvformat.api.batch import Found, Progress, find_files, is_collection
from cvformat.api.files import as_it_was_read
from cvformat.api.reading import open_source, read_source
from cvformat.api.registry import WRITERS, with_suffix
from cvformat.cli.console import counted, progress_bar, say, tell
from cvformat.cli.options import Values, chosen_model, chosen_reading
from cvformat.model import CvformatError, Diagnostic, Location, Record, Severity, Work
from cvformat.source import MAX_INPUT_BYTES, Source, files_read, note_input

if TYPE_CHECKING:
    from cvformat.online.chat import LanguageModel

STDIN = "-"
# Notes that are told only with --verbose. Skipped lines are counted in the summary and listed by `check`; the others
# say what is true of nearly every conversion.
ROUTINE = ("skipped-line", "key-made", "lost-person", "respelled-field")
ABOUT_THE_PERSON = ("entry-unread", "ambiguous-date")
MOST_NOTES = 10  # Of one code, without --verbose: more would bury the warnings.


@dataclass(frozen=True, slots=True)
class Input:
    path: Path
    record: Record
    folder: Path | None = None  # The folder that was named, where the file itself was not.


@dataclass(slots=True)
class Run:
    values: Values
    writes_person: bool = False
    ignores_person: bool = False
    diagnostics: list[Diagnostic] = field(default_factory=list)
    pending: list[Diagnostic] = field(default_factory=list)  # Told with the summary, unless an error comes first.
    failed: list[Path] = field(default_factory=list)
    notes: Counter[str] = field(default_factory=Counter)
    inner_output: Path | None = None  # The output, where it lies in a folder that is read.
    model: LanguageModel | None = None

    def __post_init__(self) -> None:
        if self.values.get("mailto") and not self.values["online"]:
            raise click.UsageError("--mailto needs --online")
        self.model = chosen_model(self.values, self._watch)

    def _watch(self, note: Diagnostic) -> AbstractContextManager[Progress | None]:
        """Say what goes to the language model, before it goes."""
        self.diagnostics.append(note)
        tell([note])
        return progress_bar("part")

    def report(self, diagnostics: Iterable[Diagnostic]) -> None:
        """Each is told once, though a merged record has those of its inputs again."""
        known = set(map(id, self.diagnostics + self.pending))
        for diagnostic in diagnostics:
            if id(diagnostic) in known:
                continue
            if diagnostic.code in ABOUT_THE_PERSON and not (self.writes_person or self.values["verbose"]):
                continue
            if diagnostic.code == "bare-doi" and self.values.get("online"):  # Crossref will fill it in.
                continue
            self.diagnostics.append(diagnostic)
            if diagnostic.severity is Severity.NOTE and not self.values["verbose"]:
                if diagnostic.code in ROUTINE:
                    continue
                self.notes[diagnostic.code] += 1
            if diagnostic.severity is not Severity.NOTE or self.notes[diagnostic.code] <= MOST_NOTES:
                tell([diagnostic])

    @property
    def warnings(self) -> int:
        return sum(diagnostic.severity is Severity.WARNING for diagnostic in self.diagnostics + self.pending)

    @property
    def too_strict(self) -> bool:
        return bool(self.values.get("strict") and self.warnings)

    def read_one(self, name: str, *, detect: bool = False) -> Record:
        """An input without which there is no result. With `detect`, `--from` is not meant for it."""
        format = None if detect else self.values["source_format"]
        source = _stdin() if name == STDIN else open_source(name)
        details = self.values["verbose"] or not self.ignores_person
        record = read_source(source, format, details=details, model=self.model, **chosen_reading(self.values))
        # Whether finding no works is a warning or an error depends on what is made of the record.
        self.report(diagnostic for diagnostic in record.diagnostics if diagnostic.code != "no-works")
        self.pending += (diagnostic for diagnostic in record.diagnostics if diagnostic.code == "no-works")
        return record

    def read_all(self, names: Sequence[str], *, leave_out: Path | None) -> list[Input]:
        """The inputs that could be read. The others are reported and remembered.

        `leave_out` is the output, so that what an earlier run wrote into a folder is not read back from it.
        """
        if len(names) == 1 and not is_collection(names[0]):
            return [Input(Path(names[0]), self.read_one(names[0]))]
        from cvformat.cli.workers import read_on_all_cores

        files = self._without_output(find_files(names), names, leave_out)
        on_disk = {path: folder for path, folder in files.items() if str(path) != STDIN}
        records = read_on_all_cores(
            on_disk, self.values["source_format"], model=self.model, **chosen_reading(self.values)
        )
        inputs = []
        for path, folder in files.items():
            if str(path) == STDIN:
                inputs.append(Input(path, self.read_one(STDIN)))
                continue
            diagnostics = records[path].diagnostics
            if leave_out is None and path == Path(names[-1]) and _may_be_meant_as_output(path):
                diagnostics = tuple(replace(each, hint=f"to write it, give -o {path}") for each in diagnostics)
            self.report(diagnostics)
            if any(diagnostic.severity is Severity.ERROR for diagnostic in diagnostics):
                self.failed.append(path)
            elif all(diagnostic.code != "passed-over" for diagnostic in diagnostics):
                inputs.append(Input(path, records[path], folder))
        if not inputs:
            at = Location(file=names[0] if len(names) == 1 else "")
            raise CvformatError("no-works", "there is no CV or bibliography that can be read", at)
        return inputs

    def _without_output(self, files: Found, names: Sequence[str], output: Path | None) -> Found:
        """A file in the output's place is not read. Unless an earlier run wrote it, it is not replaced either."""
        if output is None or not any(Path(name).resolve() in output.resolve().parents for name in names):
            return files
        from cvformat.cli.earlier import is_earlier_result

        self.inner_output = output
        left_out = {
            path for path, folder in files.items() if folder and path.resolve().is_relative_to(output.resolve())
        }
        for path in left_out:
            if not is_earlier_result(path):
                note_input(path)
        return {path: folder for path, folder in files.items() if path not in left_out}

    def finish(self, place: str, result: str, works: Sequence[Work] = ()) -> None:
        """Print the summary, and exit 1 if an input failed or `--strict` met a warning."""
        if self.inner_output:
            from cvformat.cli.earlier import remember_result

            for path in find_files([self.inner_output]):
                if not as_it_was_read(path):
                    remember_result(path)
        for code, count in self.notes.items():
            if count > MOST_NOTES:
                say(f"note[{code}]: and {count - MOST_NOTES} more; --verbose prints them all")
        tell(self.pending)
        codes = [diagnostic.code for diagnostic in self.diagnostics]
        doubtful, skipped = sum(bool(work.review) for work in works), codes.count("skipped-line")
        parts = (
            result,
            doubtful and f"{doubtful} to review",
            skipped and f"{counted(skipped, 'line')} skipped",
            self.warnings and counted(self.warnings, "warning"),
            "passed-over" in codes and f"{counted(codes.count('passed-over'), 'file')} passed over",
            self.failed and f"{len(self.failed)} failed: {', '.join(map(str, self.failed))}",
        )
        summary = ", ".join(part for part in parts if isinstance(part, str))
        say(f"{place}: {summary}" if place else summary)
        if self.failed or self.too_strict:
            click.get_current_context().exit(1)


def _may_be_meant_as_output(path: Path) -> bool:
    return not os.path.lexists(path) and with_suffix(path.name, WRITERS) is not None


def _stdin() -> Source:
    try:
        data = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    except (AttributeError, OSError) as error:  # Python has None for a stream that is closed.
        raise CvformatError("cannot-read", "stdin is not open for reading", hint="name a file") from error
    with suppress(OSError):
        files_read()[STDIN] = os.fstat(sys.stdin.fileno())  # The shell may have put a file behind it.
    return Source(data, "stdin")
