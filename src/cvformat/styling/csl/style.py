"""A CSL style file as a tree of elements, checked so that rendering it ends."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import unescape
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from cvformat.model import CvformatError, Location

MAX_STYLE_BYTES = 5_000_000
MAX_STYLE_DEPTH = 150  # Elements within elements, through macros.
MAX_STYLE_STEPS = 200_000  # Elements that one entry can pass through.


@dataclass(frozen=True, eq=False)
class CslStyle:
    """A style in one language. What is compiled from it is cached by its identity."""

    root: Element
    path: Path
    macros: dict[str, Element]
    language: str

    @cached_property
    def bibliography(self) -> Element | None:
        """What lays out an entry. A note style with no bibliography has full references as its citations."""
        section = self.root.find("bibliography[layout]")
        return self.citation if section is None and self.root.get("class") == "note" else section

    @cached_property
    def citation(self) -> Element | None:
        return self.root.find("citation[layout]")

    @lru_cache(maxsize=256)  # noqa: B019
    def uses(self, section: Element | None, attribute: str, value: str) -> bool:
        """Whether an element with this attribute, other than a test for a variable, can be reached from the section."""
        waiting, seen = [] if section is None else section.findall("layout"), set()
        while waiting:
            for element in waiting.pop().iter():
                if element.get(attribute) == value and not (attribute == "variable" and element.tag.endswith("if")):
                    return True
                if (name := element.get("macro")) and name not in seen:
                    seen.add(name)
                    waiting.append(self.macros[name])
        return False


def read_xml(path: Path) -> Element:
    """The file's tree, with tags freed of their namespace."""
    at = Location(file=str(path))
    try:
        if path.stat().st_size > MAX_STYLE_BYTES:
            raise CvformatError("limit", f"a style may have at most {MAX_STYLE_BYTES:,} bytes", at)
        root = fromstring(path.read_bytes())
    except OSError as error:
        raise CvformatError("bad-style", f"cannot read the style: {error.strerror}", at) from error
    except (ParseError, LookupError, ValueError) as error:  # The last two are for encodings that expat lacks.
        raise CvformatError("bad-style", f"the style is not XML: {error}", at, "give a .csl file") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        for name, value in element.items():
            if "&#" in value:  # Some styles escape a character twice, and citeproc-js reads it all the same.
                element.set(name, unescape(value))
    return root


def make_style(root: Element, path: Path, language: str | None = None) -> CslStyle:
    at = Location(file=str(path))
    if root.tag != "style" or root.find("*/layout") is None:
        raise CvformatError("bad-style", "this is not a CSL style: it has no layout", at, "give a .csl file")
    macros: dict[str, Element] = {}
    for macro in root.findall("macro"):
        macros.setdefault(macro.get("name", ""), macro)
    measured: dict[str, tuple[int, int]] = {}

    def measure(element: Element, callers: tuple[str, ...], depth: int) -> tuple[int, int]:
        """The most steps that rendering the element can take, and how deep it can go."""
        if depth > MAX_STYLE_DEPTH:
            raise CvformatError("limit", f"the style nests more than {MAX_STYLE_DEPTH} elements", at)
        if name := element.get("macro"):
            if name in callers or name not in macros:
                fault = "calls itself" if name in callers else "is not defined"
                raise CvformatError("bad-style", f"the macro {name!r} {fault}", at, "correct the style")
            if name not in measured:
                measured[name] = measure(macros[name], (*callers, name), depth + 1)
            return measured[name]
        if not len(element):
            return 1, 1
        steps, heights = zip(*(measure(child, callers, depth + 1) for child in element), strict=True)
        return 1 + (max(steps) if element.tag == "choose" else sum(steps)), 1 + max(heights)

    for section in (*root.findall("citation"), *root.findall("bibliography")):
        steps, height = measure(section, (), 0)
        if steps > MAX_STYLE_STEPS or height > MAX_STYLE_DEPTH:
            message = f"the style's macros expand past {MAX_STYLE_STEPS:,} elements or {MAX_STYLE_DEPTH} levels"
            raise CvformatError("limit", message, at)
    return CslStyle(root, path, macros, language or root.get("default-locale") or "en-US")
