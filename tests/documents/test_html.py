import pytest
from documents.shown import outline, read, texts

from cvformat.documents import html
from cvformat.model import Report
from cvformat.source import Source


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("<p>a\n b<br>c<br> <br>d</br>e", ["block: a b", "line: c", "block: d", "line: e"]),
        ("<ol reversed><li>a<li>b</ol><ul><li>c</ul>", ["item 2.: a", "item 1.: b", "item •: c"]),
        ("<ol start=5 type=i><li>a<li value=9>b<li>c</ol>", ["item v.: a", "item ix.: b", "item x.: c"]),
        ("<ul><li><b>a<li><div>b</li><li>c</ul>d", ["item •: a", "item •: b", "item •: c", "block: d"]),
        ("<h2>Papers</h3>a</body></html><p>b", ["h2: Papers", "block: a", "block: b"]),
        (
            "<p>[12] a<br>3. b<br>A. Okafor<br>2019. c",
            ["item [12]: a", "item 3.: b", "line: A. Okafor", "line: 2019. c"],
        ),
        ("<table><tr><td>2020<td>a<td>b<tr><td>7<td>c</table>", ["item: 2020\ta\tb", "item 7: c"]),
        (
            "<table><tr><td>2020<td>a<br>b<tr><td><img><td><p>c<p>d</table>",
            ["item: 2020\ta", "line: b", "item: c", "block: d"],
        ),
        ("<dl><dt>2020<dd>a<dd>b<dt>2019<dd>c</dl>", ["item: 2020\ta", "item: b", "item: 2019\tc"]),
        ("<div class=row><div>2020</div><div>a<br>b</div></div>", ["block: 2020\ta", "line: b"]),
        ("<p>a<span style='float:right'>2020</span>", ["block: a\t2020"]),
        ("<style>.t{display:block}</style><span class=t>a</span>b", ["block: a", "line: b"]),
        ("<pre>a\n  b\n\nc</pre>", ["block: a", "wrap: b", "block: c"]),
        ("<p class=h2>Papers</p>", ["h2: Papers"]),
    ],
)
def test_structure(source, lines):
    assert outline(html, source) == lines


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("<b><p>a</b> b</p>", "<b>a</b> b"),
        ("<b>a <i>b</b> c", "<b>a </b><i><b>b</b></i> c"),
        (
            "<style>p .me, #x {font-weight: 700} i {font-style: normal}</style><p><span class=me>a</span><i>b",
            "<b>a</b>b",
        ),
        ("<style>.me {font-weight: bold} @media print {p {display: none}}</style><p>a", "a"),
        ("<b style='font-weight:normal'><span style='FONT-STYLE: italic'>a</span></b>", "<i>a</i>"),
        ("<span class=title>Moss</span><span class=authors>Okafor</span>", "Moss\tOkafor"),
        ("<span class=title>Moss</span>\n<span class=venue>Fern</span>", "Moss\tFern"),
        ("<span class=c1>Mo</span><span class=c2>ss</span><sup>1</sup>", "Moss<sup>1</sup>"),
        ("<a href=a>pdf</a><a href=b>code</a>", "<pdf|a> <code|b>"),
        ("a<a href='https://doi.org/10.5555/1'><i class='ai ai-doi'></i></a>", "a <[doi]|https://doi.org/10.5555/1>"),
        ("a<span class=badge data-doi='10.5555/1'></span>", "a <[doi]|https://doi.org/10.5555/1>"),
        ("a <button onclick=\"window.open('a.pdf')\"><img></button><a href=x></a>", "a <[pdf]|a.pdf>"),
        (
            "<a href='https://www.google.com/url?q=https://example.org/a%3Fb&amp;sa=D'>a</a>",
            "<a|https://example.org/a?b>",
        ),
        (r"On \(\alpha^2\) and $x_1$ for $5 or $10", "On α<sup>2</sup> and x<sub>1</sub> for $5 or $10"),
        ("<q>Moss</q> &amp fern&nbsp;&nbsp;&#233;", "“Moss” & fern é"),
        ("<p>苔藓的\n生长</p>", "苔藓的生长"),
    ],
)
def test_inline(source, shown):
    assert texts(html, source) == [shown]


@pytest.mark.parametrize(
    "unseen",
    [
        "<!-- <p>x</p> -->",
        "<script>document.write('<p>x')</script>",
        "<nav><ul><li>x</ul></nav>",
        "<div class=navbar>x</div>",
        "<p hidden>x</p>",
        "<div style='display: none'><ul><li>x 2020</ul></div>",
        "<style>div.abstract{display:none}</style><div class=abstract>x</div>",
        "<a href='#abs1'></a><div id=abs1 class=collapse><p>x 2020<p>x<p>x</div>",
        "<div>@article{x,<br>title={x}<br>}</div>",
        "<span class=material-icons>x</span>",
        "<span style='color: white; background: #FFF'>x</span>",
    ],
)
def test_what_a_reader_does_not_see_is_no_line(unseen):
    assert texts(html, f"<p>a</p>{unseen}<p>b</p>") == ["a", "b"]


def test_lists_behind_tabs_and_folds_are_read():
    source = """<a data-target="#old">Older</a><div id="old" style="display:none"><ul><li>Moss, 2011</ul></div>
        <details><summary>2010</summary>Fern</details>"""
    assert texts(html, source) == ["Older", "Moss, 2011", "2010", "Fern"]


def test_an_abstract_behind_a_fold_without_a_label_is_no_line():
    assert texts(html, '<p>Moss</p><details id="abstract-1"><summary></summary>We find moss.</details>') == ["Moss"]


@pytest.mark.parametrize("tag", ["<b>", "<i><div>", "<table><tr><td>", "<dl><dd>"])
def test_tags_nested_without_end(tag):
    assert [line.text.plain for line in read(html, tag * 500 + "Moss").lines] == ["Moss"]


def test_a_layout_table_gives_its_lines_at_their_own_depth():
    entries = "".join(f"<li>Paper {n}" for n in range(20))
    lines = read(html, f"<table><tr><td>Menu<td><h2>Papers</h2><ul>{entries}</ul></table>").lines
    assert [(line.text.plain, line.depth) for line in lines[:3]] == [("Menu", 0), ("Papers", 0), ("Paper 0", 1)]


def test_cards_are_told_apart_by_their_boxes():
    first, second, third = read(html, "<div><h3>a</h3><p>b</p></div>\n<div>\n<h3>c</h3></div>").lines
    assert first.boxes == second.boxes != third.boxes
    assert (first.at.line, third.at.line) == (1, 3)


def test_word_export():
    source = """<p class=MsoNormal><b><span style='font-size:16.0pt'>Papers<o:p></o:p></span></b></p>
        <p class=MsoNormal><o:p>&nbsp;</o:p></p>
        <p class=MsoListParagraph style='margin-left:.5in'><![if !supportLists]><span style='font-family:Symbol'><span
        style='mso-list:Ignore'>·<span>&nbsp;&nbsp; </span></span></span><![endif]><span class=SpellE>Oka</span>for,
        Moss on walls<span style='mso-tab-count:1'>  </span>2020</p>"""
    heading, entry = read(html, source).lines
    assert heading.size == pytest.approx(16 / 12, abs=0.01)
    assert (entry.marker, entry.text.plain, entry.gap, entry.indent) == ("·", "Okafor, Moss on walls\t2020", 1, 3)


def test_meta():
    source = """<title>Ada &amp; moss</title><meta name=viewport content=x><meta name=citation_title content="Moss">
        <meta name="Citation_Author" content="Okafor, Ada"><nav><a class=navbar-brand>Ada Okafor</a></nav>"""
    assert read(html, source).meta == (
        ("title", "Ada & moss"),
        ("citation_title", "Moss"),
        ("citation_author", "Okafor, Ada"),
        ("header", "Ada Okafor"),
    )


def test_thousands_of_unclosed_tags_lose_nothing():
    assert len(read(html, "<div><font><b>Moss" * 1000).lines) == 1000


def test_a_comment_that_never_ends_is_reported():
    report = Report()
    document = html.read(Source("<p>Moss<!-- <p>Fern"), report)
    assert ([line.text.plain for line in document.lines], report.diagnostics[0].code) == (["Moss"], "unclosed-markup")


@pytest.mark.parametrize(
    "links",
    [
        '<span style="display: none"><a href="https://doi.org/10.5555/a">[doi]</a></span>',
        '<span class="dropdown-menu"><a href="https://doi.org/10.5555/a">[doi]</a></span>',
        '<a href="https://doi.org/10.5555/a"><i class="fa">&#xf0c1;</i></a>',
    ],
    ids=["folded", "menu", "icon"],
)
def test_the_doi_of_a_work_is_kept_though_no_text_shows_it(links):
    assert texts(html, f"<p>Moss {links}") == ["Moss <[doi]|https://doi.org/10.5555/a>"]


@pytest.mark.parametrize(
    ("rules", "shown"),
    [
        (".page > p {display: none}", "b"),
        (".page p {display: none}", ""),
        ("p + section, p[lang] {display: none}", "a"),
        ("p ~ p, section p:not(.kept) {display: none}", "ab"),
        ("p::before, p:hover, p:unheard-of {display: none}", "abc"),
        ("p {display: block !important} .page p {display: none}", "abc"),
        ("p {content: '}'; /* } */} p:last-child {display: none}", "a"),
        (".unused, section {display: none}", "ac"),
    ],
)
def test_selectors_match_as_in_a_browser(rules, shown):
    page = f"<style>{rules}</style><div class=page><p>a<section><p class=kept>b</section><p lang=en>c</div>"
    assert "".join(texts(html, page)) == shown


@pytest.mark.parametrize("rules", ["nav " + "div " * 12 + "p {display: none}", "p {color: " + "(" * 5000])
def test_absurd_rules_lose_nothing(rules):
    assert texts(html, f"<style>{rules}</style>" + "<div>" * 90 + "<p>Moss") == ["Moss"]


def test_the_source_that_quarto_embeds_is_no_line():
    assert texts(html, "<p>Moss<div class=modal id=quarto-embedded-source-code-modal><pre>- Moss</pre>") == ["Moss"]


@pytest.mark.parametrize("target", ["https://", "http:///", "https://#", "mailto:", "http://www."])
def test_a_link_with_no_address_is_no_link(target):
    assert texts(html, f"<a href='{target}'><b>Moss</b></a>") == ["<b>Moss</b>"]


def test_the_foot_of_a_site_is_no_line_but_that_of_a_card_is():
    document = read(html, "<div>Moss<footer>Fern Letters, 2020</footer></div><footer><p>© 2024 Ada Okafor</footer>")
    assert [line.text.plain for line in document.lines] == ["Moss", "Fern Letters, 2020"]
    assert document.meta == (("header", "© 2024 Ada Okafor"),)
