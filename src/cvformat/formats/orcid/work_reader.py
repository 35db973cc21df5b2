"""The works in ORCID XML.

ORCID's own elements decide. The embedded BibTeX citation adds what they cannot hold: volume and pages, italics,
and where a name divides. Where it disagrees with them, as after an edit on the website, it gives way.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cvformat.formats import bibtex
from cvformat.formats.orcid.elements import Element, identifiers_in, orcid_at, place, read_date, text_at, versions
from cvformat.formats.orcid.values import as_uri, one_line, shortened
from cvformat.formats.orcid.vocabulary import API_TYPES, GENRES, LANGUAGE_SPELLINGS, READ_TYPES
from cvformat.formats.orcid.works import FORMAT, ID_FIELDS, OWN_ID_PREFIX, TRANSLATED_TITLE, journal_title, orcid_type
from cvformat.markup import html
from cvformat.model import Contributor, CvformatError, Extra, Origin, PartialDate, Report, Text, Work, WorkType
from cvformat.normalize.identifiers import find_arxiv, find_doi, is_preprint_doi
from cvformat.normalize.names import parse_name
from cvformat.source import Source

_CLOSING_TAG = re.compile(r"</(?:i|b|em|strong|sub|sup|sc|scp)>")  # Crossref deposits titles with these.
_ISO_LANGUAGES = {code: iso for iso, code in LANGUAGE_SPELLINGS.items()}
_ISSUED_BY = (WorkType.BOOK, WorkType.THESIS, WorkType.REPORT, WorkType.DATASET, WorkType.SOFTWARE)
_CONTRIBUTOR_FIELDS = {"editor": "editors", "chair-or-translator": "translators"}


def read_works(document: Element, source: Source, report: Report) -> tuple[Work, ...]:
    return tuple(_work(elements, source, report) for elements in versions(document, "work"))


def _work(elements: Sequence[Element], source: Source, report: Report) -> Work:
    """One work from its versions: each value comes from the first version that has it."""

    def first(path: str) -> str:
        return next(filter(None, (text_at(element, path) for element in elements)), "")

    shown = elements[0]
    work = _cited(shown, source, report) or Work(type=WorkType.DOCUMENT)
    title = ": ".join(filter(None, (first("title/title"), text_at(shown, "title/subtitle"))))
    if not title and not work.title:
        report.warn("no-title", "this work has no title", place(shown, source), "add one on ORCID")
    dates = (read_date(element, "publication-date", source, report) for element in elements)
    url, language = first("url"), first("language-code")
    work = replace(
        _with_contributors(work, shown),
        title=_richer(title, work.title, 1000),
        abstract=_richer(first("short-description"), work.abstract, 5000),
        issued=_fuller(next(filter(None, dates), None), work.issued),
        url=work.url if url in ("", as_uri(work.url)) else url,
        language=work.language or _ISO_LANGUAGES.get(language, language),
        extras=work.extras + _extras(shown),
        origins=(Origin(at=place(shown, source), text=title),),
    )
    # "other" is what a source writes when it does not know, so another source's type is the better one.
    types = [name for element in elements if (name := text_at(element, "type").lower().replace("_", "-"))]
    type_name = next((name for name in types if name != "other"), types[0] if types else "")
    if type_name and type_name not in READ_TYPES:
        at = place(shown, source)
        report.warn("unknown-type", f"ORCID has no work type {type_name[:40]!r}", at, "use one such as journal-article")
    return _with_identifiers(_with_journal(_with_type(work, type_name), first("journal-title")), elements)


def _cited(element: Element, source: Source, report: Report) -> Work | None:
    value = element.findtext("{*}citation/{*}citation-value") or ""
    if text_at(element, "citation/citation-type").lower() != "bibtex" or not value.strip():
        return None
    try:
        works = bibtex.read(Source(value, source.name), Report()).works
    except CvformatError:
        works = ()
    if not works:
        message = "the embedded citation is not BibTeX, so volume and pages are unknown"
        report.note("bad-citation", message, place(element, source))
    return works[0] if works else None


def _richer(stated: str, cited: Text, limit: int) -> Text:
    if stated in ("", shortened(one_line(cited), limit)):
        return cited
    return html.decode(stated) if _CLOSING_TAG.search(stated) else Text(stated)


def _fuller(stated: PartialDate | None, cited: PartialDate | None) -> PartialDate | None:
    if stated is None or cited is None:
        return stated or cited
    agree = stated.year == cited.year and stated.month in (None, cited.month) and stated.day in (None, cited.day)
    return cited if agree else stated


def _extras(element: Element) -> tuple[Extra, ...]:
    values = {"country": text_at(element, "country")}
    if (translated := element.find("{*}title/{*}translated-title")) is not None:
        values[TRANSLATED_TITLE + translated.get("language-code", "")] = one_line(translated.text or "")
    return tuple(Extra(format=FORMAT, name=name, raw=value) for name, value in values.items() if value)


def _with_type(work: Work, name: str) -> Work:
    # The website's import gives "other" to every preprint, patent and talk.
    if name not in READ_TYPES or name in (orcid_type(work), "other"):
        return work
    work = replace(work, type=READ_TYPES[name], genre=work.genre or GENRES.get(name, ""))
    if orcid_type(work) == name or name not in API_TYPES:
        return work
    return replace(work, extras=(*work.extras, Extra(format=FORMAT, name="type", raw=name)))


def _with_journal(work: Work, title: str) -> Work:
    if title in ("", shortened(journal_title(work), 1000)):
        return work
    if work.type in _ISSUED_BY and not work.publisher:
        return replace(work, publisher=title)
    if work.type is WorkType.SPEECH and not work.venue:
        return replace(work, event=title)
    return replace(work, venue=_richer(title, Text(), 1000))


def _with_identifiers(work: Work, elements: Sequence[Element]) -> Work:
    values: dict[str, Any] = {}
    extras = dict.fromkeys(work.extras)

    def is_early(value: str) -> bool:
        """Whether this is the DOI of the preprint that the work once was."""
        return work.type is not WorkType.ARTICLE and is_preprint_doi(find_doi(value))

    stated = [found for element in elements for found in identifiers_in(element)]
    for type_, value, relationship in sorted(stated, key=lambda found: is_early(found[1])):
        type_ = type_.lower()
        is_own = relationship.lower() in ("", "self")
        if not value or value.startswith(OWN_ID_PREFIX) or not (is_own or type_ in ("isbn", "issn")):
            continue  # The DOI of the book around a chapter, or of another version, is not this work's.
        field = ID_FIELDS.get(type_) or ("number" if type_ == "pat" and work.type is WorkType.PATENT else "")
        if type_ == "uri" and as_uri(value) and value == values.setdefault("url", work.url or value):
            continue
        if not field or (field == "doi" and "doi" in values and is_early(value) and value != values["doi"]):
            extras[Extra(format=FORMAT, name=type_, raw=value)] = None
        elif value == one_line(getattr(work, field)):
            values.setdefault(field, getattr(work, field))
        else:
            values.setdefault(field, _bare(type_, value))
    return replace(work, extras=tuple(extras), **values)


def _bare(type_: str, value: str) -> str:
    """An identifier without the resolver or label that people paste with it."""
    if type_ == "doi" and not value.startswith("10."):
        return find_doi(value) or value
    return (find_arxiv(value) or value) if type_ == "arxiv" else value


def _with_contributors(work: Work, element: Element) -> Work:
    stated: dict[str, list[tuple[str, str]]] = {}
    previous = ("", "")
    for contributor in element.iterfind("{*}contributors/{*}contributor"):
        name = text_at(contributor, "credit-name")
        role = text_at(contributor, "contributor-attributes/contributor-role")
        field = _CONTRIBUTOR_FIELDS.get(role.lower(), "authors")
        again = name == previous[0] and role != previous[1] and field == "authors"  # Once for each CRediT role.
        if name and not again:
            stated.setdefault(field, []).append((name, orcid_at(contributor, "contributor-orcid")))
        previous = (name, role)
    values: dict[str, Any] = {field: _contributors(people, getattr(work, field)) for field, people in stated.items()}
    if len(values.get("authors", work.authors)) != len(work.authors):
        values |= {"authors_cut_at": None, "author_count": None}
    return replace(work, **values)


def _contributors(stated: Sequence[tuple[str, str]], cited: Sequence[Contributor]) -> tuple[Contributor, ...]:
    if [name for name, _ in stated] == [shortened(one_line(one.name), 150) for one in cited]:
        return tuple(replace(one, orcid=orcid or one.orcid) for one, (_, orcid) in zip(cited, stated, strict=True))
    if len(stated) < len(cited) and len(stated) == 1:  # The website lists only the owner unless told the others.
        return tuple(cited)
    return tuple(Contributor(name=parse_name(name), orcid=orcid) for name, orcid in stated)
