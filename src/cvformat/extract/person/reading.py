"""All that a CV says of its owner, put together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from cvformat.documents.document import Document, Line
from cvformat.extract.person import contact
from cvformat.extract.person.activities import read_distinction, read_service
from cvformat.extract.person.funding import read_grant
from cvformat.extract.person.items import split_items
from cvformat.extract.person.lists import Listing, listings, perhaps_jobs, under_teaching, unheaded
from cvformat.extract.person.owner import other_names
from cvformat.extract.person.periods import is_ambiguous, month_comes_first
from cvformat.extract.person.posts import Reading, origin_of, read_posts
from cvformat.extract.person.rows import Row, read_rows
from cvformat.extract.person.sections import Kind, Section, split_sections
from cvformat.extract.person.words import degree_level, is_prize, meanings, terms
from cvformat.model import Funding, Name, Origin, Person, Post, Report

_DOCTORATE = re.compile(r"(?i)ph\.? ?d|d\.? ?phil|do[ctu]{1,2}tor|^dr\b|promotion")
_EXPERIENCE = re.compile(r"(?i)exp[eé]rien")


@dataclass
class _Found:
    education: list[Post] = field(default_factory=list)
    employment: list[Post] = field(default_factory=list)
    jobs_among_degrees: list[Post] = field(default_factory=list)  # They are in `employment` too.
    degrees_among_jobs: list[Post] = field(default_factory=list)  # Most tell again what "Education" has.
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
    has_education = any(listing.kind is Kind.EDUCATION for listing in lists)
    for listing in lists:
        rows = read_rows(listing.lines, month_first)
        if listing.kind in (Kind.EDUCATION, Kind.EMPLOYMENT):
            _add_posts(rows, listing, has_education, found)
        else:
            dollar = _dollar([*own, *listing.lines]) if listing.kind is Kind.FUNDING else ""
            for item in split_items(rows):
                _add_item(item, listing, name, dollar, found)
    found.employment = [job for job in found.employment if not _is_told_among_jobs(job, found)]
    _add_untold_doctorates(found)
    _add_unheaded(sections, month_first, found)
    _add_further_jobs(sections, lists, month_first, found)
    _tell(found.unread, [line for listing in lists for line in listing.lines] if month_first is None else [], report)
    return Person(
        name=name,
        other_names=other_names(document, name) if name else (),
        orcid=contact.find_id(own, sections, report),
        emails=contact.find_emails(own, document, name),
        links=contact.find_links(own, name),
        education=_without_summaries(_once_each(found.education)),
        employment=_once_each(found.employment),
        funding=tuple(dict.fromkeys(found.funding)),
        distinctions=tuple(dict.fromkeys(found.distinctions)),
        service=tuple(dict.fromkeys(found.service)),
    )


def _add_posts(rows: Sequence[Row], listing: Listing, has_education: bool, found: _Found) -> None:
    readings = read_posts(rows, studies=None if listing.mixed else listing.kind is Kind.EDUCATION)
    is_further = bool(found.education if listing.kind is Kind.EDUCATION else found.employment)
    of_courses_or_projects = is_further and sum(reading.titled for reading in readings) * 2 < len(readings)
    is_undated = not any(reading.post.start or reading.post.end for reading in readings)
    of_skills = is_further and is_undated and _EXPERIENCE.search(listing.heading) and _are_dated(found.employment)
    earlier = {True: tuple(found.education), False: tuple(found.employment)}
    for post, is_education, sure, _, titled in readings:
        if any(_tells_again(post, other) for other in earlier[is_education]):
            continue
        retold = is_education and has_education and listing.kind is Kind.EMPLOYMENT and not listing.mixed
        if sure and not retold and not of_skills and (titled or not of_courses_or_projects):
            (found.education if is_education else found.employment).append(post)
            if not is_education and listing.kind is Kind.EDUCATION and not listing.mixed:
                found.jobs_among_degrees.append(post)
        elif sure and retold and post.organization and post.start:
            found.degrees_among_jobs.append(post)
        else:
            found.unread += post.origins


def _add_untold_doctorates(found: _Found) -> None:
    """A doctorate among the jobs counts where the list of degrees has none."""
    has_one = any(_DOCTORATE.search(degree.role) or not degree.role for degree in found.education)
    for degree in found.degrees_among_jobs:
        if _DOCTORATE.search(degree.role) and not has_one:
            found.education.append(degree)
        else:
            found.unread += degree.origins


def _are_dated(posts: Sequence[Post]) -> bool:
    return sum(bool(post.start or post.end) for post in posts) > 1


def _years(post: Post) -> tuple[int | None, ...]:
    return tuple(date.year if date else None for date in (post.start, post.end))


def _is_told_among_jobs(job: Post, found: _Found) -> bool:
    """Whether a job under "Education", such as a postdoc, is also in a list of jobs in other words."""
    if not (job.start and job.organization) or job not in found.jobs_among_degrees:
        return False
    return any(
        _years(other) == _years(job)
        and other.role[:4].lower() == job.role[:4].lower()
        and other.organization[:12] == job.organization[:12]
        for other in found.employment
        if other not in found.jobs_among_degrees
    )


def _tells_again(post: Post, earlier: Post) -> bool:
    """Whether a post is one of an earlier list, perhaps with its role shortened."""
    if not (post.role and post.organization) or post.organization != earlier.organization:
        return False
    if not earlier.role.startswith(post.role):
        return False
    own, other = (post.start, earlier.start) if post.start else (post.end, earlier.end)
    same_end = not (post.end and earlier.end) or post.end.year == earlier.end.year
    return bool(own and other and own.year == other.year) and same_end and post.subject in ("", earlier.subject)


def _add_unheaded(sections: Sequence[Section], month_first: bool | None, found: _Found) -> None:
    """Complete posts from outside their sections.

    Where the CV has no degrees, or no jobs, two or more of any kind count. Otherwise only academic appointments do,
    such as the present one, which many CVs give only below the name.
    """
    readings = [
        reading
        for listing in unheaded(sections, teaching=not found.employment)
        for reading in _believed(read_posts(read_rows(listing.lines, month_first), studies=None), listing.heading)
    ]
    jobs = [reading.post for reading in readings if not reading.education]
    if not found.education and len(readings) > 1:
        found.education += [reading.post for reading in readings if reading.education]
    if found.employment:
        jobs = [job for job in jobs if "lasting" not in meanings("lists", job.role) or job.start != job.end]
    if found.employment or len(readings) < 2:
        known = {post.start.year for post in found.employment if post.start}
        jobs = [
            job
            for job in jobs
            if meanings("lists", job.role) & {"job", "lasting"} and job.start and job.start.year not in known
        ]
    found.employment += jobs


def _add_further_jobs(
    sections: Sequence[Section], lists: Sequence[Listing], month_first: bool | None, found: _Found
) -> None:
    """Jobs that stand apart from the list of jobs: under "Research", and appointments under "Teaching".

    Most of what "Teaching" lists is courses given during a job or a degree, so only other institutions count.
    """
    read = {line.at for listing in lists for line in listing.lines}
    read |= {origin.at for post in (*found.education, *found.employment) for origin in post.origins}

    def jobs(listing: Listing) -> list[Reading]:
        readings = read_posts(read_rows(listing.lines, month_first), studies=False)
        return [one for one in readings if not one.education and one.post.origins[0].at not in read]

    for listing in perhaps_jobs(sections):
        readings = jobs(listing)
        if sum(one.complete for one in readings) * 2 >= max(len(readings), 3):
            found.employment += [one.post for one in _believed(readings, listing.heading)]
    known = {word for post in (*found.education, *found.employment) for word in _proper_names(post.organization)}
    for listing in under_teaching(sections) if known else ():
        found.employment += [one.post for one in jobs(listing) if _is_appointment(one, known)]


def _proper_names(organization: str) -> set[str]:
    """The words that tell an organisation from others, and its initials."""
    names = {organization[word.start : word.end] for word in terms(organization) if word.meaning in ("", "known-org")}
    return {name.lower() for name in (*names, "".join(filter(str.isupper, organization)))}


def _is_appointment(reading: Reading, known: set[str]) -> bool:
    """Whether a reading has a teacher's rank, and years at a school or university that no other post names."""
    post, said = reading.post, meanings("lists", reading.post.role)
    is_rank = ("lasting" in said and "stay" not in said and "Director" not in post.role) or post.role.startswith(
        ("Adjunct ", "Instructor")
    )
    is_school = any(word.meaning in ("university", "org", "unit") for word in terms(post.organization))
    start, end = _years(post)
    is_new = known.isdisjoint(_proper_names(post.organization))
    return reading.complete and is_rank and is_school and is_new and start is not None and start != end


def _believed(readings: Sequence[Reading], heading: str) -> list[Reading]:
    """The complete posts; where they make a list of posts, its other dated ones too."""
    complete = [reading for reading in readings if reading.complete]
    if len(complete) < max(1 if "both" in meanings("lists", heading) else 2, len(readings) / 3):
        return complete
    return [one for one in readings if one.sure and one.post.role and (one.post.start or one.post.end)]


def _add_item(rows: Sequence[Row], listing: Listing, owner: Name | None, dollar: str, found: _Found) -> None:
    if listing.kind is Kind.SERVICE:
        posts = read_service(rows, listing.heading)
        found.service += posts
        found.unread += () if posts else origin_of(rows)
        return
    grant = read_grant(rows, owner, dollar) if listing.kind is Kind.FUNDING else None
    prize = read_distinction(rows)
    if prize and listing.kind is Kind.FUNDING and not is_prize(prize.role):
        prize = None
    if grant and not (prize and _is_honour(grant, listing.heading)):
        found.funding.append(grant)
    elif prize:
        found.distinctions.append(prize)
    else:
        found.unread += origin_of(rows)


def _is_honour(grant: Funding, heading: str) -> bool:
    """Whether an entry under "Grants and awards" is one of the awards."""
    is_award = grant.title.endswith(("Award", "Prize", "Medal")) and not (grant.number or grant.role)
    return is_award and not meanings("awards", heading).isdisjoint(("prizes", "honour"))


def _dollar(lines: Sequence[Line]) -> str:
    """The currency that "$" stands for: none, where the lines name a country with a dollar or peso of its own."""
    return "" if any("other-dollar" in meanings("money", line.text.plain[:300]) for line in lines) else "USD"


def _once_each(posts: Sequence[Post]) -> tuple[Post, ...]:
    """The posts without those that a later section, such as "Research experience", tells of again."""
    kept: dict[tuple[object, ...], Post] = {}
    for post in posts:
        role = "".join(filter(str.isalpha, post.role.partition(" (")[0].lower()))
        subject = post.subject if role[:1] in ("b", "m") or len(role) == 2 else ""
        kept.setdefault((role, post.organization.lower(), subject, *_years(post)), post)
    dated = {key[:2] for key, post in kept.items() if post.start or post.end}
    return tuple(post for key, post in kept.items() if post.start or post.end or key[:2] not in dated)


def _without_summaries(degrees: Sequence[Post]) -> tuple[Post, ...]:
    """The degrees without those that only give the last year of an earlier one, as a biography does."""
    subjects: dict[tuple[str, str, int | None], str] = {}
    kept = []
    for post in degrees:
        key = (degree_level(post.role), post.organization, _years(post)[1])
        if post.start and post.end:
            subjects.setdefault(key, post.subject)
        if post.start or key not in subjects or post.subject not in ("", subjects[key]):
            kept.append(post)
    return tuple(kept)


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
