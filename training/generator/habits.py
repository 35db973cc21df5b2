"""The choices of one imagined CV author, who keeps to them, mostly."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import TypeVar

T = TypeVar("T")


def _read_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = defaultdict(list)
    name = ""
    for line in (Path(__file__).parent / "forms.txt").read_text("utf-8").splitlines():
        if line.startswith("= "):
            name = line[2:]
        elif line and not line.startswith("# "):
            for form in line.split(" ¦ "):
                weight = re.match(r"(\d+)× ", form)
                text = form[weight.end() if weight else 0 :].replace("⏎", "\n").replace("⇥", "\t").replace("␣", " ")
                forms[name] += [text.replace("∅", "")] * (int(weight[1]) if weight else 1)
    return dict(forms)


FORMS = _read_forms()


class Habits:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._slips = random.choice((0, 0.01, 0.03, 0.1))
        self._chosen: dict[str, float] = {}

    def _draw(self, name: str) -> float:
        usual = self._chosen.setdefault(name, self.random.random())
        return self.random.random() if self.random.random() < self._slips else usual

    def has(self, name: str, share: float) -> bool:
        """A habit that this share of authors have."""
        return self._draw(name) < share

    def pick(self, name: str, options: list[T] | tuple[T, ...]) -> T:
        return options[int(self._draw(name) * len(options))]

    def form(self, name: str, use: str = "") -> str:
        """The author's usual one of the forms in forms.txt."""
        return self.pick(name + use, FORMS[name])

    def any(self, name: str) -> str:
        """One of the forms, chosen anew each time."""
        return self.random.choice(FORMS[name])

    def chance(self, share: float) -> bool:
        return self.random.random() < share
