"""Ligatures, small capitals and hyphens that a PDF gives as other characters, found from the words they are in."""

import re
from collections import Counter, defaultdict
from string import ascii_lowercase

from cvformat.documents.hyphenation import known_words
from cvformat.documents.pdf.fonts import UNMAPPED
from cvformat.documents.pdf.geometry import Word
from cvformat.model import Style

_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl", "ti", "tt", "ft", "tf", "tti", "Th", "Qu")
_UNMAPPED = re.compile(f"[{chr(UNMAPPED)}-{chr(UNMAPPED + 0xFFFF)}]")
_CODE = r"[\x00-\x1f\x7f-\x9fƟƩƫƞ\ue001-\uf8ff\ufffd\U000f0000-\U000fffff]"  # Never text.
_SUSPECT = re.compile(rf"{_CODE}|(?<=[a-z])[^a-zß-ž'’./,:_-](?=[a-z])")
_LETTERS = re.compile("[A-Za-z]*")
_ANY_GLYPH = "\x00\ufffd"  # These stand for every glyph that has no character.
_MAX_WORD = 200
_MAX_TRIED = 200  # Words that show where a font keeps its small capitals.
# What the codes are in TeX's OT1 and T1 fonts, and in Calibri as Word embeds it.
_USUAL = str.maketrans(
    {"\x0b": "ff", "\x0c": "fi", "\r": "fl", "\x0e": "ffi", "\x0f": "•"}
    | {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x88": "•"}
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
    | {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf"}
)


def restore_ligatures(words: list[Word]) -> None:
    suspects = [word for word in words if len(word.text) < _MAX_WORD and _SUSPECT.search(word.text)]
    _restore_small_caps([word for word in suspects if _UNMAPPED.search(word.text)])
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for text in {word.text for word in suspects}:
        for match in _SUSPECT.finditer(text):
            votes[match[0]].update(_fitting(match))

    for code, counts in votes.items():
        if (usual := code.translate(_USUAL)) != code:
            counts[usual] += 2
        elif not counts and _UNMAPPED.match(code) and ord(code) - UNMAPPED < 0x80:
            counts["-"] += 1  # A sign within a word, or after one at the end of a line.

    def restored(match: re.Match[str]) -> str:
        code = match[0]
        ranked = [ligature for ligature, count in votes[code].most_common() if count > 2 or re.match(_CODE, code)]
        if code in _ANY_GLYPH or not re.match(_CODE, code):
            fitting = [ligature for ligature in ranked if ligature in _fitting(match)]
            # A real digit, capital or @ is common in an address, and stays unless the word says otherwise.
            ranked = fitting or ([] if re.search(r"\.\w|/|[A-Z].*[A-Z]", match.string) else ranked)
        if ranked and (ranked[0] not in _LIGATURES or any(map(str.isalpha, match.string)) or code < " "):
            return ranked[0]
        return chr(ord(code) - UNMAPPED) if _UNMAPPED.match(code) else code

    for word in suspects:
        word.text = _SUSPECT.sub(restored, word.text)


def _restore_small_caps(words: list[Word]) -> None:
    """A font keeps them in the order of the alphabet: find the place of its "a" that makes known words."""

    def alphabet(first: int) -> dict[int, str]:
        return dict(enumerate(ascii_lowercase, first))

    votes: Counter[int] = Counter()
    for text in sorted({word.text.strip("[]().,:;") for word in words})[:_MAX_TRIED]:
        if len(codes := set(map(ord, _UNMAPPED.findall(text)))) > 1 and len(text) > 3:
            places = range(max(codes) - 25, min(codes) + 1)
            votes.update(first for first in places if text.translate(alphabet(first)).lower() in known_words())
    for first, count in votes.most_common(3):
        for word in words if count > 2 else ():
            if (text := word.text.translate(alphabet(first))) != word.text:
                word.text, word.style = text, word.style | Style.SMALL_CAPS


def _fitting(match: re.Match[str]) -> list[str]:
    """The ligatures that would make a known word in place of a character."""
    before = _LETTERS.findall(match.string[: match.start()][::-1])[0][::-1]
    after = _LETTERS.findall(match.string, match.end())[0]
    if not (before or after) or (match[0].isascii() and match[0].isprintable() and len(before + after) < 4):
        return []
    if _UNMAPPED.match(match[0]) and f"{before}-{after}".lower() in known_words() and before and after:
        return ["-"]
    return [
        ligature
        for ligature in _LIGATURES
        if (ligature.islower() or not before) and (before + ligature + after).lower() in known_words()
    ]
