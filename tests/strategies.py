"""Hypothesis strategies for the whole model.

Runs are seeded and short. HYPOTHESIS_PROFILE=long tries new examples each time, and 400 of them (or
HYPOTHESIS_EXAMPLES).
"""

import os
import unicodedata
from dataclasses import MISSING, fields, replace

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from cvformat.markup import latex
from cvformat.model import (
    Contributor,
    Extra,
    Funding,
    Link,
    Mark,
    Name,
    PartialDate,
    Person,
    Post,
    Record,
    Style,
    Text,
    Work,
    WorkType,
)

_PATIENT = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
# Shrinking a whole record takes minutes, so a quick run shows the failing example as it was drawn.
settings.register_profile(
    "quick", max_examples=20, derandomize=True, phases=(Phase.explicit, Phase.generate), **_PATIENT
)
settings.register_profile("long", max_examples=int(os.environ.get("HYPOTHESIS_EXAMPLES", "400")), **_PATIENT)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
if settings().derandomize:
    # Hypothesis also draws the constants of whichever modules are loaded, and has no setting against it. A seeded run
    # would change with every edit of the source and with the order of the tests.
    providers.is_local_module_file = lambda path: False

WORDS = "moss on walls Tidal DNA mRNA of Brell Öl café naïve Łódź straße ışık Việt β Ω мох 苔藓 طحلب 2024 12A".split()
AWKWARD_WORDS = [
    *"& % $ # _ { } ~ ^ \\ < > | \" ' ` @ = , ; : . ? ! * + - -- --- '' `` !` – — “so” ’ / ( ) [ ]".split(),
    *"end begin relax par front-end end-to-end".split(),  # Words of TeX that are also words of titles.
    *r"and others Q&A 40% $5 a_b C# \emph{x} <i> </i> &amp; @misc{x, =1+1 ER TY".split(),
]
FORMULAS = (r"$\beta$", r"$_2$", r"$x^2 + y$", r"$\sqrt{s_{NN}}$", r"$\mathbb{R}^n$", r"{\LaTeX}")
URLS = ("https://example.org/a", "https://example.org/~o/a--b_c.pdf", "https://example.org/a%20b?x=1&y=2#top")
ORCIDS = ("0000-0002-1825-0097", "0000-0002-1694-233X")


def _phrase(words):
    return unicodedata.normalize("NFC", " ".join(" ".join(words).split()))


def _optional(strategy, empty=""):
    return st.one_of(st.just(empty), strategy)


def _tuples(strategy, most=3, **options):
    return st.lists(strategy, max_size=most, **options).map(tuple)


# One line of text, composed and without spaces at its ends, as every reader gives it.
words = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(_phrase)
_any_word = st.text(st.characters(categories=("L", "N", "P", "S")), min_size=1, max_size=4)
strings = st.lists(st.sampled_from(WORDS + AWKWARD_WORDS) | _any_word, min_size=1, max_size=5).map(_phrase)
urls = st.sampled_from(URLS)

_STYLES = [*Style, Style.ITALIC | Style.BOLD, Style.ITALIC | Style.KEEP_CASE]
_pieces = st.one_of(
    strings.map(Text),
    st.builds(Text.of, words, st.sampled_from(_STYLES)),
    st.builds(Text.of, strings, st.sampled_from([Style.ITALIC, Style.CODE]), _optional(urls)),
    st.sampled_from(FORMULAS).map(latex.decode),
)
plain_texts = strings.map(Text)
texts = st.lists(_pieces, min_size=1, max_size=3).map(lambda pieces: Text.join(pieces, " "))

_given = st.sampled_from(["Ada", "Ada N.", "J.-P.", "Émile", "Şebnem", "Mei-ling", "Ольга", "美玲", "bell"])
_family = st.sampled_from(["Okafor", "O'Dair", "Ørsted", "Serrão Pinhel", "Lind-Ås", "Della Rovia", "Иванова", "林"])
personal_names = st.builds(
    Name,
    given=_given,
    particle=st.sampled_from(["", "", "van der", "de"]),
    family=_family,
    suffix=st.sampled_from(["", "", "", "Jr.", "III"]),
)
names = st.one_of(
    personal_names,
    st.builds(Name, literal=st.sampled_from(["Harbour and Rivers Trust", "Tides, Winds & Ice", "UNMOSS"])),
    st.builds(Name, family=_family),
    st.builds(Name, given=_given, dropping_particle=st.just("von"), family=_family),
    st.builds(Name, given=strings, family=strings),
)
contributors = st.builds(Contributor, name=names) | st.builds(
    Contributor,
    name=names,
    marks=_tuples(st.sampled_from("*†‡#"), 2, unique=True),
    orcid=_optional(st.sampled_from(ORCIDS)),
    affiliation=_optional(strings),
)

_years = st.integers(1000, 2100)
simple_dates = st.one_of(
    st.builds(PartialDate, year=_years),
    st.builds(PartialDate, year=_years, month=st.integers(1, 12), day=st.none() | st.integers(1, 28)),
)
_points = simple_dates | st.builds(PartialDate, year=_years, season=st.none() | st.integers(1, 4), circa=st.booleans())
dates = st.one_of(
    _points,
    st.builds(lambda start, end: replace(start, end=replace(end, year=start.year + 1)), _points, _points),
    st.builds(PartialDate, literal=st.sampled_from(["Michaelmas term", "before the flood"])),
)

links = st.builds(Link, name=st.sampled_from(["pdf", "code", "slides", "Project page"]), url=urls)
_extras = st.one_of(
    st.builds(Extra, format=st.just("bibtex"), name=st.sampled_from(["groups", "owner"]), raw=words),
    st.builds(Extra, format=st.just("ris"), name=st.sampled_from(["AD", "DB"]), raw=strings),
    st.builds(
        Extra, format=st.just("csl-json"), name=st.sampled_from(["title-short", "medium"]), raw=st.just('"Moss"')
    ),
    st.builds(Extra, format=st.sampled_from(["bibtex", "ris", "csl-json", "other"]), name=strings, raw=strings),
)
_counts = st.integers(0, 5000)

WORK_FIELDS = {
    **{field.name: strings for field in fields(Work) if field.default == ""},
    "type": st.sampled_from(WorkType),
    "key": st.sampled_from(["okafor2023", "Lind:2014/a+b", "Kösterle", "two words", "k1", "K1"]),
    **dict.fromkeys(("title", "venue", "abstract", "note"), texts),
    **dict.fromkeys(("authors", "editors", "translators"), _tuples(contributors)),
    **dict.fromkeys(("issued", "accessed"), dates),
    "authors_cut_at": st.integers(1, 3),
    "author_count": _counts,
    "citations": _counts,
    "pages": st.sampled_from(["7", "21-34", "e1002", "7:1-7:24", "iv-xii, 3-9"]),
    "doi": st.sampled_from(["10.5555/moss_1", "10.5555/(SICI)1000-01(199901)4:1<7::AID-X2>3.0.CO;2-#"]),
    "arxiv": st.sampled_from(["2301.00001", "1403.0001v2", "hep-th/9901001"]),
    "pmid": st.just("12345678"),
    "pmcid": st.just("PMC1234567"),
    "isbn": st.just("978-0-306-40615-7"),
    "issn": st.just("1000-0001"),
    "url": urls,
    "status": st.sampled_from(["in press", "submitted", "in preparation", "under revision"]),
    "keywords": _tuples(strings),
    "awards": _tuples(strings),
    "links": _tuples(links),
    "legend": _tuples(st.builds(Mark, symbol=st.sampled_from("*†"), meaning=words), 2),
    "extras": _tuples(_extras).map(lambda extras: tuple(sorted(extras, key=lambda extra: (extra.format, extra.name)))),
}


@st.composite
def _some_fields(draw, kind, strategies, most=8):
    """An instance with its required fields and a few of the others. Few, because drawing is the slow part."""
    required = [field.name for field in fields(kind) if field.default is MISSING]
    chosen = draw(st.lists(st.sampled_from(sorted(strategies)), max_size=most, unique=True))
    return kind(**{name: draw(strategies[name]) for name in dict.fromkeys(required + chosen)})


def _consistent(work):
    if work.authors_cut_at is None:
        return work
    return replace(work, authors_cut_at=min(work.authors_cut_at, len(work.authors)) or None)


def works(only=None, **strategies):
    """Works that state some of the fields in `only`, or of all. A keyword argument replaces a field's strategy."""
    chosen = {name: s for name, s in (WORK_FIELDS | strategies).items() if only is None or name in (*only, "type")}
    return _some_fields(Work, chosen, most=12).map(_consistent)


def _dated(kind):
    own = {field.name: strings for field in fields(kind) if field.default == ""}
    return _some_fields(kind, own | {"start": dates, "end": dates, "url": urls})


posts = _dated(Post)
fundings = _dated(Funding)
people = _some_fields(
    Person,
    {
        "name": names,
        "other_names": _tuples(names, 2),
        "orcid": st.sampled_from(ORCIDS),
        "emails": _tuples(st.sampled_from(["ada@example.org", "a.okafor@example.edu"]), 2, unique=True),
        "links": _tuples(links, 2),
        "funding": _tuples(fundings, 2),
        **dict.fromkeys(("education", "employment", "distinctions", "service"), _tuples(posts, 2)),
    },
)


def records(work_strategy=None, person=people):
    """Records of up to three works."""
    return st.builds(Record, person=person, works=_tuples(works() if work_strategy is None else work_strategy))
