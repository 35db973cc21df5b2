"""A citation in running text, or a first note: its cites sorted, grouped and collapsed (CSL 1.0.2, "Citation")."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from cvformat.model import Text
from cvformat.styling.csl.bibliography import compiled_layout
from cvformat.styling.csl.item import Context, Creator, Expansion, Item, rendered
from cvformat.styling.csl.marked import BREAK, MARGIN, affix, finish, unmarked
from cvformat.styling.csl.name import initials
from cvformat.styling.csl.note import with_noted_variables
from cvformat.styling.csl.sorting import order
from cvformat.styling.csl.style import CslStyle


@dataclass(slots=True)
class _Cite:
    item: Item
    prefix: str
    number: int
    text: str = ""
    delimiter: str = ""  # What stands before it.


class Citations:
    """Cites the items of one bibliography, which has told them apart."""

    def __init__(self, style: CslStyle, listed: Sequence[Item]) -> None:
        assert style.citation is not None
        self._section, self._listed = style.citation, listed
        self._layout = compiled_layout(style, self._section, "cite", False)
        self._namesakes: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        adds_given = self._section.get("disambiguate-add-givenname") == "true"
        self._rule = self._section.get("givenname-disambiguation-rule", "by-cite") if adds_given else "by-cite"
        for name in (name for item in listed for name in self._compared(item)):
            self._namesakes[name.particle, name.family].add(_given(name))

    def _compared(self, item: Item) -> list[Creator]:
        """The names that must differ from all others in the list."""
        names = item.names.get("author") or item.names.get("editor", [])
        return [] if self._rule == "by-cite" else names[:1] if self._rule.startswith("primary") else names

    def _level(self, name: Creator) -> int:
        others = self._namesakes[name.particle, name.family] - {_given(name)}
        own, *theirs = (initials(given, "", shorten=True, hyphen=False) for given in (_given(name), *others))
        return 0 if not others else 1 if own not in theirs or self._rule.endswith("with-initials") else 2

    def write(self, cited: Sequence[tuple[int, str, Mapping[str, Any]]]) -> Text:
        """The citation of these items, each as its index in the list, its number, and its data with any locator."""
        cites = []
        for index, number, data in cited:
            item, listed = Item(with_noted_variables(data)), self._listed[index]
            item.year_suffix, item.disambiguated = listed.year_suffix, listed.disambiguated
            levels = listed.expansion.given if self._rule == "by-cite" else map(self._level, self._compared(listed))
            item.expansion = Expansion(listed.expansion.names, tuple(levels))
            prefix = number.rstrip("0123456789")
            cites.append(_Cite(item, prefix, int(number.removeprefix(prefix))))
        layout = self._layout
        cites.sort(key=lambda cite: cite.item.year_suffix * (self._section.find("sort") is not None))
        indexes = order([cite.item for cite in cites], self._section, layout.compiler, [cite.number for cite in cites])
        cites = sorted((cites[index] for index in indexes), key=lambda cite: cite.prefix)
        cites = [cite for cite in self._collapsed(cites) if cite.text]
        # Each item has markers of its own, so each cite is finished apart, with what follows it.
        ends = [*(cite.delimiter for cite in cites[1:]), layout.suffix]
        texts = []
        for cite, end in zip(cites, ends, strict=False):
            marked = layout.wrap(layout.prefix * (cite is cites[0]) + cite.text + end)
            texts.append(finish(marked, cite.item.marks, layout.compiler.locale))
        return Text.join(texts)

    def _render(self, cite: _Cite, *, hides_lead: bool = False) -> str:
        """Sets the cite's text, and gives the names that open it."""
        item = cite.item
        suffix = "" if self._layout.places_suffix else item.year_suffix
        number = f"{cite.prefix}{cite.number}"
        context = Context(item, number, year_suffix=suffix, expansion=item.expansion, hides_lead=hides_lead)
        cite.text = rendered(self._layout.renderers, context).rstrip(BREAK + MARGIN)
        return unmarked(context.lead or "")

    def _collapsed(self, cites: list[_Cite]) -> list[_Cite]:
        options, collapse = self._section.attrib, self._section.get("collapse", "")
        delimiter = affix(self._layout.attributes, "delimiter")
        leads = [self._render(cite) for cite in cites]
        for cite in cites:
            cite.delimiter = delimiter
        after = affix(options, "after-collapse-delimiter") or delimiter
        if collapse == "citation-number":
            _to_ranges(cites, [(cite.prefix, cite.number) for cite in cites], after)
        if not (collapse.startswith("year") or "cite-group-delimiter" in options):
            return cites
        pairs = list(zip(leads, cites, strict=True))
        if self._section.find("sort") is not None:
            pairs.sort(key=lambda pair: leads.index(pair[0]))
        collapsed = False
        for lead, members in groupby(pairs, key=lambda pair: pair[0]):
            group = [cite for _, cite in members]
            group[0].delimiter, collapsed = after if collapsed else delimiter, len(group) > 1
            for previous, cite in zip(group, group[1:] if lead else (), strict=False):
                cite.delimiter = after if previous.item.label else affix(options, "cite-group-delimiter", ", ")
                self._render(cite, hides_lead=collapse.startswith("year"))
                same_year = previous.item.year_suffix and _year(previous.item) == _year(cite.item)
                if collapse.startswith("year-") and same_year and not (previous.item.label or cite.item.label):
                    cite.text = cite.item.year_suffix or cite.text
                    cite.delimiter = affix(options, "year-suffix-delimiter") or delimiter
            if collapse == "year-suffix-ranged":
                _to_ranges(group, [(_year(cite.item), int(cite.item.year_suffix or "0", 36)) for cite in group], "")
        return [cite for _, cite in pairs]


def _to_ranges(cites: Sequence[_Cite], places: Sequence[tuple[object, int]], after: str) -> None:
    """Three or more cites without locators whose places in one series follow one another become a range."""
    keys = [id(cite) if cite.item.label else (places[n][0], places[n][1] - n) for n, cite in enumerate(cites)]
    for _, members in groupby(range(len(cites)), key=keys.__getitem__):
        if len(run := list(members)) > 2:
            for index in run[1:-1]:
                cites[index].text = ""
            cites[run[-1]].delimiter = "–"
            for cite in cites[run[-1] + 1 :][:1]:
                cite.delimiter = after or cite.delimiter


def _given(name: Creator) -> str:
    return " ".join(name.given.replace(".", " ").split())


def _year(item: Item) -> int:
    return item.dates["issued"].start.year if "issued" in item.dates else 0
