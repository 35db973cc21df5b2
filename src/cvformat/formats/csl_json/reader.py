"""CSL-JSON to works, as the schema has it and as Zotero, pandoc and Crossref write it."""

import re
from dataclasses import replace
from typing import Any

from cvformat.formats import csl_values
from cvformat.formats.codec import ShapeError, load_field
from cvformat.formats.csl_json import variables
from cvformat.formats.extras import in_order
from cvformat.formats.json_text import parse_json
from cvformat.markup import html
from cvformat.model import Contributor, CvformatError, Extra, Name, Origin, Record, Report, Text, Work, WorkType
from cvformat.normalize.identifiers import find_orcid
from cvformat.normalize.pages import normalize_pages
from cvformat.source import Source

_TYPES = {member.value: member for member in WorkType} | {
    "journal-article": WorkType.ARTICLE_JOURNAL,
    "proceedings-article": WorkType.PAPER_CONFERENCE,
    "book-chapter": WorkType.CHAPTER,
    "book-section": WorkType.CHAPTER,
    "edited-book": WorkType.BOOK,
    "monograph": WorkType.BOOK,
    "proceedings": WorkType.BOOK,
    "reference-entry": WorkType.ENTRY,
    "posted-content": WorkType.ARTICLE,
    "preprint": WorkType.ARTICLE,
    "dissertation": WorkType.THESIS,
}
_OLD_NAMES = {"event": "event-title", "journalAbbreviation": "container-title-short", "shortTitle": "title-short"}
_NO_TEXT = Text()
_OTHERS = (Name(literal="others"), Name(literal="et al."), Name(family="others"))


def read(source: Source, report: Report) -> Record:
    data = parse_json(source)
    if isinstance(data, dict):
        items = data.get("items", data.get("references"))
        data = items if isinstance(items, list) else [data] if data.keys() & {"id", "type", "title"} else None
    if not isinstance(data, list):
        raise CvformatError("bad-json", "$: expected an array of CSL items", source.at(), "export it as CSL-JSON")
    works = []
    for index, item in enumerate(data):
        if isinstance(item, dict):
            works.append(_Item(item, f"$[{index}]", source, report).work())
        else:
            report.warn("bad-value", f"$[{index}]: expected an object", source.at(), "correct or remove that item")
    return Record(works=tuple(works))


class _Item:
    """One item. Each step takes the variables that it understands; the rest become extra fields."""

    def __init__(self, item: dict[str, Any], path: str, source: Source, report: Report) -> None:
        self.item = {name: value for name, value in item.items() if value not in (None, "", [], {})}
        self.path, self.at, self.report = path, source.at(), report
        self.values: dict[str, Any] = {}
        self.extras: list[Extra] = []
        for old, new in _OLD_NAMES.items():
            if old in self.item and self.item.setdefault(new, self.item[old]) == self.item[old]:
                del self.item[old]

    def work(self) -> Work:
        self.read_identity()
        for variable, field in variables.TEXTS.items():
            self.values[field] = html.decode(self.string(variable)) if variable in self.item else _NO_TEXT
        for variable in [variable for variable in self.item if variable in variables.STRINGS]:
            self.values[variables.STRINGS[variable]] = self.string(variable)
        self.values["pages"] = normalize_pages(self.values.get("pages", ""))
        self.values["keywords"] = _keywords(self.string("keyword")) if "keyword" in self.item else ()
        for variable, field in variables.DATES.items():
            self.read_date(variable, field)
        for variable, field in variables.CONTRIBUTORS.items():
            self.read_contributors(variable, field)
        if isinstance(self.item.get("custom"), dict):
            for name, value in self.item.pop("custom").items():
                if not self.read_custom(name, value):
                    self.extras.append(csl_values.variable(variables.CUSTOM_PREFIX + name, value))
        if self.values.get("number") == f"arXiv:{self.values.get('arxiv')}":  # The writer repeats it there.
            self.values["number"] = ""
        for name, value in self.item.items():
            self.extras.append(csl_values.variable(name, csl_values.conform(name, value) or value))
        return Work(**self.values, extras=in_order(self.extras), origins=(Origin(at=self.at),))

    def warn(self, code: str, variable: str, problem: str, hint: str) -> None:
        self.report.warn(code, f"{self.path}.{variable}: {problem}", self.at, hint)

    def string(self, variable: str) -> str:
        if variable not in self.item:
            return ""
        text = csl_values.read_string(self.item[variable])
        if text is None:
            self.warn("bad-value", variable, "expected a string", "it is kept as an extra field")
            return ""
        del self.item[variable]
        return text.strip(" \t\r\n")

    def read_identity(self) -> None:
        key, name = self.string("id"), self.string("type")
        citation_key = self.item.get("citation-key")
        if isinstance(citation_key, str) and citation_key != key:
            self.extras += [csl_values.variable("id", key)] if key else []
            key = self.item.pop("citation-key")
        self.values.update(key=key, type=_TYPES.get(name.lower(), WorkType.DOCUMENT))
        if name.lower() not in _TYPES:
            problem = f"{name!r} is not a type of CSL" if name else "is missing"
            self.warn("unknown-type", "type", problem, "it is read as 'document'")
            self.extras += [csl_values.variable("type", name)] if name else []

    def read_date(self, variable: str, field: str) -> None:
        data = self.item.pop(variable, None)
        date = self.values[field] = csl_values.read_date(data)
        if date and date.year is None and not (isinstance(data, dict) and data.get("literal")):
            self.warn("bad-date", variable, f"cannot read the date {date.literal!r}", "write it as 2021 or 2021-05")

    def read_contributors(self, variable: str, field: str) -> None:
        value = self.item.pop(variable, [])
        people: list[Contributor] = []
        flags = []
        for data in value if isinstance(value, list) else [value]:
            name = csl_values.read_name(data)
            if name and not name.given and name in _OTHERS and field == "authors":
                self.values["authors_cut_at"] = len(people)
            elif name:
                flags.append(csl_values.name_flags(data))
                people.append(_contributor(name if "parse-names" in flags[-1] else csl_values.divided(name), data))
            elif data:
                self.warn("bad-value", variable, f"{str(data)[:60]} is not a name", 'give "family" or "literal"')
        self.values[field] = tuple(people)
        if any(flags):
            self.extras.append(csl_values.variable(variable, flags))

    def read_custom(self, name: str, data: Any) -> bool:
        """Read one key of `custom`, if it is ours and has our shape."""
        try:
            if name in variables.CUSTOM:
                self.values[name] = load_field(name, data)
            elif name == "truncated" and data is True:
                self.values.setdefault("authors_cut_at", len(self.values["authors"]))
            elif name == "cut_at":
                self.values["authors_cut_at"] = min(load_field("citations", data) or 0, len(self.values["authors"]))
            elif name == "acronym_only":
                if self.values["venue"] == Text(self.values.get("venue_short", "")):
                    self.values["venue"] = Text()
            elif name in variables.CONTRIBUTORS and isinstance(data, list):
                return self.read_details(variables.CONTRIBUTORS[name], data)
            elif name == "exact" and isinstance(data, dict):
                self.read_exact(data)
            else:
                return name == "extras" and self.read_extras(data)
        except ShapeError:
            return False
        return True

    def read_details(self, field: str, data: list[Any]) -> bool:
        if len(data) != len(self.values[field]) or not all(isinstance(details, dict) for details in data):
            return False
        people = load_field(field, [{"name": {}} | details for details in data])
        self.values[field] = tuple(
            details
            if csl_values.undivided(details.name) == csl_values.undivided(person.name)
            else replace(details, name=person.name)
            for details, person in zip(people, self.values[field], strict=True)
        )
        return True

    def read_exact(self, data: dict[str, Any]) -> None:
        """Take each exact value, unless its variable has been edited since."""
        for field in data.keys() & {*variables.TEXTS.values(), *variables.DATES.values(), "keywords"}:
            value = written = load_field(field, data[field])
            if isinstance(value, Text):
                written = html.decode(html.encode(value))
            elif field == "keywords":
                written = _keywords(", ".join(value))
            elif value:
                written = csl_values.read_date(csl_values.date_data(value))
            if written == self.values[field]:
                self.values[field] = value

    def read_extras(self, data: Any) -> bool:
        if not isinstance(data, dict) or not all(isinstance(fields, dict) for fields in data.values()):
            return False
        extras = [
            {"format": format, "name": name, "raw": raw}
            for format, fields in data.items()
            for name, value in fields.items()
            for raw in (value if isinstance(value, list) else [value])
        ]
        self.extras += load_field("extras", extras)
        return True


def _keywords(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (word.strip(" \t\r\n") for word in re.split("[,;]", text))))


def _contributor(name: Name, data: Any) -> Contributor:
    """A contributor with the ORCID iD and the affiliations that Crossref adds to a name."""
    if not isinstance(data, dict) or ("ORCID" not in data and "affiliation" not in data):
        return Contributor(name=name)
    places = data["affiliation"] if isinstance(data.get("affiliation"), list) else [data.get("affiliation")]
    names = (csl_values.read_string(place.get("name") if isinstance(place, dict) else place) for place in places)
    return Contributor(name=name, orcid=find_orcid(str(data.get("ORCID"))), affiliation="; ".join(filter(None, names)))
