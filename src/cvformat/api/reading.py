"""From a file or a text to a `Record`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from cvformat.api.detect import detect, folder_format
from cvformat.api.registry import READERS, Format, Kind, ReaderName, named
from cvformat.model import CvformatError, Name, Record, Report, Work
from cvformat.source import MAX_INPUT_BYTES, Source, note_input

if TYPE_CHECKING:
    from cvformat.online.chat import LanguageModel
    from cvformat.online.second_reader import SecondReading

Model: TypeAlias = "str | LanguageModel | None"
Owners = str | Name | Sequence[str | Name]
Readable = str | PathLike[str] | IO[bytes] | IO[str]


def read(
    path: Readable,
    format: ReaderName | None = None,
    *,
    me: Owners = (),
    talks: bool = False,
    model: Model = None,
    model_url: str = "",
) -> Record:
    """Read a CV or a bibliography from a path or an open file, or from the folder of a site's or ORCID's works.

    `format` overrides what the content and the suffix say. `me` names the owner of a CV that does not say whose
    it is. Talks and posters in a CV are read only with `talks`. `model` names a language model that reads a CV or
    references too, at the OpenAI-compatible `model_url` or else at CVFORMAT_MODEL_URL; the CV's lists are sent there.
    """
    return read_source(open_source(path), format, me=me, talks=talks, model=language_model(model, model_url))


def parse(
    text: str | bytes,
    format: ReaderName | None = None,
    *,
    me: Owners = (),
    talks: bool = False,
    model: Model = None,
    model_url: str = "",
) -> Record:
    """Like `read`, for text or bytes in memory. No file is opened, not even one that a LaTeX source names."""
    return read_source(Source(text), format, me=me, talks=talks, model=language_model(model, model_url))


def parse_reference(text: str) -> Work:
    """Read one reference, in any citation style."""
    from cvformat import extract

    return extract.parse_reference(text)


def parse_references(lines: Iterable[str], *, model: Model = None, model_url: str = "") -> Record:
    """Read many references at once, which is quicker than one by one: a work for each line that is not blank."""
    from cvformat import extract

    text = lines if isinstance(lines, str) else "\n".join(" ".join(line.split()) for line in lines)
    report = Report()
    second = _second_reader(language_model(model, model_url), report, talks=False)
    return replace(extract.read_references(Source(text), report, second), diagnostics=tuple(report.diagnostics))


def open_source(file: Readable) -> Source:
    """A folder that is one input is a source without content, whose `folder` is itself."""
    if isinstance(file, str | PathLike):
        is_whole = os.path.isdir(file) and folder_format(Path(file))
        return Source(b"", os.fspath(file), Path(file)) if is_whole else Source.open(file)
    if not hasattr(file, "read"):
        raise TypeError(f"path must be a path or an open file, not {type(file).__name__}; `parse` takes bytes")
    name = file.name if isinstance(getattr(file, "name", None), str) else ""
    try:
        content = file.read(MAX_INPUT_BYTES + 1)
    except UnicodeDecodeError as error:
        message, hint = f"it is not text in {error.encoding}", 'open it with "rb"'
        raise CvformatError("cannot-read", message, Source("", name).at(), hint) from None
    note_input(name)
    return Source(content, name, Path(name).parent if os.path.isfile(name) else None)


def read_source(
    source: Source,
    format: str | None,
    *,
    me: Owners = (),
    talks: bool = False,
    details: bool = True,
    model: LanguageModel | None = None,
) -> Record:
    """Without `details`, all that is read of a CV's owner is the name, which is quicker."""
    reader, report = named(format, READERS) if format else None, Report()
    second = _second_reader(model, report, talks)
    settings = {"references": parse_references, "me": names(me), "talks": talks, "second": second}
    record: Any  # A document, until its CV is read.
    if source.folder == Path(source.name) and not source.content and (whole := folder_format(Path(source.name))):
        reader, record = whole, whole.function("read_folder")(source.folder, report, **_needs(whole, settings))
    elif source.is_blank:
        raise CvformatError("empty-input", "the input is empty", source.at(), "give a CV or a bibliography")
    else:
        reader = reader or detect(source)
        if not reader.binary:
            source.warn_of_encoding(report)
        record = reader.function(reader.reader)(source, report, **_needs(reader, settings))
    hint = f"it was read as {reader.name}; give --from if it is something else"
    if reader.kind is Kind.DOCUMENT:
        from cvformat import extract

        record = extract.read_cv(record, report, me=names(me), talks=talks, details=details, second=second)
        if reader.name in ("markdown", "html") and (listed := _in_front_matter(source, report, talks)):
            record = replace(record, works=listed + record.works)
        hint = "put them under a heading such as 'Publications', or give --from references for one a line"
    elif bare := [work for work in record.works if work.doi and not (work.title or work.authors or work.venue)]:
        message = f"only the DOI is known of {len(bare)} of the works"
        report.warn("bare-doi", message, source.at(), "give --online to fetch the rest from Crossref")
    if not record.works:
        report.warn("no-works", "found no works", source.at(), hint)
    placed = (
        each if each.at.file else replace(each, at=replace(each.at, file=source.name)) for each in report.diagnostics
    )
    return Record(person=record.person, works=record.works, diagnostics=tuple(placed))


def language_model(model: Model, url: str) -> LanguageModel | None:
    if not model or not isinstance(model, str):
        return model or None
    from cvformat.online.chat import LanguageModel

    return LanguageModel(model, url)


def _second_reader(model: LanguageModel | None, report: Report, talks: bool) -> SecondReading | None:
    if model is None:
        return None
    from cvformat.online.second_reader import SecondReading

    return SecondReading(model, report, talks)


def _needs(reader: Format, settings: dict[str, Any]) -> dict[str, Any]:
    return {name: settings[name] for name in reader.needs}


def _in_front_matter(source: Source, report: Report, talks: bool) -> tuple[Work, ...]:
    from cvformat.documents.front_matter import front_matter_data

    settings = front_matter_data(source)
    if not (lists := [{key: value} for key, value in settings.items() if isinstance(value, list | dict)]):
        return ()
    from cvformat.formats.yaml_works import read_data

    return read_data(lists, source, report, parse_references, talks).works


def names(me: Owners) -> tuple[Name, ...]:
    """One name or several, typed or parsed, as parsed names."""
    from cvformat.normalize.names import parse_name

    given = [me] if isinstance(me, str | Name) else me
    return tuple(parse_name(name) if isinstance(name, str) else name for name in given if str(name).strip())
