import pytest
from documents.shown import outline, read, texts

from cvformat.documents import markdown
from cvformat.model import Report
from cvformat.source import Source


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("**Okafor A.**Lind J.", "<b>Okafor A.</b>Lind J."),
        ("Lind,**(Okafor)**and Berg", "Lind,<b>(Okafor)</b>and Berg"),
        ("Lind, ** Okafor **, Berg", "Lind, <b>Okafor </b>, Berg"),
        ("**Okafor **and **Lind**", "<b>Okafor </b>and <b>Lind</b>"),
        ("*Moss Letters *, 12", "<i>Moss Letters </i>, 12"),
        ("_Moss Letters,_12", "<i>Moss Letters,</i>12"),
        ("***Moss*** and __Fern__", "<i><b>Moss</b></i> and <b>Fern</b>"),
        ("*On **moss** walls*", "<i>On </i><i><b>moss</b></i><i> walls</i>"),
        ("王明，**李华**，*《苔藓》*。", "王明，<b>李华</b>，<i>《苔藓》</i>。"),
        ("*Journal\nof Moss*", "<i>Journal</i>"),
    ],
)
def test_emphasis_is_read_as_it_was_meant(source, shown):
    assert texts(markdown, source)[0] == shown


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("A. Okafor*, J. Lind*, and P. Berg", None),
        ("Okafor, A.*, Lind, J.*, & Berg, P.* (2020)", None),
        ("Okafor A**, Lind J**, Berg P", None),
        ("*Okafor, A., *Lind, J. (2020). *Moss*, 3", "*Okafor, A., *Lind, J. (2020). <i>Moss</i>, 3"),
        ("Okafor, A.*, Lind, J. *Moss Letters*", "Okafor, A.*, Lind, J. <i>Moss Letters</i>"),
        ("**Okafor***, Lind*, *Moss*", "<b>Okafor</b>*, Lind*, <i>Moss</i>"),
        ("**Okafor, A.***, **Lind***", "<b>Okafor, A.</b>*, <b>Lind</b>*"),
        ("**Okafor*, A.**, Lind*", "<b>Okafor*, A.</b>, Lind*"),
        ("Okafor*†, Lind*†, Berg", None),
        ("Okafor, A.*†, Lind, J.*† and Berg", None),
        ("Okafor*,Lind*,Berg", None),
        ("Okafor<sup>*</sup>, Lind<sup>*</sup>", "Okafor<sup>*</sup>, Lind<sup>*</sup>"),
        ("Okafor (*), Lind (*)", None),
        ("*Equal contribution, **corresponding author", None),
        ("Okafor, A.* & Lind, J.* (2020)", None),
        ("see https://example.org/_a_/b_c_.pdf and file_name_here", None),
    ],
)
def test_marks_on_authors_and_in_addresses_stay(source, shown):
    assert texts(markdown, source) == [shown or source]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("[Moss](https://example.org/a_(b).pdf)", "<Moss|https://example.org/a_(b).pdf>"),
        ("[Moss] (https://example.org/a)", "<Moss|https://example.org/a>"),
        ("[pdf](files/my paper.pdf)", "<pdf|files/my paper.pdf>"),
        ("Moss [pdf]() [code](#)", "Moss pdf code"),
        ("[Moss][m]\n\n[m]: https://example.org", "<Moss|https://example.org>"),
        ("[[pdf]]({{ site.baseurl }}/moss.pdf){:target='_blank'}", "<[pdf]|/moss.pdf>"),
        ('[pdf]({{ "/moss.pdf" | relative_url }})', "<pdf|/moss.pdf>"),
        ("Moss [![DOI](badge.svg)](https://doi.org/10.5555/1)", "Moss <[doi]|https://doi.org/10.5555/1>"),
        ("Moss [{{< fa file-pdf >}}](a.pdf)", "Moss <[pdf]|a.pdf>"),
        ("Moss [:page_facing_up:](a.pdf) ![cover](a.png)", "Moss <[pdf]|a.pdf>"),
        ("<https://doi.org/10.5555/a_b>", "<https://doi.org/10.5555/a_b|https://doi.org/10.5555/a_b>"),
        ("doi:10.5555/(SICI)1:2<3::AID-X4>3.0.CO;2-5", "doi:10.5555/(SICI)1:2<3::AID-X4>3.0.CO;2-5"),
        ("[Okafor]{.underline}, Lind^1^, CO~2~", "<u>Okafor</u>, Lind<sup>1</sup>, CO<sub>2</sub>"),
        ("Okafor[^a] on moss", "Okafor on moss"),
        (r"On $\beta$-decay in \\(L_2\\), for $5 or $10", "On β-decay in L<sub>2</sub>, for $5 or $10"),
        (r"Total \$300,000, share \$179,970", "Total $300,000, share $179,970"),
        (r"\textbf{Okafor} \hfill 2020 \newpage", "<b>Okafor</b>\t2020"),
        (r"B{\'e}rg, ``Moss'', 12--15", "Bérg, “Moss”, 12–15"),
        ("Moss &amp; fern&nbsp;&ndash; ~~gone~~ here", "Moss & fern – here"),
        ("Moss [Mosses of the north] (2020)", "Moss [Mosses of the north] (2020)"),
    ],
)
def test_inline_markup_leaves_no_debris(source, shown):
    assert texts(markdown, source) == [shown]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("a\nb  \nc\\\nd<br>\ne\n\nf", ["block: a", "wrap: b", "line: c", "line: d", "line: e", "block: f"]),
        ("a <br>  \nb<br><br>c", ["block: a", "line: b", "block: c"]),
        ("#Papers\n##2020 ##\nBooks\n---", ["h1: Papers", "h2: 2020", "h2: Books"]),
        ("#equal contribution", ["block: #equal contribution"]),
        ("## Papers {#papers .unnumbered}", ["h2: Papers"]),
        ("1. a\n1. b\n\n- c", ["item 1.: a", "item 2.: b", "item •: c"]),
        ("3. a\n2. b\n1. c", ["item 3.: a", "item 2.: b", "item 1.: c"]),
        ("2019. Moss\n\n2018. Fern", ["item: 2019. Moss", "item: 2018. Fern"]),
        ("[2] Moss\n[1] Fern", ["item [2]: Moss", "item [1]: Fern"]),
        ("12\\. Moss<br>11\\. Fern", ["item 12.: Moss", "item 11.: Fern"]),
        ("**3.** Moss", ["item 3.: Moss"]),
        ("A. Okafor, Moss, p.\n12. London", ["block: A. Okafor, Moss, p.", "wrap: 12. London"]),
        ("Papers\n\n    **Moss**\n    Okafor", ["block: Papers", "block: Moss", "wrap: Okafor"]),
        ("Year|Title\n-|-\n2020|Moss", ["item: Year\tTitle", "item: 2020\tMoss"]),
        ("| 2020 | Moss |\n| 2019 | Fern |", ["item: 2020\tMoss", "item: 2019\tFern"]),
        ("2020\n: Moss\n: Fern\n\n2019\n\n:   Reed", ["item: 2020\tMoss", "item: Fern", "item: 2019\tReed"]),
        ("- a\n<!-- - b -->\n- c", ["item •: a", "item •: c"]),
        ("{% comment %}\nold\n{% endcomment %}\n{% include base %}\na", ["block: a"]),
        ('<div markdown="1">\n## Papers\n- *a*\n</div>', ["h2: Papers", "item •: a"]),
        ("<ol>\n  <li>**a**\n\n  more</li>\n  <li>b</li>\n</ol>", ["item 1.: a", "block: more", "item 2.: b"]),
        ("<br>\n[1] Moss\n[2] Fern", ["item [1]: Moss", "item [2]: Fern"]),
        ("::: {.hidden}\nold\n:::\n::: grid\na\n:::", ["block: a"]),
        ("<style>.more {display: none}</style>\n\na\n\n{:.more}\nb", ["block: a"]),
        ("```{r}\nplot(x)\n```\n```\n@book{a,\n title={b}\n}\n```\n```\nMoss\n```", ["block: Moss"]),
        ("<details><summary>Abstract</summary>\n\nWe show.\n\n</details>", ["block: Abstract"]),
        ("##\xa0Papers\n1.\xa0Moss\n2.\xa0Fern", ["h2: Papers", "item 1.: Moss", "item 2.: Fern"]),
        (": Moss\n\nFern", ["item: Moss", "block: Fern"]),
        ("> Moss[^a]: fern\n\n[^a]: A note.\n\n[^b]: Never cited.", ["block: Moss: fern", "block: A note."]),
        ('{{< details title="Abstract" >}}\nWe show.\n{{< /details >}}\n\nMoss', ["block: Abstract", "block: Moss"]),
    ],
)
def test_blocks(source, lines):
    assert outline(markdown, source) == lines


@pytest.mark.parametrize(
    "front",
    [
        '---\nlayout: cv\ntitle: "Papers"\nauthor:\n  - name: Ada Okafor\n---\n',
        "+++\ntitle = 'Papers'\nauthor = [\"Ada Okafor\"]\n+++\n",
        "Title: Papers\nAuthor: Ada Okafor\nSlug: papers\n",
        "% Papers\n% Ada Okafor\n",
    ],
)
def test_front_matter_gives_meta_and_no_lines(front):
    document = read(markdown, front + "\nMoss")
    assert document.meta == (("title", "Papers"), ("author", "Ada Okafor"))
    assert [(line.text.plain, line.at.line) for line in document.lines] == [("Moss", front.count("\n") + 2)]


def test_lines_know_their_place_and_depth():
    source = "# Papers\n<!-- a\nb -->\n- Moss <a\n  href='x'>pdf</a>\n  Okafor\n  - Award\n\n|a|\n|-|\n|b|"
    assert [(line.at.line, line.depth) for line in read(markdown, source).lines] == [
        (1, 0),
        (4, 1),
        (6, 1),
        (7, 2),
        (9, 1),
        (11, 1),
    ]


def test_a_list_that_a_generator_fills_in_is_reported():
    report = Report()
    markdown.read(Source("# Papers\n{% for post in site.publications %}\n{{ post.title }}\n{% endfor %}"), report)
    assert [(note.code, note.at.line) for note in report.diagnostics] == [("generated-list", 2)]


def test_a_div_may_start_right_under_html():
    assert texts(markdown, "<p>Moss</p>\n::: {.grid}\nFern\n:::") == ["Moss", "Fern"]


def test_front_matter_is_read_as_yaml_means_it():
    front = "---\nme: &me Ada Okafor # Who.\ntitle: >\n  Papers on\n  moss\nauthor: [*me, Jonas Lind]\n---\n"
    assert read(markdown, front).meta == (("title", "Papers on moss"), ("author", "Ada Okafor"))


def test_broken_front_matter_is_reported_and_the_page_is_read():
    report = Report()
    document = markdown.read(Source("---\nlayout: cv\ntitle: CV: Ada\n---\nMoss"), report)
    assert [line.text.plain for line in document.lines] == ["Moss"]
    assert [(warning.code, warning.at.line) for warning in report.diagnostics] == [("bad-front-matter", 3)]


def test_text_blocks_in_front_matter_keep_their_lines():
    source = "---\nsections:\n  - content:\n      title: Papers\n      text: |-\n        - Moss\n        - Fern\n---\n"
    found = [(line.at.line, line.text.plain) for line in read(markdown, source).lines]
    assert found == [(5, "Papers"), (6, "Moss"), (7, "Fern")]


@pytest.mark.parametrize("step", ["  ", "> "])
def test_a_list_nested_without_end_loses_nothing(step):
    papers = [f"Paper {number}" for number in range(60)]
    assert texts(markdown, "\n".join(f"{step * depth}- {paper}" for depth, paper in enumerate(papers))) == papers


def test_a_word_in_angle_brackets_is_text_unless_it_is_a_tag():
    source = "A List<T> of <Moss Names>, <U>one</U> <venue>two</venue>"
    assert texts(markdown, source) == ["A List<T> of <Moss Names>, <u>one</u> two"]
