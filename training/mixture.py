"""What the networks learn from, and in what shares."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cvformat.extract.structure.entry import CATEGORIES, Entry, Kind
from cvformat.model import Text
from training.broken import with_broken
from training.example import Example, InventedList, Sample, SampleList, Typed
from training.generator.habits import Habits
from training.generator.lists import make_list
from training.generator.material import Material
from training.generator.pages import document_of, invented_cv, retyped
from training.networks.structure import EncodedPage, encode_page
from training.networks.targets import Encoded, encode
from training.references import with_styles
from training.samples import sample_of, samples_of
from training.variation import Variations

_ALONE = Entry(text=Text(), alone=True)
_PUBLISHED = tuple(each for each in CATEGORIES if not isinstance(each, Kind) and each != "speech")
_MOST_OF_A_CV = 36  # Works in each pass, so that a long CV's habits do not outweigh the others'.
_OTHERS_OF_A_CV = {"speech": 3, "grant": 7, "prize": 3, "education": 2, "employment": 2, "": 4, "broken": 3}


def generated(material: Material, count: int, random: Random) -> Iterator[Encoded]:
    """About `count` entries. The lists are short: new habits teach more than further entries."""
    for _ in range(int(count / 3.1)):
        invented = make_list(random, material, random.choice((2, 3, 3, 4)))
        yield from random.sample(found := _encoded(invented, random), min(len(found), 4))


def _encoded(invented: InventedList, random: Random) -> list[Encoded]:
    if random.random() < 0.1 and all(each.status is not None for each in invented.entries):
        alone = [replace(sample_of(each, _ALONE), status=None, categories=()) for each in invented.entries]
        plain = [
            replace(sample, categories=typed.categories, status=typed.status) if _is_plain(typed) else sample
            for sample, typed in zip(alone, invented.entries, strict=True)
        ]
        return list(encode(SampleList([_on_one_line(each) for each in plain])))
    return list(encode(with_broken(samples_of(invented, random), 0.1, random)))


def _is_plain(typed: Typed) -> bool:
    """Whether the entry shows its type and status without its heading."""
    return not typed.status or any(field.name == "note" for field in typed.example.fields)


def _on_one_line(sample: Sample) -> Sample:
    text = Text(sample.entry.text.plain.replace("\n", " ").replace("\t", " "), sample.entry.text.spans)
    return replace(sample, entry=replace(sample.entry, text=text, details=(), marker=""))


def written(lists: list[InventedList], material: Material, passes: float, random: Random) -> Iterator[Encoded]:
    """Other values are swapped into most of the lists."""
    lists = [each for each in lists if each.entries]
    variations = Variations((samples_of(each, random) for each in lists), material, random)
    for each in lists:
        weight = passes * (1 if each.entries[0].status is not None else 0.6)
        for _ in range(int(weight + random.random())):
            listed = samples_of(each, random)
            yield from encode(with_broken(variations.of(listed) if random.random() < 0.65 else listed, 0.1, random))


def public(references: list[Example], passes: float, random: Random) -> Iterator[Encoded]:
    """The labelled reference strings: alone, and a share of them also as entries of a CV."""
    for example in references:
        for _ in range(int(passes + random.random())):
            names = {field.name for field in example.fields}
            journal = {"venue", "volume"} <= names and not names & {"editor", "publisher", "place", "series", "genre"}
            in_cv = "title" in names and random.random() < 0.2
            shown = with_styles(example, random) if in_cv and random.random() < 0.6 else example
            context = Entry(text=Text(), headings=("Publications",)) if in_cv else _ALONE
            sample = sample_of(Typed(shown, _PUBLISHED), context)
            plainly = journal and "Proc" not in example.text.plain and "Conf" not in example.text.plain
            yield from encode(
                SampleList([replace(sample, categories=("article-journal",), status="") if plainly else sample])
            )


def real(
    documents: list[list[SampleList]], variations: Variations, swapped: float, random: Random
) -> Iterator[Encoded]:
    """One pass over the labelled CVs, with other values in the share `swapped` of their lists."""
    for lists in documents:
        lists = [variations.of(each) if random.random() < swapped else each for each in lists]
        lists = [with_broken(each, 0.25, random) for each in lists]
        groups: dict[str, list[Encoded]] = {}
        for each in (each for listed in lists for each in encode(listed) if each.categories.any() or not each.whole):
            best = (
                CATEGORIES[each.categories.argmax()] if each.categories.max() == 2 else "" if each.whole else "broken"
            )
            groups.setdefault("work" if each.status >= 0 else best if best in _OTHERS_OF_A_CV else "", []).append(each)
        for name, found in groups.items():
            yield from random.sample(found, min(len(found), _OTHERS_OF_A_CV.get(name, _MOST_OF_A_CV)))


def pages(
    written: list[list[InventedList]], real: list[list[SampleList]], material: Material, random: Random
) -> Iterator[EncodedPage]:
    """Documents for the network for structure: generated CVs, written ones, and real entries in other layouts."""
    single = [lists[0] for lists in written if len(lists) == 1]
    cvs = [invented_cv(Habits(random), material) for _ in range(1600)]
    cvs += [lists for lists in written if len(lists) > 1] * 3 + [random.sample(single, 3) for _ in range(600)]
    cvs += [retyped(lists, random) for lists in real * 4]
    documents = (document_of(lists, material, random) for lists in cvs if lists)
    return (encode_page(document) for document in documents if document.cells)
