"""What LaTeX's commands stand for. pylatexenc has the long tables, which are loaded only when these do not suffice."""

import re
import unicodedata
from functools import cache

from cvformat.model import Style


def pairs(table: str) -> dict[str, str]:
    """A mapping that is written as its keys and values in turn."""
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


def _styles(table: dict[Style, str]) -> dict[str, int]:
    return {name: int(style) for style, names in table.items() for name in names.split()}


TEXT_ACCENTS = pairs(
    "` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 h \u0309 r \u030a H \u030b v \u030c "
    "d \u0323 textcommabelow \u0326 c \u0327 k \u0328 b \u0331 t \u0361"
)
ACCENTS = TEXT_ACCENTS | pairs(
    "grave \u0300 acute \u0301 hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0304 overline \u0304 "
    "breve \u0306 dot \u0307 ddot \u0308 mathring \u030a check \u030c vec \u20d7 not \u0338 cb \u0326 horn \u031b "
    "polhk \u0328 textpolhook \u0328 textsubdot \u0323 textsubbar \u0331 textacute \u0301"
)
LETTERS = pairs("aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø l ł L Ł ss ß i ı j ȷ dh ð DH Ð dj đ DJ Đ th þ TH Þ ng ŋ NG Ŋ")
LOGOS = {name: name for name in "TeX LaTeX BibTeX BibLaTeX XeTeX XeLaTeX LuaTeX LuaLaTeX ConTeXt METAFONT".split()}
LOGOS |= {"LaTeXe": "LaTeX2ε"}

_SYMBOLS = (
    LETTERS
    | pairs("alpha α beta β gamma γ delta δ kappa κ lambda λ mu μ pi π sigma σ tau τ Delta Δ times × pm ± sim ∼")
    | {char: char for char in "&%#_${}"}
    | pairs(
        "textbackslash \\ backslash \\ textbraceleft { textbraceright } lbrace { rbrace } lbrack [ rbrack ] "
        "textasciitilde ~ texttildelow ~ textasciicircum ^ textasciigrave ` textunderscore _ textdollar $ "
        'textless < textgreater > less < greater > lt < gt > textbar | | ‖ textquotesingle \' textquotedbl " dq " '
        "textendash – textemdash — textquoteleft ‘ textquoteright ’ textquotedblleft “ textquotedblright ” lq ‘ rq ’ "
        "glqq „ grqq “ glq ‚ grq ‘ flqq « frqq » guillemetleft « guillemetright » textperiodcentered · "
        "slash / hyphen - hyp - textminus − mathsemicolon ; mathplus + colon : ldots … dots … textellipsis … "
        "S § P ¶ dag † ddag ‡ ddagger ‡ copyright © pounds £ euro € SS SS cprime ʹ cdprime ʺ prime ′ "
        "degree ° deg ° degr ° arcmin ′ arcsec ″ sun ☉ earth ⊕ micron µm ne ≠ gets ← lnot ¬ neg ¬ land ∧ lor ∨ "
        "sqrt √ surd √ Box □ hbar ℏ star ⋆ ast * textasteriskcentered * textnumbersign # textpercent % textampersand & "
        "arcdeg ° og « fg » textslash / iff ⟺ implies ⟹ circledR ® "
        "adddot . addcomma , addcolon : addsemicolon ; addslash / bibrangedash –"
    )
    | dict.fromkeys(
        [*" \n\t\\;:>", *"space par newline linebreak break quad qquad enspace addspace newblock".split()], " "
    )
    | {",": "\u202f", "thinspace": "\u202f", "nobreakspace": "\u00a0", "addnbspace": "\u00a0"}
    | {name: name for name in "log ln lg exp sin cos tan max min lim sup inf det dim gcd ker arg Pr mod".split()}
)

# Commands that print nothing and change nothing that `Text` holds.
SILENT = frozenset(
    "- / @ ! isdot relax protect xspace unskip ignorespaces leavevmode allowbreak nobreak nolinebreak "
    "nobreakdash noindent cyrchar "
    "left right big Big bigl bigr Bigl Bigr bigg Bigg displaystyle textstyle scriptstyle limits nolimits boldmath "
    "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont".split()
)
# Commands that set the look of their argument. The first of each row is the one that is written.
_STYLE_COMMANDS = {
    Style.ITALIC: "textit emph textsl mathit mkbibemph mkbibitalic",
    Style.BOLD: "textbf mathbf boldsymbol bm mkbibbold",
    Style.UNDERLINE: "underline uline ul",
    Style.SMALL_CAPS: "textsc",
    Style.CODE: "texttt mathtt",
    Style.SUPERSCRIPT: "textsuperscript mkbibsuperscript",
    Style.SUBSCRIPT: "textsubscript",
    Style.KEEP_CASE: "NoCaseChange",
    Style.NONE: "textrm text textsf textup textmd textnormal mathrm mathsf mathnormal mathop mathrel mathbin "
    "operatorname mbox hbox makebox autocap mkbibacro acro textgreek textcyrillic textlatin nohyphens",
}
STYLE_COMMANDS = _styles(_STYLE_COMMANDS)
STYLE_OPENERS = {style: f"\\{names.split()[0]}{{" for style, names in _STYLE_COMMANDS.items()}
# Commands that set it for the rest of their group.
STYLE_SWITCHES = _styles(
    {
        Style.ITALIC: "em it sl itshape slshape",
        Style.BOLD: "bf bfseries",
        Style.SMALL_CAPS: "sc scshape",
        Style.CODE: "tt ttfamily",
        Style.NONE: "rm sf cal cyr rmfamily sffamily upshape mdseries normalfont",
    }
)
# Commands that print something before and after their argument.
ENCLOSURES = pairs("enquote “” mkbibquote “” textquote “” mkbibparens () mkbibbrackets []")
ALPHABETS = pairs("mathbb DOUBLE-STRUCK Bbb DOUBLE-STRUCK mathcal SCRIPT mathscr SCRIPT mathfrak FRAKTUR")
ALPHABETS |= pairs("MakeUppercase UPPER uppercase UPPER MakeLowercase LOWER lowercase LOWER")
# Commands whose first argument prints nothing.
HIDDEN_ARGUMENT = frozenset(
    "noopsort noop sortnoop SortNoop textcolor color colorbox foreignlanguage selectlanguage hspace vspace raisebox "
    "label index phantom vphantom hphantom hyphenation begin end fontencoding thanks footnote".split()
)
# siunitx's names of units and their prefixes.
UNITS = pairs(
    "femto f pico p nano n micro µ milli m centi c kilo k mega M giga G tera T meter m metre m second s gram g "
    "kelvin K hertz Hz volt V watt W joule J pascal Pa tesla T ampere A mole mol liter l litre l electronvolt eV "
    "angstrom Å celsius °C degreeCelsius °C percent % per / squared ² cubed ³"
)


def symbol(name: str) -> str | None:
    """The text that a command without arguments prints, or None if the command is not known."""
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    table = _library_symbols()
    return table.get(name) or table.get(re.sub(r"^(?:text|up|var)", "", name))


def in_alphabet(char: str, alphabet: str) -> str:
    """A letter in one case, or in one of Unicode's mathematical alphabets, such as ℝ."""
    if alphabet in ("UPPER", "LOWER"):
        return char.upper() if alphabet == "UPPER" else char.lower()
    if not (char.isascii() and char.isalpha()):
        return char
    letter = f"{'CAPITAL' if char.isupper() else 'SMALL'} {char.upper()}"
    try:
        return unicodedata.lookup(f"MATHEMATICAL {alphabet} {letter}")
    except KeyError:  # The few that were encoded earlier have other names.
        return unicodedata.lookup(f"{alphabet.replace('FRAKTUR', 'BLACK-LETTER')} {letter}")


@cache
def library_spellings() -> dict[str, str]:
    """How to write each character in LaTeX."""
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    return {chr(code): tex for code, tex in get_builtin_uni2latex_dict().items()}


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    table: dict[str, str] = {}
    for spec in get_default_latex_context_db().iter_macro_specs(["latex-base", "advanced-symbols"]):
        if isinstance(spec.simplify_repl, str) and len(spec.simplify_repl) == 1:
            table.setdefault(spec.macroname, unicodedata.normalize("NFC", spec.simplify_repl))
    return table
