"""Each rule of mending, from a wrong tagging to the right one, in the notation of training/written."""

import pytest

from cvformat.extract.layout import UNKNOWN
from cvformat.extract.mending import mended
from cvformat.extract.tagger import Tagged
from cvformat.extract.tokens import tokenise
from training.written import parse_entry, read_written

CASES = {
    "a venue that nothing parts from the title": (
        "{t Mosses show a reluctance} {v to cross roads}. {d 2021}",
        "{t Mosses show a reluctance to cross roads}. {d 2021}",
    ),
    "a line break before the title's last word": (
        "{t Moss grown on four}⏎{n substrates}. {v Oikos}",
        "{t Moss grown on four⏎substrates}. {v Oikos}",
    ),
    "a date within the title": (
        "{t Moss before the 7.} {d Oktober 2023}. {t A census}. {v Oikos}",
        "{t Moss before the 7. Oktober 2023. A census}. {v Oikos}",
    ),
    "a title below the source": (
        "{a A. Okafor}. {v Oikos}, {vol 12}⏎{n Moss grows on the north walls}",
        "{a A. Okafor}. {v Oikos}, {vol 12}⏎{t Moss grows on the north walls}",
    ),
    "a title that runs on from a note": (
        "{a A. Okafor}. {v Oikos}⏎{n Moss on the walls of plot}-{t 43 in winter}",
        "{a A. Okafor}. {v Oikos}⏎{t Moss on the walls of plot-43 in winter}",
    ),
    "the day after a month": ("{t Moss}. {v Oikos} {d 2016 Oct}. {p 11}", "{t Moss}. {v Oikos} {d 2016 Oct. 11}"),
    "a year that ends a title": (
        "{t Moss census}, {d 2011}. {pub Fern Press}, {d 2012}",
        "{t Moss census, 2011}. {pub Fern Press}, {d 2012}",
    ),
    "the language R": ("{t Counting moss} in {v R. Ecography}", "{t Counting moss in R}. {v Ecography}"),
    "a year before a colon": ("{t 2019b: Moss on walls}. {v Oikos}", "{d 2019b}: {t Moss on walls}. {v Oikos}"),
    "a status in bold": ("{t ~Under Review~ Moss on walls}", "~{n Under Review}~ {t Moss on walls}"),
    "a journal on the next line": ("{t Moss on walls⏎New Phytologist}", "{t Moss on walls}⏎{v New Phytologist}"),
    "a description": (
        "{t Moss growth on north walls. We counted the cushions on ninety walls of Eastmoor over ten dry summers}",
        "{t Moss growth on north walls}. {n We counted the cushions on ninety walls of Eastmoor over ten dry summers}",
    ),
    "a cut inside the title's last word": (
        "{t Moss in 3}{a D. Ada Okafor}. {v Oikos}",
        "{t Moss in 3D}. {a Ada Okafor}. {v Oikos}",
    ),
    "a chapter after its book": (
        "{t Mosses of Europe}, chapter {v Walls and Roofs}, pages {p 3-9}",
        "{v Mosses of Europe}, chapter {t Walls and Roofs}, pages {p 3-9}",
    ),
    "a chapter within its book's title": (
        "{t Mosses of Europe, chapter Walls and Roofs}, pages {p 3-9}",
        "{v Mosses of Europe}, chapter {t Walls and Roofs}, pages {p 3-9}",
    ),
    "editors whom nothing calls so": (
        "{t Mosses of Europe}⏎{e Okafor A}, Publisher: {pub Fern Press}",
        "{t Mosses of Europe}⏎{a Okafor A}, Publisher: {pub Fern Press}",
    ),
    "a prize below a draft": (
        "{t Moss on walls}⏎{v Semifinalist}, {n Best Paper Award}, {d 2022}",
        "{t Moss on walls}⏎{n Semifinalist, Best Paper Award, 2022}",
    ),
    "a system's name": ("{tag MOSSNET}: {t Counting moss}. {v Oikos}", "{t MOSSNET: Counting moss}. {v Oikos}"),
    "an acronym after the last name": (
        "{a Okafor, A. & Lind, J. MOSSNET}: {t counting moss}. {v Oikos}",
        "{a Okafor, A. & Lind, J.} {t MOSSNET: counting moss}. {v Oikos}",
    ),
    "pages within an article": ("{t Moss}. {v MOSS}, {vol 65}:{p 1-65:9}", "{t Moss}. {v MOSS}, {p 65:1-65:9}"),
    "co-authors with their employers": (
        "{t Moss}, with {a J. Lind} {v (Eastmoor University) and W. Zhao (Fern Bank), Oikos}, {vol 4}",
        "{t Moss}, with {a J. Lind (Eastmoor University) and W. Zhao (Fern Bank)}, {v Oikos}, {vol 4}",
    ),
    "a co-author in the title": (
        "{t Moss growth on north walls with Jonas Lind}",
        "{t Moss growth on north walls} with {a Jonas Lind}",
    ),
    "a prize that is named after someone": (
        "{t Moss}. {v Oikos}. Published with the {a Jonas Lind Award}",
        "{t Moss}. {v Oikos}. Published with the {n Jonas Lind Award}",
    ),
    "a date below the title": (
        "{t Moss on north walls⏎2017-07} mit {a J. Lind}",
        "{t Moss on north walls}⏎{d 2017-07} mit {a J. Lind}",
    ),
    "a cue in German": ("{t Moss}. {v Erschienen in Oikos}", "{t Moss}. Erschienen in {v Oikos}"),
    "a group after a semicolon": (
        "{a Okafor A, Lind J}; {t Moss Study Group. Moss on walls}. {v Oikos}",
        "{a Okafor A, Lind J; Moss Study Group}. {t Moss on walls}. {v Oikos}",
    ),
    "an ordinal": ("{t Moss}, {vol 20}th {v Symposium on Moss}", "{t Moss}, {v 20th Symposium on Moss}"),
    "the only year": ("{t Moss}. {v Oikos}, {vol 17}, {p 2024}.", "{t Moss}. {v Oikos}, {vol 17}, {d 2024}."),
    "a range too long for an issue": ("{t Moss}. {v Oikos} {vol 12}. {i 1-9}", "{t Moss}. {v Oikos} {vol 12}. {p 1-9}"),
    "an issue alone": ("{t Moss}. {v Oikos}, ({vol 43}), {p 3-9}", "{t Moss}. {v Oikos}, ({i 43}), {p 3-9}"),
    "an article number before a remark": (
        "{t Moss}. {v Oikos} {vol 12}, {n 361, open access}",
        "{t Moss}. {v Oikos} {vol 12}, {p 361}, {n open access}",
    ),
    "where a draft was presented": (
        "{t Moss}. {n Under review}.⏎{n Presented at} {v Moss Meeting}, {d 2024}",
        "{t Moss}. {n Under review}.⏎{n Presented at Moss Meeting, 2024}",
    ),
}
RIGHT = [
    "{t Moss on walls} _{v Wall Notes}_",
    "{t Moss on walls} {v Journal of Ecology}",
    "{t 1984: Moss in the novel}. {v Oikos}, {d 2019}",
    "{t Moss}. {v Oikos} {vol 12}({i 1-6})",
]


def mend(line):
    entry = parse_entry(line)
    tokens = tokenise(entry.text)
    tagged = Tagged(tokens, [], entry.labels(tokens), [], tokens.looks, list(entry.fields))
    return tuple(mended(tagged, UNKNOWN).fields)


@pytest.mark.parametrize("name", CASES)
def test_a_wrong_tagging_is_mended(name):
    wrong, right = CASES[name]
    assert mend(wrong) == parse_entry(right).fields


@pytest.mark.parametrize("line", RIGHT)
def test_a_right_tagging_stays(line):
    assert mend(line) == parse_entry(line).fields


def test_a_field_of_mere_punctuation_is_left_alone():
    assert mend("with {t “}") == parse_entry("with {t “}").fields


def test_every_written_entry_parses_and_has_a_field():
    assert all(entry.fields for written in read_written() for entry in written.entries)
