"""Dates as people and programs write them, to `PartialDate` and back."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from cvformat.model import PartialDate
from cvformat.normalize.matching import fold

_LINES = [line for line in Path(__file__).with_name("calendar.txt").read_text("utf-8").splitlines() if line[0] != "#"]
MONTHS = {word: number for number, line in enumerate(_LINES[:12], 1) for word in line.split()}
SEASONS = {word: number for number, line in enumerate(_LINES[12:], 1) for word in line.split()}
SEASON_NAMES = ("Spring", "Summer", "Autumn", "Winter")

# What is taken for a year in running text, where 1859 is more often a page. The first is for use within a pattern.
YEAR_DIGITS = r"(?:19|20)\d\d"
YEAR = re.compile(rf"(?<!\d){YEAR_DIGITS}(?!\d)")

_LONGEST = 80  # No date is longer, which bounds every pattern below.
_EDTF_SEASON = 20  # ISO 8601-2 numbers the seasons as the months 21 to 24.
_CENTURY_TURN = 50  # '49 is 2049 and '50 is 1950.
_DAYS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_ISO = re.compile(r"(-?\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?([~?%])?")
_TWO_YEARS = re.compile(r"20(2\d)-(2\d)")
_TIME = re.compile(r"(?<=\d)[T ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|UTC|[+-]\d\d(?::?\d\d)?)?")
_CIRCA = re.compile(r"(?i)^(?:circa|ca?\.|ca\b|~) ?")
_COPYRIGHT = re.compile(r"^(?:(\d{4})\]? ?)?[c©] ?(?=\d{4}$)")  # Catalogues have "c1988" and "[2021] ©2021".
_UNKNOWN_PARTS = re.compile(r"(?:-(?:00|XX|xx|uu|\?\?)){1,2}$")
_COMPACT = re.compile(rf"^({YEAR_DIGITS})([01]\d)([0-3]\d)$")
_BEFORE_CHRIST = re.compile(r"-(\d{1,3})|(\d{1,4}) ?B\.? ?C\.?(?: ?E\.?)?")
_RANGE = re.compile(r"--?|[/–—]| to ")
_DAY_AND_YEAR = re.compile(r"(\d\d?)(?:st|nd|rd|th)?[ ,.]++(\d{4})")
_TOKEN = re.compile(r"(\d+)(?:st|nd|rd|th|er)?|([^\W\d_]+)")
_FILLERS = frozenset("de del of 年 月 日 mon tue wed thu fri sat sun".split())


def full_year(year: int) -> int:
    """The year that two digits stand for; one of four digits stays."""
    return year if year > 99 else year + (2000 if year < _CENTURY_TURN else 1900)


def parse_month(text: str) -> int | None:
    """The month that a name, an abbreviation or a number stands for."""
    word = fold(text).strip(" .,")
    return int(word) if re.fullmatch(r"0?[1-9]|1[0-2]", word) else MONTHS.get(word)


@lru_cache(maxsize=4096)
def parse_date(text: str) -> PartialDate | None:
    """Read "2021-05-03", "3 May 2021", "2021 May-Jun", "Spring 2021", "2016/2018" or "ca. 1900".

    The result is None for what is no date, and for one that can be read in two ways, such as "03/05/2021".
    """
    text = " ".join(text.split()).strip("()[],; ")
    if len(text) > _LONGEST:
        return None
    text, circa = _CIRCA.subn("", _UNKNOWN_PARTS.sub("", _TIME.sub("", _COMPACT.sub(r"\1-\2-\3", text))))
    if copyrighted := _COPYRIGHT.match(text):
        text = copyrighted[1] or text[copyrighted.end() :]
    academic_year = (years := _TWO_YEARS.fullmatch(text)) and int(years[2]) == int(years[1]) + 1  # Not a season.
    date = _range(text) if academic_year else _single(text) or _range(text)
    return replace(date, circa=True) if date and circa else date


def parse_iso(text: str) -> PartialDate | None:
    """Read only the extended form of ISO 8601: "2021-05-03", "2021-22" (summer), "1900~" (circa), "2016/2018"."""
    first, slash, last = text.partition("/")
    start, end = _iso(first), _iso(last)
    if not slash:
        return start
    return replace(start, end=end) if start and end else None


def format_date(date: PartialDate) -> str:
    """The date in the extended form of ISO 8601, which `parse_iso` reads, or its literal where it has no year."""
    if date.year is None:
        return date.literal
    text = f"{date.year:04}" if date.year >= 0 else f"{date.year:05}"
    if date.month:
        text += f"-{date.month:02}-{date.day:02}" if date.day else f"-{date.month:02}"
    elif date.season:
        text += f"-{date.season + _EDTF_SEASON}"
    return text + "~" * date.circa + (f"/{format_date(date.end)}" if date.end else "")


def make_date(year: int, month: int | None = None, day: int | None = None) -> PartialDate | None:
    """The date, or None if no calendar has it. The months 21 to 24 are the seasons."""
    if month is None:
        return PartialDate(year=year) if day is None else None
    if day is None and 1 <= month - _EDTF_SEASON <= 4:
        return PartialDate(year=year, season=month - _EDTF_SEASON)
    if 1 <= month <= 12 and (day is None or 1 <= day <= _DAYS[month - 1]):
        return PartialDate(year=year, month=month, day=day)
    return None


def _iso(text: str) -> PartialDate | None:
    match = _ISO.fullmatch(text)
    date = make_date(*(int(part) for part in match.groups()[:3] if part)) if match else None
    return replace(date, circa=True) if match and date and match[4] else date


def _single(text: str) -> PartialDate | None:
    if _ISO.fullmatch(text):
        return _iso(text)
    if early := _BEFORE_CHRIST.fullmatch(text):  # As CSL counts, without a year 0.
        return PartialDate(year=-int(early[1] or early[2]))
    parts = _parts(text)
    return _assemble(parts) if parts else None


def _assemble(parts: dict[str, int]) -> PartialDate | None:
    return make_date(parts["year"], parts.get("month"), parts.get("day")) if "year" in parts else None


def _parts(text: str) -> dict[str, int] | None:
    """What the text states of year, month and day. A number that stands alone is taken for a day."""
    parts: dict[str, int] = {}
    small: list[int] = []
    year_first = False
    for number, word in _TOKEN.findall(fold(text)):
        if len(number) in (3, 4) and "year" not in parts:
            parts["year"], year_first = int(number), not small
        elif len(number) in (1, 2):
            small.append(int(number))
        elif (word in MONTHS or word in SEASONS) and "month" not in parts:
            parts["month"] = MONTHS.get(word) or SEASONS[word] + _EDTF_SEASON
        elif word not in _FILLERS:
            return None
    if "month" in parts or "year" not in parts:
        names = ["day"]
    elif year_first or len(small) < 2 or small[1] > 12:
        names = ["month", "day"]
    elif small[0] > 12 or small[0] == small[1] or "." in text:  # No country puts the month first with dots.
        names = ["day", "month"]
    else:
        return None
    named = dict(zip(names, small, strict=False))
    return parts | named if len(small) <= len(names) and named.get("month", 0) <= 12 else None


def _range(text: str) -> PartialDate | None:
    for separator in sorted(_RANGE.finditer(text), key=lambda match: match[0] == "-"):
        left, right = text[: separator.start()].strip(), text[separator.end() :].strip()
        start, end = _single(left), _single(right)
        if start and right in ("", ".."):
            return start
        if len(left) == 4 and left.isdigit() and len(right) == 2 and right.isdigit():  # "2016-18"
            end = _single(left[:2] + right)
        elif not (start and end):
            start, end = _share_parts(left, right)
        if start and end and (start.year or 0) <= (end.year or 0):
            return replace(start, end=end)
    return None


def _share_parts(left: str, right: str) -> tuple[PartialDate | None, PartialDate | None]:
    """The two ends of "3-5 May 2021" or "2021 May-Jun", where one states what holds for both."""
    first, last = _parts(left), _parts(right)
    if first and "day" in first and (day := _DAY_AND_YEAR.fullmatch(right)):  # "May 16-19, 2021"
        last = {"day": int(day[1]), "year": int(day[2])}
    if not first or not last or first.keys() - {"year", "month"} != last.keys() - {"year", "month"}:
        return None, None
    if not any(word.isalpha() for word in re.findall(r"\w+", left + " " + right)):
        return None, None
    start, end = last | first, first | last
    if start.get("month", 0) > end.get("month", 0) and ("year" in first) != ("year" in last):  # "Dec-Jan 2021"
        start, end = (
            (start, end | {"year": end["year"] + 1}) if "year" in first else (start | {"year": start["year"] - 1}, end)
        )
    return _assemble(start), _assemble(end)
