"""A short notation for a document's lines, in which the tests of the readers state what a person sees."""

from cvformat.documents.document import Break
from cvformat.model import Report, Style
from cvformat.source import Source

_TAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u", Style.SUPERSCRIPT: "sup", Style.SUBSCRIPT: "sub"}
_STARTS = {Break.WRAP: "wrap", Break.LINE: "line", Break.BLOCK: "block", Break.ITEM: "item"}


def read(reader, text):
    return reader.read(Source(text, "cv"), Report())


def styled(line):
    """The text of a line, with "<b>…</b>" around styles and "<…|target>" around links."""
    parts = []
    for text, span in line.text.runs():
        for style, tag in _TAGS.items():
            text = f"<{tag}>{text}</{tag}>" if span.style & style else text
        parts.append(f"<{text}|{span.link}>" if span.link else text)
    return "".join(parts)


def texts(reader, text):
    return [styled(line) for line in read(reader, text).lines]


def outline(reader, text):
    """Each line as "item 3.: text", "wrap: text" or "h2: text"."""
    return [
        f"{f'h{line.heading}' if line.heading else _STARTS[line.start]} {line.marker}".strip() + f": {line.text}"
        for line in read(reader, text).lines
    ]


def blocks(reader, text):
    """Each block with its marker, its wrapped lines joined by a space and its other lines by " / "."""
    found = []
    for line in read(reader, text).lines:
        if line.start >= Break.BLOCK or not found:
            found.append(f"{line.marker} {line.text}".strip())
        else:
            found[-1] += f" {line.text}" if line.start is Break.WRAP else f" / {line.text}"
    return found


def warnings(reader, content):
    report = Report()
    reader.read(Source(content, "cv"), report)
    return report.diagnostics


ENTRIES = [
    "Okafor, A., Lind, J., and Berg, K. (2021). Moss on the northern faces of old walls in three harbour towns. "
    "Journal of Damp Places, 12(3), 101-119.",
    "Lind, J., and Okafor, A. (2019). Why ferns avoid lime, and what grows there instead of them. "
    "Fern Letters, 4, 33-41.",
    "Berg, K., Okafor, A., Sato, M., and Reyes, P. (2018). A census of the lichens on slate roofs, with notes on "
    "their rate of growth. Roof Ecology, 7(1), 1-28.",
    "Okafor, A. (2016). Reeds and rushes of the lower river, as the ferrymen knew them. Wetland Review, 30, 5-9.",
]
