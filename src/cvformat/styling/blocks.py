"""A bibliography block: styled entries in groups, numbered, with what a CV says beyond the citation."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from cvformat.formats.keys import citation_keys
from cvformat.formats.private import public
from cvformat.model import Link, Location, Record, Report, Style, Text, Work
from cvformat.model.names import UNDERLINED
from cvformat.styling.engines import choose_engine
from cvformat.styling.groups import Heading, Placed, heading_of, numbers, ordered
from cvformat.styling.links import further_links, linked
from cvformat.styling.options import DEFAULT_STYLE, Options
from cvformat.styling.owner import Listed, mark_text, owner_spellings, person_heading, spellings
from cvformat.styling.wording import translated

_NO_TEXT = Text()
_LONGEST_LABEL = 12  # Some styles put whole names in the margin; those run into the entry.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")

Meanings = dict[str, list[str]]  # What each mark on a name means. One list may join CVs that differ on that.


@dataclass(frozen=True, slots=True, kw_only=True)
class ListEntry:
    """One work in a list. The only control character in any text of a block is the line feed of a break in `body`."""

    work: Work
    key: str
    label: Text
    body: Text
    status: str = ""
    awards: tuple[str, ...] = ()
    legend: Text = Text()  # For marks that mean something else in another entry.
    links: tuple[Link, ...] = ()
    markup: str | None = None  # What a template has made of all this, in the target's own markup.


@dataclass(frozen=True, slots=True, kw_only=True)
class ListPart:
    """A heading and what follows it up to the next. Any of it may be missing."""

    heading: str = ""
    level: int = 0
    table: tuple[tuple[str, ...], ...] = ()  # The first row is the header.
    entries: tuple[ListEntry, ...] = ()
    legend: Text = Text()


Block = list[ListPart]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def cleaned(text: Text, keep: str = "\n") -> Text:
    """The text with a space for each control character but those to keep."""
    if text.plain.isprintable():
        return text
    return Text(_UNPRINTABLE.sub(lambda char: char[0] if char[0] in keep else " ", text.plain), text.spans)


class Arrangement:
    """The works of a block in their order and with their numbers. Grouped by person, each one's are styled apart."""

    def __init__(self, records: Sequence[Record], options: Options, report: Report, *, with_bold: bool) -> None:
        engine = choose_engine(options, report)
        by_person = "person" in options.group_by
        self.people: list[Heading] = list(enumerate(map(person_heading, records))) if by_person else []
        self.lists = _lists(records, options, report, with_bold or options.shows("owner"))
        self.styled = {part: engine(works) for part, works in enumerate(self.lists) if works}
        self.placed = sorted(self._placed(options), key=lambda placed: placed.headings)
        numbering, styled = options.number, next(iter(self.styled.values()), None)
        if numbering == "style" and styled:
            numbered = styled.numbered or options.prefix or options.restart
            numbering = "none" if not numbered else "reverse" if styled.counts_down else "forward"
        self.numbers = numbers(self.placed, numbering, options)

    def _placed(self, options: Options) -> Iterator[Placed]:
        sections: dict[str, int] = {}
        for part, styled in self.styled.items():
            works = [listed.work for listed in self.lists[part]]
            sections = {} if options.group_by[:1] == ("person",) else sections
            for work in works:
                sections.setdefault(work.section, len(sections))
            for index in ordered(works, styled.order, options):
                headings = (
                    self.people[part] if name == "person" else heading_of(works[index], name, sections, options)
                    for name in options.group_by
                )
                yield Placed(works[index], part, index, tuple(headings))


def _lists(records: Sequence[Record], options: Options, report: Report, with_bold: bool) -> list[list[Listed]]:
    by_person = "person" in options.group_by
    every_work = [work for record in records for work in record.works]
    named = spellings(options.me, every_work)
    for name in (name for name, found in zip(options.me, named, strict=True) if every_work and not found):
        report.warn("name-not-found", f"no work names {name}", hint="check the spelling of --me")
    lists, shown = [], (options.shows("marks"), options.shows("underlines"))
    for record in records:
        owners = (*named, owner_spellings(record)) if with_bold and (by_person or not named) else tuple(named)
        lists.append([Listed(public(work), owners, *shown) for work in record.works])
    return lists if by_person else [[listed for works in lists for listed in works]]


def make_block(records: Sequence[Record], options: Options, report: Report, *, with_bold: bool = True) -> Block:
    arranged = Arrangement(records, options, report, with_bold=with_bold)
    keys = iter(citation_keys([listed.work for works in arranged.lists for listed in works], Report()))
    keys_in = [[next(keys) for _ in works] for works in arranged.lists]
    totals = Counter(placed.headings[:depth] for placed in arranged.placed for depth in {1, len(placed.headings)})

    def headed(headings: tuple[Heading, ...]) -> ListPart:
        words = printable(headings[-1][1]).strip() + (f" ({totals[headings]})" if options.counts else "")
        return ListPart(heading=words, level=min(int(options.heading_level) + len(headings) - 1, 6))

    # A legend closes each person's list, or else the whole block.
    per_person = options.group_by[:1] == ("person",)
    scopes: list[list[tuple[Placed, str | None]]] = [[] for _ in (arranged.people if per_person else [None])]
    for placed, number in zip(arranged.placed, arranged.numbers, strict=True):
        scopes[placed.part if per_person else 0].append((placed, number))
    block = [ListPart(table=_counts(arranged, options))] if options.counts and arranged.people else []
    nothing, outer = translated("No works", options.locale), None
    for index, scope in enumerate(scopes):
        if per_person and not scope:
            block.append(replace(headed((arranged.people[index],)), legend=Text(nothing)))
        meanings = _meanings((placed.work for placed, _ in scope), options)
        for (headings, part), members in groupby(scope, key=lambda member: (member[0].headings, member[0].part)):
            if headings[1:] and headings[0] != outer:
                block.append(headed(headings[:1]))
                outer = headings[0]
            numbered = [(placed.position, number) for placed, number in members]
            styled, entries = arranged.styled[part], []
            for (position, number), text in zip(numbered, styled.entries(numbered), strict=True):
                listed, (label, body) = arranged.lists[part][position], _split_label(text, number, styled.numbered)
                entries.append(_entry(listed, keys_in[part][position], label, body, meanings, options, report))
            block.append(replace(headed(headings) if headings else ListPart(), entries=tuple(entries)))
        if shared := {symbol: each[0] for symbol, each in meanings.items() if len(each) == 1}:
            block[-1] = replace(block[-1], legend=_legend(shared, options))
    if not per_person and (idle := [name for part, name in arranged.people if part not in arranged.styled]):
        block.append(ListPart(legend=Text(printable(f"{nothing}: {', '.join(idle)}"))))
    return block


def _counts(arranged: Arrangement, options: Options) -> tuple[tuple[str, ...], ...]:
    """How many works of each type each person has."""
    counts = Counter((placed.part, heading_of(placed.work, "type", {}, options)) for placed in arranged.placed)
    types = sorted({kind for _, kind in counts})
    rows = (
        (printable(name), *(str(counts[part, kind]) for kind in types), str(len(arranged.lists[part])))
        for part, (_, name) in enumerate(arranged.people)
    )
    return ("", *(words for _, words in types), translated("Total", options.locale)), *rows


def _split_label(text: Text, number: str | None, numbered_by_style: bool) -> tuple[Text, Text]:
    end = text.plain.partition("\n")[0].find("\t", 0, _LONGEST_LABEL + 1)
    if end < 0 and numbered_by_style and (match := re.match(r"[\[(]?([\w.-]*\d)[\]).]*(?= |$)", text.plain)):
        end = match.end() if match[1] == number else end
    label, body = (text[:end].strip(), text[end + 1 :].strip()) if end >= 0 else (_NO_TEXT, text.strip())
    if number is not None and not (numbered_by_style and number in text.plain):
        label, body = Text(f"{number}." if number.isdigit() else f"[{number}]"), text.strip()
    if not _LETTER_OR_DIGIT.search(label.plain):
        label = _NO_TEXT
    return label, cleaned(body)


def _place(work: Work) -> Location | None:
    return work.origins[0].at if work.origins else None


def _fallback(listed: Listed, options: Options, report: Report) -> Text:
    work = listed.work
    name = printable(work.title.plain[:60] or work.key or "a work without a title")
    message = f"the style prints nothing for {name!r} ({work.type}), so it is set in the style {DEFAULT_STYLE!r}"
    report.warn("empty-entry", message, _place(work), "fill in the work, leave it out with --type, or change the style")
    engine = choose_engine(replace(options, style=DEFAULT_STYLE, engine="cvformat"), report)
    _, body = _split_label(engine([listed]).entries([(0, None)])[0], None, False)
    return body or Text(f"[{name}]")


def _entry(
    listed: Listed, key: str, label: Text, body: Text, meanings: Meanings, options: Options, report: Report
) -> ListEntry:
    work = listed.work
    body = body if _LETTER_OR_DIGIT.search(body.plain) else _fallback(listed, options, report)
    body = linked(body, work, options.link_base)
    links = []
    if options.template or options.shows("links"):  # A template gets them all, to make buttons of.
        links = further_links(Text() if options.template else body, work, options.link_base)
    for link in links:
        if not link.url:
            message = f"the link {link.name!r} is left out, since it is not a web address"
            report.warn("unsafe-link", message, _place(work), "start it with https://")
    status = translated(work.status, options.locale) if work.status and options.shows("status") else ""
    after_title = body.plain.lower().replace(work.title.plain.lower(), "", 1) if status else ""
    disputed = {symbol: each for symbol, each in _used_legend(work, options) if len(meanings.get(symbol, ())) > 1}
    return ListEntry(
        work=work,
        key=key,
        label=label,
        body=body,
        status=printable(status) if status.lower() not in after_title else "",
        awards=tuple(map(printable, work.awards)) if options.shows("awards") else (),
        legend=_legend(disputed, options) if disputed else _NO_TEXT,
        links=tuple(Link(name=printable(link.name), url=link.url) for link in links if link.url),
    )


def _used_legend(work: Work, options: Options) -> list[tuple[str, str]]:
    used = {mark for person in (*work.authors, *work.editors) for mark in person.marks} if work.legend else set()
    return [
        (line.symbol, translated(line.meaning, options.locale))
        for line in work.legend
        if line.symbol in used and options.shows("underlines" if line.symbol == UNDERLINED else "marks")
    ]


def _meanings(works: Iterable[Work], options: Options) -> Meanings:
    meanings: dict[str, dict[str, str]] = {}
    for work in works:
        for symbol, meaning in _used_legend(work, options):
            meanings.setdefault(symbol, {}).setdefault(meaning.lower(), meaning)
    return {symbol: list(each.values()) for symbol, each in meanings.items()}


def _legend(meanings: dict[str, str], options: Options) -> Text:
    sample = Text.of(translated("Underlined", options.locale), Style.UNDERLINE) + ":"
    lines = (
        (sample if mark == UNDERLINED else mark_text([printable(mark)])) + f" {printable(meaning)}"
        for mark, meaning in meanings.items()
    )
    return Text.join(lines, "; ")
