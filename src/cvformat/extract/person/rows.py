"""The lines of a list of posts or grants, joined where they only wrap, and cut into pieces."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

from cvformat.documents.document import Break, Line
from cvformat.extract.person.kinds import DEGREE_WORDS, ROLE_WORDS, Is
from cvformat.extract.person.periods import find_periods
from cvformat.extract.person.pieces import Piece, cut
from cvformat.extract.person.short_years import with_full_years
from cvformat.extract.person.words import is_ordinary, meaning, meanings, terms
from cvformat.model import Style, Text

LONGEST_ROW = 600  # What comes after so many characters is description.
_LONGEST_LINE = 2000
_FULL_LINE = 60  # A shorter line did not run out of room.
_OPEN_END = re.compile(r"\d ?(?:[-–—]+|to)$")
_OPEN_MONTH = re.compile(r"\d ?(?:[-–—]+|to) ?(?:[^\W\d]{3,9}\.?)?$")
_OPEN_START = re.compile(r"(?:[-–—]|to|until|bis|à|au|a) ?(?:\w{3,9}\.? )?\d")
_ENDS_PERIOD = re.compile(r"(?:(?:\w{3,9}\.? )?\d{4}|[Pp]resent)\)")
_ENDED = re.compile(r"(?i:to|until|end(?:ed| date)?|graduat(?:ed|ion)|completed|finished):\s")
_BEGUN_AND_ENDED = re.compile(rf"(?i:from|start(?:ed| date)?):\s(.+?),?\s{_ENDED.pattern}(.+)")
_END_OF_NAME = re.compile(r"(?:School|College|Universit\w+|Institute|Hospital|Cent(?:er|re))(?:,| \(|\.?$)")
_TITLE = re.compile(r"Title:\s([^,\t(]{2,80})")
_COPYRIGHT = re.compile(r"(?:©|@|\(c\)|Copyright(?: ©)?) ?(?:\d{4}|Copyright)|Last (?i:updated?|modified)\b")
_LABELLED = re.compile(r"[A-Z][\w .-]{2,25}:")


class Row(NamedTuple):
    line: Line
    pieces: list[Piece]

    def has(self, *kinds: Is) -> bool:
        return any(piece.kind in kinds for piece in self.pieces)


def read_rows(lines: Sequence[Line], month_first: bool | None) -> list[Row]:
    joined: list[Line] = []
    last = None
    entries = [
        _with_one_date_cell(_uncaptioned(_with_whole_degree(half)))
        for line in with_full_years(lines)
        if not (_names_columns(line.text.plain) or _COPYRIGHT.match(line.text.plain))
        for half in _halves(_shortened(line))
    ]
    for line in _with_whole_dates(_with_stacked_dates(_with_form_dates(entries))):
        if last and _wraps(last, line):
            if len(joined[-1].text) < LONGEST_ROW:
                joined[-1] = replace(joined[-1], text=_appended(joined[-1].text, line.text))
        else:
            joined.append(line)
        last = line
    return _with_open_ends([Row(line, cut(line.text[:LONGEST_ROW], month_first)) for line in joined])


def _with_open_ends(rows: list[Row]) -> list[Row]:
    """The rows, with "2019 - Lecturer" as "since 2019" where the others ("2015 - 2019 Tutor") have no dash there."""
    dated = [row.pieces for row in rows if len(row.pieces) > 1 and row.pieces[0].period]
    closed = [after for date, after, *_ in dated if date.period and date.period.end]
    if closed and not any(set(after.before) & set("-–—") for after in closed):
        for pieces in dated:
            if pieces[0].period and pieces[0].text[-1] in "-–—":
                pieces[0] = pieces[0]._replace(period=pieces[0].period._replace(lone=False))
    return rows


def _shortened(line: Line) -> Line:
    return replace(line, text=line.text[:_LONGEST_LINE]) if len(line.text) > _LONGEST_LINE else line


def _halves(line: Line) -> list[Line]:
    """A row of a table that sets two posts side by side, each with its dates, as two lines."""
    cells = line.text.plain.split("\t", 4)
    if len(cells) != 4 or [_is_date(cell) for cell in cells] not in ([True, False] * 2, [False, True] * 2):
        return [line]
    if sum(any(word.meaning in ROLE_WORDS for word in terms(cell[:200])) for cell in cells) < 2:
        return [line]
    at = len(cells[0]) + 1 + len(cells[1])
    return [replace(line, text=line.text[:at]), replace(line, text=line.text[at + 1 :])]


def _with_whole_degree(line: Line) -> Line:
    """A line with the "M." of "M. Sc.", which passed for the marker of a list."""
    if line.marker in ("A.", "B.", "D.", "M."):
        first = terms(f"{line.marker} {line.text.plain[:20]}")[0]
        if first.meaning in DEGREE_WORDS and first.end > 3:
            return replace(line, text=Text.join((line.marker, line.text), " "), marker="", depth=max(line.depth - 1, 0))
    return line


def _names_columns(text: str) -> bool:
    """Whether a line is the first row of a table: "Year, Degree, Institution"."""
    if "\t" not in text or len(text) > 120 or any(map(str.isdigit, text)):
        return False
    cells = [meanings("columns", cell) == {"column"} for cell in text.split("\t")]
    return sum(cells) >= max(2, len(cells) - 1)


def _uncaptioned(line: Line) -> Line:
    """A line of a form without its first cell, which says what the second is: "Name of employer"."""
    if (title := _TITLE.match(line.text.plain)) and _is_job_title(title[1]):
        return replace(line, text=line.text[title.start(1) :], start=max(line.start, Break.LINE))
    cell, _, rest = line.text.plain.partition("\t")
    if rest and len(cell) < 80 and meaning("labels", cell.partition("(")[0]) == "caption":
        return replace(line, text=line.text[len(cell) + 1 :], start=max(line.start, Break.LINE))
    return line


def _is_job_title(text: str) -> bool:
    """Whether what follows "Title:" is that of a job, and not of a thesis."""
    words = terms(text.partition(" of ")[0])
    return 0 < len(words) < 6 and words[-1].meaning == "role" and text.count(" ") < 7


def _with_one_date_cell(line: Line) -> Line:
    """A row of a table with its columns "From" and "To" made one."""
    cells = line.text.plain.split("\t", 8)
    for index, (start, end) in enumerate(pairwise(cells)):
        if start[-1:].isdigit() and _is_date(start) and _is_date(f"{start} – {end}") and len(end) > 3:
            at = sum(map(len, cells[: index + 1])) + index
            return replace(line, text=Text.join((line.text[:at], line.text[at + 1 :]), " – "))
    return line


def _with_form_dates(lines: Sequence[Line]) -> list[Line]:
    """The lines, with a form's "From: 2010" and "To: 2014", on one line or on two, made one period."""
    result: list[Line] = []
    for line in lines:
        text = line.text.plain
        if result and _ENDED.match(text) and (period := _form_period(f"{result[-1].text.plain} {text}")):
            result[-1] = replace(result[-1], text=Text(period))
        else:
            result.append(replace(line, text=Text(period)) if (period := _form_period(text)) else line)
    return result


def _with_stacked_dates(lines: list[Line]) -> list[Line]:
    """The lines, where the two ends of a period stand one above the other in the margin, with the period on top."""
    cells = [line.text.plain.partition("\t")[0] for line in lines]
    points = [index for index, cell in enumerate(cells) if _is_point(cell.strip("| "))]
    pairs: list[tuple[int, int]] = []
    for top, low in pairwise(points):
        if low - top < 4 and "|" in _margin(cells[top : low + 1]) and not (pairs and pairs[-1][1] == top):
            pairs.append((top, low))
    if not pairs and len(points) > 3 and len(points) % 2 == 0:
        pairs = list(zip(points[::2], points[1::2], strict=True))
        if not all(low == top + 1 and _leads_role(lines[top]) and not _leads_role(lines[low]) for top, low in pairs):
            return lines
    result = list(lines)
    for top, low in pairs:
        period = f"{cells[top].strip('| ')} – {cells[low].strip('| ')}"
        result[top] = replace(lines[top], text=Text.join((period, lines[top].text[len(cells[top]) :])))
        for index in range(top + 1, low + 1):
            if index == low or cells[index] == "|":
                rest = lines[index].text[len(cells[index]) + 1 :]
                result[index] = replace(lines[index], text=rest, start=Break.LINE)
    return [line for line in result if line.text]


def _margin(cells: Sequence[str]) -> str:
    return "".join(cell for cell in cells if cell == "|" or _is_point(cell.strip("| ")))


def _is_point(text: str) -> bool:
    return meaning("periods", text) == "present" or (_is_date(text) and find_periods(text)[0].lone)


def _leads_role(line: Line) -> bool:
    return any(word.meaning in ROLE_WORDS for word in terms(line.text.plain.partition("\t")[2][:60])[:3])


def _form_period(text: str) -> str:
    match = _BEGUN_AND_ENDED.fullmatch(text) if len(text) < 90 else None
    return period if match and _is_date(period := f"{match[1]} – {match[2]}") else ""


def _is_date(text: str) -> bool:
    text = text.strip(" ().,:")
    periods = find_periods(text) if len(text) < 60 else []
    return len(periods) == 1 and periods[0].last - periods[0].first >= len(text) - 3


def _appended(text: Text, more: Text) -> Text:
    """The text with its next line, which goes before a date that stands at the right margin."""
    body, tab, margin = text.plain.rpartition("\t")
    if tab and _is_date(margin):
        return Text.join((text[: len(body)], " ", more, text[len(body) :]))
    return Text.join((text, more), " ")


def _wraps(above: Line, line: Line) -> bool:
    upper, lower = above.text.plain, line.text.plain
    if (
        line.start is Break.BLOCK
        and line.gap < 0.3
        and len(upper) >= _FULL_LINE
        and re.match("(?:and|of) [A-Z]", lower)
    ):
        return True
    if line.start > Break.LINE or line.heading or above.heading:
        return False
    body, tab, margin = upper.rpartition("\t")
    dated = bool(tab) and _is_date(margin)
    last_word = (body if dated else upper).rsplit(" ", 1)[-1]
    if "\t" in lower and (dated or _is_date(lower.partition("\t")[0])):
        return False
    if (
        last_word == "&"
        or lower.startswith(("& ", "→ "))
        or (last_word.islower() and meaning("posts", last_word) == "joint")
    ):
        return True
    if _OPEN_END.search(upper[-8:]) and "\t" not in upper and _ENDS_PERIOD.match(lower):
        return True
    if lower.startswith(tuple("-–—")) and _is_date(f"2000 {lower.partition('. ')[0]}") and _ends_with_period(upper):
        return True
    if _END_OF_NAME.match(lower) and last_word.istitle() and last_word.isalpha() and "\t" not in lower:
        return True
    if upper.endswith(",") and "\t" not in upper + lower:
        return True
    if line.start is Break.LINE or (_LABELLED.match(lower) and not _is_date(lower.partition(":")[2])):
        return False
    if lower[0].islower():
        return True
    if _begins_anew(last_word, lower) or _ends_with_period(upper):
        return False
    if _ends_beside_date(upper, lower):
        return True
    turns_bold = _is_bold(line.text[:1]) and not _is_bold(above.text[len(upper) - 1 :])
    starts_with_date = any(
        period.first < 2 and (not period.lone or lower.startswith(":", period.last))
        for period in find_periods(lower[:40])
    )
    return len(upper) >= _FULL_LINE and not (
        dated or turns_bold or "\t" in lower or (starts_with_date and find_periods(upper))
    )


def _ends_beside_date(upper: str, lower: str) -> bool:
    """Whether a post's name fills one line, and its last words share the next with the date at the right margin."""
    rest, _, margin = lower.partition("\t")
    if len(upper) < _FULL_LINE or "\t" in upper or not _is_date(margin) or find_periods(upper) or upper.endswith("."):
        return False
    begins = any(word.meaning in ROLE_WORDS for word in terms(upper)[:3])
    return begins and all(word.meaning not in (*ROLE_WORDS, "university") for word in terms(rest))


def _ends_with_period(text: str) -> bool:
    """Whether a line is complete: "Lecturer, Leeds, 2015–2019" may happen to fill it."""
    end = text[-40:].rstrip(".)")
    return any(period.last == len(end) and not _OPEN_END.search(end) for period in find_periods(end))


def _begins_anew(last_word: str, lower: str) -> bool:
    """Whether a line begins a sentence, names a university below a subject, or a role below an address."""
    first = lower.partition(" ")[0]
    if first.endswith("ed") and is_ordinary(first) and lower[len(first) + 1 :][:1].islower():
        return True
    named = [word.meaning for word in terms(lower[:40])[:3]]
    if "role" in named[:2] and last_word.istitle() and meaning("places", last_word):
        return True
    return meaning("posts", last_word) == "subject" and "university" in named[1:] and named[0] == ""


def _is_bold(text: Text) -> bool:
    return bool(text.spans and text.spans[0].style & Style.BOLD)


def _with_whole_dates(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines, with a period that a narrow margin breaks after its dash put together again."""
    skip = False
    for line, below in zip_longest(lines, lines[1:]):
        if skip:
            skip = False
            continue
        cell = line.text.plain.partition("\t")[0]
        broken = below and len(cell) < 30 and (_OPEN_MONTH.search(cell) or _OPEN_START.match(below.text.plain))
        if (
            below
            and broken
            and below.start < Break.ITEM
            and below.gap < 0.3
            and not all(map(_leads_role, (line, below)))
        ):
            end, _, rest = below.text.plain.partition("\t")
            whole = find_periods(f"{cell} {end}") if _is_date(f"{cell} {end}") and not _OPEN_END.search(end) else []
            if (
                whole
                and whole[0].start
                and (not whole[0].end or (whole[0].end.year or 0) >= (whole[0].start.year or 0))
            ):
                skip = True
                yield replace(line, text=Text.join((f"{cell} {end}", line.text[len(cell) :])))
                if rest:
                    yield replace(below, text=below.text[len(end) + 1 :], start=Break.WRAP)
                continue
        yield line
