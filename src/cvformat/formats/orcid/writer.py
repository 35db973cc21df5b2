"""A record as ORCID 3.0 XML: one `record:record` with summaries, or `bulk:bulk` documents of full works."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

from cvformat.formats import bibtex
from cvformat.formats.keys import citation_keys
from cvformat.formats.orcid import person_writer, rules
from cvformat.formats.orcid.elements import Content, build, date_content, identifiers_content, orcid_content, serialize
from cvformat.formats.orcid.values import Problem, Subject, Tally, as_uri, one_line, xml_safe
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
_BAD_ID = Problem("an ORCID iD whose check digit is wrong is left out", "correct the iD")
_SUMMARY_ONLY = Problem(
    "a record holds summaries of works, without authors, volume or pages",
    "use --to orcid-works for full works",
    warns=False,
)
_PRIVATE = Problem("notes, paths and fields of another format may be private, and stay out", warns=False)


def write_record(record: Record, report: Report, *, emails: bool = False) -> str:
    """The person, their activities and summaries of their works. E-mail addresses go in only with `emails`."""
    tally, person = Tally(), record.person
    content = {
        "common:orcid-identifier": _checked_id(person.orcid, Subject(tally, person.orcid)),
        "person:person": person_writer.details(person, tally, emails=emails),
    }
    sections = person_writer.activities(person, tally)
    if works := tally.titled(record.works):
        sections["works"] = {"group": list(map(_group, works, identifiers(works), map(tally.writes, works)))}
    document = build("record", _RECORD_PREFIXES, content | {"activities:activities-summary": sections or None})
    rules.check([document], tally)
    tally.tell(report)
    return serialize(document)


def write_works(record: Record, report: Report) -> list[str]:
    """The works in full, in as many bulks as the API's limit makes necessary, and never fewer than one."""
    tally = Tally()
    works = tally.titled(record.works)
    items = [
        _work(replace(work, key=key), ids, record.person, tally.writes(work))
        for work, key, ids in zip(works, citation_keys(works, report), identifiers(works), strict=True)
    ]
    starts = range(0, len(works) or 1, BULK_SIZE)
    bulks = [build("bulk", "bulk common work", {"work:work": items[start : start + BULK_SIZE]}) for start in starts]
    rules.check(bulks, tally)
    tally.tell(report)
    return list(map(serialize, bulks))


def _checked_id(text: str, item: Subject) -> Content | None:
    orcid = find_orcid(text)
    if text and not (orcid and orcid.isascii()):
        item.has(_BAD_ID)
        return None
    return orcid_content(orcid)


def _group(work: Work, ids: list[Identifier], item: Subject) -> Content:
    summary = {
        "title": _title(work, item),
        "common:external-ids": identifiers_content(ids),
        "common:url": item.url(work.url),
        "type": orcid_type(work),
        "common:publication-date": date_content(item.date(work.issued)),
        "journal-title": item.text(journal_title(work), 1000),
    }
    if work.authors or work.volume or work.pages:
        item.has(_SUMMARY_ONLY)
    own = identifiers_content(identifier for identifier in ids if identifier.relationship == "self")
    return {"common:external-ids": own, "work:work-summary": summary}


def _work(work: Work, ids: list[Identifier], owner: Person, item: Subject) -> Content:
    return {
        "title": _title(work, item),
        "journal-title": item.text(journal_title(work), 1000),
        "short-description": item.text(work.abstract, 5000),
        "citation": {"citation-type": "bibtex", "citation-value": _citation(work, item)},
        "type": orcid_type(work),
        "common:publication-date": date_content(item.date(work.issued)),
        "common:external-ids": identifiers_content(ids),
        "common:url": item.url(work.url),
        "contributors": _contributors(work, owner, item),
        "common:language-code": _language(work.language),
        "common:country": next((value for name, value in _own_extras(work) if name == "country"), ""),
    }


def _own_extras(work: Work) -> Iterator[tuple[str, str]]:
    return ((extra.name, one_line(extra.raw)) for extra in work.extras if extra.format == FORMAT)


def _title(work: Work, item: Subject) -> Content:
    translations = (
        {"#text": item.text(value, 1000), "@language-code": one_line(name.removeprefix(TRANSLATED_TITLE))}
        for name, value in _own_extras(work)
        if name.startswith(TRANSLATED_TITLE) and value
    )
    return {"common:title": item.text(work.title, 1000), "common:translated-title": next(translations, None)}


def _citation(work: Work, item: Subject) -> str:
    """The work as BibTeX. ORCID shows no note, so its owner would never see that one had become public."""
    links = tuple(link for link in work.links if as_uri(link.url))
    if work.note or links != work.links or any(extra.format != FORMAT for extra in work.extras):
        item.has(_PRIVATE)
    shown = replace(public(work), extras=(), note=Text(), links=links, url=work.url if as_uri(work.url) else "")
    return xml_safe(bibtex.write_entry(shown))


def _language(language: str) -> str:
    """ORCID's code for a language tag, or "". The citation keeps a language that ORCID has no code for."""
    base = language.partition("-")[0]
    code = LANGUAGE_SPELLINGS.get(language) or LANGUAGE_SPELLINGS.get(base, base)
    return code if code in LANGUAGES else ""


def _contributors(work: Work, owner: Person, item: Subject) -> Content | None:
    author_role = "co-inventor" if work.type is WorkType.PATENT else "author"
    groups = ((author_role, work.authors), ("editor", work.editors), ("chair-or-translator", work.translators))
    people = [(role, one) for role, group in groups for one in group if one_line(one.name)]
    own = _owner_among([one for _, one in people], owner)
    contributors = [
        {
            "common:contributor-orcid": _checked_id(one.orcid or (owner.orcid if one is own else ""), item),
            "credit-name": item.text(one.name, 150),
            "contributor-attributes": {"contributor-sequence": sequence, "contributor-role": role},
        }
        for (role, one), sequence in zip(people, chain(["first"], repeat("additional")), strict=False)
    ]
    return {"contributor": contributors} if people else None


def _owner_among(people: Sequence[Contributor], owner: Person) -> Contributor | None:
    """The one contributor who can be the owner. Between two "J. Li", the iD goes to neither."""
    if not (owner.name and owner.orcid):
        return None
    matches = [one for one in people if any(same_person(one.name, name) for name in (owner.name, *owner.other_names))]
    return matches[0] if len(matches) == 1 else None
