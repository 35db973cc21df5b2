"""Which rows of a list belong to one post.

A post has one role, one organisation and one period, in whatever order and on however many lines, and the posts
of a list begin alike. Of all the ways to divide the rows, the one that fits this best is taken.
"""

import re
from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import NamedTuple

from cvformat.documents.document import Break
from cvformat.extract.person.kinds import KINDS, SENTENCE_START, Is
from cvformat.extract.person.periods import Period
from cvformat.extract.person.pieces import best_period
from cvformat.extract.person.roles import is_degree, names_role
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import is_name, is_ordinary, meanings, terms
from cvformat.model import Style

_MOST_ROWS = 10  # That say something of one post; this keeps the search linear.
_LONGEST_UNDATED = 200
_DEED = re.compile(r"(?:Led|[A-Z][a-z]{3,}ed) ")
_BREAKS = {Break.WRAP: -1.2, Break.LINE: -0.8, Break.BLOCK: 0.3, Break.ITEM: 1.0}
_ORGANIZATIONS = {Is.ORGANIZATION: 1.0, Is.UNIT: 0.7, Is.NAME: 0.6, Is.DEPARTMENT: 0.4}


class _Facts(NamedTuple):
    """What a row gives."""

    position: int
    date: bool
    role: bool
    organization: float  # How sure it is, from 0 to 1.
    opens: float  # How much it looks like the first row of a post.


def is_description(row: Row) -> bool:
    """Whether a row tells more of a post, and names none."""
    words = [piece for piece in row.pieces if piece.kind is not Is.DATE]
    if not row.pieces or not words:
        return not row.pieces
    if words[0].kind in (Is.OTHER, Is.PROSE) and words[0].bracketed and row.has(Is.ROLE):  # "(on leave) Lecturer"
        return False
    if all(piece.text.endswith((" Scholarship", " Award", " Prize")) for piece in words) and len(words) > 1:
        return True
    if row.line.marker and row.has(Is.PROSE) and not row.has(Is.DATE) and _DEED.match(row.line.text.plain):
        return True
    if row.pieces[0].kind is Is.DATE or any(p.kind is Is.DATE and "\t" in p.before for p in row.pieces):
        return False
    if len(row.pieces) == 1 and words[0].kind is Is.NAME and row.line.text.plain.endswith(":"):
        return all(is_ordinary(word) for word in words[0].text.split())  # "Main work:"
    if (
        len(row.pieces) > 1
        and ":" in row.pieces[1].before
        and words[0].kind in (Is.NAME, Is.SUBJECT)
        and not row.has(Is.ROLE)
    ):
        return not any(piece.period and not piece.period.lone for piece in row.pieces)  # "Examination: May 2008"
    if len(row.line.text) > _LONGEST_UNDATED and not row.has(Is.DATE) and row.has(Is.PROSE):
        return True
    if row.line.marker and not row.has(Is.DATE, Is.ROLE) and _is_phrase(words[0].text):
        return True
    if (words[0].kind is Is.REMARK and not row.has(Is.ROLE)) or _names_colleague(row) or _is_signature(row):
        return True
    if words[0].kind is Is.ADVISOR and _has_organization_in_margin(row):
        return False
    if words[0].kind in (Is.THESIS, Is.ADVISOR, Is.OTHER):
        return not any(piece.period and not piece.period.lone for piece in row.pieces) and not (
            words[0].kind is Is.OTHER and row.has(Is.DATE)
        )
    return words[0].kind is Is.PROSE and not (
        row.pieces[-1].kind is Is.DATE and len(row.line.text) < 120 and row.pieces[-1].before != " "
    )


def _has_organization_in_margin(row: Row) -> bool:
    cell = dropwhile(lambda piece: "\t" not in piece.before, row.pieces)
    return bool(row.pieces[0].text) and any(piece.kind is Is.ORGANIZATION for piece in cell)


def _is_phrase(text: str) -> bool:
    """Whether a text is too long for a name, or in the case of a sentence: "Talks at several big institutes"."""
    found = terms(text)
    lower = sum(text[word.start].islower() and word.meaning != "joint" for word in found)
    return len(found) > 10 or (lower > 2 and len(found) > 4 and all(word.meaning not in KINDS for word in found[:2]))


def _is_signature(row: Row) -> bool:
    """Whether a row is such as "Anna Okafor, PhD"."""
    first, *rest = row.pieces
    words = first.text.split()
    is_person = first.kind is Is.NAME and len(words) in (2, 3) and is_name(words[0])
    only_degrees = all(is_degree(piece) or piece.kind is Is.OTHER for piece in rest)
    return is_person and bool(rest) and only_degrees and rest[0].before == ", " and " " not in rest[0].text


def _names_colleague(row: Row) -> bool:
    """Whether a row is such as "Director: Jon Lind"."""
    if len(row.pieces) < 2 or row.pieces[0].kind is not Is.ROLE or ":" not in row.pieces[1].before:
        return False
    value, name = row.pieces[1], row.pieces[1].text.split()
    is_person = value.kind is Is.NAME and len(name) in (2, 3) and is_name(name[-1])
    return (is_person or value.text.startswith(("Prof", "Dr"))) and not row.has(Is.DATE)


def lead(row: Row) -> Is:
    """What a row begins with, all kinds of organisation being one."""
    kind = Is.ROLE if row.pieces[0].kind is Is.NAME and names_role(row.pieces[0]) else row.pieces[0].kind
    return Is.ORGANIZATION if kind in _ORGANIZATIONS or kind is Is.SUBJECT else kind


def head_rows(rows: Sequence[Row]) -> list[int]:
    """The rows that may name a post: neither description, nor the points of a list below a dated row."""
    heads = []
    dated: Row | None = None
    period: Period | None = None
    for index, row in enumerate(rows):
        if not (is_description(row) or (dated and _is_point_below(row, dated)) or _is_episode(row, period)):
            heads.append(index)
            dated = row if row.has(Is.DATE) else None
            period = best_period(row.pieces) or period
    return heads


def _is_episode(row: Row, whole: Period | None) -> bool:
    """Whether a row is such as "Project: Moss, 2020–2021", within the time of the post above it."""
    part = best_period(row.pieces)
    if not (part and part.start and whole and whole.start) or row.pieces[0].kind not in (Is.REMARK, Is.THESIS):
        return False
    within = str(whole.start) <= str(part.start) and (whole.end is None or str(part.start) <= str(whole.end))
    return within and not row.has(Is.ROLE, Is.ORGANIZATION)


def _is_point_below(row: Row, dated: Row) -> bool:
    if not row.line.marker or row.line.depth <= dated.line.depth:
        return False
    if row.has(Is.DATE):  # Perhaps a post of its own under an organisation.
        titles = [piece.text for piece in row.pieces if names_role(piece)]
        is_duty = dated.has(Is.ROLE) and not any(meanings("lists", title) & {"lasting", "job"} for title in titles)
        return len(dated.pieces) > 1 and not row.has(Is.ORGANIZATION) and (is_duty or not titles)
    return dated.has(Is.ROLE) and dated.has(Is.ORGANIZATION)


def group(rows: Sequence[Row]) -> list[Sequence[Row]]:
    """The rows of each post. Description above the first post is dropped."""
    heads = head_rows(rows)
    margin = {index for index in heads if _date_in_margin(rows[index]) or lead(rows[index]) is Is.DATE}
    if len(margin) > 2 and len(margin) > 0.6 * sum(rows[index].has(Is.DATE) for index in heads):
        heads = [index for index in heads if index in margin or not _is_dated_sentence(rows[index])]
    if not heads:
        return []
    first = next(
        (rows[index] for index in heads[:3] if rows[index].has(Is.DATE, Is.ROLE, *_ORGANIZATIONS)), rows[heads[0]]
    )
    described = set(range(len(rows))) - set(heads)
    facts = [_facts(index, rows[index], first, index - 1 in described) for index in heads]
    dated = sum(row.date for row in facts) * 2 > sum(row.role for row in facts)
    best: list[tuple[float, int]] = [
        (0.0, 0)
    ]  # For each number of rows: the best score, and where its last post starts.
    for end in range(1, len(facts) + 1):
        starts = range(max(end - _MOST_ROWS, 0), end)
        best.append(max((best[start][0] + _fit(facts[start:end], dated), start) for start in starts))
    bounds, end = [len(rows)], len(facts)
    while end:
        end = best[end][1]
        bounds.append(facts[end].position)
    bounds.reverse()
    return [rows[start:end] for start, end in pairwise(bounds)]


def _date_in_margin(row: Row) -> bool:
    cells = row.line.text.plain.split("\t")
    return any(piece.period and piece.text in (cells[0], cells[-1]) for piece in row.pieces) and len(cells) > 1


def _is_dated_sentence(row: Row) -> bool:
    """Whether a row's date is part of a sentence: "Promoted after a review in 2014"."""
    text = row.line.text.plain
    if not row.has(Is.DATE) or "\t" in text:
        return False
    follows_in = any(date.period and piece.text.endswith(" in") for piece, date in pairwise(row.pieces))
    if follows_in and not names_role(row.pieces[0]):
        return True
    return bool(SENTENCE_START.match(text)) and not row.has(Is.ORGANIZATION)


def _facts(index: int, row: Row, first: Row, after_description: bool) -> _Facts:
    line, model = row.line, first.line
    pieces = [
        piece for piece in row.pieces if not piece.bracketed or not (piece.kind is Is.NAME or "funder" in piece.words)
    ]
    opens = _BREAKS[line.start] + (1.0 if line.gap > 0.3 else 0) + (0.3 if after_description else 0)
    opens += 1.0 if lead(row) is lead(first) else -1.0
    opens += 0.7 if look(row) == look(first) else -0.7
    if row.has(Is.DATE) and first.has(Is.DATE) and _date_in_margin(row) and _date_in_margin(first):
        opens += 1.0 if lead(row) is lead(first) else 0.0
    if model.marker and line.depth == model.depth and not line.marker and line.start < Break.BLOCK:
        opens -= 2.0
    if line.heading and line.heading == model.heading:
        opens += 2.5
    if line.depth > model.depth:
        opens -= 2.0
    elif line.indent > model.indent + 1.5 and lead(row) is not Is.DATE:
        opens -= 1.0
    return _Facts(
        position=index,
        date=row.has(Is.DATE),
        role=any(map(names_role, pieces)),
        organization=max((_ORGANIZATIONS.get(piece.kind, 0.0) for piece in pieces), default=0.0),
        opens=opens,
    )


def look(row: Row) -> tuple[object, ...]:
    line = row.line
    return bool(line.heading), bool(line.marker), "\t" in line.text.plain, row.pieces[0].style & Style.BOLD


def _fit(rows: Sequence[_Facts], dated: bool) -> float:
    dates, roles = sum(row.date for row in rows), sum(row.role for row in rows)
    organizations = sum(row.organization == 1 for row in rows)
    score = rows[0].opens - 3.0 + 1.5 * max(row.organization for row in rows)
    score += 2.0 - 3.0 * (dates - 1) if dates else -1.5 * dated
    score += 2.0 - 1.0 * (roles - 1) if roles else 0.0
    return score - 0.5 * max(organizations - 1, 0)
