"""The organisation among the pieces of an entry, with its department and address."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from cvformat.extract.lexicon import Use
from cvformat.extract.person.kinds import ORGANIZATION_WORDS, ROLE_WORDS, Is
from cvformat.extract.person.organization_names import has_town, is_acronym, is_member, whole_name, with_partner
from cvformat.extract.person.pieces import Piece
from cvformat.extract.person.words import is_name, is_ordinary, meaning, phrases, starts_cjk, terms, uses
from cvformat.model import Post

_COURSE_CODE = re.compile(r"[A-Z]{2,5}[ -]?\d{3,4}[A-Z]?\b")
_TEACHES = re.compile(r"(?i)(?:teaching (?:assistant|fellow)|instructor|\bta|tutor|grader|lecturer|demonstrator)$")
_OF_PROJECT = re.compile(r"\b(?:on|via|[Uu]sing|with|under|from|through|[Bb]ased) |(?:ing|ion|sis)$")
_GLOSS = re.compile(r"(?i)(?:now|formerly|previously|acquired|part of|an?) |.* company$")
_LIKELY, _SURE = 2.5, 3.0


class Found(NamedTuple):
    piece: Piece
    post: Post  # With the organisation, its department and its address.
    rank: float
    role: str = ""  # Where the piece holds that too.

    @property
    def sure(self) -> bool:
        return self.rank >= _SURE

    @property
    def weak(self) -> bool:
        return self.rank < _LIKELY

    def onto(self, post: Post) -> Post:
        fields = ("organization", "department", "city", "region", "country")
        return replace(post, **{name: getattr(self.post, name) for name in fields})


def find_organization(pieces: Sequence[Piece], education: bool, usual: Piece | None = None) -> Found | None:
    """`usual` is the piece that stands where the other entries of the list have their organisation."""
    ranks = _ranks(pieces, education, usual)
    if max(ranks, default=0) < _LIKELY and (glued := _inside_role(pieces)):
        return glued
    if not any(ranks):
        return None
    index = ranks.index(max(ranks))
    piece = pieces[index]
    name, after = whole_name(piece, pieces[index + 1 :])
    member = pieces[index - 1] if index and is_member(pieces[index - 1], piece) else None
    if member:
        name = member.text + piece.before.replace(".", ",") + name
    name, partner = with_partner(name, pieces, index)
    parts = (other for other in pieces if other not in (piece, member, partner) and not other.bracketed)
    department = next(
        (
            other.text
            for other in parts
            if other.kind in (Is.DEPARTMENT, Is.UNIT, Is.ORGANIZATION)
            and other.words.isdisjoint(("university", "known-org"))
            and (" " in other.text or not other.text.isascii())
        ),
        "",
    )
    post = replace(_address(after or pieces, piece), organization=name, department=department)
    return Found(piece, post, ranks[index])


def _abbreviates(short: str, name: str) -> bool:
    """Whether the text is the initials of the name, or of most of its words."""
    initials = iter(word[0].upper() for word in re.split(r"[ -]+", name) if word)
    return is_acronym(short) and len(short) > 2 and short[0] == name[0] and all(each in initials for each in short)


def _ranks(pieces: Sequence[Piece], education: bool, usual: Piece | None) -> list[float]:
    ranks = [_rank(pieces, index, education) for index in range(len(pieces))]
    for index, (name, short) in enumerate(pairwise(pieces)):
        if (
            short.bracketed
            and not name.bracketed
            and (ranks[index] or name.kind is Is.NAME)
            and _abbreviates(short.text, name.text)
        ):
            ranks[index] = max(ranks[index], min(ranks[index + 1], 5.0), _LIKELY)
            for inside, _ in enumerate(takewhile(lambda p: p.bracketed and p.before != ", ", pieces[index + 1 :]), 1):
                ranks[index + inside] = min(ranks[index + inside], 0.5)
    addressed = False  # What follows an organisation and its address, a semicolon or "&" is a second one.
    for index, piece in enumerate(pieces):
        if index and pieces[index - 1].kind is Is.NAME and piece.before == ", " and has_town(pieces[index:]):
            ranks[index] = min(ranks[index], max(ranks[index - 1] - 0.01, 2.0))  # "Open Fields, Brell, Norway"
        elif piece.kind is Is.NAME and has_town(pieces[index:]) and any(map(_is_part, pieces[:index])):
            ranks[index] = min(ranks[index], 2.3)  # "Centre de Botanique, Brellville, France"
        elif piece is usual and ranks[index] and _may_be_name(piece) and not _precedes_acronym(pieces[index:]):
            ranks[index] = max(ranks[index], _SURE - 0.1)
        if index and _is_part_of(pieces[index - 1], piece) and 4.5 < ranks[index] < 5.5:
            ranks[index] = max(ranks[index], min(ranks[index - 1] + 0.01, 5.4))
        if ";" in piece.before or piece.text.startswith("& "):
            addressed |= max(ranks[max(index - 2, 0) : index], default=0) >= 5
        if addressed and ranks[index] > _SURE:
            ranks[index] -= 1.2
        addressed |= piece.kind is Is.PLACE and index > 0 and ranks[index - 1] >= 5
    return ranks


def _is_part(piece: Piece) -> bool:
    return piece.kind is Is.UNIT or (piece.kind is Is.DEPARTMENT and piece.text.endswith(" department"))


def _precedes_acronym(pieces: Sequence[Piece]) -> bool:
    """Whether the pieces begin like "Moss and Fern Media, UNIB"."""
    if len(pieces) < 2 or pieces[1].kind is not Is.NAME or pieces[1].before != ", ":
        return False
    return " " in pieces[0].text and len(pieces[1].text) > 2 and is_acronym(pieces[1].text)


def _may_be_name(piece: Piece) -> bool:
    generic = terms(piece.text)[0].meaning == "department"
    return not (generic or piece.bracketed or piece.kind is Is.PLACE) and piece.text.count(" ") < 6


def _is_part_of(part: Piece, whole: Piece) -> bool:
    """Whether the two are such as "Sleep Clinic, Brell Hospital"."""
    if whole.text.endswith(" State"):  # Of an address.
        return False
    return "org" in part.words and "known-org" not in part.words and whole.before.strip(" ") in (",", "\t", "at")


def _rank(pieces: Sequence[Piece], index: int, education: bool) -> float:
    """How likely a piece is the organisation; 0 where it cannot be."""
    piece, before = pieces[index], pieces[index - 1] if index else None
    placed = any(after.kind is Is.PLACE for after in pieces[index + 1 : index + 2])
    found = terms(piece.text)
    if not found or (piece.kind is Is.NAME and _COURSE_CODE.match(piece.text)):
        return 0
    if (
        len(found) == 1
        and found[0].meaning in ("university", "org", "unit", "department")
        and not starts_cjk(piece.text)
    ):
        return 0  # The bare word "University".
    if meaning("awards", piece.text.rpartition(" ")[2]) == "prize" and "university" in piece.words and piece.bracketed:
        return 0  # "(University Medal)"
    if education and piece.text.endswith((" Scholarship", " Fellowship", " Award", " Prize")):
        return 0
    if piece.kind in (Is.NAME, Is.SUBJECT) and before and (_is_course(piece, before) or _is_co_advisor(pieces, index)):
        return 0
    if piece.kind is Is.NAME and _is_project(piece) and not placed:
        return 0
    if piece.bracketed and before and _is_gloss(piece, before):
        return 0.5
    after_at = piece.before.strip(" .").startswith(("at", "@", "bei", "chez"))
    if meaning("places", piece.text) == "campus-town":
        return 2.3 if piece.kind is Is.PLACE and not education else _SURE
    if piece.kind is Is.ORGANIZATION:
        rank = 6.0 if "university" in piece.words else 3.5 if piece.words & ORGANIZATION_WORDS == {"funder"} else 5.0
        rank -= 0.1 * (found[0].meaning == "org")  # "Institute of Physics" may be part of what follows.
        rank -= 0.3 * all(piece.text[word.start].islower() for word in found if word.meaning in ORGANIZATION_WORDS)
        follows_name = piece.before[-2:] in (" (", "(", ", ") and not (before and before.text.count(" ") > 9)
        is_status = piece.bracketed and piece.text.endswith(
            ("Research University", "State University", " be University")
        )
        return rank - piece.bracketed * (0.5 if rank == 6 and follows_name and not is_status else 1.5)
    if piece.kind is Is.UNIT:
        generic = found[0].meaning == "unit" and found[min(1, len(found) - 1)].meaning == "joint"
        return ((2.58 if placed else 2.4) if generic else 3.2) - piece.bracketed
    if piece.kind in (Is.NAME, Is.SUBJECT, Is.PLACE) and after_at:
        return 4.0
    if piece.kind in (Is.NAME, Is.SUBJECT) and before and piece.before == ", " and _is_generic_part(before):
        first, _, rest = piece.text.partition(" ")
        if rest and is_acronym(first) and not found[0].meaning:
            return 3.25  # "School of Dentistry, UB Health Brell"
    if piece.kind is Is.NAME and not (found[-1].meaning == "study" or (education and "study" in piece.words)):
        follows_degree = education and before is not None and before.kind is Is.ROLE and "\n" not in piece.before
        acronym = piece.text.isupper() and len(piece.text) > 2
        if piece.bracketed or sum(not word.meaning and piece.text[word.start].islower() for word in found) > 1:
            return 0 if piece.text[0].isdigit() else 0.5
        if acronym and before and before.kind is Is.UNIT and piece.before.strip() == ",":  # "Moss Lab, UNIB"
            return 3.3
        is_topic = all(is_ordinary(piece.text[word.start : word.end]) for word in found if word.meaning != "joint")
        if before and before.kind is Is.DEPARTMENT and piece.before == ", " and not (is_topic or placed):
            return 3.25 if " " in piece.text else 2.6  # "Department of Botany, Brell & Fern"
        if has_town(pieces[index + 1 : index + 3]) and not follows_degree and (not is_topic or "\n" in piece.before):
            return 2.7
        return 2.6 if acronym or placed else 1.5 if follows_degree else 2.0 if index > 5 else 2.55 - 0.05 * is_topic
    if piece.kind is Is.SUBJECT and not education and "" in piece.words and not piece.bracketed:
        return (
            2.7
            if "\n" in piece.before and has_town(pieces[index + 1 : index + 3])
            else 2.5
            if placed or not index
            else 1.0
        )
    if piece.kind is Is.PLACE and education and meaning("places", piece.text) == "city" and not piece.bracketed:
        return 1.6  # "D.Phil., Oxford"
    if piece.kind is Is.DEPARTMENT and not piece.bracketed:
        return 2.6 if placed and "\n" in piece.before and not found[0].meaning else 1.2  # "Fernworks Group, Leeds"
    return 0


def _is_topic(text: str) -> bool:
    return all(word.meaning in ("joint", "subject") or is_ordinary(text[word.start : word.end]) for word in terms(text))


def _is_course(piece: Piece, before: Piece) -> bool:
    """Whether the two are such as "Instructor, Linear Algebra"."""
    teaches = before.kind is Is.ROLE and _TEACHES.search(before.text) is not None
    return teaches and piece.before in (", ", ": ", " for ") and _is_topic(piece.text)


def _is_project(piece: Piece) -> bool:
    """Whether a name is too long, and its words too plain, for that of a firm: "Moss Growth under Low Light"."""
    words = [piece.text[word.start : word.end] for word in terms(piece.text) if word.meaning != "joint"]
    is_plain = len(words) > 3 and all(uses(word) & Use.TITLE for word in words) and not is_name(words[0])
    return is_plain and _OF_PROJECT.search(piece.text) is not None


def _is_co_advisor(pieces: Sequence[Piece], index: int) -> bool:
    """Whether a name is one of several after "Profs." or "Drs."."""
    earlier = next((p for p in reversed(pieces[max(index - 4, 0) : index]) if p.kind is not Is.NAME), None)
    several = earlier is not None and earlier.kind is Is.ADVISOR and earlier.text.startswith(("Profs", "Drs"))
    return several and pieces[index].before.strip(", ") in ("", "and") and " " in pieces[index].text


def _is_generic_part(piece: Piece) -> bool:
    """Whether the piece is such as "School of Law", which many an organisation has."""
    return [word.meaning for word in terms(piece.text)[:2]] in (["unit", "joint"], ["department", "joint"])


def _is_gloss(bracketed: Piece, name: Piece) -> bool:
    """Whether the bracket only tells more of a name: "Fernworks (now part of IBM)", "Institut de Chimie (CNRS)"."""
    if name.kind is Is.UNIT and name.text.startswith(("Institut ", "Laboratoire ")):
        return "university" not in bracketed.words
    return name.kind in (Is.NAME, Is.UNIT) and bool(_GLOSS.match(bracketed.text))


def _inside_role(pieces: Sequence[Piece]) -> Found | None:
    """An organisation that runs on into the role: "Leeds University Research Fellow"."""
    for piece in pieces:
        found = terms(piece.text) if piece.kind in (Is.ROLE, Is.ORGANIZATION) else ()
        first = next((index for index, phrase in enumerate(found) if phrase.meaning in ORGANIZATION_WORDS), None)
        if first is None or not any(phrase.meaning in ROLE_WORDS for phrase in found[first:]):
            continue
        start = next(phrase.start for phrase in found[first + 1 :] if phrase.meaning in (*ROLE_WORDS, "rank", "study"))
        name = piece.text[:start].strip()
        if " " in name or found[first].meaning == "known-org":
            return Found(piece, Post(organization=name), _SURE, piece.text[start:])
    return None


def _address(pieces: Sequence[Piece], named: Piece) -> Post:
    """City, region and country, as far as they are stated."""
    values: dict[str, str] = {}
    for before, piece in zip([None, *pieces], pieces, strict=False):
        if piece.kind is not Is.PLACE:
            continue
        known = meaning("places", piece.text)
        if len(known) == 2:
            values.setdefault("country", known.upper())
        elif len(piece.text) == 2 and piece.bracketed:
            continue  # "(CA)" may be a country or a state.
        elif known.startswith("region") or ("city" in values and piece.before.strip() == ","):
            values.setdefault("region", piece.text)
        elif piece.text.lower() not in ("remote", "online", "virtual"):
            values.setdefault("city", piece.text)
        is_town = before and before.kind is Is.NAME and before is not named and before.text.count(" ") < 3
        if known != "city" and before and is_town and piece.before.strip() in (",", "("):
            values.setdefault("city", before.text)
    return Post(city=values.get("city", ""), region=values.get("region", ""), country=values.get("country", ""))


def giver(text: str) -> str:
    """The organisation that a prize or grant is named after ("NSF" in "NSF CAREER Award"), or else the whole text."""
    found, said = terms(text), phrases("awards", text)
    prize = next((phrase.start for phrase in said if phrase.meaning == "prize"), 0)
    named = [index for index, word in enumerate(found[:-1]) if word.end <= prize and word.meaning in ORGANIZATION_WORDS]
    if not named:
        return text
    last = found[named[-1]]
    if found[named[-1] + 1].meaning == "joint":  # "Society for Moss Science Student Award"
        end = next(word.start for word in said if word.start >= last.end and word.meaning in ("prize", "kind"))
        name = text[:end].partition(" (")[0].strip()
        return text if meaning("posts", name.rpartition(" ")[2]) == "joint" else name
    return text if named == [0] and last.meaning in ("org", "university") else text[: last.end]
