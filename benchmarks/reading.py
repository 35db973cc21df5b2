"""Reading: single references a CPU-second, the cost of one CV, and how that grows with its length.

The targets: 1,500 references a CPU-second; a median CV under 0.6 CPU-seconds and 150 MB; and at most twelve times
the cost for ten times the length. The yardstick of the machine is pandoc reading the example CV, in the same run.
"""

import argparse
import compileall
import json
import shutil
import tempfile
from pathlib import Path
from statistics import median

from measure import CVFORMAT, Usage, measure

ROOT = Path(__file__).resolve().parent.parent


def convert(path: Path, *options: str, repeat: int = 1) -> Usage:
    return measure([*CVFORMAT, "convert", path, "--to", "csl-json", *options], repeat=repeat)


def references(shared: Path) -> list[str]:
    lines = (shared / "references/train.jsonl").read_text("utf-8").split("\n")
    return [" ".join(text for _, text in json.loads(line)["segments"]) for line in lines if line]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=ROOT.parent / "shared")
    shared = parser.parse_args().shared
    compileall.compile_dir(ROOT / "src", quiet=1)  # As an installed package is.
    corpus = [path for path in sorted(shared.glob("corpus/*/*")) if path.suffix != ".json"]
    costs = [convert(path) for path in corpus]
    seconds, megabytes = median(cost.seconds for cost in costs), median(cost.megabytes for cost in costs)
    print(f"median of {len(corpus)} CVs: {seconds:.2f} CPU-seconds, {megabytes:.0f} MB")
    if pandoc := shutil.which("pandoc"):
        peer = measure([pandoc, ROOT / "examples/cv.md", "--to", "json"], repeat=5).seconds
        print(f"  {seconds / peer:.1f} times what pandoc takes to parse the example CV")
    strings = references(shared)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.txt")
        path.write_text("\n".join(strings), "utf-8")
        rate = len(strings) / convert(path, "--from", "references").seconds
        print(f"{len(strings):,} references: {rate:,.0f} a CPU-second")
        growth = []
        for count in (200, 2000):
            path.write_text("Publications\n\n" + "\n\n".join(strings[-count:]), "utf-8")
            growth.append(convert(path, repeat=2).seconds)
    print(f"a CV of 2,000 entries costs {growth[1] / growth[0]:.1f} times what one of 200 does")


if __name__ == "__main__":
    main()
