"""`cvformat check`."""

import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import click

from cvformat.api.files import replace_file
from cvformat.api.registry import WRITERS, with_suffix
from cvformat.api.tracked_list import TrackedList, state_path
from cvformat.cli import options
from cvformat.cli.console import counted, emit
from cvformat.cli.run import Input, Run
from cvformat.cli.target import output_path, require_works
from cvformat.editor.page import first_origin, parsed_fields, review_page, skipped_lines
from cvformat.model import Record, Report

WIDTH = 100
CORE_FIELDS = ("author", "title", "venue", "date")


@click.command()
@options.inputs
@click.option(
    "-o", "--output", type=options.OUTPUT, help="Write a page (.html) that shows every work, or the list (.txt)."
)
@options.me
@options.reading
@click.option("--strict", is_flag=True, help="Exit 1 if there is a doubtful work, a skipped line or a warning.")
@options.verbose
def check(inputs: tuple[str, ...], **values: Any) -> None:
    """List the works that may have been misread, and why.

    Lines of a publication section that became no work are listed too.

    \b
    Examples:
      cvformat check cv.pdf
      cvformat check cv.pdf -o review.html
    """
    run = Run(values)
    path = output_path(values)
    format = with_suffix(path.name, WRITERS) if path else WRITERS["text"]
    if format not in (WRITERS["text"], WRITERS["html"]):
        raise click.UsageError("-o takes a .html or .txt file")
    records = {str(input.path): _unreviewed(input) for input in run.read_all(inputs, leave_out=path)}
    works = [work for record in records.values() for work in record.works]
    skipped = any(map(skipped_lines, records.values()))
    if works or skipped:  # Skipped lines may be why there are no works.
        result = review_page(records) if format is WRITERS["html"] else "\n".join(_findings(records))
        if path:
            replace_file(path, result.encode("utf-8", "replace"))
        else:
            emit(result)
    require_works(list(records.values()))
    doubtful = any(work.review for work in works)
    summary = counted(len(works), "work") + ("" if doubtful or skipped else ", nothing to review")
    run.finish(str(path or ""), summary, works)
    if values["strict"] and (doubtful or skipped):
        click.get_current_context().exit(1)


def _unreviewed(input: Input) -> Record:
    """A synced list without the reasons of the entries that have been edited since."""
    if not state_path(input.path).is_file():
        return input.record
    synced = TrackedList(input.path, None, Report())
    return replace(input.record, works=synced.unreviewed(input.record.works, synced.state.tracked))


def _findings(records: Mapping[str, Record]) -> Iterator[str]:
    """A paragraph for each doubtful work, and one for each file's skipped lines."""
    for name, record in records.items():
        for work in record.works:
            if work.review:
                origin = first_origin(work)
                fields = [(label, value) for field, label, value in parsed_fields(work) if field in CORE_FIELDS]
                rows = [("source", " ".join(origin.text.split())), *fields]
                yield f"{str(origin.at) or name}: {'; '.join(work.review)}\n" + "".join(_row(*row) for row in rows)
        if skipped := skipped_lines(record):
            yield "".join(f"{note.at}: {note.message}\n" for note in skipped)


def _row(label: str, value: str) -> str:
    first, rest = f"  {label:<9}", " " * 11
    lines = textwrap.wrap(
        value, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False, break_long_words=False
    )
    return "".join(f"{line}\n" for line in lines)
