"""Names, and the people who made a work."""

from dataclasses import dataclass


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
        return " ".join(filter(None, (self.given, self.surname, self.suffix)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Contributor:
    """A name in the author or editor list of one work."""

    name: Name
    marks: tuple[str, ...] = ()  # As typed: "*", "†". The work's legend gives them meaning.
    orcid: str = ""
    affiliation: str = ""
