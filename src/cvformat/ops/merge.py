"""One list from several, with one work for each real work."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace

from cvformat.model import Person, Record, Report, Work
from cvformat.normalize.matching import same_person, spelled_out
from cvformat.ops.combine import in_order_of_trust
from cvformat.ops.differences import conflicts
from cvformat.ops.groups import Group, group_works
from cvformat.ops.mentions import mention, place
from cvformat.ops.titles import Likeness, compare_titles

# Where a list keeps a work says nothing about the work, and most formats have no place for it.
_TOLD = tuple(field.name for field in fields(Work) if field.compare and field.name not in ("key", "section", "legend"))


def merge(records: Iterable[Record], report: Report, *, keep_preprints: bool = False) -> Record:
    """The works of all records, each once, in the order in which they first appear. Earlier records win conflicts."""
    records = tuple(records)
    groups, near_misses = group_works([record.works for record in records], keep_preprints=keep_preprints)
    for group in groups:
        _report_group(group, report)
    # Of the works that the first record had, nothing is said that was not said when it was made.
    told = {id(group.profile.work) for group in groups if records[1:] and any(e.source == 0 for e in group.entries)}
    for first, second, reason in near_misses:
        if id(second) not in told:  # A talk given ten times is nine notes, not forty-five.
            told.add(id(second))
            other = f"the entry at {place(first)}" if str(place(first)) else "an entry like it"
            report.note("kept-apart", f"{mention(second)} is not merged with {other}: {reason}", place(second))
    return Record(
        person=_merge_people([record.person for record in records]),
        works=tuple(group.profile.work for group in groups),
    )


def _report_group(group: Group, report: Report) -> None:
    """What becomes of the first record is `added` or `changed`. What leaves it as it was is `merged`."""
    merged, own = group.profile, [entry.profile.work for entry in group.entries if entry.source == 0]
    lead, *others = in_order_of_trust([entry.profile for entry in group.entries])
    name, at = mention(merged.work), place(lead.work)
    if not others:
        if not own:
            report.note("added", f"{name} is added", at)
        return
    places = ", ".join(
        f"{'the preprint' if entry.early and not lead.early else 'the entry'} at {where}"
        for entry in others
        if (where := str(place(entry.work)))
    )
    message = f"{name} is {'' if own else 'added, '}merged with {places or f'{len(others)} more of its entries'}"
    if changed := [field for field in _TOLD if own and _differs(own[0], merged.work, field)]:
        message += f", which changes its {', '.join(changed)}"
    rivals = [entry for entry in others if entry.early == lead.early]
    if overruled := dict.fromkeys(field for entry in rivals for field in conflicts(merged.work, entry.work)):
        message += f", and keeps its own {', '.join(overruled)}"
    if not own:
        report.note("added", message, at)
    elif changed or own[1:]:
        report.note("changed", message, at)
    elif overruled:
        report.note("merge-conflict", message, at)
    else:
        report.note("merged", message, at)
    titled = (entry for entry in rivals if entry.title.letters)
    if unlike := next((e for e in titled if compare_titles(merged.title, e.title) <= Likeness.DOUBTFUL), None):
        hint = "if these are two works, give each its own DOI or pages"
        report.warn("doubtful-merge", f"{name} is merged with {mention(unlike.work)}, whose title differs", at, hint)


def _differs(own: Work, merged: Work, field: str) -> bool:
    if field == "extras":  # Those of a third format may be dropped in writing, and would then be new each time.
        formats = {"bibtex", *(extra.format for extra in own.extras)}
        return any(extra.format in formats and extra.name != "@type" for extra in {*merged.extras} - {*own.extras})
    return bool(getattr(own, field) != getattr(merged, field))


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
