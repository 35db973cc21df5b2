"""The YAML from which RenderCV 2 typesets a whole CV."""

import re
from datetime import date
from typing import Any

from cvformat.formats.private import public
from cvformat.formats.yaml_works import dump_yaml
from cvformat.model import Funding, Name, PartialDate, Post, Record, Report, Text, Work
from cvformat.normalize.matching import same_person
from cvformat.styling.blocks import printable
from cvformat.styling.links import further_links, safe_address
from cvformat.styling.owner import owner_name

# RenderCV reads Markdown, and runs "#name(...)" and "$$...$$" as Typst code. For those it has no escape, so a word
# joiner, which is invisible, keeps them text.
_SPECIAL = re.compile(r"([\\*_\[\]])|(?<=[#$<&])(?=\S)|^(?=[=+!-]|\d+\. )")
_WEB_ADDRESS = re.compile(r"https?://[\w.-]+\.[a-z]+(?:[/?#].{0,1900})?")


def write(record: Record, report: Report, *, emails: bool = False) -> str:
    person, owner = record.person, owner_name(record)
    newest = sorted(map(public, record.works), key=lambda work: (bool(work.status), work.year or 0), reverse=True)
    sections = {
        "education": list(map(_degree, person.education)),
        "experience": [_post(post, company=post.organization, position=post.role) for post in person.employment],
        "grants": list(map(_grant, person.funding)),
        "awards": [_post(post, name=_joined(post.role, post.organization)) for post in person.distinctions],
        "service": [_post(post, name=_joined(post.role, post.organization)) for post in person.service],
        "publications": [_publication(work, owner) for work in newest],
    }
    cv: dict[str, Any] = {"name": re.sub(r'["\\#$`*_<>\[\]/]', "", printable(str(owner or "")))}
    if emails:
        cv["email"] = next((text for text in person.emails if re.fullmatch(r"[\w.+-]+@[\w.-]+\.\w+", text)), "")
        cv["website"] = next(filter(_WEB_ADDRESS.fullmatch, (safe_address(link.url) for link in person.links)), "")
    if re.fullmatch(r"(?:\d{4}-){3}\d{3}[\dX]", person.orcid):
        cv["social_networks"] = [{"network": "ORCID", "username": person.orcid}]
    cv["sections"] = _stated(sections)
    return dump_yaml({"cv": _stated(cv), "design": {"theme": "classic"}})


def _post(post: Post, **named: str) -> dict[str, Any]:
    advisor, thesis = post.advisor and f"Advisor: {post.advisor}", post.thesis and f"Thesis: {post.thesis}"
    details = {
        "location": _escape(_joined(post.city, post.region, post.country)),
        "highlights": [_escape(text) for text in (post.department, thesis, advisor) if text],
    }
    return (
        {key: _escape(text) for key, text in named.items()}
        | _period(post, lasts="name" not in named)
        | _stated(details)
    )


def _degree(post: Post) -> dict[str, Any]:
    if 0 < len(post.role) < 7:  # RenderCV's column for it is no wider.
        return _post(post, institution=post.organization, area=post.subject, degree=post.role)
    return _post(post, institution=post.organization, area=_joined(post.role, post.subject))


def _grant(grant: Funding) -> dict[str, Any]:
    amount = f"{int(grant.amount):,}" if grant.amount.isdecimal() and len(grant.amount) < 20 else grant.amount
    details = _joined(grant.title and grant.funder, grant.number, grant.role, f"{grant.currency} {amount}".strip())
    return {"name": _escape(grant.title or grant.funder)} | _period(grant) | _stated({"summary": _escape(details)})


def _period(item: Post | Funding, *, lasts: bool = False) -> dict[str, Any]:
    """RenderCV takes a start alone to last until now, which holds of a degree or a job, not of a prize."""
    start, end = _date(item.start), _date(item.end)
    if start and end and start != end:
        return {"start_date": start, "end_date": end} if str(start) < str(end) else {"date": f"{start} – {end}"}
    return _stated({"start_date" if lasts and not end and str(start) < str(date.today()) else "date": start or end})


def _date(when: PartialDate | None) -> str | int:
    if when is None or when.year not in range(1000, 10000):
        return ""
    return f"{when.year}-{when.month:02}" if when.month else when.year or ""


def _publication(work: Work, owner: Name | None) -> dict[str, Any]:
    names = []
    for person in work.authors or work.editors:
        name = _escape(str(person.name))
        name = f"**{name}**" if owner and name and same_person(person.name, owner) else name
        names.append(
            name + _escape("".join(mark for mark in person.marks if len(mark) < 3)) + " (ed.)" * (not work.authors)
        )
    if work.authors_cut_at is not None:
        names.insert(work.authors_cut_at, "…" if work.authors_cut_at < len(names) else "et al.")
    venue = work.venue.plain or work.venue_short or work.event or _joined(work.genre, work.publisher)
    numbers = work.volume + (f"({work.issue})" if work.issue else "")
    doi = work.doi if re.fullmatch(r"10\.[\w./:;-]{1,200}", work.doi) else ""
    addresses = (link.url for link in further_links(Text(), work, ()) if _WEB_ADDRESS.fullmatch(link.url))
    details = {
        "journal": _escape(_joined(venue, numbers, work.pages.replace("-", "–"), work.status)),
        "date": _date(work.issued),
        "doi": doi,
        "url": "" if doi else next(addresses, ""),
        "summary": _escape("; ".join(work.awards)),
    }
    return {"title": _escape(work.title.plain), "authors": names} | _stated(details)


def _escape(text: str) -> str:
    line = " ".join(printable(text).replace("`", "‘").split())
    return _SPECIAL.sub(lambda match: f"\\{match[1]}" if match[1] else "\u2060", line)


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _stated(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}
