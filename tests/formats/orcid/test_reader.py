import pytest

from cvformat.formats import orcid
from cvformat.model import CvformatError, Funding, PartialDate, Record, Report, Style, WorkType
from cvformat.source import Source


def document(root, content):
    return f'<{root} xmlns="http://www.orcid.org/ns/{root}">{content}</{root}>'


def read(content):
    report = Report()
    return orcid.read(Source(content, "x.xml"), report), [d for d in report.diagnostics if d.severity == "warning"]


def identifier(type_, value, relationship="self"):
    parts = {"type": type_, "value": value, "relationship": relationship}
    inner = "".join(f"<external-id-{name}>{text}</external-id-{name}>" for name, text in parts.items())
    return f"<external-ids><external-id>{inner}</external-id></external-ids>"


def test_every_official_sample_is_read_with_all_its_works(shared):
    samples = sorted((shared / "schemas/orcid/record_3.0/samples").glob("*/*.xml"))
    counts = {path: len(read(path.read_bytes())[0].works) for path in samples}
    assert len(samples) == 73
    for path, count in counts.items():
        if path.name.startswith(("work-", "bulk-")):
            assert count == path.read_text("utf-8").count("</work:work>")
        elif path.name.startswith(("record", "works", "activities")):
            assert count > 0


@pytest.mark.parametrize(
    ("name", "posts"), [("0000-0003-0109-6000", (4, 3, 7, 0, 1)), ("0000-0001-6281-3013", (3, 0, 1, 1, 0))]
)
def test_real_records(shared, assert_valid, name, posts):
    record, warnings = read((shared / f"schemas/orcid/real/{name}.xml").read_bytes())
    person = record.person
    assert (len(record.works), person.orcid, warnings) == (19, name, [])
    lists = (person.employment, person.education, person.funding, person.distinctions, person.service)
    assert tuple(sum(isinstance(item, Funding) or not item.type for item in items) for items in lists) == posts
    text = orcid.write_record(record, Report())
    assert_valid(text)
    assert read(text)[0] == record


def test_a_group_is_one_work_led_by_the_preferred_version():
    versions = (
        f"<work-summary><title><title>MOSS</title></title><type>preprint</type>{identifier('pmid', '123')}"
        "</work-summary>"
        '<work-summary display-index="1"><title><title>\n Moss on &lt;i>Ficus&lt;/i> </title></title><type>other</type>'
        f"{identifier('doi', 'https://doi.org/10.5555/moss')}</work-summary>"
    )
    [work] = read(document("record", f"<group>{versions}</group>"))[0].works
    assert (str(work.title), work.type, work.doi, work.pmid) == (
        "Moss on Ficus",
        WorkType.ARTICLE,
        "10.5555/moss",
        "123",
    )
    assert work.title.spans[0].style == Style.ITALIC


def test_the_citation_adds_pages_but_does_not_overrule_an_edited_title():
    citation = "@article{k, title={Old}, author={Lind, Jon}, year={2020}, pages={3--9}}"
    content = (
        f"<title><title>New</title></title><citation><citation-type>bibtex</citation-type><citation-value>{citation}"
        "</citation-value></citation><type>book-chapter</type><publication-date><year>2021</year></publication-date>"
        + identifier("doi", "10.5555/book", "part-of")
    )
    [work] = read(document("work", content))[0].works
    assert (str(work.title), work.year, work.type, work.pages, work.doi) == ("New", 2021, WorkType.CHAPTER, "3-9", "")
    assert work.authors[0].name.family == "Lind"


def test_a_contributor_with_several_credit_roles_is_one_author():
    people = [("Jon Lind", "software/"), ("Jon Lind", "methodology/"), ("Ada Okafor", "editor")]
    content = "".join(
        f"<contributor><credit-name>{name}</credit-name><contributor-attributes><contributor-role>{role}"
        "</contributor-role></contributor-attributes></contributor>"
        for name, role in people
    )
    [work] = read(document("work", f"<title><title>Moss</title></title><contributors>{content}</contributors>"))[
        0
    ].works
    assert [[one.name.family for one in group] for group in (work.authors, work.editors)] == [["Lind"], ["Okafor"]]


def test_an_invalid_work_is_kept_with_warnings():
    date = "<publication-date><year>2021</year><month>2</month><day>31</day></publication-date>"
    record, warnings = read(document("work", f"<type>banana</type>{date}"))
    assert record.works[0].issued == PartialDate(year=2021, month=2)
    assert {warning.code for warning in warnings} == {"no-title", "bad-date", "unknown-type"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_bytes_decide_the_encoding_and_not_the_declaration(encoding):
    title = "Les mousses à côté des rivières gelées, étudiées en été"
    text = '\r\n<?xml version="1.0" encoding="UTF-8"?>\r\n' + document("work", f"<title><title>{title}</title></title>")
    assert str(read(text.encode(encoding))[0].works[0].title) == title


@pytest.mark.parametrize(
    "subset",
    ['<!ENTITY e SYSTEM "{file}">', '<!ENTITY % p SYSTEM "{file}"> %p;', '<!ENTITY a "ha"><!ENTITY e "&a;&a;&a;&a;">'],
)
def test_entities_are_refused(tmp_path, subset):
    file = tmp_path / "notes.txt"
    file.write_text("private")
    prolog = f'<?xml version="1.0"?>\n<!-- a -->\n<!DOCTYPE work [{subset.format(file=file.as_uri())}]>'
    with pytest.raises(CvformatError, match=r"x\.xml:3: error\[unsafe-xml\]"):
        read(prolog + document("work", "<title><title>&e;</title></title>"))


@pytest.mark.parametrize(
    ("text", "code"),
    [(document("work", "\n<title>"), r"x\.xml:2: error\[bad-xml"), ("<rss/>", "not-orcid"), ("<a>" * 9999, "limit")],
)
def test_what_is_not_orcid_xml_gets_one_clear_error(text, code):
    with pytest.raises(CvformatError, match=code):
        read(text)


def test_an_error_from_the_api_is_passed_on():
    record, [warning] = read(document("error", "<user-message>No such record.</user-message>"))
    assert record == Record()
    assert "No such record." in warning.message


def test_a_contributors_id_in_xml_without_white_space():
    id_ = "0000-0002-1825-0097"
    known = f"<uri>https://orcid.org/{id_}</uri><path>{id_}</path><host>orcid.org</host>"
    contributor = f"<contributor-orcid>{known}</contributor-orcid><credit-name>Ada Okafor</credit-name>"
    text = document("work", f"<contributors><contributor>{contributor}</contributor></contributors>")
    assert read(text)[0].works[0].authors[0].orcid == id_
