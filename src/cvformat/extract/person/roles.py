"""The degree or job title among the pieces of an entry, apart from its subject."""

import re
from collections.abc import Sequence

from cvformat.extract.person.kinds import DEGREE_WORDS, Is
from cvformat.extract.person.pieces import Piece
from cvformat.extract.person.words import meaning, starts_cjk, terms
from cvformat.extract.vocabulary import Phrase

_IN = re.compile(r" (?:in|IN|en|em|für|im Fach|(?i:major(?:ing)? in)) ")
_CHAIR_OF = re.compile(
    r"(?i)(?:professor|prof\.|lecturer|instructor|reader|professeure?|fellow|(?<=h )associate|scholar|scientist"
    r"|researcher|(?<= )chair|(?:assistant|tutor|grader|intern)(?= for))( (?:of|for) )"
)
_CHAIR_ELSEWHERE = re.compile(
    r"(?i)(?:\b(?:prof|catedr|docent|ricercat|hoogleraar|teacher|tutor)\w*)(?: \w+)??( (?:de|di|of|voor) )"
)
_DEGREE_GOES_ON = re.compile(
    r"\.?(?: of (?:Science|Arts|Public Health)(?= [A-Z])(?! Degree)| of (?:Engineering|Technology)(?= [A-Z]\w+ [A-Z])"
    r"| of (?:(?! in ).)+| (?:en|em) Ci[eê]ncias(?= en| em|$)"
    r"| \d\b|'s|’s)?"
)
_PURPOSE = re.compile(
    r" (?:for|as|para|pour|on|to|under|within|working|spécialité) (?!Associate |Full )"
    r"(?=[a-zA-Z])(?![A-Z]\w+(?: [A-Z&]\w*| and)*$)"
    r"|(?<=ssistant) to (?!Associate|Full|Prof)| under (?=[A-Z]\w+ [A-Z])"
    r"|(?: fully)? (?:funded|sponsored|supported) by "
)
_HONOURS = re.compile(r" (?:Hons\b\.?|Honou?rs\b|by Research\b)")
_AFTER_DOCTORAL = re.compile(r"(?<=octoral) (?:Program(?:me)?|Research|Training)\b")
_KIND_OF_DEGREE = re.compile(r" [a-zé]{6,} (?=[A-Z]|spécialité)")
_GRADE = re.compile(r"(?i)hons\.?|honou?rs|[wc][1-4]|tenure[- ]track|tenured|(?:part|full)[- ]time|research|teaching")
_DEGREE_LETTERS = re.compile(r"[BM][A-Z]{1,4}")
_AGENT = re.compile(r"(?!\w+ed )(?:\S+ ){0,3}\w{4,}(?:er|or|ist|ian|ant)")
_LOOSE_END = re.compile(r" (?:(?:of|in|for|at|from|(?:awarded |given |funded )?by)(?: the)?|and|&)$")
_JUDGE = re.compile(r"(?:Chief )?Judge [A-Z]\S* [A-Z]")
_HEAD_OF_PART = re.compile(
    r"((?:Head|Chair) of Department) of "
    r"|(.*?\b(?:Dean|Head|Chair|Director)) of (?:the )?(?=(?:Faculty|School|Department) of )"
)
_DURATION = re.compile(r"^(?i:\d\d?|one|two|three|four|six)[- ](?:week|month|year)s? (?=[^\W\d])")
_WITH_SOMEONE = re.compile(r" with (?:an? )?[A-Z].*")
PRAISE = re.compile(
    r"(?i) (?:with (?:\w+ ){0,2}(?:honou?rs|distinction|merit)\b.*|mit auszeichnung|(?:summa |magna )?cum laude"
    r"|(?:with(?:out)?|w/) tenure)"
)


def without_loose_end(text: str) -> str:
    """The text without a last "of" or "for", which led to a date or a quotation."""
    return _LOOSE_END.sub("", text.strip())


def names_role(piece: Piece) -> bool:
    return piece.kind is Is.ROLE or "study" in piece.words


def ends_in_title(text: str) -> bool:
    """Whether a text is a job's title and nothing else, unlike a duty such as "Mentor to new staff"."""
    found = terms(text)
    return 0 < len(found) < 6 and found[-1].meaning == "role" and all(word.meaning != "joint" for word in found)


def is_degree(piece: Piece) -> bool:
    if piece.kind is not Is.ROLE:
        return False
    said = [phrase.meaning for phrase in terms(_IN.split(piece.text)[0].partition(" of ")[0])]
    return (
        any(word in DEGREE_WORDS for word in said) or bool(_DEGREE_LETTERS.fullmatch(piece.text))
    ) and "role" not in said


def with_unknown_role(pieces: Sequence[Piece], education: bool, usual: Piece | None = None) -> list[Piece]:
    """The pieces; where none is a role, with one that has a role's shape made one: "MCRP", "Senior Copywriter".

    `usual` is the piece that stands where the other entries of the list have their role.
    """
    named = [piece for piece in pieces if piece.kind in (Is.NAME, Is.SUBJECT, Is.ORGANIZATION, Is.UNIT)]
    kinds = {piece.kind for piece in pieces}
    if usual and usual.kind is Is.ROLE and usual.before == "\n" and usual in pieces and not education:
        above = pieces[: pieces.index(usual)]  # "Brell Grid Operator" is then an employer.
        demoted = [p for p in above if p.kind is Is.ROLE and p.before == ", "]
        return [piece._replace(kind=Is.OTHER) if piece in demoted else piece for piece in pieces]
    first = next((piece for piece in pieces if not piece.period), None)
    if first and Is.ROLE not in kinds and Is.DATE in kinds and not education and _is_hidden_title(first):
        return [piece._replace(kind=Is.ROLE) if piece is first else piece for piece in pieces]
    if len(named) < 2 or Is.ROLE in kinds or not (education or Is.DATE in kinds):
        return list(pieces)
    free = [piece for piece in named if piece.kind in (Is.NAME, Is.SUBJECT) and not piece.bracketed]
    shape = _DEGREE_LETTERS if education else _AGENT
    shaped = (piece for piece in free if shape.fullmatch(piece.text) or piece.text.endswith("Fellowship"))
    role = next(shaped, None) or (usual if usual in free and not education else None)
    return [piece._replace(kind=Is.ROLE) if piece is role else piece for piece in pieces]


def _is_hidden_title(piece: Piece) -> bool:
    """Whether a piece is a title that passes for something else: "Intern on moss and...", "Jon Lind Chair of Law"."""
    found = terms(piece.text)
    if meaning("lists", piece.text) == "bare-title":
        return True
    if piece.kind is Is.PROSE:
        return any(word.meaning == "role" for word in found[:3]) and found[0].meaning in ("role", "rank")
    if piece.kind is Is.ORGANIZATION:
        return len(found) > 4 and found[-1].meaning == "role" and not re.search(r" (?:of|the) ", piece.text)
    return piece.kind is Is.DEPARTMENT and " Chair " in piece.text


def find_role(pieces: Sequence[Piece], organization: Piece | None, education: bool) -> tuple[str, str]:
    """The role and its subject. `organization` is the piece that is taken for that."""
    free = [piece for piece in pieces if piece is not organization]
    ranked = [(rank, index) for index, piece in enumerate(free) if (rank := _rank(piece, education))]
    if not ranked:
        return _unknown_role(free) if organization and organization.kind is Is.ORGANIZATION else "", ""
    index = min(ranked)[1]
    role, subject = split_role(free[index])
    if role == free[index].text:
        role = _with_further_roles(role, pieces[pieces.index(free[index]) + 1 :], education)
    if not education:
        role = (_before_bracket(pieces, free[index], organization) or _list_before(free[: index + 1])) + role
    if not subject:
        beside = [*free[index + 1 : index + 3], *free[max(index - 1, 0) : index]]
        kinds = (Is.SUBJECT, Is.QUOTATION) if education else (Is.SUBJECT,)
        subject = next((piece.text for piece in beside if piece.kind in kinds and "\n" not in piece.before), "")
    return without_loose_end(_WITH_SOMEONE.sub("", role)), subject.strip(" .")


def split_role(piece: Piece) -> tuple[str, str]:
    """A degree or title, and its subject."""
    text = _DURATION.sub("", PRAISE.sub("", piece.text).removeprefix("& "))
    return _split_degree(text) if is_degree(piece) else split_title(text)


def _before_bracket(pieces: Sequence[Piece], role: Piece, organization: Piece | None) -> str:
    """The start of a title that a bracket interrupts: "Moss Research Program (MRP) Fellow"."""
    at = pieces.index(role)
    if at < 2 or role.before != ") " or not role.text.endswith(("Fellow", "Scholar", "Intern")):
        return ""
    name, gloss = pieces[at - 2 : at]
    begins = name.before == "\n" and gloss.before == " (" and not (name.period or gloss.period)
    return f"{name.text} ({gloss.text}) " if begins and organization not in (None, name, gloss) else ""


def _list_before(pieces: Sequence[Piece]) -> str:
    """The start of a title that is a list, and ends in the last piece: "Moss, Fern, and Lichen Intern"."""
    if len(pieces) < 3 or pieces[-1].before.strip(", ") != "and":
        return ""
    first, second = pieces[-3:-1]
    single = all(" " not in p.text and p.kind in (Is.NAME, Is.SUBJECT, Is.PROSE) for p in (first, second))
    return f"{first.text}, {second.text}, and " if single and first.before == "\n" and second.before == ", " else ""


def _with_further_roles(role: str, after: Sequence[Piece], education: bool) -> str:
    """ "Founder, Partner and Curator" is one role, and so is "Master of Arts (M.A.)"."""
    for piece in after:
        if piece.bracketed and piece.before.strip(" .") == "(" and _GRADE.fullmatch(piece.text):
            return f"{role} ({piece.text})"
        if piece.kind is not Is.ROLE or len(piece.text) > 40 or _JUDGE.match(piece.text):
            break
        if piece.bracketed:
            return f"{role} ({piece.text})"
        if education or piece.before.strip() not in (",", ", and", "and", "/"):
            break
        role += piece.before + piece.text
    return role


def _unknown_role(pieces: Sequence[Piece]) -> str:
    """A title that no word list has, where it stands out as the first thing said of the post."""
    first = next(
        (piece for piece in pieces if piece.kind not in (Is.DATE, Is.PLACE, Is.ORGANIZATION, Is.UNIT, Is.DEPARTMENT)),
        None,
    )
    if (
        first
        and first.kind is Is.NAME
        and not first.text.partition(" ")[0].endswith("ed")
        and not first.bracketed
        and " " in first.text
        and not first.text.isupper()
        and first.before.strip() != ","
    ):
        return (
            first.text
            if first.style or first is pieces[0] or (pieces[0].kind is Is.DATE and first is pieces[1])
            else ""
        )
    return ""


def _rank(piece: Piece, education: bool) -> float:
    """How good a role the piece makes, from 1 for the best; 0 for none."""
    if piece.kind is Is.ROLE:
        rank = 1.0 if is_degree(piece) == education or not education else 3.0
    elif piece.kind in (Is.NAME, Is.SUBJECT) and "study" in piece.words:
        rank = 2.0
    else:
        return 0
    return rank + (0.5 if piece.bracketed else 0)


def split_title(text: str) -> tuple[str, str]:
    found = terms(text)
    if found and found[-1].meaning == "role" and found[0].meaning not in ("role", "rank"):  # "Women in Science Fellow"
        return text, ""
    if head := _HEAD_OF_PART.match(text):
        return head[1] or head[2], text[head.end() :]
    chair, within = _CHAIR_OF.search(text), _IN.search(text)
    if not chair and any(word.meaning == "subject" for word in found):
        chair = _CHAIR_ELSEWHERE.search(text)
    cuts = [span for span in (chair and chair.span(1), within and within.span()) if span]
    if not cuts and (topic := _topic_after_title(text, found)):
        return topic
    if (tail := _PURPOSE.search(text)) and (not cuts or tail.start() < min(cuts)[0]):
        return text[: tail.start()], ""
    if not cuts or text[min(cuts)[1] :].lower() in ("training", "residence", "practice", "chief", "the practice"):
        return text, ""
    return text[: min(cuts)[0]], text[min(cuts)[1] :]


def _topic_after_title(text: str, found: Sequence[Phrase]) -> tuple[str, str] | None:
    """A title apart from a subject that runs on ("Lecturer Plant Biology"), or from what is headed ("Head of...")."""
    last = max((index for index, phrase in enumerate(found) if phrase.meaning == "role"), default=len(found))
    rest = found[last + 1 :]
    said = {phrase.meaning for phrase in rest}
    if len(rest) > 4 and text.startswith(" of ", found[last].end):
        return text[: found[last].end], text[rest[1].start :].removeprefix("the ")
    if (
        rest
        and rest[0].meaning in ("", "subject")
        and text[rest[0].start].isupper()
        and ("subject" in said or len(rest) > (1 if last else 4))
    ):
        return text[: found[last].end], text[rest[0].start :]
    return None


def _split_degree(text: str) -> tuple[str, str]:
    found = terms(text)
    first = next((index for index, phrase in enumerate(found) if phrase.meaning in DEGREE_WORDS), 0)
    last = first
    for index in range(first + 1, len(found)):  # "B.S. and M.S.", "PhD candidate"
        word = text[found[index].start : found[index].end]
        if word.lower() == "degree" and found[last].end - found[last].start < 6:  # "B.S. degree"
            abbreviation = text[: found[last].end + text.startswith(".", found[last].end)]
            return abbreviation, re.sub(r"^ ?(?:in )?", "", text[found[index].end :])
        if found[index].meaning in (*DEGREE_WORDS, "study") and word not in ("Ingeniería", "Erasmus"):
            last = index
        elif word not in ("and", "y", "et", "und"):
            break
    end = found[last].end
    spelled_out = end - found[last].start > 5 or not text[found[last].start : end].isascii()
    goes_on = _DEGREE_GOES_ON.match(text, end) if found[last].meaning != "study" else None
    end = goes_on.end() if goes_on and spelled_out else end + text.startswith(".", end)
    before, after = text[: found[first].start], text[end:]
    if before and (starts_cjk(before) or any(phrase.meaning == "subject" for phrase in found[:first])):
        return text[found[first].start : end], before
    if honours := _HONOURS.match(text, end) or _AFTER_DOCTORAL.match(text, end):
        end, after = honours.end(), text[honours.end() :]
    if after[:2].islower() and not _IN.match(after) and not after.startswith((" of ", " de ", " der ", " d'", " on ")):
        if (kind := _KIND_OF_DEGREE.match(text, end)) and not _IN.search(after):  # "Licence professionnelle Chimie"
            return text[: kind.end()].strip(), text[kind.end() :].removeprefix("spécialité ")
        if not spelled_out and not _IN.search(after) and any(word.meaning == "subject" for word in found[last:]):
            return text[:end], after.strip()  # "PhD applied maths"
        return split_title(text)
    if compound := re.match(r"-[A-Z][a-zäöü]{4,}", after):  # "Diplom-Biologin"
        end, after = end + compound.end(), after[compound.end() :]
    return text[:end], re.sub(r"^ ?(?:(?i:major(?:ing)? in|in|of|on|en|em|der?|für) )?", "", after)
