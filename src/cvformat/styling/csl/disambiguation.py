"""Telling apart the items that would be cited alike (CSL 1.0.2, "Disambiguation").

A bibliography shows the outcome: added names and given names, the `disambiguate` test, and year suffixes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from cvformat.styling.csl.elements import Compiler
from cvformat.styling.csl.item import Context, Expansion, Item, rendered
from cvformat.styling.csl.marked import unmarked
from cvformat.styling.csl.name import initials
from cvformat.styling.csl.names import inherited_options

_MOST_NAMES = 30  # Lists that differ only after more names than this get year suffixes.
Cite = Callable[[Item, Expansion], str]


def disambiguate(items: Sequence[Item], compiler: Compiler) -> None:
    """Marks the ambiguous among the items, which are in the bibliography's order."""
    style = compiler.style
    citation = style.citation
    if citation is None:
        return
    adds_names, adds_given, adds_suffix = (
        citation.get(f"disambiguate-add-{addition}") == "true" for addition in ("names", "givenname", "year-suffix")
    )
    has_test = any(style.uses(section, "disambiguate", "true") for section in (citation, style.bibliography))
    if not (adds_names or adds_given or adds_suffix or has_test):
        return
    rule = citation.get("givenname-disambiguation-rule", "by-cite") if adds_given else ""
    cite = _citer(citation, rule, compiler)
    clashes = [group for group in _partition(items, cite, Expansion()) if len(group) > 1] if items[1:] else []
    if adds_names or rule == "by-cite":
        clashes = [left for group in clashes for left in _expand(group, cite, adds_names, rule == "by-cite")]
    if has_test:
        for item in (item for group in clashes for item in group):
            item.disambiguated = True
        clashes = [left for group in clashes for left in _partition(group, cite, group[0].expansion) if len(left) > 1]
    for group in clashes if adds_suffix else ():
        for index, item in enumerate(group):
            item.year_suffix = _letters(index)
    if rule in ("primary-name", "all-names"):
        _spell_out_namesakes(items, 1 if rule == "primary-name" else _MOST_NAMES)


@lru_cache(maxsize=16)
def _citer(citation: Element, rule: str, compiler: Compiler) -> Cite:
    """What gives an item's cite in its shortest form, which is that of a later mention."""
    layout = replace(
        compiler,
        name_options=inherited_options(compiler.style.root, citation),
        purpose="compare",
        positions=frozenset(("subsequent", "near-note")),
        show_bold=False,
        macros={},
    ).sequence(citation.findall("layout")[-1])
    # The rules other than "by-cite" expand every ambiguous name in every citation.
    level = 1 if rule.endswith("with-initials") else 2
    always = (level,) * (1 if rule.startswith("primary") else _MOST_NAMES if rule.startswith("all") else 0)

    def cite(item: Item, expansion: Expansion) -> str:
        context = Context(item, expansion=Expansion(expansion.names, always) if always else expansion)
        return unmarked(rendered(layout, context))

    return cite


def _partition(items: Sequence[Item], cite: Cite, expansion: Expansion) -> list[list[Item]]:
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(cite(item, expansion), []).append(item)
    return list(groups.values())


def _expand(clash: list[Item], cite: Cite, adds_names: bool, adds_given: bool) -> Iterator[list[Item]]:
    """Gives each item the least expansion that sets it apart, and yields the sets that none does."""
    longest = min(max((len(names) for item in clash for names in item.names.values()), default=0), _MOST_NAMES)
    steps = [(index, level) for index in range(longest) for level in ((0, 1, 2) if adds_given else (0,))]
    utmost = Expansion(longest * adds_names, (2,) * longest * adds_given)
    waiting = [(clash, iter(steps))]
    while waiting:
        group, remaining = waiting.pop()
        base = group[0].expansion
        for index, level in remaining if len(_partition(group, cite, utmost)) > 1 else ():
            given = (*base.given, *(0,) * index)[:index] + (level,) * bool(level)
            expansion = Expansion((index + 1) * adds_names, given)
            parts = _partition(group, cite, expansion)
            if len(parts) > 1:
                for item in group:
                    item.expansion = expansion
                later = list(remaining)
                waiting += [(part, iter(later)) for part in parts if len(part) > 1]
                break
        else:
            yield group


def _spell_out_namesakes(items: Sequence[Item], most: int) -> None:
    """Gives their whole given names to people who have the same family name and initials."""
    lists = [(item.names.get("author") or item.names.get("editor", []))[:most] for item in items]
    keys = {
        name: (name.family, initials(name.given, "", shorten=True, hyphen=True)) for names in lists for name in names
    }
    given_names: dict[tuple[str, str], set[str]] = {}
    for name, key in keys.items():
        given_names.setdefault(key, set()).add(" ".join(name.given.replace(".", " ").split()))
    for item, names in zip(items, lists, strict=True):
        item.expansion = item.expansion._replace(given=tuple(2 * (len(given_names[keys[name]]) > 1) for name in names))


def _letters(index: int) -> str:
    """From "a" to "z", then "aa", "ab"..."""
    rounds, letter = divmod(index, 26)
    return (_letters(rounds - 1) if rounds else "") + ascii_lowercase[letter]
