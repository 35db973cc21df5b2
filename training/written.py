"""The invented, model-written and model-labelled lists and CVs in `written/`. Its README gives the notation."""

import re
from collections.abc import Iterator
from pathlib import Path

from cvformat.extract.fields.reading import Field
from cvformat.extract.structure.entry import CATEGORIES
from cvformat.model import Name, Span, Style, Text
from training.example import Example, InventedList, Typed

FOLDER = Path(__file__).with_suffix("")
_FIELDS = {"a": "author", "e": "editor", "t": "title", "v": "venue", "tag": "tag", "s": "series", "d": "date"}
_FIELDS |= {"vol": "volume", "i": "issue", "p": "pages", "pub": "publisher", "at": "place", "k": "genre", "n": "note"}
_KINDS = dict(zip("JCPMBHTRXVG?ESDK", CATEGORIES, strict=False))
_NO_WORKS = {"edu": "education", "job": "employment"} | {name: name for name in ("grant", "prize", "other")}
_STATUSES = {"": "", "press": "in press", "submitted": "submitted", "prep": "in preparation"}
_STYLES = {"_": Style.ITALIC, "~": Style.BOLD}
_SIGN = re.compile(r"(\{\w+ |[{}_~⟦⟧])")
_OPENING = re.compile(r"<(\w+) ?(\w*)> (?:\{m ([^}]*)\} ?)?")


def read_written() -> list[list[InventedList]]:
    """Each whole CV as its sections, and each single list as a CV of one."""
    documents: list[list[InventedList]] = []
    for path in sorted(FOLDER.glob("*.txt")):
        first, *whole = re.split(r"(?m)^% .*\n", path.read_text("utf-8"))
        documents += [[each] for each in _lists(first)] + [list(_lists(text)) for text in whole]
    return documents


def _lists(text: str) -> Iterator[InventedList]:
    for block in re.split(r"(?m)^= ", "|\n" + text):
        head, *lines = filter(None, block.splitlines())
        heading, _, family = (part.strip() for part in head.rpartition("|"))
        items: list[Typed | Text | str] = []
        for line in lines:
            if line.startswith(("! ", "== ")):
                text_ = parse_entry(line.partition(" ")[2]).text
                items.append(text_ if line[0] == "!" else text_.plain)
            else:
                items.append(_typed(line))
        if items:
            yield InventedList(heading, Name(family=family) if family else None, items)


def _typed(line: str) -> Typed:
    opening = _OPENING.match(line)
    if not opening:
        raise ValueError(f"an entry without a kind: {line}")
    kind, status, marker = (group or "" for group in opening.groups())
    example = parse_entry(line[opening.end() :])
    if kind in _NO_WORKS:
        return Typed(example, (_NO_WORKS[kind],), None, marker)
    categories = [_KINDS[letter] for letter in kind] + ["article-newspaper"] * ("G" in kind)
    return Typed(example, tuple(categories), _STATUSES[status] if kind[0] not in "KSD" else None, marker)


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
