"""The tagger: a conditional random field that gives each token of an entry its field."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from cvformat.extract.crf import labelling
from cvformat.extract.features import Featuriser, Phrase
from cvformat.extract.lexicon import lexicon
from cvformat.extract.tokens import Tokens, tokenise
from cvformat.extract.vocabulary import DATA
from cvformat.model import Text

if TYPE_CHECKING:
    from cvformat.extract.layout import Layout

MODEL = DATA / "tagger.crfsuite"
_LEAST_CHANCE = 0.08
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
    features: list[list[str]]  # Each token's, without those of a layout.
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


@cache
def _featuriser() -> Featuriser:
    return Featuriser(lexicon())


def tag(text: Text, layout: "Layout | None" = None) -> Tagged:
    """The fields of one entry, read alone or as one of a list with a known layout."""
    tokens = tokenise(text)
    features, phrases, looks = _featuriser().features(tokens)
    return tag_again(Tagged(tokens, features, [], phrases, looks, []), layout)


def tag_again(tagged: Tagged, layout: "Layout | None") -> Tagged:
    tokens = tagged.tokens
    if not tokens.words:
        return tagged
    with labelling(MODEL, layout.features(tagged) if layout else tagged.features) as (labels, probability):
        for name in layout.expected if layout else ():
            if name not in labels:
                labels = _with_field(labels, name, [probability(name, index) for index in range(len(labels))])
        fields = []
        for first, last in runs(labels):
            edges = {max(first - 1, 0), first, last, min(last + 1, len(labels) - 1)}
            confidence = min([probability(labels[index], index) for index in edges])
            fields.append(Field(labels[first], tokens.starts[first], tokens.ends[last], confidence))
    return Tagged(tokens, tagged.features, labels, tagged.phrases, tagged.looks, fields)


def _with_field(labels: list[str], name: str, chances: list[float]) -> list[str]:
    """The labels, with a field that the other entries have put where it is likeliest, unless that is far-fetched."""
    peak = max(chances)
    if peak < _LEAST_CHANCE:
        return labels
    first = last = chances.index(peak)
    while first and chances[first - 1] > peak / 2:
        first -= 1
    while last + 1 < len(labels) and chances[last + 1] > peak / 2:
        last += 1
    result = labels[:first] + [name] * (last + 1 - first) + labels[last + 1 :]
    return result if "title" in result or "title" not in labels else labels


def runs(labels: list[str]) -> list[tuple[int, int]]:
    """The first and last token of each field."""
    cuts = [0, *(index for index in range(1, len(labels)) if labels[index] != labels[index - 1]), len(labels)]
    return [(first, end - 1) for first, end in pairwise(cuts) if labels[first][0] != "-"]
