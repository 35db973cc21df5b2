"""The whole name of an organisation, which punctuation may have cut and other words may run on from."""

import re
from collections.abc import Sequence

from cvformat.extract.lexicon import Use
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.pieces import Piece
from cvformat.extract.person.roles import PRAISE, without_loose_end
from cvformat.extract.person.words import is_name, is_ordinary, meaning, terms, uses

# Universities with several campuses, whose name goes on after a comma.
_CAMPUSES = re.compile(
    r"(?i)(?:the )?(?:univ(?:ersity|\.)? of (\w+(?: \w+)?)|.*state university.*|.*institute of technology)"
)
# Bodies whose members are institutions in their own right.
_FEDERATIONS = re.compile(
    r"(?:[Tt]he )?(?:University of London|(?:State|City) University of New \w+|[SC]UNY"
    r"|(?:\w+ )?Academy of (?:\w+ )?Sciences(?: of .+)?)"
)
# A name that a comma cuts short: "Ministry of Science", "Brell School of Chemical".
_LIST_BEGINS = re.compile(
    r"(?:.* )?(?:Ministry|Cent(?:er|re)|Institute|Agency|Council|Academy) (?:of|for) (?:the )?\w+(?: \w+)?"
    r"|.* (?:of|for) \w+(?:al|ic)|(?:Centr[eo]|Institut\w?|Laborato\w+|Minist\w+) (?:\w+ )?d[e'’].{3,40}"
)
_COLLEGIATE = re.compile(r"(?:University of )?(?:Oxford|Cambridge)(?: University)?")
# What a name runs on into: "Brell Institute within the Moss project", "Brell Bank for Jon Lind".
_RUNS_ON = re.compile(
    r" (?:w/|(?:working )?with(?: the)?|as(?: an?)?|within(?: the)?|under the|led by) (?=[A-Z])"
    r"| in the (?=.{1,60} (?i:group|lab|team|collaboration|project)$)"
)
_AFTER_COUNTRY = re.compile(r"(.{2,20}?) (and|&) (.+)")
_FOR_SOMEONE = re.compile(r" for ([A-Z]\w+) ([A-Z]\w+)(?= and |$)")


def with_partner(name: str, pieces: Sequence[Piece], index: int) -> tuple[str, Piece | None]:
    """The names of joint institutions as one, though a slash or the address of the first divides them."""
    for first in range(max(index - 3, 0), index + 1):
        for second in range(max(first + 1, index), min(first + 4, len(pieces))):
            if index in (first, second) and (joint := _joint(pieces[first : second + 1])):
                if index == first:
                    return name + joint + whole_name(pieces[second], ())[0], pieces[second]
                return pieces[first].text + joint + name, pieces[first]
    return name, None


def _joint(pieces: Sequence[Piece]) -> str:
    """What joins the first and the last piece, if they are joint institutions."""
    first, *address, second = pieces
    if any(piece.kind is not Is.ORGANIZATION or piece.bracketed for piece in (first, second)):
        return ""
    if not address and second.before == " / ":
        return " / " if all(terms(piece.text)[0].meaning != "org" for piece in (first, second)) else ""
    joined = _AFTER_COUNTRY.fullmatch(second.text)
    in_line = all(piece.before == ", " and piece.kind in (Is.PLACE, Is.NAME) for piece in address)
    return f" {joined[2]} " if joined and in_line and len(meaning("places", joined[1])) == 2 else ""


def is_member(member: Piece, whole: Piece) -> bool:
    """Whether the two are one name, as in "Birkbeck, University of London"."""
    if whole.before == ", " and _COLLEGIATE.fullmatch(whole.text):
        return member.text.endswith((" College", " Hall"))
    if whole.before in (", ", ". ", " - ", " – ", ": ") and _FEDERATIONS.fullmatch(whole.text):
        is_named = member.kind is Is.NAME and not is_ordinary(member.text.rpartition(" ")[2])
        return member.kind is Is.ORGANIZATION or is_named or member.text.endswith("Graduate Center")
    if whole.before in (" - ", " – ") and whole.kind is Is.ORGANIZATION:  # "IMR – Institute for Moss Research"
        return member.kind in (Is.NAME, Is.ORGANIZATION) and is_acronym(member.text)
    return False


def is_acronym(text: str) -> bool:
    return text.isalpha() and len(text) > 1 and sum(map(str.isupper, text)) * 2 > len(text)


def has_town(after: Sequence[Piece]) -> bool:
    """Whether the pieces are a town that no list has, and its country."""
    if len(after) < 2 or after[1].kind is not Is.PLACE or after[1].before.strip() not in (",", "("):
        return False
    town = after[0]
    is_short = town.kind is Is.NAME and town.text.count(" ") < 2 and not town.text.isupper()
    return is_short and town.before.strip(" )") in (",", "\t") and meaning("places", after[1].text) != "city"


def whole_name(piece: Piece, after: Sequence[Piece]) -> tuple[str, Sequence[Piece]]:
    """The name with what a comma or dash cut from it, and the pieces that are left."""
    name = PRAISE.sub("", _RUNS_ON.split(piece.text)[0]).strip(" &")
    if (person := _FOR_SOMEONE.search(name)) and _is_person(person[1], person[2]):
        name = name[: person.start()]
    name = without_loose_end(re.sub(r"^(?:(?:[Bb]y|[Ff]rom) (?:the )?|il |el |la |le )", "", name))
    if (joined := _AFTER_COUNTRY.fullmatch(name)) and len(meaning("places", joined[1])) == 2:
        name = joined[3]  # The country belongs to an organisation before it.
    if after and after[0].kind is Is.ORGANIZATION and is_member(piece, after[0]):
        return name + after[0].before.replace(".", ",") + after[0].text, after[1:]
    if len(after) > 1 and after[0].bracketed and after[1].before in (") ", ") and ") and _goes_on(after[1]):
        return f"{name} ({after[0].text}){after[1].before[1:]}{after[1].text}", after[2:]
    if _is_by_town(name) and after and after[0].bracketed and _is_town(after[1:]) and after[1].before in (") ", "), "):
        return f"{name} ({after[0].text}){after[1].before[1:]}{after[1].text}", after[1:]
    if size := (_LIST_BEGINS.fullmatch(name) or _is_of_subject(name)) and _rest_of_list(after):
        return name + "".join(item.before + item.text for item in after[:size]), after[size:]
    if (
        not after
        or after[0].before.strip() not in (",", "-", "–", "—", "--")
        or after[0].kind not in (Is.NAME, Is.PLACE)
    ):
        return name, after
    following = after[0]
    if following.before == ", " and _is_by_town(name) and _is_town(after):
        return f"{name}, {following.text}", after
    system = _CAMPUSES.fullmatch(name)
    if (
        not system
        or meaning("places", following.text) not in ("", "city")
        or (system[1] and meaning("places", system[1]) != "region")
    ):
        return name, after
    in_address = len(after) > 1 and after[1].kind is Is.PLACE and after[1].before.strip() in (",", "(")
    if in_address and "California" not in name and "Indian" not in name:
        return name, after
    return name + following.before + following.text, after[1:]


def _is_of_subject(name: str) -> bool:
    return [word.meaning for word in terms(name)[-3:]] == ["university", "joint", "subject"]


def _is_town(pieces: Sequence[Piece]) -> bool:
    """Whether the first of the pieces is a town."""
    return any(meaning("places", town.text) in ("city", "campus-town") for town in pieces[:1]) or has_town(pieces[:2])


def _is_by_town(name: str) -> bool:
    return meaning("lists", name.removeprefix("The ")) == "by-town"


def _is_person(given: str, family: str) -> bool:
    plain = not any(uses(word) & (Use.TITLE | Use.VENUE) or meaning("posts", word) for word in (given, family))
    return plain and is_name(given)


def _rest_of_list(after: Sequence[Piece]) -> int:
    """How many of the pieces end a list such as "Science, Technology and Innovation"."""
    for size, piece in enumerate(after[:3], 1):
        if not piece.before.startswith(",") or piece.kind not in (Is.NAME, Is.SUBJECT):
            break
        if re.match(r",(?: \w+)? (?:and|&|et|y|e) ", piece.before + piece.text):
            return size
        if " " in piece.text:
            break
    return 0


def _goes_on(piece: Piece) -> bool:
    """Whether what follows a bracket is the rest of a name: "State University (SU) Brell"."""
    return piece.before != ") " or piece.text.startswith("& ") or (piece.kind is Is.NAME and " " not in piece.text)
