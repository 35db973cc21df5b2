"""What holds the work: its venue, publisher or series."""

import re
from itertools import pairwise

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.mending.draft import Draft
from cvformat.extract.mending.locators import LOCATORS
from cvformat.extract.recognisers import link_name
from cvformat.extract.remarks import status_of
from cvformat.extract.venues import is_preprint_server, read_tag, venue_uses
from cvformat.extract.vocabulary import vocabulary

_FOLLOWS_IN = re.compile(r"\b[Ii]n:? \W?$")
_REPORT_NUMBER = re.compile(
    r"(?i)\b(?:(?:working|discussion|research) papers?|report|WP|DP)(?: series)?,? ?(?:no\.?|#)? ?w?\d"
)
_VENUE_CUE = re.compile(
    r"(?:(?:[Pp]ublished|[Aa]ppeared|Veröffentlicht|Erschienen|Pubblicato) in|Publié dans|Publicado e[nm]"
    r"|In:?|At the|(?:Libro|Book|Journal|Venue):|(?:Chapter|Ch\.) ?[\d.]* in)"
    r" (?=[A-Z\d])(?!Press|Prep|Prog|Re[vV]i[es]\w+$|(?:19|20)\d\d$|[A-Z][a-z]+(?:an|ese|sh|ch)$)"
)
_STATUS_CUE = re.compile(r"(.{6,40}?) (?:at|in|to|by|for)(?: the)? (?=[A-Z])(?!Press|Prep|Prog|Rev|Pub)")
_OTHER_VERSIONS = (
    "reprinted",
    "republished",
    "erratum",
    "corrigendum",
    "excerpted",
    "highlighted",
    "featured",
    "presented",
)
_LAST_PART = re.compile(r"[,.] ([^,.]+)$")


def follows_in(draft: Draft, index: int) -> bool:
    start = draft.fields[index].start
    return bool(_FOLLOWS_IN.search(draft.plain[max(start - 6, 0) : start]))


def is_journal(name: str) -> bool:
    return bool(venue_uses(name) & Use.JOURNAL_PHRASE) and not (
        _says(name, "publisher") or (_says(name, "institution") and _is_institution(name))
    )


def _is_institution(name: str) -> bool:
    """Whether it begins or ends as an institution's name does, unlike "Teachers College Record"."""
    words = name.split()
    return _says(f"{words[0]} | {words[-1]}", "institution") or " of " in name


def _says(text: str, *meanings: str) -> bool:
    return not vocabulary("words").found(text).isdisjoint(meanings)


def asides(draft: Draft) -> None:
    """What follows "Reprinted in", "Erratum" or "Presented at" tells of another version."""
    for index in draft.where("note"):
        first = draft.value(index).replace("-", " ").partition(" ")[0].strip(".:(").lower()
        earlier = draft.names[:index]
        unpublished = any(status_of(draft.value(other)) for other in draft.where("note") if other < index)
        if "title" in earlier and first in _OTHER_VERSIONS and ("venue" in earlier or unpublished):
            _note_to_line_end(draft, index)
            return


def honours(draft: Draft) -> None:
    """A line that opens with a prize names no venue of the work: "Finalist, Best Paper, MOSS 2022"."""
    for index in draft.where("venue")[:1]:
        if "\n" in draft.before(index) and vocabulary("remarks").meaning(draft.value(index)) == "award":
            _note_to_line_end(draft, index)


def _note_to_line_end(draft: Draft, index: int) -> None:
    line_end = draft.plain.find("\n", draft.fields[index].start) % (len(draft.plain) + 1)
    last = max(place for place, field in enumerate(draft.fields) if field.start < line_end)
    draft.put(index, last + 1, draft.fields[index]._replace(name="note", end=draft.fields[last].end))


def containers(draft: Draft) -> None:
    """What holds the work is its venue, even where it looks like a title or a publisher; a status is none."""
    for index, name in enumerate(draft.names):
        earlier = draft.names[:index]
        if (
            name == "title"
            and "title" in earlier
            and earlier[-1] == "venue"
            and ":" in draft.plain[draft.fields[index - 1].end - 1 : draft.fields[index].start]
        ):
            draft.rename(index, "venue")  # Its subtitle.
        elif name == "title" and "title" in earlier and "venue" not in earlier and follows_in(draft, index):
            draft.rename(index, "venue")
        elif name in ("venue", "publisher", "place"):
            value = draft.value(index)
            if len(value) < 16 and (
                status_of(value)
                or (value.lower() == "review" and status_of(draft.plain[: draft.fields[index].end][-12:]))
            ):
                draft.rename(index, "note")
        if draft.names[index] != name or "venue" in draft.names:
            continue
        if name in ("title", "publisher") and "title" in earlier:
            after_editors = earlier[-1] == "editor" and (name == "title" or "publisher" in draft.names[index + 1 :])
            if follows_in(draft, index) or after_editors or (not draft.has("place") and is_journal(draft.value(index))):
                draft.rename(index, "venue")
        elif name == "note" and not draft.has("genre") and _REPORT_NUMBER.search(draft.value(index)[:80]):
            draft.rename(index, "genre")


def cued(draft: Draft) -> None:
    """A known name, "In" or "Accepted at" shows a venue that was taken for a remark or a publisher."""
    for index, name in enumerate(draft.names):
        field, value = draft.fields[index], draft.value(index)
        lacks = "venue" not in draft.names and "title" in draft.names[:index]
        if (name == "venue" or (lacks and name in ("note", "publisher"))) and (cue := _VENUE_CUE.match(value)):
            draft.put(index, index + 1, field._replace(name="venue", start=field.start + cue.end()))
        elif (
            name == "note"
            and not draft.has("date", "tag")
            and (tag := read_tag(value))
            and tag.year
            and tag.short[:2].isupper()
        ):
            draft.rename(index, "tag")
        elif not lacks:
            continue
        elif name == "note" and (cue := _STATUS_CUE.match(value)) and status_of(cue[1]):
            draft.split(index, field.start + cue.end(1), field.start + cue.end(), "venue")
        elif _is_bare_venue(draft, index):
            draft.rename(index, "venue")


def _is_bare_venue(draft: Draft, index: int) -> bool:
    name, value, before = draft.names[index], draft.value(index), draft.before(index)
    if name == "publisher":
        return not draft.has("place", "genre", "editor") and not _is_publisher(value)
    if name not in ("note", "place") or link_name(value) or vocabulary("remarks").found(value):
        return False
    in_table = before.endswith("\t") and draft.plain.count("\t") > 2 and len(value.split()) < 8
    return in_table or (is_journal(value) and (" " in value or before[-1:] in "\t\n"))


def _is_publisher(value: str) -> bool:
    if _says(value, "publisher", "institution", "organisation"):
        return True
    return any(lexicon().uses(key(word)) & Use.PUBLISHER for word in value.split()[:3])


def one_venue(draft: Draft) -> None:
    """Of several venues, a preprint server and an acronym give way to the one that the volume follows."""
    for index, following in pairwise(draft.where("venue")):
        first, second = draft.value(index), draft.value(following)
        apart = following > index + 1 and "\n" in draft.plain[draft.fields[index].end : draft.fields[following].start]
        if is_preprint_server(first) and not is_preprint_server(second):
            draft.rename(index, "note")
        elif len(second) < 25 < len(first) and read_tag(second):
            draft.rename(following, "tag")
        elif apart and len(first) < 30 and set(draft.names[index:following]).isdisjoint(LOCATORS):
            draft.rename(index, "tag")


def institution(draft: Draft) -> None:
    """A university or a publishing house is no part of a venue's name."""
    if not (venues := draft.where("venue")) or is_journal(value := draft.value(index := venues[0])):
        return
    if _says(value, "conference") or follows_in(draft, index):
        last = _LAST_PART.search(value)
        if (
            last
            and last.start() > 20
            and _says(last[1], "institution", "publisher")
            and not _says(last[1], "conference")
        ):
            start = draft.fields[index].start
            draft.split(
                index,
                start + last.start(),
                start + last.start(1),
                "publisher" if not draft.has("publisher") and not _says(value, "conference") else "place",
            )
    elif (
        not draft.has("publisher", "volume", "pages", "editor")
        and len(value.split()) < 7
        and _says(value, "institution", "organisation")
        and not value.endswith("Society")
        and not _says(value, "journal")
        and "news" not in value.lower()
    ):
        draft.rename(index, "publisher")
