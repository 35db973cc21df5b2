"""What a heading says of the list below it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from cvformat.extract.vocabulary import Phrase, vocabulary
from cvformat.model import WorkType

_ASIDE = re.compile(r"[(\[（][^()\[\]（）]*[)\]）]?")
_NUMBERING = re.compile(r"^\W{0,3}(?:[IVX]{1,4}|[A-Za-z]|[一二三四五六七八九十])\d{0,2}[.)、]\s*")
_SPACED_CAPITALS = re.compile(r"(?:\w ){3}")
_TOPIC = re.compile(r"(?i) ?(?:[:–—]|- |on |with )")
_PLAINLY_WORKS = "!publications"
_REFEREEING = re.compile(r"(?i)\b(?:reviewed|refereed)\b[\w ]{0,20} for\W*$")  # "Articles reviewed for:"
_JOINT = re.compile(r"[&,/+;、|]")


class Topic(StrEnum):
    """Within one phrase an earlier kind overrules a later one: "Conference talks", "Theses supervised"."""

    OTHER = "other"
    SERVICE = "service"
    FUNDING = "funding"
    DISTINCTIONS = "distinctions"
    TALKS = "talks"
    EDUCATION = "education"
    EMPLOYMENT = "employment"
    PUBLICATIONS = "publications"
    SOFTWARE = "software"
    UNKNOWN = "unknown"  # The entries themselves must show whether they are works.


@dataclass(frozen=True, slots=True, kw_only=True)
class Meaning:
    kind: Topic = Topic.UNKNOWN
    types: tuple[WorkType, ...] = ()  # Several for "Books and chapters".
    status: str = ""
    mixed: bool = False  # Talks or other things stand among the works.
    weak: bool = False  # The words also head other lists, so the heading above decides.
    known: float = 0.0  # The share of its words that are words of headings.

    @property
    def is_topic(self) -> bool:
        """Whether its heading words may be there by chance, in the name of a field: "Quantum Computing"."""
        return self.kind is Topic.OTHER and 0 < self.known <= 0.5


def read_heading(text: str) -> Meaning | None:
    """The meaning of a line as a heading, or None where it has no word that headings are made of."""
    text = _NUMBERING.sub("", text)
    if _SPACED_CAPITALS.match(text):
        text = text.replace(" ", "")
    bare = _ASIDE.sub(" ", text)
    phrases = vocabulary("headings").read(bare)
    known = sum(bool(phrase.meaning) for phrase in phrases) / max(len(phrases), 1)
    phrases = _without_topic(phrases, bare)
    parts: list[list[str]] = [[]]
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        if phrase.meaning == "and" or (before and _JOINT.search(bare, before.end, phrase.start)):
            parts.append([])
        if phrase.meaning not in ("", "and", "filler"):
            parts[-1].append(phrase.meaning)
    meanings = [_one_part(part) for part in parts if part]
    if not meanings:
        return None
    meaning = _together(meanings)
    if meaning.kind is Topic.PUBLICATIONS and not meaning.status and _REFEREEING.search(bare):
        meaning = Meaning(kind=Topic.SERVICE)
    if meaning.kind is Topic.PUBLICATIONS and not meaning.status and (aside := _ASIDE.search(text)):
        inner = read_heading(aside[0].strip("()[]（）")) if len(aside[0]) < 40 else None
        if inner and inner.known == 1 and inner.kind is Topic.PUBLICATIONS:  # "Papers (under review)"
            meaning = replace(meaning, status=inner.status, types=meaning.types or inner.types)
    return replace(meaning, known=known)


def is_heading_word(text: str) -> bool:
    """Whether the text could be a piece of a heading that is broken over lines: "Selected", "and Awards"."""
    phrases = vocabulary("headings").read(text)
    return bool(phrases) and all(phrase.meaning for phrase in phrases) and not re.search(r"\d", text)


def _without_topic(phrases: list[Phrase], text: str) -> list[Phrase]:
    """The phrases without those that only say what the works are about: "Articles on teaching"."""
    for index, phrase in enumerate(phrases):
        if phrase.meaning.lstrip("!").startswith(Topic.PUBLICATIONS) and _TOPIC.match(text, phrase.end):
            rest = (each for each in phrases[index + 1 :] if not each.meaning.startswith((Topic.OTHER, Topic.SERVICE)))
            return [*phrases[: index + 1], *rest]
    return phrases


def _one_part(codes: list[str]) -> Meaning:
    if _PLAINLY_WORKS in codes and codes[-1] not in (Topic.SERVICE, Topic.DISTINCTIONS):  # "Publications committee"
        codes = [code for code in codes if code.lstrip("?!").startswith((Topic.PUBLICATIONS, Topic.TALKS))]
    rows = [[*code.lstrip("?!").split("/"), "", ""] for code in codes]
    strong = [row for row, code in zip(rows, codes, strict=True) if not code.startswith(("?", "unknown"))]
    kind = min((Topic(row[0]) for row in strong or rows), key=list(Topic).index)
    types = [WorkType(row[1]) for row in rows if row[1] and row[0] == kind]
    if WorkType.MANUSCRIPT in types and len(set(types)) > 1:  # "Book manuscript", "Journal papers under review"
        types = [type_ for type_ in types if type_ is not WorkType.MANUSCRIPT]
    if WorkType.REVIEW_BOOK in types and "?publications/review-book" in codes and len(codes) > 1:
        types = []  # "Journal reviews" are refereeing, and "Invited review papers" are articles.
    if types == [WorkType.THESIS] and {_PLAINLY_WORKS, Topic.PUBLICATIONS} & set(codes):
        types = []  # "Publications from my thesis"
    return Meaning(
        kind=kind,
        types=tuple(types[:1]),
        status=next((row[2] for row in rows if row[2]), "") if kind is Topic.PUBLICATIONS else "",
        weak=all(code.startswith("?") or code == "unknown" for code in codes),
    )


def _together(parts: list[Meaning]) -> Meaning:
    """The meaning of "A, B and C"."""
    works = [part for part in parts if part.kind is Topic.PUBLICATIONS]
    others = [part for part in parts if part.kind not in (Topic.PUBLICATIONS, Topic.UNKNOWN)]
    if others and all(part.weak for part in works):
        kinds = [part.kind for part in others]
        return next(
            (part for part in others if part.kind is Topic.FUNDING and kinds[0] is Topic.DISTINCTIONS), others[0]
        )
    if not works:
        return parts[0]
    types = tuple(dict.fromkeys(type_ for part in works for type_ in part.types))
    if types and any(not part.types and not part.weak and not part.status for part in works):
        types = (WorkType.ARTICLE_JOURNAL, *types) if WorkType.ARTICLE_JOURNAL not in types else types
    last = works[-1]  # In "Articles and chapters under review", its status is that of all.
    shared = last.types in ((WorkType.BOOK,), (WorkType.CHAPTER,)) and not any(part.status for part in works[:-1])
    return Meaning(
        kind=Topic.PUBLICATIONS,
        types=types,
        status=last.status if shared or len({part.status for part in works}) == 1 else "",
        mixed=bool(others),
        weak=all(part.weak for part in works),
    )
