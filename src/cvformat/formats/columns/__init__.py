"""Records of named values, such as the rows of a table: which field of a work each name means."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path

from cvformat.model import WorkType
from cvformat.normalize.matching import fold

_SYNONYMS = tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text("utf-8"))
_NO_LETTER = re.compile(r"[\W_]+")
_NUMBERED_AUTHOR = re.compile(r"(?<=^author)\d+$")


@lru_cache(maxsize=4096)
def bare(name: str) -> str:
    """A name without what does not count in it. EndNote's tags, such as "%@", stay whole."""
    return name if name.startswith("%") else _NUMBERED_AUTHOR.sub("", _NO_LETTER.sub("", fold(name[:100])))


@cache
def synonyms(section: str, *, weak: bool = False) -> dict[str, list[tuple[str, int]]]:
    """For each name, what it can mean, with its rank among the names for that."""
    found: dict[str, list[tuple[str, int]]] = {}
    for meaning, names in _SYNONYMS[section].items():
        for rank, name in enumerate(map(str.strip, names.split(","))):
            if (name.endswith("?") and name != "%?") == weak:
                found.setdefault(bare(name[:-1] if weak else name), []).append((meaning, rank))
    return found


@lru_cache(maxsize=1024)
def meanings(header: tuple[str, ...], dialect: str = "table") -> list[tuple[str, int]]:
    """The field and the rank of each column; "" for one that is not known."""
    names = [bare(name) for name in header]
    dialect = "wos" if "ti" in names and {"au", "af", "so", "pt", "py"} & {*names} else dialect
    found = [synonyms(dialect).get(name, [("", 0)])[0] for name in names]
    for section in (synonyms(dialect, weak=True), synonyms("second_meanings")):
        taken = {field for field, _ in found}
        if "title" in taken and section is synonyms("second_meanings"):
            break
        chances = sorted(
            (rank, index, field) for index, name in enumerate(names) for field, rank in section.get(name, ())
        )
        for rank, index, field in sorted(chances, key=lambda chance: chance[2] in ("number", "series")):
            if field not in taken and (not found[index][0] or section is synonyms("second_meanings")):
                found[index] = (field, rank)
                taken.add(field)
    return found


@lru_cache(maxsize=1024)
def meaning_of(word: str, section: str) -> str | None:
    """The type, status or link that a word names."""
    found = synonyms(section).get(bare(word)) or synonyms(section).get(bare(word).removesuffix("s"))
    return found[0][0] if found else None


@lru_cache(maxsize=1024)
def type_of(text: str) -> WorkType | None:
    """The type that a cell names. Web of Science lists several, as in "Article; Book Chapter"."""
    own = {bare(kind): kind for kind in WorkType}
    words = map(bare, text.split(";"))
    kinds = [kind for word in words if (kind := meaning_of(word, "types") or own.get(word) or own.get(word[:-1]))]
    return WorkType("chapter" if "chapter" in kinds else kinds[0]) if kinds else None


def is_heading(text: str) -> bool:
    """Whether a text names the type or the status of the works below it."""
    return bool(type_of(text) or meaning_of(text, "statuses"))
