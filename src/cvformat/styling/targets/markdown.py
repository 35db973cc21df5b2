"""Markdown that CommonMark, kramdown and Python-Markdown read alike."""

import re

from cvformat.model import Report, Text
from cvformat.styling.blocks import Block, Entry, printable
from cvformat.styling.options import Options
from cvformat.styling.targets import whole
from cvformat.styling.targets.html import tagged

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
    for group in block:
        paragraphs += [_heading(options.heading_level, group.heading)] if group.heading else []
        # Markdown's own lists can neither count down nor go on after a heading, so numbers are text.
        separator = "\n\n" if any(entry.label for entry in group.entries) else "\n"
        paragraphs.append(separator.join(map(_entry, group.entries)))
        paragraphs += [_paragraph(group.legend)] if group.legend else []
    return "\n".join(f"{paragraph}\n" for paragraph in paragraphs)


def _heading(level: int, text: str) -> str:
    return f"{'#' * level} " + _escape(text).replace("#", "\\#").replace("&\\#", "&#")


def _entry(entry: Entry) -> str:
    return _paragraph(Text.join((entry.label, whole(entry)), " ")) if entry.label else f"- {_paragraph(whole(entry))}"


def _paragraph(text: Text) -> str:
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
