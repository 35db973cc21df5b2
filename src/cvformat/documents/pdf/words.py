"""The visible words of a page, from PDFium.

A call into PDFium costs about a microsecond, so a word is measured at its two ends, and letter by letter
only where its look may change on the way.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from ctypes import addressof, c_double, c_float, c_int, c_uint, c_ushort, create_string_buffer
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from cvformat.documents.pdf import fonts
from cvformat.documents.pdf.drawings import Drawings, is_white
from cvformat.documents.pdf.geometry import Box, Page, Word
from cvformat.model import Style

_TOKEN = re.compile(r"[^ \t\r\n\xa0\u2000-\u200b\u3000\x00\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_ACCENT = re.compile(f"[{re.escape(''.join(fonts.ACCENTS))}\u0300-\u036f]")
_STAND_IN = re.compile(f"[{''.join(fonts.STAND_INS)}\ud800-\udbff]")
_ACCENT_REACH = sorted(range(-120, 121), key=abs)[1:]  # PDFium can put an accent a whole line away from its letter.
_BAND = 12  # Links are looked up by strips of the page of this height.


class Look(NamedTuple):
    size: float
    style: Style
    icon: bool
    hidden: bool  # Neither filled nor stroked, as is the text layer over a scan.
    white: bool
    level: bool  # Not turned, as a watermark or a stamp along the edge is.


def read_page(page: pypdfium2.PdfPage, number: int) -> Page:
    drawings = Drawings(page)
    width, height = page.get_size()
    pictured = any((box.right - box.left) * (box.bottom - box.top) > width * height / 2 for box in drawings.images)
    sheet = Box(-1, 0, width, height + 1)
    shown, hidden = [], []
    with closing(page.get_textpage()) as text:
        for word, look in _Letters(text.raw, drawings).words():
            if not (look.level and look.size >= 2 and sheet.holds(word.left, word.y)):
                continue
            middle = (word.left + word.right) / 2, word.y - look.size / 3
            if look.hidden or (look.white and not any(box.holds(*middle) for box in drawings.backgrounds[:200])):
                hidden.append(word)
            else:
                shown.append(word)
    words = hidden if pictured and len(hidden) > len(shown) else shown
    return Page(number, height, words, drawings.rules, drawings.dots, pictured)


class _Letters:
    """The characters of a text page. `self.letters[index]` is what the character at PDFium's index stands for."""

    def __init__(self, text: Any, drawings: Drawings) -> None:
        self.text = text
        self.upright = drawings.upright.get()
        self.links: dict[int, list[tuple[Box, str]]] = defaultdict(list)
        for box, target in drawings.links:
            if box.bottom - box.top < 10 * _BAND:
                for band in range(int(box.top // _BAND), int(box.bottom // _BAND) + 1):
                    self.links[band].append((box, target))
        self._looks: dict[bytes, Look] = {}
        self._fonts: dict[int, tuple[Style, bool, float]] = {}
        self._x, self._y, self._rect, self._matrix = c_double(), c_double(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._colour = c_uint(), c_uint(), c_uint(), c_uint()
        self.raw = self._characters()
        self.letters = list(self.raw)
        for match in _STAND_IN.finditer(self.raw):
            self._replace(match.start())
        for match in _ACCENT.finditer(self.raw):
            self._place_accent(match.start())

    def words(self) -> Iterator[tuple[Word, Look]]:
        owner, text = pdfium.FPDFText_GetTextObject, self.text
        for token in _TOKEN.finditer(self.raw):
            start, end = token.span()
            while start < end and not self.letters[start]:
                start += 1
            if start == end:
                continue
            first = owner(text, start)
            if not first:
                continue
            look = self._look(first, start)
            left, y = self._origin(start)
            spaced = start > 0 and self.raw[token.start() - 1] not in "\r\n\x00"
            word = Word(
                "".join(self.letters[start:end]), left, self._right(end - 1), y, look.size, look.style, "", spaced
            )
            plain = end - start == 1 or (
                bytes(first) == bytes(owner(text, end - 1)) and 0 < word.right - left < (end - start) * look.size
            )
            if plain and self.links:
                word.link = self._link(left + look.size / 5, word)
                plain = (
                    word.link
                    == self._link(word.right - look.size / 8, word)
                    == self._link((left + word.right) / 2, word)
                )
            for piece, its_look in [(word, look)] if plain else self._pieces(start, end, spaced):
                piece.text = "\ue000" if its_look.icon else fonts.spelled(piece.text)
                yield piece, its_look

    def _pieces(self, start: int, end: int, spaced: bool) -> list[tuple[Word, Look]]:
        """A token cut wherever its look, link or baseline changes, or it has a gap."""
        pieces: list[tuple[Word, Look]] = []
        for index in range(start, end):
            owner = pdfium.FPDFText_GetTextObject(self.text, index)
            if not (owner and self.letters[index]):
                continue
            look = self._look(owner, index)
            left, y = self._origin(index)
            word = Word(
                self.letters[index], left, self._right(index), y, look.size, look.style, "", spaced and not pieces
            )
            if self.links:
                word.link = self._link((left + word.right) / 2, word)
            last = pieces[-1][0] if pieces and pieces[-1][1] == look else None
            if (
                last
                and last.link == word.link
                and abs(last.y - y) < 0.5
                and -1.2 < (left - last.right) / (look.size or 1) < 0.15
            ):
                last.text += word.text
                last.right = max(last.right, word.right)
            else:
                pieces.append((word, look))
        return pieces

    def _characters(self) -> str:
        count = max(pdfium.FPDFText_CountChars(self.text), 0)
        buffer = (c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self.text, 0, count, buffer) == count + 1:
            return "".join(map(chr, buffer[:count]))
        # The text leaves out control characters, and then its offsets are not the characters' indexes.
        return "".join([chr(min(pdfium.FPDFText_GetUnicode(self.text, index), 0x10FFFF)) for index in range(count)])

    def _replace(self, index: int) -> None:
        if self.raw[index] in fonts.STAND_INS:
            self.letters[index] = fonts.STAND_INS[self.raw[index]]
        elif index + 1 < len(self.raw):
            pair = self.raw[index : index + 2].encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            self.letters[index : index + 2] = pair, ""

    def _place_accent(self, index: int) -> None:
        """Move an accent onto the letter that it is drawn over, if there is one."""
        mark = self.raw[index]
        box = self._ink(index)
        middle = (box.left + box.right) / 2
        for other in (index + step for step in _ACCENT_REACH[: 4 if mark in "^~`" else None]):
            if 0 <= other < len(self.raw) and self.letters[other].isalpha() and self.raw[other] not in fonts.ACCENTS:
                letter = self._ink(other)
                slack, tall = (box.right - box.left) / 4, letter.bottom - letter.top
                if (
                    letter.left - slack < middle < letter.right + slack
                    and letter.top - tall < box.top < letter.bottom + 1
                ):
                    self.letters[other] = fonts.accented(self.letters[other], fonts.ACCENTS.get(mark, mark))
                    self.letters[index] = ""
                    return

    def _look(self, owner: Any, index: int) -> Look:
        key = bytes(owner)
        if key not in self._looks:
            style, icon, scale = self._font(owner, index)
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
                round(abs(pdfium.FPDFText_GetFontSize(self.text, index)) * tall * scale, 1),
                style,
                icon,
                mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or bool(painted and not alpha.value),
                mode == pdfium.FPDF_TEXTRENDERMODE_FILL and is_white(red.value, green.value, blue.value),
                abs(across) < 0.1 * abs(along),
            )
        return self._looks[key]

    def _font(self, owner: Any, index: int) -> tuple[Style, bool, float]:
        """The font's style, whether it draws icons, and its true size over the stated one."""
        font = pdfium.FPDFTextObj_GetFont(owner)
        key = addressof(font.contents) if font else 0
        if key not in self._fonts:
            buffer, flags = create_string_buffer(256), c_int()
            pdfium.FPDFText_GetFontInfo(self.text, index, buffer, len(buffer), flags)
            name = buffer.value.decode("latin-1")
            self._fonts[key] = fonts.font_style(name), fonts.draws_icons(name), 1.0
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
        left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
        pdfium.FPDFText_GetCharBox(self.text, index, left, right, bottom, top)
        return Box(*pypdfium2.PdfMatrix(*self.upright).on_rect(left.value, bottom.value, right.value, top.value))

    def _link(self, x: float, word: Word) -> str:
        y = word.y - word.size / 4
        for box, target in self.links.get(int(y // _BAND), ()):
            if box.holds(x, y):
                return target
        return ""
