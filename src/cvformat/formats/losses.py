"""Saying what a target format does not hold: once a field, with a count."""

from collections import Counter
from dataclasses import dataclass, field, fields
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import unquote

from cvformat.formats.extras import SYNC_MARKS
from cvformat.model import Location, Person, Record, Report, Style, Text, Work

_COMPARED = [f.name for f in fields(Work) if f.compare and f.name not in ("key", "extras")]
_VALUES = attrgetter(*_COMPARED)


@dataclass(slots=True)
class Losses:
    """Counts the fields that come back different when what was written is read again."""

    target: str
    changed: Counter[str] = field(default_factory=Counter)
    respelled: Counter[str] = field(default_factory=Counter)
    first: dict[str, Location] = field(default_factory=dict)

    def compare(self, work: Work, back: Work) -> None:
        for name, before, after in zip(_COMPARED, _VALUES(work), _VALUES(back), strict=True):
            if before == after:
                continue
            if not before or _meaning(name, before) == _meaning(name, after):
                self.respelled[name] += 1
            else:
                self.add(name, work)
        if work.extras != back.extras:
            lost = Counter(extra for extra in work.extras if extra.format != SYNC_MARKS) - Counter(back.extras)
            for name in dict.fromkeys(f"extras ({extra.format} {extra.name})" for extra in lost):
                self.add(name, work)
            self.respelled["extras"] += not lost

    def add(self, name: str, work: Work) -> None:
        self.changed[name] += 1
        if work.origins:
            self.first.setdefault(name, work.origins[0].at)

    def tell(self, record: Record, report: Report) -> None:
        hint = "the format json keeps everything"
        for name, count in self.changed.items():
            message = f"{self.target} does not hold {name} in full, in {_works(count)}"
            report.warn("lost-field", message, self.first.get(name), hint)
        for name, count in (+self.respelled).items():
            report.note("respelled-field", f"{self.target} spells {name} in its own way, in {_works(count)}")
        if keyless := sum(not work.key for work in record.works):
            report.note("key-made", f"a key was made for {_works(keyless)}")
        if record.person != Person():
            report.note("lost-person", f"{self.target} holds works, not the person", hint=hint)


def _meaning(name: str, value: Any) -> object:
    """A field without what is mere spelling: protected case, TeX, the kind of space, and the escapes of an address."""
    if isinstance(value, Text):
        stretches = groupby(value.runs(), key=lambda run: (run[1].style & ~Style.KEEP_CASE, unquote(run[1].link)))
        return [(look, "".join(plain for plain, _ in runs).split()) for look, runs in stretches]
    if name == "links":
        return [(link.name, unquote(link.url)) for link in value]
    return (unquote(value) if name == "url" else value).split() if isinstance(value, str) else value


def _works(count: int) -> str:
    return "1 work" if count == 1 else f"{count} works"
