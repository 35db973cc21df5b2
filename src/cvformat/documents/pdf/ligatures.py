"""Ligatures that a PDF gives as a control code or as some other character, found again from the words they are in."""

import re
from collections import Counter, defaultdict

from cvformat.documents.hyphenation import known_words
from cvformat.documents.pdf.geometry import Word

_LIGATURES = ("fi", "ff", "fl", "ffi", "ffl", "ti", "tt", "ft", "tf", "tti", "Th", "Qu")
_CODE = r"[\x00-\x1f\x7f-\x9fƟƩƫƞ\ue001-\uf8ff\ufffd]"  # Never text.
_SUSPECT = re.compile(rf"{_CODE}|(?<=[a-z])[^a-zß-ž'’./,:_-](?=[a-z])")
_LETTERS_BEFORE = re.compile("[A-Za-z]*$")
_LETTERS_AFTER = re.compile("[a-z]*")
_MAX_WORD = 40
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

    def restored(match: re.Match[str]) -> str:
        is_code = bool(re.match(_CODE, match[0]))
        fitting = _fitting(match)
        for ligature, count in votes[match[0]].most_common():
            if count >= (1 if is_code else 3) and ligature in fitting:
                return ligature
        best = votes[match[0]].most_common(1)
        in_word = _LETTERS_AFTER.match(match.string, match.end())[0] or match.string[: match.start()][-1:].isalpha()
        if best and in_word and (is_code or (best[0][1] >= 3 and not re.search(r"\.\w|/", match.string))):
            return best[0][0]
        return match[0].translate(_USUAL)

    for word in suspects:
        word.text = _SUSPECT.sub(restored, word.text)


def _fitting(match: re.Match[str]) -> list[str]:
    """The ligatures that would make a known word in place of a character."""
    before = _LETTERS_BEFORE.findall(match.string[: match.start()])[0]
    after = _LETTERS_AFTER.findall(match.string, match.end())[0]
    if not (before or after) or (match[0].isascii() and match[0].isprintable() and len(before + after) < 4):
        return []
    return [
        ligature
        for ligature in _LIGATURES
        if (ligature.islower() or not before) and (before + ligature + after).lower() in known_words()
    ]
