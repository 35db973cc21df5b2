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
from cvformat.styling.listings import find_listings

PAGE_TARGETS = {
    **dict.fromkeys((".md", ".markdown", ".qmd"), "markdown"),
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".tex", ".ltx"), "latex"),
}
MAX_MARKER_LENGTH = 10_000
_LINE_START = r"(?:(?<![^\r\n])|(?<=\A\xef\xbb\xbf)|(?<=\A\ufeff))[ \t]*+"
_MARKERS = {
    "html": re.compile(r"<!--\s*+(?:cvformat\s*+:|(?P<close>/cvformat\s*+-->))", re.IGNORECASE),
    "latex": re.compile(_LINE_START + r"%++[ \t]*+(?:cvformat[ \t]*+:|(?P<close>/cvformat\b))", re.IGNORECASE),
}
_LINE_END = re.compile(r"\r\n|\r|\n")
_INDENT = re.compile(r"[ \t]{1,200}")
_META_CHARSET = re.compile(r"""<meta\b[^<>]{0,200}?charset\s{0,9}=["'\s]{0,9}+(?!utf-?8)""", re.IGNORECASE)
_OTHER_ENCODING = {  # How a page that is all ASCII so far says that it is not to be read as UTF-8.
    "html": _META_CHARSET,
    "markdown": _META_CHARSET,
    "latex": re.compile(r"\\usepackage\[(?!utf8)\w{1,20}\]\{inputenc\}"),
}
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
    text = _decoded(page, wide or "latin-1")
    blocks = list(_blocks(text, target, page))
    edges = [0, *(edge for block in blocks for edge in (block.start, block.end)), len(text)]
    kept = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    outside = Source(b"" if wide else "".join(kept).encode("latin-1"), page.name)
    is_utf8 = _is_utf8(outside.data)
    is_unicode = is_utf8 and not _OTHER_ENCODING[target].search("".join(kept))
    first_line_end = _LINE_END.search(text)
    parts, stale = kept[:1], []
    for block, after in zip(blocks, kept[1:], strict=True):
        arguments = block.arguments
        if not wide and not arguments.isascii():
            arguments = arguments.encode("latin-1").decode("utf-8" if is_utf8 else outside.encoding, "replace")
        line_end = _LINE_END.search(text, block.start, block.end) or first_line_end
        content = fill(arguments, target, page.at(block.line))
        new = _laid_out(content, block.indent, line_end[0] if line_end else "\n", target)
        if not wide:
            new = _narrow(new, target, is_unicode).decode("latin-1")
        if new != text[block.start : block.end]:
            stale.append(page.at(block.line))
        parts += [new, after]
    return Updated("".join(parts).encode(wide or "latin-1", "surrogatepass"), len(blocks), stale)


def _decoded(page: Source, codec: str) -> str:
    hint = "save it as UTF-8"
    try:
        text = page.data.decode(codec, "surrogatepass")
    except UnicodeDecodeError as error:
        raise CvformatError("not-text", f"this is not {codec} text", page.at(), hint) from error
    if "\0" in text:
        raise CvformatError("not-text", "this is not text, or is UTF-16 without its mark", page.at(), hint)
    return text


def _is_utf8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data


def _narrow(text: str, target: str, is_unicode: bool) -> bytes:
    """In a page of another encoding than UTF-8, the block is in ASCII, which all of them share."""
    if is_unicode:
        return text.encode("utf-8", "replace")
    return text.encode("ascii", "replace" if target == "latex" else "xmlcharrefreplace")


def _laid_out(content: str, indent: str, line_end: str, target: str) -> str:
    lines = content.split("\n")[:-1]
    if target == "markdown" and lines:
        lines = ["", *lines, ""]
    before_closing = "" if target == "latex" else indent  # LaTeX's closing marker is found with its indent.
    return line_end.join(("", *(line and indent + line for line in lines), before_closing))


def _blocks(text: str, target: str, page: Source) -> Iterator[_Block]:
    markers = list(_MARKERS["latex" if target == "latex" else "html"].finditer(text))
    if not markers:
        return
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    listings = find_listings(text, target, line_starts)
    opened: _Block | None = None
    for marker in markers:
        line = bisect_right(line_starts, marker.start())
        if listings.covers(marker.start()):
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
            arguments, end = _arguments(text, marker.end(), target, page.at(line))
            indent = _INDENT.match(text, line_starts[listings.indent_line(line) - 1])
            opened = _Block(arguments, line, indent[0] if indent else "", end, end)
    if opened:
        closing = "% /cvformat" if target == "latex" else "<!-- /cvformat -->"
        raise CvformatError("bad-marker", "this block is not closed", page.at(opened.line), f"end it with {closing}")


def _arguments(text: str, start: int, target: str, at: Location) -> tuple[str, int]:
    """What an opening marker says, and where it ends."""
    rest = text[start : start + MAX_MARKER_LENGTH]
    ending = re.search(r"(?=[\r\n])" if target == "latex" else "-->", rest)
    if ending is None and len(rest) == MAX_MARKER_LENGTH:
        raise CvformatError("limit", f"the marker does not end within {MAX_MARKER_LENGTH:,} characters", at)
    first, last = ending.span() if ending else (len(rest), len(rest))
    return rest[:first], start + last
