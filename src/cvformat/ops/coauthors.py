"""The owner's recent co-authors, for table 4 of NSF's form "Collaborators and Other Affiliations"."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from cvformat.model import Contributor, Name, PartialDate, Record, Report, Work, WorkType
from cvformat.normalize.matching import fold, fullness, most_shared_name, name_keys, same_person, spelled_out
from cvformat.ops.authors import is_group
from cvformat.ops.mentions import mention, place
from cvformat.ops.select import in_period, last_day, last_months, recency, report_undated

HEADER = ("4", "Name:", "Organizational Affiliation", "Optional (email, Department)", "Last Active")

_EMAIL = re.compile(r"(?:Electronic address: )?(?<![\w.+-])([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})")
_ORGANISATION = re.compile(
    r"(?i)\b(?:academy|agency|alliance|association|authors|cent(?:er|re)|collaborators|community|contributors|"
    r"corporation|council|department|developers|foundation|gmbh|inc|initiative|institute?|laborator(?:y|ies)|labs?|llc|"
    r"ltd|ministry|organi[sz]ation|project|research|society|study|task force|universit\w+)\b|\d"
)
_NAMESAKES = 500  # Of one surname, so many are compared with each spelling.
_NOBODY = ("others", "et al", "et al.")


@dataclass(frozen=True, slots=True, kw_only=True)
class Coauthor:
    """One person. `last_active` is the date of the latest shared work, and None while one is yet to appear."""

    name: Name
    affiliation: str = ""
    email: str = ""
    last_active: PartialDate | None = None


@dataclass(slots=True, eq=False)
class _Person:
    """The spellings of one person, the fullest first, and their appearances by the index of the work."""

    names: list[Name]
    orcid: str
    appearances: dict[int, Contributor] = field(default_factory=dict)


def coauthors(
    record: Record,
    report: Report,
    *,
    months: int,
    as_of: datetime.date,
    me: Sequence[Name] = (),
    software: bool = False,
) -> list[Coauthor]:
    """One row for each person who shares a work of the period with the owner, in alphabetical order."""
    recent = _recent_works(record.works, report, months, as_of, software)
    owners = _owners(record, me, report)
    lists = [_others(work, owners, record.person.orcid) for work in record.works]
    rows, groups = [], []
    # Older works take part too: they may spell a name out, or give an affiliation.
    for person, namesakes in _unite(lists):
        if shared := [record.works[index] for index in person.appearances if index in recent]:
            name = _best_name(person.names)
            if _is_organisation(name):
                groups.append(str(name))
                continue
            rows.append(_row(name, person, shared, record.works))
            if namesakes:
                message = f"{name} may be {' or '.join(map(str, namesakes))}, and so has a row of its own"
                report.warn("ambiguous-name", message, place(shared[0]), "spell the name out, or delete the row")
    if groups:
        report.note("groups-skipped", f"organisations have no row: {', '.join(sorted(groups))}")
    return sorted(rows, key=lambda row: (fold(row.name.surname), fold(row.name.given), str(row.name)))


def _is_organisation(name: Name) -> bool:
    """A name that is not divided is a person's only as one plain word: "Suharto", but not "MossLab" or "UNEP"."""
    literal = name.literal
    return (
        is_group(name) or bool(_ORGANISATION.search(str(name))) or " " in literal or literal[1:] != literal[1:].lower()
    )


def nsf_table(rows: Iterable[Coauthor], as_of: datetime.date) -> list[Sequence[str | datetime.date]]:
    """The form's cells. Its last column takes whole dates, so one that is known in part is the last day it can be."""

    def active(date: PartialDate | None) -> str | datetime.date:
        return min(last_day(date), as_of) if date else ""

    return [
        HEADER,
        *(("A:", last_first(row.name), row.affiliation, row.email, active(row.last_active)) for row in rows),
    ]


def last_first(name: Name) -> str:
    """The form's "last name, first name, middle initial"."""
    words = name.given.replace(".", ". ").replace(". -", ".-").split()
    if not spelled_out(name):  # "AN" and "A N" are "A. N."
        words = [part for word in words for part in (word if word.isalpha() else [word])]
    words = [f"{word.upper()}." if len(word) == 1 and word.lower().islower() else word for word in words]
    if words and not words[0].endswith("."):  # "J. Alan" is known as Alan.
        words[1:] = [f"{word[0]}." if word.istitle() and word.isalpha() else word for word in words[1:]]
    return ", ".join(filter(None, (name.surname, " ".join(words), name.suffix)))


def _recent_works(works: Sequence[Work], report: Report, months: int, as_of: datetime.date, software: bool) -> set[int]:
    since, until = last_months(months, as_of)
    recent, programs = set(), 0
    for index, work in enumerate(works):
        if work.type is WorkType.SOFTWARE and not software:
            programs += in_period(work, since, until)
            continue
        if not in_period(work, since, until if work.year else None):
            if not work.year and len(work.authors) > 1:
                report_undated([work], report)
            continue
        recent.add(index)
        if work.authors_cut_at is not None:
            hint = "merge with a source that has the whole list"
            report.warn("authors-missing", f"{mention(work)} does not name all of its authors", place(work), hint)
    if programs:
        report.note("software-skipped", f"software is left out ({programs} of the works)", hint="give --software")
    if unnamed := sum(not (works[index].authors or works[index].editors) for index in recent):
        hint = "merge with a source that has them; ORCID's summaries do not"
        report.warn("authors-missing", f"no authors are named in {unnamed} of the works of the period", hint=hint)
    return recent


def _owners(record: Record, me: Sequence[Name], report: Report) -> list[Name]:
    names = [*me, *filter(None, [record.person.name]), *record.person.other_names]
    people = (person.name for work in record.works for person in work.authors or work.editors)
    if any(same_person(person, name) for person in people for name in names):
        return names
    if not me and (shared := most_shared_name(record.works)):
        report.note("owner-guessed", f"{shared} is left out, as the owner", hint="name another with --me")
        return [shared]
    report.warn("no-owner", "the owner is not among the authors, or not known, so nobody is left out", hint="give --me")
    return names


def _others(work: Work, owners: Sequence[Name], orcid: str) -> list[Contributor]:
    """The work's authors, or the editors of an edited book, less the owner. A second "Y. Wang" is somebody else."""
    people = [person for person in work.authors or work.editors if str(person.name).lower() not in ("", *_NOBODY)]
    if orcid and any(person.orcid == orcid for person in people):
        return [person for person in people if person.orcid != orcid]
    own = set()
    for owner in owners:
        fitting = [index for index, person in enumerate(people) if same_person(person.name, owner)]
        own.update(sorted(fitting, key=lambda index: fullness(people[index].name))[-1:])
    return [person for index, person in enumerate(people) if index not in own]


def _unite(lists: Sequence[Sequence[Contributor]]) -> list[tuple[_Person, list[Name]]]:
    """The people behind the spellings, each with the others whom they may be."""
    spellings: dict[tuple[Name, str], _Person] = {}
    for index, authors in enumerate(lists):
        for author in authors:
            spelling = spellings.setdefault((author.name, author.orcid), _Person([author.name], author.orcid))
            spelling.appearances[index] = author
    people: list[tuple[_Person, list[Name]]] = []
    known: defaultdict[str, list[_Person]] = defaultdict(list)
    for spelling in sorted(spellings.values(), key=lambda one: (bool(one.orcid), fullness(one.names[0])), reverse=True):
        keys = sorted(name_keys(spelling.names[0]))
        fitting = known[spelling.orcid][:1] if spelling.orcid else []
        if not fitting:
            near = dict.fromkeys(person for key in keys for person in known[key][-_NAMESAKES:])
            fitting = [person for person in near if _may_be(spelling, person)]
        # "Y Wang" is the "Y. Wang" who could not be told from Yi and Yu, and not a further doubt.
        fitting = [person for person in fitting if _plain(person.names[0]) == _plain(spelling.names[0])][:1] or fitting
        if len(fitting) == 1:
            person = fitting[0]
            person.names += spelling.names
            person.appearances |= spelling.appearances
        else:
            person = spelling
            people.append((person, [other.names[0] for other in fitting]))
        for key in filter(None, (*keys, spelling.orcid)):
            known[key].append(person)
    return people


def _may_be(spelling: _Person, person: _Person) -> bool:
    if spelling.orcid and person.orcid:
        return False
    fits = all(same_person(spelling.names[0], name) for name in person.names)
    return fits and spelling.appearances.keys().isdisjoint(person.appearances.keys())


def _plain(name: Name) -> str:
    return "".join(filter(str.isalpha, fold(str(name))))


def _best_name(names: Sequence[Name]) -> Name:
    """The fullest spelling, with the accents and middle initials that only others give."""
    best = max(names, key=lambda name: (fullness(name), -len(name.given)))
    accented = (name for name in names if not name.family.isascii() and not name.family.isupper())
    other = next(accented, None) if best.family.isascii() else None
    if other and same_person(Name(family=other.family), Name(family=best.family)):
        best = replace(best, family=other.family)
    if best.given.isalpha() and spelled_out(best):
        for name in names:
            initials = re.findall(r"\w", name.given) if not spelled_out(name) and "-" not in name.given else []
            if len(initials) > 1 and fold(initials[1]) not in fold(best.given[1:]):  # "R. L." may stand for "Ruolan".
                return replace(best, given=" ".join((best.given, *(f"{letter.upper()}." for letter in initials[1:]))))
    return best


def _row(name: Name, person: _Person, shared: Sequence[Work], works: Sequence[Work]) -> Coauthor:
    latest_first = sorted(person.appearances, key=lambda index: recency(works[index]), reverse=True)
    stated = next(filter(None, (person.appearances[index].affiliation for index in latest_first)), "")
    email = _EMAIL.search(stated)
    latest = max(shared, key=recency)
    date = latest.issued if latest.year else None
    return Coauthor(
        name=name,
        affiliation=_EMAIL.sub("", stated).strip(" .,;") if email else stated,
        email=email[1] if email else "",
        last_active=date and PartialDate(year=date.year, month=date.month, day=date.day),
    )
