"""What the reader makes of the BibTeX that exporters write and people type."""

import json

import pytest

import cvformat
from cvformat.model import Link, Style, WorkType

MATHML = '<mml:math display="inline"><mml:msub><mml:mi>NO</mml:mi> <mml:mn>3</mml:mn></mml:msub></mml:math>'


def read(fields, type="article", above=""):
    (work,) = cvformat.parse(f"{above}@{type}{{k,\n{fields}\n}}", "bibtex").works
    return work


def item(fields, type="article"):
    record = cvformat.parse(f"@{type}{{k,\n{fields}\n}}", "bibtex")
    return json.loads(cvformat.dumps(record, "csl-json").text)[0]


def names(tex):
    """Each name as "given|particle|family|suffix", or in brackets if it is an organisation's."""
    people = (person.name for person in read(f"author = {{{tex}}}").authors)
    return [f"[{n.literal}]" if n.literal else f"{n.given}|{n.particle}|{n.family}|{n.suffix}" for n in people]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("Ada N. Okafor and Lind, Jon", ["Ada N.||Okafor|", "Jon||Lind|"]),
        ("Jan van der Meer AND de la Mora, Ana", ["Jan|van der|Meer|", "Ana|de la|Mora|"]),
        ("Okafor, Jr., Ada N. and Lind, Jon, III", ["Ada N.||Okafor|Jr.", "Jon||Lind|III"]),
        ("Ada Okafor, Jr. and Jon Lind Jr. and Roe Jr, Tom", ["Ada||Okafor|Jr.", "Jon||Lind|Jr.", "Tom||Roe|Jr"]),
        (r"Morel, p{\`e}re, Luc", ["Luc||Morel|père"]),
        ("Ana {Mora y Vela} and Mora Vela, Ana Luz", ["Ana||Mora y Vela|", "Ana Luz||Mora Vela|"]),
        ("{van der Meer}, J.~P.", ["J. P.|van der|Meer|"]),
        ("{Moss and Fern Society} and {{Bog, Inc.}}", ["[Moss and Fern Society]", "[Bog, Inc.]"]),
        (r"{\"O}zge {\v S}ari{\'c} and \'Emile \v Cap", ["Özge||Šarić|", "Émile||Čap|"]),
        (r"Bj\o rn \AA s and \L ukasz Bod\o and Gro\ss, Ute", ["Bjørn||Ås|", "Łukasz||Bodø|", "Ute||Groß|"]),
        (r"Nu\~nez, Ra\'ul and Mu\~{n}oz, I\~naki", ["Raúl||Nuñez|", "Iñaki||Muñoz|"]),
        (r"\ifmmode \check{C}\else \v{C}\fi{}ap, Ji\ifmmode \check{r}\else \v{r}\fi{}\'{\i}", ["Jiří||Čap|"]),
        (r"Sean O\textquotesingle Dair and {\relax Th}ea Lind", ["Sean||O'Dair|", "Thea||Lind|"]),
        (r"{\noopsort{meer}}{van der Meer}, Jan", ["Jan|van der|Meer|"]),
        ("Mei-ling Sand and Roland Andersen", ["Mei-ling||Sand|", "Roland||Andersen|"]),
        ("Ольга Иванова and 林美玲 and Plato", ["Ольга||Иванова|", "||林美玲|", "||Plato|"]),
        ("given=Jan, prefix=de, family={Meer, Sr}, suffix=II", ["Jan|de|Meer, Sr|II"]),
        ("A.Okafor and Lind J.P.", ["A.||Okafor|", "J.P.||Lind|"]),
        ("and Ada Okafor and and Jon\n Lind, and", ["Ada||Okafor|", "Jon||Lind|"]),
        ("Ada Okafor and % Tom Roe and\n Jon Lind", ["Ada||Okafor|", "Jon||Lind|"]),
        (r"\textbf{Okafor, Ada} and {\bf Jon Lind} and T. \underline{Roe}", ["Ada||Okafor|", "Jon||Lind|", "T.||Roe|"]),
        ("A. Okafor, J. Lind and T. Roe", ["A.||Okafor|", "J.||Lind|", "T.||Roe|"]),
        ("Ada Okafor, Jon Lind, Tom Roe", ["Ada||Okafor|", "Jon||Lind|", "Tom||Roe|"]),
        (r"Okafor, A. N., Lind, J., \& Roe, T.", ["A. N.||Okafor|", "J.||Lind|", "T.||Roe|"]),
        ("Okafor, Ada; Lind, Jon", ["Ada||Okafor|", "Jon||Lind|"]),
        ("Okafor AN, Lind J, Roe T", ["AN||Okafor|", "J||Lind|", "T||Roe|"]),
        ("Okafor AN and van Lind J", ["AN||Okafor|", "J|van|Lind|"]),
        ("Wei LI and Jun XU", ["Wei||LI|", "Jun||XU|"]),
        (r"Okafor, A.and Lind, J.\, and~Roe, T.", ["A.||Okafor|", "J.||Lind|", "T.||Roe|"]),
        ("Okafor, Ada, PhD and Jon Lind, Ph.D.", ["Ada||Okafor|PhD", "Jon||Lind|Ph.D."]),
        (r"Ada Okafor\thanks{at Brell} and Jon Lind$^{1,2}$", ["Ada||Okafor|", "Jon||Lind|"]),
        ("Wei Lin 0002", ["Wei||Lin|"]),
        (r"K&ouml;hl, Ute and S\&\#225;nz, Ana", ["Ute||Köhl|", "Ana||Sánz|"]),
        ("Ru{\\i}\u0301z, Ana and Jo$\\tilde{a}$o Lind", ["Ana||Ruíz|", "João||Lind|"]),
    ],
)
def test_names(tex, expected):
    assert names(tex) == expected


@pytest.mark.parametrize(
    "ending", ["and others", "and {others}", "et al.", "and et al", r"\emph{et~al.}", "and {et al.}"]
)
def test_a_cut_list_has_no_author_called_others(ending):
    work = read(f"author = {{Okafor, Ada {ending}}}")
    assert ([str(person.name) for person in work.authors], work.authors_cut_at) == (["Ada Okafor"], 1)


@pytest.mark.parametrize(
    ("fields", "marks"),
    [
        ("author = {Okafor*†, Ada and Lind, Jon}", ("*", "†")),
        ("author = {Ada Okafor$^*$ and Jon Lind}", ("*",)),
        (r"author = {Ada Okafor$^{\dagger}$ and Jon Lind}", ("†",)),
        (r"author = {Okafor, Ada\textsuperscript{*} and Jon Lind}", ("*",)),
        (r"author = {\textbf{Ada Okafor}{*} and Jon Lind}", ("*",)),
        ("author = {Ada Okafor and Jon Lind}, author+an = {1=student, highlight}", ("student",)),
    ],
)
def test_a_mark_is_not_part_of_a_name(fields, marks):
    assert [(str(one.name), one.marks) for one in read(fields).authors] == [("Ada Okafor", marks), ("Jon Lind", ())]


@pytest.mark.parametrize(
    ("fields", "parts"),
    [
        ("year = 2014, month = June", [[2014, 6]]),
        ("year = {{2014}}, month = {{OCT 15}}", [[2014, 10, 15]]),
        ("year = 2014, month = { nov. }, day = {}", [[2014, 11]]),
        ('year = 2014, month = "3~" # may', [[2014, 5, 3]]),
        ("year = 2014, month = 5, day = 03", [[2014, 5, 3]]),
        (r"year = 2014, month = {M{\"a}rz}", [[2014, 3]]),
        ("year = 2014, month = {Sep--Oct}", [[2014, 9], [2014, 10]]),
        ('year = 2014, month = jan # "/" # feb', [[2014, 1], [2014, 2]]),
        ("year = 2014, month = {May 3--5}", [[2014, 5, 3], [2014, 5, 5]]),
        ("year = 2014, month = 13", [[2014]]),
        ("year = {2014b}", [[2014]]),
        ("year = 2014, month = {2014/05/03}", [[2014, 5, 3]]),
        ("year = 2014, month = {05/2014}", [[2014, 5]]),
        ("year = 2014, month = {5-6}", [[2014, 5]]),
        (r"year = {[2015] \copyright 2014}", [[2015]]),
        ("year = {c2014}", [[2014]]),
        ("year = {44 BCE}", [[-44]]),
        ("year = {-350}", [[-350]]),
        ("date = {20140503}", [[2014, 5, 3]]),
        ("date = {2014-05-XX}", [[2014, 5]]),
        ("date = {2014-02-30}", [[2014, 2]]),
        ("year = {1984--1986}", [[1984], [1986]]),
        ("year = {2014-05-03}", [[2014, 5, 3]]),
        ("date = {2014-05-03T10:00:00+02:00}", [[2014, 5, 3]]),
        ("date = {2014-00-00}", [[2014]]),
        ("date = {2014/}", [[2014]]),
        ("date = {2014/05/03}", [[2014, 5, 3]]),
        ("date = {-0044}", [[-44]]),
        ("date = {2014-05}, year = 2013", [[2014, 5]]),
    ],
)
def test_dates(fields, parts):
    assert item(fields)["issued"] == {"date-parts": parts}


def test_dates_that_are_not_days():
    assert item("date = {2014-22}")["issued"] == {"date-parts": [[2014]], "season": 2}
    assert item("date = {1900~}")["issued"] == {"date-parts": [[1900]], "circa": True}
    assert item("year = {to appear}").items() >= {"status": "in press"}.items()
    assert item("year = {2024 (to appear)}")["status"] == "in press"
    (warning,) = cvformat.parse("\n@book{k, year = 20021}", "bibtex").diagnostics
    assert (warning.code, warning.at.line) == ("bad-date", 2)


@pytest.mark.parametrize(
    ("type", "fields", "expected"),
    [
        ("article", "title = {Moss}, subtitle = {a survey}", {"title": "Moss: a survey"}),
        ("article", "title = {{Moss On Walls}}", {"title": "Moss On Walls"}),
        ("article", "title = {The {DNA} of moss}", {"title": 'The <span class="nocase">DNA</span> of moss'}),
        (
            "article",
            r"title = {On {\textless}i{\textgreater}Poa{\textless}/i{\textgreater}}",
            {"title": "On <i>Poa</i>"},
        ),
        ("article", r"title = {CO<sub>2</sub> \&amp; moss}", {"title": "CO<sub>2</sub> & moss"}),
        ("article", 'title = "A {"}b{"} \\"u"', {"title": 'A "b" ü'}),
        ("article", r"title = {Caf&eacute; R\&D; <I>Poa</I>}", {"title": "Café R&D; <i>Poa</i>"}),
        ("article", f"title = {{Salts of{MATHML}in moss}}", {"title": "Salts of NO<sub>3</sub> in moss"}),
        ("article", r"title = {At \SI{5}{\micro\metre}, \cite[p. 3]{lind}}", {"title": "At 5 µm, lind"}),
        ("article", r"title = {\ce{CO2}}", {"title": '<span class="nocase">CO<sub>2</sub></span>'}),
        ("article", r"title = {\enquote{On \enquote{moss}}\thanks{funded}}", {"title": "“On ‘moss’”"}),
        ("article", r"title = {\begin{otherlanguage}{russian}{\cyrchar\CYRM}\end{otherlanguage}}", {"title": "М"}),
        ("article", "title = {Wall-%\n moss at 5 wt%\n salt}", {"title": "Wall-moss at 5 wt% salt"}),
        ("article", "authors = {Okafor, Ada}", {"author": [{"family": "Okafor", "given": "Ada"}]}),
        ("article", "doi = {10.5555/a\\\\_\n  b}, issn = {1000--0001}", {"DOI": "10.5555/a_b", "ISSN": "1000-0001"}),
        ("article", r"url = {<https://example.org/a$\backslash${\_}b\-c>}", {"URL": "https://example.org/a_bc"}),
        ("article", "bdsk-url-1 = {https://example.org/a}", {"URL": "https://example.org/a"}),
        ("article", r"note = {\href{https://example.org/a}{Slides}}", {"URL": None}),
        ("misc", "howpublished = {Online at https://example.org/a.}", {"URL": "https://example.org/a"}),
        ("article", r"journal = {\apj}", {"container-title": "The Astrophysical Journal"}),
        ("article", "journal = cacm, number = 3", {"container-title": "Communications of the ACM", "issue": "3"}),
        ("article", "pages = {pp. 3 -- 9}, issue = 4", {"page": "3-9", "issue": "4"}),
        ("article", "eid = {A12}", {"page": "A12"}),
        ("article", r"doi = {https://doi.org/10.5555/a\_b--c}", {"DOI": "10.5555/a_b--c"}),
        ("article", r"doi = {{doi:10.5555/a{\_}b}}", {"DOI": "10.5555/a_b"}),
        ("article", r"url = {\url{https://example.org/{~}a{\%}20b}}", {"URL": "https://example.org/~a%20b"}),
        ("article", "url = {https://example.org/a https://example.org/b}", {"URL": "https://example.org/a"}),
        ("article", "keywords = {a, b; c}, keywords = {d, e}", {"keyword": "a, b, c, d, e"}),
        ("article", "shorttitle = {Moss}, langid = {british}", {"title-short": "Moss", "language": "en-GB"}),
        ("article", "journal = {arXiv preprint arXiv:2301.00001}", {"type": "article"}),
        ("article", "entrysubtype = {newspaper}", {"type": "article-newspaper"}),
        ("misc", r"howpublished = { \url{ https://example.org/a_b } }", {"URL": "https://example.org/a_b"}),
        ("misc", "howpublished = {Leaflet}", {"publisher": "Leaflet", "type": "document"}),
        ("online", "urldate = {2020-02-01}", {"type": "webpage", "accessed": {"date-parts": [[2020, 2, 1]]}}),
        ("phdthesis", "school = {Brell}", {"type": "thesis", "publisher": "Brell", "genre": "PhD thesis"}),
        ("thesis", "institution = {Brell}, type = {mathesis}", {"publisher": "Brell", "genre": "Master's thesis"}),
        ("techreport", "institution = {Brell}, number = 7", {"type": "report", "publisher": "Brell", "number": "7"}),
        ("book", "series = {Bogs}, number = 7", {"collection-title": "Bogs", "collection-number": "7"}),
        ("inproceedings", "address = {Brell}, location = {Oost}", {"publisher-place": "Brell", "event-place": "Oost"}),
    ],
)
def test_fields(type, fields, expected):
    got = item(fields, type)
    assert {name: got.get(name) for name in expected} == expected


@pytest.mark.parametrize(
    "fields",
    [
        "eprint = {2301.00001}, archivePrefix = {arXiv}",
        "eprint = {arXiv:2301.00001}",
        "eprint = {2301.00001}, eprinttype = {arxiv}",
        "journal = {CoRR}, volume = {abs/2301.00001}",
        "arxiv = {2301.00001}",
        "doi = {10.48550/ARXIV.2301.00001}",
    ],
)
def test_a_preprint_has_its_arxiv_id(fields):
    work = read(fields)
    assert (work.type, work.arxiv) == (WorkType.ARTICLE, "2301.00001")


def test_the_fields_of_al_folio():
    work = read(
        "abbr = {ICML}, pdf = {moss.pdf}, code = {https://example.org/c}, award = {Best Paper}, selected = {true}"
    )
    assert (work.venue_short, work.awards) == ("ICML", ("Best Paper",))
    assert work.links == (Link(name="pdf", url="moss.pdf"), Link(name="code", url="https://example.org/c"))
    assert [(extra.name, extra.raw) for extra in work.extras] == [("selected", "true")]


def test_commands_of_the_preamble_are_expanded():
    above = r'@preamble{"\newcommand{\swap}[2]{#2#1} \def\moss{\emph{Bryum}}" # "\def\url#1{no}"}' + "\n"
    title = read(r"title = {\swap{b}{a} \moss{} \url{x}}", above=above).title
    assert (title.plain, title.spans[0].style) == ("ab Bryum x", Style.ITALIC)


def test_inheritance():
    text = """
        @xdata{house, publisher = {Reed}, xdata = {town}} @xdata{town, location = {Brell}}
        @inproceedings{part, title = {Moss}, crossref = {WHOLE}, year = 2012}
        @proceedings{whole, title = {Bogs}, date = {2011-05}, doi = {10.5555/w}, xdata = {house}, crossref = {alias}}
        @mvproceedings{set, ids = {other, alias}, title = {All bogs}, editor = {Lind, Jon}}
    """
    part, whole, _ = cvformat.parse(text, "bibtex").works
    assert (part.venue.plain, part.publisher, part.place, str(part.issued)) == ("Bogs", "Reed", "Brell", "2012")
    assert (part.doi, part.editors[0].name.family, whole.title.plain) == ("", "Lind", "Bogs")
