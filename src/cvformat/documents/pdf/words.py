"""The visible words of a page, from PDFium.

A call into PDFium costs about a microsecond, so a word is measured at its two ends, and letter by letter
only where its look may change on the way.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import addressof, c_double, c_int, c_size_t, c_ubyte, c_uint, c_ushort, create_string_buffer
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from cvformat.documents.pdf import fonts
from cvformat.documents.pdf.drawings import Drawings, is_white
from cvformat.documents.pdf.geometry import Box, Page, Word
from cvformat.documents.pdf.signs import spell_icon_links, spell_underscores
from cvformat.model import Style

# A lone carriage return or null is a glyph whose code has no character.
_TOKEN = re.compile(r"(?:[^ \t\r\n\xa0\u2000-\u200b\u3000\x02\ufffe]+|\r(?!\n))+[\x02\ufffe]?|[\x02\ufffe]")
_INNER_CAPITAL = re.compile(r"\w[A-ZÀ-Þ]")
_WORD_START = re.compile(r"[a-z,][A-Z][a-z]")  # PDFium takes a tight space before a wide capital for no space.
# AltaCV puts an icon and its caption in one replacement text, all of which PDFium gives to the icon's glyph.
_CAPTION = re.compile(r"\\[a-zA-Z]{2,30}[^:\r\n]{0,20}: ")
_ACCENT = re.compile(f"[{re.escape(''.join(fonts.ACCENTS))}\u0300-\u036f]")
_STAND_IN = re.compile(f"[{''.join(fonts.STAND_INS)}\ud800-\udbff]")
_HYPHEN_OR_NULL = re.compile("\ufffe")  # A hyphen that ends a line, or a glyph that has no character.
_DOT_BELOW = re.compile(r"\.(?=\r\n[a-z])")  # PDFium takes the step back up to the baseline for a new line.
_FOREIGN = re.compile("[\u0100-\u02af\u0370-\u1fff]")
_INNER_SIGN = re.compile(r"[#-&*+/-9<-@](?<=[A-Za-z].)(?=[A-Za-z\r])")
_ACCENT_REACH = sorted(range(-120, 121), key=abs)[1:]  # PDFium can put an accent a whole line away from its letter.
_BAND = 12  # Links are looked up by strips of the page of this height.


class Look(NamedTuple):
    size: float
    style: Style
    icon: bool
    euro: bool
    hidden: bool  # Neither filled nor stroked, as is the text layer over a scan.
    white: bool
    level: bool  # Not turned, as a watermark or a stamp along the edge is.


class _Token(NamedTuple):
    """The characters between two of PDFium's spaces."""

    start: int
    end: int
    word: Word
    look: Look  # Of the first.
    uniform: bool


def read_page(page: pypdfium2.PdfPage, number: int) -> Page:
    drawings = Drawings(page)
    width, height = page.get_size()
    pictured = any((box.right - box.left) * (box.bottom - box.top) > width * height / 2 for box in drawings.images)
    sheet = Box(-1, 0, width, height + 1)
    shown, hidden = [], []
    with closing(page.get_textpage()) as text:
        for word, look in _Letters(text.raw, drawings).words():
            if not sheet.holds(word.left, word.y):
                continue
            middle = (word.left + word.right) / 2, word.y - look.size / 3
            behind = (
                [box for box in drawings.backgrounds[:200] if box.holds(*middle)] if look.hidden or look.white else []
            )
            if look.hidden and any(box.bottom - box.top < 1.4 * look.size for box in behind):
                word.style |= Style.BOLD  # Chrome draws the bold of a font that has none as shapes.
                shown.append(word)
            elif look.hidden or (look.white and not behind):
                hidden.append(word)
            else:
                shown.append(word)
    words = hidden if pictured and len(hidden) > len(shown) else shown
    spell_underscores(words, drawings.strokes)
    spell_icon_links(words, drawings.links)
    return Page(number, height, words, drawings.rules, drawings.dots, pictured)


def _program(font: Any) -> bytes:
    """The font file that the PDF embeds."""
    length = c_size_t()
    pdfium.FPDFFont_GetFontData(font, None, 0, length)
    data = (c_ubyte * length.value)()
    pdfium.FPDFFont_GetFontData(font, data, length.value, length)
    return bytes(data)


class _Letters:
    """The characters of a text page. `self.letters[index]` is what the character at PDFium's index stands for."""

    def __init__(self, text: Any, drawings: Drawings) -> None:
        self.text, self.drawings = text, drawings
        self.upright = drawings.upright.get()
        self.links: dict[int, list[tuple[Box, str]]] = defaultdict(list)
        for box, target in drawings.links:
            if box.bottom - box.top < 10 * _BAND:
                for band in range(int(box.top // _BAND), int(box.bottom // _BAND) + 1):
                    self.links[band].append((box, target))
        self._strays: set[int] = set()
        self._inks: dict[int, Box] = {}
        self._looks: dict[bytes, Look] = {}
        self._fonts: dict[int, tuple[Style, bool, bool]] = {}
        self._x, self._y, self._rect, self._matrix = c_double(), c_double(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._colour = c_uint(), c_uint(), c_uint(), c_uint()
        self.raw = self._characters()
        self.letters = list(self.raw)
        for match in _STAND_IN.finditer(self.raw):
            self._replace(match.start())
        self._mark_unmapped()
        for match in _ACCENT.finditer(self.raw):
            self._place_accent(match.start())
        for match in _DOT_BELOW.finditer(self.raw):
            if 0.5 < self._origin(match.start())[1] - self._origin(match.end() + 2)[1] < 4:
                self._place_accent(match.start())

    def words(self) -> Iterator[tuple[Word, Look]]:
        tokens = [token for match in _CAPTION.finditer(self.raw) if (token := self._caption(*match.span()))]
        tokens += [token for match in _TOKEN.finditer(self.raw) if (token := self._token(*match.span()))]
        tokens.sort(key=lambda token: token.start)
        # PDFium sees no space in a narrow gap, so the words of a tightly set line are looked into.
        tight = {
            one.word.y
            for one, other in pairwise(tokens)
            if one.word.y == other.word.y and 0.06 < (other.word.left - one.word.right) / one.look.size < 0.17
            if not (one.look.style & Style.ITALIC and other.word.text[:1] in ",.;:)]") and one.word.text[-1:] != "f"
        }
        for token in tokens:
            whole = token.uniform and not (token.word.y in tight and token.end - token.start > 3)
            for word, look in [(token.word, token.look)] if whole else self._pieces(token):
                word.text = "€" if look.euro else word.text
                word.icon, word.text = (word.text, "\ue000") if look.icon else ("", fonts.spelled(word.text))
                yield word, look

    def _caption(self, start: int, end: int) -> _Token | None:
        """The words after an icon's name, as one word beside the icon."""
        owner = pdfium.FPDFText_GetTextObject(self.text, start)
        if not (owner and self.letters[start] and (look := self._look(owner, start)).icon):
            return None
        stop = end
        while stop < len(self.raw) and bytes(pdfium.FPDFText_GetTextObject(self.text, stop)) == bytes(owner):
            stop += 1
        text = "".join(self.letters[end:stop]).strip()
        self.letters[start:stop] = [""] * (stop - start)
        left, y = self._origin(start)
        word = Word(text, left, left + 0.45 * look.size * len(text), y, look.size, spaced=True)
        return _Token(start, start, word, look._replace(icon=False), True) if text else None

    def _token(self, start: int, end: int) -> _Token | None:
        # PDFium puts spaces around an accent that it lists away from its letter.
        spaced = start > 0 and self.raw[start - 1] != "\n" and start - 2 not in self._strays
        while start < end and not self.letters[start]:
            start += 1
        owner = pdfium.FPDFText_GetTextObject(self.text, start) if start < end else None
        if not owner:
            return None
        look = self._look(owner, start)
        if not look.level or look.size < 2:
            return None
        style = look.style
        if _INNER_CAPITAL.search(self.raw, start, min(end, start + 30)) and not style & Style.CODE:
            style |= self._lower_small_caps(start, end, look)
        left, y = self._origin(start)
        right = self._right(end - 1)
        word = Word("".join(self.letters[start:end]), left, right, y, look.size, style, "", spaced)
        uniform = end - start == 1 or (
            bytes(owner) == bytes(pdfium.FPDFText_GetTextObject(self.text, end - 1))
            and 0 < right - left < (end - start) * look.size
            and not _WORD_START.search(self.raw, start, end)
        )
        if uniform and int((y - look.size / 4) // _BAND) in self.links:
            word.link = self._link(left + look.size / 5, word)
            uniform = word.link == self._link(right - look.size / 8, word) == self._link((left + right) / 2, word)
        return _Token(start, end, word, look, uniform)

    def _pieces(self, token: _Token) -> list[tuple[Word, Look]]:
        """A token cut wherever its look, link or baseline changes, or it has a gap."""
        pieces: list[tuple[Word, Look]] = []
        last = None
        for index in range(token.start, token.end):
            owner = pdfium.FPDFText_GetTextObject(self.text, index)
            look = self._look(owner, index) if owner and self.letters[index] else None
            if look is None or look.size < 2:
                continue
            left, y = self._origin(index)
            style = token.word.style if look == token.look else look.style
            word = Word(
                self.letters[index], left, self._right(index), y, look.size, style, "", not last and token.word.spaced
            )
            if self.links:
                word.link = self._link((left + word.right) / 2, word)
            alike = last and pieces[-1][1] == look and last.link == word.link and abs(last.y - y) < 0.5
            capital = bool(last and _WORD_START.match(self.raw, index - 1))
            if last and alike and -1.2 < (left - last.right) / look.size < (0.04 if capital else 0.085):
                last.text += word.text
                last.right = max(last.right, word.right)
            else:
                word.spaced |= capital and bool(alike)
                pieces.append((word, look))
                last = word
        return pieces

    def _lower_small_caps(self, start: int, end: int, look: Look) -> Style:
        """Some fonts give their small capitals as capitals, or as a mix of both cases. Their height tells."""
        capitals = [index for index in range(start, min(end, start + 40)) if self.letters[index].isupper()]

        def is_small(index: int) -> bool:
            owner = pdfium.FPDFText_GetTextObject(self.text, index)
            height = self._origin(index)[1] - self._ink(index).top
            limit = 0.56 if self.letters[index].isascii() else 0.79  # With an accent.
            return bool(owner) and 0.3 < height / max(self._look(owner, index).size, 1) < limit

        telling = [index for index in capitals if self.letters[index].isascii()]
        if not (telling and is_small(telling[-1])):
            return Style.NONE
        for index in filter(is_small, capitals):
            self.letters[index] = self.letters[index].lower()
        return Style.SMALL_CAPS

    def _characters(self) -> str:
        count = max(pdfium.FPDFText_CountChars(self.text), 0)
        buffer = (c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self.text, 0, count, buffer) == count + 1:
            return _HYPHEN_OR_NULL.sub(self._hyphen_or_null, "".join(map(chr, buffer[:count])))
        # The text leaves out control characters, and then its offsets are not the characters' indexes.
        return "".join([chr(min(pdfium.FPDFText_GetUnicode(self.text, index), 0x10FFFF)) for index in range(count)])

    def _hyphen_or_null(self, match: re.Match[str]) -> str:
        return match[0] if pdfium.FPDFText_GetUnicode(self.text, match.start()) else "\x00"

    def _replace(self, index: int) -> None:
        if self.raw[index] in fonts.STAND_INS:
            self.letters[index] = fonts.STAND_INS[self.raw[index]]
        elif index + 1 < len(self.raw):
            pair = self.raw[index : index + 2].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self.letters[index : index + 2] = pair, ""

    def _mark_unmapped(self) -> None:
        """PDFium gives a glyph that has no character as its number, which then reads as some other character."""

        def is_unmapped(index: int) -> bool:
            return bool(pdfium.FPDFText_HasUnicodeMapError(self.text, index) == 1)

        foreign = {letter for letter in set(_FOREIGN.findall(self.raw)) if is_unmapped(self.raw.index(letter))}
        marked = [index for index, letter in enumerate(self.raw) if letter in foreign] if foreign else []
        # A font that maps nothing may still have the usual codes.
        marked += [index for match in _INNER_SIGN.finditer(self.raw) if not is_unmapped((index := match.start()) - 1)]
        for index in filter(is_unmapped, marked):
            self.letters[index] = chr(fonts.UNMAPPED + ord(self.raw[index]))

    def _place_accent(self, index: int) -> None:
        """Move an accent onto the letter that it is drawn over or under, if there is one."""
        mark = self.raw[index]
        box = self._ink(index)
        middle, slack = (box.left + box.right) / 2, (box.right - box.left) / 4

        def bears(other: int) -> bool:
            if not (0 <= other < len(self.raw) and self.letters[other].isalpha()) or self.raw[other] in fonts.ACCENTS:
                return False
            left, top, right, bottom = self._ink(other)
            return left - slack < middle < right + slack and 2 * top - bottom < box.top < bottom + 1 + (mark == ".")

        found = next(filter(bears, (index + step for step in _ACCENT_REACH[: 4 if mark in "^~" else None])), None)
        if found is not None:
            rivals = filter(bears, range(found - 3, found + 4))  # Slanted letters overlap.
            other = min(rivals, key=lambda rival: abs(self._ink(rival).left + self._ink(rival).right - 2 * middle))
            accent = "\u0323" if mark == "." else fonts.ACCENTS.get(mark, mark)
            self.letters[other], self.letters[index] = fonts.accented(self.letters[other], accent), ""
            if self.raw[index - 1] == " ":
                self._strays.add(index)

    def _look(self, owner: Any, index: int) -> Look:
        key = bytes(owner)
        if key not in self._looks:
            style, icon, euro = self._font(owner, index)
            matrix, (red, green, blue, alpha) = self._matrix, self._colour
            pdfium.FPDFText_GetMatrix(self.text, index, matrix)
            a, b, c, d, _, _ = self.upright
            along, across = a * matrix.a + c * matrix.b, b * matrix.a + d * matrix.b
            slant, tall = a * matrix.c + c * matrix.d, abs(b * matrix.c + d * matrix.d)
            mode = pdfium.FPDFTextObj_GetTextRenderMode(owner)
            painted = pdfium.FPDFText_GetFillColor(self.text, index, red, green, blue, alpha)
            if abs(slant) > 0.15 * tall:  # Word slants and outlines a font that has no italic or bold of its own.
                style |= Style.ITALIC
            if mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE:
                style |= Style.BOLD
            self._looks[key] = Look(
                round(abs(pdfium.FPDFText_GetFontSize(self.text, index)) * tall, 1),
                style,
                icon,
                euro,
                mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or bool(painted and not alpha.value),
                mode == pdfium.FPDF_TEXTRENDERMODE_FILL and is_white(red.value, green.value, blue.value),
                abs(across) < 0.1 * abs(along),
            )
        return self._looks[key]

    def _font(self, owner: Any, index: int) -> tuple[Style, bool, bool]:
        """The font's style, and whether it draws icons, or euro signs."""
        font = pdfium.FPDFTextObj_GetFont(owner)
        key = addressof(font.contents) if font else 0
        if key not in self._fonts:
            buffer, flags = create_string_buffer(256), c_int()
            pdfium.FPDFText_GetFontInfo(self.text, index, buffer, len(buffer), flags)
            name = buffer.value.decode("latin-1")
            style = fonts.embedded_style(_program(font)) if fonts.is_nameless(name) else fonts.font_style(name)
            self._fonts[key] = style, fonts.draws_icons(name), fonts.draws_euros(name)
        return self._fonts[key]

    def _origin(self, index: int) -> tuple[float, float]:
        pdfium.FPDFText_GetCharOrigin(self.text, index, self._x, self._y)
        a, b, c, d, e, f = self.upright
        x, y = self._x.value, self._y.value
        return a * x + c * y + e, b * x + d * y + f

    def _right(self, index: int) -> float:
        rect = self._rect
        pdfium.FPDFText_GetLooseCharBox(self.text, index, rect)
        a, _, c, _, e, _ = self.upright
        return float(e + (rect.right if a > 0 else rect.top if c > 0 else -rect.left if a else -rect.bottom))

    def _ink(self, index: int) -> Box:
        if index not in self._inks:
            left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
            pdfium.FPDFText_GetCharBox(self.text, index, left, right, bottom, top)
            self._inks[index] = self.drawings.place(left.value, bottom.value, right.value, top.value)
        return self._inks[index]

    def _link(self, x: float, word: Word) -> str:
        y = word.y - word.size / 4
        for box, target in self.links.get(int(y // _BAND), ()):
            if box.holds(x, y):
                return target
        return ""
