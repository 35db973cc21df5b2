"""BibTeX to CSL-JSON, beside citation.js and pandoc in the same run, and the files that must not take long.

The targets: at most the CPU time of citation.js and half that of pandoc, under 400 MB, and linear growth. citation.js
is installed with npm into a temporary folder. pandoc is left out where it is not on the path.
"""

import argparse
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median_low

from measure import CVFORMAT, measure

CITATION_JS = """
const fs = require("fs"), Cite = require("citation-js");
fs.writeFileSync(process.argv[3], new Cite(fs.readFileSync(process.argv[2], "utf8")).format("data"));
"""
KEY = re.compile(r"(?im)^([ \t]*@(?!string|comment|preamble)\w+ ?\{[^,\n]+),")
WORDY_FIELD = re.compile(r"(?im)^[ \t]*(?:author|editor|title|journal|booktitle)\s*=[^=]*")

SYLLABLES = "ka lo mi ren sta vo del ur an tis bre no gal pe shi or wen da lu fer".split()
ACCENTED = ['{\\"o}', "\\'{e}", "{\\v s}", "ñ", "ø"]
MARKUP = ["\\emph{%s}", "{%s}", "$\\beta$-%s", "%s$_2$", "%s \\&", "``%s''"]
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()


def word(rng: random.Random) -> str:
    return "".join(rng.choices(SYLLABLES, k=rng.randint(1, 4)))


def name(rng: random.Random) -> str:
    given = word(rng).title() + rng.choice(["", "", " A.", " J.-P."])
    family = rng.choice([""] * 12 + ["van der "]) + word(rng).title() + rng.choice([""] * 30 + ACCENTED)
    return rng.choice([f"{family}, {given}", f"{given} {family}"])


def sentence(rng: random.Random, length: int, markup: float) -> str:
    words = (rng.choice(MARKUP) % word(rng).title() if rng.random() < markup else word(rng) for _ in range(length))
    return " ".join([word(rng).title(), *words])


def entry(rng: random.Random, number: int) -> str:
    """One entry. No two share a title or an author list, so that no cache can flatter either program."""
    kind = rng.choice(["article"] * 5 + ["inproceedings"] * 4 + ["book"])
    page = rng.randint(1, 900)
    fields = {
        "author": " and ".join(name(rng) for _ in range(rng.randint(1, 8))),
        "title": sentence(rng, rng.randint(5, 13), 0.08),
        {"article": "journal", "inproceedings": "booktitle", "book": "series"}[kind]: sentence(rng, 4, 0.03),
        "year": rng.randint(1980, 2025),
        "volume": rng.randint(1, 90),
        "number": rng.randint(1, 12),
        "pages": f"{page}--{page + rng.randint(1, 30)}",
        "publisher": word(rng).title() + " Press",
        "doi": f"10.5555/{word(rng)}.{number}",
    }
    optional = {
        "url": f"https://example.org/{word(rng)}/{number}",
        "abstract": sentence(rng, 120, 0.01) + ".",
        "keywords": ", ".join(word(rng) for _ in range(4)),
        "timestamp": "Wed, 14 Nov 2018 00:00:00 +0100",
    }
    fields |= {field: value for field, value in optional.items() if rng.random() < 0.25}
    lines = [f"  {field} = {{{value}}}" for field, value in fields.items()]
    lines += [f"  month = {rng.choice(MONTHS)}"] * (rng.random() < 0.4)
    return f"@{kind}{{{word(rng)}{number},\n" + ",\n".join(lines) + "\n}\n"


def bibliography(count: int) -> str:
    rng = random.Random(count)
    return "\n".join(entry(rng, number) for number in range(count))


def hostile_files() -> Iterator[tuple[str, str, int]]:
    """A name, the text, and the number of works that must come out."""
    yield "10,000 nested braces", "@book{k, title = " + "{" * 10_000 + "a" + "}" * 10_000 + "}", 1
    doubling = '@string{s = "moss"}\n' + "@string{s = s # s}\n" * 32
    yield "an @string that doubles 32 times", doubling + "@book{k, title = s}", 1
    yield "a crossref cycle", "@book{a, crossref = {b}}\n@book{b, crossref = {a}}", 2
    yield "3,000 authors", "@book{k, author = {" + " and ".join(map(name, map(random.Random, range(3_000)))) + "}}", 1
    yield "a megabyte of dots, commas, braces and stars", "@book{k, title = {" + ".,{}*" * 200_000 + "}}", 1
    yield "an unclosed brace above 2,000 entries", "@book{k, title = {{a,\n" + bibliography(2_000), 2_001


def copies(text: str, count: int, *, alike: bool) -> str:
    """Real entries many times over, under new keys. Unless they are `alike`, each copy has other names and titles."""

    def copy(number: int) -> str:
        mark = SYLLABLES[number % len(SYLLABLES)] * (not alike)
        respelled = WORDY_FIELD.sub(lambda field: re.sub(r"(?<=[\s{][A-Z][a-z])(?=[a-z])", mark, field[0]), text)
        return KEY.sub(rf"\1-{number},", respelled)

    return "\n".join(map(copy, range(count)))


def inputs(args: argparse.Namespace) -> Iterator[tuple[str, str]]:
    if real := "\n".join(path.read_text("utf-8") for path in args.real):
        yield "real", real
        yield f"real, {args.copies} times", copies(real, args.copies, alike=True)
        yield f"real, {args.copies} times, respelled", copies(real, args.copies, alike=False)
    yield from (("generated", bibliography(size)) for size in args.sizes)


def peers(folder: Path, source: Path) -> dict[str, list[str]]:
    if not shutil.which("npm"):
        sys.exit("this benchmark needs npm")
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, "citation-js@0.7"], check=True)
    (folder / "convert.js").write_text(CITATION_JS)
    commands = {"citation.js": ["node", str(folder / "convert.js"), str(source), str(folder / "peer.json")]}
    return commands | ({"pandoc": ["pandoc", str(source), "-t", "csljson"]} if shutil.which("pandoc") else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, nargs="*", help="real .bib files")
    parser.add_argument("--copies", type=int, default=10, help="of the real files, in one input")
    parser.add_argument("--sizes", type=int, nargs="*", default=[2_000, 20_000], help="numbers of generated entries")
    parser.add_argument("--repeat", type=int, default=3, help="runs of each, of which the median counts")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "in.bib"), Path(folder, "out.json")
        ours = [*CVFORMAT, "convert", str(source), "--to", "csl-json", "-o", str(output)]
        others = peers(Path(folder), source)
        head = ["input", "entries", "cvformat, CPU s", "MB", *(f"{name}, CPU s | MB | ratio" for name in others)]
        print(f"| {' | '.join(head)} |\n" + "|---" * (4 + 3 * len(others)) + "|")
        for label, text in inputs(args):
            source.write_text(text, "utf-8")
            runs = [
                list(map(measure, (ours, *others.values()))) for _ in range(args.repeat)
            ]  # In turns, under one load.
            mine, *theirs = map(median_low, zip(*runs, strict=True))
            check_count(output, size := len(KEY.findall(text)))
            cells = (f"{one.seconds:.2f} | {one.megabytes:.0f} | {mine.seconds / one.seconds:.2f}" for one in theirs)
            print(
                f"| {label} | {size:,} | {mine.seconds:.2f} | {mine.megabytes:.0f} | {' | '.join(cells)} |", flush=True
            )
        print("\n| file | CPU s | MB |\n|---|---|---|")
        for label, text, count in hostile_files():
            source.write_text(text, "utf-8")
            mine = measure(ours)
            check_count(output, count)
            print(f"| {label} | {mine.seconds:.2f} | {mine.megabytes:.0f} |", flush=True)


def check_count(output: Path, expected: int) -> None:
    items = json.loads(output.read_text("utf-8"), object_hook=lambda _: None)  # Keeps this process small.
    if len(items) != expected:
        sys.exit(f"{len(items)} items came out, not {expected}")


if __name__ == "__main__":
    main()
