"""Headings, statuses and the meanings of marks in the language of a list.

wording.tsv has a column for each language and a row for each phrase. In a cell, "|" parts the ways to say it.
"""

from functools import cache
from pathlib import Path


def translated(phrase: str, locale: str | None) -> str:
    """The phrase in the locale's language. One that is in that language already, or is not known, stays as it is."""
    return _phrases(locale.lower().replace("_", "-")).get(_key(phrase), phrase) if locale else phrase


def _key(phrase: str) -> str:
    return phrase.lower().strip(" .").removesuffix("s")


@cache
def _phrases(tag: str) -> dict[str, str]:
    header, *rows = (line.split("\t") for line in Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines())
    column = next(header.index(name) for name in (tag, tag.partition("-")[0], "en") if name in header)
    own = {_key(phrase) for row in rows for phrase in row[column].split("|")}
    phrases = {_key(each): row[column].partition("|")[0] for row in rows for cell in row for each in cell.split("|")}
    return {key: phrase for key, phrase in phrases.items() if key not in own}
