"""Distinctions and service."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cvformat.extract.person.organizations import find_organization, giver
from cvformat.extract.person.periods import Period, short_year
from cvformat.extract.person.pieces import Is, Piece, best_period
from cvformat.extract.person.posts import origin_of
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import phrases, terms
from cvformat.model import Post

_NAMING = (Is.ROLE, Is.ORGANIZATION, Is.UNIT, Is.DEPARTMENT, Is.SUBJECT, Is.NAME)
_LONGEST_NAME = 14  # Words.
_ROLE_OF = re.compile(r" (?:for|of the|on the|für|pour|para) (?=[A-Z])")


def _names(pieces: Sequence[Piece]) -> list[Piece]:
    return [
        piece
        for piece in pieces
        if (piece.kind in _NAMING or (piece.kind is Is.PROSE and piece.is_prize))
        and len(piece.text.split()) <= _LONGEST_NAME
        and not re.search("[$€£]", piece.text)
    ]


def read_distinction(rows: Sequence[Row]) -> Post | None:
    """The prize or fellowship; its one date is its start, as on ORCID. None without a date or a word for a prize."""
    pieces = [piece for row in rows[:3] for piece in _across_brackets(row.pieces)]
    period = best_period(pieces)
    names = _names(pieces)
    plain = [piece for piece in names if not piece.bracketed]
    prize = next((piece for piece in plain if piece.is_prize or piece.kind is Is.ROLE), None)
    prize = prize or (plain[0] if plain and (period or plain[0].is_prize) else None)
    if prize is None:
        return None
    others = [piece for piece in pieces if piece is not prize and (piece in names or piece.kind is Is.PLACE)]
    found = find_organization(others, education=False)
    if found and not found.sure and not any(found.piece in row.pieces and prize in row.pieces for row in rows[:3]):
        found = None
    post = Post(role=prize.text, start=period and period.start, end=period and period.end, origins=origin_of(rows))
    named = giver(prize.text)
    if named != prize.text and not (found and found.sure):
        return replace(post, organization=named)
    return found.onto(post) if found and not found.role and (found.sure or not found.piece.bracketed) else post


def _across_brackets(pieces: Sequence[Piece]) -> list[Piece]:
    """The pieces, with a name whole that a bracket interrupts: "Early Career (EC) Award"."""
    result: list[Piece] = []
    for piece in pieces:
        if len(result) > 1 and piece.before == ") " and piece.is_prize and result[-1].before == " (":
            aside, start = result.pop(), result.pop()
            piece = start._replace(kind=Is.NAME, text=f"{start.text} ({aside.text}) {piece.text}")
        result.append(piece)
    return result


def read_service(rows: Sequence[Row], heading: str) -> list[Post]:
    """One post, or one for each name in a list such as "Reviewer: Nature, Cell (2020), ICML'21"."""
    pieces = [piece for row in rows for piece in row.pieces]
    names = [piece for piece in _names(pieces) if not piece.bracketed]
    role = next((piece for piece in names if piece.kind is Is.ROLE), None)
    origins = origin_of(rows)
    if role is None:
        if not names or not _is_role(heading):
            return []
        return [replace(post, role=heading, origins=origins) for post in _listed(pieces)]
    after = pieces[pieces.index(role) + 1 :]
    if role is names[0] and after and ":" in after[0].before and pieces[0].kind is not Is.DATE:
        return [replace(post, role=role.text, origins=origins) for post in _listed(after)]
    period = best_period(pieces)
    post = _dated(Post(role=role.text, origins=origins), period)
    others = [piece for piece in pieces if piece is not role]
    found = find_organization(others, education=False)
    if found and not found.role:
        return [found.onto(post)]
    title, *body = _ROLE_OF.split(role.text, maxsplit=1)
    body = body or [piece.text for piece in names if piece is not role]
    return [replace(post, role=title, organization=body[0])] if body else [post] if period else []


def _is_role(heading: str) -> bool:
    found = terms(heading)
    return bool(found) and found[-1].meaning == "role" and len(found) <= 4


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
