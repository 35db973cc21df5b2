"""HTML as a tree, with unclosed and crossed tags mended much as a browser mends them.

lxml's parser is not used: it drops what follows </html>, loses a <b> around a <p>, and does not end a heading at
the end tag of another level, all of which are common in pages typed by hand. Of the HTML5 parsers, html5lib and
tinyhtml5 keep no source lines and take four times as long; justhtml takes longer to import than this to read a page.
"""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from html.parser import HTMLParser

from cvformat.model import Report
from cvformat.source import Source

_DEEPEST = 100  # Only unclosed tags nest this deep; the inner half of them is then closed.

HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
LISTS = frozenset("ul ol dl menu dir".split())
BLOCKS = (
    HEADINGS
    | LISTS
    | frozenset(
        "address article aside blockquote caption center dd details dialog div dt fieldset figcaption figure footer "
        "form header hgroup hr legend li main nav p pre section summary table tbody td tfoot th thead tr".split()
    )
)
_VOID = frozenset("area base br col embed frame hr img input link meta param source track wbr".split())
_UNNEEDED = frozenset(("html", "head", "body"))
ELEMENTS = (BLOCKS | _VOID | _UNNEEDED).union(
    "a abbr b big button cite code del em font i ins kbd label mark nobr q s small span strike strong sub sup tt u "
    "script style".split()
)
_CELLS = frozenset(("td", "th"))
_TABLE_PARTS = _CELLS | {"table", "tbody", "thead", "tfoot", "tr"}
# A start tag closes the nearest open element of the first set, unless one of the second set is nearer.
_CLOSES: dict[str, tuple[Set[str], Set[str]]] = {
    "li": ({"li"}, LISTS | _CELLS),
    "dt": ({"dt", "dd"}, LISTS | _CELLS),
    "dd": ({"dt", "dd"}, LISTS | _CELLS),
    "td": (_CELLS, frozenset({"table", "tr"})),
    "th": (_CELLS, frozenset({"table", "tr"})),
    "tr": ({"tr"}, frozenset({"table"})),
    "a": ({"a"}, BLOCKS),
    "option": ({"option"}, BLOCKS),
}


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    line: int = 1
    children: list[Element | Characters] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def elements(self) -> list[Element]:
        return [child for child in self.children if isinstance(child, Element)]

    def walk(self) -> Iterator[Element | Characters]:
        """This element and all that it holds, in document order."""
        stack: list[Element | Characters] = [self]
        while stack:
            node = stack.pop()
            yield node
            if isinstance(node, Element):
                stack += reversed(node.children)

    def text(self) -> str:
        """All the characters inside, hidden or not, with single spaces."""
        return " ".join("".join(node.text for node in self.walk() if isinstance(node, Characters)).split())


@dataclass(slots=True)
class Characters:
    text: str
    line: int


def parse(html: str, source: Source, report: Report) -> Element:
    builder = _Builder()
    # The last tag flushes the text before it. close() would rescan a construct left open, in quadratic time.
    builder.feed(html + "<html>")
    if builder.rawdata:
        start = " ".join(builder.rawdata[:40].split())
        message = f"the comment, tag or script that starts with {start!r} never ends, so the rest is not read"
        report.warn("unclosed-markup", message, source.at(), "close it")
    return builder.open[0]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("body")]
        self.moved: Element | None = None

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(Characters(data, self.getpos()[0]))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """<![if ...]> is a comment to browsers; older versions of the base class raise an error on some."""
        end = self.rawdata.find(">", i)
        return end + 1 if end >= 0 else -1

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        if tag not in _VOID and tag not in BLOCKS and not (tag == "a" and self.open[-1].get("href")):
            self.handle_endtag(tag)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNNEEDED:
            return
        if tag in _CLOSES:
            self._close(*_CLOSES[tag])
        if tag in BLOCKS:
            self._close({"p"}, BLOCKS)
            if tag in HEADINGS | LISTS | {"table"}:
                self._close(HEADINGS, BLOCKS)
        if len(self.open) > _DEEPEST:
            del self.open[_DEEPEST // 2 :]
        element = Element(tag, {name: value or "" for name, value in reversed(attrs)}, self.getpos()[0])
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        if tag == "br":
            self.handle_starttag(tag, [])
        elif tag in HEADINGS:
            self._close(HEADINGS, _CELLS)
        elif tag in _TABLE_PARTS:
            self._close({tag}, frozenset({"table"}))
        elif tag == "p":
            if not self._close({tag}, BLOCKS):
                self.open[-1].children.append(Element("p", line=self.getpos()[0]))
        elif tag in BLOCKS:
            self._close({tag}, _CELLS | LISTS if tag == "li" else _CELLS)
        elif tag not in _UNNEEDED and (index := self._find({tag}, _CELLS)):
            self._end_inline(index)

    def _find(self, tags: Set[str], barriers: Set[str]) -> int:
        for index in range(len(self.open) - 1, 0, -1):
            if self.open[index].tag in tags:
                return index
            if self.open[index].tag in barriers:
                break
        return 0

    def _close(self, tags: Set[str], barriers: Set[str]) -> bool:
        if index := self._find(tags, barriers):
            del self.open[index:]
        return bool(index)

    def _end_inline(self, index: int) -> None:
        """Ends an inline element. A block opened inside it goes on: <b><li>x</b>y is <li><b>x</b>y."""
        ended, *inner = self.open[index:]
        del self.open[index:]
        if not inner or inner[0].tag not in BLOCKS or inner[0] is self.moved:
            return
        self.moved = block = inner[0]  # Once only, so that the tree's depth stays bounded.
        ended.children.pop()
        block.children = [Element(ended.tag, ended.attributes, block.line, block.children)]
        self.open[-1].children.append(block)
        self.open.append(block)
