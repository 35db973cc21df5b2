"""Rebuilds the lexicon and both models: `python -m training ../shared/references`. A seed always gives the same."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from random import Random

from cvformat.extract import entries, tagger
from cvformat.extract.lexicon import LEXICON, Lexicon
from training.fitting import Plan, Sequence, encode, fit, write_model
from training.material import read_material
from training.pages import splitter_sequences
from training.references import read_references
from training.tagging import tagger_sequences
from training.word_uses import learn_uses
from training.written import read_written

TAGGER = Plan(least=18, width=80, memory=96, dropout=0.15, epochs=5, batch=2000)
# The splitter's features say much the same, so it can lose most of them.
SPLITTER = Plan(least=40, width=64, memory=48, dropout=0.5, epochs=8, batch=400)


def train(path: Path, sequences: Iterable[Sequence], plan: Plan, seed: int) -> None:
    data = encode(sequences, plan.least)
    write_model(path, data, fit(data, plan, seed))
    print(f"{path.name}: {len(data.answers):,} items, {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("references", type=Path, help="the folder with train.jsonl and the records")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lists", type=int, default=16_000, help="how many synthetic lists the tagger learns from")
    parser.add_argument(
        "--pages", type=int, default=14_000, help="how many synthetic sections the splitter learns from"
    )
    args = parser.parse_args()
    references, written = read_references(args.references), list(read_written())
    material = read_material(args.references, references + [entry for each in written for entry in each.entries])
    uses = learn_uses(material)
    LEXICON.write_bytes(Lexicon.pack(uses))
    sequences = tagger_sequences(references, written, material, uses, args.lists, Random(args.seed))
    train(tagger.MODEL, sequences, TAGGER, args.seed)
    # The splitter sees rows as the new tagger reads them.
    train(entries.MODEL, splitter_sequences(written, material, args.pages, Random(args.seed)), SPLITTER, args.seed)


if __name__ == "__main__":
    main()
