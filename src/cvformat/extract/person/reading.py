"""All that a CV says of its owner, put together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cvformat.documents.document import Document, Line
from cvformat.extract.fields.reader import read_fields
from cvformat.extract.fields.reading import Reading
from cvformat.extract.person import contact
from cvformat.extract.person.career import given_post, read_career
from cvformat.extract.person.distinctions import read_distinction
from cvformat.extract.person.funding import is_funded, read_grant
from cvformat.extract.person.items import items_of
from cvformat.extract.person.owner import other_names
from cvformat.extract.person.periods import is_ambiguous, month_comes_first
from cvformat.extract.person.rows import read_rows
from cvformat.extract.person.sections import AWARDS, POSTS, Section, chance, sections_of
from cvformat.extract.person.service import read_service
from cvformat.extract.person.tagged import origin_of
from cvformat.extract.person.words import is_prize, meanings
from cvformat.extract.references import LONGEST_ENTRY
from cvformat.extract.structure.entry import Entry, Kind
from cvformat.extract.structure.headings import Topic, read_heading
from cvformat.extract.structure.outline import Outline
from cvformat.model import Funding, Name, Origin, Person, Post, Report

_JOINT = re.compile(r"(?i),| and |&|/| und | et | y | e ")
# How probable its place must make a grant or prize for an entry to be read: under their headings, and elsewhere.
_LISTED, _UNLISTED = 0.05, 0.7


def read_person(
    document: Document, outline: Outline, name: Name | None, report: Report, given: Sequence[Reading] = ()
) -> Person:
    """What the document says of its owner, who is called `name`. The lines of `given` are read as those say."""
    given = [reading for reading in given if isinstance(reading.category, Kind)]
    sections = sections_of(outline, without={number for reading in given for number in reading.entry.numbers})
    own = contact.own_lines(document, sections)
    listed = [line for each in sections if each.topic in (*POSTS, *AWARDS, Topic.SERVICE) for line in each.lines]
    month_first = month_comes_first("\n".join(line.text.plain for line in listed))
    unread: list[Origin] = []
    education, employment = read_career(sections, month_first, unread)
    awards: list[Funding | Post | None] = []
    for reading in reversed(given):
        if reading.category in (Kind.EDUCATION, Kind.EMPLOYMENT):
            (education if reading.category is Kind.EDUCATION else employment).insert(
                0, given_post(reading, month_first)
            )
        elif reading.category is Kind.GRANT:
            awards.insert(0, read_grant(reading, name, _dollar(own), month_first))
        elif reading.category is Kind.PRIZE:
            awards.insert(0, read_distinction(reading, month_first))
    for section in sections:
        awards += _awards(section, name, own, month_first, unread)
    service = [post for section in sections for post in _service(section, month_first, unread)]
    _tell(unread, listed if month_first is None else [], report)
    return Person(
        name=name,
        other_names=other_names(document, name) if name else (),
        orcid=contact.find_id(own, sections, report),
        emails=contact.find_emails(own, document, name),
        links=contact.find_links(own, name),
        education=education,
        employment=employment,
        funding=tuple(dict.fromkeys(award for award in awards if isinstance(award, Funding))),
        distinctions=tuple(dict.fromkeys(award for award in awards if isinstance(award, Post))),
        service=tuple(dict.fromkeys(service)),
    )


def _awards(
    section: Section, owner: Name | None, own: Sequence[Line], month_first: bool | None, unread: list[Origin]
) -> Iterator[Funding | Post]:
    """The grants and prizes of a section. Elsewhere, they are funded projects, and what the networks are sure of."""
    if section.topic in POSTS:
        return
    is_listed = section.topic in AWARDS
    of_projects = section.topic in (Topic.OTHER, Topic.UNKNOWN) and "projects" in meanings("lists", section.named)
    entries = items_of(section) if is_listed or of_projects else section.entries

    def is_wanted(entry: Entry) -> bool:
        text, probability = entry.text.plain, chance(entry, Kind.GRANT, Kind.PRIZE)
        if is_listed:
            return probability > _LISTED or is_prize(text[:100]) or is_funded(text)
        return is_funded(text) if of_projects else probability > _UNLISTED

    wanted = [len(entry.text) <= LONGEST_ENTRY and is_wanted(entry) for entry in entries]
    if not any(wanted):
        return
    dollar = _dollar([*own, *section.lines])
    parts = filter(None, map(read_heading, _JOINT.split(section.named)))
    topics = {part.kind for part in parts if part.kind in AWARDS}
    for reading in read_fields(entries, owner, wanted):
        if not (is_listed or of_projects or reading.category in (Kind.GRANT, Kind.PRIZE)):
            continue
        grant, prize = read_grant(reading, owner, dollar, month_first), read_distinction(reading, month_first)
        if grant and (of_projects or _is_grant(grant, reading, topics)):
            yield grant
        elif prize and (topics != {Topic.FUNDING} or is_prize(prize.role)):
            yield prize
        elif is_listed:
            unread += origin_of(reading)


def _is_grant(grant: Funding, reading: Reading, topics: set[Topic]) -> bool:
    """Under "Grants and awards", a grant is what has a number or the title of a project."""
    is_project = bool(grant.number or grant.role) or (grant.title.count(" ") > 2 and not is_prize(grant.title))
    if topics == {Topic.FUNDING}:
        return True
    is_quoted = bool(grant.amount) and f"“{grant.title}" in reading.entry.text.plain
    return (reading.category is Kind.GRANT or is_quoted) and (is_project or not topics)


def _service(section: Section, month_first: bool | None, unread: list[Origin]) -> Iterator[Post]:
    whole = set(map(id, section.lines))  # The others begin with a heading in the margin.
    for entry in section.entries if section.topic is Topic.SERVICE else ():
        lines = [
            line if id(line) in whole else replace(line, text=line.text[line.text.plain.find("\t") + 1 :])
            for line in entry.lines
        ]
        rows = [row for row in read_rows(lines, month_first) if row.pieces]
        posts = read_service(rows, section.heading) if rows else []
        unread += [] if posts else [Origin(at=entry.at, text=entry.text.plain)]
        yield from posts


def _dollar(lines: Sequence[Line]) -> str:
    """The currency that "$" stands for: none, where the lines name a country with a dollar or peso of its own."""
    return "" if any("other-dollar" in meanings("money", line.text.plain[:300]) for line in lines) else "USD"


def _tell(unread: Sequence[Origin], lines: Sequence[Line], report: Report) -> None:
    for origin in unread:
        text = origin.text.partition("\n")[0].replace("\t", " ")
        report.note(
            "entry-unread",
            f"cannot read this as a post, grant or distinction: {text[:60]!r}",
            origin.at,
            "give its role or title, organisation and dates",
        )
    if ambiguous := next((line for line in lines if is_ambiguous(line.text.plain)), None):
        report.note(
            "ambiguous-date",
            "nothing shows whether dates such as 03/04/2021 begin with the day or the month, so only the year is kept",
            ambiguous.at,
            "write them as 2021-04-03",
        )
