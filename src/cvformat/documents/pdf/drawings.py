"""What a page holds besides text: rules, bullets, backgrounds and links."""

from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint, create_string_buffer
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from cvformat.documents.pdf.geometry import Box

MAX_SHAPES = 5000  # More are a chart or a map, and say nothing of the text.
_MAX_FORM_DEPTH = 8


class Drawings:
    """The shapes and links of a page, placed as the page is shown."""

    def __init__(self, page: pypdfium2.PdfPage) -> None:
        left, bottom, right, top = page.get_bbox()
        self.upright = pypdfium2.PdfMatrix(*{
            0: (1, 0, 0, -1, -left, top),
            90: (0, 1, 1, 0, -bottom, -left),
            180: (-1, 0, 0, 1, right, -bottom),
            270: (0, -1, -1, 0, top, right),
        }[page.get_rotation()])  # fmt: skip
        self.rules: list[Box] = []
        self.strokes: list[Box] = []  # Rules of the width of a letter.
        self.dots: list[Box] = []
        self.backgrounds: list[Box] = []  # What white text would show against.
        self.images: list[Box] = []
        shapes = (pdfium.FPDFPage_GetObject(page.raw, index) for index in range(pdfium.FPDFPage_CountObjects(page.raw)))
        self._room = MAX_SHAPES
        self._collect(shapes, self.upright, 0)
        self.links = list(self._links(page))

    def place(self, left: float, bottom: float, right: float, top: float) -> Box:
        return Box(*self.upright.on_rect(left, bottom, right, top))

    def _collect(self, shapes: Iterator[Any], matrix: pypdfium2.PdfMatrix, depth: int) -> None:
        left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
        for shape in shapes:
            kind = pdfium.FPDFPageObj_GetType(shape)
            if kind == pdfium.FPDF_PAGEOBJ_TEXT or not self._room:
                continue
            if kind == pdfium.FPDF_PAGEOBJ_FORM:
                if depth < _MAX_FORM_DEPTH:
                    self._collect_form(shape, matrix, depth)
            elif pdfium.FPDFPageObj_GetBounds(shape, left, bottom, right, top):
                self._room -= 1
                box = Box(*matrix.on_rect(left.value, bottom.value, right.value, top.value))
                if kind == pdfium.FPDF_PAGEOBJ_IMAGE:
                    self.images.append(box)
                self._add(box, kind != pdfium.FPDF_PAGEOBJ_PATH or _is_filled(shape), _is_stroked(shape))

    def _collect_form(self, form: Any, matrix: pypdfium2.PdfMatrix, depth: int) -> None:
        inner = pdfium.FS_MATRIX()
        pdfium.FPDFPageObj_GetMatrix(form, inner)
        shapes = (pdfium.FPDFFormObj_GetObject(form, index) for index in range(pdfium.FPDFFormObj_CountObjects(form)))
        self._collect(shapes, pypdfium2.PdfMatrix.from_raw(inner).multiply(matrix), depth + 1)

    def _add(self, box: Box, filled: bool, stroked: bool) -> None:
        width, height = box.right - box.left, box.bottom - box.top
        if not (filled or stroked):
            return
        if height < 2.5 and width > 8:
            self.rules.append(box)
        elif height < 1.2 and width > 2.5:
            self.strokes.append(box)
        elif 2 < width < 8 and abs(width - height) < 1:
            self.dots.append(box)
        if filled and min(width, height) > 4:
            self.backgrounds.append(box)

    def _links(self, page: pypdfium2.PdfPage) -> Iterator[tuple[Box, str]]:
        position, link, rect = c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
        quad = pdfium.FS_QUADPOINTSF()
        while position.value < MAX_SHAPES and pdfium.FPDFLink_Enumerate(page.raw, position, link):
            action = pdfium.FPDFLink_GetAction(link)
            length = pdfium.FPDFAction_GetURIPath(page.pdf.raw, action, None, 0) if action else 0
            if length < 2 or not pdfium.FPDFLink_GetAnnotRect(link, rect):
                continue
            buffer = create_string_buffer(length)
            pdfium.FPDFAction_GetURIPath(page.pdf.raw, action, buffer, length)
            target = buffer.value.decode("utf-8", "replace").strip()
            quads = pdfium.FPDFLink_CountQuadPoints(link)
            if quads < 2:
                yield self.place(rect.left, rect.bottom, rect.right, rect.top), target
                continue
            for index in range(min(quads, 20)):  # A link over several lines has a box for each.
                pdfium.FPDFLink_GetQuadPoints(link, index, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                yield self.place(min(xs), min(ys), max(xs), max(ys)), target


def is_white(red: int, green: int, blue: int) -> bool:
    return min(red, green, blue) >= 250


def _is_filled(path: Any) -> bool:
    fill, stroke = c_int(), c_int()
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    pdfium.FPDFPageObj_GetFillColor(path, red, green, blue, alpha)
    return bool(fill.value and alpha.value) and not is_white(red.value, green.value, blue.value)


def _is_stroked(path: Any) -> bool:
    fill, stroke = c_int(), c_int()
    pdfium.FPDFPath_GetDrawMode(path, fill, stroke)
    return bool(stroke.value)
