"""`sync` beside `convert`, on a CV and on a .bib of the same works. The target is at most 1.5 times its CPU time."""

import argparse
import random
import re
import tempfile
from pathlib import Path

from convert import sentence, word
from measure import CVFORMAT, measure


def cv(count: int) -> str:
    rng = random.Random(0)
    lines = ["# Ada Okafor\n\n## Publications\n"]
    for _ in range(count):
        names = ", ".join(f"{word(rng).title()}, {rng.choice('ABJKM')}." for _ in range(rng.randint(1, 6)))
        page, journal = rng.randint(1, 900), f"Journal of {word(rng).title()}"
        place = f"*{journal}*, {rng.randint(1, 90)}({rng.randint(1, 12)}), {page}-{page + 12}"
        lines.append(f"- {names}, & Okafor, A. ({rng.randint(1990, 2024)}). {sentence(rng, 9, 0)}. {place}.")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", type=int, default=1000)
    count = parser.parse_args().works
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "cv.md").write_text(cv(count), "utf-8")
        for source in (folder / "cv.md", folder / "cv.md.bib"):
            path = folder / f"list{source.suffix}.bib"
            convert = measure([*CVFORMAT, "convert", source, "-o", f"{source}.bib"], repeat=2).seconds
            ratios = {run: measure([*CVFORMAT, "sync", source, path]).seconds / convert for run in ("first", "again")}
            path.write_text(re.sub(r"(?m)^  title = \{", r"\g<0>Corrected ", path.read_text("utf-8")), "utf-8")
            later = folder / f"later{source.suffix}"
            later.write_text(source.read_text("utf-8").replace("2015", "2016"), "utf-8")
            ratios["both edited"] = measure([*CVFORMAT, "sync", later, path]).seconds / convert
            print(f"{source.suffix}: convert {convert:.2f} s;", ", ".join(f"{k} {v:.2f}x" for k, v in ratios.items()))


if __name__ == "__main__":
    main()
