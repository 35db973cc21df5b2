"""Invented and public entries as samples: their fields brought to the edges that the real CVs' labels draw."""

import re
from dataclasses import replace
from random import Random

from cvformat.extract.fields.reading import FIELDS, Field
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.extract.structure.entry import Entry, Kind
from cvformat.model import Name, Text
from cvformat.normalize.dates import YEAR
from training.example import IN_NAMES, Example, InventedList, Sample, SampleList, Typed

_ACRONYM = r"(?=[\w&/+-]*[A-Z][\w&/+-]*[A-Z])(?P<short>\d?[A-Za-z][A-Za-z&/+-]*?(?:\d[A-Z]+)?)"
_DATED = r"(?:[ ,'’‘-]{0,2}(?:(?:19|20)\d\d|\d\d))"
_ACRONYM_AFTER = re.compile(rf"(?<=.{{12}}) ?[(\[](?:IEEE |ACM )?{_ACRONYM}{_DATED}?[)\]]$")
_ACRONYM_LAST = re.compile(rf"(?<=.{{16}})(?:,| [-–]) {_ACRONYM}{_DATED}?$")
_LAST_YEAR = re.compile(
    r"(?<=[A-Za-z])(?:[ ,'’‘-]{0,2}(?:19|20)\d\d| ?['’‘]\d\d|(?<=[A-Z]{3})-?[0-2]\d)(?: (?:Oral|Spotlight))?$"
)
_SHORT_YEAR = re.compile(r"(?<=['’‘])\d\d\b|(?<=[A-Z]{3})[0-2]\d\b|(?<=[A-Z]{2}-)[0-2]\d\b|(?<=^\d\d/)\d\d$")
_LONE_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d|\.\d\d\. ?\d\d\.\d)")  # Not in a preprint's number.
_ACRONYM_FIRST = re.compile(
    rf"{_ACRONYM}{_DATED}?(?::| [-–—]|(?<=\d)[,.]) (?=.{{0,50}}(?:Con[fg]|Sympos|Workshop|Proc|Meeting))"
)
_ANY_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_NUMBER = re.compile(r"(?:\b(?:US|WO|EP|KR|CN|JP|DE|ZL) )?[^\s#:：号(（]*\d(?:[\w,./:–-]| (?=\d{3}|[AB]\d))*(?<![,.:])")
_NUMBER_CUE = re.compile(r"(?i)(?:no|nr|n°)\.")
_WITH = re.compile(r"(?i)(?:\b(?:with|mit|avec|con|com|met|co-?authors?|co-?inventors?)|w/|与|合作者)\W{0,3}$")


def sample_of(typed: Typed, entry: Entry, owner: Name | None = None) -> Sample:
    """`entry` gives the context; its text and its details come from the example."""
    example, category = typed.example, typed.categories[0] if len(typed.categories) in range(1, 5) else ""
    plain = example.text.plain
    entry = replace(entry, text=example.text, marker=typed.marker, details=_details(example))
    if category in ("education", "employment", "other"):
        return Sample(entry=entry, unknown=frozenset(FIELDS), categories=typed.categories)
    spans = _one_of_each(example)
    unknown = set()
    if genre := spans.pop("genre", None):
        number = _NUMBER.search(plain, genre.start, genre.end)
        if number and not YEAR.fullmatch(number[0]) and category not in ("software", "dataset", "thesis"):
            cue = _NUMBER_CUE.match(plain, number.start())
            spans.setdefault("number", Field("number", cue.end() if cue else number.start(), number.end()))
            genre = genre._replace(
                end=genre.start + len(re.sub(r"(?i)\W*\b(?:no|nr)\W*$", "", plain[genre.start : number.start()]))
            )
        spans["genre"] = genre
    dated = [spans[name] for name in ("date", "tag", "venue") if name in spans]
    if not entry.alone:
        _split_venue(spans, plain)
    elif tag := spans.pop("tag", None):
        spans.setdefault("venue", tag._replace(name="venue"))
    years = next(filter(None, (_years(plain, each) for each in dated)), [])
    if years and years[0].end - years[0].start == 4:
        value = plain[years[0].start : years[0].end]
        years += [year for each in dated for year in _years(plain, each) if plain[year.start : year.end] == value]
    above = not years and bool(
        re.fullmatch(r"(?:\W*|Year |Publications in )\d{4}(?!\D*\d{4}| and).*", entry.year_above)
    )
    remarks = [each for each in example.fields if each.name in ("note", "genre") and each.end - each.start < 45]
    remarks = [each for each in remarks if not any(start <= each.start < end for start, end in entry.details)]
    remarked = any(_LONE_YEAR.search(plain, each.start, each.end) for each in remarks)
    if (not years and not above and remarked) or category in ("grant", "prize"):
        unknown.add("year")  # A remark or a report's number has one.
        years = []
    if category in ("grant", "prize") and "publisher" not in spans:
        unknown.add("publisher")
    if re.search(r"(?i)rxiv|preprint", plain) and "venue" not in spans:
        unknown.add("venue")
    authors, coauthors_only = spans.get("author"), None
    if authors and _WITH.search(plain[max(authors.start - 20, 0) : authors.start]):
        coauthors_only = True
    elif (
        not authors
        or entry.alone
        or (owner and owner.family.casefold() in plain[authors.start : authors.end].casefold())
    ):
        coauthors_only = False
    names = [each for each in example.fields if each.name in IN_NAMES]
    for name in {"author", "editor"} & spans.keys():
        inside = [each for each in names if spans[name].start <= each.start < spans[name].end]
        if inside:  # The list ends with its last name, not with "et al."
            spans[name] = Field(name, inside[0].start, max(each.end for each in inside))
        else:
            spans[name] = spans[name]._replace(
                end=spans[name].start + len(_before_cut(plain[slice(*spans[name][1:3])]))
            )
    return Sample(
        entry=entry,
        fields=(*spans.values(), *dict.fromkeys(years), *names),
        unknown=frozenset(unknown),
        categories=typed.categories,
        status=None if category in set(Kind) else typed.status,
        coauthors_only=coauthors_only,
        dated_above=above,
    )


def _before_cut(names: str) -> str:
    return re.sub(
        r"(?i)(?<=\w\w)\W+(?:et\.? ?al\b(?!.*incl)|and (?:\d+ )?(?:others|more)|u\. ?a\.)\W*(?:\d+ \w+\W*)?$|等$",
        "",
        names,
    )


def _one_of_each(example: Example) -> dict[str, Field]:
    """The first stretch of each field, with those that follow it after nothing but punctuation."""
    spans: dict[str, Field] = {}
    last = ""
    for each in sorted(example.fields, key=lambda each: each.start):
        if each.name in (*IN_NAMES, "note"):
            continue
        gap = example.text.plain[spans[each.name].end : each.start] if each.name == last else "no"
        if each.name not in spans:
            spans[each.name] = each
        elif each.name == last and (each.name in ("author", "editor") or not any(map(str.isalnum, gap))):
            spans[each.name] = spans[each.name]._replace(end=each.end)
        elif each.name == "date" and not _years(example.text.plain, spans["date"]):
            spans["date"] = each
        last = each.name if spans[each.name].end == each.end else ""
    return spans


def _split_venue(spans: dict[str, Field], plain: str) -> None:
    """Takes the acronym and the year off the venue's name. A tag is the acronym, or the venue if there is no other."""
    if tag := spans.pop("tag", None):
        name = "venue_short" if "venue" in spans else "venue"
        spans[name] = Field(name, tag.start, tag.start + len(_LAST_YEAR.sub("", plain[tag.start : tag.end])))
    if venue := spans.get("venue"):
        value = plain[venue.start : venue.end]
        if short := _ACRONYM_AFTER.search(value) or _ACRONYM_LAST.search(value):
            spans["venue_short"] = Field("venue_short", *(venue.start + at for at in short.span("short")))
            value = value[: short.start()]
        elif (short := _ACRONYM_FIRST.match(value)) and len(value) > short.end() + 20:
            spans["venue_short"] = Field("venue_short", *(venue.start + at for at in short.span("short")))
            venue, value = venue._replace(start=venue.start + short.end()), value[short.end() :]
        spans["venue"] = venue._replace(end=venue.start + len(_LAST_YEAR.sub("", value)))


def _years(plain: str, within: Field) -> list[Field]:
    value = plain[within.start : within.end]
    year = (_ANY_YEAR if within.name == "date" else YEAR).search(value) or _SHORT_YEAR.search(value)
    return [Field("year", within.start + year.start(), within.start + year.end())] if year else []


def _details(example: Example) -> tuple[tuple[int, int], ...]:
    """The lines after the first that hold nothing of the citation."""
    cited = [each for each in example.fields if each.name != "note"]
    lines = [match.span() for match in re.finditer("[^\n]+", example.text.plain)][1:] if cited else []
    return tuple((start, end) for start, end in lines if not any(f.start < end and start < f.end for f in cited))


def samples_of(invented: InventedList, random: Random) -> SampleList:
    """The list as the outline might give it: wrapped, sometimes without its heading or its owner."""
    outer = (
        ("Publications",)
        if random.random() < 0.3 and invented.entries and invented.entries[0].status is not None
        else ()
    )
    headings = (*outer, invented.heading) if invented.heading else ()
    case = random.choice((str, str, str, str, str.upper))
    width = random.choice((0, 0, 0, 70, 90, 100, 110))
    soft, broken = random.random() < 0.08, random.choice((0,) * 8 + (0.1, 0.5))
    samples, context = [], Entry(text=Text(), headings=tuple(map(case, headings)))
    for item in invented.items:
        if isinstance(item, str) and YEAR.search(item):
            context = replace(context, year_above=item)
        elif isinstance(item, str):
            context = replace(context, headings=(case(invented.heading), item), year_above="")
        elif isinstance(item, Typed):
            plainly = item.status == "" and item.categories[:1] in (("article-journal",), ("paper-conference",))
            unheaded = plainly and random.random() < 0.1
            sample = sample_of(item, replace(context, headings=()) if unheaded else context, invented.owner)
            plain = _wrapped(sample.entry.text.plain, width, broken, random)
            details = tuple(each for each in sample.entry.details if each[1] - each[0] > 90 or random.random() < 0.7)
            text = Text(plain.replace("\n", SOFT_BREAK) if soft else plain, sample.entry.text.spans)
            samples.append(replace(sample, entry=replace(sample.entry, text=text, details=details)))
    return SampleList(samples, invented.owner)


def _wrapped(plain: str, width: int, broken: float, random: Random) -> str:
    """Line breaks in the place of spaces. A share of them, `broken`, pass for the author's."""
    if not width:
        return plain
    return re.sub(
        f"([^\n\r]{{{width - 15},{width}}}) (?=[^\n])",
        lambda match: match[1] + ("\n" if random.random() < broken else SOFT_BREAK),
        plain,
    )
