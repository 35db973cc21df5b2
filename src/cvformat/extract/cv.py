"""The stages of reading a CV, in a row."""

from collections.abc import Sequence
from dataclasses import replace

from cvformat.documents.document import Document
from cvformat.extract.assemble import Context, assemble
from cvformat.extract.bibliographies import BIBTEX_ENTRY, cited_works, shown_works
from cvformat.extract.entries import Entry, split_entries
from cvformat.extract.layout import infer_layout
from cvformat.extract.mending import mended
from cvformat.extract.person import find_name, read_person
from cvformat.extract.remarks import legend_in
from cvformat.extract.review import reasons_in_list, review_reasons
from cvformat.extract.screening import may_hold_works, note_skipped, screened
from cvformat.extract.sections import Kind, Section, split_sections
from cvformat.extract.single_work import read_single_work
from cvformat.extract.tagger import LONGEST_ENTRY, tag_again
from cvformat.extract.usual_author import usual_author
from cvformat.extract.work_types import like_their_list
from cvformat.model import Location, Mark, Name, Person, Record, Report, Work, WorkType


def read_cv(
    document: Document, report: Report, *, me: Sequence[Name] = (), talks: bool = False, details: bool = True
) -> Record:
    """The owner and the works of a CV.

    `me` names the owner, `talks` keeps talks and posters, and without `details` the owner is only a name.
    """
    if work := read_single_work(document):
        return Record(works=(work,))
    sections = split_sections(document)
    lists = [(section, _entries(section, report)) for section in sections if may_hold_works(section)]
    cited = cited_works(document, report)
    owner = (me[0] if me else find_name(document)) or usual_author(lists, cited)
    read = [(section, entries) for section, entries in lists if talks or section.kind is not Kind.TALKS]
    typed = screened([(section, _read_list(section, entries, owner)) for section, entries in read], owner, report)
    typed = [work for work in typed if not BIBTEX_ENTRY.match(work.origins[0].text)]
    works = typed + cited or shown_works(document, report)
    if not talks:
        count = sum(len(entries) for section, entries in lists if section.kind is Kind.TALKS)
        works = _without_talks(works, count, document, report)
    legend = [mark for line in document.lines if len(line.text) < 300 for mark in legend_in(line.text.plain)]
    person = read_person(document, owner, report, sections) if details else Person(name=owner)
    return Record(person=person, works=tuple(_with_legend(work, legend) for work in works))


def _entries(section: Section, report: Report) -> list[Entry]:
    entries, outside = split_entries(section.lines)
    for row in outside:
        note_skipped(row.text.plain, row.line.at, section, report)
    for entry in entries:
        if len(entry.tagged.text) == LONGEST_ENTRY:
            message = f"only the first {LONGEST_ENTRY:,} characters of this entry were read"
            report.warn("limit", message, entry.line.at, "put an empty line between entries")
    return entries


def _without_talks(works: list[Work], unread: int, document: Document, report: Report) -> list[Work]:
    kept = [work for work in works if work.type is not WorkType.SPEECH]
    if count := unread + len(works) - len(kept):
        passed = "1 talk or poster was" if count == 1 else f"{count} talks and posters were"
        at = Location(file=document.lines[0].at.file)
        report.note("talks-skipped", f"{passed} passed over", at, "keep them with --talks")
    return kept


def _read_list(section: Section, entries: list[Entry], owner: Name | None) -> list[Work]:
    types = section.meaning.types
    layout = infer_layout(
        [entry.tagged for entry in entries], owner.family if owner else "", types[0] if len(types) == 1 else ""
    )
    works = []
    for entry, retagged in zip(entries, tag_again([entry.tagged for entry in entries], layout), strict=True):
        tagged = mended(retagged, layout)
        context = Context(
            at=entry.line.at,
            section=section.heading,
            heading=section.meaning,
            margin=entry.margin,
            details=entry.details,
            owner=owner,
            in_cv=True,
        )
        work = assemble(tagged, context)
        works.append(replace(work, review=review_reasons(work, tagged, context)))
    doubts = reasons_in_list(works, [entry.confidence for entry in entries], owner)
    works = [
        replace(work, review=tuple(dict.fromkeys(work.review + more))) for work, more in zip(works, doubts, strict=True)
    ]
    return like_their_list(works, section.meaning)


def _with_legend(work: Work, legend: list[Mark]) -> Work:
    """The work with what the entry, or else the rest of the CV, says that its authors' marks mean."""
    used = {mark for author in work.authors for mark in author.marks}
    known = {mark.symbol: mark for mark in reversed((*work.legend, *legend)) if mark.symbol in used}
    return replace(work, legend=tuple(known[symbol] for symbol in sorted(known))) if used or work.legend else work
