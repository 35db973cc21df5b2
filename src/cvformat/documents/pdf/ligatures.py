"""Ligatures that a PDF gives as a control code or as some other character, found again from the words they are in."""

import re
from collections import Counter, defaultdict

from cvformat.documents.hyphenation import known_words
from cvformat.documents.pdf.geometry import Word

_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl", "ti", "tt", "ft", "tf", "tti", "Th", "Qu")
_CODE = r"[\x00-\x1f\x7f-\x9fƟƩƫƞ\ue001-\uf8ff\ufffd]"  # Never text.
_SUSPECT = re.compile(rf"{_CODE}|(?<=[a-z])[^a-zß-ž'’./,:_-](?=[a-z])")
_LETTERS = re.compile("[A-Za-z]*")
_ANY_GLYPH = "\x00\ufffd"  # These stand for every glyph that has no character.
_MAX_WORD = 200
# What the codes are in TeX's OT1 and T1 fonts, and in Calibri as Word embeds it.
_USUAL = str.maketrans(
    {"\x0b": "ff", "\x0c": "fi", "\r": "fl", "\x0e": "ffi", "\x0f": "•"}
    | {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x88": "•"}
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
    | {"Ɵ": "ti", "Ʃ": "tt", "ƫ": "tti", "ƞ": "tf"}
)


def restore_ligatures(words: list[Word]) -> None:
    suspects = [word for word in words if len(word.text) < _MAX_WORD and _SUSPECT.search(word.text)]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for text in {word.text for word in suspects}:
        for match in _SUSPECT.finditer(text):
            votes[match[0]].update(_fitting(match))

    for code, counts in votes.items():
        if (usual := code.translate(_USUAL)) != code:
            counts[usual] += 2

    def restored(match: re.Match[str]) -> str:
        code = match[0]
        ranked = [ligature for ligature, count in votes[code].most_common() if count > 2 or re.match(_CODE, code)]
        if code in _ANY_GLYPH or not re.match(_CODE, code):
            fitting = [ligature for ligature in ranked if ligature in _fitting(match)]
            # A real digit, capital or @ is common in an address, and stays unless the word says otherwise.
            ranked = fitting or ([] if re.search(r"\.\w|/|[A-Z].*[A-Z]", match.string) else ranked)
        if ranked and (ranked[0] not in _LIGATURES or any(map(str.isalpha, match.string)) or code < " "):
            return ranked[0]
        return code

    for word in suspects:
        word.text = _SUSPECT.sub(restored, word.text)


def _fitting(match: re.Match[str]) -> list[str]:
    """The ligatures that would make a known word in place of a character."""
    before = _LETTERS.findall(match.string[: match.start()][::-1])[0][::-1]
    after = _LETTERS.findall(match.string, match.end())[0]
    if not (before or after) or (match[0].isascii() and match[0].isprintable() and len(before + after) < 4):
        return []
    return [
        ligature
        for ligature in _LIGATURES
        if (ligature.islower() or not before) and (before + ligature + after).lower() in known_words()
    ]
