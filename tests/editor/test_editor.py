"""`cvformat review`: corrections made in a browser reach the list, and the server answers nobody else."""

import http.client
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import cvformat
from cvformat import Diagnostic, Location, Origin, Record, Severity, Work
from cvformat.api.tracked_list import TrackedList
from cvformat.editor.server import Editor
from cvformat.editor.session import Session
from cvformat.model import Report

HOSTILE = '<img src=x onerror="document.title=1"></p><script>document.title=2</script> & co'
SKIPPED = "Okafor, A. (2017). Algae as a record of rainfall. Northern Flora, 36(2), 40-52."
SECOND = "Lind, J. (2018). Spore traps for citizens. Field Methods, 8(1), 12-19."


def entry(line, text, review=(), section="Articles", **parts):
    """A work as a reader might give it, so that the tests do not depend on what ours misreads."""
    fields = tuple((name, text.index(words), text.index(words) + len(words)) for name, words in parts.items())
    origin = Origin(at=Location(file="cv.md", line=line), text=text, fields=fields)
    values = {"authors": [parts["author"]], "title": parts["title"], "issued": parts.get("date")}
    return Work(type="article-journal", **values, section=section, review=review, origins=(origin,))


CV = Record(
    works=[
        entry(
            1,
            "Okafr, A. (2021). Lichen on bus shelters.",
            author="Okafr, A.",
            title="Lichen on bus shelters",
            date="2021",
        ),
        entry(2, "Northern Flora, 40(1), 1-15.", author="Northern", title="Flora"),
        entry(
            3,
            "Okafr, A. 𝛼 Moss on walls Roof Ecology 2023",
            ("no venue",),
            author="Okafr, A.",
            title="Moss on walls Roof Ecology",
        ),
        entry(
            4,
            f"Zhao, W. (2019). Ferns of cuttings. Roof Ecology, 2, 5-9. {SECOND}",
            author="Zhao, W.",
            title="Ferns of cuttings",
        ),
        entry(6, f"Haddad, M. {HOSTILE}", section="Other", author="Haddad, M.", title=HOSTILE),
    ],
    diagnostics=(
        Diagnostic(code="skipped-line", severity=Severity.NOTE, message=f"no work: {SKIPPED}", at=Location(line=5)),
    ),
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def running():
    tracked_list = TrackedList(Path("pubs.bib"), None, Report())
    tracked_list.sync(CV, Report())
    editor = Editor(Session(CV, tracked_list), "cv.md")
    thread = Thread(target=editor.server.serve_forever, args=(0.01,))
    thread.start()
    try:
        yield editor
    finally:
        editor.server.shutdown()
        thread.join()


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic disable-dev-shm-usage disable-component-update window-size=1280,800"
    for flag in flags.split() + ["no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def press(browser, *keys):
    """Keys in a tuple are pressed with Shift."""
    chain = ActionChains(browser, duration=0)
    for key in keys:
        chain.key_down(Keys.SHIFT).send_keys(*key).key_up(Keys.SHIFT) if isinstance(key, tuple) else chain.send_keys(
            key
        )
    chain.perform()
    WebDriverWait(browser, 60, 0.05).until(lambda _: browser.execute_script("return document.body.ariaBusy != 'true'"))


def corrected(browser, *keys):
    """The works of the list after these keys, and after a restart, which syncs again."""
    with running() as editor:
        browser.get(editor.url)
        for key in keys:
            press(browser, key)
    saved = Path("pubs.bib").read_bytes()
    with running() as editor:
        browser.get(editor.url)
    assert Path("pubs.bib").read_bytes() == saved
    assert {path.name for path in Path().iterdir()} == {"pubs.bib", "pubs.bib.sync"}
    return cvformat.read("pubs.bib").works


def shown(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
    )


# The page starts on the doubtful third work. Below it are the skipped line and the other works, in their order.


def test_selected_words_become_fields(browser):
    work = corrected(browser, Keys.LEFT, "y", Keys.LEFT * 2, (Keys.LEFT,), "v")[2]
    assert (work.title, work.venue, work.year, work.review) == ("Moss on walls", "Roof Ecology", 2023, ())
    assert "Roof Ecology" in shown(browser, '.source mark[title="venue"]')


POINT = """
const walker = document.createTreeWalker(document.querySelector("#others .source"), NodeFilter.SHOW_TEXT);
while (!walker.nextNode().data.includes(arguments[0]));
const range = new Range(), at = walker.currentNode.data.indexOf(arguments[0]) + 2;
range.setStart(walker.currentNode, at);
range.setEnd(walker.currentNode, at + 1);
const box = range.getBoundingClientRect();
return [Math.round(box.x), Math.round(box.y + box.height / 2)];
"""


@pytest.mark.parametrize("words", [("bus", "shelters"), ("shelters", "bus")])
def test_words_are_selected_with_the_mouse(browser, words):
    """The drag starts and ends within words of an entry that is not the chosen one."""
    with running() as editor:
        browser.get(editor.url)
        browser.execute_script("document.querySelector('#others .source').scrollIntoView({block: 'center'})")
        start, end = (browser.execute_script(POINT, word) for word in words)
        chain = ActionChains(browser, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        chain.perform()
        browser.find_element("xpath", "//button[kbd='v']").click()
        press(browser)
    work = cvformat.read("pubs.bib").works[0]
    assert (work.title, work.venue) == ("Lichen on", "bus shelters")


def test_a_typed_name_is_offered_wherever_else_it_occurs(browser):
    works = corrected(browser, "f", Keys.HOME + "Wet ", (Keys.TAB,), Keys.HOME + Keys.RIGHT * 4 + "o" + Keys.ENTER, "r")
    assert works[2].title == "Wet Moss on walls Roof Ecology"
    assert [work.authors[0].name.family for work in works] == ["Okafor", "Northern", "Okafor", "Zhao", "Haddad"]


def test_a_value_that_cannot_be_saved_stays_in_its_field(browser):
    assert (
        corrected(browser, "f", Keys.TAB * 2 + "20223" + Keys.ENTER, Keys.END + Keys.BACKSPACE + Keys.ENTER)[2].year
        == 2022
    )


def test_accept_delete_and_undo(browser):
    works = corrected(browser, Keys.ENTER, Keys.DOWN, "d", "d", "u")
    assert [work.title for work in works] == [work.title.plain for work in CV.works[1:]]
    assert not any(work.review for work in works)
    assert shown(browser, "#deleted .source") == [CV.works[0].origins[0].text]


def test_a_skipped_line_becomes_a_work(browser):
    work = corrected(browser, Keys.DOWN, Keys.ENTER)[-1]
    assert (work.title, work.year) == ("Algae as a record of rainfall", 2017)
    assert not shown(browser, "#skipped")


def test_entries_are_joined_and_split(browser):
    works = corrected(browser, Keys.DOWN * 2, "j", Keys.DOWN, Keys.RIGHT * 12, "s")
    found = [(work.title.plain, work.pages) for work in works if work.pages]
    assert found == [
        ("Lichen on bus shelters", "1-15"),
        ("Ferns of cuttings", "5-9"),
        ("Spore traps for citizens", "12-19"),
    ]
    assert len(works) == 5


def test_one_action_sets_or_clears_a_field_of_a_section(browser):
    set_type, clear_date = Keys.TAB + "report" + Keys.ENTER, "date" + Keys.TAB * 3 + Keys.ENTER
    works = corrected(browser, ("x",), "f", set_type, "f", clear_date)
    assert [(work.type, work.year) for work in works] == [("report", None)] * 4 + [("article-journal", None)]
    assert works[2].review == ("no venue",)


def test_the_text_of_the_cv_stays_text(browser):
    corrected(browser, Keys.DOWN * 5, Keys.ENTER)
    assert shown(browser, ".source")[-1] == f"Haddad, M. {HOSTILE}"
    assert browser.title == "cv.md" and not shown(browser, "main img, main script")


def test_a_list_changed_meanwhile_is_not_overwritten(browser):
    with running() as editor:
        browser.get(editor.url)
        text = Path("pubs.bib").read_text("utf-8").replace("Ferns of cuttings", "Bracken")
        Path("pubs.bib").write_text(text, "utf-8")
        press(browser, "d")
        assert Path("pubs.bib").read_text("utf-8") == text
        assert "Not saved" in shown(browser, "#status")[0] and "Bracken" in shown(browser, "dd")
        press(browser, Keys.UP, "d")
    assert [work.title for work in cvformat.read("pubs.bib").works[1:3]] == ["Flora", "Bracken"]


def status(url, path=None, body=None, **headers):
    address = urlsplit(url)
    connection = http.client.HTTPConnection(address.netloc, timeout=60)
    headers["Content-Type"] = "application/json"
    connection.request("POST" if body else "GET", path or address.path, body and json.dumps(body), headers)
    with connection.getresponse() as response:
        return response.status


def test_only_its_own_token_and_host_name_are_answered():
    with running() as editor:
        saved, action = Path("pubs.bib").read_bytes(), f"/{editor.token}/action"
        delete = {"action": "delete", "ids": ["w0"], "values": {}, "version": 1}
        assert editor.server.socket.getsockname()[0] == "127.0.0.1"
        assert status(editor.url) == 200
        assert status(editor.url, "/") == status(editor.url, "/guess/action", delete) == 403
        assert status(editor.url, Host="cv.example") == status(editor.url, action, delete, Origin="null") == 403
        assert status(editor.url, f"/{editor.token}/pubs.bib") == 404
        assert status(editor.url, action, [1]) == status(editor.url, action, delete | {"version": 0}) == 409
        assert Path("pubs.bib").read_bytes() == saved


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_the_command_syncs_serves_and_ends_on_ctrl_c():
    Path("in.bib").write_text("@book{a, title = {Moss}}")
    command = [sys.executable, "-m", "cvformat", "review", "in.bib", "pubs.bib", "--no-browser"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as process:
        try:
            assert status(process.stdout.readline().strip()) == 200
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    assert cvformat.read("pubs.bib").works[0].title == "Moss"
