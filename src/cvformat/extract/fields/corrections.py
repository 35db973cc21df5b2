"""A user's spans as a `Reading`."""

from collections.abc import Sequence

from cvformat.extract.fields.reader import read_fields
from cvformat.extract.fields.reading import FIELDS, Field, Reading
from cvformat.extract.structure.entry import Entry
from cvformat.model import Text
from cvformat.normalize.dates import YEAR

_REST_OF_REFERENCE = " (2001). A study of some cases. Journal of Studies, 1, 1-9."


def names_between(text: str, start: int, end: int) -> list[tuple[Field, ...]]:
    """The names in a stretch that is known to list people. It is read as the start of a reference."""
    (reading,) = read_fields([Entry(text=Text(text[start:end] + _REST_OF_REFERENCE), alone=True)], None)
    inside = (parts for parts in reading.names if parts[-1].end <= end - start)
    return [tuple(part._replace(start=part.start + start, end=part.end + start) for part in parts) for parts in inside]


def reading_from_spans(text: str, spans: Sequence[tuple[str, int, int]]) -> Reading:
    """The spans are named as in `Origin.fields`; of two with one name the first counts. The network gives the rest."""
    (own,) = read_fields([Entry(text=Text(text), alone=True)], None)
    fields: dict[str, Field] = {}
    for name, start, end in spans:
        name = "venue_short" if name == "tag" else name
        words = [index for index in range(start, end) if text[index].isalnum()]
        if name in FIELDS and words:
            fields.setdefault(name, Field(name, words[0], words[-1] + 1))
    for within in filter(None, map(fields.get, ("date", "venue"))):
        if year := YEAR.search(text, within.start, within.end):
            fields.setdefault("year", Field("year", *year.span()))
    lists = [fields[name] for name in ("author", "editor") if name in fields]
    return Reading(
        entry=own.entry,
        fields=tuple(sorted(fields.values(), key=lambda field: field.start)),
        names=tuple(
            parts
            for each in lists
            for parts in names_between(text, each.start, each.end + (text[each.end : each.end + 1] == "."))
        ),
        category=own.category,
        status=own.status,
    )
