"""Dates that are known only in part."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from functools import total_ordering

from cvformat.model.plain import Checked, wrong_type


@total_ordering
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class PartialDate(Checked):
    """As much of a date as the source states. `literal` holds one that cannot be read.

    Dates sort by time, a year before its months. One without a year comes after them, and so does `None`.
    """

    year: int | None = None
    month: int | None = None
    day: int | None = None
    season: int | None = None  # 1 to 4, spring to winter; only without a month.
    circa: bool = False
    end: PartialDate | None = None  # The last date of a range.
    literal: str = ""

    def __post_init__(self) -> None:
        Checked.__post_init__(self)
        for name, most in (("month", 12), ("day", 31), ("season", 4)):
            if (value := getattr(self, name)) is not None and not 1 <= value <= most:
                raise ValueError(f"PartialDate.{name}: expected a number from 1 to {most}, not {value}")

    @classmethod
    def _from_plain(cls, value: object) -> PartialDate | None:
        if isinstance(value, datetime.date):
            return cls(year=value.year, month=value.month, day=value.day)
        if type(value) is int and abs(value) <= 9999:
            return cls(year=value)
        if not isinstance(value, str):
            raise wrong_type(value, "a year, a string or a date")
        from cvformat.normalize.dates import parse_date

        date = parse_date(value)
        if date is None and value.strip():
            raise ValueError(f"cannot read the date {value!r}: write it as 2021 or 2021-05")
        return date

    def __lt__(self, other: PartialDate | None) -> bool:
        if not isinstance(other, PartialDate):
            return True if other is None else NotImplemented
        return self._order() < other._order()

    def _order(self) -> tuple[object, ...]:
        start = (self.year is None, self.year or 0, self.month or 3 * (self.season or 0), self.day or 0)
        return (*start, self.end._order() if self.end else (), self.season or 0, self.circa, self.literal)

    def __str__(self) -> str:
        if self.year is None:
            return self.literal
        start = f"{self.year:04}" + "".join(f"-{part:02}" for part in (self.month, self.day) if part)
        return f"{start}/{self.end}" if self.end else start


PlainDate = int | str | datetime.date
