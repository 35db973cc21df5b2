"""The fields `date`, `year`, `month` and `day`, to and from one date."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from cvformat.formats.bibtex.entry import MONTH_NAMES, StringName
from cvformat.formats.bibtex.values import write_text
from cvformat.model import PartialDate, Text
from cvformat.normalize.dates import SEASON_NAMES, format_date, make_date, parse_date, parse_iso, parse_month

FIELDS = ("date", "year", "month", "day")

_STATUS_WORDS = "in press|to appear|forthcoming|accepted|submitted|under review|in preparation"
_STATUS = re.compile(
    r"(?i)\(?(?:(in press|to appear|forthcoming|accepted)|(submitted|under review)|in prep(?:aration)?)\.?\)?"
)
_STATUS_AND_VENUE = re.compile(
    rf"(?i)({_STATUS_WORDS})(?:(?: for (?:publication|submission))?(?: (?:to|in|at|by|for|with)| ?[,:–-]) |\.?$)"
)
_VENUE_AND_STATUS = re.compile(rf"[,(] ?((?i:{_STATUS_WORDS}))\)?\.?$")
_NO_DATE = re.compile(r"(?i)n\.? ?d\.?|no date|undated|s\.d\.|o\.j\.|unknown|none|n/a")
_FOUR_DIGITS = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")  # In the field `year`, they need not be recent to be one.
_TWO_MONTHS = re.compile(r"(\d\d?) ?[-–/] ?(\d\d?)")
_LETTERED_YEAR = re.compile(r"(\d{4})[a-z+]")


class StatedDate(NamedTuple):
    date: PartialDate | None
    exact: bool = True  # Whether the date says all that the fields do.
    unread: str = ""


def read_status(text: str) -> str:
    """The status that a text is, such as "to appear" in place of a year, or ""."""
    match = _STATUS.fullmatch(text)
    return "" if not match else "in press" if match[1] else "submitted" if match[2] else "in preparation"


def find_status(text: str) -> str:
    """The status that stands in a year, as in "2024, to appear", or ""."""
    match = None if text.isdigit() else _STATUS.search(text)
    return read_status(match[0]) if match else ""


def divide_status(venue: Text) -> tuple[str, Text] | None:
    """The status and the venue in "submitted to Moss Notes" or "Moss Notes (in press)"."""
    if not (match := _STATUS_AND_VENUE.match(venue.plain) or _VENUE_AND_STATUS.search(venue.plain[-20:])):
        return None
    rest = venue[match.end() :] if match.re is _STATUS_AND_VENUE else venue[: -len(match[0])]
    return read_status(match[1]), rest.strip()


@lru_cache(maxsize=1024)
def read_date(date: str = "", year: str = "", month: str = "", day: str = "") -> StatedDate:
    """The date that the fields give, each as plain text. `date` wins over the others, as it does in BibLaTeX."""
    older = _read_parts(year, month, day) if year else StatedDate(None, not (month or day))
    if not date:
        return older
    newer = parse_iso(date) or parse_date(date)
    if newer is None:
        return older._replace(exact=False) if year else _read_parts(date, month, day)
    if month and not (newer.month or newer.season or newer.end):
        return _read_parts(str(newer.year), month, day)._replace(exact=False)
    start = replace(newer, end=None, circa=False)
    agrees = older.date in (None, start, replace(start, day=None), PartialDate(year=start.year))
    return StatedDate(
        newer, agrees and (older.exact or not year) and not date.endswith(("/", "..")) and ":" not in date
    )


def _read_parts(year: str, month: str, day: str) -> StatedDate:
    if not (year.isascii() and year.isdigit() and len(year) <= 4):
        return _read_odd_year(year, month, day)
    number = parse_month(month) if month else None
    if not month or (number and not day):
        return StatedDate(PartialDate(year=int(year), month=number), not day)
    if (two := _TWO_MONTHS.fullmatch(month)) and 0 < int(two[1]) < int(two[2]) <= 12:  # Or a month and its day.
        return StatedDate(PartialDate(year=int(year), month=int(two[1])), False, month)
    name = MONTH_NAMES[number - 1] if number else month
    texts = (name, f"{name} {day} {year:0>4}", f"{year:0>4} {name} {day}", f"{name.replace(',', '-')} {year:0>4}")
    date = next(
        (date for date in map(parse_date, texts) if date and int(year) in (date.year, date.end and date.end.year)), None
    )
    if date is None:
        return StatedDate(
            make_date(int(year), number or parse_month(month.split()[0])), False, f"{month} {day}".strip()
        )
    return StatedDate(date, date.end is None)


def _read_odd_year(year: str, month: str, day: str) -> StatedDate:
    if read_status(year) or _NO_DATE.fullmatch(year):
        return StatedDate(None, False)
    if lettered := _LETTERED_YEAR.fullmatch(year):
        return _read_parts(lettered[1], month, day)._replace(exact=False)
    if date := parse_date(year):
        return StatedDate(date, False)
    if (start := parse_iso(year[:7])) and not year[7:8].isdigit():  # "2014-02-30"
        return StatedDate(start, False, year)
    years = set(_FOUR_DIGITS.findall(year))
    if len(years) == 1:  # "2024, to appear"
        return _read_parts(years.pop(), month, day)._replace(exact=False, unread="" if _STATUS.search(year) else year)
    return StatedDate(PartialDate(literal=year), not (month or day), year)


def write_date(date: PartialDate, dialect: str) -> dict[str, str]:
    if date.year is None:
        return {"year": write_text(date.literal)}
    if dialect == "biblatex":
        return {"date": format_date(date)}
    fields = {"year": str(date.year)}
    if date.month:
        fields["month"] = StringName(MONTH_NAMES[date.month - 1][:3].lower())
    elif date.season:
        fields["month"] = SEASON_NAMES[date.season - 1]
    if date.end or date.circa or date.year < 0:
        fields["date"] = format_date(date)
    elif date.month and date.day:
        fields["day"] = str(date.day)
    return fields
