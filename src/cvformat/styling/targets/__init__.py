"""Each target writes a block in one markup, and is the only place where text is escaped for it."""

from cvformat.model import Style, Text
from cvformat.styling.blocks import Entry

DEFAULT_TITLE = "Publications"


def additions(entry: Entry) -> list[tuple[str, Text]]:
    """What follows the citation, each with the name of its kind."""
    added = [("status", Text(f"({entry.status})"))] if entry.status else []
    added += [("award", Text.of(award, Style.BOLD)) for award in entry.awards]
    added += [("legend", Text.join(("(", entry.legend, ")")))] if entry.legend else []
    return added + [("link", Text.join(("[", Text.of(link.name, link=link.url), "]"))) for link in entry.links]


def whole(entry: Entry) -> Text:
    """The entry without its label, for targets that have no classes to tell the additions apart."""
    parts = [entry.body, *(text + "." if kind == "award" else text for kind, text in additions(entry))]
    return Text.join(parts, " ") if parts[1:] else entry.body
