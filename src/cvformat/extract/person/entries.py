"""The entries of a list of posts: what each row names, and which organisation several entries share."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from cvformat.documents.document import Break
from cvformat.extract.person.grouping import group, head_rows, lead, look
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.organizations import Found, find_organization
from cvformat.extract.person.pieces import Piece, best_period
from cvformat.extract.person.roles import is_degree, names_role, with_unknown_role
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import meanings, terms

_DITTO = re.compile(
    r'(?i)\b(?:ibid|ibidem|idem|ditto|ebd|ebenda|same (?:university|institut\w+|place))\b|\t["〃](?:\t|$)'
)
_EQUIVALENT = re.compile(r"(?i)(?:\S+ )?equiv(?:alent\b|\.)")
_OFFICE = re.compile(r"Director of (?:G|Underg)raduate |(?:\w+ )?Dean\b|Department (?:Chair|Head)|(?:\w+ )?Chair$")
_Slot = tuple[int, int] | None  # Of a piece in its entry: the row, and its place there, dates apart.


class Entry(NamedTuple):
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

    @property
    def names_organization_last(self) -> bool:
        """Whether the organisation comes after the role, in the entry's own rows."""
        return self.organization_lead < 0 and any(self.found and piece is self.found.piece for piece in self.pieces)


def read_entries(rows: Sequence[Row], studies: bool | None) -> list[Entry]:
    """The entries, read once on their own, and again with where most of them have their role and organisation."""
    entries = [_entry(own, studies) for own in group(rows)]
    titles = [piece for entry in entries for piece in entry.pieces if piece.kind is Is.ROLE]
    if studies and not any(map(is_degree, titles)) and sum(map(_is_plain_job, entries)) > max(len(entries) / 2, 2):
        studies = False  # The heading is such as "Science education".
    role = _usual([entry.slot_of(next((p for p in entry.pieces if p.kind is Is.ROLE), None)) for entry in entries])
    sure = [(entry, entry.found.piece) for entry in entries if entry.found and entry.found.sure]
    named = _usual([entry.slot_of(piece) for entry, piece in sure if not piece.bracketed])
    entries = [_entry(entry.rows, studies, entry.slots.get(role), entry.slots.get(named)) for entry in entries]
    return _share_organizations(entries)


def _is_plain_job(entry: Entry) -> bool:
    return any(
        p.kind is Is.ROLE and not {"study"} & p.words and "stay" not in meanings("lists", p.text) for p in entry.pieces
    )


def _usual(slots: Sequence[_Slot]) -> _Slot:
    slot, count = Counter(slots).most_common(1)[0] if slots else (None, 0)
    return slot if count > len(slots) / 2 else None


def _entry(rows: Sequence[Row], studies: bool | None, role: Piece | None = None, named: Piece | None = None) -> Entry:
    heads = _heads(rows)
    pieces = [piece for row in heads for piece in row.pieces]
    education = _is_education(pieces, studies)
    pieces = with_unknown_role(pieces, education, role)
    remaining = iter(pieces)
    heads = [row._replace(pieces=list(islice(remaining, len(row.pieces)))) for row in heads]
    found = find_organization(pieces, education, named)
    if found is None or (found.weak and not found.piece.bracketed):
        found = _in_description(rows, education, anywhere=found is None) or found
    return Entry(rows, heads, pieces, education, found)


def _heads(rows: Sequence[Row]) -> list[Row]:
    """The rows that name the post. Once it has all its parts, description ends them: what follows names others."""
    heads: list[Row] = []
    naming = set(head_rows(rows))
    for index, row in enumerate(rows):
        is_point = bool(row.line.marker) and bool(heads) and not heads[-1].line.marker
        tells_more = (is_point or row.has(Is.PROSE)) and not row.has(Is.DATE)
        names_first = index in naming and not is_point and row.pieces[0].kind is Is.ORGANIZATION
        enough: tuple[Is, ...] = (
            (Is.ORGANIZATION,) if names_first else (Is.ORGANIZATION, Is.NAME)
        )  # A mere name may be a topic.
        enough += (Is.UNIT,) if is_point and row.has(Is.ROLE) else ()
        if heads and tells_more and _has_all_parts(heads, enough):
            break
        if index in naming:
            heads.append(row)
    return heads


def _has_all_parts(rows: Sequence[Row], organization: Sequence[Is]) -> bool:
    pieces = [piece for row in rows for piece in row.pieces if not piece.bracketed or piece.period]
    kinds = {Is.ROLE if names_role(piece) else piece.kind for piece in pieces}
    return {Is.DATE, Is.ROLE} <= kinds and not kinds.isdisjoint(organization)


def _share_organizations(entries: Sequence[Entry]) -> list[Entry]:
    """The entries, where one organisation that stands above or below several is given to each."""
    result: list[Entry] = []
    above: Entry | None = None
    for entry in entries:
        if above and _stands_under(entry, above):
            if result[-1] is above and not any(map(names_role, above.pieces)):
                result.pop()  # It was only the organisation, with the whole time spent there.
                entry = _with_years_of(above, entry) if entry.education else entry
            entry = entry._replace(found=above.found if any(map(names_role, entry.pieces)) or entry.education else None)
        elif result and (before := result[-1].found) and before.sure and _is_at_same_place(entry, result[-1]):
            department = entry.found.post.organization if entry.found else ""
            entry = entry._replace(found=before._replace(post=replace(before.post, department=department)))
        elif entry.found and not (above and _is_nested(entry, above)):
            above = entry
        if entry.organization_lead < 0 and entry.rows[0].line.gap < 0.3:
            for index in range(len(result) - 1, max(len(result) - 5, -1), -1):
                if result[index].found or len(result[index].rows) > 1:
                    break
                result[index] = result[index]._replace(found=entry.found)
        result.append(entry)
    return result


def _is_nested(entry: Entry, above: Entry) -> bool:
    """Whether an entry is a point in the list below an organisation, which goes on after it."""
    return above.organization_lead > 0 and entry.heads[0].line.depth > above.heads[0].line.depth > 0


def _with_years_of(university: Entry, degree: Entry) -> Entry:
    """The degree with the years at its university, if they end in it."""
    span, own = best_period(university.pieces), best_period(degree.pieces)
    if not (span and own) or span.lone:
        return degree
    expected = own.start is None and span.end is None
    ends = own.lone and own.start and span.end and span.end.year == own.start.year
    dates = [piece for piece in university.pieces if piece.period is span]
    return degree._replace(pieces=[*degree.pieces, *dates]) if expected or ends else degree


def _is_at_same_place(entry: Entry, before: Entry) -> bool:
    """Whether an entry leaves its organisation unsaid because the one before it has it.

    It says "ibid.", names only a department, or is the next rank or the degree that ends the studies.
    """
    if any(_DITTO.search(row.line.text.plain) for row in entry.heads):
        return entry.found is None or not entry.found.sure or entry.found.post.organization.lower().startswith("same")
    if entry.found:
        generic = terms(entry.found.piece.text)[0].meaning == "department" and " for " not in entry.found.piece.text
        is_part = entry.found.piece.kind in (Is.DEPARTMENT, Is.UNIT) and not any(
            p.kind is Is.PLACE for p in entry.pieces
        )
        inside = is_part and _is_during(entry, before) and before.found and "university" in before.found.piece.words
        return bool(inside or (generic and entry.found.weak)) and any(map(names_role, entry.pieces))
    if entry.education and any(map(is_degree, entry.pieces)) and entry.rows[0].line.start <= Break.LINE:
        return before.organization_lead >= 0 and entry.rows[0].line.gap < 0.3
    own, other = best_period(entry.pieces), best_period(before.pieces)
    if not (own and own.start and other and other.start) or before.names_organization_last:
        return False
    if entry.education:
        return own.lone and other.end is not None and other.end.year == own.start.year
    if any(_OFFICE.match(piece.text) for piece in entry.pieces):
        return _is_during(entry, before)
    abuts = any(end and end.year == start.year for end, start in ((own.end, other.start), (other.end, own.start)))
    return abuts and all(any("lasting" in meanings("lists", p.text) for p in one.pieces) for one in (entry, before))


def _is_during(entry: Entry, other: Entry) -> bool:
    own, whole = best_period(entry.pieces), best_period(other.pieces)
    if not (own and own.start and whole and whole.start):
        return False
    return str(whole.start) <= str(own.start) and (whole.end is None or str(own.start)[:4] <= str(whole.end)[:4])


def _stands_under(entry: Entry, above: Entry) -> bool:
    first, header = entry.heads[0], above.heads[0]
    deeper = first.line.depth > header.line.depth or first.line.indent > header.line.indent + 2
    if header.line.depth > first.line.depth:
        return False
    if above.organization_lead <= 0:
        return deeper and (entry.found is None or (entry.found.weak and entry.found.piece.bracketed))
    leads_alike = lead(first) is lead(header) and not deeper
    if leads_alike and entry.found and (entry.organization_lead > 0 or entry.found.piece is first.pieces[0]):
        return False
    lacks_only_organization = first.has(Is.ROLE) and first.has(Is.DATE) and not first.has(Is.ORGANIZATION)
    if lacks_only_organization and not header.has(Is.ROLE, Is.DATE):
        return True
    has_own = entry.found is not None and not entry.found.weak and entry.organization_lead == 0
    if has_own and not deeper and header.has(Is.DATE) and look(first) == look(header):
        return False
    if leads_alike and look(first) == look(header):
        return False
    if entry.found and entry.found.sure:  # What a later line names is a funder or a partner.
        assert above.found
        return entry.organization_lead < 0 and "university" in above.found.piece.words - entry.found.piece.words
    return lead(first) is not Is.ORGANIZATION or deeper


def _is_education(pieces: Sequence[Piece], studies: bool | None) -> bool:
    """The heading decides, except for a plain degree among jobs and a plain job among degrees."""
    role = next(filter(names_role, pieces), None)
    if role is None:  # Among posts of both kinds, only a student is at a school without a title.
        schools = (piece for piece in pieces if "school" in meanings("lists", piece.text))
        return bool(studies) or (studies is None and any(schools))
    is_study = is_degree(role) or role.kind is not Is.ROLE
    if studies is None:
        return is_study or any(_EQUIVALENT.match(piece.text) and "degree" in piece.words for piece in pieces)
    said = meanings("lists", role.text)
    if studies and not is_study and "stay" not in said and _is_fellowship(role, pieces):
        return False
    if studies:
        return is_study or not said & {"job", "jobs", "lasting"} or "stay" in said or any(map(is_degree, pieces))
    return is_degree(role) and "study" not in role.words and "stay" not in said


def _is_fellowship(role: Piece, pieces: Sequence[Piece]) -> bool:
    """Whether a "Fellow" or "Scholar" among degrees has a place and years of its own, unlike a student's prize."""
    period = best_period(pieces)
    has_own = any(piece.kind is Is.ORGANIZATION for piece in pieces) and not any(map(is_degree, pieces))
    return role.text.endswith(("Fellow", "Scholar")) and has_own and period is not None and not period.lone


def _in_description(entry: Sequence[Row], education: bool, *, anywhere: bool) -> Found | None:
    """A university that the first rows mention; with `anywhere`, also a name and address that end one of them."""
    pieces = [piece for row in entry[:3] for piece in row.pieces if piece.kind is Is.ORGANIZATION]
    hosted = any(row.has(Is.ORGANIZATION) and row.pieces[0].kind is Is.ADVISOR for row in entry[1:3])
    if any("university" in piece.words for piece in pieces) or (anywhere and hosted):
        return find_organization(pieces, education)
    signed = (row.pieces[-3:] for row in entry[1:3] if anywhere and row.pieces and row.pieces[-1].kind is Is.PLACE)
    return find_organization(next(signed, []), education)
