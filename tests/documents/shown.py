"""A short notation for a document's lines, in which the tests of the markup readers state what a person sees."""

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
