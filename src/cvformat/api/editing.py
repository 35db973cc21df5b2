"""Changing the works in a user's file, and keeping the bytes of all else."""

import codecs
import json
import re
from collections.abc import Sequence
from dataclasses import replace

from cvformat.api.registry import Format
from cvformat.model import CvformatError, Record, Report, Work
from cvformat.source import Source

EDITABLE = ("bibtex", "biblatex", "csl-json", "json")

_ACCENT = re.compile(r"\\[\"'`^~]\{?[A-Za-z]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def edit(
    source: Source,
    format: Format,
    old: Sequence[Work],
    new: Sequence[Work | None],
    report: Report,
    *,
    ascii: bool = False,
    comment: str = "",
) -> bytes:
    """The content of a file whose works were read as `old`, changed to hold `new`.

    `new[i]` takes the place of `old[i]`, and None removes it. The works beyond those are added at the end, under keys
    that are free. A `comment`, in ASCII, follows them if the format has comments.
    """
    changes = {
        index: after
        for index, (before, after) in enumerate(zip(old, new, strict=False))
        if after is not before and (after is None or after != before or after.review != before.review)
    }
    added = with_keys([work for work in new[len(old) :] if work], [work for work in new[: len(old)] if work], report)
    if not changes and not added:
        return source.data
    encoding = _exact_encoding(source)
    text = source.data.decode(encoding, "surrogateescape")
    is_unicode = encoding.startswith("utf")
    if format.name in ("bibtex", "biblatex"):
        from cvformat.formats.bibtex import editing
        from cvformat.formats.splices import line_end

        # A legacy encoding is a guess, and accents spelled in LaTeX are a choice: ASCII suits both.
        ascii = ascii or not is_unicode or (text.isascii() and bool(_ACCENT.search(text)))
        text = editing.edit(text, old, changes, added, report, dialect=format.name, ascii=ascii)
        if comment:
            text += f"\n{comment}\n".replace("\n", line_end(text))
        return text.encode(encoding, "surrogateescape")
    from cvformat.formats import json_editing

    text = json_editing.edit(text, old, changes, added, lambda works: written(works, format, Report()))
    if not is_unicode:  # JSON can spell any character in ASCII.
        own = set(source.text)
        text = _NOT_ASCII.sub(lambda char: char[0] if char[0] in own else json.dumps(char[0])[1:-1], text)
    return text.encode(encoding, "surrogateescape")


def written(works: Sequence[Work], format: Format, report: Report) -> str:
    return str(format.function(format.writer)(Record(works=tuple(works)), report, **dict(format.fixed)))


def with_keys(works: Sequence[Work], others: Sequence[Work], report: Report) -> list[Work]:
    """The works, each with a key that neither another of them nor one of `others` has."""
    from cvformat.formats.keys import citation_keys

    taken = {work.key.lower(): work for work in others if work.key} if works else {}
    renamed = Report()
    keys = citation_keys([*taken.values(), *works], renamed)[len(taken) :]
    places = {work.origins[0].at for work in works if work.origins}
    report.diagnostics += (diagnostic for diagnostic in renamed.diagnostics if diagnostic.at in places)
    return [work if work.key == key else replace(work, key=key) for work, key in zip(works, keys, strict=True)]


def lined_up(old: Sequence[Work], works: Sequence[Work]) -> list[Work | None]:
    """The `new` of `edit`, for works that were made of `old` and others: each at the place of the entry it came from.

    Where one work was made of several entries it takes the place of the one whose key it has, and the others go.
    """
    free: dict[object, list[int]] = {}
    for index, work in enumerate(old):
        free.setdefault((work.origins[0], work.key), []).append(index)
    new: list[Work | None] = [None] * len(old)
    for work in works:
        if places := next(filter(None, (free.get((o, key)) for key in (work.key, "") for o in work.origins)), None):
            new[places.pop(0)] = work
        else:
            new.append(work)
    return new


def _exact_encoding(source: Source) -> str:
    """One under which the text gives the same bytes again, with the byte-order mark as its first character."""
    encoding = codecs.lookup(source.encoding).name if source.data else "utf-8"
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if source.data.startswith(codecs.BOM_UTF16_LE) else "-be"
    encoding = "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding
    try:
        if source.data.decode(encoding, "surrogateescape").encode(encoding, "surrogateescape") == source.data:
            return encoding
    except UnicodeError:
        pass
    raise CvformatError("cannot-edit", f"it cannot be changed safely as {encoding}", source.at(), "save it as UTF-8")
