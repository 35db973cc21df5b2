import pytest
import strategies
from hypothesis import given

from cvformat.normalize.dates import format_date, parse_date, parse_iso


@pytest.mark.parametrize(
    ("iso", "spellings"),
    [
        ("2021", ["2021", "(2021)", "2021.", "2021///", "2021-00-00"]),
        ("2021-05", ["May 2021", "2021 MAY", "05/2021", "mai 2021", "mayo de 2021", "2021年5月"]),
        ("2021-05-03", ["3 May 2021", "May 3rd, 2021", "2021/5/3", "3.5.2021", "2021-05-03T10:00:00Z"]),
        ("2021-05-13", ["13/05/2021", "05/13/2021"]),
        ("2021-23", ["Fall 2021", "2021 Autumn"]),
        ("1900~", ["ca. 1900", "circa 1900", "1900?"]),
        ("2020/2021", ["2020-2021", "2020–21", "2020-21", "2020/21"]),
        ("2021-05/2021-06", ["2021 May-Jun", "May/June 2021"]),
        ("2021-05-03/2021-05-05", ["3-5 May 2021", "May 3–5, 2021"]),
        ("2020-12/2021-01", ["2020 Dec-2021 Jan", "Dec-Jan 2021"]),
    ],
)
def test_spellings(iso, spellings):
    assert [format_date(parse_date(text)) for text in spellings] == [iso] * len(spellings)


@pytest.mark.parametrize("text", ["", "soon", "20021", "2021-13", "2021-02-30", "03/05/2021", "May", "1" * 5000])
def test_what_is_no_date_or_could_be_two(text):
    assert parse_date(text) is None


@given(strategies.dates.filter(lambda date: date.year))
def test_iso_round_trip(date):
    assert parse_iso(format_date(date)) == date


@pytest.mark.parametrize("text", ["May 6-19, 2017", "May 6th-19th 2017", "6-19 May 2017"])
def test_the_days_of_a_meeting(text):
    assert str(parse_date(text)) == "2017-05-06/2017-05-19"
