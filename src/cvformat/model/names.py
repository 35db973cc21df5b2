"""Names, and the people who made a work."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cvformat.model.plain import NO_ITEMS, REQUIRED, Checked, Takes, wrong_type

UNDERLINED = "_"  # The mark of a name that is underlined, as students often are.
_CJK_NAME = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af]+")


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Name(Checked):
    """A person's name in parts, or an organisation's as `literal`."""

    given: str = ""
    dropping_particle: str = ""  # CSL's: the "van" that is left out of "Beethoven".
    particle: str = ""  # CSL's non-dropping particle: the "van" that stays in "van Gogh".
    family: str = ""
    suffix: str = ""
    literal: str = ""

    @staticmethod
    def parse(text: str) -> "Name":
        """A name as it is typed: "Ludwig van Beethoven", "van der Meer, J." or "Okafor AB"."""
        from cvformat.normalize.names import parse_name

        return parse_name(text)

    @classmethod
    def _from_plain(cls, value: object) -> "Name":
        if not (isinstance(value, str) and value.strip()):
            raise wrong_type(value, "a name")
        return cls.parse(value)

    @property
    def surname(self) -> str:
        """The family name with its particles, or the literal name."""
        return self.literal or " ".join(filter(None, (self.dropping_particle, self.particle, self.family)))

    def __str__(self) -> str:
        """The name as it is spoken. In Chinese, Japanese and Korean script the family name comes first."""
        halves = (self.given, self.surname)
        if not self.given.isascii() and all(map(_CJK_NAME.fullmatch, halves)):
            halves = (self.surname, self.given)
        return " ".join(filter(None, (*halves, self.suffix)))


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Contributor(Checked):
    """A name in the author or editor list of one work."""

    name: Takes[Name, str] = REQUIRED
    marks: Takes[tuple[str, ...], Iterable[str]] = NO_ITEMS  # As typed: "*", "†". The work's legend gives them meaning.
    orcid: str = ""
    affiliation: str = ""

    @classmethod
    def _from_plain(cls, value: object) -> "Contributor":
        return cls(name=value if isinstance(value, Name) else Name._from_plain(value))

    @staticmethod
    def _require_one(text: str) -> None:
        """One string in place of a list must not be several names."""
        if re.search(r";|&| and |,.*,|\S \S.*, \S+ \S", text):
            raise ValueError(f"{text!r} may be several names: give a list, with a string for each")


Names = Contributor | Name | Iterable[Contributor | Name | str]
