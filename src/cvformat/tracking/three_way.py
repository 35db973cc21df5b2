"""The three-way merge of what the source said, what it says now, and the user's list."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import PurePath
from typing import Any

from cvformat.formats.extras import in_order
from cvformat.model import Report, Work
from cvformat.tracking.pairing import Side, follow, letters, locate
from cvformat.tracking.state import State, Tracked, mark_of

AsListed = Callable[[Work], Work]  # A work as it would be read from the list, whose format may spell it otherwise.

_AUTHORS = ("authors", "authors_cut_at", "author_count")
# Fields that change together or not at all. The key is the list's own.
FIELD_GROUPS = (
    _AUTHORS,
    *((each.name,) for each in fields(Work) if each.compare and each.name not in (*_AUTHORS, "key", "extras")),
)
_BESIDE_THE_TEXT = ("links", "url", "doi", "arxiv", "legend")  # Link targets, and the notes below a list.
_LAYOUT = re.compile(r"^\W*\w?\d+[.)\]]\s|[\s\xad'\"‘’“”‐‑–—-]+")


@dataclass(slots=True)
class Merged:
    works: list[Work]  # Those of the list, in its order.
    tracked: list[Tracked] = field(default_factory=list)
    added: dict[int, Work] = field(default_factory=dict)  # By their index in `tracked`.
    changed: list[Work] = field(default_factory=list)
    gone: list[Work] = field(default_factory=list)


def merge(
    state: State, read: Sequence[Work], works: Sequence[Work], marks: list[str], as_listed: AsListed, report: Report
) -> Merged:
    """The list `works` with all that has changed in the source, from `state` to `read`, where the user let it be."""
    before, now = state.tracked, [Tracked.of(work) for work in read]
    followed = follow(before, now)
    arrivals = [index for index in range(len(now)) if index not in followed]
    slots = followed | {index: len(before) + n for n, index in enumerate(arrivals)}
    seen = Counter(marks[state.marks :])
    unseen = {slots[index] for index in arrivals if not seen or mark_of(now[index]) not in seen}
    places = locate([*before, *(now[index] for index in arrivals)], works, unseen)
    settled = [now[index] for index, slot in slots.items() if index in followed or slot in places] if arrivals else []
    copies = {(side.title, side.rest) for side in (Side(each.work) for each in settled)}
    seen -= Counter(mark_of(now[index]) for index in arrivals if seen and slots[index] in places)
    headings, reformatted = {each.work.section for each in now}, state.suffix != suffix_of(read)
    result = Merged(list(works))
    for index, each in enumerate(now):
        place = places.get(slots[index])
        entry = None if place is None else works[place]
        if index in followed:
            old = before[slots[index]]
            if _misses_heading(old, each, headings, reformatted):
                each = replace(_as_changed(old, _under_heading(old, each, reformatted), entry), under=each.work.section)
            else:
                each = _as_changed(replace(old, under="") if old.under else old, each, entry)
            if not entry and old.work.status and not each.work.status:
                _note_left_out(each, "is now published, but was deleted from the list", report)
            if place is not None and each.work is not old.work and each.work != old.work:
                result.works[place] = _merge_entry(as_listed(old.work), as_listed(each.work), works[place], report)
                result.changed += [result.works[place]] if result.works[place] is not entry else []
        elif not entry and copies and ((side := Side(each.work)).title, side.rest) in copies:
            continue  # The source has it twice, as under "Selected publications".
        elif not entry and seen and seen[mark_of(each)] > 0:
            seen[mark_of(each)] -= 1
            _note_left_out(each, "was synced before, and has been deleted from the list", report)
        elif not entry:
            result.added[len(result.tracked)] = read[index]
        result.tracked.append(linked(each, entry))
    for index in sorted(set(range(len(before))) - set(followed.values())):
        entry = works[places[index]] if index in places else None
        result.gone += [entry] if entry and not before[index].gone else []
        result.tracked.append(replace(linked(before[index], entry), gone=True))
    return result


def _note_left_out(each: Tracked, reason: str, report: Report) -> None:
    report.note("left-out", f"{each.work.title.plain[:60]!r} {reason}", hint="'cvformat review' can put it back")


def linked(each: Tracked, entry: Work | None) -> Tracked:
    key, deleted = entry.key if entry else "", entry is None
    return each if (key, deleted) == (each.key, each.deleted) else replace(each, key=key, deleted=deleted)


def suffix_of(read: Sequence[Work]) -> str:
    """That of the file from which the works were read."""
    return next((PurePath(origin.at.file).suffix.lower() for work in read for origin in work.origins), "")


def _misses_heading(old: Tracked, new: Tracked, headings: set[str], reformatted: bool) -> bool:
    """A heading that vanishes as the CV's file format changes was missed. Its works have not moved, until they do."""
    if not (old.text and old.work.section) or old.work.section in headings:
        return False
    is_unmoved = reformatted or new.work.section in ("", old.under)
    return is_unmoved and letters(old.work.section) not in map(letters, headings)


def _under_heading(old: Tracked, new: Tracked, reformatted: bool) -> Tracked:
    """The new reading with the old section. Words that another format has changed a little keep their status too."""
    was, now = old.work, new.work
    is_as_far = reformatted and (was.year, was.volume, was.pages) == (now.year, now.volume, now.pages)
    status = was.status if is_as_far or _same_words(old, new) else now.status
    return replace(new, work=replace(now, section=was.section, status=status))


def _same_words(old: Tracked, new: Tracked) -> bool:
    return bool(old.text) and (old.text == new.text or _LAYOUT.sub("", old.text) == _LAYOUT.sub("", new.text))


def _as_changed(old: Tracked, new: Tracked, entry: Work | None) -> Tracked:
    """What the source says now. Where its words are as they were, a new reading of them is no change.

    The user has seen the old reading, and let it pass or corrected it. Only one that still awaits review gives way.
    """
    was, now = old.work, new.work
    if not _same_words(old, new):
        return new
    if was == now:
        return replace(old, gone=False) if old.gone else old
    moved = bool(now.section) and letters(was.section) != letters(now.section)
    if (moved and was.status != now.status) or (entry and len(now.review) < len(entry.review)):
        return new
    names = [name for name in _BESIDE_THE_TEXT if getattr(now, name)]
    names += ["section", "type", "genre"] if moved else []
    names += ["issued"] if now.year and str(now.year) not in new.text else []  # It stands above a group.
    return replace(old, gone=False, work=replace(was, **{name: getattr(now, name) for name in names}))


def _merge_entry(was: Work, now: Work, entry: Work, report: Report) -> Work:
    """The entry with the source's changes, or the very same entry if none reaches it."""

    def takes(name: str, old: Any, new: Any, own: Any) -> bool:
        if old != new and own not in (old, new):
            message = f"in {entry.key[:60] or 'an entry'}, you and the source have both changed the {name}"
            hint = f"yours stays; the source now has {_shown(new[0]) if new else 'none'}"
            report.warn("sync-conflict", message, entry.origins[0].at, hint)
        return bool(own == old != new)

    values: dict[str, Any] = {}
    for group in FIELD_GROUPS:
        old, new, own = ([getattr(work, name) for name in group] for work in (was, now, entry))
        if takes("date" if group == ("issued",) else group[0], old, new, own):
            values |= zip(group, new, strict=True)
    for name in dict.fromkeys((extra.format, extra.name) for extra in was.extras + now.extras):
        old, new, own = ([e for e in work.extras if (e.format, e.name) == name] for work in (was, now, entry))
        if takes(f"field {name[1]}", old, new, own):
            values["extras"] = in_order([*(e for e in values.get("extras", entry.extras) if e not in own), *new])
    if values and not is_edited(entry, was):
        values["review"] = now.review
    return replace(entry, **values) if values else entry


def is_edited(entry: Work, read: Work) -> bool:
    """Whether the user has changed or accepted an entry since it was read."""
    names = (name for group in FIELD_GROUPS for name in group)
    return bool(read.review and not entry.review) or any(getattr(entry, name) != getattr(read, name) for name in names)


def _shown(value: Any) -> str:
    parts = value if isinstance(value, tuple) else [value or ""]
    text = "; ".join(
        str(getattr(part, "raw", None) or getattr(part, "url", None) or getattr(part, "name", part)) for part in parts
    )
    return repr(text[:120]) if text else "none"
