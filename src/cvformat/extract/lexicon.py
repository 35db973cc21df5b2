"""What training taught about single words and whole venue names, kept as a sorted table of hashes."""

import re
import sys
from array import array
from bisect import bisect_left
from collections.abc import Mapping
from enum import IntFlag
from functools import cache
from zlib import crc32

from cvformat.extract.vocabulary import DATA
from cvformat.normalize.matching import fold

LEXICON = DATA / "lexicon.bin"
_NO_PART = re.compile(r"[\W\d_]|\b(?:the|and|of)\b")


class Use(IntFlag):
    """Where a word is commonly met. A phrase is the whole name of a journal or a conference."""

    GIVEN = 1
    FAMILY = 2
    TITLE = 4
    VENUE = 8
    PLACE = 16
    PUBLISHER = 32
    JOURNAL_PHRASE = 64
    CONFERENCE_PHRASE = 128


def key(text: str) -> str:
    """A word's or phrase's spelling in the table. The key of a phrase is the keys of its words, joined."""
    return _NO_PART.sub("", fold(text))


class Lexicon:
    """The file holds the little-endian CRC-32 of each key, in order, and then a byte of uses for each."""

    def __init__(self, data: bytes) -> None:
        count = len(data) // 5
        self._hashes, self._uses = array("I", data[: 4 * count]), data[4 * count :]
        if sys.byteorder == "big":
            self._hashes.byteswap()

    @staticmethod
    def pack(uses: Mapping[str, int]) -> bytes:
        table = sorted({crc32(word.encode()): use for word, use in sorted(uses.items())}.items())
        return b"".join(hash_.to_bytes(4, "little") for hash_, _ in table) + bytes(use for _, use in table)

    def uses(self, word_key: str) -> int:
        hash_ = crc32(word_key.encode())
        index = bisect_left(self._hashes, hash_)
        return self._uses[index] if index < len(self._hashes) and self._hashes[index] == hash_ else 0

    def abbreviates(self, word_key: str) -> bool:
        """Whether the word is mostly met cut short, as "Phys" is. The table has those with their full stop."""
        return bool(self.uses(word_key + "."))


@cache
def lexicon() -> Lexicon:
    return Lexicon(LEXICON.read_bytes())
