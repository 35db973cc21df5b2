"""The publications of a site made with academicpages or Hugo Blox: one work a page."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from cvformat.documents.front_matter import front_matter_data, split_front_matter
from cvformat.formats.columns.works import ReadReferences, Row, read_rows
from cvformat.formats.yaml_works import as_tags, named_values
from cvformat.markup import html
from cvformat.markup.yaml_data import parse_yaml
from cvformat.model import CvformatError, Name, Record, Report, Work
from cvformat.source import Source

_SUFFIXES = (".md", ".markdown", ".html", ".qmd", ".rmd")
_FOLDERS = ("_publications", "publication", "publications")
_OF_THE_SITE = """collection permalink layout publishDate lastmod share reading_time image header projects slides math
    draft published highlight slug weight author_profile url""".split()
_OLD_TYPES = "document conference journal preprint report book chapter thesis patent".split()  # Hugo Blox's 0 to 8.
_FILLED_IN = re.compile(r"(?:(?:-01)?-01)?(?:[T ]\d\d:.*)?$")  # Sites need a whole date, so people give the first day.
_ACCOUNT = re.compile(r"[\w-]{1,60}")


def read(source: Source, report: Report, references: ReadReferences, me: Sequence[Name]) -> Record:
    return Record(works=read_rows(_rows(source, report, me), "table", report, references))


def read_folder(folder: Path, report: Report, references: ReadReferences, me: Sequence[Name]) -> Record:
    rows = (row for path in pages_in(folder) for row in _rows(Source.open(path), report, me))
    return Record(works=read_rows(rows, "table", report, references))


def holds_pages(folder: Path) -> bool:
    """Whether this is a site's folder of publications, or one that holds nothing but such pages."""
    name = folder.resolve().name
    if name == _FOLDERS[0] or (
        name in _FOLDERS and ("content" in folder.resolve().parts or any(folder.glob("_index.*")))
    ):
        return any(map(_is_page, pages_in(folder)))
    if (folder / "index.md").is_file():
        return _is_page(folder / "index.md")
    paths = [path / "index.md" if path.is_dir() else path for path in folder.glob("[!._]*")]
    return bool(paths) and all(map(_is_page, paths))


def pages_in(folder: Path) -> list[Path]:
    """Of a folder that is one page, only that page: not its translations, nor the files that it offers."""
    found = (path for path in folder.rglob("[!._]*") if path.suffix.lower() in _SUFFIXES and path.is_file())
    paths = sorted(found, key=lambda path: (len(path.name), path.suffix != ".md", path.name), reverse=True)
    bundles = {path.parent: path for path in paths if path.name.startswith("index.")}
    if folder in bundles and not _is_page(bundles[folder]):
        paths.remove(bundles.pop(folder))
    return sorted(path for path in paths if bundles.get(path.parent, path) == path and path.stem != "README")


def _is_page(path: Path) -> bool:
    with suppress(CvformatError):
        data = front_matter_data(Source.open(path)) if path.suffix.lower() in _SUFFIXES else {}
        is_listed = data.keys() & {"publication", "publication_types", "paperurl", "citation"}
        return "title" in data and bool(is_listed or str(data.get("collection")).startswith("publication"))
    return False


def _rows(source: Source, report: Report, me: Sequence[Name]) -> Iterator[Row]:
    if source.is_blank:
        return
    data = split_front_matter(source, report)[0]
    cited = _cited(source, data, report)
    if not (data.get("title") or data.get("citation") or cited):
        report.note("skipped-line", "this page has no title in its front matter", source.at(1))
        return
    data = {key: value for key, value in data.items() if key not in _OF_THE_SITE}
    if kinds := data.pop("publication_types", None):
        kind = str(kinds[0] if isinstance(kinds, list) else kinds)
        data["type"] = _OLD_TYPES[int(kind)] if kind in [*"012345678"] else "preprint" if kind == "article" else kind
    if not data.get("abstract") and "# cvformat:" in source.text:
        data["abstract"] = data.pop("excerpt", None)
    if "date" in data:
        data["date"] = _FILLED_IN.sub("", str(data["date"] or ""), count=1)
    if isinstance(data.get("authors"), list):
        data["authors"] = [_author(name, source, report, me) for name in data["authors"]]
    values = [(key, "" if cited and _agrees(key, value, data, cited) else value) for key, value in named_values(data)]
    yield Row.of(values, source.at(1), beside=cited)


def _cited(source: Source, data: dict[str, Any], report: Report) -> Work | None:
    """The work in the cite.bib beside a page, or in the page's own BibTeX."""
    texts = [
        Source(text) for text in map(data.get, ("bibtex", "citation")) if isinstance(text, str) and text[:1] == "@"
    ]
    if source.folder and Path(source.name).name.startswith("index.") and (source.folder / "cite.bib").is_file():
        texts.append(Source.open(source.folder / "cite.bib"))
    if not texts or texts[-1].is_blank:
        return None
    from cvformat.formats import bibtex

    return next(iter(bibtex.read(texts[-1], Report())), None)


def _agrees(key: str, value: str, data: dict[str, Any], cited: Work) -> bool:
    """Whether the BibTeX says the same as the page, which it does more exactly."""
    if key == "publication":
        venue = html.decode(as_tags(value)).plain.removeprefix("In ")
        return bool(cited.venue) and (
            venue == cited.venue.plain or (venue.startswith(cited.venue.plain) and bool(cited.volume or cited.pages))
        )
    names = "; ".join(str(person.name) for person in cited.authors) + "; et al." * bool(cited.authors_cut_at)
    same = {"title": cited.title.plain, "authors": names, "abstract": cited.abstract.plain}
    return (
        data.get(key) == same[key] or value == same[key]
        if key in same
        else key == "date" and str(cited.issued).startswith(value)
    )


def _author(name: Any, source: Source, report: Report, me: Sequence[Name]) -> Any:
    """Hugo Blox names an author who has a profile by their account, and the owner as "admin" or "me"."""
    if not isinstance(name, str) or not _ACCOUNT.fullmatch(name):
        return name
    for parent in (source.folder.resolve() / "_").parents[:5] if source.folder else ():
        page, profile = parent / "authors" / name / "_index.md", parent / "data" / "authors" / f"{name}.yaml"
        data = front_matter_data(Source.open(page)) if page.is_file() else {}
        if profile.is_file():
            documents = parse_yaml(Source.open(profile).text, source)
            data = {key: text for each in documents if isinstance(each, dict) for key, text in named_values(each)}
        given, family = data.get("first_name") or data.get("given"), data.get("last_name") or data.get("family")
        if full := f"{family}, {given}" if given and family else data.get("name") or data.get("title"):
            return str(full)
    if name in ("admin", "me") and me:
        return f"{me[0].surname}, {me[0].given}"
    if name in ("admin", "me") and all(each.code != "unknown-author" for each in report.diagnostics):
        report.warn(
            "unknown-author", f"{name!r} is the site's owner, whose profile is missing", source.at(), "give --me"
        )
    return name
