"""A user's list and its state file, which are read and written together."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cvformat.api.detect import detect
from cvformat.api.editing import EDITABLE, edit, with_keys, written
from cvformat.api.files import as_it_was_read, changed_meanwhile, replace_file
from cvformat.api.reading import read_source
from cvformat.api.registry import writer_for
from cvformat.api.syncing import Synced
from cvformat.model import CvformatError, Location, Record, Report, Work
from cvformat.source import Source
from cvformat.tracking import three_way
from cvformat.tracking.pairing import locate
from cvformat.tracking.state import State, Tracked, carrying, dump_state, load_state, mark_of, read_marks, write_marks


def state_path(path: Path) -> Path:
    return path.with_name(path.name + ".sync")


def _content(path: Path) -> bytes | None:
    return Source.open(path).data if os.path.exists(path) else None


class TrackedList:
    """`source` and `state_data` are what the two files held when they were last read or written here."""

    def __init__(self, path: Path, to: str | None, report: Report) -> None:
        self.path, self.to = path, to
        self.is_input = bool(as_it_was_read(path))
        self.state = State()
        self.state_data: bytes | None = None
        self.read(report)

    def read(self, report: Report) -> None:
        """Read both files, or raise and keep what was read before."""
        path = self.path
        source, state_data = Source(_content(path) or b"", str(path)), _content(state_path(path))
        format = writer_for(path, self.to) if source.is_blank else detect(source)
        if format.name not in EDITABLE:
            hint = "name the CV first, and then a BibTeX, BibLaTeX, CSL-JSON or native JSON list"
            raise CvformatError("unknown-format", f"a list cannot be kept as {format.name}", source.at(), hint)
        record = Record() if source.is_blank else read_source(source, format.name)
        report.diagnostics += (each for each in record.diagnostics if each.code != "no-works")
        if source.is_blank or state_data is None:  # Whoever deletes the list wants to start again.
            self.state = State()
        elif state_data != self.state_data or not self.state.tracked:
            self.state = load_state(state_data, Location(file=str(state_path(path))), report)
        self.source, self.state_data, self.works = source, state_data, record.works
        self.format = writer_for(path, self.to) if (format.name, self.to) == ("bibtex", "biblatex") else format

    def is_outdated(self) -> bool:
        """Whether another program has written either file."""
        return (_content(self.path) or b"", _content(state_path(self.path))) != (self.source.data, self.state_data)

    @property
    def is_bibtex(self) -> bool:
        return self.format.name.startswith("bib")

    def sync(self, record: Record, report: Report, *, check: bool = False) -> Synced:
        if self.is_input:
            raise CvformatError("cannot-write", "the list is its own source", self.source.at(), "name another list")
        if not record.works:  # Every work would seem to have left it.
            found = next((each for each in record.diagnostics if each.code == "no-works"), None)
            raise CvformatError("no-works", "found no works", found.at if found else None, found.hint if found else "")
        marks = read_marks(self.source.text, self.works) if self.source.data else []
        merged = three_way.merge(self.state, record.works, self.works, marks, self.as_listed, report)
        added = with_keys(list(merged.added.values()), merged.works, report)
        for index, work in zip(merged.added, added, strict=True):
            merged.tracked[index] = three_way.linked(merged.tracked[index], work)
        unmarked = Counter(map(mark_of, merged.tracked)) - Counter(marks) if added else Counter()
        if not check:
            state = State(tuple(merged.tracked), len(marks) + unmarked.total(), three_way.suffix_of(record.works))
            if self.is_bibtex:
                self.save([*merged.works, *added], state, report, write_marks(unmarked.elements()))
            else:
                self.save([*merged.works, *carrying(added, unmarked.elements())], state, report)
        doubtful = [work for work in (*self.unreviewed(merged.works, merged.tracked), *added) if work.review]
        return Synced(
            new=tuple(added),
            changed=tuple(merged.changed),
            gone=tuple(merged.gone),
            doubtful=tuple(doubtful),
            diagnostics=tuple(report.diagnostics),
        )

    def save(self, works: Sequence[Work | None], state: State, report: Report, comment: str = "") -> None:
        """Make the list hold these works, as `edit` takes them."""
        if self.source.is_blank:
            text = written([work for work in works if work], self.format, report) + (
                f"\n{comment}\n" if comment else ""
            )
            data = text.encode("utf-8", "replace")
        else:
            data = edit(self.source, self.format, self.works, works, report, comment=comment)
        self.store(data, self.state_data if self.state_data and state == self.state else dump_state(state))
        self.state = state

    def store(self, data: bytes, state_data: bytes) -> None:
        """The list goes first: a state that ran ahead of it would take the new works for deleted ones."""
        if self.source.data and not self.path.exists():
            raise changed_meanwhile(self.path)
        replace_file(self.path, data, expected=self.source.data if self.path.exists() else None)
        self.source = Source(data, str(self.path))
        state_file = state_path(self.path)
        replace_file(state_file, state_data, expected=self.state_data if state_file.exists() else None)
        self.state_data, self.state = state_data, State()  # It is loaded again when it is next needed.

    def as_listed(self, work: Work) -> Work:
        source = Source(written([work], self.format, Report()))
        record: Record = self.format.function(self.format.reader)(source, Report())
        return record.works[0]

    def unreviewed(self, works: Sequence[Work], tracked: Sequence[Tracked]) -> list[Work]:
        """The works, without the review reasons of those that the user has edited. BibTeX's reader sees to that."""
        works = list(works)
        if not self.is_bibtex and any(work.review for work in works):
            for index, place in locate(tracked, works).items():
                if works[place].review and three_way.is_edited(works[place], self.as_listed(tracked[index].work)):
                    works[place] = replace(works[place], review=())
        return works
