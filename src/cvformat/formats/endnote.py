"""EndNote's tagged export (.enw) and its XML, as EndNote, Mendeley, Zotero and Google Scholar write them."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from cvformat.formats.columns.works import Row, read_rows
from cvformat.formats.tagged import tagged_records
from cvformat.markup.nesting import nest
from cvformat.model import Record, Report
from cvformat.source import Source

_TAG = re.compile(r"\s*(%\S)(?:\s(.*))?")
_ONE_A_LINE = ("%A", "%E", "%Y", "%?", "%K")
_GROUPS = ("record", "contributors", "titles", "periodical", "alt-periodical", "dates", "urls")
_OF_THE_LIBRARY = ("database", "source-app", "rec-number", "foreign-keys")
_FACES = {"italic": "i", "superscript": "sup", "subscript": "sub"}


def read(source: Source, report: Report) -> Record:
    rows = []
    for record in tagged_records(source, _TAG, "%0"):
        pairs = [
            (tag, ";".join([*lines, ""]) if tag in _ONE_A_LINE else " ".join(lines)) for tag, lines in record.pairs
        ]
        rows.append(Row.of(pairs, record.at))
    return Record(works=read_rows(rows, "endnote", report))


def read_xml(source: Source, report: Report) -> Record:
    from cvformat.formats.xml_text import parse_xml

    records: Iterator[Any] = parse_xml(source).iter("{*}record")
    rows = (Row.of(list(_values(record)), source.at(record.sourceline)) for record in records)
    return Record(works=read_rows(rows, "endnote", report))


def _values(element: Any) -> Iterator[tuple[str, str]]:
    name = element.tag.rpartition("}")[2]
    if name in _GROUPS:
        yield from (value for child in element for value in _values(child))
    elif name == "ref-type":  # Each program numbers the types in its own way.
        yield name, element.get("name", "")
    elif name.endswith(("authors", "editors", "keywords")):
        yield from ((name, _text(child) + "," * (child.get("corp-name") is not None) + ";") for child in element)
    elif name.endswith(("urls", "dates")):
        yield from ((name, _text(child)) for child in element)
    elif name not in _OF_THE_LIBRARY:
        yield name, _text(element, styled=name in ("title", "abstract"))


def _text(element: Any, *, styled: bool = False) -> str:
    parts = [element.text or ""]
    for child in element:
        tags = [tag for face, tag in _FACES.items() if styled and face in child.get("face", "")]
        text = "".join(child.itertext())
        parts += (nest([(text, [(f"<{tag}>", f"</{tag}>") for tag in tags])]), child.tail or "")
    return re.sub(r"&\w+;", lambda entity: unescape(entity[0]), "".join(parts)).strip()  # Mendeley escapes twice.
