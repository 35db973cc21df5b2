"""The CSL engine on small styles. Expected values are the examples and rules of the CSL 1.0.2 specification."""

import json

import pytest

import cvformat

ADA, JONAS, WEI = (
    {"family": family, "given": given} for given, family in (("Ada N.", "Okafor"), ("Jonas", "Lind"), ("Wei", "Zhao"))
)
TITLE = '<text variable="title"/>'
YEAR = '<date variable="issued"><date-part name="year"/></date>'
SHORT_CITE = f'<names variable="author"><name form="short"/></names>{YEAR}'


def issued(*days):
    return {"issued": {"date-parts": list(days)}}


def names(options="", inside=""):
    return f'<names variable="author"><name {options}/>{inside}</names>'


@pytest.fixture
def printed(tmp_path):
    """The lines that a layout gives for the items."""

    def run(layout, *items, root="", section="", sort="", citation="", locale=None, to="text"):
        style = tmp_path / "style.csl"
        style.write_text(
            f'<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0" {root}>'
            f"<citation {citation}><layout>{SHORT_CITE}</layout></citation>"
            f"<bibliography {section}><sort>{sort}</sort><layout>{layout}</layout></bibliography></style>",
            "utf-8",
        )
        data = [{"id": f"w{index}", "type": "book"} | item for index, item in enumerate(items)]
        output = cvformat.render(cvformat.parse(json.dumps(data), "csl-json"), style=style, locale=locale, to=to)
        assert not output.diagnostics
        return output.text.splitlines()

    return run


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "Ada N. Okafor, Jonas Lind, Wei Zhao"),
        ('and="text"', "Ada N. Okafor, Jonas Lind, and Wei Zhao"),
        ('and="symbol" delimiter-precedes-last="never" form="short"', "Okafor, Lind & Zhao"),
        ('initialize-with=". " name-as-sort-order="first"', "Okafor, A. N., J. Lind, W. Zhao"),
        ('initialize-with="" name-as-sort-order="all" sort-separator=" "', "Okafor AN, Lind J, Zhao W"),
        ('form="short" et-al-min="3" et-al-use-first="1"', "Okafor et al."),
        ('form="short" et-al-min="3" et-al-use-first="2"', "Okafor, Lind, et al."),
        ('form="short" et-al-min="3" et-al-use-first="1" et-al-use-last="true"', "Okafor, … Zhao"),
        ('form="count"', "3"),
    ],
)
def test_name_lists(printed, options, expected):
    assert printed(names(options), {"author": [ADA, JONAS, WEI]}) == [expected]


@pytest.mark.parametrize(
    ("root", "name", "expected"),
    [
        ("", {"given": "Jean-Luc", "family": "Roy"}, "Roy, J.-L."),
        ('initialize-with-hyphen="false"', {"given": "Jean-Luc", "family": "Roy"}, "Roy, J.L."),
        ("", {"given": "Piet", "family": "van Mos"}, "Mos, P. van"),
        ('demote-non-dropping-particle="never"', {"given": "Piet", "family": "van Mos"}, "van Mos, P."),
        ("", {"given": "Sam", "family": "Reed", "suffix": "III"}, "Reed, S., III"),
        ("", {"given": "太郎", "family": "山田"}, "山田太郎"),
        ("", {"literal": "Wall Survey Group"}, "Wall Survey Group"),
    ],
)
def test_name_parts(printed, root, name, expected):
    assert printed(names('initialize-with="." name-as-sort-order="all"'), {"author": [name]}, root=root) == [expected]


def test_a_cut_list_ends_in_the_et_al_of_the_locale(printed):
    item = {"author": [ADA, JONAS], "custom": {"truncated": True}}
    assert printed(names('form="short" and="text"'), item) == ["Okafor, Lind, et al."]
    assert printed(names('form="short" and="text"'), item, locale="de-DE") == ["Okafor, Lind, u.\xa0a."]


def test_a_substitute_is_not_printed_again(printed):
    layout = names(inside=f"<substitute>{TITLE}</substitute>") + '<text variable="title" prefix=": "/>'
    assert printed(layout, {"title": "Moss"}, {"title": "Fern", "author": [WEI]}) == ["Moss", "Wei Zhao: Fern"]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("complete-all", ["Okafor, Lind", "x", "Okafor, Zhao"]),
        ("complete-each", ["Okafor, Lind", "x, x", "Okafor, Zhao"]),
        ("partial-each", ["Okafor, Lind", "x, x", "x, Zhao"]),
        ("partial-first", ["Okafor, Lind", "x, Lind", "x, Zhao"]),
    ],
)
def test_repeated_authors(printed, rule, expected):
    items = [{"author": people} for people in ([ADA, JONAS], [ADA, JONAS], [ADA, WEI])]
    section = f'subsequent-author-substitute="x" subsequent-author-substitute-rule="{rule}"'
    assert printed(names('form="short"'), *items, section=section) == expected


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        (issued([2008, 5, 1]), "1 May 2008"),
        (issued([2008, 5, 1], [2008, 5, 4]), "1–4 May 2008"),
        (issued([2008, 5], [2008, 7]), "May–July 2008"),
        (issued([2008, 5], [2009, 6]), "May 2008–June 2009"),
        ({"issued": {"date-parts": [[2008]], "season": 4}}, "Winter 2008"),
        ({"issued": {"literal": "Michaelmas term"}}, "Michaelmas term"),
    ],
)
def test_dates(printed, date, expected):
    assert printed('<date variable="issued" form="text"/>', date, locale="en-GB") == [expected]


@pytest.mark.parametrize(
    ("page_format", "expected"),
    [
        ("expanded", ["42–45", "321–328", "100–104", "101–108", "1496–1504"]),
        ("minimal", ["42–5", "321–8", "100–4", "101–8", "1496–504"]),
        ("minimal-two", ["42–45", "321–28", "100–04", "101–08", "1496–504"]),
        ("chicago-15", ["42–45", "321–28", "100–104", "101–8", "1496–1504"]),
        ("chicago-16", ["42–45", "321–28", "100–104", "101–8", "1496–504"]),
    ],
)
def test_page_ranges(printed, page_format, expected):
    items = [{"page": pages} for pages in ("42-45", "321-28", "100-104", "101-108", "1496-1504")]
    assert printed('<text variable="page"/>', *items, root=f'page-range-format="{page_format}"') == expected


def test_ordinals_and_plural_labels(printed):
    editions = [{"edition": edition} for edition in ("1", "2", "11", "23", "Revised")]
    assert printed('<number variable="edition" form="ordinal"/>', *editions) == "1st 2nd 11th 23rd Revised".split()
    layout = '<label variable="page" form="short" suffix=" "/><text variable="page"/>'
    assert printed(layout, {"page": "7"}, {"page": "7-9"}) == ["p. 7", "pp. 7–9"]


def test_title_case_spares_stop_words_capitals_and_other_languages(printed):
    items = (
        {"title": 'the pH of moss: a study in <span class="nocase">de novo</span> growth'},
        {"title": "das Moos an der wand", "language": "de"},
    )
    assert printed('<text variable="title" text-case="title"/>', *items) == [
        "The pH of Moss: A Study in de novo Growth",
        "das Moos an der wand",
    ]


@pytest.mark.parametrize(
    ("title", "locale", "expected"),
    [
        ("Moss", "en-US", "“Moss.”"),
        ("Moss", "en-GB", "‘Moss’."),
        ("Moss?", "en-US", "“Moss?”"),
        ('Why "green" isn\'t', "en-US", "“Why ‘green’ isn’t.”"),
    ],
)
def test_quotes_nest_and_punctuation_merges(printed, title, locale, expected):
    assert printed('<text variable="title" quotes="true" suffix="."/>', {"title": title}, locale=locale) == [expected]


def test_italics_within_italics_are_upright(printed):
    lines = printed('<text variable="title" font-style="italic"/>', {"title": "On <i>Bryum</i> mats"}, to="html")
    assert "<i>On </i>Bryum<i> mats</i>" in lines[2]


def test_a_group_of_empty_variables_vanishes_with_its_terms(printed):
    layout = f'{TITLE}<group prefix=" " delimiter=" "><text term="in"/><text variable="container-title"/></group>'
    assert printed(layout, {"title": "A"}, {"title": "B", "container-title": "C"}) == ["A", "B in C"]


def test_sorting_ignores_accents_and_puts_empty_values_last(printed):
    items = [{"title": "Zebra"} | issued([2020]), {"title": "Undated"}, {"title": "Émile"} | issued([2020])]
    items.append({"title": "Yew"} | issued([2021]))
    sort = '<key variable="issued" sort="descending"/><key variable="title"/>'
    assert printed(TITLE, *items, sort=sort) == ["Yew", "Émile", "Zebra", "Undated"]


def test_year_suffixes_follow_the_order_of_the_list(printed):
    items = [{"author": [who], "title": title} | issued([2019]) for who, title in ((ADA, "C"), (ADA, "A"), (WEI, "B"))]
    lines = printed(
        TITLE + YEAR, *items, sort='<key variable="title"/>', citation='disambiguate-add-year-suffix="true"'
    )
    assert lines == ["A2019a", "B2019", "C2019b"]


def test_given_names_that_tell_citations_apart_are_in_the_list(printed):
    items = [{"author": [{"family": "Reed", "given": given}]} | issued([2019]) for given in ("Sam", "Sue")]
    lines = printed(names('initialize-with=". "'), *items, citation='disambiguate-add-givenname="true"')
    assert lines == ["Sam Reed", "Sue Reed"]


def test_lines_of_the_note_fill_the_variables_that_an_item_lacks(printed):
    note = "original-date: 1949\nreviewed-author: Brandt || Ilse\ntitle: Other\nSee: the preface"
    layout = (
        f'<group delimiter="; ">{TITLE}<date variable="original-date" form="text"/>'
        '<names variable="reviewed-author"/><text variable="note"/></group>'
    )
    assert printed(layout, {"title": "Moss", "note": note}) == ["Moss; 1949; Ilse Brandt; See: the preface"]


def test_a_character_that_a_style_escapes_twice_is_that_character(printed):
    assert printed('<text variable="title" prefix="&amp;#8212;"/>', {"title": "Moss"}) == ["—Moss"]


def test_punctuation_after_a_block_ends_its_line(printed):
    layout = '<text variable="title" display="block"/><text variable="volume" prefix=", "/>'
    assert "Moss,<br>4" in printed(layout, {"title": "Moss", "volume": "4"}, to="html")[2]


def test_a_margin_below_a_block_stays_on_the_line_of_its_entry(printed):
    layout = f'<text value="Wu" display="block"/><text value="2020" display="left-margin"/>{TITLE}'
    assert printed(layout, {"title": "Moss"}) == ["Wu 2020 Moss"]
