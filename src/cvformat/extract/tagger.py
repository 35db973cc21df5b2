"""The tagger: a conditional random field that gives each token of an entry its field."""

from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

import pycrfsuite

from cvformat.extract.features import Featuriser, Phrase
from cvformat.extract.lexicon import lexicon
from cvformat.extract.tokens import Tokens, tokenise
from cvformat.extract.vocabulary import DATA
from cvformat.model import Text

if TYPE_CHECKING:
    from cvformat.extract.layout import Layout

MODEL = DATA / "tagger.crfsuite"
LONGEST_ENTRY = 100_000  # Characters: room for several thousand authors.

# What stands between fields is labelled "-" and the field before it, so that the model learns their order.
FIELDS = "author editor title venue tag series date volume issue pages publisher place genre note".split()


class Field(NamedTuple):
    name: str
    start: int
    end: int
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Tagged:
    tokens: Tokens
    labels: list[str]
    phrases: list[Phrase]
    looks: list[int]
    fields: list[Field]

    @property
    def text(self) -> Text:
        return self.tokens.text

    def all(self, name: str) -> list[Field]:
        return [field for field in self.fields if field.name == name]

    def names(self) -> set[str]:
        return {field.name for field in self.fields}


_in_use = Lock()  # The library's tagger holds the sequence that it is working on.


@cache
def _model() -> tuple[pycrfsuite.Tagger, Featuriser]:
    model = pycrfsuite.Tagger()
    model.open(str(MODEL))
    return model, Featuriser(lexicon())


def tag(text: Text, layout: "Layout | None" = None) -> Tagged:
    """The fields of one entry, read alone or as one of a list with a known layout."""
    model, featuriser = _model()
    tokens = tokenise(text)
    rows, phrases, looks = featuriser.features(tokens)
    if not rows:
        return Tagged(tokens, [], [], [], [])
    if layout:
        layout.add_features(rows, tokens, phrases, looks)
    with _in_use:
        labels: list[str] = model.tag(rows)
        fields = []
        for first, last in runs(labels):
            edges = {max(first - 1, 0), first, last, min(last + 1, len(labels) - 1)}
            confidence = min([model.marginal(labels[index], index) for index in edges])
            fields.append(Field(labels[first], tokens.starts[first], tokens.ends[last], confidence))
    return Tagged(tokens, labels, phrases, looks, fields)


def runs(labels: list[str]) -> list[tuple[int, int]]:
    """The first and last token of each field."""
    cuts = [0, *(index for index in range(1, len(labels)) if labels[index] != labels[index - 1]), len(labels)]
    return [(first, end - 1) for first, end in zip(cuts, cuts[1:], strict=False) if labels[first][0] != "-"]
