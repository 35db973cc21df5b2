"""Small PDFs, written operator by operator (ISO 32000-1). Places are in points from the top left corner."""

import textwrap

SIZE, LEADING, LEFT = 10, 12, 72
CHARACTER = 6  # The width of every glyph at SIZE.
FONTS = {
    "roman": "Serif-Regular",
    "bold": "Serif-Bold",
    "italic": "Serif-Italic",
    "mono": "CourierNew",
    "icons": "FontAwesome",
}
_WIDTH, _HEIGHT = 612, 792
_GLYPHS = {"ﬁ": "\x01", "ﬂ": "\x03", "ˇ": "\x04", "ı": "\x05"}
_ENCODING = "<< /BaseEncoding /WinAnsiEncoding /Differences [1 /fi 3 /fl /caron /dotlessi 14 /unnamed 64 /other] >>"


class Page:
    def __init__(self):
        self.operators, self.links = [], []
        self.y = 120  # The next baseline.

    def text(self, x, y, text, font="roman", size=SIZE, *, setting="", link=""):
        """Draws at one place, and gives the x at which the text ends."""
        codes = text.translate(str.maketrans(_GLYPHS)).encode("cp1252").hex()
        self.operators.append(f"q BT /{font} {size} Tf {setting} {x} {_HEIGHT - y} Td <{codes}> Tj ET Q")
        end = x + len(text) * CHARACTER * size / SIZE
        if link:
            box = f"{x} {_HEIGHT - y - 2} {end} {_HEIGHT - y + size}"
            self.links.append(f"<< /Subtype /Link /Rect [{box}] /A << /S /URI /URI ({link}) >> >>")
        return end

    def line(self, *runs, x=LEFT, gap=0):
        """Draws the next line. A run is its text, or the text with the further arguments of `text`."""
        self.y += gap
        for run in runs:
            x = self.text(x, self.y, *([run] if isinstance(run, str) else run))
        self.y += LEADING
        return self

    def paragraph(self, text, *, x=LEFT, hang=0, width=72, gap=0):
        """Wraps a text at `width` characters. Later lines start `hang` characters further right, or left if below 0."""
        first, later = " " * max(-hang, 0), " " * max(hang, 0)
        self.y += gap
        for line in textwrap.wrap(text, width, initial_indent=first, subsequent_indent=later, break_on_hyphens=False):
            self.line(line.lstrip(), x=x + CHARACTER * (len(line) - len(line.lstrip())))
        return self

    def box(self, x, y, width, height):
        self.operators.append(f"{x} {_HEIGHT - y - height} {width} {height} re f")
        return self

    def picture(self):
        """Covers the page, as a scan does."""
        self.operators.append(f"q {_WIDTH} 0 0 {_HEIGHT} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q")
        return self


def made(*pages, info="", trailer=""):
    widths = " ".join(["600"] * 256)
    fonts = " ".join(
        f"/{name} << /Subtype /Type1 /BaseFont /{base} /FirstChar 0 /LastChar 255 /Widths 3 0 R "
        f"/Encoding {_ENCODING} >>"
        for name, base in FONTS.items()
    )
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 {_WIDTH} {_HEIGHT}] >>",
        f"[{widths}]",
        f"<< /Font << {fonts.replace('/Subtype', '/Type /Font /Subtype')} >> >>",
    ]
    for page in pages:
        content = "\n".join(page.operators)
        objects += [
            f"<< /Type /Page /Parent 2 0 R /Resources 4 0 R /Contents {len(objects) + 2} 0 R "
            f"/Annots [{' '.join(page.links)}] >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    objects.append(f"<< {info} >>")
    data, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    end = (
        f"trailer\n<< /Size {count} /Root 1 0 R /Info {len(objects)} 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    )
    return f"{data}xref\n0 {count}\n{index}{end}".encode()
