"""The markers of automatic lists (ECMA-376 part 1, 17.9)."""

import re
from collections import defaultdict

from cvformat.documents.docx.package import Element, W
from cvformat.documents.docx.styles import Properties, number, properties
from cvformat.documents.lines import counter_label

_PLACEHOLDER = re.compile(r"%([1-9])")
_KINDS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    def __init__(self, root: Element | None) -> None:
        children = [] if root is None else list(root)
        self._abstract = {e.get(W + "abstractNumId", ""): e for e in children if e.tag == W + "abstractNum"}
        self._lists = {e.get(W + "numId", ""): e for e in children if e.tag == W + "num"}
        # A list may take its levels from the one that defines a numbering style.
        self._styled = {properties(e).get("styleLink"): name for name, e in self._abstract.items()}
        self._levels: dict[str, tuple[str, dict[int, Properties]]] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)

    def next(self, paragraph: Properties) -> tuple[str, Properties]:
        """Count a paragraph, and give its marker, or "", and the properties of its level."""
        name, depth = paragraph.get("numId", ""), number(paragraph, "ilvl")
        if name not in self._lists:
            return "", {}
        if name not in self._levels:
            self._levels[name] = self._define(self._lists[name])
        family, levels = self._levels[name]
        level, counts = levels.get(depth, {}), self._counts[family]
        if level.get("numFmt", "bullet") == "bullet":
            return "•", level
        counts[depth] = counts.get(depth, number(level, "start", 1) - 1) + 1
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        def shown(match: re.Match[str]) -> str:
            outer = levels.get(int(match[1]) - 1, {})
            return _format(counts.get(int(match[1]) - 1, number(outer, "start", 1)), outer.get("numFmt", ""))

        return _PLACEHOLDER.sub(shown, level.get("lvlText", "")[:40]).strip(), level

    def _define(self, definition: Element) -> tuple[str, dict[int, Properties]]:
        """The levels of a list, and the name of its counters: lists of one definition count on from one another."""
        family = properties(definition).get("abstractNumId", "")
        if style := properties(self._abstract.get(family)).get("numStyleLink"):
            family = self._styled.get(style, family)
        levels = {}
        for owner in (self._abstract.get(family), definition):
            for level in () if owner is None else owner.iter(W + "lvl"):
                levels[_depth(level)] = properties(level) | properties(level.find(W + "pPr"))
        for override in definition.findall(W + "lvlOverride"):
            if start := properties(override).get("startOverride"):
                levels.setdefault(_depth(override), {})["start"] = start
                self._counts[family].pop(_depth(override), None)
        return family, levels


def _depth(level: Element) -> int:
    return number({"ilvl": level.get(W + "ilvl", "")}, "ilvl")


def _format(count: int, kind: str) -> str:
    if kind == "none":
        return ""
    return f"{count:02}" if kind == "decimalZero" else counter_label(count, _KINDS.get(kind, "1"))
