"""Build the word list that tells a typesetter's hyphen from a word's own.

    python training/words.py [../shared/references]

The list holds the words of published titles, journal names and family names, the compounds that are more often
hyphenated than solid, and the parts that often start ("self-") or end ("-based") a compound.
"""

import gzip
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cvformat.documents.hyphenation import WORD, forms

OUTPUT = Path(__file__).parent.parent / "src/cvformat/documents/words.txt.gz"
MIN_COMPOUNDS = 6  # Different compounds that make a part a common one.


def titles(folder: Path) -> Iterator[str]:
    for name in ("records-dblp.jsonl.gz", "records-crossref.jsonl.gz"):
        with gzip.open(folder / name, "rt", encoding="utf-8") as records:
            yield from (json.loads(line).get("title", "") for line in records)
    with gzip.open(folder / "journals.tsv.gz", "rt", encoding="utf-8") as journals:
        yield from (line.partition("\t")[0] for line in journals)
    with (folder / "train.jsonl").open(encoding="utf-8") as references:
        for line in references:
            yield " ".join(text for label, text in json.loads(line)["segments"] if "title" in label)


def word_list(counts: Counter[str]) -> list[str]:
    words = {word for word, count in counts.items() if "-" not in word and count >= (2 if len(word) > 4 else 8)}
    compounds = [
        word.split("-") for word, count in counts.items() if "-" in word and count > counts[word.replace("-", "")]
    ]
    firsts = Counter(first for first, last in compounds if last in words)
    lasts = Counter(last for first, last in compounds if first in words)
    return sorted(
        words
        | {f"{first}-{last}" for first, last in compounds if counts[f"{first}-{last}"] > 1}
        | {f"{part}-" for part, count in firsts.items() if count >= MIN_COMPOUNDS and len(part) > 2}
        | {f"-{part}" for part, count in lasts.items() if count >= MIN_COMPOUNDS and len(part) > 2}
    )


def main(folder: str = "../shared/references") -> None:
    counts = Counter(
        form for title in set(titles(Path(folder))) for word in WORD.findall(title.lower()) for form in forms(word)
    )
    words = word_list(counts)
    OUTPUT.write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))
    print(f"{OUTPUT.name}: {len(words):,} words, {OUTPUT.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
