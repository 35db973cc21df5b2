"""The options of the functions that write: their types, which format takes which, and their checked form."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, TypedDict

from cvformat.api.reading import Owners, names
from cvformat.api.registry import Format, Kind
from cvformat.api.works import words
from cvformat.model import CvformatError, Name
from cvformat.source import Source
from cvformat.styling.hugo import drops_tags
from cvformat.styling.options import EngineName, Grouping, Numbering, Options, Shown, Sorting

File = str | PathLike[str]
Markup = Literal["text", "markdown", "html", "latex", "rst"]
# fmt: off
GroupBy = Grouping | Sequence[Grouping] | Literal[
    "type,year", "type,section", "type,person", "year,type", "year,section", "year,person",
    "section,type", "section,year", "section,person", "person,type", "person,year", "person,section",
]
# fmt: on


class CiteOptions(TypedDict, total=False):
    """The options of `render` that decide how a work is cited from its list."""

    style: File | None
    locale: str | None
    group_by: GroupBy | None
    types: str | Sequence[str]
    sort: Sorting
    number: Numbering
    restart: bool
    prefix: str | Sequence[str]


class WriteOptions(CiteOptions, total=False):
    """The options of `dumps` and `write`. Each is the command line's flag of the same name."""

    engine: EngineName
    counts: bool
    me: Owners
    show: Shown | str | Sequence[Shown] | None
    template: File | None
    link_base: str | Sequence[str]
    heading_level: int
    hugo: bool
    standalone: bool
    title: str | None
    reference_doc: File | None
    underline: Owners  # From here on they are not only for styled lists.
    underline_legend: str
    ascii: bool
    emails: bool


def takes(format: Format, option: str) -> bool:
    if option in ("underline", "underline_legend", *format.options):
        return True
    return format.kind is Kind.DOCUMENT and option in Options.__dataclass_fields__


def for_page(options: Mapping[str, Any], path: Path | None) -> dict[str, Any]:
    """The options, with "hugo" where the file's place calls for it."""
    return ({"hugo": True} if path and drops_tags(path) else {}) | dict(options)


def refuse_unknown(options: Mapping[str, object], known: Sequence[str], subject: str) -> None:
    for option in (option for option in options if option not in known):
        from difflib import get_close_matches

        hint = "".join(f"did you mean {close}?" for close in get_close_matches(option, known, 1))
        raise CvformatError("bad-option", f"{subject} has no option {option!r}", hint=hint)


def style_options(given: Mapping[str, Any]) -> Options:
    """`Options` from the looser values that callers give: a string for a name, one word for a list of them."""
    values = {name: value for name, value in given.items() if value is not None and (value != () or name == "show")}
    for name, value in values.items():
        if name in ("group_by", "prefix", "show"):
            values[name] = words(value.split() if isinstance(value, str) else value)
        elif name in ("style", "template"):
            values[name] = fspath(value)
        elif name == "types":
            from cvformat.ops.select import type_named

            values[name] = tuple(map(type_named, words(value)))
        elif name == "link_base":
            values[name] = (value,) if isinstance(value, str) else tuple(value)
        elif name in ("me", "reference_doc"):
            values[name] = names(value) if name == "me" else Path(value)
    return Options(**values)


def listed_names(given: Owners) -> tuple[Name, ...]:
    """The names, where "@FILE" stands for those in the file: one a line, with comments after "#"."""
    found: list[str | Name] = []
    for each in [given] if isinstance(given, str | Name) else given:
        if isinstance(each, str) and each.startswith("@"):
            found += [line.partition("#")[0].strip(' \t,;"-*') for line in Source.open(each[1:]).plain_text.split("\n")]
        else:
            found.append(each)
    return names(found)
