"""Dates that are known only in part."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class PartialDate:
    """As much of a date as the source states. `literal` holds one that cannot be read."""

    year: int | None = None
    month: int | None = None
    day: int | None = None
    season: int | None = None  # 1 to 4, spring to winter; only without a month.
    circa: bool = False
    end: PartialDate | None = None  # The last date of a range.
    literal: str = ""

    def __str__(self) -> str:
        if self.year is None:
            return self.literal
        start = f"{self.year:04}" + "".join(f"-{part:02}" for part in (self.month, self.day) if part)
        return f"{start}/{self.end}" if self.end else start
