"""CPU time to read as many rows of a table as entries of BibTeX: `python benchmarks/imports.py [ROWS...]`."""

import csv
import io
import random
import sys
import time

import cvformat
from cvformat.formats.sheets.xlsx import to_xlsx

HEADER = ("Authors", "Title", "Journal", "Year", "Volume", "Issue", "Pages", "DOI")


def rows(count: int, seed: int) -> list[tuple[str | int, ...]]:
    """Invented works. Each format gets its own, so that none finds the names of another in a cache."""
    draw = random.Random(seed)

    def word() -> str:
        return "".join(draw.choice("bdklmnrst") + draw.choice("aeiou") for _ in range(draw.randint(2, 4)))

    def row(number: int) -> tuple[str | int, ...]:
        authors = "; ".join(f"{word().title()}, {word().title()}" for _ in range(draw.randint(1, 6)))
        title, venue = " ".join(word() for _ in range(9)).capitalize(), f"Journal of {word().title()}"
        numbers = (draw.randint(1980, 2025), draw.randint(1, 90), draw.randint(1, 12))
        return (authors, title, venue, *numbers, f"{number}-{number + 9}", f"10.5555/{word()}.{number}")

    return [row(number) for number in range(1, count + 1)]


def inputs(count: int) -> dict[str, bytes]:
    text = io.StringIO()
    csv.writer(text).writerows([HEADER, *rows(count, count + 1)])
    works = cvformat.parse(to_xlsx({"Works": [HEADER, *rows(count, count + 2)]}))
    return {
        "bibtex": cvformat.dumps(works).data,
        "csv": text.getvalue().encode(),
        "xlsx": to_xlsx({"Works": [HEADER, *rows(count, count + 3)]}),
    }


def main() -> None:
    for count in map(int, sys.argv[1:] or (2000, 20_000)):
        seconds = {}
        for name, data in inputs(count).items():
            start = time.process_time()
            assert len(cvformat.parse(data)) == count
            seconds[name] = time.process_time() - start
        print(
            count,
            *(f"{name} {each:.2f} s ({each / seconds['bibtex']:.2f})" for name, each in seconds.items()),
            sep="  ",
        )


if __name__ == "__main__":
    main()
