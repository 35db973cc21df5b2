"""A field's stretch of words as a value: with its own brackets, signs and inner styles, but not the list's."""

import re

from cvformat.extract.fields.reading import Field
from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.models.words import SOFT_BREAK
from cvformat.model import Span, Style, Text
from cvformat.normalize.names import is_cjk

_CLOSING = dict(zip("([{“‘«（《「『〈【", ")]}”’»）》」』〉】", strict=True))
_OPENING = {right: left for left, right in _CLOSING.items()}
_KEPT_STYLES = Style.ITALIC | Style.SUBSCRIPT | Style.SUPERSCRIPT
_LAST_SIGNS = re.compile(r"(?:[?!？！%°\u0300-\u036f\u0900-\u0e4f]|\+\+?(?!\w)|[²³⁺⁻₀-₉]|\.\.\.|…|(?<=\.[A-Z])\.)*")
_BREAKS = str.maketrans("\n\r\t", "   ")


def plain_value(text: Text, field: Field) -> str:
    start, end = _widened(text, field)
    end += text.plain[end : end + 2] in (".)", ".,") and text.plain[end - 2 : end].isalpha()  # "29(Suppl.)"
    return _unwrapped(Text(text.plain[start:end])).plain


def rich_value(text: Text, field: Field) -> Text:
    start, end = _widened(text, field)
    if (
        text.plain[end : end + 1] == "."
        and field.name == "venue"
        and (text.plain[end + 1 : end + 2] == "," or _ends_abbreviated(text.plain[start:end]))
    ):
        end += 1
    value = text[start:end]
    if field.name == "title" and value.plain.endswith((".”", ",”")):  # The stop is the list's: Being “moss wise.”
        value = value[:-2] + "”"
    return _inner_styles(_unwrapped(value))


def _widened(text: Text, field: Field) -> tuple[int, int]:
    """The stretch with the signs that belong to it: a last "?", and the partner of each bracket or quotation mark."""
    plain, start, end = text.plain, field.start, field.end
    for span in text.spans:
        if span.tex or span.style & Style.SUBSCRIPT:  # A formula is whole.
            start = span.start if span.start < start < span.end else start
            end = span.end if span.start <= end < span.end else end
    for _ in range(3):
        if field.name in ("title", "venue") and (signs := _LAST_SIGNS.match(plain, end)):
            end = signs.end()
        stop = plain[end : end + 1] in (".", ",")  # Being “moss wise.”
        if not _is_open(plain[start:end], plain[end + stop : end + stop + 1]):
            break
        end += 1 + stop
    while start and (plain[start - 1] in "¿¡" or _closes(plain[start:end], plain[start - 1], plain[end : end + 3])):
        start -= 1
    return start - (field.name == "title" and plain[start - 1 : start + 1].startswith("#")), end


def _is_open(value: str, sign: str) -> bool:
    """Whether the sign closes something that the value opens."""
    if sign == '"':
        return sum(map(value.count, '"“”„')) % 2 == 1
    if sign == "'":
        return " '" in value and "' " not in value
    if sign in "”“" and "„" in value:
        return sum(map(value.count, "“”„")) % 2 == 1
    return sign in _OPENING and value.count(_OPENING[sign]) > value.count(sign)


def _closes(value: str, sign: str, after: str) -> bool:
    """Whether the value closes something that the sign opens: “Moss”: a history."""
    if sign == '"':
        return value.count('"') % 2 == 1 and not value.partition('"')[0].endswith(" ")
    if sign in "‘'":  # Unless it is the whole value that is quoted, and holds a plural's apostrophe.
        return (
            after[:2].strip(".,")[:1] not in ("’", "'")
            and bool(re.match(r"[^‘']*?\w[?!,.]?[’'](?!\w)", value))
            and "‘" not in value[:1]
        )
    return sign in _CLOSING and value.count(_CLOSING[sign]) > value.count(sign)


def _unwrapped(value: Text) -> Text:
    """On one line. Chinese and Japanese have no space where a line was wrapped."""
    plain = value.plain
    if not plain.isascii():
        for match in reversed(list(re.finditer(f"(?<=.){SOFT_BREAK}(?=.)", plain))):
            if (
                is_cjk(pair := plain[match.start() - 1].replace("，", "、") + plain[match.end()])
                and max(pair) < "\uac00"
            ):
                value = value[: match.start()] + value[match.end() :]
    return Text(value.plain.translate(_BREAKS), value.spans)


def _ends_abbreviated(name: str) -> bool:
    """Whether the full stop after a name such as "J. Am. Chem. Soc" is its own."""
    last = name.split()[-1]
    short = last.istitle() and last.isalpha() and 1 < len(last) < 9
    return "." in name and short and (lexicon().abbreviates(key(last)) or not lexicon().uses(key(last)) & Use.TITLE)


def _inner_styles(value: Text) -> Text:
    """With only the styles that set words off from the rest: in an italic title, the upright ones."""
    if not value.spans:
        return value
    runs = list(value.runs())
    ends = any(span.style & Style.ITALIC for _, span in (runs[0], runs[-1])) and not value.plain.startswith("Review")
    italic = ends and 2 * sum(len(run) for run, span in runs if span.style & Style.ITALIC) > len(value)
    spans = []
    for run, span in runs:
        flips = italic and bool(span.style & Style.ITALIC or re.search(r"\w\w", run))
        style = span.style ^ Style.ITALIC if flips else span.style
        spans.append(Span(span.start, span.end, style & _KEPT_STYLES, tex=span.tex))
    return Text(value.plain, tuple(spans))
