"""An entry as BibTeX sees it, and what its `@string` names stand for."""

from dataclasses import dataclass, field

from cvformat.model import Location, Report
from cvformat.normalize.dates import parse_month

MAX_VALUE = 1_000_000  # The characters of a value that is put together from @string names.
MAX_GROWTH = 10  # @string, crossref and @preamble may add this many times the size of the file...
FREE_GROWTH = 4_000_000  # ...and this many characters more.

MONTH_NAMES = "January February March April May June July August September October November December".split()
_STANDARD_STRINGS = {name[:3].lower(): name for name in MONTH_NAMES} | {  # Those of plain.bst.
    "acmcs": "ACM Computing Surveys",
    "acta": "Acta Informatica",
    "cacm": "Communications of the ACM",
    "ibmjrd": "IBM Journal of Research and Development",
    "ibmsj": "IBM Systems Journal",
    "ieeese": "IEEE Transactions on Software Engineering",
    "ieeetc": "IEEE Transactions on Computers",
    "ieeetcad": "IEEE Transactions on Computer-Aided Design of Integrated Circuits",
    "ipl": "Information Processing Letters",
    "jacm": "Journal of the ACM",
    "jcss": "Journal of Computer and System Sciences",
    "scp": "Science of Computer Programming",
    "sicomp": "SIAM Journal on Computing",
    "tocs": "ACM Transactions on Computer Systems",
    "tods": "ACM Transactions on Database Systems",
    "tog": "ACM Transactions on Graphics",
    "toms": "ACM Transactions on Mathematical Software",
    "toois": "ACM Transactions on Office Information Systems",
    "toplas": "ACM Transactions on Programming Languages and Systems",
    "tcs": "Theoretical Computer Science",
}


@dataclass(slots=True)
class BibEntry:
    """The type and the names of the fields are in lower case. The values are LaTeX, and none is empty."""

    type: str
    key: str = ""
    fields: dict[str, str] = field(default_factory=dict)
    at: Location = Location()
    text: str = ""

    def add(self, name: str, value: str) -> str:
        """Add a field under its name or, if that is taken, as "name-2" or the like. The result is the name used."""
        used, number = name, 1
        while used in self.fields:
            number = number + 1 if number < 10 else max(number + 1, len(self.fields))
            used = f"{name}-{number}"
        self.fields[used] = value
        return used


class Budget:
    """How much text a file may still add to itself."""

    def __init__(self, size: int, report: Report) -> None:
        self.left = FREE_GROWTH + MAX_GROWTH * size
        self.report = report

    def spend(self, size: int, at: Location) -> bool:
        if 0 <= self.left < size:
            message = f"@string, crossref and @preamble make the file more than {MAX_GROWTH} times its size"
            self.report.warn("limit", message, at, hint="from here on they are not filled in")
        self.left -= size
        return self.left >= 0


class StringName(str):
    """A part of a value that is the name of an `@string`."""


class Strings:
    """The `@string` definitions that are in force."""

    def __init__(self, size: int, report: Report, earlier: dict[str, str] | None = None) -> None:
        self.defined = _STANDARD_STRINGS | (earlier or {})
        self.budget = Budget(size, report)
        self.report = report
        self.missed: set[str] = set()

    def join(self, parts: list[str], at: Location) -> str:
        texts = [self._look_up(part, at) if isinstance(part, StringName) else part for part in parts]
        added = sum(map(len, texts)) - sum(map(len, parts))
        if added > MAX_VALUE:
            message = f"a value made of @string names is longer than {MAX_VALUE:,} characters"
            self.report.warn("limit", message, at, hint="the names are kept in its place")
        elif added <= 0 or self.budget.spend(added, at):
            return "".join(texts)
        return "".join(parts)

    def knows(self, name: str) -> bool:
        return name.lower() in self.defined

    def _look_up(self, name: str, at: Location) -> str:
        lower = name.lower()
        if lower in self.defined:
            return self.defined[lower]
        if lower not in self.missed and not parse_month(name) and lower not in ("true", "false"):
            self.missed.add(lower)
            hint = "it is read as text; define it, or put it in braces"
            self.report.warn("undefined-string", f"there is no @string called {name[:60]!r}", at, hint)
        return str(name)
