"""Plain text, as people type it or as a converter leaves it. Text with the marks of Markdown is read as Markdown."""

import re
from collections import Counter
from itertools import pairwise

from cvformat.documents.cues import is_closed
from cvformat.documents.document import Document
from cvformat.documents.flow import Row, to_lines
from cvformat.documents.lines import split_marker, tidy
from cvformat.model import Report, Text
from cvformat.normalize.dates import YEAR_DIGITS
from cvformat.source import Source

_EM = 2  # Characters.
_MARKDOWN = re.compile(
    r"""^\#{1,6}\ \S                                 # A heading.
      | (?<![\w*])\*\*[^\s*,][^*\n]{0,300}(?<![\s,])\*\*(?![\w*])  # Bold, but not the stars of "Okafor**, Lind**".
      | (?<!\S)\*[A-Z][^*\n]{8,300}(?<![\s,])\*(?![\w*])
      | \]\((?:https?|mailto): | <https?:// | ^\|\ ?:?-{3}
      | </(?:b|i|em|strong|a|li|p|div|sup)>""",
    re.VERBOSE | re.MULTILINE,
)
_RULE = re.compile(r"[-=_~*─━═—]{3,}")
_CELL = re.compile(r"\S+(?: {1,2}\S+)*")
_PAGE_NUMBER = re.compile(r"(?i)(?:.{0,70} {3})?[- ]*(?:page )?\d{1,3}(?: ?(?:/|of) ?\d{1,3})?[- ]*")
_DATE_CELL = re.compile(rf"(?:[A-Z][a-z]{{2,8}}\.? )?{YEAR_DIGITS}(?: ?[-–] ?\w{{0,7}})?(?= {{2}}\S)")
_MAX_WRAP = 170  # Nobody wraps text at a greater width.


def read(source: Source, report: Report) -> Document:
    if _is_markdown(source.text):
        from cvformat.documents import markdown

        return markdown.read(source, report)
    numbered, headers = _without_furniture(source.text)
    width = _wrap_width([line for _, line in numbered if line is not None])
    rows: list[Row] = []
    empty: int | None = 0  # Empty lines since the last row; None at the top of a page.
    ruled = False
    for number, line in numbered:
        if line is None:
            empty = None
        elif _RULE.fullmatch(line.strip()):
            if rows and empty == 0 and not ruled and _is_underline(line.strip(), rows[-1]):
                rows[-1].heading = 1 if "=" in line else 2
            ruled = True
        elif row := _row(line, width, source, number):
            row.pitch = None if empty is None else 1.2 * _EM * (1 + empty)
            row.ruled = ruled
            rows.append(row)
            empty, ruled = 0, False
        elif empty is not None:
            empty += 1
    margin = min((row.left - row.outset for row in rows), default=0)
    for row in rows:
        row.left -= margin
    return Document(lines=to_lines(rows, _EM, spacing=1.2), meta=tuple(("header", header) for header in headers))


def _is_markdown(text: str) -> bool:
    marks = _MARKDOWN.findall(text)
    return len(marks) > 1 or (bool(marks) and marks[0].startswith(("##", "**", "](")))


def _without_furniture(text: str) -> tuple[list[tuple[int, str | None]], list[str]]:
    """The numbered lines, with None for a form feed, and the running headers and footers that were among them."""
    pages = [page.split("\n") for page in text.split("\f")]
    filled = [[index for index, line in enumerate(page) if line.strip()] for page in pages]
    edges = [(indexes[:2], indexes[:-3:-1]) if len(pages) > 1 else () for indexes in filled]
    counts = Counter(
        key for page, both in zip(pages, edges, strict=True) for key in {_key(page[i]) for edge in both for i in edge}
    )
    numbered: list[tuple[int, str | None]] = []
    headers: dict[str, str] = {}
    first = 1
    for page, both in zip(pages, edges, strict=True):
        for edge in both:
            for index in edge:
                key = _key(page[index])
                if key and counts[key] > max(1, len(pages) // 3) and len(key) < 80:
                    headers.setdefault(key, " ".join(page[index].split()))
                    if page is pages[0] and index == filled[0][0]:
                        break  # The owner's name is the title as well as the running header.
                elif not _PAGE_NUMBER.fullmatch(page[index].strip()[:200]):
                    break
                page[index] = ""
        numbered += [*enumerate(page, first), (first, None)]
        first += len(page) - 1
    return numbered, list(headers.values())


def _key(line: str) -> str:
    return "".join(filter(str.isalpha, line))


def _wrap_width(lines: list[str]) -> tuple[float, float] | None:
    """The width at which the text was wrapped, and by how much a full line may fall short of it; None if it was not.

    Text from a PDF has proportional type behind it, so its full lines differ in length.
    """
    pairs = [(line.rstrip().expandtabs(), below.split(None, 1)) for line, below in pairwise(lines)]
    broken = sorted(len(line) for line, below in pairs if below and len(line) > 30 and not is_closed(Text(line)))
    if not broken:
        return None
    longest = sorted(len(line) for line, _ in pairs if " " in line.strip())
    width = longest[-1 - len(longest) // 50] if longest else 0
    full = [length for length in broken if length > 0.7 * width]
    if width > _MAX_WRAP or 3 * len(full) < sum(length > 0.7 * width for length in longest):
        return None
    wrapped = [
        (len(line), len(below[0]))
        for line, below in pairs
        if below and len(line) > 0.7 * width and not is_closed(Text(line))
    ]
    exact = sum(length + word >= width - 1 for length, word in wrapped) > 0.75 * len(wrapped)
    return width, 0 if exact else 0.2 * width


def _is_underline(rule: str, row: Row) -> bool:
    return row.width < 70 and (abs(len(rule) - row.width) < 5 or (row.width < 40 and not is_closed(row.text)))


def _row(line: str, width: tuple[float, float] | None, source: Source, number: int) -> Row | None:
    line = line.replace("\xa0", " ").replace("\t", "  \t").expandtabs() if "\t" in line or "\xa0" in line else line
    if line.rstrip().endswith("\xad"):
        line = line.rstrip()[:-1] + "-"
    cells = [(match.start(), match[0]) for match in _CELL.finditer(line)]
    if cells and (date := _DATE_CELL.match(cells[0][1])):
        cells[:1] = [(cells[0][0], date[0]), (cells[0][0] + date.end() + 2, cells[0][1][date.end() + 2 :])]
    cells = [(start, cell) for start, cell in cells if tidy(Text(cell))]
    if not cells:
        return None
    marked = len(cells) > 1 and not split_marker(Text(cells[0][1] + "\t"))[1]
    if marked:
        cells[:2] = [(cells[0][0], f"{cells[0][1]}\t{cells[1][1]}")]
    main = int(len(cells) > 1 and cells[1][0] - cells[0][0] < 30 and len(cells[1][1]) > len(cells[0][1]) and not marked)
    left, text = cells[main]
    return Row(
        text=tidy(Text(text)),
        label=tidy(Text(cells[0][1])) if main else Text(),
        tail=tidy(Text("\t".join(cell for _, cell in cells[main + 1 :]))),
        at=source.at(number),
        left=left,
        outset=left - cells[0][0],
        width=len(text),
        room=width[0] - width[1] - len(line.rstrip()) if width else 2 * len(text) + _MAX_WRAP,
        first_word=len(text.split(None, 1)[0]),
        size=_EM,
        pitch=None,
    )
