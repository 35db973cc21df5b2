"""One entry in the habit of each discipline, under its heading. The expected values are read off the entry."""

import pytest

import cvformat
from cvformat.model import WorkType


def read(entry, heading="Publications", **options):
    (work,) = cvformat.parse(f"## {heading}\n\n- {entry}\n", "markdown", me="Ada Okafor", **options).works
    return work


def value(work, name):
    if name in ("authors", "editors"):
        return ", ".join(person.name.literal or person.name.surname for person in getattr(work, name))
    found = getattr(work, name)
    return found if isinstance(found, int | tuple | None) else str(found)


ENTRIES = {
    "vancouver": (
        "Mbeki N, Okafor AN, van der Holt J. Seasonal drift of river parasites. J Trop Hydrol. 2018 Mar;11(2):143-50. PMID: 29876543.",
        {"type": "article-journal", "authors": "Mbeki, Okafor, van der Holt", "title": "Seasonal drift of river parasites", "venue": "J Trop Hydrol", "year": 2018, "volume": "11", "issue": "2", "pmid": "29876543"},
    ),
    "apa": (
        "Okafor, A. N., & Lind, J. (2023). Do gutters make good gardens? Evidence from 400 roofs. *Journal of Urban Bryology, 42*(3), 201–215. https://doi.org/10.5555/jub.42",
        {"title": "Do gutters make good gardens? Evidence from 400 roofs", "venue": "Journal of Urban Bryology", "volume": "42", "issue": "3", "pages": "201-215", "doi": "10.5555/jub.42"},
    ),
    "acs": (
        "Lind, J.; Okafor, A. N.; Zhao, W. Catalytic Borylation of Lichen Acids. *J. Am. Chem. Soc.* **2021**, *143*, 1204–1210.",
        {"authors": "Lind, Okafor, Zhao", "venue": "J. Am. Chem. Soc.", "year": 2021, "volume": "143", "pages": "1204-1210"},
    ),
    "physics without a title": (
        "J. Lind, A. Okafor, and W. Zhao, Phys. Rev. B 98, 045112 (2018).",
        {"type": "article-journal", "title": "", "venue": "Phys. Rev. B", "volume": "98", "pages": "045112", "year": 2018},
    ),
    "chicago chapter": (
        "“Walls as Cliffs.” In *The Accidental Habitat*, edited by Ilse Brandt and Tomás Ferreira, 77–104. Eastmoor: Eastmoor University Press, 2020.",
        {"type": "chapter", "authors": "Okafor", "editors": "Brandt, Ferreira", "venue": "The Accidental Habitat", "publisher": "Eastmoor University Press", "pages": "77-104"},
    ),
    "an edition is not the book's name": (
        "Okafor A. Rating scales for roofs. In: Brandt I, Lind J (Eds.), Pocket Bryology, 2nd Edition. Eastmoor: Eastmoor Press. 2019: 1-9.",
        {"venue": "Pocket Bryology", "editors": "Brandt, Lind"},
    ),
    "edited book": (
        "Okafor, Ada, and Jonas Lind, eds. *The Accidental Habitat*. Oxford: Oxford University Press, 2015.",
        {"type": "book", "authors": "", "editors": "Okafor, Lind", "title": "The Accidental Habitat", "venue": ""},
    ),
    "bluebook": (
        "*Easements for Ivy and Other Climbers*, 69 Eastmoor Law Review 841 (2020) (with Jonas Lind)",
        {"authors": "Okafor, Lind", "venue": "Eastmoor Law Review", "volume": "69", "pages": "841", "year": 2020},
    ),
    "with co-authors": (
        '"The Price of Shade" (with Jonas Lind and Wei Zhao), *Journal of Roof Economics*, forthcoming.',
        {"authors": "Okafor, Lind, Zhao", "title": "The Price of Shade", "status": "in press", "year": None},
    ),
    "card with a tag": (
        "**MossNet: Counting Cushions in Street Photographs** (Citation: 57)<br>Wei Zhao, Ada Okafor<br>Proceedings of the 9th Workshop on Vision for Ecology (VFE'22). Acceptance rate: 24%. **Best Paper Award**",
        {"type": "paper-conference", "title": "MossNet: Counting Cushions in Street Photographs", "venue_short": "VFE", "year": 2022, "citations": 57, "acceptance_rate": "24%", "awards": ("Best Paper Award",)},
    ),
    "preprint": (
        "Zhao, W., Okafor, A. N. (2024) A fungal atlas of bus shelters. arXiv:2404.01234, under review",
        {"type": "article", "arxiv": "2404.01234", "status": "submitted"},
    ),
    "in review is no journal": (
        "W. Zhao, A. Okafor. Deciphering the causes of blooms in shallow ponds, In review (2024)",
        {"type": "manuscript", "venue": "", "status": "submitted"},
    ),
    "thesis": (
        "Okafor, A. (2015). *Mosses of the built environment*. PhD thesis, University of Northgate.",
        {"type": "thesis", "publisher": "University of Northgate"},
    ),
    "patent": (
        "A. Okafor and J. Lind. Method and apparatus for watering walls. US Patent 10,234,567, filed 2017-10-27.",
        {"type": "patent", "number": "10,234,567", "year": 2017},
    ),
    "working paper": (
        "Okafor, A. and Lind, J. (2024). “Rents and Roof Gardens.” NBER Working Paper No. 31234.",
        {"type": "report", "number": "31234"},
    ),
    "large collaboration": (
        "J. Lind et al. (92 authors), “A survey of dust in the outer disk”, *Astrophysical Journal*, 824:11 (2016).",
        {"authors": "Lind", "authors_cut_at": 1, "author_count": 92},
    ),
    "a word count is no volume": (
        "“Sabbath and Soil.” Pages 21–31 in *Handbook of Gardens*. Edited by Ilse Brandt. London: Routledge, 2024. 7,000 words.",
        {"type": "chapter", "volume": "", "pages": "21-31"},
    ),
    "a mistyped doi is no page": (
        "Okafor, A., Lind, J.: Uncertainty in counting spores, Atmos. Chem. Phys., 17, 10855-10864, doi:110.5555/acp-17-10855, 2017.",
        {"pages": "10855-10864", "doi": "", "year": 2017},
    ),
    "identifier only in a link": (
        "A. Okafor. [Spore traps that citizens can build](https://doi.org/10.5555/fm.8). *Field Methods Quarterly* 8 (2018). [[code](https://example.org/traps)]",
        {"doi": "10.5555/fm.8", "title": "Spore traps that citizens can build"},
    ),
    "chinese": (
        "赵伟，林青. 城市墙面苔藓的分布与演替研究. 生态学报，2021，41（3）：101-110.",
        {"authors": "赵, 林", "title": "城市墙面苔藓的分布与演替研究", "venue": "生态学报", "year": 2021},
    ),
}  # fmt: skip


@pytest.mark.parametrize(("entry", "expected"), ENTRIES.values(), ids=ENTRIES)
def test_entry(entry, expected):
    work = read(entry)
    assert {name: value(work, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("heading", "type_", "status"),
    [
        ("Conference papers", "paper-conference", ""),
        ("Zeitschriftenartikel", "article-journal", ""),
        ("Capítulos de libro", "chapter", ""),
        ("Papers under review", "manuscript", "submitted"),
    ],
)
def test_the_heading_gives_type_and_status(heading, type_, status):
    work = read("A. Okafor and J. Lind, “Counting cushions in street photographs,” *Urban Vision*, 2022.", heading)
    assert (work.type, work.status) == (type_, status)


def test_marks_get_the_meaning_that_the_heading_gives():
    work = read(
        "A. Okafor\\*, J. Lind\\*, W. Zhao. Counting cushions. *Urban Vision* 3, 1–9 (2022).",
        "Publications (\\* equal contribution)",
    )
    assert [author.marks for author in work.authors] == [("*",), ("*",), ()]
    assert [(mark.symbol, mark.meaning) for mark in work.legend] == [("*", "equal contribution")]


def test_talks_are_read_only_when_asked_for():
    text = "## Invited talks\n\n- “What lives on your wall.” Northgate Botanical Society, Northgate, May 2022.\n"
    assert not cvformat.parse(text, "markdown").works
    (talk,) = cvformat.parse(text, "markdown", talks=True).works
    assert (talk.type, talk.title.plain, talk.year) == (WorkType.SPEECH, "What lives on your wall", 2022)


def test_each_line_of_references_gives_one_work():
    lines = [
        "A. Okafor, Moss on walls, Urban Bryology 3 (2020) 1-9.",
        "",
        "???",
        "Lind, J. (1999). _Ferns_. Oxford: Clarendon Press.",
    ]
    works = cvformat.parse("\n".join(lines), "references").works
    assert [work.year for work in works] == [2020, None, 1999]
    assert works[1].review
