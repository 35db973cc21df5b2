"""Variables written as lines of an item's note, which is how Zotero keeps those that it has no field for."""

import re
from collections.abc import Mapping
from typing import Any

from cvformat.formats import csl_values
from cvformat.formats.csl_json import variables
from cvformat.styling.csl.item import DATE_VARIABLES, NAME_VARIABLES

_LINE = re.compile(r"([A-Za-z_-]{3,30}):\s*(\S.*)")
_KNOWN = {*NAME_VARIABLES, *DATE_VARIABLES, *csl_values.NUMBER_VARIABLES, *csl_values.TEXT_VARIABLES}
_KNOWN |= {*variables.STRINGS, "title", "container-title", "collection-title-short", "event"}


def with_noted_variables(item: Mapping[str, Any]) -> Mapping[str, Any]:
    """The item with each line such as "original-date: 1949" moved from the note to a variable that it lacks."""
    if ":" not in (note := str(item.get("note") or "")):
        return item
    noted: dict[str, Any] = {}
    prose = []
    for line in note.splitlines():
        match = _LINE.fullmatch(line.strip())
        if not match or match[1] not in _KNOWN:
            prose.append(line)
        elif match[1] in NAME_VARIABLES:
            family, _, given = map(str.strip, match[2].partition("||"))
            noted.setdefault(match[1], []).append({"family": family, "given": given} if given else {"literal": family})
        elif match[1] in DATE_VARIABLES and (date := csl_values.read_date(match[2])):
            noted[match[1]] = csl_values.date_data(date)
        else:
            noted[match[1]] = match[2]
    return {**noted, **item, "note": "\n".join(prose)} if noted else item
