"""Service: offices, committees, refereeing."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cvformat.extract.person.grouping import is_description
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.organizations import find_organization
from cvformat.extract.person.periods import Period, short_year
from cvformat.extract.person.pieces import Piece, best_period
from cvformat.extract.person.posts import origin_of
from cvformat.extract.person.roles import without_loose_end
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import meanings
from cvformat.model import Post

_NAMING = (Is.ROLE, Is.ORGANIZATION, Is.UNIT, Is.DEPARTMENT, Is.SUBJECT, Is.NAME)
_LONGEST_NAME = 14  # Words.
_MONEY = re.compile(r"[$€£]|\d,\d{3}")
_ROLE_OF = re.compile(r" (?:for|of the|on the|für|pour|para) (?=[A-Z])")


def _names(pieces: Sequence[Piece]) -> list[Piece]:
    return [
        piece
        for piece in pieces
        if (piece.kind in _NAMING or (piece.kind is Is.PROSE and piece.is_prize))
        and len(piece.text.split()) <= _LONGEST_NAME
        and not piece.text.startswith("to ")
        and not _MONEY.search(piece.text)
    ]


def read_service(rows: Sequence[Row], heading: str) -> list[Post]:
    """One post, or one for each name in a list such as "Reviewer: Nature, Cell (2020), ICML'21"."""
    labelled = [post for row in rows for post in _labelled_list(row.pieces)]
    if labelled:
        return [replace(post, origins=origin_of(rows)) for post in labelled]
    heads = [row for row in rows if not is_description(row)]
    for row in heads[:2]:
        role = next((piece for piece in _names(row.pieces) if _is_role(piece) and not piece.bracketed), None)
        if role:
            post = _one_service(role, row, [piece for other in heads[:2] for piece in other.pieces])
            return [replace(post, origins=origin_of(rows))] if post.organization or post.start else []
    if "service-role" not in meanings("awards", heading) or len(heading.split()) > 4:
        return []
    return [replace(post, role=heading, origins=origin_of([row])) for row in heads for post in _listed(row.pieces)]


def _is_role(piece: Piece) -> bool:
    return piece.kind is Is.ROLE and "role" in piece.words


def _labelled_list(pieces: Sequence[Piece]) -> list[Post]:
    if len(pieces) < 2 or not _is_role(pieces[0]) or ":" not in pieces[1].before:
        return []
    return [replace(post, role=without_loose_end(pieces[0].text)) for post in _listed(pieces[1:])]


def _one_service(role: Piece, row: Row, pieces: Sequence[Piece]) -> Post:
    post = _dated(Post(role=without_loose_end(role.text)), best_period(pieces))
    found = find_organization([piece for piece in pieces if piece is not role], education=False)
    if found and found.sure and not found.role:
        return found.onto(post)
    title, *body = _ROLE_OF.split(role.text, maxsplit=1)
    if body:
        return replace(post, role=title, organization=body[0])
    beside = (piece for piece in (*row.pieces, *pieces[:1]) if piece is not role and not piece.bracketed)
    return replace(post, organization=next((p.text for p in beside if p.kind in (*_NAMING[1:], Is.QUOTATION)), ""))


def _listed(pieces: Sequence[Piece]) -> list[Post]:
    posts: list[Post] = []
    for piece in pieces:
        if piece.period and posts and not posts[-1].start:
            posts[-1] = _dated(posts[-1], piece.period)
        elif piece.kind in _NAMING and not piece.bracketed and not piece.text.islower():
            for name in re.split(r"['’](\d\d)\b ?", piece.text.removeprefix("and ")):  # "ICML'21"
                if name.isdigit() and posts:
                    posts[-1] = _dated(posts[-1], short_year(name))
                elif name.strip():
                    posts.append(Post(organization=name.strip()))
    return posts


def _dated(post: Post, period: Period | None) -> Post:
    return replace(post, start=period.start, end=period.start if period.lone else period.end) if period else post
