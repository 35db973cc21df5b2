"""`cvformat convert`."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from cvformat.api.files import make_folder
from cvformat.api.registry import Kind, suffix_of
from cvformat.api.writing import site_pages, store_pages
from cvformat.cli import options
from cvformat.cli.console import counted
from cvformat.cli.run import STDIN, Input, Run
from cvformat.cli.target import Target, prepare
from cvformat.model import CvformatError, Location, Name, Record, Report, Work
from cvformat.normalize.matching import most_shared_name


@click.command()
@options.inputs
@options.output
@click.option(
    "--output-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write one file for each input, or a site's page for each work, into this folder.",
)
@options.reading
@options.writing
def convert(inputs: tuple[str, ...], output_dir: Path | None, **values: Any) -> None:
    """Turn CVs or bibliographies into another format or a list.

    An input is a file, a folder or "-" for stdin. The works of several are joined as they are; to list a shared
    work once, use merge.

    \b
    Examples:
      cvformat convert cv.pdf -o pubs.bib
      cvformat convert pubs.bib --to text --style apa
      cvformat convert cv.docx -o pubs.html --style ieee --group-by year --since 2020
      cvformat convert faculty/ --to bibtex --output-dir out/
    """
    if output_dir and (values["output"] or STDIN in inputs):
        raise click.UsageError("--output-dir goes with neither -o nor stdin")
    target = Target.chosen({**values, "output_dir": output_dir})
    is_site = target.format.kind is Kind.SITE
    if is_site and not output_dir:
        raise click.UsageError(f"{target.format.name} is a folder of pages: give --output-dir")
    run = Run(
        values if is_site else {**values, "output_dir": output_dir},
        writes_person=target.format.holds_person,
        ignores_person=target.format.ignores_person,
    )
    read = run.read_all(inputs, leave_out=output_dir or target.path)
    if output_dir and not is_site:
        _write_each(run, target, read, output_dir)
        return
    by_person = "person" in (values["group_by"] or ())
    records = prepare(run, [_named(input) if by_person else input.record for input in read])
    target.require_result([input.record for input in read], records)
    works = [work for record in records for work in record.works]
    place = _write_site(run, target, records, output_dir) if output_dir else target.write(run, records)
    run.finish(place, counted(len(works), "work"), works)


def _named(input: Input) -> Record:
    """The record with a name for its heading, which it needs even if none of its works is selected."""
    name = input.record.person.name or most_shared_name(input.record.works) or Name(literal=input.path.stem)
    return replace(input.record, person=replace(input.record.person, name=name))


def _write_site(run: Run, target: Target, records: Sequence[Record], folder: Path) -> str:
    report = Report()
    pages = site_pages(records, folder, target.format, target.options, report)
    run.report(report.diagnostics)
    if run.too_strict:
        return f"{folder} not written (--strict)"
    store_pages(pages)
    return str(folder)


def _write_each(run: Run, target: Target, inputs: Sequence[Input], folder: Path) -> None:
    works: list[Work] = []
    written = 0
    sources = {path.resolve() for path in (*(input.path for input in inputs), *run.failed)}
    records = prepare(run, [input.record for input in inputs])
    for input, record, name in zip(inputs, records, _output_names(inputs, suffix_of(target.format)), strict=True):
        path = folder / name
        try:
            if path.resolve() in sources:
                at = Location(file=str(path))
                raise CvformatError("cannot-write", "the output would replace an input", at, "name another folder")
            target.require_result([input.record], [input.record])
            make_folder(path.parent)
            replace(target, path=path).write(run, [record])
        except CvformatError as error:
            if error.diagnostic.code not in ("cannot-write", "no-works"):
                raise  # Such as an unknown style, which would fail every file alike.
            run.report([error.diagnostic])
            run.failed.append(input.path)
        else:
            works += record.works
            written += not run.too_strict
    run.finish(str(folder), f"{counted(written, 'file')}, {counted(len(works), 'work')}", works)


def _output_names(inputs: Sequence[Input], suffix: str) -> list[Path]:
    """Each input's path below its folder, with the new suffix. No two are the same, even where case is ignored."""
    names = [_below_folder(input) for input in inputs]
    stems = Counter(str(name.with_suffix("")).casefold() for name in names)
    taken: Counter[str] = Counter()
    result = []
    for name in names:
        stem = str(name.with_suffix(""))
        if stems[stem.casefold()] > 1:
            stem = str(name)  # cv.pdf and cv.docx give cv.pdf.bib and cv.docx.bib.
        taken[stem.casefold()] += 1
        count = taken[stem.casefold()]
        result.append(Path(f"{stem}{f'.{count}' if count > 1 else ''}{suffix}"))
    return result


def _below_folder(input: Input) -> Path:
    """A site's folder is one input, and may be named "."."""
    return input.path.relative_to(input.folder) if input.folder else Path(Path(os.path.abspath(input.path)).name)
