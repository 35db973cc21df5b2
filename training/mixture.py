"""What the network for fields learns from, and in what shares."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from cvformat.extract.structure.entry import CATEGORIES, Entry, Kind
from cvformat.model import Text
from training.example import Example, InventedList, SampleList, Typed
from training.generator.lists import make_list
from training.generator.material import Material
from training.networks.targets import Encoded, encode
from training.references import with_styles
from training.samples import sample_of, samples_of
from training.variation import Variations

_ALONE = Entry(text=Text(), alone=True)
_PUBLISHED = tuple(each for each in CATEGORIES if not isinstance(each, Kind) and each != "speech")
_MOST_OF_A_CV = 36  # Works in each pass, so that a long CV's habits do not outweigh the others'.
_OTHERS_OF_A_CV = {"speech": 3, "grant": 3, "prize": 3, "education": 2, "employment": 2, "": 3}


def generated(material: Material, count: int, random: Random) -> Iterator[Encoded]:
    """About `count` entries. Few of each list are kept: new habits teach more than further entries."""
    for _ in range(int(count / 2.75)):
        invented = make_list(random, material, random.choice((2, 3, 3, 4)))
        yield from random.sample(found := _encoded(invented, random), min(len(found), 3))


def _encoded(invented: InventedList, random: Random) -> list[Encoded]:
    if random.random() < 0.07 and all(each.status is not None for each in invented.entries):
        alone = [replace(sample_of(each, _ALONE), status=None, categories=()) for each in invented.entries]
        plain = [
            replace(sample, categories=typed.categories, status=typed.status) if _is_plain(typed) else sample
            for sample, typed in zip(alone, invented.entries, strict=True)
        ]
        return list(encode(SampleList([_on_one_line(each) for each in plain])))
    return list(encode(samples_of(invented, random)))


def _is_plain(typed: Typed) -> bool:
    """Whether the entry shows its type and status without its heading."""
    return not typed.status or any(field.name == "note" for field in typed.example.fields)


def _on_one_line(sample):
    text = Text(sample.entry.text.plain.replace("\n", " ").replace("\t", " "), sample.entry.text.spans)
    return replace(sample, entry=replace(sample.entry, text=text, details=(), marker=""))


def written(lists: list[InventedList], material: Material, passes: float, random: Random) -> Iterator[Encoded]:
    """Lists whose entries have kinds count double. Other values are swapped into most."""
    lists = [each for each in lists if each.entries]
    variations = Variations((samples_of(each, random) for each in lists), material, random)
    for each in lists:
        weight = (
            passes
            * (2 if len(each.entries[0].categories) < 5 else 1)
            * (1 if each.entries[0].status is not None else 0.6)
        )
        for _ in range(int(weight + random.random())):
            listed = samples_of(each, random)
            yield from encode(variations.of(listed) if random.random() < 0.7 else listed)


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
        groups: dict[str, list[Encoded]] = {}
        for each in (each for listed in lists for each in encode(listed) if each.categories.any()):
            best = CATEGORIES[each.categories.argmax()] if each.categories.max() == 2 else ""
            groups.setdefault("work" if each.status >= 0 else best if best in _OTHERS_OF_A_CV else "", []).append(each)
        for name, found in groups.items():
            yield from random.sample(found, min(len(found), _OTHERS_OF_A_CV.get(name, _MOST_OF_A_CV)))
