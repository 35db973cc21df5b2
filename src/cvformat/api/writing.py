"""From records to a text or a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal, Never, Unpack, cast, get_args

from cvformat import styling
from cvformat.api.files import make_folder, replace_file
from cvformat.api.output_options import (
    CiteOptions,
    File,
    GroupBy,
    Markup,
    WriteOptions,
    for_page,
    listed_names,
    refuse_unknown,
    style_options,
    takes,
)
from cvformat.api.reading import Owners
from cvformat.api.registry import STYLED, WRITERS, Format, Kind, WriterName, named, writer_for
from cvformat.api.saving import save
from cvformat.api.selection import select_each
from cvformat.api.works import Works, joined, records_of
from cvformat.model import CvformatError, Diagnostic, Record, Report
from cvformat.source import Source, noting_inputs
from cvformat.styling.options import EngineName, Numbering, Shown, Sorting, require

Label = Literal[
    "act", "appendix", "article-locator", "book", "canon", "chapter", "column", "elocation", "equation", "figure",
    "folio", "issue", "line", "note", "opus", "page", "paragraph", "part", "rule", "scene", "section", "sub-verbo",
    "supplement", "table", "timestamp", "title-locator", "verse", "version", "volume",
]  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Output:
    """What was written, with the problems met in writing it.

    `paths` are the files that `write` made. Where it made several, `data` is the content of the first.
    """

    data: bytes = field(repr=False)
    diagnostics: tuple[Diagnostic, ...] = ()
    paths: tuple[Path, ...] = ()
    format: str = ""

    @property
    def text(self) -> str:
        """The data as text; `str(output)` is the same. A Word or Excel file has none."""
        if self.data.startswith(b"PK\x03\x04"):
            raise CvformatError("not-text", "a Word or Excel file is not text", hint="use the output's `data`")
        return self.data.decode()

    def __str__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """A notebook shows HTML and Markdown as they would look, and any other text as it is."""
        if self.data.startswith(b"PK\x03\x04"):
            return {"text/plain": repr(self)}
        rich = {f"text/{self.format}": self.text} if self.format in ("html", "markdown") else {}
        return {"text/plain": self.text, **rich}


def dumps(records: Works, format: WriterName = "bibtex", **options: Unpack[WriteOptions]) -> Output:
    """Write a work, works, a record or several records in memory.

    `ascii=True` spells BibTeX in ASCII, and `emails=True` lets addresses into an ORCID record or a RenderCV file. The
    styled formats take the options of `render`.
    """
    report, chosen = Report(), _checked(named(format, WRITERS), options)
    parts = encode(records, chosen, options, report)
    return Output(data=only_part(parts), diagnostics=tuple(report.diagnostics), format=chosen.name)


def write(records: Works, path: File, format: WriterName | None = None, **options: Unpack[WriteOptions]) -> Output:
    """Like `dumps`, to a file, which is replaced in one step. Without `format` the suffix decides.

    More than 100 works as `orcid-works` become numbered files: works-1.xml, works-2.xml... For the format of a site,
    the path is a folder.
    """
    report, chosen, given = Report(), _checked(writer_for(Path(path), format), options), records_of(records)
    with noting_inputs():
        if chosen.kind is Kind.SITE:
            pages = site_pages(given, Path(path), chosen, options, report)
            data, paths = next(iter(pages.values()), b""), store_pages(pages)
        else:
            settled = for_page(options, Path(path) if chosen.name == "markdown" else None)
            encoder = lambda each, report: encode(each, chosen, settled, report)  # noqa: E731
            ascii, respell = options.get("ascii", False), chosen.name == "biblatex"
            data, paths = save(
                given, Path(path), chosen, encoder, report, ascii=ascii, respell=respell, may_remove=True
            )
    return Output(data=data, diagnostics=tuple(report.diagnostics), paths=paths, format=chosen.name)


def render(
    records: Works,
    *,
    to: Markup | Literal["docx"] = "text",
    style: File | None = None,
    locale: str | None = None,
    engine: EngineName = "cvformat",
    group_by: GroupBy | None = None,
    types: str | Sequence[str] = (),
    counts: bool = False,
    sort: Sorting = "style",
    number: Numbering = "style",
    restart: bool = False,
    prefix: str | Sequence[str] = (),
    me: Owners = (),
    underline: Owners = (),
    underline_legend: str = "",
    show: Shown | str | Sequence[Shown] | None = None,
    template: File | None = None,
    link_base: str | Sequence[str] = (),
    heading_level: int = 2,
    hugo: bool = False,
    standalone: bool = False,
    title: str | None = None,
    reference_doc: File | None = None,
    **mistyped: Never,
) -> Output:
    """A styled list of a work, works, a record or several records.

    Each option is the command line's flag of the same name. `types` keeps only those types, and orders their groups.
    """
    options = dict(locals())  # The signature is the one list of them.
    options |= options.pop("mistyped")
    return dumps(options.pop("records"), cast(WriterName, named(options.pop("to"), STYLED).name), **options)


def cite(
    works: Works,
    *,
    locator: str | int | Sequence[str | int | None] | None = None,
    label: Label = "page",
    among: Works | None = None,
    to: Markup = "text",
    **options: Unpack[CiteOptions],
) -> str:
    """The citation of a work or works in running text, such as "(Okafor, 2021, p. 12)" or "[1]–[3]".

    `locator` is the place cited in the last work, or a list with one for each; `label` says what it counts. Numbers
    and year suffixes are those of the list that `render(among)` gives with the same options. A note style gives the
    note of a first mention.
    """
    from cvformat.styling.citing import citation

    refuse_unknown(options, [*CiteOptions.__annotations__], "a citation")
    require("to", to, get_args(Markup))
    require("label", label, get_args(Label))
    cited = joined(records_of(works)).works
    locators = [*(None for _ in cited[1:]), locator] if isinstance(locator, str | int | None) else list(locator)
    if len(locators) != len(cited):
        raise CvformatError("bad-option", "give one or more works, with a locator or None for each")
    chosen = style_options(options)
    listed = Record(works=tuple(dict.fromkeys(cited))) if among is None else joined(records_of(among))
    pairs = [(work, "" if place is None else str(place)) for work, place in zip(cited, locators, strict=True)]
    return citation(pairs, label, _of_types([listed], chosen)[0], to, chosen)


def _checked(format: Format, options: Mapping[str, object]) -> Format:
    refuse_unknown(options, _options_of(format), f"the format {format.name}")
    return format


@cache
def _options_of(format: Format) -> list[str]:
    return [name for name in (*WriteOptions.__annotations__, *format.options) if takes(format, name)]


def encode(records: Works, format: Format, options: Mapping[str, Any], report: Report) -> list[bytes]:
    """The content of each file that the records need."""
    if format.kind is Kind.SITE:
        raise CvformatError("bad-option", f"{format.name} is a folder of pages", hint="give convert --output-dir")
    marked, options = _underlined(records_of(records), options, report)
    if format.kind is Kind.DOCUMENT:
        chosen = style_options(options)
        written = styling.render(_of_types(marked, chosen), format.name, chosen, report)
    else:
        given = marked if format.by_record else joined(marked)
        written = format.function(format.writer)(given, report, **dict(format.fixed), **options)
    parts = written if isinstance(written, list) else [written]
    return [part if isinstance(part, bytes) else part.encode("utf-8", "replace") for part in parts]


def site_pages(
    records: Sequence[Record], folder: Path, format: Format, options: Mapping[str, Any], report: Report
) -> dict[Path, bytes]:
    """The content of each work's page in a site's folder, with what the user has added to one that is there."""
    marked, options = _underlined(records, options, report)
    pages: dict[Path, bytes] = format.function(format.writer)(
        joined(marked), report, folder, **dict(format.fixed), **options
    )
    return pages


def store_pages(pages: Mapping[Path, bytes]) -> tuple[Path, ...]:
    for path, data in pages.items():
        make_folder(path.parent)
        replace_file(path, data, expected=Source.open(path).data if path.is_file() else None)
    return tuple(pages)


def _underlined(
    records: Sequence[Record], options: Mapping[str, Any], report: Report
) -> tuple[Sequence[Record], dict[str, Any]]:
    """The records with the people of "underline" marked, and the other options."""
    others = dict(options)
    people, meaning = others.pop("underline", None), others.pop("underline_legend", None)
    if people or meaning:
        from cvformat.styling.owner import underlined

        records = underlined(records, listed_names(people or ()), meaning or "", report)
    return records, others


def _of_types(records: Sequence[Record], options: styling.Options) -> Sequence[Record]:
    return select_each(records, {"types": options.types}) if options.types else records


def only_part(parts: list[bytes]) -> bytes:
    if len(parts) > 1:
        message = f"ORCID takes 100 works at a time, so these need {len(parts)} files"
        raise CvformatError("several-files", message, hint="give -o works.xml to get works-1.xml, works-2.xml...")
    return parts[0]
