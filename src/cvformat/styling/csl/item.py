"""A CSL-JSON item as the elements read it, and the state of one rendering of it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from sys import intern
from typing import Any, NamedTuple

from cvformat.formats import csl_values
from cvformat.formats.csl_json import variables
from cvformat.markup import html
from cvformat.model import Text
from cvformat.styling.csl.marked import BOLD, UNDERLINE, Marks
from cvformat.styling.csl.numbers import first_page, is_numeric

NAME_VARIABLES = sorted({*csl_values.NAME_VARIABLES, *variables.CONTRIBUTORS, "editor-translator"})  # "author" first.
DATE_VARIABLES = csl_values.DATE_VARIABLES | variables.DATES.keys()
_ALIASES = {
    "event": "event-title",
    "event-title": "event",
    "shortTitle": "title-short",
    "journalAbbreviation": "container-title-short",
}
_NAME_PARTS = ("family", "given", "non-dropping-particle", "dropping-particle", "suffix", "literal")
_PLAIN = {*variables.STRINGS, "event", "keyword"}  # The model has no markup in these, so a tag there is text.
_TWO_PARTS = {"family", "given"}
_USUAL_NAME = re.compile(r"[A-Z][\w-]*+\|[A-Z][\w.-]*+(?: [A-Z][\w.-]*+)*+")  # It has no particle, suffix or markup.
_LEADING_PARTICLES = re.compile(r"(?:['’ʻ-]?[^\W\d_]{1,12}+(?:[-'’] ?|\.? ))")


class Creator(NamedTuple):
    """A name in marked text. `look` and `marks` are the caller's additions, unseen by sorting and disambiguation."""

    family: str = ""
    given: str = ""
    particle: str = ""
    dropping_particle: str = ""
    suffix: str = ""
    literal: str = ""
    comma_suffix: bool = False
    family_first: bool = False
    look: str = ""  # The markers that open bold and underline.
    marks: str = ""

    @property
    def whole(self) -> str:
        parts = (self.given, self.dropping_particle, self.particle, self.family, self.suffix, self.literal)
        return " ".join(filter(None, parts))


class Day(NamedTuple):
    year: int = 0
    month: int = 0  # 13 to 16 are the seasons.
    day: int = 0


class Date(NamedTuple):
    start: Day = Day()
    end: Day | None = None
    literal: str = ""
    circa: bool = False


class Expansion(NamedTuple):
    """What disambiguation adds to an item's first list of names."""

    names: int = 0  # How many are shown at least.
    given: tuple[int, ...] = ()  # For each name: 1 adds initials, 2 the whole given name.


class Item:
    """Beyond CSL-JSON, a value may be a `Text`, a name may have "bold", "underline" and "marks", and
    "authors-cut-at" may be set. "locator" and "label" are those of a cite.
    """

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.type = str(data.get("type", ""))
        self.authors_cut_at: int | None = data.get("authors-cut-at")
        self.label: str = data.get("label", "page") if data.get("locator") else ""
        self.marks = Marks()
        self.strings: dict[str, str] = {}
        self.names: dict[str, list[Creator]] = {}
        self.dates: dict[str, Date] = {}
        self.year_suffix = ""
        self.disambiguated = False
        self.expansion = Expansion()
        for variable, value in data.items():
            if not value:
                continue
            if variable in DATE_VARIABLES:
                if isinstance(value, dict) and (date := self._date(value)) != Date():
                    self.dates[variable] = date
            elif isinstance(value, list):
                creators = [self._creator(name) for name in value if isinstance(name, dict)]
                if names := [name for name in creators if name.family or name.given or name.literal]:
                    self.names[variable] = names
            elif not isinstance(value, dict):
                self.strings[variable] = self.marked(value, has_tags=variable not in _PLAIN)
        for variable, alias in _ALIASES.items():
            if variable in self.strings:
                self.strings.setdefault(alias, self.strings[variable])
        if "page" in self.strings:
            self.strings["page-first"] = first_page(self.strings["page"])
        self.present = {*self.strings, *self.names, *self.dates}
        self.numeric = [variable for variable, text in self.strings.items() if is_numeric(text)]
        parts = [(name, *map(bool, (*date.start, date.literal, date.circa))) for name, date in self.dates.items()]
        self.shape = f"{self.type} {sorted(self.present)} {self.numeric} {parts} {self.label}"

    def marked(self, value: object, *, has_tags: bool = False) -> str:
        if isinstance(value, Text):
            return self.marks.encode(value)
        text = str(value)
        if has_tags and "</" in text:
            return self.marks.encode(html.decode(text))
        return text if text.isprintable() else self.marks.encode(text)

    def _date(self, value: Mapping[str, Any]) -> Date:
        days = [Day(*map(_integer, parts[:3])) for parts in value.get("date-parts") or () if parts] or [Day()]
        if not days[0].month and 1 <= (season := _integer(value.get("season"))) <= 4:
            days[0] = days[0]._replace(month=12 + season)
        literal = value.get("literal") or ("" if days[0].year else value.get("raw", ""))
        end = days[1] if days[1:] and days[1] != days[0] else None
        return Date(days[0], end, self.marked(literal), bool(value.get("circa")))

    def _creator(self, name: Mapping[str, Any]) -> Creator:
        if name.keys() == _TWO_PARTS and _USUAL_NAME.fullmatch(f"{name['family']}|{name['given']}"):
            return Creator(name["family"], name["given"])
        family, given, particle, dropping, suffix, literal = [
            self.marked(text) if text else "" for text in map(name.get, _NAME_PARTS)
        ]
        comma_suffix = name.get("comma-suffix") in (True, "true")
        if len(family) > 2 and family[0] == family[-1] == '"':  # CSL-JSON's way to keep a family name whole.
            family = family[1:-1]
        elif family and given and not particle and name.get("parse-names") not in (False, "false"):
            if not family[0].isupper():
                particle, family = _split_family(family)
            if "," in given and not suffix:
                given, _, suffix = given.partition(",")
                comma_suffix, suffix = suffix.startswith("!"), suffix.lstrip("! ")
            if not dropping and " " in given:
                given, dropping = _split_given(given)
        marks = self.marks.insertion(name["marks"]) if name.get("marks") else ""
        family_first = bool(name.get("static-ordering"))
        look = (BOLD if name.get("bold") else "") + (UNDERLINE if name.get("underline") else "")
        return Creator(family, given, particle, dropping, suffix, literal, comma_suffix, family_first, look, marks)


def _integer(value: object) -> int:
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text := str(value)) else 0


def _split_family(family: str) -> tuple[str, str]:
    """The lower-case words that open a family name, and the rest."""
    end = 0
    while (match := _LEADING_PARTICLES.match(family, end)) and match[0].lstrip("'’ʻ-")[0].islower():
        if match.end() == len(family):
            break
        end = match.end()
    particles = family[:end]
    return particles if particles.endswith(("' ", "’ ")) else particles.rstrip(), family[end:]


def _split_given(given: str) -> tuple[str, str]:
    """A given name without the lower-case words that end it, and those words."""
    words = given.split(" ")
    end = len(words)
    while end > 1 and words[end - 1].lstrip("'’")[:1].islower():
        end -= 1
    return " ".join(words[:end]), " ".join(words[end:])


@dataclass(slots=True)
class Context:
    """What the elements tell one another while they render one item."""

    item: Item
    number: int | str | None = None  # A string has a prefix: "J3".
    called: bool = False  # The innermost group has asked for a variable that is empty.
    found: bool = False  # It has found one that is not.
    started: bool = False  # Something has been printed, so a term does not open the entry.
    substituting: bool = False
    suppressed: set[str] = field(default_factory=set)  # Variables that have stood in for names.
    year_suffix: str = ""  # Still to be printed after the first year, in a style that does not place it.
    expansion: Expansion | None = None  # Still to be applied, to the first list of names.
    previous_names: list[str] | None = None  # The first names of the entry above, for `subsequent-author-substitute`.
    first_names: list[str] | None = None
    lead: str | None = None  # What the first `cs:names` has printed, by which cites are grouped.
    hides_lead: bool = False  # The cite follows another of the same authors.
    shape: str = field(init=False)  # All that decides which branches are taken and which groups vanish.

    def __post_init__(self) -> None:
        item = self.item
        self.shape = intern(f"{item.shape} {item.disambiguated} {bool(item.year_suffix)} {self.number is None}")

    def takes(self, variable: str) -> bool:
        """Whether the variable may be printed. One that stands in for names is printed only there."""
        if variable in self.suppressed:
            return False
        if self.substituting and variable in self.item.present:
            self.suppressed.add(variable)
            self.shape = intern(f"{self.shape} -{variable}")
        return True


Renderer = Callable[[Context, list[str]], None]  # Appends its output, if there is any, for its parent to delimit.


def rendered(renderers: Iterable[Renderer], context: Context) -> str:
    out: list[str] = []
    for render in renderers:
        render(context, out)
    return "".join(out)
