"""The guard that every write passes. It spares the run's inputs, and no file is ever seen half written."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cvformat.model import CvformatError, Location, Report
from cvformat.source import files_read

_STREAM = re.compile(r"/dev/std(?:out|err)|/(?:dev|proc/\w+)/fd/\d+")
_HINTS: dict[type[OSError], str] = {
    FileNotFoundError: "make its folder first",
    PermissionError: "it is read-only or open in another program; change that, or name another output",
}


def replace_file(path: Path, data: bytes, *, expected: bytes | None = None) -> None:
    """Give the file this content in one step, keeping its permissions and any link to it.

    A file that the run has read is refused. To edit one, give as `expected` the bytes that the edit was made from:
    it is then refused only if it no longer holds them.
    """
    with _blamed_on(path):
        if expected is None:
            protect_input(path, data)
        elif path.read_bytes() != expected:
            raise changed_meanwhile(path)
        if data == expected:
            return
        if _STREAM.fullmatch(os.path.abspath(path)) or (path.exists() and not path.is_file()):
            with path.open("ab") as stream:  # A pipe must not be renamed over, nor a log behind stdout be emptied.
                stream.write(data)
        else:
            _write_by_draft(Path(os.path.realpath(path)), data)


def store(parts: list[bytes], path: Path, report: Report | None = None) -> tuple[Path, ...]:
    """Write one part to the path, or several to numbered files beside it: works-1.xml, works-2.xml..."""
    paths = [path] if len(parts) == 1 else [_numbered(path, n + 1) for n in range(len(parts))]
    for part_path, data in zip(paths, parts, strict=True):
        protect_input(part_path, data)
    for part_path, data in zip(paths, parts, strict=True):
        replace_file(part_path, data)
    if report is not None and path.name:
        others = [path, *path.parent.glob(f"*{path.suffix}")]
        for other in sorted(set(others) - set(paths)):
            if re.fullmatch(rf"{re.escape(path.stem)}(-\d+)?", other.stem) and other.is_file():
                message, hint = "an earlier run seems to have left it", "delete it, or it may be uploaded with the rest"
                report.warn("stale-output", message, Location(file=str(other)), hint)
    return tuple(paths)


def as_it_was_read(path: Path) -> os.stat_result | None:
    """The state in which the run read this file, by whatever name or link; None if it is no input."""
    if not os.path.isfile(path):
        return None
    files, now = files_read(), path.stat()
    same = (then for then in files.values() if os.path.samestat(then, now))
    return files.get(os.path.realpath(path)) or next(same, None)


def protect_input(path: Path, data: bytes) -> None:
    """Refuse to change a file that the run has read."""
    with _blamed_on(path):
        if as_it_was_read(path) and path.read_bytes() != data:
            raise would_replace_input(path)


def would_replace_input(path: Path, loss: str = "") -> CvformatError:
    message = "the output would replace an input" + (f", and {loss} would be lost" if loss else "")
    hint = "name another output" + ("" if loss else " or, if an earlier run wrote it, delete it first")
    return CvformatError("cannot-write", message, Location(file=str(path)), hint)


def changed_meanwhile(path: Path) -> CvformatError:
    message = "it was changed after it had been read, so it is left as it is"
    return CvformatError("cannot-write", message, Location(file=str(path)), "run the command again")


def make_folder(path: Path) -> None:
    with _blamed_on(path):
        path.mkdir(parents=True, exist_ok=True)


def _numbered(path: Path, number: int) -> Path:
    return path.with_stem(f"{path.stem}-{number}")


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        hint = _HINTS.get(type(error), "name a place that can be written")
        message = f"cannot write it: {(error.strerror or str(error)).lower()}"
        raise CvformatError("cannot-write", message, Location(file=str(path)), hint) from error


def _write_by_draft(path: Path, data: bytes) -> None:
    old = path.stat() if path.exists() else None
    if old and not (old.st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH) and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))  # A rename would not ask.
    if old and (old.st_nlink > 1 or not os.access(path.parent, os.W_OK)):
        _overwrite(path, data)
        return
    draft = path.with_name(f".cvformat-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if old:
                shutil.copymode(path, draft)
            file.write(data)
        if old and hasattr(os, "chown"):
            for owner in (-1, old.st_uid):  # Any member may keep the group; only root may keep the owner.
                with suppress(OSError):
                    os.chown(draft, owner, old.st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _overwrite(path: Path, data: bytes) -> None:
    """Write into the file itself, where a rename would part it from its hard links. A failure puts the old back."""
    old = path.read_bytes()
    try:
        with path.open("r+b") as file:
            file.write(data)
            file.truncate()
    except BaseException:
        with path.open("r+b") as file:
            file.truncate(len(old))
            file.write(old)
        raise
