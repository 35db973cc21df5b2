"""All that a CV says of its owner, put together."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cvformat.documents.document import Document, Line
from cvformat.extract.person import contact
from cvformat.extract.person.activities import read_distinction, read_service
from cvformat.extract.person.funding import read_grant
from cvformat.extract.person.items import split_items
from cvformat.extract.person.lists import Listing, listings, unheaded
from cvformat.extract.person.owner import other_names
from cvformat.extract.person.periods import is_ambiguous, month_comes_first
from cvformat.extract.person.posts import origin_of, read_posts
from cvformat.extract.person.rows import Row, read_rows
from cvformat.extract.person.words import meanings
from cvformat.extract.sections import Kind, Section, split_sections
from cvformat.model import Funding, Name, Origin, Person, Post, Report


@dataclass
class _Found:
    education: list[Post] = field(default_factory=list)
    employment: list[Post] = field(default_factory=list)
    funding: list[Funding] = field(default_factory=list)
    distinctions: list[Post] = field(default_factory=list)
    service: list[Post] = field(default_factory=list)
    unread: list[Origin] = field(default_factory=list)


def read_person(
    document: Document, name: Name | None, report: Report, sections: Sequence[Section] | None = None
) -> Person:
    """What the document says of its owner, who is called `name`. Give `sections` where they are at hand."""
    sections = split_sections(document) if sections is None else sections
    own = contact.own_lines(document, sections)
    lists = listings(sections)
    month_first = month_comes_first("\n".join(line.text.plain for listing in lists for line in listing.lines))
    found = _Found()
    for listing in lists:
        rows = read_rows(listing.lines, month_first)
        if listing.kind in (Kind.EDUCATION, Kind.EMPLOYMENT):
            _add_posts(rows, listing, any(other.kind is Kind.EDUCATION for other in lists), found)
        else:
            dollar = "USD"
            if listing.kind is Kind.FUNDING and any(
                "other-dollar" in meanings("money", line.text.plain[:300]) for line in (*own, *listing.lines)
            ):
                dollar = ""
            for item in split_items(rows):
                _add_item(item, listing, name, dollar, found)
    _add_unheaded(sections, month_first, found)
    _tell(found.unread, [line for listing in lists for line in listing.lines] if month_first is None else [], report)
    return Person(
        name=name,
        other_names=other_names(document, name) if name else (),
        orcid=contact.find_id(own, sections, report),
        emails=contact.find_emails(own, document, name),
        links=contact.find_links(own, name),
        education=_once_each(found.education),
        employment=_once_each(found.employment),
        funding=tuple(dict.fromkeys(found.funding)),
        distinctions=tuple(dict.fromkeys(found.distinctions)),
        service=tuple(dict.fromkeys(found.service)),
    )


def _add_posts(rows: Sequence[Row], listing: Listing, has_education: bool, found: _Found) -> None:
    for post, is_education, sure, _ in read_posts(
        rows, studies=None if listing.mixed else listing.kind is Kind.EDUCATION
    ):
        retold = is_education and has_education and listing.kind is Kind.EMPLOYMENT and not listing.mixed
        if sure and not retold:
            (found.education if is_education else found.employment).append(post)
        else:
            found.unread += post.origins


def _add_unheaded(sections: Sequence[Section], month_first: bool | None, found: _Found) -> None:
    """Degrees or jobs from outside their sections, where the CV has none. Only two or more complete ones count.

    The present job counts in any case, since many CVs give it only below the name.
    """
    if found.education and found.employment:
        sections = sections[:1]
    readings = [
        reading
        for listing in unheaded(sections)
        for reading in read_posts(read_rows(listing.lines, month_first), studies=None)
        if reading.complete
    ]
    for posts, is_education in ((found.education, True), (found.employment, False)):
        if not posts and len(readings) > 1:
            posts += [reading.post for reading in readings if reading.education == is_education]
    if all(post.end for post in found.employment):
        found.employment[:0] = [post for post, education, *_ in readings if not education and not post.end][:1]


def _add_item(rows: Sequence[Row], listing: Listing, owner: Name | None, dollar: str, found: _Found) -> None:
    if listing.kind is Kind.SERVICE and (posts := read_service(rows, listing.heading)):
        found.service += posts
    elif listing.kind is Kind.FUNDING and (grant := read_grant(rows, owner, dollar)):
        found.funding.append(grant)
    elif (
        listing.kind is not Kind.SERVICE
        and (prize := read_distinction(rows))
        and (listing.kind is Kind.DISTINCTIONS or "prize" in meanings("awards", prize.role))
    ):
        found.distinctions.append(prize)
    else:
        found.unread += origin_of(rows)


def _once_each(posts: Sequence[Post]) -> tuple[Post, ...]:
    """The posts without those that a later section, such as "Research experience", tells of again."""
    kept: dict[tuple[object, ...], Post] = {}
    for post in posts:
        years = (date.year if date else None for date in (post.start, post.end))
        role = "".join(filter(str.isalpha, post.role.lower()))
        kept.setdefault((role, post.organization.lower(), post.subject if role[:1] in ("b", "m") else "", *years), post)
    dated = {key[:2] for key, post in kept.items() if post.start or post.end}
    return tuple(post for key, post in kept.items() if post.start or post.end or key[:2] not in dated)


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
