"""One entry to a work.

A field is used up only if the writer would say the same again. One that is spelled otherwise (`organization` for the
publisher, `subtitle`, a command that we do not know) gives the work its value and also stays as an extra field. The
writer then leaves out whatever the extra fields already say, so such an entry returns to BibTeX as it came.
"""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from cvformat.formats import csl_values
from cvformat.formats.bibtex import dates, entry_types, field_names, names, review, values
from cvformat.formats.bibtex.commands import Command, expand
from cvformat.formats.bibtex.entry import BibEntry
from cvformat.formats.bibtex.repeats import without_repeats
from cvformat.formats.extras import in_order
from cvformat.markup import html, latex
from cvformat.model import Contributor, Extra, Link, Mark, Origin, Report, Style, Text, Work, WorkType
from cvformat.normalize.dates import parse_date, parse_iso
from cvformat.normalize.identifiers import find_arxiv, find_doi, trim_address
from cvformat.normalize.pages import normalize_pages

FORMAT = "bibtex"

_NO_TEXT = Text()
_DOI_PREFIX = re.compile(r"(?i)^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:? *)+")
_URL = re.compile(r"(?:https?|ftp)://\S+|www\.\S+")
_URL_COMMAND = re.compile(r"\\(url|href)\s*\{([^{}]*+)\}")
_URL_FIELDS = ("link", "ee", "bdsk-url-1")  # Those of bibtexparser, DBLP and BibDesk.
_LINE_BREAK = re.compile(r"\n\s*+")
_NOTES = frozenset(
    "abstract note pubstate date langid language keywords author_keywords keyword award award_name legend".split()
)
_EPRINTS = frozenset(("eprint", "arxiv", "arxivid"))
_KEYWORDS = re.compile(r"keywords(?:-\d+)?")
_PLAIN_PAGES = re.compile(r"[\w\s,:+.–-]*")
_HIGHLIGHTS = frozenset("highlight me myself self bold".split())  # Annotations that are not marks.
_KINDS_OF_ENTRY = re.compile(r"Article\b.*|Journal Article|Conference (?:Proceedings|Paper)|Book(?: Section)?")
_LANGUAGES = {"american": "en-US", "british": "en-GB", "english": "en", "german": "de", "ngerman": "de"} | {
    "french": "fr", "spanish": "es", "italian": "it", "portuguese": "pt", "dutch": "nl"
}  # fmt: skip


def to_work(entry: BibEntry, commands: dict[str, Command], report: Report) -> Work:
    return _Reader(entry, commands, report).work()


class _Reader:
    def __init__(self, entry: BibEntry, commands: dict[str, Command], report: Report) -> None:
        self.entry, self.report = entry, report
        self.used: dict[str, Command] = {}
        self.raw = self.fields = without_repeats(entry)
        self.values: dict[str, Any] = {"key": entry.key}
        if self.raw.pop(review.FIELD, ""):
            self.values["review"] = review.read_reasons(entry)
        if commands:
            self.fields = {name: expand(tex, commands, self.used) for name, tex in self.raw.items()}
        self.unused = dict(self.raw)
        self.extras: list[Extra] = []
        self.links: list[Link] = []

    def work(self) -> Work:
        for name in self.fields:
            if name in field_names.STRINGS:
                self.values[field_names.STRINGS[name]] = self.string(name)
            elif name in field_names.CONTRIBUTORS:
                self.values[field_names.CONTRIBUTORS[name]] = self.contributors(name)
            elif name in field_names.COUNTS:
                self.values[field_names.COUNTS[name]] = self.count(name)
        if "authors" in self.fields and "author" not in self.fields:  # A common slip.
            self.values["authors"], self.values["authors_cut_at"], *_ = names.read_names(self.fields["authors"])
        self.read_titles()
        self.read_dates()
        self.read_numbers()
        self.read_publisher()
        self.read_identifiers()
        if not _NOTES.isdisjoint(self.fields) or not self.fields.get("year", "0").isdigit():
            self.read_notes()
        self.read_type()
        if self.unused or self.used:
            for name in list(self.unused):
                self.read_extension(name)
            self.extras += [Extra(format=FORMAT, name=name, raw=tex) for name, tex in self.unused.items()]
            self.extras += [Extra(format=FORMAT, name=field_names.PREAMBLE, raw=str(one)) for one in self.used.values()]
        origin = Origin(at=self.entry.at, text=self.entry.text)
        work = Work(**self.values, links=tuple(self.links), extras=in_order(self.extras), origins=(origin,))
        return self.with_entry_type(work)

    def use_up(self, name: str) -> None:
        tex = self.unused.get(name)
        if tex is not None and tex == self.fields[name] and ("\\" not in tex or latex.is_understood(tex)):
            del self.unused[name]

    def peek(self, *names: str) -> str:
        """The plain text of the first of these fields that the entry has."""
        for name in names:
            if name in self.fields:
                tex = self.fields[name]
                return tex if values.is_plain(tex) else values.read_text(tex).plain
        return ""

    def text(self, name: str) -> Text:
        if name not in self.fields:
            return _NO_TEXT
        text = (values.read_paragraphs if name in ("abstract", "note") else values.read_text)(self.fields[name])
        self.use_up(name)
        return text

    def string(self, name: str) -> str:
        if name not in self.fields:
            return ""
        if values.is_plain(tex := self.fields[name]) and tex is self.raw[name]:
            self.unused.pop(name, None)
            return tex
        text = values.read_text(tex)
        if not text.spans or all(span[2:] == (Style.KEEP_CASE, "", "") for span in text.spans):
            self.use_up(name)
        return text.plain

    def address(self, name: str) -> str:
        if name not in self.fields:
            return ""
        address = values.read_address(self.fields[name])
        if values.write_address(address) == address:
            self.unused.pop(name, None)
        return address

    def contributors(self, name: str) -> tuple[Contributor, ...]:
        tex = self.fields[name]
        people, cut_at, repaired, understood = names.read_names(tex)
        if repaired:
            message = f"in {self.entry.key[:60]}, the names of {name} are not all divided by 'and'"
            self.report.warn("name-list", message, self.entry.at, hint=f"they are read as {len(people)} names")
        if name == "author" and cut_at is not None:
            stated = self.count("author_cut")
            self.values["authors_cut_at"] = cut_at if stated is None else min(stated, len(people))
        if (
            (name == "author" or cut_at is None)
            and understood
            and tex == self.raw[name]
            and not names.says_more(tex, people)
        ):
            del self.unused[name]
        for suffix, field in field_names.DETAILS.items():
            if name + suffix in self.fields:
                people = self.annotated(list(people), name + suffix, field)
        return people

    def annotated(self, people: list[Contributor], name: str, field: str) -> tuple[Contributor, ...]:
        annotations = values.read_annotations(self.fields[name], len(people))
        exact = annotations is not None
        for index, tex in (annotations or {}).items():
            value: Any = latex.decode(tex.removeprefix('"').removesuffix('"')).plain
            if field == "marks":
                words = values.read_list(tex, commas=True)
                marks = [field_names.MARK_WORDS.get(word, word) for word in words if word not in _HIGHLIGHTS]
                value, exact = tuple(dict.fromkeys([*people[index].marks, *marks])), exact and len(marks) == len(words)
            people[index] = replace(people[index], **{field: value})
        if exact:
            self.use_up(name)
        return tuple(people)

    def count(self, name: str) -> int | None:
        if not re.fullmatch("[0-9]{1,9}", self.fields.get(name, "")):
            return None
        self.use_up(name)
        return int(self.fields[name])

    def title(self, name: str, subtitle_name: str) -> Text:
        if subtitle_name not in self.fields:
            return self.text(name)
        title, subtitle = (values.read_text(self.fields.get(field, "")) for field in (name, subtitle_name))
        if title.plain.endswith(subtitle.plain) or not title:
            return title or subtitle
        return Text.join((title, subtitle), " " if title.plain[-1] in "?!:." else ": ")

    def read_titles(self) -> None:
        self.values["title"] = self.title("title", "subtitle")
        journal = "journaltitle" if "journaltitle" in self.fields else "journal" if "journal" in self.fields else ""
        is_book = entry_types.READ_AS.get(self.entry.type) is WorkType.BOOK
        venue = _NO_TEXT
        if journal and (field_names.is_serial(self.entry.type) or "booktitle" not in self.fields):
            if "\\" in self.fields[journal] and (full := values.ads_journals().get(self.fields[journal].strip("{} "))):
                venue = Text(full)
                self.unused["adsjournal"] = self.unused.pop(journal)
            else:
                venue = self.title(journal, "journalsubtitle")
                if not field_names.is_serial(self.entry.type):
                    self.unused[journal] = self.raw[journal]
        elif is_book:  # Its `booktitle` is there for its parts to inherit.
            self.values["title"] = self.values["title"] or values.read_text(self.fields.get("booktitle", ""))
        elif "booktitle" in self.fields:
            venue = self.title("booktitle", "booksubtitle")
        elif self.entry.type.startswith("in"):
            venue = values.read_text(self.fields.get("maintitle", ""))
        if venue and (divided := dates.divide_status(venue)):
            self.values["status"], venue = divided
            self.unused |= {name: self.raw[name] for name in (journal, "booktitle") if name in self.raw}
        self.values["venue"] = venue or self.text("container")
        self.values["venue_short"] = self.string("abbr") or self.peek("shortjournal")

    def read_dates(self) -> None:
        stated = {name: self.date_text(name) for name in dates.FIELDS if name in self.fields}
        reading = dates.read_date(**stated)
        self.values["issued"] = reading.date
        for name in stated if reading.exact else ():
            self.use_up(name)
        if not self.unused.keys().isdisjoint(stated):  # They mean something only together.
            self.unused |= {name: self.raw[name] for name in stated}
        if reading.unread:
            hint = "write it as year = 2021, month = may, or date = {2021-05}"
            self.report.warn("bad-date", f"cannot read the date {reading.unread[:60]!r}", self.entry.at, hint)
        if "urldate" in self.fields or "lastaccessed" in self.fields:
            reading = dates.read_date(self.date_text("urldate") or self.peek("lastaccessed"))
            self.values["accessed"] = reading.date
            if reading.exact:
                self.use_up("urldate")

    def date_text(self, name: str) -> str:
        """A tilde is a space in `month`, but means "circa" in `date`."""
        tex = self.fields.get(name, "")
        return tex if not tex or tex.isalnum() or parse_iso(tex) else " ".join(self.peek(name).split())

    def read_numbers(self) -> None:
        meaning = field_names.number_means(self.entry.type, "series" in self.fields)
        number = self.string("number")
        if meaning == "collection-number" and number:
            self.extras += [csl_values.variable(meaning, number)] if "number" not in self.unused else []
        elif number:
            self.values[meaning] = number
        if not self.values.get("issue") and "issue" in self.fields:
            self.values["issue"] = self.string("issue")
        if not self.values.get("number") and "docnumber" in self.fields:
            self.values["number"] = self.string("docnumber")
        tex = self.fields.get("pages", "")
        if tex and _PLAIN_PAGES.fullmatch(tex):
            self.use_up("pages")
        else:
            tex = self.string("pages") or self.peek("eid", "articleno", "art_number", "article-number", "elocation-id")
        self.values["pages"] = normalize_pages(tex)

    def read_publisher(self) -> None:
        usual = field_names.publisher_field(self.entry.type)
        others = ["publisher", "school", "institution"]
        if self.entry.type not in ("article", "inproceedings", "conference"):  # There it is the sponsor.
            others.append("organization")
        how = self.peek("howpublished")
        if how and not _URL.search(how) and "\\url" not in self.fields["howpublished"]:
            others.append("howpublished")
        self.values["publisher"] = self.string(usual) or self.peek(*others)
        self.values["place"] = self.string("address") or self.string("location")
        self.values["event_place"] = self.string("venue")
        if "address" in self.fields and "location" in self.unused and not self.values["event_place"]:
            self.values["event_place"] = self.peek("location")  # As the ACM has it.

    def read_identifiers(self) -> None:
        doi = _LINE_BREAK.sub("", self.address("doi")) if "doi" in self.fields else ""
        bare = doi if not doi or doi.startswith("10.") else _DOI_PREFIX.sub("", doi)
        self.values["doi"] = find_doi(doi) or doi if "://" in bare else unquote(bare) if "://" in doi else bare
        for field in ("isbn", "issn"):
            if field in self.values:
                self.values[field] = self.values[field].replace("–", "-")
        url = self.address("url")
        if len(urls := url.split()) > 1 and all(map(_URL.match, urls[:2])):  # Mendeley puts several in one field.
            url, self.unused["url"] = urls[0], self.raw["url"]
        elif "\n" in url:  # An editor has wrapped it.
            url = "".join(urls)
        self.values["url"] = url or self.mentioned_url()
        self.values["pmid"] = self.string("pmid")
        self.values["arxiv"] = (not _EPRINTS.isdisjoint(self.fields) and self.read_eprint()) or self.mentioned_arxiv()

    def read_eprint(self) -> str:
        """The arXiv id in a field that is meant for it. `eprint` may also hold PubMed's."""
        archive_name = "archiveprefix" if "archiveprefix" in self.fields else "eprinttype"
        archive, eprint = self.peek(archive_name).lower(), values.read_address(self.fields.get("eprint", ""))
        arxiv = find_arxiv(eprint) if archive in ("", "arxiv") and eprint else ""
        if arxiv and arxiv == eprint:
            self.use_up("eprint")
            self.use_up(archive_name)
        if archive in ("pubmed", "pmid"):
            self.values["pmid"] = self.values["pmid"] or eprint
        return arxiv or find_arxiv(self.peek("arxiv")) or find_arxiv(self.peek("arxivid"))

    def mentioned_url(self) -> str:
        if self.fields.keys().isdisjoint(("howpublished", "note", *_URL_FIELDS)):
            return ""
        how, note = self.fields.get("howpublished", ""), self.fields.get("note", "")
        if command := _URL_COMMAND.search(how):
            return values.read_address(command[2].strip())
        if (command := _URL_COMMAND.search(note)) and command[1] == "url":  # A link with a label may lead anywhere.
            return values.read_address(command[2].strip())
        addresses = [values.read_address(self.fields[name]) for name in _URL_FIELDS if name in self.fields]
        addresses += [trim_address(values.read_address(url)) for url in _URL.findall(how)]
        return next(filter(_URL.fullmatch, addresses), "")

    def mentioned_arxiv(self) -> str:
        venue = f"{self.values['venue'].plain} {self.values.get('volume', '')}"
        for text in (venue, self.values["doi"], self.values["url"]):
            if "arxiv" in text.lower() or text.startswith("CoRR "):
                return find_arxiv(text)
        return ""

    def read_notes(self) -> None:
        self.values["abstract"] = self.text("abstract")
        note, pubstate = self.text("note"), self.string("pubstate")
        status = field_names.PUBSTATES.get(pubstate, "" if pubstate == "published" else pubstate)
        if pubstate == "published":
            self.unused["pubstate"] = self.raw["pubstate"]
        self.values["note"] = note
        status = status or dates.find_status(self.peek("year", "date")) or dates.read_status(note.plain)
        self.values["status"] = status or self.values.get("status", "")
        langid = self.peek("langid")
        self.values["language"] = self.string("language") or _LANGUAGES.get(langid, langid)
        keywords: list[str] = []
        for name in filter(_KEYWORDS.fullmatch, self.fields if "keywords" in self.fields else ()):
            keywords += values.read_list(self.fields[name], commas=True)
            self.use_up(name)
        other = self.fields.get("author_keywords") or self.fields.get("keyword")
        self.values["keywords"] = tuple(keywords) or (values.read_list(other, commas=True) if other else ())
        if "award_name" in self.fields:  # al-folio shows this name, and `award` as its description.
            self.values["awards"] = (self.peek("award_name"),)
        elif "award" in self.fields:
            self.values["awards"] = values.read_list(self.fields["award"])
            if "\\" not in self.fields["award"] or not latex.decode(self.fields["award"]).spans:
                self.use_up("award")
        if "legend" in self.fields:
            lines = [line.partition(": ") for line in values.read_list(self.fields["legend"])]
            if all(separator for _, separator, _ in lines):
                self.values["legend"] = tuple(Mark(symbol=symbol, meaning=meaning) for symbol, _, meaning in lines)
                self.use_up("legend")

    def read_type(self) -> None:
        subtype, venue = self.peek("entrysubtype"), self.values["venue"].plain
        kind = self.values["type"] = entry_types.work_type(self.true_type(), subtype, venue, self.values["arxiv"])
        if subtype == entry_types.SUBTYPE_NAMES[kind]:
            self.use_up("entrysubtype")
        genre = self.peek("type")
        if not genre or not _KINDS_OF_ENTRY.fullmatch(genre):
            genre = self.string("type") or entry_types.DEFAULT_GENRES.get(self.entry.type, "")
            unknown = genre == "Thesis" and self.entry.type == "phdthesis"  # Written so that no degree is made up.
            self.values["genre"] = "" if unknown else entry_types.GENRE_KEYS.get(genre, genre)

    def true_type(self) -> str:
        """The entry's type or, where that stands in for one that only BibLaTeX has, the one in `entrytype`."""
        stated = self.fields.get("entrytype", "")
        return stated if stated in entry_types.BIBLATEX and stated not in entry_types.CLASSIC else self.entry.type

    def with_entry_type(self, work: Work) -> Work:
        """The work with its entry type as an extra field, unless the writer would choose that type anyway."""
        name = self.true_type()
        is_ours = name == "review" and work.type is WorkType.REVIEW_BOOK  # As cvformat 0.1.0 wrote a book review.
        if name == self.entry.type and (is_ours or name == entry_types.entry_type(work, "bibtex")):
            return work
        extras = [extra for extra in work.extras if extra.name != "entrytype" or name == self.entry.type]
        if name != entry_types.entry_type(work, "bibtex") and name != entry_types.entry_type(work, "biblatex"):
            extras.append(Extra(format=FORMAT, name=field_names.ENTRY_TYPE, raw=name))
        return work if tuple(extras) == work.extras else replace(work, extras=in_order(extras))

    def read_extension(self, name: str) -> None:
        """Read a field that holds a link, a variable of CSL or an extra field of another format."""
        tex = self.fields.get(name, "")
        if name in field_names.LINKS and not re.search(r"\s", tex):
            self.links.append(Link(name=name, url=self.address(name)))
        elif name.startswith(field_names.OTHER_LINK) and (match := re.fullmatch(r"\\href\{([^{}]*)\}\{(.*)\}", tex)):
            self.links.append(Link(name=latex.decode(match[2]).plain, url=values.read_address(match[1])))
            self.use_up(name)
        elif (extras := _foreign_extras(name, tex)) and tex == self.unused[name] and latex.is_understood(tex):
            self.extras += extras
            del self.unused[name]


def _foreign_extras(name: str, tex: str) -> list[Extra]:
    if name in field_names.CSL_TEXTS:
        text = values.read_text(tex)
        return (
            [csl_values.variable(field_names.CSL_TEXTS[name], html.encode(text))] if text and html.holds(text) else []
        )
    if name in field_names.CSL_DATES:
        date = parse_iso(tex) or parse_date(tex)
        return [csl_values.variable(field_names.CSL_DATES[name], csl_values.date_data(date))] if date else []
    if name in field_names.CSL_NAMES:
        people, cut_at, *_ = names.read_names(tex)
        data = [csl_values.name_data(person.name) for person in people]
        return [csl_values.variable(field_names.CSL_NAMES[name], data)] if data and cut_at is None else []
    if not name.startswith(field_names.FOREIGN):
        return []
    prefix, _, own_name = name.removeprefix(field_names.FOREIGN).partition("-")
    if prefix == "csl" and own_name:
        return [csl_values.variable(own_name, latex.decode(tex).plain)]
    if prefix not in field_names.FOREIGN_FORMATS or not own_name:
        return []
    own_name = unquote(own_name.replace("+", "%"))
    own_name = own_name.upper() if prefix in ("ris", "nbib") else own_name
    raws = (values.read_paragraphs(part.strip()).plain for part in tex.split(field_names.FOREIGN_SEPARATOR))
    return [Extra(format=field_names.FOREIGN_FORMATS[prefix], name=own_name, raw=raw) for raw in raws]
