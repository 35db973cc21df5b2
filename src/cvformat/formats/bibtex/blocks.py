"""A file's text to its entries. `splitting` finds the blocks and reads sound entries; `scanner` repairs the rest."""

import re
from collections.abc import Iterator
from functools import cached_property

from cvformat.formats.bibtex.entry import BibEntry, StringName, Strings
from cvformat.formats.bibtex.entry_types import READ_AS
from cvformat.formats.bibtex.scanner import Scan, ScannedField, scan, scan_value
from cvformat.formats.bibtex.splitting import PART, Block, split
from cvformat.markup.latex.braces import closing_braces
from cvformat.model import Location, Report
from cvformat.source import Source

MAX_REPAIRS = 5  # Reported for one entry.

_COMMANDS = ("comment", "string", "preamble", "xdata")
# "@ article {", "@Journal Article{", or a brace on the next line.
_LOOSE_HEADER = re.compile(r"(\n[^\S\n]*+)@(?![A-Za-z]++[{(])[ \t]*+([A-Za-z]++(?:[ -][A-Za-z]++)?)(\s*+)([{(])")
_KEY_AND_FIELD = re.compile(r"\s*+[^\s,={}]{1,200}+\s*+,\s*+[\w-]++\s*+=")
_UNOPENED = re.compile(rf"\n[ \t]*+@[A-Za-z]++(?:[ \t]*+\[|[ \t]++)(?={_KEY_AND_FIELD.pattern})")
_FIELD_LINE = re.compile(r"^[ \t]*+(?:author|title)[ \t]*+=[ \t]*+[{\"]", re.IGNORECASE | re.MULTILINE)


class BibFile:
    """The entries of one file, with `@string` names filled in, and its `@preamble` texts."""

    def __init__(self, source: Source, report: Report) -> None:
        self.source, self.report = source, report
        self.text = _LOOSE_HEADER.sub(self._tidy_header, self._with_openers("\n" + source.plain_text))[1:]
        self.entries: list[BibEntry] = []
        self.preambles: list[str] = []
        chunks = list(self._chunks(list(split(self.text, source))))
        self.strings = Strings(len(self.text), Report())
        for block, end in chunks:  # A first pass, so that a name may be used above its definition.
            if block.type == "string":
                self._define(block, scan(self.text[block.start : end], block.body - block.start, keyed=False))
        self.strings = Strings(len(self.text), report, self.strings.defined)
        self._check_between(0, chunks[0][0].start if chunks else len(self.text), source.at(1), 0)
        for block, end in chunks:
            self._read(block, end)

    def _with_openers(self, text: str) -> str:
        """The text, which starts with a line end, with the brace that "@book key," lacks."""
        line, counted = 1, 0
        unopened = list(_UNOPENED.finditer(text))
        for match in unopened:
            line, counted = line + text.count("\n", counted, match.start()), match.start()
            self._warn_of_repair("the brace after the entry's type is missing", self.source.at(line))
        return _UNOPENED.sub(lambda match: match[0].rstrip("[ \t") + "{", text) if unopened else text

    def _warn_of_repair(self, problem: str, at: Location) -> None:
        self.report.warn("damaged-entry", problem, at, hint="it was repaired; check the result")

    @staticmethod
    def _tidy_header(match: re.Match[str]) -> str:
        indent, name, space, opener = match.groups()
        name = re.sub("[ -]", "", name)
        if (
            name.lower() not in READ_AS
            and name.lower() not in _COMMANDS
            and not _KEY_AND_FIELD.match(match.string, match.end())
        ):
            return match[0]
        return f"{indent}@{name}{opener}" + "\n" * space.count("\n")

    def _chunks(self, blocks: list[Block]) -> Iterator[tuple[Block, int]]:
        """The true blocks, each with the position where the next one starts."""
        blocks = [block for block in blocks if block.fields or self._is_start(block)]
        inside = tried = 0
        for index, block in enumerate(blocks):
            if block.start < inside:
                continue
            following = index + 1
            if not block.closed and following < len(blocks) and block.start >= tried:
                close = self._closing.get(block.body - 1, 0) + 1
                if close > blocks[following].start:  # An entry within a comment or a value, or braces gone wrong.
                    tried = close
                    if (
                        block.type == "comment"
                        or not scan(self.text[block.start : close], block.body - block.start).repairs
                    ):
                        inside = close
            while following < len(blocks) and blocks[following].start < inside:
                following += 1
            yield block, blocks[following].start if following < len(blocks) else len(self.text)

    @cached_property
    def _closing(self) -> dict[int, int]:
        return closing_braces(self.text, escapes=False)

    def _is_start(self, block: Block) -> bool:
        """An "@" also turns up in addresses, in abstracts and in entries that are commented out."""
        before = self.text[max(block.start - 200, 0) : block.start].rpartition("\n")[2]
        if before.lstrip().startswith("%") or "%" in before.rpartition("}")[2]:
            return False
        if block.type in READ_AS or block.type in _COMMANDS or block.closed:
            return True
        return bool(block.type) and not before.strip() and "=" in self.text[block.body : block.body + 200]

    def _read(self, block: Block, end: int) -> None:
        if block.type == "comment":
            return
        entry = BibEntry(block.type or "misc", block.key, self._sound_fields(block), block.at)
        if entry.fields:
            entry.text, close = self.text[block.start : block.end], block.end
        else:
            text, body = self.text[block.start : end], block.body - block.start
            if block.type == "preamble":
                self.preambles.append(
                    self.strings.join(scan_value(text[body:].rstrip()[:-1].strip()) or [text], block.at)
                )
                return
            result = scan(text, body, keyed=block.type != "string")
            for position, problem in result.repairs[:MAX_REPAIRS]:
                at = self.source.at((block.at.line or 1) + text.count("\n", 0, position))
                subject = f"in {result.key[:60]}, " if result.key else ""
                self._warn_of_repair(subject + problem, at)
            if block.type == "string":
                self._define(block, result)
                return
            entry.key, entry.text = result.key, text[: result.end].rstrip()
            close = block.start + (result.end or len(text))
            self._fill(entry, text, result.fields)
        self.entries.append(entry)
        self._check_between(close, end, block.at, block.start)

    def _sound_fields(self, block: Block) -> dict[str, str]:
        """The fields of a sound entry. There are none where one is repeated or undefined, and needs its line told."""
        fields = {}
        for name, braced, quoted, bare, joined, _ in block.fields or ():
            value = braced or quoted or bare
            if joined or bare[:1].isalpha():
                parts = [
                    StringName(c) if c[:1].isalpha() else a or b or c
                    for a, b, c in [(braced, quoted, bare), *PART.findall(joined)]
                ]
                if not all(self.strings.knows(part) for part in parts if isinstance(part, StringName)):
                    return {}
                value = self.strings.join(parts, block.at)
            fields[name.lower()] = value.strip()
        if len(fields) < len(block.fields or ()):
            return {}
        return fields if all(fields.values()) else {name: value for name, value in fields.items() if value}

    def _fill(self, entry: BibEntry, text: str, fields: list[ScannedField]) -> None:
        line, counted = entry.at.line or 1, 0
        for name, parts, position in fields:
            line, counted = line + text.count("\n", counted, position), position
            value = self.strings.join(parts, self.source.at(line)).strip()
            if name not in entry.fields:
                if value:
                    entry.fields[name] = value
            elif name == "keywords" and value:  # Several exporters write one field for each keyword.
                entry.add(name, value)
            else:
                kept = value and value != entry.fields[name] and entry.add(name, value)
                hint = f"the first is used, and this one is kept as {kept}" if kept else "remove one"
                self.report.warn("repeated-field", f"{entry.key[:60]} has {name} twice", self.source.at(line), hint)

    def _define(self, block: Block, result: Scan) -> None:
        for name, parts, _ in result.fields:
            self.strings.defined[name] = self.strings.join(parts, block.at)

    def _check_between(self, start: int, end: int, at: Location, known: int) -> None:
        """Text between entries is a comment to BibTeX, but fields there may be an entry that lost its "@"."""
        if end - start > 8 and (match := _FIELD_LINE.search(self.text, start, end)):
            line = (at.line or 1) + self.text.count("\n", known, match.start())
            message = "these fields belong to no entry, and are not read"
            self.report.warn(
                "stray-fields", message, self.source.at(line), 'put a line such as "@article{key," above them'
            )
