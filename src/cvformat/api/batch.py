"""Many files and whole folders, read side by side."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cvformat.api.detect import folder_format, is_foreign
from cvformat.api.reading import Model, Owners, language_model, read
from cvformat.api.registry import ReaderName
from cvformat.model import CvformatError, Diagnostic, Location, Record, Severity
from cvformat.source import FilesRead, files_read, note_input, noting_inputs

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress = Callable[[int, int], None]
Found = dict[Path, Path | None]  # Each file, with the folder that it was found below; None where it was named itself.
_Outcome = tuple[Record, FilesRead]


def read_many(
    paths: str | PathLike[str] | Iterable[str | PathLike[str]],
    format: ReaderName | None = None,
    *,
    me: Owners = (),
    talks: bool = False,
    model: Model = None,
    model_url: str = "",
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[Path, Record]:
    """Read files, and all the files below folders, in the order given and then by name.

    One file does not stop the others: its record is empty, and has an error among its diagnostics. So is that of a
    file in a folder that is neither a CV nor a bibliography, with the note `passed-over`. `executor` is any from
    `concurrent.futures`; without one, or with a `model`, the files are read in turn.
    `progress(done, total)` is called after each.
    """
    files = find_files([paths] if isinstance(paths, str | PathLike) else paths)
    asked = language_model(model, model_url)
    return read_files(
        files, format, me=me, talks=talks, model=asked, executor=None if asked else executor, progress=progress
    )


def find_files(paths: Iterable[str | PathLike[str]]) -> Found:
    files: Found = {}
    for path in map(Path, paths):
        if is_collection(path):
            files |= {file: path for file in sorted(_below(path)) if file not in files}
        else:
            files[path] = None
    return files


def is_collection(path: str | PathLike[str]) -> bool:
    """Whether this is a folder of separate inputs, and not one that is read as a whole, such as a site's."""
    return os.path.isdir(path) and not _is_one_input(Path(path))


def read_files(
    files: Found, format: ReaderName | None, *, executor: Executor | None, progress: Progress | None, **settings: Any
) -> dict[Path, Record]:
    """`settings` are the keyword arguments of `read`."""
    jobs = {path: partial(_read_noting, path, folder is None, format, settings) for path, folder in files.items()}
    finished = _in_parallel(jobs, executor) if executor else ((path, job()) for path, job in jobs.items())
    records = {}
    for path, (record, inputs) in finished:
        records[path] = record
        files_read().update(inputs)
        note_input(path)  # One that failed or was passed over is still the user's.
        if progress:
            progress(len(records), len(files))
    return {path: records[path] for path in files}


def _is_one_input(folder: Path) -> bool:
    with noting_inputs():  # A look into a file does not make it an input: it may be an earlier result.
        return folder_format(folder) is not None


def _below(folder: Path) -> Iterator[Path]:
    """The files below a folder, and the subfolders and links that cannot be read, so that they are reported."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=closed.append):
        below = [Path(parent, name) for name in folders if not name.startswith(".")]
        wholes = [path for path in below if not path.is_symlink() and os.access(path, os.R_OK) and _is_one_input(path)]
        folders[:] = [path.name for path in below if path not in wholes]
        yield from wholes
        visible = (Path(parent, name) for name in names if not name.startswith((".", "~$")))  # "~$": Word's lock files.
        inputs = (path for path in visible if path.suffix != ".sync")  # What `sync` keeps beside a list.
        yield from (path for path in inputs if os.path.isfile(path) or not os.path.exists(path))
    yield from (Path(error.filename) for error in closed)


def _in_parallel(jobs: dict[Path, partial[_Outcome]], executor: Executor) -> Iterator[tuple[Path, _Outcome]]:
    from concurrent.futures import BrokenExecutor, as_completed

    futures = {}
    try:
        for path, job in jobs.items():
            try:
                futures[executor.submit(job)] = path
            except BrokenExecutor as broken:
                yield path, (_crashed(path, broken), {})
        for future in as_completed(futures):
            path, error = futures[future], future.exception()
            yield path, (_crashed(path, error), {}) if error else future.result()
    finally:
        for future in futures:  # After Ctrl-C the executor would read them all before it shuts down.
            future.cancel()


def _crashed(path: Path, error: BaseException) -> Record:
    hint = "this is a fault in cvformat; read the file by itself to see the traceback"
    return _failed(CvformatError("internal", repr(error), Location(file=str(path)), hint))


def _read_noting(path: Path, named: bool, format: ReaderName | None, settings: dict[str, Any]) -> _Outcome:
    """A worker knows nothing of the run, so it hands back the files that it read."""
    with noting_inputs() as inputs:
        return _read_one(path, named, format, settings), inputs


def _read_one(path: Path, named: bool, format: ReaderName | None, settings: dict[str, Any]) -> Record:
    try:
        if named or not os.path.isfile(path):
            return read(path, format, **settings)
        if is_foreign(path):
            return _passed_over(path, "it is neither a CV nor a bibliography")
        record = read(path, format, **settings)
    except CvformatError as error:
        return _failed(error)
    faults = {
        each.code for each in record.diagnostics if each.severity is Severity.WARNING or each.code == "skipped-line"
    } - {"no-works", "guessed-encoding"}
    is_wanted = record.works or record.person.education or record.person.employment or faults
    return record if is_wanted else _passed_over(path, "found no works in it")


def _failed(error: CvformatError) -> Record:
    return Record(diagnostics=(error.diagnostic,))


def _passed_over(path: Path, reason: str) -> Record:
    at = Location(file=str(path))
    return Record(diagnostics=(Diagnostic(code="passed-over", severity=Severity.NOTE, message=reason, at=at),))
