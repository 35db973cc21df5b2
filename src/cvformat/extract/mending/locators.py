"""Volume, issue and pages."""

import re

from cvformat.extract.mending.draft import Draft
from cvformat.extract.tagger import Field
from cvformat.normalize.dates import MONTHS

LOCATORS = ("volume", "issue", "pages")
_PAGE_PREFIX = re.compile(r"(?<![A-Za-z])(?![Pp]p?$|pg$)[A-Za-z]{1,5}$")
_SECTION_LETTER = re.compile(r"[A-E] ?\d")
_VOLUME_AND_PAGE = re.compile(r"\d{1,4}(:) ?[A-Za-z]?\d+(?:[-–]\d+)?")
_NUMBER_AND_LENGTH = re.compile(r"(\w{4,}), 1[-–]\d\d?")
_NO_PART = re.compile(r"(?i:(?:article|art\.|id|no\.)[ .]+)+(?=\w)|#|\d\d? (?=\d+$)")  # "Article ID 12", "(Apr) 5 20"
_NUMERAL = re.compile(r"\d|\b(?:[IVXLC]+|[ivxlc]+)\b")
_ORDINALS = ("st ", "nd ", "rd ", "th ")
_YEAR = re.compile(r"\b(?:199\d|20[0-2]\d)\b")
_SERVER_NUMBER = re.compile(r"20\d\d\.\d\d\.\s?\d\d\.\s?\d{6,8}(?:v\d)?")  # bioRxiv's and medRxiv's.
_ARTICLE_NUMBER = re.compile(r"(?:ID )?([a-z]{0,4}\d{2,7}), (?=\w)")
_CUED = re.compile(r"(?i)\b(?:pp?|pages?|vol|volume|no|issue|S|art|article)\W{0,3}$")


def glued(draft: Draft) -> None:
    """No cut falls inside a number: "380-399.e13" and "e1204" are one value each."""
    for index in reversed(draft.where(*LOCATORS)):
        field, between, last = draft.fields[index], draft.before(index), draft.names[index - 1] if index else ""
        one_range = last == field.name == "pages" and between in ".-–"
        if (
            last == "volume"
            and between == ":"
            and re.match(rf"\d+[-–]+{re.escape(draft.value(index - 1))}:\d", draft.value(index))
        ):
            draft.put(index - 1, index + 1, field._replace(start=draft.fields[index - 1].start))  # "65:1-65:9"
        elif last in LOCATORS and (one_range or (not between and draft.plain[field.start] in "-–")):
            draft.put(index - 1, index + 1, draft.fields[index - 1]._replace(end=field.end))
        elif field.name == "pages" and (prefix := _PAGE_PREFIX.search(between[-6:])):
            draft.put(index, index + 1, field._replace(start=field.start - len(prefix[0])))
        elif (
            (last, field.name) == ("venue", "volume")
            and not between.strip(" .")
            and _SECTION_LETTER.match(draft.value(index))
        ):
            venue = draft.fields[index - 1]._replace(end=field.start + 1)  # "Phys. Lett. B485"
            draft.put(index - 1, index + 1, venue, field._replace(start=field.start + 1))


def numbers_only(draft: Draft) -> None:
    """A locator holds one number or range, and stands before the addresses unless a word names it."""
    venue = min((draft.fields[index].end for index in draft.where("venue")), default=len(draft.plain))
    addresses = [item.start for item in draft.tagged.tokens.found if item.kind in ("url", "doi") and item.start > venue]
    for index in reversed(draft.where(*LOCATORS)):
        field, value = draft.fields[index], draft.value(index)
        if not _NUMERAL.search(value) or (addresses and field.start > addresses[0] and not _is_cued(draft, index)):
            draft.rename(index, "note")
        elif field.name == "pages" and not draft.has("volume") and (both := _VOLUME_AND_PAGE.fullmatch(value)):
            draft.rename(index, "volume")
            draft.split(index, field.start + both.start(1), field.start + both.end(1), "pages")
        elif word := _NO_PART.match(value):
            draft.put(index, index + 1, field._replace(start=field.start + word.end()))
        elif field.name == "pages" and (both := _NUMBER_AND_LENGTH.fullmatch(value)):
            draft.split(index, field.start + both.end(1), field.start + both.end(1) + 2, "note")


def day_of_month(draft: Draft) -> None:
    """The number in "2016 Oct. 11" is a day."""
    for index in reversed(draft.where("pages")):
        if index and draft.names[index - 1] == "date" and draft.before(index) in (" ", ". "):
            *year, month = draft.value(index - 1).rstrip(".").lower().split()
            if year and month in MONTHS and re.fullmatch(r"[0-3]?\d", draft.value(index)):
                draft.join(index - 1, index)


def in_order(draft: Draft) -> None:
    """Each locator comes once, in one order, even where its number looks like a year."""
    for index in draft.where("date"):
        if not index or not draft.value(index).isdigit():
            continue
        if (
            re.search(r"(?i)\bvol\. ?$", draft.before(index))
            and not draft.has("volume")
            and len(draft.where("date")) > 1
        ):
            draft.rename(index, "volume")
        elif draft.names[max(index - 2, 0) : index] == ["volume", "venue"] and draft.before(index) == " ":
            draft.rename(index, "pages")  # "77 Moss Law Review 1841"
        elif draft.names[index - 1] == "volume" and draft.before(index) == "(" and _has_other_date(draft, index):
            draft.rename(index, "issue")  # "(2025) ... 381(1945)"
    volumes = draft.where("volume")
    if len(volumes) > 1 and draft.before(volumes[1]) == ";" and volumes[1] == volumes[0] + 1:
        draft.rename(volumes[0], "note")  # The day of "Dec 17;6(306)".
    places = draft.where(*LOCATORS)
    for index, name in zip(places, _better_names(draft, places), strict=False):
        draft.rename(index, name)


def in_a_cv(draft: Draft) -> None:
    """What numbers mean as people type them, which is not always what they mean in a printed bibliography."""
    for index in reversed(draft.where(*LOCATORS)):
        name, value, before = draft.names[index], draft.value(index), draft.before(index)
        if draft.names[index + 1 : index + 2] == ["venue"] and draft.before(index + 1) in _ORDINALS:
            draft.rename(index, "venue")
            draft.join(index, index + 1)
        elif _is_cued(draft, index) and not _SERVER_NUMBER.fullmatch(value):
            continue
        elif _SERVER_NUMBER.fullmatch(value):
            draft.rename(index, "note")
        elif (
            _YEAR.fullmatch(value)
            and not draft.has("date", "tag")
            and not _YEAR.search(draft.plain, 0, draft.fields[index].start)
        ):
            draft.rename(index, "date")
        elif name == "issue" and "(" not in before and not draft.has("pages") and _is_long_range(value):
            draft.rename(index, "pages")
        elif (
            name == "volume"
            and before.endswith("(")
            and draft.after(index)[:2] in ("),", "):")
            and not draft.has("issue")
        ):
            draft.rename(index, "issue")
    last = max(draft.where("volume", "issue"), default=len(draft.names))
    if draft.names[last + 1 : last + 2] == ["note"] and not draft.has("pages"):
        note = draft.fields[last + 1]
        if number := _ARTICLE_NUMBER.match(draft.plain, note.start, note.end):
            draft.put(last + 1, last + 2, Field("pages", *number.span(1)), note._replace(start=number.end()))


def _is_long_range(value: str) -> bool:
    """Whether it spans more numbers than a double issue does."""
    ends = re.fullmatch(r"(\d{1,5})[-–](\d{1,5})", value)
    return bool(ends and int(ends[2]) - int(ends[1]) > 4)


def _has_other_date(draft: Draft, index: int) -> bool:
    return any(other < index and draft.value(other) != draft.value(index) for other in draft.where("date"))


def _is_cued(draft: Draft, index: int) -> bool:
    return bool(_CUED.search(draft.before(index)[-10:]))


def _better_names(draft: Draft, places: list[int]) -> tuple[str, ...]:
    names = [draft.names[index] for index in places]
    if names == ["pages"]:  # "Moss Letters, 102, 2021"
        alone = draft.before(places[0]) == ", " and re.match(r", (?:19|20)\d\d", draft.after(places[0]))
        return ("volume",) if alone and re.fullmatch(r"\d{1,3}", draft.value(places[0])) else ()
    if (
        names == ["issue", "pages"]
        and not re.search(r"[(\w]", draft.before(places[0]))
        and ":" in draft.before(places[1])
    ):
        return ("volume", "pages")
    if names == ["pages", "pages"] and draft.names[places[0] - 1] == "venue" and not _is_cued(draft, places[0]):
        return ("volume", "pages") if re.fullmatch(r"\d{1,3}", draft.value(places[0])) else ()
    if names in (["volume", "issue"], ["volume", "volume"]):
        second = places[1]
        between, value = draft.before(second).strip(), draft.value(second)
        around_journal = draft.names[second - 1] == "venue" and not between  # "25 Moss Law Review 51"
        before_year = between == "," and len(value) > 1 and "(" in draft.after(second)[:2]
        if between == ":" or between.endswith("id.") or around_journal or before_year:
            return ("volume", "pages")
        if names[1] == "volume" and second == places[0] + 1 and len(between) < 3:
            return ("volume", "issue" if "(" in between else "pages")
    if len(names) == 3 and names[0] == "volume" and re.fullmatch(r"\d{1,4}", draft.value(places[1])):
        return LOCATORS if names[2] == "pages" or "pages" not in names else ()
    return ()
