"""A person's details, posts and funding as parts of a `record:record`."""

import re
from itertools import filterfalse

from cvformat.formats.orcid.elements import Content, date_content, identifiers_content
from cvformat.formats.orcid.values import NO_TITLE, Problem, Subject, Tally, one_line
from cvformat.formats.orcid.vocabulary import FINER_KINDS, POST_LISTS
from cvformat.formats.orcid.works import Identifier
from cvformat.model import Funding, Name, Person, Post

_NO_ORGANIZATION = Problem(
    "ORCID cannot hold a post, distinction or grant without an organisation, so it is left out",
    "name the organisation in the entry",
)
_NO_AMOUNT = Problem("a record's funding summary has no place for the amount or your role")
_NO_THESIS = Problem("ORCID has no place for a degree's thesis or advisor", warns=False)
_BAD_EMAIL = Problem("an e-mail address that is not well formed is left out")
_EMAIL = re.compile(r"[^@\s]{1,64}@[^@.\s]{1,63}\.[^@\s]{1,190}")
_NAME_LIMIT, _LONG_LIMIT = 150, 4000


def details(person: Person, tally: Tally, *, emails: bool) -> Content | None:
    addresses = [one_line(address) for address in person.emails if emails]
    if not (person.name or person.other_names or person.links or addresses):
        return None
    name = _name(person.name, Subject(tally, str(person.name))) if person.name and one_line(person.name) else None
    others = [{"content": Subject(tally, str(one)).text(one, 255)} for one in person.other_names if one_line(one)]
    urls = [(link.name, url) for link in person.links if (url := Subject(tally, link.url).url(link.url))]
    links = [{"url-name": Subject(tally, url).text(label, 350), "url": url} for label, url in urls]
    for address in filterfalse(_EMAIL.fullmatch, addresses):
        Subject(tally, address).has(_BAD_EMAIL)
    return {
        "name": name,
        "other-name:other-names": {"other-name": others} if others else None,
        "researcher-url:researcher-urls": {"researcher-url": links} if links else None,
        "email:emails": {"email": [{"email": one} for one in filter(_EMAIL.fullmatch, addresses)]},  # Even if empty.
    }


def _name(name: Name, item: Subject) -> Content:
    given, family = one_line(name.given), one_line(f"{name.surname} {name.suffix}")
    return {  # ORCID keeps a single name as the given name.
        "personal-details:given-names": item.text(given or family, _NAME_LIMIT),
        "personal-details:family-name": item.text(given and family, _NAME_LIMIT),
    }


def activities(person: Person, tally: Tally) -> Content:
    """The sections of posts and funding that have any."""
    lists: dict[str, list[Post]] = {"funding": []}
    for kind, field in POST_LISTS.items():
        for post in getattr(person, field):
            lists.setdefault(post.type if post.type == FINER_KINDS.get(kind) else kind, []).append(post)
    sections: Content = {}
    for kind in sorted(lists):  # The schema fixes the order, and it is the alphabet's.
        if kind == "funding":
            name, groups = "group", [_funding(grant, tally) for grant in person.funding]
        else:
            name, groups = "affiliation-group", [_post(post, kind, tally) for post in lists[kind]]
        if any(groups):
            sections[f"{kind}s"] = {name: groups}
    return sections


def _post(post: Post, kind: str, tally: Tally) -> Content | None:
    if not one_line(post.organization):
        Subject(tally, post).has(_NO_ORGANIZATION)
        return None
    item = tally.writes(post)
    if post.thesis or post.advisor:
        item.has(_NO_THESIS)
    summary = {
        "common:department-name": item.text(post.department, _LONG_LIMIT),
        "common:role-title": item.text(", ".join(filter(None, (post.role, post.subject))), _LONG_LIMIT),
        "common:start-date": date_content(item.date(post.start)),
        "common:end-date": date_content(item.date(post.end)),
        "common:organization": _organization(post, item),
        "common:url": item.url(post.url),
    }
    return {"common:external-ids": {}, f"{kind}:{kind}-summary": summary}


def _funding(grant: Funding, tally: Tally) -> Content | None:
    if not one_line(grant.title) or not one_line(grant.funder):
        Subject(tally, grant).has(_NO_ORGANIZATION if one_line(grant.title) else NO_TITLE)
        return None
    item, number = tally.writes(grant), one_line(grant.number)
    if grant.amount or grant.role:
        item.has(_NO_AMOUNT)
    numbers = identifiers_content([Identifier("grant_number", number)] if number else [])
    funder = Post(
        organization=grant.funder, organization_id=grant.funder_id, organization_id_source=grant.funder_id_source
    )
    summary = {
        "title": {"common:title": item.text(grant.title, 1000)},
        "common:external-ids": numbers if number else None,
        "common:url": item.url(grant.url),
        "type": one_line(grant.type) or "grant",
        "common:start-date": date_content(item.date(grant.start)),
        "common:end-date": date_content(item.date(grant.end)),
        "common:organization": _organization(funder, item),
    }
    return {"common:external-ids": numbers, "funding:funding-summary": summary}


def _organization(post: Post, item: Subject) -> Content:
    identifier = item.text(post.organization_id, 500)
    source = item.text(post.organization_id_source, 500) or ("ROR" if "ror.org/" in identifier else "")
    known = {"disambiguated-organization-identifier": identifier, "disambiguation-source": source}
    return {
        "name": item.text(post.organization, _LONG_LIMIT),
        "address": {part: item.text(getattr(post, part), _LONG_LIMIT) for part in ("city", "region", "country")},
        "disambiguated-organization": known if identifier and source else None,
    }
