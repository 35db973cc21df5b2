"""Entries cut in the wrong places, from which the network for fields learns to tell a whole one."""

import re
from dataclasses import replace
from random import Random

from cvformat.extract.fields.reading import FIELDS
from cvformat.model import Text
from training.example import Sample, SampleList

_CITED = ("title", "author", "venue", "publisher", "number", "pages", "year")


def with_broken(listed: SampleList, share: float, random: Random) -> SampleList:
    """The list with a wrongly cut entry added for about this share of its works."""
    works = [sample for sample in listed.samples if sample.status is not None and not sample.entry.alone]
    broken = []
    for index, sample in enumerate(works):
        if random.random() < share and (text := _miscut(sample, works[index - 1] if len(works) > 1 else None, random)):
            entry = replace(sample.entry, text=text, details=())
            broken.append(Sample(entry=entry, unknown=frozenset(FIELDS), whole=False))
    return SampleList([*listed.samples, *broken], listed.owner)


def _cuts(sample: Sample) -> list[int]:
    """The line breaks with a part of the citation on either side."""
    cited = [field for field in sample.fields if field.name in _CITED]
    first, last = min((each.start for each in cited), default=0), max((each.end for each in cited), default=0)
    plain = sample.entry.text.plain
    return [at for match in re.finditer("[\n\r]", plain) if first < (at := match.start()) < last]


def _miscut(sample: Sample, other: Sample | None, random: Random) -> Text | None:
    text, cuts = sample.entry.text, _cuts(sample)
    cuts += [at for at in cuts if text.plain[at] == "\n"] * 3
    options = []
    if cuts:
        cut = random.choice(cuts)
        options += [text[:cut], text[cut + 1 :], text[cut + 1 :]]
    if other:
        following, joint = other.entry.text, random.choice("\n\n\r")
        options += [text + joint + following] * 2
        if other_cuts := _cuts(other):
            opening = following[: random.choice((other_cuts[0], random.choice(other_cuts)))]
            options += [text + "\n" + opening] + ([text[cut + 1 :] + "\n" + opening] * 2 if cuts else [])
    if sample.entry.headings and random.random() < 0.4:
        options.append(Text(sample.entry.headings[-1]) + "\n" + text)
    return random.choice(options) if options else None
