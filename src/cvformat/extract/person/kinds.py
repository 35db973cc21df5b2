"""What a few words of a CV are: a role, an organisation, a place, a piece of prose..."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from cvformat.extract.lexicon import Use
from cvformat.extract.person.words import is_name, meaning, starts_cjk, terms, uses
from cvformat.extract.vocabulary import Phrase


class Is(Enum):
    DATE = auto()
    ROLE = auto()
    ORGANIZATION = auto()
    UNIT = auto()  # A school, centre or laboratory.
    DEPARTMENT = auto()
    SUBJECT = auto()
    PLACE = auto()
    NAME = auto()  # Of something that no word list knows.
    QUOTATION = auto()
    ADVISOR = auto()
    THESIS = auto()
    REMARK = auto()  # A grade or whatever else follows a label.
    PROSE = auto()
    OTHER = auto()  # Praise, web addresses.


DEGREE_WORDS = ("degree", "short-degree")
ROLE_WORDS = frozenset(("role", *DEGREE_WORDS))
ORGANIZATION_WORDS = frozenset(("university", "org", "known-org", "funder", "company"))
KINDS = (
    dict.fromkeys(ROLE_WORDS, Is.ROLE)
    | dict.fromkeys(ORGANIZATION_WORDS, Is.ORGANIZATION)
    | {"unit": Is.UNIT, "department": Is.DEPARTMENT}
)
SENTENCE_START = re.compile(r"(?:I|My|We|He|She|Built|Taught|Wrote|Ran|Made|Took|Oversaw|Spent|\w*ed|\w{3,}ing)\b")
WITH_PERSON = re.compile(
    r"(?:^| )(?:with |under |to |for |(?<=[Aa]ssistant )of |mit |bei |avec )?"
    r"(?=(?:(?:(?<=of )Ass\w+\.? )?Prof(?:essor|s)?\.?|Drs?\.?|Pr\.|Mr?s?\.) [A-Z])"
)
_RANKED_PERSON = re.compile(r"(?:Ass\w+\.?|Adjunct) Prof(?:\.|essor) Dr\. [A-Z]")


def kind_of(text: str) -> Is:
    found = terms(text)
    if _is_place(text):
        return Is.PLACE
    if _is_titled_person(text, found):
        return Is.ADVISOR
    if all(phrase.meaning in ("praise", "joint") for phrase in found) or meaning("labels", text) == "aside":
        return Is.OTHER
    head = _head(text, found)
    if _is_prose(text, found, head):
        return Is.PROSE
    if found[-1].meaning == "role" and (head is None or head.meaning in ("funder", "known-org")):
        return Is.UNIT if " Office of the " in f" {text}" else Is.ROLE  # "Innovation in Science Fellow"
    if head:
        return KINDS[head.meaning]
    said = {phrase.meaning for phrase in found}
    if said & {"university", "org"} and "subject" not in said:
        return Is.ORGANIZATION
    if "subject" in said:
        return Is.SUBJECT
    return Is.NAME if not text[0].islower() or not text.islower() else Is.PROSE


def _is_place(text: str) -> bool:
    if meaning("places", text) not in ("", "region-code", "campus-town"):
        return text[0].isupper() or not text.isascii()
    town, _, area = text.rpartition(" ")
    known = meaning("places", area) if town else ""
    if known == "region-code" and area.isupper():  # "Boston MA"
        return meaning("places", town) == "city" or (town.istitle() and uses(town) == Use.PLACE)
    return (len(known) == 2 or area.lower() == "area") and meaning("places", town) == "city"  # "Leeds UK"


def _is_titled_person(text: str, found: Sequence[Phrase]) -> bool:
    if _RANKED_PERSON.match(text):
        return True
    if not WITH_PERSON.match(text) or {p.meaning for p in found[1:]} - {"", "role", "joint", "short-degree"}:
        return False
    if len(found) == 2 and text.startswith("Professor "):  # "Professor Adjunto" is a post.
        return is_name(text[found[1].start :])
    return (len(found) > 1 and found[1].meaning != "role") or text.startswith("Prof. Dr")


def _head(text: str, found: Sequence[Phrase]) -> Phrase | None:
    """The word that says what a name is of: the last before any "of", as in "University Lecturer in Law"."""
    head = None
    for phrase in found:
        word = text[phrase.start : phrase.end]
        if phrase.meaning == "joint" and word.islower() and word not in ("and", "y", "et", "und", "e") and phrase.start:
            break
        if phrase.meaning not in KINDS:
            continue
        if head is None or not _outweighs(head, phrase):
            head = phrase
    return head


def _outweighs(word: Phrase, later: Phrase) -> bool:
    """Whether a word stays the head: "Leeds University Law School" is a university, "PhD Program" a degree."""
    if word.meaning in DEGREE_WORDS:
        return later.meaning != "role" and (word.start == 0 or later.meaning == "department")
    return word.meaning in ("university", "known-org") and later.meaning == "unit"


def _is_prose(text: str, found: Sequence[Phrase], head: Phrase | None) -> bool:
    if starts_cjk(text):
        return len(text) > 24
    first = text[found[0].start : found[0].end]
    lower = [p for p in found if not p.meaning and text[p.start].islower() and p.end - p.start > 1]
    is_given_name = len(first) > 4 and uses(first) & (Use.GIVEN | Use.TITLE) == Use.GIVEN  # "Mohamed"
    if not found[0].meaning and SENTENCE_START.fullmatch(first) and not is_given_name:
        if len(found) == 1 and len(first) > 4 and not first.endswith("ing") and not is_name(first):
            return True
        if len(found) > 2 and not first.endswith("ing"):
            return bool(lower) or (found[1].meaning == "joint" and head is None)
        if lower and lower[0] in found[1:3] and not (head and head.meaning in ROLE_WORDS):
            return True
    if lower and text[0].islower() and head and head.meaning in ORGANIZATION_WORDS and head.start:
        return True
    if (
        head
        and head.meaning == "role"
        and found.index(head) < 5
        and not any(p.meaning == "joint" for p in found[: found.index(head)])
    ):
        return len(lower) > 5
    if text[0].isupper() and any(text[p.start : p.end].lower().endswith("student") for p in found[:2]):
        return len(lower) > 5
    if head and head.meaning in ORGANIZATION_WORDS and sum(p.start < head.start for p in lower) > 1:
        return True
    if head and found.index(head) < 3 and not any(p.start < head.start for p in lower[1:]):
        return len(lower) > 5
    return len(lower) > 2
