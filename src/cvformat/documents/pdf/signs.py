"""Text for what a page shows without letters: an underscore drawn as a rule, and a link on an icon."""

from itertools import pairwise

from cvformat.documents.links import icon_label, leads_to_work
from cvformat.documents.pdf.geometry import Box, Word

_MAX_SIGNS = 100  # Of one kind on a page.


def spell_underscores(words: list[Word], strokes: list[Box]) -> None:
    """TeX's first fonts have no underscore, so it is a short rule in a gap between two words."""
    if not strokes:
        return
    for before, word in pairwise(words):
        if before.y == word.y and word.left - before.right < word.size:
            for box in strokes[:_MAX_SIGNS]:
                if abs(box.bottom - word.y) < 1 and max(abs(box.left - before.right), abs(word.left - box.right)) < 1.5:
                    before.text, before.right, word.spaced = before.text + "_", word.left, False


def spell_icon_links(words: list[Word], links: list[tuple[Box, str]]) -> None:
    """A DOI or arXiv link that no text carries becomes "[doi]" or the like, in its place in the line."""
    carried = {word.link for word in words if not word.icon} if links else set()
    for box, target in [link for link in links if link[1] not in carried and leads_to_work(link[1])][:_MAX_SIGNS]:
        beside = [
            index
            for index, word in enumerate(words)
            if box.top < word.y < box.bottom + 3 < box.top + 3 * word.size and word.left < (box.left + box.right) / 2
        ]
        if beside:
            index = max(beside, key=lambda other: words[other].left)
            last = words[index]
            label = Word(icon_label(target), box.left, box.right, last.y, last.size, link=target, spaced=True)
            words[index : index + 1] = [label] if last.link == target else [last, label]
