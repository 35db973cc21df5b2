"""Marked blocks in a web page or a LaTeX file, replaced without touching a byte outside them."""

import codecs
import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from cvformat.model import CvformatError, Location
from cvformat.source import Source
from cvformat.styling.listings import find_listings


class _Syntax(NamedTuple):
    target: str
    marker: re.Pattern[str]
    ending: str  # A pattern for the end of an opening marker.
    closing: str  # How a block is closed, for messages.


_LINE_START = r"(?:(?<![^\r\n])|(?<=\A\ufeff))[ \t]*+"
_IN_COMMENT = r"(?i)(?:%s)\s*+(?:cvformat\s*+:|(?P<close>/cvformat\s*+(?:%s)))"
_ON_A_LINE = rf"(?i){_LINE_START}%s(?:cvformat[ \t]*+:|(?P<close>/cvformat\b))"
_HTML = _Syntax("html", re.compile(_IN_COMMENT % ("<!--", "-->")), "-->", "<!-- /cvformat -->")
_MDX = _Syntax("markdown", re.compile(_IN_COMMENT % (r"<!--|\{/\*", r"-->|\*/\}")), r"-->|\*/\}", "{/* /cvformat */}")
_LATEX = _Syntax("latex", re.compile(_ON_A_LINE % r"%++[ \t]*+"), r"(?=[\r\n])", "% /cvformat")
_RST = _Syntax("rst", re.compile(_ON_A_LINE % r"\.\.[ \t]++"), r"(?=[\r\n])", ".. /cvformat")
_SYNTAXES = {
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), _HTML._replace(target="markdown")),
    ".mdx": _MDX,
    ".rst": _RST,
    **dict.fromkeys((".html", ".htm"), _HTML),
    **dict.fromkeys((".tex", ".ltx"), _LATEX),
}
MAX_MARKER_LENGTH = 10_000
# A comment of any markup, or what an editor has made of one, that starts as a marker does.
_LIKE_A_MARKER = re.compile(
    rf"(?i)(?:(?:<|&lt;)!?[-–—]++|\{{[/*#%]++|{_LINE_START}(?:%++|\.\.))\s*+(?P<slash>[/\\] ?|end ?)?"
    r"(?P<word>[a-z]{2}[-_ ]?[a-z]{4,8})\b(?P<colon> ?:)?(?P<file>[ ;=]*+\S+\.[a-z]{2,8}\b)?"
)
_READ_AS_LEGACY = re.compile(  # A page that is all ASCII may still tell browsers or TeX to misread UTF-8.
    r"""(?i)<meta\b[^<>]{0,200}?charset\s{0,9}=["'\s]{0,9}+(?!utf-?8)|\\usepackage\[(?!utf8)\w{1,20}\]\{inputenc\}"""
)
_LINE_END = re.compile(r"\r\n|\r|\n")
_INDENT = re.compile(r"[ \t]{1,200}")
_RST_TITLE = re.compile(r"(?m)^\ufeff?(?:(([^\w\s])\2{2,}) *\r?\n)?(.*\S.*\n)(([^\w\s])\5{2,}) *\r?$")

Fill = Callable[[str, str, Location], str]  # From a marker's arguments, the target and the marker's place, the block.


class Updated(NamedTuple):
    data: bytes
    blocks: int
    stale: list[Location]  # The markers whose block has changed.


class _Region(NamedTuple):
    arguments: str
    line: int
    indent: str
    start: int  # Of the text between the markers.
    end: int


def update_page(page: Source, fill: Fill) -> Updated:
    """The page with each block filled anew."""
    syntax = _SYNTAXES.get(PurePath(page.name).suffix.lower())
    if syntax is None:
        hint = f"give a file that ends in {', '.join(_SYNTAXES)}"
        raise CvformatError("not-a-page", "only web pages and LaTeX files have blocks", page.at(), hint)
    encoding = codecs.lookup(page.encoding).name if page.data else "ascii"
    text, codec = _reversible(page, encoding)
    regions = list(_regions(text, syntax, page))
    edges = [0, *(edge for region in regions for edge in (region.start, region.end)), len(text)]
    kept = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    takes_unicode = encoding.startswith("utf") or (encoding == "ascii" and not _READ_AS_LEGACY.search(text))
    parts, stale, anchors = kept[:1], [], set[str]()
    for region, after in zip(regions, kept[1:], strict=True):
        arguments = region.arguments
        if not encoding.startswith("utf"):
            arguments = arguments.encode(*codec).decode(encoding, "replace")
        content = _first_anchors(fill(arguments, syntax.target, page.at(region.line)), anchors)
        content = _as_mdx(content) if syntax is _MDX else _adorned(content, kept) if syntax is _RST else content
        if not takes_unicode:  # ASCII is right whether or not the encoding is guessed rightly.
            errors = "replace" if syntax is _LATEX else "xmlcharrefreplace"
            narrow = encoding if syntax is _RST else "ascii"  # reStructuredText has no way to spell a letter in ASCII.
            content = content.encode(narrow, errors).decode(*codec)
        line_end = _LINE_END.search(text, region.start, region.end) or _LINE_END.search(text)
        new = _laid_out(content, region.indent, line_end[0] if line_end else "\n", syntax)
        if new != text[region.start : region.end]:
            stale.append(page.at(region.line))
        parts += [new, after]
    return Updated("".join(parts).encode(*codec), len(regions), stale)


def _reversible(page: Source, encoding: str) -> tuple[str, tuple[str, str]]:
    """The page as a text in which markers can be found, and the codec and error handler that give its bytes back."""
    codec = "utf-8", "surrogateescape"
    if encoding.startswith(("utf-16", "utf-32")):  # Unless it is named, the order of the bytes is the mark's.
        is_big = encoding.endswith("be") or page.data.startswith("\ufeff".encode(f"{encoding[:6]}-be"))
        codec = f"{encoding[:6]}-{'be' if is_big else 'le'}", "surrogatepass"
    try:
        return page.data.decode(*codec), codec
    except UnicodeDecodeError as error:
        raise CvformatError("not-text", f"this is not {encoding} text", page.at(), "save it as UTF-8") from error


def _first_anchors(content: str, taken: set[str]) -> str:
    """A work that is in several blocks of a page has its anchor in the first."""

    def once(entry: re.Match[str]) -> str:
        is_taken = entry[2].lower() in taken
        taken.add(entry[2].lower())
        return entry[1] if is_taken else entry[0]

    return re.sub(r'(<\w+ class="cvformat-[^"]*") id="([^"]*)"', once, content)


def _as_mdx(content: str) -> str:
    """MDX reads tags as JSX, which must be closed and has no `style` strings, so a template's HTML goes in as data."""
    jsx = {"<br>": "<br/>", '<span style="font-variant:small-caps">': '<span style={{fontVariant: "small-caps"}}>'}
    return re.sub(
        rf'(?m)^<div class="cvformat-item.*(?:\n.+)*|{"|".join(jsx)}',
        lambda tag: jsx.get(tag[0]) or f"<div dangerouslySetInnerHTML={{{{__html: {json.dumps(tag[0])}}}}} />",
        content,
    )


def _adorned(content: str, kept: list[str]) -> str:
    """In reStructuredText a heading's level is the order in which the page first uses its lines."""
    from cvformat.styling.targets.rst import ADORNMENTS

    own = [(title[2] or "", title[5]) for title in _RST_TITLE.finditer("".join(kept))]
    levels = list(dict.fromkeys((*own, *(("", sign) for sign in ADORNMENTS))))

    def relined(title: re.Match[str]) -> str:
        over, under = (sign * len(title[4]) for sign in levels[max(ADORNMENTS.find(title[5]), 0)])
        return f"{over}\n{title[3]}{under}".lstrip("\n")

    return _RST_TITLE.sub(relined, content)


def _laid_out(content: str, indent: str, line_end: str, syntax: _Syntax) -> str:
    lines = content.split("\n")[:-1]
    if syntax.target in ("markdown", "rst") and lines:
        lines = ["", *lines, ""]
    before_closing = "" if syntax in (_LATEX, _RST) else indent  # Their closing marker is found with its indent.
    return line_end.join(("", *(line and indent + line for line in lines), before_closing))


def _regions(text: str, syntax: _Syntax, page: Source) -> Iterator[_Region]:
    markers, mistyped = list(syntax.marker.finditer(text)), list(filter(_is_meant, _LIKE_A_MARKER.finditer(text)))
    if not (markers or mistyped):
        return
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(text))]
    listings = find_listings(text, syntax.target, line_starts)
    sound = {marker.start() for marker in markers}
    opened: _Region | None = None
    for marker in sorted((*markers, *(each for each in mistyped if each.start() not in sound)), key=re.Match.start):
        line = bisect_right(line_starts, marker.start())
        if listings.covers(marker.start()) or (opened and marker.re is _LIKE_A_MARKER):
            continue
        if marker.re is _LIKE_A_MARKER:
            hint = f"write {syntax.closing.replace('/cvformat', 'cvformat: SOURCE')} and {syntax.closing}"
            raise CvformatError("bad-marker", "this looks like a marker, but is mistyped", page.at(line), hint)
        if marker["close"] and opened and marker.start() >= opened.start:
            yield opened._replace(end=marker.start())
            opened = None
        elif opened:
            break
        elif marker["close"]:
            hint = "open the block with a marker that starts 'cvformat:'"
            raise CvformatError("bad-marker", "this closes a block that was not opened", page.at(line), hint)
        else:
            arguments, end = _arguments(text, marker.end(), syntax, page.at(line))
            indent = _INDENT.match(text, line_starts[listings.indent_line(line) - 1])
            opened = _Region(arguments, line, indent[0] if indent else "", end, end)
    if opened:
        hint = f"end it with {syntax.closing}"
        raise CvformatError("bad-marker", "this block is not closed", page.at(opened.line), hint)


def _is_meant(comment: re.Match[str]) -> bool:
    """Whether a comment is meant as a marker. "format: off" is not, though only two letters are missing."""
    if not (comment["slash"] or comment["colon"] or comment["file"]):
        return False
    from rapidfuzz.distance import OSA

    word = re.sub("[-_ ]", "", comment["word"].lower())
    return OSA.distance(word, "cvformat") <= (2 if comment["colon"] and comment["file"] and "c" in word else 1)


def _arguments(text: str, start: int, syntax: _Syntax, at: Location) -> tuple[str, int]:
    """What an opening marker says, and where it ends."""
    rest = text[start : start + MAX_MARKER_LENGTH]
    ending = re.search(syntax.ending, rest)
    if ending is None and len(rest) == MAX_MARKER_LENGTH:
        raise CvformatError("limit", f"the marker does not end within {MAX_MARKER_LENGTH:,} characters", at)
    first, last = ending.span() if ending else (len(rest), len(rest))
    return rest[:first], start + last
