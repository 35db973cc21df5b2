"""Entries to readings, by the network for fields: a small pretrained encoder, tuned on labelled CVs.

Each entry runs alone. In a batch, the 8-bit arithmetic would make its reading depend on the other entries.
"""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from cvformat.extract.fields.name_parts import names_in
from cvformat.extract.fields.passages import Passage, passages_of
from cvformat.extract.fields.reading import FIELDS, Field, Reading
from cvformat.extract.fields.spans import best_stretches
from cvformat.extract.models.network import Floats, session, softmax, word_vectors
from cvformat.extract.models.words import OFFSETS
from cvformat.extract.structure.entry import CATEGORIES, STATUSES, Entry, Kind
from cvformat.model import Name, WorkType

_HEAD, _WINDOW, _TAIL = 50, 130, 90  # A longer entry is read in parts, each between its first words and its last.
_SPAN_SCORES = 3 * len(FIELDS)
# What an entry is comes first, and only then which type of work.
_OTHERS = ((WorkType.SPEECH,), (WorkType.SOFTWARE, WorkType.DATASET), *((kind,) for kind in Kind))
_GROUPS = np.array([[each in group for each in CATEGORIES] for group in _OTHERS])
_GROUPS = np.vstack((~_GROUPS.any(0), _GROUPS))
_ALONE = _GROUPS[:3].any(0)
# How much an entry's place counts beside its own words, as chosen on held-out CVs.
_OUTLINE_WEIGHTS = {"group": 1.5, "type": 0.3, "status": 0.8}


def work_probability(entry: Entry) -> float:
    """The probability, from its place alone, that an entry is a publication."""
    return float(_GROUPS[0] @ entry.categories)


def read_fields(entries: Sequence[Entry], owner: Name | None, wanted: Sequence[bool] = ()) -> list[Reading]:
    """The readings of the entries of one list, or of those that are `wanted`."""
    pairs = list(zip(entries, passages_of(entries, owner), strict=True))
    pairs = list(compress(pairs, wanted)) if wanted else pairs
    scores = [_scores(passage) for _, passage in pairs]  # One after another, while the weights are in the cache.
    return [
        _reading(entry, passage, *each)
        if len(passage) > passage.first
        else Reading(entry=entry, category=WorkType.DOCUMENT if entry.alone else Kind.OTHER)
        for (entry, passage), each in zip(pairs, scores, strict=True)
    ]


def _scores(passage: Passage) -> tuple[Floats, Floats]:
    """The scores of each word, and those of the whole entry."""
    vectors, features, count = word_vectors(passage.pieces), passage.features + OFFSETS, len(passage)

    def run(rows: slice | list[int]) -> tuple[Floats, Floats]:
        words, whole = session("fields").run(None, {"vectors": vectors[None, rows], "features": features[None, rows]})
        return words[0], whole[0]

    if count <= _HEAD + _WINDOW + _TAIL:
        return run(slice(None))
    head, tail, margin = list(range(_HEAD)), list(range(count - _TAIL, count)), 8
    ends, whole = run([*range(_HEAD + margin), *range(count - _TAIL - margin, count)])
    middles = []
    for start in range(_HEAD, count - _TAIL, _WINDOW):
        stop = min(start + _WINDOW, count - _TAIL)
        words, _ = run([*head[:-margin], *range(start - margin, stop + margin), *tail[margin:]])
        middles.append(words[_HEAD : _HEAD + stop - start])
    return np.concatenate((ends[:_HEAD], *middles, ends[-_TAIL:])), whole


def _reading(entry: Entry, passage: Passage, words: Floats, whole: Floats) -> Reading:
    kinds = {item.start: item.kind for item in passage.found}
    noted = {index: kinds[start] for index, start in enumerate(passage.starts) if start in kinds} if kinds else {}
    words[list(noted), _SPAN_SCORES] += 20  # A notation is no name, but may stand between two.
    gaps = (entry.text.plain[end:start] for end, start in zip(passage.ends, passage.starts[1:], strict=False))
    parted = [index for index, gap in enumerate(gaps, 1) if "," in gap or ";" in gap]
    stretches = best_stretches(words[:, :_SPAN_SCORES], passage.first, noted, parted)
    fields, names, probabilities, dated_above = [], [], {"names": 1.0}, False
    for name, (first, end, probability) in zip(FIELDS, stretches, strict=True):
        probabilities[name] = probability
        if first >= passage.first:
            fields.append(Field(name, passage.starts[first], passage.ends[end - 1], probability))
        dated_above |= 0 < first < passage.first
        if first and name in ("author", "editor"):
            found, sure = names_in(
                words[first:end, _SPAN_SCORES:], entry.text.plain, passage.starts[first:end], passage.ends[first:end]
            )
            names += found
            probabilities["names"] *= sure
    count = len(CATEGORIES)
    categories, statuses = softmax(whole[:count]), softmax(whole[2 * count : -4])
    groups = _GROUPS @ (categories * _ALONE if entry.alone else categories)
    if entry.categories:
        groups = _joined(groups, _GROUPS @ entry.categories, "group")
        categories, statuses = (
            _joined(categories, entry.categories, "type"),
            _joined(statuses, entry.statuses, "status"),
        )
    category, status = int((categories * _GROUPS[groups.argmax()]).argmax()), int(statuses.argmax())
    coauthors, unbroken = softmax(whole[-4:].reshape(2, 2))
    probabilities |= {
        "work": float(groups[0] / groups.sum()),
        "type": float(1 / (1 + np.exp(-whole[count + category]))),
        "status": float(statuses[status]),
        "owner": float(coauthors.max()),
        "whole": 1.0 if entry.alone else float(unbroken[1]),
    }
    return Reading(
        entry=entry,
        fields=tuple(sorted(fields, key=lambda field: field.start)),
        names=tuple(names),
        category=CATEGORIES[category],
        status=STATUSES[status],
        dated_above=dated_above,
        coauthors_only=bool(coauthors.argmax()),
        probabilities=probabilities,
    )


def _joined(own: Floats, placed: Sequence[float] | Floats, decision: str) -> Floats:
    """Two opinions as one. Neither can be so sure that the other does not count."""
    product: Floats = (own + 1e-3) * (np.asarray(placed) + 1e-3) ** _OUTLINE_WEIGHTS[decision]
    product /= product.sum()
    return product
