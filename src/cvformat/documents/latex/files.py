"""The files that a LaTeX source names, read only from within its own folder."""

from pathlib import Path

from cvformat.model import CvformatError, Location, Report
from cvformat.source import Source, note_input

MOST_FILES = 500  # Times that one source may include a file, which also ends a file that includes itself.
MOST_BYTES = 20_000_000  # Of all the files that it includes.


class Files:
    def __init__(self, source: Source, report: Report) -> None:
        self._folder = source.folder.resolve() if source.folder else None
        self._prefix = Path(source.name).parent
        self._report = report
        self._read: dict[Path, Source] = {}
        self._missing: set[str] = set()
        self._count = self._bytes = 0

    def find(self, name: str, suffix: str, at: Location, *, required: bool = True) -> Source | None:
        """The file with this name, with or without the suffix. A required one that cannot be had gives a warning."""
        name = name.strip().strip('"')
        found = self._path(name + suffix) or (self._path(name) if name.endswith((suffix, ".bbl", ".txt")) else None)
        if found is None:
            if required and name not in self._missing:
                self._missing.add(name)
                message = f"cannot read {name!r}, which the source includes; only files within its folder are read"
                self._report.warn("missing-file", message, at, "put the file there, or convert the PDF instead")
            return None
        self._count += 1
        self._bytes += found.stat().st_size
        if self._count > MOST_FILES or self._bytes > MOST_BYTES:
            message = f"the source includes more than {MOST_FILES} files or {MOST_BYTES // 10**6} MB"
            raise CvformatError("limit", message, at, "see whether a file includes itself")
        if found not in self._read and self._folder:
            shown = (self._prefix / found.relative_to(self._folder)).as_posix()
            self._read[found] = Source(found.read_bytes(), shown, found.parent)
            note_input(found)
            if suffix != ".bib":  # A bibliography is decoded, and warned of, where it is read.
                self._read[found].warn_of_encoding(self._report)
        return self._read[found]

    def _path(self, name: str) -> Path | None:
        if self._folder is None:
            return None
        try:
            path = (self._folder / name).resolve()
            if path.is_relative_to(self._folder) and path.is_file():
                path.open("rb").close()
                return path
        except (OSError, ValueError, RuntimeError):  # Not readable, not a possible name, a loop of links.
            pass
        return None
