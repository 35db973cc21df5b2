"""The engines that apply a style, behind one interface."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from cvformat.formats.csl_json import to_item
from cvformat.formats.extra_values import extra_values
from cvformat.model import Location, Report, Style, Text, Work
from cvformat.styling.catalog import load_style, style_file
from cvformat.styling.csl.bibliography import Bibliography
from cvformat.styling.csl.style import CslStyle
from cvformat.styling.options import DEFAULT_STYLE, Options
from cvformat.styling.owner import ROLES, Listed
from cvformat.styling.wording import translated

_CAPITALS = re.compile(
    r"(?=[A-ZÀ-Þ]{2})\b(?!II)(?:[A-ZÀ-ÖØ-Þ]{2,3}|[B-DF-HJ-NP-TV-XZ]{4})\b\.?"
)  # Initials that are run together.
_PAGE_LIST = re.compile(r"(?<=\w),(?=\w)")
_THOUSANDS = re.compile(r"\d\d?,\d{3}\W+\d\d?,\d{3}")  # "12,345-12,360" is one range.


class Styled(Protocol):
    """Works in a style. In an entry, a tab ends the label and a line feed is a break."""

    order: list[int]  # The works' indexes as the style sorts them.
    numbered: bool
    counts_down: bool

    def entries(self, numbered: Iterable[tuple[int, str | None]]) -> list[Text]:
        """The entries of the works with these indexes and numbers."""


Engine = Callable[[Sequence[Listed]], Styled]


def choose_engine(options: Options, report: Report) -> Engine:
    name = options.style_name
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

        return lambda works: apply_citeproc_py(style, works, [plain_item(listed.work, style) for listed in works])
    show_bold = options.shows("owner")
    return lambda works: Bibliography(style, (rich_item(listed, style) for listed in works), show_bold=show_bold)


def plain_item(work: Work, style: CslStyle) -> dict[str, Any]:
    """The work as a CSL item, in the forms that styles expect."""
    item = to_item(work, work.key)
    item.pop("custom", None)
    if work.arxiv and not (work.number or work.venue or work.venue_short):
        item["number"] = f"arXiv:{work.arxiv}"  # Where Zotero keeps it, and so where styles look for it.
    if "," in work.pages and not _THOUSANDS.fullmatch(work.pages):
        item["page"] = _PAGE_LIST.sub(", ", work.pages)
    if work.status:
        item["status"] = translated(work.status, None if style.language.startswith("en") else style.language)
    for name in (name for variable in ROLES for name in item.get(variable, ())):
        if _CAPITALS.search(name.get("given", "")) and not name.get("family", "").isupper():
            name["given"] = _CAPITALS.sub(lambda run: ". ".join(run[0].rstrip(".")) + ".", name["given"])
    return item | _volume_titles(work, style)


def _volume_titles(work: Work, style: CslStyle) -> dict[str, str]:
    """BibLaTeX's `maintitle` is CSL's title, and the volume's own its `volume-title`, which few styles print."""
    if not work.extras or not any(extra.name == "maintitle" for extra in work.extras):
        return {}
    extras = extra_values(work)
    main = ": ".join(extras[name] for name in ("maintitle", "mainsubtitle") if name in extras)
    variable, own = ("title", work.title.plain) if work.type == "book" else ("container-title", work.venue.plain)
    if work.volume and style.uses(style.bibliography, "variable", "volume-title"):
        return {variable: main, "volume-title": own}
    return {variable: f"{main}: {own}" if own else main}


def rich_item(listed: Listed, style: CslStyle) -> dict[str, Any]:
    """The item with what CSL-JSON cannot hold: links and formulas in titles, bold names, marks and a cut list."""
    work = listed.work
    item = plain_item(work, style)
    texts = {"title": work.title, "container-title": work.venue, "abstract": work.abstract, "note": work.note}
    item |= {variable: text for variable, text in texts.items() if text} | _volume_titles(work, style)
    item["authors-cut-at"] = work.authors_cut_at
    for variable, role in ROLES.items():
        for index, (look, marks) in listed.looks(getattr(work, role)).items() if variable in item else ():
            item[variable][index] |= {"bold": Style.BOLD in look, "underline": Style.UNDERLINE in look, "marks": marks}
    return item
