"""Reads a web page as a browser shows it."""

from cvformat.documents.document import Document
from cvformat.documents.front_matter import split_front_matter, title_and_author
from cvformat.documents.html.layout import Layout
from cvformat.documents.html.tree import Element, parse
from cvformat.documents.templates import without_template_tags
from cvformat.model import Report
from cvformat.source import Source


def read(source: Source, report: Report) -> Document:
    settings, html = split_front_matter(source, report)
    root = parse(without_template_tags(html, source, report), source, report)
    layout = Layout(root, source)
    meta = (*title_and_author(settings), *layout.meta)
    return Document(lines=layout.composer.lines(), meta=meta, bibtex=_bibtex(layout.elements, source))


def _bibtex(elements: list[Element], source: Source) -> Source | None:
    """The page's blocks of BibTeX, each on its own line of the page."""
    parts, line = [], 1
    for node in elements:
        if node.tag in ("pre", "textarea") and node.line >= line:
            text = node.text() + "\n"
            if text.lstrip().startswith("@"):
                parts.append("\n" * (node.line - line) + text)
                line = node.line + text.count("\n")
    return Source("".join(parts), source.name) if parts else None
