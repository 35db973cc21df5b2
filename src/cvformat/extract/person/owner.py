"""Whose CV it is: the name at its top, weighed against the rest of the document."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from cvformat.documents.document import Document, Line
from cvformat.extract.person.words import meaning, meanings, phrases, terms
from cvformat.extract.vocabulary import CJK, Phrase
from cvformat.model import Name, Style
from cvformat.normalize.matching import fold, fullness, same_person, spelled_out
from cvformat.normalize.names import PARTICLES, is_initials, is_suffix, make_name, parse_name

_TOP_LINES = 30
_LONGEST_LINE = 300
_ENOUGH = 3.0  # The evidence that a name needs. The first line has it alone; a page's metadata does not.
_META_EVIDENCE = {"name": 5.0, "author": 2.0, "title": 2.0, "header": 2.0, "og:site_name": 1.5, "og:title": 1.0}
_FRAMES = ("frame", "site")
_NOT_IN_NAMES = {"degree", "role", "university", "org", "unit", "department", "subject", "company", "study"}

_SEPARATOR = re.compile(r"[\t,，|:：;·•/!@]|\s[-–—]+\s|[–—]|\s-|-\s|(?<=[a-z]{4})\.(?:\s|$)")
_BRACKETED = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-‐.'’]+[^\W\d_]+)*\.?|[(“\"][^\W\d_]+(?:[- ][^\W\d_]+)?[)”\"]")
_CJK_NAME = re.compile(rf"[{CJK}]{{1,4}}(?:\s?[{CJK}]{{1,3}})")
_DECORATION = re.compile(r"[^\w\s.'’\-‐()“”\"]|[\d_]")
_IS_A = re.compile(r"(.{4,50}?)(?:, [\w.]{2,6},)? (?:is|was|received|ist|est|es|é|è) ")
_I_AM = re.compile(r"\b(?:I am|I['’]m|[Mm]y name is) ([^,!;]{4,40}?)(?:[,!;(]|(?<=\w\w)\.| and |$)")
_REFERENCE = re.compile(r"[A-Z]\.,? (?:and |& )?[A-Z]\w+, .{20,}\b(?:19|20)\d\d\b")
_MAILBOX = re.compile(r"([\w.-]{2,40}) ?(?:@|\[at\]|\(at\))")


def find_name(document: Document) -> Name | None:
    """The name that the document gives as its owner's, or None where it gives none."""
    evidence: Counter[Name] = Counter()
    for text, weight in _mentions(document):
        for name, bonus in _names_in(text):
            evidence[name] += weight + bonus  # type: ignore[assignment]
    if not evidence:
        return None
    whole = "\n".join(line.text.plain for line in document.lines)
    folded = fold(whole)
    mailboxes = " ".join(_MAILBOX.findall(folded[:5000]))
    names = [name for name, _ in evidence.most_common(12)]

    def score(name: Name) -> float:
        agreeing = sum(evidence[other] for other in names if same_person(name, other))
        return agreeing + _support(name, whole, folded, mailboxes)

    best = max(names, key=lambda name: (score(name), evidence[name]))
    if score(best) < _ENOUGH or not (spelled_out(best) or evidence[best] >= _ENOUGH):
        return None
    spellings = [name for name in names if same_person(best, name) and name.family == best.family]
    return _as_cited(max(spellings, key=fullness), whole)


def other_names(document: Document, name: Name) -> tuple[Name, ...]:
    """Other forms of the name beside it at the top: in another script, or with the given name in brackets."""
    found = []
    if alias := _BRACKETED.search(name.given):
        found += [replace(name, given=given) for given in (" ".join(_BRACKETED.sub("", name.given).split()), alias[1])]
    for line in document.lines[:_TOP_LINES]:
        text = line.text.plain
        if len(text) < 80 and fold(name.family) in fold(text):
            names = [other for other, _ in _names_in(text)]
            if any(same_person(name, other) for other in names):
                found += [other for other in names if _is_cjk(other) != _is_cjk(name)]
    return tuple(dict.fromkeys(other for other in found if other.given))


def _is_cjk(name: Name) -> bool:
    return bool(_CJK_NAME.fullmatch(name.family + name.given))


def _mentions(document: Document) -> Iterator[tuple[str, float]]:
    """Texts that may hold the owner's name, each with how much its place says for it."""
    for key, value in dict.fromkeys(document.meta):
        if key in _META_EVIDENCE:
            yield value[:_LONGEST_LINE], _META_EVIDENCE[key]
    top = document.lines[:_TOP_LINES]
    largest = max((line.size for line in top), default=1)
    for index, line in enumerate(top):
        if index > 2 and _REFERENCE.search(top[index - 1].text.plain[:_LONGEST_LINE]) and line.size < max(largest, 1.3):
            break  # From here on, names are those of co-authors and titles.
        text = line.text.plain[:_LONGEST_LINE]
        label, *value = re.split(r"[:：\t]+", text, maxsplit=2)
        if meaning("owner", label) == "label":
            yield (value[0] if value and value[0].strip() else top[min(index + 1, len(top) - 1)].text.plain), 5.0
        elif said := _I_AM.search(text) or _IS_A.match(text):
            yield said[1], 2.5
        elif len(text) < 120 or "\t" in text[:50]:
            weight = _prominence(line, index, largest)
            if text.count(",") < 2 or weight > 3:  # Several commas make a list of authors.
                yield text, weight
    for line in document.lines[_TOP_LINES:]:  # Columns put the name late in the reading order.
        if line.size > max(largest, 1.5) and line.at.page in (None, 1):
            yield line.text.plain[:_LONGEST_LINE], 3.0
    for upper, lower in zip(top[:4], top[1:5], strict=False):  # Given and family name, each on a line of its own.
        if min(upper.size, lower.size) > 1.3 and (" " not in upper.text.plain or " " not in lower.text.plain):
            yield f"{upper.text.plain} {lower.text.plain}"[:_LONGEST_LINE], 4.5


def _prominence(line: Line, index: int, largest: float) -> float:
    bold = bool(line.text.spans) and bool(line.text.spans[0].style & Style.BOLD) and line.text.spans[0].start == 0
    place = 3.0 if index == 0 else 1.5 if index < 3 else 0.5 if index < 10 else 0.0
    look = 2.0 if line.size == largest > 1.15 else 1.5 if line.heading == 1 else 0.5 if line.heading or bold else 0.0
    return place + look - (1.5 if line.marker else 0)


def _names_in(text: str) -> Iterator[tuple[Name, float]]:
    """The names in a short text, with a bonus for one that words such as "Curriculum vitae of" point to."""
    if re.match(r"(?:\w ){5}", text):  # Spaced capitals.
        text = " ".join(word.replace(" ", "") for word in text.split("  "))
    parts = [part.strip() for part in _SEPARATOR.split(text) if part.strip()]
    framed = any(meaning("owner", part) in _FRAMES for part in parts)
    if len(parts) >= 2 and text.startswith(f"{parts[0]}, {parts[1]}") and " " not in parts[0]:
        words = _name_words(f"{parts[1]} {parts[0]}")
        if words and not meaning("places", parts[0]) and not meaning("places", parts[1]):
            yield make_name(" ".join(words[:-1]), words[-1]), -0.5
    for index, part in enumerate(parts[:4]):
        bare, pointed = _unframed(part)
        if re.search("[a-z]", bare) and _CJK_NAME.search(bare):  # The same name in two scripts.
            yield from _names_in(re.sub(f"[(（]?([{CJK}]+(?: [{CJK}]+)?)[)）]?", r"\t\1\t", bare))
            continue
        bonus = (1.0 if framed or pointed else 0.0) - (0.5 if index else 0.0)
        for match in _CJK_NAME.finditer(bare):
            if name := _cjk_name(match[0]):
                yield name, bonus - (0.5 if match.start() else 0.0)
        latin = (
            _DECORATION.sub(" ", re.sub(f"[{CJK}]", "", bare)) if not re.search(r"\d", _BRACKETED.sub("", bare)) else ""
        )
        if words := _name_words(re.sub(r"\(\s*\)|\([^()]*\)?\s*$", "", latin).strip() or latin.strip("() ")):
            suffix = [after for after in parts[index + 1 : index + 2] if is_suffix(after)]
            yield _parse([*words, *suffix]), bonus + (1.0 if len(words) > 2 and is_initials(words[1]) else 0.0)


def _unframed(text: str) -> tuple[str, bool]:
    """The text without the titles, degrees and words like "CV of" at its two ends, and whether it had any."""
    found = list(phrases("owner", text))
    count = len(found)
    while found and (
        found[0].meaning in (*_FRAMES, "title")
        or (found[0].meaning == "link" and len(found) < count and text[found[0].start].islower())
    ):
        del found[0]
    if found and found[-1].meaning in _FRAMES:
        while found and found[-1].meaning in (*_FRAMES, "link"):
            del found[-1]
    if not found:
        return "", False
    end = len(text) if found[-1] == phrases("owner", text)[-1] else found[-1].end
    bare = text[found[0].start : end]
    letters = list(terms(bare))
    while letters and _is_title(letters[-1], bare):
        bare = bare[: letters.pop().start].strip()
    return bare, len(found) < count or len(letters) < len(terms(text[found[0].start : end]))


def _is_title(word: Phrase, text: str) -> bool:
    """Whether a word at the end of the text is a degree after a name, or a post after a Chinese name."""
    if _CJK_NAME.match(text):
        return word.meaning in ("degree", "role") and word.start >= 2
    return word.meaning in ("degree", "short-degree") and len(text[: word.start].split()) >= 2


def _name_words(text: str) -> list[str]:
    """The words of the text, if it can be a name in an alphabet."""
    words = _NAME_WORD.findall(text)
    if not 2 <= len(words) <= 6 or "".join(words).replace(" ", "") != text.replace(" ", ""):
        return []
    if not all(word.lstrip('(“"')[0].isupper() or word in PARTICLES or word[1:2] in "'’" for word in words):
        return []
    full = " ".join(word for word in words if not is_initials(word) or len(word.strip(".")) == len(word) > 1)
    if not full or meaning("places", text) or meanings("owner", full) & {"common", "contact", *_FRAMES}:
        return []
    return [] if {word.meaning for word in terms(full)} & _NOT_IN_NAMES else words


def _parse(words: list[str]) -> Name:
    capitals = [word.isupper() and len(word) > 1 and "." not in word and not is_suffix(word) for word in words]
    cased = [word.title() if upper else word for word, upper in zip(words, capitals, strict=True)]
    if all(word.isupper() for word in words):
        return parse_name(
            " ".join(
                word.lower() if 0 < i < len(words) - 1 and word.lower() in ("van", "von", "der", "de") else word
                for i, word in enumerate(cased)
            )
        )
    surname = [word for word, upper in zip(cased, capitals, strict=True) if upper]
    if surname and (capitals[0] or capitals[-1]) and (len(words) == 2 or len("".join(surname)) > 2):  # "OKAFOR Ada"
        given = [word for word, upper in zip(cased, capitals, strict=True) if not upper]
        particles = [word for word in given if word in PARTICLES]
        return make_name(" ".join(word for word in given if word not in particles), " ".join(particles + surname))
    return parse_name(" ".join(words))


def _cjk_name(text: str) -> Name | None:
    if meanings("owner", text) - {"", "family"} or meanings("posts", text) != {""} or meaning("places", text):
        return None
    family, _, given = " ".join(text.split()).partition(" ")
    if not given:
        cut = 2 if len(text) == 4 or (len(text) > 2 and meaning("owner", text[:2]) == "family") else 1
        family, given = text[:cut], text[cut:]
    return Name(family=family, given=given) if " " in text or len(text) <= 4 else None


def _support(name: Name, text: str, folded: str, mailboxes: str) -> float:
    """What the rest of the document says for a name: it recurs, as in lists of authors, and is in an address."""
    family, given = fold(name.family), fold(name.given).partition(" ")[0]
    if _is_cjk(name):
        count = folded.count(family + given)
    else:
        initial = re.compile(rf"\b{re.escape(given[:1])}")
        places = [match.span() for match in islice(re.finditer(rf"{re.escape(family)}\b", folded), 50)]
        count = sum(
            bool(initial.search(folded, max(start - 16, 0), start) or initial.search(folded, end, end + 3))
            for start, end in places
        )
        if all(f" {word} " in text for word in (family, given)):  # Two ordinary words, as in a heading.
            return -2.0
    in_address = any(len(part) > 2 and part in mailboxes for part in (family, given))
    return (2.0 if count >= 5 else 1.0 if count >= 3 else 0.0) + (1.5 if in_address else 0.0)


def _as_cited(name: Name, text: str) -> Name:
    """The name divided and spelled as the document's references have it: "Díaz Soto, M." or "McLeod"."""
    words = f"{name.given} {name.surname}".split()
    if _is_cjk(name) or name.particle:
        return name

    def cited(surname: str, given: str) -> int:
        surname, initial = re.escape(surname), re.escape(given[0])
        return len(re.findall(rf"{surname},? {initial}(?:\b|[A-Z])|\b{initial}\.(?:[ -]?[A-Z]\.)* ?{surname}\b", text))

    ways = [(name.surname, name.given)]
    if len(words) > 2 and not is_initials(words[-2]) and words[-2][0].isalpha():
        ways.insert(0, (" ".join(words[-2:]), " ".join(words[:-2])))
    if len(words) == 2 and not is_initials(words[0]):
        ways.append((words[0], words[1]))
    counts = {way: cited(*way) for way in ways if way[1]}
    if counts and max(counts.values()) >= 2:
        surname, given = max(counts, key=lambda way: counts[way])
        name = make_name(given, surname, name.suffix)
    if name.family.startswith(("Mc", "Mac", "De", "Di", "La", "Le")) and name.family not in text:
        spellings = (
            word
            for word in re.findall(f"(?i){re.escape(name.family)}", text)
            if word[0].isupper() and not word.isupper()
        )
        name = replace(name, family=next(spellings, name.family))
    return name
