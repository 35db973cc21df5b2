"""Pages that `update` has filled, built by the programs that they are for."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import lxml.html
import pytest
from click.testing import CliRunner

from cvformat.cli import main

HOSTILE = "<script>x</script> *a* _b_ `c`_ |d| [e]_x:sup:`f` {{< g >}} {{ h }} javascript:i j:: k"
WORKS = f"""[
  {{"id": "moss", "type": "article-journal",
    "title": "CO<sub>2</sub> and Ca<sup>2+</sup> at T<sub>c</sub> in <i>Tortula</i>s",
    "author": [{{"given": "A.", "family": "Okafor"}}, {{"given": "Jonas", "family": "Lind"}}],
    "issued": {{"date-parts": [[2021]]}}, "DOI": "10.5555/a_b_"}},
  {{"id": "fern", "type": "book", "title": "{HOSTILE}", "issued": {{"date-parts": [[2019]]}}}}
]"""
OPTIONS = "works.json --group-by type,year --underline 'Jonas Lind' --underline-legend student"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("works.json").write_text(WORKS)


def built(files, page, command, result):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    for arguments in ([page], ["--check", page]):
        assert CliRunner().invoke(main, ["update", *arguments], catch_exceptions=False).exit_code == 0
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    (root,) = lxml.html.fromstring(Path(result).read_text("utf-8")).xpath("//main|//*[@role='main']")
    assert HOSTILE in root.text_content()
    assert not root.xpath(".//script")
    assert {link for link in root.xpath(".//@href") if link[0] != "#"} == {"https://doi.org/10.5555/a_b_"}
    return root


def headings(root, level):
    return [heading.text for heading in root.iter(f"h{level}")]


@pytest.mark.skipif(not shutil.which("hugo"), reason="needs hugo")
@pytest.mark.parametrize("template", ["", "--template cards"])
def test_hugo(template):
    files = {
        "config.toml": "markup.goldmark.renderer.unsafe = true" if template else "",
        "layouts/index.html": "<main>{{ .Content }}</main>",
        "content/_index.md": f"---\ntitle: Lab\n---\n<!-- cvformat: {OPTIONS} {template} -->\n<!-- /cvformat -->\n",
    }
    root = built(files, "content/_index.md", ["hugo"], "public/index.html")
    assert (headings(root, 2), headings(root, 3)) == (["Books", "Journal articles"], ["2019", "2021"])
    assert root.xpath(".//*[@id='moss']//sub") if template else "CO₂ and Ca²⁺ at T_c in Tortulas" in root.text_content()


@pytest.mark.skipif(not find_spec("sphinx"), reason="needs sphinx")
def test_sphinx():
    example = f"Write::\n\n   .. cvformat: {OPTIONS}\n\n"
    blocks = (f".. cvformat: {options}\n.. /cvformat\n\n" for options in (OPTIONS, "works.json --template cards"))
    files = {
        "conf.py": "smartquotes = False",
        "index.rst": f"###\nLab\n###\n\n{example}{''.join(blocks)}Staff\n=====\n",
    }
    root = built(files, "index.rst", [sys.executable, "-m", "sphinx", "-W", ".", "out"], "out/index.html")
    assert (headings(root, 2), headings(root, 3)) == (["Books", "Journal articles", "Staff"], ["2019", "2021"])
    item = root.xpath(".//li")[1]
    assert item.text_content().startswith("A. Okafor and Jonas Lind. CO2 and Ca2+ at Tc in Tortulas. 2021.")
    assert item.xpath(".//sub/text() | .//sup/text() | .//em/text() | .//span/text()") == [
        "Jonas Lind",
        "2",
        "2+",
        "c",
        "Tortula",
    ]
    assert root.xpath(".//*[@id='moss']//details")
