"""The JSON of ORCID's API, versions 2 and 3. It has the names of the XML, and is read as that."""

import re
from typing import Any

from lxml import etree

from cvformat.formats.json_text import parse_json
from cvformat.formats.orcid.elements import NAMESPACE, Element
from cvformat.formats.orcid.person_reader import read_person
from cvformat.formats.orcid.values import xml_safe
from cvformat.formats.orcid.work_reader import read_works
from cvformat.model import Record, Report
from cvformat.source import Source

_ATTRIBUTES = ("put-code", "display-index", "currency-code", "language-code")
_NAME = re.compile(r"[a-z][a-z-]*")


def read(source: Source, report: Report) -> Record:
    document = etree.Element("record")
    _add(document, "items", parse_json(source))
    own = document.find(".//orcid-identifier/..")
    return Record(
        person=read_person(document if own is None else own, source, report), works=read_works(document, source, report)
    )


def _add(parent: Element, name: str, data: Any) -> None:
    if isinstance(data, list):
        for part in data:
            _add(parent, name, part)
    elif isinstance(data, dict):
        if not name.endswith("-summary") and data.keys() >= {"title", "type"} and "organization" not in data:
            name = "work"  # Programs save works and groups alone, or under names of their own.
        elif "work-summary" in data or name == "work":
            name = "group" if "work-summary" in data else "items"
        element = parent if name == "summaries" else etree.SubElement(parent, _tag(parent, name))
        for key, value in data.items():
            if key in _ATTRIBUTES and value is not None:
                element.set(key, xml_safe(str(value)))
            if key == "value":
                element.text = xml_safe(str(value or ""))
            elif value is not None and key not in ("source", "last-modified-date") and _NAME.fullmatch(key):
                _add(element, key, value)
            elif isinstance(value, dict | list) and not _NAME.fullmatch(key):
                _add(element, "items", value)
    elif data is not None:
        etree.SubElement(parent, _tag(parent, name)).text = xml_safe(str(data))


def _tag(parent: Element, name: str) -> str:
    """Only the person's own name is told by its namespace."""
    return f"{{{NAMESPACE}person}}name" if name == "name" and parent.tag in ("person", "items") else name
