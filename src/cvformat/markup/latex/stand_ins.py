"""Definitions that let pdflatex print a text without any package. Each gives way to one that the document has."""

import re
import unicodedata
from functools import cache
from pathlib import Path

from cvformat.markup.latex.encoder import to_ascii
from cvformat.markup.latex.symbols import library_spellings, pairs

COMMAND = re.compile(r"\\([a-zA-Z]+)|\\.")
COMMANDS = {
    "href": "[2]{#2}",
    "url": r"[1]{\texttt{\detokenize{#1}}}",
    "text": r"{\textrm}",
    "hyphen": "{-}",
    "enquote": "[1]{``#1''}",
    **dict.fromkeys(("mathbb", "mathfrak", "boldsymbol", "bm"), r"{\mathbf}"),
    "mathscr": r"{\mathcal}",
    "operatorname": r"{\mathrm}",
    "uline": r"{\underline}",
}
# The characters that LaTeX's utf8enc.dfu maps to commands of its own.
_DECLARED = re.compile(
    "[\0-\x7f\xa0-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žƒǄ-ǔǢǣǦ-ǫǰǴǵȘ-țȲȳȷˆˇ˘˙˛-˝฿ḂḃḍḞ-ḡḥḰḱḷṃṅṇṛṣṭẎ-ẑẞỲỳ"
    "\u200c‐-‖‘-‚“-„†-•…‰‱‹-※‽⁄⁎⁒₡₤₦₩₫€₱℃№℗℞℠™℧℮←-↓␢␣◦◯♪⟨⟩ﬀ-ﬆ]"
)
# What the default font encoding, OT1, lacks and T1 has.
_T1_SYMBOLS = pairs(
    "Ð DH ð dh Đ DJ đ dj Ŋ NG ŋ ng Þ TH þ th « guillemetleft » guillemetright ‹ guilsinglleft › guilsinglright "
    "„ quotedblbase ‚ quotesinglbase"
)
_OGONEK = r"\ProvideTextCommandDefault{\k}[1]{{\fontencoding{T1}\selectfont\k{#1}}}"
_ONLY_IN_MATH = re.compile(r"\\(?:acute|flat|natural|sharp|Upsilon|varepsilon)\b")


@cache
def for_command(name: str) -> tuple[str, ...] | None:
    """The definitions that a command needs, which may be none, or None if only its own package can print it."""
    if name in COMMANDS:
        return (f"\\providecommand{{\\{name}}}{COMMANDS[name]}",)
    if name.replace("guillemot", "guillemet") in _T1_SYMBOLS.values():
        return (f"\\ProvideTextCommandDefault{{\\{name}}}{{\\UseTextSymbol{{T1}}{{\\{name}}}}}",)
    return (_OGONEK,) if name == "k" else () if name in _kernel_commands() else None


@cache
def for_character(char: str) -> tuple[str, ...] | None:
    """The definitions that a character needs, which may be none, or None if it needs another font or engine."""
    if _DECLARED.match(char):
        has_ogonek = "\u0328" in unicodedata.normalize("NFKD", char)
        return for_command(_T1_SYMBOLS.get(char) or ("k" if has_ogonek else "relax"))
    if unicodedata.category(char) == "Cf" or char == "\ufe0f":  # These print nothing.
        tex = ""
    elif unicodedata.combining(char):
        return None
    elif not (tex := to_ascii(char)).isascii():
        tex = library_spellings().get(char) or unicodedata.normalize("NFKC", char)
        tex = tex if tex.isascii() and tex not in "#$%&\\^_{}~" else char
    needs = [for_command(name) for name in COMMAND.findall(tex) if name]
    if not tex.isascii() or None in needs:
        return None
    tex = f"\\ensuremath{{{tex}}}" if _ONLY_IN_MATH.search(tex) and "ensuremath" not in tex else tex
    own = f"\\expandafter\\providecommand\\csname u8:\\detokenize{{{char}}}\\endcsname{{{tex}}}"
    return (*(line for lines in needs for line in lines or ()), own)


@cache
def _kernel_commands() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("kernel_commands.txt").read_text("utf-8").partition("\n")[2].split())
