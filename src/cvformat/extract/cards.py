"""Rules for a page that sets each work in a box of its own, or under a heading of its own."""

from collections import Counter, defaultdict
from itertools import pairwise

from cvformat.documents.document import Break
from cvformat.extract.row_features import outward_look
from cvformat.extract.rows import CITED, SOURCE, Part, Row
from cvformat.model import Style


def one_for_each_card(rows: list[Row], parts: list[str]) -> list[str]:
    """Where a page sets each work in a box of its own, the rows of a box are one entry, in whatever order."""
    result = list(parts)
    for card in _cards(rows):
        cited = [index for index in card if parts[index] in CITED]
        if not any("title" in rows[index].has for index in cited):
            cited = sorted(cited + [index for index in card if rows[index].has == {"title"}][:1])
        starts = [outward_look(rows[index]) for index in cited if parts[index] == Part.START]
        items = [rows[index].line.marker for index in cited if rows[index].line.marker]
        if not cited or len(set(starts)) < len(starts) or len(set(items)) < len(items):
            continue  # Such as a year's box, where only one work names its authors.
        if not any(rows[index].has & {"tag", *SOURCE} for index in cited):  # The venue is on a badge above the title.
            cited = [index for index in card if index == cited[0] - 1 and rows[index].has & {"tag", "venue"}] + cited
        result[cited[0]], has = Part.START, set(rows[cited[0]].has)
        for index in cited[1:]:
            if parts[index] == Part.START and "title" in has and ("title" in rows[index].has or has & SOURCE):
                result[index] = Part.DETAIL
            else:
                result[index] = Part.MORE
                has |= rows[index].has
    return result


def linked_headings(rows: list[Row], parts: list[str]) -> list[str]:
    """A heading that links to another page is the title that the names below it lack."""
    result, authored = list(parts), _lists_of_authors(rows)
    for index, (row, below) in enumerate(pairwise(rows)):
        linked = row.line.heading and any("://" in span.link for span in row.text.spans) and row.has == {"title"}
        boxed = row.line.boxes and row.line.boxes[-1] in below.line.boxes and authored[row.line.boxes[-1]] == 1
        untitled = "title" not in below.has or (boxed and len(below.text) < len(row.text))
        lacks = "author" in below.has and untitled and not (below.line.heading or below.line.marker)
        if linked and lacks and parts[index : index + 2] == [Part.OUTSIDE, Part.START]:
            result[index : index + 2] = Part.START, Part.MORE
    return result


def like_other_headings(rows: list[Row], parts: list[str]) -> list[str]:
    """Where the entries open with headings of one level, another such heading is the title that the next row lacks."""
    starts = Counter(row.line.heading for row, part in zip(rows, parts, strict=True) if part == Part.START)
    usual = {level for level, count in starts.items() if level and count > max(2, 0.7 * starts.total())}
    result = list(parts)
    for index, (row, below) in enumerate(pairwise(rows)):
        if row.line.heading not in usual:
            continue
        goes_on = below.text.plain.startswith("In: ") or ("author" in below.has and len(row.text.plain.split()) > 3)
        lacks = goes_on and "title" not in below.has and not below.line.heading
        if lacks and result[index] not in CITED:
            result[index : index + 2] = Part.START, Part.MORE
        elif result[index] == Part.START and (below.line.heading, below.line.start) == (row.line.heading, Break.LINE):
            result[index + 1] = Part.MORE  # The heading's second line.
    return result


def sentences_as_titles(rows: list[Row], parts: list[str]) -> list[str]:
    """A long line that links to a PDF, or is bold above an abstract, is a title even if it reads like a sentence."""
    result = list(parts)
    for index, row in enumerate(rows):
        if parts[index] != Part.OUTSIDE or not row.text.spans or row.text.spans[0].start:
            continue
        first, plain = row.text.spans[0], row.text.plain
        linked = first.end == len(plain) and first.link.lower().endswith(".pdf")
        heads = first.style & Style.BOLD and any(below.is_prose for below in rows[index + 1 : index + 2])
        if (linked or heads) and len(plain[: first.end].split()) > 8 and not row.is_prose:
            result[index] = Part.START
    return result


def headed_cards(rows: list[Row], parts: list[str]) -> list[str]:
    """A heading in a box with a date, and no citation, is a title. What else would open an entry there is a teaser."""
    boxes: dict[int, list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        for box in row.line.boxes[-1:]:
            boxes[box].append(index)
    result = list(parts)
    for first, *others in boxes.values():
        below = [rows[index] for index in others]
        titled = rows[first].line.heading and rows[first].has == {"title"}
        is_list = len(below) > 4 or any(row.is_citation or row.line.heading or row.line.marker for row in below)
        is_whole = parts[first] == Part.START and any(parts[index] == Part.MORE for index in others)
        if titled and not is_list and not is_whole and any("date" in row.has for row in below):
            result[first] = Part.START
            for index in others:
                result[index] = Part.MORE if rows[index].has - {"title", "note"} else Part.DETAIL
    return result


def first_rows(rows: list[Row], parts: list[str]) -> list[str]:
    """What opens the box of an entry is its start: the date that it lacks, or the first line of a list item."""
    result = list(parts)
    for index, (row, below) in enumerate(pairwise(rows)):
        together = row.line.boxes and row.line.boxes == below.line.boxes and not below.line.marker
        if together and parts[index] == Part.OUTSIDE and parts[index + 1] in CITED and not row.line.heading:
            dates = row.has == {"date"} and "date" not in below.has
            opens = row.line.marker and below.line.start is Break.LINE and len(row.text.plain.split()) > 6
            if dates or (opens and below.tagged.fields and below.tagged.fields[0].name == "author"):
                result[index : index + 2] = Part.START, Part.MORE
    return result


def _lists_of_authors(rows: list[Row]) -> Counter[int]:
    """How many rows with authors each box holds."""
    return Counter(box for row in rows if "author" in row.has for box in row.line.boxes)


def _cards(rows: list[Row]) -> list[list[int]]:
    """The rows of the largest boxes that hold one list of authors, if these make up most of the list."""
    authored = _lists_of_authors(rows)
    cards: dict[int, list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        if card := next((box for box in row.line.boxes if authored[box] == 1), None):
            cards[card].append(index)
    if len(cards) < 3 or sum(map(len, cards.values())) < 0.7 * len(rows):
        return []
    return [card for card in cards.values() if sum(rows[index].is_citation for index in card) < 2]
