"""The loose forms in which callers give works and lists of words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from cvformat.model import CvformatError, Person, Record, Work

Works = Work | Record | Iterable[Work | Record]


def records_of(given: Works) -> list[Record]:
    """Records stay as they are, and works that follow one another become one."""
    items = given if isinstance(given, Iterable) and not isinstance(given, Record | str) else [given]
    records = []
    for kind, same in groupby(items, key=type):
        if not issubclass(kind, Work | Record):
            hint = "read a file with cvformat.read, or a text with cvformat.parse"
            raise CvformatError("bad-value", f"expected works or records, not {kind.__name__}", hint=hint)
        group = list(same)
        works = tuple(each for each in group if isinstance(each, Work))
        records += [Record(works=works)] if works else [each for each in group if isinstance(each, Record)]
    return records


def joined(records: Sequence[Record]) -> Record:
    """All the works in one record. It has a person only where the records know of no more than one."""
    if len(records) == 1:
        return records[0]
    people = {record.person for record in records} - {Person()}
    return Record(
        person=people.pop() if len(people) == 1 else Person(),
        works=tuple(work for record in records for work in record.works),
        diagnostics=tuple(each for record in records for each in record.diagnostics),
    )


def words(given: str | Iterable[str]) -> tuple[str, ...]:
    """The words of a list, or of a string with commas."""
    texts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return tuple(word.strip() for text in texts for word in str(text).split(",") if word.strip())
