"""Rules that hold for a whole entry, which a tagger that goes token by token can break: one volume, one title..."""

import re

from cvformat.extract.lexicon import Use
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.venues import venue_uses
from cvformat.extract.vocabulary import vocabulary

_LOCATORS = ("volume", "issue", "pages")
_PAGE_PREFIX = re.compile(r"(?<![A-Za-z])(?!pp?$|pg$)[A-Za-z]{1,5}$")
_VOLUME_AND_PAGE = re.compile(r"\d{1,4}(:) ?[A-Za-z]?\d+(?:[-–]\d+)?")
_REPORT_NUMBER = re.compile(
    r"(?i)\b(?:(?:working|discussion|research) papers?|report|WP|DP)(?: series)?,? ?(?:no\.?|#)? ?w?\d"
)


def mended(tagged: Tagged) -> list[Field]:
    plain = tagged.text.plain
    return _sources(plain, _locators(plain, _glued(plain, tagged.fields)))


def _glued(plain: str, fields: list[Field]) -> list[Field]:
    """The fields with no cut inside a number: "380-399.e13" and "1-4" are one value each."""
    result: list[Field] = []
    for field in fields:
        if field.name in _LOCATORS:
            last = result[-1] if result else None
            between = plain[last.end : field.start] if last else " "
            if (
                last
                and last.name in _LOCATORS
                and (
                    (last.name == field.name == "pages" and between in ".-–")
                    or (plain[field.start] in "-–" and not between)
                )
            ):
                result[-1] = last._replace(end=field.end)
                continue
            if field.name == "pages" and (prefix := _PAGE_PREFIX.search(between[-6:])):
                field = field._replace(start=field.start - len(prefix[0]))
        result.append(field)
    return result


def _locators(plain: str, fields: list[Field]) -> list[Field]:
    """Volume, issue and pages come once each, in that order, and hold a number."""
    result: list[Field] = []
    for field in fields:
        value = plain[field.start : field.end]
        if field.name in _LOCATORS and not re.search(r"\d|\b(?:[IVXLC]+|[ivxlc]+)\b", value):
            field = field._replace(name="note")
        elif (
            field.name == "pages"
            and all(each.name != "volume" for each in fields)
            and (both := _VOLUME_AND_PAGE.fullmatch(value))
        ):
            result.append(Field("volume", field.start, field.start + both.start(1), field.confidence))
            field = field._replace(start=field.start + both.end(1))
        result.append(field)
    places = [index for index, field in enumerate(result) if field.name in _LOCATORS]
    names = [result[index].name for index in places]
    if names == ["volume", "issue"] and plain[result[places[0]].end : result[places[1]].start].strip() == ":":
        better = ["volume", "pages"]
    elif names == ["volume", "volume"]:
        better = ["volume", "issue" if "(" in plain[result[places[0]].end : result[places[1]].start][-2:] else "pages"]
    elif len(names) == 3 and names[0] == "volume" and plain[result[places[1]].start : result[places[1]].end].isdigit():
        better = list(_LOCATORS) if names[2] == "pages" or "pages" not in names else names
    else:
        return result
    for index, name in zip(places, better, strict=True):
        result[index] = result[index]._replace(name=name)
    return result


def _sources(plain: str, fields: list[Field]) -> list[Field]:
    """What holds the work is its venue, even where it looks like a title or a publisher."""
    names = [field.name for field in fields]
    result = list(fields)
    for index, field in enumerate(fields):
        value, before = plain[field.start : field.end], names[:index]
        if "venue" not in names and "title" in before and field.name in ("title", "publisher"):
            follows_in = bool(re.search(r"\b[Ii]n:? \W?$", plain[max(field.start - 6, 0) : field.start]))
            after_editors = before[-1] == "editor" and (field.name == "title" or "publisher" in names[index + 1 :])
            journal = (
                venue_uses(value) & Use.JOURNAL_PHRASE
                and "place" not in names
                and not vocabulary("words").found(value) & {"publisher", "institution"}
            )
            if follows_in or after_editors or journal:
                result[index] = field._replace(name=(names := [*before, "venue", *names[index + 1 :]])[index])
        elif (
            field.name == "note" and "genre" not in names and "venue" not in names and _REPORT_NUMBER.search(value[:80])
        ):
            result[index] = field._replace(name="genre")
        elif (
            field.name == "editor"
            and "author" not in names
            and "editor" in names[index + 1 :]
            and "editor" not in before
        ):
            result[index] = field._replace(name="author")
        elif (
            field.name == "author"
            and {"author", "title"} <= set(before)
            and "editor" not in names
            and re.search(r"\b[Ii]n:? $", plain[max(field.start - 5, 0) : field.start])
        ):
            result[index] = field._replace(name="editor")
    return result
