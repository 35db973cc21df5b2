"""The stages of reading a CV, in a row: document, outline, readings, works."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from cvformat.documents.document import Document
from cvformat.extract.fields.boundaries import with_best_cuts
from cvformat.extract.fields.reader import read_fields, work_probability
from cvformat.extract.fields.reading import Reading
from cvformat.extract.person import find_name
from cvformat.extract.references import LONGEST_ENTRY
from cvformat.extract.structure.entry import CATEGORIES, Entry
from cvformat.extract.structure.outline import Outline, outline
from cvformat.extract.works.assemble import assemble
from cvformat.extract.works.bibliographies import BIBTEX_ENTRY, cited_works, shown_works
from cvformat.extract.works.owner import usual_author
from cvformat.extract.works.remarks import legend_in
from cvformat.extract.works.review import is_doubtful, reasons_in_list, review_reasons
from cvformat.extract.works.single_work import read_single_work
from cvformat.extract.works.skipped import is_kept, report_skipped
from cvformat.model import Mark, Name, Person, Record, Report, Work, WorkType

SecondReader = Callable[[Document, Outline, list[Reading], Name | None], list[Reading]]
_WORTH_READING = 0.01  # An entry's words are read if its place gives it at least this probability of being wanted.


def read_cv(
    document: Document,
    report: Report,
    *,
    me: Sequence[Name] = (),
    talks: bool = False,
    details: bool = True,
    second: SecondReader | None = None,
) -> Record:
    """The owner and the works of a CV.

    `me` names the owner, `talks` keeps talks and posters, and without `details` the owner is only a name.
    `second` gets the readings, and gives those that count in their place.
    """
    owner = me[0] if me else find_name(document)
    found = outline(document, owner)
    readings = _readings(found, owner, talks, [])
    if (settled := with_best_cuts(found, readings, owner)) is not found:
        found, readings = settled, _readings(settled, owner, talks, readings)
    for entry in found.entries:
        if len(entry.text) > LONGEST_ENTRY:
            message = f"only the first {LONGEST_ENTRY:,} characters of this entry were read"
            report.warn("limit", message, entry.at, "put an empty line between entries")
    readings = second(document, found, readings, owner) if second else readings
    published = [reading for reading in readings if is_kept(reading, talks=False)]
    if len(published) < 3 and (work := read_single_work(document)):
        return Record(works=(work,))
    cited = cited_works(document, report)
    owner = owner or usual_author(published, cited)
    if not owner and (unsigned := next((each for each in published if each.coauthors_only), None)):
        report.warn(
            "no-owner", "some works name only co-authors, and the owner is not known", unsigned.entry.at, "give --me"
        )
    typed = _works([reading for reading in readings if is_kept(reading, talks=talks)], owner, report)
    report_skipped(found, readings, report, talks=talks)
    works = typed + cited or shown_works(document, report)
    legend = [mark for line in document.lines if len(line.text) < 300 for mark in legend_in(line.text.plain)]
    person = Person(name=owner)
    if details:
        from cvformat.extract.person.reading import read_person  # Most outputs need not wait for its patterns.

        person = read_person(document, found, owner, report, [each for each in readings if each.review is not None])
    return Record(person=person, works=tuple(_with_legend(work, legend) for work in works))


def _readings(found: Outline, owner: Name | None, talks: bool, earlier: list[Reading]) -> list[Reading]:
    """Those of the entries that may be wanted. An earlier reading stands where its entry has not changed."""
    known = {(each.entry.cells, each.entry.headings, each.entry.year_above): each for each in earlier}
    readings = []
    for entries in found.lists:
        kept = [known.get((entry.cells, entry.headings, entry.year_above)) for entry in entries]
        wanted = [not old and _may_be_wanted(entry, talks) for entry, old in zip(entries, kept, strict=True)]
        readings += [replace(old, entry=entry) for entry, old in zip(entries, kept, strict=True) if old]
        if any(wanted):
            readings += read_fields([replace(each, text=each.text[:LONGEST_ENTRY]) for each in entries], owner, wanted)
    return sorted(readings, key=lambda reading: reading.entry.cells)


def _may_be_wanted(entry: Entry, talks: bool) -> bool:
    kinds = (WorkType.SOFTWARE, WorkType.DATASET, WorkType.SPEECH)[: 2 + talks]
    chance = work_probability(entry) + sum(entry.categories[CATEGORIES.index(kind)] for kind in kinds)
    return chance >= _WORTH_READING and not BIBTEX_ENTRY.match(entry.text.plain)


def _works(readings: list[Reading], owner: Name | None, report: Report) -> list[Work]:
    works: list[Work] = []
    for _, listed in groupby(readings, lambda reading: reading.entry.headings):
        kept, start = list(listed), len(works)
        for reading in kept:
            works.append(assemble(reading, owner, works[-1].authors if works else ()))
        works[start:] = [
            replace(work, review=review_reasons(reading, work) + lacks)
            for reading, work, lacks in zip(kept, works[start:], reasons_in_list(works[start:]), strict=True)
        ]
        if is_doubtful(kept, works[start:]):
            under = f" under {kept[0].entry.section!r}" if kept[0].entry.section else ""
            message = f"most of the {len(kept)} works{under} are doubtful: the layout may be misread"
            report.warn("doubtful-list", message, kept[0].entry.at, "look them over with 'cvformat review'")
    return works


def _with_legend(work: Work, legend: list[Mark]) -> Work:
    """The work with what the entry, or else the rest of the CV, says that its authors' marks mean."""
    used = {mark for author in work.authors for mark in author.marks}
    known = {mark.symbol: mark for mark in reversed((*work.legend, *legend)) if mark.symbol in used}
    return replace(work, legend=tuple(known[symbol] for symbol in sorted(known))) if used or work.legend else work
