"""The parts of a page that show code, where a marker is an example and not a block."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

Range = tuple[int, int]

_LITERAL_BLOCK = re.compile(  # In reStructuredText: what is indented under "::" or a directive for code.
    r"(?m)^([ \t]*+)(?:\.\. +(?:code|code-block|sourcecode|parsed-literal|raw)::.*|(?!\.\. ).*::[ \t\r]*)"
    r"(?:\n(?:\1[ \t].*|[ \t\r]*$))*+"
)
_BACKTICKS = re.compile(r"(?<![`\\])`+")
_EDGES = {
    "html": re.compile(r"<(?P<end>/)?(?P<name>script|style|textarea)\b|<!--.*?(?:-->|\Z)", re.IGNORECASE | re.DOTALL),
    "latex": re.compile(
        r"\\(?:begin|(?P<end>end))\{(?P<name>verbatim\*?|Verbatim|lstlisting|minted|comment)\}"
        r"|(?<!\\)%[^\r\n]*"  # An environment in a comment does not open.
    ),
}


@dataclass(slots=True)
class Listings:
    ranges: list[Range] = field(default_factory=list)  # Offsets in the text, sorted and disjoint.
    html_starts: dict[int, int] = field(default_factory=dict)  # In Markdown: the first line of each line's HTML block.

    def covers(self, offset: int) -> bool:
        index = bisect_right(self.ranges, offset, key=lambda found: found[0])
        return index > 0 and offset < self.ranges[index - 1][1]

    def indent_line(self, line: int) -> int:
        """The line whose indent a block takes. Markdown as deep as the inside of a `div` would be read as code."""
        return self.html_starts.get(line, line)


def find_listings(text: str, target: str, line_starts: list[int]) -> Listings:
    if target == "rst":
        return Listings([match.span() for match in _LITERAL_BLOCK.finditer(text)])
    if target != "markdown":
        return Listings(list(_between_edges(text, _EDGES[target])))
    from markdown_it import MarkdownIt

    offsets = [*line_starts, len(text)]
    listings = Listings()
    for token in MarkdownIt().disable("inline").parse(text.removeprefix("\ufeff")):
        first, last = token.map or (0, 0)
        if token.type in ("fence", "code_block"):
            listings.ranges.append((offsets[first], offsets[last]))
        elif token.type == "inline":
            listings.ranges += _code_spans(text, offsets[first], offsets[last])
        elif token.type == "html_block":
            listings.html_starts |= dict.fromkeys(range(first + 1, last + 1), first + 1)
    return listings


def _between_edges(text: str, edges: re.Pattern[str]) -> Iterator[Range]:
    opening = None
    for edge in edges.finditer(text):
        if opening is None and edge["name"] and not edge["end"]:
            opening = edge
        elif opening and edge["end"] and edge["name"].lower() == opening["name"].lower():
            yield opening.start(), edge.start()
            opening = None


def _code_spans(text: str, start: int, end: int) -> Iterator[Range]:
    """A run of backticks opens a span that the next run of the same length closes (CommonMark, "Code spans")."""
    runs = list(_BACKTICKS.finditer(text, start, end))
    last_of_length = {run[0]: run for run in runs}
    opening = None
    for run in runs:
        if opening is None and last_of_length[run[0]] is not run:
            opening = run
        elif opening and opening[0] == run[0]:
            yield opening.start(), run.end()
            opening = None
