"""Each case passes the XSD, and breaks one rule of ORCID's ActivityValidator or ExternalIDValidator."""

import pytest

from cvformat.formats import orcid
from cvformat.model import Report
from cvformat.source import Source

ID = (
    "<external-ids><external-id><external-id-type>doi</external-id-type><external-id-value>10.5555/1"
    "</external-id-value><external-id-relationship>self</external-id-relationship></external-id></external-ids>"
)
ORGANIZATION = (
    "<organization><name>Brell</name><address><city>Brell</city><country>NO</country></address>"
    "<disambiguated-organization><disambiguated-organization-identifier>x</disambiguated-organization-identifier>"
    "<disambiguation-source>ROR</disambiguation-source></disambiguated-organization></organization>"
)
DATES = "<start-date><year>2020</year><month>05</month></start-date><end-date><year>2020</year></end-date>"
ITEMS = {
    "work": "<title><title>Moss</title></title><citation><citation-type>ris</citation-type><citation-value>TY"
    "</citation-value></citation><type>book</type><publication-date><year>2021</year><month>02</month><day>28</day>"
    f"</publication-date>{ID}<contributors><contributor><credit-name>Ada</credit-name><contributor-attributes>"
    "<contributor-role>author</contributor-role></contributor-attributes></contributor></contributors>"
    "<language-code>en</language-code>",
    "employment": DATES + ORGANIZATION,
    "service": ORGANIZATION,
    "funding": f'<type>grant</type><title><title>Moss</title></title><amount currency-code="EUR">10</amount>{DATES}{ID}'
    + ORGANIZATION,
}


def refusals(kind, content):
    report = Report()
    orcid.read(Source(f'<{kind} xmlns="http://www.orcid.org/ns/{kind}">{content}</{kind}>'), report)
    return [diagnostic.message for diagnostic in report.diagnostics if diagnostic.code == "orcid-api-rule"]


@pytest.mark.parametrize("kind", ITEMS)
def test_a_good_item_passes(kind):
    assert refusals(kind, ITEMS[kind]) == []


@pytest.mark.parametrize(
    ("kind", "good", "bad", "said"),
    [
        ("work", "book", "banana", "type"),
        ("work", ">28<", ">31<", "does not exist"),
        ("work", ">02<", ">2<", "two for the month"),
        ("work", ">self<", ">part-of<", "identifier of its own"),
        ("work", ">doi<", ">barcode<", "known type"),
        ("work", ">ris<", ">endnote<", "citation"),
        ("work", ">author<", ">boss<", "role"),
        ("work", ">Ada<", "><", "empty name"),
        ("work", ">en<", ">english<", "language"),
        ("employment", "<city>Brell</city>", "", "city and a country"),
        ("employment", ">ROR<", ">WIKIDATA<", "organisation id"),
        ("employment", ">NO<", ">Norway<", "country code"),
        ("employment", "<end-date><year>2020", "<end-date><year>2019", "starts after"),
        ("service", "<country>NO</country>", "", "without a country"),
        ("funding", ">grant<", ">gift<", "type"),
        ("funding", ID, "", "grant number"),
        ("funding", ">10<", ">10k<", "plain number"),
        ("funding", "start-date", "x", "no start"),
    ],
)
def test_one_broken_rule(kind, good, bad, said):
    [message] = refusals(kind, ITEMS[kind].replace(good, bad))
    assert said in message


def test_a_bulk_of_101_works():
    works = "".join(f"<work>{ITEMS['work'].replace('10.5555/1', f'10.5555/{n}')}</work>" for n in range(101))
    [message] = refusals("bulk", works)
    assert "more than 100 works" in message
