"""An entry's text as the tagger's tokens."""

import re
from dataclasses import dataclass
from functools import cache

from cvformat.extract.recognisers import Found, recognise
from cvformat.extract.vocabulary import CJK
from cvformat.model import Style, Text

MARKS = "*∗⁎＊★☆⋆†‡§¶✉♯♠♣♦◊^"
# An initial keeps its full stop. Marks on names are no tokens, so that they cannot disturb the tagging.
_TOKEN = r"[A-Z](?:\.?-[A-Za-z])?\.(?!\.)|{0}+(?:[-‐‑'’]{0}+)*|\d+|\.\.\.|--+|''|``|{1}[^ {2}\ufe0f]"
_ALIKE = {"–": "-", "‐": "-", "‑": "-", "−": "-", "--": "-", "---": "—", "…": "...", "，": ",", "、": ",", "。": "."}
_ALIKE |= {
    "．": ".",
    "（": "(",
    "）": ")",
    "：": ":",
    "；": ";",
    "【": "[",
    "】": "]",
    "''": "”",
    "``": "“",
    "•": "|",
    "·": "|",
}
_ALIKE |= {"„": "“", "「": "«", "」": "»", "『": "«", "』": "»", "《": "«", "》": "»", "`": "‘", "？": "?", "＆": "&"}
_SAME_PLACE = {"mistyped": "<doi>", "urn": "<url>"}

ITALIC, BOLD, LINK = 1, 2, 4
_RAISED = Style.SUPERSCRIPT | Style.SUBSCRIPT


@dataclass(frozen=True, slots=True)
class Tokens:
    """Parallel lists, an item a token. The word of a recognised notation is its kind, as "<doi>"."""

    text: Text
    found: list[Found]
    words: list[str]
    starts: list[int]
    ends: list[int]
    looks: list[int]  # ITALIC, BOLD and LINK, or-ed.


@cache
def _token_pattern(cjk: bool) -> re.Pattern[str]:
    """Ranges of Chinese characters are slow to compile, and most CVs have none."""
    return re.compile(_TOKEN.format(rf"[^\W\d_{CJK * cjk}]", f"[{CJK}]+|" * cjk, MARKS))


def tokenise(text: Text) -> Tokens:
    plain, found = text.plain, recognise(text)
    pattern = _token_pattern(not plain.isascii() and max(plain) >= CJK[0])
    if any(span.style & _RAISED for span in text.spans):  # Like marks, subscripts and superscripts are no tokens.
        plain = "".join(" " * len(run) if span.style & _RAISED else run for run, span in text.runs())
    words: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    position = 0
    for item in [*found, None]:
        matches = list(pattern.finditer(plain, position, item.start if item else len(plain)))
        words += [_ALIKE.get(word := match[0], word) for match in matches]
        starts += [match.start() for match in matches]
        ends += [match.end() for match in matches]
        if item:
            words.append(_SAME_PLACE.get(item.kind) or f"<{item.kind}>")
            starts.append(item.start)
            ends.append(position := item.end)
    if not text.spans:
        return Tokens(text, found, words, starts, ends, [0] * len(words))
    by_character = bytearray(len(plain))
    for span in text.spans:
        by_character[span.start : span.end] = bytes([_look(span.style, span.link)]) * (span.end - span.start)
    if subscripts := {span.start: span.end for span in text.spans if span.style & Style.SUBSCRIPT}:
        ends = [subscripts.get(end, end) for end in ends]  # They belong to their word, and tie it to the next.
    return Tokens(text, found, words, starts, ends, [by_character[start] for start in starts])


def _look(style: Style, link: str) -> int:
    return (
        ITALIC * bool(style & Style.ITALIC)
        | BOLD * bool(style & (Style.BOLD | Style.UNDERLINE | Style.SMALL_CAPS | Style.CODE))
        | LINK * bool(link)
    )
