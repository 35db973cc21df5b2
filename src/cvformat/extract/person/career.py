"""Which of the posts that a CV's sections tell of are its owner's degrees and jobs, each once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from cvformat.extract.fields.reading import Reading
from cvformat.extract.person.posts import Candidate, dated, read_posts
from cvformat.extract.person.rows import read_rows
from cvformat.extract.person.sections import POSTS, Section, chance
from cvformat.extract.person.tagged import origin_of, period_of, value_of
from cvformat.extract.person.words import degree_level, meanings, terms
from cvformat.extract.structure.entry import Kind
from cvformat.extract.structure.headings import Topic
from cvformat.model import Origin, Post

_MOST_UNLISTED = 120  # Lines of a section.
_KINDS = (Kind.EDUCATION, Kind.EMPLOYMENT)
# How probable the network must find a post: in the first list of its kind, in a further one, and elsewhere.
_FIRST, _FURTHER, _UNLISTED = 0.2, 0.4, 0.7


def read_career(
    sections: Sequence[Section], month_first: bool | None, unread: list[Origin]
) -> tuple[list[Post], list[Post]]:
    """The degrees and the jobs. What stands in their lists and is neither goes into `unread`."""
    found: dict[bool, list[Post]] = {True: [], False: []}
    strays: list[Candidate] = []  # These count only where no list of their own kind tells of them.
    for section in (section for section in sections if section.topic in POSTS):
        earlier = {kind: tuple(posts) for kind, posts in found.items()}
        studies = None if section.is_mixed else section.topic is Topic.EDUCATION
        candidates = read_posts(read_rows(section.lines, month_first), studies=studies)
        is_titled = sum(each.titled for each in candidates) * 2 >= len(candidates)
        is_dated = any(each.post.start or each.post.end for each in candidates)
        for each, probability in zip(candidates, _probabilities(candidates, section), strict=True):
            others = earlier[each.education]
            if others:  # A further list is often of projects, courses or skills.
                is_like = (each.titled or is_titled) and (is_dated or not any(other.start for other in others))
                believed = is_like and (probability > _FURTHER or (each.complete and probability > _FIRST))
            else:
                believed = each.complete or probability > _FIRST
            if not (each.sure and believed):
                unread += each.post.origins
            elif studies not in (None, each.education):
                strays.append(each)
            elif not any(_is_same(each.post, other) for other in others):
                found[each.education].append(each.post)
    for index, section in enumerate(sections):
        strays += _unlisted(
            section, month_first, [*found[True], *found[False]], has_jobs=bool(found[False]), at_top=index < 2
        )
    listed = {kind: tuple(posts) for kind, posts in found.items()}
    for each in strays:
        if not any(_overlaps(each, other) for other in listed[each.education]):
            found[each.education].append(each.post)
    return _without_summaries(_once_each(found[True])), _once_each(found[False])


def _unlisted(
    section: Section, month_first: bool | None, known: Sequence[Post], *, has_jobs: bool, at_top: bool
) -> Iterator[Candidate]:
    """The complete posts under other headings: those of which the network is sure, and academic appointments.

    The present one often stands only below the name. Most of what "Teaching" lists is courses given during a job
    or a degree, so only other institutions count there.
    """
    said = meanings("lists", section.named)
    is_teaching = "teaching" in said and section.topic is Topic.OTHER
    is_open = section.topic is Topic.UNKNOWN or bool(said & {"life", "both"}) or not (has_jobs or is_teaching)
    is_likely = is_open and any(chance(entry, *_KINDS) > _UNLISTED for entry in section.entries)
    if (
        section.topic in POSTS
        or "not-posts" in said
        or not (is_likely or is_teaching or (at_top and section.topic is Topic.UNKNOWN))
    ):
        return
    candidates = read_posts(read_rows(section.lines[:_MOST_UNLISTED], month_first), studies=None)
    for each, probability in zip(candidates, _probabilities(candidates, section), strict=True):
        rank = meanings("lists", each.post.role)
        is_appointment = "lasting" in rank and "stay" not in rank and each.post.start is not None
        if is_teaching:
            names = _proper_names(each.post.organization)
            is_appointment &= all(names.isdisjoint(_proper_names(post.organization)) for post in known)
        if each.complete and ((is_likely and probability > _UNLISTED) or (is_appointment and (at_top or is_teaching))):
            yield each


def _proper_names(organization: str) -> set[str]:
    """The words that tell an organisation from others, and its initials."""
    names = {organization[word.start : word.end] for word in terms(organization) if word.meaning in ("", "known-org")}
    return {name.lower() for name in (*names, "".join(filter(str.isupper, organization)))}


def given_post(reading: Reading, month_first: bool | None) -> Post:
    """The post whose parts a second reader has marked, with the address and the advisor that its lines give."""
    is_degree = reading.category is Kind.EDUCATION
    candidates = read_posts(read_rows(reading.entry.lines, month_first), studies=is_degree)
    post = candidates[0].post if len(candidates) == 1 else Post()
    role, organization, subject = (value_of(reading, name) for name in ("title", "publisher", "genre"))
    subject = "" if subject == post.department else subject
    post = replace(post, role=role, organization=organization, subject=subject or post.subject, start=None, end=None)
    period = period_of(reading, month_first) if value_of(reading, "date") else None
    if period and value_of(reading, "date").endswith(("-", "–", "—")):
        period = period._replace(lone=False)
    return dated(replace(post, origins=origin_of(reading)), period, education=is_degree)


def _probabilities(candidates: Sequence[Candidate], section: Section) -> list[float]:
    """How likely the network for structure finds it that each is a post, by its own lines or else by its list."""
    ends = {line.text.plain[-30:]: chance(entry, *_KINDS) for entry in section.entries for line in entry.lines}
    own = [
        max((ends[end] for line in each.post.origins[0].text.split("\n") if (end := line[-30:]) in ends), default=None)
        for each in candidates
    ]
    usual = fmean([each for each in own if each is not None] or [1.0])
    return [usual if each is None else each for each in own]


def _years(post: Post) -> tuple[int | None, ...]:
    return tuple(date.year if date else None for date in (post.start, post.end))


def _overlaps(candidate: Candidate, other: Post) -> bool:
    """Whether a post from outside its list may be one of that list in other words."""
    post = candidate.post
    if candidate.education:
        return degree_level(post.role) == degree_level(other.role) or not other.role
    return _years(post)[0] == _years(other)[0]


def _is_same(post: Post, earlier: Post) -> bool:
    """Whether a post is one of an earlier list, perhaps with its role shortened."""
    if not (post.role and post.organization) or post.organization != earlier.organization:
        return False
    if not earlier.role.startswith(post.role):
        return False
    own, other = (post.start, earlier.start) if post.start else (post.end, earlier.end)
    same_end = not (post.end and earlier.end) or post.end.year == earlier.end.year
    return bool(own and other and own.year == other.year) and same_end and post.subject in ("", earlier.subject)


def _once_each(posts: Sequence[Post]) -> list[Post]:
    """The posts without those that a later section, such as "Research experience", tells of again."""
    kept: dict[tuple[object, ...], Post] = {}
    for post in posts:
        role = "".join(filter(str.isalpha, post.role.partition(" (")[0].lower()))
        subject = post.subject if role[:1] in ("b", "m") or len(role) == 2 else ""
        kept.setdefault((role, post.organization.lower(), subject, *_years(post)), post)
    dated = {key[:2] for key, post in kept.items() if post.start or post.end}
    return [post for key, post in kept.items() if post.start or post.end or key[:2] not in dated]


def _without_summaries(degrees: Sequence[Post]) -> list[Post]:
    """The degrees without those that only give the last year of another, as a biography does."""
    whole = {(degree_level(post.role), post.organization, _years(post)[1]): post for post in degrees if post.start}
    return [
        post
        for post in degrees
        if post.start
        or not (other := whole.get((degree_level(post.role), post.organization, _years(post)[1])))
        or post.subject not in ("", other.subject)
    ]
