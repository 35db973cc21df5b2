"""PubMed's export (.nbib, the MEDLINE tags), which is only read."""

import re
from dataclasses import replace

from cvformat.formats.extras import in_order
from cvformat.formats.tagged import Tagged, Tags, tagged_records
from cvformat.markup import html
from cvformat.model import Contributor, Name, PartialDate, Record, Report, Work, WorkType
from cvformat.normalize.dates import parse_date
from cvformat.normalize.identifiers import find_arxiv, find_orcid
from cvformat.normalize.names import make_name, parse_name
from cvformat.normalize.pages import expand_pages, normalize_pages
from cvformat.source import Source

FORMAT = "nbib"
STRINGS = {
    "TA": "venue_short",
    "CTI": "series",
    "PB": "publisher",
    "VI": "volume",
    "IP": "issue",
    "EN": "edition",
    "PMID": "pmid",
    "PMC": "pmcid",
    "ISBN": "isbn",
    "LA": "language",
}

_TAG = re.compile(r"(?=[A-Z\s]{4}[-–])([A-Z]{2,4})\s*[-–](?:\s(.*))?|([A-Z]{2,4}) [-–] (.*)")
_NAME_TAGS = {"FAU": "authors", "AU": "authors", "CN": "authors", "FED": "editors", "ED": "editors"}
_SHORT_NAME = re.compile(r"(.+?) ([^\Wa-z\d_]{1,4})(?: (Jr|Sr|\d\w\w|I{2,3}|IV))?")
_FINAL_STOP = re.compile(r"(?<![A-Z.])(?<!\bspp)(?<!\bsp)(?<!\bnov)(?<!\bal)\.$|(?<=[A-Z]{2})\.$")


def read(source: Source, report: Report) -> Record:
    return Record(works=tuple(_work(record, report) for record in tagged_records(source, _TAG, "PMID")))


def _work(record: Tagged, report: Report) -> Work:
    people, pairs = _people([(tag, " ".join(" ".join(lines).split())) for tag, lines in record.pairs])
    tags = Tags(pairs)
    title, book = tags.take("TI"), tags.take("BTI")
    kind = WorkType.ARTICLE if "Preprint" in tags.left.get("PT", ()) else WorkType.ARTICLE_JOURNAL
    if book:
        kind = WorkType.CHAPTER if title else WorkType.BOOK
    located = [*tags.left.get("LID", ()), *tags.left.get("AID", ())]
    article_number = next((value for value in tags.left.get("LID", ()) if not value.endswith("]")), "")
    work = Work(
        type=kind,
        title=html.decode(_FINAL_STOP.sub("", title or book)),
        authors=tuple(people["authors"]),
        editors=tuple(people["editors"]),
        issued=_date(tags, record, report),
        venue=html.decode(book if title and book else tags.take("JT") or tags.peek("TA")),
        place=tags.take("PL") if book else "",  # For a journal it is the country.
        pages=expand_pages(normalize_pages(tags.take("PG"))) or article_number,
        doi=next((value.removesuffix("[doi]").strip() for value in located if value.endswith("[doi]")), ""),
        arxiv=next(filter(None, (find_arxiv(value) for value in located if value.startswith("arXiv"))), ""),
        issn=tags.peek("IS").partition(" ")[0],
        abstract=html.decode(tags.take("AB")),
        keywords=tuple(keyword.lstrip("*") for keyword in tags.take_all("OT")),
        origins=(record.origin,),
    )
    strings = {field: tags.take(tag) for tag, field in STRINGS.items()}
    return replace(work, **strings, extras=in_order(tags.extras(FORMAT)))  # type: ignore[arg-type]


def _people(pairs: list[tuple[str, str]]) -> tuple[dict[str, list[Contributor]], list[tuple[str, str]]]:
    """The authors and editors, each with the iD and affiliations that follow their name, and the other pairs."""
    people: dict[str, list[Contributor]] = {"authors": [], "editors": []}
    places: dict[tuple[str, int], list[str]] = {}
    rest = []
    role = previous = ""
    for tag, value in pairs:
        if tag in _NAME_TAGS and value:
            role = _NAME_TAGS[tag]
            if previous != "F" + tag:  # The short form repeats the full one.
                people[role].append(Contributor(name=Name(literal=value) if tag == "CN" else _name(value)))
        elif role and tag == "AUID" and (orcid := find_orcid(re.sub(r"(\d{4})(?=\d)", r"\1-", value))):
            people[role][-1] = replace(people[role][-1], orcid=orcid)
        elif role and tag == "AD":
            places.setdefault((role, len(people[role]) - 1), []).append(value)
        else:
            role = role if tag == "AUID" else ""
            rest.append((tag, value))
        previous = tag
    for (role, index), affiliations in places.items():
        people[role][index] = replace(people[role][index], affiliation="; ".join(affiliations))
    return people, rest


def _name(text: str) -> Name:
    """Read "Okafor, Ada N Jr" or "Okafor AN Jr"."""
    if "," in text:
        return parse_name(text)
    short = _SHORT_NAME.fullmatch(text)
    return make_name(" ".join(short[2]), short[1], short[3] or "") if short else Name(family=text)


def _date(tags: Tags, record: Tagged, report: Report) -> PartialDate | None:
    text = tags.peek("DP")
    if date := parse_date(text):
        tags.take("DP")
    elif text:
        report.warn("bad-date", f"cannot read the date {text[:60]!r}", record.at, hint="write it as 2021 May 3")
        date = parse_date(text[:4]) or PartialDate(literal=text)
    return date
