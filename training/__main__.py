"""Rebuilds the lexicon and the tagger: `python -m training ../shared/references`. The same seed gives the same model."""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from zlib import crc32

import pycrfsuite

from cvformat.extract.features import Featuriser
from cvformat.extract.layout import UNKNOWN, Layout, infer_layout
from cvformat.extract.lexicon import LEXICON, Lexicon
from cvformat.extract.tagger import MODEL, Field, Tagged, runs
from cvformat.extract.tokens import tokenise
from training.example import Example
from training.lists import make_list
from training.material import Material, read_material
from training.references import read_references, with_styles
from training.word_uses import learn_uses

Sequence = tuple[list[list[str]], list[str]]

FORGOTTEN = 0.15  # The share of the lexicon that training goes without, as real CVs have words that it lacks.
AS_IN_CV = 0.5  # The share of the public references that are also shown as part of a CV.


def labelled(example: Example, featuriser: Featuriser) -> tuple[list[list[str]], Tagged]:
    tokens = tokenise(example.text)
    rows, phrases, looks = featuriser.features(tokens)
    labels = example.labels(tokens)
    fields = (
        [Field(labels[first], tokens.starts[first], tokens.ends[last]) for first, last in runs(labels)] if rows else []
    )
    return rows, Tagged(tokens, labels, phrases, looks, fields)


def sequences(
    references: list[Example], material: Material, featuriser: Featuriser, lists: int, random: Random
) -> Iterator[Sequence]:
    """Each example as the tagger meets one: alone, as a line of a CV, or in a list whose layout is known."""
    for example in references:
        rows, tagged = labelled(example, featuriser)
        yield rows, tagged.labels
        if tagged.all("title") and random.random() < AS_IN_CV:
            rows, tagged = labelled(with_styles(example, random) if random.random() < 0.6 else example, featuriser)
            usual = infer_layout([tagged] * random.choice((1, 3, 3)))
            yield _in_layout(rows, tagged, replace(usual, phrase_votes={}) if random.random() < 0.6 else UNKNOWN)
    for _ in range(lists):
        synthetic = make_list(random, material)
        entries = [labelled(entry, featuriser) for entry in synthetic.entries]
        usual = infer_layout([tagged for _, tagged in entries], synthetic.owner, synthetic.type)
        for rows, tagged in entries:
            yield _in_layout(rows, tagged, random.choice((usual,) * 6 + (UNKNOWN,) * 3 + (None,)))
        for line in synthetic.lines:
            yield _in_layout(*labelled(line, featuriser), UNKNOWN)


def _in_layout(rows: list[list[str]], tagged: Tagged, layout: Layout | None) -> Sequence:
    if layout:
        layout.add_features(rows, tagged.tokens, tagged.phrases, tagged.looks)
    return rows, tagged.labels


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("references", type=Path, help="the folder with train.jsonl and the records")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lists", type=int, default=10_000, help="how many synthetic lists to train on")
    parser.add_argument("--epochs", type=int, default=12)
    args = parser.parse_args()
    references = read_references(args.references)
    material = read_material(args.references, references)
    uses = learn_uses(material)
    remembered = {
        word: use for word, use in uses.items() if len(word) < 5 or crc32(word[::-1].encode()) % 100 >= 100 * FORGOTTEN
    }
    featuriser = Featuriser(Lexicon(Lexicon.pack(remembered)))
    trainer = pycrfsuite.Trainer("l2sgd", {"c2": 1.0, "max_iterations": args.epochs, "feature.minfreq": 3})
    for rows, labels in sequences(references, material, featuriser, args.lists, Random(args.seed)):
        if rows:
            trainer.append(rows, labels)
    unfinished = MODEL.with_suffix(".tmp")
    trainer.train(str(unfinished))
    unfinished.replace(MODEL)
    LEXICON.write_bytes(Lexicon.pack(uses))


if __name__ == "__main__":
    main()
