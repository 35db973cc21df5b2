"""A bibliography block: styled entries in groups, numbered, with what a CV says beyond the citation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import PurePath

from cvformat.model import Link, Location, Record, Report, Text, Work
from cvformat.styling.engines import Engine, Styled, choose_engine
from cvformat.styling.groups import grouped, ordered
from cvformat.styling.links import further_links, linked
from cvformat.styling.options import DEFAULT_STYLE, Options
from cvformat.styling.owner import Listed, mark_text, owner_name, owner_spellings, spellings

_LONGEST_LABEL = 12  # Some styles put whole names in the margin; those run into the entry.
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """The only control character in any text of a block is the line feed of a break in `body`."""

    type: str
    label: Text
    body: Text
    status: str = ""
    awards: tuple[str, ...] = ()
    legend: Text = Text()  # For marks that mean something else in another entry.
    links: tuple[Link, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    heading: str
    entries: tuple[Entry, ...]
    legend: Text = Text()


Block = list[Group]


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def make_block(records: Sequence[Record], options: Options, report: Report, *, with_bold: bool = True) -> Block:
    engine = choose_engine(options, report)
    lists = _lists(records, options, report, with_bold or options.shows("owner"))
    total = sum(len(works) for _, works in lists)
    positions = count()
    block: Block = []
    for person, works in lists:
        groups = list(_groups(works, engine(works), positions, total, options, report)) if works else []
        block += [replace(group, heading=printable(person or group.heading)) for group in groups]
    return block


def _lists(
    records: Sequence[Record], options: Options, report: Report, with_bold: bool
) -> list[tuple[str, list[Listed]]]:
    """The lists that are styled apart from one another: one for each person under their name, or one in all."""
    by_person = options.group_by == "person"
    every_work = [work for record in records for work in record.works]
    named = {name: spellings(name, every_work) for name in options.me}
    for name in (name for name, found in named.items() if every_work and not found):
        report.warn("name-not-found", f"no work names {name}", hint="check the spelling of --me")
    lists = []
    for record in records:
        owners = tuple(named.values())
        if with_bold and (by_person or not named):
            owners += (owner_spellings(record),)
        works = [Listed(work, owners, options.shows("marks")) for work in record.works]
        lists.append((_person_heading(record) if by_person else "", works))
    return lists if by_person else [("", [listed for _, works in lists for listed in works])]


def _person_heading(record: Record) -> str:
    files = (PurePath(origin.at.file).stem for work in record.works for origin in work.origins if origin.at.file)
    return str(owner_name(record) or next(files, "Unknown"))


def _groups(
    listed: Sequence[Listed], styled: Styled, positions: Iterator[int], total: int, options: Options, report: Report
) -> Iterator[Group]:
    works = [item.work for item in listed]
    numbering = options.number
    if numbering == "style":
        numbering = "none" if not styled.numbered else "reverse" if styled.counts_down else "forward"
    meanings = _meanings(works) if options.shows("marks") else {}
    groups = grouped(works, ordered(works, styled.order, options), options)
    spare: Engine | None = None
    for heading, indexes in groups:
        numbers = [
            {"forward": position + 1, "reverse": total - position}.get(numbering)
            for _, position in zip(indexes, positions, strict=False)
        ]
        entries = []
        for index, number, text in zip(
            indexes, numbers, styled.entries(zip(indexes, numbers, strict=True)), strict=True
        ):
            label, body = _split_label(text, number, styled.numbered)
            if not _LETTER_OR_DIGIT.search(body.plain):
                spare = spare or choose_engine(replace(options, style=DEFAULT_STYLE, engine="cvformat"), report)
                body = _fallback(listed[index], spare, report)
            entries.append(_entry(works[index], label, body, meanings, options, report))
        shared = {symbol: each[0] for symbol, each in meanings.items() if len(each) == 1}
        yield Group(heading=heading, entries=tuple(entries), legend=_legend(shared if indexes is groups[-1][1] else {}))


def _split_label(text: Text, number: int | None, numbered_by_style: bool) -> tuple[Text, Text]:
    end = text.plain.partition("\n")[0].find("\t", 0, _LONGEST_LABEL + 1)
    if end < 0 and numbered_by_style and (match := re.match(rf"[\[(]?{number}[\]).]*(?= |$)", text.plain)):
        end = match.end()
    label, body = text[: max(end, 0)].strip(), text[end + 1 :].strip()
    if number is not None and not (numbered_by_style and str(number) in text.plain):
        label, body = Text(f"{number}."), text.strip()
    if not _LETTER_OR_DIGIT.search(label.plain):
        label = Text()
    return label, Text("\n".join(map(printable, body.plain.split("\n"))), body.spans)


def _place(work: Work) -> Location | None:
    return work.origins[0].at if work.origins else None


def _fallback(listed: Listed, engine: Engine, report: Report) -> Text:
    work = listed.work
    name = printable(work.title.plain[:60] or work.key or "a work without a title")
    message = f"the style prints nothing for {name!r} ({work.type}), so it is set in the style {DEFAULT_STYLE!r}"
    report.warn("empty-entry", message, _place(work), "fill in the work, leave it out with --type, or change the style")
    _, body = _split_label(engine([listed]).entries([(0, None)])[0], None, False)
    return body or Text(f"[{name}]")


def _entry(
    work: Work, label: Text, body: Text, meanings: dict[str, list[str]], options: Options, report: Report
) -> Entry:
    body = linked(body, work)
    links = further_links(body, work) if options.shows("links") else []
    for link in links:
        if not link.url:
            message = f"the link {link.name!r} is left out, since it is not a web address"
            report.warn("unsafe-link", message, _place(work), "start it with https://")
    after_title = body.plain.lower().replace(work.title.plain.lower(), "", 1) if work.status else ""
    disputed = {symbol: meaning for symbol, meaning in _used_legend(work) if len(meanings.get(symbol, ())) > 1}
    return Entry(
        type=work.type.value,
        label=label,
        body=body,
        status=printable(work.status) if options.shows("status") and work.status.lower() not in after_title else "",
        awards=tuple(map(printable, work.awards)) if options.shows("awards") else (),
        legend=_legend(disputed),
        links=tuple(Link(name=printable(link.name), url=link.url) for link in links if link.url),
    )


def _used_legend(work: Work) -> list[tuple[str, str]]:
    used = {mark for person in (*work.authors, *work.editors) for mark in person.marks} if work.legend else set()
    return [(line.symbol, line.meaning) for line in work.legend if line.symbol in used]


def _meanings(works: Sequence[Work]) -> dict[str, list[str]]:
    """What each mark on a name means. One list may join CVs that use a star for different things."""
    meanings: dict[str, dict[str, str]] = {}
    for work in works:
        for symbol, meaning in _used_legend(work):
            meanings.setdefault(symbol, {}).setdefault(meaning.lower(), meaning)
    return {symbol: list(each.values()) for symbol, each in meanings.items()}


def _legend(meanings: dict[str, str]) -> Text:
    return Text.join(
        (mark_text([printable(mark)]) + f" {printable(meaning)}" for mark, meaning in meanings.items()), "; "
    )
