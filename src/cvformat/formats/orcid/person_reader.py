"""The person in ORCID XML."""

from typing import Any

from cvformat.formats.orcid import elements
from cvformat.formats.orcid.elements import NAMESPACE, Element, identifiers_in, orcid_at, text_at
from cvformat.formats.orcid.vocabulary import FINER_KINDS, ORGANIZATION_ID, ORGANIZATION_ID_SOURCE
from cvformat.model import Funding, Link, Name, Origin, Person, Post, Report
from cvformat.normalize.names import is_suffix, make_name, parse_name
from cvformat.source import Source


def read_person(document: Element, source: Source, report: Report) -> Person:
    def posts(kind: str) -> tuple[Post, ...]:
        return tuple(
            _post(shown, "" if name == kind else name, source, report)
            for name in filter(None, (kind, FINER_KINDS.get(kind)))
            for shown, *_ in elements.versions(document, name)
        )

    name, credit = _names(document)
    others = [credit] + [text_at(other, "content") for other in document.iter("{*}other-name")]
    addresses = (element.text or "" for element in document.iter("{*}email"))
    links = [(text_at(link, "url-name"), text_at(link, "url")) for link in document.iter("{*}researcher-url")]
    links += [
        (text_at(link, "external-id-type"), text_at(link, "external-id-url"))
        for link in document.iter("{*}external-identifier")
    ]
    return Person(
        name=name,
        other_names=tuple(parse_name(other) for other in dict.fromkeys(others) if other and other != str(name)),
        orcid=orcid_at(document, "orcid-identifier"),
        emails=tuple(address.strip() for address in addresses if address.strip()),
        links=tuple(Link(name=label, url=url) for label, url in links if url),
        education=posts("education"),
        employment=posts("employment"),
        funding=tuple(_funding(shown, source, report) for shown, *_ in elements.versions(document, "funding")),
        distinctions=posts("distinction"),
        service=posts("service"),
    )


def _names(document: Element) -> tuple[Name | None, str]:
    """The name, and the name that the person publishes under."""
    element = next(document.iter(f"{{{NAMESPACE}person}}name", f"{{{NAMESPACE}personal-details}}name"), None)
    if element is None:
        return None, ""
    given, family, credit = (text_at(element, part) for part in ("given-names", "family-name", "credit-name"))
    if not family:
        return (parse_name(given or credit) if given or credit else None), credit
    rest, _, last = family.rpartition(" ")
    return (make_name(given, rest, last) if rest and is_suffix(last) else make_name(given, family)), credit


def _common(element: Element, label: str, source: Source, report: Report) -> dict[str, Any]:
    """The fields that a post and a grant have alike."""
    return {
        "start": elements.read_date(element, "start-date", source, report),
        "end": elements.read_date(element, "end-date", source, report),
        "url": text_at(element, "url"),
        "origins": (Origin(at=elements.place(element, source), text=label),),
    }


def _post(element: Element, type_: str, source: Source, report: Report) -> Post:
    role = text_at(element, "role-title")
    return Post(
        role=role,
        type=type_,
        department=text_at(element, "department-name"),
        organization=text_at(element, "organization/name"),
        city=text_at(element, "organization/address/city"),
        region=text_at(element, "organization/address/region"),
        country=text_at(element, "organization/address/country"),
        organization_id=text_at(element, ORGANIZATION_ID),
        organization_id_source=text_at(element, ORGANIZATION_ID_SOURCE),
        **_common(element, role, source, report),
    )


def _funding(element: Element, source: Source, report: Report) -> Funding:
    title, type_, amount = text_at(element, "title/title"), text_at(element, "type"), element.find("{*}amount")
    roles = [text_at(role, "contributor-role") for role in element.iter("{*}contributor-attributes")]
    return Funding(
        title=title,
        type="" if type_ == "grant" else type_,
        funder=text_at(element, "organization/name"),
        funder_id=text_at(element, ORGANIZATION_ID),
        funder_id_source=text_at(element, ORGANIZATION_ID_SOURCE),
        number=next((id_.value for id_ in identifiers_in(element) if id_.type == "grant_number"), ""),
        role=roles[0] if len(roles) == 1 else "",  # Among several contributors the owner is not marked.
        amount=text_at(element, "amount"),
        currency="" if amount is None else amount.get("currency-code", ""),
        **_common(element, title, source, report),
    )
