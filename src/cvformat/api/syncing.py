"""Keeping a list in step with a CV. What does the work is imported on first use."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from cvformat.api.reading import Model, Owners, language_model, read_source
from cvformat.model import Diagnostic, Record, Report, Work
from cvformat.source import Source, noting_inputs


@dataclass(frozen=True, slots=True, kw_only=True)
class Synced:
    """What a sync did to the list, or would do. `str(synced)` is the summary."""

    new: tuple[Work, ...] = ()
    changed: tuple[Work, ...] = ()
    gone: tuple[Work, ...] = ()  # No longer in the source since the last run. They stay in the list.
    doubtful: tuple[Work, ...] = ()  # All of the list that have reasons for review.
    diagnostics: tuple[Diagnostic, ...] = ()

    @property
    def stale(self) -> bool:
        """Whether the list lacked something that the source says."""
        return bool(self.new or self.changed)

    @property
    def groups(self) -> dict[str, tuple[Work, ...]]:
        """The works under the words that the summary has for them."""
        return {"new": self.new, "changed": self.changed, "no longer in the CV": self.gone, "to review": self.doubtful}

    def __str__(self) -> str:
        counts = [f"{len(works)} {label}" for label, works in self.groups.items() if works]
        return ", ".join(counts if self.stale or self.gone else ["up to date", *counts])


def sync(
    source: str | PathLike[str] | Record,
    path: str | PathLike[str],
    *,
    format: str | None = None,
    to: str | None = None,
    me: Owners = (),
    talks: bool = False,
    model: Model = None,
    model_url: str = "",
    check: bool = False,
) -> Synced:
    """Bring what is new or changed in a source into the list at `path`, and keep every edit made to the list.

    `format`, `me`, `talks`, `model` and `model_url` are those of `read`. `to` names the format of a new list, if its
    suffix does not: "bibtex", "biblatex", "csl-json" or "json". With `check` nothing is written.
    """
    from cvformat.api.tracked_list import TrackedList

    with noting_inputs():
        if not isinstance(source, Record):
            asked = language_model(model, model_url)
            source = read_source(Source.open(source), format, me=me, talks=talks, model=asked, details=False)
        report = Report(list(source.diagnostics))
        return TrackedList(Path(path), to, report).sync(source, report, check=check)
