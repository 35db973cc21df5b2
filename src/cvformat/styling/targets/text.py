"""Plain text, one entry a line."""

from dataclasses import replace

from cvformat.model import Report
from cvformat.styling.blocks import Block, Entry
from cvformat.styling.options import Options
from cvformat.styling.targets import whole


def write(block: Block, options: Options, report: Report) -> str:
    paragraphs = []
    for group in block:
        paragraphs += [group.heading, "\n".join(map(_line, group.entries)), group.legend.plain]
    return "\n".join(f"{paragraph}\n" for paragraph in paragraphs if paragraph)


def _line(entry: Entry) -> str:
    links = [f"{link.name}: {link.url}" for link in entry.links]
    text = whole(replace(entry, links=()) if links else entry).plain.replace(" \n", "\n").replace("\n", " ")
    return " ".join(filter(None, (entry.label.plain, text, *links)))
