"""A list of names in one string, as tables and sites have it."""

import re
from dataclasses import replace
from functools import lru_cache

from cvformat.model import Contributor, Name
from cvformat.normalize.names import PARTICLES, is_cjk, is_initials, is_suffix, parse_name

# Markup, and Scopus's ids.
_NO_PART = re.compile(r"</?[a-zA-Z][^<>]*>|\\(?=\*)|\(\d{6,}\)|(?<![\w*.])(\*{1,3}|__)(\w[^*_]{1,200}[\w.])\1(?!\w)")
_WORD = r"[A-Z][a-zß-öø-ÿ]++(?:-[A-Z][a-zß-öø-ÿ]++)?"
_ORDINARY = re.compile(rf"({_WORD}), ((?![JS]r\b)(?:{_WORD}|(?:[A-Z]\.)++)(?: [A-Z]\.?)?)(?: \(\d{{6,}}\))?")
_OTHERS = re.compile(r"(?i)\bet\.? al\b\.?|\band others\b|\.\.\.|…")
_AND = re.compile(r"\s(?:and|AND|und|&)\s|[\n|、]")
_MARKS = re.compile(r"\*+|[†‡§¶#✉]")
_BODY = re.compile(
    r"(?i)\b(?:consortium|collaborat\w+|group|team|committee|network|investigators|initiative|organi[sz]ation|"
    r"institute|society|association|university|council|agency|project|participants|members|cent(?:er|re))\b"
)
_AFTER_NAME = re.compile(r"(?<=[a-zß-ž]{3})\.$|(?<=[^\W\d])\d(?:,\d)*$")
_RUN_OF_INITIALS = re.compile(r"(?<=[^\WA-Z] )([A-Z]{2,4})\.?$")  # As PubMed has them.
_DEGREE = re.compile(
    r",? (?:Ph\.?D|DPhil|MBBS|FA[A-Z]{2,3}|MPH|MD|[MB](?:Sc?|A)|RN)(?:\d[\d,]*\b|,[a-z]\b)?(?=[,;.*†]|$)"
)


def without_degrees(text: str) -> str:
    """The text without the degrees that medical journals put after names, unless they can be initials."""
    bare, count = _DEGREE.subn("", text)
    is_sure = "PhD" in text or (count > 2 and not re.search(r" [A-Z]{1,3}(?:,|;| and)", bare[:200]))
    return bare.replace(",*", "*") if is_sure else text


def parse_names(text: str) -> tuple[tuple[Contributor, ...], int | None]:
    """The people in "Okafor, A.; Lind, J.", "Okafor A, Lind J" or "Ada Okafor and Jonas Lind", and where it is cut."""
    ordinary = [_ordinary(piece) for piece in text.rstrip("; ").split("; ")]
    if all(ordinary):
        return tuple(filter(None, ordinary)), None
    text = _NO_PART.sub(lambda match: match[2] or "", without_degrees(text))
    first, *rest = ([name for name in _divided(part, ";" in text) if name] for part in _OTHERS.split(text))
    people = tuple(map(_contributor, [*first, *(name for names in rest for name in names)]))
    return people, len(first) if rest and first else None


@lru_cache(maxsize=20_000)
def _ordinary(text: str) -> Contributor | None:
    """A short cut for the form that nearly all names in exports have."""
    match = _ORDINARY.fullmatch(text)
    return match and Contributor(name=Name(family=match[1], given=match[2]))


def _divided(text: str, has_semicolons: bool) -> list[str]:
    names = []
    for piece in (
        (text.replace("\n", " ") if text.count(";") > text.count("\n") else text).replace("；", ";").split(";")
    ):
        if has_semicolons and (_BODY.search(piece) or (piece.count(",") < 2 and not _AND.search(piece))):
            names.append(piece.strip())
        else:
            names += (name for part in _AND.split(piece) for name in _at_commas(part))
    return [name for name in names if any(map(str.isalpha, name))]


def _at_commas(text: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,，]", text))):
        if parts and (is_suffix(part) or not any(map(str.isalpha, part))):
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    if len(parts) % 2 == 0 and all(map(_are_halves, parts[::2], parts[1::2])):
        return [f"{family}, {given}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    names: list[str] = []
    for part in parts:
        follows_surname = names and " " not in names[-1] and not is_cjk(names[-1]) and " " in "".join(parts[:4])
        if names and "," not in names[-1] and (follows_surname or all(map(is_initials, _MARKS.sub("", part).split()))):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _are_halves(family: str, given: str) -> bool:
    """Whether two parts between commas are one name, not two."""
    first, second = _MARKS.sub("", family).split(), _MARKS.sub("", given).split()
    if (
        (len(first) > 1 and any(map(is_initials, first)))
        or _RUN_OF_INITIALS.search(family)
        or (is_cjk(family) and len(family + given) > 4)
    ):
        return False
    is_surname = all(word.lower() in PARTICLES for word in first[:-1])
    return is_surname or len(second) == 1 or is_initials(second[-1])


@lru_cache(maxsize=20_000)
def _contributor(text: str) -> Contributor:
    marks, text = tuple(_MARKS.findall(text)), _AFTER_NAME.sub("", " ".join(_MARKS.sub("", text).split()))
    if _BODY.search(text) or (text.endswith(",") and " " in text):  # EndNote ends an organisation with a comma.
        return Contributor(name=Name(literal=text.rstrip(",.")), marks=marks)
    if "," not in text:
        text = _RUN_OF_INITIALS.sub(lambda match: match[0] if is_suffix(match[1]) else " ".join(match[1]), text)
    name = parse_name(re.sub(r"(?<=[A-Z]\.)(?=[A-Z][a-z]{2})", " ", text))
    if name.given.isalpha() and name.given.isupper() and len(name.given) <= (2 if name.family.isupper() else 4):
        name = replace(name, given=" ".join(name.given))
    return Contributor(name=name, marks=marks)
