"""Grants: title, funder, number, role, amount and dates."""

import re
from collections.abc import Sequence
from decimal import Decimal

from cvformat.extract.person.kinds import Is
from cvformat.extract.person.organizations import giver
from cvformat.extract.person.pieces import Piece, best_period
from cvformat.extract.person.posts import origin_of
from cvformat.extract.person.rows import Row
from cvformat.extract.person.words import meaning, terms
from cvformat.model import Funding, Name, Style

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
    |(?<![\w$€£¥.,/-])(?=[\w-]{0,16}\d{5}|[A-Z]\w{1,7}-\d\d-\w{1,4}-\w)[A-Z\d]{1,16}(?:[-_/][A-Z\d]{1,12}){0,5}(?![\w%]|[,.]\d)
    |(?:(?<=\#)|(?<=No\.\ )|(?<=Nr\.\ ))(?=[\w/-]{0,12}\d{3})[\w/-]{4,30}""",
    re.VERBOSE,
)
_FUNDED_BY = re.compile(
    r"(?i:funded|supported|sponsored|financed) by:? (?:the )?(?=[A-Z])((?:[A-Z]\.|[^\t\n;,.()]){2,80})"
)
_ROLE_LABEL = re.compile(r"\b((?:Co-)?(?:PI|(?:Principal )?Investigator))s?: ?([^\t\n;)]{1,80})")
_NOT_WORDS = (Is.DATE, Is.ADVISOR, Is.REMARK, Is.OTHER, Is.PLACE)
_FIELD = re.compile(r"(?:^|[\t\n;|(]|[.,] )([A-Z][\w /]{2,24}?) ?[:：][ \t]*((?:(?!, \w{4,8}:)[^\t\n;|])+)")


def read_grant(rows: Sequence[Row], owner: Name | None, dollar: str) -> Funding | None:
    """The grant, or None where the rows give no title or too little beside it. `dollar` is what "$" stands for."""
    text = "\n".join(row.line.text.plain[:600] for row in rows)
    pieces = [piece for row in rows for piece in row.pieces]
    labelled = {meaning("grants", label): value.strip(" .") for label, value in reversed(_FIELD.findall(text))}
    amount, currency, amount_text = _amount(text, dollar)
    number = next((match[0] for match in _NUMBER.finditer(text) if match[0] not in amount_text), "")
    title = labelled.get("title") or _marked_title(rows, pieces)
    told = [piece for piece in pieces if not meaning("grants", piece.text) and piece.text != labelled.get("role")]
    free = [piece for piece in told if not title or piece.text not in title]
    source = max(free, key=_funder_rank, default=None)
    named = source.text.replace(number, "") if source and _funder_rank(source) else ""
    title = title or _longest_title([piece for piece in free if piece is not source or not named]) or named
    named = named or _before_title(pieces)
    said = _FUNDED_BY.search(text)
    funder = _funder(labelled.get("funder") or (said[1] if said else named))
    period = best_period(pieces)
    if not title or title == funder or text.startswith("I ") or not (amount or number or (funder and period)):
        return None
    return Funding(
        title=title.strip('"“” .,'),
        funder=funder,
        number=number,
        role=_role(pieces, labelled.get("role", ""), text, owner),
        amount=amount,
        currency=currency,
        start=period.start if period else None,
        end=period.end if period else None,
        origins=origin_of(rows),
    )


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
        if not (named or sign):
            continue
        whole, decimals = re.fullmatch(r"(.*?)(?:[.,](\d\d?))?", match["figures"]).groups()  # type: ignore[union-attr]
        value = Decimal(f"{re.sub('[^0-9]', '', whole) or 0}.{decimals or 0}").scaleb(
            int(times) if times.isdigit() else 0
        )
        return f"{value.normalize():f}", named or (dollar if sign == "$" else _SIGNS.get(sign, "")), match[0]
    return "", "", ""


def _marked_title(rows: Sequence[Row], pieces: Sequence[Piece]) -> str:
    """The title where quotes, a label or the type set it off."""
    for piece in pieces:
        if piece.kind in (Is.QUOTATION, Is.THESIS) and len(piece.text) > 8:
            return piece.text
    for style in (Style.ITALIC, Style.BOLD):
        for run, span in (pair for row in rows[:3] for pair in row.line.text.runs()):
            said = {phrase.meaning for phrase in terms(run[:300])}
            if (
                span.style & style
                and len(run.split()) > 3
                and not said & {"funder", "org", "university"}
                and not _is_role(run)
                and "PI" not in run.replace("API", "")
            ):
                return run.partition("\t")[0].strip()
    return ""


def _funder_rank(piece: Piece) -> int:
    """How likely the piece names the funder; 0 where it cannot."""
    if piece.kind in (*_NOT_WORDS, Is.PROSE) or len(piece.text.split()) > 14 or _is_role(piece.text):
        return 0
    words = piece.words
    if words & {"funder", "known-org", "company"} or (
        "org" in words and (piece.kind is Is.ORGANIZATION or piece.is_prize)
    ):
        return 4 - piece.bracketed
    if "university" in words:
        return 2
    return int(piece.kind is Is.UNIT or bool(re.fullmatch(r"[A-Z]{3,8}", piece.text) and not piece.bracketed))


def _before_title(pieces: Sequence[Piece]) -> str:
    """A funder that no list has, between the owner's role and a quoted title: 'PI, Fernworks, "Moss"'."""
    for index, piece in enumerate(pieces[1:-1], 1):
        if piece.kind is Is.NAME and pieces[index + 1].kind is Is.QUOTATION and piece.before.endswith(", "):
            return piece.text if _is_role(pieces[0].text) and not piece.bracketed else ""
    return ""


def _funder(text: str) -> str:
    """The funder's name, out of "Travel Grant from the Moss Society via Brell ($500)"."""
    text = re.split(r" ?[($€£#]| via | through ", re.split(r" (?:from|by)(?: the)? ", " " + text)[-1])[0]
    return giver(re.sub(r"\b[A-Z]\d\d\b/?", "", text).strip(' -/“”"'))


def _longest_title(pieces: Sequence[Piece]) -> str:
    """The longest run of words, taking a colon or a comma before a word in lower case as part of a title."""
    runs: list[str] = []
    joins = False
    for piece in pieces:
        is_body = piece.kind in (Is.ORGANIZATION, Is.UNIT) and len(piece.text) < 50 and not piece.is_prize
        is_words = piece.kind not in _NOT_WORDS and not piece.bracketed and not is_body
        if not is_words or _is_role(piece.text) or re.search(r"[$€£]|\d{4}", piece.text):
            joins = False
        elif joins and (piece.before.strip() == ":" or (piece.before.strip() == "," and piece.text[:1].islower())):
            runs[-1] += piece.before + piece.text
        else:
            runs.append(piece.text)
            joins = True
    titles = [run for run in runs[:6] if len(run.split()) > 2 or (len(run) > 6 and not run.isascii())]
    return next((title for title in titles if len(title) > 30), max(titles, key=len, default=""))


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
