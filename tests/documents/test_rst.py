import pytest
from documents.shown import outline, read, texts

from cvformat.documents import rst
from cvformat.model import CvformatError


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("**Okafor**, *Moss*, CO\\ :sub:`2`", "<b>Okafor</b>, <i>Moss</i>, CO<sub>2</sub>"),
        ("Okafor*, Lind*, *Berg and **Holm**J", "Okafor*, Lind*, *Berg and <b>Holm</b>J"),
        (
            "`a <https://example.org/a>`_ b_ `c`__\n\n.. _b: b.pdf\n__ c.pdf",
            "<a|https://example.org/a> <b|b.pdf> <c|c.pdf>",
        ),
        ("Moss`pdf<a.pdf>`_", "Moss<pdf|a.pdf>"),
        (":download:`pdf <a.pdf>` :doi:`10.5555/1` :ref:`top` `gone`_", "<pdf|a.pdf> doi:10.5555/1 top gone"),
        ("Moss |i|_\n\n.. |i| image:: i.png\n.. _i: a.pdf", "Moss <[pdf]|a.pdf>"),
        ("|me| on :math:`\\beta`\n\n.. |me| replace:: **Okafor**", "<b>Okafor</b> on β"),
        (".. role:: underline\n\n:underline:`Okafor`", "<u>Okafor</u>"),
        (".. raw:: html\n\n   <b>Okafor</b><script>x</script>", "<b>Okafor</b>"),
    ],
)
def test_inline(source, shown):
    assert texts(rst, source) == [shown]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("Papers\n======\n\n2020\n----\na\nb", ["h1: Papers", "h2: 2020", "block: a", "wrap: b"]),
        ("#. a\n#. b\n\n- c", ["item 1.: a", "item 2.: b", "item •: c"]),
        ("A. Okafor, Moss\n\nJ. Lind, Fern", ["block: A. Okafor, Moss", "block: J. Lind, Fern"]),
        ("2019. Moss\n\n(2018) Fern", ["block: 2019. Moss", "block: (2018) Fern"]),
        ("| a\n| b\n|\n| c", ["block: a", "line: b", "block: c"]),
        ("2020\n   a\n\n:2019: b", ["item: 2020\ta", "item: 2019\tb"]),
        ("- Moss on\n    walls\n- Fern", ["item •: Moss on", "wrap: walls", "item •: Fern"]),
        ("====  ====\n2020  a\n====  ====", ["item: 2020\ta"]),
        (".. [Oka20] a\n.. [2] b", ["item: a", "item: b"]),
        (".. a comment\n\n.. toctree::\n\n   other\n\n.. only:: html\n\n   a", ["block: a"]),
        (".. dropdown:: Abstract\n\n   x\n\n.. dropdown:: 2020\n   :open:\n\n   a", ["h4: 2020", "block: a"]),
        ("1. a\nb\n2. c", ["item 1.: a", "wrap: b", "item 2.: c"]),
    ],
)
def test_structure(source, lines):
    assert outline(rst, source) == lines


def test_settings_at_the_top_are_meta():
    document = read(rst, "Papers\n######\n\n:author: Ada Okafor\n:slug: papers\n\nMoss\non walls")
    assert document.meta == (("author", "Ada Okafor"),)
    assert [(line.text.plain, line.at.line) for line in document.lines] == [("Papers", 1), ("Moss", 7), ("on walls", 8)]


def test_no_file_is_read_and_nothing_is_printed(tmp_path, capsys):
    (other := tmp_path / "other.txt").write_text("private")
    source = f".. include:: {other}\n\n.. raw:: html\n   :file: {other}\n\n.. csv-table::\n   :file: {other}\n\n`a"
    assert texts(rst, source) == ["a"]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "source",
    ["a " * 60_000, "*a " * 3000, "".join(" " * n + "- a\n\n" for n in range(0, 800, 2))],
    ids=["long", "marks", "deep"],
)
def test_limits(source):
    with pytest.raises(CvformatError) as raised:
        read(rst, source)
    assert raised.value.diagnostic.code == "limit"
