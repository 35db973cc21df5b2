"""How a list of works is to look."""

from dataclasses import dataclass
from pathlib import Path

from cvformat.model import CvformatError, Name

TARGETS = ("text", "markdown", "html", "latex", "docx")
ENGINES = ("cvformat", "citeproc-py")
GROUPINGS = ("year", "type", "section", "person")
SORTS = ("style", "source", "newest", "oldest", "author", "title")
NUMBERINGS = ("style", "forward", "reverse", "none")
SHOWN = ("marks", "awards", "status", "links", "owner")
DEFAULT_STYLE = "cv"


@dataclass(frozen=True, slots=True, kw_only=True)
class Options:
    """The same options serve the library, the command line and markers."""

    style: str | None = None  # A style's name, or the path of a .csl or .bst file.
    locale: str | None = None  # The style's own where there is none.
    engine: str = "cvformat"
    group_by: str | None = None
    sort: str = "style"
    number: str = "style"
    me: tuple[Name, ...] = ()  # In bold in place of the owner.
    show: tuple[str, ...] | None = None  # Of SHOWN, "all" or "none". Without it: all where no style is named.
    heading_level: int = 2
    standalone: bool = False
    title: str | None = None  # Of a standalone page or a DOCX file.
    reference_doc: Path | None = None

    def __post_init__(self) -> None:
        _require("engine", self.engine, ENGINES)
        _require("sort", self.sort, SORTS)
        _require("number", self.number, NUMBERINGS)
        _require("heading_level", str(self.heading_level), tuple("123456"))
        if self.group_by is not None:
            _require("group_by", self.group_by, GROUPINGS)
        for shown in self.show or ():
            _require("show", shown, (*SHOWN, "all", "none"))

    def shows(self, extra: str) -> bool:
        if self.show is None:
            return self.style is None
        return extra in self.show or "all" in self.show


def _require(option: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise CvformatError("bad-option", f"{option} cannot be {value!r}", hint=f"use one of {', '.join(choices)}")
