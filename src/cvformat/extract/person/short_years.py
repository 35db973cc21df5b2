"""Lists that write every year in two digits: "98–02", "Sep 18 – Jun 20", "09.18 – now".

One such notation may be pages, ages or days, so it counts as a period only where it is the habit of the list.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from cvformat.documents.document import Line
from cvformat.extract.person.periods import find_periods
from cvformat.extract.person.words import meaning
from cvformat.model import Text
from cvformat.normalize.dates import MONTHS, full_year
from cvformat.normalize.matching import fold

_LONGEST_POST = 45  # In years.
_MONTH = r"[^\W\d_]{3,9}\.?[ -]|[01]\d\."
_RANGE = re.compile(
    rf"""(?:^|(?<=[\t(])|(?<=[,|]\ ))(?P<from>{_MONTH})?(?P<start>\d\d)\ ?[-–—]+\ ?
    (?:(?P<to>{_MONTH})?(?P<end>\d\d)(?![\w%/-]|[.,]\d)|(?P<word>[^\W\d_]*))""",
    re.VERBOSE,
)


def with_full_years(lines: Sequence[Line]) -> list[Line]:
    """The lines with their years written out, if most of those with a period have it in two digits."""
    ranges = {index: match for index, line in enumerate(lines) if (match := _short_range(line.text.plain))}
    if len(ranges) < 2 or len(ranges) <= sum(bool(find_periods(line.text.plain[:600])) for line in lines):
        return list(lines)
    return [_written_out(line, ranges[index]) if index in ranges else line for index, line in enumerate(lines)]


def _short_range(text: str) -> re.Match[str] | None:
    match = next(filter(_is_period, _RANGE.finditer(text[:600])), None)
    return None if match is None or find_periods(text[:600]) else match


def _is_period(match: re.Match[str]) -> bool:
    months = (fold(month).strip(". -") for month in (match["from"], match["to"]) if month)
    if not all(month in MONTHS or (month.isdigit() and 1 <= int(month) <= 12) for month in months):
        return False
    if match["end"] is None:
        return match.start() == 0 or not match["word"] or meaning("periods", match["word"]) == "present"
    if bool(match["from"]) != bool(match["to"]):  # "May 12–15"
        return False
    ends_cell = match.start() == 0 or match.string[match.end() : match.end() + 1] in ("", *"\t).,;:")
    return ends_cell and 0 <= full_year(int(match["end"])) - full_year(int(match["start"])) <= _LONGEST_POST


def _written_out(line: Line, match: re.Match[str]) -> Line:
    text = line.text
    for name in ("end", "start"):
        if match[name]:
            start, end = match.span(name)
            text = Text.join((text[:start], str(full_year(int(match[name]))), text[end:]))
    return replace(line, text=text)
