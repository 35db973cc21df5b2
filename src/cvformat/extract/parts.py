"""What a row is to the entries, and rules for the whole list that the splitter, which goes row by row, can break."""

import re
from collections import Counter, defaultdict
from enum import StrEnum

from cvformat.documents.document import Break
from cvformat.extract.heading_lines import look_of
from cvformat.extract.row_features import outward_look, setting_of
from cvformat.extract.rows import Row

_SOURCE = {"venue", "publisher", "genre"}


class Part(StrEnum):
    """What a row is to the entries."""

    START = "start"
    MORE = "more"  # Of the citation.
    DETAIL = "detail"  # Links, awards, an abstract, where else it appeared.
    OUTSIDE = "outside"  # A subheading, a legend, a remark on the list.


def _in_line_with_markers(rows: list[Row], parts: list[str]) -> list[str]:
    """Where nearly all items of a marked list open an entry, the others are no part of the entry above them."""
    items: dict[tuple[str, int], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        if row.line.marker:
            items[re.sub(r"\d+", "1", row.line.marker), row.line.depth].append(index)
    result = list(parts)
    for (marker, _), indices in items.items():
        if sum(parts[index] == Part.START for index in indices) > (0.5 if "1" in marker else 0.7) * len(indices):
            for index in indices:
                if parts[index] == Part.MORE or ("1" in marker and rows[index].has):
                    result[index] = Part.START
    return result


def _like_other_starts(rows: list[Row], parts: list[str]) -> list[str]:
    """A titled row that looks like the first rows of the list's entries, and begins as they do, is one of them."""
    looks = [(outward_look(row), row.tagged.fields[0].name) if "title" in row.has else None for row in rows]
    alike, starts = Counter(looks), Counter(look for look, part in zip(looks, parts, strict=True) if part == Part.START)
    result, last = [], None
    for row, look, part in zip(rows, looks, parts, strict=True):
        usual = starts[look] > 1 and starts[look] >= 0.6 * alike[look] and len(row.text.plain.split()) > 3
        if look and row.line.start >= Break.BLOCK and (usual or (look == last and row.is_citation)):
            part = Part.START
        elif part == Part.START and not any(map(str.isalpha, row.text.plain)) and not row.has & {"date", "doi"}:
            part = Part.OUTSIDE
        last = look if part == Part.START else last
        result.append(part)
    return result


def _completed(rows: list[Row], parts: list[str]) -> list[str]:
    """A year in the margin opens an entry, and an entry takes the title or the source that it lacks from the next row."""
    result: list[str] = []
    has: set[str] = set()
    for row, part in zip(rows, parts, strict=True):
        unmarked = not (row.line.marker or row.margin or row.under_year or row.line.heading)
        if (
            part == Part.MORE
            and row.margin
            and row.line.start >= (Break.BLOCK if row.margin_leads else Break.ITEM)
            and not row.line.marker
        ):
            part = Part.START
        elif (
            unmarked and part == Part.START and has and not has & {"title", "author", "venue"} and row.has == {"title"}
        ):
            part = Part.MORE
        elif (
            unmarked
            and part == Part.OUTSIDE
            and {"title", "author"} <= has
            and not has & _SOURCE
            and row.has - {"date"} == {"venue"}
            and not look_of(row.line).stands_out
        ):
            part = Part.MORE
        elif part == Part.OUTSIDE and has and row.line.start <= Break.LINE and not row.has - {"note"}:
            part = Part.DETAIL
        has = (
            set(row.has)
            if part == Part.START
            else has | row.has
            if part == Part.MORE
            else has
            if part == Part.DETAIL
            else set()
        )
        result.append(part)
    return result


def _descriptions(rows: list[Row], parts: list[str]) -> list[str]:
    """Where entries are set off strongly, a mere sentence that is set less so, such as a sub-item, opens none."""
    settings = [setting_of(row.line) for row in rows]
    cited = [
        settings[index]
        for index, part in enumerate(parts)
        if part == Part.START
        and (_cites(rows[index]) or (parts[index + 1 : index + 2] == [Part.MORE] and _cites(rows[index + 1])))
    ]
    if len(cited) < 2:
        return parts
    usual, result = Counter(cited).most_common(1)[0][0], list(parts)
    for index, row in enumerate(rows[1:], 1):
        inside = (
            settings[index][:4] < usual[:4]
            and settings[index].marker != "numbered"
            and result[index - 1] != Part.OUTSIDE
        )
        if (
            parts[index] == Part.START
            and inside
            and not _cites(row)
            and not (row.text.spans and row.text.spans[0].start < 2)
        ):
            if not any("author" in other.has for other in rows[index + 1 : index + 2] if parts[index + 1] == Part.MORE):
                result[index] = Part.DETAIL
        elif parts[index] == Part.MORE and parts[index - 1] == Part.START and result[index - 1] == Part.DETAIL:
            result[index] = Part.DETAIL
    return result


def _cites(row: Row) -> bool:
    return bool(row.has - {"title", "note"})


RULES = (_in_line_with_markers, _like_other_starts, _descriptions, _completed)
