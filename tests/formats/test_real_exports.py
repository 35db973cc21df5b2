"""Real exports, with pybtex as an independent witness of what they hold."""

import re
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
SMALL = ("al-folio-papers", "betterbibtex-libra", "dblp-ley", "jabref-chocolate", "mendeley-forsythe", "xampl")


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
    return set(re.findall(r"[^\W_]+", fold(latex.decode(tex).plain)))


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
            if name.lower() not in REWRITTEN and (missing := words("".join(parts)) - kept):
                lost.append((key, name, missing))
    return lost


@pytest.mark.parametrize("name", SMALL)
def test_no_key_and_no_value_is_lost_by_way_of_csl_json(shared, name):
    assert lost_values((shared / f"bibtex/real/{name}.bib").read_text("utf-8"), "csl-json") == []


def test_every_record_is_read(shared):
    counts = {".bib": 0, ".ris": 0, ".nbib": 0}
    for path in (shared / "bibtex/real").iterdir():
        if path.suffix in counts:
            counts[path.suffix] += len(cvformat.read(path).works)
    assert counts == {".bib": 1761, ".ris": 30, ".nbib": 50}


def test_converting_bibtex_loads_neither_the_tagger_nor_the_pdf_library():
    script = (
        "import sys, cvformat; cvformat.dumps(cvformat.parse('@book{k, title = {Moss}}', 'bibtex'), 'csl-json');"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"cvformat.extract", "pycrfsuite", "pypdfium2"} & set(loaded)
