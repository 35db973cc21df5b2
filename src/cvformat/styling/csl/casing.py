"""The `text-case` attribute (CSL 1.0.2, "Text-case"), on marked text."""

import re
from collections.abc import Iterator

from cvformat.styling.csl.marked import CLOSE, MARKER, Marks

# The specification's stop words and the other English prepositions, which Chicago's rule also keeps in lower case.
_STOP_WORDS = frozenset(
    """a about above across afore after against al along alongside amid amidst among amongst an and apropos apud around
    as aside astride at athwart atop barring before behind below beneath beside besides between beyond but by c ca
    circa de despite down during et except for from given in inside into lest like modulo near next nor notwithstanding
    of off on onto or out over per plus pro qua sans since so than the through throughout till to toward towards under
    underneath until unto up upon v van versus via von vs with within without yet""".split()
)
_WORD_CHARACTER = '[^\\s\\-–—/.,;?!:\\[\\]()"‘’“”\U00100000-\U0010ffff]'
_TOKEN = re.compile(f"({_WORD_CHARACTER}+(?:’{_WORD_CHARACTER}+)*|[?!:\U00100000-\U0010ffff])")


def recase(marked: str, case: str, marks: Marks) -> str:
    tokens = _TOKEN.split(marked)
    words = list(_words(tokens, marks))
    for position, (index, free, opens_clause) in enumerate(words):
        word = tokens[index]
        if not free:
            continue
        if case == "uppercase":
            tokens[index] = word.upper()
        elif case == "lowercase" or (case == "sentence" and position):
            tokens[index] = word.lower()
        elif case == "sentence":
            tokens[index] = _capitalized(word)
        elif word != word.lower():
            continue
        elif case == "title":
            stem = word.partition("’")[0]
            if opens_clause or (len(stem) > 1 and (stem not in _STOP_WORDS or position == len(words) - 1)):
                tokens[index] = _capitalized(word)
        elif case == "capitalize-all" or (case == "capitalize-first" and not position):
            tokens[index] = _capitalized(word)
    return "".join(tokens)


def _words(tokens: list[str], marks: Marks) -> Iterator[tuple[int, bool, bool]]:
    """Each word's index, whether its case may change, and whether it is the first, or first after ":", "?" or "!"."""
    protected = [False]
    opens_clause = True
    for index in range(1, len(tokens), 2):
        token = tokens[index]
        if token in "?!:":
            opens_clause = True
        elif token == CLOSE:
            del protected[max(len(protected) - 1, 1) :]
        elif token in marks.looks:
            protected.append(protected[-1] or marks.looks[token].keeps_case)
        elif token.isascii() or not MARKER.match(token):
            yield index, not protected[-1], opens_clause
            opens_clause = False


def _capitalized(word: str) -> str:
    is_symbol = len(word) == 1 and "\u0370" <= word <= "\u03ff"  # The β of "β-carotene" is not a Β.
    return word if is_symbol else word[0].upper() + word[1:]
