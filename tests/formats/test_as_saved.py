"""A file gives the same works however it was saved."""

import unicodedata

import pytest

import cvformat

BIBTEX = """\
@article{k,
  author = {Lefèvre, Hélène and Noël, Inès},
  title = {Moss on the café walls of Besançon},
  journal = {Tourbières et forêts},
  year = 2014
}
"""
NBIB = "PMID- 123\nTI  - Moss on the café walls of Besançon\nFAU - Lefèvre, Hélène\nFAU - Noël, Inès\nDP  - 2014 May\n"
SAVINGS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "old mac": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}
PASTINGS = {
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "dashes": lambda text: text.replace(" - ", " – "),
    "empty lines": lambda text: text.replace("\n", " \n\n"),
    "a title above": lambda text: "My publications\n\n" + text,
}


def sample(name):
    return NBIB if name == "nbib" else cvformat.dumps(cvformat.parse(BIBTEX), name).text.replace("\r", "")


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["bibtex", "ris", "nbib", "csl-json", "json"])
def test_encodings_and_line_ends(name, saving):
    assert cvformat.parse(SAVINGS[saving](sample(name))) == cvformat.parse(sample(name))


@pytest.mark.parametrize("pasting", PASTINGS)
@pytest.mark.parametrize("name", ["bibtex", "ris", "nbib"])
def test_what_a_word_processor_changes(name, pasting):
    assert cvformat.parse(PASTINGS[pasting](sample(name)), name) == cvformat.parse(sample(name))
