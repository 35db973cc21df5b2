"""One list from several, with one work for each real work."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from cvformat.model import Person, Record, Report
from cvformat.normalize.matching import same_person, spelled_out
from cvformat.ops.differences import conflicts
from cvformat.ops.groups import Group, group_works
from cvformat.ops.mentions import cite, place
from cvformat.ops.titles import Likeness, compare_titles


def merge(records: Iterable[Record], report: Report, *, keep_preprints: bool = False) -> Record:
    """The works of all records, each once, in the order in which they first appear. Earlier records win conflicts."""
    records = tuple(records)
    groups, near_misses = group_works([record.works for record in records], keep_preprints=keep_preprints)
    for group in groups:
        if len(group.entries) > 1:
            _report_group(group, report)
    told = set()
    for first, second, reason in near_misses:
        if id(second) not in told:  # A talk given ten times is nine notes, not forty-five.
            told.add(id(second))
            other = f"the entry at {place(first)}" if str(place(first)) else "an entry like it"
            report.note("kept-apart", f"{cite(second)} is not merged with {other}: {reason}", place(second))
    return Record(
        person=_merge_people([record.person for record in records]),
        works=tuple(group.profile.work for group in groups),
    )


def _report_group(group: Group, report: Report) -> None:
    merged = group.profile
    others = [entry.profile for entry in group.entries]
    lead = min(others, key=lambda entry: entry.early)
    others = [entry for entry in others if entry is not lead]
    places = ", ".join(
        f"{'the preprint' if entry.early and not lead.early else 'the entry'} at {at}"
        for entry in others
        if (at := str(place(entry.work)))
    )
    message = f"{cite(merged.work)} is merged with {places or f'{len(others)} more of its entries'}"
    rivals = [entry for entry in others if entry.early == lead.early]
    if overruled := dict.fromkeys(name for entry in rivals for name in conflicts(merged.work, entry.work)):
        message += f", and keeps its own {', '.join(overruled)}"
    titled = (entry for entry in rivals if entry.title.letters)
    if any(compare_titles(merged.title, entry.title) <= Likeness.DOUBTFUL for entry in titled):
        hint = "the titles differ: if these are two works, give each its own DOI"
        report.warn("doubtful-merge", message, place(lead.work), hint)
    elif overruled:
        report.note("merge-conflict", message, place(lead.work))
    else:
        report.note("merged", message, place(lead.work))


def _merge_people(people: Sequence[Person]) -> Person:
    """The one person that all records describe. The list of a department has no owner."""
    names = list(dict.fromkeys(person.name for person in people if person.name))
    orcids = {person.orcid for person in people if person.orcid}
    identified = len(orcids) == 1 and all(person.orcid for person in people if person.name)
    fullest = max(names, key=spelled_out, default=None)
    aliases = [fullest, *(name for person in people for name in person.other_names)]
    known = all(any(alias and (alias == name or same_person(alias, name)) for alias in aliases) for name in names)
    if len(orcids) > 1 or not (identified or known):
        return Person()
    merged = Person(name=names[0] if names and spelled_out(names[0]) else fullest)
    for person in people:
        gaps = {field.name for field in fields(Person) if not getattr(merged, field.name)}
        merged = replace(merged, **{name: getattr(person, name) for name in gaps})
    return merged
