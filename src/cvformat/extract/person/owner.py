"""Whose CV it is: the name at its top, weighed against the rest of the document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from cvformat.documents.document import Document, Line
from cvformat.extract.lexicon import Use
from cvformat.extract.person.names import FRAMES, JOINERS, names_in
from cvformat.extract.person.words import meaning, meanings, starts_cjk, terms, uses
from cvformat.extract.structure.headings import Topic, read_heading
from cvformat.model import Name, Style
from cvformat.normalize.dates import YEAR_DIGITS
from cvformat.normalize.matching import fold, fullness, same_person, spelled_out
from cvformat.normalize.names import PARTICLES, is_initials, make_name

_TOP_LINES = 30
_LONGEST_LINE = 300
_MOST_NAMES = 12  # That are weighed against one another.
_MOST_PLACES = 60  # Where one word is looked at.
_ENOUGH = 3.0  # The evidence that a name needs. The first line has it alone; a page's metadata does not.
_META_EVIDENCE = {"name": 5.0, "author": 2.0, "title": 2.0, "header": 2.0, "og:site_name": 1.5, "og:title": 1.0}

_BRACKETED = re.compile(r'[(“"]([^()“”"]*)[)”"]')
_BORN = re.compile(r"\b(?:née|né|nee|geb\.|born|formerly) ([A-Z][\w'’-]+)")
_IS_A = re.compile(r"(.{4,50}?)(?:, [\w.]{2,6},)? (?:is|was|received|ist|est|es|é|è) ")
_HE_OR_SHE = re.compile(r"\b(?:[Hh]e|[Ss]he|[Hh]is|[Hh]er)\b")
_I_AM = re.compile(r"\b(?:I am|I['’]m|[Mm]y name is) ([^,!;]{4,40}?)(?:[,!;(]|(?<=\w\w)\.| and |$)")
_REFERENCE = re.compile(rf"[A-Z]\.,? (?:and |& )?[A-Z]\w+, .{{20,}}\b{YEAR_DIGITS}\b")
_MAILBOX = re.compile(r"(?<![\w.-])([\w.-]{2,40}) ?(?:@|\[at\]|\(at\))")
_WEB_ADDRESS = re.compile(r"(?:https?://|www\.|linkedin\.com/)\S{4,80}|(?<![\w-])[\w-]{4,40}\.github\.io")
_SITE_NAME = re.compile(r" [-–—|·] (\w+ [\w .'’-]{2,30})$")  # It ends the title of each of the site's pages.
_FILE_NAME = re.compile(r"(?i)(?:Microsoft Word - )?(.+)\.(?:docx?|pdf|tex|odt|rtf|pages)")
_IN_FILE_NAME = re.compile(r"[\d_-]+|(?<![^\W_])(?:(?!CV)[A-Z]{2,3}|[a-z]{1,7})(?![^\W_])")  # Dates, "EN", "final".
_INITIALS_BEFORE = re.compile(r"\b(\w)\.(?:[ -]?[A-Z]\.)* ?$")
_INITIALS_AFTER = re.compile(r",? (\w)(?:\b|[A-Z])")


def find_name(document: Document) -> Name | None:
    """The name that the document gives as its owner's, or None where it gives none."""
    evidence: defaultdict[Name, float] = defaultdict(float)
    for text, weight in _mentions(document):
        for name, bonus in names_in(text[:_LONGEST_LINE]):
            evidence[name] += weight + bonus
    if not evidence:
        return None
    whole = "\n".join(line.text.plain for line in document.lines)
    lower, mailboxes = whole.lower(), fold(" ".join(_MAILBOX.findall(whole[:5000])))
    sites = fold(" ".join(_WEB_ADDRESS.findall(whole[:1500])))
    names = sorted(evidence, key=lambda name: -evidence[name])[:_MOST_NAMES]
    scores = {
        name: sum(evidence[other] for other in names if same_person(name, other))
        + _support(name, whole, lower)
        + _in_addresses(name, mailboxes, sites)
        for name in names
    }
    best = max(names, key=lambda name: (scores[name], evidence[name]))
    if scores[best] < _ENOUGH or not (spelled_out(best) or evidence[best] >= _ENOUGH):
        return None
    spellings = [name for name in names if same_person(best, name) and name.family == best.family]
    fullest = max(spellings, key=lambda name: (fullness(name), name.given.count(".")))
    return fullest if starts_cjk(fullest.family) else _spelled_as_cited(_divided_as_cited(fullest, whole), whole)


def other_names(document: Document, name: Name) -> tuple[Name, ...]:
    """Other forms of the name beside it at the top: in another script, with a given name in brackets, or "née"."""
    found = []
    if alias := _BRACKETED.search(name.given):
        found += [replace(name, given=given) for given in (" ".join(_BRACKETED.sub("", name.given).split()), alias[1])]
    for line in document.lines[:_TOP_LINES]:
        text = line.text.plain
        if len(text) < 80 and fold(name.family) in fold(text):
            names = [other for other, _ in names_in(text)]
            if any(same_person(name, other) for other in names):
                found += [other for other in names if starts_cjk(other.family) != starts_cjk(name.family)]
                found += [make_name(name.given, family) for family in _BORN.findall(text)]
    return tuple(dict.fromkeys(other for other in found if other.given))


def _mentions(document: Document) -> Iterator[tuple[str, float]]:
    """Texts that may hold the owner's name, each with how much its place says for it."""
    for key, value in list(dict.fromkeys(document.meta))[: 4 * _TOP_LINES]:
        if key in _META_EVIDENCE:
            file = _FILE_NAME.fullmatch(value[:_LONGEST_LINE])
            if key == "title" and (site := _SITE_NAME.search(value)) and uses(site[1].split()[0]) & Use.GIVEN:
                yield site[1], 1.5
            yield _IN_FILE_NAME.sub(" ", file[1]) if file else value, _META_EVIDENCE[key]
    top = document.lines[:_TOP_LINES]
    largest = max((line.size for line in top), default=1)
    yield from ((text, 5.0) for text in _in_form(top))
    yield from _in_top_lines(top, largest)
    for upper, lower in pairwise(top[:5]):  # Given and family name, each on a line of its own.
        if min(upper.size, lower.size) > 1.3 and (" " not in upper.text.plain or " " not in lower.text.plain):
            begins = " " not in upper.text.plain and upper.size == lower.size == largest  # The lower may pass alone.
            yield f"{upper.text.plain} {lower.text.plain}", 7.0 if begins else 4.5
    if len(top) > 1 and top[0].heading and all(_is_lower_word(line.text.plain) for line in top[:2]):
        yield f"{top[0].text.plain} {top[1].text.plain}".title(), 2.0
    large = (line for line in document.lines[_TOP_LINES : 20 * _TOP_LINES] if line.size > max(largest, 1.5))
    yield from ((line.text.plain, 3.0) for line in large if line.at.page in (None, 1))  # In a later column.
    yield from ((line.text.plain, 1.5) for line in document.lines[-5:] if "©" in line.text.plain)


def _is_lower_word(text: str) -> bool:
    return text.isalpha() and text.islower()


def _in_form(top: Sequence[Line]) -> Iterator[str]:
    """What follows the label "Name", or the labels "First name" and "Surname"."""
    values: dict[str, str] = {}
    for line, below in pairwise([*top, *top[-1:]]):
        label, *rest = re.split(r"[:：\t]+", line.text.plain[:_LONGEST_LINE], maxsplit=2)
        value = next((text.strip() for text in rest if text.strip()), below.text.plain)
        values.setdefault(meaning("owner", label), value)
    family = values.get("family-label") or values.get("label")
    if family and "given-label" in values:
        yield f"{values['given-label']} {family}"
    elif family:
        yield family


def _in_top_lines(top: Sequence[Line], largest: float) -> Iterator[tuple[str, float]]:
    place, below_heading = 0, False
    for index, line in enumerate(top):
        if index > 2 and _REFERENCE.search(top[index - 1].text.plain[:_LONGEST_LINE]) and line.size < max(largest, 1.3):
            return  # From here on, names are those of co-authors and titles.
        text = line.text.plain[:_LONGEST_LINE]
        if below_heading and line.size < largest:
            if meaning("owner", top[index - 1].text.plain[:_LONGEST_LINE]) == "contact" and len(text) < 60:
                yield text, 2.0
            continue  # Such as a co-author, or a subheading.
        below_heading |= index > 0 and line.heading > 0 and _is_heading(text) and not _is_preamble(text)
        label, colon, _ = text.partition(":")
        if colon and "\t" in text and meanings("owner", label) <= {"contact", "contact-label"}:
            text = text.rpartition("\t")[2]  # Another column.
        elif colon and not _is_preamble(label) and meaning("owner", label) != "label":
            text = label  # What follows "Advisor:" is someone else.
        if said := _I_AM.search(text) or _IS_A.match(text):
            yield said[1], 3.0 if place < 3 and _HE_OR_SHE.search(line.text.plain, 0, 2 * _LONGEST_LINE) else 2.5
        elif not place and text.islower():  # As small capitals often come out.
            yield text.title(), 2.0
        elif (len(text) < 120 or "\t" in text[:50]) and not _is_heading(text):
            weight = _prominence(line, place, largest) - 1.5 * _is_title(line, top[:index])
            if weight > 3 or not _is_list_of_names(text):
                yield text, weight
        place += bool(place) or not _is_preamble(text)


def _is_title(line: Line, above: Sequence[Line]) -> bool:
    """Whether a line is more likely a work's title, with its subtitle, or a subheading of a list of works."""
    text = line.text.plain[:_LONGEST_LINE]
    subtitle = text.partition(": ")[2]
    if subtitle.count(" ") > 3 and not any(word.meaning in ("role", "degree") for word in terms(subtitle)):
        return "\t" not in text and meanings("owner", text).isdisjoint((*FRAMES, "contact-label"))
    headings = (read_heading(other.text.plain) for other in above if 0 < other.heading < line.heading)
    return any(heading and heading.kind is Topic.PUBLICATIONS for heading in headings)


def _is_list_of_names(text: str) -> bool:
    parts = text.split(",")
    return len(parts) > 2 or (len(parts) == 2 and all(any(names_in(part)) for part in parts))


def _is_heading(text: str) -> bool:
    heading = read_heading(text)
    return heading is not None and heading.known == 1


def _is_preamble(text: str) -> bool:
    """Whether a line only says what the document is and when it was made, as may stand above the name."""
    said = meanings("owner", text)
    is_title = bool(said) and said <= set(FRAMES) and not _is_heading(text)
    return is_title or "vitae" in text.lower() or (len(text) < 40 and bool(re.search(r"\w \d{4}$", text)))


def _prominence(line: Line, place: int, largest: float) -> float:
    bold = bool(line.text.spans) and bool(line.text.spans[0].style & Style.BOLD) and line.text.spans[0].start == 0
    early = 3.0 if place == 0 else 1.5 if place < 3 else 0.5 if place < 10 else 0.0
    look = 2.0 if line.size == largest > 1.15 else 1.5 if line.heading == 1 else 0.5 if line.heading or bold else 0.0
    look += 1.0 if line.size == largest > 2 else 0.0  # So large that it may stand after a side column.
    return early + look - (1.5 if line.marker else 0)


def _support(name: Name, text: str, lower: str) -> float:
    """What the rest of the document says for a name: it recurs, as in lists of authors."""
    family, given = name.family.lower(), name.given.lower().partition(" ")[0]
    if starts_cjk(family):
        count = lower.count(family + given)
    elif all(f" {word} " in text for word in (family, given)):  # Two ordinary words, as in a heading.
        return -2.0
    else:
        beside = (re.findall(r"\b\w", f"{before} {after[:3]}") for before, after in _around(family, lower))
        count = sum(given[:1] in initials for initials in beside)
    return 2.0 if count >= 5 else 1.0 if count >= 3 else 0.0


def _in_addresses(name: Name, mailboxes: str, sites: str) -> float:
    """What the addresses say for a name: "okafor@" says something, and "a.okafor@" or "adaokafor.org" more."""
    family, given = fold(name.family), fold(name.given).partition(" ")[0]
    if len(family) > 2 and given:
        first, last = re.escape(given), re.escape(family)
        if re.search(f"{first}[._-]?{last}", f"{mailboxes} {sites}"):
            return 2.5
        if re.search(rf"\b{re.escape(given[0])}[._]?{last}", mailboxes):
            return 2.5
    return 1.5 if any(len(part) > 2 and part in mailboxes for part in (family, given)) else 0.0


def _around(word: str, text: str) -> Iterator[tuple[str, str]]:
    """What stands before and after the first places where the text has the word."""
    start = -1
    for _ in range(_MOST_PLACES):
        if (start := text.find(word, start + 1)) < 0:
            return
        end = start + len(word)
        if not text[end : end + 1].isalpha():
            yield text[max(start - 16, 0) : start], text[end : end + 16]


def _times_cited(surname: str, given: str, text: str) -> int:
    """How often the text has "Okafor, A." or "A. Okafor"."""
    places = (sides for sides in _around(surname, text) if given not in sides[1])  # Not "Ada O. Okafor" for "Ada, O."
    sides = ((_INITIALS_BEFORE.search(left), _INITIALS_AFTER.match(right)) for left, right in places)
    return sum(any(match and match[1] == given[:1] for match in matches) for matches in sides)


def _divided_as_cited(name: Name, text: str) -> Name:
    """The name with the surname that the document's references give it: "Díaz Soto, M.", "Okafor, A."."""
    words = f"{name.given} {name.surname}".split()
    if name.particle and " " in name.family and _times_cited(words[-1], name.given, text) >= 2:
        whole = _times_cited(name.family, name.given, text)  # "Rui dos Santos Lima" is cited as "Lima, R."
        return name if whole else make_name(" ".join(words[:-1]), words[-1], name.suffix)
    if name.particle or len(words) < 2 or _is_compound(name.family):
        return name
    counts = {}
    if len(words) > 2 and words[-2][0].isalpha() and not any(map(is_initials, (words[0], words[-2]))):
        given, forms = " ".join(words[:-2]), (" ".join(words[-2:]), "-".join(words[-2:]), words[-2])
        counts[forms[0], given] = max(_times_cited(form, given, text) for form in forms)
    counts[name.surname, name.given] = _times_cited(name.surname, name.given, text)
    if len(words) == 2 and not is_initials(words[0]):
        counts[words[0], words[1]] = _times_cited(words[0], words[1], text)
    surname, given = max(counts, key=lambda way: counts[way])
    if counts[surname, given] < 2 and len(words) > 2 and words[-1].endswith("ez") and _is_family_name(words[-2]):
        return make_name(" ".join(words[:-2]), " ".join(words[-2:]), name.suffix)  # "Ana Romero López"
    return make_name(given, surname, name.suffix) if counts[surname, given] >= 2 else name


def _is_family_name(word: str) -> bool:
    return uses(word) & (Use.GIVEN | Use.FAMILY) == Use.FAMILY and not is_initials(word)


def _is_compound(family: str) -> bool:
    """Whether small words already show where a family name begins: "Van Den Berg", "Soto y Vega"."""
    words = family.lower().split()
    return len(words) > 2 and not {*PARTICLES, *JOINERS}.isdisjoint(words)


def _spelled_as_cited(name: Name, text: str) -> Name:
    """A name from a line in capitals, with the inner capital that the references give it: "McLeod"."""
    if not name.family.startswith(("Mc", "Mac", "De", "Di", "La", "Le")) or name.family in text:
        return name
    found = re.findall(f"(?i){re.escape(name.family)}", text)
    return replace(name, family=next((word for word in found if word[0].isupper() and not word.isupper()), name.family))
