"""Whether the numbers that locate two entries (pages, issue, volume, ISBN, report number) rule out one work."""

import re

from cvformat.normalize.identifiers import isbn_stems
from cvformat.normalize.pages import expand_pages
from cvformat.ops.profile import Kind, Profile
from cvformat.ops.titles import NUMBERS

_RANGE = re.compile(r"([a-z]{0,2})(\d{1,5})(?:-[a-z]{0,2}(\d{1,5}))?")
_TOKEN = re.compile(r"\d{1,20}|[a-z]+")


def conflicting_locator(a: Profile, b: Profile) -> str:
    """The plural name of what both entries state and no slip or other notation explains, or ""."""
    x, y = a.work, b.work
    if a.kind is b.kind and a.kind not in (Kind.PREPRINT, Kind.PATENT) and _other_number(x.number, y.number):
        return "numbers"
    if a.early or b.early:
        return ""
    if pages_conflict(a, b):
        return "pages"
    same_title = a.title.letters == b.title.letters
    if a.page and a.page == b.page and Kind.BOOK not in (a.kind, b.kind) and (same_title or x.volume == y.volume):
        return ""  # Two works seldom have one title and the same pages, so a number that differs is a slip.
    # Proceedings are numbered in their series, in their own parts, and by the year.
    if _disjoint(x.volume, y.volume) and not (same_title and Kind.CONFERENCE in (a.kind, b.kind)):
        return "volumes"
    if _disjoint(x.issue, y.issue):
        return "issues"
    ours, theirs = (isbn_stems(work.isbn) if x.isbn and y.isbn else set() for work in (x, y))
    return "ISBNs" if ours and theirs and ours.isdisjoint(theirs) else ""


def pages_conflict(a: Profile, b: Profile) -> bool:
    """Whether the entries have neither their first nor their last page in common, and were not paginated twice."""
    if not a.page or not b.page or a.page == b.page:
        return False
    x, y = (_RANGE.fullmatch(expand_pages(side.work.pages).lower().replace("–", "-")) for side in (a, b))
    if not x or not y or bool(x[3]) != bool(y[3]):
        # One may be an article number, and the other that article's own pages.
        if any(side.page.startswith("1-") or ":" in side.page for side in (a, b)):
            return False
        ours, theirs = (_numbers(side.work.pages) for side in (a, b))
        return not (ours & theirs) and ((x is None) == (y is None) or a.title.letters != b.title.letters)
    (first_x, last_x), (first_y, last_y) = ((int(pages[2]), int(pages[3] or pages[2])) for pages in (x, y))
    same_title = a.title.letters == b.title.letters
    swapped = same_title and not x[3] and sorted(x[0]) == sorted(y[0])
    if swapped or (last_x == last_y and x[1] == y[1]) or (first_x == first_y > 1):
        return False
    # An article starts at page 1 until it has a volume, and proceedings are paginated by each of their publishers.
    if any(side.page.startswith("1-") and not side.work.volume for side in (a, b)) and a.work.volume != b.work.volume:
        return False
    twice = 1 in (first_x, first_y) or a.kind is b.kind is Kind.CONFERENCE
    same_length = abs((last_x - first_x) - (last_y - first_y)) <= 1
    return not (twice and same_length and bool(x[3]) and same_title)


def _disjoint(a: str, b: str) -> bool:
    """True for "3" and "4"; false for "3" and "3-4", "III" or "March"."""
    if a == b or not a or not b:
        return False
    ours, theirs = _numbers(a), _numbers(b)
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _other_number(a: str, b: str) -> bool:
    """True for "TR-1" and "TR-2"; false for "TR-2020-01" and "No. 1"."""
    if a == b or not a or not b:
        return False
    ours, theirs = (_tokens(re.sub(r"^\D*", "", number)) for number in (a, b))
    return any(x != y for x, y in zip(reversed(ours), reversed(theirs), strict=False))


def _numbers(text: str) -> set[str]:
    return {token for token in _tokens(text) if token.isdigit()}


def _tokens(text: str) -> list[str]:
    return [NUMBERS.get(token) or token.lstrip("0") or "0" for token in _TOKEN.findall(text.lower())]
