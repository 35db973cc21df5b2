"""A BibTeX or BibLaTeX file to works."""

from cvformat.formats.bibtex.blocks import BibFile
from cvformat.formats.bibtex.commands import expand, is_used, read_commands
from cvformat.formats.bibtex.entry import BibEntry
from cvformat.formats.bibtex.entry_types import READ_AS
from cvformat.formats.bibtex.inheritance import inherit
from cvformat.formats.bibtex.to_work import to_work
from cvformat.formats.keys import is_legal
from cvformat.model import Record, Report
from cvformat.source import Source


def read(source: Source, report: Report) -> Record:
    bib = BibFile(source, report)
    budget = bib.strings.budget
    inherit(bib.entries, budget, report)
    commands = read_commands(bib.preambles)
    entries = [entry for entry in bib.entries if entry.type != "xdata"]
    _check(entries, report)
    works = []
    for entry in entries:
        uses = bool(commands) and is_used(commands, " ".join(entry.fields.values()))
        if uses and not budget.spend(sum(len(expand(tex, commands, {})) for tex in entry.fields.values()), entry.at):
            commands = {}
        works.append(to_work(entry, commands if uses else {}, report))
    return Record(works=tuple(works))


def _check(entries: list[BibEntry], report: Report) -> None:
    first: dict[str, BibEntry] = {}
    types = set(READ_AS)
    for entry in entries:
        if not entry.key:
            report.warn("bad-key", "the entry has no key", entry.at, hint="one is made where it is needed")
        elif not is_legal(entry.key):
            message = f"the key {entry.key[:60]!r} has characters that a key cannot have"
            report.warn("bad-key", message, entry.at, hint="use letters, digits and punctuation such as - _ : /")
        elif (earlier := first.setdefault(entry.key.lower(), entry)) is not entry:
            message = f"the key {entry.key[:60]!r} is also that of line {earlier.at.line}"
            report.warn("repeated-key", message, entry.at, hint="both entries are kept; give one another key")
        if entry.type not in types:
            types.add(entry.type)
            message = f"@{entry.type[:60]} is not a type of BibTeX or BibLaTeX"
            report.warn("unknown-type", message, entry.at, hint="it is read as 'document'")
