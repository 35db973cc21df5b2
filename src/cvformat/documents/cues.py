"""What the words at the ends of a line say of the break there, when the layout leaves it open."""

import re

from cvformat.model import Style, Text

YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_OPEN_END = re.compile(
    r"(?:[,&(–-]|(?<![\w-])(?:and|of|the|[Ii]n|In:|for|on|with|to|an?|at|by|from|via|pp\.|[Vv]ol\.|(?i:doi:?|url:?)))$"
)
_CLOSED_END = re.compile(r"(?:(?<!\b[A-Z])\.[”\"’)]?|[\])\d])$")
_AUTHOR = re.compile(
    r"[*†]?(?:[a-z]{2,3} ){0,2}[^\W\da-z_][\w'’-]{1,30}[*†]?,? [A-Z]{1,3}[.,*]|[A-Z]\.[ -]?(?:[A-Z]\. ?){0,3}[A-Z]\w{1,30}[*†]?(?:,| and)"
)
_PARTICLE = re.compile(r"(?:van|von|de[lnr]?|d[aiou]s?|l[ae]|te[nr]) (?:de[nr]? |la )?[A-Z]|[a-z]+[A-Z]|https?:|www\.")
_HEADING_STYLES = Style.BOLD | Style.SMALL_CAPS | Style.UNDERLINE


def is_open(text: Text) -> bool:
    """Whether a line ends where no entry can: at a comma, a hyphen, "and" or "of"."""
    return bool(_OPEN_END.search(text.plain[-12:]))


def is_closed(text: Text) -> bool:
    """Whether a line ends as an entry may: with a full stop, a bracket, a number or an address."""
    return bool(_CLOSED_END.search(text.plain[-4:])) or "/" in text.plain[-200:].rpartition(" ")[2]


def runs_on(above: Text, below: Text) -> bool:
    """Whether the words leave no doubt that one line goes on in the next."""
    if is_open(above):
        return True
    return below.plain[0].islower() and not _PARTICLE.match(below.plain[:30]) and not is_closed(above)


def starts_with_author(text: Text) -> bool:
    return bool(_AUTHOR.match(text.plain))


def looks_like_heading(text: Text) -> bool:
    plain = text.plain
    if len(plain) > 50 or plain.endswith((".", ",")) or not plain[0].isupper() or plain.count(" ") > 5:
        return False
    marked = sum(span.end - span.start for span in text.spans if span.style & _HEADING_STYLES)
    return marked > 0.8 * len(plain) or (plain.isupper() and not any(map(str.isdigit, plain)))


def opening(text: Text) -> tuple[Style, bool]:
    """How a line starts: the style of its first words, and whether with a quote. Entries of one list start alike."""
    first = text.spans[0] if text.spans else None
    long = first and first.start <= 1 and first.end > min(25, 0.8 * len(text))
    return first.style if first and long else Style.NONE, text.plain[0] in '“"‘'
