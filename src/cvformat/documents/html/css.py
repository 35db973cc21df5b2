"""The part of CSS that decides how text looks and whether it shows."""

import re
from collections.abc import Mapping
from functools import lru_cache

from cvformat.documents.composer import Look
from cvformat.documents.html.tree import Element
from cvformat.model import Style

_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?|\.\d+)(px|pt|em|rem|%|in|cm|mm)")
_EMS = {"px": 1 / 16, "pt": 1 / 12, "em": 1.0, "rem": 1.0, "%": 0.01, "in": 6.0, "cm": 2.36, "mm": 0.236}
_NAMED_SIZES = {"x-small": 0.63, "small": 0.82, "medium": 1.0, "large": 1.13, "x-large": 1.5, "xx-large": 2.0}

# What browsers, Bootstrap, Tailwind and their like mean by these tags and classes. Later rows win.
_DEFAULTS = (
    ("b strong th .bold .fw-bold .font-bold .font-semibold .font-weight-bold", "font-weight", "bold"),
    ("i em cite var dfn .italic .fst-italic .font-italic", "font-style", "italic"),
    ("u ins", "text-decoration", "underline"),
    (".smallcaps .small-caps", "font-variant", "small-caps"),
    ("sup", "vertical-align", "super"),
    ("sub", "vertical-align", "sub"),
    *(("h1", "font-size", "2em"), ("h2", "font-size", "1.5em"), ("h3", "font-size", "1.17em")),
    *(("big", "font-size", "1.2em"), ("small", "font-size", ".83em")),
    ("pre", "white-space", "pre"),
    ("blockquote dd", "margin-left", "2em"),
    (".flex-column .flex-col", "flex-direction", "column"),
    (".pull-right .float-right .float-end", "float", "right"),
    ("button", "display", "inline-block"),
    (".row .d-flex .flex", "display", "flex"),
    (".d-block", "display", "block"),
    (".badge .btn .label", "display", "inline-block"),
    (".hidden .hide .d-none .is-hidden .sr-only .visually-hidden .screen-reader-text .collapse", "display", "none"),
    (".d-sm-block .d-md-block .d-lg-block .d-md-flex .d-lg-flex", "display", "block"),
)


def cascade(elements: list[Element]) -> dict[Element, dict[str, str]]:
    """The properties of each of a page's elements, which are given in document order."""
    found = {element: _defaults(frozenset(names_of(element))) for element in elements}
    if any(element.tag == "style" or element.get("style") for element in elements):
        from cvformat.documents.html.sheets import own_properties

        for element, properties in own_properties(elements):
            found[element] = found[element] | properties
    return found


@lru_cache(maxsize=1024)
def _defaults(names: frozenset[str]) -> dict[str, str]:
    if ".collapse" in names and names & {".show", ".in"}:
        names = names - {".collapse"} | {".d-block"}
    return {name: value for selectors, name, value in _DEFAULTS if not names.isdisjoint(selectors.split())}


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
