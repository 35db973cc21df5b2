"""Which readings become works, and the account of the lines that look like one and became none."""

from collections.abc import Sequence

from cvformat.extract.fields.reader import work_probability
from cvformat.extract.fields.reading import Reading
from cvformat.extract.structure.entry import CATEGORIES, Kind
from cvformat.extract.structure.headings import Topic, read_heading
from cvformat.extract.structure.outline import Outline
from cvformat.model import Location, Report, WorkType

_WORTH_TELLING = 0.05  # The probability of being a publication from which a skipped entry is reported.
_LONGEST_QUOTED = 2000


def is_kept(reading: Reading, *, talks: bool) -> bool:
    """A work has a title or, as in physics, authors and a venue. Software has its makers and a date or a DOI."""
    has = {field.name for field in reading.fields}
    if reading.category in (WorkType.SOFTWARE, WorkType.DATASET):
        return {"title", "author"} <= has and (
            "year" in has or reading.dated_above or "10." in reading.entry.text.plain
        )
    if isinstance(reading.category, Kind) or (reading.category is WorkType.SPEECH and not talks):
        return False
    return "title" in has or ("author" in has and ("venue" in has or "arxiv" in reading.entry.text.plain.lower()))


def report_skipped(found: Outline, readings: Sequence[Reading], report: Report, *, talks: bool) -> None:
    read = {reading.entry.numbers[0]: reading for reading in readings}
    used = {number for reading in readings if is_kept(reading, talks=talks) for number in reading.entry.numbers}
    skipped: list[tuple[int, str, Location]] = []
    among_works: set[int] = set()
    passed_talks = 0
    for entries in found.lists:
        kept = [entry for entry in entries if not used.isdisjoint(entry.numbers)]
        meaning = read_heading(entries[0].section)
        lists_works = bool(kept) or bool(meaning and meaning.kind is Topic.PUBLICATIONS and not meaning.weak)
        among_works.update(range(kept[0].numbers[0] - 1, kept[-1].numbers[-1] + 2) if kept else ())
        for entry in entries:
            reading = read.get(entry.numbers[0])
            if not used.isdisjoint(entry.numbers):
                continue
            category = reading.category if reading else CATEGORIES[entry.categories.index(max(entry.categories))]
            chance = reading.probabilities.get("work", 0) if reading else work_probability(entry)
            passed_talks += category is WorkType.SPEECH and not talks
            if chance >= _WORTH_TELLING or (lists_works and category is not WorkType.SPEECH) or _is_reference(reading):
                skipped.append((entry.numbers[0], entry.text.plain, entry.at))
    among_works -= used
    skipped += [
        (cell.number, cell.text.plain, cell.line.at)
        for cell in found.outside
        if cell.number in among_works and len(cell.text) > 20
    ]
    for _, text, at in sorted(skipped, key=lambda each: each[0]):
        report.note("skipped-line", f"no work was read from: {' '.join(text[:_LONGEST_QUOTED].split())}", at)
    if passed_talks:
        passed = "1 talk or poster was" if passed_talks == 1 else f"{passed_talks} talks and posters were"
        report.note(
            "talks-skipped",
            f"{passed} passed over",
            Location(file=found.cells[0].line.at.file),
            "keep them with --talks",
        )


def _is_reference(reading: Reading | None) -> bool:
    has = {field.name for field in reading.fields} if reading and reading.category is not WorkType.SPEECH else set()
    return {"title", "author", "venue"} <= has
