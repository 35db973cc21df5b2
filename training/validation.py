"""Scores on the CVs that a run held out: each stage alone, then the whole reader by the shared scorer."""

import importlib
import sys
from collections import Counter
from types import SimpleNamespace

import numpy as np

import cvformat
from cvformat.documents.document import Document
from cvformat.extract.fields.reader import read_fields
from cvformat.extract.fields.reading import FIELDS, Reading
from cvformat.extract.models import network
from cvformat.extract.structure.cells import Part
from cvformat.extract.structure.outline import outline
from training.corpus.letters import letters
from training.example import LabelledDocument, Sample
from training.stages import Run, corpus


def validate(run: Run) -> None:
    network.FOLDER = run.weights
    documents = corpus(run, held_out=True)
    print(
        f"structure alone: {100 * np.mean([cut for each in documents for cut in _cuts(each)]):.1f}% of works cut right"
    )
    pairs = [
        pair
        for listed in (listed for document in documents for listed in document.lists)
        for pair in zip(listed.samples, read_fields([each.entry for each in listed.samples], listed.owner), strict=True)
        if pair[0].status is not None
    ]
    wrong = [_wrong(*pair) for pair in pairs]
    print(f"fields alone: {100 * np.mean([not each for each in wrong]):.1f}% of {len(pairs)} aligned works right")
    print("  faults:", dict(Counter(name for each in wrong for name in each).most_common()))
    sys.path.insert(0, str(run.shared / "score"))
    scorer = importlib.import_module("cvs")
    scorer.run = lambda _, path: SimpleNamespace(stdout=cvformat.dumps(cvformat.read(path), "csl-json").text, stderr="")
    sys.argv = ["cvs", *(document.name for document in documents)]
    scorer.main()


def _cuts(document: LabelledDocument) -> list[bool]:
    """For each labelled work, whether one entry begins where it does and holds all of its citation."""
    lines = {cell.number: cell.line for cell in document.cells}
    entries = {
        entry.cells[0]: entry.cells for entry in outline(Document(lines=tuple(lines.values())), document.owner).entries
    }
    firsts = [index for index, parts in enumerate(document.parts) if parts == (Part.FIRST,)]
    return [
        first in entries
        and end not in entries[first]
        and all(index in entries[first] for index in range(first, end) if document.parts[index] == (Part.MORE,))
        for first, end in zip(firsts, [*firsts[1:], len(document.cells)], strict=True)
        if document.statuses[first] is not None
    ]


def _wrong(sample: Sample, reading: Reading) -> list[str]:
    def values(fields: tuple, name: str) -> set[str]:
        return {letters(sample.entry.text.plain[each.start : each.end]) for each in fields if each.name == name} or {""}

    wrong = [
        name
        for name in FIELDS
        if name not in sample.unknown and not values(reading.fields, name) <= values(sample.fields, name)
    ]
    return (
        wrong + ["type"] * (reading.category not in sample.categories) + ["status"] * (reading.status != sample.status)
    )
