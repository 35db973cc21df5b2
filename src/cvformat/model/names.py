"""Names, and the people who made a work."""

import re
from dataclasses import dataclass

UNDERLINED = "_"  # The mark of a name that is underlined, as students often are.
_CJK_NAME = re.compile(r"[\u2e80-\u9fff\uac00-\ud7af]+")


@dataclass(frozen=True, slots=True, kw_only=True)
class Name:
    """A person's name in parts, or an organisation's as `literal`."""

    given: str = ""
    dropping_particle: str = ""  # CSL's: the "van" that is left out of "Beethoven".
    particle: str = ""  # CSL's non-dropping particle: the "van" that stays in "van Gogh".
    family: str = ""
    suffix: str = ""
    literal: str = ""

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Contributor:
    """A name in the author or editor list of one work."""

    name: Name
    marks: tuple[str, ...] = ()  # As typed: "*", "†". The work's legend gives them meaning.
    orcid: str = ""
    affiliation: str = ""
