"""The person whose CV it is."""

from dataclasses import dataclass, field

from cvformat.model.dates import PartialDate
from cvformat.model.diagnostics import Origin
from cvformat.model.names import Name
from cvformat.model.work import Link


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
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
    start: PartialDate | None = None
    end: PartialDate | None = None  # None while it lasts. A degree's only date is its end.
    thesis: str = ""
    advisor: str = ""
    url: str = ""
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Funding:
    """A grant, or other money for research."""

    title: str = ""
    type: str = ""  # Where the source says so: "contract", "award" or "salary-award". Empty for a grant.
    funder: str = ""
    funder_id: str = ""
    funder_id_source: str = ""  # "ROR", "FUNDREF"...
    number: str = ""
    role: str = ""
    amount: str = ""  # A plain number: "1000000".
    currency: str = ""  # ISO 4217.
    start: PartialDate | None = None
    end: PartialDate | None = None
    url: str = ""
    origins: tuple[Origin, ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Person:
    """What a CV or an ORCID record says of its owner. All of it may be unknown."""

    name: Name | None = None
    other_names: tuple[Name, ...] = ()
    orcid: str = ""
    emails: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()
    education: tuple[Post, ...] = ()
    employment: tuple[Post, ...] = ()
    funding: tuple[Funding, ...] = ()
    distinctions: tuple[Post, ...] = ()
    service: tuple[Post, ...] = ()
