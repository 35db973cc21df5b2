"""A file's text to its blocks.

A sound entry is read with one pattern, in a third of the time that bibtexparser takes. bibtexparser divides all other
text: `@string`, `@preamble`, comments, and the entries that `scanner` must repair.
"""

import re
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from cvformat.model import Location
from cvformat.source import Source

_HEADER = re.compile(r"@(\w*)[ \t]*[{(]")
_SOUND_HEADER = re.compile(r"[ \t]*+(@(?!(?i:comment|string|preamble))([A-Za-z]++)\{)\s*+([^\s,{}\"%=@，]++)\s*+,")
_NEXT_HEADER = re.compile(r"\n[ \t]*+@")
# Braces six deep, so that no text is tried more often than that.
_INSIDE = reduce(lambda inner, _: rf"[^{{}}]*+(?:\{{{inner}\}}[^{{}}]*+)*+", range(5), "[^{}]*+")
PART = re.compile(rf"\{{({_INSIDE})\}}|\"([^\"{{}}]*+(?:\{{{_INSIDE}\}}[^\"{{}}]*+)*+)\"|([0-9]++|[A-Za-z][\w:.-]*+)")
_JOINED = r"((?:\s*+#\s*+(?:" + re.sub(r"\((?!\?)", "(?:", PART.pattern) + "))*+)"
# The last group is all that follows the fields.
_FIELD = re.compile(rf"\s*+([A-Za-z][\w:.+-]*+)\s*+=\s*+(?:{PART.pattern}){_JOINED}\s*+(?:,|(?=\}}))|(.++)", re.DOTALL)
_CLOSER = re.compile(r"\s*+\}(?![\s,]*+[\w-]++\s*+=)")


class Block(NamedTuple):
    type: str
    start: int
    body: int  # Just after the opening delimiter.
    end: int  # As far as it could be read.
    at: Location
    closed: bool
    key: str = ""
    # Of a sound entry: each name, the first part of its value in braces, in quotes or bare, and the parts joined to it.
    fields: list[tuple[str, str, str, str, str, str]] | None = None


def split(text: str, source: Source) -> Iterator[Block]:
    position, line = 0, 1
    starts = [0, *(match.start() + 1 for match in _NEXT_HEADER.finditer(text))]
    for first, limit in zip(starts, [*starts[1:], len(text)], strict=True):
        header = _SOUND_HEADER.match(text, first, limit)
        fields = _FIELD.findall(text, header.end(), limit) if header else []
        if not (header and fields and (closer := _CLOSER.match(rest := fields.pop()[-1]))):
            continue
        start, body = header.span(1)
        if text.find("@", position, start) >= 0:
            yield from _split_by_library(text[position:start], position, line, source)
        line += text.count("\n", position, start)
        position = limit - len(rest) + closer.end()
        yield Block(header[2].lower(), start, body, position, source.at(line), True, header[3], fields)
        line += text.count("\n", start, position)
    if text.find("@", position) >= 0:
        yield from _split_by_library(text[position:], position, line, source)


def _split_by_library(text: str, offset: int, line: int, source: Source) -> Iterator[Block]:
    """The blocks of a part of the file, which starts at this offset and on this line."""
    import logging

    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    logger = logging.getLogger("bibtexparser")
    if not logger.handlers:  # It logs each block that it cannot read, which we then read and report ourselves.
        logger.addHandler(logging.NullHandler())
    end = counted = 0
    for block in parse_string(text, parse_stack=[]).blocks:
        start = text.find(block.raw or "", end)
        end = start + len(block.raw or "")
        header = _HEADER.match(text, start)
        if not header or isinstance(block, model.ImplicitComment):
            continue
        line, counted = line + text.count("\n", counted, start), start
        closed = (
            bool(block.fields) if isinstance(block, model.Entry) else not isinstance(block, model.ParsingFailedBlock)
        )
        yield Block(header[1].lower(), offset + start, offset + header.end(), offset + end, source.at(line), closed)
