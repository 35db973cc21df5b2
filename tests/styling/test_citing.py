"""Citations in running text. The expected texts are those of the styles' manuals, and of citeproc-js."""

import pytest
from entries import entry, record

import cvformat
from cvformat.model import CvformatError

A = entry(authors="Ada Okafor; Jan van der Meer", year=2021, title="Alder")
B = entry(authors="Jonas Lind", year=2019, title="Birch")
C = entry(authors="Jonas Lind", year=2019, title="Cedar")
D = entry(authors="Jonas Lind", year=2022, title="Dogwood", type="paper-conference")
E = entry(authors="Karin Lind", year=2020, title="Elm")
LIST = record(A, B, C, D, E)


@pytest.mark.parametrize(
    ("works", "options", "expected"),
    [
        (A, {"style": "apa"}, "(Okafor & van der Meer, 2021)"),
        (B, {"style": "apa", "locator": "12-15"}, "(Lind, 2019, pp. 12–15)"),
        (B, {"style": "apa", "locator": 3, "label": "chapter"}, "(Lind, 2019, Chapter 3)"),
        (B, {"style": "apa", "locator": 3, "locale": "de-DE"}, "(Lind, 2019, S. 3)"),
        ([A, D, C, B], {"style": "apa"}, "(Lind, 2019a, 2019b, 2022; Okafor & van der Meer, 2021)"),
        ([A, B], {"style": "apa", "locator": [7, None]}, "(Lind, 2019; Okafor & van der Meer, 2021, p. 7)"),
        (C, {"style": "apa", "among": LIST}, "(J. Lind, 2019b)"),
        (B, {"style": "mla", "locator": 12}, "(Lind 12)"),
        (C, {"style": "ieee", "among": LIST, "locator": 5}, "[3, p. 5]"),
        ([E, A, C, B], {"style": "vancouver", "among": LIST}, "(1–3,5)"),
        ([A, B], {"style": "nature", "among": LIST, "to": "html"}, "<sup>1,2</sup>"),
        (A, {"style": "ieee", "among": LIST, "sort": "newest", "number": "reverse"}, "[4]"),
        ([E, D], {"style": "ieee", "among": LIST, "group_by": "type", "prefix": "auto"}, "[C1], [J4]"),
        (B, {"style": "chicago-notes", "to": "markdown"}, "Jonas Lind, “Birch,” *Journal of Applied Bryology*, 2019."),
        (entry(authors="", title="<b> & co"), {"style": "apa", "to": "html"}, "(“&lt;b&gt; &amp; Co,” 2020)"),
    ],
)
def test_a_citation(works, options, expected):
    assert cvformat.cite(works, **options) == expected


@pytest.mark.parametrize(
    ("works", "options"),
    [
        ([], {}),
        (A, {"among": [B]}),
        (A, {"locator": [1, 2]}),
        (A, {"label": "p."}),
        (A, {"styl": "apa"}),
        (A, {"to": "docx"}),
    ],
)
def test_a_citation_that_cannot_be_made_is_refused(works, options):
    with pytest.raises(CvformatError, match="bad-option"):
        cvformat.cite(works, **options)
