"""The weights, and the decoders against trying every answer."""

import subprocess
import sys
import zlib
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

import cvformat
from cvformat.extract.fields.name_parts import names_in
from cvformat.extract.fields.reading import FIELDS, NAME_PARTS
from cvformat.extract.fields.spans import INSIDE, best_stretches
from cvformat.extract.models.network import FOLDER, session
from training.digest import feature_digest
from training.written import read_written

REFERENCE = "Okafor, A., & Lind, J. (2023). Moss growth on north walls. Journal of Urban Bryology, 42(3), 201-215."


@pytest.mark.parametrize("name", ["fields", "structure"])
def test_the_weights_were_trained_on_what_this_code_feeds_them(name):
    assert session(name).get_modelmeta().custom_metadata_map["features"] == feature_digest()


def test_the_weights_leave_the_wheel_under_35_megabytes():
    assert sum(len(zlib.compress(path.read_bytes(), 1)) for path in FOLDER.iterdir() if path.is_file()) < 32_000_000


def test_converting_bibtex_loads_no_model():
    code = "import sys, cvformat; cvformat.dumps(cvformat.parse('@book{a, title = {Moss}}'), 'csl-json')"
    code += "; print('onnxruntime' in sys.modules, 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False False\n"


@pytest.mark.parametrize("seed", range(8))
def test_a_year_gets_the_stretch_and_the_probability_that_trying_every_one_gives(seed):
    scores = np.random.default_rng(seed).normal(size=(7, 3 * len(FIELDS))) * 2
    firsts, lasts, inside = scores[:, FIELDS.index("year") :: len(FIELDS)].T
    places = [(0, 0), *combinations_with_replacement(range(1, 7), 2)]
    weights = {(a, b + 1): np.exp(firsts[a] + lasts[b] + INSIDE * inside[a : b + 1].sum()) for a, b in places}
    best = max(weights, key=weights.get)
    found = best_stretches(scores, 1, {}, [])[FIELDS.index("year")]
    assert found == (*best, pytest.approx(weights[best] / sum(weights.values())))


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_scores_fields_keep_apart_and_within_the_entry(seed):
    scores = np.random.default_rng(seed).normal(size=(14, 3 * len(FIELDS))) * 5
    found = dict(zip(FIELDS, best_stretches(scores, 3, {8: "doi"}, [5, 6]), strict=True))
    words = {name: set(range(each.first, each.end)) - {0} for name, each in found.items()}
    apart = [words[name] for name in FIELDS if name not in ("year", "date", "venue_short")]
    assert not any(one & other for one, other in combinations(apart, 2))
    assert not any(each & {1, 2} for each in apart)
    assert not any(8 in each for name, each in words.items() if name != "title")
    assert not {4, 5} <= words["volume"]


@pytest.mark.parametrize("seed", range(20))
def test_whatever_the_scores_no_name_runs_over_a_semicolon(seed):
    text = "aa bb; cc dd, ee"
    starts = [0, 3, 7, 10, 14]
    scores = np.random.default_rng(seed).normal(size=(5, len(NAME_PARTS))) * 3
    names, _ = names_in(scores, text, starts, [start + 2 for start in starts])
    people = [parts for parts in names if parts[0].name != "literal"]
    assert not any(";" in text[parts[0].start : parts[-1].end] for parts in people)


def test_a_reference_is_read_alike_alone_and_among_others():
    others = ["Lind, J. (1999). Ferns. Oxford: Clarendon Press.", "W. Zhao, Phys. Rev. B 98, 045112 (2018)."]
    assert cvformat.parse("\n".join([*others, REFERENCE]), "references").works[-1] == cvformat.parse_reference(
        REFERENCE
    )


def test_a_list_of_hundreds_of_authors_is_read_whole():
    families = [
        f"{a}{b}"
        for a in "Bran Lind Holm Berg Dahl Sand Nord Ek Fors Lund".split()
        for b in ("son", "er", "qvist", "gren", "man", "ell", "ing", "strom", "en", "by")
    ]
    names = ", ".join(f"{family} {initials}" for initials in ("AN", "J", "PW") for family in families)
    work = cvformat.parse_reference(f"{names}. Moss growth on north walls. J Urban Bryol. 2023;42(3):201-215.")
    assert [author.name.family for author in work.authors] == families * 3
    assert (work.title.plain, work.pages) == ("Moss growth on north walls", "201-215")


def test_every_written_work_parses_and_has_a_field():
    works = [each for lists in read_written() for listed in lists for each in listed.entries if each.status is not None]
    assert works
    assert [each.example.text.plain for each in works if not each.example.fields] == []
