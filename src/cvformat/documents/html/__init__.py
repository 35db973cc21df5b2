"""Reads a web page as a browser shows it."""

from cvformat.documents.document import Document
from cvformat.documents.html.layout import Layout
from cvformat.documents.html.tree import parse
from cvformat.documents.templates import split_front_matter, without_template_tags
from cvformat.model import Report
from cvformat.source import Source


def read(source: Source, report: Report) -> Document:
    meta, html = split_front_matter(source.text)
    layout = Layout(parse(without_template_tags(html, source, report), source, report), source)
    return Document(lines=layout.composer.lines(), meta=(*meta, *layout.meta))
