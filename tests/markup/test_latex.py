import shutil
import subprocess

import pytest
import strategies
from hypothesis import given

from cvformat.markup import latex
from cvformat.model import Span, Style, Text


@pytest.mark.parametrize(
    ("tex", "plain"),
    [
        (r"\"o \"{o} {\"o} \" o \c c \H{o} \'\i{} \.{I} \d{\^e} \'{\o} \r A \k{a}", "ö ö ö ö ç ő í İ ệ ǿ Å ą"),
        (r"Stra\ss e \AE{}sop {\l}\aa", "Straße Æsop łå"),
        (r"\^{} \~{} \textasciitilde{} \textbackslash{}n \{ \} \$ \% \& \# \_", "^ ~ ~ \\n { } $ % & # _"),
        ("40% & #1 a_b x^2", "40% & #1 a_b x^2"),
        ("``a'' `b' O'Dair 1--2---3 -{}- ?`Qu\\'e?", "“a” ‘b’ O'Dair 1–2—3 -- ¿Qué?"),
        ("a~b\\ c\\\\d\n  e\\-f\\/", "a\u00a0b c d ef"),
        ("from $5 to $10, or US$3", "from $5 to $10, or US$3"),
        (r"$2x$ and $3 \times 4$ and $\alpha = 1$ and $a \to b$", "2x and 3 × 4 and α = 1 and a → b"),
        (
            r"\(\mu\)m, $$\pi$$, 5$^\circ$, $\mathbb{R}$, {$\Bbb C$}, $\frac{1}{2}$, $n \log n$",
            "μm, π, 5°, ℝ, ℂ, 1/2, n log n",
        ),
        (r"\textalpha{} \upbeta{} \textregistered\ \texttrademark{} \S 3 \ldots", "α β ® ™ §3 …"),
        (r"\LaTeX{} and \TeX is {\BibTeX}", "LaTeX and TeX is BibTeX"),
        (r"\enquote{a} \mbox{b} \textcolor{red}{c} \noopsort{z}d \MakeUppercase{e} \verb|\f|", "“a” b c d E \\f"),
        (r"\{\vphantom\}a\vphantom\{\} \unknown{b} \other c", "{a} b other c"),
        (r"{a} b} {c \emph", "a b c"),
    ],
)
def test_decode(tex, plain):
    assert latex.decode(tex).plain == plain


@pytest.mark.parametrize(
    ("tex", "style"),
    [
        (r"\emph{b}", Style.ITALIC),
        (r"{\it b}", Style.ITALIC),
        (r"\textbf b", Style.BOLD),
        (r"{\bfseries\scshape b}", Style.BOLD | Style.SMALL_CAPS),
        (r"\textsubscript{b}", Style.SUBSCRIPT),
        ("{b}", Style.KEEP_CASE),
    ],
)
def test_styles(tex, style):
    assert latex.decode(f"a {tex} c") == Text("a b c", (Span(2, 3, style),))


def test_an_address_is_not_decoded():
    address = "https://example.org/~a--b_c%20"
    assert latex.decode(rf"\url{{{address}}}") == Text.of(address, link=address)
    assert latex.decode(rf"\href {{{address}}} {{a}}") == Text.of("a", link=address)


def test_math_becomes_unicode_and_keeps_its_tex():
    text = latex.decode(r"CO$_2$ and $10^{-3}\,\mathrm{H_2}$")
    assert [(run, span.style & ~Style.KEEP_CASE) for run, span in text.runs() if span.tex] == [
        ("2", Style.SUBSCRIPT),
        ("10", Style.NONE),
        ("-3", Style.SUPERSCRIPT),
        ("\u202fH", Style.NONE),
        ("2", Style.SUBSCRIPT),
    ]
    assert latex.encode(text) == r"CO$_2$ and {$10^{-3}\,\mathrm{H_2}$}"


@pytest.mark.parametrize("tex", [r"$\input{x}$", "$x", "$x$}", "$x%$", "$y$", r"$x^^5cinput$"])
def test_kept_tex_is_written_only_if_it_is_a_harmless_formula_for_its_text(tex):
    assert latex.encode(Text.of("x", tex=tex)) == "x"


@given(strategies.texts)
def test_encoded_text_prints_the_same(text):
    assert latex.decode(latex.encode(text)).plain == text.plain


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_encoded_text_compiles(tmp_path):
    hostile = " ".join(strategies.AWKWARD_WORDS) + r" \end{document} Åsa Çelik Łódź Győr β ± € …"
    texts = [Text.of(hostile, style, "https://example.org/a%20b#c&d}\\") for style in Style]
    texts += map(latex.decode, strategies.FORMULAS)
    body = "\n\n".join(latex.to_ascii(latex.encode(text)) for text in texts)
    assert body.isascii()
    head = r"\documentclass{article}\usepackage{amssymb}\newcommand{\href}[2]{#2}\begin{document}"
    (tmp_path / "a.tex").write_text(head + body + r"\end{document}")
    command = ["pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "a"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout[-600:]


@pytest.mark.parametrize("title", [Text("<A"), Text(" ") + Text.of("DNA", Style.CODE)])
def test_protected_case_survives_a_command_at_its_start(title):
    text = Text("on") + title.styled(Style.KEEP_CASE)
    assert latex.decode(latex.encode(text)) == text


@pytest.mark.parametrize("word", ["end", "begin", "relax", "par", "fi"])
def test_a_word_of_tex_is_a_word_like_any_other(word):
    assert latex.decode(f"An {{LLVM}} front-{word}").plain == f"An LLVM front-{word}"
