"""What stands above or beside the entries of a list: years, statuses, roles and serial numbers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cvformat.documents.document import Break, Line
from cvformat.extract.remarks import status_of
from cvformat.extract.venues import SHORT_DATE
from cvformat.normalize.dates import parse_date

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_YEAR_HEADING = re.compile(
    r"(?i)\W{0,3}(?:(?:year|publications|papers|published)(?: in| from| of)?:? "
    r"|(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]{0,6}\.? )?"
    r"((?:19|20)\d\d) ?年?\W{0,3}(?:\(\d+\)|publications|papers)?"
)
_SPAN_OF_YEARS = re.compile(
    r"(?i)\W{0,3}(?:(?:before|prior to|pre|until|up to|since|earlier than)[ -]\d{4}"
    r"|\d{4} ?(?:[-–—/&,]|and|or|to) ?(?:\d{2,4}|\w{3,8})?|older|earlier)\W{0,3}"
)
_ROLE = re.compile(r"(?i).{0,22}(?:author|contributor)")  # "First author", "2026 Contributor"
# A number that the reader did not take for a marker, and a bullet that follows a margin.
_TYPED_NUMBER = re.compile(r"(?:(?:\(\d{1,3}\)|0\.) |(?:\w{1,2}\t)?\d{1,3}\.\t)(?=\S)")
_COUNTER = re.compile(r"[1-9]\d{0,2} (?=[A-ZÀ-Þ“\"])(?!(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.? \d)")
_BULLET = re.compile(r"[•∙·▪◦]\s(?=\S)")
_TALLY = re.compile(r"\d{1,3}(?:\.\d{1,3})?\*?")  # A cell with a serial number, an impact factor or citations.
_LONGEST_CELL = 26


class Margin(NamedTuple):
    text: str = ""
    leads: bool = False  # It stands to the left, where it also holds for the rows below.


def period_of(text: str) -> str | None:
    """For a text that only names a year, that year; for one that names a span of years, the empty string."""
    if len(text) > 40:
        return None
    if match := _YEAR_HEADING.fullmatch(text):
        return match[1]
    return "" if len(text) < 24 and _SPAN_OF_YEARS.fullmatch(text) else None


def with_counters_as_markers(lines: Sequence[Line]) -> list[Line]:
    """The lines, with bare numbers that count the entries up or down as their markers: "11 Moss on walls"."""
    typed = {
        index: number
        for index, line in enumerate(lines)
        if line.start is not Break.WRAP and not line.marker and (number := _COUNTER.match(line.text.plain))
    }
    marked = {index: int(line.marker) for index, line in enumerate(lines) if _COUNTER.match(f"{line.marker} A")}
    numbers = sorted((marked | {index: int(number[0]) for index, number in typed.items()}).items())
    counting = {index for pair in pairwise(numbers) if abs(pair[0][1] - pair[1][1]) == 1 for index, _ in pair}
    result = list(lines)
    for index in counting & typed.keys() if len(counting) > 2 else ():
        line, number = lines[index], typed[index]
        result[index] = replace(line, marker=number[0].strip(), text=line.text[number.end() :], start=Break.ITEM)
    return result


def without_margins(lines: list[Line]) -> tuple[list[Line], Margin]:
    """A paragraph's lines without the cells that hold only a date, a status or a count, and what those say."""
    kept, margin = list(lines), Margin()
    if not kept[0].marker and (number := _TYPED_NUMBER.match(kept[0].text.plain)):
        kept[0] = replace(kept[0], marker=number[0].split()[-1], text=kept[0].text[number.end() :])
    for index, line in enumerate(kept):
        if "\t" not in (text := line.text).plain:
            continue
        left, right = text.plain.partition("\t")[0], text.plain.rpartition("\t")[2]
        if _is_margin(left) or _ROLE.fullmatch(left):
            said = " ".join(YEAR.findall(left)) if _ROLE.fullmatch(left) else left
            margin, text = Margin(f"{margin.text} {said}".strip(), True), text[len(left) + 1 :]
            role, tab, _ = text.plain.partition("\t")
            text = text[len(role) + 1 :] if tab and _ROLE.fullmatch(role) else text
            if not line.marker and _BULLET.match(text.plain):
                line, text = replace(line, marker=text.plain[0]), text[2:]
        elif _is_margin(right) and YEAR.search(right) and not margin.text:
            margin, text = Margin(right), text[: -len(right) - 1]
        elif len(text) > 60 and _TALLY.fullmatch(right):
            text = text[: -len(right) - 1]
        kept[index] = replace(line, text=text.strip() or line.text)
    return kept, margin


def _is_margin(cell: str) -> bool:
    if len(cell) > _LONGEST_CELL:
        return False
    is_date = period_of(cell) is not None or (YEAR.search(cell) and parse_date(cell)) or SHORT_DATE.fullmatch(cell)
    return bool(is_date or status_of(cell))
