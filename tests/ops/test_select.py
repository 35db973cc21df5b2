import datetime

import pytest
from entries import entry, record

import cvformat
from cvformat.model import CvformatError, PartialDate, Record, Work, WorkType
from cvformat.ops.select import select

RECORD = Record(
    works=(
        Work(key="old", type=WorkType.BOOK, issued=PartialDate(year=2018, end=PartialDate(year=2019))),
        Work(key="march", type=WorkType.ARTICLE_JOURNAL, issued=PartialDate(year=2020, month=3)),
        Work(key="year", type=WorkType.PAPER_CONFERENCE, issued=PartialDate(year=2020)),
        Work(key="sent", type=WorkType.ARTICLE, issued=PartialDate(year=2023), status="Under review at Moss"),
        Work(key="soon", type=WorkType.ARTICLE_JOURNAL, status="inpress"),
        Work(key="undated", type=WorkType.REPORT),
    )
)


@pytest.mark.parametrize(
    ("conditions", "keys"),
    [
        ({}, "old march year sent soon undated"),
        ({"since": 2020}, "march year sent soon"),
        ({"until": 2020}, "old march year"),
        ({"since": 2019, "until": 2019}, "old"),
        ({"since": PartialDate(year=2020, month=6)}, "year sent soon"),
        ({"until": PartialDate(year=2020, month=2)}, "old year"),
        ({"types": ["Journal", "paper-conference"]}, "march year soon"),
        ({"statuses": ["in-press", "submitted"]}, "sent soon"),
        ({"statuses": ["published"], "types": ["journal"], "since": 2020}, "march"),
    ],
)
def test_selection(conditions, keys):
    assert [work.key for work in select(RECORD, **conditions).works] == keys.split()


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [({"types": ["jornal"]}, "jornal"), ({"statuses": ["lost"]}, "lost"), ({"since": 2021, "until": 2020}, "empty")],
)
def test_a_condition_that_nothing_can_meet_is_refused(conditions, cause):
    with pytest.raises(CvformatError, match=rf"bad-option.*{cause}"):
        select(RECORD, **conditions)


@pytest.mark.parametrize(
    ("conditions", "codes"),
    [
        ({"since": 2020}, ["undated-work"]),
        ({"until": 2020}, ["undated-work"]),
        ({"since": 2020, "types": ["journal"]}, []),
        ({"types": ["report"]}, []),
    ],
)
def test_a_work_is_not_silently_lost_for_lack_of_a_year(conditions, codes):
    assert [problem.code for problem in select(RECORD, **conditions).diagnostics] == codes


def test_the_owner_is_that_of_the_whole_list():
    old = [entry(authors=f"Ada Okafor; {other}", year=2010) for other in ("Tom Brell", "Wei Zhao")]
    new = [entry(authors="Jonas Lind; Ada Okafor", year=2024)] * 2
    assert str(select(record(*old, *new), since=2020).person.name) == "Ada Okafor"


FIELDS = cvformat.parse(
    """
    @article{a, author={Müller, Éva and Lind, J.}, journal={Urban Botany}, keywords={Moss, walls}, selected={true},
      year=2024, month=jun}
    @inproceedings{b, author={Lind, Jonas}, booktitle={Urban Vision}, abbr={UV}, keywords={mosses}, year=2021}
    @article{c, author={Lind, Karin and Mueller, E.}, journal={Botany}, selected={false}, year=2019, section={Refereed}}
    @article{d, author={Zhao, Wei}, pubstate={inpress}, selected={Yes}}
    """,
    "bibtex",
)


@pytest.mark.parametrize(
    ("conditions", "keys"),
    [
        ({"where": "author=Jonas Lind"}, "ab"),
        ({"where": ["author=Müller, Eva", "Author = J. Lind"]}, "a"),
        ({"where": "author=Karin Lind|Wei Zhao"}, "cd"),
        ({"where": "author!=Lind"}, "d"),
        ({"where": "keyword=moss"}, "a"),
        ({"where": "venue=botany"}, "c"),
        ({"where": "venue=Urban *"}, "ab"),
        ({"where": "venue=UV"}, "b"),
        ({"where": "section=refereed"}, "c"),
        ({"where": {"selected": True}}, "ad"),
        ({"where": {"year": [2019, 2021]}}, "bc"),
        ({"last": "5y", "as_of": "2024-05-31"}, "bc"),
        ({"last": "48m", "as_of": datetime.date(2024, 6, 1)}, "ab"),
        ({"last": "1 month"}, "d"),
        ({"limit": 2}, "ad"),
        ({"limit": 1, "where": "author=Jonas Lind"}, "a"),
    ],
)
def test_fields_periods_and_limits(conditions, keys):
    for works in (FIELDS, cvformat.parse(cvformat.dumps(FIELDS, "csl-json").text, "csl-json")):
        assert "".join(work.key for work in cvformat.select(works, **conditions).works) == keys


@pytest.mark.parametrize(
    "conditions",
    [
        *({"since": date} for date in (-5, "-5", "-5y", 5, "-2020")),
        *({"last": period} for period in ("5", "-5y", "0m", "9999y")),
        *({"until": "-1"}, {"as_of": 2020}, {"last": "5y", "since": 2020}, {"limit": 0}, {"where": "moss"}),
    ],
)
def test_a_condition_that_cannot_be_meant_is_refused(conditions):
    with pytest.raises(CvformatError, match="bad-option"):
        cvformat.select(FIELDS, **conditions)


def test_a_field_that_no_work_has_is_reported():
    assert [each.code for each in cvformat.select(FIELDS, where="selcted=true").diagnostics] == ["field-not-found"]
