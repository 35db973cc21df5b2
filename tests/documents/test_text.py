"""Plain text, as typed and as left by converters."""

import textwrap

import pytest
from documents.shown import ENTRIES, blocks, outline, read, texts
from hypothesis import given, settings
from hypothesis import strategies as st

from cvformat.documents import text


def wrapped(entry, width, hang=0):
    return textwrap.fill(entry, width, subsequent_indent=" " * hang, break_on_hyphens=False)


@pytest.mark.parametrize("width", [50, 72, 100, 500])
@pytest.mark.parametrize(("between", "hang"), [("\n\n", 0), ("\n", 4), ("\n", 0), ("\n\n\n", 2)])
def test_rewrapping_changes_no_entry(width, between, hang):
    assert blocks(text, between.join(wrapped(entry, width, hang) for entry in ENTRIES)) == ENTRIES


@pytest.mark.parametrize("marker", ["{}.", "{})", "[{}]", "-", "•"])
def test_typed_markers(marker):
    items = [f"{marker.format(number)} {entry}" for number, entry in enumerate(ENTRIES, 1)]
    source = "\n".join(wrapped(item, 72) for item in items)
    assert blocks(text, source) == items
    assert read(text, source).lines[0].marker == marker.format(1)


@pytest.mark.parametrize("line", ["A. Okafor wrote this", "2019. Moss on walls", "*Equal contribution", "-20 °C"])
def test_what_only_looks_like_a_marker_is_text(line):
    assert outline(text, line) == [f"block: {line}"]


def test_underlined_lines_are_headings():
    assert outline(text, "Papers\n======\nMoss\n\nTalks\n-----\nFern") == [
        "h1: Papers",
        "block: Moss",
        "h2: Talks",
        "block: Fern",
    ]


@pytest.mark.parametrize("space", ["\t", "  ", "      "])
def test_a_date_in_the_margin_is_a_cell(space):
    assert texts(text, f"2019-2021{space}Research fellow, Harbour College") == [
        "2019-2021\tResearch fellow, Harbour College"
    ]


def test_an_entry_goes_on_across_a_form_feed():
    rows = "\n".join(wrapped(entry, 60, 4) for entry in ENTRIES).split("\n")
    pages = [["Okafor CV", "", *rows[start : start + 4], "", f"      {n}"] for n, start in enumerate((0, 4, 8), 1)]
    source = "\n\f".join("\n".join(page) for page in pages)
    assert blocks(text, source) == ["Okafor CV", *ENTRIES]
    assert read(text, source).meta == (("header", "Okafor CV"),)


def test_an_empty_first_page():
    assert texts(text, "\fOkafor CV\nMoss\n\fOkafor CV\nFern") == ["Moss", "Fern"]


def test_lines_know_their_numbers():
    assert [line.at.line for line in read(text, "\nPapers\n\n\nMoss").lines] == [2, 5]


def test_markdown_in_a_text_file_is_read_as_markdown():
    assert texts(text, "## Papers\n\n**Okafor, A.** Moss") == ["Papers", "<b>Okafor, A.</b> Moss"]


def test_stars_after_authors_are_not_markdown():
    assert texts(text, "Okafor**, Lind**, Berg*") == ["Okafor**, Lind**, Berg*"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_way_of_saving_gives_the_same_lines(encoding, line_end):
    entries = [entry.replace("Berg", "Bérg").replace("1-", "1–") for entry in ENTRIES]
    source = "\n\n".join(wrapped(entry, 72) for entry in entries).replace(". (", ".\xa0(")
    assert blocks(text, source.replace("\n", line_end).encode(encoding)) == entries


def test_ligatures_loose_accents_and_invisible_characters():
    assert texts(text, "ﬁeld\u200b work by Be\u0301rg, hy\xadphen") == ["field work by Bérg, hyphen"]


@settings(max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from([*"\n\n\f\t •-\xad\xa0", "   ", "1.", "2019", "====", "Moss", "PAPERS", ENTRIES[3][:70]]))
)
def test_any_text_gives_tidy_lines(pieces):
    for line in read(text, "".join(pieces)).lines:
        assert all(cell and cell == " ".join(cell.split()) for cell in line.text.plain.split("\t"))
