"""Walks a page's tree and writes what a browser would show."""

import re
from collections.abc import Mapping

from cvformat.documents.composer import Box, Composer, Look
from cvformat.documents.document import Break
from cvformat.documents.html import css, metadata, visibility
from cvformat.documents.html.tree import BLOCKS, HEADINGS, LISTS, Characters, Element
from cvformat.documents.lines import counter_label, is_cjk
from cvformat.documents.links import icon_label
from cvformat.documents.math import formula, with_tex_decoded
from cvformat.model import Style
from cvformat.normalize.dates import YEAR_DIGITS
from cvformat.source import Source

# Markup that is turned into HTML first says with these where its lines came from and which were bare newlines.
LINE_ATTRIBUTE = "data-source-line"
WRAP_ATTRIBUTE = "data-source-wrap"

_BOXES = frozenset("div article section details figure aside header footer blockquote table".split()) | LISTS
_SPACED = frozenset("p blockquote pre table figure article section header footer aside main".split()) | HEADINGS | LISTS
_CODE = frozenset(("code", "tt", "kbd", "samp"))
_FONT_SIZES = {
    "1": 0.63,
    "2": 0.82,
    "3": 1.0,
    "4": 1.13,
    "5": 1.5,
    "6": 2.0,
    "7": 3.0,
    "+1": 1.13,
    "+2": 1.5,
    "+3": 2.0,
}
_MOST_COLUMNS = 3  # A flex or grid container with more children is a gallery, not the columns of one entry.
_SPACE = re.compile(r"[ \t\n\f]+")
_TEX_QUOTES = re.compile(r"``([^`]{1,400}?)(?:''|\")")
_OPENED = re.compile(r"""(?:window\.open\(|location(?:\.href)? ?= ?)["']([^"']+)""")
_WIDE_NEWLINE = re.compile(r"(?<=([^\x00-\x7f]))\n[ \t]*(?=([^\x00-\x7f]))")
_ICON_GLYPH = re.compile(r"\s*[\ue000-\uf8ff]\s*")
_INTEGER = re.compile(r"-?\d{1,6}")
# Classes that name a field: a style sheet in another file sets such neighbours apart.
_FIELD = re.compile(r"title|author|venue|journal|conf|year|date|badge|tag|label|btn|button|link|award|note|meta|num")
_MAIN_FIELD = re.compile(r"title|authors|venue|meta")
_BADGE = re.compile(r"badge|\bpill|\bchip|status")
_TYPED_MARKER = re.compile(rf"[\"']\s*({YEAR_DIGITS})\W{{0,3}}[\"']")  # A year in the place of the bullet.
_HEADING_CLASS = re.compile(r"\.(?:h|msoheading|heading-?)([1-6])")


class _Markers:
    """Those of one list's items."""

    def __init__(self, element: Element, properties: Mapping[str, str]) -> None:
        self._bullet = "" if _unmarked(properties) else None if element.tag == "ol" else "•"
        self._kind = element.get("type")
        self._step = -1 if "reversed" in element.attributes else 1
        first = sum(child.tag == "li" for child in element.elements()) if self._step < 0 else 1
        self._number = _integer(element.get("start"), first)

    def next(self, item: Element) -> str:
        number = _integer(item.get("value"), self._number)
        self._number = number + self._step
        return counter_label(number, self._kind) + "." if self._bullet is None else self._bullet


class Layout:
    """`converted` is for HTML made from other markup, where only LINE_ATTRIBUTE gives line numbers."""

    def __init__(self, root: Element, source: Source, *, converted: bool = False) -> None:
        elements = [node for node in root.walk() if isinstance(node, Element)]
        self.elements = elements
        self.composer = Composer()
        self.meta = list(metadata.of_page(elements))
        self._source = source
        self._converted = converted
        self._line = 1
        self._properties = css.cascade(elements)
        self._targets = visibility.control_targets(elements)
        self._markers = _Markers(root, {})
        self._preformatted = False
        self._element(root, Look())

    def _element(self, element: Element, look: Look) -> None:
        if _INTEGER.fullmatch(element.get(LINE_ATTRIBUTE)):
            self._line = int(element.get(LINE_ATTRIBUTE))
        elif not self._converted:
            self._line = element.line
        elif WRAP_ATTRIBUTE in element.attributes:
            self._line += 1
        names = css.names_of(element)
        properties = self._properties[element]
        if tex := _tex_of(element):
            self.composer.write(formula(tex), look, self._source.at(self._line))
        elif element.tag == "br":
            self.composer.end(Break.WRAP) if WRAP_ATTRIBUTE in element.attributes else self.composer.new_line()
        elif element.tag == "hr":
            self.composer.end(Break.BLOCK, gap=1.0)
        elif visibility.is_navigation(element, names):
            self.meta += [("header", brand) for brand in metadata.site_names(element)]
        elif visibility.is_footer(element, names):
            self.meta += [("header", text) for text in metadata.texts(element)]
        elif not visibility.is_hidden(element, names, properties, self._targets):
            outer = self._markers, self._preformatted
            self._preformatted |= properties.get("white-space") in ("pre", "pre-line")
            self._shown(element, properties, _look(element, names, properties, look))
            self._markers, self._preformatted = outer

    def _shown(self, element: Element, properties: Mapping[str, str], look: Look) -> None:
        tag, display = element.tag, properties.get("display", "")
        inline = display.startswith("inline") and tag not in ("li", "table", "td", "th")
        if inline or not (tag in BLOCKS or display in ("block", "flex", "grid", "list-item")):
            self._inline(element, properties, look)
            return
        kind = Break.BLOCK if tag in _SPACED or tag in ("div", "dt") else Break.LINE
        if tag in LISTS:
            self._markers = _Markers(element, properties)
        box = self._open_box(element, properties)
        self.composer.end(kind)
        if tag == "li" and (year := _TYPED_MARKER.fullmatch(properties.get("list-style-type", ""))):
            self._write(year[1], look)
            self.composer.space("\t")
        before = self.composer.written
        if box and (tag == "tr" or _has_columns(element, properties)):
            for child in element.children:
                self.composer.cell(box)
                self._node(child, look)
        elif tag == "dl":
            self._definitions(element, look)
        else:
            self._children(element, look)
        self._stand_in(element, look, before)
        empty_paragraph = tag == "p" and self.composer.written == before and "\xa0" in _own_text(element)
        self.composer.end(kind, gap=float(empty_paragraph))
        if box:
            self.composer.close(box)

    def _open_box(self, element: Element, properties: Mapping[str, str]) -> Box | None:
        if element.tag == "li":
            marker = self._markers.next(element)
            return self.composer.open(item=True, marker="" if _unmarked(properties) else marker)
        if element.tag == "tr":
            return self.composer.open(item=True)
        return self.composer.open() if element.tag in _BOXES or "display" in properties else None

    def _definitions(self, element: Element, look: Look) -> None:
        """Each term and its definitions make a row. A further definition of the same term is an item of its own."""
        row: Box | None = None
        previous = ""
        for child in element.children:
            tag = child.tag if isinstance(child, Element) else ""
            if tag in ("dt", "dd"):
                if row is None or previous != "dt":
                    if row:
                        self.composer.close(row)
                    row = self.composer.open(item=True)
                self.composer.cell(row)
                previous = tag
            self._node(child, look)
        if row:
            self.composer.close(row)

    def _inline(self, element: Element, properties: Mapping[str, str], look: Look) -> None:
        floats = properties.get("float") in ("left", "right")
        apart = floats or element.tag in BLOCKS or properties.get("display", "").startswith("inline-")
        separator = "\t" if floats or "mso-tab-count" in element.get("style") else " " if apart else ""
        before = self.composer.written
        if separator:
            self.composer.space(separator)
        if element.tag == "q":
            self._write("“", look)
        self._children(element, look)
        if element.tag == "q":
            self._write("”", look)
        self._stand_in(element, look, before)
        if separator or properties.get("mso-list") == "ignore":
            self.composer.space(separator or "\t")

    def _stand_in(self, element: Element, look: Look, written_before: int) -> None:
        """Keeps the target of a link that showed no text, and the DOI of a badge that a script would draw."""
        if self.composer.written != written_before:
            return
        doi = element.get("data-doi").strip()
        target = doi if "://" in doi else f"https://doi.org/{doi}" if doi else _target(element)
        if target and (doi or element.elements() or element.get("class")):
            inside = (node for node in element.walk() if isinstance(node, Element))
            hint = " ".join(node.get(name) for node in inside for name in ("class", "alt", "title"))
            self.composer.space()
            self._write(icon_label(target, hint), Look(link=target, size=look.size, indent=look.indent))
            self.composer.space()

    def _children(self, element: Element, look: Look) -> None:
        folded = element.tag == "details" and visibility.is_folded_details(element)
        previous: Element | None = None
        touching = False
        for before, child in zip([None, *element.children], element.children, strict=False):
            if isinstance(before, Characters) and _is_badge_after(before, child):
                self.composer.space("\t")
            if previous and isinstance(child, Element):
                self._set_apart(previous, child, touching=touching)
            if not folded or (isinstance(child, Element) and child.tag == "summary"):
                self._node(child, look)
            touching = isinstance(child, Element)
            previous = child if isinstance(child, Element) else None if child.text.strip() else previous

    def _set_apart(self, left: Element, right: Element, *, touching: bool) -> None:
        """Separates fields that only a style sheet keeps apart. Word processors split words anywhere, unnamed."""
        classes = left.get("class").lower(), right.get("class").lower()
        if not touching:
            if classes[0] != classes[1] and any(map(_MAIN_FIELD.search, classes)) and left.text()[-1:].isalnum():
                self.composer.space("\t" if right.text()[:1].isalnum() else "")
            return
        if self.composer.last_character.strip() in ("", "(", "[", "“", "-") or right.tag in ("sup", "sub"):
            return
        links = left.tag == right.tag == "a" and _target(left) != _target(right)
        fields = any(map(_FIELD.search, classes))
        if (links or fields) and ((first := right.text()[:1]).isalnum() or first in ("(", "[", "“")):
            self.composer.space("\t" if fields and not links and self.composer.last_character.isalnum() else " ")

    def _node(self, node: Element | Characters, look: Look) -> None:
        if isinstance(node, Element):
            self._element(node, look)
            return
        if not self._converted:
            self._line = node.line + node.text.count("\n", 0, len(node.text) - len(node.text.lstrip()))
        if look.link and _ICON_GLYPH.fullmatch(node.text):
            return
        if self._preformatted:
            self._preformatted_text(node, look)
        else:
            self._write(_TEX_QUOTES.sub(r"“\1”", _SPACE.sub(" ", _WIDE_NEWLINE.sub(_between_wide, node.text))), look)

    def _preformatted_text(self, node: Characters, look: Look) -> None:
        first = self._line if self._converted else node.line
        for index, line in enumerate(node.text.split("\n")):
            if index:
                self.composer.end(Break.BLOCK if self.composer.at_line_start else Break.WRAP)
            self._line = first + index
            if self.composer.at_line_start:
                self.composer.space(ems=(len(line) - len(line.lstrip())) / 2)
            self._write(line, look)

    def _write(self, text: str, look: Look) -> None:
        if self.composer.at_line_start:
            self.composer.space(ems=text.count("\xa0", 0, len(text) - len(text.lstrip())) / 4)
        self.composer.write(
            text if look.style & Style.CODE else with_tex_decoded(text), look, self._source.at(self._line)
        )


def _between_wide(newline: re.Match[str]) -> str:
    return "" if is_cjk(newline[1]) and is_cjk(newline[2]) else " "


def _look(element: Element, names: set[str], properties: Mapping[str, str], outer: Look) -> Look:
    look = css.apply(properties, outer)
    if element.tag not in BLOCKS:
        look = look._replace(indent=outer.indent)
    if element.tag in HEADINGS:
        return look._replace(heading=int(element.tag[1]))
    if element.get("role") == "heading" and element.get("aria-level") in tuple("123456"):
        return look._replace(heading=int(element.get("aria-level")))
    if element.tag in ("p", "div") and (
        levels := [match[1] for match in map(_HEADING_CLASS.fullmatch, names) if match]
    ):
        return look._replace(heading=int(min(levels)))
    if element.tag in _CODE:
        return look._replace(style=look.style | Style.CODE)
    if element.tag == "font" and element.get("size") in _FONT_SIZES:
        return look._replace(size=_FONT_SIZES[element.get("size")])
    return look._replace(link=target) if (target := _target(element)) else look


def _target(element: Element) -> str:
    """Where a link leads, or "" if it stays on the page or runs a script."""
    target = "".join(element.get("href").strip().splitlines()) if element.tag == "a" else ""
    if opened := _OPENED.search(element.get("onclick")):
        target = opened[1]
    if target.startswith(("https://www.google.com/url?", "http://www.google.com/url?")):  # Google Docs and Sites.
        from urllib.parse import parse_qs

        target = parse_qs(target.partition("?")[2]).get("q", [target])[0]
    return "" if target.lower().startswith(("#", "javascript:", "data:")) else target


def _tex_of(element: Element) -> str:
    """The TeX of a formula that MathJax or KaTeX has marked up."""
    if element.tag == "script" and element.get("type").startswith("math/tex"):
        return element.text()
    if element.tag == "math":
        inside = (node for node in element.walk() if isinstance(node, Element))
        return next((node.text() for node in inside if "tex" in node.get("encoding")), element.get("alttext"))
    return ""


def _is_badge_after(words: Characters, node: Element | Characters) -> bool:
    """Whether a badge, such as "Forthcoming", follows words with nothing but its look to part them."""
    is_badge = isinstance(node, Element) and node.tag == "span" and _BADGE.search(node.get("class")) and node.text()
    return bool(is_badge) and words.text.rstrip()[-1:].isalnum()


def _has_columns(element: Element, properties: Mapping[str, str]) -> bool:
    side_by_side = properties.get("display") in ("flex", "grid") and "column" not in properties.get(
        "flex-direction", ""
    )
    return side_by_side and 1 < len(element.elements()) <= _MOST_COLUMNS and not _own_text(element).strip()


def _own_text(element: Element) -> str:
    """The characters directly inside an element, or inside its only child."""
    while len(element.children) == 1 and isinstance(element.children[0], Element):
        element = element.children[0]
    return "".join(child.text for child in element.children if isinstance(child, Characters))


def _unmarked(properties: Mapping[str, str]) -> bool:
    return "none" in properties.get("list-style-type", "") + properties.get("list-style", "")


def _integer(value: str, default: int) -> int:
    return int(value) if _INTEGER.fullmatch(value) else default
