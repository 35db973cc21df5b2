"""The posts of one entry, where it holds several."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from cvformat.extract.person.entries import Entry
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.pieces import Piece
from cvformat.extract.person.roles import ends_in_title, is_degree, names_role
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import degree_level, meaning, meanings, terms

_ALSO = re.compile(r"; (?:and )?|,? and ")
_QUALIFIED = re.compile(r"^\S+ (?!in |of |en |degree)[a-z]+ [a-z]+$")  # "PhD parallel enrolment"
_RANK = re.compile(r"(?:Assistant|Associate|Full|Senior|Junior|Adjunct|Visiting)")


def split_clauses(entry: Entry) -> list[list[Piece]]:
    """An entry that holds several posts, divided: "Intern: Acme (2014), Initech (2013)", "BA, Law; MA, Art"."""
    for row in entry.heads:
        dates = [index for index, piece in enumerate(row.pieces) if piece.period]
        if dates and "\t" in row.pieces[dates[-1]].before and all(row.pieces[at].bracketed for at in dates[:-1]):
            continue  # The margin has the dates of the whole.
        if parts := _between_semicolons(row.pieces):
            return parts
        if dates[:1] == [0] and _sums_up(row.pieces[0], [row.pieces[at] for at in dates[1:]]):
            row, dates = row._replace(pieces=row.pieces[1:]), [at - 1 for at in dates[1:]]
        is_sentence = any(piece.kind is Is.PROSE and not piece.bracketed for piece in row.pieces)
        if len(dates) > 1 and not is_sentence and (row is entry.heads[0] or row.has(Is.ROLE)):
            roles = [index for index, piece in enumerate(row.pieces) if piece.kind is Is.ROLE]
            dates_lead = dates[0] == 0 or roles == [index + 1 for index in dates]
            bounds = [*dates, len(row.pieces)] if dates_lead else [0, *(index + 1 for index in dates)]
            clauses = [row.pieces[start:end] for start, end in pairwise(bounds)]
            clauses[1:] = [clause for clause in clauses[1:] if _stands_alone(clause, clauses[0])]
            for index in range(1, len(clauses)):
                if len(clauses[index]) == 1:  # One more date for what the clause before names.
                    clauses[index] = [*clauses[index], *(p for p in clauses[index - 1] if not p.period)]
            if len(clauses) > 1:
                return _with_shared_title(clauses, row.pieces[bounds[-1] :])
    if not entry.education and (ranks := ranks_below(entry)):
        return ranks
    pieces = list(entry.pieces)
    if not entry.education and len(entry.heads) == 2 and _is_bare_title(entry.heads[0]) and _is_whole(entry.heads[1]):
        return [entry.heads[1].pieces]
    degrees = [index for index, piece in enumerate(pieces) if is_degree(piece) and not piece.bracketed]
    degrees[1:] = [
        index for index in degrees[1:] if _is_another_degree(pieces[index], pieces[index - 1], pieces[degrees[0]])
    ]
    if entry.education and len(degrees) > 1:
        return [pieces[start:end] for start, end in zip(degrees, [*degrees[1:], len(pieces)], strict=True)]
    return [pieces] if entry.education else _held_together(pieces)


def _sums_up(whole: Piece, parts: Sequence[Piece]) -> bool:
    """Whether a period is the whole time of several in brackets."""
    starts = [str(date.period.start)[:4] for date in (whole, *parts) if date.period]
    return len(parts) > 1 and all(part.bracketed for part in parts) and starts[0] == min(starts[1:])


def _between_semicolons(pieces: list[Piece]) -> list[list[Piece]]:
    """The posts of a row where each has its role, date and organisation, in whatever order."""
    starts = [index for index, piece in enumerate(pieces) if piece.before.strip(" )") == ";" and not piece.bracketed]
    parts = [pieces[start:end] for start, end in pairwise([0, *starts, len(pieces)])]
    kinds = [[piece.kind for piece in part] for part in parts]
    whole = all(own.count(Is.DATE) == 1 and Is.ROLE in own and Is.ORGANIZATION in own for own in kinds)
    return parts if starts and whole else []


def _with_shared_title(clauses: list[list[Piece]], rest: Sequence[Piece]) -> list[list[Piece]]:
    """The clauses of "Assistant (2005–11) and Associate (2011–16) Professor", each with the title that ends them."""
    if not rest or rest[0].before != ") " or not rest[0].text.startswith(("Prof", "Lecturer", "Scientist", "Dean")):
        return clauses
    return [
        [p._replace(kind=Is.ROLE, text=f"{p.text} {rest[0].text}") if _RANK.fullmatch(p.text) else p for p in clause]
        for clause in clauses
    ]


def ranks_below(entry: Entry) -> list[list[Piece]]:
    """The titles that stand one to a line below their employer and the whole time there."""
    first, *others = entry.heads
    if first.has(Is.ROLE) or not (first.has(Is.DATE) and entry.found and entry.found.piece in first.pieces):
        return []
    titles = list(takewhile(is_title_alone, others))
    return [row.pieces for row in titles] if len(titles) > 1 else []


def is_title_alone(row: Row) -> bool:
    return _is_bare_title(row) and ends_in_title(row.pieces[0].text)


def _is_bare_title(row: Row) -> bool:
    return [piece.kind for piece in row.pieces] == [Is.ROLE]


def _is_whole(row: Row) -> bool:
    return [piece.kind for piece in row.pieces[:3]] == [Is.DATE, Is.ROLE, Is.ORGANIZATION]


def _held_together(pieces: list[Piece]) -> list[list[Piece]]:
    """Jobs with one period, each with its organisation: "Lecturer, Brell University; Tutor, Moss College"."""
    starts = [i for i, piece in enumerate(pieces) if i and piece.kind is Is.ROLE and _ALSO.fullmatch(piece.before)]
    clauses = [pieces[start:end] for start, end in pairwise([0, *starts, len(pieces)])]
    kinds = ({piece.kind for piece in clause if not piece.bracketed} for clause in clauses)
    return clauses if all({Is.ROLE, Is.ORGANIZATION} <= own for own in kinds) else [pieces]


def _stands_alone(clause: Sequence[Piece], first: Sequence[Piece]) -> bool:
    date, model = (next(piece for piece in pieces if piece.period) for pieces in (clause, first))
    assert date.period and model.period
    if date.period.start is None and not any(map(names_role, clause)):  # "expected 2025" ends what the first began.
        return False
    if any(piece.kind in (Is.ROLE, Is.ORGANIZATION, Is.NAME) and not piece.bracketed for piece in clause):
        return True
    if clause[0].kind is Is.ROLE and "lasting" in meanings("lists", clause[0].text) and not date.period.lone:
        return True  # An earlier rank, in brackets.
    if all(any(is_degree(piece) and piece.bracketed for piece in pieces) for pieces in (clause, first)):
        return not any(is_degree(piece) and not piece.bracketed for piece in first)  # "Leeds (PhD 2005; MA 2001)"
    again = date.before.strip() in (",", ";", "and", "&") and date.bracketed == model.bracketed
    return again and date.period.start is not None and date.period.lone == model.period.lone


def _is_another_degree(piece: Piece, before: Piece, first: Piece) -> bool:
    """Not so the "M.Sc." after "Master's degree", or a line such as "PhD studentship" below a PhD."""
    if terms(piece.text)[0].meaning not in ("degree", "short-degree") or "study" in piece.words or piece.is_prize:
        return False
    levels = {degree_level(piece.text), degree_level(first.text)}
    if piece.text.lower().startswith(("degree", "double degree", "dual degree")) or _QUALIFIED.search(piece.text):
        return False
    if meaning("places", piece.text) == "region-code" and piece.before == ", " and before.kind is Is.ORGANIZATION:
        return False
    separator = piece.before.strip(" .")
    if separator == "," and piece.text == "Certificate":  # Listed with the majors and minors.
        return False
    if separator == "," and all(" in " in one.text for one in (piece, before)) and piece.text[:3] == before.text[:3]:
        return True  # "B.S. in Botany, B.S. in Music"
    if before.kind is Is.ROLE and (separator in ("", "\t", "-", "–", ":") or (separator == "," and len(levels) == 1)):
        return False
    if "studi" in first.text.lower()[:20].partition(" ")[0]:  # "Studium der Biologie, Diplom"
        return False
    spelled = [terms(text)[0].end - terms(text)[0].start > 5 for text in (piece.text, first.text)]
    return len(levels) > 1 or spelled[0] == spelled[1]
