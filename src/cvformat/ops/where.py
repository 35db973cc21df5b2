"""A condition on a work's field, such as "author=Ada Okafor", "venue=Urban *|Roof Ecology" or "selected!=true"."""

import re
from dataclasses import fields

from cvformat.formats.extra_values import extra_values
from cvformat.model import CvformatError, Work
from cvformat.normalize.matching import fold, same_person
from cvformat.normalize.names import parse_name

_PEOPLE = ("authors", "editors", "translators")
_FIELDS = {"year", *(field.name for field in fields(Work) if field.compare)} - {"extras", "legend"}
_SAME = {"yes": "true", "no": "false"}


class Condition:
    """Case and accents do not count. "|" parts the values of which one must hold, and "*" stands for any text."""

    def __init__(self, text: str) -> None:
        match = re.fullmatch(r"\s*([\w.:+-]+)\s*(!?)==?(.*\S.*)", text, re.DOTALL)
        if not match:
            raise CvformatError("bad-option", f"cannot read the condition {text!r}", hint="write it as FIELD=VALUE")
        name, self._negated, values = match[1].lower(), bool(match[2]), match[3].split("|")
        self.field = f"{name}s" if f"{name}s" in _FIELDS else name
        self._names = [parse_name(value.strip()) for value in values if "*" not in value and self.field in _PEOPLE]
        patterns = (".*".join(map(re.escape, re.split(r"\*+", _plain(value)))) for value in values)
        self._pattern = re.compile("|".join(patterns))

    def values(self, work: Work) -> list[str]:
        """What the work has in the field. A venue goes by any of its names."""
        value = getattr(work, self.field) if self.field in _FIELDS else None
        if self.field == "venue":
            value = (value, work.venue_short, work.event)
        value = value or extra_values(work).get(self.field)
        return [str(getattr(each, "name", each)) for each in (value if isinstance(value, tuple) else [value]) if each]

    def holds(self, work: Work) -> bool:
        people = getattr(work, self.field) if self._names else ()
        found = any(same_person(name, person.name) for name in self._names for person in people)
        return (found or any(self._pattern.fullmatch(_plain(value)) for value in self.values(work))) != self._negated


def _plain(value: str) -> str:
    value = " ".join(fold(value).split())
    return _SAME.get(value, value)
