from cvformat.formats.keys import citation_keys
from cvformat.model import Contributor, Name, PartialDate, Report, Text, Work, WorkType


def work(title="The Moss on Walls", family="Ørsted-Ås", key=""):
    authors = (Contributor(name=Name(given="A.", family=family)),) if family else ()
    return Work(type=WorkType.BOOK, key=key, title=Text(title), authors=authors, issued=PartialDate(year=2014))


def test_a_key_is_author_year_and_first_real_word():
    works = [work(), work(family=""), work("苔藓", "林")]
    assert citation_keys(works, Report()) == ["orstedas2014moss", "moss2014", "work2014"]


def test_a_made_key_never_displaces_one_that_the_source_gave():
    report = Report()
    keys = citation_keys([work(), work(), work(key="orstedas2014moss")], report)
    assert (keys, report.diagnostics) == (["orstedas2014moss-b", "orstedas2014moss-c", "orstedas2014moss"], [])


def test_many_equal_works_get_distinct_keys():
    assert len(set(citation_keys([work()] * 1000, Report()))) == 1000
