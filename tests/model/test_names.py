import pytest

from cvformat.model import Name


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        (Name(given="Åsa", particle="van der", family="Meer", suffix="Jr."), "Åsa van der Meer Jr."),
        (Name(given="苔青", family="林"), "林 苔青"),
        (Name(given="Ada", family="林"), "Ada 林"),
        (Name(literal="Moss Society"), "Moss Society"),
    ],
)
def test_a_name_is_spoken_in_the_order_of_its_script(name, spoken):
    assert str(name) == spoken
