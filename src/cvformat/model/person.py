"""The person whose CV it is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from cvformat.model.dates import PartialDate, PlainDate
from cvformat.model.diagnostics import Origin
from cvformat.model.names import Name
from cvformat.model.plain import NO_ITEMS, NO_STRING, NO_VALUE, Checked, Takes
from cvformat.model.work import Link


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Post(Checked):
    """A degree, a job, a distinction or a service: a role at an organisation, for a time."""

    organization: str = ""
    role: str = ""  # The degree, job title or prize, without the subject or department.
    type: str = ""  # A finer kind than its list's: "qualification", "invited-position" or "membership".
    subject: str = ""
    department: str = ""
    city: str = ""
    region: str = ""
    country: str = ""  # ISO 3166, two letters.
    organization_id: str = ""
    organization_id_source: str = ""  # "ROR", "FUNDREF", "RINGGOLD"...
    start: Takes[PartialDate | None, PlainDate] = NO_VALUE
    end: Takes[PartialDate | None, PlainDate] = NO_VALUE  # None while it lasts. A degree's only date is its end.
    thesis: str = ""
    advisor: str = ""
    url: str = ""
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Funding(Checked):
    """A grant, or other money for research."""

    title: str = ""
    type: str = ""  # Where the source says so: "contract", "award" or "salary-award". Empty for a grant.
    funder: str = ""
    funder_id: str = ""
    funder_id_source: str = ""  # "ROR", "FUNDREF"...
    number: Takes[str, int] = NO_STRING
    role: str = ""
    amount: Takes[str, int] = NO_STRING  # A plain number: "1000000".
    currency: str = ""  # ISO 4217.
    start: Takes[PartialDate | None, PlainDate] = NO_VALUE
    end: Takes[PartialDate | None, PlainDate] = NO_VALUE
    url: str = ""
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Person(Checked):
    """What a CV or an ORCID record says of its owner. All of it may be unknown."""

    name: Takes[Name | None, str] = NO_VALUE
    other_names: Takes[tuple[Name, ...], Iterable[Name | str]] = NO_ITEMS
    orcid: str = ""
    emails: Takes[tuple[str, ...], Iterable[str]] = NO_ITEMS
    links: Takes[tuple[Link, ...], Iterable[Link] | Mapping[str, str]] = NO_ITEMS
    education: Takes[tuple[Post, ...], Iterable[Post]] = NO_ITEMS
    employment: Takes[tuple[Post, ...], Iterable[Post]] = NO_ITEMS
    funding: Takes[tuple[Funding, ...], Iterable[Funding]] = NO_ITEMS
    distinctions: Takes[tuple[Post, ...], Iterable[Post]] = NO_ITEMS
    service: Takes[tuple[Post, ...], Iterable[Post]] = NO_ITEMS
