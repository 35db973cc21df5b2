"""A section's rows, grouped into entries by the splitter: a second model, whose items are rows."""

from dataclasses import dataclass
from enum import StrEnum

from cvformat.documents.document import Line
from cvformat.extract.crf import labelling
from cvformat.extract.layout import UNKNOWN
from cvformat.extract.row_features import row_features
from cvformat.extract.rows import Row, joined, make_rows
from cvformat.extract.tagger import LONGEST_ENTRY, Tagged, tag
from cvformat.extract.vocabulary import DATA
from cvformat.model import Text

MODEL = DATA / "splitter.crfsuite"


class Part(StrEnum):
    """What a row is to the entries."""

    START = "start"
    MORE = "more"  # Of the citation.
    DETAIL = "detail"  # Links, awards, an abstract, where else it appeared.
    OUTSIDE = "outside"  # A subheading, a legend, a remark on the list.


@dataclass(frozen=True, slots=True)
class Entry:
    line: Line  # The first.
    tagged: Tagged  # The citation, before the list's layout is known.
    margin: str  # The year or status beside it, or the year that it stands under.
    details: tuple[Text, ...]
    confidence: float  # That it begins and ends in the right places.


def split_entries(lines: tuple[Line, ...]) -> tuple[list[Entry], list[Row]]:
    """The entries, and the rows that belong to none."""
    rows = make_rows(lines)
    if not rows:
        return [], []
    with labelling(MODEL, row_features(rows)) as (parts, probability):
        opens = [probability(Part.START, index) for index in range(len(rows))]
    groups: list[list[int]] = []
    outside = []
    for index, part in enumerate(parts):
        if part == Part.START or (part == Part.MORE and not groups):
            groups.append([index])
        elif part == Part.OUTSIDE or not groups:
            outside.append(rows[index])
        else:
            groups[-1].append(index)
    entries = []
    for first, *others in groups:
        citation = [rows[first], *(rows[index] for index in others if parts[index] == Part.MORE)]
        details = tuple(rows[index].text for index in others if parts[index] == Part.DETAIL)
        margin = " ".join(row.margin for row in citation if row.margin) or rows[first].year
        confidence = min([opens[first], *(1 - opens[index] for index in others)])
        entries.append(Entry(rows[first].line, _tagged(citation), margin, details, confidence))
    return entries, outside


def _tagged(rows: list[Row]) -> Tagged:
    if len(rows) == 1 and not rows[0].is_prose:
        return rows[0].tagged
    return tag(joined([line for row in rows for line in row.lines])[:LONGEST_ENTRY], UNKNOWN)
