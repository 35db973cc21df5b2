"""What the readers share to make a `Line`'s text: tidy white space, and list markers."""

import re
import unicodedata
from collections.abc import Callable

from cvformat.model import Span, Text

# Symbols that can only be bullets at the start of a line. Word keeps those of symbol fonts in the private use area.
_BULLET = "•・‣⁃∙◦●○◯⚫⚬▪▫■□◼◻◾◽❑❒❏◆◇◊❖♦⋄⬥⬦▶▷►▸▹➢➣➤➔⇒✓✔✦✧❯\ue000-\uf8ff"
# Symbols that are bullets only before a space: "*Equal contribution" and "-20 °C" are text.
_WEAK_BULLET = r"\-–—−*+·⋅∘→›»>"
_LEGEND = r"[*+]\s(?i:[=:]|denot|indicat|equal|co-?first|joint\s|shared\s|correspond|authors?\s|these\s|student)"
_NUMBER = r"[1-9]\d{0,2}"  # Never a year.
_MARKER = re.compile(
    rf"""(?: [{_BULLET}]
           | (?!{_LEGEND}) (?:[{_WEAK_BULLET}]|o(?=\t)) (?=\s)
           | \[ (?:[A-Za-z]{{1,2}}[-. ]?)? \d{{1,3}}[a-z]? \] \.?      # [3], [J4], [C.12]
           | \( (?:[A-Z]{{0,2}}{_NUMBER}|[a-z]|[ivx]{{2,4}}) \) (?=\s)  # (3), (a), (iv)
           | (?:0\d|[A-Z§]{{0,2}}{_NUMBER}) (?:\.\)|[.)]) (?=\s)        # 12., 3), J4.
           | \(? {_NUMBER} [.)] (?=[A-Z][a-z]|[A-Z]\.|[“"\[一-鿿])      # 12.Okafor, (3)Okafor
           | {_NUMBER} [、．] | （ {_NUMBER} ）
           | (?:[a-z]|[ivx]{{2,4}}) (?:\)(?=\s)|\.(?=\t))               # a), iv); "a." only before a tab
        )\s*""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"[A-Z]{0,2}\d{1,3}")
_INVISIBLE = re.compile(
    "\x1b\\[[\\d;]{0,20}m"  # A terminal's colours.
    "|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_NO_TARGET = re.compile(r"(?i)\s*(?:https?|ftp|mailto|tel|doi):/*(?:www\.)?\s*(?:[#?]|$)")
_UNTIDY_SPACE = re.compile(r"\s{2,}|[^\S \t]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_HYPHEN = re.compile("[\u2010\u2011]")
_CLUSTER = re.compile(".[\u0300-\u036f\u3099\u309a]+")


def tidy(text: Text) -> Text:
    """The text as a `Line` holds it: composed, stripped, with single spaces or tabs, and nothing invisible.

    A run of white space that holds a tab becomes one tab. Ligatures and typographic hyphens become what one types.
    A link whose target was left blank, such as "https://", is no link.
    """
    text = substitute(text, _INVISIBLE, lambda _: "")
    if any(span.link and _NO_TARGET.match(span.link) for span in text.spans):
        text = Text(text.plain, tuple(s._replace(link="") if _NO_TARGET.match(s.link) else s for s in text.spans))
    if not text.plain.isascii():
        text = substitute(text, _LIGATURE, lambda match: unicodedata.normalize("NFKC", match[0]))
        text = substitute(text, _HYPHEN, lambda _: "-")
        if not unicodedata.is_normalized("NFC", text.plain.replace("ı", "i")):
            text = substitute(text, _CLUSTER, lambda match: unicodedata.normalize("NFC", match[0].replace("ı", "i")))
    return substitute(text, _UNTIDY_SPACE, lambda match: "\t" if "\t" in match[0] else " ").strip()


def split_marker(text: Text) -> tuple[str, Text]:
    """The list marker typed at the start of a tidy line, or "", and the rest. An initial or a year is no marker.

    The rest is empty where the line is a marker alone. Whether a wrapped line only happens to start
    with "12." is for the caller to judge.
    """
    match = _MARKER.match(text.plain + " ")
    if not match:
        return "", text
    marker = match[0].strip()
    return "•" if "\ue000" <= marker <= "\uf8ff" else marker, text[match.end() :]


def is_marker_cell(text: Text) -> bool:
    """Whether a cell holds only a list marker. In a cell of its own, a bare number is one."""
    return bool(text) and bool(_BARE_NUMBER.fullmatch(text.plain) or not split_marker(text)[1])


def counter_label(number: int, kind: str) -> str:
    """A list's number in one of the kinds "1", "a", "A", "i" and "I"."""
    if kind in ("a", "A") and 0 < number <= 26:
        return chr(ord(kind) + number - 1)
    if kind in ("i", "I") and 0 < number < 40:
        roman = "x" * (number // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[number % 10]
        return roman.upper() if kind == "I" else roman
    return str(number)


def is_cjk(character: str) -> bool:
    """Whether a character is Chinese or Japanese, between which the end of a line stands for no space."""
    return "\u3001" <= character <= "\u9fff" or "\uff01" <= character <= "\uffef"


def substitute(text: Text, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> Text:
    """Like `pattern.sub`. A replacement has the look of the first character that it replaces."""
    if not text.spans:
        plain = pattern.sub(replace, text.plain)
        return text if plain == text.plain else Text(plain)
    parts = []
    position = 0
    for match in pattern.finditer(text.plain):
        new = replace(match)
        first = text[match.start() : match.start() + 1].spans
        look = (Span(0, len(new), first[0].style, first[0].link),) if first else ()
        parts += [text[position : match.start()], Text(new, look)]
        position = match.end()
    return Text.join([*parts, text[position:]]) if parts else text
