"""A file's text to its blocks.

bibtexparser splits it. Entries in the layout that programs write need none of its care, and it would spend a fifth of
a conversion's time on them, so they are taken with one pattern and it gets the text between them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cvformat.model import Location
from cvformat.source import Source

_HEADER = re.compile(r"@(\w*)[ \t]*[{(]")
_BRACED = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"  # Three deep, so no text is tried more often than that.
_NAME, _VALUE, _END = r"[A-Za-z][\w-]*+", rf"{_BRACED}|\w++", r"(?:,|(?=\s*+\}))"
_FIELD = re.compile(rf"(\s*+)({_NAME})[ \t]*+=[ \t]*+({_VALUE})")
_PLAIN_ENTRY = re.compile(
    r"^@(?!(?i:comment|string|preamble))([A-Za-z]++)\{([^\s,{}\"%=@]++),"
    rf"((?:\s*+{_NAME}[ \t]*+=[ \t]*+(?:{_VALUE}){_END})++)\s*+\}}",
    re.MULTILINE,
)

Fields = list[tuple[str, str, int]]  # Name, value and line.


class Block(NamedTuple):
    type: str
    start: int
    body: int  # Just after the opening delimiter.
    end: int  # As far as it could be read.
    at: Location
    key: str
    fields: Fields | None  # None where they could not be read.


def split(text: str, source: Source) -> Iterator[Block]:
    position, line = 0, 1
    for entry in _PLAIN_ENTRY.finditer(text):
        start = entry.start()
        yield from _split_by_library(text[position:start], position, line, source)
        line += text.count("\n", position, start)
        fields = _fields(entry[3], line)
        yield Block(entry[1].lower(), start, entry.start(2), entry.end(), source.at(line), entry[2], fields)
        position = entry.end()
        line += text.count("\n", start, position)
    yield from _split_by_library(text[position:], position, line, source)


def _fields(body: str, line: int) -> Fields:
    fields = []
    for space, name, value in _FIELD.findall(body):
        line += space.count("\n")
        fields.append((name, value, line))
        line += value.count("\n")
    return fields


def _split_by_library(text: str, offset: int, line: int, source: Source) -> Iterator[Block]:
    """The blocks of a part of the file, which starts at this offset and on this line."""
    if "@" not in text:
        return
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
        key, fields = "", None
        if isinstance(block, model.Entry):
            first = (block.start_line or 0) - line
            key, fields = block.key, [(f.key, f.value, (f.start_line or 0) - first) for f in block.fields]
        yield Block(
            header[1].lower(), offset + start, offset + header.end(), offset + end, source.at(line), key, fields
        )
