"""The owner of a page that does not say whose it is."""

from dataclasses import replace

from cvformat.extract.authorship import in_bold, names_coauthors, people_of
from cvformat.extract.entries import Entry
from cvformat.extract.sections import Kind, Section
from cvformat.extract.tagger import Tagged
from cvformat.model import Name, Work, WorkType
from cvformat.normalize.matching import most_shared_name, name_keys


def usual_author(lists: list[tuple[Section, list[Entry]]], cited: list[Work]) -> Name | None:
    """The name that most entries share, or set in bold. Plain citations under a publications heading vote first."""
    every = [entry.tagged for _, entries in lists for entry in entries]
    listed = [entry.tagged for section, entries in lists if section.kind is Kind.PUBLICATIONS for entry in entries]
    plain = [each for each in listed if {"title", "venue"} <= each.names()]
    others = (person for each in every if names_coauthors(each) for person in people_of(each, None)["authors"])
    coauthors = {key for person in others for key in name_keys(person.name)}
    return _shared(plain, cited, coauthors) or _shared(every, cited, coauthors) or _shared(every, cited, set())


def _shared(entries: list[Tagged], cited: list[Work], coauthors: set[str]) -> Name | None:
    """Nobody writes "with" before their own name, so neither those entries nor the names in them count."""
    works, bold = [], []
    for entry in entries:
        if not names_coauthors(entry):
            work = Work(type=WorkType.DOCUMENT, **people_of(entry, None))
            authors = tuple(each for each in work.authors if coauthors.isdisjoint(name_keys(each.name)))
            works.append(replace(work, authors=authors))
            if len(marked := in_bold(authors, entry)) == 1:
                bold.append(replace(work, authors=marked))
    return (len(bold) > max(len(works) / 3, 1) and most_shared_name(bold)) or most_shared_name(cited + works)
