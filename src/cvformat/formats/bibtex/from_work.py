"""The fields that say what a work's own fields do."""

import re
from collections.abc import Iterator
from itertools import groupby
from urllib.parse import quote

from cvformat.formats import csl_values
from cvformat.formats.bibtex import dates, entry_types, field_names, names, values
from cvformat.formats.extras import in_order
from cvformat.markup import html, latex
from cvformat.model import Contributor, Extra, Text, Work, WorkType
from cvformat.normalize.dates import format_date

Fields = dict[str, str]

_MARK_WORDS = {mark: word for word, mark in field_names.MARK_WORDS.items()}
_PUBSTATES = {status: word for word, status in field_names.PUBSTATES.items()}
_GENRE_KEYS = {genre: key for key, genre in reversed(entry_types.GENRE_KEYS.items())}
_CSL_FIELDS = {
    variable: name
    for table in (field_names.CSL_TEXTS, field_names.CSL_DATES, field_names.CSL_NAMES)
    for name, variable in table.items()
}
_PREFIXES = {format: prefix for prefix, format in field_names.FOREIGN_FORMATS.items()}


def fields_of(work: Work, entry_type: str, dialect: str) -> Iterator[tuple[str, Fields]]:
    """Each field of the work by name, with the fields of the entry that hold it. Some of those are empty."""
    for name, field in field_names.CONTRIBUTORS.items():
        yield field, _contributors(name, getattr(work, field), work.authors_cut_at if name == "author" else None)
    yield "title", {"title": values.write_text(values.protect_capitals(work.title))}
    yield from _venue(work, entry_type, dialect)
    if work.issued:
        yield "issued", dates.write_date(work.issued, dialect)
    yield from _numbers(work, entry_type)
    yield "publisher", {field_names.publisher_field(entry_type): _literal(work.publisher, dialect)}
    yield "place", {"location" if dialect == "biblatex" else "address": _literal(work.place, dialect)}
    yield "genre", {"type": _genre(work, entry_type, dialect)}
    for name, field in (field_names.STRINGS | {"venue": "event_place", "pmid": "pmid", "language": "language"}).items():
        if value := getattr(work, field):
            yield field, {name: values.write_text(value)}
    yield "doi", {"doi": values.write_address(work.doi)}
    yield "url", {"url": values.write_address(work.url)}
    if work.accessed:
        text = format_date(work.accessed)
        yield "accessed", {"urldate": text if work.accessed.year else values.write_text(text)}
    if work.arxiv:
        yield "arxiv", _arxiv(work, dialect)
    yield from _notes(work)
    yield "links", _links(work)
    yield "extras", dict(_foreign_fields(work, entry_type))


def _contributors(name: str, people: tuple[Contributor, ...], cut_at: int | None) -> Fields:
    if not people:
        return {}
    fields = {
        name: names.write_names([person.name for person in people]) + (" and others" if cut_at is not None else "")
    }
    if cut_at is not None and cut_at < len(people):
        fields["author_cut"] = str(cut_at)
    if any(person.marks or person.orcid or person.affiliation for person in people):
        marks = ([_MARK_WORDS.get(mark, mark) for mark in person.marks] for person in people)
        fields[f"{name}+an"] = values.write_annotations(values.write_list(words, commas=True) for words in marks)
        # Biber divides an annotation at every semicolon, so the affiliations are in a field that it does not read.
        for field, suffix in (("orcid", "+an:orcid"), ("affiliation", "_affiliation")):
            texts = (values.write_list([getattr(person, field)]) for person in people)
            fields[name + suffix] = values.write_annotations(f'"{tex}"' if tex else "" for tex in texts)
    return fields


def _venue(work: Work, entry_type: str, dialect: str) -> Iterator[tuple[str, Fields]]:
    tex = values.write_text(work.venue)
    if field_names.is_serial(entry_type):
        name = "journaltitle" if dialect == "biblatex" else "journal"
    else:
        name = "container" if entry_types.READ_AS.get(entry_type) is WorkType.BOOK else "booktitle"
    if not tex and entry_type in ("article", "inproceedings") and not _has_extra(work, "shortjournal"):
        yield "", {name: values.write_text(work.venue_short)}  # The styles require a venue.
    yield "venue" if tex else "", {name: tex}
    yield "venue_short", {"abbr": values.write_text(work.venue_short)}


def _numbers(work: Work, entry_type: str) -> Iterator[tuple[str, Fields]]:
    meaning = field_names.number_means(entry_type, bool(work.series))
    yield "volume", {"volume": values.write_text(work.volume)}
    yield "issue", {"number" if meaning == "issue" else "issue": values.write_text(work.issue)}
    yield "number", {"number" if meaning == "number" else "docnumber": values.write_text(work.number)}
    yield "pages", {"pages": re.sub(r"(?<=\w)-(?=\w)", "--", values.write_text(work.pages))}


def _arxiv(work: Work, dialect: str) -> Fields:
    if _has_extra(work, "eprint"):
        return {"arxiv": values.write_text(work.arxiv)}
    archive = {"eprinttype": "arxiv"} if dialect == "biblatex" else {"archiveprefix": "arXiv"}
    return {"eprint": values.write_address(work.arxiv), **archive}


def _has_extra(work: Work, name: str) -> bool:
    return any(extra.name == name for extra in work.extras)


def _literal(text: str, dialect: str) -> str:
    """To BibLaTeX, publishers and places are lists, which "and" divides."""
    tex = values.write_text(text)
    return tex.replace(" and ", " {and} ") if dialect == "biblatex" else tex


def _genre(work: Work, entry_type: str, dialect: str) -> str:
    if work.genre == entry_types.DEFAULT_GENRES.get(entry_type, ""):
        return ""
    if dialect == "biblatex" and work.genre in _GENRE_KEYS:
        return _GENRE_KEYS[work.genre]
    return values.write_text(values.protect_capitals(Text(work.genre or "Thesis")))


def _notes(work: Work) -> Iterator[tuple[str, Fields]]:
    yield "note", {"note": values.write_paragraphs(work.note)}
    if work.status and work.status != dates.read_status(work.note.plain):
        yield "status", {"pubstate": _PUBSTATES.get(work.status) or values.write_text(work.status)}
    yield "awards", {"award": values.write_list(work.awards)}
    yield "legend", {"legend": values.write_list(f"{mark.symbol}: {mark.meaning}" for mark in work.legend)}
    for name, field in field_names.COUNTS.items():
        if getattr(work, field) is not None:
            yield field, {name: str(getattr(work, field))}
    yield "keywords", {"keywords": values.write_list(work.keywords, commas=True)}
    yield "abstract", {"abstract": values.write_paragraphs(work.abstract)}


def _links(work: Work) -> Fields:
    fields: Fields = {}
    for link in work.links:
        url = values.write_address(link.url).replace(" ", "%20")
        if link.name in field_names.LINKS and link.name not in fields:
            fields[link.name] = url
        else:
            fields[f"{field_names.OTHER_LINK}{len(fields) + 1}"] = f"\\href{{{url}}}{{{latex.encode(Text(link.name))}}}"
    return fields


def _foreign_fields(work: Work, entry_type: str) -> Iterator[tuple[str, str]]:
    in_series = field_names.number_means(entry_type, bool(work.series)) == "collection-number"
    for (format, name), group in groupby(in_order(work.extras), key=lambda extra: (extra.format, extra.name)):
        if format not in _PREFIXES or not re.fullmatch(
            r"[\w.:-]+", name, re.ASCII if format == csl_values.FORMAT else 0
        ):
            continue
        extras = list(group)
        if format == csl_values.FORMAT and len(extras) == 1 and (field := _csl_field(extras[0], in_series)):
            yield field
        else:
            texts = (values.write_paragraphs(Text(extra.raw)) for extra in extras)
            spelled = quote(name.lower(), safe=":").replace("%", "+").lower()
            yield f"{field_names.FOREIGN}{_PREFIXES[format]}-{spelled}", field_names.FOREIGN_SEPARATOR.join(texts)


def _csl_field(extra: Extra, in_series: bool) -> tuple[str, str] | None:
    name, value = _CSL_FIELDS.get(extra.name, ""), csl_values.value_of(extra)
    if name in field_names.CSL_DATES:
        date = csl_values.read_date(value)
        return (name, format_date(date)) if date and date.year is not None else None
    if name in field_names.CSL_NAMES and isinstance(value, list):
        return name, names.write_names([person for data in value if (person := csl_values.read_name(data))])
    if type(value) not in (str, int) or name in field_names.CSL_NAMES:
        return None
    if name:
        return name, values.write_text(html.decode(str(value)))
    if extra.name == "collection-number" and in_series:
        return "number", values.write_text(str(value))
    return f"{field_names.FOREIGN}csl-{extra.name.lower()}", latex.encode(Text(str(value)))
