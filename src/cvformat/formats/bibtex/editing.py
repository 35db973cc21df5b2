"""Changing a .bib in place: only the fields that must say something else are written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace

from cvformat.formats.bibtex import write, write_entry
from cvformat.formats.bibtex.entry import BibEntry
from cvformat.formats.bibtex.scanner import scan, scan_value
from cvformat.formats.bibtex.to_work import FORMAT, to_work
from cvformat.formats.splices import Splice, line_end, spliced
from cvformat.model import CvformatError, Record, Report, Work

_HEADER = re.compile(r"@[ \t]*+(?!(?i:comment|string|preamble|xdata)\b)([A-Za-z][\w-]*+(?: \w++(?=\s*+\{))?)\s*+[{(]?")
_PREAMBLE = re.compile(r'(?s)@preamble\{"(.*?)"\}\n')
_LINE_END = re.compile(r"\r\n|\r|\n")
_VALUE_END = re.compile(r"[^\s,](?=\s*+(?:[,%]|//|/\*|\Z))")
_AFTER_FIELD = re.compile(r"[ \t]*+,?[ \t]*+")
_BIBLATEX = re.compile(r"(?i)[\s,](?:journaltitle|date)\s*+=")
_CLASSIC = re.compile(r"(?i)[\s,](?:journal|year)\s*+=")
_VALUES = [field.name for field in fields(Work) if field.compare and field.name not in ("type", "key", "extras")]
# Fields that say one thing, in one dialect or the other. They are replaced together.
_SYNONYMS = ({"date", "year", "month", "day"}, {"journal", "journaltitle"})


def dialect_of(text: str, otherwise: str) -> str:
    modern, classic = len(_BIBLATEX.findall(text)), len(_CLASSIC.findall(text))
    return otherwise if modern == classic else "biblatex" if modern > classic else "bibtex"


def edit(
    text: str,
    old: Sequence[Work],
    changes: Mapping[int, Work | None],
    added: Sequence[Work],
    report: Report,
    *,
    dialect: str,
    ascii: bool,
) -> str:
    """The text, whose works are `old`, with those at some indexes changed or removed and others added at the end."""
    newline = line_end(text)
    splices: list[Splice] = []
    for index, (start, end) in enumerate(_extents(text, old) if changes else ()):
        if index in changes:
            end = start + (scan(_scannable(text[start:end]), _body(text[start:end])).end or end - start)
            entry = text[start:end].rstrip()
            if (new := changes[index]) is None:
                splices.append(_removal(text, start, start + len(entry), blank_line=True))
            else:
                revised = _revised(entry, old[index], new, dialect_of(entry, dialect), ascii, newline)
                splices.append((start, start + len(entry), revised))
    text = spliced(text, splices)
    dialect, revisions = dialect_of(text, dialect), {index: new for index, new in changes.items() if new}
    blocks = [write(Record(works=tuple(added)), report, dialect=dialect, ascii=ascii)] if added else []
    had, has = (_definitions(works, dialect, ascii) for works in ([old[n] for n in revisions], revisions.values()))
    if needed := [line for line in has if line not in had and not any(line in each for each in (text, *blocks))]:
        blocks.append('@preamble{"' + "\n".join(needed) + '"}\n')
    if written := "\n".join(blocks):
        gap = 2 - len(_LINE_END.findall(text[len(text.rstrip()) :])) if text.strip("\ufeff \t\r\n") else 0
        text += newline * gap + written.replace("\n", newline)
    return text


def _definitions(works: Iterable[Work], dialect: str, ascii: bool) -> list[str]:
    """The lines of the `@preamble` that we would write for these works."""
    preamble = _PREAMBLE.match(write(Record(works=tuple(works)), Report(), dialect=dialect, ascii=ascii))
    return preamble[1].split("\n") if preamble else []


def _extents(text: str, works: Sequence[Work]) -> Iterator[tuple[int, int]]:
    """Where each entry starts, and a place that it does not pass. Reading changes a text, but not its lines."""
    lines = [0, *(found.end() for found in _LINE_END.finditer(text)), len(text)]
    earliest = 0
    for work in works:
        origin = work.origins[0]
        first = (origin.at.line or 1) - 1
        header = _HEADER.search(text, max(lines[first], earliest))
        if not header or header.start() >= lines[first + 1]:
            raise CvformatError("cannot-edit", "cannot find this entry's start", origin.at, "put it on a new line")
        earliest = header.start()
        for _ in range(origin.text.count("@")):
            earliest = text.find("@", earliest) + 1
        end = lines[min(first + origin.text.count("\n") + 1, len(lines) - 1)]
        following = text.find("@", earliest, end)
        yield header.start(), end if following < 0 else following


def _scannable(entry: str) -> str:
    """The entry with "\\n" for each line end, at the same length."""
    return entry.replace("\r\n", " \n").replace("\r", "\n")


def _body(entry: str) -> int:
    return header.end() if (header := _HEADER.match(entry)) else 0


def _fields(entry: str) -> Iterator[tuple[str, int, int, int]]:
    """The name of each field of a sound entry, where it starts, and where its value starts and ends."""
    text = _scannable(entry)
    found = scan(text, _body(text)).fields
    for field, limit in zip(found, [*(field.position for field in found[1:]), len(text) - 1], strict=False):
        start = limit - len(text[text.index("=", field.position) + 1 : limit].lstrip("= \t\n"))
        ends = (end.end() for end in _VALUE_END.finditer(text, start, limit))
        yield field.name, field.position, start, next((end for end in ends if scan_value(text[start:end])), limit)


def _revised(entry: str, old: Work, new: Work, dialect: str, ascii: bool, newline: str) -> str:
    """What differs between the two works as we would write them is changed in the entry as its owner wrote it."""
    replaced = [name for name in _VALUES if getattr(old, name) and getattr(old, name) != getattr(new, name)]
    stale = [each for each in old.extras if each.format == FORMAT and _is_outdated(each.name, each.raw, old, replaced)]
    new = replace(new, extras=[each for each in new.extras if each not in stale])
    before, after = (write_entry(work, dialect=dialect, ascii=ascii) for work in (old, new))
    if entry[_body(entry) - 1] not in "{(" or scan(_scannable(entry), _body(entry)).repairs:
        return after.replace("\n", newline)  # The work holds all that could be read of a damaged entry.
    was, now = ({name: text[start:end] for name, _, start, end in _fields(text)} for text in (before, after))
    names = {name for name in was | now if was.get(name) != now.get(name)}
    present = {name: entry[start:end] for name, _, start, end in _fields(entry)}
    names |= {name for name in present.keys() - was if _is_outdated(name, present[name].strip('{}"'), old, replaced)}
    for group in _SYNONYMS:
        if not names.isdisjoint(group) and group & present.keys() != group & was.keys():
            names |= group
    for name in [*(name for name in now if name in names), *sorted(names - now.keys())]:
        entry = _with_field(entry, name, now.get(name, "").replace("\n", newline), newline)
    if new.key != old.key and old.key:
        entry = entry[: _body(entry)] + entry[_body(entry) :].replace(old.key, new.key, 1)
    if before.partition("{")[0] != after.partition("{")[0]:
        entry = after.partition("{")[0] + entry[_body(entry) - 1 :]
    return entry


def _is_outdated(name: str, tex: str, old: Work, replaced: list[str]) -> bool:
    """Whether a field, such as `subtitle` or `eid`, states all or part of a value that is replaced."""
    if not replaced or name in _SYNONYMS[0]:
        return "issued" in replaced
    stated = to_work(BibEntry("misc", fields={name: tex}), {}, Report())
    return any((value := getattr(stated, each)) and str(value) in str(getattr(old, each)) for each in replaced)


def _with_field(entry: str, name: str, value: str, newline: str) -> str:
    """The entry with a field set or, if there is no value, removed."""
    found = list(_fields(entry))
    same = [field for field in found if field[0] == name]
    splices = [_removal(entry, position, end) for _, position, _, end in same[bool(value) :]]
    if value and same:
        splices.append((*same[0][2:], value))
    elif value:
        close = len(entry[:-1].rstrip())
        _, position, _, end = found[-1] if found else ("", 0, 0, len(entry[:close].rstrip(",")))
        space = entry[len(entry[:position].rstrip()) : position]
        on_new_line = not found or _LINE_END.search(space) or "%" in entry[end:close]
        space = newline + (_LINE_END.split(space)[-1] if found else "  ") if on_new_line else " "
        comma = "," * entry[end:].lstrip().startswith(",")
        splices += [(end, end, "" if comma else ","), (close, close, f"{space}{name} = {value}{comma}")]
    return spliced(entry, splices)


def _removal(text: str, start: int, end: int, *, blank_line: bool = False) -> Splice:
    """Of a field or an entry, with its comma, and with its line if nothing else is on it."""
    end = after.end() if (after := _AFTER_FIELD.match(text, end)) else end
    line = max(text.rfind("\n", 0, start), text.rfind("\r", 0, start)) + 1
    if not text[line:start].strip() and (ending := _LINE_END.match(text, end)):
        following = _LINE_END.match(text, ending.end()) if blank_line else None
        return line, (following or ending).end(), ""
    return start, end, ""
