"""Runs a trained conditional random field. The only module that knows CRFsuite."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Lock

import pycrfsuite

_in_use = Lock()  # The library's tagger holds the sequence that it is working on.


@cache
def _opened(model: Path) -> pycrfsuite.Tagger:
    tagger = pycrfsuite.Tagger()
    tagger.open(str(model))
    return tagger


@contextmanager
def labelling(model: Path, features: list[list[str]]) -> Iterator[tuple[list[str], Callable[[str, int], float]]]:
    """The likeliest label of each item, and a function that gives the probability of a label at an index."""
    with _in_use:
        tagger = _opened(model)
        yield tagger.tag(features), tagger.marginal
