"""What the reader knows of LaTeX's and its packages' commands and environments."""

import re


def _signatures(table: dict[str, str]) -> dict[str, str]:
    return {name: signature for signature, names in table.items() for name in names.split()}


# Commands that print nothing, and the arguments that go with them (see `Stream.skip`).
IGNORED = _signatures(
    {
        "": "makecvtitle makecvheader today thepage centering raggedright raggedleft noindent hline strut "
        "endhead endfirsthead endfoot endlastfoot phantomsection tightlist leavevmode unskip ignorespaces null",
        "o": "pagebreak nopagebreak nolinebreak toprule midrule bottomrule footnotemark titlerule",
        "om": "label index pagestyle thispagestyle pagenumbering color pagecolor rowcolor cellcolor arrayrulecolor "
        "includegraphics includepdf phantom vphantom hphantom hyphenation selectlanguage bibliographystyle cline "
        "cmidrule footnote footnotetext thanks linespread setstretch enlargethispage needspace Needspace geometry "
        "newgeometry setlist ref pageref urlstyle newlength noalign fontfamily fontseries fontshape sout st "
        "extracolsep faIcon aiicon ding tikzset columnratio defaultfontfeatures typeout todo "
        "newtoggle newboolean newbool usecounter hypertarget photo CJKfamily AtNextBibliography "
        "AtEveryBibitem AtBeginBibliography addfontfeatures addfontfeature captionsetup message",
        "omo": "fontspec setmainfont setromanfont setsansfont setmonofont setmathfont setCJKmainfont",
        "omm": "setlength addtolength settowidth hangpara fontsize pdfbookmark colorlet markboth addtocontents "
        "defbibfilter defbibnote DeclareFieldFormat",
        "momo": "newfontface newfontfamily",
        "ommm": "definecolor addcontentsline specialrule",
        "mom": "defbibheading renewbibmacro newcolumntype",
    }
)
# Commands that print their last argument as it is, and the arguments before that one.
WRAPPERS = _signatures(
    {
        "o": "fbox framebox smash hl mbox centerline leftline shortstack makecell caption",
        "om": "textcolor colorbox foreignlanguage rotatebox hyperlink bibinfo bibfield adjustbox",
        "mo": "raisebox scalebox",
        "mm": "multicolumn resizebox",
        "omom": "multirow",
        "omm": "fcolorbox",
    }
)
# Environments, and the arguments after \begin that print nothing.
TABLES = _signatures(
    {
        "om": "tabular longtable supertabular xtabular tblr longtblr array",
        "mom": "tabular* tabularx tabulary xltabular",
        "m": "ncolumn",
        "": "tabbing",
    }
)
LISTS = _signatures(
    {
        "": "itemize enumerate description etaremune revnumerate compactitem compactenum compactdesc itemize* "
        "enumerate* description* asparaenum inparaenum trivlist cvitems",
        "m": "thebibliography labeling",
        "mm": "list",
    }
)
CONTAINERS = _signatures(
    {
        "o": "center flushleft flushright quote quotation table figure sloppypar samepage tcolorbox mdframed resume",
        "om": "minipage paracol spacing otherlanguage otherlanguage* addmargin varwidth",
        "mo": "multicols multicols*",
        "mm": "adjustwidth adjustwidth* hangparas CJK CJK* changemargin",
        "omm": "wrapfigure wraptable",
    }
)
INLINE_ENVIRONMENTS = frozenset("CJK CJK* otherlanguage otherlanguage* minipage varwidth em bfseries small".split())
UNSEEN_ENVIRONMENTS = frozenset("tikzpicture picture pspicture format".split())

HEADINGS = {"part": 1, "chapter": 1, "section": 1, "subsection": 2, "subsubsection": 3, "paragraph": 4}
SIZES = {"tiny": 0.5, "scriptsize": 0.7, "footnotesize": 0.8, "small": 0.9, "normalsize": 1.0, "large": 1.2}
SIZES |= {"Large": 1.44, "LARGE": 1.73, "huge": 2.07, "Huge": 2.49}
SKIPS = {"smallskip": 0.25, "medskip": 0.5, "bigskip": 1.0, "addlinespace": 0.5, "smallbreak": 0.25, "medbreak": 0.5}
SKIPS |= {"bigbreak": 1.0, "vfill": 1.0, "divider": 1.0, "newpage": 0.0, "clearpage": 0.0}
TABS = frozenset("hfill hfil dotfill hrulefill tab switchcolumn".split())
# What a source defines these as changes only their look, in ways that this reader would not follow.
FIXED = frozenset(
    "\\ & item begin end par href url emph textbf textit underline maketitle makecvtitle makecvheader makecvfooter "
    "thebibliography bibitem document tabular itemize enumerate description center".split()
)
BUILT_IN = frozenset((*IGNORED, *WRAPPERS, *TABLES, *LISTS, *SIZES, *SKIPS, *TABS, "hbox"))

# What a name says of a command or environment that only its author's class defines.
_HEADING_NAME = re.compile(
    r"(?i)(?!inter|page|make|col|tab|run|the|end)[a-z]{0,8}?((?:sub)*)"
    r"(?:section|rubric|category|head|heading|header)(?:title|head|header|heading)?"
)
ENTRY_NAME = re.compile(r"(?i)pub(?!lisher)|paper|entry|article|talk|preprint|patent|book")
ICON_NAME = re.compile(r"(?:fa|ai)[A-Z]\w*|\w*[iI]con\w*|\w+[sS]ymbol")

# The journal macros of the astronomical societies' classes.
JOURNALS = dict(
    pair.split("=")
    for pair in "aj=AJ apj=ApJ apjl=ApJL apjs=ApJS aap=A&A aaps=A&AS araa=ARA&A mnras=MNRAS pasp=PASP pasj=PASJ "
    "pasa=PASA nat=Nature jcap=JCAP prd=PRD prl=PRL icarus=Icarus psj=PSJ baas=BAAS".split()
)


def heading_level(name: str) -> int:
    """The level of a command or environment named like \\cvsubsection, or 0."""
    if name in HEADINGS:
        return HEADINGS[name]
    match = _HEADING_NAME.fullmatch(name)
    return 1 + len(match[1] or "") // 3 if match else 0
