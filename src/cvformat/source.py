"""An input: its bytes, its name and its text; and the list of the files that a run has read."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path

from cvformat.model import CvformatError, Location, Report

MAX_INPUT_BYTES = 100_000_000

# Each encoding that nobody saves in any more is one more wrong guess for a short file. Word for Mac has Mac Roman.
_OBSOLETE = ("mac-cyrillic", "mac-greek", "mac-iceland", "mac-latin2", "mac-turkish")

FilesRead = dict[str, os.stat_result]  # By real path, each as it was when it was first read.
_FILES_READ: ContextVar[FilesRead] = ContextVar("files_read")


@contextmanager
def noting_inputs() -> Iterator[FilesRead]:
    """Within this block every file that `Source.open` reads is noted, so that no output replaces it."""
    files: FilesRead = {}
    token = _FILES_READ.set(files)
    try:
        yield files
    finally:
        _FILES_READ.reset(token)


def files_read() -> FilesRead:
    """The inputs that have been noted in the innermost `noting_inputs` block. Outside of one there are none."""
    return _FILES_READ.get({})


def note_input(path: str | PathLike[str]) -> None:
    """Count a file among the inputs, where something other than `Source.open` reads it."""
    with suppress(OSError):
        files_read().setdefault(os.path.realpath(path), os.stat(path))


def cache_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("CVFORMAT_CACHE_DIR") or platformdirs.user_cache_dir("cvformat", appauthor=False))


@dataclass(frozen=True)
class Source:
    """`folder` is where files that the input names may be read from; text in memory has none."""

    content: bytes | str
    name: str = ""
    folder: Path | None = None

    def __post_init__(self) -> None:
        if len(self.content) > MAX_INPUT_BYTES:
            message = f"the input is larger than {MAX_INPUT_BYTES // 1_000_000} MB"
            raise CvformatError("limit", message, self.at(), "split it, or save it without its pictures")

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Source:
        """The file at a path. No more of it is read than shows it to be over the limit."""
        name = fspath(path)
        try:
            with open(name, "rb") as file:
                note_input(name)
                return cls(file.read(MAX_INPUT_BYTES + 1), name, Path(name).parent)
        except OSError as error:
            message = f"cannot read it: {(error.strerror or str(error)).lower()}"
            hint = "check its permissions" if isinstance(error, PermissionError) else "check the path"
            raise CvformatError("cannot-read", message, Location(file=name), hint) from error

    @property
    def data(self) -> bytes:
        return self.content if isinstance(self.content, bytes) else self.content.encode("utf-8", "replace")

    @property
    def is_blank(self) -> bool:
        """Whether there is only white space, with whatever byte-order mark and padding an editor gave it."""
        return not self.data.strip(b" \t\r\n\0\xef\xbb\xbf\xfe\xff")

    @cached_property
    def encoding(self) -> str:
        if isinstance(self.content, str):
            return "utf-8"
        import chardet

        encoding = chardet.detect(
            self.content,
            max_bytes=max(len(self.content), 1),
            encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC,
            exclude_encodings=_OBSOLETE,
        )["encoding"]
        if encoding is None:
            raise CvformatError("not-text", "this is a binary file, not text", self.at(), "give a CV or a bibliography")
        return encoding

    @cached_property
    def text(self) -> str:
        """The text in composed form, with "\\n" for every line end and no byte-order mark."""
        text = self.content if isinstance(self.content, str) else self.content.decode(self.encoding, "replace")
        return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))

    @property
    def plain_text(self) -> str:
        """The text without the no-break spaces that pasting leaves, and the byte-order marks of joined files."""
        return self.text.replace("\u00a0", " ").replace("\ufeff", "")

    @property
    def decodes_cleanly(self) -> bool:
        """Whether `text` holds all of the input: no byte had to be replaced."""
        if isinstance(self.content, bytes) and "\ufffd" in self.text:
            return self.content.decode(self.encoding, "ignore") == self.content.decode(self.encoding, "replace")
        return True

    def warn_of_encoding(self, report: Report) -> None:
        """Only Unicode shows itself: any other encoding is a guess, and a wrong one garbles names."""
        hint = "if accents look wrong, save it as UTF-8"
        if not self.encoding.lower().startswith(("utf", "ascii")):
            report.warn("guessed-encoding", f"the text is not UTF-8, and seems to be {self.encoding}", self.at(), hint)
        elif not self.decodes_cleanly:
            at = self.at(self.text.count("\n", 0, self.text.index("\ufffd")) + 1)
            report.warn(
                "guessed-encoding", f"some bytes are not in the encoding of the rest, {self.encoding}", at, hint
            )

    def at(self, line: int | None = None, page: int | None = None) -> Location:
        return Location(file=self.name, line=line, page=page)
