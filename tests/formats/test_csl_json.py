import json

import pytest

import cvformat
from cvformat.formats.csl_json import to_item
from cvformat.model import Contributor, CvformatError, Name, Work, WorkType


def convert(data):
    record = cvformat.parse(json.dumps(data), "csl-json")
    return json.loads(cvformat.dumps(record, "csl-json").text), record.diagnostics


def test_what_csl_has_no_variable_for_is_in_custom():
    author = Contributor(name=Name(given="Ada", family="Okafor"))
    work = Work(
        type=WorkType.ARTICLE,
        authors=(author,),
        authors_cut_at=1,
        arxiv="2301.00001",
        venue_short="ICML",
        review=("x",),
    )
    item = to_item(work, "k")
    assert (item["id"], item["type"], item["container-title"]) == ("k", "article", "ICML")
    assert item["author"] == [{"family": "Okafor", "given": "Ada"}]
    assert item["custom"].items() >= {"arxiv": "2301.00001", "truncated": True, "review": ["x"]}.items()
    assert to_item(Work(type=WorkType.BOOK), "k") == {"id": "k", "type": "book"}


def test_variables_that_the_model_lacks_return_unchanged():
    item = {
        "id": "http://example.org/items/1 a",
        "citation-key": "okafor2014",
        "type": "book",
        "title": 'On <i>Poa</i> <span class="nocase">pH</span> & x < y',
        "author": [{"family": "Okafor", "given": "Ada", "suffix": "Jr.", "comma-suffix": True}],
        "director": [{"literal": "Moss Society"}],
        "original-date": {"date-parts": [[1900]], "circa": True},
        "number-of-pages": 12,
        "custom": {"shelf": [1, {"a": 2}]},
    }
    assert convert([item]) == ([item], ())


def test_crossrefs_dialect():
    crossref = {
        "type": "journal-article",
        "title": ["Moss &amp; <scp>dna</scp>"],
        "author": [{"name": "Moss Society", "sequence": "first"}],
        "issued": {"date-parts": [["2014", "5"]]},
        "page": "3–9",
        "volume": 4,
        "is-referenced-by-count": 7,
    }
    (item,), _ = convert(crossref)
    assert item["title"] == 'Moss & <span style="font-variant:small-caps;">dna</span>'
    assert (item["type"], item["page"], item["volume"]) == ("article-journal", "3-9", "4")
    assert (item["author"], item["issued"]) == ([{"literal": "Moss Society"}], {"date-parts": [[2014, 5]]})
    assert item["custom"] == {"extras": {"csl-json": {"is-referenced-by-count": "7"}}}


def test_what_a_data_frame_exports():
    dates = {"issued": {"date-parts": [[2014.0, 5.0]]}, "accessed": {"date-parts": [[None, 5]]}}
    items, _ = convert([{"id": "k", "type": "book", "title": " Moss ", "volume": 4.0, **dates}])
    assert items == [{"id": "k", "type": "book", "title": "Moss", "volume": "4", "issued": {"date-parts": [[2014, 5]]}}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("[1,\n]", "comma"), ("// moss\n[]", "comment"), ("```json\n[]", "fence"), ("[{“id”", "straight")],
)
def test_json_as_people_type_it_is_refused_with_the_cause(text, cause):
    with pytest.raises(CvformatError, match=cause):
        cvformat.parse(text, "csl-json")


@pytest.mark.parametrize("field", ["type = {~}", "pages = {pp. p. 3 - - 9}", "title = {R&D; \\&{}amp; <mml:mi>}"])
def test_odd_values_come_back(field):
    record = cvformat.parse(f"@misc{{k, {field}}}", "bibtex")
    assert cvformat.parse(cvformat.dumps(record, "csl-json").text, "csl-json") == record


def test_an_edited_title_wins_over_the_exact_one():
    (item,) = json.loads(cvformat.dumps(cvformat.parse(r"@book{k, title = {On $\beta$}}", "bibtex"), "csl-json").text)
    (work,) = cvformat.parse(json.dumps([item | {"title": "Edited"}]), "csl-json").works
    assert work.title.plain == "Edited"


def test_a_bad_value_is_named_by_its_path_and_the_rest_is_kept():
    items, diagnostics = convert([7, {"id": "k", "type": "book", "title": {"a": 1}, "volume": "4"}])
    assert [one.message.partition(":")[0] for one in diagnostics] == ["$[0]", "$[1].title"]
    assert items[0]["volume"] == "4"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [('[\n{"id": }]', "bad-json", 2), ("[" * 5000 + "]" * 5000, "limit", None)],
    ids=["syntax", "depth"],
)
def test_what_is_not_json_is_refused(text, code, line):
    with pytest.raises(CvformatError) as error:
        cvformat.parse(text, "csl-json")
    assert (error.value.diagnostic.code, error.value.diagnostic.at.line) == (code, line)
