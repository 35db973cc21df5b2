"""Grants: title, funder, number, role, amount and dates."""

import re
from collections.abc import Sequence
from decimal import Decimal

from cvformat.extract.fields.reading import Reading
from cvformat.extract.person.kinds import Is
from cvformat.extract.person.organizations import giver
from cvformat.extract.person.pieces import Piece, cut
from cvformat.extract.person.tagged import field_of, origin_of, period_of, stretch, text_of, value_of
from cvformat.extract.person.words import is_prize, meaning
from cvformat.model import Funding, Name, Text

_FIGURES = r"\d{1,3}(?:[,.'’ ]\d{3}){1,4}(?:[.,]\d\d?)?(?!\d)|\d{1,12}(?:[.,]\d\d?)?(?!\d)"
_AMOUNT = re.compile(
    rf"(?:\b(?P<code>[A-Z]{{1,3}}|Rs\.?) ?)?(?P<sign>[$€£¥₹])? ?(?<![\d.,/-])(?P<figures>{_FIGURES})"
    r"(?: ?(?P<times>[kKmM](?![a-z])|[千万]|[A-Za-zõ]{3,9}\b)\.?)? ?(?P<after>[$€£元円]|[A-Za-z]{3,5}\b)?"
)
_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR"}
_NUMBER = re.compile(
    r"""\b\d?[A-Z][A-Z\d]\d[ -]?[A-Z]{2}[ -]?\d{5,6}(?:-\d\d\w{0,2})?\b  # NIH: 5R01 GM123456-02
    |\b[A-Z]{2}/[A-Z]\d{5,6}[\dX]/\d\b  # UKRI: EP/X012345/1
    |\b[A-Z]{2,5}\ \d{3,4}/\d+-\d\b  # DFG: AB 1234/5-1
    |(?<![\w$€£¥.,/–-])(?=[\w–-]{0,16}\d{5}|[A-Z]\w{1,7}-\d\d-\w{1,4}-\w)[A-Z\d]{1,16}(?:[-–_/][A-Z\d]{1,12}){0,5}(?![\w%]|[,.]\d)
    |(?:(?<=\#)|(?<=No\.\ )|(?<=Nr\.\ ))(?=[\w/-]{0,12}\d{3})[\w/-]{4,30}""",
    re.VERBOSE,
)
_FUNDED_BY = re.compile(
    r"(?i:(?:funded|supported|sponsored|financed) by|funding from):? (?:the )?"
    r"(?=[A-Z])((?:[A-Z]\.|[^\t\n;,.()$€£]){2,80})"
)
_PHRASE_START = re.compile(r"(?:^|[\t\n“]|[,.:;)] )([A-Z][^\t\n,.:;()“”]*(?:[ #]|: ))$")
_PHRASE_END = re.compile(r"[ -][^\t\n,.:;()“”$€£]*\w(?= ?(?:[\t\n,.;()”]|$))")
_LAST_PERIOD = re.compile(r" \(\d{4} ?[-–] ?\w*\)$")
_ROLE_LABEL = re.compile(r"\b((?:Co-)?(?:PI|(?:Principal )?Investigator))s?: ?([^\t\n;)]{1,80})")
_FIELD = re.compile(r"(?:^|[\t\n;|(]|[.,] )([A-Z][\w /]{2,24}?) ?[:：][ \t]*((?:(?!, \w{4,8}:)[^\t\n;|])+)")


def read_grant(reading: Reading, owner: Name | None, dollar: str, month_first: bool | None) -> Funding | None:
    """The grant, or None where the entry says too little of one. `dollar` is what "$" stands for."""
    text = text_of(reading)
    pieces = [piece for line in text.split("\n")[:8] for piece in cut(Text(line[:600]))]
    labelled = {meaning("grants", label): value.strip(" .,") for label, value in reversed(_FIELD.findall(text))}
    amount, currency, amount_text = _amount(text, dollar)
    number = next((match[0] for match in _NUMBER.finditer(text) if match[0] not in amount_text), "")
    title, funder = value_of(reading, "title"), value_of(reading, "publisher")
    if reading.review is None:  # What the entry itself labels or quotes outweighs the network.
        title = labelled.get("title") or _title(reading, pieces)
        said = _FUNDED_BY.search(text)
        stated = re.split(r"\. (?<![A-Z]\. )| ?\(", labelled.get("funder") or (said[1] if said else ""))[0].strip()
        funder = (
            "" if _is_role(funder.removesuffix("s")) or funder == currency else _whole_funder(funder, title, pieces)
        )
        if not (funder and (not stated or funder in stated or funder.startswith(stated))):
            funder = giver(stated or _likeliest_funder(pieces, title))
    period = period_of(reading, month_first)
    if text.startswith("I ") or not (title or funder) or not (amount or number or (period and title)):
        return None
    return Funding(
        title=title.removesuffix(amount_text.strip()).strip('" .,'),
        funder=funder,
        number=number or (value if len(value := value_of(reading, "number")) > 3 else ""),
        role=_role(pieces, labelled.get("role", ""), text, owner),
        amount=amount,
        currency=currency,
        start=period.start if period else None,
        end=period.end if period else None,
        origins=origin_of(reading),
    )


def is_funded(text: str) -> bool:
    """Whether the account of a project names its funder, its sum or its investigators."""
    labelled = any(meaning("grants", label) == "funder" for label, _ in _FIELD.findall(text))
    return labelled or bool(_FUNDED_BY.search(text) or _ROLE_LABEL.search(text) or _amount(text, "USD")[1])


def _title(reading: Reading, pieces: Sequence[Piece]) -> str:
    """A long quotation, or else what is marked, with the rest of the phrases that it begins and ends in."""
    text, field = text_of(reading), field_of(reading, "title")
    title = value_of(reading, "title")
    quoted = [piece.text for piece in pieces if piece.kind is Is.QUOTATION and piece.text.count(" ") > 3]
    if quoted and quoted[0] not in title.strip("“”")[1:-1]:
        return quoted[0]
    if field is None or _is_role(title):
        phrases = (
            piece.text for piece in pieces if piece.kind in (Is.NAME, Is.SUBJECT, Is.PROSE) and not piece.bracketed
        )
        return next((phrase for phrase in phrases if field and phrase.count(" ") > 2), "")
    start, end = field.start, field.end
    if (before := _PHRASE_START.search(text, max(start - 200, 0), start)) and not any(
        before.start(1) < other.end <= start for other in reading.fields
    ):
        start = before.start(1)
    if (after := _PHRASE_END.match(text, end)) and not any(
        end <= other.start < after.end() for other in reading.fields
    ):
        end = after.end()
    return _LAST_PERIOD.sub("", stretch(text, start, end).rpartition("itle: ")[2])  # Without its label.


def _whole_funder(marked: str, title: str, pieces: Sequence[Piece]) -> str:
    """The name of the organisation of which a part is marked."""
    names = (giver(piece.text) for piece in pieces if piece.kind is Is.ORGANIZATION and piece.text.count(" ") < 9)
    whole = next((name for name in names if marked and marked in name and not is_prize(name)), marked)
    is_short = len(marked) > 7 and not any(map(str.isdigit, whole)) and not (title and title in whole)
    return (whole if is_short else marked).partition(" via ")[0]


def _likeliest_funder(pieces: Sequence[Piece], title: str) -> str:
    named = (piece.text for piece in pieces if piece.kind is Is.ORGANIZATION and piece.text not in title)
    return next(named, "")


def _is_role(text: str) -> bool:
    return meaning("awards", text) == "grant-role"


def _amount(text: str, dollar: str) -> tuple[str, str, str]:
    """The first sum of money as a plain number, its currency, and the text that it was read from."""
    for match in _AMOUNT.finditer(text):
        code, times, after = (meaning("money", match[name] or "") for name in ("code", "times", "after"))
        if not match["sign"] and len(match["code"] or "") < 3 and match["code"] != "Rs":
            code = ""  # "A" and "US" name a currency only before "$".
        named = next(
            (word.upper() for word in (code, times, after if times or not match["times"] else "") if len(word) == 3), ""
        )
        sign = match["sign"] or (match["after"] if match["after"] in ("$", "€", "£") else "")
        is_round = times in ("3", "6") and not text[match.end("times") :].partition("\n")[0].strip(" .,;)")
        if not (named or sign or is_round):  # "85k" at the end of a line is a sum too.
            continue
        whole, decimals = re.fullmatch(r"(.*?)(?:[.,](\d\d?))?", match["figures"]).groups()  # type: ignore[union-attr]
        value = Decimal(f"{re.sub('[^0-9]', '', whole) or 0}.{decimals or 0}").scaleb(
            int(times) if times.isdigit() else 0
        )
        return f"{value.normalize():f}", named or (dollar if sign == "$" else _SIGNS.get(sign, "")), match[0]
    return "", "", ""


def _role(pieces: Sequence[Piece], labelled: str, text: str, owner: Name | None) -> str:
    """The owner's part, and not that of a colleague: "PI: J. Lind", "Jon Lind (PI)"."""
    if labelled:
        return re.split(r"[,(]|\. ", labelled)[0].strip()
    family = owner.family if owner and owner.family else "\0"
    for label, names in _ROLE_LABEL.findall(text):
        if family in names:
            return str(label)
    for before, piece, after in zip([None, *pieces], pieces, [*pieces[1:], None], strict=False):
        is_label = after is not None and ":" in after.before and after.kind is Is.NAME and len(after.text) < 30
        of_another = piece.bracketed and before and _is_person(before) and family not in before.text
        if _is_role(piece.text) and not is_label and not of_another:
            return piece.text.rstrip(".")
    return ""


def _is_person(piece: Piece) -> bool:
    return piece.kind is Is.NAME and " " in piece.text and not any(map(str.isdigit, piece.text))
