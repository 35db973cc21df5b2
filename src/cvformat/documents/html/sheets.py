"""A page's own style sheets and inline styles, parsed by tinycss2 and matched by cssselect2."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

import cssselect2
import tinycss2

from cvformat.documents.html.tree import Element

# These keep the time for matching linear in the size of the page.
_MOST_RULES_A_NAME = 100  # Later rules for one tag, class or id are not applied.
_NEAREST_SIBLINGS = 50  # How far back "~" looks.
_MOST_ASCENTS = 500  # Times that the rules may go through the ancestors, for one element.
_PROPERTIES = frozenset(
    "display visibility float flex-direction font font-weight font-style font-size font-variant text-decoration "
    "text-decoration-line vertical-align white-space list-style list-style-type margin-left padding-left mso-list "
    "mso-hide color background background-color".split()
)
_Declarations = tuple[dict[str, str], dict[str, str]]  # The normal ones, and the !important ones.


def own_properties(elements: list[Element]) -> Iterator[tuple[Element, dict[str, str]]]:
    """What the page sets for each of its elements, which are given in document order."""
    matcher = _matcher(elements)
    nodes = {element: ElementTree.Element(element.tag, element.attributes) for element in elements}
    for element, node in nodes.items():
        node.extend(nodes[child] for child in element.elements())
    for element, wrapper in zip(elements, _Wrapper.from_html_root(nodes[elements[0]]).iter_subtree(), strict=True):
        wrapper.ascents[0] = 0
        blocks = [*(match[3] for match in matcher.match(wrapper)), _inline(element.get("style"))]
        yield element, {name: value for rank in (0, 1) for block in blocks for name, value in block[rank].items()}


class _Wrapper(cssselect2.ElementWrapper):  # type: ignore[misc]
    def __init__(self, node: ElementTree.Element, parent: _Wrapper | None, *rest: Any, **named: Any) -> None:
        super().__init__(node, parent, *rest, **named)
        self.ascents: list[int] = parent.ascents if parent else [0]

    @property
    def ancestors(self) -> Iterator[_Wrapper]:
        self.ascents[0] += 1
        while self.ascents[0] < _MOST_ASCENTS and (self := self.parent):
            yield self

    @property
    def previous_siblings(self) -> Iterator[_Wrapper]:
        self.ascents[0] += 1
        for _ in range(_NEAREST_SIBLINGS):
            if self.ascents[0] >= _MOST_ASCENTS or not (self := self.previous):
                return
            yield self


def _matcher(elements: list[Element]) -> Any:
    """The rules that always hold, which those inside @media and the like do not."""
    matcher, counts = cssselect2.Matcher(), Counter[tuple[str, ...]]()
    used = {name for element in elements for name in element.get("class").split()}
    for sheet in (element for element in elements if element.tag == "style" and element.get("media") != "print"):
        with suppress(RecursionError):  # Brackets nested without end.
            for rule in tinycss2.parse_stylesheet(sheet.text(), skip_comments=True, skip_whitespace=True):
                if rule.type == "qualified-rule" and _may_match(rule.prelude, used):
                    block = _declarations(rule.content)
                    for selector in _selectors(rule.prelude) if any(block) else ():
                        counts[key := (selector.id, selector.class_name, selector.local_name)] += 1
                        if not selector.pseudo_element and counts[key] <= _MOST_RULES_A_NAME:
                            matcher.add_selector(selector, block)
    return matcher


def _may_match(prelude: list[Any], used: set[str]) -> bool:
    """Whether the page has all the classes of one of the selectors. Most of a framework's rules are never used."""
    possible = True
    for before, token in zip([None, *prelude], prelude, strict=False):
        if token == "," and possible:
            break
        possible = token == "," or (possible and not (before == "." and getattr(token, "value", "") not in used))
    return possible


def _selectors(prelude: list[Any]) -> Any:
    try:
        return cssselect2.compile_selector_list(prelude)
    except (cssselect2.SelectorError, SyntaxError, MemoryError):  # They are compiled to Python, which limits nesting.
        return []


@lru_cache(maxsize=1024)
def _inline(style: str) -> _Declarations:
    with suppress(RecursionError):
        return _declarations(style)
    return {}, {}


def _declarations(block: Any) -> _Declarations:
    found: _Declarations = {}, {}
    for item in tinycss2.parse_blocks_contents(block, skip_comments=True, skip_whitespace=True):
        if item.type == "declaration" and item.lower_name in _PROPERTIES:
            found[item.important][item.lower_name] = tinycss2.serialize(item.value).strip().lower()
    return found
