"""What a bibliography shows of disambiguation: year suffixes and the `disambiguate` test.

Both fall to the items whose citations stay alike when all that the style allows has been added to them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from string import ascii_lowercase

from cvformat.render.csl.elements import Compiler
from cvformat.render.csl.item import Context, Item
from cvformat.render.csl.marked import unmarked
from cvformat.render.csl.names import inherited_options


def disambiguate(items: Sequence[Item], compiler: Compiler) -> None:
    """Marks the ambiguous among the items, which are in the bibliography's order."""
    style = compiler.style
    citation = style.citation
    if citation is None:
        return
    adds_suffix = citation.get("disambiguate-add-year-suffix") == "true"
    has_test = any(style.uses(section, "disambiguate", "true") for section in (citation, style.bibliography))
    if not adds_suffix and not has_test:
        return
    layout = replace(
        compiler,
        name_options=inherited_options(style.root, citation),
        purpose="citation",
        positions=frozenset(("subsequent", "near-note")),
        show_bold=False,
        macros={},
    ).sequence(citation.findall("layout")[-1])

    def cite(item: Item, all_names: bool = False, given_names: int = 0) -> str:
        context = Context(item, all_names=all_names, given_names=given_names)
        out: list[str] = []
        for render in layout:
            render(context, out)
        return unmarked("".join(out))

    all_names = citation.get("disambiguate-add-names") == "true"
    given_names = 0
    if citation.get("disambiguate-add-givenname") == "true":
        given_names = 1 if citation.get("givenname-disambiguation-rule", "").endswith("with-initials") else 2
    clashes = _alike([list(items)], cite)
    if all_names or given_names:
        clashes = _alike(clashes, lambda item: cite(item, all_names, given_names))
    if has_test:
        for clash in clashes:
            for item in clash:
                item.disambiguated = True
        clashes = _alike(clashes, lambda item: cite(item, all_names, given_names))
    for clash in clashes if adds_suffix else ():
        for index, item in enumerate(clash):
            item.year_suffix = _letters(index)


def _alike(groups: list[list[Item]], cite: Callable[[Item], str]) -> list[list[Item]]:
    """The sets of two or more items within the groups that are cited alike."""
    by_cite: dict[tuple[int, str], list[Item]] = {}
    for index, group in enumerate(groups):
        for item in group:
            by_cite.setdefault((index, cite(item)), []).append(item)
    return [group for group in by_cite.values() if len(group) > 1]


def _letters(index: int) -> str:
    """From "a" to "z", then "aa", "ab"..."""
    rounds, letter = divmod(index, 26)
    return (_letters(rounds - 1) if rounds else "") + ascii_lowercase[letter]
