"""A list of items in one style: sorted and disambiguated once, then printed in any order and with any numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element

from cvformat.model import Text
from cvformat.styling.csl.disambiguation import disambiguate
from cvformat.styling.csl.elements import Compiler
from cvformat.styling.csl.item import Context, Item
from cvformat.styling.csl.locale import Locale
from cvformat.styling.csl.marked import BREAK, MARGIN, affix, finish, wrapper
from cvformat.styling.csl.names import inherited_options
from cvformat.styling.csl.note import with_noted_variables
from cvformat.styling.csl.sorting import order
from cvformat.styling.csl.style import CslStyle


class Bibliography:
    """`order` holds the items' indexes as the style sorts them. With `show_bold`, "et al." hides no bold name."""

    def __init__(self, style: CslStyle, items: Iterable[Mapping[str, Any]], *, show_bold: bool = False) -> None:
        section = style.bibliography
        assert section is not None
        layout = section.findall("layout")[-1]
        self._items = [Item(with_noted_variables(item)) for item in items]
        self._locale = Locale(style)
        positions = frozenset(("first",) if section is style.citation else ())
        options = inherited_options(style.root, section)
        compiler = Compiler(style, self._locale, options, positions=positions, show_bold=show_bold)
        self._layout = compiler.sequence(layout)
        self._prefix, self._suffix = affix(layout.attrib, "prefix"), affix(layout.attrib, "suffix")
        self._format = wrapper({name: value for name, value in layout.items() if name not in ("prefix", "suffix")})
        self._has_margin = "second-field-align" in section.attrib
        self._places_suffix = any(
            style.uses(part, "variable", variable)
            for part in (section, style.citation)
            for variable in ("year-suffix", "citation-label")
        )
        self.numbered = style.uses(section, "variable", "citation-number")
        number_keys = [key for key in section.findall("sort/key") if _is_number(key, style)]
        self.counts_down = bool(number_keys) and number_keys[-1].get("sort") == "descending"
        self.order = order(self._items, section, compiler)
        disambiguate([self._items[index] for index in self.order], compiler)

    def entries(self, numbered: Iterable[tuple[int, int | None]]) -> list[Text]:
        """The entries of the items with these indexes and numbers, as one unbroken list."""
        entries = []
        previous_names = None
        for index, number in numbered:
            item = self._items[index]
            year_suffix = "" if self._places_suffix else item.year_suffix
            context = Context(
                item, number, year_suffix=year_suffix, expansion=item.expansion, previous_names=previous_names
            )
            out: list[str] = []
            for position, render in enumerate(self._layout):
                render(context, out)
                if self._has_margin and position == 0 and out:
                    out[0] += MARGIN
            previous_names = context.first_names
            marked = "".join(out).rstrip(BREAK + MARGIN)
            entries.append(
                finish(marked and self._format(self._prefix + marked + self._suffix), item.marks, self._locale)
            )
        return entries


def _is_number(key: Element, style: CslStyle) -> bool:
    macro = style.macros.get(key.get("macro", ""), key)
    return any(element.get("variable") == "citation-number" for element in macro.iter())
