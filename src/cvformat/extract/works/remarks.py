"""What an entry says beyond the citation: identifiers, links, awards and the meaning of marks."""

import re
from collections.abc import Iterable
from typing import Any

from cvformat.extract.notations import Found
from cvformat.extract.vocabulary import vocabulary
from cvformat.extract.works.people import MARKS
from cvformat.model import Link, Mark, Span, Text
from cvformat.normalize.identifiers import doi_of_address, find_arxiv, is_preprint_doi

_CLAUSE = re.compile(r"[^()\[\]\n\t;|]+")
_LEGEND = re.compile(
    rf"([{MARKS}#+]{{1,3}})[ :=]{{0,3}}(?:(?:denotes?|indicates?|means) )?([^\W\d][^{MARKS}#+;,.()\[\]\n]{{4,60}})"
)
_LONGEST_REMARK = 250  # Longer ones are abstracts.
_AS_IDENTIFIER = str.maketrans("‐‑–−", "----", " ")
_PAGE_AFTER_DOI = re.compile(r"(?i)[/.](?:full(?:text)?|abstract|pdf)$|/$")


def awards_in(remarks: str) -> tuple[str, ...]:
    lines = (line for line in remarks.replace("\r", " ").split("\n") if len(line) < _LONGEST_REMARK)
    remarks = "\n".join(" ".join(word for word in line.split(" ") if "://" not in word) for line in lines)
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


def noted_fields(found: Iterable[Found], text: Text, is_preprint: bool) -> dict[str, Any]:
    """The fields of a work that come from the notations and the link targets of its entry."""
    fields: dict[str, Any] = {}
    addresses: list[Link] = []
    dois: list[str] = []
    for item in found:
        if item.kind == "doi":
            value = item.value.translate(_AS_IDENTIFIER)
            dois.append(doi_of_address(value) if _PAGE_AFTER_DOI.search(value) else value)
        elif item.kind in ("arxiv", "pmid", "pmcid", "isbn", "issn"):
            fields.setdefault(item.kind, item.value.translate(_AS_IDENTIFIER))
        elif item.kind == "url":
            addresses.append(Link(name="", url=item.value))
        elif item.kind == "acceptance":
            fields.setdefault("acceptance_rate", item.value)
        elif item.kind == "citations":
            fields.setdefault("citations", int(item.value.replace(",", "")))
        elif item.kind == "legend" and (legend := legend_in(item.value)):
            fields["legend"] = fields.get("legend", ()) + legend
    addresses += _links_of(text)
    for link in addresses:  # The DOI of its data is not the work's, nor that of its preprint once it is published.
        if link.name in ("", "paper", "pdf", "bibtex") or (link.name == "preprint" and is_preprint):
            dois += filter(None, [doi_of_address(link.url)])
    if dois:
        doi = dois[0] if is_preprint else min(dois, key=is_preprint_doi)
        fields["doi"] = max(
            (each for each in dois if each.startswith(doi)), key=len
        )  # A link's label may be cut short.
    if arxiv := next(filter(None, map(find_arxiv, [*(link.url for link in addresses), *dois])), ""):
        fields.setdefault("arxiv", arxiv)
    return fields | _addresses(addresses) if addresses else fields


def _links_of(text: Text) -> list[Link]:
    """Each link whole, however many styles it holds, named by its label: "code" for "GitHub repo"."""
    spans: list[Span] = []
    for span in text.spans:
        if span.link and spans and spans[-1].link == span.link and span.start - spans[-1].end <= 1:
            spans[-1] = spans[-1]._replace(end=span.end)
        elif span.link:
            spans.append(span)
    return [Link(name=_link_name(text.plain[span.start : span.end]), url=span.link) for span in spans]


def _link_name(label: str) -> str:
    meanings = [phrase.meaning for phrase in vocabulary("links").read(label)] if len(label) <= 40 else []
    names = [meaning for meaning in meanings if meaning != "filler"]
    return next((name for name in names if name != "paper"), "paper") if names and all(names) else ""


def _addresses(addresses: list[Link]) -> dict[str, Any]:
    links: dict[str, Link] = {}
    url = ""
    for link in addresses:
        if link.url.startswith(("#", "mailto:", "javascript:")) or link.name == "bibtex":
            continue
        if link.name not in ("", "paper"):
            links.setdefault(link.url, link)
        elif "://" in link.url or link.url.startswith("www."):
            url = url or ("" if find_arxiv(link.url) or "doi.org/" in link.url else link.url)
        elif link.url.lower().endswith(".pdf"):
            links.setdefault(link.url, Link(name="pdf", url=link.url))
    return {"url": url, "links": tuple(links.values())}
