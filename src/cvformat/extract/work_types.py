"""Which type of work an entry is, from its fields, the heading above it and the rest of its list."""

import re
from collections import Counter
from dataclasses import replace

from cvformat.extract.headings import Kind, Meaning
from cvformat.extract.lexicon import Use
from cvformat.extract.venues import is_preprint_server, read_tag, venue_uses
from cvformat.extract.vocabulary import vocabulary
from cvformat.model import Work, WorkType
from cvformat.normalize.identifiers import is_preprint_doi

JOURNAL, CONFERENCE, CHAPTER = WorkType.ARTICLE_JOURNAL, WorkType.PAPER_CONFERENCE, WorkType.CHAPTER
_IN_A_VENUE = (JOURNAL, CONFERENCE, CHAPTER, WorkType.ENTRY_ENCYCLOPEDIA, WorkType.ARTICLE_MAGAZINE)
_REVIEW = re.compile(r"(?i)(?:book )?review(?: essay)?(?: of\b|:)|rezension|compte rendu|reseña")
_JOURNALS_CALLED_PROCEEDINGS = re.compile(
    r"(?i)proc\w*\.? (?:of )?(?:the )?(?:nat\w*\.? acad|r(?:oy(?:al)?)?\.? (?:soc|irish)|ieee\W*$"
    r"|\w+\.? math\w*\.? soc|aristotelian|inst|biol\w*\.? sci|nutr\w*\.? soc|japan acad|steklov)|^pnas"
)
_MEETING = re.compile("(?i)conf|workshop|sympos|meeting|spie|machine")
_REFERENCE_BOOK = re.compile("(?i)encyclop|dictionary|lexikon|handbook|handbuch|companion to")
_JOURNAL_ACRONYM = re.compile(
    r"[A-Z]{0,2}J|T[A-Z]|IEEE|PL[Oo]S|[Nn]PJ|[a-z]|(?:ACS|BMC|RSC|SIAM|PNAS|NEJM|IET|AIP|APL|AIMS|IOP|EMBO|FEBS|FEMS"
    r"|ISME|ESAIM|MNRAS|ApJ[LS]?|PR[ABDELX]|CMAJ)$"
)
_REPOSITORY = re.compile(r"(?i)(?:zenodo|figshare|github|hal|researchgate|knowledge commons)(?: repository)?")
_DEPOSIT_DOIS = ("10.5281/", "10.6084/", "10.13140/", "10.17613/")  # Zenodo, figshare, ResearchGate, Knowledge Commons.
# Dryad, PANGAEA, Harvard Dataverse, EDI, Mendeley Data, OpenNeuro, ORNL DAAC, ICPSR.
_DATA_DOIS = ("10.5061/", "10.1594/", "10.7910/", "10.6073/", "10.17632/", "10.18112/", "10.3334/", "10.3886/")
_REPORT_FOR = re.compile(r"(?i)\breport (?:submitted|prepared|commissioned|written|to|for)\b")
_CALLED_PREPRINT = re.compile(r"(?im)^\W*pre-?print\W*$")
_KIND_MARK = "[C]"  # Of a conference paper, in GB/T 7714.
_SOCIETY = re.compile(r"(?:IEEE|ACM|USENIX|AAAI|PMLR|SPIE|SIAM|ASME|AIAA|Springer)\b.{0,20}")
_IEEE_MEETING = re.compile(r"IEEE (?![TJ]|OJ|ACCESS)[A-Z]{2,8}[A-KN-Z]")  # Letters end in L, and magazines in M.
_CALLED_REVIEW = re.compile(r"(?im)(?:^|[(\[.] ?)book review(?:[)\]]|\W*$)")
_REPORT_CODE = re.compile(r"(?:[A-Z]{2,}[/-]){1,3}\d[\d/-]+")
_TRANSACTIONS = re.compile(r"(?:IEEE|ACM)\S* T[A-Z-]+")
_JOURNAL_NAME = re.compile(r"\w (?:Open|Access|Research|Studies|Today|Perspectives)$")
_BODY = re.compile(r"\b(?:Commission|Fund|Foundation|Ministry|Agency|Bureau|Office|Council|Bank)(?:$| of | for )")
_PUBLISHING_HOUSE = re.compile(r"\w (?:University Press|Verlag|Publishers|Publishing)$|^(?:O.Reilly|Routledge)\b")
_PERIODICAL = re.compile(r"(?i)\b(?:newsletter|news|webzine|blogs?|zeitung|the conversation)\b")
_CALLED = {
    CHAPTER: re.compile(r"(?im)^\W*(?:book )?chapter(?: [\d.]+)?(?: in)?\W*$|\(book chapter\b"),
    WorkType.BOOK: re.compile(r"(?i)[(\[](?:book|monograph)[)\]]"),
}
# What the form of a work's DOI or address shows. The first that matches counts.
_SITES = {
    CHAPTER: re.compile(r"/978[\d-]+(?:_|\.ch)\d|/B978|/chapters?/"),
    WorkType.BOOK: re.compile(r"/978[\d-]+$|/books?/"),
    CONFERENCE: re.compile(
        r"^10\.(?:18653/|1145/\d+\.\d+|1117/12\.|1609/|24963/|21437/|4230/)"
        r"|//(?:www\.)?(?:aclanthology|proceedings\.|papers\.n\w*ips|openaccess\.thecvf|usenix\.org/conf)"
    ),
    WorkType.ARTICLE: re.compile(r"rxiv\.org/|ssrn\.com/|preprints\.org/|/preprints/|researchsquare|eprint\.iacr"),
    JOURNAL: re.compile(
        r"mdpi\.com/\d|/science/article/|nature\.com/articles/|springer\.com/article/|biomedcentral\.com/|//journals\."
        r"|oup\.com/.*article|pubmed|/pmc/|//pmc\.|frontiersin\.org/|cell\.com/|/core/journals/|/article/view/|scielo"
        r"|tandfonline\.com/|pubs\.acs\.org/"
    ),
}


def type_of(work: Work, heading: Meaning, remarks: str) -> WorkType:
    """`work` has all but its type. `remarks` is the text of the entry that is in no field."""
    if heading.kind is Kind.TALKS:
        return WorkType.SPEECH
    said = vocabulary("remarks").found(f"{remarks} | {work.genre}")
    genre = vocabulary("words").found(work.genre or ("" if work.venue else _labels(remarks)))
    if not work.volume and _REPORT_FOR.search(remarks):
        genre |= {"report"}
    stated = heading.types[0] if len(heading.types) == 1 else None
    if work.doi.startswith(_DATA_DOIS) and not (work.volume or work.pages):
        return WorkType.DATASET
    if heading.kind is Kind.SOFTWARE or (
        said & {"software", "dataset"} and ((work.genre and not work.venue) or _is_deposit(work))
    ):
        if not work.volume and not work.pages:
            return WorkType.DATASET if "dataset" in said or stated is WorkType.DATASET else WorkType.SOFTWARE
        stated = None
    if "patent" in genre or stated is WorkType.PATENT:
        return WorkType.PATENT
    part_of_thesis = work.volume or work.status == "submitted" or (work.venue and work.pages and not work.publisher)
    in_journal = work.venue and work.volume and work.pages and not work.publisher
    called_thesis = "thesis" in genre or "thèse" in work.genre.lower()  # To the word list it is "these".
    if (called_thesis and not in_journal and "chapter" not in work.genre.lower()) or (
        stated is WorkType.THESIS and not part_of_thesis
    ):
        return WorkType.THESIS
    if _is_talk(work, heading, said):
        return WorkType.SPEECH
    if stated is WorkType.REVIEW_BOOK and _is_survey(work):
        return JOURNAL
    if (stated is WorkType.REVIEW_BOOK and not heading.weak) or _is_review(work) or _CALLED_REVIEW.search(remarks):
        return WorkType.REVIEW_BOOK
    on_server = bool(work.venue) and is_preprint_server(work.venue.plain)
    preprint = bool(work.arxiv or on_server or is_preprint_doi(work.doi))
    keeps_type = stated in (WorkType.BOOK, CHAPTER) or (stated is CONFERENCE and work.venue)
    if work.status in ("submitted", "in preparation") and not keeps_type:
        return WorkType.ARTICLE if preprint else WorkType.MANUSCRIPT
    called = next((type_ for type_, words in _CALLED.items() if words.search(remarks)), None)
    if called and not work.issue and (called is not CHAPTER or work.venue):
        return called
    if _is_deposit(work) and stated in (None, WorkType.ARTICLE, WorkType.REPORT):
        as_preprint = WorkType.ARTICLE in heading.types and "report" not in genre
        return WorkType.ARTICLE if as_preprint else WorkType.REPORT
    if work.venue and not on_server:
        if "report" in genre and set(heading.types).isdisjoint(_IN_A_VENUE) and not _type_by_venue(work)[1]:
            return WorkType.REPORT
        return _type_with_venue(work, heading)
    preprint = preprint or bool(_CALLED_PREPRINT.search(f"{remarks}\n{work.genre}"))
    if on_server or (preprint and not work.status and not work.publisher):
        return WorkType.ARTICLE
    return _type_without_venue(work, heading, "report" in genre or bool(_REPORT_CODE.fullmatch(work.genre)))


def is_guess(work: Work, heading: Meaning) -> bool:
    """Whether neither the heading nor the entry says what the work is."""
    if work.type in heading.types or work.status or work.genre or heading.kind in (Kind.TALKS, Kind.SOFTWARE):
        return False
    if work.type in _IN_A_VENUE and work.venue:
        return _type_by_venue(work) != (work.type, True)
    return work.type in (WorkType.MANUSCRIPT, WorkType.REPORT, JOURNAL) or (
        work.type is WorkType.BOOK and bool(heading.types)
    )


def like_their_list(works: list[Work], heading: Meaning) -> list[Work]:
    """The works, with an unknown venue taken for a journal among journals, and for a conference among conferences."""
    works = _without_venues(works, heading)
    either = [work.type in (JOURNAL, CONFERENCE) and bool(work.venue) for work in works]
    guessed = [is_guess(work, heading) for work in works]
    sure = Counter(work.type for work, held, guess in zip(works, either, guessed, strict=True) if held and not guess)
    if sure.total() < 3 or max(sure.values()) < 0.9 * sure.total():
        return works
    usual = sure.most_common(1)[0][0]
    return [
        replace(work, type=usual) if held and guess and not (usual is JOURNAL and _is_event(work)) else work
        for work, held, guess in zip(works, either, guessed, strict=True)
    ]


def _without_venues(works: list[Work], heading: Meaning) -> list[Work]:
    """In a list that names no journals, where some entries link to one, the rest are no manuscripts either."""
    bare = [work for work in works if not (work.venue or work.status or work.publisher or work.genre)]
    linked = sum(work.type is JOURNAL for work in bare)
    if heading.types or linked < max(2, len(bare) / 4) or len(bare) < 0.8 * len(works):
        return works
    return [
        replace(work, type=JOURNAL) if work.type is WorkType.MANUSCRIPT and not work.status else work for work in works
    ]


def _is_event(work: Work) -> bool:
    """Whether the venue has a place, or a year as part of its name: "QIP 2026"."""
    dated = re.search(re.escape(work.venue.plain) + r" ?(?:['’]|20)\d\d", work.origins[0].text)
    return work.type is CONFERENCE and bool(work.place or dated)


def _labels(remarks: str) -> str:
    """The remarks that are short enough to name a kind of work, and not to tell of another."""
    return " | ".join(part for part in re.split(r"[\n.;()]", remarks) if len(part) < 40)


def _is_deposit(work: Work) -> bool:
    """Whether nothing but a repository holds the work."""
    if work.venue:
        return bool(_REPOSITORY.fullmatch(work.venue.plain)) and (not work.doi or work.doi.startswith(_DEPOSIT_DOIS))
    return work.doi.startswith(_DEPOSIT_DOIS) and not (
        work.volume or work.isbn or work.editors or work.status or work.publisher
    )


def _is_review(work: Work) -> bool:
    return bool(work.venue and work.title.spans and _REVIEW.match(work.title.plain))


def _is_survey(work: Work) -> bool:
    """Whether a work under the bare word "Reviews" has too many authors or pages to review a book."""
    ends = re.fullmatch(r"(\d{1,5})-(\d{1,5})", work.pages)
    long = bool(ends and int(ends[2]) - int(ends[1]) > 9)
    words = work.section.lower()
    bare = "review" in words and not ("book" in words or "essay" in words or _REVIEW.match(work.title.plain))
    return bare and bool(work.venue) and (len(work.authors) > 2 or long)


def _is_talk(work: Work, heading: Meaning, said: frozenset[str]) -> bool:
    if work.volume or work.pages or work.doi or work.arxiv or work.editors or work.status:
        return False
    if heading.mixed:
        at_a_place = bool(work.place) and not work.publisher and "proc" not in work.venue.plain.lower()
        return at_a_place or bool(said & {"talk", "poster"})
    if "talk" not in said or heading.types not in ((), (CONFERENCE,)) or not work.place:
        return False
    to_read = heading.kind is Kind.PUBLICATIONS and any(
        link.lower().endswith(".pdf") for link in (work.url, *(link.url for link in work.links if link.name == "pdf"))
    )
    return not to_read


def _type_without_venue(work: Work, heading: Meaning, called_report: bool) -> WorkType:
    stated = heading.types[0] if len(heading.types) == 1 else None
    shown = _type_by_site(work)
    if work.publisher and not work.place and not work.isbn and _names_a_venue(work.publisher, stated or shown):
        return stated or shown or JOURNAL
    if called_report and (stated is not WorkType.ARTICLE or any(map(str.isdigit, work.genre + work.issue))):
        return WorkType.REPORT
    if (
        work.publisher
        and stated not in (WorkType.REPORT, CHAPTER, WorkType.ARTICLE)
        and not (stated is CONFERENCE and work.pages)
    ):
        among_papers = WorkType.BOOK not in heading.types and {WorkType.REPORT, WorkType.ARTICLE} & set(heading.types)
        by_house = "publisher" in vocabulary("words").found(work.publisher)
        by_institution = _is_institution(work.publisher) or (among_papers and not (work.isbn or by_house))
        return WorkType.REPORT if by_institution and stated is not WorkType.BOOK else WorkType.BOOK
    if stated and stated is not WorkType.REVIEW_BOOK:
        return stated
    if work.editors or work.isbn:
        return WorkType.BOOK
    if shown and not work.volume:
        return shown
    if work.doi or work.volume or work.status:
        return JOURNAL
    return next((type_ for type_ in heading.types if type_ in (WorkType.ARTICLE, WorkType.REPORT)), WorkType.MANUSCRIPT)


def _is_institution(publisher: str) -> bool:
    words = vocabulary("words").found(publisher)
    return "publisher" not in words and not words.isdisjoint(("institution", "organisation"))


def _names_a_venue(publisher: str, stated: WorkType | None) -> bool:
    """Whether what looks like a publisher is, in a work of this type, the journal or the meeting."""
    return stated in (JOURNAL, CONFERENCE) and "publisher" not in vocabulary("words").found(publisher)


def _type_by_site(work: Work) -> WorkType | None:
    addresses = filter(None, (work.doi, work.url))
    return next((type_ for address in addresses for type_, site in _SITES.items() if site.search(address)), None)


def _type_with_venue(work: Work, heading: Meaning) -> WorkType:
    own, sure = _type_by_venue(work)
    stated = [type_ for type_ in heading.types if type_ in _IN_A_VENUE]
    if heading.types == (WorkType.BOOK,) and not work.volume:
        return CHAPTER if work.pages or _follows_in(work) or (work.editors and work.authors) else WorkType.BOOK
    if work.isbn and not (sure or stated or work.pages or work.editors or _follows_in(work)):
        return WorkType.BOOK
    deposited = work.doi.startswith(_DEPOSIT_DOIS)
    if (deposited or not (sure or work.doi)) and not stated and WorkType.REPORT in heading.types:
        return WorkType.REPORT
    if not sure and not stated and WorkType.BOOK in heading.types:
        return CHAPTER
    if not stated or own in stated or (sure and (len(heading.types) > 1 or (stated[0] is JOURNAL and own is CHAPTER))):
        return own
    return stated[0]


def _follows_in(work: Work) -> bool:
    return bool(re.search(r"\b[Ii]n:? \W?" + re.escape(work.venue.plain[:8]), work.origins[0].text))


def _type_by_venue(work: Work) -> tuple[WorkType, bool]:
    """The type, and whether the entry leaves no doubt of it."""
    name = work.venue.plain
    words, uses = (
        vocabulary("words").found(name),
        venue_uses(name) | venue_uses(work.venue_short) & Use.CONFERENCE_PHRASE,
    )
    if "conference" in words or name.upper() == "PNAS":
        in_volumes = work.volume and (work.issue or uses == Use.JOURNAL_PHRASE) and not _MEETING.search(name)
        return JOURNAL if in_volumes or _JOURNALS_CALLED_PROCEEDINGS.search(name) else CONFERENCE, True
    as_book = (work.publisher and "reprinted in" not in work.origins[0].text.lower()) if work.editors else False
    in_journal = work.editors and uses & Use.JOURNAL_PHRASE and not (as_book or _follows_in(work))
    if work.editors and (not work.issue or (work.publisher and work.place)) and not in_journal:
        return CHAPTER, True
    also_journal = uses & Use.JOURNAL_PHRASE and (work.volume or not name.isupper())
    if uses & Use.CONFERENCE_PHRASE and not work.issue and not also_journal:
        return CONFERENCE, True
    if _REFERENCE_BOOK.search(name) and not work.issue:
        return CHAPTER, True
    if _PERIODICAL.search(name) and not work.volume:
        return WorkType.ARTICLE_MAGAZINE, True
    if (
        work.issue
        or (work.volume and not work.publisher)
        or (uses and (work.volume or not work.publisher))
        or ("journal" in words and not work.publisher)
        or _TRANSACTIONS.fullmatch(name)
    ):
        return JOURNAL, True
    if "journal" not in words and ("report" in words or ("institution" in words and not work.publisher)):
        return WorkType.REPORT, True
    return _type_of_unknown_venue(work, words)


def _type_of_unknown_venue(work: Work, words: frozenset[str]) -> tuple[WorkType, bool]:
    name = work.venue.plain
    if "journal" in words or (_JOURNAL_NAME.search(name) and not work.venue_short):
        return JOURNAL, False
    shown = _type_by_site(work)
    if shown is JOURNAL or shown is CONFERENCE:
        return shown, True
    if not (shown or work.pages or _follows_in(work)):
        if _is_institution(work.publisher) or (not work.publisher and _BODY.search(name)):
            return WorkType.REPORT, False
        if not work.publisher and _PUBLISHING_HOUSE.search(name):
            return WorkType.BOOK, False
    if not shown and (_KIND_MARK in work.origins[0].text or (read_tag(name) and _SOCIETY.fullmatch(work.publisher))):
        return CONFERENCE, True
    if work.publisher and not work.venue_short:
        is_article = work.doi and not (shown or work.place or "978" in work.doi or _follows_in(work))
        return JOURNAL if is_article else CHAPTER, False
    first, *others = name.split()
    if ": " in name and len(others) > 5 and not (work.doi or work.place or work.venue_short):  # A book's subtitle.
        return CHAPTER, False
    in_capitals = name.isupper() and len(others) > 1  # "APPL MOSS RES" is no acronym.
    acronym = work.venue_short or (first if read_tag(first) and not in_capitals else "")
    if work.place or _IEEE_MEETING.fullmatch(name) or (acronym and not _JOURNAL_ACRONYM.match(acronym)):
        return CONFERENCE, False
    return (CHAPTER, False) if shown is CHAPTER or "/978" in work.doi else (JOURNAL, bool(work.doi))
