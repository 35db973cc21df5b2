"""Invented sections of CVs: a heading, and entries of the kinds and statuses that it announces."""

import re
from random import Random

from cvformat.extract.structure.entry import STATUSES
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Name, Text
from training.example import Example, InventedList, Typed
from training.generator.habits import Habits
from training.generator.material import Material
from training.generator.typist import Typist

_SHARES = {"journal": 32, "conference": 19, "chapter": 12, "book": 6, "preprint": 5, "unpublished": 11, "report": 5}
_SHARES |= {"thesis": 2, "patent": 3, "review": 3, "magazine": 4}
WORKS = [kind for kind, share in _SHARES.items() for _ in range(share)]
OTHERS = ["talk"] * 3 + ["grant"] * 4 + ["prize"] * 2
OTHERS += "software education employment teaching supervision refereeing news about".split()
_CATEGORIES = {
    "journal": "article-journal",
    "conference": "paper-conference",
    "preprint": "article manuscript",
    "unpublished": "manuscript article",
    "review": "review-book article-journal",
    "magazine": "article-magazine article-newspaper",
    "talk": "speech",
    "software": "software dataset",
} | dict.fromkeys(("teaching", "supervision", "refereeing", "news", "about"), "other")
_ONLINE_FIRST = re.compile(r"(?i)online first|advance |ahead of print|early view|draft|expected|pending")


def status_in(example: Example) -> str | None:
    """The status that an entry's own remarks give, or None where readers would differ."""
    notes = [
        example.text.plain[start:end] for name, start, end, _ in example.fields if name == "note" and end - start < 60
    ]
    found = {meaning for note in notes for meaning in vocabulary("remarks").found(note)}
    status = next((status for status in STATUSES[1:] if status in found), "")
    located = {"volume", "pages"} <= {each.name for each in example.fields}
    return None if (status and located) or (not status and any(map(_ONLINE_FIRST.search, notes))) else status


def make_list(random: Random, material: Material, size: int) -> InventedList:
    typist = Typist(Habits(random), material)
    return section(typist, random.choice(OTHERS if random.random() < 0.13 else WORKS), size)


def section(typist: Typist, kind: str, size: int, *, by_year: bool = False) -> InventedList:
    habits, random = typist.habits, typist.habits.random
    given, family = typist.people.owner
    is_work = kind in _SHARES
    mixed = is_work and habits.chance(0.3)
    typist.stage = ""
    if kind == "unpublished" and not mixed and habits.chance(0.65):
        typist.stage = random.choice(("submitted", "in preparation"))
    elif kind in ("journal", "conference", "chapter") and not mixed and habits.chance(0.13):
        typist.stage = random.choice(("in press", "in press", "submitted", "submitted", "in preparation"))
    heading = typist.stage or ("mixed" if mixed or (kind == "journal" and habits.chance(0.4)) else kind)
    if kind in ("journal", "conference") and not typist.stage and habits.chance(0.05):  # The heading of another list.
        heading = random.choice(("patent", "book", "chapter", "report", "thesis", "prize", "about"))
    heading = "cjk" if typist.chinese and heading == "mixed" else heading
    by_year = is_work and not typist.stage and (by_year or habits.chance(0.14))
    typist.undated = by_year and habits.chance(0.6)
    titles_only = kind == "unpublished" and not mixed and habits.chance(0.4)
    items: list[Typed | Text | str] = []
    for number in range(size):
        if by_year and (not number or habits.chance(0.4)):
            form = habits.any("years heading") if number and habits.chance(0.1) else habits.form("year heading")
            items.append(form.format(random.randint(1995, 2028)))
        own = random.choice(WORKS) if mixed else kind
        if titles_only:
            example = typist.bare_title()
        elif own in ("journal", "conference") and not typist.stage and habits.has("cards that cite", 0.035):
            example = typist.citing_card(own)
        elif own == "journal" and not typist.stage and habits.has("only links", 0.015):
            example = typist.linked_title()
        else:
            example = typist.entry(own) if is_work or kind in ("talk", "software") else typist.other(kind)
        said = status_in(example) if is_work else None
        status = said or typist.stage or said
        letter = {"journal": "J", "conference": "C", "patent": "P", "book": "B"}.get(own, "")
        marker = habits.pick("marker form", ("[{}1]", "{}1.")).format(letter) * bool(
            letter and habits.has("letters", 0.06)
        )
        items.append(Typed(example, _categories(own, example, status), status, marker))
    typist.missing = set()
    text = typist.fill(habits.any(f"heading {heading}")).text.plain
    return InventedList(text, Name(given=given, family=family), items)


def _categories(kind: str, example: Example, status: str | None) -> tuple[str, ...]:
    categories, plain = _CATEGORIES.get(kind, kind).split(), example.text.plain
    if kind == "chapter" and "Encyclopedia" in plain:
        categories.insert(0, "entry-encyclopedia")
    elif kind == "report" and re.search("Working|Discussion", plain):
        categories += ["manuscript", "article"]
    elif kind in ("unpublished", "preprint") and status:
        categories.append("article-journal")
    elif kind in ("journal", "conference", "chapter") and status in ("submitted", "in preparation"):
        categories[:0] = ["manuscript", "article"]
    elif kind == "software" and re.search("(?i)data ?set|dryad", plain):
        categories.reverse()
    return tuple(categories)
