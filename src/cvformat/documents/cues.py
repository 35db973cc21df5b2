"""What the words at the ends of a line say of the break there, when the layout leaves it open."""

import re

from cvformat.model import Style, Text
from cvformat.normalize.dates import YEAR, YEAR_DIGITS

ONGOING = re.compile(r"(?i)\W?(?:present|current|now|ongoing|today|heute|actual|atual)")
_OPEN_END = re.compile(
    r"(?:[,&(–-]|(?<![\w-])(?:and|of|the|[Ii]n|In:|for|on|with|to|an?|at|by|from|via|pp\.|[Vv]ol\.|(?i:doi:|url:))"
    r"| (?:or|as|into|using|between|its|their|de[lrs]?|d[aou]s?|l[ae]s?|los|en|em|y|et|sur|pour|para|und|für|von|im))$"
)
_OPEN_PERIOD = re.compile(rf"\b{YEAR_DIGITS} ?[-–]$")  # "2019–" may mean "until now".
_PERIOD_END = re.compile(r"[a-z]|\d{1,5}(?:[.,;)]|$| [a-z(])")
_DOI = re.compile(r"10\.\d{4}")
_CLOSED_END = re.compile(r"(?:(?<!\b[A-Z])\.[”\"’)]?|[\])\d])$")
_NAME = r"[^\W\da-z_][\w'’-]{1,30}[*†]?"
_AUTHOR = re.compile(
    rf"""[*†]? (?:[a-z]{{2,3}}\ ){{0,2}} {_NAME} ,?\ [A-Z]{{1,3}}[.,*]           # Okafor, A.  or  van Dam AB,
       | (?:[A-Z]\.[ -]?){{1,4}} {_NAME} (?:,|\ and)                             # A. N. Okafor,
       | {_NAME}\ (?:\w\.\ )?{_NAME} (?:,|\ and)\ {_NAME}\ (?:\w\.\ )?{_NAME} (?:[,.]|\ and)  # Two full names""",
    re.VERBOSE,
)
_ADDRESS = re.compile(r"(?i)\W?(?:https?:|www\.|doi\b|10\.\d|arxiv|pmc?id|url\b)")
_MAX_CARD = 5  # Lines that an author gives one entry.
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
    if _OPEN_PERIOD.search(above.plain[-7:]):
        return bool(_PERIOD_END.match(below.plain))
    if is_open(above) or _DOI.match(below.plain):
        return True
    return below.plain[0].islower() and not _PARTICLE.match(below.plain[:30]) and not is_closed(above)


def starts_with_author(text: Text) -> bool:
    return bool(_AUTHOR.match(text.plain))


def could_be_entry(text: Text) -> bool:
    return len(text) > 45 and bool(YEAR.search(text.plain))


def entry_starts(lines: list[Text], *, spaced: bool) -> list[int]:
    """Which lines of one block, after the first, start entries of their own. `spaced`: gaps part the entries nearby.

    The lines of one entry differ from one another, and few of them have a year. Those of a list are alike.
    """
    later = range(1, len(lines))
    dated = [could_be_entry(line) for line in lines]
    is_list = sum(dated) > (2 if spaced else 1)
    openings = [opening(line) for line in lines]
    if is_list and any(openings[0]) and 2 < openings.count(openings[0]) <= len(lines) / 2:
        return [index for index in later if openings[index] == openings[0]]
    years = [index for index, line in enumerate(lines) if YEAR.search(line.plain)]
    period = years[0] + 1 if len(years) > 2 else 0
    if 1 < period <= _MAX_CARD and years == list(range(period - 1, len(lines), period)):  # Each ends with its year.
        return list(range(period, len(lines), period))
    if len(lines) > _MAX_CARD + 1:
        return [index for index in later if not _is_addition(lines[index - 1], lines[index])]
    starts = []
    head = 0
    for index in later:
        first, line = lines[head], lines[index]
        if starts_with_author(first) and len(first) > 80:
            new = (starts_with_author(line) and len(line) > 60) or (is_list and dated[index] and len(line) > 100)
        elif len(first) < 30 and index == head + 1 and not is_closed(first):  # A heading with no look of one.
            new = dated[index] and (is_list or (starts_with_author(line) and len(line) > 100))
        else:
            new = is_list and dated[index] and any(dated[head:index])
        if new:
            starts.append(index)
            head = index
    return starts


def _is_addition(above: Text, line: Text) -> bool:
    return is_open(above) or starts_with_address(line) or line.plain[0] == "("


def starts_with_address(text: Text) -> bool:
    return bool(_ADDRESS.match(text.plain))


def looks_like_heading(text: Text) -> bool:
    plain = text.plain
    if len(plain) > 50 or plain.endswith((".", ",")) or not plain[0].isupper() or plain.count(" ") > 5:
        return False
    return is_emphasised(text) or (plain.isupper() and not any(map(str.isdigit, plain)))


def is_emphasised(text: Text) -> bool:
    """Whether nearly all of a text is bold, underlined or in small capitals."""
    return sum(span.end - span.start for span in text.spans if span.style & _HEADING_STYLES) > 0.8 * len(text)


def opening(text: Text) -> tuple[Style, bool]:
    """How a line starts: the style of its first words, and whether with a quote. Entries of one list start alike."""
    first = text.spans[0] if text.spans else None
    long = first and first.start <= 1 and first.end > min(25, 0.8 * len(text))
    return first.style if first and long else Style.NONE, text.plain[0] in '“"‘'
