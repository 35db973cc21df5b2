"""Writing a file so that it is never seen half written."""

import os
import shutil
from pathlib import Path

from cvformat.model import CvformatError, Location


def replace_file(path: Path, data: bytes) -> None:
    """Give the file this content in one step, keeping its permissions and any link to it."""
    try:
        if path.exists() and not path.is_file():  # /dev/null or a pipe must not be renamed over.
            path.write_bytes(data)
        else:
            _write_and_rename(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise _cannot_write(path, error) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _cannot_write(path, error) from error


def _cannot_write(path: Path, error: OSError) -> CvformatError:
    hints: dict[type[OSError], str] = {
        FileNotFoundError: "make its folder first",
        PermissionError: "close it if it is open in another program, or name a place that can be written",
    }
    hint = hints.get(type(error), "name a place that can be written")
    message = f"cannot write it: {(error.strerror or str(error)).lower()}"
    return CvformatError("cannot-write", message, Location(file=str(path)), hint)


def _write_and_rename(path: Path, data: bytes) -> None:
    draft = path.with_name(f".cvformat-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
