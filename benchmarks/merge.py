"""Precision, recall and scaling of merging, on real records retyped as a CV, Google Scholar and ORCID have them.

    python benchmarks/merge.py [--seed N] [--faults]

The records are real; the noise and the look-alikes are generated here: second parts, errata, journal versions, talks
and patents; and siblings, which are titles a letter apart, instalments, numbered reports, volumes, and abstracts under
one DOI. Every source states the pages or numbers of siblings, as nothing else tells them apart. Precision and recall
count pairs of entries.
"""

import argparse
import csv
import gzip
import json
import time
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from random import Random

from cvformat.model import Contributor, Location, Name, Origin, PartialDate, Record, Report, Text, Work, WorkType
from cvformat.normalize.matching import fold
from cvformat.normalize.names import make_name, parse_name
from cvformat.ops.merge import merge

REFERENCES = Path(__file__).resolve().parents[2] / "shared" / "references"
TYPES = {
    "article": WorkType.ARTICLE_JOURNAL,
    "journal-article": WorkType.ARTICLE_JOURNAL,
    "inproceedings": WorkType.PAPER_CONFERENCE,
    "proceedings-article": WorkType.PAPER_CONFERENCE,
    "book-chapter": WorkType.CHAPTER,
    "book": WorkType.BOOK,
    "posted-content": WorkType.ARTICLE,
}


def lines(name: str) -> list[str]:
    with gzip.open(REFERENCES / name, "rt", encoding="utf-8") as file:
        return list(file)


def real_works(count: int, random: Random) -> list[Work]:
    """A twentieth from Crossref, which has many disciplines but few records, and the rest from dblp."""
    with open(REFERENCES / "conferences.tsv", encoding="utf-8") as file:
        names = {row["dblp"]: (row["acronym"], row["name"]) for row in csv.DictReader(file, delimiter="\t")}
    crossref = {item["DOI"]: item for item in map(json.loads, lines("records-crossref.jsonl.gz"))}
    usable = [item for item in crossref.values() if item["type"] in TYPES and item.get("title") and item.get("issued")]
    works = [from_crossref(item) for item in random.sample(usable, count // 20)]
    chosen = random.sample(lines("records-dblp.jsonl.gz"), count - len(works))
    return works + [from_dblp(json.loads(line), names) for line in chosen]


def from_crossref(item: dict) -> Work:
    people = (
        make_name(name.get("given", ""), name.get("family", name.get("name", ""))) for name in item.get("author", ())
    )
    return Work(
        type=TYPES[item["type"]],
        title=Text(item["title"]),
        authors=tuple(Contributor(name=name) for name in people),
        issued=PartialDate(year=item["issued"][0]),
        venue=Text(item.get("container-title", "")),
        venue_short=item.get("short-container-title", ""),
        volume=item.get("volume", ""),
        pages=item.get("page", ""),
        doi=item["DOI"],
    )


def from_dblp(item: dict, conferences: dict[str, tuple[str, str]]) -> Work:
    acronym, name = conferences.get(item["dblp"].split("/")[1], ("", ""))
    return Work(
        type=TYPES.get(item["type"], WorkType.DOCUMENT),
        title=Text(item["title"]),
        authors=tuple(Contributor(name=parse_name(name)) for name in item["author"]),
        issued=PartialDate(year=int(item["year"])),
        venue=Text(item.get("booktitle") or item.get("journal", "")),
        venue_short=acronym,
        event=name,
        volume=item.get("volume", ""),
        pages=item.get("pages", "").replace("--", "-"),
        doi=item.get("doi", ""),
    )


def look_alike(work: Work, random: Random) -> Work:
    """Another work, by the same authors, with the same title or nearly."""
    title = work.title.plain
    other = replace(work, doi=work.doi and work.doi + ".2", pages="901-910")
    later = PartialDate(year=(work.year or 2000) + random.randint(0, 2))
    bare = Work(type=WorkType.SPEECH, title=work.title, authors=work.authors, issued=work.issued)
    journal = {"venue": Text("Journal of Longer Papers"), "venue_short": "J. Long. Pap.", "event": "", "volume": "7"}
    return random.choice(
        [
            replace(other, title=Text(title + random.choice((": Part II", " II", " 2", " (Part 2)")))),
            replace(other, title=Text(random.choice(("Erratum: ", "Correction to: ", "Reply to comment on ")) + title)),
            replace(other, type=WorkType.ARTICLE_JOURNAL, issued=later, **journal),
            replace(bare, venue=Text("Departmental Seminar")),
            replace(bare, type=WorkType.PATENT, issued=later, number=f"US {random.randrange(10**7, 10**8)}"),
        ]
    )


def siblings(work: Work, random: Random) -> list[Work]:
    """Two works with the same authors, year and nearly the same title, which state something that tells them apart."""
    title, serial = work.title.plain, random.randrange(10**6)
    base = Work(type=WorkType.ARTICLE_JOURNAL, title=work.title, authors=work.authors, issued=work.issued)
    article = replace(base, venue=Text("Journal of Close Calls"), volume="3")
    first, second = replace(article, pages="11-19"), replace(article, pages="40-52")
    close = "alkenes/alkynes", "nitrate/nitrite", "W+/W-", "Slovakia/Slovenia", "hepatitis A/hepatitis"
    words = random.choice(close).split("/")
    worded = [
        replace(each, title=Text(f"On {word} in {title}")) for each, word in zip((first, second), words, strict=True)
    ]
    supplement = {"issue": "Suppl 1", "doi": f"10.5555/suppl.{serial}"}
    return random.choice(
        [
            worded,
            [replace(first, issue="3"), replace(second, issue="4")],
            [replace(base, type=WorkType.REPORT, number=f"TR-{n}") for n in (1, 2)],
            [replace(base, type=WorkType.BOOK, volume=str(n), isbn=f"978{serial:08}{n}0") for n in (1, 2)],
            [replace(first, **supplement), replace(second, title=Text(" ".join(title.split()[::-1])), **supplement)],
        ]
    )


def mistype(text: str, random: Random) -> str:
    """One letter dropped, doubled, replaced or swapped with the next, anywhere."""
    places = [index for index in range(len(text) - 1) if text[index : index + 2].isalpha()]
    if not places:
        return text
    at = random.choice(places)
    a, b = text[at : at + 2]
    return text[:at] + random.choice((b, a + a + b, random.choice("aeinrst") + b, b + a)) + text[at + 2 :]


def retype(work: Work, source: str, random: Random, *, whole: bool) -> Work:
    """The work as one kind of source has it. A `whole` one keeps its volume and pages."""

    def sometimes(share: float) -> bool:
        return random.random() < share

    title, year, names = work.title.plain, work.year, [author.name for author in work.authors]
    title = random.choice((str, str.capitalize, str.title, fold))(title)
    for share in (0.15, 0.03) if source == "cv" else (0.02,):
        title = mistype(title, random) if sometimes(share) else title
    if sometimes(0.1):
        title = title.replace("-", " ").replace(" and ", " & ") + "."
    if sometimes(0.05) and len(title.partition(": ")[0]) > 25:
        title = title.partition(": ")[0]
    if year and sometimes(0.03):
        year += random.choice((-1, 1))
    if sometimes(0.5 if source == "cv" else 0.1):
        names = [replace(name, given=" ".join(f"{part[0]}." for part in name.given.split())) for name in names]
    if sometimes(0.2):
        names = [Name(given=fold(name.given).title(), family=fold(name.surname).title()) for name in names]
    if names and sometimes(0.05):
        at = random.randrange(len(names))
        names[at] = replace(names[at], family=mistype(names[at].family, random))
    if len(names) > 2 and sometimes(0.03):
        del names[random.randrange(1, len(names))]
    most = 0 if source == "orcid" else 10 if source == "scholar" else random.choice((1, 3, 100, 100, 100))
    entry = replace(
        work,
        title=Text(title),
        authors=tuple(Contributor(name=name, marks=("*",) * sometimes(0.05)) for name in names[:most]),
        authors_cut_at=most if 0 < most < len(names) else None,
        issued=PartialDate(year=year),
        venue=Text(random.choice((work.venue.plain, work.event or work.venue.plain))),
        venue_short="",
        event="",
        doi=work.doi.upper() if sometimes({"cv": 0.2, "scholar": 0, "orcid": 0.7}[source]) else "",
    )
    if whole:
        return entry
    if source == "orcid":
        return replace(entry, volume="", pages="", venue=Text() if sometimes(0.2) else entry.venue)
    if source == "cv":
        entry = replace(entry, venue=Text(work.venue_short)) if work.venue_short and sometimes(0.6) else entry
        return replace(entry, volume="", pages="") if sometimes(0.6) else entry
    if work.type is WorkType.PAPER_CONFERENCE and sometimes(0.15):
        return replace(entry, type=WorkType.ARTICLE_JOURNAL)
    if work.type is WorkType.PAPER_CONFERENCE and year and sometimes(0.1):
        posted = PartialDate(year=year - random.randint(0, 1))
        server = Text(f"arXiv preprint arXiv:{year % 100:02}01.{random.randrange(10**5):05}")
        return replace(entry, type=WorkType.ARTICLE_JOURNAL, venue=server, issued=posted, volume="", pages="")
    return entry


def sources(count: int, seed: int) -> list[Record]:
    """Three lists of `count` entries in all. An entry's line number is that of the work which it stands for."""
    random = Random(seed)
    works = real_works(count // 2, random)
    twinned = [works.pop(random.randrange(len(works))) for _ in range(len(works) // 30)]
    works += [look_alike(work, random) for work in random.sample(works, len(works) // 10)]
    plain = len(works)
    works += [sibling for work in twinned for sibling in siblings(work, random)]
    slots = random.sample([(n, source) for n in range(len(works)) for source in ("cv", "scholar", "orcid")], count)
    lists: dict[str, list[Work]] = {"cv": [], "scholar": [], "orcid": []}
    for n, source in slots:
        origin = Origin(at=Location(file=source, line=n))
        lists[source].append(replace(retype(works[n], source, random, whole=n >= plain), origins=(origin,)))
    return [Record(works=tuple(works)) for works in lists.values()]


def pairs(groups) -> set[frozenset[Origin]]:
    return {frozenset(pair) for group in groups for pair in combinations(group, 2)}


def run(count: int, seed: int, faults: bool) -> float:
    records = sources(count, seed)
    start = time.process_time()
    merged = merge(records, Report())
    seconds = time.process_time() - start
    entries = {work.origins[0]: work for record in records for work in record.works}
    truth = defaultdict(list)
    for origin in entries:
        truth[origin.at.line].append(origin)
    right, found = pairs(truth.values()), pairs(work.origins for work in merged.works)
    for label, wrong in (("merged", found - right), ("missed", right - found)) if faults else ():
        for pair in wrong:
            print(label)
            for work in map(entries.get, pair):
                names = "; ".join(str(author.name) for author in work.authors[:3])
                print("   ", work.type, work.year, work.title, names, work.venue, work.pages, work.doi, sep=" | ")
    hits = len(right & found)
    again = merge([Record(works=merged.works), *records], Report())
    changed = len(set(again.works) ^ set(merged.works))
    print(
        f"{count} entries, {len(right)} pairs: precision {hits / len(found):.2%}, recall {hits / len(right):.2%}, "
        f"{seconds:.2f} CPU-seconds; merging the sources in again changes {changed} works"
    )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", action="store_true", help="show the wrong pairs of the larger run")
    arguments = parser.parse_args()
    small = run(2_000, arguments.seed, faults=False)
    large = run(20_000, arguments.seed, arguments.faults)
    print(f"ten times the entries cost {large / small:.1f} times as much")


if __name__ == "__main__":
    main()
