"""A line of a CV, cut at its punctuation and changes of type into pieces: a date, a role, an organisation..."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cvformat.extract.lexicon import Use
from cvformat.extract.person.kinds import ORGANIZATION_WORDS, WITH_PERSON, Is, kind_of
from cvformat.extract.person.periods import Period, find_periods
from cvformat.extract.person.ungluing import unglued
from cvformat.extract.person.words import is_ordinary, is_prize, meaning, phrases, starts_cjk, terms, uses
from cvformat.model import Style, Text


class Piece(NamedTuple):
    kind: Is
    text: str
    before: str = ""  # What separates it from the piece before; "\n" at the start of a line.
    bracketed: bool = False
    style: Style = Style.NONE
    period: Period | None = None

    @property
    def words(self) -> set[str]:
        return {phrase.meaning for phrase in terms(self.text)}

    @property
    def is_prize(self) -> bool:
        return is_prize(self.text)


_LABELS = {"advisor": Is.ADVISOR, "thesis": Is.THESIS, "aside": Is.REMARK}
_LONGEST_STUDIES = 12  # In years. A longer period after "Thesis:" is part of the title.
_LOOKS = Style.BOLD | Style.ITALIC
_TRIM = " \t,;:|·•-–—*，；：、。"

_SEPARATOR = re.compile(
    r"""(?P<quoted>[“„«「《][^“„«「《”»」》\t]{3,300}[”“»」》]|(?<![\w.,])["”][^"”\t]{3,300}["”]|‘[^‘\t]{10,300}?’(?!\w))
    |(?P<address>(?:https?://|www\.)[^\s)]+|\[(?!\d{4})[^\[\]\s]{0,12}\])
    |(?P<open>[(（\[])|(?P<close>[)）\]])
    |(?P<stop>(?<=\w)\.(?=\s|$))|[\t|│┃｜‖¦♦◆◇■□★►▸·•⬩⋅∙◦▪∘⋄●;；，、：。—@]
    |,(?!\d{3})|:(?!\d)|\ [-–/]+\ |\ [-–\#](?=[A-Z])|--+
    |(?<=[a-z])[-–]\ (?=[A-Z])""",
    re.VERBOSE,
)
_HOSTED_BY = re.compile(
    r"(?<=[^\W\d_]) (?=(?i:(?:hosted|(?:co-)?supervised|(?:co-)?advised|mentored) by"
    r"|under the (?:supervision|direction|guidance) of|encadrée? par|dirigée? par|sous la direction de) )"
)
_LISTED = re.compile(r",? ?(?:and|&)? ?")
_AMID_WORDS = re.compile(r"(?<=[^\W\d] )\d{4} [^\W\d]")
_SHORT_UNIVERSITY = re.compile(r" Univ\.(?:,|\t|$)")
_RUN_ON_LABEL = re.compile(
    r" (?:Advis[oe]rs?|Supervisors?|Mentors?|(?:Thesis|Dissertation)(?: [Tt]itle| [Tt]opic)?|GPA):"
)


def best_period(pieces: Sequence[Piece]) -> Period | None:
    """The first period, or else the first single date; one in brackets comes last.

    A date that leads gives way only to a period that has it.
    """
    periods = [piece.period for piece in sorted(pieces, key=lambda piece: piece.bracketed) if piece.period]
    if pieces and (first := pieces[0].period) and first.lone and first.start:
        periods = [p for p in periods if any(date and date.year == first.start.year for date in (p.start, p.end))]
    return min(periods, key=lambda period: (period.lone, period.start is None), default=None)


def cut(text: Text, month_first: bool | None = None) -> list[Piece]:
    """The pieces of one line, in order."""
    plain = text.plain
    pieces: list[Piece] = []
    previous_end = 0
    label: tuple[Is, int, bool] | None = None  # The kind of the labelled value that is open, its start and depth.
    for start, end, bracketed, what in _stretches(text, _dates(plain, month_first)):
        before, part = (plain[previous_end:start] if previous_end else "\n"), plain[start:end]
        opened = None if what else _label(part, plain[end : end + 3])
        previous_end = end
        if label and not what and len(pieces) > 1 and _ends_hosts(pieces[-1], before, part):
            label = None
        if label and not opened and _continues(label, before, bracketed, what, pieces[-1]):
            value_start = label[1] if pieces[-1].text else start
            label = (label[0], value_start, label[2])
            pieces[-1] = pieces[-1]._replace(text=_balanced(plain[value_start:end]))
            continue
        label, style = None, _style_at(text, start)
        if opened:
            kind, skip = opened
            if kind is not Is.NAME:  # A caption says nothing that its value does not.
                label = (kind, start + skip, bracketed)
                pieces.append(Piece(kind, part[skip:], before, bracketed))
        elif (
            isinstance(what, Period)
            and what.lone
            and before == " "
            and pieces
            and pieces[-1].text.endswith((" as of", " by"))
        ):
            continue  # A date within a sentence.
        elif isinstance(what, Period):
            _add_date(pieces, Piece(Is.DATE, part, before, bracketed, style, what))
        elif not pieces and not bracketed and meaning("periods", part) == "present" and part.lower() != "date":
            pieces.append(Piece(Is.DATE, part, before, bracketed, style, Period(start, end, None)))  # "Now: Lecturer"
        elif part == "and" and pieces and pieces[-1].period:
            previous_end -= len(before + part)
        elif what:
            pieces.append(Piece(what, part[1:-1].strip(",. ") if what is Is.QUOTATION else part, before, bracketed))
        else:
            for joint, words in unglued(part):
                piece = Piece(kind_of(words), words, joint or before, bracketed, style)
                _add(pieces, piece)
    return pieces


def _dates(text: str, month_first: bool | None) -> list[Period]:
    """The periods of a line, without years that are part of a name: "the 2011 Census", "Moss 2013 Congress"."""
    periods = find_periods(text, month_first)
    led = bool(periods) and periods[0].first == 0 and not periods[0].lone
    return [
        period
        for period in periods
        if not (
            text[period.first : period.last].isdigit()
            and _AMID_WORDS.match(text, period.first)
            and (led or text.endswith((" the ", " for "), 0, period.first))
        )
    ]


def _add_date(pieces: list[Piece], piece: Piece) -> None:
    """Add a date. Terms in a row are one period: "Fall 2019, Spring 2020, and Summer 2020"."""
    last, own = pieces[-1].period if pieces else None, piece.period
    if last and own and own.lone and own.start and _LISTED.fullmatch(piece.before):
        end = last.start if last.lone else last.end
        seasons = {date.season for date in (end, own.start) if date and date.season}
        if (
            end
            and own.start.season
            and len(seasons) + (not last.lone) >= 2
            and 0 <= (own.start.year or 0) - (end.year or 0) <= 1
        ):
            whole = Period(last.first, own.last, last.start, own.start)
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + piece.before + piece.text, period=whole)
            return
    pieces.append(piece)


def _add(pieces: list[Piece], piece: Piece) -> None:
    """Add a piece, which may show what the one before it is."""
    last, place = pieces[-1] if pieces else None, meaning("places", piece.text)
    if last and piece.bracketed and last.kind is Is.PLACE and len(piece.text) == 2 and piece.text.isupper():
        piece = piece._replace(kind=Is.PLACE)  # "Leuven (BE)"
    if last and piece.kind is Is.PLACE and piece.before == ", " and (parts := _role_in_firm(pieces)):
        pieces[-1:] = [last._replace(text=parts[0]), last._replace(kind=Is.NAME, text=parts[1], before=" at ")]
        last = pieces[-1]
    if last is None or piece.before.strip() not in (",", ".,"):
        pieces.append(piece)
    elif (piece.words == {"company"} and not place) or _are_partners(last, piece):  # "Acme, Inc."
        pieces[-1] = last._replace(kind=Is.ORGANIZATION, text=last.text + piece.before + piece.text)
        while _has_further_partner(pieces):
            first, rest = pieces[-2:]
            pieces[-2:] = [first._replace(kind=Is.ORGANIZATION, text=f"{first.text}, {rest.text}")]
    elif (place == "region-code" or piece.text == "B.C.") and _is_state(piece, last):
        is_town = meaning("places", last.text) == "campus-town" or (last.kind is Is.NAME and last.text.count(" ") < 3)
        if is_town and (len(pieces) > 1 or uses(last.text) & Use.PLACE):
            pieces[-1] = last._replace(kind=Is.PLACE)
        pieces.append(piece._replace(kind=Is.PLACE))
    else:
        if piece.kind is Is.PLACE and len(place) == len(last.text) == 2 and meaning("places", last.text):  # "MD, USA"
            pieces[-1] = last._replace(kind=Is.PLACE)
        pieces.append(piece)


def _role_in_firm(pieces: Sequence[Piece]) -> tuple[str, str] | None:
    """The two parts of "Engineer in Fernworks", where it is all that comes before an address."""
    if pieces[-1].kind is not Is.ROLE or any(piece.kind is not Is.DATE for piece in pieces[:-1]):
        return None
    role, _, name = pieces[-1].text.partition(" in ")
    is_unknown = name[:1].isupper() and kind_of(name) is Is.NAME and not any(map(is_ordinary, name.split()))
    return (role, name) if is_unknown and [word.meaning for word in terms(role)[-1:]] == ["role"] else None


def _are_partners(first: Piece, rest: Piece) -> bool:
    """Whether the two are a firm such as "Ames, Bell and Cole"."""
    words = f"{first.text} {rest.text}".removesuffix(" LLP").split()
    is_firm = rest.kind is Is.NAME or rest.text.endswith((" Associates", " LLP"))
    is_named = first.kind is Is.NAME and is_firm and not any(map(is_ordinary, words[: 3 + (rest.kind is Is.NAME)]))
    return is_named and len(words) == 4 and words[2] in ("and", "&")


def _has_further_partner(pieces: Sequence[Piece]) -> bool:
    """Whether the last two are such as "Ames, Bell, Cole & Dunn LLP"."""
    if (
        len(pieces) < 2
        or pieces[-1].before != ", "
        or not pieces[-1].text.endswith(" LLP")
        or len(pieces[-1].text) > 80
    ):
        return False
    return pieces[-2].kind is Is.NAME and " " not in pieces[-2].text and not is_ordinary(pieces[-2].text)


def _is_state(piece: Piece, last: Piece) -> bool:
    """Whether the "MA" after a comma is Massachusetts."""
    if piece.text in ("B.C.", "D.C."):
        return True
    return piece.kind is not Is.ROLE or (last.kind in (Is.PLACE, Is.NAME) and "." not in piece.text[:-1])


def _stretches(text: Text, periods: Sequence[Period]) -> Iterator[tuple[int, int, bool, Period | Is | None]]:
    """Start and end of each stretch between separators, whether it is in brackets, and what it is if that shows."""
    plain = text.plain
    marks: list[tuple[int, int, Period | str]] = [(period.first, period.last, period) for period in periods]
    marks += [(m.start(), m.end(), m.lastgroup or "") for m in _SEPARATOR.finditer(plain) if _separates(m)]
    marks += [(at, at, "") for at in _changes_of_type(text)]
    marks += [(at, at + 1, "") for at in _spaces_beside_cjk(plain)]
    marks += [(m.start(), m.start() + 1, "") for m in _RUN_ON_LABEL.finditer(plain) if _ends_name(plain[: m.start()])]
    marks += [(m.start(), m.end(), "") for m in _HOSTED_BY.finditer(plain)]
    position = depth = 0
    for start, end, mark in [
        *sorted(marks, key=lambda mark: (mark[0], mark[0] != mark[1], -mark[1])),
        (len(plain), len(plain), ""),
    ]:
        if start < position:
            continue
        part = plain[position:start]
        if any(map(str.isalpha, part)):
            first = position + len(part) - len(part.lstrip(_TRIM + "."))
            yield first, position + len(part.rstrip(_TRIM)), depth > 0, None
        if isinstance(mark, Period):
            yield start, end, depth > 0, mark
        elif mark in ("quoted", "address"):
            yield start, end, depth > 0, Is.QUOTATION if mark == "quoted" else Is.OTHER
        depth = 0 if plain[start:end] == "\t" else max(depth + (mark == "open") - (mark == "close"), 0)
        position = end


def _separates(match: re.Match[str]) -> bool:
    if match.lastgroup != "stop":
        return True
    if _SHORT_UNIVERSITY.match(match.string, match.end()):  # "Northern Mich. Univ."
        return False
    word = re.split(r"[^\w]", match.string[max(match.start() - 12, 0) : match.start()])[-1]
    if word == "PhD" and match.string[match.end() :].lower().startswith((" cand", " stud", " in ")):
        return False
    if word.isdigit() or (len(word) > 2 and word.isupper()) or word in ("Law", "Art", "Lab", "PhD"):
        return True
    if len(word) == 3 and match.end() == len(match.string) and not meaning("posts", word):
        return True
    return len(word) > 3 and not meaning("abbreviations", word)


def _ends_name(text: str) -> bool:
    """Whether a label after the text has nothing to do with it, unlike that of "Master's Thesis:"."""
    word = text[-30:].rpartition(" ")[2]
    found = terms(word)
    return (
        bool(found)
        and found[-1].meaning in ("", "subject", *ORGANIZATION_WORDS)
        and meaning("labels", word) in ("", "caption")
        and " " in text
    )


def _spaces_beside_cjk(text: str) -> list[int]:
    """Chinese and Japanese have no spaces between words, so a space there divides like a comma."""
    spaces = () if text.isascii() else (match.start() for match in re.finditer(" ", text))
    return [at for at in spaces if starts_cjk(text[at - 1 : at]) or starts_cjk(text[at + 1 : at + 2])]


def _changes_of_type(text: Text) -> Iterator[int]:
    """Where bold or italic type begins or ends between two words, unless a word such as "of" ties them."""
    plain = text.plain
    look = None
    for run, span in text.runs() if text.spans else ():
        if not run.strip():
            continue
        at = span.start + len(run) - len(run.lstrip())
        if look is not None and span.style & _LOOKS != look and plain[at - 1] == " " and plain[at].isupper():
            word_before = plain[max(at - 12, 0) : at].split()[-1:]
            if word_before != ["&"] and meaning("posts", "".join(word_before)) != "joint":
                yield at
        look = span.style & _LOOKS


def _style_at(text: Text, at: int) -> Style:
    spans = text[at : at + 1].spans
    return spans[0].style & _LOOKS if spans else Style.NONE


def _label(part: str, after: str) -> tuple[Is, int] | None:
    """What the text is a label for, and where in it the value begins; `Is.NAME` for a mere caption."""
    found = phrases("labels", part[:60])
    if not found:
        return None
    first, colon = found[0], after.lstrip(" ")[:1] in (":", "：")
    if colon and len(found) <= 4:
        for name in ("advisor", "thesis"):
            if any(phrase.meaning == name for phrase in found):
                return _LABELS[name], len(part)
        if found[-1].meaning == "aside" and (
            len(found) == 1 or not (is_prize(part) or any(p.meaning == "role" for p in terms(part)))
        ):
            return Is.REMARK, len(part)
        if len(found) == 1 and first.meaning == "caption":
            return Is.NAME, len(part)
    if first.meaning not in _LABELS:
        return None
    rest = part[first.end :].lstrip(" .")
    if part.lower().startswith("hosted by the "):  # An institute, and no advisor.
        return None
    if first.meaning == "advisor":
        is_label = part[: first.end].endswith((" by", " of", " de", " par", " von", " por")) or bool(
            WITH_PERSON.match(rest)
        )
    elif first.meaning == "thesis":
        is_label = not rest or rest.startswith(("on ", "entitled", "titled"))
        rest = re.sub(r"^(?:on|entitled|titled) ?", "", rest)
    else:
        is_label = part[:3] in ("GPA", "CGP") or (not rest and after[:1] == "\t" and not after[1:].isdigit())
    return (_LABELS[first.meaning], len(part) - len(rest)) if is_label else None


def _continues(
    label: tuple[Is, int, bool], before: str, bracketed: bool, what: Period | Is | None, last: Piece
) -> bool:
    """Whether a stretch still belongs to the value of the label before it."""
    if not last.text:
        return not re.search(r"[\d)]", before)
    if "\t" in before or (label[2] and not bracketed) or last.text[-1] in '”"»':
        return False
    if isinstance(what, Period):
        is_era = what.start and what.end and (what.end.year or 0) - (what.start.year or 0) > _LONGEST_STUDIES
        return (bool(is_era) and label[0] is Is.THESIS) or (what.lone and label[0] is not Is.ADVISOR and before == " ")
    return not (label[0] is Is.ADVISOR and ("." in before or "|" in before or (bracketed and not label[2])))


def _ends_hosts(last: Piece, before: str, part: str) -> bool:
    """Whether the place of a post follows its hosts: "Fellow, mentored by Jon Lind, Brell University"."""
    return (
        last.kind is Is.ADVISOR
        and before in (", ", "; ")
        and kind_of(part) in (Is.ORGANIZATION, Is.DEPARTMENT, Is.UNIT)
    )


def _balanced(text: str) -> str:
    return text + ")" * (text.count("(") > text.count(")"))
