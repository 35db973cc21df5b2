"""Site folders, read and written, and RenderCV."""

import shutil
import subprocess
import sys
from dataclasses import replace

import lxml.html
import pytest
import yaml

import cvformat
from cvformat import Extra, Funding, Person, Post, Record, Work

SITES = ("academicpages", "hugo-blox")
HOSTILE = '<script>a()</script> {{< x >}} {% y %} *b* [c](javascript:d) "e": #read("f") $$g$$ `h` \\'
MOSS = Work(
    type="article-journal",
    key="moss",
    title="Moss on walls",
    authors=["Okafor, Ada", "Serrão Pinhel, Rui"],
    venue="Urban Botany & Ice",
    issued="2021-05",
    volume="12A",
    issue=3,
    pages="45-67",
    doi="10.5555/moss_1",
    links={"pdf": "/home/ada/moss.pdf", "code": "javascript:a()"},
    extras=[Extra(format="bibtex", name="annote", raw="secret")],
)
ODD = Work(type="article", key="../odd", title=HOSTILE, venue=HOSTILE, abstract=HOSTILE, issued=2099)


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")


def test_academicpages_has_the_authors_in_the_citation(tmp_path):
    citation = "Okafor, A., &amp; Lind, J. (2020). &quot;Moss on city walls.&quot; <i>Urban Bot.</i> 12(3), 45-67."
    page = f"---\ntitle: Moss\nvenue: Urban Botany\ndate: 2021-01-01\ncitation: '{citation}'\n"
    put(
        tmp_path,
        {"_publications/a.md": page + "paperurl: https://doi.org/10.5555/moss\n---\n", "_publications/x.bib": ""},
    )
    (work,) = cvformat.read(tmp_path / "_publications")
    assert [person.name.family for person in work.authors] == ["Okafor", "Lind"]
    assert (work.title, work.venue, str(work.issued)) == ("Moss", "Urban Botany", "2021")
    assert (work.volume, work.pages, work.doi) == ("12", "45-67", "10.5555/moss")


def test_a_hugo_page_counts_once_with_its_bibtex_and_its_owner(tmp_path):
    page = (
        '---\ntitle: Moss\nauthors: [admin, Jonas Lind, et al]\npublication_types: ["1"]\ndate: 2021-05-01T00:00:00Z\n'
    )
    files = {
        "authors/admin/_index.md": "---\ntitle: Ada Okafor\n---\n",
        "publication/_index.md": "---\ntitle: Publications\n---\n",
        "publication/2021/a/index.md": page + "publishDate: 2024-01-02\npublication: In *Wall Days*\n---\n",
        "publication/2021/a/index.de.md": page + "---\n",
        "publication/2021/a/cite.bib": "@inproceedings{a, title = {Moss}, pages = {3--9}}",
        "publication/b.md": '+++\ntitle = "Ice"\npublication = "*Harbours* 4, no. 2 (May 2019): 1–9"\n+++\n',
    }
    put(tmp_path / "content", files)
    moss, ice = (work for record in cvformat.read_many(tmp_path).values() for work in record)
    assert ([str(one.name) for one in moss.authors], moss.authors_cut_at) == (["Ada Okafor", "Jonas Lind"], 2)
    assert (moss.type, moss.venue, str(moss.issued), moss.pages) == ("paper-conference", "Wall Days", "2021-05", "3-9")
    assert (ice.venue, ice.volume, ice.issue, ice.pages) == ("Harbours", "4", "2", "1-9")


@pytest.mark.parametrize("site", SITES)
def test_pages_are_read_back_and_hold_nothing_private(site, tmp_path):
    paths = cvformat.write([MOSS, ODD], tmp_path / "out", site).paths
    assert all(path.resolve().is_relative_to(tmp_path / "out") for path in paths)
    fields = "type title authors venue issued volume issue pages doi abstract".split()
    for work, back in zip((MOSS, ODD), cvformat.read(tmp_path / "out"), strict=True):
        assert [str(getattr(back, field)) for field in fields] == [str(getattr(work, field)) for field in fields]
    text = "".join(path.read_text("utf-8") for path in paths)
    assert "secret" not in text and "/home/" not in text


def test_what_jekyll_puts_into_a_page_is_text(tmp_path):
    (path,) = cvformat.write(replace(ODD, url="javascript:a()"), tmp_path, "academicpages").paths
    settings = next(yaml.safe_load_all(path.read_text("utf-8")))
    assert "paperurl" not in settings
    assert lxml.html.fromstring(f"<p>{settings['venue']}</p>").text == HOSTILE
    assert not any(mark in str(value) for value in settings.values() for mark in ("<", "{{", "{%"))


@pytest.mark.parametrize("site", SITES)
def test_a_second_run_keeps_what_the_user_added(site, tmp_path):
    page = cvformat.write(MOSS, tmp_path, site).paths[0]
    text = page.read_text("utf-8").replace("---\n", "---\n# Mine\nfeatured: true\n", 1) + "My own words.\n"
    page.write_text(
        text.replace('title: "Moss on walls"', "title: >-\n  Moss on\n  old walls"), "utf-8", newline="\r\n"
    )
    before = page.read_bytes()
    cvformat.write(MOSS, tmp_path, site)
    assert page.read_bytes() == before
    output = cvformat.write(replace(MOSS, title="Mosses", issued=2022, volume=13), tmp_path, site)
    (work,) = cvformat.read(tmp_path)
    assert (work.title, work.year, work.volume) == ("Moss on old walls", 2022, "13")
    assert [each.code for each in output.diagnostics] == ["kept-edit"]
    assert all(part in page.read_bytes() for part in (b"# Mine\r\nfeatured: true\r\n", b"My own words."))


def test_a_page_made_by_hand_is_completed_and_not_doubled(tmp_path):
    put(tmp_path, {"mine.md": "---\ntitle: Moss on Walls.\nvenue: UB\n---\nText\n", "moss.md": "Other\n"})
    paths = cvformat.write([MOSS, replace(ODD, key="Moss!")], tmp_path, "academicpages").paths
    settings = next(yaml.safe_load_all((tmp_path / "mine.md").read_text("utf-8")))
    assert (settings["venue"], settings["doi"], "permalink" in settings) == ("UB", "10.5555/moss&#95;1", False)
    assert (len(paths), (tmp_path / "moss.md").read_text()) == (2, "Other\n")


@pytest.mark.skipif(not shutil.which("hugo"), reason="needs Hugo")
def test_hugo_builds_the_list(tmp_path):
    entry = "<li><b>{{ .Title }}</b><p>{{ markdownify .Params.publication }}</p>{{ markdownify .Params.abstract }}</li>"
    config = (
        'baseURL = "/"\n[markup.goldmark.renderer]\nunsafe = true\n[markup.goldmark.extensions]\ntypographer = false'
    )
    put(tmp_path, {"config.toml": config, "layouts/index.html": "{{ range site.RegularPages }}" + entry + "{{ end }}"})
    cvformat.write([MOSS, ODD], tmp_path / "content/publication", "hugo-blox")
    subprocess.run(["hugo", "--quiet"], cwd=tmp_path, check=True)
    page = lxml.html.fromstring((tmp_path / "public/index.html").read_text("utf-8"))
    assert [title.text for title in page.iter("b")] == [HOSTILE, "Moss on walls"]
    assert [venue.text_content() for venue in page.iter("p")] == [HOSTILE, "Urban Botany & Ice, 12A(3), 45–67"]
    assert not page.xpath("//script | //a")


CV = Record(
    person=Person(
        name="Ada Okafor",
        emails=["ada@example.org"],
        education=[Post(organization="Brell University", role="PhD", subject="Botany", end=2015)],
        employment=[Post(organization="Harbour Trust", role="Lecturer", start="2016-09")],
        funding=[
            Funding(title="Wet walls", funder="Moss Council", amount=250000, currency="EUR", start=2019, end=2022)
        ],
        distinctions=[Post(role="Green Medal", start=2020)],
    ),
    works=[MOSS, ODD],
)


def test_rendercv_gets_contact_details_only_when_asked():
    cv = yaml.safe_load(cvformat.dumps(CV, "rendercv").text)["cv"]
    assert "email" not in cv and "ada@example.org" in cvformat.dumps(CV, "rendercv", emails=True).text
    assert cv["sections"]["awards"] == [{"name": "Green Medal", "date": 2020}]
    assert cv["sections"]["publications"][1]["authors"] == ["**Ada Okafor**", "Rui Serrão Pinhel"]


@pytest.mark.skipif(not (shutil.which("rendercv") and shutil.which("pdftotext")), reason="needs RenderCV and Poppler")
def test_rendercv_typesets_the_whole_cv(tmp_path, monkeypatch):
    manifest = '[package]\nname = "fontawesome"\nversion = "0.6.0"\nentrypoint = "lib.typ"'
    icons = {"typst.toml": manifest, "lib.typ": "#let fa-icon(..any) = []"}  # RenderCV 2.8 would download them.
    put(tmp_path / "typst/packages/preview/fontawesome/0.6.0", icons)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    cvformat.write(CV, tmp_path / "cv.yaml", "rendercv", emails=True)
    subprocess.run(["rendercv", "render", "cv.yaml", "-nopng"], cwd=tmp_path, check=True, capture_output=True)
    (pdf,) = tmp_path.rglob("*.pdf")
    text = subprocess.run(["pdftotext", pdf, "-"], check=True, capture_output=True, text=True).stdout
    for part in (
        "PhD",
        "Brell University",
        "Lecturer",
        "EUR 250,000",
        "Green Medal",
        "Moss on walls",
        '#read("f")',
        "$$g$$",
    ):
        assert part in " ".join(text.replace("\u2060", "").split())


def test_another_work_never_takes_over_a_page(tmp_path):
    for work in (MOSS, replace(MOSS, doi="10.5555/other"), replace(MOSS, title="Harbour ice", doi="")):
        cvformat.write(work, tmp_path, "hugo-blox")
    assert len(cvformat.read(tmp_path)) == 3


def test_the_current_folder_can_be_the_site(tmp_path, monkeypatch):
    cvformat.write(MOSS, tmp_path / "_publications", "academicpages")
    monkeypatch.chdir(tmp_path / "_publications")
    subprocess.run([sys.executable, "-m", "cvformat", "convert", ".", "--output-dir", "../out"], check=True)
    assert cvformat.read(tmp_path / "out/_publications.bib")[0].title == "Moss on walls"
