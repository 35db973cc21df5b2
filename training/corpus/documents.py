"""The labelled CVs, read by the product's own readers and labelled cell by cell and word by word."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cvformat.api.detect import detect
from cvformat.documents.document import Break, Document
from cvformat.extract.fields.reading import FIELDS
from cvformat.extract.structure.cells import Cell, Part, cells_of, prominence
from cvformat.extract.structure.entry import CATEGORIES, Kind
from cvformat.extract.structure.grouping import entry_of, groups_of
from cvformat.model import Name, Report
from cvformat.source import Source
from training.corpus.cells import CellIndex, Item, anchored, delimit, entry_parts, opening_strength
from training.corpus.headings import may_head, sure_headings, topics_of
from training.corpus.words import Label, other_sample, work_sample
from training.example import LabelledDocument, Sample, SampleList

SETS = ("train", "web", "files")  # `core` and `check` are never learned from.
_NO_WORK = ("other", *(kind for kind in Kind if kind != "other"), "speech")
# What an entry without a label may be, by the topic of its section.
_UNLABELLED = {
    "talks": ("speech", "other"),
    "software": ("software", "dataset", "other"),
    "education": ("education", "other"),
    "employment": ("employment", "other"),
    "funding": ("grant", "prize", "other"),
    "distinctions": ("prize", "grant", "other"),
    "service": ("other", "employment"),
}
# What one may be whose title is labelled as neither right nor wrong to report.
_OPTIONAL = {"talks": ("speech",), "software": ("software", "dataset"), "education": ("education", "other")}
_OPTIONAL |= dict.fromkeys(("other", "service", "employment"), (*_NO_WORK, "article-magazine", "article-newspaper"))


def labelled_files(shared: Path) -> Iterator[tuple[Path, Label]]:
    for path in sorted(path for name in SETS for path in (shared / "corpus" / name).rglob("*")):
        if path.suffix != ".json" and (labels := path.with_suffix(".expected.json")).exists():
            yield path, json.loads(labels.read_text("utf-8"))


def read_document(path: Path) -> Document:
    source = Source.open(path)
    reader = detect(source)
    return reader.function(reader.reader)(source, Report())


def label_document(document: Document, labels: Label, name: str) -> LabelledDocument | None:
    """None where too many of the labelled works are not in the document's text to trust the rest."""
    cells = cells_of(document.lines)
    index = CellIndex(cells)
    items = [Item(work, tuple(work["types"])) for work in labels["works"]]
    items += [Item(grant, ("grant",)) for grant in labels.get("funding", ())]
    items += [Item(prize, ("prize",)) for prize in labels.get("distinctions", ())]
    items += [Item(post, (kind,)) for kind in ("education", "employment") for post in labels.get(kind, ())]
    items += [Item({"title": title}, ("speech",)) for title in labels.get("optional", ())]
    items = anchored(items, index, topics_of(cells, sure_headings(cells, set())))
    missing = len(labels["works"]) - sum("types" in item.label for item in items)
    if missing > 0.3 * len(labels["works"]):
        return None
    headings = sure_headings(cells, {number for item in items for number in range(item.anchor[0], item.anchor[1] + 1)})
    headings -= _within_entries(items, cells, headings)
    delimit(items, cells, {number for number in headings if cells[number].last})
    for item in items:  # A heading in the margin is no part of the entry beside it.
        item.first += item.first in headings and item.first < item.anchor[0] and not cells[item.first].last
    headings -= {item.first for item in items}
    found, topics = entry_parts(items, index, headings), topics_of(cells, headings)
    firsts = {item.first for item in items if "types" in item.label}
    owner = (
        Name(family=labels["owner"]["family"], given=labels["owner"].get("given", "")) if "owner" in labels else None
    )
    result = LabelledDocument(cells, [], [], [], owner, name=name)
    for number, (cell, topic) in enumerate(zip(cells, topics, strict=True)):
        item, parts = found.get(number, (None, _open_parts(cells, number, topic)))
        rest = ("other", "speech") if "method" in labels and topic else _NO_WORK  # With a method, all else is labelled.
        categories = _UNLABELLED.get(topic, () if missing and topic in ("publications", "") else rest)
        if item and len(item.label) == 1 and item.categories == ("speech",):
            categories = _OPTIONAL.get(topic, ("speech", *CATEGORIES))
            parts = parts if topic in ("talks", "software", "publications") else _open_parts(cells, number, topic)
        elif item:
            categories = tuple(each for each in item.categories if each in CATEGORIES)
        above_list = number + 1 in firsts and may_head(cell) and cell.last and Part.OUTSIDE in parts
        if number in headings or (above_list and _is_subheading(cells, number)):
            parts = (Part.HEADING,)
        elif above_list:
            parts = (*parts, Part.HEADING) if item else (Part.OUTSIDE, Part.HEADING)
        sure = parts[0] >= Part.FIRST and not (item and Part.OUTSIDE in parts)
        result.parts.append(tuple(dict.fromkeys(parts)))
        result.categories.append(categories if sure else ())
        result.statuses.append(item.label.get("status", "") if item and sure and "types" in item.label else None)
    result.lists = _lists(result, {item.first: item for item in items})
    return result


def _within_entries(items: list[Item], cells: list[Cell], headings: set[int]) -> set[int]:
    """The would-be headings, such as a card's "Journal Article", that share a small box with a title."""
    sizes: dict[int, int] = defaultdict(int)
    for item in items:
        for box in cells[item.anchor[0]].line.boxes:
            sizes[box] += 1
    own = {box for box, count in sizes.items() if count == 1}
    lines = defaultdict(set)
    for cell in cells:
        for box in own.intersection(cell.line.boxes):
            lines[box].add(cell.number)
    small = {box for box in own if len(lines[box]) < 12}
    return {
        n for n in headings if cells[n].last and not cells[n].line.heading and small.intersection(cells[n].line.boxes)
    }


def _is_subheading(cells: list[Cell], number: int) -> bool:
    cell = cells[number]
    plain, look = cell.text.plain, prominence(cell)
    linked = any(span.link for span in cell.text.spans)
    titled = plain[0].isalnum() and plain[-1] != "." and len(plain.split()) < 8 and not linked
    return bool(cell.line.heading) or (titled and look.stands_out and cell.line.start >= Break.BLOCK)


def _open_parts(cells: list[Cell], number: int, topic: str) -> tuple[Part, ...]:
    """What a cell outside every labelled item may be. The first is a guess, from which entries are cut."""
    cell = cells[number]
    if cell.column or cell.line.start is Break.WRAP:
        return Part.MORE, Part.DETAIL, Part.OUTSIDE, *((Part.FIRST,) if cell.column or topic == "talks" else ())
    heading = (Part.HEADING,) if may_head(cell) and (prominence(cell).stands_out or len(cell.text) < 40) else ()
    guess = Part.FIRST if opening_strength(cells, number) >= 0.2 else Part.MORE
    return guess, Part.FIRST, Part.MORE, Part.DETAIL, Part.OUTSIDE, *heading


def _lists(document: LabelledDocument, items: dict[int, Item]) -> list[SampleList]:
    parts = [each[0] for each in document.parts]
    for number, cell in enumerate(document.cells):
        if (
            parts[number] is Part.FIRST
            and number not in items
            and len(cell.text) < 12
            and cell.last
            and not cell.column
        ):
            parts[number] = Part.OUTSIDE  # A year above a group.
    sections = defaultdict(list)
    for group in groups_of(document.cells, parts):
        entry, item = entry_of(group, document.cells, parts), items.get(group.cells[0])
        categories = document.categories[group.cells[0]]
        if item and "types" in item.label:
            sample = work_sample(entry, item.label)
        elif item and categories and (len(item.label) > 1 or len(document.parts[group.cells[0]]) == 1):
            sample = other_sample(entry, item.label, categories)
        else:
            sample = Sample(entry=entry, unknown=frozenset(FIELDS), categories=categories, whole=None)
        sections[group.section].append(replace(sample, entry=replace(entry, lines=())))
    return [SampleList(samples, document.owner) for samples in sections.values()]
