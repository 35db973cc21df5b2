"""What an entry says beyond the citation: identifiers, links, status, awards and the meaning of marks."""

import re
from collections.abc import Iterable
from typing import Any

from cvformat.extract.recognisers import Found, link_name, links_of
from cvformat.extract.tokens import MARKS
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Link, Mark, Text
from cvformat.normalize.identifiers import doi_of_address, find_arxiv, is_preprint_doi

STATUSES = ("in press", "submitted", "in preparation")
_CLAUSE = re.compile(r"[^()\[\]\n\t;|]+")
_LEGEND = re.compile(
    rf"([{MARKS}#+]{{1,3}})[ :=]{{0,3}}(?:(?:denotes?|indicates?|means) )?([^\W\d][^{MARKS}#+;,.()\[\]\n]{{4,60}})"
)
_ARXIV_DOI = "10.48550/"
_AS_IDENTIFIER = str.maketrans("‐‑–−", "----", " ")
_PAGE_AFTER_DOI = re.compile(r"(?i)[/.](?:full(?:text)?|abstract|pdf)$|/$")


def status_of(remarks: str) -> str:
    """The furthest that the remarks say a work has got."""
    found = vocabulary("remarks").found(remarks)
    return next((status for status in STATUSES if status in found), "")


def awards_in(remarks: str) -> tuple[str, ...]:
    if "award" not in vocabulary("remarks").found(remarks):
        return ()
    clauses = (
        clause.strip(f" .,:!-–—{MARKS}🏆")
        for part in _CLAUSE.findall(remarks)
        for clause in re.split(r"(?<!\b[A-Z])[.,] (?=[A-Z])", part)
    )
    return tuple(clause for clause in clauses if len(clause) < 200 and "award" in vocabulary("remarks").found(clause))


def legend_in(text: str) -> tuple[Mark, ...]:
    """The marks that a line such as "(* equal contribution, † corresponding author)" explains."""
    marks = (
        Mark(symbol=symbol.replace("∗", "*"), meaning=meaning.strip()) for symbol, meaning in _LEGEND.findall(text)
    )
    return tuple(
        mark
        for mark in marks
        if re.search(r"(?i)equal|auth|contrib|student|advis|mentee|trainee|alphab|作者|一作", mark.meaning)
    )


def recognised_fields(found: Iterable[Found], texts: Iterable[Text]) -> dict[str, Any]:
    """The fields of a work that come from the recognised notations and the link targets of its entry."""
    fields: dict[str, Any] = {}
    addresses: list[Link] = []
    for item in found:
        if item.kind in ("doi", "arxiv", "pmid", "pmcid", "isbn", "issn"):
            value = item.value.translate(_AS_IDENTIFIER)
            if item.kind == "doi":
                _add_doi(fields, doi_of_address(value) if _PAGE_AFTER_DOI.search(value) else value)
            else:
                fields.setdefault(item.kind, value)
        elif item.kind == "url":
            addresses.append(Link(name="", url=item.value))
        elif item.kind == "acceptance":
            fields.setdefault("acceptance_rate", item.value)
        elif item.kind == "citations":
            fields.setdefault("citations", int(item.value.replace(",", "")))
        elif item.kind == "legend" and (legend := legend_in(item.value)):
            fields["legend"] = fields.get("legend", ()) + legend
    for text in texts:
        if text.spans:
            addresses += [Link(name=link_name(text.plain[start:end]), url=url) for start, end, _, url in links_of(text)]
    if addresses:
        _add_addresses(fields, addresses)
    if fields.get("doi", "").startswith(_ARXIV_DOI) and (arxiv := find_arxiv(fields["doi"])):
        fields.setdefault("arxiv", arxiv)
    return fields


def _add_doi(fields: dict[str, Any], doi: str) -> None:
    """The first DOI counts, but a preprint's gives way to the published version's."""
    if "doi" not in fields or (is_preprint_doi(fields["doi"]) and not is_preprint_doi(doi)):
        fields["doi"] = doi


def _add_addresses(fields: dict[str, Any], addresses: list[Link]) -> None:
    links: dict[str, Link] = {}
    for link in addresses:
        own = link.name in ("", "paper", "pdf", "bibtex")  # The DOI of its data or its preprint is not the work's.
        doi, arxiv = doi_of_address(link.url), find_arxiv(link.url)
        if arxiv:
            fields.setdefault("arxiv", arxiv)
            if doi:
                fields.setdefault("preprint_doi", doi)
        elif doi and (own or (link.name == "preprint" and all(each.name != "paper" for each in addresses))):
            if link.name == "preprint":
                fields.setdefault("preprint_doi", doi)
            else:
                _add_doi(fields, doi)
        if link.url.startswith(("#", "mailto:", "javascript:")) or link.name == "bibtex":
            continue
        if link.name not in ("", "paper"):
            links.setdefault(link.url, link)
        elif "://" in link.url or link.url.startswith("www."):
            if not arxiv and "doi.org/" not in link.url:
                fields.setdefault("url", link.url)
        elif link.url.lower().endswith(".pdf"):
            links.setdefault(link.url, Link(name="pdf", url=link.url))
    fields["links"] = tuple(links.values())
