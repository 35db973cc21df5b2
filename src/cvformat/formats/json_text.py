"""JSON text to data, with errors that give the line, and back."""

import json
import re
import unicodedata
from typing import Any

from cvformat.markup.nesting import depth
from cvformat.model import CvformatError
from cvformat.source import Source

MAX_JSON_DEPTH = 100

_ESCAPES = re.compile(r"\\(?:ud[89ab]\w\w\\ud[c-f]\w\w|(ud[89a-f]\w\w)|.)", re.IGNORECASE)
_SURROGATE = re.compile(r"\\ud[89a-f]", re.IGNORECASE)
_LAST_COMMA = re.compile(r",\s*+[\]}]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def parse_json(source: Source) -> Any:
    text = source.text
    if _SURROGATE.search(text):  # JSON can spell half a character, which no encoding can write.
        text = _ESCAPES.sub(lambda match: "\ufffd" if match[1] else match[0], text)
    too_deep = CvformatError(
        "limit", f"the JSON is nested more than {MAX_JSON_DEPTH} deep", source.at(), "give a bibliography"
    )
    try:
        data = json.loads(text, strict=False, parse_constant=str, parse_int=_integer, parse_float=_decimal)
    except json.JSONDecodeError as error:
        message = f"this is not JSON: {error.msg.removesuffix(' at').lower()} at column {error.colno}"
        raise CvformatError("bad-json", message, source.at(error.lineno), _hint(text, error.pos)) from None
    except RecursionError:
        raise too_deep from None
    if depth(data) > MAX_JSON_DEPTH:
        raise too_deep
    return data


def keep_decomposed(text: str) -> str:
    """JSON text with escapes for the characters that reading, which composes accents, would change."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return _NOT_ASCII.sub(lambda match: json.dumps(match[0])[1:-1], text)


def _hint(text: str, position: int) -> str:
    # From Python 3.13 on, the error is at the comma and not at the bracket.
    if _LAST_COMMA.match(text, position if text.startswith(",", position) else len(text[:position].rstrip()) - 1):
        return "remove the comma after the last value"
    if text.startswith(("//", "/*", "#"), position):
        return "remove the comment"
    if text.startswith("```", position):
        return "remove the Markdown fence around it"
    if text.startswith(("“", "”", "'"), position):
        return "use straight double quotation marks"
    return "correct it or export it again"


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 20 else digits


def _decimal(digits: str) -> int | float | str:
    """Spreadsheets and data frames write the year 2014 as 2014.0."""
    number = float(digits)
    return digits if abs(number) >= 1e15 else int(number) if number.is_integer() else number
