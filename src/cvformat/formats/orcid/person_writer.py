"""A person's details, posts and funding as parts of a `record:record`."""

import re
from collections.abc import Sequence

from cvformat.formats.orcid.elements import Element, add, add_date, add_identifiers, add_text
from cvformat.formats.orcid.tally import Problem, Subject, Tally
from cvformat.formats.orcid.values import NO_TITLE, date_parts, fitted, item_of, one_line, web_address
from cvformat.formats.orcid.vocabulary import FINER_KINDS
from cvformat.formats.orcid.works import Identifier
from cvformat.model import Funding, Person, Post

_NO_ORGANIZATION = Problem(
    "orcid-left-out",
    "ORCID cannot hold a post, distinction or grant without an organisation, so it is left out",
    "name the organisation in the entry",
)
_NO_AMOUNT = Problem("orcid-left-out", "a record's funding summary has no place for the amount or your role")
_NO_THESIS = Problem("orcid-left-out", "ORCID has no place for a degree's thesis or advisor", warns=False)
_BAD_EMAIL = Problem("orcid-left-out", "an e-mail address that is not well formed is left out")
_EMAIL = re.compile(r"[^@\s]{1,64}@[^@.\s]{1,63}\.[^@\s]{1,190}")
_NAME_LIMIT, _LONG_LIMIT = 150, 4000


def add_person(record: Element, person: Person, tally: Tally, *, emails: bool) -> None:
    element = add(record, "person:person")
    if person.name and one_line(person.name):
        item, name = Subject(str(person.name)), add(element, "person:name")
        given, family = one_line(person.name.given), one_line(f"{person.name.surname} {person.name.suffix}")
        if not given:  # ORCID keeps a single name as the given name.
            given, family = family, ""
        add_text(name, "personal-details:given-names", fitted(given, _NAME_LIMIT, item, tally))
        add_text(name, "personal-details:family-name", fitted(family, _NAME_LIMIT, item, tally))
    if others := [fitted(name, 255, Subject(str(name)), tally) for name in person.other_names if one_line(name)]:
        names = add(element, "other-name:other-names")
        for other in others:
            add_text(add(names, "other-name:other-name"), "other-name:content", other)
    if links := [(link.name, url) for link in person.links if (url := web_address(link.url, Subject(link.url), tally))]:
        urls = add(element, "researcher-url:researcher-urls")
        for label, url in links:
            entry = add(urls, "researcher-url:researcher-url")
            add_text(entry, "researcher-url:url-name", fitted(label, 350, Subject(url), tally))
            add_text(entry, "researcher-url:url", url)
    addresses = add(element, "email:emails")  # Required, even when empty.
    for address in map(one_line, person.emails if emails else ()):
        if _EMAIL.fullmatch(address):
            add_text(add(addresses, "email:email"), "email:email", address)
        else:
            tally.add(_BAD_EMAIL, Subject(address))


def add_activities(activities: Element, person: Person, tally: Tally) -> dict[Element, Subject]:
    """Add the sections of posts and funding. Gives each summary with the item that it stands for."""
    lists = {
        "distinction": person.distinctions,
        "education": person.education,
        "employment": person.employment,
        "service": person.service,
    }
    sections: dict[str, list[Post]] = {"funding": []}
    for kind, posts in lists.items():
        for post in posts:
            sections.setdefault(post.type if post.type == FINER_KINDS.get(kind) else kind, []).append(post)
    written: dict[Element, Subject] = {}
    for kind in sorted(sections):  # The schema fixes the order, and it is the alphabet's.
        if kind == "funding":
            written |= _add_funding(activities, person.funding, tally)
        else:
            written |= _add_posts(activities, kind, sections[kind], tally)
    return written


def _add_posts(activities: Element, kind: str, posts: Sequence[Post], tally: Tally) -> dict[Element, Subject]:
    written: dict[Element, Subject] = {}
    section = None
    for post in posts:
        item = item_of(post)
        if not one_line(post.organization):
            tally.add(_NO_ORGANIZATION, item)
            continue
        if post.thesis or post.advisor:
            tally.add(_NO_THESIS, item)
        section = add(activities, f"activities:{kind}s") if section is None else section
        group = add(section, "activities:affiliation-group")
        add_identifiers(group, ())
        summary = add(group, f"{kind}:{kind}-summary")
        role = ", ".join(filter(None, (post.role, post.subject)))
        add_text(summary, "common:department-name", fitted(post.department, _LONG_LIMIT, item, tally))
        add_text(summary, "common:role-title", fitted(role, _LONG_LIMIT, item, tally))
        add_date(summary, "common:start-date", date_parts(post.start, item, tally))
        add_date(summary, "common:end-date", date_parts(post.end, item, tally))
        _add_organization(summary, post, item, tally)
        add_text(summary, "common:url", web_address(post.url, item, tally))
        written[summary] = item
    return written


def _add_funding(activities: Element, grants: Sequence[Funding], tally: Tally) -> dict[Element, Subject]:
    written: dict[Element, Subject] = {}
    section = None
    for grant in grants:
        item = item_of(grant)
        if not one_line(grant.title) or not one_line(grant.funder):
            tally.add(_NO_ORGANIZATION if one_line(grant.title) else NO_TITLE, item)
            continue
        if grant.amount or grant.role:
            tally.add(_NO_AMOUNT, item)
        numbers = [Identifier("grant_number", number)] if (number := one_line(grant.number)) else []
        section = add(activities, "activities:fundings") if section is None else section
        group = add(section, "activities:group")
        add_identifiers(group, numbers)
        summary = add(group, "funding:funding-summary")
        add_text(add(summary, "funding:title"), "common:title", fitted(grant.title, 1000, item, tally))
        if numbers:
            add_identifiers(summary, numbers)
        add_text(summary, "common:url", web_address(grant.url, item, tally))
        add_text(summary, "funding:type", one_line(grant.type) or "grant")
        add_date(summary, "common:start-date", date_parts(grant.start, item, tally))
        add_date(summary, "common:end-date", date_parts(grant.end, item, tally))
        funder = Post(
            organization=grant.funder, organization_id=grant.funder_id, organization_id_source=grant.funder_id_source
        )
        _add_organization(summary, funder, item, tally)
        written[summary] = item
    return written


def _add_organization(summary: Element, post: Post, item: Subject, tally: Tally) -> None:
    organization = add(summary, "common:organization")
    add_text(organization, "common:name", fitted(post.organization, _LONG_LIMIT, item, tally))
    address = add(organization, "common:address")  # Required, even when nothing is known.
    for name, value in (("city", post.city), ("region", post.region), ("country", post.country)):
        add_text(address, f"common:{name}", fitted(value, _LONG_LIMIT, item, tally))
    identifier = fitted(post.organization_id, 500, item, tally)
    source = fitted(post.organization_id_source, 500, item, tally) or ("ROR" if "ror.org/" in identifier else "")
    if identifier and source:
        known = add(organization, "common:disambiguated-organization")
        add_text(known, "common:disambiguated-organization-identifier", identifier)
        add_text(known, "common:disambiguation-source", source)
