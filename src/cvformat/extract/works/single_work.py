"""A page that describes one work: by `citation_*` meta tags, or as labels and values, as a repository shows it."""

from collections import defaultdict

from cvformat.documents.document import Document
from cvformat.extract.fields.corrections import names_between, reading_from_spans
from cvformat.extract.references import parse_reference
from cvformat.extract.vocabulary import vocabulary
from cvformat.extract.works.assemble import assemble
from cvformat.model import Contributor, Location, Origin, Text, Work, WorkType
from cvformat.normalize.dates import parse_date
from cvformat.normalize.identifiers import find_doi
from cvformat.normalize.pages import normalize_pages

Values = dict[str, list[str]]

_META = {
    "title": "title", "author": "author", "abstract": "abstract", "publication_date": "date", "date": "date",
    "journal_title": "venue", "conference_title": "venue", "inbook_title": "venue", "volume": "volume",
    "issue": "issue",
    "firstpage": "pages", "lastpage": "pages", "doi": "doi", "publisher": "publisher", "dissertation_name": "genre",
    "dissertation_institution": "publisher", "technical_report_institution": "publisher", "abstract_html_url": "url",
}  # fmt: skip
_META_TYPES = {
    "citation_conference_title": WorkType.PAPER_CONFERENCE,
    "citation_inbook_title": WorkType.CHAPTER,
    "citation_dissertation_institution": WorkType.THESIS,
    "citation_technical_report_institution": WorkType.REPORT,
}
_FEWEST_LABELS = 3
_MOST_LINES = 200


def read_single_work(document: Document) -> Work | None:
    """The work that the whole page is about, or None where it is no such page."""
    values: Values = defaultdict(list)
    for name, value in document.meta:
        if name.startswith("citation_") and name.removeprefix("citation_") in _META:
            values[_META[name.removeprefix("citation_")]].append(value)
    if len(values["title"]) != 1:
        values = _labelled_values(document)
    if len(set(values["title"])) != 1 or not values["author"]:
        return None
    type_ = next((_META_TYPES[name] for name, _ in document.meta if name in _META_TYPES), None)
    return _work(values, type_, document.lines[0].at if document.lines else Location())


def _labelled_values(document: Document) -> Values:
    values: Values = defaultdict(list)
    head: list[str] = []
    label = ""
    for line in document.lines if len(document.lines) <= _MOST_LINES else ():
        first, _, rest = line.text.plain.replace("\t", ":", 1).partition(":")
        if meaning := vocabulary("labels").meaning(first):
            label = meaning
            values[label] += [rest.strip(": \t")] if rest.strip(": \t") else []
        else:
            (values[label] if label else head).append(line.text.plain)
    if len(values.keys() - {"other"}) < _FEWEST_LABELS or not values.keys() & {"abstract", "genre", "title"}:
        return defaultdict(list)
    del values["title"][1 : None if len(values["date"]) < 2 else 1]
    names = [index for index, text in enumerate(head) if _is_names(text)]
    if not values["title"] and head:  # The title and the authors head the page without labels.
        values["title"] = [max((text for index, text in enumerate(head) if index not in names), key=len, default="")]
    values["author"] = values["author"] or [head[index] for index in names]
    return values


def _names(text: str) -> tuple[Contributor, ...]:
    return assemble(reading_from_spans(text, [("author", 0, len(text))])).authors


def _is_names(text: str) -> bool:
    """Whether a line is mostly a list of names."""
    named = sum(parts[-1].end - parts[0].start for parts in names_between(text, 0, len(text)) if len(parts) > 1)
    return named > 0.6 * len(text)


def _work(values: Values, type_: WorkType | None, at: Location) -> Work:
    first = defaultdict(str, {name: found[0] for name, found in values.items() if found})
    authors = tuple(dict.fromkeys(person for text in values["author"] for person in _names(text)))
    said = (first[name] for name in ("title", "genre", "venue", "volume", "pages", "publisher", "date"))
    return Work(
        type=type_ or parse_reference(". ".join((values["author"][0], *filter(None, said)))).type,
        title=Text(first["title"]),
        authors=authors,
        issued=parse_date(first["date"]),
        venue=Text(first["venue"]),
        publisher=first["publisher"],
        volume=first["volume"],
        issue=first["issue"],
        pages=normalize_pages("-".join(values["pages"][:2])),
        genre=first["genre"].partition(" (")[0],
        doi=find_doi(first["doi"] or first["url"]),
        url=first["url"],
        abstract=Text(" ".join(values["abstract"])),
        origins=(Origin(at=at, text=first["title"], fields=(("title", 0, len(first["title"])),)),),
    )
