"""Local paths and private notes stay out of what is published."""

import pytest

import cvformat
from cvformat.formats.private import is_local, public

LOCAL = [
    "/home/ada/papers/moss.pdf",
    "/Users/ada/Desktop/moss.pdf",
    "/Volumes/Stick/moss.pdf",
    "~/papers/moss.pdf",
    "C:\\Users\\ada\\moss.pdf",
    "D:/papers/moss.pdf",
    "\\\\server\\ada\\moss.pdf",
    "file:///srv/moss.pdf",
    "internal-pdf://123/moss.pdf",
    ":papers/moss.pdf:PDF",
    "Zotero/storage/K7Q2ABCD/moss.pdf",
]
ON_THE_WEB = [
    "https://example.org/home/ada/moss.pdf",
    "https://www.dropbox.com/s/1/moss.pdf",
    "www.example.org/users/ada",
    "example.org:8080/moss.pdf",
    "moss.pdf",
    "assets/pdf/moss.pdf",
    "/files/moss.pdf",
    "/media/moss.pdf",
    "",
]


def test_a_local_path_is_told_from_an_address_within_a_site():
    assert [address for address in LOCAL + ON_THE_WEB if is_local(address)] == LOCAL


def test_a_public_work_keeps_all_but_the_private():
    entry = "@book{k, title = {Moss}, note = {Second printing}, maintitle = {Walls}, code = {https://example.org}%s}"
    private = ", pdf = {/home/ada/a.pdf}, url = {file:///a}, annote = {Dull}, comment-ada = {Dull}, x = {C:/a.pdf}"
    (plain,), (full,) = (cvformat.parse(entry % more, "bibtex").works for more in ("", private))
    assert public(full) == plain
    assert public(plain) is plain


@pytest.mark.parametrize("target", ["orcid", "orcid-works", "bibtex-orcid"])
@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("ris", "TY  - JOUR\nTI  - Moss\nL1  - /home/secret/a.pdf\nUR  - file:///secret\nN1  - A secret\nER  - "),
        ("bibtex", "@article{k, title = {Moss}, pdf = {secret/a.pdf}, note = {A secret}, annote = {A secret}}"),
        ("csl-json", '[{"id": "k", "type": "book", "title": "Moss", "note": "A secret", "URL": "C:/secret.pdf"}]'),
    ],
)
def test_orcid_gets_no_path_and_no_note(source, text, target):
    written = cvformat.dumps(cvformat.parse(text, source), target).text
    assert "Moss" in written
    assert "secret" not in written
