"""What shows only in a real process: pipes, signals, terminals, locales and imports."""

import contextlib
import os
import signal
import subprocess
import sys

import pytest

CVFORMAT = [sys.executable, "-m", "cvformat"]
ENTRY = "@book{moss, author = {Żuk, Łucja}, title = {Moss on walls}, year = 2021}\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, pipes and terminals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("refs.bib", "Łódź works.BIB"):
        (tmp_path / name).write_text(ENTRY, "utf-8")


def on_a_terminal(arguments, **environment):
    ours, theirs = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(theirs, (24, 80))
    process = subprocess.Popen([*CVFORMAT, *arguments], stdout=theirs, stderr=theirs, env=os.environ | environment)
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):  # Linux's way to say that the other end is closed.
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    return process.wait(), shown


@posix
def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*CVFORMAT, "convert", "refs.bib"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


@posix
@pytest.mark.parametrize("inputs", [["slow.bib"], ["refs.bib", "slow.bib"]], ids=["alone", "with workers"])
def test_ctrl_c_ends_cleanly_and_writes_nothing(inputs, tmp_path):
    os.mkfifo("slow.bib")
    process = subprocess.Popen(
        [*CVFORMAT, "convert", *inputs, "-o", "out.bib"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    )
    with open("slow.bib", "w"):  # This returns once cvformat is reading.
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=60)[1] == b"interrupted\n"  # Though the file has not ended.
    assert process.returncode == 130
    assert not (tmp_path / "out.bib").exists()


def test_a_pipe_gets_utf8_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run(
        [*CVFORMAT, "convert", "Łódź works.BIB", "Łódź.bib", "--to", "ris"], capture_output=True, env=environment
    )
    assert "Żuk, Łucja" in result.stdout.decode("utf-8")
    assert b"error[cannot-read]" in result.stderr
    assert b"Traceback" not in result.stderr


@posix
def test_a_terminal_gets_what_it_can_show():
    status, shown = on_a_terminal(["convert", "refs.bib", "--to", "ris"], PYTHONIOENCODING="ascii")
    assert status == 0
    assert b"?uk, ?ucja" in shown


@posix
def test_a_terminal_gets_a_progress_bar_and_no_word_file():
    assert b"file/s" in on_a_terminal(["convert", ".", "-o", "all.ris"])[1]
    status, shown = on_a_terminal(["convert", "refs.bib", "--to", "docx"])
    assert status == 2
    assert b"give -o" in shown


@pytest.mark.parametrize(
    ("file", "needed", "not_needed"),
    [("refs.bib", "cvformat.formats.bibtex.reader", "cvformat.extract"), ("cv.md", "numpy", "bibtexparser")],
)
def test_converting_loads_nothing_that_it_does_not_need(file, needed, not_needed, tmp_path):
    (tmp_path / "cv.md").write_text("## Publications\n\n- Okafor, A. (2021). Moss on walls. *Urban Botany*, 12, 1-9.\n")
    command = [sys.executable, "-v", "-m", "cvformat", "convert", file, "--to", "csl-json"]
    trace = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert f"import '{needed}'" in trace
    unneeded = f"pypdfium2 httpx lxml docx citeproc tqdm multiprocessing rapidfuzz {not_needed}".split()
    assert [name for name in unneeded if f"import '{name}'" in trace] == []


def test_the_shell_completes_commands_and_choices():
    def completions(line):
        words = {"_CVFORMAT_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return subprocess.run(CVFORMAT, capture_output=True, text=True, env=os.environ | words).stdout.split()

    assert completions("cvformat con") == ["plain,convert"]
    assert completions("cvformat convert --to orc") == ["plain,orcid-works", "plain,orcid"]
