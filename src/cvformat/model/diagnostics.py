"""Problems as data: where they are, what is wrong and what to do."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum


class Severity(StrEnum):
    NOTE = "note"
    WARNING = "warning"
    ERROR = "error"


@dataclass(frozen=True, slots=True, kw_only=True)
class Location:
    """A place in an input: a line of a text file, or a page of a PDF. Both count from 1."""

    file: str = ""
    line: int | None = None
    page: int | None = None

    def __str__(self) -> str:
        place = str(self.line) if self.line else f"page {self.page}" if self.page else ""
        return ":".join(filter(None, (self.file, place)))


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """Where a value came from. `fields` gives each field's name, start and end within `text`."""

    at: Location = Location()
    text: str = ""
    fields: tuple[tuple[str, int, int], ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Diagnostic:
    """One problem. The code is stable; the wording is not."""

    code: str
    severity: Severity
    message: str
    at: Location = Location()
    hint: str = ""

    def __str__(self) -> str:
        place = f"{self.at}: " if str(self.at) else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}" + (f"; {self.hint}" if self.hint else "")


class CvformatError(Exception):
    """There is no result to give. `diagnostic` says why."""

    def __init__(self, code: str, message: str, at: Location | None = None, hint: str = "") -> None:
        super().__init__(code, message, at, hint)
        self.diagnostic = Diagnostic(
            code=code, severity=Severity.ERROR, message=message, at=at or Location(), hint=hint
        )

    def __str__(self) -> str:
        return str(self.diagnostic)


@dataclass(slots=True)
class Report:
    """Collects the diagnostics of one run."""

    diagnostics: list[Diagnostic] = field(default_factory=list)

    def note(self, code: str, message: str, at: Location | None = None, hint: str = "") -> None:
        self._add(Severity.NOTE, code, message, at, hint)

    def warn(self, code: str, message: str, at: Location | None = None, hint: str = "") -> None:
        self._add(Severity.WARNING, code, message, at, hint)

    def _add(self, severity: Severity, code: str, message: str, at: Location | None, hint: str) -> None:
        self.diagnostics.append(
            Diagnostic(code=code, severity=severity, message=message, at=at or Location(), hint=hint)
        )
