"""What the source said last time: the state file, and the marks in a .bib that stand in for a lost one."""

from __future__ import annotations

import json
import re
import textwrap
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cvformat.formats import codec
from cvformat.formats.private import is_local, public
from cvformat.model import CvformatError, Location, Origin, Report, Work

VERSION = 1
MARKS = "% cvformat sync has seen:"

_MARK_LINE = re.compile(rf"^{MARKS}(.*)", re.MULTILINE)
_WITH_SLASH = re.compile(r"(?<![^\s(<])[^\s/\\(<]*+[/\\]\S*+")
_OWN = ("entry", "deleted", "gone", "text", "marked")  # Beside the fields of the work.
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True, slots=True, kw_only=True)
class Tracked:
    """One work of the source as it was last read, and its entry in the list."""

    work: Work
    text: str = ""  # As a CV has it. A bibliography has only fields.
    key: str = ""  # Of the entry.
    deleted: bool = False  # From the list.
    gone: bool = False  # From the source.
    marked: Origin | None = None  # The text and its fields as the user has marked them on the review page.

    @classmethod
    def of(cls, work: Work) -> Tracked:
        origin = work.origins[0] if work.origins else Origin()
        return cls(work=public(work), text=_without_paths(origin.text) if origin.fields else "")


@dataclass(frozen=True, slots=True)
class State:
    tracked: tuple[Tracked, ...] = ()
    marks: int = 0  # How many the list had. Any more are of a run that did not get to write its state.


def _without_paths(text: str) -> str:
    """The text, at its length, without paths of this machine: they have no place in a file that is shared."""
    return _WITH_SLASH.sub(lambda word: " " * len(word[0]) if is_local(word[0]) else word[0], text)


def dump_state(state: State) -> bytes:
    """JSON with one value a line, so that a diff shows what the source changed."""
    items = []
    for each in state.tracked:
        own = {"entry": each.key, "deleted": each.deleted, "gone": each.gone, "text": each.text}
        marked = each.marked and [_without_paths(each.marked.text), *each.marked.fields]
        values = own | {"marked": marked} | codec.dump(each.work)
        lines = (f'  "{name}": {_encode(value)}' for name, value in values.items() if value or name not in _OWN)
        items.append(" {\n" + ",\n".join(lines) + "\n }")
    body = ",\n".join(items)
    return f'{{"cvformat-sync": {VERSION}, "marks": {state.marks}, "works": [\n{body}\n]}}\n'.encode("utf-8", "replace")


def load_state(data: bytes, at: Location, report: Report) -> State:
    try:
        values = json.loads(data)
        if values["cvformat-sync"] > VERSION:
            raise CvformatError("unknown-version", "a later release of cvformat wrote it", at, "upgrade cvformat")
        return State(tuple(map(_tracked, values["works"])), codec.load(int, values["marks"], "marks", []))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        report.warn("damaged-state", "it cannot be read", at, "the entries are matched anew, and keep their values")
        return State()


def _tracked(values: dict[str, Any]) -> Tracked:
    key, deleted, gone, text, marked = (values.pop(name, "") for name in _OWN)
    origin = None
    if marked:
        origin = Origin(text=str(marked[0]), fields=tuple((str(n), int(a), int(b)) for n, a, b in marked[1:]))
    work = codec.load(Work, values, "$", [])
    return Tracked(work=work, text=str(text), key=str(key), deleted=bool(deleted), gone=bool(gone), marked=origin)


def mark_of(each: Tracked) -> str:
    """Enough of a work's title to know it again, so that a deleted entry stays deleted if the state is lost."""
    letters = "".join(filter(str.isalnum, (each.work.title.plain or each.text).casefold()))
    return f"{zlib.crc32(letters.encode()):08x}"[:6]


def read_marks(text: str) -> list[str]:
    return " ".join(_MARK_LINE.findall(text)).split()


def write_marks(marks: Iterable[str]) -> str:
    return "\n".join(f"{MARKS} {line}" for line in textwrap.wrap(" ".join(marks), 90))
