"""A list of items in one style: sorted and disambiguated once, then printed in any order and with any numbers."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element

from cvformat.model import Text
from cvformat.styling.csl.disambiguation import disambiguate
from cvformat.styling.csl.elements import Compiler
from cvformat.styling.csl.item import Context, Item
from cvformat.styling.csl.locale import Locale
from cvformat.styling.csl.marked import BREAK, MARGIN, Affixed, finish
from cvformat.styling.csl.names import inherited_options
from cvformat.styling.csl.note import with_noted_variables
from cvformat.styling.csl.sorting import order
from cvformat.styling.csl.style import CslStyle


class Layout(Affixed):
    """A style's bibliography or citation, compiled."""

    def __init__(self, style: CslStyle, section: Element, purpose: str, show_bold: bool) -> None:
        element = section.findall("layout")[-1]
        super().__init__(element.attrib)
        positions = frozenset(("first",) if section is style.citation else ())
        options = inherited_options(style.root, section)
        self.compiler = Compiler(style, Locale(style), options, purpose, positions=positions, show_bold=show_bold)
        self.renderers = self.compiler.sequence(element)
        self.places_suffix = any(
            style.uses(part, "variable", variable)
            for part in (style.bibliography, style.citation)
            for variable in ("year-suffix", "citation-label")
        )
        number_keys = [key for key in section.findall("sort/key") if _is_number(key, style)]
        self.counts_down = bool(number_keys) and number_keys[-1].get("sort") == "descending"


compiled_layout = lru_cache(maxsize=32)(Layout)


class Bibliography:
    """`order` holds the items' indexes as the style sorts them. With `show_bold`, "et al." hides no marked name."""

    def __init__(self, style: CslStyle, items: Iterable[Mapping[str, Any]], *, show_bold: bool = False) -> None:
        section = style.bibliography
        assert section is not None
        self._layout = compiled_layout(style, section, "entry", show_bold)
        self._has_margin = "second-field-align" in section.attrib
        self.items = [Item(with_noted_variables(item)) for item in items]
        self.numbered = style.uses(section, "variable", "citation-number")
        self.counts_down = self._layout.counts_down
        self.order = order(self.items, section, self._layout.compiler)
        disambiguate([self.items[index] for index in self.order], self._layout.compiler)

    def entries(self, numbered: Iterable[tuple[int, int | str | None]]) -> list[Text]:
        """The entries of the items with these indexes and numbers, as one unbroken list."""
        entries = []
        previous_names = None
        layout = self._layout
        for index, number in numbered:
            item = self.items[index]
            year_suffix = "" if layout.places_suffix else item.year_suffix
            context = Context(
                item, number, year_suffix=year_suffix, expansion=item.expansion, previous_names=previous_names
            )
            out: list[str] = []
            for position, render in enumerate(layout.renderers):
                render(context, out)
                if self._has_margin and position == 0 and out:
                    out[0] += MARGIN
            previous_names = context.first_names
            marked = "".join(out).rstrip(BREAK + MARGIN)
            marked = marked and layout.wrap(layout.prefix + marked + layout.suffix)
            entries.append(finish(marked, item.marks, layout.compiler.locale))
        return entries


def _is_number(key: Element, style: CslStyle) -> bool:
    macro = style.macros.get(key.get("macro", ""), key)
    return any(element.get("variable") == "citation-number" for element in macro.iter())
