"""`cvformat update`."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

import cvformat
from cvformat.api.batch import Progress
from cvformat.api.files import replace_file
from cvformat.api.registry import WriterName
from cvformat.api.selection import select_each
from cvformat.cli import options
from cvformat.cli.console import counted, progress_bar, say, tell
from cvformat.model import CvformatError, Diagnostic, Location, Record, Severity
from cvformat.source import Source
from cvformat.styling.catalog import is_path
from cvformat.styling.markers import update_page
from cvformat.styling.options import CARDS

if TYPE_CHECKING:
    from cvformat.online.chat import LanguageModel

_DAMAGE = ("damaged-entry", "limit", "stray-fields")  # Some of a source was not read, so its list would lack it.


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a block is out of date.")
@options.model
def update(files: tuple[str, ...], check: bool, **values: Any) -> None:
    """Refresh the marked bibliography blocks of web pages and LaTeX files.

    A marker names sources, and takes the options of convert that select and style. Only the text between two
    markers is rewritten.

    \b
      <!-- cvformat: pubs.bib --style ieee --group-by year -->
      <!-- /cvformat -->
    \b
      % cvformat: pubs.bib --type journal --number reverse
      % /cvformat

    \b
    Examples:
      cvformat update index.md cv.tex
      cvformat update --check index.md
    """
    filler = _Filler(options.chosen_model(values, _watch))
    blocks = [_update_file(name, filler, check) for name in dict.fromkeys(files)]
    if check and set(blocks) == {0}:
        raise CvformatError("bad-marker", "there is no block to check", hint="'cvformat update --help' shows a marker")
    if None in blocks:
        click.get_current_context().exit(1)


def _watch(note: Diagnostic) -> AbstractContextManager[Progress | None]:
    tell([note])
    return progress_bar("part")


def _update_file(name: str, filler: _Filler, check: bool) -> int | None:
    """The number of the page's blocks, or None after an error."""
    try:
        page = Source.open(name)
        updated = update_page(page, filler.fill)
        if updated.stale and not check:
            replace_file(Path(name), updated.data, expected=page.data)
    except CvformatError as error:
        tell([error.diagnostic])
        return None
    if check and updated.stale:
        message, hint = "the block is out of date", f"run 'cvformat update {name}'"
        tell(
            Diagnostic(code="stale-block", severity=Severity.ERROR, message=message, at=at, hint=hint)
            for at in updated.stale
        )
        return None
    state = f"{len(updated.stale)} updated" if updated.stale else "up to date"
    say(f"{name}: {counted(updated.blocks, 'block')}, {state}" if updated.blocks else f"{name}: no marked blocks")
    return updated.blocks


@click.command(add_help_option=False)
@click.argument("sources", nargs=-1, required=True)
@options.offline_reading
@options.selection
@options.styling
def marker() -> None:
    """Never run: its parameters are all that a marker may say."""


@dataclass(slots=True)
class _Filler:
    """Makes blocks, reading each source once and telling each warning once. Notes would be noise on every commit."""

    model: LanguageModel | None
    records: dict[tuple[object, ...], Record] = field(default_factory=dict)
    told: set[Diagnostic] = field(default_factory=set)

    def fill(self, arguments: str, target: str, at: Location) -> str:
        with _blamed_on(at):
            values = _parse(arguments)
            page = Path(at.file)
            if values["style"] and is_path(values["style"]):
                values["style"] = str(_permitted(values["style"], page))
            if values["template"] not in (None, CARDS):
                values["template"] = str(_permitted(values["template"], page))
            values["underline"] = tuple(
                f"@{_permitted(name[1:], page)}" if name.startswith("@") else name for name in values["underline"]
            )
            sources = [self._read(_permitted(source, page), values) for source in values["sources"]]
            records = select_each(sources, options.chosen_selection(values))
            chosen = options.chosen_writing({**values, "output": page})
            output = cvformat.dumps(records, cast(WriterName, target), **chosen)
        found = [*(each for record in records for each in record.diagnostics), *output.diagnostics]
        self._tell(each if each.at.file else replace(each, at=at) for each in found)
        return output.text

    def _read(self, path: Path, values: options.Values) -> Record:
        reading = options.chosen_reading(values)
        key = path, values["source_format"], *reading.values()
        if key not in self.records:
            self.records[key] = cvformat.read(path, values["source_format"], **reading, model=self.model)
        record = self.records[key]
        if not record.works:  # An emptied source must not empty the page.
            raise CvformatError("no-works", f"found no works in {path}", hint="check the file, or give --from")
        if damage := next((each for each in record.diagnostics if each.code in _DAMAGE), None):
            message = f"{damage.message}, so the page is left as it is"
            raise CvformatError("damaged-source", message, damage.at, "mend the source")
        return record

    def _tell(self, diagnostics: Iterable[Diagnostic]) -> None:
        new = [each for each in diagnostics if each not in self.told and each.severity is not Severity.NOTE]
        tell(new)
        self.told.update(new)


def _parse(arguments: str) -> dict[str, Any]:
    words = shlex.shlex(arguments.translate(str.maketrans("“”\xa0\\", '"" /')), posix=True)
    words.whitespace_split, words.commenters = True, ""
    try:
        return marker.make_context("marker", list(words)).params
    except (click.UsageError, ValueError) as error:
        message = " ".join((error.format_message() if isinstance(error, click.UsageError) else str(error)).split())
        hint = "a marker takes sources, and the options of convert that select and style"
        raise CvformatError("bad-marker", message[:1].lower() + message[1:].rstrip("."), hint=hint) from error


def _permitted(name: str, page: Path) -> Path:
    """The file that a marker names, beside the page or else in the current folder, and never outside both."""
    path = page.parent / name if os.path.lexists(page.parent / name) or not os.path.lexists(name) else Path(name)
    real = Path(os.path.realpath(path))
    if not any(real.is_relative_to(os.path.realpath(folder)) for folder in (page.parent, os.curdir)):
        message = f"{name} is outside the current folder and the page's own"
        raise CvformatError("outside-folder", message, hint="copy it into one of them, or run cvformat from above it")
    if real == Path(os.path.realpath(page)):
        raise CvformatError("bad-marker", "a page cannot be its own source", hint="keep the works in another file")
    if not os.path.isfile(real):
        raise CvformatError("cannot-read", f"there is no file {name}", hint="give its path from the page's folder")
    return path


@contextmanager
def _blamed_on(at: Location) -> Iterator[None]:
    """Gives an error the place of the marker that led to it."""
    try:
        yield
    except CvformatError as error:
        cause = error.diagnostic
        message = f"{cause.at}: {cause.message}" if cause.at.file else cause.message
        raise CvformatError(cause.code, message, at, cause.hint) from error
