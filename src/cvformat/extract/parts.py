"""Rules for the whole list that the splitter, which goes row by row, can break."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from cvformat.documents.document import Break
from cvformat.extract import cards
from cvformat.extract.heading_lines import PART_OF_ENTRY, look_of
from cvformat.extract.margins import YEAR
from cvformat.extract.row_features import outward_look, setting_of
from cvformat.extract.rows import CITED, SOURCE, Part, Row

__all__ = ["RULES", "Part"]

_ENDS_IN_YEAR = re.compile(r"[ (](?:19|20)\d\d\W{0,3}$")
_AFTERWORD = re.compile(
    r"(?i)\W{0,3}(?:(?:also|previously|first|originally) (?:presented|published|appear\w+|circulated|titled)\b"
    r"|(?:also|and) at the |(?:presented|presentado|reprinted|republished|translated|featured|covered) "
    r"(?:at|in|into|en|by|as) |(?:media|press) coverage ?:|earlier versions?\b)"
)


def _in_line_with_markers(rows: list[Row], parts: list[str]) -> list[str]:
    """Where nearly all items of a marked list open an entry, the others are no part of the entry above them."""
    items: dict[tuple[str, int], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        if row.line.marker:
            items[re.sub(r"\d+", "1", row.line.marker), row.line.depth].append(index)
    result = list(parts)
    for (marker, _), indices in items.items():
        starts = [rows[index] for index in indices if parts[index] == Part.START]
        bare = not any(map(_cites, starts))  # The tagger has little to tell such a title from a note by.
        if len(starts) > (0.5 if "1" in marker or bare else 0.7) * len(indices):
            for index in indices:
                row = rows[index]
                titled = len(row.text.plain.split()) > 4 and (bare or ("title" in row.has and not row.is_prose))
                if parts[index] == Part.MORE or titled or ("1" in marker and row.has):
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


def _descriptions(rows: list[Row], parts: list[str]) -> list[str]:
    """Where entries are set off strongly, a mere sentence that is set less so, such as a sub-item, opens none."""
    starts = [index for index, part in enumerate(parts) if part == Part.START]
    units = {index: rows[index : index + 1 + (parts[index + 1 : index + 2] == [Part.MORE])] for index in starts}
    cited = Counter(setting_of(unit[0].line) for unit in units.values() if any(map(_cites, unit)))
    if cited.total() < 2:
        return parts
    usual, result = cited.most_common(1)[0][0], list(parts)
    for index, unit in units.items():
        row, setting = unit[0], setting_of(unit[0].line)
        inside = (
            index and setting[:4] < usual[:4] and setting.marker != "numbered" and result[index - 1] != Part.OUTSIDE
        )
        styled = row.text.spans and row.text.spans[0].start < 2
        if inside and not styled and not _cites(row) and "author" not in unit[-1].has:
            result[index : index + len(unit)] = [Part.DETAIL] * len(unit)
    return result


def _remarks(rows: list[Row], parts: list[str]) -> list[str]:
    """What only speaks of the entry above opens none: "Also presented at", keywords, a blurb, labelled sub-items."""
    result, label = list(parts), None
    for index, row in enumerate(rows):
        if label is None or row.line.depth <= label.line.depth or row.is_citation:
            label = row if PART_OF_ENTRY.fullmatch(row.text.plain) else None
        opens = parts[index] == Part.START
        if label or (opens and (_AFTERWORD.match(row.text.plain) or _is_keywords(row) or _is_blurb(row))):
            result[index] = Part.DETAIL
    return result


def _is_keywords(row: Row) -> bool:
    """Whether it is a row of short cells, such as tags or the head of a table."""
    cells = row.text.plain.split("\t")
    dated = row.margin or YEAR.search(row.text.plain)
    return len(cells) > 2 and not dated and row.has != {"author"} and all(len(cell.split()) < 5 for cell in cells)


def _is_blurb(row: Row) -> bool:
    """Whether it is running text, also in a language that writes its nouns with capitals."""
    plain = row.text.plain
    if len(plain) < 450 or row.line.marker or row.margin or YEAR.search(plain[:330]) or plain[0] in '“"‘„«':
        return False
    words = plain[:330].split()
    return sum(map(str.islower, words)) > len(words) / 2 and not any(span.start < 330 for span in row.text.spans)


def _cites(row: Row) -> bool:
    return bool(row.has - {"title", "note"})


def _completed(rows: list[Row], parts: list[str]) -> list[str]:
    """A year in the margin opens an entry, and an entry takes the title or source that it lacks from the next row."""
    result: list[str] = []
    has: set[str] = set()  # Of the open entry.
    for row, part in zip(rows, parts, strict=True):
        line = row.line
        if part == Part.MORE and row.margin and not line.marker:
            part = Part.START if line.start >= (Break.BLOCK if row.margin_leads else Break.ITEM) else part
        elif part == Part.MORE and "author" in has & row.has and result[-1] == Part.DETAIL and line.start > Break.LINE:
            part = Part.START  # Other authors, below an abstract.
        elif has and not (line.marker or line.heading or row.margin or row.under_year) and _is_lacking(row, part, has):
            part = Part.MORE
        elif has and part == Part.OUTSIDE and line.start <= Break.LINE and row.has <= {"note"}:
            part = Part.DETAIL
        if part in (Part.START, Part.OUTSIDE):
            has = set()
        if part in CITED:
            has |= row.has
        result.append(part)
    return result


def _halves_joined(rows: list[Row], parts: list[str]) -> list[str]:
    """An entry without a title is the rest of the titled one above, where that lacks its authors or its source."""
    starts = [index for index, part in enumerate(parts) if part == Part.START]
    result, above = list(parts), set[str]()
    for start, end in pairwise([*starts, len(rows)]):
        cited = (rows[index] for index in range(start, end) if parts[index] in CITED)
        has = {name for row in cited for name in row.has}
        main, line = has & {"title", "author", *SOURCE}, rows[start].line
        apart = parts[start - 1] == Part.OUTSIDE or line.marker or line.heading or rows[start].under_year
        lacks_source = "author" in above and not above & {"doi", *SOURCE}
        if lacks_source and main == {"title"} and "doi" in has and len(rows[start].text.plain.split()) < 9:
            main = {"venue"}  # A journal of unknown name.
        if "title" in above and main in ({"author"}, {"venue"}) and not main & above and not apart:
            result[start], above = Part.MORE, above | has
        else:
            above = has
    return result


def _late_dates(rows: list[Row], parts: list[str]) -> list[str]:
    """A short detail with a year belongs to the citation of an entry that has neither a date nor a source."""
    starts = [index for index, part in enumerate(parts) if part == Part.START]
    result = list(parts)
    for start, end in pairwise([*starts, len(rows)]):
        has = {name for index in range(start, end) if parts[index] in CITED for name in rows[index].has}
        if "title" in has and not has & {"date", "tag", *SOURCE} and not rows[start].year:
            details = (index for index in range(start, min(end, start + 4)) if parts[index] == Part.DETAIL)
            for index in [index for index in details if _may_date(rows[index])][:1]:
                result[index] = Part.MORE
    return result


def _may_date(row: Row) -> bool:
    plain = row.text.plain
    return (
        len(plain) < 120 and not row.line.marker and bool(_ENDS_IN_YEAR.search(plain)) and not _AFTERWORD.match(plain)
    )


def _is_lacking(row: Row, part: str, has: set[str]) -> bool:
    if part == Part.START:
        return row.has == {"title"} and not has & {"title", "author", "venue"}
    if row.has - {"note"} == {"author"} and row.tagged.fields[0].name == "author":
        return "title" in has and "author" not in has
    if row.has == {"title"} and row.line.start <= Break.LINE and not row.is_prose:
        return "author" in has and "title" not in has
    lacks_source = {"title", "author"} <= has and not has & SOURCE
    return (
        part == Part.OUTSIDE and lacks_source and row.has - {"date"} == {"venue"} and not look_of(row.line).stands_out
    )


RULES = (
    _in_line_with_markers,
    _like_other_starts,
    _descriptions,
    _remarks,
    _completed,
    _halves_joined,
    cards.one_for_each_card,
    cards.headed_cards,
    cards.linked_headings,
    cards.like_other_headings,
    cards.sentences_as_titles,
    cards.first_rows,
    _late_dates,
)
