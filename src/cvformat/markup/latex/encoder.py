"""`Text` to inline LaTeX that compiles, and whose braces BibTeX can count."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby

from cvformat.markup.latex import symbols
from cvformat.markup.latex.braces import is_balanced
from cvformat.markup.latex.decoder import decode, is_understood
from cvformat.markup.nesting import Wrapper, nest
from cvformat.model import Span, Style, Text

_COMMANDS = symbols.STYLE_OPENERS | {Style.KEEP_CASE: "{"}
_ESCAPES = {char: f"\\{char}" for char in "&%#_$"} | {
    "\\": "\\textbackslash{}",
    "{": "\\textbraceleft{}",
    "}": "\\textbraceright{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}",
    "`": "\\textasciigrave{}",
    "<": "\\textless{}",
    ">": "\\textgreater{}",
    "|": "\\textbar{}",
    "\u00a0": "~",
    "\u202f": "\\,",
    "-": "-{}",  # Only before another, with which it would form a dash or a quotation mark.
    "'": "'{}",
}
_SPECIAL = re.compile(r"[&%#_$\\{}~^`<>|\u00a0\u202f\x00-\x1f\x7f]|-(?=-)|'(?=')")
_NOT_ASCII = re.compile(r"[^\x00-\x7f][\u0300-\u036f]{0,4}|[A-Za-z][\u0300-\u036f]{1,4}")
_ASCII_FORMS = {char: f"{{\\{name}}}" for name, char in symbols.LETTERS.items()} | {"\u00a0": "~", "−": "{\\textminus}"}
_ACCENT_COMMANDS = {mark: name for name, mark in symbols.TEXT_ACCENTS.items()}
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x20\\{}^]")
_UNSAFE_IN_FORMULA = re.compile(r"(?<!\\)[%#&]|\^\^|\\\\|\\(?:par|url|href|verb|char|symbol)\b")


def encode(text: Text) -> str:
    """The LaTeX that prints the text."""
    return nest(_runs(text)) if text.spans else _escape(text.plain)


def to_ascii(tex: str) -> str:
    """The LaTeX with commands for the characters beyond ASCII. Those that have no command stay."""
    return tex if tex.isascii() else _NOT_ASCII.sub(lambda match: _ascii_form(match[0]), tex)


@cache
def _ascii_form(letter: str) -> str:
    if letter in _ASCII_FORMS:
        return _ASCII_FORMS[letter]
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if marks and (base.isascii() or base in _ASCII_FORMS) and all(mark in _ACCENT_COMMANDS for mark in marks):
        above = unicodedata.combining(marks[-1]) == 230
        tex = "\\i" if base == "i" and above else _ASCII_FORMS.get(base, base)
        for mark in marks:
            name = _ACCENT_COMMANDS[mark]
            tex = f"\\{name}{{{tex}}}" if name.isalpha() or len(tex) > 1 else f"\\{name}{tex}"
        return f"{{{tex}}}"
    tex = symbols.library_spellings().get(letter, "")
    if tex.isalpha() or tex == "-":  # Ligatures, and Greek capitals that look like Latin ones.
        return tex
    # A likeness will do for a sign, but not for a letter.
    is_sign = unicodedata.category(letter[0]) not in ("Ll", "Lu", "Lo", "Mn")
    tex = f"\\ensuremath{{{tex}}}" if tex in ("\\flat", "\\natural", "\\sharp") or letter in "′″‴" else tex
    return f"{{{tex}}}" if tex and (decode(tex).plain == letter or (is_sign and is_understood(tex))) else letter


def _escape(plain: str) -> str:
    return _SPECIAL.sub(lambda match: _ESCAPES.get(match[0], " "), plain)


def _runs(text: Text) -> Iterator[tuple[str, list[Wrapper]]]:
    previous = ""
    for is_tex, group in groupby(text.runs(), key=lambda run: bool(run[1].tex)):
        runs = list(group)
        if is_tex and (formula := _formula(runs)):
            yield formula
            continue
        for plain, span in runs:
            tex = _escape(plain)
            if span.link == plain and not _UNSAFE_IN_ADDRESS.search(plain) and not re.search("[%#]", plain):
                yield f"\\url{{{plain}}}", _wrappers(span.style, "")
                continue
            # A group that starts with a command is one letter to BibTeX, which would change its case.
            parted = (span.style & Style.KEEP_CASE and tex.startswith("\\")) or (tex[0] in "-'" and tex[0] == previous)
            yield "{}" + tex if parted else tex, _wrappers(span.style, span.link)
            previous = tex[-1]


def _formula(runs: list[tuple[str, Span]]) -> tuple[str, list[Wrapper]] | None:
    """The TeX that the runs were written as, provided that it is harmless and still prints them."""
    tex = "".join(span.tex for _, span in runs)
    if _UNSAFE_IN_FORMULA.search(tex) or not (is_balanced(tex) and is_balanced(tex, escapes=False)):
        return None
    printed = decode(tex)
    if not is_understood(tex) or printed.plain != "".join(plain for plain, _ in runs).strip(" "):
        return None
    if "".join(span.tex for span in printed.spans) != tex:
        return None
    first = runs[0][1]
    outer = first.style & ~printed.spans[0].style
    if first.style & Style.KEEP_CASE and tex.startswith("$"):
        outer |= Style.KEEP_CASE
    return tex, _wrappers(outer, first.link)


@lru_cache(maxsize=256)
def _wrappers(style: Style, link: str) -> list[Wrapper]:
    wrappers = [(command, "}") for flag, command in _COMMANDS.items() if flag & style] if style else []
    if not link:
        return wrappers
    address = _UNSAFE_IN_ADDRESS.sub(lambda match: f"%{ord(match[0]):02X}", link)
    return [("\\href{" + re.sub("([%#&])", r"\\\1", address) + "}{", "}"), *wrappers]
