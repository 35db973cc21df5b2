"""`cvformat sync`."""

from pathlib import Path
from typing import Any

import click

from cvformat.api.editing import EDITABLE
from cvformat.api.tracked_list import TrackedList
from cvformat.cli import options
from cvformat.cli.console import say
from cvformat.cli.run import Run
from cvformat.model import Record, Report

MOST_NAMED = 20  # Of one kind, without --verbose.

source_argument = click.argument("source", type=options.INPUT)
list_argument = click.argument("path", metavar="LIST", type=click.Path(readable=False, dir_okay=False, path_type=Path))
to_option = click.option(
    "-t", "--to", type=click.Choice(EDITABLE), help="The format of a new list, if not what its suffix says."
)


@click.command()
@source_argument
@list_argument
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the list is stale.")
@to_option
@options.me
@options.reading
@options.verbose
def sync(source: str, path: Path, check: bool, **values: Any) -> None:
    """Keep a list in step with a CV, and keep your corrections.

    New works are added, and changes reach the fields that you have left alone. What you edit in LIST or delete from
    it stays so. What was last read is kept beside it, in LIST.sync.

    \b
    Examples:
      cvformat sync cv.pdf pubs.bib
      cvformat sync cv.pdf pubs.bib --check
    """
    _, _, stale = run_sync(source, path, values, check=check)
    if check and stale:
        click.get_current_context().exit(1)


def run_sync(source: str, path: Path, values: options.Values, *, check: bool) -> tuple[Record, TrackedList, bool]:
    """Sync and print the summary. The result is the source's record, the list, and whether that was stale."""
    run, report = Run(values, ignores_person=True), Report()
    record = run.read_one(source)
    tracked_list = TrackedList(path, values["to"], report)
    synced = tracked_list.sync(record, report, check=check)
    run.report(synced.diagnostics)
    for label, works in synced.groups.items():
        named = works if values["verbose"] else works[:MOST_NAMED]
        for work in named:
            say(f"{label}: {work.key}: {' '.join(work.title.plain[:100].split())}")
        if len(works) > len(named):
            say(f"{label}: and {len(works) - len(named)} more; --verbose names them all")
    run.finish(f"{path} is stale" if check and synced.stale else str(path), str(synced))
    return record, tracked_list, synced.stale
