"""`cvformat update`. Markers live in people's files, so every spelling here must be read for good."""

import codecs
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import cvformat
from cvformat.cli import main
from cvformat.cli.update import marker

BIB = """
@article{a, author={Müller, Éva}, title={Moss}, journal={Walls}, year=2021}
@book{b, author={Lind, Jonas}, title={Fern}, year=2015}
"""
OPEN, CLOSE = "<!-- cvformat: pubs.bib -->", "<!-- /cvformat -->"
BLOCK = f"{OPEN}\n{CLOSE}\n"
LATEX_BLOCK = "% cvformat: pubs.bib\n% /cvformat\n"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    monkeypatch.chdir(tmp_path / "site")
    for path in ("pubs.bib", "my pubs é.bib", "../outside.bib"):
        Path(path).write_text(BIB, "utf-8")


def update(*arguments):
    return CliRunner().invoke(main, ["update", *arguments], catch_exceptions=False)


def updated(name, content):
    """The page after a run, which a second run and `--check` must leave alone."""
    page = Path(name)
    page.write_bytes(content if isinstance(content, bytes) else content.encode())
    result = update(name)
    assert result.exit_code == 0, result.output
    data, stamp = page.read_bytes(), page.stat().st_mtime_ns
    assert update("--check", name).exit_code == update(name).exit_code == 0
    assert (page.read_bytes(), page.stat().st_mtime_ns) == (data, stamp)
    return data if isinstance(content, bytes) else data.decode()


def refused(name, content):
    """The message of a run that fails and changes nothing."""
    data = content if isinstance(content, bytes) else content.encode()
    Path(name).write_bytes(data)
    result = update(name)
    assert (result.exit_code, Path(name).read_bytes()) == (1, data)
    return result.stderr


def test_a_block_is_replaced_whole():
    opening = "# Me\n\n<!-- cvformat: pubs.bib --style apa --since 2020 --group-by year -->\n"
    closing = f"{CLOSE}\nThe end"
    block = "\n## 2021\n\n- Müller, É. (2021). Moss. *Walls*.\n\n"
    assert updated("a.md", f"{opening}old\n{closing}") == opening + block + closing


def test_the_options_of_a_marker():
    flags = {flag for parameter in marker.params for flag in parameter.opts}
    assert flags == set(
        """sources -f --from --talks --since --until --type --status --style --locale --engine --group-by --sort
        --number --me --show --heading-level --last --as-of --where --limit --counts --restart --prefix --underline
        --underline-legend --template --link-base --hugo""".split()
    )


@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [
        ("a.md", OPEN, CLOSE),
        ("a.markdown", "<!--cvformat:pubs.bib-->", "<!--/cvformat-->"),
        ("a.qmd", "<!-- CVFormat : pubs.bib --style=ieee -->", "<!-- /CVFORMAT -->"),
        ("A.HTML", "<!-- cvformat: pubs.bib\n   --style ieee\n-->", CLOSE),
        ("a.htm", "<p>Text</p><!-- cvformat: \"my pubs é.bib\" --me 'Éva Müller' -->", f"{CLOSE}<hr>"),
        ("a.md", "<!-- cvformat: “my pubs é.bib”\xa0--style apa -->", CLOSE),
        ("a.md", r"<!-- cvformat: .\pubs.bib -->", CLOSE),
        ("a.Rmd", OPEN, CLOSE),
        ("a.mdx", OPEN, CLOSE),
        ("a.mdx", "{/* cvformat: pubs.bib --style ieee */}", "{/* /cvformat */}"),
        ("a.rst", ".. cvformat: pubs.bib --style ieee", ".. /cvformat"),
        ("a.tex", "% cvformat: pubs.bib --number reverse", "% /cvformat"),
        ("a.ltx", "  %%cvformat: pubs.bib", "  %% /cvformat ends here"),
    ],
)
def test_the_spellings_of_a_marker(name, opening, closing):
    text = updated(name, f"{opening}\nold\n{closing}")
    assert text.startswith(f"{opening}\n")
    assert text.endswith(f"\n{closing}")
    assert "Moss" in text
    assert "old" not in text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec", "name"),
    [
        (b"", "utf-8", "Müller"),
        (codecs.BOM_UTF8, "utf-8", "Müller"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "Müller"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "Müller"),
        (b"", "utf-16-le", "Müller"),
        (codecs.BOM_UTF32_BE, "utf-32-be", "Müller"),
        (b"", "cp1252", "M&#252;ller"),
    ],
)
def test_no_byte_outside_the_markers_changes(mark, codec, name, line_end):
    head, tail = OPEN + line_end, f"{CLOSE} \t\nCafé “ouvert”…\r\n\rno line end"
    data = updated("a.md", mark + (head + tail).encode(codec))
    head, tail = mark + head.encode(codec), tail.encode(codec)
    block = data[len(head) : -len(tail)]
    assert data == head + block + tail
    assert name in block.decode(codec)
    assert not {"\r", "\n"} & set(block.decode(codec).replace(line_end, ""))


def test_a_page_that_declares_another_encoding_gets_ascii():
    assert updated("a.html", f'<meta charset="iso-8859-1">\n{BLOCK}').isascii()
    Path("pubs.bib").write_text(BIB.replace("Moss", "Мох"), "utf-8")
    assert updated("a.tex", f"\\usepackage[latin1]{{inputenc}}\n{LATEX_BLOCK}").isascii()


@pytest.mark.parametrize(
    ("name", "example"),
    [
        ("a.md", f"```html\n{BLOCK}```\n"),
        ("a.md", f"\ufeff~~~\n{OPEN}\n~~~\n"),
        ("a.md", f"- Item\n\n  ````\n  ```\n  {OPEN}\n  ````\n"),
        ("a.md", f"Text\n\n    {OPEN}\n"),
        ("a.md", f"Write `{OPEN}`, a lone `` ` `` and ``{CLOSE}``.\n"),
        ("a.html", f"<textarea>{BLOCK}</textarea><script>'{OPEN}'</script><!-- <script> -->\n"),
        ("a.tex", f"\\begin{{verbatim}}\n{LATEX_BLOCK}\\end{{verbatim}}\n% \\begin{{verbatim}}\n"),
    ],
)
def test_a_marker_shown_as_code_is_left_alone(name, example):
    text = updated(
        name, f"{example}\n{LATEX_BLOCK if name == 'a.tex' else BLOCK}\n{example.lstrip(codecs.BOM_UTF8.decode())}"
    )
    assert text.startswith(example)
    assert text.count("Moss") == 1


def test_a_block_keeps_the_indent_of_its_list_but_never_becomes_code():
    assert "\n  - Éva Müller" in updated("a.md", f"- Papers\n\n  {OPEN}\n  {CLOSE}\n")
    assert "\n- Éva Müller" in updated("a.md", f"<div>\n    {OPEN}\n    {CLOSE}\n</div>\n")


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.tex"])
def test_a_title_cannot_close_its_block(name):
    title = f"Moss {CLOSE} \\n% /cvformat ``` <script> \\\\begin{{verbatim}}"
    Path("w.json").write_text(f'[{{"id": "a", "type": "book", "title": "{title}"}}]')
    block = (LATEX_BLOCK if name == "a.tex" else BLOCK).replace("pubs.bib", "w.json")
    assert updated(name, block * 2).count("Moss") == 2


def test_check_names_each_stale_block_and_writes_nothing():
    text = updated("a.md", BLOCK.replace("bib", "bib --type book") + BLOCK)
    Path("pubs.bib").write_text(BIB.replace("Moss", "Lichen"), "utf-8")
    result = update("--check", "a.md")
    assert (result.exit_code, Path("a.md").read_text("utf-8")) == (1, text)
    assert [line.partition(": the")[0] for line in result.stderr.splitlines()] == ["a.md:6: error[stale-block]"]


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        (f"{OPEN}\nMy text\n", "not closed"),
        (f"{OPEN}\nMy text\n{BLOCK}", "not closed"),
        (f"{OPEN}\n\n```\n{CLOSE}\n```\n", "not closed"),
        (f"<!-- cvformat: pubs.bib\nMy text\n{CLOSE}\n", "not closed"),
        (f"{CLOSE}\n", "not opened"),
        (f"<!-- cvformat: {'a' * 20_000} -->\n{CLOSE}\n", "within 10,000 characters"),
    ],
    ids=range(6),
)
def test_a_broken_pair_of_markers_leaves_the_page_as_it_was(rest, message):
    error = refused("a.md", BLOCK + rest)
    assert error.startswith("a.md:3: error")
    assert message in error


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("", "bad-marker"),
        ("missing.bib", "cannot-read"),
        (".", "cannot-read"),
        ("-", "cannot-read"),
        ("empty.bib", "no-works"),
        ("a.md", "bad-marker"),
        ("pubs.bib --me O'Brien", "bad-marker"),
        ("pubs.bib --style nothing-like-it", "unknown-style"),
        ("pubs.bib --since soon", "bad-option"),
        ("pubs.bib -o other.md", "bad-marker"),
        ("pubs.bib --online", "bad-marker"),
        ("pubs.bib --reference-doc a.docx", "bad-marker"),
        ("../outside.bib", "outside-folder"),
        ("{parent}/outside.bib", "outside-folder"),
        ("pubs.bib --style ../outside.csl", "outside-folder"),
        ("pubs.bib --template ../outside.bib", "outside-folder"),
        ("pubs.bib --underline @../outside.bib", "outside-folder"),
    ],
)
def test_a_marker_that_cannot_be_filled_leaves_the_page_as_it_was(arguments, code, tmp_path):
    Path("empty.bib").write_text("% Nothing yet\n")
    second = BLOCK.replace("pubs.bib", arguments.format(parent=tmp_path))
    assert f"a.md:3: error[{code}]" in refused("a.md", BLOCK + second)


def test_other_files_are_refused():
    assert "not-a-page" in refused("a.txt", BLOCK)
    assert "not-text" in refused("a.md", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))


def test_one_failure_does_not_stop_the_other_pages():
    Path("a.md").write_text(BLOCK)
    assert update("missing.md", "a.md").exit_code == 1
    assert "Moss" in Path("a.md").read_text("utf-8")


def test_a_source_is_beside_the_page_or_else_in_the_current_folder():
    Path("pages").mkdir()
    assert "Moss" in updated("pages/a.md", BLOCK)
    Path("pages/pubs.bib").write_text(BIB.replace("Moss", "Lichen"), "utf-8")
    assert "Lichen" in updated("pages/a.md", BLOCK)
    assert "Moss" in updated("pages/a.md", BLOCK.replace("pubs", "../pubs"))


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_links_do_not_lead_outside_and_a_linked_page_stays_a_link():
    Path("link.bib").symlink_to("../outside.bib")
    Path("up").symlink_to("..")
    for source in ("link.bib", "up/outside.bib"):
        assert "outside-folder" in refused("a.md", BLOCK.replace("pubs.bib", source))
    Path("a.md").chmod(0o640)
    Path("b.md").symlink_to("a.md")
    assert "Moss" in updated("b.md", BLOCK)
    assert Path("b.md").is_symlink()
    assert Path("a.md").stat().st_mode & 0o777 == 0o640


def test_a_source_cannot_include_a_file_from_outside():
    Path("cv.tex").write_text(r"\begin{document}\nocite{*}\bibliography{../outside}\end{document}")
    assert "no-works" in refused("a.md", BLOCK.replace("pubs.bib", "cv.tex"))


def test_a_warning_is_told_once_and_does_not_stop_the_update():
    Path("pubs.bib").write_text(BIB.replace(", year=2015", ""), "utf-8")
    Path("a.md").write_text(BLOCK.replace("bib", "bib --since 2020") * 2)
    result = update("a.md")
    assert (result.exit_code, result.stderr.count("warning[undated-work]")) == (0, 1)


def test_selecting_talks_reads_them_from_a_cv():
    Path("cv.md").write_bytes((Path(__file__).parents[2] / "examples" / "cv.md").read_bytes())
    assert "What lives on your wall" in updated("a.md", BLOCK.replace("pubs.bib", "cv.md --type talk"))


@pytest.mark.parametrize(
    ("name", "mistyped"),
    [
        ("a.md", "<!-- cvfromat: pubs.bib -->\n<!-- /cvfromat -->"),
        ("a.md", "<!-- cv-format: pubs.bib -->"),
        ("a.md", "<!-- cvformat pubs.bib -->\n<!-- end cvformat -->"),
        ("a.md", "<!— cvformat: pubs.bib —>"),
        ("a.md", "{/* cvformat: pubs.bib */}"),
        ("a.html", "<!- cvformat: pubs.bib ->"),
        ("a.html", "<!-- cvfrmt: pubs.bib -->"),
        ("a.tex", "% cvformt: pubs.bib\n% /cvformt"),
        ("a.tex", BLOCK),
        ("a.rst", BLOCK),
    ],
)
def test_a_mistyped_marker_is_an_error_even_beside_a_right_one(name, mistyped):
    right = {"a.tex": LATEX_BLOCK, "a.rst": ".. cvformat: pubs.bib\n.. /cvformat\n"}.get(name, BLOCK)
    assert f"{name}:4: error[bad-marker]" in refused(name, f"{right}\n{mistyped}\n")


def test_other_comments_are_no_markers():
    assert "Moss" in updated(
        "a.md", f"<!-- format: off -->\n<!-- reformat: a.md -->\n<!-- cvformat fills this -->\n{BLOCK}"
    )


def test_a_check_of_no_block_fails():
    Path("b.md").write_text("# Notes\n")
    updated("a.md", BLOCK)
    assert (update("--check", "b.md").exit_code, update("--check", "a.md", "b.md").exit_code) == (1, 0)


@pytest.mark.parametrize("format", ["bibtex", "ris", "csl-json"])
@pytest.mark.parametrize("cut_at", ["Walls", "Fern"])
def test_a_source_that_is_cut_short_leaves_the_page_as_it_was(format, cut_at):
    source, text = (
        Path(f"works.{format[-4:].strip('-').replace('btex', 'bib')}"),
        cvformat.dumps(cvformat.read("pubs.bib"), format).text,
    )
    source.write_text(text, "utf-8")
    page = updated("a.md", BLOCK.replace("pubs.bib", source.name))
    source.write_text(text[: text.index(cut_at) + 2], "utf-8")
    assert "error[" in refused("a.md", page)


def test_a_page_that_is_edited_meanwhile_keeps_the_edit(monkeypatch):
    def read_slowly(*arguments, read=cvformat.read, **options):
        Path("a.md").write_text(f"{BLOCK}A new line\n")
        return read(*arguments, **options)

    Path("a.md").write_text(BLOCK)
    monkeypatch.setattr(cvformat, "read", read_slowly)
    assert update("a.md").exit_code == 1
    assert Path("a.md").read_text() == f"{BLOCK}A new line\n"


def test_a_template_and_a_list_of_people_are_found_beside_the_page():
    Path("pages").mkdir()
    Path("pages/entry.j2").write_text("* {{ work.year }}: {{ reference }}")
    Path("pages/students.txt").write_text("Jonas Lind\n")
    block = BLOCK.replace("bib", "bib --template entry.j2 --underline @students.txt --where author=Lind")
    assert "\n\n* 2015: <u>Jonas Lind</u>. *Fern*. 2015.\n\n" in updated("pages/a.md", block)


def test_mdx_gets_tags_that_are_jsx():
    text = updated(
        "a.mdx", BLOCK.replace("bib", "bib --style cv-title-first") + BLOCK.replace("bib", "bib --template cards")
    )
    assert "<br/>" in text
    assert not re.search(r"(?m)^<(?!!--|div dangerouslySetInnerHTML=\{\{__html: \".*\"\}\} />$)", text)


def test_a_work_has_one_anchor_on_a_page():
    assert updated("a.html", BLOCK * 2).count('id="a"') == 1


def test_a_limit_is_shared_by_the_sources():
    assert updated("a.md", BLOCK.replace("pubs.bib", "pubs.bib 'my pubs é.bib' --limit 3")).count("\n- ") == 3
