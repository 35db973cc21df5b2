"""Lists of names, to and from BibTeX's forms."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from cvformat.formats.bibtex.values import without_entities, write_text
from cvformat.markup import latex
from cvformat.markup.latex.braces import is_one_group, split_outside_braces
from cvformat.markup.latex.symbols import LETTERS
from cvformat.model import Contributor, Name
from cvformat.model.names import UNDERLINED
from cvformat.normalize.names import PARTICLES, is_initials, is_suffix, parse_name

_AND = re.compile(r"[Aa][Nn][Dd](?<![^\s,.}~]...)(?<!\\~...)(?![^\s~{])|\\and\b")
_COMMENT = re.compile(r"(?<!\\)%[^\n%]*+\n")
_AMPERSAND = re.compile(r"(?<=\s)\\?&(?=\s)")
_SEMICOLON = re.compile(r"(?<!\\);")
_COMMA = re.compile(r"(?<!\\)[,，]")
_WORD_BREAK = re.compile(r"\s++|(?<!\\)~|\\[ ,]")
_OPEN_COMMAND = re.compile(r"\\(?:[`'^\"~=.]|[a-zA-Z]{1,20})$")  # The space after it ends the command, not the word.
_ET_AL = re.compile(
    r"(?i)(?:^|[\s,~])(?:\{|\\\w{1,8}\{)?(?:et\.?[ ~]?al\.?)\}?\.?$|^\{?(?:others|\.\.\.|…|\\l?dots)\}?[.,]?$"
)
_EMPHASIS = re.compile(
    r"\\(?:textbf|textit|emph|underline|uline|ul|textsc)\s*(?=\{)|(?<=^\{)\\(?:bf|bfseries|it|em|sc)\b"
)
_MARK = re.compile(
    r"\$\^?\{?(?:\*|\\(?:ast|star|d?dagger|d?dag)\b|[†‡,]){1,8}\}?\$|\\textsuperscript\{[^{}]{1,20}\}(?=[,\s]|$)"
    r"|\\(?:text)?d?dag(?:ger(?:dbl)?)?\b(?:\{\})?|\{[*†‡]{1,3}\}|\\?[*∗†‡§¶‖✉]"
    r"|(?<=[^\W\d_]|[*†‡])(?:\\?[&#]|\^)(?=[*†‡]*+(?:,|$))"
)
# What a title page or DBLP adds to a name: footnotes, the numbers of affiliations, a number that tells namesakes apart.
_ADDITION = re.compile(
    r"\\(?:thanks|footnote|footnotemark|inst|orcid\w{0,4})\s*+\{[^{}]*+\}|\$\^\{?\d[\d, ]{0,12}\}?\$"
    r"|\\textsuperscript\{\d[\d, ]{0,12}\}|(?<=\w) 00\d\d(?![^\s,])"
)
_DEGREE = re.compile(r"Ph\.? ?D\.?|D\.? ?Phil\.?|M\.?Sc\.?|Esq\.?")
_PUBMED_NAME = re.compile(r"(?:[a-z]{2,3} ){0,2}[A-Z][^\W\dA-Z]{2,}+(?:[ '-]?[A-Z][^\W\dA-Z]++){0,2} [A-Z]{1,3}")
_MARK_SIGNS = re.compile(r"\*++|[†‡§¶‖✉#&^]")
_UNDERLINE = re.compile(r"\\(?:underline|uline|ul)\s*+\{")
_EXTENDED = re.compile(r"(?i)\s*\"?([\w-]++)\s*+=(.*)", re.DOTALL)
_GLUED_INITIALS = re.compile(r"((?:[A-Z]\.-?){1,4})([A-Z][^\W\d_]{2,}.*)")
_INITIALS_FIRST = re.compile(r"[A-Z]\.[ ~-]?\S")  # No family name starts so.
_SIMPLE_WORD = re.compile(r"[^\W\d_]++(?:['’-][^\W\d_]++)*+")
# The names about which there is nothing to decide, which are most: "van der Meer, Ada N." and "J.-P. K{\"o}hl".
_WORD = r"(?![JS]n?r\b|Esq\b)[A-Z][a-zß-öø-ÿćčěłńőřšşž]++(?:-?[A-Z][a-zß-öø-ÿ]++)?"
_GIVEN = rf"(?:(?:{_WORD}|(?:[A-Z]\.-?)++|[A-Z])(?: |$))+"
_SURNAME = rf"((?:(?:van|von|der|den|de|da|la) )*+)(?:(?<![a-z] )\{{({_WORD})\}}|({_WORD}))"
_ORDINARY = re.compile(rf"{_SURNAME}, ({_GIVEN})|({_GIVEN}){_SURNAME}")
_ACCENTED = re.compile(
    r"\{\\(?:[`'^\"~]|[cvH] )[a-z]\}|\{\\[`'^\"~cvH]\{[a-z]\}\}|\\[`'^\"~][a-z]|\\[`'^\"~cvH]\{[a-z]\}"
)
_NEEDS_BRACES = re.compile(r"(?i)[,，;=&]|(?:^|\s)and(?:\s|$)|et\.? ?al\.?$")


_Reader = Callable[[str], Name]


class ParsedNames(NamedTuple):
    people: tuple[Contributor, ...]
    cut_at: int | None  # Where it says "others".
    repaired: bool  # Whether its names were divided by something other than "and".
    understood: bool  # Whether the decoder knows all of its commands.


def read_names(tex: str) -> ParsedNames:
    people: list[Contributor] = []
    cut_at, repaired, understood = None, False, "\\and" not in tex
    if "%" in tex or "\\ifmmode" in tex:
        tex = _COMMENT.sub("", latex.text_branch(tex))
    parts = split_outside_braces(" ".join(without_entities(tex).split()), _AND)
    ordinary = [_ordinary(part) for part in parts]
    if all(ordinary):
        return ParsedNames(tuple(ordinary), None, False, understood)  # type: ignore[arg-type]
    as_in_pubmed = not any(ordinary) and _are_as_in_pubmed(list(map(_trimmed, parts)))
    for part, person in zip(parts, ordinary, strict=True):
        if person:
            people.append(person)
            continue
        part = _trimmed(part)
        understood = understood and latex.is_understood(part)
        cut = _ET_AL.search(part, max(len(part) - 24, 0))
        found = (
            (Contributor(name=parse_name(part)),) if as_in_pubmed else _read_part(part[: cut.start()] if cut else part)
        )
        people += found
        repaired |= len(found) > 1
        if cut and cut_at is None:
            cut_at = len(people)
    return ParsedNames(tuple(people), cut_at, repaired, understood)


@lru_cache(maxsize=8192)  # The same people write many of the works in a file.
def _ordinary(tex: str) -> Contributor | None:
    tex = _ACCENTED.sub(lambda letter: _letter(letter[0]), tex) if "\\" in tex else tex
    if not (match := _ORDINARY.fullmatch(tex.replace("~", " ").strip())):
        return None
    particle, braced, family, given = match.group(1, 2, 3, 4) if match[4] else match.group(6, 7, 8, 5)
    return Contributor(name=Name(given=given.rstrip(), particle=particle.rstrip(), family=braced or family))


@cache
def _letter(tex: str) -> str:
    return latex.decode(tex).plain


def _trimmed(tex: str) -> str:
    """The LaTeX without commas and spaces of any width at its ends."""
    trimmed = tex.strip(", ").lstrip("~")
    return trimmed.removesuffix("\\") if len(trimmed) < len(tex) else trimmed


def _are_as_in_pubmed(parts: list[str]) -> bool:
    """Whether all are such as "Okafor AN" and "Lind J". One initial alone shows that they are not such as "Wei LI"."""
    return len(parts) > 1 and all(map(_PUBMED_NAME.fullmatch, parts)) and any(part[-2] == " " for part in parts)


@lru_cache(maxsize=8192)
def _read_part(tex: str) -> tuple[Contributor, ...]:
    """The name that stands between two "and", or the several that someone has typed there."""
    people = []
    for part, read in _divide(_ADDITION.sub("", tex)):
        marks: list[str] = []
        for mark in _MARK.findall(part):
            marks += _MARK_SIGNS.findall(latex.decode(mark).plain.replace("∗", "*").replace("⋆", "*"))
        if marks:
            part = _MARK.sub(lambda match: "" if _is_mark(match[0]) else match[0], part)
        marks += [UNDERLINED] if "\\u" in part and _UNDERLINE.search(part) else []
        name = read(_without_emphasis(part.strip(", ")))
        if name != Name():
            people.append(Contributor(name=name, marks=tuple(dict.fromkeys(marks))))
    return tuple(people)


def _is_mark(tex: str) -> bool:
    return tex.count("{") == tex.count("}") and not any(map(str.isalpha, latex.decode(tex).plain))


def _without_emphasis(tex: str) -> str:
    for _ in range(3):  # "{\bf \underline{Okafor, A.}}"
        inner = tex[1:-1] if tex.startswith("{\\") and is_one_group(tex) and _EMPHASIS.match(tex[1:]) else tex
        match = _EMPHASIS.search(inner, 0, 16)
        if not match or match.start() > 1:
            break
        group = inner[: match.start()] + inner[match.end() :]
        if not is_one_group(group):
            break
        tex = group[1:-1].strip()
    return tex


def _divide(tex: str) -> list[tuple[str, _Reader]]:
    """Divide "A. Okafor, J. Lind", "Okafor, A., Lind, J." and "Okafor, A.; Lind, J." as their writers meant them."""
    if "=" in tex and _extended_parts(tex).keys() & {"family", "given"}:
        return [(tex, _extended_name)]
    if ";" in tex or "&" in tex:
        pieces = [
            piece for part in split_outside_braces(tex, _SEMICOLON) for piece in split_outside_braces(part, _AMPERSAND)
        ]
        pieces = [piece.strip(", ") for piece in pieces if piece.strip(", ")]
        if len(pieces) > 1 and all(" " in piece or "," in piece for piece in pieces):
            return [name for piece in pieces for name in _divide_at_commas(piece)]
    return _divide_at_commas(tex.rstrip(";"))


def _divide_at_commas(tex: str) -> list[tuple[str, _Reader]]:
    if "," not in tex:
        return [(tex, _name)]
    parts: list[str] = []
    for part in filter(None, map(str.strip, split_outside_braces(tex, _COMMA))):
        if parts and _is_suffix(part):
            parts[-1] += ", " + part
        else:
            parts.append(part)
    if _are_as_in_pubmed(parts):
        return [(part, parse_name) for part in parts]
    if len(parts) < 2 or (len(parts) == 2 and not (_INITIALS_FIRST.match(parts[0]) and " " in parts[1])):
        return [(tex, _name)]
    words = [_words(part) for part in parts]
    if all(len(part) > 1 and not all(map(is_initials, part)) for part in words):
        return [(part, _typed_name) for part in parts]
    if len(parts) % 2 == 0:
        return [(f"{family}, {given}", _name) for family, given in zip(parts[::2], parts[1::2], strict=True)]
    return [(tex, _name)]


def _is_suffix(tex: str) -> bool:
    return len(tex) < 12 and (is_suffix(tex.strip("{}")) or bool(_DEGREE.fullmatch(tex)))


def _typed_name(tex: str) -> Name:
    """One name of a list that was pasted from a reference, where "Okafor AN" is a family name and initials."""
    return parse_name(_plain(tex)) if is_initials(tex.split()[-1] if tex.strip() else "") else _name(tex)


def _name(tex: str) -> Name:
    """A name in one of BibTeX's forms: "First von Last", "von Last, First" or "von Last, Jr, First"."""
    if is_one_group(tex) and not (tex.startswith("{\\") and len(_plain(tex)) == 1):
        return Name(literal=_plain(tex))
    parts = [_words(part) for part in split_outside_braces(tex, _COMMA)]
    parts = [words for words in parts if words] or [[]]
    suffix: list[str] = []
    if len(parts) > 1 and len(parts[-1]) == 1 and _is_suffix(parts[-1][0]) and (len(parts) > 2 or len(parts[0]) > 1):
        suffix = parts.pop()  # "Okafor, Ada, Jr." and "Ada Okafor, Jr."
    elif len(parts) > 2:
        suffix = parts.pop(1)
    if not suffix and len(parts[0]) > 1 + (len(parts) == 1) and is_suffix(parts[0][-1]):
        suffix = [parts[0].pop()]
    if len(parts) > 1:
        given, surname = [word for words in parts[1:] for word in words], parts[0]
    else:
        given, surname = _halves(parts[0])
    count = next((index for index, word in enumerate(surname[:-1]) if not _is_lower(word)), len(surname) - 1)
    particle, family = _plain(" ".join(surname[:count])), _plain(" ".join(surname[count:]))
    if len(surname) == 1 and " " in family and not surname[0].startswith("{{"):  # ADS: "{van den Brel}, F."
        words = family.split()
        count = next((index for index, word in enumerate(words[:-1]) if word not in PARTICLES), len(words) - 1)
        particle, family = " ".join(words[:count]), " ".join(words[count:])
    return Name(given=_plain(" ".join(given)), particle=particle, family=family, suffix=_plain(" ".join(suffix)))


def _halves(words: list[str]) -> tuple[list[str], list[str]]:
    if len(words) == 1 and (glued := _GLUED_INITIALS.fullmatch(words[0])):
        return [glued[1]], [glued[2]]
    if len(words) > 1 and words[-1].endswith(".") and words[-1].isupper() and not is_initials(words[0]):  # "Okafor A."
        cut = next((index for index, word in enumerate(words) if "." in word and is_initials(word)), 0)
        if cut:
            return words[cut:], words[:cut]
    cut = next((index for index, word in enumerate(words[:-1]) if _is_lower(word)), len(words) - 1)
    return words[:cut], words[cut:]


def _words(tex: str) -> list[str]:
    if tex.isascii() and "\\" not in tex and "{" not in tex:
        return tex.replace("~", " ").split()
    words: list[list[str]] = []
    for word in filter(None, split_outside_braces(tex, _WORD_BREAK)):
        previous = words[-1][-1] if words else ""
        command = _OPEN_COMMAND.search(previous, max(len(previous) - 21, 0))
        # After a letter such as "\o", a capital starts the next word, as in "Bj\o rn Bod\o Lind".
        goes_on = word[0].islower() and word not in PARTICLES
        if command and (goes_on or command[0] == previous or command[0][1:] not in LETTERS):
            words[-1].append(word)
        else:
            words.append([word])
    return [" ".join(word) for word in words]


def _is_lower(word: str) -> bool:
    """Whether a word is a particle to BibTeX. Braces hide the case, unless they hold one accented letter."""
    if is_one_group(word) and not word.startswith("{\\"):
        return False
    return _plain(word).lstrip("'’‘")[:1].islower()


def _plain(tex: str) -> str:
    return tex if not tex or tex.isalpha() else " ".join(latex.decode(tex).plain.split())


def _extended_parts(tex: str) -> dict[str, str]:
    tex = re.sub(r'"(\w+\s*=)([^"]*)"', r"\1{\2}", tex)
    matches = (_EXTENDED.match(part) for part in split_outside_braces(tex, _COMMA))
    return {match[1].lower(): _plain(match[2]) for match in matches if match}


def _extended_name(tex: str) -> Name:
    """A name in BibLaTeX's extended form: "family=Roor, given=Maas, prefix=de"."""
    parts = _extended_parts(tex)
    name = Name(given=parts.get("given", ""), family=parts.get("family", ""), suffix=parts.get("suffix", ""))
    if parts.get("useprefix", "").lower() == "false":
        return replace(name, dropping_particle=parts.get("prefix", ""))
    return replace(name, particle=parts.get("prefix", ""))


def says_more(tex: str, people: Sequence[Contributor]) -> bool:
    """Whether a list says what we would not write again: that a name is in bold, as the owner's often is, or has a
    footnote, or a mark where al-folio looks for it.
    """
    if any(map(attrgetter("marks"), people)):
        return True
    if "\\" not in tex and "^" not in tex and " 00" not in tex:
        return False
    return bool(_EMPHASIS.search(tex) or "\\bf" in tex or _ADDITION.search(tex))


def write_names(names: list[Name]) -> str:
    return " and ".join(_write_name(name) for name in names if name.family or name != Name())


@lru_cache(maxsize=8192)
def _write_name(name: Name) -> str:
    if name.literal or not name.family:
        return "{" + _protected(str(name)) + "}"
    words = name.family.split()
    family = write_text(name.family)
    if not all(_SIMPLE_WORD.fullmatch(word) and not word[0].islower() and not is_suffix(word) for word in words):
        family = (
            "{{" + family + "}}" if len(words) > 1 and words[0] in PARTICLES else "{" + _protected(name.family) + "}"
        )
    elif _NEEDS_BRACES.search(name.family):
        family = f"{{{family}}}"
    surname = " ".join([*(_part(part) for part in (name.dropping_particle, name.particle) if part), family])
    if not name.given and not name.suffix and len(words) == 1 and not family.startswith("{"):
        return surname
    return ", ".join([surname, *([_part(name.suffix)] if name.suffix else []), _part(name.given) or "{}"])


def _part(text: str) -> str:
    return "{" + _protected(text) + "}" if _NEEDS_BRACES.search(text) else write_text(text)


def _protected(text: str) -> str:
    """LaTeX to stand in braces, which BibTeX takes for one accented letter if a command comes first."""
    tex = write_text(text)
    return "{}" + tex if tex.startswith("\\") else tex
