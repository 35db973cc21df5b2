"""Degrees and jobs, from the rows of an education or employment section."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cvformat.extract.person.grouping import group, is_description, lead
from cvformat.extract.person.organizations import Found, find_organization
from cvformat.extract.person.pieces import Is, Piece
from cvformat.extract.person.roles import find_role, is_degree
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import meanings
from cvformat.model import Origin, Post

_QUOTES = "\"'“”„«»‘’「」《》 "


def origin_of(rows: Sequence[Row]) -> tuple[Origin]:
    return (Origin(at=rows[0].line.at, text="\n".join(row.line.text.plain for row in rows)),)


def read_posts(rows: Sequence[Row], *, studies: bool | None) -> list[tuple[Post, bool]]:
    """Each post, and whether it is education. `studies` says what the list holds, and is None where it holds both."""
    entries = group(rows)
    result: list[tuple[Post, bool]] = []
    above: Found | None = None  # An organisation that stands above several posts.
    waiting: list[int] = []  # Posts without an organisation, for which one may stand below.
    header = False  # Whether the last post is perhaps no more than that organisation, with the time spent there.
    for entry in entries:
        heads = [row for row in entry if not is_description(row)]
        pieces = [piece for row in heads for piece in row.pieces]
        education = _is_education(pieces, studies)
        found = find_organization(pieces, education) or _in_description(entry, education)
        role_row = next((index for index, row in enumerate(heads) if row.has(Is.ROLE)), len(heads))
        own_row = next((index for index, row in enumerate(heads) if found and found.piece in row.pieces), None)
        if own_row is not None and own_row < role_row and found and (found.sure or role_row < len(heads) or lead(heads[0]) is Is.ORGANIZATION):
            above, inherits = found, False
        else:
            inherits = above is not None and not (found and found.sure) and lead(heads[0]) is not Is.ORGANIZATION
        if above and found and own_row and own_row > role_row and "university" in above.piece.words - found.piece.words:
            inherits = lead(heads[0]) is not Is.ORGANIZATION  # What a later line names is a funder or a partner.
        if inherits:
            found = above
            if header and result:
                result.pop()
        if found and own_row and own_row > role_row and entry[0].line.gap < 0.3:
            for index in waiting:
                result[index] = (found.onto(result[index][0]), result[index][1])
        posts = [_post(clause, pieces, found, entry, education) for clause in _clauses(heads, education)]
        waiting = [*waiting, *range(len(result), len(result) + len(posts))] if not found and len(entry) == 1 else []
        header = len(posts) == 1 and not posts[0].role and above is not None and found is above and not inherits
        result += [(post, education) for post in posts]
    return result


def _is_education(pieces: Sequence[Piece], studies: bool | None) -> bool:
    """The heading decides, except for a plain degree among jobs and a plain job among degrees."""
    role = next((piece for piece in pieces if piece.kind is Is.ROLE or "study" in piece.words), None)
    if role is None:
        return bool(studies)
    is_study = is_degree(role) or role.kind is not Is.ROLE
    if studies is None:
        return is_study
    said = meanings("lists", role.text)
    if studies:
        return is_study or "job" not in said or "stay" in said or any(map(is_degree, pieces))
    return is_degree(role) and "study" not in role.words and "stay" not in said


def _in_description(entry: Sequence[Row], education: bool) -> Found | None:
    pieces = [piece for row in entry[:3] for piece in row.pieces if piece.kind is Is.ORGANIZATION]
    return find_organization(pieces, education) if any("university" in piece.words for piece in pieces) else None


def _clauses(rows: Sequence[Row], education: bool) -> list[list[Piece]]:
    """An entry that holds several posts, divided: "Intern: Acme (2014), Initech (2013)", "BA, Law; MA, Art"."""
    for row in rows:
        dates = [index for index, piece in enumerate(row.pieces) if piece.period]
        if len(dates) > 1 and not row.has(Is.PROSE):
            bounds = [*dates, len(row.pieces)] if dates[0] == 0 else [0, *(index + 1 for index in dates)]
            clauses = [row.pieces[start:end] for start, end in zip(bounds, bounds[1:], strict=False)]
            clauses[1:] = [clause for clause in clauses[1:] if _stands_alone(clause, clauses[0])]
            if len(clauses) > 1:
                return clauses
    pieces = [piece for row in rows for piece in row.pieces]
    degrees = [index for index, piece in enumerate(pieces) if is_degree(piece) and not piece.bracketed]
    degrees[1:] = [index for index in degrees[1:] if _is_another_degree(pieces[index], pieces[index - 1])]
    if education and len(degrees) > 1:
        return [pieces[start:end] for start, end in zip(degrees, [*degrees[1:], len(pieces)], strict=True)]
    return [pieces]


def _stands_alone(clause: Sequence[Piece], first: Sequence[Piece]) -> bool:
    if any(piece.kind in (Is.ROLE, Is.ORGANIZATION, Is.NAME) and not piece.bracketed for piece in clause):
        return True
    date, model = (next(piece for piece in pieces if piece.period) for pieces in (clause, first))
    assert date.period and model.period
    again = date.before.strip() in (",", ";", "and", "&") and date.bracketed == model.bracketed
    return again and date.period.start is not None and date.period.lone == model.period.lone


def _is_another_degree(piece: Piece, before: Piece) -> bool:
    return not (before.kind is Is.ROLE and piece.before.strip() in ("", "-", "–", ":", ",") and "\n" not in piece.before)


def _post(clause: list[Piece], whole: list[Piece], found: Found | None, entry: Sequence[Row], education: bool) -> Post:
    if len(clause) < len(whole) and (own := find_organization(clause, education)):
        sure = own.sure or not any(piece.kind is Is.ROLE for piece in clause) or (found and not found.sure)
        found = own if sure or found is None else found
    taken = found.piece if found else None
    role, subject = find_role(clause, taken, education)
    if not role:
        role, subject = find_role(whole, taken, education)
    post = Post(
        role=found.role if found and found.role else role,
        subject=subject,
        thesis=_labelled(entry, Is.THESIS) if education else "",
        advisor=_labelled(entry, Is.ADVISOR),
        origins=origin_of(entry),
    )
    if found and (post.role or found.sure or found.post.city or found.post.country):
        post = found.onto(post)
    dates = [piece for piece in clause if piece.period] or [piece for piece in whole if piece.period]
    period = min(dates, key=lambda piece: bool(piece.period and piece.period.lone)).period if dates else None
    if period is None:
        return post
    if period.lone:
        return replace(post, start=None if education else period.start, end=period.start)
    return replace(post, start=period.start, end=period.end)


def _labelled(entry: Sequence[Row], kind: Is) -> str:
    text = next((piece.text for row in entry for piece in row.pieces if piece.kind is kind and piece.text), "")
    return re.sub(r"(?<=\w\w)[.,]$", "", text.strip(_QUOTES)).strip(_QUOTES)
