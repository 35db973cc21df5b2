"""What the tagger learns from: the public references and synthetic lists, each as the tagger would meet it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from zlib import crc32

from cvformat.extract.features import Featuriser
from cvformat.extract.layout import UNKNOWN, Layout, infer_layout
from cvformat.extract.lexicon import Lexicon
from cvformat.extract.tagger import Field, Tagged, runs
from cvformat.extract.tokens import tokenise
from training.example import Example
from training.fitting import Sequence
from training.lists import make_list
from training.material import Material
from training.references import with_styles

FORGOTTEN = 0.15  # The share of the lexicon that training goes without, as real CVs have words that it lacks.
REPEATS = 2  # The public references count double, or the many synthetic entries drown them.
AS_IN_CV = 0.5  # The share of the public references that are also shown as part of a CV.


def tagger_sequences(
    references: list[Example], material: Material, uses: dict[str, int], lists: int, random: Random
) -> Iterator[Sequence]:
    """Each example alone, as a line of a CV, or in a list whose layout is known."""
    remembered = {
        word: use for word, use in uses.items() if len(word) < 5 or crc32(word[::-1].encode()) % 100 >= 100 * FORGOTTEN
    }
    featuriser = Featuriser(Lexicon(Lexicon.pack(remembered)))
    for example in references:
        tagged = _labelled(example, featuriser)
        yield from [_in_layout(tagged, None)] * REPEATS
        if tagged.all("title") and random.random() < AS_IN_CV:
            tagged = _labelled(with_styles(example, random), featuriser) if random.random() < 0.6 else tagged
            usual = infer_layout([tagged] * random.choice((1, 3, 3)))
            yield _in_layout(tagged, replace(usual, phrase_votes={}) if random.random() < 0.6 else UNKNOWN)
    for _ in range(lists):
        synthetic = make_list(random, material)
        entries = [_labelled(entry, featuriser) for entry in synthetic.entries]
        usual = infer_layout(entries, synthetic.owner, synthetic.type)
        for tagged in entries:
            yield _in_layout(tagged, random.choice((usual,) * 6 + (UNKNOWN,) * 3 + (None,)))
        for line in synthetic.lines:
            yield _in_layout(_labelled(line, featuriser), UNKNOWN)


def _labelled(example: Example, featuriser: Featuriser) -> Tagged:
    tokens = tokenise(example.text)
    features, phrases, looks = featuriser.features(tokens)
    labels = example.labels(tokens)
    fields = (
        [Field(labels[first], tokens.starts[first], tokens.ends[last]) for first, last in runs(labels)]
        if labels
        else []
    )
    return Tagged(tokens, features, labels, phrases, looks, fields)


def _in_layout(tagged: Tagged, layout: Layout | None) -> Sequence:
    return layout.features(tagged) if layout else tagged.features, tagged.labels
