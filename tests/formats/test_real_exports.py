"""Real exports, with pybtex as an independent witness of what they hold.

A quick run takes the small files, and HYPOTHESIS_PROFILE=long all of them.
"""

import json
import os
import re
import runpy
import subprocess
import sys

import pytest
from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.exceptions import PybtexError

import cvformat
from cvformat.markup import latex
from cvformat.normalize.matching import fold

# A date is written in other parts, and these only point to other entries or say what the entry's type does.
REWRITTEN = {"month", "date", "urldate", "eventdate", "origdate", "xdata", "type", "entrysubtype"}
# "et al." is written as "and others", a DOI without its resolver, and "Pawe\l Lind" as the two words that were meant.
RESPELLED = {"author": {"et", "al"}, "doi": {"http", "https", "dx", "doi", "org"}}
SMALL = ("al-folio-papers", "betterbibtex-libra", "dblp-ley", "jabref-chocolate", "mendeley-forsythe", "xampl")
LARGE = (
    "acl-dblp-signlang ads-lsst al-folio-rambhatla biblatex-examples inspire-pyhf scholar-d2l scopus-colrev "
    "wos-bibliometrix zotero-kunstler"
).split()


def entries(text):
    """The key and the fields of each entry that pybtex can read."""
    parser = LowLevelParser(text, macros=_Strings(month_names), handle_error=_skip)
    return [body for command, body in parser if command.lower() not in ("string", "preamble")]


class _Strings(dict):
    def __getitem__(self, name):
        return super().__getitem__(name.lower())

    def __setitem__(self, name, value):
        super().__setitem__(name.lower(), value)


def _skip(error):
    assert isinstance(error, PybtexError)


def words(tex):
    return set(re.findall(r"[^\W_]+", fold(latex.decode(re.sub(r"\\l (?=[A-Z])", "ł ", tex)).plain)))


def lost_values(source, via):
    """Each word of a field of the source that is nowhere in its entry after a trip."""
    middle = cvformat.dumps(cvformat.parse(source, "bibtex"), via).text
    output = dict(entries(cvformat.dumps(cvformat.parse(middle, via), "bibtex").text))
    lost, seen = [], set()
    for key, fields in entries(source):
        if key in seen or not fields:
            continue
        seen.add(key)
        kept = set().union(*(words("".join(parts)) for _, parts in output[key]))
        for name, parts in fields:
            missing = words("".join(parts)) - kept - RESPELLED.get(name.lower(), set())
            if missing and name.lower() not in REWRITTEN:
                lost.append((key, name, missing))
    return lost


@pytest.mark.parametrize("via", ["bibtex", "csl-json"])
@pytest.mark.parametrize("name", [*SMALL, *(LARGE if os.environ.get("HYPOTHESIS_PROFILE") == "long" else ())])
def test_no_key_and_no_value_is_lost(shared, name, via):
    assert lost_values((shared / f"bibtex/real/{name}.bib").read_text("utf-8"), via) == []


def test_the_small_hard_cases(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "score")
    equal = runpy.run_path(str(shared / "score/cases.py"))["equal"]
    for case in json.loads((shared / "bibtex/cases.json").read_text("utf-8")):
        record = cvformat.parse(case["input"], "bibtex")
        items = json.loads(cvformat.dumps(record, "csl-json").text)
        for expected, item in zip(case["expect"], items, strict=True):
            assert all(equal(key, value, item.get(key)) for key, value in expected.items()), case["name"]
        assert record.diagnostics or not case["warns"], case["name"]


def test_every_record_is_read(shared):
    counts = {".bib": 0, ".ris": 0, ".nbib": 0}
    for path in (shared / "bibtex/real").iterdir():
        if path.suffix in counts:
            counts[path.suffix] += len(cvformat.read(path).works)
    assert counts == {".bib": 1761, ".ris": 30, ".nbib": 50}


def test_converting_bibtex_loads_neither_the_reader_nor_the_pdf_library():
    script = (
        "import sys, cvformat; cvformat.dumps(cvformat.parse('@book{k, title = {Moss}}', 'bibtex'), 'csl-json');"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"cvformat.extract", "numpy", "pypdfium2"} & set(loaded)
