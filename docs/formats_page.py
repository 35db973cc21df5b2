"""Writes formats.md and native.schema.json. The tables come from running the writers, one field at a time."""

# ruff: noqa: E501 (a row of a table is one line)
import json
import re
import runpy
from dataclasses import fields, replace
from pathlib import Path

import cvformat
from cvformat.api.registry import FORMATS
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
(`lost-field`). A field that cvformat does not know returns unchanged to its own format. [ORCID's formats](orcid.md) and
[spreadsheets, sites and other exports](imports.md) have their own pages.

{formats}

## Where each field goes

For a journal article. A dash means that the field is lost, with a warning. `json` holds all of them and the person.

{fields}

Fields that cvformat does not know travel too. In CSL-JSON they are in `custom.extras`. In BibTeX those of other formats
are named `x-ris-ad`, `x-nbib-mh`, `x-table-rank` or `x-csl-medium`, unless BibLaTeX has a name for them, such as
`shorttitle`. RIS holds only its own.

## Types

Where a format lacks a type, the nearest is written, and `entrysubtype` or the line `M2  - Type:` names the true one. A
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
| `Okafor*`, `\\underline{{Okafor}}`, `author+an` | Reads a mark on the author. One in the name stays there, where al-folio looks; any other is written as `author+an`. |
| `and others`, `et al.` | Reads a cut list. |
| `\\thanks`, `$^{{1,2}}$` or DBLP's `0001` after a name | Keeps it out of the name, and in BibTeX output. |
| HTML tags, entities and MathML | Reads them as rich text. |
| A no-break space | Reads it as a space, as in RIS and PubMed's format. `~` is a no-break space. |
| `year = {{to appear}}`, `c1988`, `month = {{Sep--Oct}}` | Reads the status, the year or the range. |
| `journal = {{Submitted to Moss Notes}}` | Reads the status and the venue. |
| `link`, `ee`, `bdsk-url-1`, a URL in `howpublished` | Takes it for the URL where there is no `url`. |
| Names divided by commas, `;` or `&` | Divides them where that is clear, with the warning `name-list`. |
| A missing comma, brace or quotation mark | Repairs the entry, with the warning `damaged-entry` and its line. |
| A repeated key | Keeps both entries. The second is written as `key-b`. |
| A repeated field | Uses the first, and writes the second as `note-2`. |

The writer puts braces around the capitals of a title, so that no style lowers them. In a title in title case that has
braces already, it leaves the words that merely start with a capital. The output is UTF-8; `--ascii` writes accents
and symbols as commands, for old versions of TeX. A type that only BibLaTeX has becomes the nearest of BibTeX in
`--to bibtex`.

The reasons to review a work are in `cv_review`, with a checksum of the entry. They lapse once the entry is edited.

### With LaTeX

The output compiles with pdflatex in a document that loads no package, by bibtex or, with biblatex, by biber.

| In a work | What is written |
|---|---|
| β, ≥, ₂, ą, `\\url`, `\\href`, `\\mathbb` | An `@preamble` that defines each where the document has not. Copy it along with the entries. |
| An accent that Unicode has no single letter for | Its command, such as `{{\\=P}}`. Biber turns that back into two characters, so BibLaTeX output has a warning. |
| A name that starts with an accented letter | Its command, in BibTeX, whose styles take one byte for an initial. |
| Cyrillic, Chinese, Arabic, Vietnamese ơ and ả, a command of a package | The text as it is, and the warning `needs-tex-package`. Use xelatex or lualatex, or load the package. |
| An arXiv id, a patent's number, the venue of a talk or manuscript, a status | Its own field, and again in `howpublished` or `note` where the standard styles print nothing else. The reader drops the repeat. |

## Into Zotero

Zotero takes most from CSL-JSON. For the types that it cannot take from one format, use another:

| Type | Zotero makes of it | Use |
|---|---|---|
| `software` in CSL-JSON | a document | `biblatex` or `ris` |
| `@dataset` and `@periodical` in BibLaTeX | nothing: it discards the entry | `csl-json` |
| A preprint or a talk in BibTeX | a document | `csl-json` |
| A type that is `GEN` in RIS | a journal article | `csl-json` |

It also discards `@review`, `@standard`, `@performance` and `@legal`, which are written only for an entry that came with
that type.

## CSL-JSON

The reader also takes one item alone, and the types and arrays that Crossref uses. Rich text has CSL's tags. Links,
math and whatever else those tags cannot express are in `custom.exact`, which is ignored once the variable has been
edited. The reasons to review a work are in `custom.review`.

Zotero reads neither `custom` nor the particles of a name. So a preprint's arXiv id is also in `number`, and `family`
holds the whole surname. The reader takes its lower-case words for the particle; `custom.author` has any other division.

## RIS and PubMed

The RIS reader knows the tags of Zotero, EndNote, Scopus, Web of Science, EBSCO and Ovid. The writer follows Zotero, and
ends lines with CRLF. From a PubMed record, each author keeps their affiliations and ORCID iD, and `201-15` becomes
`201-215`.

| In RIS | What it is |
|---|---|
| `M2  - PMID: 12345678` | A field that RIS has no tag for, as a line of Zotero's Extra. It is also read from `N1`. |
| `N1` | A private note: `annote` in BibTeX and CSL-JSON. The writer names a work's `note` as public in `M2`. |
| `L1` | A link to the PDF if it is a web address. A path stays an extra field. |
| `C3`, `T2`, `C1` of a conference paper | The proceedings, the meeting and its place. `T2` alone is the proceedings. |
| `SP` without `EP` of a book, thesis or manuscript | Its number of pages. |
| `AU  - Ada Okafor`, `Okafor A N` | A person, unless a word such as "Society" or a comma at the end marks an organisation. |

## What stays private

Conversions between data formats keep everything. Lists, pages and ORCID's formats leave out paths on your computer
(`/home/...`, `C:\\...`, `file:`) and the fields in which reference managers keep your notes and filing: `N1`, `annote`,
`comment`, `file`, `groups` and the like. ORCID also gets no `note`, which it would publish without showing it.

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
        if one.name in (*TARGETS, "nbib", "json")
    ]
    page = PAGE.format(
        formats=markdown_table(("Format", "Suffixes", "Read", "Written"), *formats),
        fields=field_table(),
        types=type_table(),
    )
    schema = runpy.run_path(str(Path(__file__).with_name("native_schema.py")))["schema"]()
    return {"formats.md": page, "native.schema.json": json.dumps(schema, indent=2) + "\n"}


if __name__ == "__main__":
    for name, text in files().items():
        Path(__file__).with_name(name).write_text(text, "utf-8")
