"""Number variables: whether they are numeric or plural, their ordinal and roman forms, and page ranges."""

from __future__ import annotations

import re
from collections.abc import Callable

from cvformat.styling.csl.locale import Locale

NUMBER_VARIABLES = frozenset(
    "chapter-number collection-number edition issue number number-of-pages number-of-volumes page page-first "
    "volume".split()
)
_JOINER = re.compile(r"( ?& ?|,? and |[;,] |(?<!\\) ?[-–]+ ?)")
_AFFIXED = re.compile(r"((?:\d{0,9}[a-zA-Z]{1,20}0{0,9})?)(\d{1,18})([a-zA-Z,:]*)", re.ASCII)  # "2", "2nd", "S12".
_STARTS_NUMERIC = re.compile(r"[a-zA-Z]*+\d|[ivx]")
_ROMAN = re.compile(r"[ivxlcm]+", re.IGNORECASE)
_FRACTION = re.compile(r"\d+(?:/\d+)+")
_ROMAN_DIGITS = dict(
    zip("m cm d cd c xc l xl x ix v iv i".split(), (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), strict=True)
)


def is_numeric(value: str) -> bool:
    if len(value) > 98 or not _STARTS_NUMERIC.match(value):
        return False
    first = _JOINER.split(value, 1)[0]
    return bool(_AFFIXED.fullmatch(first) or (first and not first.strip("ivx")) or _FRACTION.fullmatch(value))


def is_plural(variable: str, value: str) -> bool:
    if variable.startswith("number-of-") and (match := _AFFIXED.fullmatch(value)):
        return int(match[2]) > 1
    return is_numeric(value) and bool(_JOINER.search(value))


def first_page(pages: str) -> str:
    return _JOINER.split(pages, 1)[0]


def roman(number: int) -> str:
    if not 0 < number < 4000:
        return str(number)
    digits = []
    for digit, worth in _ROMAN_DIGITS.items():
        times, number = divmod(number, worth)
        digits.append(digit * times)
    return "".join(digits)


def number_formatter(variable: str, form: str, page_format: str, locale: Locale) -> Callable[[str], str]:
    """What writes a variable's value, which may be a list or a range, in one of the forms of `cs:number`."""
    gender = locale.gender(variable)
    forms: dict[str, Callable[[int], str]] = {
        "ordinal": lambda number: locale.ordinal(number, gender),
        "long-ordinal": lambda number: locale.long_ordinal(number, gender),
        "roman": roman,
    }
    write = forms.get(form)
    dash = locale.term("page-range-delimiter") or "–"

    def format_number(value: str) -> str:
        if not write and _JOINER.search(value) is None and "\\" not in value:
            return value
        parts = _JOINER.split(value)
        dashes = {index for index in range(1, len(parts), 2) if parts[index].strip(" -–") == ""}
        countable = bool(_AFFIXED.match(parts[0]) or _ROMAN.fullmatch(parts[0]))
        for index in dashes:
            if "-" in parts[index] or variable == "page":
                parts[index] = "-"
            is_code = index - 2 in dashes or index + 2 in dashes  # "10-2019-0001" is no range.
            if countable and not is_code and _is_range(parts[index - 1], parts[index + 1]):
                parts[index] = dash
                if variable == "page" and page_format:
                    parts[index + 1] = _last_page(parts[index - 1], parts[index + 1], page_format)
        if write and countable:
            parts = [write(int(part)) if _is_integer(part) else part for part in parts]
        return "".join(" & " if part.strip() == "&" and countable else part for part in parts).replace("\\-", "-")

    return format_number


def _is_integer(part: str) -> bool:
    return part.isascii() and part.isdigit() and len(part) < 10 and part[0] != "0"


def _is_range(first: str, last: str) -> bool:
    start, end = _AFFIXED.fullmatch(first), _AFFIXED.fullmatch(last)
    if start and end:
        return start[1] == end[1]
    return all(part.isdigit() or _ROMAN.fullmatch(part) for part in (first, last))


def _last_page(first: str, last: str, page_format: str) -> str:
    """The end of a page range as the format abbreviates it (CSL 1.0.2, appendix V)."""
    first_match, last_match = _AFFIXED.fullmatch(first), _AFFIXED.fullmatch(last)
    if not first_match or not last_match or first_match[3] or last_match[3]:
        return last
    prefix, start = first_match[1], first_match[2]
    end = start[: max(len(start) - len(last_match[2]), 0)] + last_match[2]
    if int(end) <= int(start):
        return last
    if page_format == "expanded":
        return prefix + end
    same = next(index for index, digit in enumerate(end) if len(start) != len(end) or digit != start[index])
    changed = len(end) - same
    if page_format == "minimal":
        return end[-changed:]
    if page_format == "minimal-two":
        return end[-max(changed, 2) :]
    if int(start) < 100 or int(start) % 100 == 0 or (page_format != "chicago-16" and len(start) == 4 and changed > 2):
        return end
    return end[-max(changed, 2) :].lstrip("0")
