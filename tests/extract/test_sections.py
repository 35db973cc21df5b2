"""Which lines are headings, what they say of their lists, and which rows are no works of their own."""

import pytest

import cvformat
from cvformat.documents.document import Break, Document, Line
from cvformat.extract import read_cv
from cvformat.extract.structure.headings import Topic, read_heading
from cvformat.model import Location, Report, Span, Style, Text

TITLES = [
    "Moss growth on north walls of old churches",
    "Desiccation tolerance of cushion mosses in street canyons",
    "Spore traps that citizens can build at home",
]
PAPERS = [
    f"Okafor, A. N., & Lind, J. ({2023 - n}). {title}. *Journal of Urban Bryology*, {42 - n}(3), 201–215."
    for n, title in enumerate(TITLES)
]
LIST = "\n\n".join(PAPERS)
PLAIN = [paper.replace("*", "") for paper in PAPERS]


def parse(text, format="markdown"):
    return cvformat.parse(text, format)


def titles(text, format="markdown"):
    return [work.title.plain for work in parse(text, format).works]


def works_in(*lines):
    return read_cv(Document(lines=lines), Report(), details=False).works


def sections(*lines):
    return [(work.section, work.title.plain) for work in works_in(*lines)]


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Teaching Publications", Topic.PUBLICATIONS),
        ("Publications in Other Fields", Topic.PUBLICATIONS),
        ("Publications resulting from funded research", Topic.PUBLICATIONS),
        ("Articles on teaching", Topic.PUBLICATIONS),
        ("Papers with students", Topic.PUBLICATIONS),
        ("Publications Committee", Topic.SERVICE),
        ("Schools, workshops and conferences", Topic.TALKS),
        ("Papers under editorial review", Topic.PUBLICATIONS),
        ("Peer-Reviewed Articles for:", Topic.SERVICE),
        ("Theses Examined", Topic.SERVICE),
        ("Papers Read", Topic.TALKS),
        ("Scholarship and Awards", Topic.DISTINCTIONS),
        ("Reviews of my books", Topic.OTHER),
    ],
)
def test_the_kind_of_a_heading(heading, kind):
    assert read_heading(heading).kind is kind


@pytest.mark.parametrize(
    ("heading", "status"),
    [
        ("Revise & Resubmit", "submitted"),
        ("Articles and Chapters under Review", "submitted"),
        ("Publications and Work in Progress", ""),
    ],
)
def test_the_status_of_a_heading(heading, status):
    assert read_heading(heading).status == status


def test_papers_from_a_thesis_are_no_theses():
    assert read_heading("Publications from my doctoral thesis").types == ()


def test_an_empty_list_gives_the_next_no_status():
    works = parse(f"## Publications\n\n### Accepted\n\n### Published\n\n{LIST}").works
    assert [work.status for work in works] == ["", "", ""]


@pytest.mark.parametrize(
    "above",
    [
        "**Publications**\n\n**† = student supervised**\n\n**Under review**",
        "**Employment**\n\nLeeds\n\n***Visiting positions***\n\nLund\n\n**Books**\n\n**Under review**",
        "## Papers\n\n### Large Language Models",
    ],
)
def test_a_list_is_found_below(above):
    assert titles(f"{above}\n\nOkafor, A. N., & Lind, J. “{TITLES[0]}.” Under review.") == TITLES[:1]


def test_the_owners_papers_are_found_under_the_name_of_a_field():
    assert titles(f"# Ada Okafor\n\n## Quantum Computing\n\n{PAPERS[0]}") == TITLES[:1]


def test_a_long_heading_ends_the_publications():
    projects = "### Main projects I currently take part in\n\n- WALLS (PI): Living walls for cooler city streets"
    assert titles(f"### Publications\n\n{LIST}\n\n{projects}") == TITLES


@pytest.mark.parametrize(
    "below",
    [
        "**Highlights**\n\n- Growth is fastest on limestone.\n- First census of its kind in Europe.",
        "Also presented at the 27th Annual Conference of the Moss Society, Florence, 12-14 September 2013",
        "<table><tr><td>Urban ecology<td>Cushion mosses<td>Citizen science</table>",
    ],
)
def test_what_follows_each_entry_is_no_work(below):
    entries = "".join(f"{paper}\n\n{below}\n\n" for paper in PAPERS)
    assert titles(f"**Publications**\n\n{entries}") == TITLES


def test_a_title_below_the_authors_and_the_journal():
    entries = (f"Okafor, A.; Lind, J. Oikos, Volume 1{at}, 3–9, 2021  \n{title}" for at, title in enumerate(TITLES))
    assert titles("# Ada Okafor\n\n## Publications\n\n" + "\n\n".join(entries)) == list(TITLES)


def test_a_count_is_no_work():
    assert titles(f"## Publications\n\n**Mosses and lichens of old towns** 7 papers\n\n{LIST}") == TITLES


def test_a_card_is_one_entry():
    cards = "".join(
        f"<div><div><div>A. Okafor, J. Lind, W. Zhao</div><div>April {2023 - n}</div></div><h3>{title}</h3></div>"
        for n, title in enumerate(TITLES)
    )
    works = parse(f"<h1>Publications</h1><div>{cards}</div>", "html").works
    assert [len(work.authors) for work in works] == [3, 3, 3]


def test_a_bold_journal_that_wraps_is_no_heading():
    first = Text(f"Okafor, A. (2021). {TITLES[0]}. The Moss", (Span(63, 71, Style.BOLD),))
    second = Text("Journal. 46", (Span(0, 7, Style.BOLD),))
    lines = Line(text=Text("Publications"), heading=1), Line(text=first), Line(text=second, start=Break.WRAP)
    assert sections(*lines, Line(text=Text(PLAIN[1]))) == [("Publications", title) for title in TITLES[:2]]


def test_margin_headings_with_a_gap_between_them_are_two():
    interests = Text("Research Interests\tMosses and lichens", (Span(0, 18, Style.BOLD),))
    papers = Text(f"Publications\t{PLAIN[0]}", (Span(0, 12, Style.BOLD),))
    assert sections(Line(text=interests), Line(text=papers, gap=1.3)) == [("Publications", TITLES[0])]


def test_an_unknown_macro_for_publications_sets_one_entry_each():
    entries = "\n".join("\\cvpublication{" + paper.replace("&", "and").replace("*", "") + "}" for paper in PAPERS)
    assert titles(f"\\section{{Publications}}\n{entries}", "latex") == TITLES


@pytest.mark.parametrize(
    ("text", "format", "given", "family"),
    [
        ("\\title{Ada Okafor}\\author{}\\begin{document}\\maketitle Leeds\\end{document}", "latex", "Ada", "Okafor"),
        ('---\ntitle: CV\ndescription: "The CV of Ada Okafor"\n---\n# Education\n\nLeeds', "markdown", "Ada", "Okafor"),
        ("# Ana Soto M.\n\nLeeds", "markdown", "Ana", "Soto"),
        (
            "# J. Robert Lind\n\nLind, J. Robert (2020)\n\nZhao and J. Robert Lind (2021)",
            "markdown",
            "J. Robert",
            "Lind",
        ),
        ("# Rui dos Santos Lima\n\nLima, R. (2020)\n\nLima, R. (2021)", "markdown", "Rui dos Santos", "Lima"),
    ],
)
def test_the_owner(text, format, given, family):
    name = parse(text, format).person.name
    assert (name.given, name.family) == (given, family)


def test_two_backslashes_end_a_line_as_in_kramdown():
    entries = "".join(f"{title} \\\\\nAda Okafor, Jon Lind, Wei Zhao\n\n" for title in TITLES)
    works = parse(f"# Publications\n\n{entries}").works
    assert [work.origins[0].text for work in works] == [f"{title}\nAda Okafor, Jon Lind, Wei Zhao" for title in TITLES]


def test_dated_news_are_no_works():
    news = "".join(f"1/{n + 1}/2024 New preprint: {title}, arXiv:2401.0123{n}\n\n" for n, title in enumerate(TITLES))
    assert titles(f"# Ada Okafor\n\n## From the lab\n\n{news}") == []


def test_a_page_that_a_script_reveals_is_read():
    items = "".join(f"<li>{paper.replace('*', '')}" for paper in PAPERS)
    assert titles(f"<style>body {{ visibility: hidden }}</style><body><ul>{items}</ul></body>", "html") == TITLES


def test_a_text_block_in_front_matter_is_read():
    block = "".join(f"        {paper}\n\n" for paper in PAPERS)
    page = f"---\nsections:\n  - block: markdown\n    content:\n      title: Papers\n      text: |-\n{block}---\n"
    works = parse(page).works
    assert [(work.title.plain, work.origins[0].at.line) for work in works] == list(zip(TITLES, (7, 9, 11), strict=True))


def test_a_listing_in_front_matter_is_read():
    items = "".join(f'    - title: "{title}"\n      journal: Moss Letters\n      date: 2023-12\n' for title in TITLES)
    works = parse(f"---\ntitle: Publications\nlisting:\n  contents:\n{items}    - title: About me\n---\n").works
    assert [(work.title.plain, work.year) for work in works] == [(title, 2023) for title in TITLES]


def test_plain_headings_in_the_margin_end_the_publications():
    rows = ("Education\tPh.D., Leeds", f"Publications\t{PLAIN[0]}", "Teaching\tBotany for beginners")
    assert sections(*(Line(text=Text(row), gap=1) for row in rows)) == [("Publications", TITLES[0])]


def test_a_footnote_does_not_cut_an_entry():
    first = Line(text=Text("Okafor, A. N., & Lind, J. (2023). Moss growth on north"), at=Location(page=1))
    note = Line(text=Text("* denotes a student"), at=Location(page=1), size=0.8, gap=2)
    rest = Line(text=Text("walls of old churches. Moss Letters, 42(3), 201-215."), at=Location(page=2))
    lines = Line(text=Text("Publications"), heading=1), Line(text=Text(PLAIN[1])), first, note, rest
    assert [work.title.plain for work in works_in(*lines)] == [TITLES[1], TITLES[0]]


def test_a_teaser_is_no_work():
    cards = "".join(
        f"<div><h3><a href='/book{n}'>{title}</a></h3><p><b>Published:</b> May 23, {2023 - n}"
        "<p>What survives of a forest after the city has come? <a href='/more'>Read more</a></div>"
        for n, title in enumerate(TITLES)
    )
    assert titles(f"<h2>Books</h2>{cards}", "html") == TITLES


def test_a_margin_heading_may_end_on_the_next_line():
    cut = PLAIN[0].index("Journal")
    first = styled(f"Refereed Journal\t{PLAIN[0][:cut].strip()}", Style.BOLD, 16, gap=1)
    second = styled(f"Articles\t{PLAIN[0][cut:]}", Style.BOLD, 8, start=Break.WRAP)
    lines = (
        styled("Education\tPh.D., Leeds", Style.BOLD, 9),
        first,
        second,
        Line(text=Text(PLAIN[1]), indent=9, gap=0.5),
    )
    assert sections(*lines) == [("Refereed Journal Articles", title) for title in TITLES[:2]]


def test_a_margin_heading_with_other_words_ends_the_publications():
    rows = ("Education\tPh.D., Leeds", f"Publications\t{PLAIN[0]}", "Herbarium Projects\tThe Moss Atlas")
    assert sections(*(Line(text=Text(row), gap=1) for row in rows)) == [("Publications", TITLES[0])]


def test_a_plain_cell_ends_the_works_that_a_plain_cell_heads():
    rows = (f"Publications\t{PLAIN[0]}", "Program Committee\tMOSS 2021")
    assert sections(*(Line(text=Text(row), start=Break.ITEM) for row in rows)) == [("Publications", TITLES[0])]


@pytest.mark.parametrize("heading", ["Ph.D. Scholarship", "Student Chapter President", "Textbook Review Panel"])
def test_a_word_for_works_within_the_name_of_something_else(heading):
    assert read_heading(heading).kind is not Topic.PUBLICATIONS


def test_a_dissertation_under_its_own_heading_is_a_work():
    text = f"# Ada Okafor\n\n## Teaching\n\nBotany\n\n## Dissertation\n\n*{TITLES[0]}*\n\n## Skills\n\nMicroscopy"
    assert [(work.title.plain, work.type) for work in parse(text).works] == [(TITLES[0], "thesis")]


def test_a_list_of_other_peoples_papers_holds_no_works():
    others = "\n".join(
        f"{n}. Brandt, I., & Zhao, W. (2024). Lichens of harbour wall number {n}. *Moss Letters*, {n}(1), 1–9."
        for n in range(1, 10)
    )
    assert titles(f"# Ada Okafor\n\n## Publications\n\n{LIST}\n\n## Papers that build upon mine\n\n{others}") == TITLES


@pytest.mark.parametrize(
    "line",
    [
        "© Copyright 2025 Ada Okafor",
        "Posted on Mon 17 July 2017 in misc",
        "† = Masters student; ‡ = visiting student",
        "ResearchGate | www.example.org/profile/Ada_Okafor",
    ],
)
def test_the_furniture_of_a_page_is_no_work(line):
    assert titles(f"## Publications\n\n{LIST}\n\n{line}") == TITLES


def test_a_role_in_the_margin_keeps_the_year_above_it():
    rows = (f"2023\tFirst author\t{TITLES[0]}. Oikos 3, 1-9.", f"Contributor\t{TITLES[1]}. Oikos 4, 5-8.")
    works = works_in(
        Line(text=Text("Publications"), heading=1), *(Line(text=Text(row), start=Break.ITEM) for row in rows)
    )
    assert [(work.title.plain, work.year) for work in works] == [(title, 2023) for title in TITLES[:2]]


@pytest.mark.parametrize("cells", ["re\t12.\t", "2023\t• "])
def test_a_marker_after_a_margin_is_no_part_of_the_title(cells):
    lines = Line(text=Text("Publications"), heading=1), Line(text=Text(f"{cells}{TITLES[0]}. Oikos 3, 1-9."))
    assert sections(*lines) == [("Publications", TITLES[0])]


def styled(text, style, end=None, **fields):
    return Line(text=Text(text, (Span(0, end or len(text), style),)), at=Location(), **fields)


def test_an_outline_number_is_no_part_of_a_heading():
    talk = Line(text=Text(f"“{TITLES[1]}”, Northgate Botanical Society, May 2022."))
    lines = (
        styled("4.1\tJournal Articles", Style.BOLD),
        Line(text=Text(PLAIN[0])),
        styled("4.2\tInvited Talks", Style.BOLD),
    )
    assert sections(*lines, talk) == [("Journal Articles", TITLES[0])]


def test_a_cell_beside_the_heading_of_the_works_does_not_hide_it():
    heading = styled("Publications (authors in alphabetical order)\tGoogle Scholar", Style.SMALL_CAPS, gap=1)
    prize = Line(text=Text("Young Botanist Medal, 2019"))
    works = works_in(styled("Awards", Style.SMALL_CAPS, size=1.2), prize, heading, Line(text=Text(PLAIN[0])))
    assert [work.title.plain for work in works] == TITLES[:1]


def test_a_margin_heading_counts_among_others_although_it_lost_their_look():
    rows = (("Education", "Ph.D., Leeds"), ("Awards", "Young Botanist Medal"), ("Articles", PLAIN[0]))
    lines = [styled(f"{word}\t{rest}", Style.SMALL_CAPS, len(word), gap=1) for word, rest in rows]
    plain = Line(text=Text("Teaching Experience\tBotany for beginners, Eastmoor College, 2020"), gap=1)
    assert sections(*lines, plain) == [("Articles", TITLES[0])]


def test_an_entry_does_not_end_within_italics():
    first = "“Moss on walls”, with J. Lind (2008), in Papers for the 2009 Legislative"
    lines = (
        Line(text=Text(first, (Span(first.index("Papers"), len(first), Style.ITALIC),)), at=Location()),
        styled("Session, Policy Center, University of Eastmoor (2009).", Style.ITALIC, 7, start=Break.WRAP),
    )
    assert sections(Line(text=Text("Publications"), heading=1), *lines) == [("Publications", "Moss on walls")]


def test_titles_in_quotes_under_research_are_works():
    items = f"- “{TITLES[0]}”\n- “{TITLES[1]}” with Jonas Lind and Wei Zhao\n- “{TITLES[2]}”\n"
    assert titles(f"# Ada Okafor\n\n## Research\n\n{items}\n## Teaching\n\nBotany 101") == TITLES


def test_a_heading_may_run_into_its_first_entry():
    text = f"## Publications\n\n*Book chapters*\n\n{PAPERS[0]}\n\n*Journal articles* {PAPERS[1]}\n\n{PAPERS[2]}"
    works = parse(text).works
    assert [work.section for work in works] == ["Book chapters", "Journal articles", "Journal articles"]
    assert works[1].authors[0].name.family == "Okafor"


def test_a_length_in_true_units_is_no_text():
    body = "\n\n".join(f"\\hangindent=1 true cm {paper.replace('&', 'and').replace('*', '')}" for paper in PAPERS)
    works = parse(f"\\section{{Publications}}\n{body}", "latex").works
    assert [str(work.authors[0].name.family) for work in works] == ["Okafor"] * 3


@pytest.mark.parametrize("numbers", [(1, 2, 3), (12, 11, 10)])
def test_bare_numbers_that_count_the_entries_are_no_part_of_them(numbers):
    entries = (f"{n} {title}, with J. Lind, Oikos 3, 1-9 (2020)." for n, title in zip(numbers, TITLES, strict=True))
    assert titles("Publications\n\n" + "\n\n".join(entries), "text") == TITLES


def test_a_number_that_counts_nothing_stays_in_its_title():
    typed = ["10 reasons to leave the moss on your roof", *TITLES[1:]]
    entries = (f"{title}, with J. Lind, Oikos 3, 1-9 (2020)." for title in typed)
    assert titles("Publications\n\n" + "\n\n".join(entries), "text") == typed


def test_the_last_word_of_a_remark_is_no_heading():
    remark = styled("This was chosen for a talk at the Moss Meeting out of more than 1,400", Style.ITALIC)
    lines = styled("Publications", Style.BOLD), Line(text=Text(PLAIN[0])), remark, styled("submissions", Style.ITALIC)
    assert sections(*lines, Line(text=Text(PLAIN[1]))) == [("Publications", title) for title in TITLES[:2]]


def test_reviews_by_many_authors_are_articles():
    survey = PAPERS[0].replace("Okafor, A. N., &", "Okafor, A. N., Zhao, W., &")
    short = PAPERS[1].replace("201–215", "201–202")
    works = parse(f"# Publications\n\n## Reviews\n\n{survey}\n\n{short}").works
    assert [work.type.value for work in works] == ["article-journal", "review-book"]


def test_an_abstract_right_below_its_title_does_not_hide_it():
    sentence = "we counted the cushions on ninety walls of the town over ten dry summers and found that"
    lines = (
        styled(f"{TITLES[1]} (with J. Lind) - submitted", Style.BOLD, len(TITLES[1])),
        *(Line(text=Text(text), at=Location(), start=Break.WRAP) for text in (sentence.capitalize(), *[sentence] * 5)),
    )
    assert sections(Line(text=Text("Working Papers"), heading=1), *lines) == [("Working Papers", TITLES[1])]


def test_working_papers_do_not_take_the_status_of_the_list_above():
    drafts = [f"Okafor, A. N., & Lind, J. {title}." for title in TITLES]
    works = parse(f"## Papers Under Review\n\n{drafts[0]}\n\n### Working Papers\n\n{drafts[1]}").works
    assert [work.status for work in works] == ["submitted", ""]


def test_a_short_heading_above_its_book_is_a_title():
    typed = [*TITLES, "Moss on the roofs of northern towns", "»Moose«"]
    cards = "".join(
        f"<h4>{title}</h4><p><i>In: Handbuch der Mauern</i><br>Hg. von Jonas Lind<br>Köln: Farn 2015, S. 9-24.</p>"
        for title in typed
    )
    assert [title.strip("»«") for title in titles(f"<h3>Aufsätze</h3>{cards}", "html")][-1] == "Moose"


def test_colours_of_a_terminal_are_no_text():
    assert parse(f"Publications\n\n\x1b[1m{PAPERS[0]}\x1b[0m", "text").works[0].authors[0].name.family == "Okafor"
