"""The review page: each entry as it was written, its fields coloured, beside what was made of it."""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from importlib.resources import files

from cvformat.model import Contributor, Diagnostic, Name, Origin, Record, Work

# Hues, far apart for the fields that stand side by side. Any other field gets one from its name.
HUES = {
    "author": 210,
    "editor": 185,
    "title": 50,
    "venue": 130,
    "date": 350,
    "volume": 280,
    "issue": 25,
    "pages": 170,
    "publisher": 90,
    "place": 325,
    "genre": 300,
    "identifier": 250,
}
# The field of `Work`, under the name that an origin gives to its source text.
PLAIN_FIELDS = {
    "title": ("title",),
    "venue": ("venue", "venue_short", "event"),
    "series": ("series",),
    "genre": ("genre",),
    "date": ("issued",),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("pages",),
    "number": ("number",),
    "publisher": ("publisher",),
    "place": ("place", "event_place"),
    "identifier": ("doi", "arxiv", "pmid", "pmcid", "isbn", "url"),
    "note": ("status", "acceptance_rate", "citations", "note"),
}
LABELS = {"issued": "date", "venue_short": "acronym", "event_place": "place", "acceptance_rate": "acceptance"}
SECTIONS = {
    "doubtful": "To review",
    "skipped": "Lines that became no work",
    "messages": "Messages",
    "others": "Read without doubt",
    "deleted": "Deleted from the list",
}
POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # The page loads nothing and runs nothing.


def skipped_lines(record: Record) -> list[Diagnostic]:
    return [diagnostic for diagnostic in record.diagnostics if diagnostic.code == "skipped-line"]


def parsed_fields(work: Work) -> Iterator[tuple[str, str, str]]:
    """The origin's name, the label and the value of each field that the work has."""
    rows = [("author", "authors", name_list(work.authors, work.authors_cut_at))]
    rows += [("editor", "editors", name_list(work.editors))]
    for field, attributes in PLAIN_FIELDS.items():
        rows += [(field, LABELS.get(name, name), str(getattr(work, name) or "")) for name in attributes]
    rows += [("note", "award", award) for award in work.awards]
    rows += [("identifier", link.name, link.url) for link in work.links]
    return (row for row in rows if row[2])


def name_list(people: Iterable[Contributor], cut_at: int | None = None) -> str:
    names = [surname_first(person.name) + "".join(person.marks) for person in people]
    if cut_at is not None:
        names.insert(cut_at, "et al." if cut_at == len(names) else "...")
    return "; ".join(names)


def surname_first(name: Name) -> str:
    """So that a name split in the wrong place shows."""
    return ", ".join(filter(None, (name.surname, name.given, name.suffix)))


def review_page(records: Mapping[str, Record]) -> str:
    """One page for the records, which are given by the names of their files."""
    works = [work for record in records.values() for work in record.works]
    skipped = [note for record in records.values() for note in skipped_lines(record)]
    told = [each for record in records.values() for each in record.diagnostics if each.code != "skipped-line"]
    sections = {
        "doubtful": [card(work, first_origin(work)) for work in works if work.review],
        "skipped": [_line(note, note.message) for note in skipped],
        "messages": [_line(each, "; ".join(filter(None, (each.message, each.hint)))) for each in told],
        "others": [card(work, first_origin(work)) for work in works if not work.review],
    }
    used = dict.fromkeys(field for work in works for field, _, _ in _fields(work, first_origin(work)))
    legend = " ".join(coloured(name, name) for name in (*(f for f in HUES if f in used), *sorted(used.keys() - HUES)))
    title = f"Review of {next(iter(records)) if len(records) == 1 else f'{len(records)} files'}"
    return page(title, sections, f'<p class="legend">{legend}</p>', POLICY, asset("review.css"))


def asset(name: str) -> str:
    return files("cvformat.editor").joinpath(name).read_text("utf-8")


def page(title: str, sections: Mapping[str, list[str]], tools: str, policy: str, style: str) -> str:
    """`sections` has the HTML of each item, under the ids of `SECTIONS`. `tools` is HTML to go above them."""
    from cvformat.styling.targets.html import PAGE

    filled = {id: items for id, items in sections.items() if items}
    links = "".join(f'<a href="#{id}">{SECTIONS[id]} <b>{len(items)}</b></a>' for id, items in filled.items())
    body = "".join(
        f'<section id="{id}">\n<h2>{SECTIONS[id]}</h2>\n{"".join(items)}</section>\n' for id, items in filled.items()
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
    body = f"<header>\n<h1>{escape(title)}</h1>\n<nav>{links}</nav>\n</header>\n{tools}\n<main>\n{body}</main>\n"
    return PAGE.format(language="en", head=head, title=escape(title), css=style, body=body)


def first_origin(work: Work) -> Origin:
    return work.origins[0] if work.origins else Origin()


def card(work: Work, origin: Origin, attributes: str = "") -> str:
    facts = " · ".join(filter(None, (str(origin.at), work.section, work.type.value)))
    reasons = "".join(f"<li>{escape(reason)}</li>" for reason in work.review)
    rows = "".join(
        f"<dt>{coloured(field, label)}</dt><dd>{escape(value)}</dd>" for field, label, value in parsed_fields(work)
    )
    return (
        f'<article{attributes}>\n<div><p class="place">{escape(facts)}</p><p class="source">{_source(work, origin)}</p>'
        + (f'<ul class="reasons">{reasons}</ul>' if reasons else "")
        + f"</div>\n<dl>{rows}</dl>\n</article>\n"
    )


def _fields(work: Work, origin: Origin) -> Iterator[tuple[str, int, int]]:
    """The name, start and end of the fields in the source text. Identifiers are found there by their value."""
    yield from origin.fields
    for name in PLAIN_FIELDS["identifier"] if origin.fields else ():
        if (value := getattr(work, name)) and (start := origin.text.find(value)) >= 0:
            yield "identifier", start, start + len(value)


def _source(work: Work, origin: Origin) -> str:
    pieces = []
    position = 0
    for field, start, end in sorted(_fields(work, origin), key=lambda field: field[1]):
        start = max(start, position)
        if start < end:
            pieces += [escape(origin.text[position:start]), coloured(field, origin.text[start:end])]
            position = end
    return "".join(pieces) + escape(origin.text[position:])


def coloured(field: str, text: str) -> str:
    hue = HUES.get(field, zlib.crc32(field.encode()) % 360)
    return f'<mark title="{escape(field)}" style="--hue: {hue}">{escape(text)}</mark>'


def _line(diagnostic: Diagnostic, text: str) -> str:
    return f'<p class="line"><span class="place">{escape(str(diagnostic.at))}</span> {escape(text)}</p>\n'
