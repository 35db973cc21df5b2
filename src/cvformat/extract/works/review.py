"""Why a person should look at a work: the probability that something in it is misread, and what."""

from collections.abc import Sequence
from math import prod

from cvformat.extract.fields.reading import Reading
from cvformat.model import Work

LEAST_PROBABILITY = (
    0.8  # That all of a work is right. Chosen on CVs held out from training, for about one false alarm in eight.
)
_DECISIONS = {name: name for name in "title venue volume issue pages publisher number year type status".split()}
_DECISIONS |= {"author": "authors", "editor": "editors", "names": "names", "owner": "authors"}
_PHRASES = {"bounds": "unsure where the entry begins or ends", "work": "unsure whether it is a publication"}
_FEWEST_IN_LIST = 4


def decisions(reading: Reading, work: Work) -> dict[str, float]:
    """The probability of each decision that the work rests on."""
    found = {name: chance for name, chance in reading.probabilities.items() if name in _DECISIONS or name == "work"}
    if work.type not in ("book", "chapter", "thesis"):  # There they are only a courtesy.
        found = {name: chance for name, chance in found.items() if name not in ("publisher", "editor")}
    if reading.entry.alone or work.type == "speech":
        found.pop("work", None)
    return found | {"bounds": reading.entry.sure}


def review_reasons(reading: Reading, work: Work) -> tuple[str, ...]:
    """Nothing for a work that is probably right; else its weakest decisions, weakest first."""
    if reading.review is not None:
        return reading.review
    found = decisions(reading, work)
    reasons = ["no title"] if not work.title and not work.volume else []
    if prod(found.values()) < LEAST_PROBABILITY:
        weakest = sorted(found, key=found.__getitem__)
        names = [weakest[0], *(name for name in weakest[1:3] if found[name] < LEAST_PROBABILITY)]
        reasons += [_PHRASES.get(name) or f"unsure of the {_DECISIONS[name]}" for name in names]
    return tuple(dict.fromkeys(reasons))


def is_doubtful(readings: Sequence[Reading], works: Sequence[Work]) -> bool:
    """Whether most of a list is probably misread, as when its layout is a new one."""
    chances = [prod(decisions(*pair).values()) for pair in zip(readings, works, strict=True)]
    return len(works) >= _FEWEST_IN_LIST and sum(chances) < 0.4 * len(works)
