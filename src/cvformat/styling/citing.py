"""Works as a citation, with the numbers and year suffixes that they have in a list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from importlib import import_module

from cvformat.model import CvformatError, Record, Report, Text, Work
from cvformat.styling.blocks import Arrangement, printable
from cvformat.styling.catalog import load_style
from cvformat.styling.csl.bibliography import Bibliography
from cvformat.styling.csl.citation import Citations
from cvformat.styling.csl.style import CslStyle
from cvformat.styling.engines import rich_item
from cvformat.styling.links import safe_address
from cvformat.styling.options import Options
from cvformat.styling.owner import Listed


def citation(cited: Sequence[tuple[Work, str]], label: str, among: Record, target: str, options: Options) -> str:
    """The citation of these works, each with its locator, in the target's markup."""
    if options.style_name.lower().endswith(".bst") or options.engine != "cvformat" or "person" in options.group_by:
        raise CvformatError("bad-option", "a citation needs a CSL style, our own engine and no grouping by person")
    style = load_style(options.style_name, options.locale)
    if style.citation is None:
        raise CvformatError("bad-style", "the style has no citations", hint="choose another")
    citations, places = _listed(_Cheap(among.works), style, options)
    cites = []
    for work, locator in cited:
        if work not in places:
            raise CvformatError("bad-option", f"the list does not have the work {work.title.plain[:60]!r}")
        index, number, listed = places[work]
        cites.append((index, number, rich_item(listed, style) | {"locator": locator, "label": label}))
    text = citations.write(cites)
    text = Text(printable(text.plain), tuple(span._replace(link=safe_address(span.link)) for span in text.spans))
    written: str = import_module(f"cvformat.styling.targets.{target}").inline(text)
    return written


class _Cheap(tuple[Work, ...]):
    """Works as a cache's key. Hashing them all would take longer than citing."""

    def __hash__(self) -> int:
        return hash(self[:1])


@lru_cache(maxsize=2)  # A manuscript cites from one list again and again.
def _listed(
    works: tuple[Work, ...], style: CslStyle, options: Options
) -> tuple[Citations, dict[Work, tuple[int, str, Listed]]]:
    arranged = Arrangement(
        [Record(works=tuple(works))], replace(options, show=("none",), me=()), Report(), with_bold=False
    )
    styled = arranged.styled.get(0)
    places = {
        works[placed.position]: (placed.position, number or str(count), arranged.lists[0][placed.position])
        for count, (placed, number) in enumerate(zip(arranged.placed, arranged.numbers, strict=True), 1)
    }
    return Citations(style, styled.items if isinstance(styled, Bibliography) else ()), places
