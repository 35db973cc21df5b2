"""The reasons to review a work, in a field that lapses once someone has edited the entry."""

import re
import zlib

from cvformat.formats.bibtex import values
from cvformat.formats.bibtex.entry import BibEntry

FIELD = "cv_review"  # "no venue was found; the title is very long [3f9a1c07]"
# A month is written as a macro, and reference managers add the others unasked.
_UNCHECKED = frozenset((FIELD, "month", "groups", "owner", "timestamp", "file", "date-added", "date-modified"))
_CHECKSUM = re.compile(r"(.*) \[([0-9a-f]{8})\]", re.DOTALL)


def write_reasons(reasons: tuple[str, ...], entry: BibEntry) -> str:
    return f"{values.write_list(reasons)} [{_checksum(entry)}]"


def read_reasons(entry: BibEntry) -> tuple[str, ...]:
    if sealed := _CHECKSUM.fullmatch(entry.fields[FIELD]):
        return values.read_list(sealed[1]) if sealed[2] == _checksum(entry) else ()
    return values.read_list(entry.fields[FIELD])


def _checksum(entry: BibEntry) -> str:
    text = entry.type + "".join(name + tex for name, tex in sorted(entry.fields.items()) if name not in _UNCHECKED)
    bare = re.sub(r"[\s{}]+", "", text)
    return f"{zlib.crc32(bare.encode('utf-8', 'replace')):08x}"
