"""From records to a text or a file."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from cvformat.api.files import replace_file
from cvformat.api.reading import Owners, names
from cvformat.api.table import STYLED, WRITERS, Format, Kind, named, writer_for
from cvformat.model import CvformatError, Diagnostic, Person, Record, Report
from cvformat.styling import Options
from cvformat.styling import render as render_list

Records = Record | Sequence[Record]


@dataclass(frozen=True, slots=True, kw_only=True)
class Output:
    """What was written, with the problems met in writing it.

    `paths` are the files that `write` made. Where it made several, `data` is the content of the first.
    """

    data: bytes = field(repr=False)
    diagnostics: tuple[Diagnostic, ...] = ()
    paths: tuple[Path, ...] = ()

    @property
    def text(self) -> str:
        """The data as text; `str(output)` is the same. A Word file has none."""
        if self.data.startswith(b"PK\x03\x04"):
            raise CvformatError("not-text", "a Word file is not text", hint="use the output's `data`")
        return self.data.decode()

    def __str__(self) -> str:
        return self.text


def dumps(records: Records, format: str = "bibtex", **options: Any) -> Output:
    """Write one record, or the works of several, in memory.

    `ascii=True` spells BibTeX in ASCII, and `emails=True` lets addresses into an ORCID record. The styled formats
    take the options of `render`.
    """
    report = Report()
    parts = encode(records, named(format, WRITERS), options, report)
    return Output(data=only_part(parts), diagnostics=tuple(report.diagnostics))


def write(records: Records, path: str | PathLike[str], format: str | None = None, **options: Any) -> Output:
    """Like `dumps`, to a file, which is replaced in one step. Without `format` the suffix decides.

    More than 100 works as `orcid-works` become numbered files: works-1.xml, works-2.xml...
    """
    report = Report()
    parts = encode(records, writer_for(Path(path), format), options, report)
    return Output(data=parts[0], diagnostics=tuple(report.diagnostics), paths=store(parts, Path(path)))


def render(
    records: Records,
    *,
    to: str = "text",
    style: str | PathLike[str] | None = None,
    locale: str | None = None,
    engine: str = "cvformat",
    group_by: str | None = None,
    sort: str = "style",
    number: str = "style",
    me: Owners = (),
    show: str | Sequence[str] | None = None,
    heading_level: int = 2,
    standalone: bool = False,
    title: str | None = None,
    reference_doc: str | PathLike[str] | None = None,
) -> Output:
    """A styled list of the works of one record or several, as text, markdown, html, latex or docx.

    Each option is the command line's flag of the same name.
    """
    options = dict(locals())  # The signature is the one list of them.
    return dumps(options.pop("records"), named(options.pop("to"), STYLED).name, **options)


def encode(records: Records, format: Format, options: dict[str, Any], report: Report) -> list[bytes]:
    """The content of each file that the records need."""
    records = [records] if isinstance(records, Record) else list(records)
    if format.kind is Kind.DOCUMENT:
        written = render_list(records, format.name, style_options(**options), report)
    else:
        if unknown := options.keys() - format.options:
            raise CvformatError("bad-option", f"the format {format.name} has no option {min(unknown)!r}")
        written = format.function(format.writer)(joined(records), report, **dict(format.fixed), **options)
    parts = written if isinstance(written, list) else [written]
    return [part if isinstance(part, bytes) else part.encode("utf-8", "replace") for part in parts]


def style_options(
    *,
    me: Owners = (),
    style: str | PathLike[str] | None = None,
    show: str | Sequence[str] | None = None,
    reference_doc: str | PathLike[str] | None = None,
    **others: Any,
) -> Options:
    """`Options` from the looser values that callers give: a string for a name, one word for a list of them."""
    if show is not None:
        show = tuple(show.replace(",", " ").split() if isinstance(show, str) else show)
    return Options(
        me=names(me),
        style=None if style is None else fspath(style),
        show=show,
        reference_doc=None if reference_doc is None else Path(reference_doc),
        **others,
    )


def only_part(parts: list[bytes]) -> bytes:
    if len(parts) > 1:
        message = f"ORCID takes 100 works at a time, so these need {len(parts)} files"
        raise CvformatError("several-files", message, hint="give -o works.xml to get works-1.xml, works-2.xml...")
    return parts[0]


def store(parts: list[bytes], path: Path) -> tuple[Path, ...]:
    paths = [path] if len(parts) == 1 else [path.with_stem(f"{path.stem}-{n + 1}") for n in range(len(parts))]
    for part_path, data in zip(paths, parts, strict=True):
        replace_file(part_path, data)
    return tuple(paths)


def joined(records: Sequence[Record]) -> Record:
    """All the works in one record. It has a person only where the records know of no more than one."""
    people = {record.person for record in records} - {Person()}
    return Record(
        person=people.pop() if len(people) == 1 else Person(),
        works=tuple(work for record in records for work in record.works),
    )
