"""Whether two entries are one work: there must be evidence for it, and no obstacle."""

import re
from typing import NamedTuple

from cvformat.normalize.matching import fold
from cvformat.ops.authors import same_authors
from cvformat.ops.differences import differences
from cvformat.ops.locators import conflicting_locator, pages_conflict
from cvformat.ops.profile import Kind, Profile
from cvformat.ops.titles import NOTICES, Likeness, compare_titles
from cvformat.ops.venues import same_venue

PREPRINT_YEARS = range(-2, 7)  # From posting to publication. Some are posted after it.

_PAPERS = {Kind.JOURNAL, Kind.CONFERENCE, Kind.CHAPTER}
_MONOGRAPHS = {Kind.BOOK, Kind.THESIS, Kind.REPORT}  # Google Scholar takes each of them for the others.
_NEVER_PAPERS = {Kind.PATENT, Kind.TALK}


class Evidence(NamedTuple):
    """What speaks for a match. Better evidence sorts higher."""

    identified: bool
    same_stage: bool  # Copies of a paper find each other before its preprint has to choose between papers.
    title: Likeness  # At most `MISTYPED`: a slip of the hand says less than the kind and the place do.
    same_kind: bool
    same_pages: bool
    same_venue: bool
    nearness: int  # Minus the years between them.
    first_outlet: bool  # A preprint is a conference paper before it is a journal article.
    same_title: bool


def find_evidence(a: Profile, b: Profile) -> Evidence | None:
    """None if nothing suggests that the entries are one work."""
    title = compare_titles(a.title, b.title)
    identified = _identified(a, b) or bool(a.preprint_identifiers & b.preprint_identifiers)
    if (
        not identified
        and not _titles_suffice(a, b, title)
        and not (a.title.letters == b.title.letters and _twins(a, b))
    ):
        return None
    return Evidence(
        identified=identified and title > Likeness.NONE,  # A DOI pasted into the wrong entry must not outrank a title.
        same_stage=a.early == b.early and title >= Likeness.MISTYPED,
        title=min(title, Likeness.MISTYPED),
        same_kind=a.kind is b.kind,
        same_pages=_same_pages(a, b),
        same_venue=bool(same_venue(a.venue, b.venue)),
        nearness=-abs(_years_between(a, b)),
        first_outlet=a.early != b.early and Kind.CONFERENCE in (a.kind, b.kind),
        same_title=title is Likeness.EQUAL,
    )


def find_obstacle(a: Profile, b: Profile, *, one_list: bool = False, keep_preprints: bool = False) -> str:
    """Why the entries cannot be one work, or "".

    Two sources disagree about one work all the time. With `one_list`, one source has both, and so it takes less to
    show that it means two works.
    """
    kinds = {a.kind, b.kind}
    if keep_preprints and a.is_preprint != b.is_preprint and len(kinds) > 1:
        return "one is a preprint"
    if len(kinds) > 1 and kinds & _NEVER_PAPERS and not _may_be_anything(a) and not _may_be_anything(b):
        return _other_kinds(a, b)
    if a.erratum != b.erratum and not (_same_pages(a, b) or (_is_notice(a) and _is_notice(b))):
        return "one is an erratum"
    if reason := _identifier_obstacle(a, b, one_list=one_list):
        return reason
    if _identified(a, b):
        return ""
    if a.preprint_identifiers & b.preprint_identifiers:
        if compare_titles(a.title, b.title) is Likeness.NONE and same_authors(a.work, b.work) is False:
            return "they share an identifier, but neither title nor authors"
        return "" if a.early or b.early else _kind_obstacle(a, b) or _place_obstacle(a, b, one_list=one_list)
    if same_authors(a.work, b.work) is False:
        return "their authors differ"
    if one_list and not _same_pages(a, b) and not _titles_agree_in_one_list(a, b):
        return "their titles differ" if a.title.letters or b.title.letters else "they have no titles"
    return _kind_obstacle(a, b) or _place_obstacle(a, b, one_list=one_list)


def _twins(a: Profile, b: Profile) -> bool:
    """Whether the entries state the same things. One that states too little to be found by is still its own copy."""
    x, y = a.work, b.work
    return (x.url, x.note.plain) == (y.url, y.note.plain) and not any(differences(x, y))


def _titles_suffice(a: Profile, b: Profile, title: Likeness) -> bool:
    """The less the titles say, the more of the rest must agree."""
    untitled = not a.title.letters or not b.title.letters
    if title is Likeness.NONE and not untitled:
        return False
    same_year = _same_year(a, b)
    venue = same_venue(a.venue, b.venue)
    if title <= Likeness.LOOSE:
        fewer, more = sorted((set(a.title.words), set(b.title.words)), key=len)
        fills_the_pages = (
            not untitled and "-" in a.work.pages and a.work.pages == b.work.pages and not _starts_at_one(a)
        )
        return (
            (fewer <= more or fills_the_pages)
            and same_year
            and _same_pages(a, b)
            and bool(venue and same_authors(a.work, b.work))
        )
    if a.title.generic or b.title.generic:
        unplaced = not (a.venue.words or b.venue.words) or not (a.work.authors and b.work.authors)
        return same_year and (bool(venue) or (venue is None and unplaced))
    if title < Likeness.MISTYPED and a.early != b.early:
        return not (a.title.short or b.title.short) and bool(same_authors(a.work, b.work))
    if title is Likeness.DOUBTFUL:
        return not _elsewhere(a, b) and (
            _same_pages(a, b) or (same_year and not (a.title.short or _differ(a.page, b.page)))
        )
    if title is Likeness.PARTIAL:
        if _differ(a.page, b.page) or not (same_year or _same_pages(a, b)):
            return False
        return bool(venue) or _same_pages(a, b) or not (_elsewhere(a, b) or a.title.short or b.title.short)
    return not a.title.short or bool(same_authors(a.work, b.work)) or (same_year and venue is not False)


def _titles_agree_in_one_list(a: Profile, b: Profile) -> bool:
    least = Likeness.PARTIAL if a.early != b.early else Likeness.MISTYPED
    return compare_titles(a.title, b.title) >= least


def _identified(a: Profile, b: Profile) -> bool:
    return bool(a.identifiers & b.identifiers)


def _identifier_obstacle(a: Profile, b: Profile, *, one_list: bool) -> str:
    if _differ(a.doi, b.doi) and (a.kind is Kind.PREPRINT) == (b.kind is Kind.PREPRINT):
        return "their DOIs differ"
    if _identified(a, b):
        return "they share an identifier, but not a title" if _is_borrowed(a, b, one_list=one_list) else ""
    if _differ(a.arxiv, b.arxiv):
        return "their arXiv ids differ"
    if _differ(a.patent, b.patent):
        return "their numbers differ"
    if a.early != b.early:
        return ""
    if _differ(a.work.pmid, b.work.pmid):
        return "their PubMed ids differ"
    return "their DOIs differ" if a.early and _differ(a.preprint_doi, b.preprint_doi) else ""


def _is_borrowed(a: Profile, b: Profile, *, one_list: bool) -> bool:
    """Whether a shared DOI may be a chapter's book's, an abstract's issue's, an erratum's paper's, or a slip."""
    title = compare_titles(a.title, b.title)
    if not (a.title.letters and b.title.letters) or title is Likeness.EQUAL:
        return False
    if title > Likeness.NONE:
        return pages_conflict(a, b)
    collected = {a.kind, b.kind} in ({Kind.CHAPTER}, {Kind.CHAPTER, Kind.BOOK})
    in_supplement = "sup" in f"{a.work.issue} {b.work.issue} {a.doi}".lower() and not _same_pages(a, b)
    unlike = _differ(a.page, b.page) or same_authors(a.work, b.work) is False or _is_notice(a) != _is_notice(b)
    return one_list or collected or in_supplement or unlike


def _is_notice(side: Profile) -> bool:
    return not NOTICES.isdisjoint(side.title.words[:2] + side.title.words[-1:])


def _may_be_anything(side: Profile) -> bool:
    return side.kind is Kind.UNKNOWN and not (side.venue.words or side.doi or side.page or side.early)


def _other_kinds(a: Profile, b: Profile) -> str:
    return f"one is {a.kind} and the other {b.kind}"


def _kind_obstacle(a: Profile, b: Profile) -> str:
    kinds = {a.kind, b.kind}
    if len(kinds) == 1 or Kind.UNKNOWN in kinds:
        return ""
    same_year = _same_year(a, b)
    if Kind.PREPRINT in kinds:
        fits = bool(kinds & (_PAPERS | {Kind.REPORT, Kind.BOOK}))
    elif kinds <= _MONOGRAPHS or kinds == {Kind.CONFERENCE, Kind.CHAPTER}:  # Springer's proceedings are books.
        fits = same_year
    elif kinds - _PAPERS == {Kind.REPORT}:
        fits = any(side.is_preprint for side in (a, b))
    elif kinds in ({Kind.BOOK, Kind.CHAPTER}, {Kind.BOOK, Kind.CONFERENCE}):  # ORCID exports a chapter as @book.
        fits = bool(same_venue(a.venue, b.venue))
    elif kinds <= _PAPERS:
        # One venue under two types is a mistake in the type; so may be a type with no venue to bear it out.
        unplaced = bool(a.venue.words) != bool(b.venue.words)
        paged_alike = _same_pages(a, b) and not (_starts_at_one(a) or a.venue.is_periodical or b.venue.is_periodical)
        fits = bool(same_venue(a.venue, b.venue)) or (same_year and (unplaced or paged_alike))
    else:
        fits = False
    return "" if fits else _other_kinds(a, b)


def _place_obstacle(a: Profile, b: Profile, *, one_list: bool) -> str:
    """A source may have the year or the venue wrong. Together with a second difference, either means two works."""
    x, y = a.work, b.work
    years = _years_between(a, b)
    if locator := conflicting_locator(a, b):
        return f"their {locator} differ"
    if a.early or b.early:
        waited = abs(years) if a.early and b.early else years if a.early else -years
        return "" if waited in PREPRINT_YEARS else "their years differ"
    if _differ(*(_edition(work.edition) for work in (x, y))):
        return "their editions differ"
    if a.title.generic or Kind.TALK in (a.kind, b.kind):
        return _occasion_obstacle(a, b, one_list=one_list)
    other_venue = same_venue(a.venue, b.venue) is False
    other_pages = _differ(a.page, b.page)
    other_volume = _differ(x.volume, y.volume)
    if _same_pages(a, b) and not other_volume and not (years and other_venue):
        return ""
    if years:
        late = Kind.PATENT in (a.kind, b.kind) or bool(x.status or y.status) or _printed_later(a, b)
        paged_twice = other_pages and not (_starts_at_one(a) or _starts_at_one(b))
        repeated = one_list and not late and not (x.volume and y.volume)
        if abs(years) > (3 if late else 1) or _elsewhere(a, b) or other_volume or paged_twice or repeated:
            return "their years differ"
    meetings_differ = a.venue.is_meeting and b.venue.is_meeting and a.venue.is_workshop != b.venue.is_workshop
    if other_venue and (one_list or other_pages or other_volume or meetings_differ):
        return "their venues differ"
    return "their pages differ" if one_list and other_pages and (other_volume or _differ(x.issue, y.issue)) else ""


def _occasion_obstacle(a: Profile, b: Profile, *, one_list: bool) -> str:
    """A preface or a talk has the same title on many occasions, so any difference counts."""
    x, y = a.work, b.work
    months = [str(work.issued.month or "") if work.issued else "" for work in (x, y)]
    details = [(a.page, b.page), (x.volume, y.volume), (x.issue, y.issue), (x.event_place, y.event_place), months]
    venue = same_venue(a.venue, b.venue)
    if venue is None:
        details.append((x.publisher, y.publisher))
    if venue is False or _years_between(a, b) or any(_differ(*pair) for pair in details):
        return "they appeared in different places"
    return "many works have this title" if one_list and a.title.generic and not _same_pages(a, b) else ""


def _elsewhere(a: Profile, b: Profile) -> bool:
    """Whether the venues surely differ. No rule leads from "CHI" to "Conference on Human Factors in Computing"."""
    nicknamed = a.kind is b.kind is Kind.CONFERENCE and a.venue.is_acronym != b.venue.is_acronym
    return same_venue(a.venue, b.venue) is False and not (nicknamed and a.venue.is_workshop == b.venue.is_workshop)


def _printed_later(a: Profile, b: Profile) -> bool:
    """Whether the earlier entry is the article as it stood online, before it had a volume."""
    first, last = sorted((a, b), key=lambda side: side.work.year or 0)
    return (
        last.kind is Kind.JOURNAL and bool(last.work.volume and same_venue(a.venue, b.venue)) and not first.work.volume
    )


def _years_between(a: Profile, b: Profile) -> int:
    """Proceedings may be dated by the meeting or by their printing, so the year in a venue's name counts too."""
    x, y = a.work.year, b.work.year
    return y - x if x and y and str(x) not in b.venue.years and str(y) not in a.venue.years else 0


def _same_year(a: Profile, b: Profile) -> bool:
    return bool(a.work.year) == bool(b.work.year) and not _years_between(a, b)


def _same_pages(a: Profile, b: Profile) -> bool:
    return bool(a.page) and a.page == b.page


def _starts_at_one(side: Profile) -> bool:
    return side.page.startswith("1-")


def _edition(text: str) -> str:
    ordinals = "first second third fourth fifth sixth seventh eighth ninth".split()
    numbers = re.findall(r"\d+", text) or [str(n) for n, word in enumerate(ordinals, 1) if word in text.lower()]
    return numbers[0] if numbers else ""


def _differ(a: str, b: str) -> bool:
    return bool(a and b) and a != b and fold(a).lstrip("0") != fold(b).lstrip("0")
