"""Values in the form that ORCID takes them, for its XML and its BibTeX alike, and a tally of those that do not fit."""

import re
from calendar import monthrange
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple
from urllib.parse import quote

from cvformat.formats.orcid.vocabulary import YEARS
from cvformat.model import Funding, Location, PartialDate, Post, Report, Work


class Problem(NamedTuple):
    message: str
    hint: str = ""
    code: str = "orcid-left-out"
    warns: bool = True


NO_TITLE = Problem("ORCID cannot hold a work or grant without a title, so it is left out")
_TOO_LONG = Problem("text longer than ORCID allows is cut short", "shorten it yourself", "orcid-shortened")
_BAD_YEAR = Problem("ORCID holds only the years 1900 to 2100, so a date is left out")
_BAD_DAY = Problem("a day or month that does not exist is left out", "correct the date")
_BAD_URL = Problem("a link that is not a web address is left out", "write it as https://...")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_URL = re.compile(r"(?i)(?P<site>(?:https?|ftp)://[\w.-]+(?::\d{1,5})?)(?P<rest>[/?][^#]*)?(?:#(?P<fragment>.*))?")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


class Tally:
    """One diagnostic for each kind of problem, however many items have it."""

    def __init__(self) -> None:
        self.found: dict[Problem, dict[Subject, None]] = {}
        self.written: list[Subject] = []  # The works, posts and grants, in the order of the output.

    def writes(self, thing: Work | Post | Funding) -> "Subject":
        self.written.append(Subject(self, thing))
        return self.written[-1]

    def titled(self, works: Sequence[Work]) -> list[Work]:
        """The works that ORCID can hold."""
        for work in works:
            if not one_line(work.title):
                Subject(self, work).has(NO_TITLE)
        return [work for work in works if one_line(work.title)]

    def tell(self, report: Report, *, as_notes: bool = False) -> None:
        for problem, items in self.found.items():
            first = next(iter(items))
            label = shorten(first.label[:200], 60, placeholder="...")
            which = f"{label!r} and {len(items) - 1} more" if len(items) > 1 else repr(label)
            add = report.warn if problem.warns and not as_notes else report.note
            add(problem.code, f"{problem.message}: {which}", first.at, problem.hint)


class Subject:
    """What a message is about: a work, a post, a grant or a lone value. Its methods fit values, and tally the rest."""

    def __init__(self, tally: Tally, thing: Work | Post | Funding | str) -> None:
        self.tally = tally
        self.at: Location | None = None if isinstance(thing, str) or not thing.origins else thing.origins[0].at
        if isinstance(thing, str):
            self.label = thing
        elif isinstance(thing, Post):
            self.label = ", ".join(filter(None, (thing.role, thing.organization)))
        else:
            self.label = str(thing.title or (thing.key or thing.venue if isinstance(thing, Work) else thing.funder))

    def has(self, problem: Problem) -> None:
        self.tally.found.setdefault(problem, {})[self] = None

    def text(self, text: object, limit: int) -> str:
        """The text on one line of at most `limit` characters."""
        if len(line := one_line(text)) > limit:
            self.has(_TOO_LONG)
        return shortened(line, limit)

    def date(self, date: PartialDate | None) -> list[int]:
        """Year, month and day, as far as they are known and ORCID takes them."""
        if date is None or (date.year is None and not date.literal):
            return []
        if date.year is None or date.year not in YEARS:
            self.has(_BAD_YEAR)
            return []
        parts = existing_date([date.year, date.month or 0, date.day or 0])
        if date.month and date.day and len(parts) < 3:
            self.has(_BAD_DAY)
        return parts

    def url(self, url: str) -> str:
        if not (uri := as_uri(url)) and url:
            self.has(_BAD_URL)
        return uri


def xml_safe(text: str) -> str:
    """The text with a space for each character that XML 1.0 forbids."""
    return _NOT_XML.sub(" ", text)


def one_line(text: object) -> str:
    return " ".join(xml_safe(str(text)).split())


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def existing_date(parts: Sequence[int]) -> list[int]:
    """As many of a year, a month and a day as the calendar has."""
    year, month, day = [*parts, 0, 0, 0][:3]
    if not 1 <= year <= 9999:
        return []
    if not 1 <= month <= 12:
        return [year]
    return [year, month, day] if 1 <= day <= monthrange(year, month)[1] else [year, month]


def as_uri(url: str) -> str:
    """A web address with what `xs:anyURI` refuses percent-encoded, or "" where it is none."""
    line = one_line(url)
    match = _URL.fullmatch(f"https://{line}" if line.startswith("www.") else line)
    if not match:
        return ""
    rest, fragment = (
        quote(_STRAY_PERCENT.sub("%25", part or ""), safe="%/?:@!$&'()*+,;=")
        for part in match.group("rest", "fragment")
    )
    return match["site"] + rest + (f"#{fragment}" if fragment else "")
