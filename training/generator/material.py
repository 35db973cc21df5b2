"""The names, titles and venues that synthetic lists are made of, taken from the public records."""

import gzip
import html
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cvformat.normalize.names import parse_name
from training.example import Example

Person = tuple[str, str]  # Given names and surname.


@dataclass(frozen=True)
class Material:
    people: dict[str, list[Person]]  # By source.
    name_counts: dict[str, tuple[int, int]]  # How often a word is a given name, and a family name.
    values: dict[str, list[str]]  # Titles, journals and so on.
    conferences: list[tuple[str, str]]  # Acronym and name.
    journals: list[tuple[str, str]]  # Name and abbreviation.


def _lines(path: Path) -> list[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line for line in data.decode("utf-8").split("\n") if line]


def _table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in _lines(path)[1:]]


def _clean(text: Any) -> str:
    return " ".join(re.sub(r"<[^>]+>|[{}$\\]", "", html.unescape(str(text or ""))).split())


def read_material(folder: Path, references: list[Example]) -> Material:
    people: dict[str, list[Person]] = defaultdict(list)
    values: dict[str, list[str]] = defaultdict(list)
    for record in map(json.loads, _lines(folder / "records-dblp.jsonl.gz")):
        names = [parse_name(_clean(name)) for name in record.get("author", [])[:3]]
        people["dblp"] += [(name.given, name.surname) for name in names if name.given]
        values["computing title"].append(_clean(record.get("title")).rstrip("."))
    for record in map(json.loads, _lines(folder / "records-crossref.jsonl.gz")):
        authors = [author for author in record.get("author", [])[:12] if author.get("given") and author.get("family")]
        people["crossref"] += [(_clean(author["given"]), _clean(author["family"])) for author in authors]
        values["title"].append(_clean(record.get("title")).rstrip("."))
        if record["type"] == "journal-article":
            values["journal"] += [_clean(record.get("container-title"))]
        values["doi"].append(record["DOI"])
    for kind, _, local, romanised in _table(folder / "names-by-country.tsv.gz"):
        values[kind].append(romanised)
        if re.fullmatch(r"[\u4e00-\u9fff]{1,2}", local):
            values[f"cjk {kind}"].append(local)
    values["place"] = re.split("[|\n]", Path(__file__).with_name("places.txt").read_text("utf-8")) * 3
    for example in references:
        _collect(example, values)
    counts = {word: (int(first), int(last)) for word, first, last in _table(folder / "names-dblp.tsv.gz")}
    values = {name: [value for value in found if 0 < len(value) < 250] for name, found in values.items()}
    conferences = [(row[0], row[1]) for row in _table(folder / "conferences.tsv")]
    journals = [(row[0], row[1]) for row in _table(folder / "journals.tsv.gz") if len(row[0]) < 90]
    return Material(dict(people), counts, values, conferences, journals)


def _collect(example: Example, values: dict[str, list[str]]) -> None:
    plain = example.text.plain
    if re.search(r" [.,]\w|\( ", plain):  # Damaged spacing is no way that people type.
        return
    fields = {name: plain[start:end] for name, start, end, _ in example.fields}
    book = "publisher" in fields and "volume" not in fields
    for name, value in fields.items():
        if re.search(r"[\u2e80-\ud7af]", value):
            name = f"cjk {name}"
        elif (
            name == "venue"
            and re.search(r"(?i)proc\b|proceedings|conf|sympos|workshop", value)
            and "volume" not in fields
        ):
            name = "proceedings"
        elif name == "venue":
            name = "book" if book else "journal" if "volume" in fields else ""
        elif name == "title" and book and "venue" not in fields:
            name = "book"
        values[name].append(value)
