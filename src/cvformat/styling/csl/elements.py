"""A style's rendering elements, compiled once into closures."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from xml.etree.ElementTree import Element

from cvformat.styling.csl.casing import recase
from cvformat.styling.csl.conditions import holds
from cvformat.styling.csl.dates import compile_date
from cvformat.styling.csl.item import Context, Item, Renderer
from cvformat.styling.csl.labels import citation_label
from cvformat.styling.csl.locale import Locale
from cvformat.styling.csl.marked import MARKER, affix, typeset, wrapper
from cvformat.styling.csl.names import compile_names, label_writer
from cvformat.styling.csl.numbers import NUMBER_VARIABLES, is_plural, number_formatter
from cvformat.styling.csl.style import CslStyle

_ADDRESSES = ("DOI", "URL")
_ABBREVIATING_PERIOD = re.compile(r"\.(?![a-z])")


@dataclass(frozen=True, eq=False)
class Compiler:
    """`purpose` is "entry", "sort" for a sort key, "cite" for a first mention, or "compare" for disambiguation."""

    style: CslStyle
    locale: Locale
    name_options: Mapping[str, str]
    purpose: str = "entry"
    name_overrides: Mapping[str, str] = field(default_factory=dict)  # A sort key's, which beat those of `cs:name`.
    positions: frozenset[str] = frozenset()
    show_bold: bool = False
    strip_periods: bool = False
    dates_only: bool = False  # In a sort key, a macro that holds a date stands for the date alone.
    macros: dict[tuple[str, bool, bool], Renderer] = field(default_factory=dict)

    def sequence(self, elements: Iterable[Element]) -> list[Renderer]:
        builders: dict[str, Callable[[Element], Renderer]] = {
            "text": self._text,
            "number": self._variable,
            "label": self._label,
            "date": self._date,
            "names": self.names,
            "group": self._group,
            "choose": self._choose,
        }
        return [builders[element.tag](element) for element in elements if element.tag in builders]

    def macro(self, name: str) -> Renderer:
        """A macro is a group without a delimiter."""
        key = (name, self.strip_periods, self.dates_only)
        if key not in self.macros:
            macro = self.style.macros[name]
            dated = self.purpose == "sort" and macro.find(".//date") is not None
            children = (replace(self, dates_only=True) if dated else self).sequence(macro)
            self.macros[key] = children[0] if [child.tag for child in macro] == ["group"] else _group(children, "", str)
        return self.macros[key]

    def _within(self, element: Element) -> Compiler:
        return replace(self, strip_periods=True) if element.get("strip-periods") == "true" else self

    def _group(self, element: Element) -> Renderer:
        return _group(self.sequence(element), affix(element.attrib, "delimiter"), wrapper(element.attrib))

    def _choose(self, element: Element, *, in_substitute: bool = False) -> Renderer:
        compile_branch = cache(self._substitutes if in_substitute else self.sequence)  # Most are never taken.
        taken: dict[str, list[Renderer]] = {}

        def render(context: Context, out: list[str]) -> None:
            children = taken.get(context.shape)
            if children is None:
                met = (branch for branch in element if holds(branch, context.item, self.positions))
                children = taken[context.shape] = next(map(compile_branch, met), [])
            for child in children:
                child(context, out)
                if in_substitute and (out or context.found):
                    break

        return render

    def _text(self, element: Element) -> Renderer:
        if name := element.get("macro"):
            return self._macro_call(element, self._within(element).macro(name))
        return self._variable(element) if "variable" in element.attrib else self._constant(element)

    def _macro_call(self, element: Element, macro: Renderer) -> Renderer:
        wrap = wrapper(element.attrib)  # Styles are tested with citeproc-js, which does not recase a macro.
        if wrap is str:
            return macro

        def render(context: Context, out: list[str]) -> None:
            length = len(out)
            macro(context, out)
            if len(out) > length:
                out[-1] = wrap(out[-1])

        return render

    def _recased(self, text: str, case: str, item: Item) -> str:
        """Title case is for English alone (CSL 1.0.2, "Non-English Items")."""
        if case == "title" and item.strings.get("language", self.locale.language)[:2].lower() != "en":
            return text
        return recase(text, case, item.marks)

    def _constant(self, element: Element) -> Renderer:
        """A term or a value."""
        term, case, wrap = element.get("term"), element.get("text-case"), wrapper(element.attrib)
        text = MARKER.sub("", element.get("value", ""))
        if term:
            text = self.locale.term(term, element.get("form", "long"), plural=element.get("plural") == "true")
        if self._within(element).strip_periods:
            text = text.replace(".", "")
        text = "" if self.dates_only else text

        def render(context: Context, out: list[str]) -> None:
            if text:
                marks = context.item.marks
                written = typeset(text if term else context.item.marked(text, has_tags=True), self.locale)
                if term and not context.started and self.purpose == "entry":
                    written = recase(written, "capitalize-first", marks)
                context.started = True
                out.append(wrap(recase(written, case, marks) if case else written))

        return render

    def _variable(self, element: Element) -> Renderer:
        variable = element.get("variable", "")
        case, wrap, read = element.get("text-case"), wrapper(element.attrib), self._reader(element, variable)
        is_address = variable in _ADDRESSES
        strip_periods = self._within(element).strip_periods and not is_address

        def render(context: Context, out: list[str]) -> None:
            text = read(context) if context.takes(variable) else ""
            if not text:
                if variable != "year-suffix":  # CSL 1.0.2: an empty year suffix does not suppress its group.
                    context.called = True
                return
            context.found = context.started = True
            if not is_address:
                text = typeset(_ABBREVIATING_PERIOD.sub("", text) if strip_periods else text, self.locale)
            if not self.dates_only:
                out.append(wrap(self._recased(text, case, context.item) if case else text))

        return render

    def _reader(self, element: Element, variable: str) -> Callable[[Context], str]:
        form = element.get("form", "")
        if variable == "year-suffix":
            return lambda context: context.item.year_suffix
        if variable == "citation-label":
            return lambda context: citation_label(context.item) + context.item.year_suffix
        if variable == "citation-number":
            write = number_formatter(variable, form, "", self.locale)
            return lambda context: "" if context.number is None else write(str(context.number))
        if variable == "locator":
            pages = number_formatter("page", form, self.style.root.get("page-range-format", ""), self.locale)
            other = number_formatter(variable, form, "", self.locale)
            return lambda context: (pages if context.item.label == "page" else other)(
                context.item.strings.get(variable, "")
            )
        if variable in NUMBER_VARIABLES or element.tag == "number":
            write = number_formatter(variable, form, self.style.root.get("page-range-format", ""), self.locale)
            return lambda context: write(text) if (text := context.item.strings.get(variable)) else ""
        if variable == "URL" and form == "short":
            return lambda context: "/".join(context.item.strings.get(variable, "").split("/")[:3])
        first_choice = f"{variable}-short" if form == "short" else variable
        return lambda context: context.item.strings.get(first_choice) or context.item.strings.get(variable, "")

    def _label(self, element: Element) -> Renderer:
        variable = element.get("variable", "")
        write = label_writer(element, self)

        def render(context: Context, out: list[str]) -> None:
            # As in citeproc-js, only its group hides the label of an empty variable: styles lean on that.
            value = context.item.strings.get(variable, "")
            term = context.item.label or "page" if variable == "locator" else variable
            if not self.dates_only and (text := write(term, is_plural(variable, value), context.item.marks)):
                context.started = True
                out.append(text)

        return render

    def _date(self, element: Element) -> Renderer:
        if self.purpose == "compare" and element.get("variable") == "accessed":
            return lambda context, out: None  # The day of a visit does not tell two works apart.
        return compile_date(element, self.locale, sorting=self.purpose == "sort", strip_periods=self.strip_periods)

    def _substitutes(self, elements: Iterable[Element]) -> list[Renderer]:
        """Only the first of them that prints is used, even within a branch."""
        renderers = []
        for each in elements:
            renderers += [self._choose(each, in_substitute=True)] if each.tag == "choose" else self.sequence([each])
        return renderers

    def names(self, element: Element) -> Renderer:
        substitutes = self._substitutes(_inheriting(child, element) for child in element.findall("substitute/*"))
        return compile_names(element, substitutes, self)


def _inheriting(substitute: Element, parent: Element) -> Element:
    """A bare `cs:names` in a substitute takes the name, et-al and label of the one that it stands in for."""
    if substitute.tag == "names" and len(substitute):
        return substitute
    copy = Element(substitute.tag, substitute.attrib)
    if substitute.tag == "names":
        copy.extend([child for child in parent if child.tag != "substitute"])
    else:
        copy.extend([_inheriting(child, parent) for child in substitute])
    return copy


def _group(children: list[Renderer], delimiter: str, wrap: Callable[[str], str]) -> Renderer:
    """A group vanishes if it asks for variables and all are empty. One that does not vanish counts as a variable."""
    vanished: dict[str, bool] = {}  # For each shape of item that it vanishes for, whether it asks for a variable.

    def render(context: Context, out: list[str]) -> None:
        shape = context.shape
        if shape in vanished:
            context.called = context.called or vanished[shape]
            return
        called, found, started = context.called, context.found, context.started
        context.called = context.found = False
        parts: list[str] = []
        for child in children:
            child(context, parts)
        if context.found or (parts and not context.called):
            context.called, context.found = called, True
            if parts:
                out.append(wrap(delimiter.join(parts)))
        else:
            if context.shape is shape:
                vanished[shape] = context.called
            context.called, context.found, context.started = called or context.called, found, started

    return render
