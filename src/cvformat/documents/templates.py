"""What site generators add to Markdown and HTML: front matter, Liquid tags and shortcodes.

Whatever is taken out leaves its newlines behind, so that line numbers stay true.
"""

import re

from cvformat.model import Report
from cvformat.source import Source

_FRONT_MATTER = re.compile(
    r"\A\s*(?P<fence>---|\+\+\+)[ \t]*\n(?P<body>(?:.*\n)*?)(?:(?P=fence)-*|\.\.\.)[ \t]*(?:\n|\Z)"
)
_PELICAN = re.compile(
    r"(?i)\A(?P<body>title:.*\n(?:\w+:.*\n){0,9}?(?:slug|category|template|save_as):.*\n(?:\w+:.*\n)*)"
)
_TITLE_BLOCK = re.compile(r"\A% (?P<title>.*)\n% (?P<author>.*)\n(?:%.*\n)?")  # Pandoc's.
_SETTING = re.compile(r"(?m)^[\w-]+ ?[:=]")
_NAMED = re.compile(r"(?mi)^(title|author|name) ?[:=][ \t]*(?:\n[ \t]*(?:- )?(?:name: )?(?<=[ \t]))?(\S.*)")
_CV_OF = re.compile(r"(?mi)^(?:description|subtitle) ?[:=] ?[\"']?(?:the )?((?:curriculum vitae|cv) of [^\"\n]+)")
_TEX_SPACING = re.compile(r"\\[vh]space\*?\{[^{}]*\}|\\[a-zA-Z]+|[*{}]")
_COMMENT = re.compile(r"\{%-?\s*comment\s*-?%\}.*?(?:\{%-?\s*endcomment\s*-?%\}|\Z)|<\?php.*?(?:\?>|\Z)", re.DOTALL)
_TAG = re.compile(r"\{%(?:[^%{]|%(?!\})|\{(?!%)){0,1000}%\}|\{\{(?:[^{}]|\{\w*\}){1,1000}\}\}")
_LOOP = re.compile(r"\{%-?\s*(?:bibliography\b|for \w+ in \S*(?:pub|paper))")
_FOLD = re.compile(r"\{\{[<%] ?(/?)(?:details|collapse|spoiler)\b")
_QUOTED = re.compile(r"""["']([^"'\n]+)["']""")
_FORMULA_END = re.compile(r"[\\^_][^\s]*\Z")


def split_front_matter(text: str) -> tuple[list[tuple[str, str]], str]:
    """The title and author that YAML or TOML front matter gives, and the text without it."""
    if match := _TITLE_BLOCK.match(text):
        meta = [(name, value.strip()) for name, value in match.groupdict().items() if value]
        return meta, "\n" * match[0].count("\n") + text[match.end() :]
    match = _FRONT_MATTER.match(text) or _PELICAN.match(text)
    if not match or (match["body"].strip() and not _SETTING.search(match["body"])):
        return [], text
    meta = []
    for name, value in _NAMED.findall(match["body"]):
        if value := " ".join(_TEX_SPACING.sub(" ", value).strip("\"'[] \t|>").split()):
            meta.append(("title" if name.lower() == "title" else "author", value))
    meta += [("title", value) for value in _CV_OF.findall(match["body"])[:1]]
    return meta, "\n" * match[0].count("\n") + text[match.end() :]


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
