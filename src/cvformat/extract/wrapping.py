"""Which line breaks are mere wrapping, where the wording says more than the reader of the document could see."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from cvformat.documents.document import Break, Line
from cvformat.extract.margins import YEAR, period_of
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Style, Text
from cvformat.normalize.names import PARTICLES, is_cjk

_UNFINISHED = re.compile(r"(?:[,&(–-]|\b(?:and|of|the|in|for|on|with|to|from|by|an?|at|pp\.|[Vv]ol\.|no\.))$")
_FINISHED = re.compile(r"(?:[)\]\d”\"]|(?<!\b[A-Z])\.|/\S*)$")


def paragraphs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each line together with those that it wraps into."""
    group: list[Line] = []
    for line in _without_footnotes(_cells_after_titles(lines)):
        if group and line.start is not Break.WRAP and (_runs_on(group[-1], line) or _quotation_runs_on(group, line)):
            line = replace(line, start=Break.WRAP)
        elif group and (line.start is not Break.WRAP or line.marker or period_of(group[0].text.plain)):
            yield group
            group = []
        group.append(line)
    if group:
        yield group


def _cells_after_titles(lines: Sequence[Line]) -> list[Line]:
    """The lines, with a cell at the right of a bold title's first line moved behind the title's last."""
    result = list(lines)
    for index in range(len(result) - 1):
        line, below = result[index : index + 2]
        title, tab, cell = line.text.plain.partition("\t")
        if not tab or "\t" in cell + below.text.plain or below.start > Break.LINE or below.marker:
            continue
        wraps = len(title) > 50 and title[-1].isalnum() and len(below.text) < len(title) + 10
        apart = len(cell) < 20 or not _is_bold(line.text)
        if wraps and apart and _is_bold(line.text[: len(title)]) and _is_bold(below.text):
            result[index] = replace(line, text=line.text[: len(title)])
            result[index + 1] = replace(below, text=below.text + line.text[len(title) :], start=Break.WRAP)
    return result


def _is_bold(text: Text) -> bool:
    return all(span.style & Style.BOLD for run, span in text.runs() if any(map(str.isalnum, run)))


def _without_footnotes(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines without a note at the foot of a page that cuts a sentence in two."""
    cut = False
    for line, below in pairwise([*lines, *lines[-1:]]):
        is_note = line.size < 0.9 * below.size and line.at.page != below.at.page and line.start is not Break.WRAP
        if is_note and (line.marker or line.text.plain)[0] in "*†‡§" and below.text.plain[0].islower():
            cut = True
        else:
            yield replace(line, start=Break.WRAP) if cut else line
            cut = False


def joined(lines: Sequence[Line]) -> Text:
    """The lines as one text, with a newline where the break may end a field and a space where it is mere wrapping."""
    parts: list[Text | str] = [lines[0].text]
    longest = max(len(line.text) for line in lines)
    for before, line in pairwise(lines):
        room = len(before.text) + len(line.text.plain.split()[0]) < 0.6 * longest and before.at.line != line.at.line
        if not _runs_on(before, line) and (line.start is not Break.WRAP or room):
            parts.append("\n")
        elif not is_cjk(before.text.plain[-1].replace("，", "、") + line.text.plain[0]):
            parts.append(" ")
        parts.append(line.text)
    return Text.join(parts)


def may_end(before: Line, line: Line) -> bool:
    """Whether one reference could end with the first line, and another begin with the second."""
    end = before.text.plain[-200:]
    last, next_ = before.text.spans[-1:], line.text.spans[:1]
    goes_on = any(span.start == 0 and span.style == other.style == Style.ITALIC for span in next_ for other in last)
    closed = _FINISHED.search(end) or (any(span.end == len(before.text) for span in last) and not goes_on)
    unfinished = _UNFINISHED.search(end[-8:].lower()) or re.search(r"\b[A-Z]\.$", end[-3:])
    return bool(closed) and not unfinished and not line.text.plain[0].islower()


def _runs_on(before: Line, line: Line) -> bool:
    if line.marker or line.heading or before.heading or line.start is Break.ITEM:
        return False
    above, words = before.text.plain, line.text.plain.split(maxsplit=3)
    if _UNFINISHED.search(above[-8:]):
        return line.start <= Break.LINE or not (above[-1] == "," and YEAR.search(above))
    if not (words[0].islower() and words[0].isalpha()) or words[0] in PARTICLES or line.text.spans:
        return False
    opens_a_field = vocabulary("words").meaning(words[0]) not in ("", "function", "and")  # "with", "in", "submitted"
    return not opens_a_field and above[-1].isalpha() and len(above) > 45 and len(words) > 2


def _quotation_runs_on(group: list[Line], line: Line) -> bool:
    """Whether a quotation that the last lines opened closes in this one."""
    _, opened, rest = " ".join(each.text.plain for each in group[-3:]).rpartition("“")
    is_open = opened and "”" not in rest and '"' not in rest
    return bool(is_open and not line.marker and not line.heading and re.match('[^“”"]*\\S[”"]', line.text.plain))
