import pytest
from entries import entry, record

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
