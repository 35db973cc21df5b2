"""Running headers, footers and page numbers."""

import re
from collections import defaultdict

from cvformat.documents.pdf.geometry import Page, Phrase, baselines, phrases
from cvformat.documents.pdf.spelling import spell

_PAGE_NUMBER = re.compile(
    r"(?i)\W{0,4}(?:(?:page|p\.|seite|página|pagina|第) ?)?\W{0,2}\d{1,3}"
    r"(?: ?(?:/|of|von|de|di|sur|van) ?\d{1,3})?页?\W{0,3}"
)
_DIGITS = re.compile(r"\d+")
_RUNNING = re.compile(r"(?i)curriculum vit|\bc\.?v\b|\bvita\b|r[ée]sum[ée]|\bpage \d|\b(?:last )?updated\b")
_MARGIN = 0.14  # Of the page's height.
_DEPTH = 3  # Lines.


def remove_furniture(pages: list[Page]) -> list[str]:
    """Take the furniture off the pages, and give each text that it had once."""
    margins = [(page, _margins(page)) for page in pages]
    places: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for page, both in margins:
        for levels in both:
            for level, _ in levels:
                places[_key(level)].append((page.number, level[0].y))
    headers: dict[str, str] = {}
    for page, both in margins:
        doomed = set()
        for levels in both:
            # Furniture is set off from the body, and all that lies outside it is furniture too.
            count = max(
                (n for n, (level, gap) in enumerate(levels, 1) if _is_furniture(level, gap, n, page, places)), default=0
            )
            for level, _ in levels[:count]:
                doomed |= {id(word) for phrase in level for word in phrase.words}
                kept = [spell(phrase.words).plain for phrase in level if not _PAGE_NUMBER.fullmatch(str(phrase))]
                if text := "\t".join(filter(None, kept)):
                    headers.setdefault(_DIGITS.sub("", text), text)
        page.words = [word for word in page.words if id(word) not in doomed]
    return list(headers.values())


def _margins(page: Page) -> list[list[tuple[list[Phrase], float]]]:
    """The outer lines at the top and at the foot, outermost first, each with its distance from the next in ems."""
    outer_words = [word for word in page.words if not 0.2 < word.y / page.height < 0.73]
    levels = baselines(phrases(outer_words))
    both = []
    for ordered, edge in ((levels, 0.0), (levels[::-1], page.height)):
        outer = []
        for index, level in enumerate(ordered[:_DEPTH]):
            if abs(level[0].y - edge) < page.height * (_MARGIN if index or not edge else 1.5 * _MARGIN):
                inner = ordered[index + 1][0].y if index + 1 < len(ordered) else page.height / 2
                outer.append((level, abs(inner - level[0].y) / level[0].size))
        both.append(outer)
    return both


def _is_furniture(
    level: list[Phrase], gap: float, rank: int, page: Page, places: dict[str, list[tuple[int, float]]]
) -> bool:
    text, y = " ".join(map(str, level)), level[0].y
    at_foot = y > page.height / 2
    if rank == 1 and _PAGE_NUMBER.fullmatch(text) and not text.endswith((".", "]")) and gap > 1.1:
        return gap > 1.6 or str(page.number) in _DIGITS.findall(text)
    seen = places[_key(level)]
    repeats = len({number for number, other in seen[:50] if abs(other - y) < 3} - {page.number})
    if repeats and _key(level):
        numbered = str(page.number) in _DIGITS.findall(text)
        if gap > 1.7 or numbered or (repeats > 1 and rank == 1):
            return True
    if rank > 1 or gap < 1.7 or not (at_foot or page.number > 1):
        return False
    # The only running header of a short CV.
    ends = (str(level[0]), str(level[-1]))
    if any(
        _PAGE_NUMBER.fullmatch(end) and _DIGITS.findall(end)[0] == str(page.number) for end in ends[len(level) > 1 :]
    ):
        return True
    outside = min(y, page.height - y) < 0.075 * page.height
    return len(text) < 100 and (outside or at_foot) and bool(_RUNNING.search(text))


def _key(level: list[Phrase]) -> str:
    """The letters of a line, in an order that does not depend on the side of the page."""
    return "".join(sorted(filter(str.isalpha, "".join(map(str, level)))))
