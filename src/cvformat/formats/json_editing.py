"""Changing CSL-JSON or native JSON in place: only the values that must say something else are written."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from cvformat.formats.json_text import keep_decomposed
from cvformat.formats.splices import line_end
from cvformat.model import CvformatError, Work

_decode = json.JSONDecoder(strict=False).raw_decode
_GAP = re.compile(r"[\s,:\ufeff]*+")
_SPELLINGS = {"container-title-short": "journalAbbreviation", "title-short": "shortTitle"}  # The older one goes too.


class _Member(NamedTuple):
    name: str  # Empty in an array.
    start: int
    value: int
    end: int


def edit(
    text: str,
    old: Sequence[Work],
    changes: Mapping[int, Work | None],
    added: Sequence[Work],
    write: Callable[[Sequence[Work]], str],
) -> str:
    """The text, whose works are `old`, with those at some indexes changed or removed and others added at the end."""
    newline = line_end(text)
    start, end = _array(text)
    array = text[start:end]
    members = _members(array)
    works = [member for member in members if array[member.value] == "{"]
    revised: dict[_Member, str | None] = {}
    for index, new in changes.items():
        revised[works[index]] = None
        if new:
            before, after = (json.loads(_items(write([work]))[0]) for work in (old[index], new))
            revised[works[index]] = _revised(array[works[index].start : works[index].end], before, after)
    items = [item.replace("\n", newline) for item in _items(write(added))] if added else []
    if items and not members:
        array = f"[{newline}{' ' * (len(items[0].rpartition(newline)[2]) - 1)}{newline}]"
    return text[:start] + _rebuilt(array, members, revised, items) + text[end:]


def _skip(text: str, position: int) -> int:
    return gap.end() if (gap := _GAP.match(text, position)) else position


def _members(text: str) -> list[_Member]:
    """Those of the array or object that the text is."""
    opener = _skip(text, 0)
    members, start = [], _skip(text, opener + 1)
    while text[start] not in "]}":
        name, value = _decode(text, start) if text[opener] == "{" else ("", start)
        value = _skip(text, value)
        members.append(_Member(name, start, value, _decode(text, value)[1]))
        start = _skip(text, members[-1].end)
    return members


def _array(text: str) -> tuple[int, int]:
    """Where the array of works starts and ends."""
    if text[_skip(text, 0)] == "[":
        return _skip(text, 0), text.rindex("]") + 1
    for member in _members(text):
        if member.name in ("works", "items", "references") and text[member.value] == "[":
            return member.value, member.end
    raise CvformatError("cannot-edit", "the JSON has no array of works", hint="put the items between [ and ]")


def _items(text: str) -> list[str]:
    array = text[slice(*_array(text))]
    return [array[member.start : member.end] for member in _members(array)]


def _revised(text: str, before: dict[str, Any], after: dict[str, Any]) -> str:
    """What differs between two objects is changed in the text of a third."""
    members = _members(text)
    revised: dict[_Member, str | None] = {}
    added = []
    for name in before | after:
        was, now = before.get(name), after.get(name)
        if was == now:
            continue
        revised |= {member: None for member in members if member.name in (name, _SPELLINGS.get(name))}
        member = next((member for member in members if member.name == name), None)
        value = keep_decomposed(json.dumps(now, ensure_ascii=False))
        if member and name == "custom" and now and text[member.value] == "{":
            value = _revised(text[member.value : member.end], was or {}, now)
        if member and now is not None:
            revised[member] = text[member.start : member.value] + value
        elif now is not None:
            added.append(f"{json.dumps(name)}: {value}")
    return _rebuilt(text, members, revised, added)


def _rebuilt(text: str, members: list[_Member], revised: Mapping[_Member, str | None], added: list[str]) -> str:
    """An array or object with some members replaced or removed, and others added. Each keeps the space before it."""
    close = members[-1].end if members else max(len(text[:-1].rstrip("\r\n")), 1)
    spaces = [text[len(text[: member.start].rstrip()) : member.start] for member in members[:1]] or [text[1:close]]
    spaces += [text[one.end : two.start].partition(",")[2] for one, two in pairwise(members)]
    values = [revised.get(member, text[member.start : member.end]) for member in members]
    kept = [space + value for space, value in zip(spaces, values, strict=False) if value is not None]
    return text[0] + ",".join(kept + [spaces[-1] + value for value in added]) + text[close:]
