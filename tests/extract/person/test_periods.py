"""Dates as people write them."""

import pytest

from cvformat.extract.person.periods import find_periods, month_comes_first


def shown(date):
    return "-".join(str(part) for part in (date.year, date.month, date.day) if part) if date else ""


def read(text, month_first=None):
    """Each period as "start/end", and a lone date without the slash."""
    return [
        shown(period.start) if period.lone else f"{shown(period.start)}/{shown(period.end)}"
        for period in find_periods(text, month_first)
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2015", "2015"),
        ("2015–2019", "2015/2019"),
        ("2015 to 2019", "2015/2019"),
        ("2015~2019", "2015/2019"),
        ("2019–2015", "2015/2019"),
        ("2016-18", "2016/2018"),
        ("1998/99", "1998/1999"),
        ("1998–02", "1998/2002"),
        ("'98–'02", "1998/2002"),
        ("2015-09", "2015-9"),
        ("2015.9 - 2019.6", "2015-9/2019-6"),
        ("2019.3-8", "2019-3/2019-8"),
        ("2015-09 – 2019-06", "2015-9/2019-6"),
        ("2015-09-01 – 2019-06-30", "2015-9-1/2019-6-30"),
        ("09/2015 – 06/2019", "2015-9/2019-6"),
        ("9/98 – 5/02", "1998-9/2002-5"),
        ("3-8/2019", "2019-3/2019-8"),
        ("10/01/2023-09/30/2026", "2023-10-1/2026-9-30"),
        ("01.10.2023 – 30.09.2026", "2023-10-1/2026-9-30"),
        ("Sept. 2015 – June 2019", "2015-9/2019-6"),
        ("SEPTEMBER 2015 – JUNE 2019", "2015-9/2019-6"),
        ("May–Aug 2019", "2019-5/2019-8"),
        ("May ’19 – Aug ’19", "2019-5/2019-8"),
        ("May 3-5, 2021", "2021-5-3/2021-5-5"),
        ("1st of May 2021", "2021-5-1"),
        ("31 February 2021", "2021-2"),
        ("Fall 2018–present", "2018/"),
        ("2018–", "2018/"),
        ("2018+", "2018/"),
        ("since 2018", "2018/"),
        ("present – 2018", "2018/"),
        ("expected May 2027", "/2027-5"),
        ("2022 – (expected) May 2027", "2022/2027-5"),
        ("(expected) Mar. 2016 – Feb. 2022", "2016-3/2022-2"),
        ("seit März 2018", "2018-3/"),
        ("depuis août 2018", "2018-8/"),
        ("enero de 2015 a diciembre de 2018", "2015-1/2018-12"),
        ("2018年9月至今", "2018-9/"),
        ("平成28年4月～令和元年9月", "2016-4/2019-9"),
        ("2019 - Lecturer", "2019"),
        ("2019- Lecturer", "2019/"),
        ("AB 1998", "1998"),
        ("Leeds, '88", "1988"),
    ],
)
def test_notations(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize("text", ["$2015", "CCF-2015193", "ERC2019-1234", "2019-ADG-8", "ICML'21", "GPA 3.9/4.0"])
def test_numbers_that_are_no_dates(text):
    assert read(text) == []


def test_a_season_is_kept():
    assert find_periods("Fall 2018–present")[0].start.season == 3


@pytest.mark.parametrize(("month_first", "expected"), [(True, "2021-3-4"), (False, "2021-4-3"), (None, "2021")])
def test_day_and_month_are_not_guessed(month_first, expected):
    assert read("03/04/2021", month_first) == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("03/04/2021 09/30/2022", True), ("30/09/2022", False), ("03/04/2021", None), ("30/09/2022 09/30/2022", None)],
)
def test_other_dates_settle_the_order(text, expected):
    assert month_comes_first(text) is expected


def test_an_ambiguous_date_is_reported(person_in, report):
    [job] = person_in("## Employment\n\n- Lecturer, Brell University, 03/04/2021 – present").employment
    assert shown(job.start) == "2021"
    assert [note.code for note in report.diagnostics] == ["ambiguous-date"]
