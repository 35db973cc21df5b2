"""The text and the dates that a `Reading` marks in a grant, a prize or a post."""

import re

from cvformat.extract.fields.reading import Field, Reading
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.extract.person.periods import Period, find_periods
from cvformat.model import Origin, PartialDate
from cvformat.normalize.dates import YEAR_DIGITS, full_year

_CLOSERS = dict(zip("(“‘[«", ")”’]»", strict=True))
_BEFORE_SUM = re.compile(r"(?:[$€£¥]|\b(?:USD|EUR|GBP|CNY|RMB|CHF|SEK)) ?$")
_YEARS = re.compile(rf"{YEAR_DIGITS}(?:/\d\d\b|(?:(?:, ?| ?& ?|,? and |/){YEAR_DIGITS})+)")


def text_of(reading: Reading) -> str:
    return reading.entry.text.plain.replace(SOFT_BREAK, " ")


def origin_of(reading: Reading) -> tuple[Origin]:
    return (Origin(at=reading.entry.at, text=text_of(reading)),)


def field_of(reading: Reading, name: str) -> Field | None:
    return next((field for field in reading.fields if field.name == name), None)


def value_of(reading: Reading, name: str) -> str:
    field = field_of(reading, name)
    return stretch(text_of(reading), field.start, field.end) if field else ""


def stretch(text: str, start: int, end: int) -> str:
    """A part of a text on one line, with the brackets and quotes that it opens or closes."""
    for opener, closer in _CLOSERS.items():
        end += text.startswith(closer, end) and text.count(opener, start, end) > text.count(closer, start, end)
        start -= text.endswith(opener, 0, start) and closer in text[start:end].partition(opener)[0].rstrip("s")
    return " ".join(text[start:end].split())


def period_of(reading: Reading, month_first: bool | None) -> Period | None:
    """The period that is marked, else the first, else the year above the entry. "2011 & 2012" is one period."""
    text, date = text_of(reading), field_of(reading, "date")
    periods = [period for period in find_periods(text, month_first) if not _is_figure(text, period)]
    marked = [period for period in periods if date and period.first < date.end and period.last > date.start]
    period = next(iter(marked or periods), None)
    if period is None:
        return next(iter(find_periods(reading.entry.year_above)), None)
    for run in _YEARS.finditer(text) if period.lone else ():
        years = sorted(full_year(int(digits)) for digits in re.findall(r"\d+", run[0]))
        if run.start() <= period.first < run.end() and years == list(range(years[0], years[-1] + 1)):
            return Period(*run.span(), PartialDate(year=years[0]), PartialDate(year=years[-1]))
    return period


def _is_figure(text: str, period: Period) -> bool:
    """Whether what looks like a year is a sum of money, or part of a grant's number."""
    before, after = text[max(period.first - 5, 0) : period.first], text[period.last : period.last + 2]
    is_coded = before.rstrip("-–")[-1:].isupper() and (before[-1].isupper() or text[period.last - 1] in "-–")
    runs_on = after.isascii() and after.isalpha() and after.isupper()
    return not period.end and (is_coded or runs_on or bool(_BEFORE_SUM.search(before)))
