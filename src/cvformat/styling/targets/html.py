"""HTML: a fragment with classes, or a whole page."""

import re
from collections.abc import Callable
from html import escape
from importlib.resources import files

from cvformat.markup.nesting import Wrapper, nest
from cvformat.model import Report, Span, Style, Text
from cvformat.styling.blocks import Block, ListEntry, printable
from cvformat.styling.options import Options
from cvformat.styling.targets import DEFAULT_TITLE, additions
from cvformat.styling.wording import translated

_TAGS = {
    Style.ITALIC: ("<i>", "</i>"),
    Style.BOLD: ("<b>", "</b>"),
    Style.UNDERLINE: ("<u>", "</u>"),
    Style.SMALL_CAPS: ('<span style="font-variant:small-caps">', "</span>"),
    Style.CODE: ("<code>", "</code>"),
    Style.SUPERSCRIPT: ("<sup>", "</sup>"),
    Style.SUBSCRIPT: ("<sub>", "</sub>"),
}
PAGE = """\
<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
{head}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{css}</style>
</head>
<body>
{body}</body>
</html>
"""


def write(block: Block, options: Options, report: Report) -> str:
    lines = ['<div class="cvformat">']
    for part in block:
        if part.heading:
            lines.append(f'<h{part.level} class="cvformat-heading">{_escape(part.heading)}</h{part.level}>')
        if part.table:
            header, *rows = ([_escape(cell) for cell in row] for row in part.table)
            lines += ['<table class="cvformat-counts">', f"<tr><th>{'</th><th>'.join(header)}</th></tr>"]
            lines += [*(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows), "</table>"]
        if part.entries:
            lines += ['<div class="cvformat-group">', *map(entry_html, part.entries), "</div>"]
        if part.legend:
            lines.append(f'<p class="cvformat-legend">{inline(part.legend)}</p>')
    fragment = "\n".join((*lines, "</div>\n"))
    if not options.standalone:
        return fragment
    title = _escape(printable(options.title or translated(DEFAULT_TITLE, options.locale)))
    language = escape((options.locale or "en").replace("_", "-"))
    css = (files(__package__) / "page.css").read_text("utf-8")
    body = f"<main>\n<h1>{title}</h1>\n{fragment}</main>\n"
    return PAGE.format(language=language, head="", title=title, css=css, body=body)


def entry_html(entry: ListEntry) -> str:
    anchor = f'id="{attribute(entry.key)}"'
    if entry.markup is not None:
        markup = re.sub(r"\n\s*\n", "\n", entry.markup)  # In Markdown an empty line would end the HTML.
        return f'<div class="cvformat-item cvformat-{entry.work.type}" {anchor}>\n{markup}\n</div>'
    parts = [f'<span class="cvformat-label">{inline(entry.label)}</span>'] if entry.label else []
    parts.append(inline(entry.body))
    parts += [f'<span class="cvformat-{kind}">{inline(text)}</span>' for kind, text in additions(entry)]
    classes = f"cvformat-entry cvformat-{entry.work.type}{' cvformat-labelled' if entry.label else ''}"
    return f'<p class="{classes}" {anchor}>{" ".join(parts)}</p>'


def attribute(plain: str) -> str:
    return escape(printable(plain)).replace("{", "&#123;")


def _escape(plain: str) -> str:
    """Site generators would run "{{", "{%" and "{#" as template code."""
    return re.sub(r"\{(?=[{%#]|$)", "&#123;", escape(plain, quote=False)).replace("\n", "<br>")


def inline(text: Text) -> str:
    return tagged(text, _escape, lambda address: (f'<a href="{escape(address)}">', "</a>"))


def tagged(text: Text, escape_text: Callable[[str], str], link: Callable[[str], Wrapper]) -> str:
    """The text with HTML's tags for its styles."""

    def wrappers(span: Span) -> list[Wrapper]:
        tags = [tags for style, tags in _TAGS.items() if style & span.style] if span.style else []
        return [link(span.link), *tags] if span.link else tags

    return nest((escape_text(run), wrappers(span)) for run, span in text.runs())
