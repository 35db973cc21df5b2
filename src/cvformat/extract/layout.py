"""What the entries of one list have in common, found by vote, as features for tagging them again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from cvformat.extract.features import QUOTED
from cvformat.extract.tagger import Tagged
from cvformat.extract.tokens import BOLD, ITALIC, LINK, Tokens

_LOOKS = (ITALIC, BOLD, LINK, QUOTED)
_MAIN = ("author", "title", "venue")
_CLOSERS = frozenset('.,:;(\n\t”"’')
_MAJORITY = 0.6


@dataclass(frozen=True, slots=True)
class Layout:
    order: str  # The initials of the main fields, as most entries have them: "atv", "tv".
    usual_look: dict[str, int]  # For the title and the venue.
    phrase_votes: dict[str, Counter[str]]  # The fields that a phrase, such as a co-author's name, was given.
    own_votes: dict[str, set[tuple[str, str]]]  # By entry, whose vote must not count for itself.
    closers: dict[str, str]  # The sign that usually follows a field.
    owner: str  # The owner's family name.
    type: str  # What the heading says that the entries are.

    @property
    def expected(self) -> list[str]:
        """The fields that an entry of this list should have."""
        if self is UNKNOWN:
            return []
        known = self.order.isalpha()
        return ["title"] * ("t" in self.order or not known) + ["venue"] * ("v" in self.order)

    def features(self, entry: Tagged) -> list[list[str]]:
        """Each token's own features, and those that compare it with the rest of the list."""
        tokens, looks, rows = entry.tokens, entry.looks, []
        own, stops, present = self.own_votes.get(tokens.text.plain, set()), 0, set(looks)
        usual = [(name, look) for name, look in self.usual_look.items() if any(look & each for each in present)]
        for start, end, kind in entry.phrases:
            features = [f"Lo={self.order} {min(stops, 3)}"]
            features += [f"L{name}={looks[start] & look == look}" for name, look in usual]
            if self.type:
                features.append(f"Lt={self.type} {looks[start] & (ITALIC | QUOTED)}")
            words = _words(tokens, start, end)
            if votes := self.phrase_votes.get(words):
                features += [f"Lv={name}" for name, count in votes.items() if count > ((words, name) in own)]
            if kind in _CLOSERS:
                features += [f"Lc={name} {sign == kind}" for name, sign in self.closers.items()]
            if self.owner in tokens.words[start:end]:
                features.append("Lowner")
            rows += [row + features for row in entry.features[start:end]]
            stops += kind in (".", "\n", "“", "”", '"')
        return rows


# For a line of a CV, which may be a whole entry, part of one or none, before anything is known of its list.
UNKNOWN = Layout("line", {}, {}, {}, {}, "", "")


def order_of(entry: Tagged) -> str:
    return "".join(dict.fromkeys(field.name[0] for field in entry.fields if field.name in _MAIN))


def infer_layout(entries: Sequence[Tagged], owner: str = "", type_: str = "") -> Layout:
    orders = Counter(map(order_of, entries))
    firsts = Counter(order[:1] for order in orders.elements())
    order = ""
    for votes in (firsts, orders):
        if len(entries) >= 3 and (best := votes.most_common(1)[0])[1] >= _MAJORITY * len(entries):
            order = best[0] + "?" * (votes is firsts)
    phrase_votes: dict[str, Counter[str]] = defaultdict(Counter)
    own_votes: dict[str, set[tuple[str, str]]] = {}
    for entry in entries:
        own = own_votes[entry.text.plain] = {
            (_words(entry.tokens, start, end), entry.labels[start])
            for start, end, kind in entry.phrases
            if kind[0] in "MNUCAT" and entry.labels[start] in ("author", "venue", "publisher", "note")
        }
        for words, name in own:
            phrase_votes[words][name] += 1
    usual_look = {name: look for name in ("title", "venue") if (look := _usual_look(entries, name))}
    return Layout(order, usual_look, dict(phrase_votes), own_votes, _closers(entries), owner, type_)


def _words(tokens: Tokens, start: int, end: int) -> str:
    return " ".join(word for word in tokens.words[start:end] if word not in ("and", "&", "with", "In", "in"))


def _closers(entries: Sequence[Tagged]) -> dict[str, str]:
    signs: dict[str, Counter[str]] = {name: Counter() for name in _MAIN}
    for entry in entries:
        for name, after, word in zip(entry.labels, entry.labels[1:], entry.tokens.words[1:], strict=False):
            if name in signs and after != name:
                signs[name][word] += 1
    usual = {name: counts.most_common(1)[0] for name, counts in signs.items() if counts}
    return {name: sign for name, (sign, count) in usual.items() if count >= max(3, _MAJORITY * signs[name].total())}


def _usual_look(entries: Sequence[Tagged], name: str) -> int:
    """The looks that cover most of this field in most entries that have it."""
    fields = [[look for look, label in zip(e.looks, e.labels, strict=True) if label == name] for e in entries]
    fields = [looks for looks in fields if looks]
    usual = 0
    for look in _LOOKS:
        having = sum(2 * sum(bool(each & look) for each in looks) > len(looks) for looks in fields)
        usual |= look * (having >= max(2, _MAJORITY * len(fields)))
    return usual
