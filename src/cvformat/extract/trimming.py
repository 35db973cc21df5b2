"""A tagged title or venue, without the list's punctuation and look, but with its own brackets and inner styles."""

import re

from cvformat.extract.lexicon import Use, key, lexicon
from cvformat.extract.tagger import Field, Tagged
from cvformat.extract.tokens import MARKS
from cvformat.model import Span, Style, Text

EDGES = f" \\,;:\n\t|·•–—-，。：；{MARKS}"
_PAIRS = {"(": ")", "[": "]", "“": "”", "‘": "’", "«": "»", "（": "）", "《": "》", "「": "」"}
_OPENING = {right: left for left, right in _PAIRS.items()}
_QUOTES = '"“”„'
_KEPT_STYLES = Style.ITALIC | Style.SUBSCRIPT | Style.SUPERSCRIPT
_KIND = (
    r"[(\[](?i:oral|spotlight|highlight|poster|(?:working|job market|invited|short|full) paper|preprint|main conference"
    r"|(?:under|in) review|submitted|accepted|forthcoming|in press|in prep(?:aration|\.)?|new!?"
    r"|(?:book )?chapter|(?:[\w-]+ ){0,2}report(?=\])"
    r"|to appear|book review|in (?:Chinese|Japanese|Korean|German|French|Spanish|Portuguese|Russian))[)\]]"
)
_LABEL = re.compile(
    rf"^(?:Chapter [\d.]+ ?[-–:]|(?:[A-Z][\w.’']{{1,12}} )?(?:[Tt]hesis|[Dd]issertation):"
    rf"|{_KIND}:?|(?:19|20)\d\d[a-z]:|[^\s(\[]{{0,10}}[)\]]\.?|\.) "
    rf"| (?:{_KIND}|\[[DPR]\])\.?$"  # The letters are GB/T 7714's kinds of work.
)
_REST_OF_FORMULA = re.compile(r"^(?:(?:[A-Z][a-z]?[\dx.+-]*)+(?<![.+-])(?!\w))?")
_OWN_STOP = re.compile(r"(?:\b\w\.){2}$|\.\.$")  # "in the U.S.", "If..."


def title_text(tagged: Tagged, found: list[Field]) -> tuple[Text, str]:
    """The title, and the label before or after it, such as "(Accepted)"."""
    value, _ = _joined(tagged, found)
    if label := _LABEL.search(value.plain):
        value = value[: label.start()] + value[label.end() :]
    return _inner_styles(_bare(value)), label[0].strip() if label else ""


def venue_text(tagged: Tagged, found: list[Field]) -> Text:
    value, end = _joined(tagged, found)
    stop = value.plain.endswith(".") or tagged.text.plain[end : end + 1] == "."
    value = _bare(value[2:] if value.plain[:2] in ("] ", ") ", ". ") else value)
    return _inner_styles(value + "." if stop and _ends_abbreviated(value.plain) else value)


def _bare(value: Text) -> Text:
    return _without_stop(_unquoted(_without_stop(value)))


def _joined(tagged: Tagged, found: list[Field]) -> tuple[Text, int]:
    """The first of these fields, with those that follow it after nothing but punctuation, and where they end."""
    text, start, end = tagged.text, found[0].start, found[0].end
    for field in found[1:]:
        if re.search(r"[^\W_]|[\n\t]", text.plain[end : field.start]):
            break
        end = field.end
    start, end = _widened(text, start, end)
    for item in reversed(tagged.tokens.found):
        if start < item.start < end and item.kind != "url" and not text.plain[item.end : end].strip(" .,)]"):
            end = len(text.plain[: item.start].rstrip(" ([,"))
    value = text[start + (text.plain[start] == "°") : end].strip(EDGES)
    if text.plain[end : end + 2] in (".”", ",”") and _closes(value.plain[1:], "”"):  # Being “moss wise.”
        value += "”"
    return value, end


def _widened(text: Text, start: int, end: int) -> tuple[int, int]:
    plain = text.plain
    for _ in range(4):
        if end < len(plain) and (plain[end] in "?!" or _closes(plain[start:end], plain[end])):
            end += 1
    if start and plain[start - 1] in _PAIRS and _closes_early(plain[start:end], plain[start - 1]):
        start -= 1
    for span in text.spans:  # Subscripts are no tokens, but belong to the word that they touch.
        if span.style & (Style.SUBSCRIPT | Style.SUPERSCRIPT) and any(map(str.isalnum, plain[span.start : span.end])):
            start = span.start if span.end == start and span.start else start
            if span.start == end and (span.tex or span.style & Style.SUBSCRIPT):
                end = span.end + len(_REST_OF_FORMULA.findall(plain[span.end : span.end + 30])[0])
    return start, end


def _closes(value: str, char: str) -> bool:
    if char == '"':
        return value.count('"') % 2 == 1
    return char in _OPENING and value.count(_OPENING[char]) > value.count(char)


def _closes_early(value: str, opening: str) -> bool:
    """Whether a bracket or quotation that opens just before the value closes within it: “Moss”: a history."""
    close = value.find(_PAIRS[opening])
    return opening != "‘" and 0 < close < len(value) - 3 and opening not in value[:close]


def _without_stop(value: Text) -> Text:
    return value[:-1].strip(EDGES) if value.plain.endswith(".") and not _OWN_STOP.search(value.plain[-6:]) else value


def _unquoted(value: Text) -> Text:
    plain = value.plain
    if len(plain) < 3:
        return value
    if plain[0] in "‘«《「" and plain[0] not in plain[1:] and _PAIRS[plain[0]] == plain[-1]:
        return value[1:-1].strip(EDGES)
    if re.search(f"[{_QUOTES}]", plain[1:-1]) or not (plain[0] in _QUOTES or plain[-1] in _QUOTES):
        return value
    return value.strip(_QUOTES).strip(EDGES)


def _ends_abbreviated(name: str) -> bool:
    """Whether the full stop after a name such as "J. Am. Chem. Soc" is its own."""
    last = name.rpartition(" ")[2]
    return (
        ". " in name
        and last.istitle()
        and last.isalpha()
        and 1 < len(last) < 9
        and not lexicon().uses(key(last)) & Use.TITLE
    )


def _inner_styles(value: Text) -> Text:
    """On one line, with the styles that set words off from the rest: in an italic title, the upright ones."""
    plain = value.plain.replace("\n", " ").replace("\t", " ")
    if not value.spans:
        return Text(plain)
    runs = list(value.runs())
    italic = 2 * sum(len(run) for run, span in runs if span.style & Style.ITALIC) > len(plain)
    spans = []
    for run, span in runs:
        flips = italic and bool(span.style & Style.ITALIC or re.search(r"\w\w", run))
        style = span.style ^ Style.ITALIC if flips else span.style
        spans.append(Span(span.start, span.end, style & _KEPT_STYLES, tex=span.tex))
    return Text(plain, tuple(spans))
