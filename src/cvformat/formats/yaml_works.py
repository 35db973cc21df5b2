"""Works in YAML: pandoc's CSL-YAML, and the lists that sites keep as data or in a page's front matter."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import yaml

from cvformat.formats import csl_json
from cvformat.formats.columns import bare, is_heading, meanings
from cvformat.formats.columns.works import ReadReferences, Row, read_rows
from cvformat.markup import html
from cvformat.markup.yaml_data import parse_yaml
from cvformat.model import CvformatError, Record, Report
from cvformat.source import Source

_MARKED_UP = ("title", "container-title", "abstract", "note")  # Pandoc reads these as Markdown.
_MARKDOWN = re.compile(r"[*_`\\\[]|<(?:a|br|p)\b")
_ESCAPED = re.compile(r"(</?(?:i|b|sup|sub|span)\b[^<>]*>)|[*_`\\\[\]<$^~@]|(?<=-)-")
_PANDOC_SPAN = re.compile(r"(?<!\\)\[([^\[\]]+)\]\{\.(nocase|smallcaps)\}")
_NO_STYLE = re.compile(r"</?(?:a|br|p|font)\b[^<>]*>")
_ABOUT_WORKS = re.compile(r"(?i)pub|paper|article|preprint|book|chapter|proceeding|reference")
_ABOUT_TALKS = re.compile(r"(?i)talk|presentation|poster|seminar")
_ABOUT_OTHERS = re.compile(
    r"(?i)(?<![a-z])(?:teach|course|news|educat|experien|employ|awards|grant|funding|member|people|service|posts)"
)


def read(source: Source, report: Report, references: ReadReferences, talks: bool) -> Record:
    return read_data(parse_yaml(source.text, source), source, report, references, talks)


def holds_works(source: Source) -> bool:
    """Whether the text is YAML throughout, and lists works. A Markdown page is more than its front matter."""
    if source.name.lower().endswith(("md", "markdown", "mdx")) or "title" not in source.text.lower():
        return False
    try:
        documents = [data for data in parse_yaml(source.text, source) if data is not None]
    except CvformatError as error:
        return error.diagnostic.code == "limit"
    return len(documents) == 1 and bool(_csl_items(documents) or any(_rows(documents, source, True)))


def read_data(documents: list[Any], source: Source, report: Report, references: ReadReferences, talks: bool) -> Record:
    if items := _csl_items(documents):
        return csl_json.read(Source(json.dumps([*map(_as_json, items)], default=str), source.name), report)
    return Record(works=read_rows(_rows(documents, source, talks), "table", report, references))


def write(record: Record, report: Report) -> str:
    items = json.loads(csl_json.write(record, report))
    for item in items:
        item |= {name: _ESCAPED.sub(lambda m: m[1] or f"\\{m[0]}", item[name]) for name in _MARKED_UP if name in item}
    return f"---\n{dump_yaml({'references': items})}...\n"


def dump_yaml(data: object) -> str:
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    return str(yaml.dump(data, Dumper=dumper, allow_unicode=True, sort_keys=False, width=10**9))


def as_tags(markdown: str) -> str:
    """A line of Markdown with HTML's tags for its emphasis, and without its links."""
    return _NO_STYLE.sub("", _markdown().renderInline(markdown)) if _MARKDOWN.search(markdown) else markdown


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt().disable(["autolink", "image"])


def _csl_items(documents: list[Any]) -> list[Any]:
    lists = (data.get("references") if isinstance(data, dict) else data for data in documents)
    items = [item for items in lists if isinstance(items, list) for item in items]
    keys = {key for item in items if isinstance(item, dict) for key in item}
    is_csl = keys & {"issued", "container-title"} or (keys >= {"id", "type"} and not keys & {"year", "date"})
    return items if is_csl and not keys & {"authors", "venue"} else []


def _as_json(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    item = {key.upper() if key in ("doi", "url", "isbn", "issn", "pmid") else key: value for key, value in item.items()}
    for key, value in item.items():
        if key in _MARKED_UP and isinstance(value, str):
            value = _PANDOC_SPAN.sub(r'<span class="\2">\1</span>', value).replace('"smallcaps"', '"small-caps"')
            item[key] = as_tags(re.sub(r"(?<!\\)---?", lambda dash: "–—"[len(dash[0]) - 2], value))
    return item


def _rows(data: Any, source: Source, talks: bool, above: tuple[str, ...] = ()) -> Iterator[Row]:
    """The mappings at any depth that are works. `above` are the keys and labels that they stand under."""
    if isinstance(data, list):
        yield from (row for part in data for row in _rows(part, source, talks, above))
    if not isinstance(data, dict):
        return
    place = " ".join((source.name.rpartition("/")[2], *above))
    fields = {field for field, _ in meanings(tuple(data))}
    clues = fields & {"authors", "venue", "doi", "reference"}
    is_work = (
        fields & {"title", "reference"} and clues and (len(clues) > 1 or _ABOUT_WORKS.search(place) or "venue" in clues)
    )
    if is_work and not _ABOUT_OTHERS.search(place) and (talks or not _ABOUT_TALKS.search(place)):
        years = [
            ("year", label) for label in above if re.fullmatch(r"\d{4}", label) and not fields & {"year", "issued"}
        ]
        at = source.at(getattr(data, "line", None))
        yield Row.of([*named_values(data), *years[-1:]], at, next((x for x in above[::-1] if is_heading(x)), ""))
        return
    labels = tuple(
        str(data[key])
        for key in ("year", "title", "name", "section", "category", "type")
        if isinstance(data.get(key), str | int)
    )
    for key, part in data.items():
        yield from _rows(part, source, talks, (*above, *labels, key))


def named_values(data: dict[str, Any], parent: str = "") -> Iterator[tuple[str, str]]:
    """A mapping as columns. The values of inner mappings are columns too."""
    for key, value in data.items():
        key = parent if parent and key in ("name", "title") else key
        field = meanings((key,))[0][0]
        if isinstance(value, dict) and field not in ("authors", "editors"):
            yield from named_values(value, key)
        elif isinstance(value, list | dict):
            items = [text for item in (value if isinstance(value, list) else [value]) if (text := _item(item, field))]
            yield key, "; ".join(items) + ";" * (len(items) == 1 and field == "keywords")
        elif value is not None:
            text = str(value).lower() if isinstance(value, bool) else str(value).strip()
            if field in ("title", "venue", "abstract", "note"):
                yield key, as_tags(text)
            else:
                yield key, text if field in ("authors", "reference") or "&" not in text else html.decode(text).plain


def _item(value: Any, field: str) -> str:
    """A name, a link or a word in a list."""
    if not isinstance(value, dict):
        return "" if value is None else str(value).strip()
    part = {bare(key).removesuffix("name") or "name": str(text) for key, text in value.items() if text}
    name = next((part[key] for key in ("name", "literal", "label", "type", "title", "text") if key in part), "")
    if field == "links":
        return f"{name or 'link'}: {part['url']}" if "url" in part else ""
    family, given = part.get("family") or part.get("last"), part.get("given") or part.get("first")
    return f"{family}, {given or ''}".strip(", ") if family else name or json.dumps(value, default=str)
