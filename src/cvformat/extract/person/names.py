"""The personal names in a short text such as a page's title, apart from titles, degrees and "CV of"."""

import re
from collections.abc import Iterator, Sequence

from cvformat.extract.lexicon import Use
from cvformat.extract.person.words import is_name, is_ordinary, meaning, meanings, phrases, starts_cjk, terms, uses
from cvformat.extract.structure.headings import is_heading_word
from cvformat.extract.vocabulary import CJK, Phrase
from cvformat.model import Name
from cvformat.normalize.dates import MONTHS
from cvformat.normalize.names import PARTICLES, divide_cjk_name, is_initials, is_suffix, make_name, parse_name

FRAMES = ("frame", "site")  # Meanings of the words that stand around a name: "CV", "homepage".
JOINERS = ("y", "i", "e")  # Between two family names.
_NOT_IN_NAMES = {"degree", "role", "university", "org", "unit", "department", "subject", "company", "study"}
_MOST_PARTS = 4

_SEPARATOR = re.compile(r"[\t,，|:：;·•/!©]|\s@|@\s|\s[-–—]+\s|[–—]|\s-|-\s|(?<=[a-z]{4})\.(?:\s|$)")
_WORD = re.compile(r"[^\W\d_]+(?:[-‐.'’]+[^\W\d_]+)*\.?|[(“\"][^\W\d_]+(?:[- ][^\W\d_]+)?[)”\"]")
_DECORATION = re.compile(r"[^\w\s.'’\-‐()“”\"]|_")
_LAST_BRACKET = re.compile(r"\(\s*\)|\([^()]*\)?\s*$")
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:[\w.+-]{1,60}@[\w-]{2,40}\.[\w.-]{2,40}|[a-z][\w.-]{2,60}\.(?:io|com|org|net|edu|me|dev)\b\S*)"
    r"|\[[a-z]{3,8}\]"
)
_YEARS_FIRST = re.compile(r"^(?:\d{4}\W{0,3})+")


def names_in(text: str) -> Iterator[tuple[Name, float]]:
    """The names, each with what its wording says for or against it: "Curriculum vitae of" points to a name."""
    if re.match(r"(?:\w\s){5}", text):  # Spaced capitals.
        text = " ".join(word.replace(" ", "") for word in text.split("\t"))
    text = _with_name_in_one_cell(_ADDRESS.sub("\t", text))
    parts = [part.strip() for part in _SEPARATOR.split(_scripts_apart(text)) if part.strip()][: _MOST_PARTS + 1]
    framed = any(meaning("owner", part) in FRAMES for part in parts)
    if len(parts) >= 2 and text.startswith(f"{parts[0]}, {parts[1]}") and " " not in parts[0]:
        words = _name_words(f"{parts[1]} {parts[0]}")
        if words and not any(meaning("places", part) and not (len(part) == 2 and part.istitle()) for part in parts[:2]):
            yield make_name(" ".join(words[:-1]), words[-1]), _likeness(words) - 0.5
    for index, part in enumerate(parts[:_MOST_PARTS]):
        bare, pointed = _unframed(_YEARS_FIRST.sub("", part) if "©" in text else part)
        bonus = (1.0 if framed or pointed else 0.0) - (0.5 if index else 0.0)
        if starts_cjk(bare):
            if name := _cjk_name(bare):
                yield name, bonus
        elif words := _name_words(_undecorated(bare)) or _leading_name(bare, opens=not index):
            suffix = [after for after in parts[index + 1 : index + 2] if is_suffix(after)]
            yield _parse([*words, *suffix]), bonus + _likeness(words)


def _with_name_in_one_cell(text: str) -> str:
    """The text without a tab after its first word, where that is only the wide space of a name in large type."""
    first, _, rest = text.partition("\t")
    if not (first.isalpha() and first[0].isupper() and rest[:1].isupper()) or starts_cjk(first):
        return text
    is_label = meaning("owner", first) or meaning("posts", first) or meaning("places", first) or is_ordinary(first)
    return text if is_label or is_heading_word(first) else f"{first} {rest}"


def _scripts_apart(text: str) -> str:
    """The text with a tab on each side of what it has in Chinese, Japanese or Korean."""
    if text.isascii() or not any(map(starts_cjk, text)):
        return text
    return re.sub(f"[(（]?([{CJK}]+(?: [{CJK}]+)?)[)）]?", r"\t\1\t", text)


def _unframed(text: str) -> tuple[str, bool]:
    """The text without the titles, degrees and words like "CV of" at its two ends, and whether it had any."""
    found = phrases("owner", text)
    first, last = 0, len(found)
    while first < last and (
        found[first].meaning in (*FRAMES, "title")
        or (first and found[first].meaning == "link" and text[found[first].start].islower())
    ):
        first += 1
    if first < last and found[last - 1].meaning in FRAMES and not _is_surname(text, found[first:last]):
        while first < last and found[last - 1].meaning in (*FRAMES, "link"):
            last -= 1
    if first == last:
        return "", False
    bare = inner = text[found[first].start : len(text) if last == len(found) else found[last - 1].end]
    for word in reversed(terms(inner)):
        if not _is_title(word, inner):
            break
        bare = inner[: word.start].strip()
    return bare, last - first < len(found) or bare != inner


def _is_surname(text: str, words: Sequence[Phrase]) -> bool:
    """Whether the "Page" that ends "Ada Page" is a name."""
    return len(words) == 2 and bool(uses(text[words[1].start : words[1].end]) & Use.FAMILY)


def _is_title(word: Phrase, text: str) -> bool:
    """Whether a word at the end of the text is a degree after a name, or a post after a Chinese name."""
    if starts_cjk(text):
        return word.meaning in ("degree", "role") and word.start >= 2
    return word.meaning in ("degree", "short-degree") and len(text[: word.start].split()) >= 2


def _undecorated(text: str) -> str:
    """The text without symbols and a remark in brackets at its end."""
    text = _DECORATION.sub(" ", text)
    return _LAST_BRACKET.sub("", text).strip() or text.strip("() ")


def _leading_name(text: str, *, opens: bool) -> list[str]:
    """The name that a text begins with, where something else runs on: "Ada Okafor January 2024".

    Unless the text `opens` its line, what a number follows is a street.
    """
    words = text.split()
    for count in range(2, min(len(words), 5)):
        if words[count][0].isdigit() and not opens:
            break
        if _follows_name(" ".join(words[count:])):
            name = _name_words(" ".join(words[:count]))
            return name if name and not any(map(is_ordinary, name)) and any(map(is_name, name)) else []
    return []


def _follows_name(text: str) -> bool:
    word, found = text.split()[0], terms(text)
    if not found or re.search(r"[\d@]|^www\.|^https?$|^(?:she|he|they)$", word) or word.lower() in MONTHS:
        return True
    if found[0].meaning in ("department", "unit", "university"):
        return text.startswith(" of ", found[0].end)
    said = phrases("owner", text)[0].meaning
    return found[0].meaning in ("degree", "role", "rank") or said in ("contact", "contact-label", *FRAMES)


def _likeness(words: Sequence[str]) -> float:
    if len(words) > 2 and is_initials(words[1]):
        return 1.0
    if len(words[-1]) < 4 and words[-1].isupper() and not words[0].isupper() and not is_name(words[0]):  # "Agentic AI"
        return -2.0
    return -1.5 if any(map(is_ordinary, words)) and not any(map(is_name, words)) else 0.0


def _name_words(text: str) -> list[str]:
    """The words of the text, if it can be a name in an alphabet."""
    words = _WORD.findall(text)
    if not 2 <= len(words) <= 6 or "".join(words).replace(" ", "") != text.replace(" ", ""):
        return []
    if not all(word.lstrip('(“"')[0].isupper() or word in PARTICLES or word[1:2] in "'’" for word in words):
        return []
    full = [word for word in words if not is_initials(word) or len(word.strip(".")) == len(word) > 1]
    if not full or meaning("places", text) or (len(full) > 1 and all(map(is_ordinary, full))):
        return []
    if len(full) > 1 and uses(full[0]) & Use.GIVEN and _may_be_surname(full[-1]):
        full.pop()
    rest = " ".join(full)
    if meanings("owner", rest) & {"common", "contact", "contact-label", *FRAMES}:
        return []
    if any(is_heading_word(word) and len(word) > 4 and not is_name(word) for word in full):
        return []
    return [] if {word.meaning for word in terms(rest)} & _NOT_IN_NAMES else words


def _may_be_surname(word: str) -> bool:
    """Whether a word of headings and addresses, such as "Street", is also a family name."""
    return meaning("owner", word) == "surname" or bool(uses(word) & Use.FAMILY and not meaning("posts", word))


def _parse(words: list[str]) -> Name:
    if len(words) > 2 and re.fullmatch(r"[A-Z]\.", words[-1]) and not any(map(is_initials, (words[0], words[-2]))):
        words = words[:-1]  # "Ana Soto M." shortens a second surname.
    capitals = [word.isupper() and len(word) > 1 and "." not in word and not is_suffix(word) for word in words]
    cased = [word.title() if upper else word for word, upper in zip(words, capitals, strict=True)]
    if all(word.isupper() for word in words):
        inner = (word.lower() if word.lower() in ("van", "von", "der", "de") else word for word in cased[1:-1])
        return parse_name(" ".join((cased[0], *inner, cased[-1])))
    surname = [word for word, upper in zip(cased, capitals, strict=True) if upper]
    if len(words) > 3 and words[-2] in JOINERS:  # "Ana Soto y Vega"
        return Name(given=" ".join(cased[:-3]), family=" ".join(cased[-3:]))
    if capitals[1:].count(True) == 1 and len(words) > 2 and not capitals[0] and is_name(cased[capitals.index(True)]):
        at = capitals.index(True)  # "Tess LIN Tai Qing"
        if at < len(words) - 1 and len(words[at]) > 2:
            return make_name(" ".join(cased[:at] + cased[at + 1 :]), cased[at])
    if surname and (capitals[0] or capitals[-1]) and (len(words) == 2 or len("".join(surname)) > 2):  # "OKAFOR Ada"
        given = [word for word, upper in zip(cased, capitals, strict=True) if not upper]
        particles = [word for word in given if word in PARTICLES]
        return make_name(" ".join(word for word in given if word not in particles), " ".join(particles + surname))
    return parse_name(" ".join(words))


def _cjk_name(text: str) -> Name | None:
    if meanings("owner", text) - {""} or meanings("posts", text) != {""} or meaning("places", text):
        return None
    return divide_cjk_name(text) if len(text) < 9 else None
