"""The owner's ORCID iD, e-mail addresses and web links, as against those of referees and co-authors."""

import re
from collections.abc import Iterator, Sequence

from cvformat.documents.document import Document, Line
from cvformat.extract.person.sections import Section
from cvformat.extract.person.words import meanings
from cvformat.extract.structure.headings import Topic
from cvformat.model import Link, Name, Report, Text
from cvformat.normalize.identifiers import find_orcid, trim_address
from cvformat.normalize.matching import fold

_TOP_LINES = 25
_LONGEST_LINE = 1000
_AT = r"(?:@| ?[\[({]at[\])}] ?)"
_DOT = re.compile(r"(?i) ?[\[({]dot[\])}] ?| dot ")
_EMAIL = re.compile(
    rf"(?i)(?<![\w.+-])([\w.+-]{{1,64}})(?: ?{_AT} ?|( at ))((?:[a-z0-9-]{{1,63}}\.){{1,5}}[a-z]{{2,12}})\b"
)
_URL = re.compile(r"(?:https?://|\bwww\.|\b(?:github|linkedin)\.com/)[^\s<>|]+")
_ID_SHAPE = re.compile(r"(?i)orcid.{0,30}?((?:\d{4}-){3}\d{3}[\dX])")
_PROFILES = {
    "scholar.google.": "Google Scholar",
    "github.com/": "GitHub",
    "gitlab.com/": "GitLab",
    "linkedin.com/in/": "LinkedIn",
    "researchgate.net/profile/": "ResearchGate",
    "dblp.org/pid/": "dblp",
    "semanticscholar.org/author/": "Semantic Scholar",
    "scopus.com/authid/": "Scopus",
    "twitter.com/": "Twitter",
    "//x.com/": "X",
    "bsky.app/profile/": "Bluesky",
}


def own_lines(document: Document, sections: Sequence[Section]) -> list[Line]:
    """The lines that are about the owner: those at the top, under "Contact", and in running headers."""
    lines: list[Line] = []
    at_top = True
    for section in sections:
        is_contact = "contact" in meanings("owner", section.heading)
        at_top = (
            at_top and (section.topic is Topic.UNKNOWN or is_contact or not section.heading) and len(lines) < _TOP_LINES
        )
        if at_top or is_contact:
            shown = section.lines[: _TOP_LINES if section.topic is not Topic.PUBLICATIONS else 3]
            lines += [Line(text=Text(section.heading)), *shown]
    lines += [Line(text=Text(value)) for key, value in document.meta if key == "header"]
    return [line for line in lines if len(line.text) < _LONGEST_LINE]


def find_id(lines: Sequence[Line], sections: Sequence[Section], report: Report) -> str:
    """The iD among the owner's lines, or the only one that the rest of the document has outside its works."""
    rest = [line for s in sections for line in (s.lines[:1] if s.topic is Topic.PUBLICATIONS else s.lines)]
    for candidates in (lines, rest):
        found = {}
        for line in candidates:
            for text in (line.text.plain, *(span.link for span in line.text.spans)):
                if "000" in text:  # Every iD begins so.
                    found[find_orcid(text) or _mistyped(text)] = line
        found.pop("", None)
        if len(found) == 1 or (found and candidates is lines):
            orcid = next(filter(find_orcid, found), "")
            if not orcid:
                text, line = next(iter(found.items()))
                report.warn("bad-orcid", f"the check digit of the ORCID iD {text} is wrong", line.at, "correct the iD")
            return orcid
    return ""


def _mistyped(text: str) -> str:
    match = _ID_SHAPE.search(text)
    return match[1] if match else ""


def find_emails(lines: Sequence[Line], document: Document, name: Name | None) -> tuple[str, ...]:
    """The addresses in the owner's lines; failing that, those anywhere that are made of the owner's name."""
    if own := _emails(lines):
        return own
    family = _letters(name.family) if name else ""
    anywhere = _emails([line for line in document.lines if "@" in line.text.plain and len(line.text) < _LONGEST_LINE])
    return tuple(address for address in anywhere if len(family) > 3 and family in _letters(address.partition("@")[0]))


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, fold(text)))


def _emails(lines: Sequence[Line]) -> tuple[str, ...]:
    found: dict[str, str] = {}
    for line in lines:
        plain = _DOT.sub(".", line.text.plain)
        for text in (plain, *(span.link for span in line.text.spans if span.link.startswith("mailto:"))):
            for mailbox, spelled_at, host in _EMAIL.findall(text):
                if not spelled_at or ("mail" in plain.lower() and not host.startswith("www.")):  # "works at acme.com"
                    found.setdefault(f"{mailbox}@{host}".lower(), f"{mailbox}@{host}")
    return tuple(found.values())


def find_links(lines: Sequence[Line], name: Name | None) -> tuple[Link, ...]:
    family = _letters(name.family) if name else ""
    links: dict[str, Link] = {}
    for shown, url in (address for line in lines for address in _addresses(line.text)):
        key = re.sub(r"^https?://(?:www\.)?", "", url).rstrip("/").lower()
        label = next((label for site, label in _PROFILES.items() if site in url), "")
        is_profile = bool(label) and key.count("/") <= (1 if "git" in key[:3] else 3)
        says_so = ("." in shown and " " not in shown) or bool(meanings("owner", shown) & {"site"})
        is_site = not label and (says_so or (len(family) > 3 and family in key))
        if (is_profile or is_site) and not re.search(
            r"orcid\.org|doi\.org|arxiv\.org/(?:abs|pdf)|\.(?:pdf|bib|png|jpg)$", key
        ):
            links.setdefault(key, Link(name=label or "Website", url=url))
    return tuple(links.values())


def _addresses(text: Text) -> Iterator[tuple[str, str]]:
    """Each web address, after the text that shows it."""
    for run, span in text.runs():
        if span.link.startswith(("http://", "https://")):
            yield run.strip(), span.link
        elif not span.link:
            for url in map(trim_address, _URL.findall(run)):
                yield url, url if url.startswith("http") else f"https://{url}"
