"""Which type of work an entry is, from its fields and the heading above it."""

import re

from cvformat.extract.headings import Kind, Meaning
from cvformat.extract.lexicon import Use
from cvformat.extract.venues import is_preprint_server, read_tag, venue_uses
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Work, WorkType

_REVIEW = re.compile(r"(?i)(?:book )?review(?: essay)?(?: of\b|:)|rezension|compte rendu|reseña")
_PREPRINT_DOI = re.compile(
    r"10\.(?:1101/(?:\d{4}\.|\d{6})|48550|26434|3122\d|3123\d|31219|21203|2139|20944|22541|36227|32942)"
)
_JOURNALS_CALLED_PROCEEDINGS = re.compile(
    r"(?i)proc\w*\.? (?:of )?(?:the )?(?:nat\w*\.? acad|r(?:oyal|\.)? soc|ieee\W*$|\w+\.? math\w*\.? soc|aristotelian|inst)|^pnas"
)


def type_of(work: Work, heading: Meaning, remarks: str) -> WorkType:
    """`work` has all but its type. `remarks` is the text of the entry that is in no field."""
    if heading.kind is Kind.TALKS:
        return WorkType.SPEECH
    said = vocabulary("remarks").found(f"{remarks} | {work.genre}")
    genre = vocabulary("words").found(
        work.genre
        or ("" if work.venue else " | ".join(part for part in re.split(r"[\n.;()]", remarks) if len(part) < 40))
    )
    stated = heading.types[0] if len(heading.types) == 1 else None
    if heading.kind is Kind.SOFTWARE or (work.genre and not work.venue and said & {"software", "dataset"}):
        if not work.volume and not work.pages:
            return WorkType.DATASET if "dataset" in said or stated is WorkType.DATASET else WorkType.SOFTWARE
        stated = None
    if "patent" in genre or stated is WorkType.PATENT:
        return WorkType.PATENT
    if "thesis" in genre or (stated is WorkType.THESIS and not work.volume):
        return WorkType.THESIS
    if _is_talk(work, heading, said):
        return WorkType.SPEECH
    if (stated is WorkType.REVIEW_BOOK and not heading.weak) or (
        work.venue and _REVIEW.match(work.title.plain) and work.title.spans
    ):
        return WorkType.REVIEW_BOOK
    preprint = bool(work.arxiv or is_preprint_server(work.venue.plain) or _PREPRINT_DOI.match(work.doi))
    if work.status in ("submitted", "in preparation") and not (
        stated in (WorkType.BOOK, WorkType.CHAPTER) or (stated is WorkType.PAPER_CONFERENCE and work.venue)
    ):
        return WorkType.ARTICLE if preprint else WorkType.MANUSCRIPT
    if work.venue and not is_preprint_server(work.venue.plain):
        return _type_with_venue(work, heading)
    if work.venue or (preprint and not work.status and not work.publisher):
        return WorkType.ARTICLE
    if "report" in genre and not (stated is WorkType.ARTICLE and not any(map(str.isdigit, work.genre))):
        return WorkType.REPORT
    if work.publisher and stated not in (WorkType.REPORT, WorkType.CHAPTER, WorkType.ARTICLE):
        words = vocabulary("words").found(work.publisher)
        by_institution = "publisher" not in words and words & {"institution", "organisation"}
        return WorkType.REPORT if by_institution and stated is not WorkType.BOOK else WorkType.BOOK
    if stated and stated is not WorkType.REVIEW_BOOK:
        return stated
    if work.editors or work.isbn:
        return WorkType.BOOK
    if work.doi or work.volume or work.status:
        return WorkType.ARTICLE_JOURNAL
    return next((type_ for type_ in heading.types if type_ in (WorkType.ARTICLE, WorkType.REPORT)), WorkType.MANUSCRIPT)


def is_guess(work: Work, heading: Meaning) -> bool:
    """Whether neither the heading nor the entry says what the work is."""
    if (
        work.type in heading.types
        or work.status
        or work.genre
        or heading.kind is not Kind.PUBLICATIONS
        and work.type is WorkType.SPEECH
    ):
        return False
    if work.venue and not is_preprint_server(work.venue.plain):
        return _type_by_venue(work) != (work.type, True)
    return work.type in (WorkType.MANUSCRIPT, WorkType.REPORT, WorkType.ARTICLE_JOURNAL) or bool(
        heading.types and not work.arxiv
    )


def _is_talk(work: Work, heading: Meaning, said: set[str]) -> bool:
    if work.volume or work.pages or work.doi or work.arxiv or work.editors or work.status:
        return False
    if heading.mixed:
        return bool(said & {"talk", "poster"}) or (
            bool(work.place) and not work.publisher and "proc" not in work.venue.plain.lower()
        )
    return "talk" in said and heading.types in ((), (WorkType.PAPER_CONFERENCE,)) and bool(work.place)


def _type_with_venue(work: Work, heading: Meaning) -> WorkType:
    own, sure = _type_by_venue(work)
    held = (
        WorkType.ARTICLE_JOURNAL,
        WorkType.PAPER_CONFERENCE,
        WorkType.CHAPTER,
        WorkType.ENTRY_ENCYCLOPEDIA,
        WorkType.ARTICLE_MAGAZINE,
    )
    stated = [type_ for type_ in heading.types if type_ in held]
    if heading.types == (WorkType.BOOK,) and not work.volume:
        return (
            WorkType.CHAPTER
            if work.editors
            or work.pages
            or re.search(r"\b[Ii]n:? \W?" + re.escape(work.venue.plain[:8]), work.origins[0].text)
            else WorkType.BOOK
        )
    if heading.types == (WorkType.REPORT,) and not sure:
        return WorkType.REPORT
    if WorkType.BOOK in heading.types and not sure and not stated:
        return WorkType.CHAPTER
    if not stated or own in stated or (sure and len(heading.types) > 1):
        return own
    if sure and stated[0] is WorkType.ARTICLE_JOURNAL and own is WorkType.CHAPTER:
        return own
    return stated[0]


def _type_by_venue(work: Work) -> tuple[WorkType, bool]:
    """The type, and whether the entry leaves no doubt of it."""
    name = work.venue.plain
    words, uses = (
        vocabulary("words").found(name),
        venue_uses(name) | venue_uses(work.venue_short) & Use.CONFERENCE_PHRASE,
    )
    if _JOURNALS_CALLED_PROCEEDINGS.search(name):
        return WorkType.ARTICLE_JOURNAL, True
    if "conference" in words and not (
        work.volume
        and (work.issue or uses == Use.JOURNAL_PHRASE)
        and not re.search("(?i)conf|workshop|sympos|meeting|spie|machine", name)
    ):
        return WorkType.PAPER_CONFERENCE, True
    if work.editors and not work.issue:
        return WorkType.CHAPTER, True
    if (
        uses & Use.CONFERENCE_PHRASE
        and not work.issue
        and not (uses & Use.JOURNAL_PHRASE and (work.volume or not name.isupper()))
    ):
        return WorkType.PAPER_CONFERENCE, True
    if re.search("(?i)encyclop|dictionary|lexikon|handbook|handbuch|companion to", name):
        return WorkType.CHAPTER, True
    if work.issue or (work.volume and not work.publisher) or (uses and (work.volume or not work.publisher)):
        return WorkType.ARTICLE_JOURNAL, True
    if words & {"report", "institution"} and "journal" not in words:
        return WorkType.REPORT, True
    if work.publisher and "journal" not in words and not work.venue_short:
        return WorkType.CHAPTER, False
    if "journal" not in words:
        first = name.split()[0]
        acronym = work.venue_short or (read_tag(first) and first)
        if work.place or (
            acronym and not re.match("[A-Z]{0,2}J|T[A-Z]|IEEE|ACS|BMC|PL[Oo]S|BMJ|RSC|SIAM|[Ne]PJ|eLife|JAMA", acronym)
        ):
            return WorkType.PAPER_CONFERENCE, False
    return WorkType.ARTICLE_JOURNAL, False
