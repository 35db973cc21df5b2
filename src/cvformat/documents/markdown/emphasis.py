"""Pairs stars and underscores as their writer meant them, which in a list of authors is not as CommonMark does.

"**Okafor, A.**and" and "** Okafor **" are bold, and the stars of "Okafor, A.*, Lind, J.*," mark authors.
"""

from dataclasses import dataclass

from cvformat.model import Style

_OTHER_MARKS = "†‡§¶#^+&"
_CLOSING = ",;:.)]}!?，。；：）、"


@dataclass(slots=True)
class Run:
    """A run of one mark, with the characters on either side (a space at the edge of a line)."""

    mark: str
    length: int  # How many of its marks are not paired.
    before: str
    after: str
    toggles: Style = Style.NONE  # The styles that start or end here.

    def can_open(self, width: int) -> bool:
        if self.mark == "_" and (self.before.isalnum() or self.before in "/=-_"):
            return False
        if width == 1 and self.after in _CLOSING and not (self.before.isspace() and self.after == "."):
            return False
        if width == 1 and self.after in _OTHER_MARKS and not self.before.isspace():
            return False
        attached = self.before.isalnum() and self.before.isascii()
        return not self.after.isspace() and not (attached and self.after in _CLOSING + _OTHER_MARKS)

    def can_close(self) -> bool:
        return not self.before.isspace() and not (self.mark == "_" and self.after.isalnum() and self.before.isalnum())


def pair(runs: list[Run]) -> None:
    """Sets `toggles` of the runs of one paragraph, and takes the marks that were paired from their `length`."""
    for mark in "*_":
        same = [run for run in runs if run.mark == mark and run.length <= (6 if mark == "*" else 3)]
        for width, style in ((2, Style.BOLD), (1, Style.ITALIC)):
            _pair_tight(same, width, style)
            _pair_loose(same, width, style)


def _pair_tight(runs: list[Run], width: int, style: Style) -> None:
    waiting: list[Run] = []
    for run in runs:
        if not _offers(run, width):
            continue
        starts_word = run.before in "([“" and run.after.isalnum()
        if waiting and run.can_close() and not starts_word:
            _join(waiting.pop(), run, width, style)
        if _offers(run, width) and run.can_open(width):
            waiting.append(run)


def _pair_loose(runs: list[Run], width: int, style: Style) -> None:
    """Pairs what is left where a space was typed on the inner side: "** Okafor**", "*Title *, 12"."""
    opener: Run | None = None
    for run in runs:
        if not _offers(run, width):
            if run.toggles & style:
                opener = None
            continue
        ends_word = not run.before.isspace() or not run.after.isalnum()
        if opener and (width == 2 or (run.before.isspace() and ends_word)):
            _join(opener, run, width, style)
            opener = None
        elif run.can_open(width) or (width == 2 and run.before.isspace()):
            opener = run


def _offers(run: Run, width: int) -> bool:
    """Two marks that found no partner are an author's mark, not two italics."""
    return run.length >= 2 if width == 2 else run.length % 2 == 1


def _join(opener: Run, closer: Run, width: int, style: Style) -> None:
    for run in (opener, closer):
        run.length -= width
        run.toggles ^= style
