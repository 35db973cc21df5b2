"""Why a person should look at a work: the probability that something in it is misread, and what."""

from collections.abc import Sequence
from math import prod

from cvformat.extract.fields.reading import Reading
from cvformat.model import Work

LEAST_PROBABILITY = 0.84  # That all of a work is right. On unseen CVs it flags about one right work in ten.
# The networks doubt more than they err. These powers, fitted on held-out CVs, make the product a true probability.
_POWERS = {"type": 0.3, "names": 0.35, "year": 0.35, "author": 0.45, "layout": 0.25}
_USUAL_POWER = 0.75
_DECISIONS = {name: name for name in "title venue volume issue pages publisher number year type status".split()}
_DECISIONS |= {"author": "authors", "editor": "editors", "names": "names", "owner": "authors"}
_PHRASES = {"bounds": "unsure where the entry begins or ends", "work": "unsure whether it is a publication"}
_FEWEST_IN_LIST = 4


def decisions(reading: Reading, work: Work) -> dict[str, float]:
    """The probability of each decision that the work rests on."""
    found = {name: chance for name, chance in reading.probabilities.items() if name in _DECISIONS or name == "work"}
    if work.type not in ("book", "chapter", "thesis"):  # There they are only a courtesy.
        found = {name: chance for name, chance in found.items() if name not in ("publisher", "editor")}
    if reading.entry.alone or work.type in ("speech", "software", "dataset"):
        found.pop("work", None)
    found |= {"layout": reading.entry.sure, "bounds": reading.probabilities.get("whole", 1.0)}
    found = {name: chance ** _POWERS.get(name, _USUAL_POWER) for name, chance in found.items()}
    found["bounds"] *= found.pop("layout")
    return found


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


def reasons_in_list(works: Sequence[Work]) -> list[tuple[str, ...]]:
    """For each work of a list, what it lacks that nearly all others have."""
    published = [work for work in works if not work.status]
    dated = sum(bool(work.issued) for work in published) >= 0.7 * len(published)
    return [("no year",) * (dated and not (work.issued or work.status or work.arxiv)) for work in works]


def is_doubtful(readings: Sequence[Reading], works: Sequence[Work]) -> bool:
    """Whether most of a list is probably misread, as when its layout is a new one."""
    chances = [prod(decisions(*pair).values()) for pair in zip(readings, works, strict=True)]
    return len(works) >= _FEWEST_IN_LIST and sum(chances) < 0.5 * len(works)
