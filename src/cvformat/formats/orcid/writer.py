"""A record as ORCID 3.0 XML: one `record:record` with summaries, or `bulk:bulk` documents of full works."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cvformat.formats import bibtex
from cvformat.formats.keys import citation_keys
from cvformat.formats.orcid import rules
from cvformat.formats.orcid.elements import (
    Element,
    add,
    add_date,
    add_identifiers,
    add_orcid,
    add_text,
    root,
    serialize,
)
from cvformat.formats.orcid.person_writer import add_activities, add_person
from cvformat.formats.orcid.tally import Problem, Subject, Tally
from cvformat.formats.orcid.values import NO_TITLE, as_uri, date_parts, fitted, item_of, one_line, web_address, xml_safe
from cvformat.formats.orcid.vocabulary import BULK_SIZE, LANGUAGE_SPELLINGS, LANGUAGES
from cvformat.formats.orcid.works import FORMAT, TRANSLATED_TITLE, Identifier, identifiers, journal_title, orcid_type
from cvformat.formats.private import public
from cvformat.model import Contributor, Person, Record, Report, Text, Work, WorkType
from cvformat.normalize.identifiers import find_orcid
from cvformat.normalize.matching import same_person

_RECORD_PREFIXES = (
    "record common person personal-details other-name researcher-url email activities distinction education "
    "employment funding invited-position membership qualification service work"
)
_BAD_ID = Problem("orcid-left-out", "an ORCID iD whose check digit is wrong is left out", "correct the iD")
_SUMMARY_ONLY = Problem(
    "orcid-left-out",
    "a record holds summaries of works, without authors, volume or pages",
    "use --to orcid-works for full works",
    warns=False,
)
_PRIVATE = Problem(
    "orcid-left-out", "notes, paths and fields of another format may be private, and stay out", warns=False
)


def write_record(record: Record, report: Report, *, emails: bool = False) -> str:
    """The person, their activities and summaries of their works. E-mail addresses go in only with `emails`."""
    tally, person = Tally(), record.person
    document = root("record:record", _RECORD_PREFIXES)
    if orcid := _checked_id(person.orcid, Subject(person.orcid), tally):
        add_orcid(document, "common:orcid-identifier", orcid)
    if person.name or person.other_names or person.links or (emails and person.emails):
        add_person(document, person, tally, emails=emails)
    activities = add(document, "activities:activities-summary")
    items = add_activities(activities, person, tally) | _add_summaries(activities, _titled(record.works, tally), tally)
    if not items:
        document.remove(activities)
    rules.check([document], items, tally)
    tally.tell(report)
    return serialize(document)


def write_works(record: Record, report: Report) -> list[str]:
    """The works in full, in as many bulks as the API's limit makes necessary, and never fewer than one."""
    tally = Tally()
    works = _titled(record.works, tally)
    bulks = [root("bulk:bulk", "bulk common work") for _ in range(0, len(works) or 1, BULK_SIZE)]
    items: dict[Element, Subject] = {}
    for index, (work, key, ids) in enumerate(zip(works, citation_keys(works, report), identifiers(works), strict=True)):
        element, item = add(bulks[index // BULK_SIZE], "work:work"), item_of(work)
        _fill_work(element, replace(work, key=key), ids, record.person, item, tally)
        items[element] = item
    rules.check(bulks, items, tally)
    tally.tell(report)
    return list(map(serialize, bulks))


def _titled(works: Sequence[Work], tally: Tally) -> list[Work]:
    for work in works:
        if not one_line(work.title):
            tally.add(NO_TITLE, item_of(work))
    return [work for work in works if one_line(work.title)]


def _checked_id(text: str, item: Subject, tally: Tally) -> str:
    orcid = find_orcid(text)
    if text and not (orcid and orcid.isascii()):
        tally.add(_BAD_ID, item)
        return ""
    return orcid


def _add_summaries(activities: Element, works: Sequence[Work], tally: Tally) -> dict[Element, Subject]:
    written: dict[Element, Subject] = {}
    section = add(activities, "activities:works") if works else activities
    for work, ids in zip(works, identifiers(works), strict=True):
        group, item = add(section, "activities:group"), item_of(work)
        add_identifiers(group, (identifier for identifier in ids if identifier.relationship == "self"))
        summary = add(group, "work:work-summary")
        _add_title(summary, work, item, tally)
        add_identifiers(summary, ids)
        add_text(summary, "common:url", web_address(work.url, item, tally))
        add_text(summary, "work:type", orcid_type(work))
        add_date(summary, "common:publication-date", date_parts(work.issued, item, tally))
        add_text(summary, "work:journal-title", fitted(journal_title(work), 1000, item, tally))
        if work.authors or work.volume or work.pages:
            tally.add(_SUMMARY_ONLY, item)
        written[summary] = item
    return written


def _fill_work(element: Element, work: Work, ids: list[Identifier], owner: Person, item: Subject, tally: Tally) -> None:
    _add_title(element, work, item, tally)
    add_text(element, "work:journal-title", fitted(journal_title(work), 1000, item, tally))
    add_text(element, "work:short-description", fitted(work.abstract, 5000, item, tally))
    citation = add(element, "work:citation")
    add_text(citation, "work:citation-type", "bibtex")
    add_text(citation, "work:citation-value", _citation(work, item, tally))
    add_text(element, "work:type", orcid_type(work))
    add_date(element, "common:publication-date", date_parts(work.issued, item, tally))
    add_identifiers(element, ids)
    add_text(element, "common:url", web_address(work.url, item, tally))
    _add_contributors(element, work, owner, item, tally)
    add_text(element, "common:language-code", _language(work.language))
    add_text(element, "common:country", next((value for name, value in _own_extras(work) if name == "country"), ""))


def _own_extras(work: Work) -> Iterator[tuple[str, str]]:
    return ((extra.name, one_line(extra.raw)) for extra in work.extras if extra.format == FORMAT)


def _add_title(parent: Element, work: Work, item: Subject, tally: Tally) -> None:
    title = add(parent, "work:title")
    add_text(title, "common:title", fitted(work.title, 1000, item, tally))
    for name, value in _own_extras(work):
        if name.startswith(TRANSLATED_TITLE) and value:
            add_text(title, "common:translated-title", fitted(value, 1000, item, tally))
            title[-1].set("language-code", one_line(name.removeprefix(TRANSLATED_TITLE)))
            break


def _citation(work: Work, item: Subject, tally: Tally) -> str:
    """The work as BibTeX. ORCID shows no note, so its owner would never see that one had become public."""
    links = tuple(link for link in work.links if as_uri(link.url))
    if work.note or links != work.links or any(extra.format != FORMAT for extra in work.extras):
        tally.add(_PRIVATE, item)
    shown = replace(public(work), extras=(), note=Text(), links=links, url=work.url if as_uri(work.url) else "")
    return xml_safe(bibtex.write_entry(shown))


def _language(language: str) -> str:
    """ORCID's code for a language tag, or "". The citation keeps a language that ORCID has no code for."""
    base = language.partition("-")[0]
    code = LANGUAGE_SPELLINGS.get(language) or LANGUAGE_SPELLINGS.get(base, base)
    return code if code in LANGUAGES else ""


def _add_contributors(parent: Element, work: Work, owner: Person, item: Subject, tally: Tally) -> None:
    author_role = "co-inventor" if work.type is WorkType.PATENT else "author"
    groups = ((author_role, work.authors), ("editor", work.editors), ("chair-or-translator", work.translators))
    people = [(role, one) for role, group in groups for one in group if one_line(one.name)]
    if not people:
        return
    own = _owner_among([one for _, one in people], owner)
    contributors = add(parent, "work:contributors")
    for index, (role, one) in enumerate(people):
        element = add(contributors, "work:contributor")
        if orcid := _checked_id(one.orcid or (owner.orcid if one is own else ""), item, tally):
            add_orcid(element, "common:contributor-orcid", orcid)
        add_text(element, "work:credit-name", fitted(one.name, 150, item, tally))
        attributes = add(element, "work:contributor-attributes")
        add_text(attributes, "work:contributor-sequence", "additional" if index else "first")
        add_text(attributes, "work:contributor-role", role)


def _owner_among(people: Sequence[Contributor], owner: Person) -> Contributor | None:
    """The one contributor who can be the owner. Between two "J. Li", the iD goes to neither."""
    if not (owner.name and owner.orcid):
        return None
    matches = [one for one in people if any(same_person(one.name, name) for name in (owner.name, *owner.other_names))]
    return matches[0] if len(matches) == 1 else None
