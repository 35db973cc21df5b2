import pytest

from cvformat.extract.recognisers import RECOGNISERS, link_name, recognise
from cvformat.model import Text
from cvformat.normalize.identifiers import doi_of_address, find_orcid


@pytest.mark.parametrize("recogniser", RECOGNISERS, ids=lambda recogniser: recogniser.kind)
def test_examples(recogniser):
    for text, value in recogniser.finds.items():
        assert (recogniser.kind, value) in [(found.kind, found.value) for found in recognise(Text(text))]
    for text in recogniser.ignores:
        assert recogniser.find(text) == []


@pytest.mark.parametrize(
    ("label", "name"), [("GitHub repo", "code"), ("Full text (PDF)", "pdf"), ("Project page", "website"), ("Moss", "")]
)
def test_link_labels(label, name):
    assert link_name(label) == name


@pytest.mark.parametrize(
    ("url", "doi"),
    [
        ("https://doi.org/10.5555/a(1)b", "10.5555/a(1)b"),
        ("https://press.example/doi/10.5555/moss.12/full", "10.5555/moss.12"),
        ("https://press.example/doi/pdf/10.5555/moss.12?download=1", "10.5555/moss.12"),
        ("https://press.example/moss.pdf", ""),
    ],
)
def test_doi_in_a_link(url, doi):
    assert doi_of_address(url) == doi


def test_orcid_needs_its_check_digit():
    assert find_orcid("orcid.org/0000-0002-1825-0097") == "0000-0002-1825-0097"  # ORCID's own example.
    assert find_orcid("0000-0002-1825-0098") == ""
