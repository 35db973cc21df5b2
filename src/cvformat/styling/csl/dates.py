"""The `cs:date` element: localized and spelled-out formats, ranges and seasons."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from cvformat.styling.csl.casing import recase
from cvformat.styling.csl.item import Context, Date, Day, Renderer
from cvformat.styling.csl.locale import Locale
from cvformat.styling.csl.marked import Affixed, affix, attributes_of, wrapper

_UNITS = ("year", "month", "day")
_Parts = list[tuple[str, Affixed]]  # Each `cs:date-part`, after its unit.


def sort_key(date: Date, units: tuple[str, ...] = _UNITS) -> str:
    """Digits that order dates, with a range after the single date that it starts on. Seasons do not count."""
    if not date.start.year:
        return ""
    digits = ""
    for day in (date.start, date.end or Day()):
        values = (day.year + 20000, day.month if day.month <= 12 else 0, day.day)
        digits += "".join(f"{value if unit in units else 0:05}" for unit, value in zip(_UNITS, values, strict=True))
    return digits


def compile_date(element: Element, locale: Locale, *, sorting: bool, strip_periods: bool) -> Renderer:
    variable = element.get("variable", "")
    parts, delimiter = _parts(element, locale)
    units = tuple(unit for unit, _ in parts)
    wrap = wrapper(attributes_of(element, "variable"))

    def written(day: Day, chosen: _Parts, context: Context, year_suffix: str = "") -> list[list[str]]:
        """Prefix, text and suffix of each part that the date has."""
        result = []
        for unit, part in chosen:
            if text := _part_text(unit, part.attributes.get("form"), day, locale):
                if unit == "year":
                    text += year_suffix
                elif unit == "month" and (strip_periods or part.attributes.get("strip-periods") == "true"):
                    text = text.replace(".", "")
                if case := part.attributes.get("text-case"):
                    text = recase(text, case, context.item.marks)
                result.append([part.prefix, part.wrap(text), part.suffix])
        return result

    def joined(pieces: list[list[str]]) -> str:
        return delimiter.join(map("".join, pieces))

    def text_of(date: Date, context: Context) -> str:
        if date.literal:
            return "".join(part.prefix + date.literal + part.suffix for unit, part in parts if unit == "year")
        suffix = ""
        if "year" in units:
            suffix, context.year_suffix = context.year_suffix, ""
        end = date.end
        differing = [
            unit for unit in _UNITS if end and unit in units and getattr(date.start, unit) != getattr(end, unit)
        ]
        if end is None or not differing:
            return joined(written(date.start, parts, context, suffix))
        # The largest part that differs, and all smaller ones, are written twice (CSL 1.0.2, "Date Ranges").
        ranged = [index for index, unit in enumerate(units) if _UNITS.index(unit) >= _UNITS.index(differing[0])]
        first, last = ranged[0], ranged[-1] + 1
        starts, ends = written(date.start, parts[first:last], context), written(end, parts[first:last], context, suffix)
        if not starts or (not ends and end.year):
            return joined(written(date.start, parts, context, suffix))
        dash = parts[units.index(differing[0])][1].attributes.get("range-delimiter") or "–"
        closing = "" if ends else starts[-1][2]
        starts[-1][2] = ""
        if ends:
            ends[0][0] = ""
        before, after = (written(date.start, side, context, suffix) for side in (parts[:first], parts[last:]))
        return joined([*before, [joined(starts), dash, joined(ends), closing], *after])

    def render(context: Context, out: list[str]) -> None:
        date = context.item.dates.get(variable) if context.takes(variable) else None
        text = "" if date is None else sort_key(date, units) if sorting else text_of(date, context)
        if text:
            context.found = context.started = True
            out.append(text if sorting else wrap(text))
        else:
            context.called = True

    return render


def _parts(element: Element, locale: Locale) -> tuple[_Parts, str]:
    own = {part.get("name", ""): part.attrib for part in element.findall("date-part")}
    source = locale.dates.get(element.get("form", ""), element)
    if source is not element:
        wanted = element.get("date-parts", "year-month-day").split("-")
        localized = {part.get("name", ""): part.attrib for part in source.findall("date-part")}
        own = {unit: attributes | own.get(unit, {}) for unit, attributes in localized.items() if unit in wanted}
    parts = [(unit, Affixed(attributes)) for unit, attributes in own.items() if unit in _UNITS]
    return parts, affix(source.attrib, "delimiter")


def _part_text(unit: str, form: str | None, day: Day, locale: Locale) -> str:
    if unit == "year":
        if not day.year:
            return ""
        if form == "short":
            return f"{abs(day.year) % 100:02}"
        return f"{abs(day.year)}{locale.term('bc') if day.year < 0 else locale.term('ad') if day.year < 1000 else ''}"
    number = day.month if unit == "month" else day.day if 0 < day.month <= 12 else 0
    if number <= 0:
        return ""
    if unit == "month" and number > 12:
        return locale.term(f"season-{(number - 13) % 4 + 1:02}")
    if form == "numeric-leading-zeros":
        return f"{number:02}"
    if unit == "month" and form != "numeric":
        return locale.term(f"month-{number:02}", form or "long")
    if form == "ordinal" and (number == 1 or not locale.option("limit-day-ordinals-to-day-1")):
        return locale.ordinal(number, locale.gender(f"month-{day.month:02}"))
    return str(number)
