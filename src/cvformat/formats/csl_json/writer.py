"""Works to CSL-JSON."""

import json
from dataclasses import replace
from itertools import compress
from json.encoder import encode_basestring
from operator import attrgetter
from typing import Any

from cvformat.formats import codec, csl_values
from cvformat.formats.csl_json import variables
from cvformat.formats.json_text import keep_decomposed
from cvformat.formats.keys import citation_keys
from cvformat.formats.losses import Losses
from cvformat.markup import html
from cvformat.model import Contributor, Extra, Record, Report, Text, Work, WorkType

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
_STRINGS, _CUSTOM = attrgetter(*variables.STRINGS.values()), attrgetter(*variables.CUSTOM)
_NO_CUSTOM = _CUSTOM(Work(type=WorkType.DOCUMENT))


def write(record: Record, report: Report) -> str:
    keys = citation_keys(record.works, report, tex=False)
    taken = set(keys)
    blocks = []
    for work, key in zip(record.works, keys, strict=True):
        lines = [  # One variable a line. json's own `indent` is five times slower.
            f'"{name}": {(encode_basestring if type(value) is str else _encode)(value)}'
            for name, value in _exported(work, key, taken).items()
        ]
        blocks.append("  {\n    " + ",\n    ".join(lines) + "\n  }")
    Losses("CSL-JSON").tell(record, report)
    return keep_decomposed("[\n" + ",\n".join(blocks) + "\n]\n") if blocks else "[]\n"


def _exported(work: Work, key: str, taken: set[str]) -> dict[str, Any]:
    """The item for other programs. Zotero reads neither `custom` nor the particles of a name."""
    ids = [extra for extra in work.extras if extra.format == csl_values.FORMAT and extra.name in ("id", "citation-key")]
    own = csl_values.value_of(ids[0]) if [extra.name for extra in ids] == ["id"] else None
    if isinstance(own, str) and own and own not in taken:  # It came with both an id and a citation key.
        taken.add(own)
        others = [extra for extra in work.extras if extra not in ids]
        work, key = replace(work, extras=[*others, csl_values.variable("citation-key", key)]), own
    item = to_item(work, key, whole_surnames=True)
    if work.arxiv and work.type in (WorkType.ARTICLE, WorkType.MANUSCRIPT) and not work.number:
        item["number"] = f"arXiv:{work.arxiv}"
    return item


def to_item(work: Work, key: str, *, whole_surnames: bool = False) -> dict[str, Any]:
    """The work as a CSL item whose id is `key`."""
    item: dict[str, Any] = {"id": key, "type": work.type.value}
    custom: dict[str, Any] = {}
    exact: dict[str, Any] = {}  # The fields whose variable says less than the model does.
    for variable, field in variables.CONTRIBUTORS.items():
        if people := getattr(work, field):
            item[variable], details = _people(people, whole_surnames)
            if details:
                custom[variable] = [details.get(index, {}) for index in range(len(people))]
    for variable, field in variables.TEXTS.items():
        text = getattr(work, field)
        if text.plain:
            item[variable] = html.encode(text)
            if text.spans and not html.holds(text):
                exact[field] = text
    for variable, field in variables.DATES.items():
        if date := getattr(work, field):
            item[variable] = csl_values.date_data(date)
            if date.end and (date.end.season or date.end.circa):
                exact[field] = date
    strings = _STRINGS(work)
    item.update(compress(zip(variables.STRINGS, strings, strict=True), strings))
    if work.event:
        item["event"] = work.event  # Older styles read only this name.
    if work.venue_short and not work.venue.plain:
        item["container-title"], custom["acronym_only"] = html.encode(Text(work.venue_short)), True
    if work.keywords:
        item["keyword"] = ", ".join(work.keywords)
        if ";" in item["keyword"] or item["keyword"].count(",") >= len(work.keywords):
            exact["keywords"] = work.keywords
    if work.authors_cut_at is not None:
        custom["truncated"] = True
        if work.authors_cut_at != len(work.authors):
            custom["cut_at"] = work.authors_cut_at
    if (own := _CUSTOM(work)) != _NO_CUSTOM:
        custom |= {
            field: codec.dump(value) for field, value in zip(variables.CUSTOM, own, strict=True) if value or value == 0
        }
    if exact:
        custom["exact"] = {field: codec.dump(value) for field, value in exact.items()}
    for extra in work.extras:
        if extra.format != csl_values.FORMAT or not _place_variable(extra, item, custom):
            _place_extra(extra, custom)
    if custom:
        item["custom"] = custom
    return item


def _people(people: tuple[Contributor, ...], whole_surnames: bool) -> tuple[list[Any], dict[int, Any]]:
    """The names and, by index, what they leave unsaid."""
    names, details = [], {}
    for index, person in enumerate(people):
        name, exact = person.name, False
        if whole_surnames and (name.particle or name.dropping_particle or " " in name.family):
            name = csl_values.undivided(name)
            exact = csl_values.divided(name) != person.name
        names.append(csl_values.name_data(name))
        if exact or person.marks or person.orcid or person.affiliation:
            details[index] = {key: part for key, part in codec.dump(person).items() if exact or key != "name"}
    return names, details


def _place_variable(extra: Extra, item: dict[str, Any], custom: dict[str, Any]) -> bool:
    """Put an extra field of CSL-JSON back where it came from, if the schema allows it there."""
    name, value = extra.name, csl_values.value_of(extra)
    if value is None or csl_values.variable(name, value) != extra:
        return False
    if name.startswith(variables.CUSTOM_PREFIX):
        name = name.removeprefix(variables.CUSTOM_PREFIX)
        if name in variables.OWN_CUSTOM_KEYS or name in custom:
            return False
        custom[name] = value
    elif name in variables.CONTRIBUTORS and isinstance(value, list) and len(value) == len(item.get(name, ())):
        for data, flags in zip(item.get(name, ()), value, strict=True):
            data.update(csl_values.name_flags(flags))
    elif name not in item and csl_values.conform(name, value) == value:
        item[name] = value
    else:
        return False
    return True


def _place_extra(extra: Extra, custom: dict[str, Any]) -> None:
    fields = custom.setdefault("extras", {}).setdefault(extra.format, {})
    if extra.name not in fields:
        fields[extra.name] = extra.raw
    elif isinstance(fields[extra.name], list):
        fields[extra.name].append(extra.raw)
    else:
        fields[extra.name] = [fields[extra.name], extra.raw]
