"""Records made of tagged lines, as RIS, PubMed, Web of Science and EndNote have them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cvformat.model import Extra, Location, Origin, Report
from cvformat.source import Source

_FRAME = ("ER", "FN", "VR", "EF")  # The end of a record, and the lines around all of them.


@dataclass(slots=True)
class Tagged:
    """One record as it stands in the file."""

    at: Location
    lines: list[str] = field(default_factory=list)
    pairs: list[tuple[str, list[str]]] = field(default_factory=list)  # A tag, and the lines of its value.

    @property
    def origin(self) -> Origin:
        return Origin(at=self.at, text="\n".join(self.lines).strip())


class Tags:
    """The values of one record. Each is taken at most once, and those that are left become extra fields."""

    def __init__(self, pairs: list[tuple[str, str]]) -> None:
        self.left: dict[str, list[str]] = {}
        for tag, value in pairs:
            if value:
                self.left.setdefault(tag, []).append(value)

    def peek(self, *tags: str) -> str:
        """The first value of the first of these tags that has one."""
        return next((self.left[tag][0] for tag in tags if self.left.get(tag)), "")

    def take(self, *tags: str) -> str:
        """Like `peek`, and the value is used up, under whichever of the tags it stands."""
        value = self.peek(*tags)
        for tag in tags:
            if self.peek(tag) == value != "":
                del self.left[tag][0]
        return value

    def take_all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self.left.pop(tag, ())]

    def extras(self, format: str) -> list[Extra]:
        return [Extra(format=format, name=tag, raw=value) for tag, values in self.left.items() for value in values]


def tagged_records(
    source: Source, pattern: re.Pattern[str], opener: str, ends: Report | None = None
) -> Iterator[Tagged]:
    """The records of a text. The pattern's groups are a line's tag and value; other lines continue a value.

    Give `ends` where each record ends with the tag ER. It is told of those that do not.
    """

    def unended(record: Tagged) -> Tagged:
        if ends:
            ends.warn("damaged-entry", "the record has no last line 'ER'", record.at, "check that it is complete")
        return record

    record = None
    for number, line in enumerate(source.plain_text.split("\n"), 1):
        match = pattern.fullmatch(line.rstrip())
        tag, value = [*filter(None, match.groups()), ""][:2] if match else ("", line)
        tag = tag.upper() if tag.isalnum() else tag  # To EndNote, "%f" is not "%F".
        if record and tag == opener and any(other == opener for other, _ in record.pairs):
            yield unended(record)
            record = None
        if tag and tag not in _FRAME and record is None:
            record = Tagged(source.at(number))
        if record is None or not line.strip():
            continue
        record.lines.append(line)
        if tag == "ER":
            yield record
            record = None
        elif not tag:
            record.pairs[-1][1].append(value.strip())
        elif tag not in _FRAME:
            record.pairs.append((tag, [value.strip()]))
    if record:
        yield unended(record)
