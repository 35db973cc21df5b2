import pytest

from cvformat import CvformatError
from cvformat.api.detect import detect
from cvformat.source import Source

BIBTEX = "@article{moss,\n  title = {Moss on walls},\n}\n"
RIS = "TY  - JOUR\nTI  - Moss on walls\nER  - \n"
CV = "Ada Okafor\nada@example.org\n\nPublications\n\nA. Okafor. Moss on walls. 2021.\n"


@pytest.mark.parametrize(
    ("name", "content", "format"),
    [
        ("refs.bib", BIBTEX, "bibtex"),
        ("REFS.BIB", "nothing that looks like it", "bibtex"),
        ("", BIBTEX, "bibtex"),
        ("export.txt", "% One\n" * 30 + BIBTEX, "bibtex"),
        ("export.txt", f"Database\nEXPORT DATE: 3 May 2024\n\n{BIBTEX}", "bibtex"),
        ("export.txt", BIBTEX.replace("\n", "\r\n").encode("utf-16"), "bibtex"),
        ("export.txt", RIS, "ris"),
        ("misnamed.bib", RIS, "ris"),
        ("pubmed.txt", "\nPMID- 123\nTI  - Moss on walls\n", "nbib"),
        ("a.json", '[\n {"type": "book"}]', "csl-json"),
        ("", '[{"volume": 3, "title": "Moss"}]', "csl-json"),
        ("", '[{"id": "k", "type": "book"}]', "csl-json"),
        ("a.json", '{"version": "1", "works": []}', "json"),
        ("", '{"type": "book", "title": "Moss"}', "csl-json"),
        ("a.json", '{"version": 1, "person": {}, "works": []}', "json"),
        ("a.json", '\ufeff{\n "works": [{"title": "Moss"}], "version": 1}', "json"),
        ("", '<?xml version="1.0"?>\n<record xmlns="http://www.orcid.org/ns/record"/>', "orcid"),
        ("", '<?xml version="1.0"?>\n<html><body/></html>', "html"),
        ("", "<!DOCTYPE html><title>CV</title>", "html"),
        ("", "% A comment\n\\documentclass{article}", "latex"),
        ("cv.md", f"# Papers\n\n{BIBTEX}", "markdown"),
        ("cv.txt", CV * 2 + BIBTEX, "text"),
        ("cv.txt", "[1] A. Okafor. Moss on walls. 2021.", "text"),
        ("cv.txt", "Ada Okafor\n@okafor (social media)\n", "text"),
        ("CV of Prof. Okafor", CV, "text"),
        ("cv.2024", CV, "text"),
        ("download", b"%PDF-1.7\n\xff\xfe", "pdf"),
        ("cv.docx", b"%PDF-1.7\n\xff\xfe", "pdf"),
        ("cv.doc", b"PK\x03\x04\x14\x00", "docx"),
    ],
)
def test_format_comes_from_content_and_suffix(name, content, format):
    assert detect(Source(content, name)).name == format


@pytest.mark.parametrize(("name", "content"), [("cv.xyz", CV), ("cv.doc", b"{\\rtf1 Ada}")])
def test_a_format_that_is_not_read_is_not_taken_for_text(name, content):
    with pytest.raises(CvformatError, match="unknown-format"):
        detect(Source(content, name))
