"""TeX in the running text of other markup: formulas, as MathJax, KaTeX and pandoc find them, and accents."""

import re

from cvformat.model import Text

# Pandoc's rule keeps prices out: no space inside either dollar sign, and no digit after the second.
FORMULA = re.compile(
    r"\$\$(?P<display>[^$]{1,300})\$\$"
    r"|\$(?!\d[\d,.]*[kKmM]?[\s),;/–-]\s*[^\s\\^_])(?P<inline>[^\s$](?:[^$]{0,200}[^\s$\\])?)\$(?!\d)"
    r"|\\\((?P<parenthesised>(?:[^\\]|\\[^()]){1,200})\\\)"
)
# What a list made from a BibTeX file may be left with.
ACCENT = re.compile(r"""\{\\(?:[`'"^~=.]|[cvuHk][ {]|(?=(?:[oOlL]|ss|aa|ae)\}))\{?\\?[a-zA-Z]{1,2}\}{1,2}+""")
_TEX = re.compile(f"{FORMULA.pattern}|{ACCENT.pattern}")


def formula(tex: str) -> Text:
    """Math, given without its delimiters, in Unicode."""
    from cvformat.markup.latex import decode

    return decode(f"${tex.strip()}$")


def with_tex_decoded(text: str) -> Text | str:
    if "$" not in text and "\\" not in text:
        return text
    from cvformat.markup.latex import decode

    parts: list[Text | str] = []
    position = 0
    for match in _TEX.finditer(text):
        parts += [
            text[position : match.start()],
            formula(match[match.lastgroup]) if match.lastgroup else decode(match[0]),
        ]
        position = match.end()
    return Text.join([*parts, text[position:]])
