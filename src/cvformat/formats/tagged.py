"""Records made of tagged lines, as RIS and PubMed's format have them."""

from dataclasses import dataclass, field

from cvformat.model import Extra, Location, Origin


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
