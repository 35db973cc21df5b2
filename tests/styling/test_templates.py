"""Templates for one entry: what they get, what they cannot do, and that values stay text."""

import re
from dataclasses import replace
from io import BytesIO

import docx
import lxml.html
import pytest
from docutils.core import publish_parts
from entries import entry
from markdown_it import MarkdownIt
from pybtex.database import parse_string

import cvformat
from cvformat.model import CvformatError, Extra, Link, Text

HOSTILE = r"""<script>x</script> " onload=x R&D \input{x} *a* [c](javascript:d) `e`_ {{ f }} {% g %}"""
ATTACK = replace(
    entry(venue=HOSTILE, abstract=HOSTILE, venue_short=HOSTILE, key=HOSTILE, url="javascript:alert(1)"),
    title=Text.of(HOSTILE, link="https://example.org/x/onerror=y"),
    links=(Link(name=HOSTILE, url='https://example.org/"a b)'), Link(name="pdf", url="javascript:alert(1)")),
    extras=tuple(Extra(format="bibtex", name=name, raw="javascript:alert(1)") for name in ("preview", "site")),
)
PAPER = cvformat.parse(
    r"""@article{moss, author={Okafor, Ada and Lind, Jonas}, title={{Moss} on \emph{walls}}, journal={Urban Botany},
    year=2021, abbr={UB}, preview={moss_1.png}, pdf={moss.pdf}, abstract={It grows.}, role={lead}, selected={true}}""",
    "bibtex",
)


@pytest.fixture
def through(tmp_path):
    def render(template, works=PAPER, name="entry.j2", **options):
        (tmp_path / name).write_text(template, "utf-8")
        return cvformat.render(works, template=tmp_path / name, **options)

    return render


def as_page(output):
    text = output.text
    if output.format == "rst":
        text = publish_parts(text, writer="html5", settings_overrides={"halt_level": 2})["body"]
    return lxml.html.fragment_fromstring(MarkdownIt().render(text) if output.format == "markdown" else text, "div")


def assert_harmless(root):
    assert not root.xpath("//script|//@onload|//@onerror")
    assert all(address.startswith("https://example.org/") for address in root.xpath("//@href|//@src") if address)


def test_what_a_template_gets(through):
    template = """{% macro tag(name) %}<{{ name|upper }}>{% endmacro %}
{{ number }} {{ work.key }} {{ tag(work.role) }} {{ work.authors|join(" & ") }} {{ work.year + 1 }}
{{ work.authors[0].family }}: {{ reference }}
{%- for link in links %} {{ loop.index }}:{{ link.name }}:{{ link.url }}{% endfor %}{{ work.missing }}"""
    assert through(template, style="ieee", link_base="/files").text.splitlines() == [
        "[1] moss <LEAD> Ada Okafor & Jonas Lind 2022",
        "Okafor: A. Okafor and J. Lind, “Moss on walls,” UB, 2021. 1:PDF:/files/moss.pdf",
    ]


@pytest.mark.parametrize("to", ["html", "markdown", "rst"])
def test_a_card(to):
    output = cvformat.render(PAPER, to=to, template="cards", link_base=["/pdf", "preview=/img"])
    (card,) = as_page(output).xpath("//*[@id='moss']")
    assert card.xpath(".//img/@src | .//a/@href") == ["/img/moss_1.png", "/pdf/moss.pdf"]
    assert card.xpath(".//*[@class='cvformat-badge']/text() | .//details/p/text()") == ["UB", "It grows."]
    fields = parse_string(card.findtext(".//details/pre"), "bibtex").entries["moss"].fields
    assert (fields["journal"], {"abstract", "preview", "selected", "pdf"} & {*fields}) == ("Urban Botany", set())


@pytest.mark.parametrize("to", ["html", "markdown", "rst"])
def test_hostile_values_stay_text_in_a_card(to):
    output = cvformat.render(ATTACK, to=to, template="cards")
    assert_harmless(root := as_page(output))
    assert root.text_content().count(HOSTILE) == 5  # The badge, title, venue, a link's name and the abstract.
    assert not re.search(r"\{[{%#]", output.text)


@pytest.mark.parametrize("to", ["html", "markdown"])
@pytest.mark.parametrize(
    "template",
    [
        "{{ work.title }}",
        "{{ work.title|safe }}",
        "{% autoescape false %}{{ work.title }}{% endautoescape %}",
        "{% autoescape true %}{{ work.title }}{% endautoescape %}",
        "{% set kept %}{{ work.title }}{% endset %}{{ kept }}",
        "{% macro m() %}a{% endmacro %}{{ m() ~ work.title }}",
        """<a title="{{ reference }}" href='{{ work.site }}'>{{ work.title }}</a>""",
        "[{{ work.title|trim }}]({{ work.site }})",
    ],
)
def test_no_template_lets_a_value_become_markup(through, template, to):
    assert_harmless(root := as_page(through(template, ATTACK, to=to)))
    assert root.text_content().count(HOSTILE) == 1


def test_values_are_escaped_for_latex_and_keep_their_looks_in_word(through):
    work = entry(title=r"5% \input{x}", url="https://example.org/a_b#c")
    tex = through(r"\href{ {{- work.url -}} }{ {{- work.title -}} }", work, to="latex").text
    assert r"\href{https://example.org/a\_b\#c}{5\% \textbackslash{}input" in tex
    (paragraph,) = docx.Document(BytesIO(through("{{ work.title }} <{{ work.role }}>\n", to="docx").data)).paragraphs
    assert (paragraph.text, [run.text for run in paragraph.runs if run.italic]) == ("Moss on walls <lead>", ["walls"])


@pytest.mark.parametrize(
    "template",
    [
        "{% include 'entry.j2' %}",
        "{% import 'entry.j2' as other %}",
        "{% extends 'entry.j2' %}",
        "{{ work.key.upper() }}",
        "{{ '{0.__class__}'.format(work) }}",
        "{{ links.append(1) }}",
        "{{ work|attr('items') }}",
        "{{ cycler.__init__ }}",
        "{{ range(10) }}",
        "{{ 'a' * 10000000000 }}",
        "{{ 9 ** 9999999999 }}",
        "{{ '%9999999999s' % 'a' }}",
        "{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}",
        "{{ 1 / 0 }}",
        "{{ refrence }}",
        "{% if %}",
        "{% filter replace('a', work.title) %}a{% endfilter %}",
    ],
)
def test_a_template_reads_no_file_and_calls_nothing(through, template):
    with pytest.raises(CvformatError, match=r"entry\.j2(:1)?: error\[bad-template\]"):
        through(template)


LOOPS = '{% set a = "abcdefghijklmnopqrstuvwxyz" %}' + "{% for x in a %}" * 9 + "BODY" + "{% endfor %}" * 9
GROWING = "{% macro m(a, n) %}{% if n %}{{ m(STEP, n - 1) }}{% endif %}{% endmacro %}{{ m(START, 45) }}"


@pytest.mark.parametrize(
    "template",
    [
        *(LOOPS.replace("BODY", body) for body in ("", "text " * 999, "{{ work }}")),
        *(
            GROWING.replace("STEP", step).replace("START", "'xx'")
            for step in ("a ~ a", "a + a", "[a, a]", "(a, a)", "{1: a, 2: a}", "a|replace('x', a)", "a|join(d=a)")
        ),
        GROWING.replace("STEP", "a * a").replace("START", "9"),
        "{% macro m(n) %}{% if n %}{{ m(n - 1) }}{{ m(n - 1) }}{% endif %}{% endmacro %}{{ m(50) }}",
        "{% set a = 'xxxxxxxxxx' %}" + "{% set a %}{{ a }}{{ a }}{{ a }}{% endset %}" * 30,
        "{{ 'xxxxxxxxxx'" + "|replace('x', 'xxxxxxxxxx')" * 12 + " }}",
        "{{ 1|round(9999999999, 'ceil') }}",
    ],
    ids=range(15),
)
def test_a_template_that_would_not_end_or_fit_in_memory_is_refused(through, template):
    with pytest.raises(CvformatError, match=r"limit|cannot"):
        through(template)


def test_a_template_can_go_through_thousands_of_authors(through):
    work = cvformat.Work(type="article-journal", title="Moss", authors=["Ada Okafor"] * 5000)
    template = "{% for a in work.authors if a.given %}{{ a.family|upper ~ ';' }}{% endfor %}{{ work.authors|join }}"
    assert through(template, work).text.count(";") == 5000


def test_python_objects_show_no_attribute(through):
    template = (
        "{{ work.title.spans }}{{ reference['plain'] }}{{ links|map(attribute='__class__')|join }}{{ work.keys }}."
    )
    template += "{{ work.__class__.__mro__ }}{{ self._TemplateReference__context.environment }}"
    assert through(template).text == ".\n"


def test_an_html_template_is_refused_for_other_markup():
    with pytest.raises(CvformatError, match="is HTML, not latex"):
        cvformat.render(PAPER, to="latex", template="cards")
