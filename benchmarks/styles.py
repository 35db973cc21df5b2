"""CPU time to style distinct DBLP entries: beside other engines, each as a whole process, and one work at a time.

npm install --no-save citeproc
python benchmarks/styles.py [--entries 2000] [--peers citeproc-js pandoc citeproc-py]
"""

import argparse
import gzip
import json
import sys
import tempfile
import time
from pathlib import Path

from measure import CVFORMAT, measure

import cvformat
from cvformat.styling.catalog import style_file
from cvformat.styling.csl.locale import locale_files

TYPES = {"article": "article-journal", "inproceedings": "paper-conference", "incollection": "chapter", "book": "book"}
VARIABLES = {
    "title": "title",
    "journal": "container-title",
    "booktitle": "container-title",
    "volume": "volume",
    "number": "issue",
    "pages": "page",
    "publisher": "publisher",
    "doi": "DOI",
}
CITEPROC_JS = ("node", Path(__file__).with_name("citeproc.cjs"), locale_files()["en-us"].parent)
PATIENCE = 60  # CPU seconds after which pandoc is stopped: it takes many minutes to tell APA's citations apart.
STOPPED = ("sh", "-c", f'ulimit -t {PATIENCE}; "$@" || [ $? -gt 128 ]', "sh")
# citeproc-py on its own, so that it is not charged for our reading and writing.
CITEPROC_PY = """
import json, sys
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle, formatter
from citeproc.source.json import CiteProcJSON
items = json.load(open(sys.argv[1], encoding="utf-8"))
style = CitationStylesStyle(sys.argv[2], validate=False)
bibliography = CitationStylesBibliography(style, CiteProcJSON(items), formatter.plain)
bibliography.register(Citation([CitationItem(item["id"]) for item in items]))
bibliography.sort()
for entry in bibliography.bibliography():
    print(entry)
"""


def item(record: dict, key: str) -> dict:
    result = {"id": key, "type": TYPES[record["type"]], "issued": {"date-parts": [[int(record["year"])]]}}
    result |= {variable: record[field] for field, variable in VARIABLES.items() if record.get(field)}
    for role in ("author", "editor"):
        if names := [name.rpartition(" ") for name in record.get(role, ())]:
            result[role] = [{"given": given, "family": family} for given, _, family in names]
    return result


def distinct_items(path: Path, count: int) -> list[dict]:
    """Records with different titles, from all through the file, which is sorted by venue."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        usable = (record for record in map(json.loads, lines) if record["type"] in TYPES and record.get("year"))
        records = list({record["title"]: record for record in usable if record.get("author")}.values())
    return [item(record, f"w{index}") for index, record in enumerate(records[:: len(records) // count][:count])]


def loop_and_batch(items: Path, style: str) -> tuple[float, float]:
    """The CPU seconds to render each work alone, and all in one list."""
    record = cvformat.read(items)
    cvformat.render(record[0], style=style)
    start = time.process_time()
    for work in record:
        cvformat.render(work, style=style)
    middle = time.process_time()
    cvformat.render(record, style=style)
    return middle - start, time.process_time() - middle


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=2000)
    parser.add_argument("--records", type=Path, default=Path("../shared/references/records-dblp.jsonl.gz"))
    parser.add_argument("--peers", nargs="*", choices=("citeproc-js", "pandoc", "citeproc-py"), default=["citeproc-js"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        items = Path(folder) / "items.json"
        items.write_text(json.dumps(distinct_items(arguments.records, arguments.entries)), "utf-8")
        print("| style | engine | CPU seconds | MB | cvformat's share |\n|---|---|---|---|---|")
        measured = {}
        for style in ("apa", "ieee"):
            csl = style_file(style)
            pandoc = ("pandoc", items, "--from=csljson", "--citeproc", f"--csl={csl}", "--to=plain", "--wrap=none")
            peers = {
                "citeproc-js": (*CITEPROC_JS, csl, items),
                "pandoc": (*STOPPED, *pandoc),
                "citeproc-py": (sys.executable, "-c", CITEPROC_PY, items, csl),
            }
            usages = {"cvformat": measure((*CVFORMAT, "convert", items, "--to", "text", "--style", style), repeat=3)}
            usages |= {peer: measure(peers[peer]) for peer in arguments.peers}
            measured[style] = usages
            for engine, usage in usages.items():
                share = usages["cvformat"].seconds / usage.seconds
                seconds = f"{usage.seconds:.2f}" + ", stopped" * (engine == "pandoc" and usage.seconds > PATIENCE - 1)
                print(f"| {style} | {engine} | {seconds} | {usage.megabytes:.0f} | {share:.3f} |", flush=True)
        for style, usages in measured.items():  # Last, since a child's peak memory starts at that of this process.
            loop, batch = loop_and_batch(items, style)
            shares = "".join(f", {batch / usages[peer].seconds:.3f} of {peer}" for peer in arguments.peers)
            print(f"{style}: render alone {batch:.2f} s{shares}; one work at a time {loop / batch:.1f} times that")


if __name__ == "__main__":
    main()
