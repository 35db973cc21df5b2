"""Plain text, one entry a line."""

from dataclasses import replace

from cvformat.model import Report, Text
from cvformat.styling.blocks import Block, ListEntry
from cvformat.styling.options import Options
from cvformat.styling.targets import whole


def write(block: Block, options: Options, report: Report) -> str:
    paragraphs = []
    for part in block:
        widths = [max(map(len, column)) for column in zip(*part.table, strict=True)]
        rows = ("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in part.table)
        paragraphs += [part.heading, "\n".join((*rows, *map(_line, part.entries))), part.legend.plain]
    return "\n".join(f"{paragraph}\n" for paragraph in paragraphs if paragraph)


def inline(text: Text) -> str:
    return text.plain


def _line(entry: ListEntry) -> str:
    if entry.markup is not None:
        return entry.markup
    links = [f"{link.name}: {link.url}" for link in entry.links]
    text = whole(replace(entry, links=()) if links else entry).plain.replace(" \n", "\n").replace("\n", " ")
    return " ".join(filter(None, (entry.label.plain, text, *links)))
