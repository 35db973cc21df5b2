"""How a list of works is to look."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from cvformat.model import CvformatError, Name, WorkType

EngineName = Literal["cvformat", "citeproc-py"]
Grouping = Literal["year", "type", "section", "person"]
Sorting = Literal["style", "source", "newest", "oldest", "author", "title"]
Numbering = Literal["style", "forward", "reverse", "none"]
Shown = Literal["marks", "awards", "status", "links", "owner", "all", "none"]
ENGINES, GROUPINGS, SORTS, NUMBERINGS, SHOWN = map(get_args, (EngineName, Grouping, Sorting, Numbering, Shown))
DEFAULT_STYLE = "cv"
CARDS = "cards"  # The template that is shipped.


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The same options serve the library, the command line and markers."""

    style: str | None = None  # A style's name, or the path of a .csl or .bst file.
    locale: str | None = None  # The style's own where there is none.
    engine: str = "cvformat"
    group_by: tuple[str, ...] = ()  # The outer grouping first.
    types: tuple[WorkType, ...] = ()  # In the order of their groups.
    counts: bool = False
    sort: str = "style"
    number: str = "style"
    restart: bool = False
    prefix: tuple[str, ...] = ()  # "auto", one for all works, or one for each of `types` or else each outer group.
    me: tuple[Name, ...] = ()  # In bold in place of the owner.
    show: tuple[str, ...] | None = None  # Of SHOWN. Without it: all where no style is named.
    template: str | None = None  # CARDS or a path.
    link_base: tuple[str, ...] = ()  # Each is an address, or NAME=ADDRESS for the links of that name.
    heading_level: int = 2
    hugo: bool = False  # Markdown that loses nothing where its HTML tags are dropped.
    standalone: bool = False
    title: str | None = None  # Of a standalone page or a DOCX file.
    reference_doc: Path | None = None

    def __post_init__(self) -> None:
        require("engine", self.engine, ENGINES)
        require("sort", self.sort, SORTS)
        require("number", self.number, NUMBERINGS)
        require("heading_level", str(self.heading_level), tuple("123456"))
        for grouping in self.group_by:
            require("group_by", grouping, GROUPINGS)
        if len(self.group_by) > min(2, len(set(self.group_by))):
            raise CvformatError(
                "bad-option", "groups nest two deep", hint="give one grouping, or two such as type,year"
            )
        for shown in self.show or ():
            require("show", shown, SHOWN)
        for prefix in self.prefix:
            if not re.fullmatch(r"[\w.-]{1,6}", prefix):
                raise CvformatError("bad-option", f"prefix cannot be {prefix!r}", hint="use auto, or up to 6 letters")
        if self.types and len(self.prefix) not in (0, 1, len(self.types)):
            raise CvformatError("bad-option", "the prefixes do not pair with the types", hint="give one for each type")

    @property
    def style_name(self) -> str:
        return self.style or ("cv-title-first" if self.template == CARDS else DEFAULT_STYLE)

    def shows(self, extra: str) -> bool:
        """Underlines go with the marks, but like bold they need no asking for in a named style."""
        if self.show is None:
            return self.style is None or extra == "underlines"
        return not {extra.replace("underlines", "marks"), "all"}.isdisjoint(self.show)


def require(option: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise CvformatError("bad-option", f"{option} cannot be {value!r}", hint=f"use one of {', '.join(choices)}")
