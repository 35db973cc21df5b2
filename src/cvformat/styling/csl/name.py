"""One name: its initials and the order of its parts (CSL 1.0.2, "Name-part Order")."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from xml.etree.ElementTree import Element

from cvformat.styling.csl.casing import recase
from cvformat.styling.csl.item import Creator, Item
from cvformat.styling.csl.locale import Locale
from cvformat.styling.csl.marked import ALPHABETIC, Affixed, attributes_of, seamed, typeset, unmarked

_GIVEN_WORD = re.compile(r"([^\s.\-]+)(\.?)(\s?-)?")
_NEEDS_NO_TYPESETTING = re.compile(r"\w[\w. -]*").fullmatch
_JOINS_FAMILY = ("’", "'", "-", " ")


@lru_cache(maxsize=1 << 14)
def initials(given: str, terminator: str, *, shorten: bool, hyphen: bool) -> str:
    """The given name with `terminator` after each initial. Without `shorten`, whole names stay whole."""
    if not ALPHABETIC.match(given):
        return given
    # The second half of "Mei-ling" is no name of its own, and has no initial.
    given = re.sub(r"-(?=[a-z])", "\0", given if hyphen else given.replace("-", " "))
    result = ""
    for word, period, dash in _GIVEN_WORD.findall(given):
        if word[0].islower() or not word[0].isalpha() or not (shorten or period or len(word) == 1):
            result += (" " if result and not result.endswith("-") else "") + word + period + " "
        else:
            result += (word if period else _initial(word)) + terminator
        if dash:
            result = result.rstrip() + "-"
    return re.sub(" +", " ", result).rstrip(" \xa0\ufeff").replace("\0", "-")


def _initial(word: str) -> str:
    """The first letter, or all leading capitals of a name such as "TSerendorjiin", whose initial is "Ts."."""
    capitals = next((index for index, char in enumerate(word) if not char.isupper()), 1)
    return word[0] + word[1:capitals].lower() if word[capitals : capitals + 1].islower() else word[0]


class _NamePart(Affixed):
    """The formatting and affixes of a `cs:name-part`."""

    def __init__(self, element: Element | None, locale: Locale, strip_periods: bool) -> None:
        super().__init__(attributes_of(element))
        self._case = self.attributes.get("text-case")
        self._strip_periods = strip_periods
        self._locale = locale

    def format(self, text: str, item: Item) -> str:
        if not text:
            return ""
        if not text.isalpha():
            text = typeset(text.replace(".", "") if self._strip_periods else text, self._locale)
        return self.wrap(recase(text, self._case, item.marks) if self._case else text)

    def affixed(self, text: str) -> str:
        return self.prefix + text + self.suffix if text else ""


NameFormatter = Callable[[Creator, Item, bool, int], str]


def name_formatter(
    options: Mapping[str, str], element: Element | None, locale: Locale, *, sorting: bool, strip_periods: bool
) -> NameFormatter:
    """What writes one name, inverted or not. Its last argument asks for initials (1) or given names (2) at least."""
    parts = {part.get("name"): part for part in reversed([] if element is None else element.findall("name-part"))}
    family_part, given_part = (_NamePart(parts.get(name), locale, strip_periods) for name in ("family", "given"))
    terminator = options.get("initialize-with")
    shorten, hyphen = options.get("initialize") != "false", options.get("initialize-with-hyphen") != "false"
    own_level = 0 if options.get("form") == "short" else 2 if terminator is None else 1
    demotion = options.get("demote-non-dropping-particle", "display-and-sort")
    demote = demotion != "never" if sorting else demotion == "display-and-sort"
    separator = " " if sorting else seamed(options.get("sort-separator", ", "))
    tie = "\xa0" if locale.language in ("fr", "ru", "cs") else " "
    after_initials = tie if terminator and ("\xa0" in terminator or "\ufeff" in terminator) else " "

    is_unaffixed = family_part.affixed("-") == given_part.affixed("-") == "-"
    is_bare = not (strip_periods or parts)

    def format_name(name: Creator, item: Item, inverted: bool, level: int) -> str:
        if name.literal or not name.family:
            return family_part.format(name.literal or name.given, item)
        if level == 1 and terminator is None:  # A style without `initialize-with` has no initials to add.
            level = 0
        level = max(level, own_level)
        given = name.given if level else ""
        if given and level == 1 and terminator is not None:
            given = initials(unmarked(given), terminator, shorten=shorten, hyphen=hyphen)
        family = name.family if is_bare and name.family.isalpha() else family_part.format(name.family, item)
        given = given if is_bare and _NEEDS_NO_TYPESETTING(given) else given_part.format(given, item)
        if is_unaffixed and not (name.particle or name.dropping_particle or name.suffix) and _is_western(name, item):
            if not given:
                return family
            return (
                family + separator + given
                if inverted or sorting
                else given + (after_initials if level == 1 else " ") + family
            )
        particle = family_part.format(name.particle, item)
        dropping = given_part.format(name.dropping_particle, item) if given else ""
        suffix = name.suffix if given else ""
        if suffix and terminator is not None:
            suffix = initials(suffix, terminator, shorten=False, hyphen=hyphen)
        surname = _joined("" if name.particle.endswith(_JOINS_FAMILY) else tie, particle, family)
        if not ALPHABETIC.search(name.family):
            return _joined(" " if ALPHABETIC.match(name.given) else "", surname, given)
        if not _is_western(name, item):
            return _joined(" ", surname, given)
        if inverted or sorting:
            forenames = _joined(" ", given, dropping, particle if demote else "")
            surname = family_part.affixed(family if demote else surname)
            return _joined(separator, surname, given_part.affixed(forenames), suffix)
        surname = _joined("" if name.dropping_particle.endswith(_JOINS_FAMILY) else tie, dropping, surname)
        surname = family_part.affixed(_joined(", " if name.comma_suffix else " ", surname, suffix))
        return _joined(after_initials if level == 1 else " ", given_part.affixed(given), surname)

    return format_name


def _is_western(name: Creator, item: Item) -> bool:
    """Whether the name can have its given name first."""
    language = item.strings.get("language")
    if name.family_first or (language and (language[:2] in ("ja", "zh") or language in ("hu", "vi"))):
        return False
    return name.family.isascii() or bool(ALPHABETIC.search(name.family))


def _joined(separator: str, *parts: str) -> str:
    return separator.join(filter(None, parts))
