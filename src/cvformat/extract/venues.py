"""A venue as typed, to its name, its acronym and its year."""

import re
from dataclasses import dataclass, replace

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Text

SHORT_DATE = re.compile(r"(0[1-9]|1[0-2])/(\d\d)")  # Month and year.
_YEAR = r"(?:[ ,-]{0,2}(?P<year>(?:19|20)\d\d)|(?: ?['’‘`]|-| (?=\d\d\W*$)|(?<=[A-Z]{3})) ?(?P<short>\d\d))(?!\d)"
_ACRONYM = r"(?:[A-Z][A-Za-z&+/.-]{0,14}\d?[A-Za-z&+/-]{0,8}|[a-z]{1,2}[A-Z][A-Za-z]{1,10}|\d[A-Z]{1,6})"
_TAG = re.compile(
    rf"(?P<name>{_ACRONYM}(?: {_ACRONYM}){{0,2}}?)(?:{_YEAR})?(?P<rest>(?:[ ,-]{{1,3}}[A-Za-z][\w ]{{2,30}})?)"
)
_BRACKETED = re.compile(r" ?[(\[（]([^()\[\]（）]{2,45})[)\]）]?")
_TRAILING = re.compile(r"(?:[,.:]| [-–—]) ([^,.:]{2,24})$")
_LEADING = re.compile(r"([^,:]{2,24})(?::| [-–—]) (?=.{20})")
_AFTER_NAME = re.compile(
    r"(?<=.{8})(?:[,.] (?:Reihe: |(?=Lecture Notes|LNCS|LNAI))(?P<series>.*)"
    r"|[,.]? \(?(?P<edition>\d\d?(?:st|nd|rd|th)|(?i:second|third)) (?i:edition|edn?\.?)\)?)$"
)
_SERVERS = {"arxiv": "arXiv", "arχiv": "arXiv", "researchsquare": "Research Square"}
_ANY_YEAR = re.compile(r"(?<![\d/–-])(?P<year>(?:19[5-9]|20[0-3])\d)(?![\d/–-])|(?<=[A-Za-z]) ?['’‘](?P<short>\d\d)\b")


@dataclass(frozen=True, slots=True)
class Venue:
    name: Text = Text()
    short: str = ""
    year: int | None = None
    series: str = ""
    edition: str = ""


def full_year(two_digits: str) -> int:
    return int(two_digits) + (2000 if int(two_digits) < 50 else 1900)


def _year(match: re.Match[str] | None) -> int | None:
    if match and match["short"]:
        return full_year(match["short"])
    return int(match["year"]) if match and match["year"] else None


def read_tag(text: str) -> Venue | None:
    """The acronym and year of such as "OSDI’22" or "USENIX Security 2020"; None for other text."""
    match = _TAG.fullmatch(text.strip(" .,"))
    if not match or (match["rest"] and not _year(match)):
        return None
    name = match["name"].strip("-.")
    if not _year(match) and not any(sum(map(str.isupper, word)) > 1 for word in name.split()):
        return None
    return Venue(short=name, year=_year(match))


def read_venue(text: Text) -> Venue:
    """The venue, apart from a series or an edition that follows its name."""
    if more := _AFTER_NAME.search(text.plain):
        return replace(_named(text[: more.start()]), series=more["series"] or "", edition=more["edition"] or "")
    return _named(text)


def _named(text: Text) -> Venue:
    """A name, an acronym and a year from "Symposium on Moss (MOSS’22)"; a bare "MOSS 2022" is a name and a year."""
    plain = text.plain
    if (tag := read_tag(plain)) and tag.year and (rest := re.sub(_YEAR, "", plain).strip()) == tag.short:
        return Venue(Text(rest), "", tag.year)
    year = _year(_ANY_YEAR.search(plain))
    for match in (*_BRACKETED.finditer(plain), _TRAILING.search(plain), _LEADING.match(plain)):
        tag = read_tag(match[1]) if match and len(match[0]) < len(plain) - 3 else None
        if match and tag and (match.re is _BRACKETED or (_is_acronym(tag.short) and (tag.year or len(plain) > 30))):
            after = text[match.end() :]
            if match.re is _BRACKETED and after.plain.lstrip()[:1] in ",.":  # The acronym closes the name.
                after = Text()
            return Venue((text[: match.start()] + after).strip(" ,."), tag.short, tag.year or year)
    return Venue(text, "", year)


def _is_acronym(text: str) -> bool:
    return sum(map(str.isupper, text.split()[0])) > 1 and len(text.split()) < 3 and not re.fullmatch("[IVX]+", text)


def venue_uses(name: str) -> int:
    """Whether training met this as the name of a journal or a conference."""
    return lexicon().uses(key(name)) & (Use.JOURNAL_PHRASE | Use.CONFERENCE_PHRASE) if name else 0


def is_preprint_server(name: str) -> bool:
    return (
        len(name) < 60
        and len(name.split()) <= 5
        and ("preprint" in vocabulary("words").found(name) or key(name) in _SERVERS)
    )


def server_name(name: Text) -> Text:
    """A preprint server's name as it spells it itself."""
    return (
        Text(_SERVERS[spelling]) if (spelling := re.sub(r"(?:e|pre)prints?", "", key(name.plain))) in _SERVERS else name
    )
