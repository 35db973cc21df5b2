"""The tagger's features: of each word, of the phrase and sentence that hold it, and of its place in the entry."""

from functools import lru_cache
from typing import NamedTuple

from cvformat.extract.lexicon import Lexicon, Use, key
from cvformat.extract.tokens import Tokens
from cvformat.extract.vocabulary import vocabulary
from cvformat.normalize.matching import fold
from cvformat.normalize.names import PARTICLES

QUOTED = 8  # Or-ed into a token's look.

_NAME, _COMMON = int(Use.GIVEN | Use.FAMILY), int(Use.TITLE | Use.VENUE)
_PHRASE = int(Use.JOURNAL_PHRASE | Use.CONFERENCE_PHRASE)
_STOPS = frozenset('.?!\n\t|“”"«»')
_DELIMITERS = _STOPS | frozenset(",;:()[]—‘’'") | {"..."}
_KEYWORDS = (
    "patent thesis conference preprint journal publisher editor status institution award talk report organisation "
    "etal month"
).split()
_RANK = {keyword: rank for rank, keyword in enumerate(_KEYWORDS)}
_LENGTH = "0123445555666666"
_LONGEST_VENUE = 16


class Word(NamedTuple):
    """What is known of a word."""

    role: str  # One letter: initials, name, unknown Capitalised, common Capitalised, lower case, function, number...
    kind: str
    key: str
    keyword: int
    features: tuple[str, ...]


class Phrase(NamedTuple):
    """Tokens between delimiters, or one delimiter."""

    start: int
    end: int
    kind: str


class Featuriser:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.word = lru_cache(maxsize=100_000)(self._word)

    def _word(self, text: str) -> Word:
        lower, shape = fold(text), _shape(text)
        is_word = text[0].isalpha()
        word_key = key(text) if is_word else ""
        uses = self.lexicon.uses(word_key) & ~_PHRASE if word_key else 0
        if not uses and "-" in text and is_word:
            uses = self.lexicon.uses(key(text.rpartition("-")[2])) & ~_PHRASE
        cue = vocabulary("words").meanings.get(lower.replace("-", " ").replace("'", " ").replace("’", " "), "")
        role = _role(text, shape, uses, cue)
        kind = cue if cue and len(text) > 1 else shape if role in "Pd" else role + shape
        name = lower if role not in "dIN" else shape
        own: tuple[str, ...] = (f"w={name}", f"k={kind}")
        if role in "NUClA":
            own += (f"u={uses}{shape}{self.lexicon.abbreviates(word_key):d}", f"x={lower[-3:]}")
        return Word(role, kind, word_key, _RANK.get(cue, 99), own)

    def features(self, tokens: Tokens) -> tuple[list[list[str]], list[Phrase], list[int]]:
        """Each token's features, the phrases, and each token's look with QUOTED."""
        words = [self.word(text) for text in tokens.words]
        looks, bracketed = _enclosures(tokens)
        phrases = _phrases(tokens, words)
        sentences = _sentences(tokens, words, phrases)
        venues = self._venues(words, phrases)
        present = 0
        for look in set(looks):
            present |= look
        starts, ends, count = tokens.starts, tokens.ends, len(words)
        rows: list[list[str]] = []
        seen, year, line, lines = 0, "", 0, min(tokens.words.count("\n"), 3)
        aside = False  # After "Reprinted in" or "Media coverage", even a journal's name is part of a remark.
        for number, (start, end, kind) in enumerate(phrases):
            look = looks[start]
            shared = [f"p={kind}", *sentences[number], f"at={year}{bracketed[start]}{count - end < 3}"]
            aside = (aside and kind != "\n") or (number > 0 and words[start].kind == "aside")
            if aside:
                shared.append(f"aside={year}")
            if present:
                shared += (f"l={look}", f"ls={look} {seen & ~look} {present & ~seen & ~look}")
            if lines:
                shared.append(f"line={min(line, 4)}/{lines}")
            for index in range(start, end):
                word = words[index]
                glued = (
                    index and ends[index - 1] == starts[index],
                    index + 1 < count and ends[index] == starts[index + 1],
                )
                row = [*word.features, f"g={glued[0]:d}{word.role}{glued[1]:d}", *shared]
                if index in venues:
                    row.append(venues[index])
                rows.append(row)
                if word.kind == "year":
                    year = "y"
            seen |= look
            line += kind == "\n"
        return rows, phrases, looks

    def _venues(self, words: list[Word], phrases: list[Phrase]) -> dict[int, str]:
        """A feature for each token of the longest stretches that are a known journal's or conference's name."""
        marked: dict[int, str] = {}
        for phrase in phrases:
            start = phrase.start + (words[phrase.start].kind == "in" and phrase.end - phrase.start > 1)
            if start in marked or words[start].role in "Pd":
                continue
            joined, best, size = "", (0, 0, 0), 0
            for index in range(start, min(start + _LONGEST_VENUE, len(words))):
                word = words[index]
                if word.role == "d" or (word.role == "P" and word.kind not in ".,:-"):
                    break
                joined += word.key
                size += bool(word.key)
                ends_here = index + 1 == len(words) or words[index + 1].role in "Pd" or word.role == "I"
                if word.key and ends_here and (uses := self.lexicon.uses(joined) & _PHRASE):
                    best = (index + 1, uses, min(size, 3))
            end, uses, size = best
            for index in range(start, end):
                marked[index] = f"v={uses} {size}"
            if end:
                marked[end] = "v=end"
        return marked


def _shape(text: str) -> str:
    if text.isdigit():
        return "year" if len(text) == 4 and "1800" < text < "2040" else f"{'0' * (text[0] == '0')}d{min(len(text), 6)}"
    if not text[0].isalpha():
        return text
    if text[-1] == ".":
        return "A."
    if text.isupper():
        return "A-A" if "-" in text and len(text) < 6 else f"A{min(len(text), 4)}"
    if text.islower():
        return "a"
    if not text[0].isupper():
        return "aA" if text.lower() != text else f"cjk{min(len(text), 5)}"
    if sum(map(str.isupper, text)) > 1:
        return "Aa-Aa" if "-" in text else "AaA"
    return "Aa" if len(text) > 3 else "Ab"


def _role(text: str, shape: str, uses: int, cue: str) -> str:
    if text.isdigit():
        return "d"
    if text == "&" or (cue == "and" and text.islower()):
        return "&"
    if not text[0].isalpha():
        return "P"
    if shape in ("A.", "A1", "A2", "A-A"):
        return "I"
    if text.islower():
        return "f" if cue in ("function", "in", "with", "by", "etal") or text in PARTICLES else "l"
    if shape.startswith("cjk"):
        return "U" if len(text) <= 3 else "C"
    if uses & _NAME and not uses & _COMMON:
        return "N"
    if shape in ("A3", "A4", "aA") and not uses & _NAME:
        return "A"
    return "C" if (uses & _COMMON and not uses & _NAME) or cue == "function" else "U"


def _enclosures(tokens: Tokens) -> tuple[list[int], list[str]]:
    """Each token's look, with QUOTED inside quotation marks, and the kind of bracket that it stands in."""
    looks, bracketed = list(tokens.looks), [""] * len(tokens.words)
    plain = tokens.text.plain
    quotes: list[int] = []
    brackets: list[int] = []
    for index, word in enumerate(tokens.words):
        if word in "([":
            brackets.append(index)
        elif word in ")]":
            if brackets:
                start = brackets.pop()
                if not brackets:
                    bracketed[start : index + 1] = tokens.words[start] * (index + 1 - start)
        elif word in "\"“”«»‘’'":
            start, end = tokens.starts[index], tokens.ends[index]
            before, after = plain[start - 1 : start] or " ", plain[end : end + 1] or " "
            single = word in "‘’'"
            if single and after.isdigit():  # The apostrophe of a year.
                continue
            opens = word == "«" or (not before.isalnum() and before not in ".,?!" and after.isalnum())
            if quotes and not opens and (not single or (tokens.words[quotes[-1]] in "‘’'" and not after.isalnum())):
                first = quotes.pop()
                if not quotes:
                    looks[first + 1 : index] = [look | QUOTED for look in looks[first + 1 : index]]
            elif opens or word in '“"':
                if quotes and not single and tokens.words[quotes[-1]] in "‘’'":
                    quotes.pop()
                quotes.append(index)
    return looks, bracketed


def _phrases(tokens: Tokens, words: list[Word]) -> list[Phrase]:
    phrases, start, looks = [], 0, tokens.looks
    for index, text in enumerate(tokens.words):
        word = words[index]
        alone = word.role == "P" and (text in _DELIMITERS or len(text) > 3 or (text in "-/" and _spaced(tokens, index)))
        if word.role == "d":  # A number stands alone at the edge of a phrase, but not within a title.
            alone = not (start < index < len(words) - 1 and words[index + 1].role in "lCfAU")
        if index > start and (alone or (looks[index] != looks[index - 1] and word.role != "P")):
            phrases.append(Phrase(start, index, _phrase_kind(words[start:index])))
            start = index
        if alone:
            phrases.append(Phrase(index, index + 1, word.kind))
            start = index + 1
    if start < len(words):
        phrases.append(Phrase(start, len(words), _phrase_kind(words[start:])))
    return phrases


def _spaced(tokens: Tokens, index: int) -> bool:
    return index > 0 and tokens.ends[index - 1] < tokens.starts[index]


def _phrase_kind(words: list[Word]) -> str:
    keyword = min([word.keyword for word in words])
    return _kind_of_roles("".join([word.role for word in words])) + (f"+{_KEYWORDS[keyword]}" if keyword < 99 else "")


@lru_cache(maxsize=20_000)
def _kind_of_roles(roles: str) -> str:
    """A phrase's sort (names, title-like, capitalised...) and its length."""
    count = {role: roles.count(role) for role in "PNICl&AU"}
    length = _LENGTH[min(len(roles) - count["P"], 15)]
    names, common = count["N"] + count["I"], count["C"] + count["l"]
    if count["I"] and count["I"] + count["&"] + count["P"] == len(roles):
        return "I" + length
    if not common and names:
        return ("M" if count["I"] else "N") + length + "&" * ("&" in roles)
    if names >= 2 and names >= common:
        return "m" + length  # Names that run into something else.
    if not common:
        return ("A" if count["A"] else "U" if count["U"] else "f") + length
    return ("T" if count["l"] > count["C"] else "C") + length


def _sentences(tokens: Tokens, words: list[Word], phrases: list[Phrase]) -> list[tuple[str, ...]]:
    """For each phrase: what its sentence is like, and where it stands among the phrases that could be a title."""
    wordy = [kind[0] in "TC" and kind[1] >= "3" for _, _, kind in phrases]
    sizes = [(end - start) * is_wordy for (start, end, _), is_wordy in zip(phrases, wordy, strict=True)]
    longest, wordy_left, wordy_seen, names_seen = max(sizes, default=0), sum(wordy), 0, False
    features: list[tuple[str, ...]] = []
    first = 0
    for number, (_, end, kind) in enumerate(phrases):
        if kind not in _STOPS and number + 1 < len(phrases):
            continue
        inside = words[phrases[first].start : end]
        prose = min([word.kind for word in inside].count("prose"), 2)
        sentence = f"s={_phrase_kind(inside)[:7]} {prose}"
        for index in range(first, number + 1):
            wordy_left -= wordy[index]
            rank = 2 if sizes[index] == longest > 0 else int(wordy[index])
            features.append((sentence, f"o={int(names_seen)}{min(wordy_seen, 2)}{rank}{min(wordy_left, 2)}"))
            wordy_seen += wordy[index]
            names_seen |= phrases[index].kind[0] in "MNI"
        first = number + 1
    return features
