"""ORCID XML to a record: a whole record, a bulk, a single item or any section, valid or not."""

import re

from lxml import etree

from cvformat.formats.orcid import rules
from cvformat.formats.orcid.elements import NAMESPACE, Element, local_name, text_at
from cvformat.formats.orcid.parts import place
from cvformat.formats.orcid.person_reader import read_person
from cvformat.formats.orcid.tally import Tally
from cvformat.formats.orcid.work_reader import read_works
from cvformat.model import CvformatError, Record, Report
from cvformat.source import Source

_DECLARATION = re.compile(r"[\s\ufeff]*<\?xml\s[^>]*>")
_DOCTYPE = re.compile(r"(?:[\s\ufeff]+|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE", re.DOTALL)


def read(source: Source, report: Report) -> Record:
    document = _parse(source)
    for error in document.iter(f"{{{NAMESPACE}error}}error"):
        said = text_at(error, "user-message") or text_at(error, "developer-message")
        report.warn("orcid-error", f"ORCID answered with an error: {said[:300]!r}", place(error, source))
    if local_name(document) != "record" and not document.xpath("//@put-code"):  # It is yet to be sent.
        tally = Tally()
        rules.check([document], {}, tally)
        tally.tell(report, as_notes=True)
    return Record(person=read_person(document, source, report), works=read_works(document, source, report))


def _parse(source: Source) -> Element:
    text = source.text
    if declaration := _DECLARATION.match(text):  # The text is decoded already, whatever encoding this names.
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    if doctype := _DOCTYPE.match(text):
        at = source.at(doctype[0].count("\n") + 1)
        message = "this XML has a DOCTYPE, which could define entities; ORCID's files have none"
        raise CvformatError("unsafe-xml", message, at, "remove the <!DOCTYPE ...> declaration")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        document = etree.fromstring(text.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as error:
        if "XML_PARSE_HUGE" in error.msg:  # libxml2's own limits, which it tells programmers how to lift.
            message = "this XML is nested more than 256 deep or has a text of over 10 MB, unlike any of ORCID's"
            raise CvformatError("limit", message, source.at(error.lineno), "download it again") from None
        message = f"this is not well-formed XML: {error.msg.partition(', line')[0].strip()}"
        raise CvformatError("bad-xml", message, source.at(error.lineno), "correct it or download it again") from None
    if not document.tag.startswith("{" + NAMESPACE) or local_name(document) == "orcid-message":
        message = f"this XML is not in ORCID's schema 2 or 3: its root is <{local_name(document)}>"
        raise CvformatError("not-orcid", message, source.at(), "download it from https://pub.orcid.org/v3.0/")
    return document
