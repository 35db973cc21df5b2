"""Entries that another engine has printed, renumbered and with the owner in bold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cvformat.model import Name, Text
from cvformat.styling.owner import Listed


@dataclass(slots=True)
class Finished:
    texts: dict[int, Text]  # By the work's index. A work that is missing was printed as nothing.
    order: list[int]
    number_format: tuple[str, str] | None = None  # What stands before and after a number.
    counts_down: bool = False
    numbered: bool = False

    def __post_init__(self) -> None:
        self.numbered = self.number_format is not None

    def entries(self, numbered: Iterable[tuple[int, str | None]]) -> list[Text]:
        return [Text.join((self._label(number), self.texts.get(index, ""))) for index, number in numbered]

    def _label(self, number: str | None) -> str:
        return "" if number is None or self.number_format is None else f"{number.join(self.number_format)}\t"


def highlight(entry: Text, listed: Listed) -> Text:
    """The entry with bold, underlines and marks on the names that can be recognised in it."""
    for people in (listed.work.authors, listed.work.editors):
        parts, done = [], 0
        for index, (style, marks) in listed.looks(people).items():
            if match := _printed(people[index].name).search(entry.plain, done):
                name = entry[match.start() : match.end()].styled(style)
                parts += [entry[done : match.start()], name, marks]
                done = match.end()
        entry = Text.join((*parts, entry[done:]))
    return entry


def _printed(name: Name) -> re.Pattern[str]:
    """The name in either order, with each given name whole or as an initial."""
    surname = r"\s?".join(map(re.escape, name.surname.split()))
    words = [rf"(?:{word}|{word[0]})(?:(?<=\b\w)\.)?" for word in re.findall(r"[^\W\d_]+", name.given)[:6]]
    given = "".join(words[:1]) + "".join(rf"(?:[\s-]?{word})?" for word in words[1:])
    forms = rf"{given}\s?{surname}|{surname},?\s{given}" if words else surname
    return re.compile(rf"(?<!\w)(?:{forms})(?!\w)", re.IGNORECASE)
