"""Fields that say again what others do, for programs that look only there. The writer adds them and the reader drops
them.

BibTeX's standard styles print only `howpublished` and `note` of a `@misc`, and only `note` of an `@unpublished`.
al-folio finds an arXiv id only in `arxiv`, and Zotero only beside `eprinttype`.
"""

from itertools import accumulate

from cvformat.formats.bibtex import entry_types, field_names, values
from cvformat.formats.bibtex.entry import BibEntry

_HOLDERS = frozenset(("howpublished", "note", "arxiv", "eprinttype"))


def add_repeats(entry: BibEntry, dialect: str) -> None:
    fields = entry.fields
    for name, parts in _repeats(entry).items():
        if dialect == "biblatex" and name != "arxiv":  # Its styles print all but the venue.
            parts = parts[:1] if name == "howpublished" and _venue(entry) else []
        if not (repeat := "".join(parts)):
            continue
        if name not in fields:
            fields[name] = repeat
        elif name == "note" and (
            repeat.lower() not in fields[name].lower() or _own_note(fields[name], parts) is not None
        ):
            fields[name] += f". {repeat}"


def without_repeats(entry: BibEntry) -> dict[str, str]:
    """A copy of the entry's fields. Only the first parts of a repeat need be there."""
    fields = dict(entry.fields)
    if not _HOLDERS.isdisjoint(fields):
        for name, parts in _repeats(entry).items():
            if name in fields and fields[name] in accumulate(parts):
                del fields[name]
            elif name == "note" and (own := _own_note(fields.get(name, ""), parts)):
                fields[name] = own
    return fields


def _own_note(note: str, parts: list[str]) -> str | None:
    """What precedes the repeat in a note, or None if it does not end with one."""
    if note in accumulate(parts):
        return ""
    ending = ". " + "".join(parts)
    return note.removesuffix(ending) if parts and note.endswith(ending) else None


def _venue(entry: BibEntry) -> str:
    return entry.fields.get("booktitle") or entry.fields.get("eventtitle", "")


def _repeats(entry: BibEntry) -> dict[str, list[str]]:
    """The parts of each repeat, all but the first with what divides it from the one before."""
    get = entry.fields.get
    repeats = {}
    arxiv = get("arxiv", "")
    if "eprint" in entry.fields and (get("archiveprefix") or get("eprinttype", "")).lower() == "arxiv":
        arxiv = entry.fields["eprint"]
        repeats = {"arxiv": [arxiv], "eprinttype": ["arxiv"] if get("archiveprefix") else []}
    preprint = f"arXiv:{arxiv}" if arxiv and arxiv not in get("journal", "") + get("volume", "") else ""
    status = field_names.PUBSTATES.get(get("pubstate", "")) or values.read_text(get("pubstate", "")).plain
    note = [values.write_text(status.capitalize()) if status != "published" else ""]
    if entry.type == "misc":
        kind = get("type") or ("Patent" if "patent" in (get("entrysubtype"), get("entrytype")) else "")
        number = f"{kind} {get('number')}".strip() if get("number") else ""
        repeats["howpublished"] = _listed([_venue(entry), number, get("publisher", ""), preprint])
    elif entry.type == "unpublished":
        repeats["howpublished"] = _listed([get("booktitle", "")])
        note += [_venue(entry), preprint]
    elif entry.type == "article" and entry_types.is_preprint_server(get("journal", "arXiv")):
        note.append(preprint)
    repeats["note"] = _listed(note)
    if status == "submitted" and entry.type == "unpublished" and _venue(entry):
        repeats["note"][1] = f" to {_venue(entry)}"
    return repeats


def _listed(parts: list[str]) -> list[str]:
    return [", " * bool(index) + part for index, part in enumerate(filter(None, parts))]
