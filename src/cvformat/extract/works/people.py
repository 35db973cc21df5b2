"""A reading's names as authors and editors: with their marks, the cut of a shortened list, and the owner."""

import re
from functools import lru_cache
from typing import Any

from cvformat.extract.fields.reading import Field, Reading
from cvformat.extract.notations import Found
from cvformat.model import Contributor, Name, Style, Text
from cvformat.model.names import UNDERLINED
from cvformat.normalize.matching import same_person
from cvformat.normalize.names import divide_cjk_name, is_cjk, is_initials, make_name

MARKS = "*∗⁎＊★☆⋆†‡§¶✉♯♠♣♦◊^"
_MARK = re.compile(rf"(?:{'|'.join(f'{re.escape(sign)}+' for sign in MARKS + '#+⁺')})|[⁰¹²³⁴-⁹]+")
_CUT = re.compile(
    r"(?i)\W{0,4}(?:(?:and |& )?(?:et\.? ?al(?:ii)?\b|etc\b|u\. ?a\."
    r"|(?:\d+\+? )?(?:many |several )?(?:others|colleagues|contributors)\b"
    r"|\d+\+? (?:\w+ )?(?:(?:co-?)?authors|more))|\.\.\.|\. \. \.|…|⋯|等|ほか|他|и др|외)"
)
_SEPARATOR = re.compile(r"[,;，、&]\s|\s(?:and|&)\s")
_AFTER_LAST_NAME = re.compile(r"(?<!^)[.:]?\s(?![(（]?[*†#])|[,;]\s|^\s(?![(（]?[*†#])")
_SAME_AS_ABOVE = re.compile(r"(?:[—–_-]{2,}|—)(?=[\s.,(]|$)")  # Chicago's dash, one for each author that it repeats.


def people_of(
    reading: Reading, found: list[Found], owner: Name | None, before: tuple[Contributor, ...]
) -> dict[str, Any]:
    """The fields of a work that name people. `before` has the authors of the entry above."""
    lists = {field.name: field for field in reading.fields}
    authors, cut_at = _listed(reading, lists.get("author"), owner)
    editors, _ = _listed(reading, lists.get("editor"), owner)
    plain = reading.entry.text.plain
    count = next((int(item.value) for item in found if item.kind == "count"), None) if authors else None
    if count:
        cut_at = len(authors) if cut_at is None else cut_at
        count += len(authors) * (f"{count} authors" not in plain)  # "and 12 others"
    opening = plain[: min((field.start for field in reading.fields), default=0)]
    dashes = (
        len(_SAME_AS_ABOVE.findall(opening)) if opening.count("—") + opening.count("-") + opening.count("_") > 1 else 0
    )
    first: tuple[Contributor, ...] = ()
    if dashes and before:
        first = before if dashes == 1 and not authors else before[:dashes]
    elif owner and not _has(authors, owner):
        edited = "venue" not in lists and _has(editors, owner)
        if reading.coauthors_only or dashes if authors else not edited:
            first = (Contributor(name=owner),)
    cut_at = None if cut_at is None else cut_at + len(first)
    return {"authors": (*first, *authors), "authors_cut_at": cut_at, "author_count": count, "editors": editors}


def _has(people: tuple[Contributor, ...], name: Name) -> bool:
    return any(same_person(person.name, name) for person in people)


def _listed(reading: Reading, field: Field | None, owner: Name | None) -> tuple[tuple[Contributor, ...], int | None]:
    """The people of one list, and before which of them others are left out."""
    names = [parts for parts in reading.names if field and field.start <= parts[0].start < field.end]
    if not field or not names:
        return (), None
    text, cut_at = reading.entry.text, None
    people: list[Contributor] = []
    limit = min((each.start for each in reading.fields if each.start >= field.end), default=len(text))
    leading = text.plain[: names[0][0].start]
    marks = _MARK.findall(leading[len(leading.rstrip(MARKS + "#")) :])
    for parts, end in zip(names, [*(parts[0].start for parts in names[1:]), limit], strict=True):
        first, last = parts[0].start, parts[-1].end
        gap = text.plain[last : min(end, last + 60)].replace("\r", " ")
        name = _name(text.plain, parts, owner)
        if gap not in (", ", "., ", " and ") or text.spans or _MARK.search(text.plain, first, last):
            stop = (_AFTER_LAST_NAME if parts is names[-1] else _SEPARATOR).search(gap)
            own = stop.start() if stop else len(gap)
            marks += _MARK.findall(text.plain, first, last) + _marks_in(text[last : last + own])
            underlined = any(span.style & Style.UNDERLINE and not span.link for span in text[first:last].spans)
            marks += [UNDERLINED] * (underlined and not (owner and same_person(name, owner)))
            if cut_at is None and _CUT.match(gap.lstrip(f".{MARKS}#")):
                cut_at = len(people) + 1
            gap = gap[own:]
        people.append(Contributor(name=name, marks=tuple(mark.replace("∗", "*") for mark in marks)))
        marks = _MARK.findall(gap)  # They stand before the next name.
    return tuple(people), cut_at


def _marks_in(text: Text) -> list[str]:
    marks: list[str] = []
    for run, span in text.runs():
        marks += run.replace(",", " ").split() if span.style & Style.SUPERSCRIPT else _MARK.findall(run)
    return marks


def _name(plain: str, parts: tuple[Field, ...], owner: Name | None) -> Name:
    values: dict[str, str] = {}
    for name, start, end, _ in parts:
        end += (name in ("given", "suffix") and plain[end : end + 1] == "." and _is_shortened(plain[start:end])) or (
            plain[end : end + 1] == ")" and "(" in plain[start:end]
        )
        values[name] = " ".join((values.get(name, "") + " " + _MARK.sub("", plain[start:end])).split())
    if "literal" in values:
        return Name(literal=values["literal"])
    given, family = values.get("given", ""), f"{values.get('particle', '')} {values.get('family', '')}".strip()
    whole = plain[parts[0].start : parts[-1].end]
    if is_cjk(whole) and min(whole) > "\u3400" and (divided := divide_cjk_name(whole)):
        return divided
    if owner and _stands_for(given + family, owner):
        return owner
    given = " ".join(_dotted(word, family) for word in given.split())
    return make_name(given, family, values.get("suffix", "")) if family else Name(family=given)


def _is_shortened(value: str) -> bool:
    last = re.split(r"[\s.-]", value)[-1]
    return (
        len(last) == 1
        or (last[-1].isupper() and not last.isupper())
        or (last in ("Jr", "Sr", "Th", "Ch", "Ph", "Yu", "Md", "Chr") and (last != "Yu" or "." in value))
    )


def _stands_for(typed: str, owner: Name) -> bool:
    """Whether a name is only the owner's initials, as some sign their own list: "AO and J. Lind"."""
    typed = typed.replace(" ", "").replace(".", "").replace("-", "")
    if not 1 < len(typed) < 5 or not typed.isupper():
        return False
    initials = "".join(word[0] for word in re.findall(r"[^\W\d]+", f"{owner.given} {owner.family}"))
    return typed in (initials, initials[:1] + initials[-1:])


@lru_cache(maxsize=4096)
def _dotted(word: str, family: str) -> str:
    """Initials in the one spelling that citation styles can work on: "JB" is "J. B."."""
    if not word.isupper() or (
        family.isupper() and len(word) > 2 and "." not in word and not set(word).isdisjoint("AEIOUY")
    ):
        return word
    if not is_initials(word) and not (len(word) < 6 and word.isalpha()):
        return word
    return "-".join(" ".join(f"{letter}." for letter in part if letter.isalpha()) for part in re.split("[-‐‑]", word))
