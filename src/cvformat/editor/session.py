"""A list under review: its rows, and what the user can do to them. Each action is saved at once."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cvformat.api.editing import with_keys
from cvformat.api.reading import parse_reference
from cvformat.api.tracked_list import TrackedList
from cvformat.editor import corrections
from cvformat.editor.page import first_origin, skipped_lines
from cvformat.model import CvformatError, Name, Origin, Record, Report, Work
from cvformat.tracking.pairing import letters, locate
from cvformat.tracking.state import Tracked
from cvformat.tracking.three_way import linked

UNDO_STEPS = 100

_KEPT = ("key", "section", "status", "abstract", "keywords", "links", "legend", "awards", "extras")


@dataclass(frozen=True, slots=True)
class Row:
    """An entry of the list, a deleted one, or a line of the source that became no work."""

    origin: Origin
    work: Work | None = None
    entry: int | None = None  # Its index in the list.
    tracked: int | None = None  # Its index in the state.

    @property
    def section(self) -> str:
        if self.work is None or self.entry is None:
            return "deleted" if self.work else "skipped"
        return "doubtful" if self.work.review else "others"

    @property
    def content(self) -> tuple[object, ...]:
        """All that its card shows."""
        return self.work, self.origin, self.section, self.work and self.work.review


class Session:
    """`offer` is a name that the last action corrected, as it was and is, where other entries still have it."""

    def __init__(self, record: Record, tracked_list: TrackedList) -> None:
        self.list = tracked_list
        self.origins = {letters(Tracked.of(work).text): first_origin(work) for work in record.works} | {"": Origin()}
        self.skipped = [Origin(at=note.at, text=note.message.partition(": ")[2]) for note in skipped_lines(record)]
        self.history: deque[tuple[bytes, bytes]] = deque(maxlen=UNDO_STEPS)
        self.offer: tuple[Name, Name] | None = None
        self.rows: dict[str, Row] = {}
        self.refresh()

    def refresh(self) -> None:
        """Make the rows from the files. What another program has written there cannot be undone."""
        if self.list.is_outdated():
            self.history.clear()
        self.list.read(Report())
        tracked, works = self.list.state.tracked, self.list.works
        places = locate(tracked, works)
        self.tracked = [linked(each, works[places[n]] if n in places else None) for n, each in enumerate(tracked)]
        self.rows = dict(self._rows(places, self.list.unreviewed(works, tracked)))

    def _rows(self, places: dict[int, int], works: list[Work]) -> Iterator[tuple[str, Row]]:
        """In the order of the source, under ids that no action changes."""
        entries = (each for each in self.tracked if not each.deleted and (each.marked or each.gone))
        used = " ".join("\n".join((each.marked or each).text for each in entries).split())  # Made works, or joined.
        for index, each in enumerate(self.tracked):
            origin = self.origins.get(letters(each.text)) or Origin(text=each.text)
            origin = replace(each.marked, at=origin.at) if each.marked else origin
            if index in places or not (each.gone or (each.text and " ".join(each.text.split()) in used)):
                work = works[places[index]] if index in places else each.work
                yield f"w{index}", Row(origin, work, places.get(index), index)
        count: Counter[str] = Counter()
        for index in sorted(set(range(len(works))) - set(places.values())):
            count[key := works[index].key] += 1
            yield f"e{count[key]}-{key}", Row(Origin(), works[index], index)
        yield from ((f"s{n}", Row(origin)) for n, origin in enumerate(self.skipped) if origin.text not in used)

    def act(self, action: str, ids: list[str], values: dict[str, str]) -> None:
        """Raises `CvformatError`, and writes nothing, if the action cannot be done."""
        if self.list.is_outdated():
            self.refresh()
            message = f"another program has changed {self.list.path.name}, so nothing was saved"
            raise CvformatError("cannot-write", message, hint="the page now shows that version; do it again")
        before = self.list.source.data, self.list.state_data or b""
        draft = self._draft(action, [self.rows[id] for id in ids], values)
        try:
            if action != "undo":
                self.list.save(draft.works, replace(self.list.state, tracked=tuple(draft.tracked)), Report())
                self.history += [before] if before != (self.list.source.data, self.list.state_data) else []
            elif self.history:
                self.list.store(*self.history.pop())
            else:
                raise CvformatError("bad-option", "there is nothing to undo")
        finally:  # One of the two files may have been written.
            self.refresh()

    def _draft(self, action: str, rows: list[Row], values: dict[str, str]) -> _Draft:
        draft = _Draft(list(self.list.works), list(self.tracked))
        offer, self.offer = self.offer, None
        if action == "rename" and offer:
            for row in self.rows_with(offer[0]):
                draft.put(row, corrections.with_name(draft.work(row), *offer), reviewed=False)
        if action == "join":
            first, *others = self._to_join(rows)
            draft.reread(first, " ".join(row.origin.text for row in (first, *others)))
            for row in others:
                draft.delete(row)
            return draft
        for row in rows:
            if action == "accept":
                draft.put(row, draft.work(row))
            elif action == "delete":
                draft.delete(row)
            elif action == "set":
                work = old = draft.work(row)
                for name in corrections.TYPED:
                    work = corrections.with_typed(work, name, values[name]) if name in values else work
                draft.put(row, work, reviewed=len(rows) == 1)
                self._offer_name(old, work)
            elif action == "mark" and values.get("field") in corrections.SELECTED:
                start, end = _selection(row, values)
                work = draft.work(row)
                origin = row.origin if row.work or first_origin(work).text != row.origin.text else first_origin(work)
                draft.put(row, *corrections.with_selection(work, origin, values["field"], start, end))
            elif action == "split":
                start, _ = _selection(row, values)
                draft.reread(row, row.origin.text[:start])
                draft.reread(Row(row.origin), row.origin.text[start:], row.work.section if row.work else "")
            else:
                raise CvformatError("bad-option", f"there is nothing to {action}")
        return draft

    def _to_join(self, rows: list[Row]) -> list[Row]:
        """In the order of the source. One row is joined to the next."""
        placed = [row for row in self.rows.values() if row.origin.text and (row.section != "deleted" or row in rows)]
        placed.sort(key=lambda row: (row.origin.at.page or 0, row.origin.at.line or 0))
        found = [index for index, row in enumerate(placed) if any(row is each for each in rows)]
        joined = placed[found[0] : found[0] + 2] if len(found) == 1 else [placed[index] for index in found]
        if len(joined) < max(len(rows), 2):
            raise CvformatError("bad-option", "joining takes two entries that have a text in the source")
        return joined

    def _offer_name(self, old: Work, new: Work) -> None:
        was, now = ([person.name for person in work.authors + work.editors] for work in (old, new))
        removed, added = [name for name in was if name not in now], [name for name in now if name not in was]
        if len(removed) == len(added) and not self.offer:
            self.offer = next((pair for pair in zip(removed, added, strict=True) if self.rows_with(pair[0])[1:]), None)

    def rows_with(self, name: Name) -> list[Row]:
        entries = ((row, row.work) for row in self.rows.values() if row.work and row.entry is not None)
        return [row for row, work in entries if any(person.name == name for person in work.authors + work.editors)]


def _selection(row: Row, values: dict[str, str]) -> tuple[int, int]:
    start, end = (int(values[name]) if values.get(name, "").isdecimal() else 0 for name in ("start", "end"))
    if not letters(row.origin.text[start:end]):
        raise CvformatError("bad-option", "select words of the source first")
    return start, min(end, len(row.origin.text))


@dataclass(slots=True)
class _Draft:
    """The list and its state as one action leaves them."""

    works: list[Work | None]
    tracked: list[Tracked]

    def work(self, row: Row) -> Work:
        return row.work or parse_reference(row.origin.text)

    def put(self, row: Row, work: Work, marked: Origin | None = None, *, reviewed: bool = True) -> None:
        """The work enters the list if the row is not there. One that was changed among many is not `reviewed`."""
        work = replace(work, review=()) if reviewed else work
        if row.entry is None:
            (work,) = with_keys([work], [each for each in self.works if each], Report())
            self.works.append(work)
        else:
            self.works[row.entry] = work
        if row.tracked is not None:
            each = self.tracked[row.tracked]
            self.tracked[row.tracked] = replace(linked(each, work), marked=marked or each.marked)
        elif row.origin.text:  # The source has no such work, but a later reader may find it there.
            marked = marked or (first_origin(work) if first_origin(work).text == row.origin.text else row.origin)
            text = row.origin.text
            self.tracked.append(replace(Tracked.of(work), text=text, key=work.key, gone=True, marked=marked))

    def reread(self, row: Row, text: str, section: str = "") -> None:
        """Read a row anew from another text. An entry keeps its key, and what no reference states."""
        if not letters(text):
            raise CvformatError("bad-option", "select the first word of the second entry")
        work = replace(parse_reference(" ".join(text.split())), section=section)
        if old := row.work:
            kept = {name: getattr(old, name) for name in _KEPT if not getattr(work, name)}
            work = replace(work, **kept)
        self.put(replace(row, origin=first_origin(work)), work, first_origin(work))

    def delete(self, row: Row) -> None:
        if row.entry is not None:
            self.works[row.entry] = None
        if row.tracked is not None:
            self.tracked[row.tracked] = replace(linked(self.tracked[row.tracked], None), marked=None)
