"""Names, dates and the other values of CSL-JSON. Its variables also carry what BibTeX and RIS say beyond the model."""

import json
import re
from dataclasses import replace
from typing import Any

from cvformat.model import Extra, Name, PartialDate
from cvformat.normalize.dates import SEASONS, make_date, parse_date, parse_iso
from cvformat.normalize.names import make_name, parse_name

FORMAT = "csl-json"

# The variables of CSL 1.0.2 for which the model has no field.
NAME_VARIABLES = frozenset(
    "chair collection-editor compiler composer container-author contributor curator director editorial-director "
    "executive-producer guest host interviewer illustrator narrator organizer original-author performer producer "
    "recipient reviewed-author script-writer series-creator".split()
)
DATE_VARIABLES = frozenset("available-date event-date original-date submitted".split())
NUMBER_VARIABLES = frozenset(
    "chapter-number citation-number collection-number first-reference-note-number locator number-of-pages "
    "number-of-volumes page-first part printing supplement".split()
)
TEXT_VARIABLES = frozenset(
    "annote archive archive_collection archive_location archive-place authority call-number citation-key "
    "citation-label dimensions division jurisdiction medium original-publisher original-publisher-place "
    "original-title part-title references reviewed-genre reviewed-title scale section source title-short version "
    "volume-title volume-title-short year-suffix journalAbbreviation shortTitle".split()
)
NAME_FLAGS = ("comma-suffix", "static-ordering", "parse-names")
_NAME_PARTS = {
    "family": "family",
    "given": "given",
    "dropping-particle": "dropping_particle",
    "non-dropping-particle": "particle",
    "suffix": "suffix",
    "literal": "literal",
}
_INTEGER = re.compile(r"-?\d{1,4}")


def variable(name: str, value: Any) -> Extra:
    """A CSL variable as an extra field."""
    return Extra(format=FORMAT, name=name, raw=json.dumps(value, ensure_ascii=False))


def value_of(extra: Extra) -> Any:
    """The JSON value of an extra field of CSL-JSON, or None for any other."""
    try:
        return json.loads(extra.raw, parse_constant=str) if extra.format == FORMAT else None
    except (ValueError, RecursionError):
        return None


def conform(name: str, value: Any) -> Any:
    """The value of a variable in the shape that the schema gives it, or None if it has no such shape."""
    if name in NAME_VARIABLES and isinstance(value, list):
        return [name_data(person) | name_flags(data) for data in value if (person := read_name(data))] or None
    if name in DATE_VARIABLES:
        date = read_date(value)
        return date_data(date) if date else None
    if name in NUMBER_VARIABLES and type(value) is int:
        return value
    if name == "categories" and isinstance(value, list):
        return value if all(isinstance(part, str) for part in value) else None
    return read_string(value) or None if name in NUMBER_VARIABLES or name in TEXT_VARIABLES else None


def read_string(value: Any) -> str | None:
    """A value as text. Crossref's CSL-JSON has arrays where the schema has strings."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return ", ".join(value)
    return str(value) if type(value) in (int, float) else None


def name_data(name: Name) -> dict[str, Any]:
    if name.given and name.family and not (name.particle or name.dropping_particle or name.suffix or name.literal):
        return {"family": name.family, "given": name.given}
    return {key: part for key, field in _NAME_PARTS.items() if (part := getattr(name, field))}


def undivided(name: Name) -> Name:
    """The name with its particles in the family name, where every CSL processor also finds them."""
    return (
        replace(name, family=name.surname, particle="", dropping_particle="")
        if name.family and not name.literal
        else name
    )


def divided(name: Name) -> Name:
    """The name with the lower-case words at the start of its family name as the particle."""
    if " " not in name.family or not name.given or name.particle or name.dropping_particle or name.literal:
        return name
    parts = make_name(name.given, name.family, name.suffix)
    return parts if parts.particle else name


def name_flags(data: Any) -> dict[str, Any]:
    if not isinstance(data, dict) or data.keys().isdisjoint(NAME_FLAGS):
        return {}
    return {flag: data[flag] for flag in NAME_FLAGS if isinstance(data.get(flag), str | int)}


def read_name(data: Any) -> Name | None:
    if isinstance(data, str):
        return parse_name(data) if data.strip(" ,") else None
    if not isinstance(data, dict):
        return None
    if len(data) == 2 and type(family := data.get("family")) is type(given := data.get("given")) is str and family:
        return Name(family=family, given=given)
    parts = {field: part for key, field in _NAME_PARTS.items() if (part := read_string(data.get(key)))}
    if not parts and (organisation := read_string(data.get("name"))):
        return Name(literal=organisation)
    if data.get("isInstitution") and parts.keys() == {"family"}:
        return Name(literal=parts["family"])
    return Name(**parts) if parts else None


def date_data(date: PartialDate) -> dict[str, Any]:
    data: dict[str, Any] = {}
    if date.year is not None:
        data["date-parts"] = [_date_parts(date)]
        if date.end and date.end.year is not None:
            data["date-parts"].append(_date_parts(date.end))
    if date.season:
        data["season"] = date.season
    if date.circa:
        data["circa"] = True
    if date.literal:
        data["literal"] = date.literal
    return data


def _date_parts(date: PartialDate) -> list[int | None]:
    return [date.year, date.month, date.day][: 1 if not date.month else 3 if date.day else 2]


def read_date(data: Any) -> PartialDate | None:
    """A date in any of CSL's forms. What cannot be read becomes the literal."""
    if isinstance(data, list) and data and all(isinstance(end, dict) for end in data):  # As pandoc's YAML has it.
        data = data[0] | {"date-parts": [[end.get(part) for part in ("year", "month", "day")] for end in data]}
    elif isinstance(data, dict) and "year" in data and "date-parts" not in data:
        return read_date([data])
    if not isinstance(data, dict):
        text = read_string(data) or ""
        return parse_iso(text) or parse_date(text) or PartialDate(literal=text) if text else None
    ends = data.get("date-parts")
    if len(data) == 1 and type(ends) is list and len(ends) == 1 and type(ends[0]) is list:
        return _read_date_parts(ends[0])
    ends = ends if isinstance(ends, list) else []
    if ends and not isinstance(ends[0], list):
        ends = [ends]
    start, end = [*map(_read_date_parts, ends[:2]), None, None][:2]
    literal = read_string(data.get("literal")) or ""
    date = start or read_date(read_string(data.get("raw"))) or PartialDate()
    season = read_string(data.get("season")) or ""
    date = replace(
        date,
        end=end if start and end and end.year else date.end,
        season=int(season) if season in ("1", "2", "3", "4") else SEASONS.get(season.lower(), date.season),
        circa=date.circa or data.get("circa") not in (None, False, "", "false"),
        literal=literal or date.literal,
    )
    return date if date.year is not None or date.literal else None


def _read_date_parts(parts: Any) -> PartialDate | None:
    texts = [text.strip() for part in parts[:3] if (text := read_string(part))] if isinstance(parts, list) else []
    if not texts or not read_string(parts[0]):  # A month without its year is no date.
        return None
    if all(map(_INTEGER.fullmatch, texts)):
        year, month, day = [*map(int, texts), 0, 0][:3]
        month += 8 * (13 <= month <= 16)  # citeproc-js numbers the seasons 13 to 16 as well as 21 to 24.
        return make_date(year, month or None, day or None) or make_date(year, month or None) or make_date(year)
    return read_date(" ".join(texts))
