"""Which sections may hold works, and which of their entries are works."""

import re
from collections.abc import Iterator

from cvformat.extract.headings import read_heading
from cvformat.extract.lexicon import key
from cvformat.extract.remarks import status_of
from cvformat.extract.review import UNSURE_BOUNDS
from cvformat.extract.sections import Kind, Section
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Location, Name, Report, Work, WorkType
from cvformat.normalize.matching import same_person

_LONGEST_TITLE = 300
_LONGEST_BARE_TITLE = 220
_LOCATED = re.compile(r"\d ?\(\d{1,3}\)[:,] ?(?:pp?\. ?)?\d|\b10\.\d{4,9}/|\b(?:pp|[Vv]ol)\. ?\d|;\d+:\d+[-–]\d")
_DATED_OR_QUOTED = re.compile(r"\d{4}|['’]\d\d|^[“\"]")
_LABELS = ("patent", "phd thesis", "thesis", "dissertation")
_TALLY = re.compile(r"(?<![\d#])\d{1,3} (?:papers?|publications?|articles|preprints?|talks?)$")
_MENTION = re.compile(r"\(\w+ et al\b")
_DATE_ALONE = re.compile(r"[A-Z][a-z]{2,8}\.? \d\d?, \d{4}")
_NEWS = re.compile(r"\W?\d{1,4}[./]\d{1,2}[./]\d{1,4}\b")
_FOOTER = re.compile(r"(?m)^(?:Tel\w*\W{1,3}|Phone\W{1,3})?\+\d[\d ()-]{8,18}$|© ?\d{4}\D{0,3}(?:\d{4})?$")
_PAGE_FURNITURE = re.compile(
    r"(?i)(?:©|copyright ©?\W*\d{4}|posted on |[*†‡§] ?= )"
    r"|(?:\W*(?:sitemap|follow|feed|social|linkedin|github|researchgate|twitter|orcid|www\.\S+|https?:\S+)\b){2,9}\W*$"
)
_ACTIVITY = re.compile(
    r"(?im)^(?:co-?|sous-)?(?:organi[sz]er|reviewer|referee|relecteur|chair)\b|\bawarded to\b"
    r"|, born (?:on )?\w+ \w+,? \d{4}"
)
_LAST_ASIDE = re.compile(r"(?<=.{50}) \((?:[Ll]atest|[Dd]raft|[Pp]aper|[Ss]lides)\b[^()]*\)?")
_ADDRESS = re.compile(r"\w@\w+\.\w")
_MONEY = re.compile(r"[$€£¥] ?\d[\d,.]{2}|\d ?(?:€|USD|EUR|CAD|AUD|GBP|万元)")


def may_hold_works(section: Section) -> bool:
    """Whether the heading allows works, or the lines look so much like references that it may have been misread."""
    if section.kind in (Kind.PUBLICATIONS, Kind.TALKS):
        return True
    if section.kind in (Kind.SOFTWARE, Kind.UNKNOWN) or section.meaning.is_topic:
        return any(
            _DATED_OR_QUOTED.search(line.text.plain) or line.text.spans or status_of(line.text.plain[-80:])
            for line in section.lines
        )
    return sum(bool(_LOCATED.search(line.text.plain)) for line in section.lines) >= max(3, len(section.lines) / 8)


def screened(lists: list[tuple[Section, list[Work]]], owner: Name | None, report: Report) -> list[Work]:
    """The entries that are works. Outside the publication lists, one that repeats a listed work is only a mention."""
    listed = {key(work.title.plain) for section, works in lists if section.kind is Kind.PUBLICATIONS for work in works}
    kept: list[Work] = []
    signs = owner and any(_names_people(work) and _is_by(work, owner) for _, works in lists for work in works)
    for section, works in lists:
        if signs and section.kind is Kind.PUBLICATIONS and _is_by_others(section, works, owner):
            for work in works:
                note_skipped(work.origins[0].text, work.origins[0].at, section, report)
        elif section.kind in (Kind.PUBLICATIONS, Kind.TALKS):
            kept += _listed_works(works, section, report)
        elif section.kind is Kind.SOFTWARE:
            kept += [
                work
                for work in works
                if _names_people(work)
                and (work.issued or work.doi)
                and "@" not in work.title.plain
                and len(work.title) > 0
                and not _MENTION.search(work.origins[0].text[:200])
            ]
        else:
            kept += [
                work
                for work in _cited_works(works, section, owner)
                if not work.title or key(work.title.plain) not in listed
            ]
    return kept


def note_skipped(text: str, at: Location, section: Section, report: Report) -> None:
    if section.kind is Kind.PUBLICATIONS:
        report.note("skipped-line", f"no work was read from: {' '.join(text[:200].split())}", at)


def _listed_works(works: list[Work], section: Section, report: Report) -> Iterator[Work]:
    bare_is_odd = len(works) > 3 and sum(map(_is_bare, works)) <= len(works) / 5
    for work in works:
        named = work.title or (work.venue and _names_people(work))
        if named and not (
            _is_grant(work) or _is_about_the_list(work) or (bare_is_odd and _is_bare(work) and _may_be_stray(work))
        ):
            yield work
        else:
            note_skipped(work.origins[0].text, work.origins[0].at, section, report)


def _is_bare(work: Work) -> bool:
    """Whether the entry is a title and nothing else, as a subheading or a stray line is."""
    fields = {name for name, _, _ in work.origins[0].fields}
    return fields == {"title"} and not (
        work.doi or work.arxiv or work.status or work.title.plain != work.origins[0].text.strip(" .:")
    )


def _may_be_stray(work: Work) -> bool:
    return len(work.title.plain.split()) < 6 or UNSURE_BOUNDS in work.review


def _is_about_the_list(work: Work) -> bool:
    """Whether it is a sentence, a count or a pointer, with nothing of a citation around it."""
    text = work.origins[0].text
    if not (work.doi or _names_people(work)) and _FOOTER.search(text):
        return True
    if (len(text) < 100 and _PAGE_FURNITURE.match(text)) or _DATE_ALONE.fullmatch(work.title.plain):
        return True
    if _names_people(work) or work.volume or work.doi:
        return False
    heading = read_heading(text) if len(text) < 60 else None
    if (
        (_is_bare(work) and len(text.split()) < 3 and text.isascii())
        or (heading and heading.known == 1)
        or _TALLY.search(text)
        or (not work.issued and "elsewhere" in vocabulary("remarks").found(_LAST_ASIDE.sub("", text[:200])))
    ):
        return True
    title = work.title.plain
    if len(title) > _LONGEST_BARE_TITLE and not (work.status or work.venue or work.publisher):
        return True
    return (
        len(title.split()) > 7
        and _prose_words(title) > 1 + bool(work.venue or work.status or title != text or ": " in title[30:])
        and title[-1] != "?"
    )


def _prose_words(text: str) -> int:
    return sum(vocabulary("words").meanings.get(word.lower()) == "prose" for word in text.split())


def _cited_works(works: list[Work], section: Section, owner: Name | None) -> list[Work]:
    cited = [work for work in works if _is_citation(work, owner)]
    if section.meaning.is_topic:
        return [work for work in cited if _names_people(work) and _is_by(work, owner) and _is_paper(work)]
    if section.kind is not Kind.UNKNOWN:
        cited = [work for work in cited if any(name == "author" for name, _, _ in work.origins[0].fields)]
        return [work for work in cited if (work.volume or work.doi) and _is_by(work, owner)]
    if section.meaning.types == (WorkType.THESIS,) and not cited:  # "Dissertation", with a title and a summary.
        return [work for work in works[:2] if _is_own_title(work, owner)][:1]
    if _is_list_of_drafts(works, section):
        return [work for work in works if _is_quoted(work) or _is_citation(work, owner)]
    if len(cited) > max(2, 0.7 * len(works)):  # A list of publications without its heading.
        return [
            work
            for work in works
            if (_names_people(work) or work.venue or (work.title and _is_paper(work)) or _is_citation(work, owner))
            and not _ADDRESS.search(work.origins[0].text)
        ]
    if not cited:
        return []
    passing = [work for work in works if _is_citation(work, owner) or _passes_among_citations(work, owner)]
    return passing if len(cited) > max(1, 0.4 * len(works)) or len(passing) > 0.6 * len(works) else cited


def _is_list_of_drafts(works: list[Work], section: Section) -> bool:
    """Whether "Research" heads titles in quotes, some with their co-authors."""
    if key(section.heading) != "research":
        return False
    quoted = [work for work in works if _is_quoted(work) and not _is_grant(work)]
    return len(quoted) > len(works) / 2 and any(map(_names_people, quoted))


def _is_quoted(work: Work) -> bool:
    return work.origins[0].text[0] in '“"' and len(work.title.plain.split()) > 2


def _is_own_title(work: Work, owner: Name | None) -> bool:
    title = work.title.plain
    return 3 < len(title.split()) < 30 and not _prose_words(title) and _is_by(work, owner)


def _is_by_others(section: Section, works: list[Work], owner: Name | None) -> bool:
    """Whether a long list under a heading of few known words hardly names the owner, as one of citing papers."""
    heading = read_heading(section.heading)
    signed = [work for work in works if _names_people(work) and work.authors_cut_at is None]
    if not section.heading or (heading and heading.known >= 0.5) or len(signed) < 8:
        return False
    return sum(_is_by(work, owner) for work in signed) < len(signed) / 10


def _is_paper(work: Work) -> bool:
    return bool(work.volume or work.doi or work.arxiv or work.status)


def _passes_among_citations(work: Work, owner: Name | None) -> bool:
    """Whether it has a title, and either an arXiv number or the owner's name and a year."""
    opens_with_names = [name for name, _, _ in work.origins[0].fields[:1]] == ["author"]
    signed = (
        owner and (opens_with_names or len(work.authors) > 2) and (work.issued or work.status) and _is_by(work, owner)
    )
    return bool(work.title and (work.arxiv or signed)) and not (_is_grant(work) or _is_about_the_list(work))


def _is_by(work: Work, owner: Name | None) -> bool:
    return owner is None or any(same_person(person.name, owner) for person in work.authors + work.editors)


def _names_people(work: Work) -> bool:
    return any(name in ("author", "editor") for name, _, _ in work.origins[0].fields)


def _is_grant(work: Work) -> bool:
    text = work.origins[0].text.replace(work.title.plain, "")
    return bool(_MONEY.search(text)) and not (
        work.doi or (work.venue and work.volume) or (work.publisher and work.pages)
    )


def _is_citation(work: Work, owner: Name | None) -> bool:
    """Whether an entry is a reference beyond doubt, where no heading says so."""
    title, named = work.title.plain, _names_people(work)
    around = work.origins[0].text.replace(title, "")
    if not title:  # Physics leaves titles out.
        return named and bool(work.venue and work.volume and work.issued) and _is_by(work, owner)
    if (
        len(title) > _LONGEST_TITLE
        or _is_grant(work)
        or _is_about_the_list(work)
        or "grant" in vocabulary("remarks").found(around)
    ):
        return False
    if _ADDRESS.search(work.origins[0].text) or _ACTIVITY.search(work.origins[0].text):
        return False
    if not named and _NEWS.match(work.origins[0].text):
        return False
    worded = len(title.split()) > 2 or not title.isascii()
    if work.doi or work.arxiv or (work.volume and work.pages and work.issued):
        return named or (worded and bool(work.venue) and work.type is not WorkType.REPORT)
    if not worded or not (work.issued or work.status) or _prose_words(work.origins[0].text[:400]) > 2:
        return False
    if work.type in (WorkType.PATENT, WorkType.THESIS) and (
        work.number or around.lower().lstrip("[( ").startswith(_LABELS)
    ):
        return True
    published = work.venue or work.genre or work.status or (work.publisher and work.type is WorkType.BOOK)
    return named and bool(published) and _is_by(work, owner) and (not title[0].islower() or not title[1].islower())
