"""Each target writes a block in one markup, and is the only place where text is escaped for it."""

from pathlib import PurePath

from cvformat.model import Style, Text
from cvformat.styling.blocks import ListEntry
from cvformat.styling.options import CARDS, Options

DEFAULT_TITLE = "Publications"


def is_html_template(options: Options) -> bool:
    """A template is in the markup of its target, unless its name says that it is HTML."""
    return options.template == CARDS or bool({".html", ".htm"} & {*PurePath((options.template or "").lower()).suffixes})


def additions(entry: ListEntry) -> list[tuple[str, Text]]:
    """What follows the citation, each with the name of its kind."""
    added = [("status", Text(f"({entry.status})"))] if entry.status else []
    added += [("award", Text.of(award, Style.BOLD)) for award in entry.awards]
    added += [("legend", Text.join(("(", entry.legend, ")")))] if entry.legend else []
    return added + [("link", Text.join(("[", Text.of(link.name, link=link.url), "]"))) for link in entry.links]


def whole(entry: ListEntry) -> Text:
    """The entry without its label, for targets that have no classes to tell the additions apart."""
    parts = [entry.body, *(text + "." if kind == "award" else text for kind, text in additions(entry))]
    return Text.join(parts, " ") if parts[1:] else entry.body
