"""Markdown that CommonMark, kramdown and Python-Markdown read alike."""

import re

from cvformat.model import Report, Text
from cvformat.styling.blocks import Block, ListEntry, printable
from cvformat.styling.hugo import without_tags
from cvformat.styling.options import Options
from cvformat.styling.targets import is_html_template, whole
from cvformat.styling.targets.html import entry_html, tagged

# The dialects agree on a backslash before these few. The others, which some dialect acts on, become references.
_SPECIAL = re.compile(r"([\\`*_\[\]])|[<>{}|~$^]|(?<!\w)@|&(?=#?\w+;)|\n")
_REFERENCES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "\n": "<br>"}
_OPENS_BLOCK = re.compile(r"\d+(?=[.)])|(?=[-+#])")
# A pair of tags becomes stars only where stars are sure to be read as emphasis.
_TOUCHING = r"""[^\s!"(),./:;<>?\[\\\]“”‘’–—-]"""
_EMPHASIS = {
    stars: re.compile(rf"(?<!{_TOUCHING})<{tag}>(?![\s*])((?:(?!</?{tag}>).)++)(?<![\s*])</{tag}>(?!{_TOUCHING})")
    for tag, stars in (("b", "**"), ("i", "*"))
}


def write(block: Block, options: Options, report: Report) -> str:
    paragraphs = [_heading(1, printable(options.title))] if options.title else []
    for part in block:
        paragraphs += [_heading(part.level, part.heading)] if part.heading else []
        if part.table:
            header, *rows = (f"| {' | '.join(map(_escape, row))} |" for row in part.table)
            paragraphs.append("\n".join((header, "|---" + "|--:" * (len(part.table[0]) - 1) + "|", *rows)))
        entries = [entry_html(entry) if is_html_template(options) else _entry(entry) for entry in part.entries]
        # Markdown's own lists can neither count down nor go on after a heading, so numbers are text.
        is_list = all(entry.startswith("- ") for entry in entries)
        paragraphs += [("\n" if is_list else "\n\n").join(entries)] if entries else []
        paragraphs += [inline(part.legend)] if part.legend else []
    markdown = "\n".join(f"{paragraph}\n" for paragraph in paragraphs)
    return without_tags(markdown, report) if options.hugo else markdown


def _heading(level: int, text: str) -> str:
    return f"{'#' * level} " + _escape(text).replace("#", "\\#").replace("&\\#", "&#")


def _entry(entry: ListEntry) -> str:
    if entry.markup is not None:
        return entry.markup
    return inline(Text.join((entry.label, whole(entry)), " ")) if entry.label else f"- {inline(whole(entry))}"


def inline(text: Text) -> str:
    markup = tagged(text, _escape, lambda address: ("[", f"]({address.replace('&', '&amp;')})"))
    markup = re.sub(r"!(?=\[)", r"\\!", markup)  # It would turn the link into an image.
    for stars, pattern in _EMPHASIS.items():
        markup = pattern.sub(rf"{stars}\1{stars}", markup)
    opening = _OPENS_BLOCK.match(markup)
    return f"{opening[0]}\\{markup[opening.end() :]}" if opening else markup


def _escape(plain: str) -> str:
    return _SPECIAL.sub(
        lambda match: f"\\{match[1]}" if match[1] else _REFERENCES.get(match[0], f"&#{ord(match[0])};"), plain
    )
