"""Whole CVs: what is a section, an entry and a work, and what must make no difference."""

import contextlib
import io
import textwrap

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cvformat

# Text before the journal, the journal, and text after it.
PAPERS = [
    (
        "Okafor, A. N., & Lind, J. (2023). Moss growth on north walls: a ten-year census. ",
        "Journal of Urban Bryology",
        ", 42(3), 201–215.",
    ),
    (
        "Zhao, W., Okafor, A. N., & de Meer, P. (2021). Desiccation tolerance of cushion mosses in street canyons. ",
        "Annals of Applied Lichenology",
        ", 17(2), 88–97.",
    ),
    (
        "Lind, J., & Okafor, A. N. (2018). Spore traps that citizens can build. ",
        "Field Methods Quarterly",
        ", 8(1), 12–19.",
    ),
]
PLAIN = ["".join(parts) for parts in PAPERS]
TITLES = [
    "Moss growth on north walls: a ten-year census",
    "Desiccation tolerance of cushion mosses in street canyons",
    "Spore traps that citizens can build",
]
GRANT = "Green Cities Fund, “Living walls for cooler streets”, PI, $310,000, 2022–2025."


def titles(text, format="markdown"):
    return [work.title.plain for work in cvformat.parse(text, format).works]


def as_markdown():
    items = "".join(f"1. {before}*{journal}*{after}\n" for before, journal, after in PAPERS)
    return f"# Ada Okafor\n\n## Publications\n\n{items}\n## Grants\n\n{GRANT}\n"


def as_html():
    items = "".join(f"<li>{before.replace('&', '&amp;')}<i>{journal}</i>{after}" for before, journal, after in PAPERS)
    return f"<h1>Ada Okafor</h1><h2>Publications</h2><ol>{items}</ol><h2>Grants</h2><p>{GRANT}"


def as_latex():
    items = "".join(f"\\item {before}\\emph{{{journal}}}{after}\n" for before, journal, after in PAPERS)
    body = f"\\section*{{Publications}}\n\\begin{{enumerate}}\n{items}\\end{{enumerate}}\n\\section*{{Grants}}\n{GRANT}"
    body = body.replace("&", "\\&").replace("$", "\\$")
    return f"\\documentclass{{article}}\\begin{{document}}{{\\Huge Ada Okafor}}\n{body}\\end{{document}}"


def as_docx():
    document = docx.Document()
    document.add_heading("Ada Okafor", 1)
    document.add_heading("Publications", 2)
    for before, journal, after in PAPERS:
        paragraph = document.add_paragraph(before, "List Number")
        paragraph.add_run(journal).italic = True
        paragraph.add_run(after)
    document.add_heading("Grants", 2)
    document.add_paragraph(GRANT)
    document.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(("format", "make"), [("html", as_html), ("latex", as_latex), ("docx", as_docx)])
def test_the_same_cv_in_any_format_gives_equal_works(format, make):
    assert titles(as_markdown()) == TITLES
    assert cvformat.parse(make(), format).works == cvformat.parse(as_markdown(), "markdown").works


@pytest.mark.parametrize("width", [45, 60, 72, 100])
@pytest.mark.parametrize(
    ("marker", "between"), [("{}. ", "\n"), ("[{}] ", "\n"), ("- ", "\n"), ("{}) ", "\n\n"), ("", "\n\n")]
)
def test_rewrapping_and_renumbering_change_nothing(width, marker, between):
    entries = [
        textwrap.fill(
            marker.format(9 - number) + entry, width, subsequent_indent=" " * len(marker), break_on_hyphens=False
        )
        for number, entry in enumerate(PLAIN)
    ]
    works = cvformat.parse("PUBLICATIONS\n\n" + between.join(entries), "text").works
    assert [work.title.plain for work in works] == TITLES
    assert works == cvformat.parse("PUBLICATIONS\n\n" + "\n\n".join(PLAIN), "text").works


def test_a_bare_list_needs_no_heading_and_gives_its_owner():
    record = cvformat.parse("\n".join(PLAIN), "text")
    assert [work.title.plain for work in record.works] == TITLES
    assert record.person.name.family == "Okafor"


def test_a_frequent_co_author_is_not_taken_for_the_owner():
    entries = [f"- “{title}” (with Jonas Lind). *Urban Bryology* 4(2): 1–9. 2020." for title in TITLES]
    assert cvformat.parse("## Publications\n\n" + "\n".join(entries), "markdown").person.name is None


def test_cards_keep_their_details_and_the_year_above_them():
    cards = [
        f"**{title}**<br>Wei Zhao, Ada Okafor<br>*Journal of Urban Bryology*\n\n"
        "We show that walls which face north hold more species, and we explain why this is so.\n\n"
        f"[pdf](https://example.org/{number}.pdf)\n"
        for number, title in enumerate(TITLES)
    ]
    text = "# Publications\n\nSee my Google Scholar page for a full list.\n\n"
    text += f"## 2023\n\n{cards[0]}\n{cards[1]}\n## 2021\n\n{cards[2]}\nBack to top\n"
    works = cvformat.parse(text, "markdown").works
    assert [(work.title.plain, work.year) for work in works] == list(zip(TITLES, (2023, 2023, 2021), strict=True))
    assert [work.links[0].url for work in works] == [f"https://example.org/{number}.pdf" for number in range(3)]


def test_a_list_of_bare_titles():
    text = "# Ada Okafor\n\n## Work in progress\n\n" + "\n".join(f"- {title}" for title in TITLES)
    works = cvformat.parse(text, "markdown").works
    assert [(work.title.plain, work.status, work.authors[0].name.family) for work in works] == [
        (title, "in preparation", "Okafor") for title in TITLES
    ]


@pytest.mark.parametrize(
    "line",
    ["*Journal of Mosses, 52 (2022), 317–340. arXiv:2004.00001, Journal*", "\\* *Senior author*", "*Under review*"],
)
def test_a_line_of_an_entry_does_not_end_the_section(line):
    text = "## Education\n\nPhD\n\n## Teaching\n\nBotany\n\n"
    text += f"## Conference papers\n\n1. {PLAIN[0]}<br>{line}\n2. {PLAIN[1]}\n"
    assert [work.section for work in cvformat.parse(text, "markdown").works] == ["Conference papers"] * 2


@pytest.mark.parametrize("heading", ["Grants", "Peer reviews", "Theses supervised", "Teaching", "Media coverage"])
def test_other_lists_hold_no_works(heading):
    other = "Ines Brandt, “Lichens of the harbour wall”, University of Eastmoor, 2021."
    text = f"## Publications\n\n- {PLAIN[0]}\n\n## {heading}\n\n- {other}\n"
    assert titles(text) == TITLES[:1]


def test_references_under_a_misread_heading_are_rescued():
    assert titles("# Ada Okafor\n\n## Awards\n\n" + "\n".join(f"- {entry}" for entry in PLAIN)) == TITLES


def test_a_page_about_one_work():
    page = "Mosses of the built environment\n\nAuthors\nOkafor, Ada\n\n"
    page += "Abstract\nWalls are cliffs.\n\nType\nDissertation\n\nDate\n2015-09\n"
    (work,) = cvformat.parse(page, "text").works
    assert (work.type, work.title.plain, work.abstract.plain) == (
        "thesis",
        "Mosses of the built environment",
        "Walls are cliffs.",
    )
    assert (work.issued.year, work.issued.month) == (2015, 9)


def test_only_the_entry_that_lacks_what_the_others_have_is_doubted():
    undated = "Okafor, A. N., & Zhao, W. Liverworts of railway cuttings. Journal of Urban Bryology, 40(1), 5–9."
    works = cvformat.parse("Publications\n\n" + "\n\n".join([*PLAIN, undated]), "text").works
    assert [work.review for work in works] == [(), (), (), ("no year",)]


WORDS = "Publications Talks Okafor, A. and with et al. In: (2020) 12(3):1-9 doi:10.5555/a Patent Review of 2019 林"
PIECES = [*WORDS.split(), *"“ ” ( ) [ ] * ** _ , . ; - 1. ## 《".split(), "\n", "\n\n", "\t"]


@settings(max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["text", "markdown", "references"]))
def test_any_text_gives_a_result_or_a_clear_error(pieces, format):
    with contextlib.suppress(cvformat.CvformatError):
        for work in cvformat.parse("Publications\n\n" + " ".join(pieces), format, talks=True).works:
            assert work.title.plain == work.title.plain.strip()


def test_a_page_that_holds_only_bibtex_is_read_as_such():
    entries = "".join(
        f"@article{{k{n},\n  author = {{Ada Okafor}},\n  title = {{{title}}},\n"
        "  journal = {Oikos},\n  year = 2020\n}\n"
        for n, title in enumerate(TITLES)
    )
    works = cvformat.parse(f"<h1>Publications</h1><pre>{entries}</pre>", "html").works
    assert [(work.title.plain, work.venue.plain, work.year) for work in works] == [(t, "Oikos", 2020) for t in TITLES]


def test_a_badge_is_no_part_of_the_title():
    cards = "".join(
        f'<div><div>{title} <span class="badge">Forthcoming</span></div><div>Okafor, A., & Lind, J.</div>'
        "<div>Journal of Urban Bryology</div></div>"
        for title in TITLES
    )
    assert titles(f"<h2>Publications</h2>{cards}", "html") == TITLES


def test_a_year_may_be_the_marker_of_its_item():
    items = "".join(
        f"<li style=\"list-style-type: '2018 '\">A. Okafor. {title}. <i>Oikos</i>.</li>" for title in TITLES
    )
    assert [work.year for work in cvformat.parse(f"<h2>Publications</h2><ul>{items}</ul>", "html").works] == [2018] * 3


def test_a_paper_that_was_presented_and_can_be_read_is_no_talk():
    items = "".join(
        f"- A. Okafor and J. Lind, [{title}](moss.pdf), presented at MOSS 2011, Pasadena, CA, December 2011.\n"
        for title in TITLES
    )
    assert titles(f"## Publications\n\n{items}") == TITLES


def test_the_owner_may_sign_with_initials():
    text = "# Ada Okafor\n\n## Publications\n\n" + "".join(
        f"- AO and J. Lind, {title}, *Oikos* 3, 1-9 (2020)\n" for title in TITLES
    )
    assert [[each.name.family for each in work.authors] for work in cvformat.parse(text, "markdown").works] == [
        ["Okafor", "Lind"]
    ] * 3


@pytest.mark.parametrize(
    "entry",
    [
        "[{}](moss.pdf)",
        "**{}** (Latest version can be found here)\n\n" + "we counted the cushions on the walls and " * 12,
    ],
)
def test_a_draft_whose_title_is_a_sentence_is_a_work(entry):
    title = "Mosses are less likely to grow on walls that face south: Field evidence from ninety churches"
    assert titles(f"## Working Papers\n\n{entry.format(title)}\n\n[{TITLES[1]}](b.pdf)\n\nwith Jonas Lind")[0] == title
