"""What an entry takes from others, through `xdata` and `crossref`."""

from cvformat.formats.bibtex.entry import BibEntry, Budget
from cvformat.model import Report

# BibLaTeX's rules (manual, appendix B). A parent's title names the whole of which the child is a part.
_NEVER = frozenset(
    "ids crossref xref xdata entryset entrysubtype entrytype execute label options presort related relatedoptions "
    "relatedstring relatedtype shorthand shorthandintro sortkey key shorttitle sorttitle indextitle indexsorttitle "
    "timestamp biburl".split()
)
_TITLES = ("title", "subtitle", "titleaddon")
_PARTS = frozenset(
    "inbook bookinbook suppbook incollection inreference suppcollection inproceedings conference".split()
)
# A child that has one of these fields takes none of the others.
_GROUPS = (
    ("date", "year"),
    ("date", "month"),
    ("date", "day"),
    ("journal", "journaltitle"),
    ("address", "location"),
    ("school", "institution"),
)


def inherit(entries: list[BibEntry], budget: Budget, report: Report) -> None:
    """Fill in every entry, parents first."""
    children = [entry for entry in entries if "crossref" in entry.fields or "xdata" in entry.fields]
    if not children:
        return
    by_key = {key.strip(): entry for entry in entries for key in entry.fields.get("ids", "").split(",")}
    by_key |= {entry.key.lower(): entry for entry in reversed(entries)}
    by_key |= {entry.key: entry for entry in reversed(entries)}
    done: dict[int, bool] = {}  # False while an entry waits for its parents.
    for first in children:
        stack = [first]
        while stack:
            entry = stack[-1]
            links = [(field, key, by_key.get(key) or by_key.get(key.lower())) for field, key in _links(entry)]
            if id(entry) not in done:
                done[id(entry)] = False
                stack += [parent for _, _, parent in links if parent and id(parent) not in done]
                continue
            stack.pop()
            if done[id(entry)]:
                continue
            for field, key, parent in links:
                if parent is None:
                    message = f"the {field} of {entry.key[:60]} names {key[:60]!r}, which is not in the file"
                    report.warn("missing-parent", message, entry.at, hint="add that entry, or its fields")
                elif not done[id(parent)]:
                    message = f"the {field} of {entry.key[:60]} leads back to it"
                    report.warn("crossref-cycle", message, entry.at, hint="remove one link of the circle")
                elif budget.spend(sum(map(len, parent.fields.values())) + 8 * len(parent.fields), entry.at):
                    _take(entry, parent.fields if field == "xdata" else _offered(parent, entry))
            if all(parent for field, _, parent in links if field == "xdata"):
                entry.fields.pop("xdata", None)
            done[id(entry)] = True


def _links(entry: BibEntry) -> list[tuple[str, str]]:
    """The later of two `xdata` entries wins, and both win over `crossref`."""
    links = [("xdata", key.strip()) for key in reversed(entry.fields.get("xdata", "").split(",")) if key.strip()]
    return [*links, ("crossref", entry.fields["crossref"])] if "crossref" in entry.fields else links


def _offered(parent: BibEntry, child: BibEntry) -> dict[str, str]:
    fields = {name: value for name, value in parent.fields.items() if name not in _NEVER}
    if parent.type.startswith("mv") and not child.type.startswith("mv"):
        prefix = "main"
    elif child.type in _PARTS and parent.type not in _PARTS:
        prefix = "book"
    elif child.type in ("article", "suppperiodical") and parent.type in ("periodical", "proceedings"):
        prefix = "journal"
    else:
        return fields
    if child.type == "inbook" and "title" not in child.fields:  # In BibTeX, the title of an @inbook is the book's.
        return fields
    titles = {prefix + name: fields.pop(name) for name in _TITLES if name in fields}
    if prefix + "title" in child.fields or prefix + "title" in fields:
        titles = {}
    if "author" in fields and child.type in _PARTS and child.fields.get("author", fields["author"]) != fields["author"]:
        titles["bookauthor"] = fields["author"]
    # The identifiers of the whole are not those of its part.
    return titles | {name: value for name, value in fields.items() if name not in ("doi", "eprint", "abstract")}


def _take(entry: BibEntry, offered: dict[str, str]) -> None:
    covered = {name for group in _GROUPS if any(name in entry.fields for name in group) for name in group}
    if "date" not in entry.fields:
        covered -= {"year", "month", "day"}
    for name, value in offered.items():
        if name not in covered and name != "xdata":
            entry.fields.setdefault(name, value)
