"""The order of a bibliography (CSL 1.0.2, "Sorting")."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from xml.etree.ElementTree import Element, SubElement

from cvformat.normalize.matching import fold
from cvformat.styling.csl.dates import sort_key
from cvformat.styling.csl.elements import Compiler
from cvformat.styling.csl.item import DATE_VARIABLES, NAME_VARIABLES, Context, Item, rendered
from cvformat.styling.csl.marked import unmarked

# Letters that an alphabet places after another, where most languages take them for accented forms.
_NORDIC = {"z": "æäøöå"}
_LETTERS_AFTER = {
    "cs": {"c": "č", "r": "ř", "s": "š", "z": "ž"},
    "da": _NORDIC,
    "es": {"n": "ñ"},
    "et": {"s": "š", "w": "õäöü"},
    "fi": {"z": "åäæöø"},
    "hr": {"c": "čć", "d": "đ", "s": "š", "z": "ž"},
    "hu": {"o": "öő", "u": "üű"},
    "nb": _NORDIC,
    "nn": _NORDIC,
    "pl": {"a": "ą", "c": "ć", "e": "ę", "l": "ł", "n": "ń", "o": "ó", "s": "ś", "z": "źż"},
    "ro": {"a": "ăâ", "i": "î", "s": "șş", "t": "țţ"},
    "sk": {"a": "ä", "c": "č", "o": "ô", "s": "š", "z": "ž"},
    "sl": {"c": "čć", "s": "š", "z": "ž"},
    "sv": {"z": "åäæöø"},
    "tr": {"c": "ç", "g": "ğ", "h": "ı", "o": "ö", "s": "ş", "u": "ü"},
}
_DIGITS = re.compile(r"[0-9]+")
_NOT_ALPHANUMERIC = re.compile(r"[^\w ]|_")


@cache
def collation(language: str) -> Callable[[str], str]:
    """What turns text into a key that sorts word by word and by numeric value, blind to case and punctuation."""
    tailoring = {
        ord(letter): base + chr(0xE000 + rank)
        for base, letters in _LETTERS_AFTER.get(language, {}).items()
        for rank, letter in enumerate(letters)
    }

    def key(text: str) -> str:
        text = _NOT_ALPHANUMERIC.sub(_symbol, unmarked(text))
        text = fold(text.lower().translate(tailoring) if tailoring else text)
        return _DIGITS.sub(lambda digits: digits[0].zfill(30), text)

    return key


def _symbol(match: re.Match[str]) -> str:
    """Punctuation is ignored. Symbols sort before digits and letters."""
    return "!" if unicodedata.category(match[0])[0] == "S" else ""


def order(items: Sequence[Item], section: Element, compiler: Compiler, numbers: Sequence[int] = ()) -> list[int]:
    """The items' indexes in the order of the section's keys. Items without a key's value come last either way."""
    indexes = list(range(len(items)))
    collate = collation(compiler.locale.language)
    runs = [indexes]  # Stretches that the keys so far leave tied: only these need the next key.
    for key in section.findall("sort/key") if items[1:] else ():
        read, descending = _key_reader(key, compiler), key.get("sort") == "descending"
        finer: list[list[int]] = []
        for run in runs:
            tied: dict[str, list[int]] = {}
            for index in run:
                text = read(Context(items[index], numbers[index] if numbers else index + 1)) if len(run) > 1 else ""
                tied.setdefault(collate(text) + " " if text else "", []).append(index)
            last = tied.pop("", None)
            finer += [tied[value] for value in sorted(tied, reverse=descending)] + ([last] if last else [])
        runs = finer
    return [index for run in runs for index in run]


@lru_cache(maxsize=256)
def _key_reader(key: Element, compiler: Compiler) -> Callable[[Context], str]:
    overrides = {f"et-al-{name[6:]}": value for name, value in key.items() if name.startswith("names-")}
    compiler = replace(compiler, purpose="sort", name_overrides=overrides, show_bold=False, macros={})
    variable = key.get("variable", "")
    if name := key.get("macro"):
        render = compiler.macro(name)
    elif variable in NAME_VARIABLES:
        names = Element("names", variable=variable)
        SubElement(names, "name", form="long")
        render = compiler.names(names)
    elif variable in DATE_VARIABLES:
        return lambda context: sort_key(date) if (date := context.item.dates.get(variable)) else ""
    else:
        (render,) = compiler.sequence([Element("text", variable=variable)])
    return partial(rendered, [render])
