"""Where the entries of a PDF start and end, and the order in which its parts are read."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from documents.made_pdf import CHARACTER, LEADING, LEFT, Page, made
from documents.shown import ENTRIES, blocks, read

from cvformat.documents import pdf


@pytest.mark.parametrize("width", [48, 60, 72])
@pytest.mark.parametrize(
    "layout", [{"gap": 6}, {"hang": 4}, {"hang": 4, "gap": 6}, {"hang": -3}, {}], ids=lambda layout: str(layout)
)
def test_entries_are_found_however_they_are_set_apart(layout, width):
    page = Page().line(("Publications", "bold", 14))
    for entry in ENTRIES:
        page.paragraph(entry, width=width, **layout)
    assert blocks(pdf, made(page)) == ["Publications", *ENTRIES]


@pytest.mark.parametrize("marker", ["{}.", "[{}]", "[J{}]", "({})", "§{}.", "•"])
def test_markers_are_taken_out_of_the_text(marker):
    page = Page()
    for number, entry in enumerate(ENTRIES, 1):
        page.text(LEFT, page.y, marker.format(number))
        page.paragraph(entry, x=LEFT + 32)
    assert blocks(pdf, made(page)) == [f"{marker.format(n)} {entry}" for n, entry in enumerate(ENTRIES, 1)]
    assert [line.marker for line in read(pdf, made(page)).lines][:2] == [marker.format(1), ""]


def test_drawn_and_hollow_bullets():
    page = Page().box(LEFT, 115, 3, 3).line("Moss", x=LEFT + 10).line(("o", "mono"), " Fern", x=LEFT + 30)
    assert [(line.marker, line.text.plain) for line in read(pdf, made(page)).lines] == [("•", "Moss"), ("o", "Fern")]


def test_a_number_that_starts_a_wrapped_row_is_no_marker():
    rows = ["Okafor, A. (2021). Moss on walls of old towns. Fern Letters, 33(1), Article", "4. Reprinted twice."]
    assert blocks(pdf, made(Page().line(rows[0]).line(rows[1], x=LEFT + 30))) == [" ".join(rows)]


def test_years_in_the_margin_are_cells_of_their_entries():
    page = Page()
    for year, entry in zip(("2021", "2019", "", "2016"), ENTRIES, strict=True):
        page.text(LEFT, page.y + 6, year)
        page.paragraph(entry, x=LEFT + 60, width=64, gap=6)
    assert blocks(pdf, made(page)) == [f"2021\t{ENTRIES[0]}", f"2019\t{ENTRIES[1]}", ENTRIES[2], f"2016\t{ENTRIES[3]}"]


def test_a_period_over_two_rows_is_one_cell():
    page = Page()
    page.text(LEFT, 120, "May 2019 –")
    page.text(LEFT, 132, "June 2021")
    page.line("Research fellow", x=180).line("Harbour College", x=180).paragraph(ENTRIES[0], gap=24)
    assert blocks(pdf, made(page))[0] == "May 2019 – June 2021\tResearch fellow / Harbour College"


@pytest.mark.parametrize("lower", [0, LEADING / 2])
def test_a_cell_at_the_right_does_not_cut_a_title_in_two(lower):
    rows = ["Moss on the northern faces of old walls in three small", "harbour towns"]
    page = Page().line((rows[0], "bold")).line((rows[1], "bold"))
    page.text(480, 120 + lower, "Article", "italic", 8)
    assert blocks(pdf, made(page)) == [" ".join(rows) + "\tArticle"]


def test_a_table_row_with_wrapped_cells_is_one_line():
    table = [
        [["Moss on the northern faces of old", "walls in harbour towns"], ["2021"], ["Okafor, A.,", "Lind, J."]],
        [["Why ferns avoid lime, and what", "grows there instead"], ["2019"], ["Lind, J.,", "Berg, K."]],
    ]
    page = Page()
    for top, row in zip((120, 152), table, strict=True):
        for x, cell in zip((LEFT, 310, 380), row, strict=True):
            for index, text in enumerate(cell):
                page.text(x, top + LEADING * (index + (2 - len(cell)) / 2), text)
    assert blocks(pdf, made(page)) == ["\t".join(" ".join(cell) for cell in row) for row in table]


def test_a_wide_space_in_a_wrapped_row_makes_no_cell():
    page = Page()
    for entry in ENTRIES[:3]:
        page.text(LEFT, page.y, "2021")
        page.paragraph(entry, x=LEFT + 45, width=64)
    first = "Sato, M. (2015). Ferns of the cisterns, wells and drains of small and old"
    page.line(first, gap=24).text(LEFT, page.y, "towns:")
    page.line("A survey. Fern Letters, 1, 2-3.", x=LEFT + 45)
    assert blocks(pdf, made(page))[-1] == f"{first} towns: A survey. Fern Letters, 1, 2-3."


def test_a_stretched_space_after_a_colon_makes_no_cell():
    page = Page()
    for name in ("Moss", "Fern", "Reed", "Rush"):
        page.text(LEFT, page.y, f"{name} on walls:")
        page.line("a survey", x=LEFT + 14 * CHARACTER + 12).line()
    assert blocks(pdf, made(page.paragraph(ENTRIES[0])))[0].startswith("Moss on walls: a survey")


def test_a_title_has_its_own_line_whether_it_is_short_or_fills_the_row():
    titles = [ENTRIES[0][43:104], "Why ferns avoid lime and what grows on the walls in the place of all those ferns"]
    titles.append("Slate Lichens")
    page = Page()
    for title in titles:
        page.line((title, "bold"), gap=6).line(("Journal of Damp Places, 2021", "italic"))
    assert blocks(pdf, made(page)) == [f"{title.strip()} / Journal of Damp Places, 2021" for title in titles]


@pytest.mark.parametrize("row_by_row", [False, True])
def test_two_columns_are_read_one_after_the_other(row_by_row):
    page = Page()
    for x, top, entries in ((60, 120, ENTRIES), (320, 124, ENTRIES[::-1])):
        page.y = top
        for entry in entries:
            page.paragraph(entry, x=x, width=38, gap=LEADING)
    if row_by_row:
        page.operators.sort(key=lambda operator: -float(operator.split(" Td")[0].split()[-1]))
    assert blocks(pdf, made(page)) == ENTRIES + ENTRIES[::-1]


def furnished(number):
    page = Page()
    page.text(LEFT, 40, "Ada Okafor, curriculum vitae")
    page.text(280, 760, f"Page {number} of 3")
    return page


def test_an_entry_goes_on_across_a_running_header_and_a_page_number():
    first, second, third = map(furnished, (1, 2, 3))
    cut = ENTRIES[1].index("there")
    first.paragraph(ENTRIES[0]).paragraph(ENTRIES[1][:cut], gap=6)
    second.paragraph(ENTRIES[1][cut:]).paragraph(ENTRIES[2], gap=6)
    data = made(first, second, third.paragraph(ENTRIES[3]))
    assert blocks(pdf, data) == ENTRIES
    assert read(pdf, data).meta == (("header", "Ada Okafor, curriculum vitae"),)
    assert [line.at.page for line in read(pdf, data).lines] == [1, 1, 1, 1, 2, 2, 2, 2, 3, 3]


def test_a_long_heading_at_the_top_of_a_page_is_no_part_of_the_entry_before():
    heading = "Discussion papers and papers that are still under review"
    first = Page().paragraph("[1] " + ENTRIES[0], hang=4)
    second = Page().line((heading, "bold"), x=LEFT + 4 * CHARACTER).paragraph("[2] " + ENTRIES[1], hang=4, gap=4)
    assert blocks(pdf, made(first, second)) == ["[1] " + ENTRIES[0], heading, "[2] " + ENTRIES[1]]


def test_a_hyphen_at_the_end_of_a_row_is_mended():
    rows = [
        "Okafor, A., Lind, J., Berg, K., Sato, M., Reyes, P., Quist, L., and Mor-",
        "dasini, C. (2021). The light of ferns on the northern walls, in a non-",
        "gray model. Journal of Damp Places, 12, 1-9, with a long supple-",
        "ment.",
    ]
    page = Page()
    for row in rows:
        page.line(row)
    (entry,) = blocks(pdf, made(page))
    assert all(word in entry.split() for word in ("Mordasini,", "non-gray", "supplement."))


def test_sizes_and_indents_are_relative_to_the_body():
    page = Page().line(("Papers", "bold", 15)).paragraph(ENTRIES[1], hang=5, gap=6)
    assert [(line.size, line.indent) for line in read(pdf, made(page)).lines] == [(1.5, 0), (1, 0), (1, 3)]


def test_a_point_on_a_timeline_is_no_bullet():
    page = Page()
    for year, title in (("2021", "Moss on the walls of harbour towns"), ("2019", "Why ferns avoid lime")):
        page.text(LEFT, page.y + 12, year)
        page.box(LEFT + 48, page.y + 6, 5, 5).line(title, x=LEFT + 60, gap=12).line("• Okafor, A.", x=LEFT + 60)
    assert [line.marker for line in read(pdf, made(page)).lines] == ["", "•", "", "•"]


@pytest.mark.parametrize("labels", [("M.P.A.", "B.S."), ("Present", "2016"), ("degree", "thesis")])
def test_the_margin_cells_of_two_rows_stay_apart(labels):
    rows = ["Study of moss on old walls, Harbour College", "Study of ferns on new roofs, Eastmoor University"]
    page = Page()
    for label, row in zip(labels, rows, strict=True):
        page.text(LEFT, page.y, label, "bold")
        page.line(row, x=150)
    page.paragraph(ENTRIES[0], gap=24)
    assert blocks(pdf, made(page))[:2] == [f"{label}\t{row}" for label, row in zip(labels, rows, strict=True)]


def test_a_venue_that_a_full_row_nearly_touches_stays_out_of_the_title():
    rows = ["Moss on the northern faces of old walls in three", "harbour towns and on the roofs of Northern", "Europe"]
    page = Page()
    page.text(page.text(LEFT, page.y, rows[0], "bold") + 12, page.y, "Fern Letters 2021")
    page.y += LEADING
    page.line((rows[1], "bold")).line((rows[2], "bold"))
    assert blocks(pdf, made(page)) == [" ".join(rows) + "\tFern Letters 2021"]


def test_rows_with_a_date_each_are_two_entries():
    page = Page()
    for row, date in (("Meeting of the Society for Mosses,", "Leeds 2023"), ("Colloquium,", "Oslo 2022")):
        page.text(LEFT, page.y, row)
        page.line(date, x=450)
    assert blocks(pdf, made(page)) == ["Meeting of the Society for Mosses,\tLeeds 2023", "Colloquium,\tOslo 2022"]


def test_threads_read_what_one_reads():
    data = made(Page().paragraph(ENTRIES[0]))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(blocks, [pdf] * 64, [data] * 64)) == [ENTRIES[:1]] * 64
