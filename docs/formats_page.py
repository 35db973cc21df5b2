"""Writes formats.md and native.schema.json. The tables come from running the writers, one field at a time."""

import json
import re
from dataclasses import fields, replace
from pathlib import Path

import cvformat
from cvformat.api.table import FORMATS, Kind
from cvformat.formats import native, table
from cvformat.formats.bibtex import entry_types
from cvformat.formats.ris import tags
from cvformat.model import Contributor, Link, Mark, Name, PartialDate, Record, Text, Work, WorkType

TARGETS = ("bibtex", "biblatex", "csl-json", "ris")
PEOPLE = (Contributor(name=Name(given="Ada", family="Okafor")),)
SAMPLES = {
    **{field.name: "moss" for field in fields(Work) if field.default == "" and field.name != "key"},
    **dict.fromkeys(("title", "venue", "abstract", "note"), Text("moss")),
    **dict.fromkeys(("authors", "editors", "translators"), PEOPLE),
    **dict.fromkeys(("issued", "accessed"), PartialDate(year=2014, month=5, day=3)),
    **dict.fromkeys(("keywords", "awards"), ("moss",)),
    **dict.fromkeys(("author_count", "citations"), 7),
    "pages": "3-9",
    "arxiv": "2301.00001",
    "issn": "1000-0001",
    "links": (Link(name="pdf", url="moss.pdf"),),
    "legend": (Mark(symbol="*", meaning="moss"),),
}
DETAILS = {"marks": ("*",), "orcid": "0000-0002-1825-0097", "affiliation": "moss"}

PAGE = """\
<!-- Written by formats_page.py. Change that file and run it. -->

# Data formats

A conversion keeps every field that the target can hold and names each one that it cannot, once, with a count
(`lost-field`). A field that cvformat does not know returns unchanged to its own format. ORCID's formats have their
own page.

{formats}

## Where each field goes

For a journal article. A dash means that the field is lost, with a warning. `json` holds all of them and the person.

{fields}

Fields that cvformat does not know travel too. In CSL-JSON they are in `custom.extras`. In BibTeX those of RIS, PubMed
and CSL are named `x-ris-ad`, `x-nbib-mh` and `x-csl-medium`, unless BibLaTeX has a name for them, such as
`shorttitle`. RIS holds only its own.

## Types

Where a format lacks a type, the nearest is written, and `entrysubtype` or the note `Type:` names the true one. A
preprint is an `article`.

{types}

## BibTeX and BibLaTeX

One reader takes both.

| In the file | What cvformat does |
|---|---|
| `@string`, `#`, `crossref`, `xdata` | Fills them in, by BibLaTeX's rules. The output has every field in full. |
| `@preamble` | Expands the simple commands that it defines. |
| `%` lines, `@comment`, text between entries | Passes over them. They are not written again. |
| Accents, `\\emph`, `\\textsc`, `\\href` | Reads them as rich text. A URL or DOI is never decoded. |
| `$\\beta$`, `CO$_2$` | Gives β and a subscript, and keeps the TeX for BibTeX and LaTeX output. |
| `\\apj` and the other journals of ADS | Gives the journal's name, and keeps the command as `adsjournal`. |
| `Okafor*`, `author+an` | Reads a mark on the author, and writes it as `author+an`. |
| `and others`, `et al.` | Reads a cut list. |
| `\\thanks`, `$^{{1,2}}$` or DBLP's `0001` after a name | Keeps it out of the name, and in BibTeX output. |
| HTML tags, entities and MathML | Reads them as rich text. |
| A no-break space | Reads it as a space, as in RIS and PubMed's format. `~` is a no-break space. |
| `year = {{to appear}}`, `c1988`, `month = {{Sep--Oct}}` | Reads the status, the year or the range. |
| `link`, `ee`, `bdsk-url-1`, a URL in `howpublished` | Takes it for the URL where there is no `url`. |
| Names divided by commas, `;` or `&` | Divides them where that is clear, with the warning `name-list`. |
| A missing comma, brace or quotation mark | Repairs the entry, with the warning `damaged-entry` and its line. |
| A repeated key | Keeps both entries. The second is written as `key-b`. |
| A repeated field | Uses the first, and writes the second as `note-2`. |

The writer puts braces around the capitals of a title, so that no style lowers them. In a title in title case that has
braces already, it leaves the words that merely start with a capital. The output is UTF-8; `--ascii` writes accents
and symbols as commands, for old versions of TeX. A type that only BibLaTeX has becomes the nearest of BibTeX in
`--to bibtex`.

## CSL-JSON

The reader also takes one item alone, and the types and arrays that Crossref uses. Rich text has CSL's tags. Links,
math and whatever else those tags cannot express are in `custom.exact`, which is ignored once the variable has been
edited. The reasons to review a work are in `custom.review`.

## RIS and PubMed

The RIS reader knows the tags of Zotero, EndNote, Scopus and Web of Science. The writer ends lines with CRLF. From a
PubMed record, each author keeps their affiliations and ORCID iD, and `201-15` becomes `201-215`.

## CSV

The file is UTF-8 with a byte-order mark, which Excel needs. A cell that starts with `=`, `+`, `-` or `@` gets an
apostrophe in front, so that it is never a formula, and ranges have an en dash, so that `3–12` is not taken for a
date. A cell is cut at Excel's {max_cell:,} characters. The columns are {columns}.

## The native format

`--to json` writes the whole model: `{{"version": 1, "person": {{...}}, "works": [...]}}`. A field that the source does
not state is left out. Text is a string, or an object with `plain` and `spans`. A date is a string such as `"2015"`,
`"2015-09"`, `"2015-22"` (summer), `"1900~"` (circa) or `"2015/2018"`, or an object with `literal`. An error names the
path of the value, such as `$.works[3].issued`. Every later release opens version 1. The JSON Schema is
{{download}}`native.schema.json`.
"""


def markdown_table(*rows: tuple[str, ...]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([head, "|" + "---|" * len(rows[0]), *body])


def code(names: list[str] | tuple[str, ...]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def written(work: Work, target: str) -> list[str]:
    """The names of the fields or tags that the work is written with."""
    text = cvformat.dumps(Record(works=(work,)), target).text
    if target == "csl-json":
        (item,) = json.loads(text)
        custom = item.pop("custom", {})
        return [*item, *(f"custom.{name}" for name in custom)]
    if target == "ris":
        return [f"{tag} {label}".strip() for tag, label in re.findall(r"(?m)^(\w\w)  - ([\w ]+:)?", text)]
    return re.findall(r"(?m)^  (\S+) = ", text)


def field_row(label: str, base: Work, work: Work) -> tuple[str, ...]:
    cells = []
    for target in TARGETS:
        names = [name for name in written(work, target) if name not in written(base, target)]
        cells.append(code([name for name in names if name != "entrysubtype" and name != "M2 Type:"]) or "–")
    return (label, *cells)


def field_table() -> str:
    base = Work(type=WorkType.ARTICLE_JOURNAL, key="k")
    rows = []
    for name in (field.name for field in fields(Work) if field.name in SAMPLES):
        start = replace(base, venue=Text("Bogs")) if name == "venue_short" else base
        rows.append(field_row(f"`{name}`", start, replace(start, **{name: SAMPLES[name]})))
    for name, value in DETAILS.items():
        people = (replace(PEOPLE[0], **{name: value}),)
        rows.append(field_row(f"an author's `{name}`", replace(base, authors=PEOPLE), replace(base, authors=people)))
    return markdown_table(("Field", *(f"`{target}`" for target in TARGETS)), *rows)


def type_table() -> str:
    rows = []
    for kind in WorkType:
        work = Work(type=kind, url="https://example.org")
        names = [f"@{entry_types.entry_type(work, dialect)}" for dialect in ("bibtex", "biblatex")]
        rows.append(tuple(f"`{name}`" for name in (kind, *names, tags.TYPE_NAMES.get(kind, "GEN"))))
    return markdown_table(("CSL and `json`", "`bibtex`", "`biblatex`", "`ris`"), *rows)


def files() -> dict[str, str]:
    formats = [
        (f"`{one.name}`", code(one.suffixes), "yes" if one.reader else "no", "yes" if one.writer else "no")
        for one in FORMATS
        if one.kind is Kind.DATA and one.module.startswith("formats.") and "orcid" not in one.module
    ]
    page = PAGE.format(
        formats=markdown_table(("Format", "Suffixes", "Read", "Written"), *formats),
        fields=field_table(),
        types=type_table(),
        max_cell=table.MAX_CELL,
        columns=code(table.COLUMNS),
    )
    return {"formats.md": page, "native.schema.json": json.dumps(native.schema(), indent=2) + "\n"}


if __name__ == "__main__":
    for name, text in files().items():
        Path(__file__).with_name(name).write_text(text, "utf-8")
