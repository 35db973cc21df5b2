"""What site generators add to Markdown and HTML: Liquid tags and shortcodes.

Whatever is taken out leaves its newlines behind, so that line numbers stay true.
"""

import re

from cvformat.model import Report
from cvformat.source import Source

_COMMENT = re.compile(r"\{%-?\s*comment\s*-?%\}.*?(?:\{%-?\s*endcomment\s*-?%\}|\Z)|<\?php.*?(?:\?>|\Z)", re.DOTALL)
_TAG = re.compile(r"\{%(?:[^%{]|%(?!\})|\{(?!%)){0,1000}%\}|\{\{(?:[^{}]|\{\w*\}){1,1000}\}\}")
_LOOP = re.compile(r"\{%-?\s*(?:bibliography\b|for \w+ in \S*(?:pub|paper))")
_FOLD = re.compile(r"\{\{[<%] ?(/?)(?:details|collapse|spoiler)\b")
_QUOTED = re.compile(r"""["']([^"'\n]+)["']""")
_FORMULA_END = re.compile(r"[\\^_][^\s]*\Z")


def without_template_tags(text: str, source: Source, report: Report) -> str:
    if loop := _LOOP.search(text):
        report.note(
            "generated-list",
            "a site generator fills in a list here, so its entries are not in this file",
            source.at(text.count("\n", 0, loop.start()) + 1),
            "convert the built page, or the data that it is made from",
        )
    return _TAG.sub(_replacement, _COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text))


def _replacement(match: re.Match[str]) -> str:
    """What is left of a tag: the path in `{{ "/cv.pdf" | relative_url }}`, and otherwise nothing."""
    tag = match[0]
    if "\\" in tag or _FORMULA_END.search(match.string, max(match.start() - 12, 0), match.start()):
        return tag if tag.startswith("{{") and tag[2] not in " <%" else "\n" * tag.count("\n")
    if fold := _FOLD.match(tag):
        summary = _QUOTED.search(tag)
        html = "</details>" if fold[1] else f"<details><summary>{summary[1] if summary else ''}</summary>"
        return html + "\n" * tag.count("\n")
    path = _QUOTED.search(tag) if re.search(r"_url|baseurl|\b(?:rel)?ref\b", tag) else None
    return (path[1] if path else "") + "\n" * tag.count("\n")
