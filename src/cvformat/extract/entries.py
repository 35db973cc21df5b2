"""A section's rows, grouped into entries.

Each entry has one anchor: the row that holds its title. Anchors are found from what the tagger sees in each row,
checked against how the list's other anchors look. The cut between two anchors is at the strongest break.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass

from cvformat.documents.document import Break, Line
from cvformat.extract.layout import UNKNOWN
from cvformat.extract.rows import Row, joined, make_rows
from cvformat.extract.sections import Section, look_of
from cvformat.extract.tagger import LONGEST_ENTRY, tag
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Style, Text

_SOURCE = {"venue", "publisher", "genre"}
_CITATION = _SOURCE | {"author", "editor", "date", "volume", "pages"}
_MOST_ROWS = 6  # Of one citation; any more are details.


@dataclass(frozen=True, slots=True)
class Entry:
    lines: tuple[Line, ...]
    text: Text
    margin: str  # The year or status beside it, or the year that it stands under.
    details: tuple[Text, ...]


def split_entries(section: Section) -> tuple[list[Entry], list[Line]]:
    """The entries, and the first line of each row that belongs to none."""
    rows, years = _without_year_headings(make_rows(section.lines))
    anchors, subheadings = _anchors(rows)
    starts = [
        _start(rows, before, anchor, subheadings) for before, anchor in zip([-1, *anchors], anchors, strict=False)
    ]
    entries, skipped = [], [row.line for row in rows[: starts[0] if starts else len(rows)]]
    for start, anchor, end in zip(starts, anchors, [*starts[1:], len(rows)], strict=False):
        stop = next((index for index in range(anchor + 1, end) if index in subheadings), end)
        entries.append(_entry(rows[start:stop], anchor - start, years[anchor]))
        skipped += [row.line for row in rows[stop + 1 : end]]
    return entries, skipped


def _without_year_headings(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """The other rows, and the year that each stands under."""
    first = next((row for row in rows if row.period is not None or row.is_citation or row.has >= {"title"}), None)
    years_lead = first is not None and first.period is not None
    kept, years, year = [], [], ""
    for before, row in zip([None, *rows], rows, strict=False):
        if row.period is not None:
            apart = row.line.start >= Break.BLOCK and not row.line.marker and look_of(row.line).stands_out
            if years_lead or row.line.heading or apart or (before and "date" in before.has):
                year = row.period
                continue
        if row.margin_leads:
            year = row.margin if re.fullmatch(r"\W*\d{4}\W*", row.margin) else ""
        kept.append(row)
        years.append(year)
    return kept, years


def _signature(row: Row) -> Hashable:
    """How a row looks, apart from what it says."""
    line = row.line
    marker = re.sub(r"\w+", "1", line.marker)
    return line.start, marker, line.depth, line.heading, round(line.size, 1), round(line.indent / 1.5), _lead(row)


def _lead(row: Row) -> tuple[bool, ...]:
    """The look of a row's first words, unless they are names, of which one is often bold."""
    if row.tagged.fields and row.tagged.fields[0].name == "author":
        return (False, False, False)
    start = len(row.text) - len(row.text.plain.lstrip("“\"‘'[ "))
    span = next((span for span in row.text.spans if span.start <= start < span.end), None)
    return (bool(span and span.style & Style.BOLD), bool(span and span.style & Style.ITALIC), row.text.plain[0] in '“"')


def _evidence(rows: list[Row], index: int) -> float:
    """How much the content of a row, and of the next, says that it is an anchor: 0, 0.4, 0.8 or 1."""
    row = rows[index]
    if "title" not in row.has:
        title_above = index and "title" in rows[index - 1].has and not rows[index - 1].has & _SOURCE
        return 0.8 if row.has >= {"author", "venue"} and row.has & {"volume", "arxiv"} and not title_above else 0
    if _is_remark(row):
        return 0
    if row.is_citation:
        return 1
    below = [other for other in rows[index + 1 : index + 3] if other.period is None]
    supported = bool(below) and "title" not in below[0].has and bool(below[0].has & (_CITATION | {"doi", "arxiv"}))
    return 0.8 if supported or row.has & (_CITATION | {"doi", "arxiv"}) else 0.4


def _is_remark(row: Row) -> bool:
    """Whether a row talks about works, as "See my Google Scholar page" and "Reprinted in..." do."""
    plain, first = row.text.plain, row.tagged.fields[0]
    if row.is_citation and "author" in row.has and first.name != "note":
        return False
    if (
        first.name == "note"
        and first.end - first.start > 8
        and not row.line.marker[:1].isdigit()
        and not row.is_citation
    ):
        return True
    if "elsewhere" in vocabulary("remarks").found(plain) and not row.is_citation and "author" not in row.has:
        return True
    return (
        plain.endswith(":")
        and not row.is_citation
        and not look_of(row.line).bold
        and "author" not in row.has
        and len(plain) > 40
    )


def _below(row: Row, anchor: Row) -> bool:
    """Whether the layout puts a row inside the entry that the anchor opens."""
    line, top = row.line, anchor.line
    if top.heading or line.heading:
        return not line.heading or line.heading > top.heading > 0
    if line.depth != top.depth:
        return line.depth > top.depth
    if bool(line.marker) != bool(top.marker):
        return bool(top.marker) or line.indent > top.indent + 0.4
    if line.marker:
        return (
            line.indent > top.indent + 1.2
            and line.marker.isalnum() == top.marker.isalnum()
            and line.marker[-1:] not in ".])"
        ) or (line.marker[-1] not in ".])" and top.marker[-1] in ".])")
    return line.start < top.start or line.indent > top.indent + 0.9


def _anchors(rows: list[Row]) -> tuple[list[int], set[int]]:
    """The anchors, and the rows that are subheadings."""
    evidence = [_evidence(rows, index) for index in range(len(rows))]
    signatures = [_signature(row) for row in rows]
    alike: dict[Hashable, list[float]] = defaultdict(list)
    for signature, value in zip(signatures, evidence, strict=True):
        alike[signature].append(value)
    usual = {signature: sum(values) / len(values) for signature, values in alike.items()}
    whole = Counter(signature for signature, value in zip(signatures, evidence, strict=True) if value >= 0.8)
    items = _items(rows, evidence)
    anchors: list[int] = []
    subheadings: set[int] = set()
    for index, row in enumerate(rows):
        value, signature = evidence[index], signatures[index]
        last = anchors[-1] if anchors else None
        as_others = whole[signature] - (value >= 0.8) > 0 and usual[signature] >= 0.55
        if index not in items and _is_subheading(rows, index, value, as_others):
            subheadings.add(index)
            continue
        if index in items:
            anchors.append(items[index])
            continue
        if last is not None and index <= last:
            continue
        if value == 0:
            own_item = bool(any(_lead(row)) or row.line.heading) and as_others and whole[signature] > 1
            if own_item and row.has & (_CITATION | {"title"}) and (last is None or not _below(row, rows[last])):
                anchors.append(index)
            continue
        if last is not None and index - last <= 3 and not subheadings & set(range(last, index)):
            if not (row.line.marker and signature == signatures[last]) and _completes(rows[last:index], row):
                continue
        if last is not None and _below(row, rows[last]) and not subheadings & set(range(last, index)):
            if evidence[last] == 0.4 and value >= 0.8 and index == last + 1 and (row.line.marker or value == 1):
                subheadings.add(anchors.pop())
            elif not _is_peer(row, rows[last], value, evidence[last], usual[signature], whole[signature]):
                continue
        elif value == 0.4 and not (
            as_others or _stands_alone(row, rows[last] if last is not None else None, whole, usual[signature])
        ):
            continue
        anchors.append(index)
    return anchors, subheadings


def _items(rows: list[Row], evidence: list[float]) -> dict[int, int]:
    """The first row and the anchor of each item of a marked list whose items are mostly entries."""
    lists: dict[Hashable, dict[int, range]] = defaultdict(dict)
    marked = [index for index, row in enumerate(rows) if row.line.marker]
    for index, following in zip(marked, [*marked[1:], len(rows)], strict=False):
        line = rows[index].line
        inside = (
            i
            for i in range(index + 1, following)
            if rows[i].line.start >= Break.BLOCK and rows[i].line.depth < max(line.depth, 1)
        )
        lists[re.sub(r"\w+", "1", line.marker), line.depth][index] = range(
            index, min(next(inside, following), index + 3)
        )
    found = {}
    for (marker, depth), items in lists.items():  # type: ignore[misc]
        best = [max(evidence[index] for index in item) for item in items.values()]
        outer = any(
            other < depth and sum(evidence[index] >= 0.8 for index in each) > 0.5 * len(each)
            for (_, other), each in lists.items()
        )  # type: ignore[misc]
        if outer or sum(value >= 0.8 for value in best) < (0.5 if "1" in marker else 0.7) * len(best):
            continue
        for index, item in items.items():
            if "1" in marker or any(evidence[each] for each in item) or len(item) > 1:
                found[index] = (
                    index
                    if evidence[index]
                    else max(
                        item,
                        key=lambda each: (
                            evidence[each]
                            * rows[each].has.isdisjoint(_SOURCE)
                            * bool(rows[index].has & {"author", "tag"})
                        ),
                    )
                )
    return found


def _is_subheading(rows: list[Row], index: int, evidence: float, as_others: bool) -> bool:
    row = rows[index]
    look = look_of(row.line)
    if len(row.lines) > 1 or as_others or evidence >= 0.8 or index + 1 == len(rows) or row.line.start < Break.BLOCK:
        return False
    if row.has & {"date", "doi", "arxiv"} or any(span.link for span in row.text.spans):
        return False
    set_off = row.line.heading or look.bold or look.capitals or look.size > 1.1 or row.text.plain.endswith(":")
    following = rows[index + 1]
    return (
        bool(set_off)
        and len(row.text.plain.split()) <= 8
        and "title" in following.has
        and _signature(following) != _signature(row)
    )


def _completes(entry: list[Row], row: Row) -> bool:
    """Whether what looks like a title in this row is the venue or the authors that the entry so far lacks."""
    has = set().union(*(each.has for each in entry))
    if "title" not in has and "title" in row.has and not row.has & _CITATION:
        return True
    if has & _SOURCE or (
        "author" in has and "author" in row.has and "title" in row.has and row.tagged.fields[0].name == "author"
    ):
        return False
    title = next(iter(row.tagged.all("title")), None)
    if title is None:
        return "title" in has and not ("author" in has and "author" in row.has)
    text = joined([line for each in (*entry, row) for line in each.lines])
    offset = len(text) - len(row.text)
    middle = offset + (title.start + title.end) // 2
    together = tag(text[:LONGEST_ENTRY], UNKNOWN)
    field = next((field for field in together.fields if field.start <= middle < field.end), None)
    if field is None or not any(each.end <= offset for each in together.all("title")):
        return False
    if _signature(row) == _signature(entry[0]) and _lead(row) != (False, False, False):
        return False
    return field.name in _SOURCE | {"author", "editor"} and (
        row.line.start < entry[0].line.start or bool(row.has & _CITATION)
    )


def _is_peer(row: Row, anchor: Row, evidence: float, anchor_evidence: float, usual: float, whole: int) -> bool:
    """Whether a row that the layout puts inside an entry is an entry all the same, as in a list parted by <br>."""
    if row.line.depth > anchor.line.depth or (anchor.line.marker and not row.line.marker):
        same_order = row.tagged.fields[0].name == anchor.tagged.fields[0].name if anchor.tagged.fields else False
        return evidence == 1 and same_order and row.has >= {"author", "date"} and bool(row.has & _SOURCE)
    if evidence == 1 and "author" in row.has and row.tagged.fields[0].name != "note":
        return True
    if _lead(row) != _lead(anchor) or row.tagged.fields[0].name == "note":
        return False
    return (evidence >= anchor_evidence and (any(_lead(row)) or usual >= 0.6 * anchor_evidence)) or (
        any(_lead(row)) and whole > 0
    )


def _stands_alone(row: Row, anchor: Row | None, whole: Counter[Hashable], usual: float) -> bool:
    """Whether a bare title that looks like no whole entry of its list is an entry."""
    plain = row.text.plain
    words = vocabulary("words").read(plain)
    if (len(words) < 3 and not row.line.marker) or len(plain) > 220:
        return False
    marked = bool(row.line.marker or any(_lead(row)) or row.text.spans)
    if not marked and plain.endswith((".", ":")) and any(word.meaning == "prose" for word in words):
        return False
    if anchor is not None and _signature(anchor)[1:] == _signature(row)[1:]:  # type: ignore[index]
        return usual >= 0.3
    return not whole or (marked and (anchor is None or _lead(row) == _lead(anchor)))


def _start(rows: list[Row], before: int, anchor: int, subheadings: set[int]) -> int:
    """The first row of the anchor's entry: names, a venue or a tag may stand above the title."""
    best = anchor
    for index in range(anchor - 1, max(before, anchor - 4), -1):
        row = rows[index]
        if index in subheadings or row.is_prose or len(row.text) > 400 or rows[index + 1].line.marker:
            break
        if _cut(rows, index) > _cut(rows, best) and (index or _leads(rows, index, anchor)):
            best = index
    if (
        best == anchor
        and anchor - 1 > before
        and not rows[anchor].line.marker
        and _cut(rows, anchor - 1) == _cut(rows, anchor)
    ):
        earlier = (
            set().union(*(row.has for row in rows[max(before - 1, 0) : anchor - 1])) if before >= 0 else {"author"}
        )
        if (
            rows[anchor - 1].has - {"date"} == {"author"}
            and "author" in earlier
            and _leads(rows, anchor - 1, anchor)
            and (before < 1 or ("title" not in rows[before - 1].has and rows[before - 1].has - {"date"} == {"author"}))
        ):
            return anchor - 1
    return best if all(not _is_note_about_list(rows[index]) for index in range(best, anchor)) else anchor


def _leads(rows: list[Row], index: int, anchor: int) -> bool:
    return (
        bool(rows[index].has & _CITATION | rows[index].has & {"tag"})
        and not rows[index].has & rows[anchor].has & _CITATION
    )


def _is_note_about_list(row: Row) -> bool:
    return (
        not row.line.marker and "author" not in row.has and "elsewhere" in vocabulary("remarks").found(row.text.plain)
    )


def _cut(rows: list[Row], index: int) -> tuple[float, ...]:
    """How strong the break above a row is."""
    line = rows[index].line
    if index == 0:
        return (1, 0, 9)
    above = rows[index - 1].lines[-1].boxes
    shared = next(
        (place for place, pair in enumerate(zip(above, line.boxes, strict=False)) if pair[0] != pair[1]), None
    )
    shared = min(len(above), len(line.boxes)) if shared is None else shared
    return (
        bool(line.marker) and line.depth <= rows[min(index + 1, len(rows) - 1)].line.depth,
        -shared,
        line.start,
        round(line.gap),
    )


def _entry(rows: list[Row], anchor: int, year: str) -> Entry:
    """The rows that make the citation are one text; the others are details."""
    citation, details = rows[: anchor + 1], []
    has = set().union(*(row.has for row in citation))
    for row in rows[anchor + 1 :]:
        adds = (
            (row.has & _CITATION)
            - has
            - ({"publisher", "genre"} if "venue" in has and row.line.start > Break.LINE else set())
        )
        first = row.tagged.fields[0] if row.tagged.fields else None
        remark = first is not None and first.name == "note" and bool(has & _SOURCE)
        close = not has & _SOURCE and row.line.start <= Break.LINE and not details and len(row.text) < 250
        close |= "title" not in has and "title" in row.has
        if len(citation) < _MOST_ROWS and (
            (adds and not remark)
            or close
            or (
                "title" in row.has and not has & _SOURCE and not details and len(row.text) < 200 and row.has & _CITATION
            )
        ):
            citation.append(row)
            has |= row.has
        else:
            details.append(row.text)
    lines = tuple(line for row in citation for line in row.lines)
    margin = " ".join(row.margin for row in rows if row.margin) or year
    return Entry(lines, joined(lines)[:LONGEST_ENTRY], margin, tuple(details))
