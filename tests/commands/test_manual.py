"""The manual keeps up with the source."""

import ast
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# What makes a diagnostic, and its severity where the name alone gives it.
MAKERS = {"CvformatError": "error", "warn": "warning", "note": "note", "Diagnostic": None, "Problem": None}


def codes_in_the_source():
    codes = defaultdict(set)
    for path in ROOT.glob("src/**/*.py"):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        for field in (node for node in nodes if isinstance(node, ast.AnnAssign)):
            if getattr(field.target, "id", None) == "code" and getattr(field.value, "value", None):
                codes[field.value.value] |= set()  # A default.
        for call in (node for node in nodes if isinstance(node, ast.Call)):
            maker = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            given = call.args[2:3] if maker == "Problem" else call.args[:1]
            for code in (*given, *(keyword.value for keyword in call.keywords if keyword.arg == "code")):
                for choice in (code.body, code.orelse) if isinstance(code, ast.IfExp) else (code,):
                    if maker in MAKERS and isinstance(choice, ast.Constant):
                        codes[choice.value] |= {MAKERS[maker]} - {None}
    return codes


def test_every_code_is_listed_with_its_severities_and_none_is_stale():
    rows = re.findall(r"^\| `(.+?)` \| (.+?) \|", (ROOT / "docs/diagnostics.md").read_text("utf-8"), re.MULTILINE)
    source = codes_in_the_source()
    assert sorted(code for code, _ in rows) == sorted(source)
    assert [code for code, severities in rows if not source[code] <= set(severities.split(", "))] == []


@pytest.mark.parametrize(("index", "link"), [("README.md", "](docs/{}.md)"), ("docs/index.md", "\n{}\n")])
def test_every_page_is_linked(index, link):
    text = (ROOT / index).read_text("utf-8")
    pages = {page.stem for page in ROOT.glob("docs/*.md")} - {"index"}
    assert [page for page in sorted(pages) if link.format(page) not in text] == []
