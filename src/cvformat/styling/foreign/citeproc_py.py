"""A CSL style through citeproc-py."""

import re
import warnings
from collections.abc import Sequence
from typing import Any

from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle, formatter
from citeproc.model import ConditionFailed
from citeproc.source.json import CiteProcJSON

from cvformat.markup import html
from cvformat.model import CvformatError, Location
from cvformat.styling.csl.locale import Locale
from cvformat.styling.csl.style import CslStyle
from cvformat.styling.foreign.finished import Finished, highlight
from cvformat.styling.owner import Listed

# citeproc-py has no errors of its own: it fails with these on styles and items that it does not support.
_FAILURES = (
    AssertionError,
    AttributeError,
    ConditionFailed,
    LookupError,
    NameError,
    RuntimeError,
    TypeError,
    ValueError,
)
_CUT = "\ue000"  # Stands in for the authors that a cut list leaves out.


def apply_citeproc_py(style: CslStyle, works: Sequence[Listed], items: Sequence[dict[str, Any]]) -> Finished:
    locale = Locale(style)
    for index, (listed, item) in enumerate(zip(works, items, strict=True)):
        item["id"] = str(index)
        if listed.work.authors and listed.work.authors_cut_at is not None:
            item["author"].insert(listed.work.authors_cut_at, {"literal": _CUT})
    with warnings.catch_warnings(action="ignore"):  # It warns of each variable that it does not know.
        try:
            engine = CitationStylesStyle(str(style.path), locale.tag, validate=False)
            bibliography = CitationStylesBibliography(engine, CiteProcJSON(items), formatter.html)
            bibliography.register(Citation([CitationItem(item["id"]) for item in items]))
            bibliography.sort()
            printed = [engine.render_bibliography([item]) for item in bibliography.items]
        except _FAILURES as error:
            message = f"citeproc-py cannot apply this style to these works ({type(error).__name__}: {error})"
            raise CvformatError(
                "engine-failed", message, Location(file=style.path.name), "leave out --engine"
            ) from error
    order = [int(item.key) for item in bibliography.items]
    numbered = style.uses(style.bibliography, "variable", "citation-number")
    cut = re.compile(rf"(?:(?:&amp;|&|{re.escape(locale.term('and'))}) )?{_CUT}\.?")
    texts, number_format = {}, None
    for number, (index, entry) in enumerate(zip(order, printed, strict=True), 1):
        has_more = works[index].work.authors_cut_at == len(works[index].work.authors)
        text = html.decode(
            cut.sub(locale.term("et-al") if has_more else "…", " ".join("".join(map(str, entry)).split()))
        )
        if numbered and (label := re.match(rf"([\[(]?){number}([\]).]*) ?", text.plain)):
            number_format, text = (label[1], label[2]), text[label.end() :]
        texts[index] = highlight(text, works[index])
    return Finished(texts, order, number_format)
