"""Reading: the cost of one CV and of single references, beside an earlier checkout in the same run.

The targets: a median CV at most 1.6 times what fa7d54d takes, in under 200 MB; references in bulk at most twice;
`parse_reference` in a loop at most twice its share of a batch; and twelve times the cost for ten times the length.
"""

import argparse
import compileall
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from measure import CVFORMAT, Usage, measure

ROOT = Path(__file__).resolve().parent.parent


def convert(checkout: Path, path: Path, *options: str, repeat: int = 1) -> Usage:
    command = ["env", f"PYTHONPATH={checkout / 'src'}", *CVFORMAT, "convert", path, "--to", "csl-json", *options]
    return measure(command, repeat=repeat)


def references(shared: Path) -> list[str]:
    lines = (shared / "references/train.jsonl").read_text("utf-8").split("\n")
    return [" ".join(text for _, text in json.loads(line)["segments"]) for line in lines if line]


def loop_beside_batch(strings: list[str]) -> float:
    import cvformat  # Only now, or every child would start with its memory.

    cvformat.parse_reference(strings[0])
    began = time.process_time()
    for string in strings[::2]:
        cvformat.parse_reference(string)
    looped = time.process_time()
    cvformat.parse_references(strings[1::2])
    return (looped - began) / (time.process_time() - looped)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", type=Path, help="a checkout to compare with: git worktree add ../earlier fa7d54d")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    args = parser.parse_args()
    checkouts = (ROOT, args.earlier.resolve())
    for checkout in checkouts:
        compileall.compile_dir(checkout / "src", quiet=1)  # As an installed package is.
    corpus = [path for path in sorted(args.shared.glob("corpus/[fw]*/*")) if path.suffix != ".json"][::2]
    costs = [[convert(checkout, path) for checkout in checkouts] for path in corpus]
    now, before = (Usage(*map(median, zip(*column, strict=True))) for column in zip(*costs, strict=True))
    print(f"median of {len(corpus)} CVs: {now.seconds:.2f} s, {now.megabytes:.0f} MB", end="; ")
    print(f"{now.seconds / before.seconds:.2f} times the earlier {before.seconds:.2f} s")
    strings = references(args.shared)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        path.write_text("\n".join(strings[::3]), "utf-8")
        now, before = (convert(checkout, path, "--from", "references") for checkout in checkouts)
        rate = len(strings[::3]) / now.seconds
        print(
            f"{len(strings[::3]):,} references: {rate:.0f} a second; {now.seconds / before.seconds:.2f} times the cost"
        )
        growth = []
        for count in (200, 2000):
            path.write_text("Publications\n\n" + "\n\n".join(strings[-count:]), "utf-8")
            growth.append(convert(ROOT, path).seconds)
    print(f"a CV of 2,000 entries costs {growth[1] / growth[0]:.1f} times what one of 200 does")
    print(f"parse_reference in a loop: {loop_beside_batch(strings[::12]):.2f} times its share of a batch")


if __name__ == "__main__":
    main()
