"""The stages of reading a CV, in a row."""

from collections.abc import Sequence
from dataclasses import replace

from cvformat.documents.document import Document
from cvformat.extract.assemble import Context, assemble
from cvformat.extract.entries import Entry, split_entries
from cvformat.extract.layout import UNKNOWN, infer_layout
from cvformat.extract.person import find_name, read_person
from cvformat.extract.remarks import legend_in
from cvformat.extract.review import review_reasons
from cvformat.extract.screening import may_hold_works, works_among
from cvformat.extract.sections import Kind, Section, split_sections
from cvformat.extract.single_work import read_single_work
from cvformat.extract.tagger import Tagged, tag
from cvformat.model import Mark, Name, Record, Report, Work, WorkType
from cvformat.normalize.matching import most_shared_name


def read_cv(document: Document, report: Report, *, me: Sequence[Name] = (), talks: bool = False) -> Record:
    """The owner and the works of a CV. `me` names the owner, and `talks` keeps talks and posters."""
    if work := read_single_work(document):
        return Record(works=(work,))
    sections, lists = split_sections(document), []
    for section in filter(may_hold_works, sections):
        entries, skipped = split_entries(section)
        lists.append((section, [(entry, tag(entry.text, UNKNOWN)) for entry in entries]))
        if section.kind is Kind.PUBLICATIONS:
            for line in skipped:
                report.note("skipped-line", f"no work was read from: {line.text.plain[:200]}", line.at)
    stated = me[0] if me else find_name(document)
    cited = _cited_works(document, report)
    owner = stated or most_shared_name(
        cited + [assemble(tagged, Context()) for _, pairs in lists for _, tagged in pairs]
    )
    works = [work for section, pairs in lists for work in _read_list(section, pairs, owner, report)] + cited
    if not talks and (count := sum(work.type is WorkType.SPEECH for work in works)):
        report.note("talks-skipped", f"{count} talks and posters were passed over", hint="keep them with --talks")
        works = [work for work in works if work.type is not WorkType.SPEECH]
    legend = [mark for line in document.lines if len(line.text) < 300 for mark in legend_in(line.text.plain)]
    return Record(
        person=read_person(document, owner, report, sections), works=tuple(_with_legend(w, legend) for w in works)
    )


def _cited_works(document: Document, report: Report) -> list[Work]:
    """The works that a LaTeX source prints from its BibTeX files."""
    if not document.bibliographies or not document.cited:
        return []
    from cvformat.formats import bibtex

    works = [work for source in document.bibliographies for work in bibtex.read(source, report).works]
    keys = {key.casefold() for key in document.cited}
    return [work for work in works if "*" in keys or work.key.casefold() in keys]


def _read_list(section: Section, pairs: list[tuple[Entry, Tagged]], owner: Name | None, report: Report) -> list[Work]:
    types = section.meaning.types
    layout = infer_layout(
        [tagged for _, tagged in pairs], owner.family if owner else "", types[0] if len(types) == 1 else ""
    )
    works = []
    for entry, _ in pairs:
        tagged = tag(entry.text, layout)
        context = Context(
            at=entry.lines[0].at,
            section=section.heading,
            heading=section.meaning,
            margin=entry.margin,
            details=entry.details,
            owner=owner,
            in_cv=True,
        )
        work = assemble(tagged, context)
        works.append(replace(work, review=review_reasons(work, tagged, context)))
    return works_among(works, section, owner, report)


def _with_legend(work: Work, legend: list[Mark]) -> Work:
    """The work with what the entry, or else the rest of the CV, says that its authors' marks mean."""
    used = {mark for author in work.authors for mark in author.marks}
    known = {mark.symbol: mark for mark in reversed((*work.legend, *legend)) if mark.symbol in used}
    return replace(work, legend=tuple(known[symbol] for symbol in sorted(known))) if used or work.legend else work
