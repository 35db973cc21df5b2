"""The engines that apply a style, behind one interface."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from cvformat.formats.csl_json import to_item
from cvformat.model import Location, Report, Text
from cvformat.styling.catalog import load_style, style_file
from cvformat.styling.csl.bibliography import Bibliography
from cvformat.styling.options import DEFAULT_STYLE, Options
from cvformat.styling.owner import Listed


class Styled(Protocol):
    """Works in a style. In an entry, a tab ends the label and a line feed is a break."""

    order: list[int]  # The works' indexes as the style sorts them.
    numbered: bool
    counts_down: bool

    def entries(self, numbered: Iterable[tuple[int, int | None]]) -> list[Text]:
        """The entries of the works with these indexes and numbers."""


Engine = Callable[[Sequence[Listed]], Styled]


def choose_engine(options: Options, report: Report) -> Engine:
    name = options.style or DEFAULT_STYLE
    if name.lower().endswith(".bst"):
        from cvformat.styling.foreign.bst import apply_bst

        path = style_file(name)
        return lambda works: apply_bst(path, works)
    style = load_style(name, options.locale)
    if style.bibliography is None:
        message = f"the style is for citations and has no bibliography, so {DEFAULT_STYLE!r} is used"
        report.warn("no-bibliography", message, Location(file=name), "choose another with --style")
        style = load_style(DEFAULT_STYLE, options.locale)
    if options.engine == "citeproc-py":
        from cvformat.styling.foreign.citeproc_py import apply_citeproc_py

        return lambda works: apply_citeproc_py(style, works, [_plain_item(listed) for listed in works])
    return lambda works: Bibliography(style, map(_rich_item, works), show_bold=options.shows("owner"))


def _plain_item(listed: Listed) -> dict[str, Any]:
    work = listed.work
    item = to_item(work, work.key)
    item.pop("custom", None)
    if work.arxiv and not (work.number or work.venue or work.venue_short):
        item["number"] = f"arXiv:{work.arxiv}"  # Where Zotero keeps it, and so where styles look for it.
    return item


def _rich_item(listed: Listed) -> dict[str, Any]:
    """The item with what CSL-JSON cannot hold: links and formulas in titles, bold names, marks and a cut list."""
    work = listed.work
    item = _plain_item(listed)
    texts = {"title": work.title, "container-title": work.venue, "abstract": work.abstract, "note": work.note}
    item |= {variable: text for variable, text in texts.items() if text}
    item["authors-cut-at"] = work.authors_cut_at
    if listed.owners or listed.with_marks:
        for variable, people in (("author", work.authors), ("editor", work.editors), ("translator", work.translators)):
            bold = listed.bold(people)
            for index, person in enumerate(people):
                item[variable][index] |= {"bold": index in bold, "marks": listed.marks(person)}
    return item
