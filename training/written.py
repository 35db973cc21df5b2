"""The invented, model-written and model-labelled lists in `written/`. Its README gives the notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cvformat.extract.tagger import Field
from cvformat.model import Span, Style, Text
from training.example import Example

FOLDER = Path(__file__).with_suffix("")
_FIELDS = {"a": "author", "e": "editor", "t": "title", "v": "venue", "tag": "tag", "s": "series", "d": "date"}
_FIELDS |= {"vol": "volume", "i": "issue", "p": "pages", "pub": "publisher", "at": "place", "k": "genre", "n": "note"}
_STYLES = {"_": Style.ITALIC, "~": Style.BOLD}
_SIGN = re.compile(r"(\{\w+ |[{}_~⟦⟧])")


@dataclass(frozen=True)
class WrittenList:
    heading: str
    owner: str
    items: list[Example | Text] = field(default_factory=list)  # Entries, and lines that belong to none.

    @property
    def entries(self) -> list[Example]:
        return [item for item in self.items if isinstance(item, Example)]


def read_written() -> Iterator[WrittenList]:
    text = "\n".join(path.read_text("utf-8") for path in sorted(FOLDER.glob("*.txt")))
    for block in re.split(r"(?m)^= ", text)[1:]:
        head, *lines = filter(None, block.splitlines())
        heading, _, owner = head.rpartition("|")
        items = [parse_entry(line[2:]).text if line.startswith("! ") else parse_entry(line) for line in lines]
        yield WrittenList(heading.strip(), owner.strip(), items)


def parse_entry(line: str) -> Example:
    plain, style, link, opened = "", Style.NONE, "", None
    spans, fields = [], []
    for piece in _SIGN.split(line.replace("⏎", "\n").replace("⇥", "\t")):
        if piece in _STYLES:
            style ^= _STYLES[piece]
        elif piece in ("⟦", "⟧"):
            link = f"https://example.org/{len(plain)}" * (piece == "⟦")
        elif piece == "}" and opened:
            fields.append(opened._replace(end=len(plain)))
            opened = None
        elif piece.startswith(("{", "}")):
            if opened or piece[1:-1] not in _FIELDS:
                raise ValueError(f"unexpected {piece!r} in: {line}")
            opened = Field(_FIELDS[piece[1:-1]], len(plain), 0)
        else:
            spans.append(Span(len(plain), len(plain) + len(piece), style, link))
            plain += piece
    if opened or style or link:
        raise ValueError(f"a field, style or link is left open in: {line}")
    return Example(Text(plain, tuple(spans)), tuple(fields))
