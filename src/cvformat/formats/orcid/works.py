"""What ORCID calls a work: its type, its journal title and its identifiers."""

from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote

from cvformat.formats.orcid.values import one_line
from cvformat.formats.orcid.vocabulary import API_TYPES, GENRES, ID_TYPES, READ_TYPES, WRITTEN_TYPES
from cvformat.model import Work, WorkType
from cvformat.normalize.matching import fold

# Extras of this format are named "type" (a work type finer than ours), "country", "translated-title:" with a
# language code, or for an identifier's type.
FORMAT = "orcid"
TRANSLATED_TITLE = "translated-title:"
OWN_ID_PREFIX = "cvformat:"
ID_FIELDS = {"doi": "doi", "arxiv": "arxiv", "pmid": "pmid", "pmc": "pmcid", "isbn": "isbn", "issn": "issn"}
_RESOLVERS = {
    "doi": "https://doi.org/",
    "arxiv": "https://arxiv.org/abs/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
    "pmc": "https://www.ncbi.nlm.nih.gov/pmc/articles/",
}
_HAVE_OWN_NUMBER = {"isbn": (WorkType.BOOK, WorkType.REPORT, WorkType.THESIS), "issn": ()}


class Identifier(NamedTuple):
    type: str
    value: str
    relationship: str = "self"

    @property
    def url(self) -> str:
        return _RESOLVERS[self.type] + quote(self.value, safe="/:;()") if self.type in _RESOLVERS else ""


def orcid_type(work: Work) -> str:
    for extra in work.extras:
        if (extra.format, extra.name) == (FORMAT, "type") and extra.raw in API_TYPES:
            return extra.raw
    for name, genre in GENRES.items():
        is_possible = work.type in (READ_TYPES[name], WorkType.REPORT, WorkType.MANUSCRIPT)
        if is_possible and genre.lower() in work.genre.lower():
            return name
    if work.type is WorkType.BOOK and work.editors and not work.authors:
        return "edited-book"
    return WRITTEN_TYPES.get(work.type, "other")


def journal_title(work: Work) -> str:
    """ORCID has one field for whatever holds or issues a work, and shows it under the title."""
    return one_line(str(work.venue) or work.venue_short or work.event or work.publisher)


def public_identifiers(work: Work) -> list[Identifier]:
    found = []
    for type_, field in ID_FIELDS.items():
        if value := one_line(getattr(work, field)):
            own = type_ not in _HAVE_OWN_NUMBER or work.type in _HAVE_OWN_NUMBER[type_]
            found.append(Identifier(type_, value, "self" if own else "part-of"))
    if work.type is WorkType.PATENT and (number := one_line(work.number)):
        found.append(Identifier("pat", number))
    for extra in work.extras:
        if extra.format == FORMAT and extra.name in ID_TYPES and (value := one_line(extra.raw)):
            found.append(Identifier(extra.name, value))
    return found


def identifiers(works: Sequence[Work]) -> list[list[Identifier]]:
    """Each work's identifiers, with one of our making where it has none of its own.

    That one depends on the type, title and year alone, so that it outlasts changes to the rest of the entry and of
    the list. Only works that agree in all three, such as one talk given twice, are told apart by place and date.
    """
    names = [_digest(work.type, work.title, work.year) for work in works]
    counts = Counter(names)
    result = []
    for work, name in zip(works, names, strict=True):
        found = public_identifiers(work)
        if not any(identifier.relationship == "self" for identifier in found):
            more = (journal_title(work), work.event_place, work.issued, work.volume, work.pages)
            found.append(
                Identifier("source-work-id", OWN_ID_PREFIX + (_digest(name, *more) if counts[name] > 1 else name))
            )
        result.append(found)
    return result


def _digest(*parts: object) -> str:
    letters = ("".join(filter(str.isalnum, fold(str(part)))) for part in parts)
    return sha256("|".join(letters).encode()).hexdigest()[:16]
