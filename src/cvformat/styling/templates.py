"""A user's template for one entry: what it is given, and how what it prints is escaped for the target."""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any

from cvformat.formats import bibtex
from cvformat.formats.extra_values import extra_values
from cvformat.model import Contributor, CvformatError, Text, Work
from cvformat.source import Source
from cvformat.styling.blocks import Block, ListEntry, cleaned, printable
from cvformat.styling.links import completed, safe_address
from cvformat.styling.options import CARDS, Options
from cvformat.styling.sandbox import Sandbox
from cvformat.styling.targets import html, is_html_template, whole
from cvformat.styling.wording import translated

_VARIABLES = {"work", "reference", "number", "links", "bibtex", "first"}
_NOT_CITED = "abbr altmetric annotation award award_name bibtex_show dimensions google_scholar_id preview selected"
_OF_THE_CV: dict[str, Any] = {
    name: getattr(Work(type="book"), name)
    for name in "abstract acceptance_rate awards citations legend links section".split()
}
_BEFORE_ADDRESS = re.compile(r"""(?i)(?:\b(?:href|src)\s*=\s*["']?|\]\(|\\(?:href|url)\{)\s*\Z""")


def through_template(block: Block, target: str, options: Options) -> Block:
    """The block with each entry as the template writes it."""
    name = options.template or CARDS
    source = Source.open(Path(__file__).with_name("cards.html") if name == CARDS else name)
    if is_html_template(options):
        if target not in ("html", "markdown", "rst"):
            raise CvformatError("bad-option", f"the template {name} is HTML, not {target}", hint="give --to html")
        target = "html"
    sandbox = _compiled(source, options.locale, options.link_base)
    first = next((entry for part in block for entry in part.entries), None)

    def filled(entry: ListEntry) -> ListEntry:
        pieces = sandbox.run(
            {
                "work": _work(entry, options) if "work" in sandbox.used else None,
                "reference": whole(replace(entry, links=())),
                "number": entry.label,
                "links": [{"name": link.name, "url": link.url} for link in entry.links],
                "bibtex": _bibtex(entry) if "bibtex" in sandbox.used else None,
                "first": entry is first,
            }
        )
        if target == "docx":  # Word has no markup to write in, so the template's own text is text too.
            return ListEntry(
                work=entry.work, key=entry.key, label=Text(), body=cleaned(Text.join(pieces), "\n\t").strip()
            )
        return replace(entry, markup=_escaped(pieces, target))

    return [replace(part, entries=tuple(map(filled, part.entries))) for part in block]


@lru_cache(maxsize=8)
def _compiled(source: Source, locale: str | None, bases: tuple[str, ...]) -> Sandbox:
    filters: dict[str, Callable[..., Any]] = {
        "translate": lambda phrase: translated(str(phrase), locale),
        "url": lambda address, name="": completed(str(address), name, bases),
    }
    return Sandbox(source, _VARIABLES, filters)


def _escaped(pieces: list[str | Text], target: str) -> str:
    """Each value is escaped for where it stands: in text, within an HTML tag, or as a link's address."""
    inline = import_module(f"cvformat.styling.targets.{target}").inline
    written, in_tag, is_address = [], False, False
    for piece in pieces:
        if isinstance(piece, str):
            written.append(piece)
            if target in ("html", "markdown") and (edges := re.findall("<(?=[A-Za-z!])|>", piece)):
                in_tag = edges[-1] == "<"
            is_address = bool(_BEFORE_ADDRESS.search(piece)) or (is_address and not piece)
        elif is_address and target == "latex":
            written.append(re.sub("([%#&_])", r"\\\1", safe_address(piece.plain)))
        elif is_address or in_tag:
            written.append(html.attribute(safe_address(piece.plain) if is_address else piece.plain))
        else:
            is_code = written[-1].endswith(("<pre>", "<code>"))
            written.append(inline(piece).replace("<br>", "&#10;") if is_code else inline(piece))
    return "".join(written).strip()


class _Named(dict[str, object]):
    """Fields that print as their name, so that `work.authors|join(", ")` is a list of names."""

    def __str__(self) -> str:
        return str(self["name"])


def _work(entry: ListEntry, options: Options) -> dict[str, object]:
    """The work as plain data, with its extra fields beside the others."""
    work, bases = entry.work, options.link_base
    values = {
        field.name: getattr(work, field.name) for field in fields(Work) if field.compare and field.name != "extras"
    }
    values = extra_values(work) | values | {"key": entry.key, "year": work.year}
    values["preview"] = completed(values.get("preview", ""), "preview", bases)
    values["url"] = completed(work.url, "url", bases)
    values["links"] = {link.name: completed(link.url, link.name, bases) for link in work.links}
    values["legend"] = {line.symbol: line.meaning for line in work.legend}
    return {name: _plain_data(value, partial(completed, name="", bases=bases)) for name, value in values.items()}


def _plain_data(value: object, complete: Callable[[str], str]) -> object:
    match value:
        case "" | None | int():
            return value
        case Text(plain=plain, spans=spans):
            return Text(
                printable(plain), tuple(span._replace(link=span.link and complete(span.link)) for span in spans)
            )
        case tuple():
            return [_plain_data(each, complete) for each in value]
        case dict():
            return {printable(name): _plain_data(each, complete) for name, each in value.items()}
        case Contributor(name=name):
            parts = {
                "name": name,
                "given": name.given,
                "family": name.surname,
                "orcid": value.orcid,
                "marks": value.marks,
            }
            return _Named({key: _plain_data(part, complete) for key, part in parts.items()})
    return printable(str(value))


def _bibtex(entry: ListEntry) -> Text:
    """The entry that a reader needs to cite the work, without what only the CV or the site says."""
    work = entry.work
    cited = replace(
        work,
        key=entry.key,
        authors=tuple(Contributor(name=person.name) for person in work.authors),
        extras=tuple(extra for extra in work.extras if extra.name not in _NOT_CITED.split()),
        **_OF_THE_CV,
    )
    return cleaned(Text(bibtex.write_entry(cited)), "\n\t")
