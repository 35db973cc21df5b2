"""The language model as a second reader. Its readings and the offline ones check each other."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cvformat.documents.document import Document
from cvformat.extract.fields.reading import Field, Reading
from cvformat.extract.structure.entry import Kind
from cvformat.extract.structure.outline import Outline
from cvformat.extract.works.assemble import assemble
from cvformat.extract.works.skipped import is_kept
from cvformat.model import Location, Name, Report
from cvformat.online.chat import LanguageModel
from cvformat.online.grounding import Finder, ground_all, items_in, letters
from cvformat.online.prompts import INSTRUCTIONS, SCHEMA, Question, questions
from cvformat.online.service import Message

_COMPARED = "type title authors editors year venue volume issue pages number publisher doi status".split()
_ENDINGS = {"length": "is cut off", "refusal": "is a refusal", "content_filter": "is a refusal"}


@dataclass(frozen=True, slots=True)
class SecondReading:
    model: LanguageModel
    report: Report
    talks: bool

    def __call__(self, document: Document, found: Outline, offline: list[Reading], owner: Name | None) -> list[Reading]:
        """The readings that stand, in the order of the document."""
        works = [reading for reading in offline if reading.entry.alone or is_kept(reading, talks=self.talks)]
        asked = list(questions(found, [work.entry for work in works], talks=self.talks))
        at = Location(file=document.lines[0].at.file if asked else "")
        answers = self.model.answers(INSTRUCTIONS, SCHEMA, [question.text for question in asked], at, self.report)
        checked = [
            (question, self._checked(answer, question, [r for r in works if _is_in(r, question)], owner))
            for question, answer in zip(asked, answers, strict=True)
            if answer
        ]
        faults = [(question, outcome) for question, outcome in checked if isinstance(outcome, str)]
        if len(checked) > 1 and 2 * len(faults) >= len(checked):  # Its other answers would be sound only by chance.
            message = f"{len(faults)} of the model's {len(checked)} answers are of no use (the first {faults[0][1]})"
            self.report.warn("model-unusable", f"{message}, so the offline reading stands", at, "try a larger model")
            return offline
        for question, outcome in checked:
            if isinstance(outcome, str):
                message = f"the model's answer for these {len(question.lines)} lines {outcome}"
                self.report.warn("model-unusable", f"{message}, so the offline reading stands", question.entries[0].at)
            else:
                offline = [reading for reading in offline if not _is_in(reading, question)] + outcome
        return sorted(offline, key=lambda reading: reading.entry.numbers[0])

    def _checked(
        self, answer: Message, question: Question, works: list[Reading], owner: Name | None
    ) -> list[Reading] | str:
        """The readings of one part, or what is wrong with the answer. `works` are the offline ones."""
        items = items_in(str(answer.get("content")))
        if items is None or answer.get("finish_reason") in _ENDINGS:
            return _ENDINGS.get(str(answer.get("finish_reason")), "is not the JSON that was asked for")
        counts, agreement = Counter[bool](), Counter[bool]()
        grounded = ground_all(items, question, counts)
        if counts[False] and counts[False] >= counts[True]:
            return "is mostly not in the text"
        left, readings, seen = list(works), [], set()
        for reading, lost in grounded:
            rival = _rival(reading, left)
            reading = _mended(reading, lost, rival) if rival else reading
            if (key := (reading.entry.numbers, reading.fields)) in seen:
                continue
            seen.add(key)
            if isinstance(reading.category, Kind) or not is_kept(reading, talks=self.talks or reading.entry.alone):
                readings += [] if reading.entry.alone else [replace(reading, review=())]
            elif rival and (len(reading.entry.numbers) == 1 or not reading.entry.alone):
                left.remove(rival)
                ours, theirs = (assemble(each, owner) for each in (rival, reading))
                stated = [name for name in _COMPARED if getattr(ours, name) or getattr(theirs, name)]
                unlike = [name for name in stated if getattr(ours, name) != getattr(theirs, name)]
                agreement.update(name not in unlike for name in stated)
                reasons = [f"the two readers differ in the {', '.join(unlike)}"] if unlike else []
                reasons += [f"the model's {name} is not in the text" for name in sorted(lost)]
                readings.append(replace(reading, review=tuple(reasons)))
            elif not reading.entry.alone:
                readings.append(replace(reading, review=("only the language model found this work",)))
        if agreement[False] > agreement[True]:
            return "contradicts most of the offline reading"
        return readings + [replace(work, review=("only the offline reader found this work",)) for work in left]


def _is_in(reading: Reading, question: Question) -> bool:
    return any(reading.entry.numbers == entry.numbers for entry in question.entries)


def _value(reading: Reading, name: str) -> str:
    return next((reading.entry.text.plain[f.start : f.end] for f in reading.fields if f.name == name), "")


def _rival(reading: Reading, offline: Sequence[Reading]) -> Reading | None:
    """The offline reading of the same entry: it shares a line, and the title or most of its values."""
    text, numbers = letters(reading.entry.text.plain), set(reading.entry.numbers)

    def share(other: Reading) -> float:
        """Of the other's values, by their length, those that stand in this entry."""
        values = [letters(_value(other, field.name)) for field in other.fields]
        return sum(len(value) for value in values if value in text) / (sum(map(len, values)) or 1)

    near = [other for other in offline if numbers.intersection(other.entry.numbers)]
    titled = [other for other in near if letters(_value(other, "title")) == letters(_value(reading, "title"))]
    return max(titled or [other for other in near if share(other) > 0.5], key=share, default=None)


def _mended(reading: Reading, lost: set[str], rival: Reading) -> Reading:
    """With the offline reader's values in place of those that were discarded, such as a title that was "corrected"."""
    finder, fields, names = Finder(reading.entry.text), list(reading.fields), list(reading.names)
    for own in (field for field in rival.fields if field.name in lost or (field.name == "year" and "date" in lost)):
        for found in finder.find(own.name, _value(rival, own.name), fields if own.name != "year" else ())[:1]:
            shift = found.start - own.start
            people = (parts for parts in rival.names if own.start <= parts[0].start < own.end)
            names += (tuple(Field(name, a + shift, b + shift) for name, a, b, _ in parts) for parts in people)
            fields.append(found)
    if "date" in lost and rival.dated_above:
        reading = replace(reading, entry=replace(reading.entry, year_above=rival.entry.year_above), dated_above=True)
    return replace(reading, fields=tuple(sorted(fields, key=lambda field: field.start)), names=tuple(names))
