"""ORCID XML to a record: a whole record, a bulk, a single item or any section, valid or not."""

from cvformat.formats.orcid import rules
from cvformat.formats.orcid.elements import NAMESPACE, local_name, place, text_at
from cvformat.formats.orcid.person_reader import read_person
from cvformat.formats.orcid.values import Tally
from cvformat.formats.orcid.work_reader import read_works
from cvformat.formats.xml_text import parse_xml
from cvformat.model import CvformatError, Record, Report
from cvformat.source import Source


def read(source: Source, report: Report) -> Record:
    document = parse_xml(source)
    if not document.tag.startswith("{" + NAMESPACE) or local_name(document) == "orcid-message":
        message = f"this XML is not in ORCID's schema 2 or 3: its root is <{local_name(document)}>"
        raise CvformatError("not-orcid", message, source.at(), "download it from https://pub.orcid.org/v3.0/")
    for error in document.iter(f"{{{NAMESPACE}error}}error"):
        said = text_at(error, "user-message") or text_at(error, "developer-message")
        report.warn("orcid-error", f"ORCID answered with an error: {said[:300]!r}", place(error, source))
    if local_name(document) != "record" and not document.xpath("//@put-code"):  # It is yet to be sent.
        tally = Tally()
        rules.check([document], tally)
        tally.tell(report, as_notes=True)
    return Record(person=read_person(document, source, report), works=read_works(document, source, report))
