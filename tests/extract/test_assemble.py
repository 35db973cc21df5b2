"""From fields to values. The fields are given, as ‹name text›, so that no close call of the tagger decides."""

import re
from dataclasses import replace

import pytest

from cvformat.extract.assemble import Context, assemble
from cvformat.extract.headings import Meaning, read_heading
from cvformat.extract.tagger import Field, tag
from cvformat.model import Name, Text

FIELD = re.compile(r"‹(\w+) ([^›]*)›")
START = "‹author A. Okafor›. ‹title Moss on north walls›. "


def check(marked, expected, heading="Publications"):
    fields = []
    while found := FIELD.search(marked):
        fields.append(Field(found[1], found.start(), found.start() + len(found[2])))
        marked = FIELD.sub(r"\2", marked, count=1)
    context = Context(heading=read_heading(heading) or Meaning(), owner=Name(given="Ada", family="Okafor"), in_cv=True)
    work = assemble(replace(tag([Text(marked)])[0], fields=fields), context)
    assert {name: str(getattr(work, name) or "") for name in expected} == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Moss Letters (Online First)", {"venue": "Moss Letters"}),
        ("Moss Letters. Early view", {"venue": "Moss Letters"}),
        ("Moss Letters, Vol.", {"venue": "Moss Letters"}),
        ("Moss Letters [Internet]", {"venue": "Moss Letters"}),
        ("Urban Moss Letters Preprint", {"venue": "Urban Moss Letters"}),
        ("Moss Letters (Special Issue on Walls)", {"venue": "Moss Letters"}),
        ("the Journal of Moss", {"venue": "Journal of Moss"}),
        ("R&R at Moss Letters", {"venue": "Moss Letters", "status": "submitted"}),
        ("Moss Letters (to appear)", {"venue": "Moss Letters", "status": "in press"}),
        ("JMOSS: Roofs and Gutters Today", {"venue": "JMOSS: Roofs and Gutters Today"}),
        ("Proceedings of MOSS, Toronto, Canada", {"venue": "Proceedings of MOSS", "place": "Toronto, Canada"}),
        ("Workshop on Moss, co-located with the Fern Conference", {"venue": "Workshop on Moss"}),
        ("link", {"venue": ""}),
        ("IEEE MOSSC", {"type": "paper-conference"}),
        ("Moss Symposium (MOSS’2025)", {"venue": "Moss Symposium", "year": "2025"}),
        ("[Moss Letters] [Q1]", {"venue": "Moss Letters"}),
        ("R&R Moss Letters", {"venue": "Moss Letters", "status": "submitted"}),
        ("Pre-print", {"venue": "", "type": "article"}),
        ("Moss Letters (in Russian)", {"venue": "Moss Letters"}),
        ("Moss Symposium (MOSS WC 2017)", {"venue": "Moss Symposium", "venue_short": "MOSS WC", "year": "2017"}),
        ("MOSS 31", {"year": ""}),
    ],
)
def test_what_stands_beside_a_venue(typed, expected):
    check(f"{START}‹venue {typed}›", expected)


@pytest.mark.parametrize(
    "typed",
    ["[Working Paper] {}", "2009c: {}", "{} (Job Market Paper)", "May) {}", "[Technical Report] {}", "PhD thesis: {}"],
)
def test_a_label_is_no_part_of_a_title(typed):
    check(f"‹title {typed.format('Moss on north walls')}›", {"title": "Moss on north walls"})


@pytest.mark.parametrize(
    ("typed", "volume", "issue", "pages"),
    [
        ("‹volume 5/22›: ‹pages 20–35›", "5", "22", "20-35"),
        ("‹volume 65–66›: ‹pages 20–35›", "65-66", "", "20-35"),
        ("‹volume 26–46›", "", "", "26-46"),
        ("Vols. ‹volume 1–3›", "1-3", "", ""),
        ("‹volume 86›B, ‹pages 63›", "86B", "", "63"),
        ("‹volume 9›, Article number: ‹issue 5166›", "9", "", "5166"),
        ("‹volume 90›, ‹pages 068017 (7pp)›", "90", "", "068017"),
        ("‹pages 9927 0Z›", "9927", "", "0Z"),
        ("‹pages 106 p›.", "", "", ""),
        ("(‹date 2025›): ‹pages 2025-02›", "", "", ""),
        ("urn:nbn:de:‹volume 101›:‹pages 1-2016›", "", "", ""),
    ],
)
def test_volume_issue_and_pages(typed, volume, issue, pages):
    check(f"{START}‹venue Moss Letters› {typed}", {"volume": volume, "issue": issue, "pages": pages})


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("‹venue Moss Letters› (‹note forthcoming 2026›)", {"year": "2026", "status": "in press"}),
        ("‹venue Moss Letters›. ‹note Accepted 2019›", {"year": ""}),
        ("‹tag Appl Moss Res 2024›", {"year": "2024", "venue": "Appl Moss Res"}),
        ("‹publisher Fern Press› (‹date 2000›), ‹venue Moss Review› ‹volume 6› (‹date 2001›)", {"year": "2001"}),
        ("‹venue Moss Letters› ‹volume 3›:‹pages R834-R847›", {"status": "", "type": "article-journal"}),
        ("‹venue Moss Letters›. https://example.org/submitted/1", {"status": ""}),
        ("‹venue Moss Letters›, 10.5555/ml−10−17.", {"doi": "10.5555/ml-10-17"}),
        ("‹venue Moss Letters›. doi:10.1101/465203, doi:10.5555/ml.1", {"doi": "10.5555/ml.1"}),
        ("‹genre Moss Bank Working Paper› 0506 (‹date 2005›)", {"number": "0506"}),
        ("‹genre Working Paper, S-343-INB-1›", {"number": "S-343-INB-1", "genre": "Working Paper"}),
        ("‹genre Patent›, ‹date 2014/02/13›, 85581", {"number": "85581"}),
        (
            "‹genre PhD thesis›, ‹publisher School of Botany, Northgate University›",
            {"publisher": "Northgate University"},
        ),
        ("‹genre Northgate University Undergraduate Thesis›", {"publisher": "Northgate University"}),
        ("(‹publisher sponsored by the Moss Trust›). ‹publisher Fern Press›", {"publisher": "Fern Press"}),
    ],
)
def test_years_statuses_and_numbers(rest, expected):
    check(START + rest, expected)


@pytest.mark.parametrize(
    ("rest", "type_"),
    [
        ("https://www.mdpi.com/1234-5678/1/2/3", "article-journal"),
        ("https://aclanthology.org/2020.moss-1.1", "paper-conference"),
        ("https://www.preprints.org/manuscript/1", "article"),
        ("doi:10.1007/978-3-000-00000-0_6", "chapter"),
        ("‹venue PNAS Moss›", "article-journal"),
        ("‹venue MOSS Newsletter›", "article-magazine"),
        ("‹venue Encyclopedia›, ‹volume 4›(‹issue 1›)", "article-journal"),
        ("‹venue Open Moss›. ‹publisher Fern Press›. doi:10.5555/om/12", "article-journal"),
        ("‹note Book chapter› in ‹venue Walls of the Future›", "chapter"),
        ("‹venue APPL MOSS RES›", "article-journal"),
        ("‹genre Technical Report›, ‹venue Moss Unit›", "report"),
        ("‹venue Journal of Econometrics›, edited by ‹editor J. Lind›", "article-journal"),
        ("‹publisher Moss and Society›. https://www.tandfonline.com/moss", "article-journal"),
        ("‹venue BVX›. ISBN 978-3-16-148410-0", "book"),
    ],
)
def test_what_shows_the_type(rest, type_):
    check(START + rest, {"type": type_})


def test_under_conference_papers_a_society_is_the_meeting():
    expected = {"type": "paper-conference", "venue": "Northgate Moss Society", "publisher": ""}
    check(START + "‹publisher Northgate Moss Society›", expected, "Conference papers")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("‹venue Moss Quarterly› ‹volume 9›.4. ‹date 2015›", {"volume": "9", "issue": "4"}),
        ("‹venue Moss Quarterly› ‹volume 9›.‹pages 41-50›", {"issue": "", "pages": "41-50"}),
        ("‹venue Proc. ACM Moss›, ‹volume 5›(‹note MOSS›), ‹pages 1-23›", {"issue": "MOSS"}),
        ("‹venue Moss Research› ‹volume 48›:‹pages D1 D621-D625›", {"issue": "D1", "pages": "D621-D625"}),
        ("‹venue Moss Workshop› ‹date 2009› at FERN ‹pages 2009›", {"pages": ""}),
        ("‹venue Oikos›, ‹volume 3›, ‹pages 1-9›, ‹date 2025› (‹note accepted May 2024›)", {"status": ""}),
        ("‹venue Oikos› (‹note accepted May 2024›)", {"status": "in press"}),
        ("‹genre Patent› 10-2671422 / Registration Date 2024.05.28", {"year": "2024"}),
        ("‹venue Moss News›. Accessed 2024-05-28", {"year": ""}),
        ("‹venue Proc. Roy. Soc. A› ‹volume 481›", {"type": "article-journal"}),
        (
            "‹note Final report submitted to the Eastmoor Trust for Walls and Roofs›. ‹publisher Fern›",
            {"type": "report"},
        ),
        ("‹publisher Moss Archive›. doi:10.5061/dryad.a1", {"type": "dataset"}),
        ("(‹genre thesis chapter›). ‹note In process›", {"type": "manuscript", "status": "in preparation"}),
        ("‹series Moss Theory› ‹volume XVII›. doi:10.1007/978-3-000-00000-0_6", {"venue": "Moss Theory XVII"}),
        ("‹venue MOSSC›. ‹publisher IEEE›, ‹date 2021›: ‹pages 34-40›", {"type": "paper-conference"}),
        ("‹note preprint›.", {"type": "article"}),
        ("‹venue bioRxiv›, 2024.03. ‹pages 14.585034›", {"pages": ""}),
        ("‹venue Available both on GitHub and CRAN›", {"venue": ""}),
        ("‹venue Oikos› ‹volume 3›, ‹publisher Apr-Jun›, ‹date 2006›", {"publisher": ""}),
        ("‹venue MOSS›, ‹pages 29-31› October ‹date 2018›", {"pages": ""}),
        ("‹venue Oikos›, ‹tag Front Cover of 2022›", {"venue_short": ""}),
    ],
)
def test_what_the_fields_leave_out(typed, expected):
    check(START + typed, expected, "Book chapters" if "series" in typed else "Publications")
