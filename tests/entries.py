"""Works in few words, for the tests of matching."""

from cvformat.model import Contributor, PartialDate, Record, Text, Work, WorkType
from cvformat.normalize.names import parse_name

TITLE = "Growth of Moss on Northern Walls in Winter"
DEFAULTS = {
    "type": "article-journal",
    "title": TITLE,
    "authors": "Ada Okafor; Jonas Lind; Éva Müller",
    "year": 2020,
    "venue": "Journal of Applied Bryology",
}


def people(names):
    """Names between semicolons, each with its stars."""
    return tuple(
        Contributor(name=parse_name(name.strip("* ")), marks=("*",) * name.count("*"))
        for name in names.split(";")
        if name
    )


def entry(**changes):
    """The paper on moss, with some of its fields changed."""
    values = DEFAULTS | changes
    year = values.pop("year")
    values.setdefault("issued", year and PartialDate(year=year))
    values |= {name: Text(values[name]) for name in ("title", "venue", "note", "abstract") if name in values}
    values |= {name: people(values[name]) for name in ("authors", "editors") if isinstance(values.get(name), str)}
    return Work(**values | {"type": WorkType(values["type"])})


def record(*works, **fields):
    return Record(works=works, **fields)
