"""A line of a CV, cut at its punctuation and changes of type into pieces: a date, a role, an organisation..."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from cvformat.extract.person.periods import Period, find_periods
from cvformat.extract.person.words import is_prize, meaning, phrases, terms
from cvformat.extract.vocabulary import CJK, Phrase
from cvformat.model import Style, Text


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


class Piece(NamedTuple):
    kind: Is
    text: str
    before: str = ""  # What separates it from the piece before; "\n" at the start of a line.
    bracketed: bool = False
    style: Style = Style.NONE
    period: Period | None = None

    @property
    def words(self) -> set[str]:
        return {phrase.meaning for phrase in terms(self.text)}

    @property
    def is_prize(self) -> bool:
        return is_prize(self.text)


_DEGREES = ("degree", "short-degree")
ROLE_WORDS = frozenset(("role", *_DEGREES))
ORGANIZATION_WORDS = frozenset(("university", "org", "known-org", "funder", "company"))
_KINDS = (
    dict.fromkeys(ROLE_WORDS, Is.ROLE)
    | dict.fromkeys(ORGANIZATION_WORDS, Is.ORGANIZATION)
    | {"unit": Is.UNIT, "department": Is.DEPARTMENT}
)
_LABELS = {"advisor": Is.ADVISOR, "thesis": Is.THESIS, "aside": Is.REMARK}
_LOOKS = Style.BOLD | Style.ITALIC
_TRIM = " \t,;:|·•-–—*，；：、。"

_SEPARATOR = re.compile(
    rf"""(?P<quoted>[“„«「《][^“„«「《”»」》\t]{{3,300}}[”“»」》]|(?<!\w)"[^"”\t]{{3,300}}["”]|‘[^‘\t]{{10,300}}?’(?!\w))
    |(?P<address>(?:https?://|www\.)[^\s)]+|\[[^\[\]]{{0,80}}\])|(?P<open>[(（])|(?P<close>[)）])
    |(?P<stop>(?<=\w)\.(?=\s|$))|[\t|·•⬩⋅∙◦▪∘;；，、：。—@]|,(?!\d{{3}})|:(?!\d)|\ [-–/]+\ |--+|(?<=[{CJK}])\ |\ (?=[{CJK}])""",
    re.VERBOSE,
)
_AT = re.compile(r" (?:at|from|au sein d[eu]|bei|beim|an der|am|chez|presso|aan de|bij) ")
_WITHIN = re.compile(r" (?:at the|at|of the|de l['’]|de la|der|an der) ?(?=[A-ZÉ])")
_WORK_FOR = re.compile(
    r"(?i:consultant|intern|engineer|developer|analyst|(?=\w+ with )\w+)( (?:for|with) (?:the )?)[A-Z]"
)
_WITH_PERSON = re.compile(
    r"(?:^| )(?:with |under |mit |bei |avec )?(?=(?:Prof(?:essor|s)?\.?|Drs?\.?|Pr\.|Mr?s?\.) [A-Z])"
)
_CJK = re.compile(f"[{CJK}]")


def best_period(pieces: Sequence[Piece]) -> Period | None:
    """The first period, or else the first single date."""
    periods = [piece.period for piece in pieces if piece.period]
    return min(periods, key=lambda period: (period.lone, period.start is None), default=None)


def cut(text: Text, month_first: bool | None = None) -> list[Piece]:
    """The pieces of one line, in order."""
    plain = text.plain
    pieces: list[Piece] = []
    previous_end = 0
    label: tuple[Is, int, bool] | None = None  # The kind of the labelled value that is open, its start and depth.
    for start, end, bracketed, what in _stretches(text, find_periods(plain, month_first)):
        before, part = (plain[previous_end:start] if previous_end else "\n"), plain[start:end]
        opened = None if what else _label(part, plain[end : end + 3])
        previous_end = end
        if label and not opened and _continues(label, before, bracketed, what, pieces[-1]):
            value_start = label[1] if pieces[-1].text else start
            label = (label[0], value_start, label[2])
            pieces[-1] = pieces[-1]._replace(text=_balanced(plain[value_start:end]))
            continue
        label, style = None, _style_at(text, start)
        if opened:
            kind, skip = opened
            if kind is not Is.NAME:  # A caption says nothing that its value does not.
                label = (kind, start + skip, bracketed)
                pieces.append(Piece(kind, part[skip:], before, bracketed))
        elif (
            isinstance(what, Period)
            and what.lone
            and before == " "
            and pieces
            and pieces[-1].text.endswith((" as of", " by"))
        ):
            continue  # A date within a sentence.
        elif isinstance(what, Period):
            pieces.append(Piece(Is.DATE, part, before, bracketed, style, what))
        elif what:
            pieces.append(Piece(what, part[1:-1].strip(",. ") if what is Is.QUOTATION else part, before, bracketed))
        else:
            for joint, words in _unglued(part):
                piece = Piece(_kind(words), words, joint or before, bracketed, style)
                _add(pieces, piece)
    return pieces


def _add(pieces: list[Piece], piece: Piece) -> None:
    last = pieces[-1] if pieces else None
    after_comma = last is not None and piece.before.strip() in (",", ".,")
    if last and after_comma and piece.words == {"company"} and not meaning("places", piece.text):  # "Acme, Inc."
        pieces[-1] = last._replace(kind=Is.ORGANIZATION, text=last.text + piece.before + piece.text)
    elif last and after_comma and meaning("places", piece.text) == "region-code" and _is_state(piece, last):
        pieces.append(piece._replace(kind=Is.PLACE))
        if last.kind is Is.NAME and len(last.text.split()) <= 3 and len(pieces) > 2:
            pieces[-2] = last._replace(kind=Is.PLACE)
    else:
        if last and after_comma and piece.kind is Is.PLACE and len(last.text) == 2 and meaning("places", last.text):
            is_state = len(meaning("places", piece.text)) == 2  # "MD, USA"
            pieces[-1] = last._replace(kind=Is.PLACE) if is_state else last
        pieces.append(piece)


def _is_state(piece: Piece, last: Piece) -> bool:
    """Whether the "MA" after a comma is Massachusetts."""
    return piece.kind is not Is.ROLE or (last.kind in (Is.PLACE, Is.NAME) and "." not in piece.text)


def _stretches(text: Text, periods: Sequence[Period]) -> Iterator[tuple[int, int, bool, Period | Is | None]]:
    """Start and end of each stretch between separators, whether it is in brackets, and what it is if that shows."""
    plain = text.plain
    marks: list[tuple[int, int, Period | str]] = [(period.first, period.last, period) for period in periods]
    marks += [(m.start(), m.end(), m.lastgroup or "") for m in _SEPARATOR.finditer(plain) if _separates(m)]
    marks += [(at, at, "") for at in _changes_of_type(text)]
    position = depth = 0
    for start, end, mark in [
        *sorted(marks, key=lambda mark: (mark[0], mark[0] != mark[1], -mark[1])),
        (len(plain), len(plain), ""),
    ]:
        if start < position:
            continue
        part = plain[position:start]
        if any(map(str.isalpha, part)):
            first = position + len(part) - len(part.lstrip(_TRIM + "."))
            yield first, position + len(part.rstrip(_TRIM)), depth > 0, None
        if isinstance(mark, Period):
            yield start, end, depth > 0, mark
        elif mark in ("quoted", "address"):
            yield start, end, depth > 0, Is.QUOTATION if mark == "quoted" else Is.OTHER
        depth = 0 if plain[start:end] == "\t" else max(depth + (mark == "open") - (mark == "close"), 0)
        position = end


def _separates(match: re.Match[str]) -> bool:
    if match.lastgroup != "stop":
        return True
    word = re.split(r"[^\w]", match.string[max(match.start() - 12, 0) : match.start()])[-1]
    if word.isdigit() or (len(word) > 2 and word.isupper()) or word in ("Law", "Art", "Lab", "PhD"):
        return True
    return len(word) > 3 and not meaning("abbreviations", word)


def _changes_of_type(text: Text) -> Iterator[int]:
    """Where bold or italic type begins or ends between two words, unless a word such as "of" ties them."""
    plain = text.plain
    look = None
    for run, span in text.runs() if text.spans else ():
        if not run.strip():
            continue
        at = span.start + len(run) - len(run.lstrip())
        if look is not None and span.style & _LOOKS != look and plain[at - 1] == " " and plain[at].isupper():
            word_before = plain[max(at - 12, 0) : at].split()[-1:]
            if word_before != ["&"] and meaning("posts", "".join(word_before)) != "joint":
                yield at
        look = span.style & _LOOKS


def _style_at(text: Text, at: int) -> Style:
    spans = text[at : at + 1].spans
    return spans[0].style & _LOOKS if spans else Style.NONE


def _label(part: str, after: str) -> tuple[Is, int] | None:
    """What the text is a label for, and where in it the value begins; `Is.NAME` for a mere caption."""
    found = phrases("labels", part[:60])
    if not found:
        return None
    first, colon = found[0], after.lstrip(" ")[:1] in (":", "：")
    if colon and len(found) <= 4:
        for name in ("advisor", "thesis"):
            if any(phrase.meaning == name for phrase in found):
                return _LABELS[name], len(part)
        if found[-1].meaning == "aside" and (len(found) == 1 or not (is_prize(part) or _kind(part) is Is.ROLE)):
            return Is.REMARK, len(part)
        if len(found) == 1 and first.meaning == "caption":
            return Is.NAME, len(part)
    if first.meaning not in _LABELS:
        return None
    rest = part[first.end :].lstrip(" .")
    if first.meaning == "advisor":
        is_label = part[: first.end].endswith((" by", " of", " de", " par", " von", " por")) or _WITH_PERSON.match(rest)
    elif first.meaning == "thesis":
        is_label = not rest or rest.startswith(("on ", "entitled", "titled"))
        rest = re.sub(r"^(?:on|entitled|titled) ?", "", rest)
    else:
        is_label = part[:3] in ("GPA", "CGP") or (not rest and after[:1] == "\t")
    return (_LABELS[first.meaning], len(part) - len(rest)) if is_label else None


def _continues(
    label: tuple[Is, int, bool], before: str, bracketed: bool, what: Period | Is | None, last: Piece
) -> bool:
    """Whether a stretch still belongs to the value of the label before it."""
    if not last.text:
        return not re.search(r"[\d)]", before)
    if "\t" in before or (label[2] and not bracketed) or last.text[-1] in '”"»':
        return False
    if isinstance(what, Period):
        return what.lone and label[0] is not Is.ADVISOR and before == " "
    return not (label[0] is Is.ADVISOR and ("." in before or "|" in before or (bracketed and not label[2])))


def _balanced(text: str) -> str:
    return text + ")" * (text.count("(") > text.count(")"))


def _unglued(text: str) -> list[tuple[str, str]]:
    """A stretch as the pieces that it runs together, each with the words before it: "Lecturer at Leeds"."""
    if _CJK.match(text):
        return _unglued_cjk(text)
    found = terms(text)
    if not found:
        return [("", text)]
    if found[0].meaning == "joint" and text[0].islower() and len(found) > 1:
        rest = next((phrase.start for phrase in found if phrase.meaning != "joint" or text[phrase.start].isupper()), 0)
        if rest and text[rest].isupper():
            return [(joint or f" {text[:rest]}", part) for joint, part in _unglued(text[rest:])]
    role = next((phrase for phrase in found[:8] if phrase.meaning in ROLE_WORDS or phrase.meaning == "study"), None)
    if role is None or _kind(text[: role.end]) is Is.PROSE:
        return _parts_of_organization(text, found)
    if role.meaning in _DEGREES and text[: role.start].endswith((" and ", " & ")):  # "BS, Physics and BA, Law"
        return [("", text[: role.start].rsplit(" ", 2)[0]), (" and ", text[role.start :])]
    if (person := _WITH_PERSON.search(text, role.end)) and person[0].strip():
        return [*_unglued(text[: person.start()]), (person[0], text[person.end() :])]
    end, start = _organization_after(text, found, role)
    if not end:
        return [("", text)]
    return [("", text[:end]), *((joint or text[end:start], part) for joint, part in _unglued(text[start:]))]


def _is_university(text: str, phrase: Phrase) -> bool:
    return phrase.meaning == "university" or text[phrase.start : phrase.end] == "College"


def _parts_of_organization(text: str, found: Sequence[Phrase]) -> list[tuple[str, str]]:
    """A university apart from what stands with it: "Moss Lab at Leeds University", "Leeds University Dept. of Law"."""
    index = next((index for index, phrase in enumerate(found) if _is_university(text, phrase)), None)
    if index is None or _kind(text) is Is.PROSE:
        return [("", text)]
    if within := _WITHIN.search(text, 0, found[index].start + 1):
        return [("", text[: within.start()]), (within[0], text[within.end() :])]
    part = next((phrase for phrase in found[index + 1 :] if phrase.meaning == "department"), None)
    if part and text.startswith(" of ", part.end) and found[found.index(part) - 1].meaning != "joint":
        return [("", text[: part.start].strip()), (" ", text[part.start :])]
    if part is found[-1] and index and found[index + 1].meaning != "joint":
        return [("", text[: found[index].end]), (" ", text[found[index + 1].start :])]
    return [("", text)]


def _organization_after(text: str, found: Sequence[Phrase], role: Phrase) -> tuple[int, int]:
    """Where the role ends and the organisation after it begins, or zeros."""
    later = [phrase for phrase in found if phrase.start >= role.end]
    at = _AT.search(text, role.end)
    index = next((i for i, phrase in enumerate(later) if _KINDS.get(phrase.meaning, Is.ROLE) is not Is.ROLE), None)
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
    named = word.meaning in ("university", "known-org", "company") or goes_on
    if (
        later[index + 1 : index + 2] and later[index + 1].meaning == "role" and not joint
    ):  # "Associate University Librarian"
        return 0, 0
    if role.meaning == "study" and not joint:  # "Erasmus University"
        return 0, 0
    if joint in ("and", "&", "/") or (word.meaning == "department" and joint.startswith("of")):
        return 0, 0
    if named or joint.endswith(("the", "à l'", "à l’", "au", "en el", "en la")) or joint in ("with", "for", "no", "na"):
        return end + text.startswith(".", end), start
    return 0, 0


def _unglued_cjk(text: str) -> list[tuple[str, str]]:
    """Chinese and Japanese name an organisation from the whole to the part, and then the role."""
    ends = [p.end for p in terms(text) if _KINDS.get(p.meaning, Is.ROLE) is not Is.ROLE and p.start]
    ends = [end for end in ends if not text.startswith(("长", "長", "院"), end)]
    if ends and (campus := re.match(r".{2,4}[分]校", text[ends[0] :])):
        ends[0] += campus.end()
    bounds = sorted({0, *ends, len(text)})
    return [(" " if start else "", text[start:end]) for start, end in zip(bounds, bounds[1:], strict=False)]


def _kind(text: str) -> Is:
    found = terms(text)
    if meaning("places", text) not in ("", "region-code") and (text[0].isupper() or not text.isascii()):
        return Is.PLACE
    if text[-3:].isupper() and meaning("places", text[-3:]) == "region-code" and meaning("places", text[:-3]) == "city":
        return Is.PLACE
    if _WITH_PERSON.match(text) and not {p.meaning for p in found[1:]} - {"", "role", "joint", "short-degree"}:
        if (len(found) > 1 and found[1].meaning != "role") or text.startswith("Prof. Dr"):
            return Is.ADVISOR
    if all(phrase.meaning in ("praise", "joint") for phrase in found) or meaning("labels", text) == "aside":
        return Is.OTHER
    head = _head(text, found)
    if _is_prose(text, found, head):
        return Is.PROSE
    if head:
        return _KINDS[head.meaning]
    said = {phrase.meaning for phrase in found}
    if said & {"university", "org"} and "subject" not in said:
        return Is.ORGANIZATION
    if "subject" in said:
        return Is.SUBJECT
    return Is.NAME if not text[0].islower() or not text.islower() else Is.PROSE


def _head(text: str, found: Sequence[Phrase]) -> Phrase | None:
    """The word that says what a name is of: the last before any "of", as in "University Lecturer in Law"."""
    head = None
    for phrase in found:
        word = text[phrase.start : phrase.end]
        if phrase.meaning == "joint" and word.islower() and word not in ("and", "y", "et", "und", "e") and phrase.start:
            break
        if phrase.meaning not in _KINDS:
            continue
        stronger = (
            head and (head.meaning == "university" or head.meaning == "known-org") and _KINDS[phrase.meaning] is Is.UNIT
        )
        degree_first = (
            head and head.meaning in ("degree", "short-degree") and head.start == 0 and phrase.meaning != "role"
        )
        if not stronger and not degree_first:
            head = phrase
    return head


def _is_prose(text: str, found: Sequence[Phrase], head: Phrase | None) -> bool:
    if _CJK.match(text):
        return len(text) > 24
    first = text[found[0].start : found[0].end]
    lower = [p for p in found if not p.meaning and text[p.start].islower() and p.end - p.start > 1]
    if not found[0].meaning and (first in ("I", "My", "We", "He", "She") or first.endswith("ed")) and len(found) > 2:
        return bool(lower) or (found[1].meaning == "joint" and head is None)
    if lower and text[0].islower() and head and head.meaning in ORGANIZATION_WORDS and head.start:
        return True
    if head and found.index(head) < 3 and not any(p.start < head.start for p in lower[1:]):
        return len(lower) > 5
    return len(lower) > 2
