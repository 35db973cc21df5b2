"""Marked blocks in a Markdown, HTML or LaTeX file, replaced without touching a byte outside them."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from cvformat.model import CvformatError, Location
from cvformat.source import Source

PAGE_TARGETS = {
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".ltx"), "latex"),
}
MAX_MARKER_LENGTH = 10_000
_LINE_START = r"(?:(?<![^\r\n])|(?<=\A\xef\xbb\xbf)|(?<=\A\ufeff))[ \t]*+"
_MARKERS = {
    "html": re.compile(r"<!--\s*+(?:cvformat\s*+:|(?P<close>/cvformat\s*+-->))", re.IGNORECASE),
    "latex": re.compile(_LINE_START + r"%++[ \t]*+(?:cvformat[ \t]*+:|(?P<close>/cvformat\b))", re.IGNORECASE),
}
_LINE_END = re.compile(r"\r\n|\r|\n")
_VERBATIM_EDGE = re.compile(r"\\(begin|end)\{(?:verbatim\*?|Verbatim|lstlisting|minted|comment)\}")
_OTHER_CHARSET = re.compile(r"""<meta\b[^<>]{0,200}?charset\s{0,9}=["'\s]{0,9}+(?!utf-?8)""", re.IGNORECASE)
_WIDE_CODECS = {  # The marks of UTF-32 come first, since that of UTF-16 starts one of them.
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}

Fill = Callable[[str, str, Location], str]  # From a marker's arguments, the target and the marker's place, the block.


class Updated(NamedTuple):
    data: bytes
    blocks: int
    stale: list[Location]  # The markers whose block has changed.


class _Block(NamedTuple):
    arguments: str
    line: int
    indent: str
    start: int  # Of the text between the markers.
    end: int


def update_page(page: Source, fill: Fill) -> Updated:
    """The page with each block filled anew."""
    target = PAGE_TARGETS.get(PurePath(page.name).suffix.lower())
    if target is None:
        hint = f"give a file that ends in {', '.join(PAGE_TARGETS)}"
        raise CvformatError("not-a-page", "only Markdown, HTML and LaTeX files have blocks", page.at(), hint)
    # Markers are ASCII. Any file but a wide one is cut as bytes, so a wrong guess at its encoding can do no harm.
    wide = next((codec for mark, codec in _WIDE_CODECS.items() if page.data.startswith(mark)), None)
    try:
        text = page.data.decode(wide or "latin-1", "surrogatepass")
    except UnicodeDecodeError as error:
        raise CvformatError("not-text", f"this is not {wide} text", page.at(), "save it as UTF-8") from error
    if "\0" in text:
        raise CvformatError(
            "not-text", "this is not text, or is UTF-16 without its mark", page.at(), "save it as UTF-8"
        )
    blocks = list(_blocks(text, target, page))
    edges = [0, *(edge for block in blocks for edge in (block.start, block.end)), len(text)]
    kept = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    outside = Source("".join(kept) if wide else "".join(kept).encode("latin-1"), page.name)
    is_unicode = bool(wide) or (_is_utf8(outside.data) and not (target == "html" and _OTHER_CHARSET.search(text)))
    parts, stale = kept[:1], []
    for block, after in zip(blocks, kept[1:], strict=True):
        arguments = block.arguments
        if not wide:
            arguments = arguments.encode("latin-1").decode(
                "utf-8" if _is_utf8(outside.data) else outside.encoding, "replace"
            )
        new = _laid_out(fill(arguments, target, page.at(block.line)), block, text, target)
        if not wide:
            new = _narrow(new, target, is_unicode).decode("latin-1")
        if new != text[block.start : block.end]:
            stale.append(page.at(block.line))
        parts += [new, after]
    return Updated("".join(parts).encode(wide or "latin-1", "surrogatepass"), len(blocks), stale)


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _narrow(text: str, target: str, is_unicode: bool) -> bytes:
    """In a page of another encoding than UTF-8, the block is in ASCII, which all of them share."""
    if is_unicode:
        return text.encode("utf-8", "replace")
    return text.encode("ascii", "replace" if target == "latex" else "xmlcharrefreplace")


def _laid_out(content: str, block: _Block, text: str, target: str) -> str:
    """The content with the indent of its marker and the line ends that the page has there."""
    nearest = _LINE_END.search(text, block.start) or _LINE_END.search(text)
    lines = content.split("\n")[:-1]
    if target == "markdown" and lines:
        lines = ["", *lines, ""]
    ends_in_indent = "" if target == "latex" else block.indent  # LaTeX's closing marker is found with its indent.
    return (nearest[0] if nearest else "\n").join(
        ("", *(line and block.indent + line for line in lines), ends_in_indent)
    )


def _blocks(text: str, target: str, page: Source) -> Iterator[_Block]:
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    markers = list(_MARKERS["latex" if target == "latex" else "html"].finditer(text))
    examples = _example_lines(text, target, line_starts) if markers else set()
    opened: _Block | None = None
    for marker in markers:
        line = bisect_right(line_starts, marker.start())
        before = text[max(line_starts[line - 1], marker.start() - MAX_MARKER_LENGTH) : marker.start()]
        if line in examples or (target == "markdown" and before.count("`") % 2):
            continue
        if marker["close"] and opened and marker.start() >= opened.start:
            yield opened._replace(end=marker.start())
            opened = None
        elif opened:
            break
        elif marker["close"]:
            hint = "open the block with a marker that starts 'cvformat:'"
            raise CvformatError("bad-marker", "this closes a block that was not opened", page.at(line), hint)
        else:
            opened = _opening(text, marker, target, page.at(line), before)
    if opened:
        closing = "% /cvformat" if target == "latex" else "<!-- /cvformat -->"
        raise CvformatError("bad-marker", "this block is not closed", page.at(opened.line), f"end it with {closing}")


def _opening(text: str, marker: re.Match[str], target: str, at: Location, before: str) -> _Block:
    rest = text[marker.end() : marker.end() + MAX_MARKER_LENGTH]
    ending = re.search(r"(?=[\r\n])" if target == "latex" else "-->", rest)
    if ending is None and len(rest) == MAX_MARKER_LENGTH:
        raise CvformatError("limit", f"the marker does not end within {MAX_MARKER_LENGTH:,} characters", at)
    start, end = ending.span() if ending else (len(rest), len(rest))
    indent = re.sub(r"(?s)[^ \t].*", "", before + marker[0])
    return _Block(rest[:start], at.line or 1, indent, marker.end() + end, 0)


def _example_lines(text: str, target: str, line_starts: list[int]) -> set[int]:
    """The numbers of the lines that only show a marker, as a manual would."""
    if target == "markdown":
        from markdown_it import MarkdownIt

        tokens = MarkdownIt().disable("inline").parse(text)
        ranges = [token.map for token in tokens if token.type in ("fence", "code_block") and token.map]
        return {line + 1 for first, last in ranges for line in range(first, last)}
    lines: set[int] = set()
    first = None
    for edge in _VERBATIM_EDGE.finditer(text) if target == "latex" else ():
        line = bisect_right(line_starts, edge.start())
        if edge[1] == "end" and first:
            lines.update(range(first, line))
        first = line if edge[1] == "begin" else None
    return lines
