"""The order of works, the headings that they stand under, and their numbers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cvformat.model import CvformatError, Work, WorkType
from cvformat.styling.csl.sorting import collation
from cvformat.styling.options import Options
from cvformat.styling.wording import translated

_OTHER = "Other works"
_TYPE_GROUPS = {  # The heading and the prefix of the numbers.
    ("Books", "B"): (WorkType.BOOK,),
    ("Journal articles", "J"): (WorkType.ARTICLE_JOURNAL,),
    ("Conference papers", "C"): (WorkType.PAPER_CONFERENCE,),
    ("Book chapters", "BC"): (WorkType.CHAPTER,),
    ("Preprints", "P"): (WorkType.ARTICLE,),
    ("Manuscripts", "M"): (WorkType.MANUSCRIPT,),
    ("Reports", "R"): (WorkType.REPORT,),
    ("Theses", "Th"): (WorkType.THESIS,),
    ("Patents", "Pat"): (WorkType.PATENT,),
    ("Standards", "St"): (WorkType.STANDARD,),
    ("Reviews", "Rev"): (WorkType.REVIEW, WorkType.REVIEW_BOOK),
    ("Reference entries", "E"): (WorkType.ENTRY, WorkType.ENTRY_DICTIONARY, WorkType.ENTRY_ENCYCLOPEDIA),
    ("Magazine and newspaper articles", "N"): (WorkType.ARTICLE_MAGAZINE, WorkType.ARTICLE_NEWSPAPER),
    ("Software", "S"): (WorkType.SOFTWARE,),
    ("Data sets", "D"): (WorkType.DATASET,),
    ("Talks and posters", "T"): (WorkType.SPEECH,),
    ("Web pages and posts", "W"): (WorkType.WEBPAGE, WorkType.POST, WorkType.POST_WEBLOG),
}
_GROUP_OF_TYPE = dict.fromkeys(WorkType, (len(_TYPE_GROUPS), _OTHER, "O")) | {
    kind: (rank, *names) for rank, (names, kinds) in enumerate(_TYPE_GROUPS.items()) for kind in kinds
}
_STAGES = ("in press", "submitted", "in preparation")  # A work at a later one is further in the future.
_FUTURE = 100_000

Heading = tuple[float, str]  # A group's rank among its siblings, and its words.


class Placed(NamedTuple):
    """A work in a block: the list that it is styled in, its index there, and its headings from the outer one in."""

    work: Work
    part: int
    position: int
    headings: tuple[Heading, ...]


def ordered(works: Sequence[Work], style_order: list[int], options: Options) -> list[int]:
    """The works' indexes in the order asked for. Ties keep the order of the source."""
    indexes = range(len(works))
    collate = collation((options.locale or "en")[:2].lower())
    if options.sort in ("newest", "oldest"):
        sign = -1 if options.sort == "newest" else 1
        dates = [_date(work) for work in works]
        return sorted(indexes, key=lambda index: (not dates[index], [sign * part for part in dates[index]]))
    if options.sort == "author":
        return sorted(indexes, key=lambda index: (list(map(collate, _names(works[index]))), _date(works[index])))
    if options.sort == "title":
        return sorted(indexes, key=lambda index: collate(works[index].title.plain))
    return style_order if options.sort == "style" else list(indexes)


def _date(work: Work) -> tuple[int, ...]:
    if work.issued and work.issued.year is not None:
        return work.issued.year, work.issued.month or 0, work.issued.day or 0
    stage = work.status.lower()
    return (_FUTURE + (_STAGES.index(stage) if stage in _STAGES else 0), 0, 0) if stage else ()


def _names(work: Work) -> list[str]:
    names = [person.name for person in work.authors or work.editors]
    return [f"{name.family or name.literal}  {name.given}" for name in names] or [work.title.plain]


def heading_of(work: Work, grouping: str, sections: dict[str, int], options: Options) -> Heading:
    """The work's group by "year", "type" or "section". `sections` gives the rank of each that the source has."""
    last = float("inf")
    if grouping == "year":
        date = _date(work)
        if not date:
            return last, translated("Undated", options.locale)
        words = translated(work.status.lower(), options.locale) if work.year is None else str(work.year)
        return date[0] if options.sort == "oldest" else -date[0], words[:1].upper() + words[1:]
    if grouping == "section" and any(sections):
        return (sections[work.section], work.section) if work.section else (last, translated(_OTHER, options.locale))
    rank, words, _ = _GROUP_OF_TYPE[work.type]  # A bibliography has no sections, so its types stand in.
    rank = next((index for index, kind in enumerate(options.types) if _GROUP_OF_TYPE[kind][0] == rank), rank)
    return rank, translated(words, options.locale)


def numbers(block: Sequence[Placed], numbering: str, options: Options) -> list[str | None]:
    """Each work's number. The works of one prefix are counted together, and with `restart` those of one outer group."""
    if numbering == "none":
        return [None] * len(block)
    series = [
        (prefix, placed.headings[:1] if options.restart else ())
        for prefix, placed in zip(_prefixes(block, options), block, strict=True)
    ]
    totals, counted = Counter(series), dict.fromkeys(series, 0)
    result: list[str | None] = []
    for key in series:
        counted[key] += 1
        result.append(f"{key[0]}{counted[key] if numbering == 'forward' else totals[key] + 1 - counted[key]}")
    return result


def _prefixes(block: Sequence[Placed], options: Options) -> list[str]:
    if options.prefix == ("auto",):
        return [_GROUP_OF_TYPE[placed.work.type][2] for placed in block]
    if len(options.prefix) < 2:
        return ["".join(options.prefix)] * len(block)
    if options.types:
        return [options.prefix[options.types.index(placed.work.type)] for placed in block]
    groups = list(dict.fromkeys(placed.headings[:1] for placed in block))
    if block and len(groups) != len(options.prefix):
        message = f"{len(options.prefix)} prefixes are given, and the number of groups is {len(groups)}"
        raise CvformatError("bad-option", message, hint="give one for each group, or for each of --type")
    return [options.prefix[groups.index(placed.headings[:1])] for placed in block]
