"""Inline LaTeX to `Text`, in one pass and without recursion. What TeX would refuse is read as its author meant it."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from cvformat.markup.latex import symbols
from cvformat.markup.latex.braces import closing_braces
from cvformat.model import Span, Style, Text

# Most text has no markup but braces around single words, as in "The {DNA} of {B}rell moss".
_ONLY_BRACES = re.compile(r"[^\\{}$~`]*+(?:\{[A-Za-z][^\\{}$~`]*+(?<!\s)\}[^\\{}$~`]*+)*+")
_SPACES = re.compile(r"[ \t\n\r\f\v]{2,}|[\t\n\r\f\v]")
_TOKEN = re.compile(r"\\([a-zA-Z]+)( ?)|\\(.)|---?|``|''|[!?]`(?!`)|[^\\{}$~`'^_!?-]+|.", re.DOTALL)
_LIGATURES = {"--": "–", "---": "—", "``": "“", "''": "”", "!`": "¡", "?`": "¿", "`": "‘", "~": "\u00a0"}
_MATH_SIGNS = {"'": "′", "''": "″", "~": "\u00a0"}
_FORMULA = re.compile(r"((?:[^$\\]|\\.)++)\$", re.DOTALL)
# "$5 or $10"
_PRICES = re.compile(r"\d[^\\^_={}$]*+(?<=[ /–A-Z-])\$\d|\d[\d.,]*+ ?[A-Za-z]*+(?: [a-z]{2,}+)++[^\\^_={}$]*+\$")
# To BibTeX "{\"O}" is a letter, and "{,}" has no case to keep.
_UNPROTECTED = re.compile(r"\\|(?!\{\}\\)[\W\d_]{0,40}?\}")
_DEGREE = re.compile(r"\\circ\b ?|\{ ?\\circ ?\}")
_OPTION = re.compile(r"\*?(?:\[[^\[\]]{0,80}\])? ?")
_OPTIONS_OF_ARGUMENT = re.compile(r"\*?(?:\[[^\[\]]{0,80}\]){0,2}(?=\{)")
_CHARACTER = re.compile(r'\{?(?:"([0-9A-F]{1,5})|(\d{1,6}))')
_ADDRESS_ESCAPE = re.compile(r"\\([_&%#$~])(?:\{\})?")
_IF_MATH = re.compile(r"\\ifmmode\b.{0,40}?\\else\b ?(.{0,40}?)\\fi\b(?:\{\}| )?")
_COMMENT = re.compile(r"(?<=\D[{}/-])%\n\s*+")  # It joins two lines. Any other "%" may be meant as a percent sign.
_ELEMENT_COUNT = re.compile(r"(?<=[A-Za-z)\]])(\d++)(?![+-](?!\w))")
_DOTLESS = {"ı": "i", "ȷ": "j"}
_ACCENT_AFTER_DOTLESS = re.compile(r"\{\\i\}([\u0300-\u036f])")  # Crossref's way to write "í".
_MOST_ACCENTS = 4
_NO_TOKEN = "{end}"  # The closer of the outermost group, which nothing in a text can be.
_KEEP_CASE, _CODE = int(Style.KEEP_CASE), int(Style.CODE)
_SCRIPTS = {"^": int(Style.SUPERSCRIPT), "_": int(Style.SUBSCRIPT)}
_STYLES = [Style(value) for value in range(2 * _KEEP_CASE)]


def decode(tex: str) -> Text:
    """The text that the LaTeX prints. An unknown command gives its argument or, where it has none, its name."""
    if not _ONLY_BRACES.fullmatch(tex) or "--" in tex or "''" in tex:
        return _decode(tex)[0]
    if "{" not in tex:
        return Text(_collapse(tex))
    parts = _collapse(tex).replace("}", "{").split("{")
    ends = list(accumulate(map(len, parts)))
    return Text(
        "".join(parts), tuple([Span(*pair, Style.KEEP_CASE) for pair in zip(ends[::2], ends[1::2], strict=False)])
    )


def is_understood(tex: str) -> bool:
    """Whether `decode` knows every command of the LaTeX, and passes over none of its arguments."""
    return "\\" not in tex or _decode(tex)[1]


def text_branch(tex: str) -> str:
    """The LaTeX with "\\ifmmode A\\else B\\fi", which the APS writes for accents, as it is outside a formula."""
    return _IF_MATH.sub(r"{\1}", tex) if "\\ifmmode" in tex else tex


def _collapse(tex: str) -> str:
    return (_SPACES.sub(" ", _COMMENT.sub("", tex)) if "  " in tex or not tex.isprintable() else tex).strip(" ")


def _compose(accent: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", "i" + accent[1])


@lru_cache(maxsize=256)
def _decode(tex: str) -> tuple[Text, bool]:
    tex = text_branch(_collapse(tex))
    decoder = _Decoder(_ACCENT_AFTER_DOTLESS.sub(_compose, tex) if "{\\i}" in tex else tex)
    return decoder.run(), decoder.understood


@dataclass(slots=True)
class _Group:
    closer: str = ""  # The token that ends it. An argument without braces has none, and ends after one character.
    style: int = 0
    link: str = ""
    alphabet: str = ""
    math: bool = False
    after: str = ""  # What is printed when it ends.
    formula: tuple[int, int] | None = None  # Where the formula that it opens starts, in the source and in the runs.


@dataclass(slots=True)
class _Run:
    text: str
    style: int
    link: str
    end: int  # In the source.
    tex: str = ""


class _Decoder:
    def __init__(self, tex: str) -> None:
        self.tex = tex
        self.position = 0
        self.groups = [_Group(_NO_TOKEN)]
        self.runs: list[_Run] = []
        self.accents: list[str] = []
        self.in_quotes = False
        self.understood = True

    @cached_property
    def closing(self) -> dict[int, int]:
        return closing_braces(self.tex)

    def run(self) -> Text:
        while match := _TOKEN.match(self.tex, self.position):
            self.position = match.end()
            if match[0] == self.groups[-1].closer:
                self.close()
            elif name := match[1] or match[3]:
                self.command(name, match)
            else:
                self.sign(match[0])
        spans, length = [], 0
        for run in self.runs:
            if run.style or run.link or run.tex:
                spans.append(Span(length, length + len(run.text), _STYLES[run.style], run.link, run.tex))
            length += len(run.text)
        return Text("".join([run.text for run in self.runs]), tuple(spans)).strip(" ")

    def sign(self, token: str) -> None:
        group = self.groups[-1]
        if token == "{":
            unprotected = group.math or self.accents or _UNPROTECTED.match(self.tex, self.position)
            self.open("}", 0 if unprotected else _KEEP_CASE)
        elif token == "}":
            if not group.closer:  # The argument that was due is missing.
                self.groups.pop()
                self.position -= 1
        elif token == "$":
            self.dollar()
        elif not group.math:
            self.emit(self.ligature(token))
        elif token == "^" and (degree := _DEGREE.match(self.tex, self.position)):
            self.position = degree.end()
            self.emit("°")
        elif token in _SCRIPTS:
            self.argument(_SCRIPTS[token])
        else:
            self.emit(_MATH_SIGNS.get(token, token))

    def ligature(self, token: str) -> str:
        if token == "`":
            self.in_quotes = True
        elif token == "'" and self.in_quotes and not self.tex[self.position : self.position + 1].isalpha():
            self.in_quotes = False
            return "’"
        return _LIGATURES.get(token, token)

    def dollar(self) -> None:
        start = self.position - 1
        if self.groups[-1].closer == "$$":
            self.position += self.tex.startswith("$", self.position)
            self.close()
            return
        signs = "$$" if self.tex.startswith("$", self.position) else "$"
        formula = None if self.groups[-1].math else _FORMULA.match(self.tex, start + len(signs))
        if formula and not _PRICES.match(self.tex, self.position, formula.end() + 1):
            self.position = formula.start()
            self.open_formula(self.open(signs), start)
        else:
            self.emit("$")

    def command(self, name: str, match: re.Match[str]) -> None:
        if name in symbols.ACCENTS:
            self.accents = [symbols.ACCENTS[name], *self.accents[: _MOST_ACCENTS - 1]]
            self.accent_argument(name)
        elif name in symbols.STYLE_COMMANDS:
            self.argument(symbols.STYLE_COMMANDS[name])
        elif name in symbols.STYLE_SWITCHES:
            self.groups[-1].style |= symbols.STYLE_SWITCHES[name]
        elif name in symbols.LOGOS:
            self.emit(symbols.LOGOS[name], tex=f"{{\\{name}}}" if name in ("TeX", "LaTeX") else "")
            self.emit(match[2])
        elif name in ("(", "["):
            self.open_formula(self.open("\\)" if name == "(" else "\\]"), match.start())
        elif name == "ensuremath":
            self.open_formula(self.argument(), match.start())
        elif name in symbols.ENCLOSURES:
            self.skip_option()
            nested = self.groups[-1].after == symbols.ENCLOSURES[name][1] == "”"
            signs = "‘’" if nested else symbols.ENCLOSURES[name]
            self.emit(signs[0])
            self.argument().after = signs[1]
        elif name in symbols.ALPHABETS:
            self.argument().alphabet = symbols.ALPHABETS[name]
        elif name in ("frac", "tfrac", "dfrac", "nicefrac", "textfrac"):
            self.argument().after = "/"
        elif name in ("SI", "qty", "ion"):  # A number and its unit, or an element and its state.
            self.understood = False
            self.skip_option()
            self.argument().after = " "
        elif name not in symbols.SILENT and not self.verbatim_command(name):
            self.symbol(name, match[2] or "")

    def verbatim_command(self, name: str) -> bool:
        """Read a command whose first argument is not text to be decoded, if this is one."""
        if name in ("url", "nolinkurl", "path", "doi"):
            address = _ADDRESS_ESCAPE.sub(r"\1", self.raw_argument()).strip()
            self.emit(address, link=address if name == "url" else "")
        elif name == "href":
            address = _ADDRESS_ESCAPE.sub(r"\1", self.raw_argument())
            self.argument().link = address
        elif name == "texorpdfstring" or name in symbols.HIDDEN_ARGUMENT:
            self.understood = False
            self.skip_option()
            if self.raw_argument().startswith("otherlanguage") and name == "begin":
                self.raw_argument()
            elif self.tex.startswith("{", self.position) and self.tex[self.position - 1] == "}":
                self.argument()
        elif name == "ce" and "\\" not in self.tex[self.position : self.closing.get(self.position, self.position)]:
            self.understood = False
            self.chemical_formula(self.raw_argument())
        elif name == "verb":
            delimiter = self.tex[self.position : self.position + 1]
            end = self.tex.find(delimiter, self.position + 1, self.position + 400)
            if end > 0:
                self.open("", _CODE)
                self.emit(self.tex[self.position + 1 : end], whole=True)
                self.position = end + 1
        elif name in ("char", "symbol") and (code := _CHARACTER.match(self.tex, self.position)):
            char = chr(int(code[1], 16) if code[1] else int(code[2]))
            self.position = code.end() + (code[0][0] == "{")
            self.emit(char if unicodedata.category(char) not in ("Cs", "Cc") else "")
        else:
            return False
        return True

    def chemical_formula(self, formula: str) -> None:
        for index, part in enumerate(_ELEMENT_COUNT.split(re.sub("[{}_^$]", "", formula))):
            if part:
                self.open("", _KEEP_CASE | (_SCRIPTS["_"] if index % 2 else 0))
                self.emit(part, whole=True)

    def symbol(self, name: str, space: str) -> None:
        text = symbols.symbol(name)
        following = self.tex[self.position : self.position + 1]
        if text is None:
            self.understood = False
            if name.isalpha() and (options := _OPTIONS_OF_ARGUMENT.match(self.tex, self.position)):
                self.position, following = options.end(), "{"
            if following == "{" and name.isalpha() and not self.tex.startswith("{}", self.position):
                self.argument()
            else:
                self.emit(symbols.UNITS.get(name, name) + space)
            return
        spaced = bool(self.runs) and self.runs[-1].text.endswith(" ")
        self.emit(text, whole=True)
        # TeX drops the space after a command, but sets space around the operators of a formula.
        if (
            space
            and self.groups[-1].math
            and following not in "$}^_"
            and name not in ("sqrt", "langle", "lfloor", "lceil")
        ):
            operator = spaced and not text.isalpha()
            if operator or len(text) > 1 or not (following.isalnum() or following == "\\"):
                self.emit(" ")

    def accent_argument(self, name: str) -> None:
        self.position += self.tex.startswith(" ", self.position)
        if self.tex.startswith("{}", self.position) or self.tex[self.position : self.position + 1] in ("", "}"):
            self.accents = []
            self.emit(name if len(name) == 1 and not name.isalpha() else "")

    def skip_option(self) -> None:
        if option := _OPTION.match(self.tex, self.position):
            self.position = option.end()

    def raw_argument(self) -> str:
        start = self.position
        if self.tex.startswith(("\\{", "\\}"), start):  # Zotero balances braces with "\vphantom\}".
            self.position += 2
        if start not in self.closing:
            return ""
        self.position = self.closing[start] + 1
        return self.tex[start + 1 : self.position - 1]

    def open(self, closer: str, style: int = 0) -> _Group:
        outer = self.groups[-1]
        self.groups.append(_Group(closer, outer.style | style, outer.link, outer.alphabet, outer.math))
        return self.groups[-1]

    def argument(self, style: int = 0) -> _Group:
        self.position += self.tex.startswith(" ", self.position)
        braced = self.tex.startswith("{", self.position)
        self.position += braced
        return self.open("}" if braced else "", style)

    def open_formula(self, group: _Group, start: int) -> None:
        if not group.math:
            group.math, group.formula = True, (start, len(self.runs))

    def close(self) -> None:
        """End the innermost group, and every argument without braces that it completes."""
        while True:
            group = self.groups.pop()
            if group.formula:
                self.keep_tex(*group.formula)
            if group.after:
                outer = self.groups[-1]
                self.runs.append(_Run(group.after, outer.style, outer.link, self.position))
            if self.groups[-1].closer:
                return

    def keep_tex(self, start: int, first: int) -> None:
        """Share a formula's source out among its runs, so that their `tex`, joined, is the formula."""
        runs = self.runs[first:]
        cased = any(run.text.lower() != run.text.upper() for run in runs)
        del self.runs[first:]
        pending: list[str] = []
        for run, following in zip(runs, [*runs[1:], None], strict=False):
            pending.append(run.text)
            if following and (following.style == run.style or run.end <= start):
                continue
            end = run.end if following else self.position
            style = run.style | (_KEEP_CASE if cased else 0)
            self.runs.append(_Run("".join(pending), style, run.link, run.end, self.tex[start:end]))
            pending, start = [], end

    def emit(self, text: str, *, link: str = "", tex: str = "", whole: bool = False) -> None:
        group = self.groups[-1]
        if text.startswith(" ") and (not self.runs or self.runs[-1].text.endswith(" ")):
            text = text[1:]
        if not group.closer and len(text) > 1 and not whole and self.tex.endswith(text, 0, self.position):
            self.position -= len(text) - 1
            text = text[0]
        if not text:
            return
        if group.alphabet:
            text = "".join(symbols.in_alphabet(char, group.alphabet) for char in text)
        if self.accents:
            base = _DOTLESS.get(text[0], text[0])
            text = unicodedata.normalize("NFC", base + "".join(self.accents)).replace("i\u0307", "i") + text[1:]
            self.accents = []
        self.runs.append(_Run(text, group.style, link or group.link, self.position, tex))
        if not group.closer:
            self.close()
