"""The Markdown parser: CommonMark with what kramdown, pandoc and GitHub add, and patience with slips."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline

from cvformat.documents.html.tree import ELEMENTS
from cvformat.documents.markdown.emphasis import Run
from cvformat.documents.math import ACCENT, FORMULA

_MARKDOWN_BLOCK = re.compile(r"#{1,6} |[-*+] |\d{1,3}\. |:::")
_ENDS_IN_START_TAG = re.compile(r"<[a-z]+>\Z")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_MARKS = re.compile(r"\*+|_+")
_ATTRIBUTE = r"""(?:[.#][\w:-]+|[\w-]+=(?:"[^"\n]{0,300}"|'[^'\n]{0,300}'|[^\s}]{1,100})|-)"""
_ATTRIBUTES = re.compile(rf"\{{:[^{{}}\n]{{0,300}}\}}|\{{ ?{_ATTRIBUTE}(?: +{_ATTRIBUTE}){{0,20}} ?\}}")
_SPAN = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]{0,300}\]){1,600}+)\](?=\{[.#:\w])")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,50})\](:?)")
_LOOSE_LINK = re.compile(
    r"\[([^\[\]]{1,600})\](?: ?\((https?://(?:[^()\n]|\([^()\n]{0,99}\)){1,999}+)\)|\(([^()\n]{1,300})\))"
)
_SCRIPT = re.compile(r"\^([^\s^\[\]]{1,12})\^|~([\w+.-]{1,8})~(?!~)")
_KRAMDOWN_BREAK = re.compile(r"\\\\ *(?:\n *|\Z)")
_ESCAPED_FORMULA = re.compile(r"\\\\\((.{1,200}?)\\\\\)")
_COMMAND = re.compile(
    r"""\\(?:[a-zA-Z]{2,}\*?|[cvuH](?=\{)|['"^~`](?=\{))(?:\{(?:[^{}]|\{[^{}]{0,300}\}){0,600}+\}){0,2}"""
)
_TEX_QUOTE = re.compile(r"``(?=[^`]{1,400}?'')")
_EMOJI = re.compile(r"(?<![\w:/]):[a-z][a-z_-]{2,40}:(?![\w/])")
_WORD_IN_BRACKETS = re.compile(r"<([A-Za-z][A-Za-z0-9]{0,30})(?: [A-Za-z ]{1,60})?>")
_NESTING_MARKS = re.compile(r"(?:(?:>|[-*+:] |\d{1,3}[.)] ) *)*")
_DEEPEST = 36  # Lists, items and quotes inside one another. The parser drops what passes its own limit.


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 4}).enable("strikethrough")
    markdown.disable("code")  # In a CV, indented text is layout.
    markdown.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    markdown.block.ruler.before("reference", "footnote", _footnote_text, {"alt": ["paragraph"]})
    markdown.block.ruler.before("list", "definition", _definition, {"alt": ["paragraph"]})
    markdown.block.ruler.before("fence", "row", _row, {"alt": ["paragraph"]})
    markdown.block.ruler.before("fence", "deep", _too_deep)
    markdown.inline.ruler.before("html_inline", "brackets", _word_in_brackets)
    markdown.inline.ruler.at("emphasis", _marks)
    markdown.inline.ruler2.disable("emphasis")
    markdown.inline.ruler.before("escape", "tex", _tex)
    markdown.inline.ruler.before("link", "span", _span)
    markdown.inline.ruler.push("extension", _extension)
    markdown.normalizeLink = markdown.normalizeLinkText = str  # type: ignore[assignment,method-assign]
    return markdown


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A block of HTML, whose text is Markdown too. It ends before a Markdown heading, list item or div."""
    if silent or not _line(state, start).startswith("<"):
        return silent and html_block(state, start, end, silent)
    stop = start + 1
    verbatim = _line(state, start).lower().startswith(("<pre", "<script", "<style", "<textarea", "<!--"))
    if not verbatim and not html_block(state, start, end, True) and not _line(state, start).endswith(">"):
        return False
    while not verbatim and stop < end and not state.isEmpty(stop) and not _starts_markdown(state, stop):
        stop += 1
    if not html_block(state, start, end if verbatim else stop, silent):
        return False
    if not verbatim:
        state.tokens[-1].type, state.tokens[-1].children = "inline", []
        state.tokens[-1].meta["html"] = True
    return True


def _starts_markdown(state: StateBlock, number: int) -> bool:
    return bool(_MARKDOWN_BLOCK.match(_line(state, number))) and state.sCount[number] - state.blkIndent < 4


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Far inside other blocks, each line is a paragraph, so that nothing nests deeper."""
    if state.level < _DEEPEST:
        return False
    state.push("paragraph_open", "p", 1).map = [start, start + 1]
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = _NESTING_MARKS.sub("", _line(state, start), 1), [start, start + 1], []
    state.push("paragraph_close", "p", -1)
    state.line = start + 1
    return True


def _row(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A row of a table. Unlike GitHub's, kramdown's and pandoc's need no header, and lose no cell beyond it."""
    line = _line(state, start).rstrip()
    is_rule = _is_rule(line)
    bordered = line.startswith("|") and (line.endswith("|") or (not silent and line.count("|") > 1))
    above_rule = "|" in line and start + 1 < end and _is_rule(_line(state, start + 1).rstrip())
    below_row = "|" in line and state.env.get("last row") == start - 1
    if not (is_rule or bordered or above_rule or below_row):
        return False
    if not silent:
        state.line, state.env["last row"] = start + 1, start
    if not (silent or is_rule):
        state.push("tr_open", "tr", 1).map = [start, start + 1]
        for cell in _CELL_BORDER.split(line):
            state.push("td_open", "td", 1)
            token = state.push("inline", "", 0)
            token.content, token.map, token.children = cell.strip(), [start, start + 1], []
            state.push("td_close", "td", -1)
        state.push("tr_close", "tr", -1)
    return True


def _is_rule(line: str) -> bool:
    return "-" in line and ("|" in line or "+-" in line) and not line.strip("-:=|+ \t")


def _definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """ ": text" defines the term above it. "::: {.class}" opens a pandoc div, and ":::" closes it."""
    line = _line(state, start)
    if not line.startswith((": ", ":\t", ":::")):
        return False
    if silent:
        return True
    if line.startswith(":::"):
        state.push("div", "", 0).info = line.strip(": \t")
        state.line = start + 1
        return True
    _container(state, start, end, "definition", 1)
    return True


def _footnote_text(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    match = _FOOTNOTE.match(_line(state, start))
    if match and match[2] and not silent:
        first = len(state.tokens)
        _container(state, start, end, "footnote", match.end())
        state.tokens[first].info = match[1]
    return bool(match and match[2])


def _container(state: StateBlock, start: int, end: int, name: str, marker_length: int) -> None:
    """Parses the blocks after a marker, with the indented lines below, as list items are parsed."""
    saved = state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent
    state.bMarks[start] = state.skipSpaces(state.bMarks[start] + state.tShift[start] + marker_length)
    state.tShift[start] = 0
    state.blkIndent = state.sCount[start] = state.sCount[start] + 2
    state.push(f"{name}_open", "", 1).map = [start, start + 1]
    state.line = start
    state.md.block.tokenize(state, start, end)
    state.push(f"{name}_close", "", -1)
    state.line = max(state.line, start + 1)
    state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent = saved


def _marks(state: StateInline, silent: bool) -> bool:
    match = _MARKS.match(state.src, state.pos, state.posMax)
    if not match or silent:
        return False
    before, after = state.src[state.pos - 1] if state.pos else " ", state.src[match.end() : match.end() + 1] or " "
    if _ENDS_IN_START_TAG.search(state.src, max(state.pos - 8, 0), state.pos):
        before = " "
    if state.src.startswith("</", match.end()):
        after = " "
    state.push("marks", "", 0).meta["run"] = Run(match[0][0], len(match[0]), before, after)
    state.pos = match.end()
    return True


def _emit(state: StateInline, silent: bool, match: re.Match[str], kind: str, content: str) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.markup = content, match[0]
    state.pos = match.end()
    return True


def _word_in_brackets(state: StateInline, silent: bool) -> bool:
    """The "<T>" of "List<T>" is text: it names no element of HTML, and nothing closes it."""
    match = _WORD_IN_BRACKETS.match(state.src, state.pos, state.posMax)
    if not match or match[1].lower() in ELEMENTS or match[1].lower() in state.env.get("closed", ()):
        return False
    return _emit(state, silent, match, "text", match[0])


def _tex(state: StateInline, silent: bool) -> bool:
    """Formulas, and the LaTeX commands that pandoc passes through."""
    if match := _TEX_QUOTE.match(state.src, state.pos, state.posMax) or ACCENT.match(state.src, state.pos):
        return _emit(state, silent, match, "text", match[0])
    if state.src[state.pos] not in "$\\":
        return False
    if state.pos == len(state.src) - 1 and state.src[-1] == "\\":  # A line break with no line after it.
        state.pos += 1
        return True
    if match := _KRAMDOWN_BREAK.match(state.src, state.pos, state.posMax):
        return _emit(state, silent, match, "latex", "\\newline")
    if match := _ESCAPED_FORMULA.match(state.src, state.pos, state.posMax):
        return _emit(state, silent, match, "math", match[1])
    match = FORMULA.match(state.src, state.pos, state.posMax)
    if match and (match[0][0] == "$" or re.search(r"\\[a-zA-Z]|[_^]", match[0])):  # Otherwise escaped parentheses.
        return _emit(state, silent, match, "math", match[match.lastgroup or 0])
    match = _COMMAND.match(state.src, state.pos, state.posMax)
    return _emit(state, silent, match, "latex", match[0]) if match else False


def _span(state: StateInline, silent: bool) -> bool:
    """A footnote's mark, or pandoc's [text]{.class}."""
    if state.src[state.pos] != "[":
        return False
    if match := _FOOTNOTE.match(state.src, state.pos, state.posMax):
        return _emit(state, silent, match, "footnote_mark", match[1])
    match = _SPAN.match(state.src, state.pos, state.posMax)
    attributes = match and _ATTRIBUTES.match(state.src, match.end(), state.posMax)
    if not match or not attributes or silent:
        return False
    _nested(state, match, "span", attributes[0])
    state.pos = attributes.end()
    return True


def _nested(state: StateInline, match: re.Match[str], name: str, value: str) -> None:
    """Parses the match's first group as the content of a span or link."""
    state.push(f"{name}_open", "", 1).attrs = {"href" if name == "link" else "attributes": value}
    limit = state.posMax
    state.pos, state.posMax = match.span(1)
    state.md.inline.tokenize(state)
    state.pos, state.posMax = match.end(), limit
    state.push(f"{name}_close", "", -1)


def _extension(state: StateInline, silent: bool) -> bool:
    """What CommonMark leaves as text: attributes, ^super^ and ~sub~scripts, :emoji:, links with a space."""
    if match := _ATTRIBUTES.match(state.src, state.pos, state.posMax):
        return _emit(state, silent, match, "attributes", match[0])
    if match := _SCRIPT.match(state.src, state.pos, state.posMax):
        return _emit(state, silent, match, "sup" if match[1] else "sub", (match[1] or match[2]).replace("\\", ""))
    if match := _EMOJI.match(state.src, state.pos, state.posMax):
        return _emit(state, silent, match, "emoji", match[0])
    match = _LOOSE_LINK.match(state.src, state.pos, state.posMax)
    if not match or silent or not (match[2] or re.search(r"/|\.pdf", match[3])):
        return False
    _nested(state, match, "link", (match[2] or match[3]).strip())
    return True
