"""LaTeX that needs no package, and that pdflatex compiles whatever the script."""

import re
import unicodedata

from cvformat.markup import latex
from cvformat.markup.latex.encoder import to_ascii
from cvformat.model import Report, Style, Text
from cvformat.render.blocks import Block, Entry, printable
from cvformat.render.options import Options
from cvformat.render.targets import DEFAULT_TITLE, whole

_HEADINGS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph", "subparagraph")
_DEFINITIONS = {
    "\\href": r"\providecommand{\href}[2]{#2}",
    "\\url": r"\providecommand{\url}[1]{\texttt{\detokenize{#1}}}",
    # Under pdfLaTeX, a character that no package has set up would stop the run.
    "\\cvformatchar": (
        r"\providecommand{\cvformatchar}[1]{\ifdefined\Umathcode#1\else"
        r"\ifcsname u8:\detokenize{#1}\endcsname#1\else?\fi\fi}"
    ),
}
_NEEDS_T1 = re.compile(r"\\(?:k|DH|dh|DJ|dj|NG|ng|TH|th|guil[a-z]+|quote?(?:dbl|singl)base|textquotedbl)(?![a-zA-Z])")
_NOT_ASCII = re.compile(r"[^\0-\x7f][\u0300-\u036f]{0,4}|[A-Za-z][\u0300-\u036f]{1,4}")
_DOCUMENT = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\ifdefined\Umathcode\usepackage{fontspec}\fi
\usepackage[margin=2.5cm]{geometry}
\usepackage[hidelinks]{hyperref}
\urlstyle{same}
\begin{document}
\section*{%s}
%s\end{document}
"""


def write(block: Block, options: Options, report: Report) -> str:
    labels = [entry.label.plain for group in block for entry in group.entries]
    widest = _inline(Text(max(labels, key=len, default="")))
    layout = r"\setlength{\leftmargin}{1.5em}\setlength{\itemindent}{-1.5em}"
    if widest:
        layout = rf"\settowidth{{\labelwidth}}{{{widest}}}\setlength{{\leftmargin}}{{\dimexpr\labelwidth+\labelsep}}"
    lines = []
    for group in block:
        if group.heading:
            lines.append(f"\\{_HEADINGS[options.heading_level - 1]}*{{{_inline(Text(group.heading))}}}")
        lines += [
            rf"\begin{{list}}{{}}{{{layout}\setlength{{\parsep}}{{0pt}}}}\sloppy",
            *map(_entry, group.entries),
            r"\end{list}",
        ]
        if group.legend:
            lines.append(rf"{{\noindent\small {_inline(group.legend)}\par}}")
    body = "".join(f"{line}\n" for line in lines)
    title = _inline(Text(printable(options.title or DEFAULT_TITLE))) if options.standalone else ""
    if foreign := dict.fromkeys(re.findall(r"\\cvformatchar\{(.)\}", title + body)):
        message = f"pdflatex prints '?' for {len(foreign)} characters, such as {''.join(list(foreign)[:5])}"
        report.warn("latex-characters", message, hint="compile with xelatex or lualatex, and a font that has them")
    definitions = "".join(f"{line}\n" for command, line in _DEFINITIONS.items() if command in title + body)
    if options.standalone:
        return (_DOCUMENT % (title, body)).replace("\\begin{document}\n", "\\begin{document}\n" + definitions, 1)
    return f"\\begingroup\n{definitions}{body}\\endgroup\n" if definitions else body


def _entry(entry: Entry) -> str:
    text, start, lines = whole(entry), 0, []
    for line in text.plain.split("\n"):
        lines.append(_inline(text[start : start + len(line)]))
        start += len(line) + 1
    label = f"[{{{_inline(entry.label)}}}]" if entry.label else "{}" if lines[0].startswith("[") else ""
    return f"\\item{label} " + "\\newline ".join(lines)


def _inline(text: Text) -> str:
    spans = tuple(span._replace(style=span.style & ~Style.KEEP_CASE) if not span.tex else span for span in text.spans)
    return _NOT_ASCII.sub(lambda match: _character(match[0]), latex.encode(Text(text.plain, spans)))


def _character(letter: str) -> str:
    tex = to_ascii(letter)
    if not tex.isascii():
        plain = to_ascii(unicodedata.normalize("NFKC", letter))
        if plain.isascii() and plain.isalnum():
            return plain
        return "".join(char if char.isascii() else f"\\cvformatchar{{{char}}}" for char in letter)
    return f"{{\\fontencoding{{T1}}\\selectfont{tex}}}" if _NEEDS_T1.search(tex) else tex
