"""The settings at the top of a site generator's page: YAML, TOML, or the blocks of Pelican and pandoc."""

import re
from collections.abc import Iterator
from typing import Any

from cvformat.model import CvformatError, Report
from cvformat.source import Source

_FRONT_MATTER = re.compile(
    r"\A\s*(?P<fence>---|\+\+\+)[ \t]*\n(?P<body>(?:.*\n)*?)(?:(?P=fence)-*|\.\.\.)[ \t]*(?:\n|\Z)"
)
_PELICAN = re.compile(
    r"(?i)\A(?P<body>title:.*\n(?:\w+:.*\n){0,9}?(?:slug|category|template|save_as):.*\n(?:\w+:.*\n)*)"
)
_TITLE_BLOCK = re.compile(r"\A% (?P<title>.*)\n% (?P<author>.*)\n(?:%.*\n)?")  # Pandoc's.
_SETTING = re.compile(r"(?m)^(?:# ?(?=[a-z]))?[\w-]+ ?[:=]")
_TEX_SPACING = re.compile(r"\\[vh]space\*?\{[^{}]*\}|\\[a-zA-Z]+|[*{}]")
_CV_OF = re.compile(r"(?i)(?:the )?((?:curriculum vitae|cv) of .+)")
_TEXT_KEY = re.compile(r"[ -]*text: *([|>])?")


def split_front_matter(source: Source, report: Report) -> tuple[dict[str, Any], str]:
    """A page's settings, and its text with empty lines in their place."""
    text = source.text
    match = _TITLE_BLOCK.match(text) or _FRONT_MATTER.match(text) or _PELICAN.match(text)
    if not match or (match.re is _FRONT_MATTER and match["body"].strip() and not _SETTING.search(match["body"])):
        return {}, text
    try:
        settings = _settings(match, source)
    except CvformatError as error:
        cause = error.diagnostic
        report.warn("bad-front-matter", f"the front matter is not read: {cause.message}", cause.at, cause.hint)
        settings = {}
    return settings, "\n" * match[0].count("\n") + text[match.end() :]


def front_matter_data(source: Source) -> dict[str, Any]:
    """A page's settings; none where they cannot be read, which the page's reader reports."""
    return split_front_matter(source, Report())[0]


def _settings(match: re.Match[str], source: Source) -> dict[str, Any]:
    if match.re is _TITLE_BLOCK:
        return match.groupdict()
    if match.re is _PELICAN:
        return dict(line.partition(":")[::2] for line in match["body"].splitlines())
    body = "\n" * match.string.count("\n", 0, match.start("body")) + match["body"]
    if match["fence"] == "+++":
        import tomllib

        try:
            return tomllib.loads(body)
        except (ValueError, RecursionError) as error:
            raise CvformatError("bad-toml", f"this is not TOML: {error}", source.at(), "correct it") from None
    from cvformat.markup.yaml_data import parse_yaml

    return next((data for data in parse_yaml(body, source) if isinstance(data, dict)), {})


def title_and_author(settings: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """What the settings give of a `Document`'s `meta`."""
    for key, value in settings.items():
        value = value[0] if isinstance(value, list) and value else value
        value = value.get("name") if isinstance(value, dict) else value
        text = " ".join(_TEX_SPACING.sub(" ", value).split()) if isinstance(value, str) else ""
        if text and key.lower() in ("title", "author", "name"):
            yield "title" if key.lower() == "title" else "author", text
        elif key.lower() in ("description", "subtitle") and (whose := _CV_OF.match(text)):
            yield "title", whose[1]


def with_text_blocks(settings: dict[str, Any], text: str, source: Source) -> str:
    """A page's text with the Markdown that Hugo Blox keeps in its settings, each block where its source is."""
    lines, written = text.split("\n"), source.text.split("\n")
    for block in _text_blocks(settings):
        keys = ((at, _TEXT_KEY.match(written[at])) for at in range(block.line - 1, len(written)))
        at, key = next(((at, key) for at, key in keys if key), (0, None))
        shown = [f"## {block.get('title') or ''}".strip("\n"), *block["text"].rstrip("\n").split("\n")]
        if key and key[1] and not any(lines[at : at + len(shown)]):
            lines[at : at + len(shown)] = shown
    return "\n".join(lines)


def _text_blocks(data: Any) -> Iterator[Any]:
    if hasattr(data, "line") and isinstance(data.get("text"), str):
        yield data
    for part in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from _text_blocks(part)
