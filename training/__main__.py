"""Rebuilds the lexicon and both models: `python -m training ../shared/references`. A seed always gives the same."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from random import Random

from cvformat.extract import entries, tagger
from cvformat.extract.lexicon import LEXICON, Lexicon
from training.fitting import Sequence, encode, fit
from training.material import read_material
from training.model_file import write_model
from training.pages import splitter_sequences
from training.references import read_references
from training.tagging import tagger_sequences
from training.word_uses import learn_uses


def train(path: Path, sequences: Iterable[Sequence], seed: int, *, epochs: int, dropout: float, least: int) -> None:
    data = encode(sequences, least)
    write_model(path, data, *fit(data, epochs, seed, dropout))
    print(f"{path.name}: {len(data.answers):,} items, {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("references", type=Path, help="the folder with train.jsonl and the records")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lists", type=int, default=20_000, help="how many synthetic lists the tagger learns from")
    parser.add_argument("--pages", type=int, default=9_000, help="how many synthetic sections the splitter learns from")
    args = parser.parse_args()
    references = read_references(args.references)
    material = read_material(args.references, references)
    uses = learn_uses(material)
    LEXICON.write_bytes(Lexicon.pack(uses))
    sequences = tagger_sequences(references, material, uses, args.lists, Random(args.seed))
    train(tagger.MODEL, sequences, args.seed, epochs=6, dropout=0.2, least=18)
    # The splitter sees rows as the new tagger reads them. Its features say much the same, so it can lose most of them.
    train(
        entries.MODEL,
        splitter_sequences(material, args.pages, Random(args.seed)),
        args.seed,
        epochs=10,
        dropout=0.65,
        least=40,
    )


if __name__ == "__main__":
    main()
