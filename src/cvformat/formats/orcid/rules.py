"""What ORCID's API refuses although the XSD accepts it, checked on the XML itself.

The rules follow the server's source: ActivityValidator, ExternalIDValidator, WorkManagerImpl and OrgManagerImpl in
ORCID/ORCID-Source.
"""

import re
from collections.abc import Iterator, Sequence

from cvformat.formats.orcid import vocabulary as known
from cvformat.formats.orcid.elements import Element, date_texts, identifiers_in, local_name, orcid_at, text_at
from cvformat.formats.orcid.values import Problem, Subject, Tally, existing_date

_POSTS = ("education", "employment")
_ACTIVITIES = ("distinction", "service", "membership", "qualification", "invited-position")
_CHECKED = [f"{{*}}{kind}{end}" for kind in ("work", "funding", *_POSTS, *_ACTIVITIES) for end in ("", "-summary")]
_ADD_ID = "look the organisation up at ror.org and add its id, or enter the item on ORCID's website"


def _refused(what: str, hint: str = "") -> Problem:
    return Problem(f"ORCID's API would refuse {what}", hint, "orcid-api-rule")


def check(documents: Sequence[Element], tally: Tally) -> None:
    """Tally every rule broken by documents meant for one record. An item that we did not write goes by its title."""
    sent: set[tuple[str, str]] = set()
    total, written = 0, iter(tally.written)
    for document in documents:
        before = total
        for element in document.iter(*_CHECKED):
            kind = local_name(element).removesuffix("-summary")
            title = text_at(element, "title/title") or text_at(element, "role-title")
            item = next(written, None) or Subject(tally, title)
            if kind == "work":
                total += 1
                in_bulk = total - before if local_name(document) == "bulk" else 0
                problems = [*_work(element, sent), *_citation_and_contributors(element), *_counts(in_bulk, total)]
            else:
                problems = list(_funding(element) if kind == "funding" else _affiliation(element, kind))
            for problem in (*problems, *_identifiers(element), *_dates(element), *_codes(element)):
                item.has(problem)


def _counts(in_bulk: int, total: int) -> Iterator[Problem]:
    if in_bulk > known.BULK_SIZE:
        yield _refused(f"more than {known.BULK_SIZE} works in one bulk", "split the file")
    if total > known.MAX_WORKS:
        yield _refused(f"more than {known.MAX_WORKS:,} works on one record", "select fewer, with --since or --type")


def _work(work: Element, sent: set[tuple[str, str]]) -> Iterator[Problem]:
    if not text_at(work, "title/title"):
        yield _refused("a work without a title")
    if text_at(work, "type") not in known.API_TYPES:
        yield _refused("a work of a type that it does not know")
    own = {(id_.type, id_.value.lower()) for id_ in identifiers_in(work) if id_.relationship == "self"}
    if not own:
        yield _refused("a work without an identifier of its own")
    if not own.isdisjoint(sent):
        yield _refused("a work with the same identifier as an earlier one", "remove the duplicate with cvformat merge")
    sent |= own


def _citation_and_contributors(work: Element) -> Iterator[Problem]:
    citation = work.find("{*}citation")
    if citation is not None and not (
        text_at(citation, "citation-type") in known.CITATION_TYPES and text_at(citation, "citation-value")
    ):
        yield _refused("a citation without a value or a known type")
    for contributor in work.iterfind("{*}contributors/{*}contributor"):
        role = text_at(contributor, "contributor-attributes/contributor-role")
        if role and role not in known.WORK_ROLES and not role.startswith(known.CREDIT_ROLE_PREFIX):
            yield _refused("a contributor's role that it does not know")
        if contributor.find("{*}credit-name") is not None and not text_at(contributor, "credit-name"):
            yield _refused("a contributor with an empty name")
        if contributor.find("{*}contributor-orcid") is not None and not orcid_at(contributor, "contributor-orcid"):
            yield _refused("a contributor's iD that is not well formed")


def _affiliation(post: Element, kind: str) -> Iterator[Problem]:
    city, region, country = (text_at(post, f"organization/address/{part}") for part in ("city", "region", "country"))
    if kind in _POSTS:
        if not (city and country):
            yield _refused("a degree or post without a city and a country", "add them, or use ORCID's website")
        if not _identified(post):
            yield _refused("a degree or post without an organisation id", _ADD_ID)
    else:
        if (city or region) and not country:
            yield _refused("a city or region without a country", "add the country")
        if not text_at(post, "organization/name") or not (_identified(post) or identifiers_in(post)):
            yield _refused("a distinction or service without an organisation id", _ADD_ID)
    start, end = _date(post, "start-date"), _date(post, "end-date")
    if any(first != last for first, last in zip(start, end, strict=False)) and start > end:
        yield _refused("a post that starts after it ends", "correct the dates")


def _funding(funding: Element) -> Iterator[Problem]:
    if not text_at(funding, "title/title"):
        yield _refused("funding without a title")
    if text_at(funding, "type") not in known.FUNDING_TYPES:
        yield _refused("funding of a type that it does not know")
    if not identifiers_in(funding):
        yield _refused("funding without a grant number", "add the number, or use ORCID's website")
    if not _identified(funding):
        yield _refused("funding without an id for the funder", _ADD_ID)
    if _date(funding, "end-date") and not _date(funding, "start-date"):
        yield _refused("funding with an end but no start", "add the start date")
    amount = funding.find("{*}amount")
    if amount is not None and not (
        amount.get("currency-code") and re.fullmatch(r"\d+(?:\.\d+)?", text_at(funding, "amount"))
    ):
        yield _refused("an amount that is not a plain number with a currency")


def _identified(item: Element) -> bool:
    source = text_at(item, known.ORGANIZATION_ID_SOURCE)
    return source in known.ORGANIZATION_ID_SOURCES and bool(text_at(item, known.ORGANIZATION_ID))


def _identifiers(item: Element) -> Iterator[Problem]:
    for type_, value, relationship in identifiers_in(item):
        if type_ not in known.ID_TYPES or not value or relationship not in known.RELATIONSHIPS:
            yield _refused("an identifier without a value, a known type or a known relationship")
        elif relationship == "funded-by" and type_ not in known.FUNDED_BY_ID_TYPES:
            yield _refused("an identifier of this type as 'funded-by'")


def _date(item: Element, name: str) -> list[str]:
    return [part for part in date_texts(item, name) if part]


def _dates(item: Element) -> Iterator[Problem]:
    for name in ("publication-date", "start-date", "end-date"):
        parts = _date(item, name)
        if not parts:
            continue
        if not re.fullmatch(r"[12][0-9]{3}(?:-[0-9]{2}){0,2}", "-".join(parts)):
            yield _refused("a date without four digits for the year and two for the month and day")
        elif len(existing_date([int(part) for part in parts])) < len(parts):
            yield _refused("a date that does not exist", "correct the date")


def _codes(item: Element) -> Iterator[Problem]:
    if (language := text_at(item, "language-code")) and language not in known.LANGUAGES:
        yield _refused("a language code that it does not know")
    translated = item.find("{*}title/{*}translated-title")
    if translated is not None and translated.get("language-code") not in known.LANGUAGES:
        yield _refused("a translated title without a known language")
    for path in ("country", "organization/address/country"):
        if (country := text_at(item, path)) and country not in known.COUNTRIES:
            yield _refused("a country code that it does not know", "use the two capitals of ISO 3166")
