"""What the tagger learns from: the public references and synthetic lists, each as the tagger would meet it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from zlib import crc32

from cvformat.extract.features import Featuriser
from cvformat.extract.headings import read_heading
from cvformat.extract.layout import UNKNOWN, Layout, infer_layout
from cvformat.extract.lexicon import Lexicon
from cvformat.extract.tagger import Field, Tagged, runs
from cvformat.extract.tokens import tokenise
from training.example import Example
from training.fitting import Sequence
from training.lists import SyntheticList, make_list
from training.material import Material
from training.references import with_styles
from training.variation import Variations
from training.written import WrittenList

FORGOTTEN = 0.15  # The share of the lexicon that training goes without, as real CVs have words that it lacks.
VARIATIONS = 4  # Of each written list.
AS_IN_CV = 0.5  # The share of the public references that are also shown as part of a CV.


def tagger_sequences(
    references: list[Example],
    written: list[WrittenList],
    material: Material,
    uses: dict[str, int],
    lists: int,
    random: Random,
) -> Iterator[Sequence]:
    """Each example alone, as a line of a CV, or in a list whose layout is known."""
    remembered = {
        word: use for word, use in uses.items() if len(word) < 5 or crc32(word[::-1].encode()) % 100 >= 100 * FORGOTTEN
    }
    featuriser = Featuriser(Lexicon(Lexicon.pack(remembered)))
    for example in references:
        tagged = _labelled(example, featuriser)
        yield _in_layout(tagged, None)
        if tagged.all("title") and random.random() < AS_IN_CV:
            tagged = _labelled(with_styles(example, random), featuriser) if random.random() < 0.6 else tagged
            usual = infer_layout([tagged] * random.choice((1, 3, 3)))
            yield _in_layout(tagged, replace(usual, phrase_votes={}) if random.random() < 0.6 else UNKNOWN)
    variations = Variations(written, material, random)
    varied = chain(written, map(variations.of, written * VARIATIONS))
    for each in chain((make_list(random, material) for _ in range(lists)), (_as_list(each, random) for each in varied)):
        entries = [_labelled(entry, featuriser) for entry in each.entries]
        usual = infer_layout(entries, each.owner, each.type)
        for tagged in entries:
            yield _in_layout(tagged, random.choice((usual,) * 6 + (UNKNOWN,) * 3 + (None,)))
        for line in each.lines:
            yield _in_layout(_labelled(line, featuriser), UNKNOWN)


def _as_list(written: WrittenList, random: Random) -> SyntheticList:
    meaning = read_heading(written.heading)
    typed = meaning and len(meaning.types) == 1 and random.random() < 0.8
    broken = [entry for entry in written.entries if "\n" in entry.text.plain and random.random() < 0.4]
    lines = [entry[match.start() : match.end()] for entry in broken for match in re.finditer(".+", entry.text.plain)]
    return SyntheticList(written.entries, written.owner.rpartition(" ")[2], meaning.types[0] if typed else "", lines)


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
