"""A label's values, aligned to the words of its entry. A value that is not in the text leaves its field unknown."""

import re
from itertools import pairwise, product
from typing import Any

from cvformat.extract.fields.reading import FIELDS, Field
from cvformat.extract.structure.entry import CATEGORIES, Entry
from cvformat.extract.vocabulary import vocabulary
from cvformat.normalize.dates import YEAR
from cvformat.normalize.names import PARTICLES, is_suffix
from training.corpus.letters import Letters, Place, letters
from training.example import Sample

Label = dict[str, Any]
_NEVER_LABELLED = {"series", "place", "genre", "date"}
_NEXT_WORD = re.compile(r"[.,]{0,2}\s(\w+)")


class _Aligner:
    def __init__(self, entry: Entry) -> None:
        self.entry, self.letters = entry, Letters(entry.text.plain)
        self.fields: list[Field] = []
        self.unknown: set[str] = set()
        self.near = 0

    def free(self, value: object, but: tuple[str, ...] = ()) -> list[Place]:
        taken = [each for each in self.fields if each.name not in but]
        found = self.letters.find(value)
        return [(start, end) for start, end in found if all(end <= f.start or f.end <= start for f in taken)]

    def put(self, name: str, value: object) -> None:
        """Takes the place nearest after the last field, and one in the citation before one in a detail."""
        places = self.free(value) or ([rough] if (rough := self.letters.find_roughly(value)) else [])
        if not places:
            self.unknown.add(name)
            return
        start, end = min(places, key=lambda at: (self._in_detail(at), at[0] < self.near, abs(at[0] - self.near)))
        self.fields.append(Field(name, start, end))
        self.near = end if name in ("title", "venue") else self.near

    def _in_detail(self, place: Place) -> bool:
        return any(start <= place[0] < end for start, end in self.entry.details)

    def put_names(self, field: str, names: list[list[str]]) -> None:
        options = [self._places_of(*name[:2]) for name in names]
        chains = []
        for first in options[0]:
            chain = [first]
            for places in options[1:]:
                later = [parts for parts in places if parts[0].start >= chain[-1][-1].end]
                chain += [min(later, key=lambda parts: (parts[0].start, -parts[-1].end))] if later else []
            chains.append(chain)
        whole = [chain for chain in chains if len(chain) == len(names)]
        if not whole:
            self.unknown.add(field)
            return
        chain = min(whole, key=lambda chain: sum(b[0].start - a[-1].end for a, b in pairwise(chain)) // 8)
        for parts, after in zip(chain, [*chain[1:], None], strict=True):
            suffix = _NEXT_WORD.match(self.letters.text, parts[-1].end)
            if suffix and is_suffix(suffix[1]) and (not after or suffix.end() <= after[0].start):
                parts.append(Field("suffix", *suffix.span(1)))
            self.fields += [Field("person", parts[0].start, parts[-1].end), *parts]
        self.fields.append(Field(field, chain[0][0].start, chain[-1][-1].end))

    def _places_of(self, family: str, given: str = "") -> list[list[Field]]:
        """The ways in which a name stands in the text, each as its parts in order."""
        if not given:
            one_word = " " not in family.strip() or family.split()[0] in PARTICLES
            kind = "family" if one_word and not family.isupper() and len(family) < 20 else "literal"
            return [[Field(kind, *place)] for place in self.free(family)]
        orders = [[("given", given), ("family", family)], [("family", family), ("given", given)]]
        if " " in family and family[0].islower():
            particle, _, rest = family.rpartition(" ")
            orders.append([("family", rest), ("given", given), ("particle", particle)])
        found = []
        for order in orders:
            for start, end in self.free("".join(value for _, value in order)):
                places, parts = [at for at in self.letters.places if start <= at < end], []
                for name, value in order:
                    if count := len(letters(value)):
                        parts.append(Field(name, places[0], places[count - 1] + 1))
                        del places[:count]
                found.append(parts)
        for first, last in () if found else product(self.free(given), self.free(family)):
            if re.fullmatch(r"\W{1,3}\w{1,12}[)”\"] ?", self.letters.text[first[1] : last[0]]):  # A nickname.
                found.append([Field("given", *first), Field("family", *last)])
            elif suffix := re.fullmatch(r",? (Jr|Sr|II|III|IV)\.?,? ", self.letters.text[last[1] : first[0]]):
                between = Field("suffix", last[1] + suffix.start(1), last[1] + suffix.end(1))
                found.append([Field("family", *last), between, Field("given", *first)])
        return found

    def put_numbers(self, label: Label) -> None:
        """Volume, issue and pages often repeat one another's digits: the closest that are in order count."""
        options = {}
        for name in ("volume", "issue", "pages"):
            if name in label:
                first, _, last = str(label[name]).partition("-")
                shortened = (first + last[cut:] for cut in range(1, len(last)) if first[:cut] == last[:cut])
                spellings = (label[name], *shortened, first + first[: max(len(first) - len(last), 0)] + last)
                if places := next(filter(None, map(self.free, spellings)), None):
                    options[name] = sorted(places, key=lambda at: abs(at[0] - self.near))[:5]
                else:
                    self.unknown.add(name)

        def cost(places: tuple[Place, ...]) -> float:
            overlaps = any(b[0] < a[1] for a, b in pairwise(sorted(places)))
            steps = pairwise([(self.near, self.near), *places])
            return 1e4 * overlaps + sum(abs(b[0] - a[1]) + 20 * (b[0] < a[1]) for a, b in steps)

        best = min(product(*options.values()), key=cost)
        self.fields += [Field(name, *place) for name, place in zip(options, best, strict=True)]

    def put_year(self, year: int) -> bool:
        """Marks every place that gives the year. True if only the line above does."""
        places = self.free(year, but=("venue", "number", "venue_short"))
        places = [place for place in places if not self._in_detail(place)] or places
        above = YEAR.findall(self.entry.year_above) == [str(year)]
        if not places and not above:
            places = self.free(str(year)[2:], but=("venue", "venue_short")) or self.free(year, but=("volume", "title"))
        self.fields += [Field("year", *place) for place in places[:3]]
        if not places and not above:
            self.unknown.add("year")
        return above and not places


def work_sample(entry: Entry, label: Label) -> Sample:
    aligner, types = _Aligner(entry), label["types"]
    if "title" in label:
        aligner.put("title", label["title"])
    for field, names in (("author", label.get("authors") or label.get("with")), ("editor", label.get("editors"))):
        if names:
            aligner.put_names(field, names)
    for name in ("venue", "publisher", "venue_short", "number"):
        if name in label:
            aligner.put(name, label[name])
    aligner.put_numbers(label)
    above = aligner.put_year(label["year"]) if "year" in label else False
    unsaid = {"venue_short"}  # What the labels leave out even where the entry has it.
    unsaid |= set() if types[0] in ("book", "chapter", "thesis") else {"publisher", "editor"}
    unsaid |= {"number"} if {"report", "patent"} & set(types) else set()
    if "preprint" in vocabulary("words").found(entry.text.plain) or label.get("status") in (
        "submitted",
        "in preparation",
    ):
        unsaid.add("venue")
    stated = {each.name for each in aligner.fields}
    return Sample(
        entry=entry,
        fields=tuple(aligner.fields),
        unknown=frozenset(aligner.unknown | _NEVER_LABELLED | (unsaid - stated)),
        categories=tuple(name for name in types if name in CATEGORIES),
        status=label.get("status", ""),
        coauthors_only="with" in label,
        dated_above=above,
    )


def other_sample(entry: Entry, label: Label, categories: tuple[str, ...]) -> Sample:
    """A grant, a prize, a post, or a work of which only the title is labelled."""
    aligner, names = _Aligner(entry), {"title": "title"}
    if categories[0] == "grant":
        names |= {"publisher": "funder", "number": "number"}
    elif categories[0] in ("prize", "education", "employment"):
        names = {"title": "role", "publisher": "organization"}
    for name, key in names.items():
        if key in label:
            aligner.put(name, label[key])
    known = set(names)
    if "publisher" in names:
        known |= {"date"}
        years = [str(label[key]) for key in ("start", "end") if label.get(key)]
        firsts = aligner.free(years[0], but=("title", "publisher")) if years else []
        lasts = [*aligner.free(years[-1], but=("title", "publisher")), *aligner.free(years[-1][2:])] if years else []
        periods = [(first[0], last[1]) for first in firsts for last in lasts if 0 <= last[0] - first[0] < 30]
        if periods:
            aligner.fields.append(Field("date", *min(periods, key=lambda place: place[1] - place[0])))
        elif years:
            aligner.unknown.add("date")
    unknown = frozenset(aligner.unknown | (set(FIELDS) - known))
    return Sample(entry=entry, fields=tuple(aligner.fields), unknown=unknown, categories=categories, whole=None)
