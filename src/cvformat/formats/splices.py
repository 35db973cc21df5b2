"""Changing stretches of a text and leaving the rest."""

import re
from collections.abc import Iterable

Splice = tuple[int, int, str]  # What takes the place of text[start:end].


def spliced(text: str, splices: Iterable[Splice]) -> str:
    pieces, position = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        pieces += [text[position:start], new]
        position = max(position, end)
    return "".join(pieces) + text[position:]


def line_end(text: str) -> str:
    """The one that the text's first line has."""
    return found[0] if (found := re.search(r"\r\n|\r|\n", text)) else "\n"
