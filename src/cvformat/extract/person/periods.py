"""The dates of a post or grant, wherever they stand in a line: "2015.9 - 2019.6", "Fall 2018–present"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cvformat.extract.person.words import meaning
from cvformat.model import PartialDate
from cvformat.normalize.dates import MONTHS, SEASONS, full_year, make_date
from cvformat.normalize.matching import fold

_YEAR = r"(?:19[3-9]\d|20[0-4]\d)"
_MONTH = r"(?:1[0-2]|0?[1-9])"
_HAS_DATE = re.compile(rf"{_YEAR}|\d/\d\d|['’‘]\d\d|[\d元]年")
_DAY_AND_MONTH = re.compile(r"(?<![\d/])(\d\d?)([/-])(\d\d?)\2(?:\d{4}|(?<=/)\d\d)")
_BETWEEN = re.compile(r"[Bb]etween (?:\w+\.? )?\d{4} $")
_NUMBER = re.compile(r"\d+")
# Each token has one letter, so that the ways to write a period are a pattern over letters: D a date in figures,
# E one by era, d one such as 07/05, Y a year, y one such as '05, n a small number, M a month or season, t "to",
# c a comma, s a slash, and the words P "present", S "since", U "until" or "expected", f "of", T "semester", q "circa".
_TOKEN = re.compile(
    rf"""(?P<x>[$€£¥\#]\ ?\d+(?:[,.]\d+)*|H(?:orizon\ )?2020|[A-Z]+-?\d{{5,}}
        |[A-Z]+{_YEAR}-\d+|{_YEAR}-[A-Z](?:[A-Z]+-|\w*)\d[\w-]*)
    |(?P<D>(?:\d\d?/\d\d?/(?:{_YEAR}|\d\d)|\d\d?\.\d\d?\.{_YEAR}|\d\d-\d\d-{_YEAR}|{_MONTH}(?:\ ?/\ ?|\.){_YEAR}
        |(?:0[1-9]|1[0-2])-{_YEAR}|{_YEAR}-[01]\d-[0-3]\d|{_YEAR}-[01]\d(?=\ ?(?:[-–—~]|to\b))
        |(?<=[-–—~o]\ ){_YEAR}-[01]\d
        |{_YEAR}\.\ {_MONTH}(?=\.?\ ?[-–—~])\.?|(?<=[-–—~]\ ){_YEAR}\.\ {_MONTH}(?![^\W\d]|\ \w)
        |{_MONTH}[-\ ]{_YEAR}(?=\ [-–—~]\ \d\d?[-\ ]\d{{4}})|(?<=\d{{4}}\ [-–—~]\ ){_MONTH}[-\ ]{_YEAR}
        |{_YEAR}(?:[./]|\.\ (?=0)){_MONTH}(?:[./]\d\d?)?)(?!\d)
        |{_YEAR}\ ?[年년]度?(?:\ ?\d\d?\ ?[月월](?:\ ?\d\d?\ ?[日일])?)?|{_YEAR}\ ?гг?\.)
    |(?P<E>(?:昭和|平成|令和)(?:\d\d?|元)年(?:\d\d?月)?)
    |(?P<d>{_MONTH}/\d\d(?![\d/]))|(?P<Y>{_YEAR}(?!\d))|(?P<y>['’‘]\d\d(?!\d))|(?P<n>\d\d?(?:st|nd|rd|th|er)?(?!\d))
    |(?P<t>[-‐‑‒–—―−－~～〜→至到]+>?|\.\.\.?|…|(?<=\d)\+)
    |(?P<U>(?:(?<=[-–—])|(?<=[-–—]\ ))
        (?i:(?:expected|anticipated)(?:(?:\ (?:graduation|completion)(?:\ date)?|\ in|\ by)\b:?|:)))|(?P<T>Q[1-4]\b)
    |(?P<w>\([^\W\d_]{{3,11}}\.?\)|(?:(?!至)[^\W\d_])+(?:['’]hui)?\.?)
    |(?P<c>,)|(?P<s>/)|\d+|\S""",
    re.VERBOSE,
)
_POINT = r"(?:D|E|[nM]Tf?c?Y|nf?Mf?c?Y|Mn?c?[fst]?Y|My|Yc?M(?![nY])|Y)"
_PERIOD = re.compile(
    rf"(?P<since>S)?T?(?P<start>Ys[nY](?=tT?[YP])|{_POINT}|d(?=t[dP])|^d(?=t)|(?<=c)y|y(?=t[yP])|[Mn](?=[ts]n?Mn?c?[Yy])|Mn(?=tM?nc?Y)|n(?=[ts]D))"
    rf"(?:(?P<to>t+f?|s(?=[YMn])|(?=P))(?:(?:[UTq][ft]?)?(?P<end>P|Ys[nY](?!M)|{_POINT}|ncY|[dy]|n(?!M)|M))?)?|U(?P<until>{_POINT})(?!t)|Pt(?P<backwards>{_POINT})"
)
_UNTIL = ("until", "till")
_ACADEMIC_YEAR = ("Ysn", "YsY")
_LETTERS = {"present": "P", "since": "S", "until": "U", "to": "t", "of": "f", "term": "T", "about": "q"}
_ERAS = {"昭和": 1925, "平成": 1988, "令和": 2018}  # The year before each Japanese era's first.
_SEASON = 20  # `make_date` takes the seasons as the months 21 to 24.


class Period(NamedTuple):
    """What `text[first:last]` says. With `lone` it is one date, in `start`, that may be a beginning or an end."""

    first: int
    last: int
    start: PartialDate | None
    end: PartialDate | None = None
    lone: bool = False


class _Point(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None

    def date(self) -> PartialDate | None:
        if self.year is None:
            return None
        return make_date(self.year, self.month, self.day) or make_date(self.year, self.month) or make_date(self.year)


def month_comes_first(text: str) -> bool | None:
    """The order in which a text writes dates such as 03/04/2021, where others of its dates settle it."""
    pairs = [(int(first) > 12, int(second) > 12) for first, _, second in _DAY_AND_MONTH.findall(text)]
    orders = {second for first, second in pairs if first != second}
    return orders.pop() if len(orders) == 1 else None


def is_ambiguous(text: str) -> bool:
    """Whether the text has a date whose day and month could be swapped."""
    return any(int(a) != int(b) and max(int(a), int(b)) <= 12 for a, _, b in _DAY_AND_MONTH.findall(text))


def find_periods(text: str, month_first: bool | None = None) -> list[Period]:
    """The periods in order. A date whose day and month cannot be told apart keeps only its year."""
    if not _HAS_DATE.search(text):
        return []
    if (own_order := month_comes_first(text)) is not None:
        month_first = own_order
    tokens = list(_TOKEN.finditer(text))
    letters = "".join(map(_letter, tokens))
    periods = []
    for match in _PERIOD.finditer(letters):
        start, end, until = (
            _point(match[name] or "", [token[0] for token in tokens[slice(*match.span(name))]], month_first)
            for name in ("start", "end", "until" if match["until"] else "backwards")
        )
        first, last = tokens[match.start()].start(), tokens[match.end() - 1].end()
        if match["backwards"]:
            periods.append(Period(first, last, until.date()))
            continue
        if match["until"]:
            periods.append(Period(first, last, None, until.date()))
            continue
        start, end = _with_academic_years(match, start, end, tokens)
        if match["end"] == "n":
            start, end = _short_end(start, end.day or 0, one_digit=len(tokens[match.end() - 1][0]) == 1)
        elif match["start"] == "n":  # "3-8/2019"
            start = _Point(month=start.day)
        elif match["end"] == "ncY":  # "May 3-5, 2021"
            end = end._replace(month=start.month)
        start, end = start._replace(year=start.year or end.year), end._replace(year=end.year or start.year)
        if match["end"] in (None, "P") or end.month is end.year is None:
            # "2019 - Lecturer" is a date and a separator, unless the dash is set close: "2019- Lecturer".
            after = text[last : last + 2]
            separator = match["to"] and not match["end"] and text[tokens[match.start("to")].start() - 1] == " "
            lone = not match["since"] and (
                match["to"] is None or bool(separator and after[:1] == " " and after[1:].isalpha())
            )
            periods.append(Period(first, last, start.date(), None, lone))
        elif match["end"] == "n" and end.day == 0:
            periods.append(Period(first, last, start.date(), None, lone=True))
        else:
            if (start.year or 0) > (end.year or 0):  # Written with the latest first, like the list.
                start, end = end, start
            periods.append(Period(first, last, start.date(), end.date()))
    return [period for period in periods if period.start or period.end]


def _with_academic_years(
    match: re.Match[str], start: _Point, end: _Point, tokens: Sequence[re.Match[str]]
) -> tuple[_Point, _Point]:
    """The two ends of "2019/20 – 2022/23": the first year of the one, and the second of the other."""
    if match["start"] in _ACADEMIC_YEAR:
        start = _Point(int(tokens[match.start("start")][0]))
    if match["end"] in _ACADEMIC_YEAR:
        first, second = (tokens[at][0] for at in (match.start("end"), match.end("end") - 1))
        end = _Point(max(int(first), full_year(int(second))) if second.isdigit() else int(first))
    return start, end


def _word(text: str) -> str:
    word = fold(text).strip("().")
    return word[:-1] if word.endswith("s") and word[:-1] in SEASONS else word  # "Summers 2018, 2019"


def _letter(token: re.Match[str]) -> str:
    if token.lastgroup != "w":
        return token.lastgroup or "x"
    word = _word(token[0])
    following = token.string[token.end() : token.end() + 30].removeprefix(" ").partition(" ")[0]
    if word in SEASONS and meaning("posts", following) in ("role", "rank") and following[0].isalpha():
        return "x"  # "2013 Summer Analyst"
    if word == "date" and token.string[max(token.start() - 1, 0) : token.start()] in ("", "\t"):
        return "x"  # A caption, unlike that of "2019 to date".
    if word == "and" and _BETWEEN.search(token.string[max(token.start() - 30, 0) : token.start()]):
        return "t"
    if word in _UNTIL and not any(map(str.isdigit, token.string[max(token.start() - 14, 0) : token.start()])):
        return "U" if following[:1].isdigit() or _word(following) in MONTHS else "x"
    if word in MONTHS or word in SEASONS:
        return "M"
    letter = _LETTERS.get(meaning("periods", word), "x")
    is_abbreviation = len(word) < 3 and word != "to" and (token[0].isupper() or (letter in "tf" and token[0].istitle()))
    return "x" if is_abbreviation and letter not in "Tq" else letter  # "AB 1998" is a degree, and no German for "from".


def _point(letters: str, texts: Sequence[str], month_first: bool | None) -> _Point:
    point = _Point()
    for letter, text in zip(letters, texts, strict=True):
        numbers = [int(number) for number in _NUMBER.findall(text)]
        if letter == "E":
            year, *month = [1, *numbers] if "元" in text else numbers
            return _Point(_ERAS[text[:2]] + year, *month)
        if letter in "Dd":
            return _in_figures(numbers, False if "." in text else month_first)
        if letter in "Yy":
            point = point._replace(year=full_year(numbers[0]))
        elif letter == "n":
            point = point._replace(day=numbers[0])
        elif letter == "M":
            word = _word(text)
            point = point._replace(month=MONTHS.get(word) or SEASONS[word] + _SEASON)
    return point


def _in_figures(numbers: list[int], month_first: bool | None) -> _Point:
    if numbers[0] > 99:
        return _Point(*numbers)
    *small, year = numbers
    if len(small) == 1:
        return _Point(full_year(year), small[0])
    if max(small) > 12 or small[0] == small[1]:
        month_first = small[0] <= 12
    if month_first is None:
        return _Point(full_year(year))
    return _Point(full_year(year), *(small if month_first else reversed(small)))


def _short_end(start: _Point, number: int, *, one_digit: bool) -> tuple[_Point, _Point]:
    """The two ends of "2016-18", "2016-8" and "2019.3-8".

    In "2015-09" the number is a month, and day 0 says there is no end.
    """
    year = start.year or 0
    if start.month and start.month < number <= 12:
        return start, _Point(year, number)
    if year < full_year(number) <= year + 40:
        return start, _Point(full_year(number))
    if one_digit and not start.month and year % 10 < number:
        return start, _Point(year - year % 10 + number)
    return start._replace(month=start.month or (number if 1 <= number <= 12 else None)), _Point(day=0)


def short_year(digits: str) -> Period:
    """The year that two digits stand for."""
    return Period(0, len(digits), PartialDate(year=full_year(int(digits[-2:]))), lone=True)
