"""What the source said last time: the state file, and the marks in the list that stand in for a lost one."""

from __future__ import annotations

import json
import re
import textwrap
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cvformat.formats import codec
from cvformat.formats.extras import SYNC_MARKS, in_order
from cvformat.formats.private import is_local, public
from cvformat.model import CvformatError, Extra, Location, Origin, Report, Work

VERSION = 1
MARKS = "% cvformat sync has seen:"

_MARK_LINE = re.compile(rf"^{MARKS}(.*)", re.MULTILINE)
_WITH_SLASH = re.compile(r"(?<![^\s(<])[^\s/\\(<]*+[/\\]\S*+")
_OWN = ("entry", "deleted", "gone", "text", "under", "marked")  # Beside the fields of the work.
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass(frozen=True, slots=True, kw_only=True)
class Tracked:
    """One work of the source as it was last read, and its entry in the list."""

    work: Work
    text: str = ""  # As a CV has it. A bibliography has only fields.
    key: str = ""  # Of the entry.
    deleted: bool = False  # From the list.
    gone: bool = False  # From the source.
    under: str = ""  # The heading that it was read under, where the reader has missed its own.
    marked: Origin | None = None  # The text and its fields as the user has marked them on the review page.

    @classmethod
    def of(cls, work: Work) -> Tracked:
        origin = work.origins[0] if work.origins else Origin()
        return cls(work=public(work), text=_without_paths(origin.text) if origin.fields else "")


@dataclass(frozen=True, slots=True)
class State:
    tracked: tuple[Tracked, ...] = ()
    marks: int = 0  # How many the list had. Any more are of a run that did not get to write its state.
    suffix: str = ""  # Of the source's file.


def _without_paths(text: str) -> str:
    """The text, at its length, without paths of this machine: they have no place in a file that is shared."""
    return _WITH_SLASH.sub(lambda word: " " * len(word[0]) if is_local(word[0]) else word[0], text)


def dump_state(state: State) -> bytes:
    """JSON with one value a line, so that a diff shows what the source changed."""
    items = []
    for each in state.tracked:
        own = {"entry": each.key, "deleted": each.deleted, "gone": each.gone, "text": each.text}
        marked = each.marked and [_without_paths(each.marked.text), *each.marked.fields]
        values = own | {"under": each.under, "marked": marked} | codec.dump(each.work)
        lines = (f'  "{name}": {_encode(value)}' for name, value in values.items() if value or name not in _OWN)
        items.append(" {\n" + ",\n".join(lines) + "\n }")
    head = f'"cvformat-sync": {VERSION}, "marks": {state.marks}, "suffix": {_encode(state.suffix)}'
    return ("{" + head + ', "works": [\n' + ",\n".join(items) + "\n]}\n").encode("utf-8", "replace")


def load_state(data: bytes, at: Location, report: Report) -> State:
    try:
        values = json.loads(data)
        if values["cvformat-sync"] > VERSION:
            raise CvformatError("unknown-version", "a later release of cvformat wrote it", at, "upgrade cvformat")
        marks = codec.load(int, values["marks"], "marks", [])
        return State(tuple(map(_tracked, values["works"])), marks, str(values.get("suffix", "")))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        report.warn("damaged-state", "it cannot be read", at, "the entries are matched anew, and keep their values")
        return State()


def _tracked(values: dict[str, Any]) -> Tracked:
    key, text, under = (str(values.pop(name, "")) for name in ("entry", "text", "under"))
    deleted, gone = (bool(values.pop(name, False)) for name in ("deleted", "gone"))
    if marked := values.pop("marked", None):
        marked = Origin(text=str(marked[0]), fields=tuple((str(n), int(a), int(b)) for n, a, b in marked[1:]))
    work = codec.load(Work, values, "$", [])
    return Tracked(work=work, text=text, key=key, deleted=deleted, gone=gone, under=under, marked=marked or None)


def mark_of(each: Tracked) -> str:
    """Enough of a work's title to know it again, so that a deleted entry stays deleted if the state is lost."""
    letters = "".join(filter(str.isalnum, (each.work.title.plain or each.text).casefold()))
    return f"{zlib.crc32(letters.encode()):08x}"[:6]


def read_marks(text: str, works: Iterable[Work]) -> list[str]:
    """Those in the comments of a list's text, and those that its works carry."""
    carried = dict.fromkeys(extra.raw for work in works for extra in work.extras if extra.format == SYNC_MARKS)
    return " ".join((*_MARK_LINE.findall(text), *carried)).split()


def carrying(works: Sequence[Work], marks: Iterable[str]) -> list[Work]:
    """JSON has no comments, so the first and the last of the works hold the marks. Either may be deleted."""
    extra = Extra(format=SYNC_MARKS, name="seen", raw=" ".join(marks))
    ends = (0, len(works) - 1) if extra.raw else ()
    return [
        replace(work, extras=in_order((*work.extras, extra))) if n in ends else work for n, work in enumerate(works)
    ]


def write_marks(marks: Iterable[str]) -> str:
    return "\n".join(f"{MARKS} {line}" for line in textwrap.wrap(" ".join(marks), 90))
