"""Parts of a post that no punctuation divides: "Lecturer at Leeds", "Leeds University Dept. of Law"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from cvformat.extract.person.kinds import DEGREE_WORDS, KINDS, ROLE_WORDS, WITH_PERSON, Is, kind_of
from cvformat.extract.person.words import meanings, starts_cjk, terms
from cvformat.extract.vocabulary import Phrase

_AT = re.compile(
    r" (?:at|from|au sein d[eu]|bei|beim|an der|am|chez|presso|aan de|bij|an den|por la) | à l['’]| n[ao] (?=[A-Z]{2})"
)
_WORKED_AS = re.compile(
    r"(?i:(?:I )?(?:currently )?(?:work(?:ed|ing)?|serv(?:ed|ing)|employed|appointed|hired) as|promoted to"
    r"|(?:I am |currently )?(?:pursuing|studying for|reading for|working towards?)(?= an? | my )|I am|I was"
    r"|(?:I |He |She )?(?:obtained|received|completed|earned)|(?:I|He|She) (?:got|did|holds?|held))"
    r" (?:an? |the |my |his |her )?(?=[^\W\d_](?:[^\W\d_]|[&.]))"
)
_WITHIN = re.compile(r" (?:at the|at|of the|de l['’]|de la|der|an der|da|dell['’]|della) ?(?=[A-ZÉ])")
_OF_UNIVERSITY = re.compile(r"(\w+ of .+) of ((?:[A-Z]\w+ ){1,3}University)")
_INSIDE = re.compile(r" (?:at the|at|au) (?=[A-ZÉ])")
_DEPARTMENT_OF = re.compile(r"(?:(?<=. Department)|(?<=. Division)|(?<=. Group)) of (?:the )?")
_UNKNOWN_JOB = re.compile(r"([A-Z](?:\S+ ){0,2}\w{3,}(?:er|or|ist|ian|ant))( at (?:the )?)(?=[A-Z])")
_WORK_FOR = re.compile(
    r"(?i:consultant|intern|engineer|developer|analyst|(?=\w+ with |(?-i:\w+ of [A-Z]{3,}$))\w+)"
    r"( (?:for|with|of(?= [A-Z]{3,}$)) (?:the )?)[A-Z]"
)


def unglued(text: str) -> list[tuple[str, str]]:
    """A stretch as the pieces that it runs together, each with the words before it: "Lecturer at Leeds"."""
    if starts_cjk(text):
        return _unglued_cjk(text)
    found = terms(text)
    if not found:
        return [("", text)]
    if lead := _WORKED_AS.match(text):
        return unglued(text[lead.end() :])
    if (
        found[0].meaning == "praise"
        and len(found) > 1
        and _is_praised(text[found[1].start :])
        and not re.match("Honou?rs [BM]", text)
    ):
        return unglued(text[found[1].start :])
    if found[0].meaning == "joint" and text[0].islower() and len(found) > 1:
        rest = next((phrase.start for phrase in found if phrase.meaning != "joint" or text[phrase.start].isupper()), 0)
        if rest and text[rest].isupper():
            return _after(f" {text[:rest]}", text[rest:])
    role = _first_role(found)
    if role is None and (job := _UNKNOWN_JOB.match(text)) and kind_of(job[1]) in (Is.NAME, Is.SUBJECT):
        return [("", job[1]), *_after(job[2], text[job.end() :])]
    if role and (start := _title_after_organization(text, found, role)):
        return [*unglued(text[:start].strip()), (" ", text[start:])]
    if role is None or kind_of(text[: role.end]) is Is.PROSE:
        return _parts_of_organization(text, found)
    if role.meaning in DEGREE_WORDS and text[: role.start].endswith((" and ", " & ")):  # "BS, Physics and BA, Law"
        return [("", text[: role.start].rsplit(" ", 2)[0]), (" and ", text[role.start :])]
    if role.meaning in DEGREE_WORDS and found[0].meaning == "university":  # "University of Leeds Ph.D."
        return [("", text[: role.start].strip()), (" ", text[role.start :])]
    if role.meaning in DEGREE_WORDS and (second := _second_degree(text, found, role)):
        return [("", text[: second.start].rsplit(" ", 2)[0]), *_after(" and ", text[second.start :])]
    if (person := WITH_PERSON.search(text, role.end)) and person[0].strip():
        return [*unglued(text[: person.start()]), (person[0], text[person.end() :])]
    end, start = _organization_after(text, found, role)
    if not end:
        return [("", text)]
    return [("", text[:end]), *_after(text[end:start], text[start:])]


def _after(before: str, text: str) -> list[tuple[str, str]]:
    return [(joint or before, part) for joint, part in unglued(text)]


def _title_after_organization(text: str, found: Sequence[Phrase], role: Phrase) -> int:
    """Where the title of "University of Leeds Senior Lecturer" begins, or 0."""
    index = found.index(role)
    while index and found[index - 1].meaning in ("rank", "study"):
        index -= 1
    before = text[: found[index].start]
    is_school = any(word.meaning in ("university", "unit") for word in found[:index]) and " of " in before
    is_academic = "lasting" in meanings("lists", text[role.start :]) or text[role.start :].lower().startswith("post")
    ends_name = index > 2 and found[index - 1].meaning != "joint" and not before.endswith(("’s ", "'s "))
    return found[index].start if is_school and is_academic and ends_name and kind_of(before) is not Is.PROSE else 0


def _second_degree(text: str, found: Sequence[Phrase], first: Phrase) -> Phrase | None:
    """The "BS" of "BA in History and BS in Physics"."""
    later = (phrase for phrase in found if phrase.meaning in DEGREE_WORDS and " in " in text[first.end : phrase.start])
    return next((phrase for phrase in later if text[: phrase.start].endswith((" and ", " & "))), None)


def _first_role(found: Sequence[Phrase]) -> Phrase | None:
    """The first word that names a role. In "Graduate Student Researcher" only the last does."""
    for index, phrase in enumerate(found[:8]):
        if phrase.meaning in ROLE_WORDS:
            return phrase
        if phrase.meaning == "study":
            after = next((word for word in found[index:] if word.meaning not in ("study", "rank")), phrase)
            return after if after.meaning == "role" else phrase
    return None


def _is_praised(text: str) -> bool:
    """Whether praise before the text is no part of it: "First Class B.A.", "Honours Trent University"."""
    found = terms(text)
    return found[0].meaning in DEGREE_WORDS or (found[-1].meaning == "university" and len(found) > 1)


def _is_university(text: str, phrase: Phrase) -> bool:
    return phrase.meaning == "university" or text[phrase.start : phrase.end] == "College"


def _parts_of_organization(text: str, found: Sequence[Phrase]) -> list[tuple[str, str]]:
    """A university apart from what stands with it: "Moss Lab at Leeds University", "Leeds University Dept. of Law"."""
    index = next((index for index, phrase in enumerate(found) if _is_university(text, phrase)), None)
    if kind_of(text) is Is.PROSE:
        return [("", text)]
    if index is None:
        return _parts_of_institute(text, found)
    if within := _WITHIN.search(text, 0, found[index].start + 1):
        return [("", text[: within.start()]), (within[0], text[within.end() :])]
    if (cut := text.rfind(" in ", 0, found[index].start)) > 0 and kind_of(text[:cut]) in (Is.NAME, Is.SUBJECT):
        return [("", text[:cut]), (" in ", text[cut + 4 :].removeprefix("the "))]  # "Botany in Brell University"
    if found[0].meaning in ("department", "unit") and (whole := _OF_UNIVERSITY.fullmatch(text)):
        return [("", whole[1]), (" of ", whole[2])]
    if found[0].meaning == "department":  # "Department of Geology University of Leeds"
        subjects = [at for at in range(index) if found[at].meaning == "subject" and found[at + 1].meaning != "joint"]
        if subjects:
            return [("", text[: found[subjects[-1]].end]), (" ", text[found[subjects[-1] + 1].start :])]
    if index and text.startswith((" Center for ", " Centre for ", " Institute for "), found[index].end):
        return [("", text[: found[index].end]), (" ", text[found[index].end + 1 :])]
    part = next((phrase for phrase in found[index + 1 :] if phrase.meaning == "department"), None)
    if (
        part
        and text.startswith((" of ", " in ", " for "), part.end)
        and found[found.index(part) - 1].meaning != "joint"
    ):
        return [("", text[: part.start].strip()), (" ", text[part.start :])]
    if part is found[-1] and index and found[index + 1].meaning != "joint":
        return [("", text[: found[index].end]), (" ", text[found[index + 1].start :])]
    return [("", text)]


def _parts_of_institute(text: str, found: Sequence[Phrase]) -> list[tuple[str, str]]:
    """Likewise for any other organisation: "Moss Group at the Brell Institute", "MIT Department of Physics"."""
    names = [phrase for phrase in found if phrase.meaning in ("org", "known-org")]
    named = next((phrase for phrase in names if phrase.meaning == "known-org"), names[0] if names else None)
    if named and (whole := _DEPARTMENT_OF.search(text)) and whole.end() == named.start:
        return [("", text[: whole.start()]), (whole[0], text[whole.end() :])]
    if named and (within := _INSIDE.search(text, 0, named.start + 1)):
        return [("", text[: within.start()]), (within[0], text[within.end() :])]
    if named and (part := re.match(r" (?=(?:Department|Dept\.|Division) of )", text[named.end :])):
        return [("", text[: named.end]), (" ", text[named.end + part.end() :])]
    if named and text.endswith((" Group", " Department")) and (last := _end_of_name(text, found, named)):
        return [("", text[: found[last - 1].end]), (" ", text[found[last].start :])]
    return [("", text)]


def _end_of_name(text: str, found: Sequence[Phrase], named: Phrase) -> int:
    """How many words of "UC Davis Moss Ecology Group" name the organisation, or 0."""
    size = found.index(named) + 1
    if size == len(found) or (named.meaning == "org" and size == 1) or any(p.meaning == "joint" for p in found[size:]):
        return 0
    size += text[named.start : named.end] in ("UC", "TU", "KU", "ETH", "IIT", "UMass", "SUNY", "ENS")
    return size if len(found) - size > (1 if text.endswith(" Department") else 2) else 0


def _organization_after(text: str, found: Sequence[Phrase], role: Phrase) -> tuple[int, int]:
    """Where the role ends and the organisation after it begins, or zeros."""
    later = [phrase for phrase in found if phrase.start >= role.end]
    at = _AT.search(text, role.end)
    index = next((i for i, phrase in enumerate(later) if KINDS.get(phrase.meaning, Is.ROLE) is not Is.ROLE), None)
    if at and (index is None or at.start() < later[index].start or later[index].meaning != "university"):
        return at.start(), at.end() + (4 if text.startswith("the ", at.end()) else 0)
    if index is None:
        by = _WORK_FOR.search(text, role.start)
        return by.span(1) if by else (0, 0)
    if not text[later[index].start].isupper() and not text[: later[index].start].endswith((" au ", "l'", "l’")):
        return 0, 0
    word = later[index]
    first = index
    while first and later[first - 1].meaning in ("", "rank") and text[later[first - 1].start].isupper():
        first -= 1
    last = first
    while last and later[last - 1].meaning == "joint":
        last -= 1
    end, start = (later[last - 1].end if last else role.end), later[first].start
    joint = text[end:start].strip(" .")
    goes_on = text[word.end :].startswith((" of ", " for ", " de ", " für ")) or text[word.start : word.end].endswith(
        " of"
    )
    in_university = first < index and any(_is_university(text, phrase) for phrase in later[index : index + 2])
    named = word.meaning in ("university", "known-org", "company") or goes_on or in_university
    if (
        later[index + 1 : index + 2] and later[index + 1].meaning == "role" and not joint
    ):  # "Associate University Librarian"
        return 0, 0
    if role.meaning == "study" and not joint:  # "Erasmus University"
        return 0, 0
    if joint == "in" and first == index and later[index + 1 :] and not goes_on:  # "MSc in University Teaching"
        return 0, 0
    if joint == "of The" or (joint == "of" and first < index and text.endswith((" College", " Institute"))):
        return end, start
    if joint in ("and", "&", "/") or (word.meaning == "department" and joint.startswith("of")):
        return 0, 0
    named |= joint == "in" and first < index and word is later[-1] and word.meaning in ("unit", "org")
    if named or joint.endswith(("the", " l'", " l’", "au", "en el", "en la")) or joint in ("with", "for", "no", "na"):
        return end + text.startswith(".", end), start
    ends_name = index > 0 and word is later[-1] and all(phrase.meaning in ("", "subject") for phrase in later[:-1])
    if role.meaning == "role" and ends_name and text[role.end] == " ":
        return role.end, later[0].start  # "Research Associate Moss Ecology Group"
    return 0, 0


def _unglued_cjk(text: str) -> list[tuple[str, str]]:
    """Chinese and Japanese name an organisation from the whole to the part, and then the role."""
    ends = [p.end for p in terms(text) if KINDS.get(p.meaning, Is.ROLE) is not Is.ROLE and p.start]
    ends = [end for end in ends if not text.startswith(("长", "長", "院"), end)]
    if len(ends) > 1 and text[: ends[0]].endswith("科学院"):  # An academy's institutes go by its name.
        del ends[0]
    if ends and (campus := re.match(r".{2,4}[分]校", text[ends[0] :])):
        ends[0] += campus.end()
    bounds = sorted({0, *ends, len(text)})
    return [(" " if start else "", text[start:end]) for start, end in pairwise(bounds)]
