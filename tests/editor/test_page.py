"""The review page, as a browser shows it."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from cvformat import Contributor, Diagnostic, Location, Name, Origin, Record, Severity, Text, Work, WorkType
from cvformat.editor.page import review_page

HOSTILE = '<img src=x onerror="alert(1)"></dd><script>alert(2)</script> & co'
# The page allows no script, so one in a page around it does the looking.
PROBE = """<iframe src="review.html" style="width: 1200px" onload="
  const all = selector => [...this.contentDocument.querySelectorAll(selector)];
  const box = selector => all(selector)[0].getBoundingClientRect();
  document.body.textContent = JSON.stringify({
    headings: all('h2').map(each => each.innerText),
    sources: all('.source').map(each => each.innerText),
    colours: all('#doubtful .source mark').map(each => [each.innerText, getComputedStyle(each).backgroundColor]),
    values: all('#doubtful dd').map(each => each.innerText),
    reasons: all('.reasons li').map(each => each.innerText),
    skipped: all('#skipped p').map(each => each.innerText),
    beside: box('.source').right <= box('dl').left && box('.source').top < box('dl').bottom,
    loaders: all('script, img, link, iframe').length,
  })"></iframe>"""


def record():
    sure = Work(
        type=WorkType.BOOK, title=Text(HOSTILE), origins=(Origin(text=HOSTILE, fields=(("title", 0, len(HOSTILE)),)),)
    )
    fields = (("author", 0, 9), ("title", 11, 24), ("unheard-of", 26, 30))
    doubtful = Work(
        type=WorkType.BOOK,
        title=Text("Moss on walls"),
        authors=(Contributor(name=Name(given="A.", family="Okafor"), marks=("*",)),),
        origins=(Origin(at=Location(file="cv.md", line=9), text="A. Okafor. Moss on walls. Zine.", fields=fields),),
        review=("no <year>",),
    )
    at = Location(file="cv.md", line=12)
    skipped = Diagnostic(code="skipped-line", severity=Severity.NOTE, message=HOSTILE, at=at)
    return Record(works=(sure, doubtful), diagnostics=(skipped,))


@pytest.fixture
def seen(tmp_path_factory):
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not browser:
        pytest.skip("needs Chromium")
    folder = tmp_path_factory.mktemp("review")
    (folder / "review.html").write_text(review_page({"<cv>.md": record()}), "utf-8")
    (folder / "probe.html").write_text(PROBE, "utf-8")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync".split()
    )
    flags += ["--disable-component-update", "--allow-file-access-from-files", f"--user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root without it.
    command = [browser, *flags, "--dump-dom", (folder / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    return json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))


def test_the_page_in_a_browser(seen):
    assert seen["headings"] == ["To review", "Lines that became no work", "Read without doubt"]
    assert seen["sources"] == ["A. Okafor. Moss on walls. Zine.", HOSTILE]
    assert seen["values"] == ["Okafor, A.*", "Moss on walls"]
    assert seen["reasons"] == ["no <year>"]
    assert seen["skipped"] == [f"cv.md:12 {HOSTILE}"]
    assert seen["beside"]
    assert seen["loaders"] == 0
    colours = dict(seen["colours"])
    assert list(colours) == ["A. Okafor", "Moss on walls", "Zine"]
    assert len({*colours.values(), "rgba(0, 0, 0, 0)"}) == 4


def test_overlapping_fields_show_the_source_once():
    origin = Origin(text="Moss on walls", fields=(("title", 0, 7), ("venue", 5, 13)))
    page = review_page({"cv.md": Record(works=(Work(type=WorkType.BOOK, origins=(origin,)),))})
    assert re.sub("<.*?>", "", re.search('<p class="source">(.*?)</p>', page)[1]) == "Moss on walls"


def test_an_identifier_is_coloured_where_it_stands():
    origin = Origin(text="Moss. doi:10.5555/m", fields=(("title", 0, 4),))
    page = review_page({"cv.md": Record(works=(Work(type=WorkType.BOOK, doi="10.5555/m", origins=(origin,)),))})
    assert re.search('doi:<mark title="identifier"[^>]*>10.5555/m</mark>', page)
