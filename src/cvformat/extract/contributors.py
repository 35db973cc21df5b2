"""A typed list of names, to contributors: where one name ends, what is a mark, and where the list is cut."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from cvformat.extract.capitals import has_vowel, is_used, with_capital_surnames
from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.name_order import with_surnames_first
from cvformat.extract.name_pieces import Piece, only_initials, pieces_of
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Contributor, Name, Text
from cvformat.normalize.names import PARTICLES, is_cjk, is_initials, is_suffix, make_name, parse_name

_PLAIN_SHAPES = frozenset("w I II III ww Iw IIw wI wII wIw www".split())
_BODY = re.compile(  # Beside the organisations and institutions of the word list.
    r"(?i)fundação|fundación|fondation|fondazione|stiftung|grupo|gruppo|groupe|consorcio|consorzio|equipo|équipe"
    r"|ministerio|ministère|gesellschaft|arbeitsgruppe|banca|banco|banque|members|collaborators|collaborative|staff"
)
_CJK_BODIES = ("院", "所", "公司", "大学", "中心", "学会", "协会", "委员会", "局", "部", "课题组")
_LONG_CJK_SURNAMES = ("欧阳", "歐陽", "司马", "司馬", "诸葛", "諸葛", "上官", "司徒", "皇甫", "令狐", "夏侯")


@dataclass(frozen=True, slots=True)
class NameList:
    people: tuple[Contributor, ...] = ()
    cut_at: int | None = None


def read_names(text: Text, owner: Name | None = None) -> NameList:
    groups = pieces_of(text)
    people: list[Contributor] = []
    cut_at = None
    for pieces in groups:
        if people and len(groups) > 1 and cut_at is None:
            cut_at = len(people)
        people += _people(pieces, owner)
    return NameList(tuple(people), cut_at)


def _people(pieces: list[Piece], owner: Name | None) -> list[Contributor]:
    names = [piece.words for piece in pieces]
    if (inverted_names := with_capital_surnames(names)) and not any(map(_is_organisation, names)):
        return [_contributor(name, piece.marks) for name, piece in zip(inverted_names, pieces, strict=True)]
    if whole := _of_single_words(pieces):
        return whole
    _dot_long_initials(pieces)
    pieces = _with_missing_commas(pieces)
    names = [piece.words for piece in pieces]
    if (ordered := with_surnames_first(names, owner)) != names and not any(map(_is_organisation, names)):
        return [_contributor(" ".join(words), piece.marks) for words, piece in zip(ordered, pieces, strict=True)]
    people, index, inverted = [], 0, False
    while index < len(pieces):
        piece = pieces[index]
        if _is_organisation(piece.words):
            words = piece.words[1:] if piece.words[0] == "the" else piece.words
            people.append(Contributor(name=Name(literal=" ".join(words)), marks=piece.marks))
        elif _opens_inverted_name(pieces, index, inverted):
            index, inverted = index + 1, True
            given = pieces[index]
            people.append(_contributor(f"{' '.join(piece.words)}, {' '.join(given.words)}", piece.marks + given.marks))
        else:
            people.append(_contributor(" ".join(piece.words), piece.marks))
        index += 1
    return people


def _of_single_words(pieces: list[Piece]) -> list[Contributor]:
    """The people of "Okafor, Ada; Lind, Jon" or "Okafor, Lind, and Zhao": the separators tell which it is."""
    if len(pieces) < 3 or not all(_one_surname(each.words) and each.words[-1].istitle() for each in pieces):
        return []
    if any(is_initials(piece.words[-1]) for piece in pieces):
        return []
    names = [" ".join(piece.words) for piece in pieces]
    starts = [index for index, piece in enumerate(pieces) if not piece.after_comma]
    if len(starts) > 1 and len(pieces) % 2 == 0 and not any(start % 2 for start in starts):
        pairs = range(0, len(pieces), 2)
        return [_contributor(f"{names[i]}, {names[i + 1]}", pieces[i].marks + pieces[i + 1].marks) for i in pairs]
    given = (is_used(name, Use.GIVEN) and not is_used(name, Use.FAMILY) for name in names[1::2])
    if starts == [0, len(pieces) - 1] and (len(pieces) > 3 or not any(given)):
        return [
            Contributor(name=make_name("", name), marks=each.marks) for name, each in zip(names, pieces, strict=True)
        ]
    return []


def _dot_long_initials(pieces: list[Piece]) -> None:
    """In "Lind JP, Okafor ANBC" the capitals are initials, though in "Jon LIND, Wei ZHAO" they are not."""
    for piece in pieces:
        last = piece.words[-1]
        if 3 < len(last) < 6 and last.isupper() and last.isalpha() and not piece.words[0].isupper():
            usual = sum(is_initials(each.words[-1]) and not is_initials(each.words[0]) for each in pieces)
            if usual >= len(pieces) / 2 or not has_vowel(last):
                piece.words[-1] = ".".join(last) + "."


@lru_cache(maxsize=4096)
def _contributor(text: str, marks: tuple[str, ...]) -> Contributor:
    if is_cjk(bare := text.rstrip(".）")) and 1 < len(bare) < 5:
        text = bare
        cut = 2 if len(text) == 4 or text[:2] in _LONG_CJK_SURNAMES else 1
        return Contributor(name=Name(family=text[:cut], given=text[cut:]), marks=marks)
    words = text.split()
    if "," not in text and len(words) > 2 and is_suffix(words[1]) and is_initials(words[-1]):
        text = f"{words[0]}, {' '.join(words[2:])}, {words[1]}"  # "Okafor Jr. AN"
    elif (
        "," not in text
        and len(words) > 1
        and _is_capital_surname(words[0])
        and words[-1].istitle()
        and not is_initials(words[-1])
    ):
        text = f"{words[0]}, {' '.join(words[1:])}"  # "OKAFOR Ada"
    name = _with_whole_surname(parse_name(text)) if "," not in text else parse_name(text)
    given = " ".join([_dotted(word, name) for word in name.given.split()])
    if given != name.given or name.family.endswith("."):
        name = replace(name, given=given, family=name.family.rstrip("."))
    return Contributor(name=name, marks=marks)


def _with_whole_surname(name: Name) -> Name:
    """A word between the initials and the surname is part of the latter, unless it is known as a given name."""
    *initials, last = name.given.split() or [""]
    if not initials or not all(map(is_initials, initials)) or not (last.istitle() and last.isalpha() and len(last) > 2):
        return name
    if is_used(last, Use.GIVEN):
        return name
    return make_name(" ".join(initials), f"{last} {name.surname}", name.suffix)


def _is_capital_surname(word: str) -> bool:
    return len(word) > 3 and word.isupper() and "." not in word and not is_initials(word) and has_vowel(word)


def _dotted(word: str, name: Name) -> str:
    """Initials in the one spelling that citation styles can work on: "JB" is "J. B."."""
    if not is_initials(word) or not word.isupper() or (len(word) > 2 and name.family.isupper() and has_vowel(word)):
        return word
    return "-".join(" ".join(f"{letter}." for letter in part if letter.isalpha()) for part in re.split("[-‐‑]", word))


def _one_surname(words: list[str]) -> bool:
    words = words[:-1] if len(words) > 1 and is_suffix(words[-1]) else words
    return all(word in PARTICLES or word in ("St.", "Van", "Von", "De", "Di", "Del") for word in words[:-1])


def _opens_inverted_name(pieces: list[Piece], index: int, inverted: bool) -> bool:
    """Whether this piece is a surname whose given names follow after the comma."""
    if index + 1 == len(pieces) or not pieces[index + 1].after_comma:
        return False
    words, following = pieces[index].words, pieces[index + 1].words
    third = pieces[index + 2] if index + 2 < len(pieces) and pieces[index + 2].after_comma else None
    if only_initials(following):
        ends_there = (
            not third or len(third.words) > 1 or (index + 3 < len(pieces) and only_initials(pieces[index + 3].words))
        )
        return not (is_initials(words[0]) and "." in words[0]) or (inverted and ends_there)
    if (
        (third and only_initials(third.words))
        or _is_organisation(following)
        or (is_cjk(words[0]) and len(words[0]) > 1)
    ):
        return False
    if inverted and pieces[index].after_semicolon and not third:
        return True
    if index and not inverted and len(following) > 1 and not any(map(is_initials, following)):
        return False  # A lone name among "Ada Okafor" and "Jon Lind".
    if (
        index
        and not inverted
        and len(following) > 1
        and _shape(pieces[index - 1])[-1] == "I"
        and is_initials(following[-1])
    ):
        return False  # One among "Okafor AN" and "Lind J".
    if _one_surname(words):
        uses = lexicon().uses(key(following[0]))
        surnames_only = len(pieces) > 2 and all(_one_surname(piece.words) for piece in pieces)
        return not (surnames_only and not inverted and uses & Use.FAMILY and not uses & Use.GIVEN)
    if any(map(is_initials, words)) or not (index == 0 or inverted):
        return False
    # A double surname: "Garcia Lind, Ada N.".
    first_is_given = lexicon().uses(key(words[0])) & (Use.GIVEN | Use.FAMILY) == Use.GIVEN
    if len(following) == 1:
        if not is_used(words[0], Use.GIVEN) or words[0].lower() in PARTICLES:
            return True
        return (
            not third
            or not (first_is_given or len(third.words) == 1 or is_initials(third.words[-1]))
            or (inverted and not first_is_given)
        )
    if all(map(is_initials, following[1:])):
        return is_used(following[0], Use.GIVEN)
    only_given = all(lexicon().uses(key(word)) & (Use.GIVEN | Use.FAMILY) == Use.GIVEN for word in following)
    return only_given and not first_is_given and (inverted or not third)


def _shape(piece: Piece) -> str:
    """A letter a word: Initials, particle or other word."""
    return "".join("I" if is_initials(word) else "p" if word in PARTICLES else "w" for word in piece.words)


def _with_missing_commas(pieces: list[Piece]) -> list[Piece]:
    """The pieces, cut again where a comma was forgotten: "A. Okafor J. Lind", "Okafor, A. Lind, J."."""
    shapes = [_shape(piece) for piece in pieces]
    if _PLAIN_SHAPES.issuperset(shapes) and not ("w" in shapes and ("Iw" in shapes or "IIw" in shapes)):
        return pieces
    initials_first = sum(shape[0] == "I" for shape in shapes) > len(shapes) / 2
    initials_last = sum(shape[-1] == "I" and len(shape) > 1 for shape in shapes) > len(shapes) / 2
    result: list[Piece] = []
    for index, (piece, shape) in enumerate(zip(pieces, shapes, strict=True)):
        cuts: list[int] = []
        if len(shape) < 2:
            pass
        elif re.fullmatch("I+p*w+", shape) and piece.after_comma and result and _shape(result[-1]).lstrip("p") == "w":
            if _ends_in_surname(pieces, shapes, index):
                cuts = [shape.count("I")]
            elif shape.startswith("II"):
                cuts = [shape.count("I") - 1]
        elif re.fullmatch("I+wI+", shape) and piece.after_comma and index and shapes[index - 1] == "w":
            cuts = [shape.index("w")] if piece.words[shape.index("w")].istitle() else []  # "Okafor, A. Lind J.P."
        elif index == 1 and shapes[0].lstrip("p") == "w" and (given := re.fullmatch("(wI+)wI*p*w", shape)):
            cuts = [given.end(1)]  # "Okafor, Ada N. Jon Lind"
        elif initials_last and re.fullmatch("Iw+I", shape) and len(piece.words[0]) == 1:  # "O Briain D"
            piece.words[-2] += ","
        elif initials_first and re.fullmatch("(?:I+p*w){2,}", shape):
            cuts = [match.end() for match in re.finditer("I+p*w", shape)][:-1]
        elif initials_last and re.fullmatch("(?:p*wI+){2,}", shape):
            cuts = [match.end() for match in re.finditer("p*wI+", shape)][:-1]
        elif re.fullmatch("wI+wwI*w", shape) and piece.words[-2].lower() not in PARTICLES:
            cuts = [shape.index("w", 1) + 1]
        for start, end in zip([0, *cuts], [*cuts, len(piece.words)], strict=True):
            marks = piece.marks if end == len(piece.words) else ()
            result.append(Piece(piece.words[start:end], marks, piece.after_comma and start == 0, piece.after_semicolon))
    return result


def _ends_in_surname(pieces: list[Piece], shapes: list[str], index: int) -> bool:
    """Whether the "A. Lind" of "Okafor, A. Lind, J." holds the end of one name and the start of the next."""
    for place in range(index + 1, min(index + 30, len(pieces))):
        shape = shapes[place] if pieces[place].after_comma else ""
        if not re.fullmatch("I+p*w+", shape):
            return set(shape) == {"I"} or (shape == "w" and place == index + 1 == len(pieces) - 1)
        if index > 1 and set(shapes[index - 2]) == {"I"}:
            return True
    return False


def _is_organisation(words: list[str]) -> bool:
    if len(words) == 1 and len(words[0]) > 4 and words[0].endswith(_CJK_BODIES):
        return True
    if len(words) < 2 or (is_initials(words[0]) and "." in words[0]):
        return False
    if is_initials(words[-1]) and len(words) < 4:
        return False
    meanings = vocabulary("words").meanings
    cues = [meanings.get(word.lower()) for word in words]
    if "organisation" in cues or "institution" in cues or any(map(_BODY.fullmatch, words)):
        return (
            len(words) > 2
            or not is_used(words[0], Use.GIVEN)
            or words[1].lower() in ("collaboration", "consortium", "team", "group")
        )
    return words[0] in ("The", "the") and len(words) > 2
