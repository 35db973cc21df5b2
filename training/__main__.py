"""Rebuilds the lexicon and the networks: `python -m training ../shared`. Run it again to resume.

With `--fold`, a third of the CVs is held out and scored, and the shipped networks stay as they are.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from training import stages
from training.validation import validate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with corpus/ and references/")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="delete a file there to redo its stage"
    )
    parser.add_argument("--fold", type=int, choices=range(stages.FOLDS))
    parser.add_argument("--passes", type=int, default=stages.Run.passes, help="over the real CVs, for fields")
    parser.add_argument("--members", type=int, default=stages.Run.members, help="networks for structure")
    run = stages.Run(**vars(parser.parse_args()))
    stages.public_data(run)
    stages.corpus(run)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        for job in [pool.submit(stage, run) for stage in (stages.fields, stages.structure)]:
            job.result()
    stages.export(run)
    if run.fold is not None:
        validate(run)


if __name__ == "__main__":
    main()
