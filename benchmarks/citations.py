"""The share of first citations in which `cite` gives the text that citeproc-js gives.

npm install --no-save citeproc
python benchmarks/citations.py [--folder ../shared/styles] [--faults] [STYLE...]

Each item is cited alone and with a locator, and as many random groups are cited, all against the list of all items.
"""

import argparse
import json
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import cvformat
from cvformat.styling.catalog import style_file
from styles import CITEPROC_JS

LOCATORS = (("12", "page"), ("101-119", "page"), ("3", "chapter"), ("2-4", "figure"), ("iv", "section"))


def citations(keys: list[str]) -> dict[str, list[list[dict]]]:
    draw = random.Random(0)
    nearby = (keys[start : start + 6] for start in draw.choices(range(len(keys) - 5), k=len(keys)))
    return {
        "alone": [[{"id": key}] for key in keys],
        "with a locator": [
            [dict(zip(("id", "locator", "label"), (key, *draw.choice(LOCATORS)), strict=True))] for key in keys
        ],
        "several": [[{"id": key} for key in draw.sample(some, draw.randint(2, 5))] for some in nearby],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("styles", nargs="*")
    parser.add_argument("--folder", type=Path, default=Path("../shared/styles"))
    parser.add_argument("--faults", action="store_true")
    arguments = parser.parse_args()
    items = arguments.folder / "items.json"
    record = cvformat.read(items)
    works = dict(zip((item["id"] for item in json.loads(items.read_bytes())), record, strict=True))
    cases = [(kind, cites) for kind, each in citations(list(works)).items() for cites in each]
    same, total = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "citations.json").write_text(json.dumps([cites for _, cites in cases]))
        for style in arguments.styles or sorted(path.stem for path in arguments.folder.glob("expected/*.json")):
            printed = subprocess.run((*CITEPROC_JS, style_file(style), items, file), capture_output=True, check=True)
            for (kind, cites), theirs in zip(cases, json.loads(printed.stdout.splitlines()[-1]), strict=True):
                place = {name: cites[-1][name] for name in ("locator", "label") if name in cites[-1]}
                ours = cvformat.cite([works[cite["id"]] for cite in cites], style=style, among=record, **place)
                total[kind] += 1
                same[kind] += ours == theirs
                if arguments.faults and ours != theirs:
                    print(f"{style}, {kind}\n  ours   {ours}\n  theirs {theirs}")
    for kind in total:
        print(f"{kind}: {same[kind]} of {total[kind]}, {same[kind] / total[kind]:.1%}")


if __name__ == "__main__":
    main()
