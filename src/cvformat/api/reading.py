"""From a file or a text to a `Record`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from cvformat.api.detect import detect
from cvformat.api.registry import READERS, Kind, named
from cvformat.model import CvformatError, Name, Record, Report, Work
from cvformat.source import Source

Owners = str | Name | Sequence[str | Name]


def read(path: str | PathLike[str], format: str | None = None, *, me: Owners = (), talks: bool = False) -> Record:
    """Read a CV or a bibliography from a file.

    `format` overrides what the content and the suffix say. `me` names the owner of a CV that does not say whose
    it is. Talks and posters in a CV are read only with `talks`.
    """
    return read_source(Source.open(path), format, me=me, talks=talks)


def parse(text: str | bytes, format: str | None = None, *, me: Owners = (), talks: bool = False) -> Record:
    """Like `read`, for text or bytes in memory. No file is opened, not even one that a LaTeX source names."""
    return read_source(Source(text), format, me=me, talks=talks)


def parse_reference(text: str) -> Work:
    """Read one reference, in any citation style."""
    from cvformat import extract

    return extract.parse_reference(text)


def read_source(
    source: Source, format: str | None, *, me: Owners = (), talks: bool = False, details: bool = True
) -> Record:
    """Without `details`, all that is read of a CV's owner is the name, which is quicker."""
    reader = named(format, READERS) if format else None
    if source.is_blank:
        raise CvformatError("empty-input", "the input is empty", source.at(), "give a CV or a bibliography")
    reader = reader or detect(source)
    report = Report()
    if not reader.binary and not source.encoding.lower().startswith(("utf", "ascii")):
        hint = "if accents look wrong, save it as UTF-8"
        report.note("guessed-encoding", f"the text seems to be in {source.encoding}", source.at(), hint)
    if reader.kind is Kind.DOCUMENT:
        from cvformat import extract

        document = reader.function(reader.reader)(source, report)
        record = extract.read_cv(document, report, me=names(me), talks=talks, details=details)
        hint = "put them under a heading such as 'Publications', or give --from references for one a line"
    else:
        record = reader.function(reader.reader)(source, report)
        hint = f"it was read as {reader.name}; give --from if it is something else"
    if not record.works:
        report.warn("no-works", "found no works", source.at(), hint)
    placed = (
        each if each.at.file else replace(each, at=replace(each.at, file=source.name)) for each in report.diagnostics
    )
    return replace(record, diagnostics=tuple(placed))


def names(me: Owners) -> tuple[Name, ...]:
    """One name or several, typed or parsed, as parsed names."""
    from cvformat.normalize.names import parse_name

    given = [me] if isinstance(me, str | Name) else me
    return tuple(parse_name(name) if isinstance(name, str) else name for name in given if str(name).strip())
