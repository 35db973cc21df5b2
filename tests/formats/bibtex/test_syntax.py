"""Unusual, damaged and hostile files."""

import pytest

import cvformat
from cvformat.model import CvformatError

BEFORE = "@book{before, title = {First}}\n"
AFTER = "\n@book{after, title = {Last}}\n"


def read_between_neighbours(text):
    record = cvformat.parse(BEFORE + text + AFTER, "bibtex")
    first, *works, last = record.works
    assert (first.title.plain, last.title.plain) == ("First", "Last")
    return works, record.diagnostics


@pytest.mark.parametrize(
    "text",
    [
        "@ARTICLE {k, TITLE = {Moss}, Year = 2014,,}",
        '@ article\n{\n k\n ,title\n=\n{Moss},year="2014"},',
        '@article(k, title = "Moss", note = {a)b}, year = 2014)',
        "@Journal Article{k, title = {Moss}, year = 2014}",
        "\ufeff@article{k,\u00a0title\u00a0= {Moss},\n\u200byear = 2014}",
        '@article{k, % it\'s a {comment, "x" = y\n title = {Moss}, % another }\n %note = {x},\n year = 2014 % last\n}',
        "@article{k,\n // volume = {3},\n title = {Moss}, year = 2014}",
        "@article{k, title = {Moss}, file = {C:\\moss\\}, year = 2014}",
        "@article{k, title = {Moss}, note = {a \\\\}, year = 2014}",
        "@article{k, title = {Moss}, note = {mAP@{0.5}, a@b.org (x)\n@ 300 K (cold)}, year = 2014}",
        "@article{k, title = {Moss}, bibtex = {\n@article{inner,\n title = {No}}}, year = 2014}",
        "@article{k, title = {Moss}, slaccitation = {%%CITATION = X;%%}, note = {\n% of all\n}, year = 2014}",
        '@string(m-1 = "Mo") @string{e = ""}\n@article{k, title = M-1 # e # {s} # "s", year = 20 # 14}',
        '@article{k, title = later, year = 2014}\n@string{later = "Moss"}',
        '@string{t = "No"}\n@string{t = "Moss"}\n@article{k, title = t, year = 2014}\n@string{t = "No"}',
        "@comment{jabref-meta: x;}\n@comment one line\n@article{k, title = {Moss}, year = 2014}",
        "@Comment{\n@article{no, title = {No}}\n}\n@article{k, title = {Moss}, year = 2014}",
        "% @article{no,\n%  title = {No}}\n@article{k, title = {Moss}, year = 2014}",
        "Mail a@example.org (or call) {\n@article{k, title = {Moss}, year = 2014\n}\n\nyear = nonsense,",
        "@article-journal\n{k, title == {Moss}, /* checked */ year = 2014}",
        '@article{k, title = "Moss", file = "C:\\moss\\",\n year = 2014}',
        "@commentary{k, title = {Moss}, year = 2014}",
    ],
)
def test_unusual_syntax_is_read_without_a_warning(text):
    (work,), diagnostics = read_between_neighbours(text)
    assert (work.key, work.title.plain, work.year, diagnostics) == ("k", "Moss", 2014, ())


@pytest.mark.parametrize(
    ("body", "title"),
    [
        ("k,\n title = {Moss}\n year = 2014\n}", "Moss"),
        ("k, title = {Moss} year = {2014}}", "Moss"),
        ("k,\n year = 2014\n title = {Moss}\n}", "Moss"),
        ("k\n title = {Moss},\n year = 2014\n}", "Moss"),
        ("k,\n title = {Moss};\n year = {2014};\n}", "Moss"),
        ("k,\n title = {Moss on {walls},\n year = {2014}\n}", "Moss on walls"),
        ("k, title = {Moss on {walls}, year = {2014}}", "Moss on walls"),
        ("k,\n title = {Moss on walls\n year = {2014}\n}", "Moss on walls"),
        ("k,\n title = {Moss} on walls},\n year = {2014}\n}", "Moss on walls"),
        ("k,\n title = {Moss}},\n year = {2014}\n}", "Moss"),
        ("k,\n title = Moss on walls},\n year = {2014}\n}", "Moss on walls"),
        ("k,\n title = Moss, on walls,\n year = {2014}\n}", "Moss, on walls"),
        ("k, year = 2014, title = Moss on walls}", "Moss on walls"),
        ('k,\n title = "Moss,\n year = "2014"\n}', "Moss"),
        ('k,\n title = "On "wet" moss",\n year = 2014\n}', 'On "wet" moss'),
        ('k,\n title = "Moss {on walls",\n year = 2014\n}', "Moss on walls"),
        ('k,\n title = {Moss",\n year = 2014\n}', "Moss"),
        ("k,\n title = “Moss, wet”,\n year = 2014\n}", "Moss, wet"),
        ("k,\n title = 'Moss',\n year = 2014\n}", "Moss"),
        ("k,\n volume = ,\n note =\n title = {Moss},\n year = 2014\n}", "Moss"),
        ("k,\n title = {Moss},\n stray words,\n year = 2014\n}", "Moss"),
        ("k,\n title {Moss},\n year = 2014\n}", "Moss"),
        ("k,\n title = {Moss},\n pages = 3--9,\n url = http://example.org/?a=1#b,\n year = 2014\n}", "Moss"),
        ("k,\n title = {Moss},\n year = {2014},\n", "Moss"),
        ("k,\n year = 2014,\n title = {Moss on wa", "Moss on wa"),
        ("k,\n year = 2014,\n title = {Moss\n}", "Moss"),
        ("k,\n title = {Moss},\n title = {Other},\n year = 2014\n}", "Moss"),
        ("k,\n title = {Moss}.\n year = 2014\n}", "Moss"),
        ("k,\n title = {Moss} # ,\n year = 2014\n}", "Moss"),
        ("k;\n title = {Moss},\n year = 2014\n}", "Moss"),
        ("k，title = {Moss}，year = 2014}", "Moss"),
        ("k,\n title = Moss,\n year = 2014\n}", "Moss"),
    ],
)
def test_a_damaged_entry_is_repaired_with_a_warning(body, title):
    (work,), diagnostics = read_between_neighbours("@article{" + body)
    assert (work.key, work.title.plain, work.year) == ("k", title, 2014)
    assert diagnostics
    assert all(2 <= diagnostic.at.line <= 2 + body.count("\n") for diagnostic in diagnostics)


@pytest.mark.parametrize("header", ["@article k,", "@article[k,", "@ leaflet\n{k,"])
def test_an_entry_with_an_odd_first_line_is_kept_with_a_warning(header):
    (work,), (warning,) = read_between_neighbours(header + " title = {Moss}}")
    assert (work.key, work.title.plain, warning.at.line) == ("k", "Moss", 2)


def test_a_lone_escaped_brace_is_text():
    (work,), _ = read_between_neighbours("@article{k, title = {Sets \\{a, b}, year = 2014}")
    assert (work.title.plain, work.year) == ("Sets {a, b", 2014)


@pytest.mark.parametrize(
    ("typed", "key", "warns"),
    [
        ("O'Dair(2014)[a]&b@c,", "O'Dair(2014)[a]&b@c", False),
        ("10.5555/a:b,", "10.5555/a:b", False),
        ("de Meer2014,", "de Meer2014", True),
        ('M{\\"u}ller,', 'M{\\"u}ller', True),
        ("Okafor, A.2014,", "Okafor, A.2014", True),
        ("Okafor,Lind,2014,", "Okafor,Lind,2014", True),
        (",", "", True),
        ("", "", True),
    ],
)
def test_keys(typed, key, warns):
    (work,), diagnostics = read_between_neighbours(f"@article{{{typed}\n title = {{Moss}}}}")
    assert (work.key, work.title.plain, bool(diagnostics)) == (key, "Moss", warns)


def test_a_warning_has_its_line_whichever_way_its_entry_was_split():
    text = '@book{a,\n note = {x\n y},\n title = one\n}\n% A remark\n@book{b,\n note = "x",\n title = two\n}'
    _, diagnostics = read_between_neighbours(text)
    assert [(one.code, one.at.line) for one in diagnostics] == [("undefined-string", 5), ("undefined-string", 10)]


def test_a_repeated_key_keeps_both_entries():
    works, (warning,) = read_between_neighbours("@book{k, title = {A}}\n@book{k, title = {B}}")
    assert ([work.title.plain for work in works], warning.code, warning.at.line) == (["A", "B"], "repeated-key", 3)


def test_an_entry_without_its_at_sign_is_a_comment_that_is_pointed_out():
    works, (warning,) = read_between_neighbours("article{k,\n title = {Moss}\n}")
    assert (works, warning.code, warning.at.line) == ([], "stray-fields", 3)


def test_deep_braces():
    (work,), _ = read_between_neighbours("@book{k, title = " + "{" * 10_000 + "Moss" + "}" * 10_000 + "}")
    assert work.title.plain == "Moss"


def test_a_string_that_doubles_itself_is_refused():
    text = '@string{s = "moss"}\n' + "@string{s = s # s}\n" * 32 + "@book{k, title = {Moss}, abstract = s}"
    (work,), diagnostics = read_between_neighbours(text)
    assert (work.title.plain, "limit" in {diagnostic.code for diagnostic in diagnostics}) == ("Moss", True)
    assert len(work.abstract) <= 2_000_000


def test_a_command_that_doubles_itself_is_left_alone():
    (work,), _ = read_between_neighbours('@preamble{"\\def\\moss{\\moss\\moss\\moss}"}\n@book{k, title = {\\moss}}')
    assert work.title.plain == "moss"


def test_a_crossref_cycle_and_a_long_chain():
    works, diagnostics = read_between_neighbours("@book{a, crossref = {b}}\n@book{b, crossref = {a}, year = 2014}")
    assert ([work.year for work in works], [one.code for one in diagnostics]) == ([2014, 2014], ["crossref-cycle"])
    chain = "".join(f"@book{{k{number}, crossref = {{k{number + 1}}}}}\n" for number in range(1200))
    works, _ = read_between_neighbours(chain + "@book{k1200, year = 2014}")
    assert works[0].year == 2014


def test_an_unclosed_brace_spares_the_entries_below():
    good = "".join(f"@book{{k{number}, title = {{Moss}}}}\n" for number in range(200))
    works, diagnostics = read_between_neighbours("@book{k, title = {{{Open,\n" + good)
    assert ([work.title.plain for work in works], diagnostics[0].at.line) == (["Open"] + ["Moss"] * 200, 2)


def test_a_binary_file_is_our_error(tmp_path):
    path = tmp_path / "refs.bib"
    path.write_bytes(bytes(range(256)) * 8)
    with pytest.raises(CvformatError):
        cvformat.read(path)
