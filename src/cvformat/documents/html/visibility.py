"""Which parts of a page are its content: not its navigation, and not what stays folded away."""

import re
from collections.abc import Iterable, Mapping

from cvformat.documents.html.css import is_blended
from cvformat.documents.html.tree import HEADINGS, Element
from cvformat.documents.links import leads_to_work
from cvformat.normalize.dates import YEAR

_NEVER_SHOWN = frozenset(
    "script style title template noscript svg canvas iframe object video audio select textarea datalist dialog map "
    "xml annotation annotation-xml rp rt s strike del".split()
)
_NAVIGATION = frozenset(
    "nav .nav .navbar .navigation .navbar-nav .site-nav .main-menu .breadcrumb .breadcrumbs .dropdown-menu .toc "
    ".pagination .skip-link .headerlink .anchorjs-link #nav #navbar #navigation #menu #toc #layout-menu".split()
)
_LONGEST_NAVIGATION = 2000  # Characters. Anything longer was left unclosed, or is content under a misleading name.
_FOOTERS = frozenset("footer .footer #footer .site-footer .page__footer".split())
_COLOPHON = re.compile(r"(?i)©|copyright|rights reserved|(?:powered by|(?:built|made|published) with|last updated?)\b")
_LONGEST_FOOTER = 600
_LONGEST_LABEL = 20  # Characters of a link such as "[arXiv]".
_ICON_FONTS = frozenset((".material-icons", ".material-icons-outlined", ".material-symbols-outlined"))
_DOUBLES = frozenset(("#quarto-embedded-source-code-modal", ".katex-html", ".mathjax_preview", ".mathjax"))
_SIDE_MATTER = re.compile(r"(?i)abstract|(?<![a-z])abs(?![a-z])|bib(?!lio)|\bcite\b|summary|résumé|resum|摘要")
_TARGET_ATTRIBUTES = ("href", "data-target", "data-bs-target", "data-tab", "aria-controls", "onclick", "for")
_WORD = re.compile(r"[\w-]+")
_PANEL = re.compile(r"(?i)\b(?:tabs?|tab-?content|tab-?pane|tabpanel|accordion|page|section|panel|collapsible)\b")


def control_targets(elements: Iterable[Element]) -> set[str]:
    """Words that may be the id of something that a link or a button opens."""
    values = (element.get(name) for element in elements for name in _TARGET_ATTRIBUTES if name in element.attributes)
    return {word for value in values if "://" not in value for word in _WORD.findall(value)}


def is_navigation(element: Element, names: set[str]) -> bool:
    named = element.get("role") == "navigation" or not names.isdisjoint(_NAVIGATION)
    return named and len(element.text()) <= _LONGEST_NAVIGATION and not _is_row_of_links(element)


def is_footer(element: Element, names: set[str]) -> bool:
    """Whether an element is the foot of the site, which a card's or a quotation's <footer> is not."""
    named = element.get("role") == "contentinfo" or not names.isdisjoint(_FOOTERS)
    return named and len(text := element.text()) <= _LONGEST_FOOTER and bool(_COLOPHON.search(text))


def is_hidden(element: Element, names: set[str], properties: Mapping[str, str], targets: set[str]) -> bool:
    if element.tag in _NEVER_SHOWN or names & _ICON_FONTS or names & _DOUBLES or is_blended(properties):
        return True
    if element.tag in ("html", "body"):  # Hidden only until a script has set the page, as Distill's are.
        return False
    folded = (
        properties.get("display") == "none"
        or properties.get("visibility") == "hidden"
        or properties.get("font-size") in ("0", "0px", "0pt")
        or "mso-hide" in properties
        or "hidden" in element.attributes
    )
    return folded and not (_is_panel(element, targets) or _is_row_of_links(element))


def is_folded_details(element: Element) -> bool:
    """Whether a <details> holds an abstract or BibTeX, of which only the summary shows. Others hold lists."""
    summary = next((child.text() for child in element.elements() if child.tag == "summary"), "")
    return len(summary) < 30 and bool(_SIDE_MATTER.search(summary or f"{element.get('id')} {element.get('class')}"))


def _is_row_of_links(element: Element) -> bool:
    """Whether an element holds only the short links of one work, such as "[doi] [pdf]", which a click unfolds."""
    links = [node for node in element.walk() if isinstance(node, Element) and node.tag == "a"]
    if not any(leads_to_work(link.get("href")) for link in links):
        return False
    whole, *labels = (len("".join(node.text().split())) for node in (element, *links))
    return max(labels) < _LONGEST_LABEL and whole - sum(labels) < _LONGEST_LABEL


def _is_panel(element: Element, targets: set[str]) -> bool:
    """Whether a hidden block is a tab, or the rest of a list, that the reader opens with a click."""
    label = f"{element.get('id')} {element.get('class')} {element.get('role')}"
    if _SIDE_MATTER.search(label) or not (element.get("id") in targets or _PANEL.search(label)):
        return False
    text = element.text()
    blocks = [node.tag for node in element.walk() if isinstance(node, Element) and node is not element]
    listed = "li" in blocks or not HEADINGS.isdisjoint(blocks) or sum(map(blocks.count, ("p", "br", "tr", "div"))) > 2
    return listed and not text.startswith("@") and bool(YEAR.search(text))
