import pytest

from cvformat.normalize.identifiers import doi_of_address, is_preprint_doi


@pytest.mark.parametrize(
    ("address", "doi"),
    [
        ("https://iopscience.iop.org/article/10.1088/1234-5678/4/2/373/meta", "10.1088/1234-5678/4/2/373"),
        ("https://link.springer.com/article/10.1140/epjs/s12345-020-00001-9", "10.1140/epjs/s12345-020-00001-9"),
        ("https://academic.oup.com/moss/advance-article/doi/10.1093/moss/abc123/7654321", "10.1093/moss/abc123"),
        ("https://direct.mit.edu/moss/article/doi/10.1162/moss_a_00001/12345/Walls", "10.1162/moss_a_00001"),
        ("https://press.example/10.5555/moss.1/moss-on-north-walls-okafor", "10.5555/moss.1"),
    ],
)
def test_a_doi_keeps_its_own_slashes_and_loses_the_path_of_the_site(address, doi):
    assert doi_of_address(address) == doi


def test_a_prefix_that_a_server_shares_with_journals():
    assert is_preprint_doi("10.1101/2020.01.02.123456")
    assert is_preprint_doi("10.1590/SciELOPreprints.123")
    assert not is_preprint_doi("10.17605/OSF.IO/ABCDE")  # A project or registration, not a preprint.
    assert not is_preprint_doi("10.1101/gr.123456.120")
