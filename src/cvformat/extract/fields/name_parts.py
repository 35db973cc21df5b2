"""From the network's scores to whole names: the likeliest parts for the words of a list of people (Viterbi)."""

from itertools import pairwise
from typing import Any

from numpy.typing import NDArray

from cvformat.extract.fields.reading import NAME_PARTS, Field
from cvformat.extract.models.network import softmax

# What may follow each part, besides a word between names and the first word of the next.
_WITHIN_NAME = {
    "first family": ("family", "then given", "suffix"),
    "family": ("family", "then given", "suffix"),
    "then given": ("then given", "suffix", "particle"),
    "first given": ("given", "then family"),
    "given": ("given", "then family"),
    "then family": ("then family", "suffix"),
    "suffix": ("suffix", "then given"),
    "first literal": ("literal",),
    "literal": ("literal",),
    "particle": ("particle", "suffix"),
    "between": ("then family",),  # After a nickname.
}
_OPENING = [number for number, part in enumerate(NAME_PARTS) if part.startswith(("first", "between"))]
_UNFINISHED = {NAME_PARTS.index(part) for part in ("first given", "given")}  # A family name must follow.
_NEXT = [
    [*(_OPENING[:1] if number in _UNFINISHED else _OPENING), *map(NAME_PARTS.index, _WITHIN_NAME[part])]
    for number, part in enumerate(NAME_PARTS)
]
# What may follow where a comma stands between two words, and where a stronger sign does.
_AFTER_COMMA = [
    [
        after
        for after in row
        if after in _OPENING
        or NAME_PARTS[after] in ("suffix", "literal")
        or (NAME_PARTS[after] == "then given" and after != number)
    ]
    for number, row in enumerate(_NEXT)
]
_AFTER_SEMICOLON = [[after for after in row if after in _OPENING or NAME_PARTS[after] == "literal"] for row in _NEXT]


def names_in(
    scores: NDArray[Any], text: str, starts: list[int], ends: list[int]
) -> tuple[list[tuple[Field, ...]], float]:
    """Each name as its parts, and the probability that all are right. The other arguments have a row a word."""
    chances = softmax(scores)
    parts = chances.argmax(1).tolist()
    gaps = (text[end:start] for end, start in zip(ends, starts[1:], strict=False))
    steps = [_AFTER_SEMICOLON if ";" in gap or "&" in gap else _AFTER_COMMA if "," in gap else _NEXT for gap in gaps]
    allowed = all(after in step[before] for step, (before, after) in zip(steps, pairwise(parts), strict=True))
    if not allowed or parts[0] not in _OPENING or parts[-1] in _UNFINISHED:
        parts = _likeliest_path(chances.tolist(), steps)
    names: list[list[Field]] = []
    for part, start, end in zip(parts, starts, ends, strict=True):
        opening, _, name = NAME_PARTS[part].rpartition(" ")
        if opening == "first" or (part and not names):
            names.append([Field(name, start, end)])
        elif part and names[-1][-1].name == name:
            names[-1][-1] = names[-1][-1]._replace(end=end)
        elif part:
            names[-1].append(Field(name, start, end))
    return list(map(tuple, names)), float(chances[range(len(parts)), parts].prod())


def _likeliest_path(chances: list[list[float]], allowed: list[list[list[int]]]) -> list[int]:
    paths: dict[int, tuple[float, Any]] = {part: (chances[0][part], (part, None)) for part in _OPENING}
    for row, following in zip(chances[1:], allowed, strict=True):
        scale = max(chance for chance, _ in paths.values()) or 1.0
        steps = [
            (chance / scale * row[part], part, last) for last, (chance, _) in paths.items() for part in following[last]
        ]
        paths = {part: (chance, (part, paths[last][1])) for chance, part, last in sorted(steps)}
    parts, link = (
        [],
        max((path for part, path in paths.items() if part not in _UNFINISHED), key=lambda path: path[0])[1],
    )
    while link:
        part, link = link
        parts.append(part)
    return parts[::-1]
