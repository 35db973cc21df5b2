"""The part of CSS that decides how text looks and whether it shows: a page's own simple rules and inline styles."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cvformat.documents.composer import Look
from cvformat.documents.html.tree import Element
from cvformat.model import Style

_MOST_RULES_A_NAME = 50  # Later rules for one tag, class or id are not applied, which keeps matching linear.
_PROPERTIES = frozenset(
    "display visibility float flex-direction font font-weight font-style font-size font-variant text-decoration "
    "text-decoration-line vertical-align white-space list-style list-style-type margin-left padding-left mso-list "
    "mso-hide color background background-color".split()
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_COMPOUND = re.compile(r"[\w-]*(?:[.#][\w-]+)*")
_NAME = re.compile(r"[.#]?[\w-]+")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(px|pt|em|rem|%|in|cm|mm)")
_EMS = {"px": 1 / 16, "pt": 1 / 12, "em": 1.0, "rem": 1.0, "%": 0.01, "in": 6.0, "cm": 2.36, "mm": 0.236}
_NAMED_SIZES = {"x-small": 0.63, "small": 0.82, "medium": 1.0, "large": 1.13, "x-large": 1.5, "xx-large": 2.0}

# What browsers, Bootstrap, Tailwind and their like mean by these tags and classes.
_DEFAULTS = """
b, strong, th, .bold, .fw-bold, .font-bold, .font-semibold, .font-weight-bold { font-weight: bold }
i, em, cite, var, dfn, .italic, .fst-italic, .font-italic { font-style: italic }
u, ins { text-decoration: underline }
.smallcaps, .small-caps { font-variant: small-caps }
sup { vertical-align: super } sub { vertical-align: sub }
h1 { font-size: 2em } h2 { font-size: 1.5em } h3 { font-size: 1.17em }
big { font-size: 1.2em } small { font-size: .83em }
pre { white-space: pre } blockquote, dd { margin-left: 2em }
.row, .d-flex, .flex { display: flex } .flex-column, .flex-col { flex-direction: column }
.d-block { display: block } .badge, .btn, .label, button { display: inline-block }
.pull-right, .float-right, .float-end { float: right }
.hidden, .hide, .d-none, .is-hidden, .sr-only, .visually-hidden, .screen-reader-text, .collapse { display: none }
.collapse.show, .collapse.in, .d-sm-block, .d-md-block, .d-lg-block, .d-md-flex, .d-lg-flex { display: block }
"""


class _Rule(NamedTuple):
    rank: tuple[int, ...]  # The cascade's order: origin, specificity, position.
    names: frozenset[str]  # "p", ".paper", "#main": all must be the element's.
    around: frozenset[str]  # And these its ancestors'.
    properties: dict[str, str]


class StyleSheet:
    def __init__(self, css: str) -> None:
        self._rules: defaultdict[str, list[_Rule]] = defaultdict(list)
        for origin, sheet in enumerate((_DEFAULTS, css)):
            for position, (selectors, block) in enumerate(_rules(sheet)):
                if properties := _declarations(block):
                    for selector in selectors.split(","):
                        self._add(selector, properties, origin, position)

    def _add(self, selector: str, properties: dict[str, str], origin: int, position: int) -> None:
        compounds = selector.replace(">", " ").split()
        if not compounds or not all(map(_COMPOUND.fullmatch, compounds)):
            return
        own, around = _NAME.findall(compounds[-1]), _NAME.findall(" ".join(compounds[:-1]))
        rank = (origin, selector.count("#"), selector.count("."), len(compounds), position)
        if len(self._rules[own[-1]]) < _MOST_RULES_A_NAME:
            self._rules[own[-1]].append(_Rule(rank, frozenset(own), frozenset(around), properties))

    def properties(self, element: Element, names: set[str], around: Mapping[str, int]) -> dict[str, str]:
        """What applies to an element that has these names. `around` counts the names of its ancestors."""
        rules = [
            rule
            for name in names
            for rule in self._rules.get(name, ())
            if rule.names <= names and all(around.get(outer) for outer in rule.around)
        ]
        properties: dict[str, str] = {}
        for rule in sorted(rules, key=lambda rule: rule.rank):
            properties |= rule.properties
        return properties | _declarations(element.get("style"))


def names_of(element: Element) -> set[str]:
    """The simple selectors that match an element."""
    names = {element.tag, *("." + name for name in element.get("class").lower().split())}
    return names | {"#" + element.get("id").lower()} if element.get("id") else names


def is_blended(properties: Mapping[str, str]) -> bool:
    """Whether text has the colour of its own background."""
    background = properties.get("background-color") or properties.get("background", "")
    colours = {"#fff" if colour in ("white", "#ffffff") else colour for colour in (properties.get("color"), background)}
    return len(colours) == 1 and background not in ("", "inherit", "initial", "unset")


def apply(properties: Mapping[str, str], look: Look) -> Look:
    """The look of an element with these properties, inside one with this look."""
    if not properties:
        return look
    style, font = look.style, properties.get("font", "")
    if weight := properties.get("font-weight", "bold" if "bold" in font else ""):
        bold = weight in ("bold", "bolder", "600", "700", "800", "900")
        style = style | Style.BOLD if bold else style if weight == "inherit" else style & ~Style.BOLD
    if slant := properties.get("font-style", "italic" if "italic" in font else ""):
        style = style & ~Style.ITALIC if slant == "normal" else style if slant == "inherit" else style | Style.ITALIC
    if "underline" in properties.get("text-decoration", "") + properties.get("text-decoration-line", ""):
        style |= Style.UNDERLINE
    if "small-caps" in properties.get("font-variant", ""):
        style |= Style.SMALL_CAPS
    style |= {"super": Style.SUPERSCRIPT, "sub": Style.SUBSCRIPT}.get(properties.get("vertical-align", ""), Style.NONE)
    written = properties.get("font-size", "")
    size = _NAMED_SIZES.get(written) or _ems(written, look.size) or look.size
    margins = (properties.get(name, "") for name in ("margin-left", "padding-left"))
    indent = look.indent + sum(_ems(margin, 1.0) for margin in margins if not margin.endswith("%"))
    return look._replace(style=style, size=min(max(size, 0.1), 10.0), indent=round(indent, 1))


def _ems(length: str, font_size: float) -> float:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _EMS[match[2]] * (font_size if match[2] in ("em", "%") else 1.0) if match else 0.0


def _rules(css: str) -> Iterator[tuple[str, str]]:
    """Each rule's selectors and declarations. Those inside @media and the like hold only sometimes and are left out."""
    depth = 0
    for piece in _COMMENT.sub("", css).lower().split("}"):
        *openings, block = piece.split("{")
        if depth == 0 and len(openings) == 1:
            yield openings[0].rpartition(";")[2], block
        depth = max(depth + len(openings) - 1, 0)


def _declarations(block: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in block.lower().split(";") if declaration)
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs if name.strip() in _PROPERTIES}
