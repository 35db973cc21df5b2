"""Putting records into a file, which may be one that they were read from. That is lossless or refused."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

from cvformat.api.detect import detect
from cvformat.api.files import as_it_was_read, changed_meanwhile, replace_file, store, would_replace_input
from cvformat.api.reading import read_source
from cvformat.api.table import Format, Kind
from cvformat.model import Location, Person, Record, Report, Work
from cvformat.source import Source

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
    wanted: Callable[[], bool] = lambda: True,
) -> tuple[bytes, tuple[Path, ...]]:
    """Write the records to the path, and give the first file's content and the paths.

    Only with `may_remove` may a source lose the works that the records lack. Nothing is written unless `wanted()`,
    which is asked once the report is complete.
    """
    parts = encode(records, report)
    if len(parts) > 1 or not _is_source(path, records):
        return parts[0], store(parts, path, report if format.name == "orcid-works" else None) if wanted() else ()
    source = Source.open(path)
    if source.data != parts[0]:
        then, now = as_it_was_read(path), path.stat()
        if then and (then.st_size, then.st_mtime_ns) != (now.st_size, now.st_mtime_ns):
            raise changed_meanwhile(path)
        parts = [_edited(source, records, format, encode, report, may_remove)]
    if not wanted():
        return parts[0], ()
    replace_file(path, parts[0], expected=source.data)
    return parts[0], (path,)


def _is_source(path: Path, records: Sequence[Record]) -> bool:
    if not os.path.isfile(path) or not path.stat().st_size:
        return False
    items = (
        item for record in records for item in (*record.works, *record.person.education, *record.person.employment)
    )
    names = {origin.at.file for item in items for origin in item.origins}
    return bool(as_it_was_read(path)) or any(os.path.isfile(name) and path.samefile(name) for name in names)


def _edited(
    source: Source, records: Sequence[Record], format: Format, encode: Encoder, report: Report, may_remove: bool
) -> bytes:
    path = Path(source.name)
    if format.kind is Kind.DOCUMENT or not format.reader:
        raise would_replace_input(path)
    is_bibtex = format.module == "formats.bibtex"
    if detect(source).module != format.module and not (is_bibtex and path.suffix.lower() in (".bib", ".bibtex")):
        raise would_replace_input(path)
    old = Record() if source.is_blank else read_source(source, format.name)
    works = [work for record in records for work in record.works]
    if dropped := _dropped(old.works, works, path):
        if not may_remove:
            raise would_replace_input(path, f"{dropped} of its works")
        report.warn("removed-work", f"{dropped} of the works that it held are removed", Location(file=source.name))
    if any(problem.code in PARTLY_READ for problem in old.diagnostics) or not source.decodes_cleanly:
        raise would_replace_input(path, "what could not be read of it")
    if lost := _words(source.text) - _words(b" ".join(encode([old], Report())).decode()):
        raise would_replace_input(path, f"text that is no part of a work, such as {min(lost)!r},")
    if old.person != Person():
        people = {record.person for record in records} - {Person()}
        person = people.pop() if len(people) == 1 else old.person
        if not (may_remove or _includes(person, old.person)):
            raise would_replace_input(path, "what it says of its owner")
        records = [Record(person=person, works=tuple(works))]
    return encode(records, Report())[0]


def _dropped(old: Sequence[Work], new: Sequence[Work], path: Path) -> int:
    """How many of a file's works none of the new ones comes from. A merged work has the origins of all its parts."""
    origins = [origin for work in new for origin in work.origins]
    files = {origin.at.file for origin in origins}
    names = {name for name in files if name == "stdin" or (os.path.isfile(name) and path.samefile(name))}
    kept = Counter((origin.at.line, origin.text) for origin in origins if origin.at.file in names)
    return (Counter((origin.at.line, origin.text) for work in old for origin in work.origins[:1]) - kept).total()


def _words(text: str) -> set[str]:
    """The words of a file's content. In JSON that is the values, since a key may have several spellings."""
    with suppress(ValueError):
        text = _JSON_KEY.sub(" ", json.dumps(json.loads(text), ensure_ascii=False))
    return set(_WORD.findall(text.casefold()))


def _includes(new: Person, old: Person) -> bool:
    pairs = ((getattr(new, field.name), getattr(old, field.name)) for field in fields(Person))
    return all(len(a) >= len(b) if isinstance(b, tuple) else a or not b for a, b in pairs)
