"""Degrees and jobs, from the rows of an education or employment section."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cvformat.extract.person.clauses import is_title_alone, ranks_below, split_clauses
from cvformat.extract.person.entries import Entry, read_entries
from cvformat.extract.person.kinds import ROLE_WORDS, Is
from cvformat.extract.person.organizations import find_organization
from cvformat.extract.person.periods import Period
from cvformat.extract.person.pieces import Piece, best_period
from cvformat.extract.person.roles import find_role, is_degree, names_role, split_role
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import is_ordinary, is_prize, meanings
from cvformat.model import Origin, PartialDate, Post

_CITATION = re.compile(r"[A-Z][a-z]+,? [A-Z](?:\.?,|\.(?= ))[^()\t]{0,200}\(\d{4}[a-z]?\)\.")
_IDENTIFIER = re.compile(r"(?i)\b(?:arxiv|doi)[:.]")
_MERE_LEVEL = re.compile(r"(?:Non-degree )?(?i:under|post-?)?(?i:graduate) (?!stud|degree)[a-z]")
_CONTACT = re.compile(r"\w@\w|^(?i:tel|phone|e-?mail)\b")
_NO_JOB = re.compile(r"[$€£] ?\d|\b(?:Award|Prize)(?: Recipient| Winner)?$|of the Year$|^Promotion to ")
_MEMBER = re.compile(
    r"(?i)^member of the (?:\w+ )?(?:board|committee|council)|(?:council|board|committee) member\b"
    r"|^(?:panel|session) chair|\breviewer$"
)
_LEAVE = re.compile(r"(?i)(?:(?:maternity|paternity|parental|family|medical|sick) leave|career break|elternzeit)\b")
_LONGEST_UNTITLED = 130
_QUOTES = "\"'“”„«»‘’「」《》 "


def origin_of(rows: Sequence[Row]) -> tuple[Origin]:
    return (Origin(at=rows[0].line.at, text="\n".join(row.line.text.plain for row in rows)),)


class Candidate(NamedTuple):
    post: Post
    education: bool
    sure: bool  # Whether it is a post at all.
    complete: bool  # It has all its parts, outside any sentence.
    titled: bool  # It has a known word for a degree or job, or is too short to be the account of a project.


def read_posts(rows: Sequence[Row], *, studies: bool | None) -> list[Candidate]:
    """The posts of a list. `studies` says whether it is of education, and is None where it holds both kinds."""
    entries = read_entries(rows, studies)
    posts = [(_post(clause, entry), entry) for entry in entries for clause in split_clauses(entry)]
    posts = _with_promotions(_with_roles_from_above(posts))
    if _give_only_starts([post for post, entry in posts if not entry.education]):
        posts = [(post if entry.education else replace(post, end=None), entry) for post, entry in posts]
    elif current := _begun_last([post for post, _ in posts]):
        posts = [(replace(post, end=None) if post is current else post, entry) for post, entry in posts]
    dated = sum(bool(post.start or post.end) for post, _ in posts) > 0.6 * len(posts)
    degrees = sum(any(map(is_degree, entry.pieces)) for entry in entries)
    return [
        Candidate(
            post,
            entry.education,
            _is_post(post, entry, dated and entry is not entries[0]) and not (degrees > 1 and _is_course(post, entry)),
            _is_complete(post, entry),
            _is_titled(entry),
        )
        for post, entry in posts
    ]


def _with_roles_from_above(posts: Sequence[tuple[Post, Entry]]) -> list[tuple[Post, Entry]]:
    """The posts, where a role on a line of its own heads several organisations, each with its dates."""
    result, role = [], ""
    for post, entry in posts:
        first = entry.heads[0]
        if post.role or entry.education:
            heads_others = first.has(Is.ROLE) and not first.has(Is.DATE, Is.ORGANIZATION) and not entry.education
            role = post.role if heads_others and entry.organization_lead < 0 else ""
        elif role and entry.found and post.start and len(first.pieces) == 2:
            post = entry.found.onto(replace(post, role=role))
        elif post.organization and post.start:
            post = replace(post, role=role)
        result.append((post, entry))
    return result


def _with_promotions(posts: Sequence[tuple[Post, Entry]]) -> list[tuple[Post, Entry]]:
    """The posts, where "Promoted to Reader in 2014" ends the job above it and lasts for the rest of its time."""
    result: list[tuple[Post, Entry]] = []
    for post, entry in posts:
        if result and post.start and post.start == post.end and entry.heads[0].line.text.plain.startswith("Promoted"):
            before, its_entry = result[-1]
            during = str(before.start) <= str(post.start) and str(post.start)[:4] <= str(before.end or post.start)[:4]
            if before.start and during and post.organization in ("", before.organization):
                result[-1] = (replace(before, end=post.start), its_entry)
                post = replace(post, organization=before.organization, end=before.end)
        result.append((post, entry))
    return result


def _begun_last(posts: Sequence[Post]) -> Post | None:
    """A job of years that has one date, later than all the periods of its list: it has begun, and not ended."""
    dated = sorted((post for post in posts if post.start), key=lambda post: str(post.start))
    if len(dated) < 2 or dated[-1].start != dated[-1].end or any(post.start == post.end for post in dated[-3:-1]):
        return None
    goes_on = any(post.end is None or str(post.end)[:4] > str(dated[-1].start)[:4] for post in dated[:-1])
    return dated[-1] if _lasts_years(dated[-1]) and not goes_on else None


def _give_only_starts(jobs: Sequence[Post]) -> bool:
    """Whether each job has one date, and they are no short stays: "2010 Lecturer", "2014 Professor"."""
    return all(job.start == job.end for job in jobs) and sum(map(_lasts_years, jobs)) * 2 > len(jobs)


def _lasts_years(job: Post) -> bool:
    said = meanings("lists", job.role)
    return job.role.lower().startswith("post") or ("lasting" in said and "stay" not in said)


def _is_complete(post: Post, entry: Entry) -> bool:
    plain = any(map(names_role, entry.pieces)) and not any(p.kind is Is.PROSE for p in entry.pieces)
    dated = post.start != post.end and len(entry.heads) <= 3
    return plain and dated and bool(post.role and entry.found and not entry.found.weak)


def _is_titled(entry: Entry) -> bool:
    words = (piece for piece in entry.pieces if names_role(piece) and not piece.bracketed)
    if any(piece.words & {*ROLE_WORDS, "study"} for piece in words):
        return True
    return not entry.education and len(entry.heads[0].line.text) < _LONGEST_UNTITLED


def _is_course(post: Post, entry: Entry) -> bool:
    """Whether an entry among degrees has one date, and only an organisation or words like "Graduate course"."""
    if entry.education and not post.start and _MERE_LEVEL.match(post.role):
        return True
    return entry.education and not (post.role or post.start or post.thesis or post.advisor)


def _is_post(post: Post, entry: Entry, needs_date: bool) -> bool:
    dated = bool(post.start or post.end)
    if _CITATION.match(entry.heads[0].line.text.plain) and not entry.heads[0].pieces[0].words & ROLE_WORDS:
        return False
    if _IDENTIFIER.search(entry.heads[0].line.text.plain) and not any(p.words & ROLE_WORDS for p in entry.pieces):
        return False
    if bool(post.role) + bool(post.organization) + dated < 2:
        return False
    is_remark = entry.heads[0].line.text.plain.endswith(".") and not entry.heads[0].line.marker
    if needs_date and not (dated or entry.education or (entry.is_plain and not is_remark)):
        return False
    if not dated and not (entry.found and any(map(names_role, entry.pieces))):
        return False
    if not (post.role or entry.education or (entry.found and entry.found.sure)) and entry.heads[0].has(Is.PROSE):
        return False
    if not dated and any(_CONTACT.search(row.line.text.plain) for row in entry.rows):  # A referee.
        return False
    if not entry.education:
        if _is_no_job(post, entry, needs_date):
            return False
        is_short = len(entry.rows) <= (2 if entry.rows[0].line.marker or is_title_alone(entry.heads[0]) else 1)
        return dated or bool(entry.found and entry.found.sure) or is_short
    return _is_study(post, entry, needs_date)


def _is_no_job(post: Post, entry: Entry, among_posts: bool) -> bool:
    """Whether an entry is a prize or grant, service, leave, a dated sentence, or only the title of a project."""
    if _LEAVE.match(next((piece.text for piece in entry.pieces if not piece.period), "")):
        return True
    if _MEMBER.search(post.role):
        return True
    if any(piece.kind is Is.ROLE and _NO_JOB.search(piece.text) for piece in entry.heads[0].pieces):
        return True
    if entry.found is None:
        first = entry.heads[0]
        is_set_off = "\t" in first.line.text.plain or [piece.kind for piece in first.pieces[:2]] == [Is.ROLE, Is.DATE]
        return among_posts and first.has(Is.PROSE) and not is_set_off
    words = re.findall(r"\w+", post.organization)
    return not (post.role or entry.found.sure) and len(words) > 2 and sum(map(is_ordinary, words)) * 2 > len(words)


def _is_study(post: Post, entry: Entry, needs_date: bool) -> bool:
    """Whether an entry under "Education" is a degree or a stay, and no prize or short course."""
    dated, sure = bool(post.start or post.end), entry.found is not None and entry.found.sure
    if "visiting" in post.role.lower():
        return True
    if is_prize(post.role) and not (post.start and "stay" in meanings("lists", post.role)):
        return False
    if any(is_degree(piece) or "study" in piece.words for piece in entry.pieces):
        return dated or sure or not needs_date
    has_role = any(map(names_role, entry.pieces))
    if post.start and has_role and entry.found and not entry.found.weak and not sure:
        return True
    if not sure or (entry.found and "funder" in entry.found.piece.words):
        return False
    if any(piece.is_prize and date.period for piece, date in pairwise(entry.pieces)):
        return False
    is_course = any("course" in meanings("lists", piece.text) or piece.is_prize for piece in entry.pieces)
    return bool(post.start) or (dated and not is_course)


def _post(clause: Sequence[Piece], entry: Entry) -> Post:
    whole, found, education = entry.pieces, entry.found, entry.education
    if len(clause) < len(whole) and (own := find_organization(clause, education)):
        sure = own.sure or not any(piece.kind is Is.ROLE for piece in clause) or (found and not found.sure)
        found = own if found is None or (sure and not own.role) else found
    taken = found.piece if found else None
    role, subject = find_role(clause, taken, education)
    if not role:
        role, subject = find_role(whole, taken, education)
    if found and found.role:
        role, subject = split_role(Piece(Is.ROLE, found.role))
    post = Post(
        role=role,
        subject=subject,
        thesis=_labelled(entry.rows, Is.THESIS) if education else "",
        advisor=_labelled(entry.rows, Is.ADVISOR),
        origins=origin_of(entry.rows),
    )
    if found and (post.role or found.sure or found.post.city or found.post.country):
        post = found.onto(post)
    return dated(post, _period(clause, entry), education=education)


def dated(post: Post, period: Period | None, *, education: bool) -> Post:
    """The post with these dates. One date is a degree's end, and both ends of a job."""
    if period is None:
        return post
    start, end = (date and PartialDate(year=date.year, month=date.month) for date in (period.start, period.end))
    if period.lone:
        return replace(post, start=None if education else start, end=start)
    return replace(post, start=start, end=end)


def _period(clause: Sequence[Piece], entry: Entry) -> Period | None:
    """The post's own dates, rather than those of the whole time at its organisation."""
    if not entry.education and any(clause == ranks for ranks in ranks_below(entry)):
        return None  # The period is the employer's, and nothing says when one title gave way to the next.
    span = best_period(entry.pieces)
    beside = best_period(next((row.pieces for row in entry.heads if row.has(Is.ROLE)), []))
    own = beside if len(clause) == len(entry.pieces) and beside and not beside.lone else best_period(clause)
    if own and own.lone and own.start and entry.education and span and span.end and span.end.year == own.start.year:
        return span  # The years at a university end in its degree.
    if own and own.start is None and span and span.start and not (span.end or span.lone):
        return span._replace(end=own.end)  # "2020–present" at the university, "expected 2026" at the degree.
    return own or span


def _labelled(entry: Sequence[Row], kind: Is) -> str:
    text = next((piece.text for row in entry for piece in row.pieces if piece.kind is kind and piece.text), "")
    return re.sub(r"(?<=\w\w)[.,]$", "", text.strip(_QUOTES)).strip(_QUOTES)
