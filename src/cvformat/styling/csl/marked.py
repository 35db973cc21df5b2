"""Output under construction: a string in which characters of Unicode's last private-use plane mark the structure.

Elements only concatenate such strings. `finish` then merges punctuation, nests quotes and flips italics, once.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cvformat.model import Span, Style, Text
from cvformat.styling.csl.locale import Locale

_FIRST = 0x100000
_MARKERS = "\U00100000-\U0010ffff"
_fresh = map(chr, count(_FIRST))
SEAM = next(_fresh)  # The punctuation or space that follows may merge with what precedes it.
CLOSE = next(_fresh)  # Ends the latest look.
OPEN_QUOTE, OPEN_INNER_QUOTE, CLOSE_QUOTE = next(_fresh), next(_fresh), next(_fresh)
MARGIN = next(_fresh)  # Ends the part of an entry that hangs in the margin.
BREAK = next(_fresh)  # The edge of a block.
MARKER = re.compile(f"([{_MARKERS}])")


class Formatting(NamedTuple):
    """Styles to turn on, off and over, as integers because arithmetic on flags is slow."""

    on: int = 0
    off: int = 0
    flip: int = 0
    link: str = ""
    tex: str = ""

    @property
    def keeps_case(self) -> bool:
        return bool((self.on | self.flip) & _UNCASED)


_UNCASED = int(Style.KEEP_CASE | Style.SUPERSCRIPT | Style.SUBSCRIPT | Style.SMALL_CAPS | Style.CODE)
_style = cache(Style)  # Calling an enum is slow.
_FLIPPED = int(Style.ITALIC | Style.BOLD | Style.SMALL_CAPS)  # Italics within italics are upright.
_RAISED_OR_LOWERED = int(Style.SUPERSCRIPT | Style.SUBSCRIPT)
_FORMATTING = {
    ("font-style", "italic"): Formatting(on=Style.ITALIC.value),
    ("font-style", "oblique"): Formatting(on=Style.ITALIC.value),
    ("font-style", "normal"): Formatting(off=Style.ITALIC.value),
    ("font-variant", "small-caps"): Formatting(on=Style.SMALL_CAPS.value),
    ("font-variant", "normal"): Formatting(off=Style.SMALL_CAPS.value),
    ("font-weight", "bold"): Formatting(on=Style.BOLD.value),
    ("font-weight", "normal"): Formatting(off=Style.BOLD.value),
    ("font-weight", "light"): Formatting(off=Style.BOLD.value),
    ("text-decoration", "underline"): Formatting(on=Style.UNDERLINE.value),
    ("text-decoration", "none"): Formatting(off=Style.UNDERLINE.value),
    ("vertical-align", "sup"): Formatting(on=Style.SUPERSCRIPT.value, off=_RAISED_OR_LOWERED),
    ("vertical-align", "sub"): Formatting(on=Style.SUBSCRIPT.value, off=_RAISED_OR_LOWERED),
    ("vertical-align", "baseline"): Formatting(off=_RAISED_OR_LOWERED),
}
_OPENERS = {attribute: next(_fresh) for attribute in _FORMATTING}
_LOOKS = {_OPENERS[attribute]: look for attribute, look in _FORMATTING.items()}
BOLD, UNDERLINE = _OPENERS["font-weight", "bold"], _OPENERS["text-decoration", "underline"]
_FIRST_OWN = ord(next(_fresh))
_FIRST_MARKER = chr(_FIRST)

PUNCTUATION = ".,;:!?"
# Of two marks that meet, the one that stays, as in citeproc-js. Any other pair of different marks stays whole.
_KEEPS_LEFT = {"!.", "!:", "?.", "?:", ":.", ";:", ";.", "  ", "\xa0 ", *(mark * 2 for mark in PUNCTUATION)}
_KEEPS_RIGHT = {":!", ":?", ";!", ";?"}
_ALPHABETIC = "0-9a-zA-Z\xc0-\u024f\u0370-\u052f\u0590-\u06ff\u0e01-\u0e5b\u1e00-\u1fff"
ALPHABETIC = re.compile(f"[-{_ALPHABETIC}]")  # Scripts that have initials and italics and put spaces between words.
_UNUSUAL = re.compile(f"[\0-\x1f\x7f\x85\u2028\u2029{_MARKERS}]")
_NARROW_SPACE = re.compile(" (?=[:;?!»])|(?<=«) ")
_TO_TYPESET = re.compile("[\"'“”‘’«»„‚‹›]| [:;?!]")


class Marks:
    """The markers that one item defines for itself: the looks of its rich text, and text that merging must not see."""

    __slots__ = ("insertions", "looks")

    def __init__(self) -> None:
        self.looks = dict(_LOOKS)
        self.insertions: dict[str, Text] = {}

    def _next(self) -> str:
        return chr(min(_FIRST_OWN + len(self.looks) + len(self.insertions), 0x10FFFF))

    def insertion(self, text: Text) -> str:
        marker = self._next()
        self.insertions[marker] = text
        return marker

    def encode(self, text: Text | str) -> str:
        if isinstance(text, str) or not text.spans:
            return _UNUSUAL.sub(" ", str(text))
        parts = []
        markers: dict[Formatting, str] = {}
        for run, span in text.runs():
            style = span.style.value | (Style.KEEP_CASE.value if span.tex else 0)
            look = Formatting(style & ~_FLIPPED, 0, style & _FLIPPED, span.link, span.tex)
            if any(look) and look not in markers:
                markers[look] = self._next()
                self.looks[markers[look]] = look
            run = _UNUSUAL.sub(" ", run)
            parts.append(markers[look] + run + CLOSE if any(look) else run)
        return "".join(parts)


def seamed(affix: str) -> str:
    """An affix, delimiter or value, ready to be joined to what precedes it."""
    return SEAM + affix if affix and affix[0] in ".,;:!? " else affix


def attributes_of(element: Element | None, *but: str) -> dict[str, str]:
    return {} if element is None else {name: value for name, value in element.items() if name not in but}


def affix(attributes: Mapping[str, str], name: str, default: str = "") -> str:
    return seamed(MARKER.sub("", attributes.get(name, default)).replace("\t", " ").replace("\n", BREAK))


def unmarked(marked: str) -> str:
    return marked if marked.isascii() else MARKER.sub("", marked)


def wrapper(attributes: Mapping[str, str]) -> Callable[[str], str]:
    """What puts an element's quotes, formatting, affixes and display around its output."""
    if not attributes:
        return str
    openers = "".join(_OPENERS[pair] for pair in attributes.items() if pair in _OPENERS)
    before, after = affix(attributes, "prefix"), affix(attributes, "suffix")
    if display := attributes.get("display"):
        before = (BREAK if display in ("block", "indent") else "") + before
        after += {"left-margin": MARGIN, "right-inline": ""}.get(display, BREAK)
    opening, closing = (OPEN_QUOTE, CLOSE_QUOTE) if attributes.get("quotes") == "true" else ("", "")
    start, end = before + openers + opening, closing + CLOSE * len(openers) + after
    if attributes.get("font-style") == "italic" and "variable" in attributes:
        upright = wrapper({name: value for name, value in attributes.items() if name != "font-style"})
        return lambda text: start + text + end if ALPHABETIC.search(text) else upright(text)
    return (lambda text: start + text + end) if start or end else str


class Affixed:
    """The affixes of an element that places them itself, and what puts the rest of its look around its output."""

    def __init__(self, attributes: Mapping[str, str]) -> None:
        self.attributes = attributes
        self.prefix, self.suffix = affix(attributes, "prefix"), affix(attributes, "suffix")
        self.wrap = wrapper({name: value for name, value in attributes.items() if name not in ("prefix", "suffix")})


def typeset(marked: str, locale: Locale) -> str:
    """A value with its apostrophes curled and its paired quotation marks made markers, so that they can nest."""
    if not _TO_TYPESET.search(marked):
        return seamed(marked)
    marked = _NARROW_SPACE.sub("\u202f", marked)
    (outer_open, outer_close), (inner_open, inner_close) = locale.quotes
    closers = {'"': '"', "'": "'", outer_open: outer_close, inner_open: inner_close}
    chars = list(marked)
    visible = [index for index, char in enumerate(marked) if char < _FIRST_MARKER]
    context = " " + unmarked(marked) + " "
    opened: list[int] = []
    for position, index in enumerate(visible):
        before, char, after = context[position], context[position + 1], context[position + 2]
        if opened and char == closers[marked[opened[-1]]] and not (char in "'’" and after.isalnum()):
            start = opened.pop()
            chars[start] = OPEN_INNER_QUOTE if marked[start] == inner_open else OPEN_QUOTE
            chars[index] = CLOSE_QUOTE
        elif char in closers and (char not in "'\"" or (before in " ([\"'" and after != " ")):
            opened.append(index)
    return seamed("".join(chars).replace("'", "’"))


def _merge_punctuation(marked: str, punctuation_in_quote: bool) -> str:
    parts = marked.split(SEAM)
    head = parts.pop(0)
    done = []
    for part in parts:
        if part and head[-1:].isalnum() and part[0] < _FIRST_MARKER:  # The usual case: there is nothing to merge with.
            done.append(head)
            head = part
            continue
        end = len(head)
        while end and head[end - 1] >= _FIRST_MARKER:
            end -= 1
        first = part[:1]
        quoted = head.find(CLOSE_QUOTE, end)
        pair = head[end - 1 : end] + first
        if pair in _KEEPS_LEFT and not (quoted >= 0 and first == " "):
            part = part[1:]
        elif pair in _KEEPS_RIGHT:
            head = head[: end - 1] + first + head[end:]
            part = part[1:]
        elif quoted >= 0 and punctuation_in_quote and first and first in ".,!?":
            head = head[:quoted] + first + head[quoted:]
            part = part[1:]
        elif first and first in PUNCTUATION and head.endswith((MARGIN, BREAK)):
            head = head[:-1] + first + head[-1]
            part = part[1:]
        if part and (part[0] < _FIRST_MARKER or unmarked(part)):
            done.append(head)
            head = part
        else:
            head += part
    return "".join(done) + head


def finish(marked: str, marks: Marks, locale: Locale) -> Text:
    """The finished text. A tab stands for the end of the margin, and a line feed for a break."""
    strings: list[str] = []
    spans: list[Span] = []
    looks = [(0, "", "")]
    quotes: list[int] = []
    length = 0
    for index, part in enumerate(MARKER.split(_merge_punctuation(marked, locale.punctuation_in_quote))):
        if not part:
            continue
        style, link, tex = looks[-1]
        if index % 2 == 0:
            if part[:1] == " " and (not strings or strings[-1][-1] in " \t\n"):
                part = part.lstrip(" ")
        elif part == CLOSE:
            del looks[max(len(looks) - 1, 1) :]
            continue
        elif look := marks.looks.get(part):
            looks.append(((style & ~look.off | look.on) ^ look.flip, look.link or link, look.tex))
            continue
        elif part == CLOSE_QUOTE:
            part = locale.quotes[quotes.pop() if quotes else 0][1]
        elif part in (OPEN_QUOTE, OPEN_INNER_QUOTE):
            quotes.append(1 - quotes[-1] if quotes else int(part == OPEN_INNER_QUOTE))
            part = locale.quotes[quotes[-1]][0]
        elif part in (MARGIN, BREAK):
            part = "" if not strings or strings[-1][-1] in "\t\n" else "\t" if part == MARGIN else "\n"
        else:
            inserted = marks.insertions.get(part, Text())
            spans += [span._replace(start=span.start + length, end=span.end + length) for span in inserted.spans]
            part, style, link, tex = inserted.plain, 0, "", ""
        if part:
            if style or link:
                spans.append(Span(length, length + len(part), _style(style), link, tex))
            strings.append(part)
            length += len(part)
    return Text("".join(strings), tuple(spans))
