import pytest

import cvformat
from cvformat.extract.notations import NOTATIONS, find_notations
from cvformat.normalize.identifiers import doi_of_address, find_orcid


@pytest.mark.parametrize("notation", NOTATIONS, ids=lambda notation: notation.kind)
def test_examples(notation):
    for text, value in notation.finds.items():
        assert (notation.kind, value) in [(found.kind, found.value) for found in find_notations(text)]
    for text in notation.ignores:
        assert notation.find(text) == []


@pytest.mark.parametrize(
    ("label", "name"), [("GitHub repo", "code"), ("Full text (PDF)", "pdf"), ("Project page", "website"), ("Moss", "")]
)
def test_link_labels(label, name):
    work = cvformat.parse_reference(f"A. Okafor. Moss on walls. Oikos 3, 1-9 (2020). [{label}](http://example.org/a)")
    assert [link.name for link in work.links] == [name] * bool(name)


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
