"""A BibTeX style through pybtex."""

import re
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO
from pathlib import Path

from pybtex import errors
from pybtex.bibtex import bst
from pybtex.bibtex.interpreter import Interpreter
from pybtex.database.input.bibtex import Parser
from pybtex.exceptions import PybtexError

from cvformat.formats import bibtex
from cvformat.markup import latex
from cvformat.model import CvformatError, Location, Record, Report, Text
from cvformat.source import Source
from cvformat.styling.foreign.finished import Finished, highlight
from cvformat.styling.owner import Listed

MAX_BST_STEPS = 1_000_000  # For one work, in one pass over the list.
MAX_BST_STRING = 2_000_000
# A faulty program fails in pybtex with these as well as with its own error.
_FAILURES = (PybtexError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
_ITEM = re.compile(r"\\(?:bib|harvard)item\b(.*?)\{work(\d+)\}(.*)", re.DOTALL)
_ITEM_START = re.compile(r"(?=\\(?:bib|harvard)item\b)|\\end\{thebibliography\}")
# The commands that styles define at the top of a .bbl file, as text.
_OWN_COMMANDS = (
    (r"\\(?:newblock|urlprefix|BIBentry(?:ALT|STD)interwordspacing)\b", " "),
    (r"\\penalty-?\d+ ?|\\(?:natexlab|noopsort\{[^{}]*\})", ""),
    (r"\\hskip [\d.]+em plus\s+[\d.]+em\s+minus\s+[\d.]+em\\relax", " "),
    (r"\\(?:bibinfo|bibfield|BIBforeignlanguage)\s*\{[^{}]*\}", ""),
    (r"\\bysame\b|\\leavevmode\\vrule height 2pt depth -1.6pt width 23pt", "———"),
    (r"\\etalchar\b", r"\\textsuperscript"),
)


class _Bounded(Interpreter):  # type: ignore[misc]
    """A .bst file is a program, which may loop for ever or double a string until memory ends."""

    current_entry = None

    def __init__(self, at: Location) -> None:
        super().__init__(Parser, "utf-8")
        self._at = at
        self._steps = 0
        self._counted_entry = None

    def push(self, value: object) -> None:
        if self.current_entry is not self._counted_entry:
            self._counted_entry, self._steps = self.current_entry, 0
        self._steps += 1
        if self._steps > MAX_BST_STEPS or (isinstance(value, str) and len(value) > MAX_BST_STRING):
            message = f"the style takes over {MAX_BST_STEPS:,} steps or {MAX_BST_STRING:,} characters for one work"
            raise CvformatError("limit", message, self._at, "look for an endless loop in it")
        self.stack.append(value)


def apply_bst(path: Path, works: Sequence[Listed]) -> Finished:
    at = Location(file=str(path))
    keyed = tuple(replace(listed.work, key=f"work{index}") for index, listed in enumerate(works))
    database = bibtex.write(Record(works=keyed), Report(), ascii=True)  # Styles sort and abbreviate by ASCII.
    try:
        with errors.capture(), redirect_stdout(StringIO()):  # Styles complain of every field that a work lacks.
            program = bst.parse_stream(StringIO(Source.open(path).text), str(path))
            printed = _Bounded(at).run(program, [work.key for work in keyed], [StringIO(database)], 2)
    except _FAILURES as error:
        raise CvformatError("bad-style", f"cannot run the style: {error}", at, "give a BibTeX .bst file") from error
    texts, labelled = {}, False
    for item in filter(None, map(_ITEM.match, _ITEM_START.split(printed))):
        index, label = int(item[2]), item[1].strip()
        labelled = labelled or bool(label)
        # An author-year label is for citations: only a short one, such as "Oka19", is printed in the list.
        is_printed = label.startswith("[") and not re.search(r"[(,]|\\cite", label)
        if index < len(works):
            texts[index] = Text.join(
                ((_decode(label) + "\t") if is_printed else "", highlight(_decode(item[3]), works[index]))
            )
    if not texts:
        message = "the style prints no \\bibitem"
        raise CvformatError("bad-style", message, at, "give a BibTeX .bst file that makes a bibliography")
    order = [*texts, *(index for index in range(len(works)) if index not in texts)]
    return Finished(texts, order, None if labelled else ("[", "]"))


def _decode(tex: str) -> Text:
    tex = re.sub(r"(?<!\\)%\n\s*", "", tex)
    tex = re.sub(r"\\doi\{([^{}]*)\}", lambda doi: latex.encode(Text(f"doi: {doi[1]}")), tex)
    for pattern, replacement in _OWN_COMMANDS:
        tex = re.sub(pattern, replacement, tex)
    return latex.decode(" ".join(tex.split())).strip()
