import pytest
from documents.shown import outline, read, texts

from cvformat.documents import latex
from cvformat.model import CvformatError, Report
from cvformat.source import Source


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"{\bf Okafor}, \emph{On \emph{Bryum}} \underline{a}", "<b>Okafor</b>, <i>On </i>Bryum <u>a</u>"),
        (r"B\'erg \c{C}elik {\O}st M{\"u}ller Dvo\v r\'ak Mart\'{\i}n", "Bérg Çelik Øst Müller Dvořák Martín"),
        (r"``Moss''---12--15,~50\% \& up", "“Moss”—12–15, 50% & up"),
        (r"Okafor$^{*}$, $\beta$-CO$_2$\textsuperscript{\dag}", "Okafor<sup>*</sup>, β-CO<sub>2</sub><sup>†</sup>"),
        ("a% note\n  b\nc \\iffalse d \\ifx e\\fi\\else f\\fi", "ab c f"),
        (r"\href{https://example.org/a%20b\_c#d}{Moss}", "<Moss|https://example.org/a%20b_c#d>"),
        (r"\url{example.org/~a--b} \doi{10.5555/a_b}", "<example.org/~a--b|example.org/~a--b> doi:10.5555/a_b"),
        (r"Moss \href{a.pdf}{\faFilePdf}", "Moss <[pdf]|a.pdf>"),
        (r"Moss \hfill 2020\footnote{x}\label{y}\vspace*{-2mm}", "Moss\t2020"),
        (r"\textcolor{red}{a} \mystyle[x]{b} \parskip=3pt plus 1pt \mysep c \MakeUppercase{d}", "a b c D"),
        (r"Okafor 2020, \apj, 12; \jmoss, 3", "Okafor 2020, ApJ, 12; jmoss, 3"),
        (r"\rule{3em}{.4pt}. Moss", "———. Moss"),
        ('\\usepackage[ngerman]{babel}\nM"uller, "`Moos"\'', "Müller, „Moos“"),
        (r"\leavevmode\vadjust pre{\hypertarget{ref-a}{}}Moss", "Moss"),
        (r"It costs $5", "It costs $5"),
        (r"\begin{job}[Research Intern]{Fern Ltd}{2019}\end{job}", "Fern Ltd\tResearch Intern\t2019"),
        (r"\hbox to 2in{Name:}Okafor \hbox to\textwidth{\hbox{Lind}}", "Name:\tOkafor\tLind"),
        (r"\setromanfont[Scale=1]{Garamond}Moss", "Moss"),
        (r"\colorhref{a.pdf}{Moss} \doi{10.5555/a}{Fern}", "<Moss|a.pdf> <Fern|https://doi.org/10.5555/a>"),
    ],
)
def test_inline(source, shown):
    assert texts(latex, source) == [shown]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"\newcommand{\me}{\textbf{Okafor}\xspace}\me and \me, Lind", "<b>Okafor</b> and <b>Okafor</b>, Lind"),
        (r"\newcommand\j[2][12]{#2 #1}\j{Moss}, \j[3]{Fern}", "Moss 12, Fern 3"),
        (r"\def\a#1#2{#2#1}\let\b=\a \def\a{z}\b xy\a", "yxz"),
        (r"\let\oldbf\bfseries \def\bfseries{\oldbf\itshape}{\bfseries a}", "<i><b>a</b></i>"),
        (r"\NewDocumentCommand{\p}{m o}{#1\IfValueT{#2}{ (#2)}}\p{a}[b] \p{c}", "a (b) c"),
        (r"\newcommand{\p}[1]{\ifthenelse{\equal{#1}{}}{none}{#1}}\p{} \p{\emph{a}}", "none <i>a</i>"),
        (r"\newcommand{\p}[1]{\ifx&#1&none\else#1\fi}\p{} \p{abc}", "none abc"),
        (r"\newcommand{\p}[1]{\ifx\relax#1\relax none\else#1\fi}\p{} \p{abc}", "none abc"),
        (r"\newcommand{\p}[1]{\def\t{#1}\ifx\t\empty none\else#1\fi}\p{} \p{abc}", "none abc"),
        (r"\newif\iflong \iflong a\else b\fi \longtrue \iflong c\fi", "bc"),
        (r"\newtoggle{x}\iftoggle{x}{a}{b}\toggletrue{x}\iftoggle{x}{c}{d}", "bc"),
        (r"\newcommand{\R}{\mathbb{R}}On $\R^n$", "On ℝ<sup>n</sup>"),
        (r"\newcommand{\doi}[1]{\href{https://doi.org/#1}{DOI}}\doi{10.5555/a_b}", "<DOI|https://doi.org/10.5555/a_b>"),
        (r"\newcommand{\p}[1]{\ifnum#1>0 #1 citations\fi}a \p{0}\p{12}", "a 12 citations"),
    ],
)
def test_own_macros(source, shown):
    assert texts(latex, source) == [shown]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (
            "\\section*{A}a\\\\b\\\\[1ex] c\\\\[1em]d\n\ne",
            ["h1: A", "block: a", "line: b", "line: c", "block: d", "block: e"],
        ),
        ("a\\\\\n[2] b", ["block: a", "item [2]: b"]),
        (r"\begin{etaremune}\item a \item b\end{etaremune}", ["item 2.: a", "item 1.: b"]),
        (r"\begin{enumerate}[label={[J\arabic*]},start=4]\item a\end{enumerate}", ["item [J4]: a"]),
        (r"\begin{description}\item[2020] a \item[{[3]}] b\end{description}", ["item: 2020\ta", "item [3]: b"]),
        (r"\begin{thebibliography}{9}\bibitem[O]{k} a \newblock b\end{thebibliography}", ["item [1]: a b"]),
        (
            r"\begin{tabular}{@{}lp{5cm}}2020 & {a\\b} \\ \hline & c\end{tabular}",
            ["item: 2020\ta", "line: b", "item: c"],
        ),
        (r"\years{2020}a\\ \marginpar{2019}b", ["item: 2020\ta", "item: 2019\tb"]),
        (
            r"\begin{minipage}{2cm}2020\end{minipage}\begin{minipage}{9cm}a\\b\end{minipage}",
            ["block: 2020\ta", "line: b"],
        ),
        (r"\newcounter{n}\def\p{\stepcounter{n}\par[\then] }\p a\p b", ["item [1]: a", "item [2]: b"]),
        (r"\newenvironment{ps}{\begin{itemize}}{\end{itemize}}\begin{ps}\item a\end{ps}b", ["item •: a", "block: b"]),
        (r"\newcommand{\mysection}[1]{{\Large #1}\hrule}\mysection{A}a", ["h1: A", "block: a"]),
        (r"\begin{rSection}{A}a\end{rSection}\cvsubsection{B}", ["h1: A", "block: a", "h2: B"]),
        ("\\cventry{2020}{a}{b}{}{c}{d}\\cvitem{}{e}", ["item: 2020\ta, b, c", "line: d", "item: e"]),
        ("\\cventry\n {a} % Who\n {b}\n {c}\n {2020}\n {}", ["item: b\tc", "line: a\t2020"]),
        (r"\paper{a}{b}{2020} \paper{c}{}{2019}", ["item: a\tb\t2020", "item: c\t2019"]),
        (r"\def\w#1#2#3{#1\\#2, #3\\}\w{a}{b}{c}\w{d}{e}{f}", ["item: a", "line: b, c", "item: d", "line: e, f"]),
        (
            r"\def\w#1#2#3{#1&#2\\&#3\\}\begin{tabular}{ll}\w{2020}{a}{b}\w{2019}{c}{d}\end{tabular}",
            ["item: 2020\ta", "line: b", "item: 2019\tc", "line: d"],
        ),
        ("x\\begin{document}a\n\\begin{comment}\nb\n\\end{comment}\n\\end{document}c", ["block: a"]),
        (r"\begin{itemize}\item \textbf{a \item b\end{itemize}} c", ["item •: a", "item •: b", "block: c"]),
    ],
)
def test_structure(source, lines):
    assert outline(latex, source) == lines


@pytest.mark.parametrize(
    "preamble",
    [r"\name{Ada}{Okafor}", r"\firstname{Ada}\familyname{Okafor}", r"\ecvname{Ada Okafor}", r"\author{Ada Okafor}"],
)
def test_the_name_that_a_class_prints(preamble):
    document = read(latex, preamble + r"\social[orcid]{0000-0002-1825-0097}\begin{document}\maketitle\end{document}")
    assert document.meta == (("author", "Ada Okafor"),)
    assert {line.text.plain for line in document.lines} == {"Ada Okafor", "ORCID: 0000-0002-1825-0097"}


def read_in(folder, main, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    report = Report()
    document = latex.read(Source(main, "cv.tex", folder), report)
    return document, [diagnostic.code for diagnostic in report.diagnostics]


def test_the_author_in_the_options_of_hyperref():
    assert read(latex, r"\usepackage[pdfauthor={Ada Okafor}]{hyperref}").meta == (("author", "Ada Okafor"),)


def test_files_beside_the_source_are_read(tmp_path):
    main = "\\documentclass{vita}\\addbibresource{a.bib}\n\\begin{document}\\input{papers}\nb\\end{document}"
    document, codes = read_in(
        tmp_path, main, vita_cls=r"\def\me{Okafor}", papers_tex="\n\\me\\par\\nocite{*}", a_bib=""
    )
    assert [(line.text.plain, str(line.at)) for line in document.lines] == [
        ("Okafor", "papers.tex:2"),
        ("b", "cv.tex:3"),
    ]
    assert ([source.name for source in document.bibliographies], document.cited, codes) == (["a.bib"], ("*",), [])


def test_files_outside_the_folder_are_not_read(tmp_path):
    (folder := tmp_path / "cv").mkdir()
    (tmp_path / "other.tex").write_text("private")
    (tmp_path / "other.bib").write_text("private")
    (folder / "link.tex").symlink_to(tmp_path / "other.tex")
    main = rf"\input{{../other}}\input{{link}}\input{{{tmp_path.as_posix()}/other.tex}}\bibliography{{../other.bib}}"
    document, codes = read_in(folder, main)
    assert (document.lines, document.bibliographies, codes) == ((), (), ["missing-file"] * 4)


@pytest.mark.parametrize(
    ("source", "cited"),
    [
        (r"\fullcite{a}\bibentry{b}\cite{c}", ("a", "b")),
        (r"\nocite{a, b}\cite[p. 3]{c}\printbibliography[type=book]", ("a", "b", "c")),
        (r"\nocitebooks{a}", ("a",)),
    ],
)
def test_cited_keys(source, cited):
    assert read(latex, source).cited == cited


def test_a_macro_that_loops_is_reported_and_the_rest_is_read(tmp_path):
    document, codes = read_in(tmp_path, r"\def\a{\a\a}\a Moss")
    assert ([line.text.plain for line in document.lines], codes) == (["Moss"], ["macro-loop"])


@pytest.mark.parametrize(
    "source", ["{" * 300, r"\input{cv}", r"\def\a#1{#1#1#1#1#1#1#1#1}\def\b#1{\a{\a{\a{\a{#1}}}}}\b{\b{\b{\relax}}}"]
)
def test_limits(tmp_path, source):
    with pytest.raises(CvformatError) as raised:
        read_in(tmp_path, source, cv_tex=source)
    assert raised.value.diagnostic.code == "limit"


def test_the_posts_of_the_res_class_keep_their_titles():
    source = r"""\section{Posts} \begin{format}\title{l}\dates{r}\\\end{format}
        \title{Curator} \employer{Fern House} \dates{2019} \begin{position}Moss\end{position}"""
    assert texts(latex, source) == ["Posts", "<b>Curator</b>\tFern House\t2019", "Moss"]


def test_an_environment_defined_around_its_body():
    source = r"\NewEnviron{years}{\begin{tabular}{ll}\BODY\end{tabular}} \begin{years}2020 & Moss\end{years}"
    assert texts(latex, source) == ["2020\tMoss"]


def test_a_redefined_center_is_still_a_block():
    source = r"\let\old\center \renewenvironment{center}{\old}{} \begin{center}Papers\end{center} Moss"
    assert texts(latex, source) == ["Papers", "Moss"]
