"""Citation keys: readable, unique, and the same on every run."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from string import ascii_lowercase

from cvformat.model import Report, Work
from cvformat.normalize.matching import fold

_ILLEGAL = re.compile(r"[\s\x00-\x1f\x7f,{}\\\"#%~=]+")  # What BibTeX, biber or \cite cannot take.
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[a-z][a-z0-9]*")
_SMALL_WORDS = frozenset(
    "a an the on of in to for from and or with by at as is are do does can how what why when towards toward "
    "der die das ein eine zur zum le la les l un une de du des el los las il lo o os um uma het een".split()
)
_LONGEST_PART = 24


def citation_keys(works: Sequence[Work], report: Report, *, tex: bool = True, ascii: bool = False) -> list[str]:
    """A key for each work: its own where that is legal and free, or else one such as "okafor2023moss".

    Keys that differ only in case count as the same, as they do to BibTeX. Without `tex`, any text is legal.
    """
    wanted = [(_legal(work.key, ascii) if tex else work.key) or _made_key(work) for work in works]
    taken: dict[str, int] = {}
    # The works that can keep their own key choose first, and then those whose wish is free.
    for index in sorted(range(len(works)), key=lambda index: wanted[index] != works[index].key):
        taken.setdefault(wanted[index].lower(), index)
    suffixes: dict[str, Iterator[str]] = {}
    keys = []
    for index, (work, stem) in enumerate(zip(works, wanted, strict=True)):
        key = stem
        while taken.setdefault(key.lower(), index) != index:
            key = stem + next(suffixes.setdefault(stem.lower(), _suffixes()))
        if work.key and key != work.key:
            problem = "is used more than once" if stem == work.key else "has characters that a key cannot have"
            at = work.origins[0].at if work.origins else None
            report.warn("key-renamed", f"the key {work.key!r} {problem}", at, hint=f"cite this work as {key!r}")
        keys.append(key)
    return keys


def is_legal(key: str) -> bool:
    return not _ILLEGAL.search(key)


def _legal(key: str, ascii: bool) -> str:
    if ascii and not key.isascii():
        key = "".join(char if char.isascii() else _NOT_ASCII.sub("", fold(char)) for char in key)
    return key if is_legal(key) else _ILLEGAL.sub("_", key).strip("_")


def _made_key(work: Work) -> str:
    name = next((person.name for person in work.authors or work.editors), None)
    family = (name.family or name.literal.removeprefix("The ").partition(" ")[0]) if name else ""
    words = (word for word in _WORD.findall(fold(work.title.plain[:200])) if word not in _SMALL_WORDS)
    author = "".join(_WORD.findall(fold(family)))[:_LONGEST_PART]
    word = next(words, "")[:_LONGEST_PART]
    year = str(work.year or "")
    return author + year + word if author else (word or "work") + year


def _suffixes() -> Iterator[str]:
    """The endings "-b", "-c"... for the second and later works that want one key."""
    letters = ("".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
    return (f"-{suffix}" for suffix in letters if suffix != "a")
