"""The visible text of a paragraph: runs, links, fields and tracked changes."""

import re
from collections import Counter
from dataclasses import dataclass, field

from cvformat.documents.docx.package import Element, R, W
from cvformat.documents.docx.styles import Properties, Styles, is_on, number, properties
from cvformat.model import Style, Text

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"
_UNSEEN = frozenset((W + "del", W + "moveFrom", W + "pPr", W + "sdtPr", W + "rt", _CHOICE + "Fallback"))
_CHARACTERS = {W + "tab": "\t", W + "ptab": "\t", W + "br": "\n", W + "cr": "\n", W + "noBreakHyphen": "-"}
_STYLES = {"b": Style.BOLD, "i": Style.ITALIC, "u": Style.UNDERLINE, "smallCaps": Style.SMALL_CAPS}
_SCRIPTS = {"superscript": Style.SUPERSCRIPT, "subscript": Style.SUBSCRIPT}
_MATH_SCRIPTS = {_MATH + "sup": Style.SUPERSCRIPT, _MATH + "sub": Style.SUBSCRIPT}
_HYPERLINK = re.compile(r'\s*HYPERLINK\s+(?:"([^"]*)"|([^\s\\]+))(?:\s+\\l\s+"([^"]*)")?')
_SYMBOL = dict(zip("abcdefghiklmnpqrstuwxyzDFGLPQSWXY-", "αβχδεφγηικλμνπθρστυωξψζΔΦΓΛΠΘΣΩΞΨ–", strict=True))
_SYMBOL_FONT = {ord(key) + offset: value for key, value in _SYMBOL.items() for offset in (0, 0xF000)} | {
    0xF000 + ord(same): same for same in " *+()<>=°±0123456789"
}


@dataclass(slots=True)
class Content:
    """What a paragraph shows. A line break is "\\n"."""

    parts: list[Text] = field(default_factory=list)
    sizes: Counter[int] = field(default_factory=Counter)  # Characters of each size, in half points.
    boxes: list[Element] = field(default_factory=list)  # The text boxes anchored in it.


@dataclass(slots=True)
class _Field:
    code: str = ""
    shown: bool = False  # Its code is over, and its result has begun.
    link: str = ""


class Runs:
    """Reads the paragraphs of one part in order, since a field can span several."""

    def __init__(self, styles: Styles, links: dict[str, str], *, on_colour: bool) -> None:
        self._styles, self._links, self._on_colour = styles, links, on_colour
        self._fields: list[_Field] = []
        self._looks: dict[tuple[object, ...], tuple[Properties, Style, int]] = {}

    def read(self, paragraph: Element, own: Properties) -> Content:
        content = Content()
        self._walk(paragraph, own, content, Style.NONE, "")
        return content

    def _walk(self, parent: Element, paragraph: Properties, content: Content, style: Style, link: str) -> None:
        for child in parent:
            if child.tag in (W + "r", _MATH + "r"):
                self._run(child, paragraph, content, style, link)
            elif child.tag == W + "hyperlink":
                target, anchor = self._links.get(child.get(R + "id", ""), ""), child.get(W + "anchor")
                self._walk(child, paragraph, content, style, f"{target}#{anchor}" if target and anchor else target)
            elif child.tag == W + "fldSimple":
                self._walk(child, paragraph, content, style, _target(child.get(W + "instr", "")) or link)
            elif child.tag not in _UNSEEN and not is_placeholder(child):
                self._walk(child, paragraph, content, style | _MATH_SCRIPTS.get(child.tag, Style.NONE), link)

    def _run(self, run: Element, paragraph: Properties, content: Content, style: Style, link: str) -> None:
        found, own, size = self._look(paragraph, properties(run.find(W + "rPr")))
        white = found.get("color", "").upper() == "FFFFFF" and not self._on_colour
        hidden = is_on(found, "vanish") or (white and not _is_shaded(run, paragraph | found))
        style = style | own if style else own
        for child in run:
            text = self._characters(child, found, content)
            if text and not hidden and (not self._fields or self._fields[-1].shown):
                target = (self._fields[-1].link if self._fields else "") or link
                content.parts.append(Text.of(text, style & ~Style.UNDERLINE if target else style, target))
                content.sizes[size] += len(text.strip())

    def _look(self, paragraph: Properties, direct: Properties) -> tuple[Properties, Style, int]:
        """A run's properties, style and size. Thousands of runs share a few looks."""
        key = (paragraph.get("pStyle"), *direct.items())
        if key not in self._looks:
            found = self._styles.run(paragraph, direct)
            style = Style(sum(look for name, look in _STYLES.items() if is_on(found, name)))
            style |= _SCRIPTS.get(found.get("vertAlign", ""), Style.NONE)
            self._looks[key] = found, style, number(found, "sz", 20)
        return self._looks[key]

    def _characters(self, child: Element, found: Properties, content: Content) -> str:
        if child.tag in (W + "t", _MATH + "t"):
            text = (child.text or "").replace("\n", " ")
            return text.translate(_SYMBOL_FONT) if found.get("rFonts.ascii") == "Symbol" else text
        if child.tag in _CHARACTERS:
            return _CHARACTERS[child.tag]
        if child.tag == W + "sym":
            code = child.get(W + "char", "")
            symbol = chr(0xF000 | int(code[-2:], 16)) if re.fullmatch("[0-9A-Fa-f]{4}", code) else ""
            return symbol.translate(_SYMBOL_FONT) if child.get(W + "font") == "Symbol" else symbol
        if child.tag == W + "fldChar":
            self._mark_field(child.get(W + "fldCharType", ""))
        elif child.tag == W + "instrText" and self._fields and len(self._fields[-1].code) < 4000:
            self._fields[-1].code += child.text or ""
        elif child.tag == W + "ruby":
            return "".join(part.text or "" for part in child.iterfind(f"{W}rubyBase/{W}r/{W}t"))
        elif child.tag != W + "rPr":
            content.boxes += _text_boxes(child)
        return ""

    def _mark_field(self, kind: str) -> None:
        if kind == "begin":
            self._fields.append(_Field())
        elif self._fields and kind == "separate":
            self._fields[-1].shown, self._fields[-1].link = True, _target(self._fields[-1].code)
        elif self._fields:
            self._fields.pop()


def is_placeholder(element: Element) -> bool:
    """Whether this is a content control that still shows its prompt."""
    return element.tag == W + "sdt" and element.find(f"{W}sdtPr/{W}showingPlcHdr") is not None


def _target(code: str) -> str:
    match = _HYPERLINK.match(code)
    return (match[1] or match[2] or "") + (f"#{match[3]}" if match[3] else "") if match else ""


def _text_boxes(element: Element) -> list[Element]:
    """The outermost text boxes, without the copies that are kept for older programs."""
    if element.tag == W + "txbxContent":
        return [element]
    return [box for child in element if child.tag not in _UNSEEN for box in _text_boxes(child)]


def _is_shaded(run: Element, found: Properties) -> bool:
    """Whether white text has something to show against."""
    fills = [found.get("shd.fill", "auto")]
    for box in run.iterancestors(W + "tc", W + "txbxContent"):
        fills.append(properties(box.find(W + "tcPr")).get("shd.fill", "auto") if box.tag == W + "tc" else "box")
    return is_on(found, "highlight") or any(fill.upper() not in ("AUTO", "FFFFFF") for fill in fills)
