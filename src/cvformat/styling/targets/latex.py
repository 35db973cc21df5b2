"""LaTeX that needs no package, and that pdflatex compiles whatever the script."""

import re
from unicodedata import decomposition, normalize

from cvformat.markup import latex
from cvformat.markup.latex.encoder import to_ascii
from cvformat.markup.latex.stand_ins import COMMANDS
from cvformat.model import Report, Style, Text
from cvformat.styling.blocks import Block, ListEntry, printable
from cvformat.styling.options import Options
from cvformat.styling.targets import DEFAULT_TITLE, whole
from cvformat.styling.wording import translated

_HEADINGS = ("section", "subsection", "subsubsection", "paragraph", "subparagraph", "subparagraph")
# What a command does where no package has defined it. Any other that a formula lacks prints "?".
_STAND_INS = {
    **COMMANDS,
    # The character itself where the engine or a package knows it, and else its second argument.
    "cvformatchar": r"[2]{\ifdefined\Umathcode#1\else\ifcsname u8:\detokenize{#1}\endcsname#1\else#2\fi\fi}",
}
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_NEEDS_T1 = re.compile(r"\\(?:k|DH|dh|DJ|dj|NG|ng|TH|th|guil[a-z]+|quote[a-z]+base)\b")
_NEEDS_PACKAGE = re.compile(
    r"\\(?:CYR|cyr|(?:h|acute|flat|natural|sharp|quarternote|sqsu[bp]set|text(?:hvlig|nrleg|schwa|phi|glotstop|turnk))\b)"
)
_NOT_ASCII = re.compile(r"[^\0-\x7f][\u0300-\u036f]{0,4}|[A-Za-z][\u0300-\u036f]{1,4}")
_DOCUMENT = r"""\documentclass[11pt]{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\ifdefined\Umathcode\usepackage{fontspec}\fi
\usepackage{amsmath,amssymb}
\usepackage[margin=2.5cm]{geometry}
\usepackage[hidelinks]{hyperref}
\urlstyle{same}
\begin{document}
%s\end{document}
"""


def write(block: Block, options: Options, report: Report) -> str:
    labels = [entry.label.plain for part in block for entry in part.entries]
    layout = r"\setlength{\leftmargin}{1.5em}\setlength{\itemindent}{-1.5em}"
    if widest := _inline(Text(max(labels, key=len, default=""))):
        layout = rf"\settowidth{{\labelwidth}}{{{widest}}}\setlength{{\leftmargin}}{{\dimexpr\labelwidth+\labelsep}}"
    title = options.title or translated(DEFAULT_TITLE, options.locale)
    lines = [_heading(1, printable(title))] if options.standalone else []
    for part in block:
        lines += [_heading(part.level, part.heading)] if part.heading else []
        if part.table:
            header, *rows = (" & ".join(f"{{{_inline(Text(cell))}}}" for cell in row) + r" \\" for row in part.table)
            width = min(0.16, 0.62 / (len(part.table[0]) - 1))
            columns = rf"l*{{{len(part.table[0]) - 1}}}{{p{{{width:.2f}\linewidth}}}}"
            lines += [rf"\noindent\begin{{tabular}}{{{columns}}}", header + r" \hline", *rows, r"\end{tabular}\par"]
        if options.template:
            lines += [f"{entry.markup}\n" for entry in part.entries]
        elif part.entries:
            lines.append(rf"\begin{{list}}{{}}{{{layout}\setlength{{\parsep}}{{0pt}}}}\sloppy")
            lines += [*map(_entry, part.entries), r"\end{list}"]
        lines += [rf"{{\noindent\small {_inline(part.legend)}\par}}"] if part.legend else []
    body = "".join(f"{line}\n" for line in lines)
    if foreign := list(dict.fromkeys(re.findall(r"\\cvformatchar\{([^{}]+)\}", body))):
        message = f"pdflatex cannot print {', '.join(foreign[:5])}{' and more' * (len(foreign) > 5)}"
        report.warn("latex-characters", message, hint="compile with xelatex or lualatex, and a font that has them")
    if definitions := _definitions(block, body):
        body = f"\\begingroup\n{definitions}{body}\\endgroup\n"
    return _DOCUMENT % body if options.standalone else body


def _definitions(block: Block, body: str) -> str:
    formulas = [span.tex for part in block for entry in part.entries for span in entry.body.spans]
    in_math = set(_COMMAND.findall(" ".join(formulas + re.findall(r"\\ensuremath\{[^{}]*", body)))) - {"ensuremath"}
    needed = (name for name in dict.fromkeys(_COMMAND.findall(body)) if name in _STAND_INS or name in in_math)
    return "".join(f"\\providecommand{{\\{name}}}{_STAND_INS.get(name, '{?}')}\n" for name in needed)


def _heading(level: int, text: str) -> str:
    return f"\\{_HEADINGS[level - 1]}*{{{_inline(Text(text))}}}"


def _entry(entry: ListEntry) -> str:
    body = inline(whole(entry))
    label = f"[{{{_inline(entry.label)}}}]" if entry.label else "{}" if body.startswith("[") else ""
    return f"\\item{label} {body}"


def inline(text: Text) -> str:
    start, lines = 0, []
    for line in text.plain.split("\n"):
        lines.append(_inline(text[start : start + len(line)]))
        start += len(line) + 1
    return "\\newline ".join(lines)


def _inline(text: Text) -> str:
    spans = tuple(span if span.tex else span._replace(style=span.style & ~Style.KEEP_CASE) for span in text.spans)
    tex = re.sub(r"(?<=\d)–(?=\d)", "--", latex.encode(Text(text.plain, spans)))
    return _NOT_ASCII.sub(lambda match: _character(match[0]), tex)


def _character(letter: str) -> str:
    tex = "\\k{}" if letter == "˛" else to_ascii(letter)  # LaTeX knows the lone ogonek, but only in T1.
    if not tex.isascii() or _NEEDS_PACKAGE.search(tex):
        bare = "".join(filter(str.isalnum, normalize("NFKD", letter)))
        if not (bare and bare.isascii()):
            bare = "?"
        elif command := _SCRIPTS.get(decomposition(letter[0]).partition(" ")[0]):
            return f"\\{command}{{{bare}}}"
        return f"\\cvformatchar{{{letter}}}{{{bare}}}"
    return f"{{\\fontencoding{{T1}}\\selectfont{tex}}}" if _NEEDS_T1.search(tex) else tex
