"""The kinds of value that a field holds: text, addresses, lists and annotations, each in both directions."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from html import unescape
from html.entities import html5
from pathlib import Path

from cvformat.markup import html, latex, mathml
from cvformat.markup.latex.braces import is_balanced, is_one_group, split_outside_braces
from cvformat.markup.latex.symbols import STYLE_OPENERS
from cvformat.model import Span, Style, Text

_PLAIN = re.compile(r"(?! )[^\\{}$~`&<\t-\r]*+(?<! )")
_LESS = r"<|\{\\textless\}|\$\\less\$|\$<\$|\\textless |\\ensuremath\{<\}"
_GREATER = r">|\{\\textgreater\}|\$\\greater\$|\$>\$|\\textgreater\b(?!\{) ?|\\ensuremath\{>\}"
_HTML_TAG = re.compile(
    rf"(?:{_LESS})(/?)(?:jats:)?((?i:{'|'.join(html.TAG_STYLES)})|mml:\w++)(/|\s[\w:]++=[^<>]{{1,200}}?)?(?:{_GREATER})"
)
_ENTITY = re.compile(
    r"(?:\{\\&\}|\\?&)(?:([A-Za-z]{2,10}\d{0,2})|(?:\{\\#\}|\\?#)(x[0-9A-Fa-f]{2,5}|\d{2,6}))(?:;|\$\\mathsemicolon\$)"
)
_ENTITY_AS_TEXT = re.compile(r"\\&(?=(?:\\#)?\w+;)")
# Zotero reads a subscript or superscript only as a formula, in the form that it writes itself.
_SCRIPT_COMMAND = re.compile(r"\\textsu(b|per)script\{((?:[^{}$]|\{[^{}$]*+\})*+)\}")
_SCRIPT_FORMULA = re.compile(r"\$([_^])\{\\textrm\{((?:[^{}$]|\{[^{}$]*+\})*+)\}\}\$")
_PARAGRAPH = re.compile(r"\n[ \t]*+\n\s*+")
_ADDRESS_WRAPPER = re.compile(r"\\(?:url|path|doi|nolinkurl)\s*\{(.*)\}\.?|\\href\s*\{([^{}]*)\}.*", re.DOTALL)
_ADDRESS_ESCAPE = re.compile(r"\{\\([_&%#$])\}|\\\\?([_&%#$])|\{([_~])\}")
_ADDRESS_COMMANDS = {
    "": re.compile(r"\$\\backslash\$(?=\{?\\?[_&%#])|\\-|%\n\s*+"),  # Escaped twice, or made ready for a line break.
    "--": re.compile(r"\{\\textendash\}|\\textendash(?:\{\}| )?"),
    "~": re.compile(r"\{\\textasciitilde\}|\\textasciitilde(?:\{\}| )?|\{\\~\{\}\}|\\~(?:\{\})?|\$\\sim\$"),
    "_": re.compile(r"\{\\textunderscore\}|\\textunderscore(?:\{\}| )?"),
    "<": re.compile(r"\{\\textless\}|\\textless(?:\{\}| )?|\$<\$"),
    ">": re.compile(r"\{\\textgreater\}|\\textgreater(?:\{\}| )?|\$>\$"),
}
_UNSAFE_IN_ADDRESS = re.compile(r"[{}\\\n]")
_COMMA, _SEMICOLON = re.compile(r"(?<!\\),"), re.compile(r"(?<!\\);")
_ANNOTATION = re.compile(r"\s*+(\d{1,6})\s*+=(.*)", re.DOTALL)
_WORD = re.compile(r"[^\W_]++(?:[-'’.+][^\W_]++)*+")


def is_plain(tex: str) -> bool:
    """Whether a field is its own text: it has no markup of LaTeX or HTML, and no space to fold."""
    return tex.isalnum() or bool(_PLAIN.fullmatch(tex) and "--" not in tex and "''" not in tex and "  " not in tex)


def read_text(tex: str) -> Text:
    """The text of a field, without the braces around all of it and the HTML that some exporters leave in it."""
    if is_plain(tex):
        return Text(tex)
    if tex[:1] == "{" and is_one_group(tex) and not tex.startswith("{\\") and " " in tex and not tex.islower():
        tex = tex[1:-1]
    if "/" in tex and _HTML_TAG.search(tex):
        converted = _HTML_TAG.sub(_tag_as_latex, mathml.flatten(_HTML_TAG.sub(r"<\1\2\3>", tex)))
        tex = converted if is_balanced(converted) else tex
    if "\\textrm" in tex:
        tex = _SCRIPT_FORMULA.sub(lambda m: f"\\textsu{'b' if m[1] == '_' else 'per'}script{{{m[2]}}}", tex)
    return latex.decode(without_entities(tex))


def _tag_as_latex(tag: re.Match[str]) -> str:
    return "}" if tag[1] else STYLE_OPENERS[html.tag_style(tag[2], tag[3] or "")]


def without_entities(tex: str) -> str:
    return unicodedata.normalize("NFC", _ENTITY.sub(_entity_as_latex, tex)) if "&" in tex else tex


def _entity_as_latex(entity: re.Match[str]) -> str:
    char = unescape(f"&#{entity[2]};") if entity[2] else html5.get(f"{entity[1]};")
    return entity[0] if char is None else latex.encode(Text(char))


def write_text(text: Text | str) -> str:
    if not text or (isinstance(text, str) and text.isalnum()):
        return str(text)
    tex = latex.encode(text if isinstance(text, Text) else Text(text))
    if "script{" in tex and isinstance(text, Text) and not any("script{" in span.tex for span in text.spans):
        tex = _SCRIPT_COMMAND.sub(lambda m: f"${'_' if m[1] == 'b' else '^'}{{\\textrm{{{m[2]}}}}}$", tex)
    return _ENTITY_AS_TEXT.sub(r"\\&{}", tex) if ";" in tex else tex


def read_paragraphs(tex: str) -> Text:
    if "\n" not in tex or not _PARAGRAPH.search(tex):
        return read_text(tex)
    paragraphs = map(read_text, _PARAGRAPH.split(tex[1:-1] if is_one_group(tex) and "{{" not in tex[:2] else tex))
    return Text.join(filter(None, paragraphs), "\n")


def write_paragraphs(text: Text) -> str:
    return "\n\n".join(write_text(text[line.start() : line.end()]) for line in re.finditer(r"[^\n]+", text.plain))


def protect_capitals(title: Text) -> Text:
    """The title with its case kept wherever a style would lower a capital.

    A title in title case that has braces already was protected by its writer, who chose what a style may lower.
    """
    kept = bytearray(len(title))
    for span in title.spans:
        if span.tex or span.style & Style.KEEP_CASE:
            kept[span.start : span.end] = b"\1" * (span.end - span.start)
    words = list(_WORD.finditer(title.plain))
    long_words = [word[0] for word in words[1:] if len(word[0]) > 4]
    chosen = any(span.style & Style.KEEP_CASE and not span.tex for span in title.spans)
    lowerable = chosen and len(long_words) > 1 and not any(word.islower() for word in long_words)
    covered, end = bytearray(len(title)), 0
    for word in words:
        if word[0].islower() or not any(
            char.isupper() and not kept[index] and index and not (lowerable and _starts_word(title.plain, index))
            for index, char in enumerate(word[0], word.start())
        ):
            continue
        start = end if end and title.plain[end : word.start()] == " " else word.start()  # Neighbours share braces.
        end = word.end()
        covered[start:end] = b"\1" * (end - start)
    return _with_kept_case(title, covered) if end else title


def _starts_word(text: str, index: int) -> bool:
    return not text[index - 1].isalnum() and text[index + 1 : index + 2].islower()


def _with_kept_case(text: Text, covered: bytearray) -> Text:
    spans: list[Span] = []
    for _, span in text.runs():
        if span.tex:
            spans.append(span)
            continue
        for piece in re.finditer(b"\0+|\1+", covered[span.start : span.end]):
            style = span.style | Style.KEEP_CASE if piece[0][0] else span.style
            spans.append(span._replace(start=span.start + piece.start(), end=span.start + piece.end(), style=style))
    return Text(text.plain, tuple(spans))


def read_address(tex: str) -> str:
    """A URL or DOI. It is not LaTeX, but exporters escape it as if it were."""
    if is_one_group(tex) or (tex.startswith("<") and tex.endswith(">")):
        tex = tex[1:-1].strip()
    if "\\" not in tex and "{" not in tex and "$" not in tex and "\n" not in tex:
        return tex
    if wrapped := _ADDRESS_WRAPPER.fullmatch(tex):
        tex = (wrapped[1] or wrapped[2] or "").strip()
    for char, command in _ADDRESS_COMMANDS.items():
        tex = command.sub(char, tex)
    return _ADDRESS_ESCAPE.sub(lambda match: match[1] or match[2] or match[3], tex)


def write_address(address: str) -> str:
    return _UNSAFE_IN_ADDRESS.sub(lambda match: f"%{ord(match[0]):02X}", address).strip()


def read_list(tex: str, *, commas: bool = False) -> tuple[str, ...]:
    """The items between semicolons or, with `commas` and where there are no semicolons, between commas."""
    if is_one_group(tex) and not tex.startswith(("{\\", "{{}")):
        tex = tex[1:-1]
    items = split_outside_braces(tex, _SEMICOLON)
    if commas and len(items) == 1:
        items = split_outside_braces(tex, _COMMA)
    return tuple(filter(None, (latex.decode(item).plain for item in items)))


def write_list(items: Iterable[str], *, commas: bool = False) -> str:
    texts = (latex.encode(Text(item)) for item in items)
    return (", " if commas else "; ").join(re.sub(r"(?<!\\)[;,]" if commas else ";", r"{\g<0>}", tex) for tex in texts)


def read_annotations(tex: str, count: int) -> dict[int, str] | None:
    """BibLaTeX's "1=first; 3=senior" by index from 0, or None if it says anything else of a list of `count` names."""
    matches = [_ANNOTATION.fullmatch(part) for part in split_outside_braces(tex, _SEMICOLON) if part.strip()]
    annotations = {int(match[1]) - 1: match[2].strip() for match in matches if match and 0 < int(match[1]) <= count}
    return annotations if len(annotations) == len(matches) else None


def write_annotations(values: Iterable[str]) -> str:
    return "; ".join(f"{number}={value}" for number, value in enumerate(values, 1) if value)


@cache
def ads_journals() -> dict[str, str]:
    """The journal that each of the commands of ADS stands for."""
    lines = Path(__file__).with_name("ads_journals.txt").read_text("utf-8").splitlines()
    return {f"\\{name}": journal for name, _, journal in (line.partition(" ") for line in lines if line[0] != "#")}
