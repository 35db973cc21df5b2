"""Runs the transcripts in this folder, and every example in the README and the manual.

A page runs from top to bottom in a scratch folder that holds a copy of examples/.

    ```console            each "$ " line is run; stdout and stderr together must be the lines below it.
                          "..." stands for any text, and a last line "[exit 1]" for a status other than 0.
    ```pycon              a doctest
    ```python             is run, with the same names as the doctests
    <!-- file: NAME -->   the next block is saved as NAME
    <!-- run: COMMAND --> is run unseen, and must succeed
    <!-- not run: WHY --> the next block is left alone

Other blocks are not run, so none of them may call cvformat.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from cvformat.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(Path(__file__).parent.glob("*.md"))]
DIRECTIVE = re.compile(r"<!-- (file|run|not run): (.*?) -->")
SHELL_SYNTAX = re.compile(r"[|<>;&$*`]")


def run(command):
    """The output and the status. A plain call of cvformat stays in this process, which is many times quicker."""
    if command.startswith("cvformat ") and not SHELL_SYNTAX.search(command):
        result = CliRunner().invoke(main, shlex.split(command, comments=True)[1:], catch_exceptions=False)
        return result.output, result.exit_code
    if not shutil.which("sh"):
        pytest.skip("needs a POSIX shell")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["sh", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={**os.environ, "PATH": path},
    )
    return result.stdout, result.returncode


def matches(expected, output):
    pieces = re.split(r"(^[ \t]*\.\.\.\n|\.\.\.)", expected, flags=re.MULTILINE)
    pattern = "".join(".*?" if index % 2 else re.escape(piece) for index, piece in enumerate(pieces))
    return re.fullmatch(pattern, output, flags=re.DOTALL) is not None


def lines(text):
    return "".join(f"{line.rstrip()}\n" for line in text.lstrip("\ufeff").rstrip().splitlines())


def check_console(block, place):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, expected = re.split(r"(?<!\\)\n", step, maxsplit=1)
        output, status = run(command.replace("\\\n", ""))
        output = lines(output) + (f"[exit {status}]\n" if status else "")
        assert bool(status) == ("[exit " in expected), f"{place}: $ {command}\n{output}"
        if not matches(lines(expected), output):
            assert output == lines(expected), f"{place}: $ {command}"


def check_doctest(block, place, names):
    test = doctest.DocTestParser().get_doctest(block, names, place, None, 0)
    messages = []
    failed, _ = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        test, out=messages.append, clear_globs=False
    )
    assert not failed, "".join(messages)
    names.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_page(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names, waiting = {"__name__": "example"}, {}
    for token in MarkdownIt().parse(page.read_text("utf-8")):
        if token.type == "html_block":
            for directive, argument in DIRECTIVE.findall(token.content):
                if directive == "run":
                    output, status = run(argument)
                    assert status == 0, output
                else:
                    waiting = {directive: argument}
        elif token.type == "fence":
            place = f"{page.name}:{token.map[0] + 1}"
            if "file" in waiting:
                Path(waiting["file"]).parent.mkdir(parents=True, exist_ok=True)
                Path(waiting["file"]).write_text(token.content, "utf-8")
            elif "not run" not in waiting:
                check_block(token.info, token.content, place, names)
            waiting = {}


def check_block(language, block, place, names):
    if language == "console":
        check_console(block, place)
    elif language == "pycon":
        check_doctest(block, place, names)
    elif language == "python":
        exec(compile(block, place, "exec"), names)
    else:
        assert not re.search(r"^(\$ )?cvformat [a-z]", block, re.MULTILINE), f"{place}: make it a console block"
