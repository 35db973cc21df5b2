"""The owner of a page that does not say whose it is."""

from collections.abc import Sequence
from dataclasses import replace

from cvformat.extract.fields.reading import Reading
from cvformat.extract.works.people import people_of
from cvformat.model import Contributor, Name, Style, Work, WorkType
from cvformat.normalize.matching import most_shared_name, name_keys


def usual_author(readings: Sequence[Reading], cited: list[Work]) -> Name | None:
    """The name that most entries set in bold, or else share. Nobody writes "with" before their own name."""
    people = [people_of(reading, [], None, ())["authors"] for reading in readings]
    pairs = list(zip(readings, people, strict=True))
    others = {
        key for reading, authors in pairs if reading.coauthors_only for each in authors for key in name_keys(each.name)
    }
    works, bold = [], []
    for reading, authors in pairs:
        if not reading.coauthors_only:
            own = tuple(each for each in authors if others.isdisjoint(name_keys(each.name)))
            works.append(Work(type=WorkType.DOCUMENT, authors=own))
            if len(marked := _in_bold(own, reading)) == 1:
                bold.append(replace(works[-1], authors=marked))
    return (len(bold) > max(len(works) / 3, 1) and most_shared_name(bold)) or most_shared_name(cited + works)


def _in_bold(people: tuple[Contributor, ...], reading: Reading) -> tuple[Contributor, ...]:
    bold = " ".join(run for run, span in reading.entry.text.runs() if span.style & (Style.BOLD | Style.UNDERLINE))
    return tuple(person for person in people if person.name.family and person.name.family in bold)
