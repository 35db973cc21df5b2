"""A typed list of names, cut at its separators, without its marks, titles and remarks."""

import re
from dataclasses import dataclass
from functools import lru_cache

from cvformat.extract.capitals import is_used
from cvformat.extract.lexicon import Use
from cvformat.extract.tokens import MARKS
from cvformat.model import Style, Text
from cvformat.normalize.names import PARTICLES, is_initials, is_suffix

_CUT = "…"
_ELISION = re.compile(
    r"(?:\b|(?<=[A-Z]))et ?al\b\.?"
    r"|(?i:\b(?:et(?:\. ?| )al(?:ii)?\b\.?|etc\b\.?|u\. ?a\.|(?:\d+\+? )?(?:many |several )?others\b"
    r"|colleagues\b|contributors\b|\d+\+? (?:\w+ )?(?:co-?)?authors|\d+ more))|\.\.\.+|\. \. \.|…|⋯|等$|ほか$"
)
_INCLUDING = re.compile(
    r"(?i)\b(?:including|includes|incl\b\.?|inc\.|among them|on behalf of|for(?= the ))|\b(?:along |together )?with\b"
)
_SEPARATOR = re.compile(
    r" ?([,，、;；\n\t•·|]|(?<![A-Z]{3})/|/(?![A-Z]{3})|[&＆]"
    r"|(?<![\w.'’-])(?!(?<=[a-zé] )[ye] \w+, [A-Z]\.)"  # "Ortega y Gasset, J." is one name.
    r"(?:and|AND|And|und|et|och|og|y|e|en)(?![\w.'’-])|(?<= )in(?= [A-Z]\.| \w+ $)"
    r"|(?<=[a-zé]{2})\.(?= [A-ZÉ-]{3,},)|(?<=\.)and\b|[和与](?=..)) ?"
)
_MARK = re.compile(rf"[{MARKS}#+⁺]+|[⁰¹²³⁴-⁹]+|(?<=[a-z.])\d\b")
_RAISED = "\0"  # Brackets a superscript, while the list is plain text.
_ASIDE = re.compile(r"[(\[（]([^()\[\]（）]*)[)\]）]?")
_TITLES = re.compile(
    r"\b(?:Prof(?:essor)?|Drs?|Mrs?)\b\.? |,? \b(?:Ph\.? ?D|MSc|ScD|EdM|EdD|MBBS|PharmD|DPhil|FRCP)\b\.?"
    r"|(?i:\b(?:joint|co|shared)[ -](?:first|senior|last) authors?\b)"
)
_DEGREES = frozenset("MD MPH MPP".split())
_INITIAL = re.compile(r"[A-Z]\.?")
_STRAY_SPACE = re.compile(r" (?=[-‐.])|(?<=[-‐]) ")
_GLUED_SURNAME = re.compile(r"(?<=\.)(?=[^\W\d_][^\W\d_A-Z]+\b(?!\.[A-Z]))")  # "A.Okafor"
_GLUED_INITIALS = re.compile(r"^ ?([A-Z][a-z]{3,30})([A-Z]{1,3}) ?$")  # "OkaforAN"
_NO_NAME = frozenset("DOI doi PDF URL arXiv ISBN PMID edts edts. edt.".split())


@dataclass(slots=True)
class Piece:
    """What stands between two separators."""

    words: list[str]
    marks: tuple[str, ...]
    after_comma: bool
    after_semicolon: bool = False


def _tidied(text: Text) -> str:
    """The list as plain text, with one sign for each cut and without titles and remarks in brackets."""
    plain = text.plain
    if text.spans:
        raised = Style.SUPERSCRIPT
        plain = "".join(
            f"{_RAISED}{run.replace(',', ' ')}{_RAISED}" if span.style & raised else run for run, span in text.runs()
        )
    plain = _ELISION.sub(_CUT, _TITLES.sub("", plain))
    return _INCLUDING.sub(",", _ASIDE.sub(_aside, plain))


def _aside(match: re.Match[str]) -> str:
    inside = match[1].strip()
    if _CUT in inside and match.string[: match.start()].endswith(", "):  # It stands in the list, as a name does.
        return inside
    if _CUT in inside or _INCLUDING.match(inside):  # "(including A. Okafor)" does not say where in the list.
        return _CUT
    if _MARK.fullmatch(inside):
        return inside
    within_name = match.string[match.end() : match.end() + 2].strip()[:1].isupper()
    return match[0] if within_name and inside.istitle() and inside.isalpha() else " "


def pieces_of(text: Text) -> list[list[Piece]]:
    """The pieces, in groups between the cuts."""
    groups: list[list[Piece]] = []
    for part in _tidied(text).split(_CUT):
        pieces: list[Piece] = []
        bits = _SEPARATOR.split(part)
        for index in range(0, len(bits), 2):
            bit, marks = _without_marks(bits[index])
            words = _without_degree(list(_split_words(bit)), pieces)
            follows_comma = pieces and marks and bits[index - 1] == ","  # "Okafor,* Lind"
            if follows_comma and (not words or (_MARK.match(bits[index].lstrip(_RAISED)) and not pieces[-1].marks)):
                pieces[-1].marks += marks
                marks = ()
            if words and pieces and _goes_on(pieces, words, bits[index - 1]):
                pieces[-1].words += words
                pieces[-1].marks += marks
            elif words:
                separator = bits[index - 1] if index and bits[index - 2].strip() else ""
                pieces.append(Piece(words, marks, separator in (",", "，"), separator == ";"))
        groups.append(pieces)
    return groups


def _goes_on(pieces: list[Piece], words: list[str], separator: str) -> bool:
    """Whether these words belong to the last piece, in spite of the separator."""
    last = pieces[-1].words
    if len(words) == 1 and is_suffix(words[0]):
        return True
    if separator == "\n":  # A line may end inside a name.
        before = pieces[-2].words if len(pieces) > 1 else []
        return len(before) > 1 and (len(last) == 1 or (is_initials(last[-1]) and not is_initials(before[-1])))
    if separator == "," and len(words) == 1 and _INITIAL.fullmatch(words[0]) and _INITIAL.fullmatch(last[-1]):
        return not is_initials(last[0]) or pieces[-1].after_comma  # "Okafor A., N." and "Okafor, A.,N."
    if separator != "," or pieces[-1].after_comma or not all(map(_INITIAL.fullmatch, last)):
        return False
    return len(pieces) > 1 and len(words) == 1 and not is_initials(words[0])  # "J. Lind and A, Okafor"


def _without_marks(bit: str) -> tuple[str, tuple[str, ...]]:
    parts = bit.split(_RAISED)
    bit = " ".join(parts[::2])
    marks = [mark for raised in parts[1::2] for mark in raised.split()] + _MARK.findall(bit)
    if not marks:
        return bit, ()
    single = (each[0] for mark in marks for each in re.finditer(r"\w+|(.)\1*", mark.replace("∗", "*")))
    return _MARK.sub(" ", bit), tuple(dict.fromkeys(single))


@lru_cache(maxsize=4096)
def _split_words(bit: str) -> tuple[str, ...]:
    bit = _GLUED_SURNAME.sub(" ", _STRAY_SPACE.sub("", _GLUED_INITIALS.sub(r"\1 \2", bit)))
    words = [word.strip(':"“”_~[]' if "(" in bit else ':"“”_~[])') for word in bit.split() if word not in _NO_NAME]
    words = [word if _keeps_stop(word) else word.rstrip(".") for word in words]
    return tuple(word for word in words if any(map(str.isalpha, word)))


def _keeps_stop(word: str) -> bool:
    return (len(word) < 4 and word[:-1] not in PARTICLES) or is_initials(word)


def _without_degree(words: list[str], before: list[Piece]) -> list[str]:
    """After a whole name, "MD" is a degree. After a surname, even a double one, it is initials."""
    if not words or words[-1] not in _DEGREES:
        return words
    name = words[:-1] or (before[-1].words if before else [])
    whole = len(name) > 1 and (any(map(is_initials, name)) or is_used(name[0], Use.GIVEN))
    among_initials = bool(before) and is_initials(before[-1].words[-1]) and not is_initials(name[-1])
    return words[:-1] if whole and not among_initials else words


def only_initials(words: list[str]) -> bool:
    return is_initials(words[0]) and all(is_initials(w) or is_suffix(w) or w in PARTICLES for w in words)
