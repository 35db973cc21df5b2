"""Tagged and structured exports, each known by its content."""

import io
import json
import zipfile
from typing import get_args

import pytest
import strategies  # noqa: F401  Loads Hypothesis's profile.
from hypothesis import given
from hypothesis import strategies as st

import cvformat
from cvformat import CvformatError, Style, Work
from cvformat.api.detect import detect
from cvformat.api.registry import READERS, WRITERS, ReaderName, WriterName
from cvformat.source import Source

WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Okafor, A
   van der Meer, J
AF Okafor, Ada
   van der Meer, Jan
TI Moss on
   walls
SO Urban Botany
PD MAY
PY 2021
VL 12
IS 3
BP 45
EP 67
DI 10.5555/moss
ER

EF"""
ENW = """%0 Journal Article
%T Moss on walls
%A Okafor, Ada
%A van der Meer, Jan
%J Urban Botany
%V 12
%N 3
%P 45-67
%D 2021
%8 May
%R https://doi.org/10.5555/moss
"""
ENDNOTE = """<?xml version="1.0"?><xml><records><record><ref-type name="Journal Article">0</ref-type>
<contributors><authors><author><style face="normal">Okafor, Ada</style></author><author>van der Meer, Jan</author>
</authors></contributors><titles><title><style face="normal">Moss on </style><style face="normal">walls</style></title>
<secondary-title>Urban Botany</secondary-title></titles><pages>45-67</pages><volume>12</volume><number>3</number>
<dates><year>2021</year><pub-dates><date>May</date></pub-dates></dates>
<electronic-resource-num>10.5555/moss</electronic-resource-num></record></records></xml>"""
CSL_YAML = """---
references:
- id: moss
  type: article-journal
  title: Moss on walls
  author: [{family: Okafor, given: Ada}, {family: Meer, non-dropping-particle: van der, given: Jan}]
  container-title: Urban Botany
  issued: [{year: 2021, month: 5}]
  volume: 12
  issue: 3
  page: 45-67
  DOI: 10.5555/moss
...
"""
DATA = """talks:
  - {title: Ice, venue: Harbour Hall}
papers:
  - year: 2021
    items:
      - title: >
          Moss on
          walls
        authors: [{name: Ada Okafor, url: "https://example.org"}, Jan van der Meer]
        venue: "*Urban Botany* 12(3): 45-67"
        month: May
        links: {doi: 10.5555/moss}
"""
TABLE = "Title,Authors,Journal,Date,Vol,Issue,Pages,DOI\nMoss on walls,Ada Okafor and Jan van der Meer,Urban Botany,May 2021,12,3,45-67,10.5555/moss\n"  # noqa: E501
EXPORTS = {"wos": WOS, "endnote": ENW, "endnote-xml": ENDNOTE, "csl-yaml": CSL_YAML, "yaml": DATA, "csv": TABLE}
MOSS = Work(
    type="article-journal",
    title="Moss on walls",
    authors=["Okafor, Ada", "van der Meer, Jan"],
    venue="Urban Botany",
    issued="2021-05",
    volume=12,
    issue=3,
    pages="45-67",
    doi="10.5555/moss",
)


def summary(index, title, **more):
    ids = [{"external-id-type": "doi", "external-id-value": "10.5555/moss", "external-id-relationship": "SELF"}]
    item = {"put-code": index, "title": {"title": {"value": title}, "subtitle": None}, "type": "JOURNAL_ARTICLE"}
    return item | {"display-index": str(index), "external-ids": {"external-id": ids}} | more


GROUP = {
    "work-summary": [
        summary(0, "MOSS", **{"journal-title": {"value": "Ice"}, "publication-date": None}),
        summary(1, "Moss", **{"publication-date": {"year": {"value": "2021"}, "month": None}}),
    ]
}
JOB = {"employment-summary": {"put-code": 5, "role-title": "Lecturer", "organization": {"name": "Brell University"}}}
RECORD = {
    "orcid-identifier": {"path": "0000-0002-1825-0097"},
    "person": {"name": {"given-names": {"value": "Ada"}, "family-name": {"value": "Okafor"}}},
    "activities-summary": {"employments": {"affiliation-group": [{"summaries": [JOB]}]}, "works": {"group": [GROUP]}},
}


def orcid_work(code, title, doi, visibility="public"):
    return f"""<work xmlns="http://www.orcid.org/ns/work" put-code="{code}" display-index="{code}"
    visibility="{visibility}"><title><title>{title}</title></title><type>book</type><external-ids><external-id>
    <external-id-type>doi</external-id-type><external-id-value>{doi}</external-id-value>
    <external-id-relationship>self</external-id-relationship></external-id></external-ids></work>"""


DOWNLOAD = {
    "person.xml": """<person xmlns="http://www.orcid.org/ns/person" path="/0000-0002-1825-0097/person">
        <name><given-names>Ada</given-names><family-name>Okafor</family-name></name></person>""",
    "works/1.xml": orcid_work(1, "MOSS", "10.5555/MOSS"),
    "works/2.xml": orcid_work(2, "Ice", "10.5555/ice", "private"),
    "works/3.xml": orcid_work(3, "Moss", "10.5555/moss"),
}


def zipped(files):
    with zipfile.ZipFile(output := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return output.getvalue()


@pytest.mark.parametrize("name", ["export", "cv.txt", "cv.html", "cv.pdf", "refs.bib"])
@pytest.mark.parametrize("kind", EXPORTS)
def test_each_export_is_known_by_its_content(kind, name, tmp_path):
    (tmp_path / name).write_text(EXPORTS[kind], "utf-8-sig", newline="\r\n")
    record = cvformat.read(tmp_path / name)
    fields = "type title authors venue issued volume issue pages doi".split()
    assert [[getattr(work, field) for field in fields] for work in record] == [[getattr(MOSS, f) for f in fields]]
    assert not record.diagnostics


def test_endnote_has_organisations_italics_series_and_private_notes():
    (book,) = cvformat.parse("%0 Book\n%T Moss\n%A Brell Harbour Trust,\n%B Green Series\n%@ 1000-0001\n%Z dull\n")
    assert (book.authors[0].name.literal, book.series, book.issn) == (
        "Brell Harbour Trust",
        "Green Series",
        "1000-0001",
    )
    assert (book.note, book.extras[0].name) == ("", "annote")
    (work,) = cvformat.parse(ENDNOTE.replace('"normal">walls', '"italic">walls &amp;amp;amp; ice'))
    assert (work.title.plain, work.title.spans[0].style) == ("Moss on walls & ice", Style.ITALIC)


def test_csl_yaml_has_pandocs_markdown():
    (work,) = cvformat.parse(CSL_YAML.replace("Moss on walls", "'*Bryum* in 1990--2000, [DNA]{.nocase}'"))
    assert work.title.plain == "Bryum in 1990–2000, DNA"
    assert [span.style for span in work.title.spans] == [Style.ITALIC, Style.KEEP_CASE]


def test_works_in_front_matter_join_those_of_the_page():
    body = "# Publications\n\n- Okafor, A. (2019). Ice in harbours. *Harbour Letters*, 3(1), 1-9.\n"
    record = cvformat.parse(f"---\ntitle: CV\nauthor: Ada Okafor\n{DATA}---\n{body}", "markdown")
    assert [work.title.plain for work in record] == ["Moss on walls", "Ice in harbours"]
    assert len(cvformat.parse(DATA, talks=True)) == 2


@pytest.mark.parametrize(
    "text",
    ["a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(30)), "[" * 100_000],
    ids=["aliases", "depth"],
)
def test_yaml_has_limits(text):
    with pytest.raises(CvformatError, match="limit"):
        cvformat.parse(text, "csl-yaml")


@pytest.mark.parametrize("data", [{"group": [GROUP]}, [GROUP], RECORD], ids=["works", "groups", "record"])
def test_orcid_json_gives_one_work_for_a_group(data):
    (work,) = cvformat.parse(json.dumps(data))
    assert (work.type, work.title, work.venue, work.year, work.doi) == (MOSS.type, "Moss", "Ice", 2021, MOSS.doi)


def test_orcid_json_has_the_person():
    person = cvformat.parse(json.dumps(RECORD)).person
    assert (str(person.name), person.orcid) == ("Ada Okafor", "0000-0002-1825-0097")
    assert [(post.role, post.organization) for post in person.employment] == [("Lecturer", "Brell University")]


def test_orcids_download_is_one_record_packed_or_unpacked(tmp_path):
    zipfile.ZipFile(io.BytesIO(zipped(DOWNLOAD))).extractall(tmp_path)
    record = cvformat.parse(zipped(DOWNLOAD))
    assert [work.title for work in record] == ["Moss", "Ice"]
    assert (str(record.person.name), record.person.orcid) == ("Ada Okafor", "0000-0002-1825-0097")
    assert [each.code for each in record.diagnostics] == ["not-public"]
    assert cvformat.read(tmp_path) == record == cvformat.read_many(tmp_path)[tmp_path]


def test_bare_dois_are_works_that_ask_for_online():
    record = cvformat.parse("My papers\n1. https://doi.org/10.5555/a\ndoi: 10.5555/b, 10.5555/c\n")
    assert [work.doi for work in record] == ["10.5555/a", "10.5555/b", "10.5555/c"]
    assert "--online" in record.diagnostics[-1].hint
    assert detect(Source("10.5555/a\nOkafor, A. Moss. 2021.\nLind, J. Ice. 2020.\n")).name == "text"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + "Workbook\0".encode("utf-16-le"), r"\.xls"),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), r"\.ods"),
        (zipped({"xl/workbook.xml": "<"}), "workbook is damaged"),
        (zipped({"xl/workbook.xml": "<"})[:-9], "cannot be unzipped"),
        ('<?xml version="1.0"?><PubmedArticleSet/>', "PubmedArticleSet"),
        ('{"settings": 1}', "CSL"),
    ],
    ids=range(6),
)
def test_a_refusal_names_the_cause(content, cause):
    with pytest.raises(CvformatError, match=cause):
        cvformat.parse(content)


def test_other_tables_and_settings_in_a_folder_are_passed_over(tmp_path):
    files = {"staff.csv": "Name,Title\nAda,Dr\n", "_config.yml": "title: Site\nauthor: Ada\n", "w.csv": TABLE}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    found = {path.name: [d.code for d in record.diagnostics] for path, record in cvformat.read_many(tmp_path).items()}
    assert found == {"staff.csv": ["passed-over"], "_config.yml": ["passed-over"], "w.csv": []}


def test_an_open_file_is_read(tmp_path):
    (tmp_path / "a.enw").write_text(ENW)
    with open(tmp_path / "a.enw", "rb") as file:
        assert cvformat.read(file) == cvformat.read(io.StringIO(ENW)) == cvformat.parse(ENW)


def test_parse_references_gives_a_work_for_each_line():
    lines = ["Okafor, A. (2021). Moss on\nwalls. Urban Botany, 12, 4-6.", "", "Lind, J. (2019). Ice. Brell Press."]
    assert list(cvformat.parse_references(iter(lines))) == [cvformat.parse_reference(line) for line in lines if line]


def test_the_types_of_names_list_the_formats():
    assert set(get_args(ReaderName)) == set(READERS)
    assert set(get_args(WriterName)) == set(WRITERS)


SAMPLES = {name: text.encode() for name, text in EXPORTS.items()} | {
    "orcid-json": json.dumps(RECORD).encode(),
    "orcid-zip": zipped(DOWNLOAD),
    "xlsx": cvformat.dumps(MOSS, "xlsx").data,
    "tsv": cvformat.dumps(MOSS, "csv").data,
    "dois": b"10.5555/a\n10.5555/b\n",
    "hugo-blox": b"---\ntitle: Moss\nauthors: [admin, Jonas Lind]\npublication_types: ['2']\ndate: 2021-05-01\n---\n",
}
PIECES = [*"""" ' , ; : [ ] { } * & < > - 0 99 ² null %A /""".split(), "\n", "\t", "\0", ": ", "\n- "]


@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_any_bytes_give_a_result_or_our_error(name, data):
    content = SAMPLES[name]
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(content)))
        piece = data.draw(st.binary(max_size=8) | st.sampled_from(PIECES).map(str.encode))
        content = content[:start] + piece + content[start + data.draw(st.sampled_from([0, len(piece), 9, 9999])) :]
    try:
        record = cvformat.parse(content, name)
    except CvformatError as error:
        assert error.diagnostic.message
    else:
        assert len(json.loads(cvformat.dumps(record, "csl-json").text)) == len(record)
