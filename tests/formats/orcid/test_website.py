"""The expected spellings are those that ORCID's importer (latexParse.js, bibtex-parse-js 0.0.25) reads back."""

from dataclasses import replace

import pytest

from cvformat.formats import orcid
from cvformat.markup import latex
from cvformat.model import Contributor, Name, PartialDate, Record, Report, Text, Work, WorkType

WORK = Work(type=WorkType.ARTICLE_JOURNAL, key="moss", title=Text("Moss"))


def write(**changes):
    report = Report()
    return orcid.write_bibtex(Record(works=(replace(WORK, **changes),)), report), report.diagnostics


def test_an_entry_is_plain_text_with_one_line_a_field():
    names = (Name(given="Émile", particle="de", family="Brell"), Name(literal="Harbour and Rivers Trust"))
    text, _ = write(
        title=latex.decode(r"\emph{E. coli} and $\alpha$--rays: 5\% of R\&D"),
        authors=tuple(Contributor(name=name) for name in names),
        authors_cut_at=2,
        venue=Text("Wall\nEcology"),
        issued=PartialDate(year=2021, month=3, day=9),
        doi="10.5555/a_b",
        arxiv="2101.00001",
    )
    assert text.splitlines() == [
        "@article{moss,",
        "  author = {Émile de Brell and {Harbour {and} Rivers Trust}},",
        r"  title = {E. coli and α–rays: 5\% of R\&D},",
        "  journal = {Wall Ecology},",
        "  year = {2021},",
        "  month = {3},",
        "  doi = {10.5555/a_b},",
        "  eprint = {2101.00001},",
        "  eprinttype = {arxiv}",
        "}",
    ]


def test_an_open_brace_or_a_last_backslash_cannot_break_the_file():
    assert r"title = {a \lbrace{} b\textbackslash{}}" in write(title=Text("a { b\\"))[0]


def test_a_masters_thesis_stays_a_thesis():
    text, diagnostics = write(type=WorkType.THESIS, genre="Master's thesis", publisher="University of Brell")
    assert text.startswith("@phdthesis{")
    assert "type = {Master's thesis}" in text
    assert diagnostics == []


@pytest.mark.parametrize("type_", [WorkType.ARTICLE, WorkType.PATENT, WorkType.SOFTWARE, WorkType.SPEECH])
def test_a_type_that_the_import_lacks_is_misc_and_the_user_is_told(type_):
    text, [warning] = write(type=type_)
    assert text.startswith("@misc{")
    assert warning.code == "orcid-type-other"
