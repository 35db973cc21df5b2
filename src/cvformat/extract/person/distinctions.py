"""Prizes, fellowships and other distinctions."""

import re
from collections.abc import Sequence
from dataclasses import replace

from cvformat.extract.fields.reading import Reading
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.organizations import find_organization, giver
from cvformat.extract.person.pieces import Piece, cut
from cvformat.extract.person.roles import without_loose_end
from cvformat.extract.person.tagged import field_of, origin_of, period_of, text_of, value_of
from cvformat.extract.person.words import is_prize, meaning
from cvformat.model import Post, Text

_NAMING = (Is.ROLE, Is.ORGANIZATION, Is.UNIT, Is.DEPARTMENT, Is.SUBJECT, Is.NAME)
_SURE = 0.9
_MEMBER_OF = re.compile(r"((?:\w+ )?(?:Fellow|Member))(?: of the| of) (.+)")
_LONGEST_NAME = 16  # Words.
_RECEIVED = re.compile(
    r"^(?i:awarded|won|received|recipient of|(?:winner|laureate) of(?= the \d)) (?:an? |the )?(?:\d{4} )?(?=\w)"
)
_CIRCUMSTANCE = re.compile(
    r" (?:from|by|sponsored|awarded|presented|to (?:attend|[a-z]+ )|for (?:[a-z]+ing|the paper|“))"
)


def read_distinction(reading: Reading, month_first: bool | None) -> Post | None:
    """The prize; its one date is its start, as on ORCID. None without a date or a word for a prize."""
    text = text_of(reading)
    pieces = [piece for line in text.split("\n")[:3] for piece in cut(Text(line[:600]))]
    name, organization = value_of(reading, "title"), value_of(reading, "publisher")
    period = period_of(reading, month_first)
    if reading.review is None:
        name = without_loose_end(_RECEIVED.sub("", _name(reading, pieces)))
        if not name or text.startswith("I ") or not (period or (is_prize(name) and " " in name and "\t" not in text)):
            return None
        if (member := _MEMBER_OF.fullmatch(name)) and member[2][0] not in "ao" and organization in name:
            name, organization = member[1], member[2].strip("“”")
        name = _with_standing(name, cut(Text(next((line for line in text.split("\n") if name in line), "")[:600])))
    post = Post(role=name, start=period and period.start, end=period and period.end, origins=origin_of(reading))
    found = find_organization([piece for piece in pieces if piece.text not in name and not piece.is_prize], False)
    if found and not found.role and (found.post.organization == organization or (not found.weak and not organization)):
        return found.onto(post)
    return replace(post, organization=organization or (named if (named := giver(name)) != name else ""))


def _name(reading: Reading, pieces: Sequence[Piece]) -> str:
    """What the network marks, to the ends of its phrase; where that is doubtful, the phrase with a prize's word."""
    field, name = field_of(reading, "title"), value_of(reading, "title")
    prizes = [
        piece.text
        for piece in pieces
        if piece.is_prize and piece.text.count(" ") < _LONGEST_NAME and not piece.bracketed
    ]
    if field is None or (prizes and not is_prize(name) and field.probability < _SURE):
        plain = (piece.text for piece in pieces if piece.kind in _NAMING and not piece.bracketed)
        return _CIRCUMSTANCE.split(next(iter(prizes), "") or next(plain, ""))[0]
    if "\t" in text_of(reading)[field.start : field.end] and prizes:
        return prizes[0]
    if (organization := value_of(reading, "publisher")) and f"{organization} {name}" in text_of(reading):
        name = f"{organization} {name}"
    phrase = next((piece.text for piece in pieces if name in piece.text and piece.kind is not Is.QUOTATION), name)
    before, _, after = phrase.partition(name)
    is_named = all(word[0].isupper() or word[0].isdigit() or len(word) < 4 for word in before.split())
    after = _CIRCUMSTANCE.split(after)[0]
    for joint in (" of ", " at ", " for "):
        if joint in after and (organization := value_of(reading, "publisher")) and organization in after:
            after = after[: after.index(organization)]
    goes_on = after.count(" ") < 9 and (after.startswith((" in ", " of ")) or after[1:2].isupper() or is_prize(after))
    return _CIRCUMSTANCE.split(before * is_named + name)[0] + after * goes_on


def _with_standing(name: str, pieces: Sequence[Piece]) -> str:
    """The name with the "Finalist" or "Honorable Mention" beside it, without which it would claim too much."""
    for index, piece in enumerate(pieces):
        if meaning("awards", piece.text) == "standing" and piece.text not in name:
            is_first = not any(other.text in name for other in pieces[:index] if not other.period)
            return f"{piece.text}, {name}" if is_first else f"{name}, {piece.text}"
    return name
