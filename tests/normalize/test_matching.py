import pytest

from cvformat.model import Contributor, Name, Work, WorkType
from cvformat.normalize.matching import fold, fullness, most_shared_name, name_keys, same_person
from cvformat.normalize.names import parse_name

ONE_PERSON = [
    ("Ruolan Qiao", "R. Qiao"),
    ("Ruolan Qiao", "Qiao, Ruolan"),
    ("Ruolan Qiao", "Ruolan Qiao*"),
    ("Ruolan Qiao", "Ruo-Lan Qiao"),
    ("Ruolan Qiao", "Ruo Lan Qiao"),
    ("Ruolan Qiao", "R.-L. Qiao"),
    ("Ruolan Qiao", "Qiao RL"),
    ("Ruolan Qiao", "Qiao Ruolan"),
    ("Ruolan Qiao", "RUOLAN QIAO"),
    ("Ruolan K. Qiao", "Ruo-Lan Qiao"),
    ("Ruo-Lan Qiao", "R. Qiao"),
    ("Ruo-Lan Qiao", "qiao, rl"),
    ("Ruolan (Rose) Qiao", "Rose Qiao"),
    ("Ruolan (Rose) Qiao", "Ruolan Qiao"),
    ("Ada N. Okafor", "Ada Okafor"),
    ("Ada Ngozi Okafor", "Okafor AN"),
    ("J. Alan Thorne", "Alan Thorne"),
    ("Philippe Roux", "Ph. Roux"),
    ("Mike Thorne", "Michael J. Thorne"),
    ("Jan van der Meer", "Van Der Meer, J."),
    ("Jan van der Meer", "Meer, Jan van der"),
    ("Jan van der Meer", "J. Vandermeer"),
    ("Jan van der Meer", "Meer, J."),
    ("Jürgen Köhler", "Juergen Koehler"),
    ("Jürgen Köhler", "J. Kohler"),
    ("Łucja Wąs", "Lucja Was"),
    ("Niamh O’Dea", "N. O'Dea"),
    ("Díaz Soto, M.", "María Díaz Soto"),
    ("Díaz-Soto, María", "Soto, M. D."),
    ("Tom Lind Jr.", "T. Lind"),
    ("乔 若兰", "乔若兰"),
]
TWO_PEOPLE = [
    ("Ruolan Qiao", "Rui Qiao"),
    ("Ruolan Qiao", "Ruo Qiao"),
    ("Ruolan Qiao", "L. Qiao"),
    ("Ruo-Lan Qiao", "Ruo Qiao"),
    ("Ruo-Lan Qiao", "Ruo-Xi Qiao"),
    ("Ruo-Lan Qiao", "R.-X. Qiao"),
    ("Ruolan Qiao", "Ruolan Qian"),
    ("WEI QIAO", "Wen Qiao"),
    ("Dan Qiao", "Danqi Qiao"),
    ("Li Yang", "Yang Li"),
    ("A. N. Okafor", "A. B. Okafor"),
    ("Tom Lind Jr.", "Tom Lind Sr."),
    ("Díaz Soto, M.", "Soto, M."),
    ("S. Hu", "Shu"),
    ("乔 若兰", "乔 若"),
    ("", ""),
]


@pytest.mark.parametrize(("first", "second"), ONE_PERSON)
def test_spellings_of_one_person(first, second):
    a, b = parse_name(first), parse_name(second)
    assert same_person(a, b)
    assert same_person(b, a)
    assert name_keys(a) & name_keys(b)


@pytest.mark.parametrize(("first", "second"), TWO_PEOPLE)
def test_namesakes_are_two_people(first, second):
    a, b = parse_name(first), parse_name(second)
    assert not same_person(a, b)
    assert not same_person(b, a)


def test_a_name_in_one_piece_equals_its_parts():
    assert same_person(Name(literal="Ada Okafor"), Name(given="Ada", family="Okafor"))


def test_fold():
    assert fold("Ærø Straße İŞ ﬁn Ǿ") == "aero strasse is fin o"


def test_fullness_orders_spellings():
    spellings = ["Köhler", "J. Köhler", "J. P. Köhler", "JAN KOHLER", "Jan Kohler", "Jan Köhler", "Jan P. Köhler"]
    ranks = [fullness(parse_name(text)) for text in spellings]
    assert ranks == sorted(set(ranks))


@pytest.mark.parametrize(
    ("lists", "owner"),
    [
        (["R. Qiao; J. Lind", "A. Okafor; Ruolan Qiao", "Qiao, R."], "Ruolan Qiao"),
        (["R. Qiao", "Ruolan Qiao", "Ruolan Qiao", "J. Lind; Rui Qiao; R. Qiao"], "Ruolan Qiao"),
        (["A. Okafor; J. Lind", "Ada Okafor; J. Lind", "J. Lind; A. Okafor"], "Ada Okafor"),
        (["A. Okafor; J. Lind", "J. Lind; A. Okafor"], None),
        (["Rui Qiao", "Ruolan Qiao", "Ren Qiao", "R. Qiao"], None),
        (["A. Okafor"], None),
        ([], None),
    ],
)
def test_most_shared_name(lists, owner):
    works = [
        Work(type=WorkType.BOOK, authors=tuple(Contributor(name=parse_name(name)) for name in names.split(";")))
        for names in lists
    ]
    assert most_shared_name(works) == (owner and parse_name(owner))
