"""One diagnostic for each kind of problem, however many items have it."""

from dataclasses import dataclass
from textwrap import shorten

from cvformat.model import Location, Report


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    hint: str = ""
    warns: bool = True


@dataclass(frozen=True, slots=True, eq=False)
class Subject:
    """A work, post or grant, as a message refers to it."""

    label: str
    at: Location | None = None


class Tally:
    def __init__(self) -> None:
        self._items: dict[Problem, dict[Subject, None]] = {}

    def add(self, problem: Problem, item: Subject) -> None:
        self._items.setdefault(problem, {})[item] = None

    def tell(self, report: Report, *, as_notes: bool = False) -> None:
        for problem, items in self._items.items():
            first = next(iter(items))
            label = shorten(first.label[:200], 60, placeholder="...")
            which = f"{label!r} and {len(items) - 1} more" if len(items) > 1 else repr(label)
            add = report.warn if problem.warns and not as_notes else report.note
            add(problem.code, f"{problem.message}: {which}", first.at, problem.hint)
