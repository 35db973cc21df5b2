"""A venue as typed, to its name, its acronym and its year."""

import re
from dataclasses import dataclass, replace

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.remarks import STATUSES, status_of
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Text
from cvformat.normalize.dates import full_year

SHORT_DATE = re.compile(r"(0[1-9]|1[0-2])/(\d\d)")  # Month and year.
_YEAR = r"(?:[ ,'’-]{0,2}(?P<year>(?:19|20)\d\d)|(?: ?['’‘`]|-| (?=\d\d\W*$)|(?<=[A-Z]{3})) ?(?P<short>\d\d))(?!\d)"
_ACRONYM = r"(?:[A-Z][A-Za-z&+/.-]{0,14}\d?[A-Za-z&+/-]{0,8}|[a-z]{1,2}[A-Z][A-Za-z]{1,10}|\d[A-Z]{1,6})"
_TAG = re.compile(
    rf"(?P<name>{_ACRONYM}(?: {_ACRONYM}){{0,2}}?)(?:{_YEAR})?(?P<rest>(?:[ ,-]{{1,3}}[A-Za-z][\w ]{{2,30}})?)"
)
_DATED_TAG = re.compile(rf"(?P<name>[A-Z]{{2,6}}(?: (?![A-Z]{{7}}){_ACRONYM}){{1,2}}?){_YEAR}(?P<rest>)")
_BRACKETED = re.compile(r" ?[(\[（]([^()\[\]（）]{2,45})[)\]）]?")
_TRAILING = re.compile(r"(?:[,.:]| [-–—]) ([^,.:]{2,24})$")
_LEADING = re.compile(r"([^,:]{2,24}?)(?::| [-–—]|(?<=\d\d)[,.])(?: (?:19|20)\d\d)? (?=.{20})")
_AFTER_NAME = re.compile(
    r"(?<=.{8})(?:[,.] (?:Reihe: |(?=Lecture Notes|LNCS|LNAI))(?P<series>.*)"
    r"|[,.]? \(?(?P<edition>\d\d?(?:st|nd|rd|th)|(?i:second|third)) (?i:edition|edn?\.?)\)?)$"
)
_ISSUE_OF_YEAR = re.compile(
    r"(?<=[a-z]),? (?:(?:Nr\.|No\.|Heft) )?(?:(?P<issue>\d\d?)/(?P<year>(?:19|20)\d\d)"
    r"|(?P<first>(?:19|20)\d\d)[/-](?P<last>\d))$"
)
_BEFORE = re.compile(r"(?P<cue>.{3,40}?)(?: (?:at|in|to|by|for) |(?<=R&R),? )(?:the )?(?=[A-Z]|npj|eLife)")
_LEAD_IN = re.compile(r"(?:[Ss]pecial (?:[Ii]ssue|[Vv]olume) of )?(?:the )?(?=[A-Z\d])")
_AFTER = re.compile(
    r"(?<=.{4})(?:[.,]? [(\[]?(?i:online first|early (?:view|access)|advance (?:online publication|access)|first ?view"
    r"|(?:epub |online )?ahead of print)[)\]]?|[.,]? (?:Vol|Volume|vol|No|Nr|(?<!Special )Issue|Bd|URL|DOI|PDF|[Ll]ink)"
    r"|[.,]? [(\[][Ii]n [A-Z][a-z]+(?:an|ese|ish|ch)\b[\w ,]{0,30}[)\]]?"
    r"|(?<=Conference) Paper|,? ISBN.*| \[(?:Internet|Online)\]|, (?:MDPI|Elsevier|Springer|Wiley)|[.,]? ?[(\[]"
    r"|,? \((?:[\w ]{0,20}Special Issue|(?i:in conjunction with|co-?located with))[^()]*\)?"
    r"|, (?:held )?(?:in conjunction with|co-?located with) .*)\.?$"
)
_RANK = re.compile(r"(?<=..) [\[(]Q[1-4][)\]]|(?<=..) \[(?:A\*?|[BC])\]")  # Of the journal or the conference.
_PREPRINT_AFTER = re.compile(r"[.,]? \(?[Pp]reprint\)?$")
_REMARK_AFTER = re.compile(r"(?: ?[(\[]|[,.] )([^()\[\],.]{3,30})[)\]]?$")
_PLACE_AFTER = re.compile(r"[,.] ([A-Z][^\W\d]+(?: [A-Z][^\W\d]+)?)(?: (?:19|20)\d\d)?$")
_SERVERS = {
    "arxiv": "arXiv",
    "arχiv": "arXiv",
    "biorxiv": "bioRxiv",
    "medrxiv": "medRxiv",
    "researchsquare": "Research Square",
}
_ANY_YEAR = re.compile(r"(?<![\d/–-])(?P<year>(?:19[5-9]|20[0-3])\d)(?![\d/–-])|(?<=[A-Za-z]) ?['’‘](?P<short>\d\d)\b")


@dataclass(frozen=True, slots=True)
class Venue:
    name: Text = Text()
    short: str = ""
    year: int | None = None
    series: str = ""
    edition: str = ""
    issue: str = ""
    place: str = ""
    status: str = ""


def _year(match: re.Match[str] | None) -> int | None:
    if match and match["short"]:
        if "30" <= match["short"] < "80" and not re.search("['’‘`]", match[0]):  # It counts the meetings: "ICSV 30".
            return None
        return full_year(int(match["short"]))
    return int(match["year"]) if match and match["year"] else None


def read_tag(text: str) -> Venue | None:
    """The acronym and year of such as "OSDI’22" or "USENIX Security 2020"; None for other text."""
    match = _TAG.fullmatch(text := text.strip(" .,"))
    if match and match["rest"] and not _year(match):  # The name has several words: "USENIX ATC 16".
        match = _DATED_TAG.fullmatch(text)
    if not match or (match["rest"] and not _year(match)):
        return None
    name = match["name"].strip("-.")
    if not _year(match) and not any(sum(map(str.isupper, word)) > 1 for word in name.split()):
        return None
    return Venue(short=name, year=_year(match))


def year_in(text: str) -> int | None:
    """The first year in a name, written in full or as "’22"."""
    return _year(_ANY_YEAR.search(text))


def read_venue(text: Text, *, before_place: bool = False) -> Venue:
    """The venue, apart from the status, series, edition or place that stands beside its name."""
    text, status = _without_status(text)
    text = _without_debris(text)
    if dated := _ISSUE_OF_YEAR.search(text.plain):
        venue = Venue(
            text[: dated.start()], year=int(dated["year"] or dated["first"]), issue=dated["issue"] or dated["last"]
        )
    elif more := _AFTER_NAME.search(text.plain):
        venue = replace(_named(text[: more.start()]), series=more["series"] or "", edition=more["edition"] or "")
    else:
        name, place = _without_place(text, before_place)
        venue = _named(name)
        venue = replace(venue, place=place, year=venue.year or year_in(text.plain)) if place else venue
    return replace(venue, status=status) if status else venue


def _only_status(text: str) -> str:
    meanings = {phrase.meaning for phrase in vocabulary("remarks").read(text)}
    return status_of(text) if meanings <= set(STATUSES) else ""


def _without_status(text: Text) -> tuple[Text, str]:
    if (before := _BEFORE.match(text.plain)) and (status := _only_status(before["cue"])):
        return text[before.end() :], status
    if (after := _REMARK_AFTER.search(text.plain)) and after.start() and (status := _only_status(after[1])):
        return text[: after.start()], status
    return text, ""


def _without_debris(text: Text) -> Text:
    if rank := _RANK.search(text.plain):
        text = text[: rank.start()] + text[rank.end() :]
    if re.fullmatch(r"\[[^\[\]]{10,}\]", text.plain):
        text = text[1:-1]
    lead = _LEAD_IN.match(text.plain)
    if lead and lead.end() and vocabulary("words").found(text.plain) & {"journal", "conference"}:
        text = text[lead.end() :]
    first, _, last = text.plain.rpartition(". ")
    if len(last) > 20 and first.endswith(last):  # The proceedings, and then the meeting.
        text = text[: len(first)]
    if after := _AFTER.search(text.plain):
        text = text[: after.start()]
    if (after := _PREPRINT_AFTER.search(text.plain)) and (name := text[: after.start()]):
        text = name if venue_uses(name.plain) or len(name.plain.split()) > 2 else text
    if text.plain.endswith(")") and "(" not in text.plain:
        text = text[:-1]
    return text


def _without_place(text: Text, before_place: bool) -> tuple[Text, str]:
    """A meeting's name, and the town and country after it."""
    plain, end = text.plain, len(text)
    places: list[str] = []
    while len(places) < 3 and (last := _PLACE_AFTER.search(plain, 0, end)):
        if not _is_place(last[1], before_place or bool(places)):
            break
        places, end = [last[1], *places], last.start()
    if not places or "conference" not in vocabulary("words").found(plain[:end]):
        return text, ""
    return text[:end], ", ".join(places)


def _is_place(name: str, before_place: bool) -> bool:
    """Before a country, a word that titles do not have is a town too."""
    uses = [lexicon().uses(key(word)) for word in name.split()]
    town = before_place and name.istitle() and not any(use & (Use.TITLE | Use.VENUE) for use in uses)
    return (town or all(use & Use.PLACE for use in uses)) and not vocabulary("words").found(name)


def _named(text: Text) -> Venue:
    """A name, an acronym and a year from "Symposium on Moss (MOSS’22)"; a bare "MOSS 2022" is a name and a year."""
    plain = text.plain
    if (tag := read_tag(plain)) and tag.year and (rest := re.sub(_YEAR, "", plain).strip()) == tag.short:
        return Venue(Text(rest), "", tag.year)
    year = year_in(plain)
    for match in (*_BRACKETED.finditer(plain), _TRAILING.search(plain), _LEADING.match(plain)):
        tag = read_tag(match[1]) if match and len(match[0]) < len(plain) - 3 else None
        if (
            match
            and match.re is _LEADING
            and tag
            and not tag.year
            and not _abbreviates(tag.short, plain[match.end() :])
        ):
            continue  # "JACC: Heart Failure"
        if match and tag and (match.re is _BRACKETED or (_is_acronym(tag.short) and (tag.year or len(plain) > 30))):
            after = text[match.end() :]
            if match.re is _BRACKETED and after.plain.lstrip()[:1] in ",.":  # The acronym closes the name.
                after = Text()
            return Venue((text[: match.start()] + after).strip(" ,."), tag.short, tag.year or year)
    return Venue(text, "", year)


def _abbreviates(short: str, name: str) -> bool:
    capitals = iter(name)
    return "conference" in vocabulary("words").found(name) or all(char in capitals for char in short if char.isupper())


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
