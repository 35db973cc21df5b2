"""Words, numbers and addresses that the end of a line broke."""

import pytest

from cvformat.documents.document import Break, Line
from cvformat.documents.hyphenation import mend
from cvformat.model import Text

BY_TEX = "infor-\nmation "  # Shows that the typesetter adds hyphens.


def mended(text):
    return " ".join(
        line.text.plain for line in mend([Line(text=Text(row), start=Break.WRAP) for row in text.split("\n")])
    )


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("evolu-\ntion", "evolution"),
        ("Mor-\ndasini", "Mordasini"),
        ("Mc-\nBride", "McBride"),
        ("non-\ngray", "non-gray"),
        ("model-\nbased", "model-based"),
        ("Lind-\nOkafor", "Lind-Okafor"),
        ("wall-to-\nroof", "wall-to-roof"),
        ("MoSSII-\nrelated", "MoSSII-related"),
        ("COVID-\n19", "COVID-19"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("fern-\nwort and fernwort", "fernwort and fernwort"),
        ("data-\nbase and data-base", "data-base and data-base"),
        ("101–\n119", "101–119"),
        ("https:\n//example.org/a", "https://example.org/a"),
        ("https://example.org/moss-\nwalls", "https://example.org/moss-walls"),
        ("doi:10.5555/\nmoss.2021.\n04", "doi:10.5555/moss.2021.04"),
        ("10.5555/S0000-1111(99)\n00037-7", "10.5555/S0000-1111(99)00037-7"),
        ("10.5555/jour-\nnal.moss.1", "10.5555/journal.moss.1"),
        ("https://example.org/a.\nReprinted", "https://example.org/a. Reprinted"),
        ("苔の\n研究", "苔の研究"),
    ],
)
def test_what_a_line_end_broke_is_whole_again(broken, whole):
    assert mended(BY_TEX + broken) == "information " + whole


def test_a_document_that_breaks_only_at_real_hyphens_keeps_them_all():
    assert mended("long-\nterm large-\nscale moss-\nling") == "long-term large-scale moss-ling"


def test_an_open_period_takes_nothing_from_the_next_line():
    assert mended("Editor, 2013-\nReviewer, 2016-\nPresent") == "Editor, 2013- Reviewer, 2016-Present"


def test_unknown_compounds_keep_their_hyphens():
    assert mended(BY_TEX + "thermally-\nquenchered") == "information thermally-quenchered"
    assert mended("long-\nterm bryozine-\nfernolate") == "long-term bryozine-fernolate"
