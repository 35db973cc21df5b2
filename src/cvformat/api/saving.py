"""Putting records into a file, which may be one that they were read from. That is lossless or refused."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path

from cvformat.api.detect import detect
from cvformat.api.editing import edit, lined_up
from cvformat.api.files import as_it_was_read, changed_meanwhile, replace_file, store, would_replace_input
from cvformat.api.reading import read_source
from cvformat.api.registry import READERS, Format, Kind, with_suffix
from cvformat.model import Origin, Person, Record, Report, Work
from cvformat.source import Source, files_read

Encoder = Callable[[Sequence[Record], Report], list[bytes]]  # The content of each file that the records need.
PARTLY_READ = ("damaged-entry", "limit", "repeated-field", "stray-fields")
_WORD = re.compile(r"[^\W\d_]{4,}")  # Shorter ones are tags and months, which have several spellings.
_JSON_KEY = re.compile(r'"[^"\\]*": |\\.')


def save(
    records: Sequence[Record],
    path: Path,
    format: Format,
    encode: Encoder,
    report: Report,
    *,
    may_remove: bool = False,
    ascii: bool = False,
    respell: bool = False,
    wanted: Callable[[], bool] = lambda: True,
) -> tuple[bytes, tuple[Path, ...]]:
    """Write the records to the path, and give the first file's content and the paths.

    Only with `may_remove` may a source lose the works that the records lack. `ascii` is the writer's option. With
    it or `respell`, BibTeX that is written onto itself alone is spelled anew. Nothing is written unless `wanted()`,
    which is asked once the report is complete.
    """
    if not _is_source(path, records):
        parts = encode(records, report)
        return parts[0], store(parts, path, report if format.name == "orcid-works" else None) if wanted() else ()
    source = Source.open(path)
    then, now = as_it_was_read(path), path.stat()
    if then and (then.st_size, then.st_mtime_ns) != (now.st_size, now.st_mtime_ns):
        raise changed_meanwhile(path)
    data = _Revision(source, format, encode, report, may_remove, ascii, respell or ascii).holding(records)
    if not wanted():
        return data, ()
    replace_file(path, data, expected=source.data)
    return data, (path,)


def _is_source(path: Path, records: Sequence[Record]) -> bool:
    if not os.path.isfile(path) or not path.stat().st_size:
        return False
    origins = [origin for record in records for work in record.works for origin in work.origins]
    origins += (o for each in records for post in each.person.education + each.person.employment for o in post.origins)
    return bool(as_it_was_read(path) or _names_of(path, origins))


def _names_of(path: Path, origins: Iterable[Origin]) -> set[str]:
    """How these origins spell the file."""
    names = {origin.at.file for origin in origins}
    stdin = files_read().get("-")
    same = {"stdin"} & names if stdin and os.path.samestat(stdin, path.stat()) else set()
    return same | {name for name in names if os.path.isfile(name) and path.samefile(name)}


@dataclass(frozen=True, slots=True)
class _Revision:
    """The new content of a file that is both an input and the output."""

    source: Source
    format: Format
    encode: Encoder
    report: Report
    may_remove: bool
    ascii: bool
    respell: bool

    def holding(self, records: Sequence[Record]) -> bytes:
        source, format = self.source, self.format
        is_bibtex = format.module == "formats.bibtex"
        is_same = is_bibtex and with_suffix(source.name, READERS) is READERS["bibtex"]
        if format.kind is Kind.DOCUMENT or not format.reader or not (is_same or detect(source).module == format.module):
            return self._unchanged(records)
        old = Record() if source.is_blank else read_source(source, format.name)
        works = self._with_own_origins([work for record in records for work in record.works])
        kept = Counter(origin for work in works for origin in work.origins)
        if not self.may_remove and (dropped := Counter(o for work in old for o in work.origins[:1]) - kept):
            return self._unchanged(records, f"{dropped.total()} of its works")
        if any(problem.code in PARTLY_READ for problem in old.diagnostics):
            return self._unchanged(records, "what could not be read of it")
        if not (is_bibtex or format.name == "csl-json"):
            return self._rewritten(old, records)
        alone = all(origin.at.file == source.name for origin in kept)
        data = edit(source, format, old.works, self._lined_up(old.works, works, alone), self.report, ascii=self.ascii)
        if is_bibtex and self.respell and alone and data == source.data:
            return self._rewritten(old, records)
        return data

    def _unchanged(self, records: Sequence[Record], loss: str = "") -> bytes:
        """What would be a loss is none where the file holds the result already."""
        if self.encode(records, self.report) != [self.source.data]:
            raise would_replace_input(Path(self.source.name), loss)
        return self.source.data

    def _with_own_origins(self, works: list[Work]) -> list[Work]:
        """The works, with the file spelled in their origins as the output spells it."""
        name = self.source.name
        others = _names_of(Path(name), (origin for work in works for origin in work.origins)) - {name}

        def own(origin: Origin) -> Origin:
            return replace(origin, at=replace(origin.at, file=name)) if origin.at.file in others else origin

        return [replace(work, origins=tuple(map(own, work.origins))) for work in works] if others else works

    def _lined_up(self, old: Sequence[Work], works: list[Work], alone: bool) -> list[Work | None]:
        """Papers cite the file's keys. So an entry keeps its own, and goes only where the file is merged by itself."""
        if self.may_remove:
            return lined_up(old, works)
        keys = {work.origins[0]: work.key for work in old if work.origins[0].text}
        for index, work in enumerate(works):
            if (own := [keys[origin] for origin in work.origins if origin in keys]) and work.key not in own:
                works[index] = replace(work, key=own[0])
        new = lined_up(old, works)
        for index, work in enumerate(old):
            if alone or work.origins[0] not in keys:
                continue
            after = new[index]
            if after and len(after.origins) > 1 and all(origin in keys for origin in after.origins):
                new[index] = work  # It has gained only from entries that stay.
            elif after is None:
                new[index] = work
                message = f"{work.key} repeats another entry, and stays since it may be cited"
                hint = "to unite them, merge the file by itself"
                self.report.note("kept-duplicate", message, work.origins[0].at, hint)
        return new

    def _rewritten(self, old: Record, records: Sequence[Record]) -> bytes:
        """All of it written anew, where writing what was read of it gives all that it says."""
        if not self.source.decodes_cleanly:
            return self._unchanged(records, "what could not be read of it")
        if self.format.module == "formats.bibtex":
            lost = set(self.source.text.split()) - {word for work in old for word in work.origins[0].text.split()}
        else:
            lost = _words(self.source.text) - _words(b" ".join(self.encode([old], Report())).decode(errors="replace"))
        if lost or self.format.binary:
            return self._unchanged(records, "what it holds besides its works")
        if old.person != Person():
            people = {record.person for record in records} - {Person()}
            person = people.pop() if len(people) == 1 else old.person
            if not (self.may_remove or _includes(person, old.person)):
                return self._unchanged(records, "what it says of its owner")
            records = [Record(person=person, works=tuple(work for record in records for work in record.works))]
        parts = self.encode(records, self.report)
        return parts[0] if len(parts) == 1 else self._unchanged(records)


def _words(text: str) -> set[str]:
    """The words of a file's content. In JSON that is the values, since a key may have several spellings."""
    with suppress(ValueError):
        text = _JSON_KEY.sub(" ", json.dumps(json.loads(text), ensure_ascii=False))
    return set(_WORD.findall(text.casefold()))


def _includes(new: Person, old: Person) -> bool:
    pairs = ((getattr(new, field.name), getattr(old, field.name)) for field in fields(Person))
    return all(len(a) >= len(b) if isinstance(b, tuple) else a or not b for a, b in pairs)
