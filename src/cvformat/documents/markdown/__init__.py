"""Reads Markdown as written for Jekyll, Hugo, Quarto, pandoc and GitHub."""

import re

from cvformat.documents.document import Document
from cvformat.documents.front_matter import split_front_matter, title_and_author, with_text_blocks
from cvformat.documents.html.layout import Layout
from cvformat.documents.html.tree import parse
from cvformat.documents.markdown.syntax import parser
from cvformat.documents.markdown.to_html import to_html
from cvformat.documents.templates import without_template_tags
from cvformat.model import Report
from cvformat.source import Source

_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|\{::comment\}.*?(?:\{:/\w*\}|\Z)", re.S | re.I
)
_TIGHT_HEADING = re.compile(r"(#{2,6}|#(?=[^\W\d_](?!.*(?i:equal|author|contrib))))(?=[^#\s])")
_PASTED_MARK = re.compile(r"\A( *(?:#{1,6}|[-*+]|\d{1,3}[.)]))\xa0")  # With a no-break space after it.
_END_TAG = re.compile(r"</(\w+)")
_GONE = "\x00"  # Stands for what was taken out, so that a line with nothing else on it does not count as empty.


def read(source: Source, report: Report) -> Document:
    settings, text = split_front_matter(source, report)
    text = with_text_blocks(settings, text, source).replace(_GONE, "")
    styles = "".join(match[0] for match in _UNSEEN.finditer(text) if (match[1] or "").lower() == "style")
    text = _UNSEEN.sub(_taken_out, text)
    lines, numbers = [], []
    for number, line in enumerate(without_template_tags(text, source, report).split("\n"), 1):
        if _GONE not in line or line.replace(_GONE, "").strip():
            line = _PASTED_MARK.sub(r"\1 ", line.replace(_GONE, ""))
            lines.append(f"{match[0]} {line[match.end() :]}" if (match := _TIGHT_HEADING.match(line)) else line)
            numbers.append(number)
    html = to_html(parser().parse("\n".join(lines), {"closed": set(_END_TAG.findall(text.lower()))}), numbers)
    layout = Layout(parse(styles + html, source, report), source, converted=True)
    return Document(lines=layout.composer.lines(), meta=(*title_and_author(settings), *layout.meta))


def _taken_out(match: re.Match[str]) -> str:
    """What never ends is left for the HTML parser to report."""
    return _GONE + f"\n{_GONE}" * match[0].count("\n") if match[0].endswith((">", "}")) else match[0]
