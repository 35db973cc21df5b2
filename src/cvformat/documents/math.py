"""Formulas in running text, as MathJax, KaTeX and pandoc find them."""

import re

from cvformat.model import Text

# Pandoc's rule keeps prices out: no space inside either dollar sign, and no digit after the second.
FORMULA = re.compile(
    r"\$\$(?P<display>[^$]{1,300})\$\$"
    r"|\$(?!\d[\d,.]*[kKmM]?[\s),;/–-]\s*[^\s\\^_])(?P<inline>[^\s$](?:[^$]{0,200}[^\s$\\])?)\$(?!\d)"
    r"|\\\((?P<parenthesised>(?:[^\\]|\\[^()]){1,200})\\\)"
)


def formula(tex: str) -> Text:
    """Math, given without its delimiters, in Unicode."""
    from cvformat.markup.latex import decode

    return decode(f"${tex.strip()}$")


def with_formulas(text: str) -> Text | str:
    if "$" not in text and "\\(" not in text:
        return text
    parts: list[Text | str] = []
    position = 0
    for match in FORMULA.finditer(text):
        parts += [text[position : match.start()], formula(match[match.lastgroup or 0])]
        position = match.end()
    return Text.join([*parts, text[position:]])
