"""One page a work, for a site made with academicpages or Hugo Blox.

A comment in each page holds a digest of every value that was written. A later run changes only the values that still
have theirs, so that whatever the user has added, edited or deleted stays so.
"""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from difflib import SequenceMatcher
from hashlib import sha256
from html import unescape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from cvformat import styling
from cvformat.documents.front_matter import front_matter_data
from cvformat.formats import bibtex
from cvformat.formats.columns import bare
from cvformat.formats.keys import citation_keys
from cvformat.formats.private import public
from cvformat.formats.sites import pages_in
from cvformat.formats.yaml_works import as_tags
from cvformat.markup.html import decode
from cvformat.model import Location, Record, Report, Text, Work, WorkType
from cvformat.normalize.identifiers import find_doi, is_preprint_doi
from cvformat.normalize.matching import fold
from cvformat.source import Source
from cvformat.styling.blocks import printable
from cvformat.styling.links import further_links
from cvformat.styling.targets import html, markdown

_PAGE = re.compile(r"(?s)(\ufeff?---[ \t]*\r?\n)(.*?\n)??(---.*)")
_DIGESTS = re.compile(r"(?m)^# cvformat:(.*)\n")
_MARKDOWN = re.compile(r"[*_`\\\[]")
_CATEGORIES = {WorkType.BOOK: "books", WorkType.CHAPTER: "books", WorkType.PAPER_CONFERENCE: "conferences"}
_BIBTEX = "cite.bib"


def write_academicpages(record: Record, report: Report, folder: Path) -> dict[Path, bytes]:
    return _pages(record, report, folder, "{}.md", _academicpages)


def write_hugo_blox(record: Record, report: Report, folder: Path) -> dict[Path, bytes]:
    return _pages(record, report, folder, "{}/index.md", _hugo_blox)


def _academicpages(work: Work, name: str) -> dict[str, Any]:
    """The theme reads the title and the excerpt as Markdown, and puts the rest into the page as it is."""
    links = {link.name.lower(): link.url for link in further_links(Text(), work, ()) if link.url}
    entry = styling.render([Record(works=(work,))], "text", styling.Options(style="apa"), Report())
    texts = {"venue": work.venue or work.venue_short or work.event, "citation": str(entry).strip()}
    texts |= {"authors": "; ".join(_names(work, inverted=True))}
    texts |= {field: getattr(work, field) for field in ("volume", "issue", "pages", "publisher", "doi", "status")}
    return {
        "title": markdown.inline(_unlinked(work.title)),
        "collection": "publications",
        "category": _CATEGORIES.get(work.type, "manuscripts"),
        "permalink": f"/publication/{name}",
        "date": _day(work),
        "paperurl": next((links[kind] for kind in ("pdf", "doi", "link", "arxiv") if kind in links), ""),
        "slidesurl": links.get("slides"),
        "publication_type": "preprint" if work.type is WorkType.ARTICLE else work.type.value,
        **{
            key: _MARKDOWN.sub(lambda m: f"&#{ord(m[0])};", html.inline(_unlinked(text))) for key, text in texts.items()
        },
        "excerpt": markdown.inline(_unlinked(work.abstract)),
    }


def _hugo_blox(work: Work, name: str) -> dict[str, Any]:
    """The theme reads the publication and the abstract as Markdown, and escapes the rest."""
    venue = markdown.inline(Text(work.venue.plain or work.event or work.publisher))
    numbers = (work.volume + (f"({work.issue})" if work.issue else ""), work.pages.replace("-", "–"))
    after = markdown.inline(Text("".join(f", {part}" for part in (*numbers, work.status) if part)))
    return {
        "title": work.title.plain,
        "authors": _names(work),
        "date": _day(work),
        "publishDate": f"{date.today().year}-01-01" * (_day(work) > str(date.today())),  # Hugo hides the future.
        "publication_types": [work.type.value],
        "publication": f"*{venue}*{after}" if venue else after.removeprefix(", "),
        "publication_short": markdown.inline(Text(work.venue_short)) * (not venue),  # It would replace the name.
        "abstract": markdown.inline(_unlinked(work.abstract)),
        "tags": list(work.keywords),
        "links": [{"name": link.name, "url": link.url} for link in further_links(Text(), work, ()) if link.url],
        _BIBTEX: bibtex.write(Record(works=(work,)), Report()),
    }


def _unlinked(text: Text | str) -> Text:
    return Text(text) if isinstance(text, str) else Text(text.plain, tuple(s._replace(link="") for s in text.spans))


def _names(work: Work, *, inverted: bool = False) -> list[str]:
    parts = (
        (one.name.surname, one.name.given, one.name.suffix) if inverted else (str(one.name),) for one in work.authors
    )
    names = [", ".join(filter(None, part)) for part in parts]
    if work.authors_cut_at is not None:
        names.insert(work.authors_cut_at, "…" if work.authors_cut_at < len(names) else "et al.")
    return names


def _day(work: Work) -> str:
    """Site generators need a whole date."""
    if not work.issued or work.year not in range(1000, 10000):
        return ""
    month, day = work.issued.month or 1, work.issued.day or 1
    return f"{work.year}-{month:02}-{min(day, 28) if month == 2 else day:02}"


def _pages(
    record: Record, report: Report, folder: Path, layout: str, settings: Callable[[Work, str], dict[str, Any]]
) -> dict[Path, bytes]:
    existing = {path: Source.open(path) for path in pages_in(folder)}
    works = [replace(public(work), review=(), section="") for work in record.works]
    works = [replace(work, key=key) for work, key in zip(works, citation_keys(works, report), strict=True)]
    wanted = [_identity(work.title.plain, _day(work), work.doi, _digest(work.key)) for work in works]
    paths = _matched(wanted, {path: _identity_of_page(source) for path, source in existing.items()})
    files: dict[Path, bytes] = {}
    for index, work in enumerate(works):
        name = re.sub(r"[^a-z0-9]+", "-", fold(work.key)).strip("-")[:80] or "work"
        path = paths.get(index) or folder / layout.format(name)
        while index not in paths and (path in files or path.exists()):
            path = folder / layout.format(name := f"{name[:80]}-{len(files) + len(name)}")
        name = path.parent.name if path.stem == "index" else path.stem
        files |= _merged(path, existing.get(path), settings(work, name), _digest(work.key), report)
    return files


class _Identity(NamedTuple):
    """What shows a page to be a work's, the surest first."""

    title_and_year: str
    doi: str
    title: str
    key: str


def _matched(works: list[_Identity], pages: dict[Path, _Identity]) -> dict[int, Path]:
    """The page that each work has already. Another DOI makes another work, unless the page's is a preprint's."""
    paths: dict[int, Path] = {}
    for clue in range(len(_Identity._fields)):
        free: dict[str, list[Path]] = {}
        for path in sorted(pages.keys() - paths.values()):
            free.setdefault(pages[path][clue], []).append(path)
        for index, work in enumerate(works):
            for path in free.get(work[clue], []) if work[clue] and index not in paths else ():
                page = pages[path]
                is_other = work.doi and page.doi not in ("", work.doi) and not is_preprint_doi(page.doi)
                if not is_other and (clue < 3 or SequenceMatcher(None, work.title, page.title).ratio() > 0.7):
                    free[work[clue]].remove(paths.setdefault(index, path))
                    break
    return paths


def _identity(title: str, day: str, doi: str, key: str) -> _Identity:
    title = "".join(map(bare, title.split()))[:300]
    return _Identity(title and title + day[:4], doi.lower(), title, key)


def _identity_of_page(source: Source) -> _Identity:
    data = front_matter_data(source)
    title = decode(as_tags(str(data.get("title") or ""))).plain
    doi = find_doi(unescape(unquote(" ".join(str(data.get(key)) for key in ("doi", "hugoblox", "paperurl", "links")))))
    return _identity(title, str(data.get("date") or ""), doi, _digests(source.text).get("key", ""))


def _digests(text: str) -> dict[str, str]:
    return dict(re.findall(r"(\S+)=(\w+)", line[1])) if (line := _DIGESTS.search(text)) else {}


def _digest(value: object) -> str:
    return sha256(json.dumps(value, default=str).encode()).hexdigest()[:8]


def _merged(path: Path, old: Source | None, values: dict[str, Any], key: str, report: Report) -> dict[Path, bytes]:
    """The page, and its BibTeX, with the values that are still ours brought up to date."""
    text = old.data.decode("utf-8", "surrogateescape") if old else "---\n---\n"
    page, found = _PAGE.fullmatch(text), front_matter_data(old) if old else {}
    if not page or (old and not (found and old.encoding.lower().startswith(("utf-8", "ascii")))):
        report.warn("kept-edit", "this page is not YAML in UTF-8, so it is left as it is", Location(file=str(path)))
        return {}
    front, files, bib = (page[2] or "").replace("\r\n", "\n"), {}, path.with_name(_BIBTEX)
    digests = _digests(front) | {"key": key}
    found |= {_BIBTEX: Source.open(bib).text} if bib.is_file() else {}
    for name, value in values.items():
        line = f"{name}: {_yaml(name, value)}\n" if value else ""
        value = value if name == _BIBTEX else front_matter_data(Source(f"---\n{line}---\n")).get(name)
        if found.get(name) == value:
            digests |= {name: _digest(value)} if value else {}
        elif digests.get(name) != (_digest(found[name]) if name in found else None) or (name == "permalink" and old):
            if old and value and name in digests and digests[name] != _digest(value):
                report.warn("kept-edit", f"{name} has changed, but the page keeps your own", old.at(), "edit it there")
        else:
            digests[name] = _digest(value) if value else ""
            if name == _BIBTEX:
                files[bib] = str(value).encode("utf-8", "replace")
            else:
                front, count = re.subn(rf"(?m)^{name} *:.*\n(?:\n*[ -].*\n)*", line.replace("\\", r"\\"), front)
                front += line * (not count and name not in found)
    comment = " ".join(f"{name}={digest}" for name, digest in digests.items() if digest)
    front = f"{_DIGESTS.sub('', front)}# cvformat: {comment}\n".replace("\n", "\r\n" if "\r" in page[1] else "\n")
    return {path: (page[1] + front + page[3]).encode("utf-8", "surrogateescape")} | files


def _yaml(name: str, value: Any) -> str:
    """JSON is YAML too, and stays on one line."""
    text = json.dumps(value, ensure_ascii=False).encode("utf-8", "replace").decode()
    return str(value) if name == "date" else re.sub("[\x7f-\x9f\u2028\u2029]", " ", printable(text))
