"""What a font's name says of its look, and the characters that fonts draw in place of real ones."""

import re
import unicodedata
from functools import lru_cache

from cvformat.model import Style

# TeX's fonts have coded names: CMBX10, SFTI1000, ECCC1200. Adobe's end in "It", URW's in "Medi" and "Ital".
_TEX = r"^(?:cm|sf|ec|tc)"
_OTHER_TEX = r"(?:lin(?:libertine|biolinum)[to]?|cmu\w+|tx|px)"
_BOLD = rf"bold|black|heavy|demi|-medi(?:ital)?$|[-,]bd|bld|kp-medium|{_OTHER_TEX}[bz]i?$"
_ITALIC = rf"ital|obli|slant|kursiv|(?:-|bold|light|cn|bd)it\b|{_OTHER_TEX}[bz]?i$"
_STYLES = (
    (Style.BOLD, re.compile(rf"{_BOLD}|{_TEX}(?:ss)?(?:b[xil]?|sx|so|xc|mib)\D{{0,2}}\d")),
    (Style.ITALIC, re.compile(rf"{_ITALIC}|{_TEX}(?:bx)?(?:ti|sl|bi|bl|ssi|si|so|it)\d")),
    (Style.SMALL_CAPS, re.compile(rf"caps|-sc\b|(?:roman|regular|bold)sc\b|{_TEX}(?:csc|cc|xc)\d")),
    (Style.CODE, re.compile(rf"mono(?!type)|courier|consol|menlo|monl|{_TEX}tt\d")),
)
_NAMELESS = re.compile(r"(?:F|TT)\w{0,12}\d")
_ICONS = re.compile(r"awesome|academicons|marvosym|dings|dingbats|material.?icons|octicons|^(?:msam|lasy|wasy)")

# The accents that TeX draws as glyphs of their own, over or under a letter.
ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)

# Adobe keeps old-style figures and small capitals in the private use area, at U+F700 over the plain character.
# PDFium marks a hyphen at the end of a line. TeX's star is an operator.
STAND_INS = (
    {chr(0xF700 + code): chr(code) for code in (*range(0x30, 0x3A), *range(0x61, 0x7B), *range(0xE0, 0xFF))}
    | {chr(0xF643 + digit): str(digit) for digit in range(10)}
    | {"\x02": "-", "\ufffe": "-", "\xad": "-", "∗": "*"}
)

# A glyph that its font gives no character is kept as its number, this far up in a private use plane.
UNMAPPED = 0xF0000

_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff\u2f00-\u2fd5]")  # With the radicals drawn for Chinese characters.


@lru_cache(maxsize=256)
def font_style(name: str) -> Style:
    """The style of the font with this PostScript name. The weights that PDFs state are unreliable."""
    name = name.rpartition("+")[2].lower().removesuffix("-identity-h")
    return Style(sum(style for style, pattern in _STYLES if pattern.search(name)))


def is_nameless(name: str) -> bool:
    """Whether a font has only a number, as "Microsoft Print to PDF" leaves it."""
    return bool(_NAMELESS.fullmatch(name.rpartition("+")[2]))


def embedded_style(program: bytes) -> Style:
    """The style that a TrueType font states in the macStyle field of its "head" table."""
    for record in range(12, 12 + 16 * min(int.from_bytes(program[4:6]), 64), 16):
        if program[record : record + 4] == b"head":
            field = int.from_bytes(program[record + 8 : record + 12]) + 44
            bits = int.from_bytes(program[field : field + 2])
            return (Style.BOLD if bits & 1 else Style.NONE) | (Style.ITALIC if bits & 2 else Style.NONE)
    return Style.NONE


@lru_cache(maxsize=256)
def draws_icons(name: str) -> bool:
    return bool(_ICONS.search(name.rpartition("+")[2].lower()))


def draws_euros(name: str) -> bool:
    """Whether this is a font of TeX's eurosym package, whose sign has the code of "e"."""
    return "feym" in name.lower() or "feyb" in name.lower()


def accented(letter: str, accent: str) -> str:
    return unicodedata.normalize("NFC", {"ı": "i", "ȷ": "j"}.get(letter, letter) + accent)


def spelled(word: str) -> str:
    """The word in the letters that one would type."""
    return word if word.isascii() else _MATH_LETTER.sub(lambda match: unicodedata.normalize("NFKC", match[0]), word)
