"""The tagger: a sequence model that gives each token of an entry its field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from cvformat.extract.features import Featuriser, Phrase
from cvformat.extract.lexicon import lexicon
from cvformat.extract.network import Labelling, network
from cvformat.extract.tokens import Tokens, tokenise
from cvformat.extract.vocabulary import DATA
from cvformat.model import Text

if TYPE_CHECKING:
    from cvformat.extract.layout import Layout

MODEL = DATA / "tagger.npy"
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


def tag(texts: Iterable[Text], layout: "Layout | None" = None) -> list[Tagged]:
    """The fields of each entry, read alone or as one of a list with a known layout."""
    untagged = []
    for tokens in map(tokenise, texts):
        features, phrases, looks = _featuriser().features(tokens)
        untagged.append(Tagged(tokens, features, [], phrases, looks, []))
    return tag_again(untagged, layout)


def tag_again(entries: Sequence[Tagged], layout: "Layout | None") -> list[Tagged]:
    found = network(MODEL).label([layout.features(entry) if layout else entry.features for entry in entries])
    expected = layout.expected if layout else []
    return [
        _with_labels(entry, labelling, expected) if labelling.labels else entry
        for entry, labelling in zip(entries, found, strict=True)
    ]


def _with_labels(entry: Tagged, labelling: Labelling, expected: list[str]) -> Tagged:
    tokens, labels = entry.tokens, labelling.labels
    for name in expected:
        if name not in labels:
            labels = _with_field(labels, name, labelling.chances_of([name] * len(labels)))
    chances = [  # On which side of a field's edge a stop falls makes no difference.
        1.0 if word in ".,;:" else chance
        for word, chance in zip(tokens.words, labelling.chances_of(labels), strict=True)
    ]
    fields = [
        Field(labels[first], tokens.starts[first], tokens.ends[last], min(chances[max(first - 1, 0) : last + 2]))
        for first, last in runs(labels)
    ]
    return Tagged(tokens, entry.features, labels, entry.phrases, entry.looks, fields)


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
