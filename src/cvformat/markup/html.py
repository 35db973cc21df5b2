"""The rich text of CSL: a few HTML tags in what is otherwise plain text."""

import re
from functools import cache
from html import unescape

from cvformat.markup import mathml
from cvformat.markup.nesting import Wrapper, nest
from cvformat.model import Span, Style, Text

_WRAPPERS = {
    Style.ITALIC: ("<i>", "</i>"),
    Style.BOLD: ("<b>", "</b>"),
    Style.SMALL_CAPS: ('<span style="font-variant:small-caps;">', "</span>"),
    Style.SUPERSCRIPT: ("<sup>", "</sup>"),
    Style.SUBSCRIPT: ("<sub>", "</sub>"),
    Style.KEEP_CASE: ('<span class="nocase">', "</span>"),
}
_BEYOND_CSL = int(Style.UNDERLINE | Style.CODE)

# Publishers add the tags of HTML and JATS to those of CSL.
TAG_STYLES = {
    **dict.fromkeys(("i", "em", "italic"), Style.ITALIC),
    **dict.fromkeys(("b", "strong", "bold"), Style.BOLD),
    **dict.fromkeys(("sc", "scp"), Style.SMALL_CAPS),
    **dict.fromkeys(("sub", "inf"), Style.SUBSCRIPT),
    **dict.fromkeys(("tt", "code"), Style.CODE),
    "sup": Style.SUPERSCRIPT,
    "u": Style.UNDERLINE,
    "span": Style.NONE,
}
_SPAN_STYLES = {"nocase": Style.KEEP_CASE, "small-caps": Style.SMALL_CAPS, "underline": Style.UNDERLINE}
_TAG_START = rf"(/?)(?i:(?:jats:)?({'|'.join(TAG_STYLES)}))"
_TAG = re.compile(rf"<{_TAG_START}(\s[^<>]*+)?>")
_ENTITY = re.compile(r"&#?\w{1,32};")
_AMBIGUOUS = re.compile(rf"{_ENTITY.pattern}|<(?=/?mml:|{_TAG_START}(?:[\s>]|$))")


def encode(text: Text) -> str:
    """The text with CSL's tags. Processors take "&" and "<" literally, so they are escaped only where ambiguous."""
    if not text.spans:
        return _escape(text.plain)
    return nest([(_escape(run), _wrappers(span.style)) for run, span in text.runs()])


def holds(text: Text) -> bool:
    """Whether CSL's tags can express all of the text's look."""
    return not [span for span in text.spans if span.tex or span.link or int(span.style) & _BEYOND_CSL]


def decode(markup: str) -> Text:
    """Read tags and entities. A tag without its partner is text."""
    if "<" not in markup:
        return Text(_unescape(markup))
    markup = mathml.flatten(markup)
    strings: list[str] = []
    spans: list[Span] = []
    styles = [Style.NONE]
    position = length = 0
    for tag in _paired_tags(markup):
        strings.append(_unescape(markup[position : tag.start()]))
        spans.append(Span(length, length + len(strings[-1]), styles[-1]))
        position, length = tag.end(), spans[-1].end
        if tag[1]:
            styles.pop()
        else:
            styles.append(styles[-1] | tag_style(tag[2], tag[3] or ""))
    return Text("".join(strings) + _unescape(markup[position:]), tuple(spans))


def _paired_tags(markup: str) -> list[re.Match[str]]:
    opened: list[re.Match[str]] = []
    paired: list[re.Match[str]] = []
    for tag in _TAG.finditer(markup):
        if not tag[1]:
            opened.append(tag)
        elif opened and opened[-1][2].lower() == tag[2].lower():
            paired += (opened.pop(), tag)
    return sorted(paired, key=lambda tag: tag.start())


def tag_style(name: str, attributes: str) -> Style:
    named = (style for word, style in _SPAN_STYLES.items() if word in attributes)
    return TAG_STYLES.get(name.lower()) or next(named, Style.NONE)


@cache
def _wrappers(style: Style) -> list[Wrapper]:
    return [wrapper for flag, wrapper in _WRAPPERS.items() if flag & style]


def _escape(plain: str) -> str:
    if "&" not in plain and "<" not in plain:
        return plain
    return _AMBIGUOUS.sub(_escape_sign, plain)


def _escape_sign(match: re.Match[str]) -> str:
    if match[0] == "<":
        return "&lt;"
    return match[0] if unescape(match[0]) == match[0] else "&amp;" + match[0][1:]


def _unescape(markup: str) -> str:
    return _ENTITY.sub(lambda match: unescape(match[0]), markup) if "&" in markup else markup
