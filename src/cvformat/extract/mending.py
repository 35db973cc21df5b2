"""Rules that hold for a whole entry, which a tagger that goes token by token can break: one volume, one title..."""

import re
from dataclasses import replace
from itertools import pairwise

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.recognisers import link_name
from cvformat.extract.remarks import status_of
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.venues import is_preprint_server, read_tag, venue_uses
from cvformat.extract.vocabulary import vocabulary
from cvformat.normalize.names import PARTICLES

LOCATORS = ("volume", "issue", "pages")
_PAGE_PREFIX = re.compile(r"(?<![A-Za-z])(?![Pp]p?$|pg$)[A-Za-z]{1,5}$")
_VOLUME_AND_PAGE = re.compile(r"\d{1,4}(:) ?[A-Za-z]?\d+(?:[-–]\d+)?")
_SECTION_LETTER = re.compile(r"[A-E] ?\d")  # "Phys. Lett. B485" is volume 485 of "Phys. Lett. B".
_SURNAME = re.compile(r"([A-Z][^\W\d]+)[:.,] (?=.{10})")
_HALF_NAME = re.compile(r"[a-z][*#†]?(?:,| and) [A-Z][^\W\d]*\.?$")  # A given name after a whole name.
_NUMERAL = re.compile(r"\d|\b(?:[IVXLC]+|[ivxlc]+)\b")
_CUED = re.compile(r"(?i)\b(?:pp?|pages?|vol|volume|no|issue|S|art|article|id)\W{0,3}$")
_REPORT_NUMBER = re.compile(
    r"(?i)\b(?:(?:working|discussion|research) papers?|report|WP|DP)(?: series)?,? ?(?:no\.?|#)? ?w?\d"
)
_FOLLOWS_IN = re.compile(r"\b[Ii]n:? \W?$")
_VENUE_CUE = re.compile(
    r"(?:(?:[Pp]ublished|[Aa]ppeared) in|In:?|At the|(?:Libro|Book|Journal|Venue):|(?:Chapter|Ch\.) ?[\d.]* in) (?=[A-Z\d])(?!Press|Prep|Prog|Re[vV]i[es]\w+$)"
)
_IN_TITLE = re.compile(r"[.,?] In: ")


def mended(tagged: Tagged, in_cv: bool = False) -> Tagged:
    plain = tagged.text.plain
    fields = _sources(plain, _locators(tagged, _glued(plain, _whole_names(plain, tagged.fields))))
    fields = (
        _one_venue(plain, _titled(plain, _cued(plain, _review_title(plain, fields)))) if in_cv else _book(plain, fields)
    )
    return tagged if fields == tagged.fields else replace(tagged, fields=fields)


def _whole_names(plain: str, fields: list[Field]) -> list[Field]:
    """The fields with no cut inside a name: "de Dios | Pont, J." and "..., Ada | Okafor: Moss"."""
    result = list(fields)
    for index, (left, right) in enumerate(pairwise(fields)):
        if plain[left.end : right.start] != " ":
            continue
        if (
            right.name == "author"
            and left.name != "editor"
            and plain[left.start : left.end].partition(" ")[0] in PARTICLES
            and left.end - left.start < 20
        ):
            result[index] = left._replace(name="author")
        elif (
            left.name == "author"
            and right.name == "title"
            and (surname := _SURNAME.match(plain, right.start, right.end))
        ):
            if _HALF_NAME.search(plain[left.start : left.end]):
                result[index], result[index + 1] = (
                    left._replace(end=surname.end(1)),
                    right._replace(start=surname.end()),
                )
    return result


def _review_title(plain: str, fields: list[Field]) -> list[Field]:
    """The title of a review runs on, over the book and its authors, to the journal."""
    venues = [index for index, field in enumerate(fields) if field.name == "venue"]
    if not venues or fields[0].name != "title" or not plain.startswith("Review of ") or venues[-1] < 2:
        return fields
    last = fields[venues[-1] - 1]
    return (
        fields
        if last.name in ("date", "pages", "note", "publisher")
        else [fields[0]._replace(end=last.end), *fields[venues[-1] :]]
    )


def _glued(plain: str, fields: list[Field]) -> list[Field]:
    """The fields with no cut inside a number: "380-399.e13" and "1-4" are one value each."""
    result: list[Field] = []
    for field in fields:
        if field.name in LOCATORS:
            last = result[-1] if result else None
            between = plain[last.end : field.start] if last else " "
            one_range = last and last.name == field.name == "pages" and between in ".-–"
            if last and last.name in LOCATORS and (one_range or (plain[field.start] in "-–" and not between)):
                result[-1] = last._replace(end=field.end)
                continue
            if (
                field.name == "volume"
                and last
                and last.name == "venue"
                and _SECTION_LETTER.match(plain, field.start)
                and not between.strip(" .")
            ):
                result[-1], field = last._replace(end=field.start + 1), field._replace(start=field.start + 1)
            if field.name == "pages" and (prefix := _PAGE_PREFIX.search(between[-6:])):
                field = field._replace(start=field.start - len(prefix[0]))
        result.append(field)
    return result


def _locators(tagged: Tagged, fields: list[Field]) -> list[Field]:
    """Volume, issue and pages hold a number, and stand before the addresses unless a word names them."""
    plain, result = tagged.text.plain, []
    venue = next((field.end for field in fields if field.name == "venue"), len(plain))
    address = next(
        (item.start for item in tagged.tokens.found if item.kind in ("url", "doi") and item.start > venue), len(plain)
    )
    has_volume = any(field.name == "volume" for field in fields)
    for field in fields:
        value = plain[field.start : field.end]
        if field.name in LOCATORS and (
            not _NUMERAL.search(value) or (field.start > address and not _is_cued(plain, field))
        ):
            field = field._replace(name="note")
        elif field.name == "pages" and not has_volume and (both := _VOLUME_AND_PAGE.fullmatch(value)):
            result.append(Field("volume", field.start, field.start + both.start(1), field.confidence))
            field = field._replace(start=field.start + both.end(1))
        elif field.name == "date" and result and result[-1].name == "volume" and _is_issue(plain, field, result):
            field = field._replace(name="issue")
        elif (
            field.name == "date"
            and [each.name for each in result[-2:]] == ["volume", "venue"]
            and plain[result[-1].end : field.start] == " "
            and value.isdigit()
        ):
            field = field._replace(name="pages")  # "77 Moss Law Review 1841"
        result.append(field)
    places = [index for index, field in enumerate(result) if field.name in LOCATORS]
    for index, name in zip(places, _in_order(plain, [result[index] for index in places]), strict=False):
        result[index] = result[index]._replace(name=name)
    return result


def _is_cued(plain: str, field: Field) -> bool:
    return bool(_CUED.search(plain[max(field.start - 10, 0) : field.start]))


def _is_issue(plain: str, date: Field, before: list[Field]) -> bool:
    """Whether the "1945" of "(2025) ... 381(1945)" is an issue's number."""
    return plain[before[-1].end : date.start] == "(" and any(
        field.name == "date" and plain[field.start : field.end] != plain[date.start : date.end] for field in before
    )


def _in_order(plain: str, found: list[Field]) -> tuple[str, ...]:
    """Better names for the locators, which come once each and in one order; or none."""
    names = [field.name for field in found]
    between = plain[found[0].end : found[1].start] if len(found) > 1 else ""
    if names == ["volume", "issue"] and between.strip() == ":":
        return ("volume", "pages")
    if (
        names == ["volume", "issue"]
        and between.strip() == ","
        and found[1].end - found[1].start > 1
        and "(" in plain[found[1].end :][:2]
    ):
        return ("volume", "pages")
    if (
        names in (["volume", "volume"], ["volume", "issue"])
        and len(between) > 8
        and plain[found[0].end] == " "
        and not _is_cued(plain, found[1])
        and "(" not in between[-2:]
    ):
        return ("volume", "pages")  # "25 Moss Law Review 51"
    if names == ["volume", "volume"] and len(between) < 4:
        return ("volume", "issue" if "(" in between else "pages")
    if names == ["volume", "issue"] and between.endswith(("id.", "id. ")):
        return ("volume", "pages")
    if (
        names == ["pages"]
        and plain[found[0].start - 2 : found[0].end + 2].strip(", ").isdigit()
        and found[0].end - found[0].start < 4
        and plain[found[0].end : found[0].end + 3] in (", 1", ", 2")
    ):
        return ("volume",)  # "Moss Letters, 102, 2021"
    if len(names) == 3 and names[0] == "volume" and plain[found[1].start : found[1].end].isdigit():
        return LOCATORS if (names[2] == "pages" or "pages" not in names) and found[1].end - found[1].start < 5 else ()
    return ()


def _sources(plain: str, fields: list[Field]) -> list[Field]:
    """What holds the work is its venue, even where it looks like a title or a publisher."""
    names = [field.name for field in fields]
    for index, field in enumerate(fields[:50]):
        value, before, after = plain[field.start : field.end], names[:index], names[index + 1 :]
        if (
            field.name == "venue"
            and len(value) < 16
            and (
                status_of(value) or value.lower() == "review" and status_of(plain[max(field.start - 6, 0) : field.end])
            )
        ):
            names[index] = "note"
        elif "venue" not in names and "title" in before and field.name in ("title", "publisher"):
            after_editors = before[-1] == "editor" and (field.name == "title" or "publisher" in after)
            if _follows_in(plain, field) or after_editors or ("place" not in names and _is_journal(value)):
                names[index] = "venue"
        elif (
            field.name == "note" and "genre" not in names and "venue" not in names and _REPORT_NUMBER.search(value[:80])
        ):
            names[index] = "genre"
        elif (
            field.name == "editor"
            and "author" not in names
            and "editor" not in before
            and "editor" in after
            and "title" in after[: after.index("editor")]
        ):
            names[index] = "author"
        elif (
            field.name == "author"
            and {"author", "title"} <= set(before)
            and "editor" not in names
            and _follows_in(plain, field)
        ):
            names[index] = "editor"
    return [
        field if field.name == name else field._replace(name=name) for field, name in zip(fields, names, strict=True)
    ]


def _follows_in(plain: str, field: Field) -> bool:
    return bool(_FOLLOWS_IN.search(plain[max(field.start - 6, 0) : field.start]))


def _is_journal(value: str) -> bool:
    return bool(venue_uses(value) & Use.JOURNAL_PHRASE) and not vocabulary("words").found(value) & {
        "publisher",
        "institution",
    }


def _cued(plain: str, fields: list[Field]) -> list[Field]:
    """The fields, with a venue where "In" or a known name shows one that was taken for a remark or a publisher."""
    names, result = [field.name for field in fields], []
    for index, field in enumerate(fields):
        value, lacks = plain[field.start : field.end], "venue" not in names and "title" in names[: index + 1]
        cue = _VENUE_CUE.match(value)
        if cue and (field.name == "venue" or (field.name == "note" and lacks)):
            field = field._replace(name="venue", start=field.start + cue.end())
        elif lacks and field.name == "title" and (cue := _IN_TITLE.search(value)):
            result.append(field._replace(end=field.start + cue.start() + 1))
            field = field._replace(name="venue", start=field.start + cue.end())
        elif (
            lacks
            and field.name in ("note", "place")
            and _is_journal(value)
            and not status_of(value)
            and not link_name(value)
            and (" " in value or plain[field.start - 1] in "\t\n")
        ):
            field = field._replace(name="venue")
        elif (
            lacks
            and field.name == "publisher"
            and "place" not in names
            and "genre" not in names
            and "editor" not in names
        ):
            field = field if _is_publisher(value) else field._replace(name="venue")
        names[index] = field.name
        result.append(field)
    return result


def _is_publisher(value: str) -> bool:
    if vocabulary("words").found(value) & {"publisher", "institution", "organisation"}:
        return True
    return any(lexicon().uses(key(word)) & Use.PUBLISHER for word in value.split()[:3])


def _titled(plain: str, fields: list[Field]) -> list[Field]:
    """In a CV, a venue with no title and no volume is the title, and so is the first of two."""
    names = [field.name for field in fields]
    if "title" in names or "venue" not in names:
        return fields
    index = names.index("venue")
    value = plain[fields[index].start : fields[index].end]
    if names.count("venue") > 1 or not (
        {"volume", "pages"} & set(names) or is_preprint_server(value) or _is_journal(value) or read_tag(value)
    ):
        return [field._replace(name="title") if place == index else field for place, field in enumerate(fields)]
    return fields


def _book(plain: str, fields: list[Field]) -> list[Field]:
    """A venue with a publisher but no pages and no title is the book itself."""
    names = [field.name for field in fields]
    if (
        "venue" not in names
        or "publisher" not in names
        or {"pages", "editor", "issue"} & set(names)
        or names.count("venue") > 1
    ):
        return fields
    venue = fields[names.index("venue")]
    cues = vocabulary("words").found(plain[venue.start : venue.end])
    if _follows_in(plain, venue) or cues & {"conference", "journal"} or "title" in names:
        return fields
    return [field._replace(name="title") if field is venue else field for field in fields]


def _one_venue(plain: str, fields: list[Field]) -> list[Field]:
    """Of several venues, a preprint server and an acronym give way to the one that the volume follows."""
    venues = [index for index, field in enumerate(fields) if field.name == "venue"]
    if len(venues) < 2:
        return fields
    result = list(fields)
    for index, following in zip(venues, venues[1:], strict=False):
        first, second = (plain[fields[each].start : fields[each].end] for each in (index, following))
        apart = "\n" in plain[fields[index].end : fields[following].start] and following > index + 1
        if is_preprint_server(first) and not is_preprint_server(second):
            result[index] = fields[index]._replace(name="note")
        elif len(second) < 25 and len(first) > 25 and read_tag(second):
            result[following] = fields[following]._replace(name="tag")
        elif apart and len(first) < 30 and not any(field.name in LOCATORS for field in fields[index:following]):
            result[index] = fields[index]._replace(name="tag")
    return result
