"""Where the title begins and ends."""

import re

from cvformat.extract.features import QUOTED
from cvformat.extract.mending.draft import Draft
from cvformat.extract.mending.sources import follows_in, is_journal
from cvformat.extract.recognisers import link_name
from cvformat.extract.remarks import STATUSES
from cvformat.extract.tagger import Field
from cvformat.extract.tokens import ITALIC
from cvformat.extract.venues import is_preprint_server, read_tag, venue_uses
from cvformat.extract.vocabulary import vocabulary

_IN_TITLE = re.compile(r"[.,?] In: ")
_SENTENCE_END = re.compile(r"(?:(?<=[^\W\d]{4})|(?<= R)|(?<=[\d)]))(?:[.,?] |\n)(?=[A-Z])")
_REVIEW_OF = re.compile(r"(?:Book )?[Rr]eview of ")
_LEADING_YEAR = re.compile(r"(?:19|20)\d\d[a-z]?(?=: )")
_DESCRIPTION = re.compile(r"(?<=[a-z]{3})\. (?=(?:We|In this|This (?:paper|article|study|work|thesis)) [a-z])")
_DATE_BELOW = re.compile(r"\n(?:19|20)\d\d-(?:0[1-9]|1[0-2])(?:-[0-3]\d)?$")
_CHAPTER = re.compile(r", chapter (?=[A-Z][a-z])")
_REST_OF_WORD = re.compile(r"(?<=\d)[A-Z][.,] (?=\w)")
_WORD = re.compile(r"\w")


def to_its_look(draft: Draft, usual: int) -> None:
    """Where a list sets its titles in quotes, bold or links, a title is as long as that look lasts."""
    if not usual or not (titles := draft.where("title")):
        return
    look = QUOTED if usual & QUOTED else usual & ~ITALIC or ITALIC
    title = draft.fields[titles[0]]
    start, end = _stretch(draft, look, title.start)
    inside = [index for index, field in enumerate(draft.fields) if field.start < end and field.end > start]
    if not inside or end - start < 0.4 * (title.end - title.start):
        return
    within = [draft.fields[index] for index in inside if draft.names[index] not in ("title", "tag")]
    if look != QUOTED and any(field.name in ("author", "date") or field.confidence > 0.9 for field in within):
        return  # The look covers more than titles here.
    last = draft.fields[inside[-1]]
    fields = [Field("title", min(start, title.start), end, title.confidence)]
    if rest := _WORD.search(draft.plain, end, last.end):
        if last.name == "title" and (
            look == ITALIC or draft.plain[end : rest.start()].strip('”"’ ') == ":" or rest[0].islower()
        ):
            return  # The title goes on: after a quotation, or after a species in upright type.
        name = last.name if last.name != "title" else "note" if draft.has("venue") else "venue"
        fields.append(last._replace(name=name, start=rest.start()))
    if draft.fields[inside[0]].start >= start or inside[0] == titles[0]:
        draft.put(inside[0], inside[-1] + 1, *fields)


def _stretch(draft: Draft, look: int, position: int) -> tuple[int, int]:
    """The extent of the tokens with this look around the one at a position; empty if that one lacks it."""
    tokens, looks = draft.tagged.tokens, draft.tagged.looks
    first = last = tokens.starts.index(position)
    if not looks[first] & look:
        return position, position
    while first and looks[first - 1] & look and tokens.words[first - 1] not in "\n\t":
        first -= 1
    while last + 1 < len(looks) and looks[last + 1] & look and not tokens.words[last + 1].startswith(("\n", "\t", "<")):
        last += 1
    while last > first and tokens.words[last] in "([":
        last -= 1
    return tokens.starts[first], tokens.ends[last]


def of_review(draft: Draft) -> None:
    """The title of a review runs on, over the book and its authors, to the journal."""
    first = next((index for index in draft.where("title", "note") if _REVIEW_OF.match(draft.value(index) + " ")), None)
    venue = max(draft.where("venue"), default=0)
    if first is None or venue < first + 2 or "title" in draft.names[:first] or draft.names[venue - 1] == "note":
        return
    if "volume" not in draft.names[venue - 1 : venue] or draft.before(venue) != " ":
        draft.put(first, venue, draft.fields[first]._replace(name="title", end=draft.fields[venue - 1].end))


def before_status(draft: Draft) -> None:
    """A sentence that begins "In review" or "Submitted" is no part of the title."""
    for index in draft.where("title")[:1]:
        title = draft.fields[index]
        cut = draft.plain.rfind(". ", title.start + 15, title.end)
        phrases = vocabulary("remarks").read(draft.plain[cut : title.end][:40]) if cut > 0 else []
        if phrases and phrases[0].meaning in STATUSES and title.end - cut < 60:
            draft.split(index, cut, cut + 2, "note")


def before_date(draft: Draft) -> None:
    """Nor is a date that opens the next line."""
    for index in draft.where("title")[:1]:
        title = draft.fields[index]
        if date := _DATE_BELOW.search(draft.plain, title.start + 15, title.end):
            draft.split(index, date.start(), date.start() + 1, "date")


def before_description(draft: Draft) -> None:
    """Nor is a sentence that begins "We" or "This paper"."""
    for index in draft.where("title")[:1]:
        title = draft.fields[index]
        if (cut := _DESCRIPTION.search(draft.plain, title.start + 20, title.end)) and title.end - cut.end() > 60:
            draft.split(index, cut.start(), cut.end(), "note")


def after_label(draft: Draft) -> None:
    """Nor is the entry's only year before a colon, or a status in a look of its own."""
    if draft.names[0] != "title":
        return
    title = draft.fields[0]
    year = _LEADING_YEAR.match(draft.plain, title.start, title.end)
    label = next((span for span in draft.tagged.text.spans[:1] if span.start <= title.start), None)
    if year and all(year[0][:4] in draft.value(index) for index in draft.where("date")):
        name, end = "date", year.end()
    elif label and label.end < 25 and _is_label(draft.plain[title.start : label.end]):
        name, end = "note", label.end
    else:
        return
    if rest := _WORD.search(draft.plain, end, title.end):
        draft.put(0, 1, Field(name, title.start, end), title._replace(start=rest.start()))


def _is_label(text: str) -> bool:
    return vocabulary("remarks").meaning(text) in STATUSES or text.strip().lower() == "preprint"


def in_one_piece(draft: Draft) -> None:
    """A title goes on over a date or place within it, and into words that nothing parts from it or shows to be more."""
    if not (titles := draft.where("title")):
        return
    first = titles[0]
    if len(titles) > 1 and set(draft.names[first + 1 : titles[1]]) in ({"date"}, {"place"}, {"place", "publisher"}):
        between = draft.plain[draft.fields[first].end - 1 : draft.fields[titles[1]].end]
        if not re.search('[\n\t“”"]', between) and {"venue", "genre"} & set(draft.names[titles[1] :]):
            draft.join(first, titles[1])
    following = draft.names[first + 1 : first + 3]
    if following[:1] == ["venue"] and draft.before(first + 1) == " in " and draft.value(first + 1).startswith("R. "):
        venue = draft.fields[first + 1]  # The language, and then the journal.
        draft.put(
            first, first + 2, draft.fields[first]._replace(end=venue.start + 1), venue._replace(start=venue.start + 3)
        )
    elif following[:1] in (["venue"], ["note"]) and draft.runs_on(first + 1) and _may_end_title(draft, first + 1):
        draft.join(first, first + 1)


def _may_end_title(draft: Draft, index: int) -> bool:
    value = draft.value(index)
    if vocabulary("remarks").found(value) or link_name(value) or read_tag(value) or is_preprint_server(value):
        return False
    if draft.names[index] == "note":  # A list's lines may break anywhere; then its other fields end in stops.
        return len(value) < 70 and draft.after(index)[:1] in (".", ",") and "venue" in draft.names[index:]
    named = venue_uses(value) or vocabulary("words").found(value) & {"journal", "conference"}
    return draft.before(index) == " " and not named and (value[0].islower() or not draft.has("volume", "pages"))


def with_its_name(draft: Draft) -> None:
    """A system's name before a colon opens the title, where the venue stands elsewhere: "MOSS2: Counting moss"."""
    if draft.names[:2] == ["tag", "title"] and draft.before(1) == ": " and not draft.before(0) and draft.has("venue"):
        name = draft.value(0)
        if (tag := read_tag(name)) and not tag.year and not venue_uses(name) and name not in draft.plain[len(name) :]:
            draft.rename(0, "title")
            draft.join(0, 1)


def after_its_book(draft: Draft) -> None:
    """BibTeX's styles print the book first: "Mosses of Europe, chapter Walls, pages 3-9"."""
    for index in draft.where("title")[:1]:
        title = draft.fields[index]
        if (cut := _CHAPTER.search(draft.plain, title.start, title.end)) and not draft.has("venue"):
            draft.split(index, cut.start(), cut.end(), "title")
        elif draft.names[index + 1 : index + 2] == ["venue"] and _is_called_chapter(draft, index + 1):
            draft.rename(index + 1, "title")
        else:
            continue
        draft.rename(index, "venue")


def _is_called_chapter(draft: Draft, index: int) -> bool:
    start = draft.fields[index].start
    return draft.plain.endswith(", chapter ", 0, start) and draft.plain[start].isupper()


def whole_word(draft: Draft) -> None:
    """No cut falls inside the title's last word: "in 3|D. Ada Okafor"."""
    for index in draft.where("title")[:1]:
        title = draft.fields[index]
        rest = _REST_OF_WORD.match(draft.plain, title.end)
        if rest and draft.fields[index + 1 : index + 2] and rest.end() < (following := draft.fields[index + 1]).end:
            start = max(rest.end(), following.start)
            draft.put(index, index + 2, title._replace(end=title.end + 1), following._replace(start=start))


def to_the_journal(draft: Draft) -> None:
    """A known journal's name, or "In:", shows where the title ends."""
    if not (titles := draft.where("title")):
        return
    index = titles[0]
    title = draft.fields[index]
    if not draft.has("venue"):
        if cut := _IN_TITLE.search(draft.plain, title.start, title.end) or _before_journal(draft, title):
            draft.split(index, cut.start() + (cut[0] != "\n"), cut.end(), "venue")
    elif draft.names[index + 1 : index + 2] == ["venue"] and draft.before(index + 1) in (", ", " "):
        venue = draft.fields[index + 1]
        cut = None if is_journal(draft.value(index + 1)) else _before_journal(draft, venue)
        rest = draft.plain[venue.start : cut.start()] if cut and cut[0] == ". " else ""
        if cut and " " in rest and "." not in rest and draft.has("volume"):
            draft.put(index, index + 2, title._replace(end=cut.start()), venue._replace(start=cut.end()))


def _before_journal(draft: Draft, field: Field) -> re.Match[str] | None:
    for cut in _SENTENCE_END.finditer(draft.plain, max(field.start, field.end - 120), field.end):
        if (" " in (name := draft.plain[cut.end() : field.end]) or cut[0] in (". ", "\n")) and is_journal(name):
            return cut
    return None


def from_note(draft: Draft) -> None:
    """A note that opens a line is the title if there is no other, and its first part if the title runs on from it."""
    for index in draft.where("note"):
        value = draft.value(index)
        if not draft.before(index).endswith("\n") or len(value.split()) < 5 or vocabulary("remarks").found(value):
            continue
        if draft.where("title") == [index + 1] and draft.before(index + 1) in ("", "-"):
            draft.rename(index, "title")
            draft.join(index, index + 1)
            return
        if not draft.has("title") and draft.has("author") and value[0].isupper():
            draft.rename(index, "title")
            return


def from_venue(draft: Draft) -> None:
    """In a CV, a venue with no title and no volume is the title, and so is the first of two."""
    if draft.has("title") or not (venues := draft.where("venue")):
        return
    value = draft.value(venues[0])
    if len(venues) > 1 or not (
        draft.has("volume", "pages") or is_preprint_server(value) or is_journal(value) or read_tag(value)
    ):
        draft.rename(venues[0], "title")


def with_its_year(draft: Draft) -> None:
    """A year at the end of a title is part of it where the imprint has another."""
    for index in draft.where("title")[:1]:
        dates = draft.where("date")
        if len(dates) == 2 and dates[0] == index + 1 and draft.names[dates[1] - 1] == "publisher":
            first, second = map(draft.value, dates)
            if draft.before(index + 1) in (", ", " ") and first.isdigit() and first not in second:
                draft.join(index, index + 1)


def book_itself(draft: Draft) -> None:
    """A venue with a publisher, but no title and no pages, is the book itself."""
    venues = draft.where("venue")
    if len(venues) != 1 or not draft.has("publisher") or draft.has("title", "pages", "editor", "issue"):
        return
    if not follows_in(draft, venues[0]) and not vocabulary("words").found(draft.value(venues[0])) & {
        "conference",
        "journal",
    }:
        draft.rename(venues[0], "title")
