"""The words of a cell as one `Text`: spaces, raised and lowered text, small capitals."""

import re
from itertools import pairwise
from statistics import median_low

from cvformat.documents.hyphenation import join_broken
from cvformat.documents.lines import split_marker, tidy
from cvformat.documents.pdf.geometry import Word, usual_size
from cvformat.model import Span, Style, Text

_ICON = re.compile("[\ue000-\uf8ff]")
_JOINTS = tuple("/.:-_")
_ADDRESS = re.compile(r"(?i)https?\b|www\.|doi:10\.|\b10\.\d{4}")
_UNFINISHED_ADDRESS = re.compile(r"(?i)(?:https?:/{0,2}|www\.|/doi\.(?:org/)?|doi(?:\.org/|:)10\.|\b10\.\d{4,5}/)$")
_LONGEST_ADDRESS = 200


def spell(words: list[Word], *, marked: bool = False) -> Text:
    """An icon is dropped, unless the cell may be `marked` and the icon is first, where a bullet would be."""
    size = max(usual_size(words), words[0].size if words[0].text.isalpha() else 0)
    y = median_low(word.y for word in words if word.size >= size)
    plain = ""
    spans: list[Span] = []
    for index, (word, spaced) in enumerate(zip(words, _spaces(words), strict=True)):
        text = word.text if word.text.isascii() or (marked and not index) else _ICON.sub("", word.text)
        style = word.style
        if word.size < 0.9 * size and 0.15 * size < y - word.y < 0.7 * size:
            style |= Style.SUPERSCRIPT
        elif word.size < 0.9 * size and 0.08 * size < word.y - y < 0.7 * size:
            style |= Style.SUBSCRIPT
        cut = join_broken(plain, text) if word.wrapped and plain.strip() and text else None
        if cut:
            plain = plain[:-cut]
            spans[-1:] = [span._replace(end=min(span.end, len(plain))) for span in spans[-1:]]
        elif spaced and cut is None:
            plain += "\t" if index == 1 and _stands_apart(words[0], word, size) else " "
        if style or word.link:
            if spans and spans[-1].end >= len(plain) - 1 and spans[-1][2:4] == (style, word.link):
                spans[-1] = Span(spans[-1].start, len(plain) + len(text), style, word.link)
            else:
                spans.append(Span(len(plain), len(plain) + len(text), style, word.link))
        plain += text
    return tidy(Text(plain, tuple(spans)))


def _stands_apart(first: Word, second: Word, size: float) -> bool:
    """Whether a line's first word is a marker with room after it, or Word's hollow bullet: an "o" in Courier."""
    hollow = first.text == "o" and Style.CODE in first.style and Style.CODE not in second.style
    return hollow or (second.left - first.right > 0.6 * size and is_marker([first]))


def _spaces(words: list[Word]) -> list[bool]:
    """Whether a space stands before each word. PDFium misses those of tight lines and adds some to spaced-out ones."""
    gaps = [(word.left - before.right) / max(word.size, before.size) for before, word in pairwise(words)]
    if len(words) > 3 and sum(len(word.text) == 1 and word.text.isalpha() for word in words) > 0.7 * len(words):
        tracking = median_low(gaps)
        return [False] + [gap > min(tracking, 0.35) + 0.12 for gap in gaps]
    wide = [gap for gap in gaps if gap > 0.08]
    least = min(max(0.6 * median_low(wide), 0.085), 0.16) if len(wide) > 3 else 0.16
    spaced = [False]
    token = ""  # What stands since the last space.
    for gap, (before, word) in zip(gaps, pairwise(words), strict=True):
        token = (before.text if spaced[-1] else token + before.text)[-_LONGEST_ADDRESS:]
        spaced.append(
            word.wrapped or (_is_space(before, word, gap, least) and not _is_stretch(token, before, word, gap))
        )
    return spaced


def _is_stretch(token: str, before: Word, word: Word, gap: float) -> bool:
    """Whether a gap is one of those that TeX opens around the slashes and stops of an address, to fill the line."""
    if not (token.endswith(_JOINTS) or word.text.startswith(_JOINTS)):
        return False
    if word.link and word.link == before.link:
        return token[-8:] + word.text[:8].rstrip(".,;") in word.link
    if not _ADDRESS.search(token) or word.text.startswith(("http", "(", "[")):
        return False
    return gap < 0.16 or word.text.startswith("/") or (gap < 0.5 and bool(_UNFINISHED_ADDRESS.search(token)))


def _is_space(before: Word, word: Word, gap: float, least: float) -> bool:
    closes = word.text[:1] in ",.;:)]”’" and len(word.text) < 3
    if gap < 0.3 and (closes or (before.text.endswith(("-", "(", "[")) and before.text != "-")):
        return gap > 0.2  # Less is the room left after a slanted letter.
    if gap > least or not word.spaced:
        return gap > least
    # A slanted letter, and an f, reach over the space after them.
    overhang = before.text.endswith("f") or before.style & Style.ITALIC
    return gap > (-0.1 if overhang else 0.05)


def is_marker(words: list[Word]) -> bool:
    text = "".join(word.text for word in words[:8])
    return 0 < len(text) < 12 and len(split_marker(Text(text + "\t"))[0]) == len(text)


def mark_small_caps(words: list[Word]) -> None:
    """Turn small capitals that are only capitals of a smaller size back into the letters that were typed."""
    pair = next((pair for pair in pairwise(words) if pair[1].size < pair[0].size and _is_small_caps(*pair)), None)
    if not pair:
        return
    full, small = pair[0].size, pair[1].size
    for word, after in zip(words, [*words[1:], None], strict=True):
        if word.size == small and word.text == word.text.upper():
            word.text, word.size, word.style = word.text.lower(), full, word.style | Style.SMALL_CAPS
        elif after and after.size == small and word.text.isupper():
            word.style |= Style.SMALL_CAPS


def _is_small_caps(initial: Word, rest: Word) -> bool:
    touching = abs(rest.y - initial.y) < 0.3 and rest.left - initial.right < 0.15 * rest.size
    capitals = initial.text[-1:].isupper() and rest.text.isupper() and len(rest.text) > 1
    return touching and capitals and 0.65 < rest.size / initial.size < 0.86
