"""Degrees and jobs, from the rows of an education or employment section."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from cvformat.documents.document import Break
from cvformat.extract.person.grouping import group, head_rows, lead, look
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.organizations import Found, find_organization
from cvformat.extract.person.pieces import Piece, best_period
from cvformat.extract.person.roles import find_role, is_degree, names_role, with_unknown_role
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import is_prize, meanings, terms
from cvformat.model import Origin, Post

_Slot = tuple[int, int] | None  # Of a piece in its entry: the row, and its place there, dates apart.
_QUOTES = "\"'“”„«»‘’「」《》 "


def origin_of(rows: Sequence[Row]) -> tuple[Origin]:
    return (Origin(at=rows[0].line.at, text="\n".join(row.line.text.plain for row in rows)),)


class Reading(NamedTuple):
    post: Post
    education: bool
    sure: bool  # Whether it is a post at all.
    complete: bool  # It has all its parts, outside any sentence.


class _Entry(NamedTuple):
    rows: Sequence[Row]
    heads: Sequence[Row]  # The rows that are no mere description.
    pieces: Sequence[Piece]
    education: bool
    found: Found | None

    def row_of(self, wanted: Callable[[Piece], bool]) -> int:
        """The first of the heads with such a piece, or their number."""
        return next((i for i, row in enumerate(self.heads) if any(map(wanted, row.pieces))), len(self.heads))

    @property
    def is_plain(self) -> bool:
        """Whether it is set off as an entry, with a role and an organisation in its first row and no sentence."""
        first = self.heads[0]
        named = self.found is not None and self.found.sure and any(p is self.found.piece for p in first.pieces)
        return (
            named
            and first.has(Is.ROLE)
            and not first.has(Is.PROSE)
            and first.line.start >= Break.BLOCK
            and first.line.depth < 2
        )

    @property
    def slots(self) -> dict[_Slot, Piece]:
        return {
            (index, place): piece
            for index, row in enumerate(self.heads)
            for place, piece in enumerate(piece for piece in row.pieces if not piece.period)
        }

    def slot_of(self, wanted: Piece | None) -> _Slot:
        return next((slot for slot, piece in self.slots.items() if piece is wanted), None)

    @property
    def organization_lead(self) -> int:
        """By how many rows the organisation comes before the role; negative where it comes after."""
        own = self.row_of(lambda piece: self.found is not None and piece is self.found.piece)
        return self.row_of(names_role) - own if self.found else 0


def read_posts(rows: Sequence[Row], *, studies: bool | None) -> list[Reading]:
    """The posts of a list. `studies` says whether it is of education, and is None where it holds both kinds."""
    entries = _share_organizations(_entries(rows, studies))
    posts = [(_post(clause, entry), entry) for entry in entries for clause in _clauses(entry)]
    if _give_only_starts([post for post, entry in posts if not entry.education]):
        posts = [(post if entry.education else replace(post, end=None), entry) for post, entry in posts]
    dated = sum(bool(post.start or post.end) for post, _ in posts) > 0.6 * len(posts)
    return [
        Reading(
            post, entry.education, _is_post(post, entry, dated and entry is not entries[0]), _is_complete(post, entry)
        )
        for post, entry in posts
    ]


def _give_only_starts(jobs: Sequence[Post]) -> bool:
    """Whether each job has one date, and they are no short stays: "2010 Lecturer", "2014 Professor"."""
    lasting = sum("lasting" in (said := meanings("lists", job.role)) and "stay" not in said for job in jobs)
    return all(job.start == job.end for job in jobs) and lasting * 2 > len(jobs)


def _entries(rows: Sequence[Row], studies: bool | None) -> list[_Entry]:
    """The entries, read once on their own, and again with where most of them have their role and organisation."""
    entries = [_entry(own, studies) for own in group(rows)]
    role = _usual([entry.slot_of(next((p for p in entry.pieces if p.kind is Is.ROLE), None)) for entry in entries])
    named = _usual(
        [
            entry.slot_of(entry.found.piece)
            for entry in entries
            if entry.found and entry.found.sure and not entry.found.piece.bracketed
        ]
    )
    return [_entry(entry.rows, studies, entry.slots.get(role), entry.slots.get(named)) for entry in entries]


def _usual(slots: Sequence[_Slot]) -> _Slot:
    slot, count = Counter(slots).most_common(1)[0] if slots else (None, 0)
    return slot if count > len(slots) / 2 else None


def _entry(rows: Sequence[Row], studies: bool | None, role: Piece | None = None, named: Piece | None = None) -> _Entry:
    heads = _heads(rows)
    pieces = [piece for row in heads for piece in row.pieces]
    education = _is_education(pieces, studies)
    pieces = with_unknown_role(pieces, education, role)
    remaining = iter(pieces)
    heads = [row._replace(pieces=list(islice(remaining, len(row.pieces)))) for row in heads]
    found = find_organization(pieces, education, named)
    if found is None or (found.weak and not found.piece.bracketed):
        found = _in_description(rows, education, anywhere=found is None) or found
    return _Entry(rows, heads, pieces, education, found)


def _heads(rows: Sequence[Row]) -> list[Row]:
    """The rows that name the post. Once it has all its parts, description ends them: what follows names others."""
    heads: list[Row] = []
    naming = set(head_rows(rows))
    for index, row in enumerate(rows):
        is_point = bool(row.line.marker) and bool(heads) and not heads[-1].line.marker
        if heads and (is_point or row.has(Is.PROSE)) and not row.has(Is.DATE) and _has_all_parts(heads):
            break
        if index in naming:
            heads.append(row)
    return heads


def _has_all_parts(rows: Sequence[Row]) -> bool:
    pieces = [piece for row in rows for piece in row.pieces if not piece.bracketed or piece.period]
    kinds = {Is.ROLE if names_role(piece) else piece.kind for piece in pieces}
    return {Is.DATE, Is.ROLE} <= kinds and not kinds.isdisjoint((Is.ORGANIZATION, Is.NAME))


def _share_organizations(entries: Sequence[_Entry]) -> list[_Entry]:
    """The entries, where one organisation that stands above or below several is given to each."""
    result: list[_Entry] = []
    above: _Entry | None = None
    for entry in entries:
        if above and _stands_under(entry, above):
            if result[-1] is above and not any(map(names_role, above.pieces)):
                result.pop()  # It was only the organisation, with the whole time spent there.
            entry = entry._replace(found=above.found if any(map(names_role, entry.pieces)) or entry.education else None)
        elif entry.found:
            above = entry
        if entry.organization_lead < 0 and entry.rows[0].line.gap < 0.3:
            for index in range(len(result) - 1, max(len(result) - 5, -1), -1):
                if result[index].found or len(result[index].rows) > 1:
                    break
                result[index] = result[index]._replace(found=entry.found)
        result.append(entry)
    return result


def _stands_under(entry: _Entry, above: _Entry) -> bool:
    first, header = entry.heads[0], above.heads[0]
    deeper = first.line.depth > header.line.depth or first.line.indent > header.line.indent + 2
    if above.organization_lead <= 0:
        return deeper and entry.found is None
    if (
        first.has(Is.ROLE)
        and first.has(Is.DATE)
        and not header.has(Is.ROLE, Is.DATE)
        and not first.has(Is.ORGANIZATION)
    ):
        return True
    has_own = entry.found is not None and not entry.found.weak and entry.organization_lead == 0
    if has_own and not deeper and header.has(Is.DATE) and look(first) == look(header):
        return False
    if lead(first) is lead(header) and look(first) == look(header) and not deeper:
        return False
    if entry.found and entry.found.sure:  # What a later line names is a funder or a partner.
        assert above.found
        return entry.organization_lead < 0 and "university" in above.found.piece.words - entry.found.piece.words
    return lead(first) is not Is.ORGANIZATION or deeper


def _is_complete(post: Post, entry: _Entry) -> bool:
    plain = any(map(names_role, entry.pieces)) and not any(p.kind is Is.PROSE for p in entry.pieces)
    dated = post.start != post.end and len(entry.heads) <= 3
    return plain and dated and bool(post.role and entry.found and not entry.found.weak)


def _is_post(post: Post, entry: _Entry, needs_date: bool) -> bool:
    dated = bool(post.start or post.end)
    if bool(post.role) + bool(post.organization) + dated < 2 or (
        needs_date and not dated and not (entry.education or entry.is_plain)
    ):
        return False
    if not dated and not (entry.found and any(map(names_role, entry.pieces))):
        return False
    if not entry.education:
        return dated or bool(entry.found and entry.found.sure) or len(entry.rows) == 1
    return _is_study(post, entry, needs_date)


def _is_study(post: Post, entry: _Entry, needs_date: bool) -> bool:
    """Whether an entry under "Education" is a degree or a stay, and no prize or short course."""
    dated, sure = bool(post.start or post.end), entry.found is not None and entry.found.sure
    if "visiting" in post.role.lower():
        return True
    if is_prize(post.role) and not (post.start and "stay" in meanings("lists", post.role)):
        return False
    if any(is_degree(piece) or "study" in piece.words for piece in entry.pieces):
        return dated or sure or not needs_date
    if not sure or (entry.found and "funder" in entry.found.piece.words):
        return False
    is_course = any("course" in meanings("lists", piece.text) or piece.is_prize for piece in entry.pieces)
    return bool(post.start) or (dated and not is_course)


def _is_education(pieces: Sequence[Piece], studies: bool | None) -> bool:
    """The heading decides, except for a plain degree among jobs and a plain job among degrees."""
    role = next(filter(names_role, pieces), None)
    if role is None:
        return bool(studies)
    is_study = is_degree(role) or role.kind is not Is.ROLE
    if studies is None:
        return is_study
    said = meanings("lists", role.text)
    if studies:
        return is_study or not said & {"job", "jobs", "lasting"} or "stay" in said or any(map(is_degree, pieces))
    return is_degree(role) and "study" not in role.words and "stay" not in said


def _in_description(entry: Sequence[Row], education: bool, *, anywhere: bool) -> Found | None:
    """A university that the first rows mention; with `anywhere`, also a name and address that end one of them."""
    pieces = [piece for row in entry[:3] for piece in row.pieces if piece.kind is Is.ORGANIZATION]
    if any("university" in piece.words for piece in pieces):
        return find_organization(pieces, education)
    signed = (row.pieces[-3:] for row in entry[1:3] if anywhere and row.pieces and row.pieces[-1].kind is Is.PLACE)
    return find_organization(next(signed, []), education)


def _clauses(entry: _Entry) -> list[list[Piece]]:
    """An entry that holds several posts, divided: "Intern: Acme (2014), Initech (2013)", "BA, Law; MA, Art"."""
    for row in entry.heads:
        dates = [index for index, piece in enumerate(row.pieces) if piece.period]
        if len(dates) > 1 and not row.has(Is.PROSE) and (row is entry.heads[0] or row.has(Is.ROLE)):
            bounds = [*dates, len(row.pieces)] if dates[0] == 0 else [0, *(index + 1 for index in dates)]
            clauses = [row.pieces[start:end] for start, end in pairwise(bounds)]
            clauses[1:] = [clause for clause in clauses[1:] if _stands_alone(clause, clauses[0])]
            for index in range(1, len(clauses)):
                if len(clauses[index]) == 1:  # One more date for what the clause before names.
                    clauses[index] = [*clauses[index], *(p for p in clauses[index - 1] if not p.period)]
            if len(clauses) > 1:
                return clauses
    pieces = list(entry.pieces)
    degrees = [index for index, piece in enumerate(pieces) if is_degree(piece) and not piece.bracketed]
    degrees[1:] = [
        index for index in degrees[1:] if _is_another_degree(pieces[index], pieces[index - 1], pieces[degrees[0]])
    ]
    if entry.education and len(degrees) > 1:
        return [pieces[start:end] for start, end in zip(degrees, [*degrees[1:], len(pieces)], strict=True)]
    return [pieces]


def _stands_alone(clause: Sequence[Piece], first: Sequence[Piece]) -> bool:
    if any(piece.kind in (Is.ROLE, Is.ORGANIZATION, Is.NAME) and not piece.bracketed for piece in clause):
        return True
    date, model = (next(piece for piece in pieces if piece.period) for pieces in (clause, first))
    assert date.period and model.period
    again = date.before.strip() in (",", ";", "and", "&") and date.bracketed == model.bracketed
    return again and date.period.start is not None and date.period.lone == model.period.lone


def _is_another_degree(piece: Piece, before: Piece, first: Piece) -> bool:
    """Not so the "M.Sc." after "Master's degree", or a line such as "PhD studentship" below a PhD."""
    if terms(piece.text)[0].meaning not in ("degree", "short-degree") or "study" in piece.words or piece.is_prize:
        return False
    levels = {text[0].upper().replace("P", "D") for text in (piece.text, first.text)}
    separator = piece.before.strip(" .")
    if before.kind is Is.ROLE and (separator in ("", "\t", "-", "–", ":") or (separator == "," and len(levels) == 1)):
        return False
    if "studi" in first.text.lower()[:20].partition(" ")[0]:  # "Studium der Biologie, Diplom"
        return False
    spelled = [terms(text)[0].end - terms(text)[0].start > 5 for text in (piece.text, first.text)]
    return len(levels) > 1 or spelled[0] == spelled[1]


def _post(clause: Sequence[Piece], entry: _Entry) -> Post:
    whole, found, education = entry.pieces, entry.found, entry.education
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
        thesis=_labelled(entry.rows, Is.THESIS) if education else "",
        advisor=_labelled(entry.rows, Is.ADVISOR),
        origins=origin_of(entry.rows),
    )
    if found and (post.role or found.sure or found.post.city or found.post.country):
        post = found.onto(post)
    period = best_period(clause) or best_period(whole)
    if period is None:
        return post
    if period.lone and education and (span := best_period(whole)) and span.end and period.start:
        period = span if span.end.year == period.start.year else period  # The years at a university end in its degree.
    if period.lone:
        return replace(post, start=None if education else period.start, end=period.start)
    return replace(post, start=period.start, end=period.end)


def _labelled(entry: Sequence[Row], kind: Is) -> str:
    text = next((piece.text for row in entry for piece in row.pieces if piece.kind is kind and piece.text), "")
    return re.sub(r"(?<=\w\w)[.,]$", "", text.strip(_QUOTES)).strip(_QUOTES)
