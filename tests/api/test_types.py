"""What users write passes a strict type checker, and what they mistype does not."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
# `--strict` reports an ignore comment that is not needed, so each of these lines must be an error.
MISTAKES = """
Work(type="book", title=3)  # type: ignore[arg-type]
replace(work, issued=[2021])  # type: ignore[arg-type]
work.title.no_such_thing  # type: ignore[attr-defined]
record[0].authors[0].name.famly  # type: ignore[attr-defined]
render(work, sort="newst")  # type: ignore[arg-type]
dumps(work, "bibtex", asci=True)  # type: ignore[call-arg]
cvformat.read("cv.pdf", "pfd")  # type: ignore[arg-type]
"""


def test_the_recipes_pass_mypy_strict(tmp_path):
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
    lines = [example.source for block in blocks for example in doctest.DocTestParser().get_examples(block)]
    assert len(lines) > 20
    (tmp_path / "recipes.py").write_text("".join(lines) + MISTAKES, "utf-8")
    options = ["--strict", "--follow-imports=silent", "--disable-error-code=import-untyped"]  # pandas has no types.
    result = subprocess.run(
        [sys.executable, "-m", "mypy", *options, f"--cache-dir={ROOT / '.mypy_cache/recipes'}", "recipes.py"],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": str(ROOT / "src"), "PYTHONPATH": ""},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
