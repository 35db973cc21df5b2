"""reStructuredText, for docutils and Sphinx. Its inline markup does not nest, so each stretch has its weightiest."""

import re

from cvformat.model import Report, Style, Text
from cvformat.styling.blocks import Block, ListEntry, printable
from cvformat.styling.options import Options
from cvformat.styling.targets import html, is_html_template, whole

ADORNMENTS = "=-~^\"'"  # Under the headings of level 1 to 6.
_ROLES = {
    Style.SUPERSCRIPT: ":sup:`{}`",
    Style.SUBSCRIPT: ":sub:`{}`",
    Style.BOLD: "**{}**",
    Style.UNDERLINE: ":cvformat-underline:`{}`",
    Style.ITALIC: "*{}*",
}
_UNDERLINE_ROLE = """\
.. role:: cvformat-underline

.. raw:: html

   <style>.cvformat-underline { text-decoration: underline; }</style>"""
_SPECIAL = re.compile(r"[\\*`_|<>@]|:(?=\S|$)|^\W")  # A colon may start a role or an address, or end in "::".


def write(block: Block, options: Options, report: Report) -> str:
    paragraphs = [_heading(1, printable(options.title))] if options.title else []
    for part in block:
        paragraphs += [_heading(part.level, part.heading)] if part.heading else []
        if part.table:
            rows = ("   * - " + "\n     - ".join(inline(Text(cell)) for cell in row) for row in part.table)
            paragraphs += [".. list-table::\n   :header-rows: 1", "\n".join(rows)]
        paragraphs += [_entry(entry, options) for entry in part.entries]
        paragraphs += [_paragraph(part.legend)] if part.legend else []
    if any(":cvformat-underline:`" in paragraph for paragraph in paragraphs):
        paragraphs.insert(0, _UNDERLINE_ROLE)
    return "\n".join(f"{paragraph}\n" for paragraph in paragraphs)


def _heading(level: int, text: str) -> str:
    line = _paragraph(Text(text.strip()))
    return f"{line}\n{ADORNMENTS[level - 1] * max(len(line.encode()), 4)}"  # A wide letter takes two columns.


def _entry(entry: ListEntry, options: Options) -> str:
    if entry.markup is not None:
        as_html = is_html_template(options)
        return ".. raw:: html\n\n   " + html.entry_html(entry).replace("\n", "\n   ") if as_html else entry.markup
    return _paragraph(Text.join((entry.label, whole(entry)), " ")) if entry.label else f"- {_paragraph(whole(entry))}"


def _paragraph(text: Text) -> str:
    return re.sub(r"^(?=\w+[.)](?: |$))", r"\\", inline(text))  # "A. Okafor" would start a lettered list.


def inline(text: Text) -> str:
    written = ""
    for run, span in text.runs():
        run = run.replace("\n", " ")
        core = _SPECIAL.sub(r"\\\g<0>", run.strip())
        form = next((form for style, form in _ROLES.items() if style & span.style), "{}")
        if span.link:
            form = "`{} <" + span.link.replace("_", "\\_") + ">`__"
        before, after = run[: len(run) - len(run.lstrip())], run[len(run.rstrip()) :] if core else ""
        # Markup must stand between spaces, and an escaped space is not printed.
        written += before + (f"\0{form.format(core)}\0" if core and form != "{}" else core) + after
    return re.sub("\0+", r"\\ ", re.sub("(?:^|(?<= ))\0+|\0+(?=[ .,;]|$)", "", written))
