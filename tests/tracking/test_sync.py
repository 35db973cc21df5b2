"""`cvformat sync`: the source's changes arrive, and the user's stay."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import cvformat
from cvformat import CvformatError, Location, Origin, Record, Work
from cvformat.api import tracked_list
from cvformat.cli import main

MOSS = "Okafor, A., & Lind, J. (2023). Moss growth on north walls. *Journal of Urban Bryology*, 42(3), 201-215."
LICHEN = "Okafor, A. (2021). Lichen on bus shelters. *Northern Flora*, 40(1), 1-15."
GUTTERS = "Okafor, A., & Zhao, W. (in press). Do gutters make good gardens? *Roof Ecology Letters*."
PUBLISHED = "Okafor, A., & Zhao, W. (2025). Do gutters make good gardens? *Roof Ecology Letters*, 7(2), 30-44."
FERNS = "Haddad, M., & Okafor, A. (2024). Ferns of railway cuttings. *Northern Flora*, 43(2), 60-71."
UNDATED = "Okafor, A., & Zhao, W. Mosses of slate and tile roofs in three cities. *Roof Ecology Letters*, 3, 5-22."
LISTS = ["pubs.bib", "pubs.json"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def synced(*entries, path="pubs.bib", **options):
    Path("cv.md").write_text("# Ada Okafor\n\n## Publications\n\n" + "".join(f"- {e}\n" for e in entries), "utf-8")
    return cvformat.sync("cv.md", path, **options)


def edit(old, new, path="pubs.bib"):
    text, count = re.subn(old, new, Path(path).read_text("utf-8"), flags=re.DOTALL)
    assert count
    Path(path).write_text(text, "utf-8")
    return text


def titles(path="pubs.bib"):
    return [work.title.plain for work in cvformat.read(path).works]


def test_the_summary_counts_and_names():
    synced(MOSS, LICHEN, GUTTERS)
    synced(MOSS, PUBLISHED, FERNS, check=True)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    checked = CliRunner().invoke(main, ["sync", "cv.md", "pubs.bib", "--check"])
    assert checked.exit_code == 1
    assert before == {path: path.read_bytes() for path in Path().iterdir()}
    lines = CliRunner().invoke(main, ["sync", "cv.md", "pubs.bib"]).stderr.splitlines()
    assert lines[:3] == [
        "new: haddad2024ferns: Ferns of railway cuttings",
        "changed: okaforgutters: Do gutters make good gardens?",
        "no longer in the CV: okafor2021lichen: Lichen on bus shelters",
    ]
    assert lines[-1].startswith("pubs.bib: 1 new, 1 changed, 1 no longer in the CV")
    assert len(titles()) == 4
    assert CliRunner().invoke(main, ["sync", "cv.md", "pubs.bib", "--check"]).exit_code == 0


@pytest.mark.parametrize(("path", "to"), [("a.bib", None), ("a.bib", "biblatex"), ("a.json", None), ("a.json", "json")])
def test_a_paper_in_press_is_published_under_the_users_title_and_key(path, to):
    synced(MOSS, GUTTERS, path=path, to=to)
    edit("Do gutters make good gardens", "Eaves and their weeds", path)
    edit("okaforgutters", "mine", path)
    assert len(synced(MOSS, PUBLISHED, path=path).changed) == 1
    _, work = cvformat.read(path).works
    assert (work.key, work.title, work.year, work.pages) == ("mine", "Eaves and their weeds?", 2025, "30-44")
    assert not work.status and not work.note
    assert ("date = {2025}" in Path(path).read_text("utf-8")) == (to == "biblatex")


def test_where_both_changed_a_field_the_users_value_stays():
    synced(MOSS, LICHEN)
    text = edit("201--215", "201--216")
    result = synced(MOSS.replace("201-215", "202-217").replace("2023", "2022"), LICHEN)
    assert Path("pubs.bib").read_text("utf-8") == text.replace("{2023}", "{2022}")
    (warning,) = (each for each in result.diagnostics if each.code == "sync-conflict")
    assert "pages" in warning.message and "202-217" in warning.hint


def test_an_existing_list_is_adopted_with_its_values():
    mine = """% Mine.
@Article{m, author = "Ada Okafor and Jonas Lind", title = "Moss Growth on North Walls", year = 2022}
@article{l, author = {Ada Okafor}, title = {Crusts}, journal = {North. Flora}, volume = 40, pages = {1--15}}
"""
    Path("pubs.bib").write_text(mine)
    assert [work.key for work in synced(MOSS, LICHEN, FERNS).new] == ["haddad2024ferns"]
    assert Path("pubs.bib").read_text().startswith(mine)


def test_a_sequel_does_not_take_the_place_of_a_work_that_left():
    part = "Okafor, A. (2021). Lichen on bus shelters, part {}. *Northern Flora*."
    synced(MOSS, part.format("I"))
    result = synced(MOSS, part.format("II"))
    assert (len(result.new), len(result.changed), len(result.gone)) == (1, 0, 1)


def listed(title, **values):
    values = {"type": "paper-conference", "authors": ["A. Okafor"], "issued": 2021} | values
    origin = Origin(text=f"{title}. {' '.join(map(str, values.values()))}", fields=(("title", 0, len(title)),))
    return Record(works=[Work(title=title, origins=(origin,), **values)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (listed("Moss growth on north walls of brick"), listed("Moss growth on south walls of brick")),
        (listed("Counting spores in city air"), listed("Introduction: counting spores in city air")),
        (listed("Spores in Oslo: May 2020 to June 2021"), listed("Spores in Oslo: July 2020 to April 2021")),
        (
            listed("Traps for airborne moss spores", venue="MossConf"),
            listed("Traps for airborne fern spores", venue="Pteris"),
        ),
        (listed("Moss on brick walls", venue="MossConf"), listed("Moss on brick walls", venue="Flora", issued=2023)),
        (
            listed("Moss on brick walls", venue="Flora"),
            listed("Moss on brick walls: the next decade", status="submitted"),
        ),
    ],
)
def test_a_new_work_does_not_overwrite_a_like_one_that_left(old, new):
    cvformat.sync(old, "pubs.bib")
    text = Path("pubs.bib").read_text("utf-8")
    assert str(cvformat.sync(new, "pubs.bib")) == "1 new, 1 no longer in the CV"
    assert Path("pubs.bib").read_text("utf-8").startswith(text)


def test_a_manuscript_is_followed_into_print_under_a_slightly_other_title():
    cvformat.sync(listed("Moss growth on north walls of brick", status="submitted", issued=None), "pubs.bib")
    assert str(cvformat.sync(listed("Moss growth on shaded walls of brick", venue="Flora"), "pubs.bib")) == "1 changed"


def test_a_revised_entry_gets_the_definitions_that_it_needs():
    cvformat.sync(listed("Moss on walls", venue="Flora", publisher="Thing"), "pubs.bib")
    cvformat.sync(listed("Moss on walls", venue="Flora", publisher="Þing"), "pubs.bib")
    cvformat.sync(listed("Moss on walls", venue="Flora", publisher="Þing", place="Þorp"), "pubs.bib")
    assert Path("pubs.bib").read_text("utf-8").count(r'@preamble{"\ProvideTextCommandDefault{\TH}') == 1
    assert [work.publisher for work in cvformat.read("pubs.bib").works] == ["Þing"]


def test_a_work_that_the_cv_lists_again_is_not_doubled():
    synced(MOSS, LICHEN)
    assert not synced(MOSS, LICHEN, FERNS, MOSS).changed
    assert len(titles()) == 3


def test_an_entry_is_followed_into_another_format_and_numbering():
    synced(MOSS, LICHEN, FERNS)
    text = edit("Moss growth on north walls", "Mine")
    lines = [
        f"{n}. {e.replace('*', '').replace('). ', f').{chr(10)}   ')}" for n, e in enumerate((FERNS, MOSS, LICHEN), 1)
    ]
    Path("cv.txt").write_text("Ada Okafor\n\nPUBLICATIONS\n\n" + "\n".join(lines))
    assert str(cvformat.sync("cv.txt", "pubs.bib")).startswith("up to date")
    assert Path("pubs.bib").read_text("utf-8") == text


def read_as(file="cv.md", after="", **values):
    text = f"A. Okafor. Moss on walls. Northern Flora, 2021.{after}"
    origin = Origin(at=Location(file=file), text=text, fields=(("author", 0, 9),))
    return Record(works=[Work(type="article-journal", authors=["A. Okafor"], origins=(origin,), **values)])


def test_a_new_reading_of_the_same_words_replaces_only_a_doubtful_one():
    cvformat.sync(read_as(title="Moss on walls. Northern Flora", review=("no venue",)), "pubs.json")
    assert cvformat.sync(read_as(title="Moss on walls", venue="Northern Flora"), "pubs.json").changed
    assert not cvformat.sync(read_as(title="Northern Flora", venue="Moss on walls"), "pubs.json").stale
    assert titles("pubs.json") == ["Moss on walls"]


def test_a_move_to_another_section_brings_its_status():
    cvformat.sync(read_as(title="Moss on walls", section="Under review", status="submitted"), "pubs.bib")
    cvformat.sync(read_as(title="Moss on walls", section="Articles"), "pubs.bib")
    assert [(work.section, work.status) for work in cvformat.read("pubs.bib").works] == [("Articles", "")]


@pytest.mark.parametrize("after", ["", " Page 2 of 3"])
@pytest.mark.parametrize("section", ["", "Articles"])
def test_a_heading_that_is_missed_in_another_file_format_is_no_move(section, after):
    cvformat.sync(read_as(title="Moss on walls", section="Under review", status="submitted"), "pubs.bib")
    for _ in range(2):
        assert not cvformat.sync(read_as("cv.pdf", after, title="Moss on walls", section=section), "pubs.bib").stale
    cvformat.sync(read_as("cv.pdf", after, title="Moss on walls", section="Accepted", status="in press"), "pubs.bib")
    assert [(work.section, work.status) for work in cvformat.read("pubs.bib").works] == [("Accepted", "in press")]


@pytest.mark.parametrize("to", ["csl-json", "json"])
@pytest.mark.parametrize("index", range(3))
def test_without_its_state_a_json_list_gets_no_deleted_entry_back(to, index):
    synced(MOSS, LICHEN, GUTTERS, path="pubs.json", to=to)
    data = json.loads(Path("pubs.json").read_bytes())
    del (data["works"] if to == "json" else data)[index]
    Path("pubs.json").write_text(json.dumps(data))
    Path("pubs.json.sync").unlink()
    assert [work.key for work in synced(MOSS, LICHEN, GUTTERS, FERNS, path="pubs.json").new] == ["haddad2024ferns"]
    for format in ("bibtex", "ris", "orcid-works"):
        output = cvformat.dumps(cvformat.read("pubs.json"), format)
        assert "sync" not in output.text + str(output.diagnostics)


@pytest.mark.parametrize(
    "state", [None, b"", b'{"cvformat-sync": 1, "marks": 3, "works": [{"type": 4', b"\xff[]", b"[]"]
)
def test_without_its_state_no_edit_is_lost(state):
    synced(MOSS, LICHEN, GUTTERS)
    edit(r"@article\{okafor2021lichen.*?\n\}\n", "")
    edit("okafor2023moss", "mine")
    text = edit("Moss growth on north walls", "Mine")
    Path("pubs.bib.sync").unlink() if state is None else Path("pubs.bib.sync").write_bytes(state)
    assert [work.key for work in synced(MOSS, LICHEN, GUTTERS, FERNS).new] == ["haddad2024ferns"]
    assert Path("pubs.bib").read_text("utf-8").startswith(text)


@pytest.mark.parametrize("path", LISTS)
def test_a_run_that_is_cut_off_between_its_writes_doubles_nothing(path, monkeypatch):
    def replace_list(target, data, *, expected):
        if target.suffix == ".sync":
            raise KeyboardInterrupt
        target.write_bytes(data)

    synced(MOSS, GUTTERS, path=path)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(tracked_list, "replace_file", replace_list)
        synced(MOSS, PUBLISHED, FERNS, path=path)
    text = edit("Ferns of railway cuttings", "Mine", path)
    assert not synced(MOSS, PUBLISHED, FERNS, path=path).stale
    assert Path(path).read_text("utf-8") == text


@pytest.mark.parametrize("path", LISTS)
def test_review_reasons_stay_until_the_entry_is_edited(path):
    synced(MOSS, LICHEN, FERNS, UNDATED, path=path)
    assert "Mosses of slate" in CliRunner().invoke(main, ["check", path]).stdout
    edit("three cities", "three towns", path)
    assert "Mosses of slate" not in CliRunner().invoke(main, ["check", path]).stdout
    assert not any(work.volume == "3" for work in synced(MOSS, LICHEN, FERNS, UNDATED, path=path).doubtful)


def test_the_state_has_a_version_and_no_path(tmp_path):
    Path("in.bib").write_text("@book{a, title = {Moss}, file = {/home/ada/a.pdf}, url = {file:///home/ada/a.pdf}}")
    cvformat.sync(tmp_path / "in.bib", tmp_path / "pubs.bib")
    state = Path("pubs.bib.sync").read_text()
    assert json.loads(state)["cvformat-sync"] == 1
    assert "/" not in state and "/home/ada" in Path("pubs.bib").read_text()
    Path("pubs.bib.sync").write_text(state.replace('sync": 1', 'sync": 2'))
    with pytest.raises(CvformatError, match="unknown-version"):
        cvformat.sync("in.bib", "pubs.bib")


@pytest.mark.parametrize(("source", "path"), [("pubs.bib", "cv.md"), ("pubs.bib", "pubs.bib"), ("no.md", "pubs.bib")])
def test_a_slip_of_the_arguments_writes_nothing(source, path):
    synced(MOSS, LICHEN)
    Path("no.md").write_text("# Ada Okafor\n")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    with pytest.raises(CvformatError):
        cvformat.sync(source, path)
    assert before == {path: path.read_bytes() for path in Path().iterdir()}
