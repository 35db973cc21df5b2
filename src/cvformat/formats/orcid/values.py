"""Values in the form that ORCID takes them, for the XML and for the website's BibTeX alike."""

import re
from calendar import monthrange
from collections.abc import Sequence
from urllib.parse import quote

from cvformat.formats.orcid.tally import Problem, Subject, Tally
from cvformat.formats.orcid.vocabulary import YEARS
from cvformat.model import Funding, PartialDate, Post, Work

NO_TITLE = Problem("orcid-left-out", "ORCID cannot hold a work or grant without a title, so it is left out")
_TOO_LONG = Problem("orcid-shortened", "text longer than ORCID allows is cut short", "shorten it yourself")
_BAD_YEAR = Problem("orcid-left-out", "ORCID holds only the years 1900 to 2100, so a date is left out")
_BAD_DAY = Problem("orcid-left-out", "a day or month that does not exist is left out", "correct the date")
_BAD_URL = Problem("orcid-left-out", "a link that is not a web address is left out", "write it as https://...")

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_URL = re.compile(r"(?i)(?P<site>(?:https?|ftp)://[\w.-]+(?::\d{1,5})?)(?P<rest>[/?][^#]*)?(?:#(?P<fragment>.*))?")
_STRAY_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


def item_of(thing: Work | Post | Funding) -> Subject:
    if isinstance(thing, Post):
        label = ", ".join(filter(None, (thing.role, thing.organization)))
    else:
        label = str(thing.title) or (thing.key or str(thing.venue) if isinstance(thing, Work) else thing.funder)
    return Subject(label, thing.origins[0].at if thing.origins else None)


def xml_safe(text: str) -> str:
    """The text with a space for each character that XML 1.0 forbids."""
    return _NOT_XML.sub(" ", text)


def one_line(text: object) -> str:
    return " ".join(xml_safe(str(text)).split())


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def fitted(text: object, limit: int, item: Subject, tally: Tally) -> str:
    """The text on one line of at most `limit` characters."""
    line = one_line(text)
    if len(line) > limit:
        tally.add(_TOO_LONG, item)
    return shortened(line, limit)


def date_exists(parts: Sequence[int]) -> bool:
    year, month, day = [*parts, 1, 1][:3]
    return 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]


def date_parts(date: PartialDate | None, item: Subject, tally: Tally) -> tuple[int, ...]:
    """Year, month and day, as far as they are known and ORCID takes them."""
    if date is None or (date.year is None and not date.literal):
        return ()
    if date.year is None or date.year not in YEARS:
        tally.add(_BAD_YEAR, item)
        return ()
    parts: tuple[int, ...] = (date.year,)
    for part in (date.month, date.day):
        if part is None:
            break
        if not date_exists([*parts, part]):
            tally.add(_BAD_DAY, item)
            break
        parts += (part,)
    return parts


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


def web_address(url: str, item: Subject, tally: Tally) -> str:
    uri = as_uri(url)
    if url and not uri:
        tally.add(_BAD_URL, item)
    return uri
