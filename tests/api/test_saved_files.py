"""However a program saved a text file, and whatever it is called, it gives the same works."""

import unicodedata

import pytest

import cvformat

TITLE = "Mousses et lichens des façades: une étude des murs élevés"
ENTRY = f"Bénard, H., & Lefèvre, É. (2021). {TITLE}. Urban Botany, 12(3), 101-119."
FILES = {
    "txt": f"Hélène Bénard\n\nPUBLICATIONS\n\n1. {ENTRY}\n",
    "md": f"# Hélène Bénard\n\n## Publications\n\n- {ENTRY}\n",
    "rst": f"Hélène Bénard\n=============\n\nPublications\n------------\n\n- {ENTRY}\n",
    "html": f"<h1>Hélène Bénard</h1>\n<h2>Publications</h2>\n<ul>\n<li>{ENTRY.replace('&', '&amp;')}</li>\n</ul>\n",
    "tex": "\\section{Publications}\n% Newest first\n" + ENTRY.replace("&", "\\&") + "\n",
    "bib": f"@article{{a,\n author = {{Bénard, H. and Lefèvre, É.}},\n title = {{{TITLE}}},\n year = 2021}}\n",
    "ris": f"TY  - JOUR\nAU  - Bénard, H.\nAU  - Lefèvre, É.\nTI  - {TITLE}\nPY  - 2021\nER  - \n",
    "nbib": f"PMID- 123\nDP  - 2021\nTI  - {TITLE}\nFAU - Bénard, H\nFAU - Lefèvre, É\n",
    "json": f'[{{"type": "book", "title": "{TITLE}",\n"author": [{{"family": "Bénard"}}, {{"family": "Lefèvre"}}]}}]\n',
}
SAVINGS = {
    "Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "Notepad, Unicode": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "Word, plain text": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Macintosh line ends": lambda text: text.replace("\n", "\r").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no-break spaces": lambda text: text.replace("des ", "des\xa0").replace(", H", ",\xa0H").encode(),
    "empty lines around it": lambda text: f"\n\n{text}\n\n".encode(),
}


# JSON is written by programs, which mean the no-break spaces that they write.
CASES = [(suffix, saving) for suffix in FILES for saving in SAVINGS if (suffix, saving) != ("json", "no-break spaces")]


@pytest.mark.parametrize(("suffix", "saving"), CASES)
def test_the_works_are_the_same_or_a_note_says_why(suffix, saving, tmp_path):
    clean, saved = tmp_path / f"cv.{suffix}", tmp_path / f"My CV (final) 2.{suffix.upper()}"
    clean.write_bytes(FILES[suffix].encode())
    saved.write_bytes(SAVINGS[saving](FILES[suffix]))
    record = cvformat.read(saved)
    (work,) = record.works
    if work.authors[1].name.family == "Lefčvre":  # A few bytes cannot tell Windows-1252 from Windows-1250.
        assert [note.code for note in record.diagnostics] == ["guessed-encoding"]
        return
    assert work.title.plain == TITLE
    assert [author.name.family for author in work.authors] == ["Bénard", "Lefèvre"]
    assert (work,) == cvformat.read(clean).works


@pytest.mark.parametrize(("encoding", "codes"), [("utf-8", []), ("utf-16", []), ("cp1252", ["guessed-encoding"])])
def test_an_encoding_that_can_only_be_guessed_is_named(encoding, codes):
    assert [note.code for note in cvformat.parse(FILES["bib"].encode(encoding)).diagnostics] == codes
