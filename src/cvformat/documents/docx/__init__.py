"""Word documents, read from their XML."""

import re
from collections import Counter
from dataclasses import replace

from cvformat.documents.document import Document
from cvformat.documents.docx.body import Body
from cvformat.documents.docx.numbering import Numbering
from cvformat.documents.docx.package import Element, Package, W
from cvformat.documents.docx.runs import Runs
from cvformat.documents.docx.styles import Styles
from cvformat.documents.hyphenation import mend
from cvformat.model import Report
from cvformat.source import Source

_CORE = {"title": "{http://purl.org/dc/elements/1.1/}title", "author": "{http://purl.org/dc/elements/1.1/}creator"}
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page\W*)?\d*(?:\W+of\W+\d*)?")


def read(source: Source, report: Report) -> Document:
    package = Package(source)
    name, body = package.main()
    styles = Styles(package.first_related(name, "styles"))
    numbering = Numbering(package.first_related(name, "numbering"))

    def reader(part: str, root: Element) -> Body:
        # White text may lie on a coloured page or shape, whose place only a word processor works out.
        behind = any(shape.get("behindDoc") == "1" for shape in root.iter("{*}anchor"))
        on_colour = behind or root.getroottree().find(W + "background") is not None
        return Body(styles, numbering, Runs(styles, package.links(part), on_colour=on_colour), source.at())

    lines = reader(name, body).lines(body)
    if body.find(f".//{W}altChunk") is not None:
        hint = "open the document in Word and save it again"
        report.warn("embedded-text", "text embedded in another format was not read", source.at(), hint)
    core = package.first_related("", "core-properties")
    meta = [
        (key, " ".join(value.split()))
        for key, tag in _CORE.items()
        if core is not None and (value := core.findtext(tag))
    ]
    for part in package.related(name, "header") + package.related(name, "footer"):
        if (root := package.part(part)) is not None:
            texts = (line.text.plain for line in reader(part, root).lines(root))
            meta += [("header", text) for text in texts if not _PAGE_NUMBER.fullmatch(text[:100])]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    em = sizes.most_common(1)[0][0] if sizes else 1
    margin = min((line.indent for line in lines), default=0)
    lines = [
        replace(line, size=round(line.size / em, 2), indent=round((line.indent - margin) / em, 1)) for line in lines
    ]
    return Document(lines=mend(lines), meta=tuple(dict.fromkeys(meta)))
