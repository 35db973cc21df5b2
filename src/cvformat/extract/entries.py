"""A section's rows, grouped into entries by the splitter: a second model, whose items are rows."""

from dataclasses import dataclass

from cvformat.documents.document import Break, Line
from cvformat.extract.layout import UNKNOWN
from cvformat.extract.network import network
from cvformat.extract.parts import RULES, Part
from cvformat.extract.row_features import row_features
from cvformat.extract.rows import Row, make_rows
from cvformat.extract.tagger import LONGEST_ENTRY, Tagged, tag
from cvformat.extract.vocabulary import DATA
from cvformat.extract.wrapping import joined
from cvformat.model import Text

MODEL = DATA / "splitter.npy"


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
    (found,) = network(MODEL).label([row_features(rows)])
    parts, opens = found.labels, found.chances_of([Part.START] * len(rows))
    for rule in RULES:
        parts = rule(rows, parts)
    groups: list[list[int]] = []
    outside, is_open = [], False
    for index, part in enumerate(parts):
        if part == Part.START or (part == Part.MORE and not is_open):
            groups.append([index])
            is_open = True
        elif part == Part.OUTSIDE or not is_open:
            outside.append(rows[index])
            is_open = is_open and rows[index].line.start <= Break.LINE
        else:
            groups[-1].append(index)
    citations = [[rows[index] for index in group if parts[index] != Part.DETAIL] for group in groups]
    entries = []
    for (first, *others), citation, tagged in zip(groups, citations, _tagged(citations), strict=True):
        details = tuple(rows[index].text for index in others if parts[index] == Part.DETAIL)
        margin = " ".join(row.margin for row in citation if row.margin) or rows[first].year
        confidence = min([opens[first], *(1 - opens[index] for index in others)])
        entries.append(Entry(rows[first].line, tagged, margin, details, confidence))
    return entries, outside


def _tagged(citations: list[list[Row]]) -> list[Tagged]:
    """Each citation's fields. One that is a single row has them already."""
    new = {index: rows for index, rows in enumerate(citations) if len(rows) > 1 or rows[0].is_prose}
    texts = (joined([line for row in rows for line in row.lines])[:LONGEST_ENTRY] for rows in new.values())
    tagged = dict(zip(new, tag(texts, UNKNOWN), strict=True))
    return [tagged.get(index, rows[0].tagged) for index, rows in enumerate(citations)]
