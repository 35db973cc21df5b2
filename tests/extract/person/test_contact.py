"""The owner's iD, addresses and links, and not other people's."""

import pytest

from cvformat.model import Link

ID = "0000-0002-1825-0097"  # ORCID's own example.
REFEREE = "## References\n\nJon Lind, jon.lind@example.org, https://example.org/~lind"


@pytest.mark.parametrize("line", [f"ORCID: {ID}", f"[iD](https://orcid.org/{ID})", f"orcid.org/{ID}"])
def test_the_id(person_in, line):
    assert person_in(f"# Ada Okafor\n\n{line}").orcid == ID


def test_an_id_with_a_wrong_check_digit_is_reported(person_in, report):
    assert person_in(f"# Ada Okafor\n\nORCID: {ID[:-1]}8").orcid == ""
    assert [(warning.code, warning.at.line) for warning in report.diagnostics] == [("bad-orcid", 3)]


def test_a_coauthors_id_is_not_the_owners(person_in):
    works = f"- A. Okafor. Moss. Flora, 2020.\n- [J. Lind](https://orcid.org/{ID}), A. Okafor. Ferns. Flora, 2021."
    assert person_in(f"# Ada Okafor\n\n## Publications\n\n{works}").orcid == ""


@pytest.mark.parametrize(
    "line",
    [
        "ada@example.org",
        "[Write to me](mailto:ada@example.org)",
        "ada [at] example [dot] org",
        "ada(at)example.org",
        "E-mail: ada at example dot org",
    ],
)
def test_addresses(person_in, line):
    assert person_in(f"# Ada Okafor\n\n{line}\n\n{REFEREE}").emails == ("ada@example.org",)


def test_a_sentence_is_no_address(person_in):
    assert person_in("# Ada Okafor\n\nShe works at example.org on moss.").emails == ()


def test_an_address_further_down_counts_if_it_has_the_owners_name(person_in):
    assert person_in(f"# Ada Okafor\n\n{REFEREE}\n\nWrite to okafor@example.org").emails == ("okafor@example.org",)


def test_links(person_in):
    top = "www.example.org/ada | [Code](https://github.com/ada) | [A tool](https://github.com/ada/moss)"
    assert person_in(f"# Ada Okafor\n\n{top} | [Leeds](https://example.com/)\n\n{REFEREE}").links == (
        Link(name="Website", url="https://www.example.org/ada"),
        Link(name="GitHub", url="https://github.com/ada"),
    )
