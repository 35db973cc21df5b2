"""Learns the lexicon: in which fields each word is commonly met, and which phrases name a venue."""

import re
from collections import Counter, defaultdict

from cvformat.extract.lexicon import Use, key
from training.generator.material import Material

_WORD = re.compile(r"[^\W\d_]{2,}(?:[-'’][^\W\d_]+)*")
_ABBREVIATION = re.compile(r"\b([^\W\d_]{2,})\.")
_LEAST_SHARE = 0.12  # Of a word's uses, weighted by the size of each source.


def learn_uses(material: Material) -> dict[str, int]:
    values = material.values
    journals = [spelling for pair in material.journals for spelling in pair]
    conferences = [spelling for pair in material.conferences for spelling in pair]
    counts: dict[Use, Counter[str]] = defaultdict(Counter)
    for use, texts in (
        (Use.TITLE, values["title"] * 2 + values["book"] * 2 + values["computing title"]),
        (Use.VENUE, journals + conferences * 5 + values["journal"] + values["proceedings"]),
        (Use.PLACE, values["place"]),
        (Use.PUBLISHER, values["publisher"]),
        (Use.GIVEN, values["given"] * 3 + [given for given, _ in material.people["crossref"]]),
        (Use.FAMILY, values["family"] * 3 + [family for _, family in material.people["crossref"]]),
    ):
        for word, count in Counter(_WORD.findall(" ".join(texts))).items():
            counts[use][key(word)] += count
    for word, (given, family) in material.name_counts.items():
        counts[Use.GIVEN][key(word)] += given
        counts[Use.FAMILY][key(word)] += family
    weights = {Use.GIVEN: 3, Use.FAMILY: 3, Use.TITLE: 1, Use.VENUE: 1, Use.PLACE: 12, Use.PUBLISHER: 6}
    uses: dict[str, int] = defaultdict(int)
    for word in set().union(*counts.values()) - {""}:
        seen = {use: counter[word] for use, counter in counts.items() if counter[word]}
        total = sum(count * weights[use] for use, count in seen.items())
        for use, count in seen.items():
            least = 1 if use & (Use.GIVEN | Use.FAMILY) else 3  # Fewer would only remember the training strings.
            if count >= least and (count * weights[use] >= _LEAST_SHARE * total or (use is Use.TITLE and count > 60)):
                uses[word] |= use
    for word, count in Counter(map(key, _ABBREVIATION.findall(" ".join(journals + values["proceedings"])))).items():
        if count >= 2 and count > 0.4 * (counts[Use.VENUE][word] + counts[Use.TITLE][word]):
            uses[word + "."] = Use.VENUE
    common = [name for name, count in Counter(values["journal"]).items() if count >= 3]
    for use, names in ((Use.JOURNAL_PHRASE, journals + common), (Use.CONFERENCE_PHRASE, conferences)):
        for name in names:
            if len(phrase := key(re.sub(r"\(.*", "", name))) > 1:
                uses[phrase] |= use
    return dict(uses)
