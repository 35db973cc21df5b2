"""A floor for each CV of `core`, `web` and `files`, so that a good mean cannot hide one that is ruined."""

import importlib
from pathlib import Path
from types import SimpleNamespace

import pytest

import cvformat

FLOORS = dict(line.split("\t") for line in Path(__file__).with_name("scores.tsv").read_text().splitlines()[1:])


@pytest.fixture
def scorer(shared, monkeypatch):
    """The scorer of CVs, calling the library instead of starting a process for each."""
    monkeypatch.syspath_prepend(shared / "score")
    module = importlib.import_module("cvs")

    def run(_, path):
        return SimpleNamespace(stdout=cvformat.dumps(cvformat.read(path), "csl-json").text, stderr="")

    monkeypatch.setattr(module, "run", run)
    return module


@pytest.mark.parametrize("name", FLOORS)
def test_document_keeps_its_score(name, shared, scorer):
    ((document, labels),) = scorer.labelled_documents([shared / "corpus" / name])
    counts, faults = scorer.score(document, labels, "")
    assert scorer.clean(counts) >= float(FLOORS[name]), "\n".join(faults)


def test_every_studied_document_has_a_floor(scorer):
    assert {f"{path.parent.name}/{path.name}" for path, _ in scorer.labelled_documents(scorer.STUDIED)} == set(FLOORS)
