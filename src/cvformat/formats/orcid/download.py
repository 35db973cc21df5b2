"""ORCID's "download all my data": a ZIP archive, or its folder, with one XML file for each item."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lxml import etree

from cvformat.formats.archive import unzip
from cvformat.formats.orcid.elements import Element, identifiers_in, local_name
from cvformat.formats.orcid.person_reader import read_person
from cvformat.formats.orcid.work_reader import read_works
from cvformat.formats.xml_text import parse_xml
from cvformat.model import Record, Report
from cvformat.normalize.identifiers import find_doi, find_orcid
from cvformat.source import Source


def read(source: Source, report: Report) -> Record:
    files = unzip(source, r"(?:.*/)?[^./][^/]*\.xml")
    return _read((Source(data, f"{source.name}/{name}") for name, data in sorted(files.items())), source, report)


def is_unpacked(folder: Path) -> bool:
    return (folder / "person.xml").is_file() and b"www.orcid.org/ns/" in Source.open(folder / "person.xml").data


def read_folder(folder: Path, report: Report) -> Record:
    return _read(map(Source.open, sorted(folder.rglob("[!.]*.xml"))), Source("", str(folder)), report)


def _read(files: Iterable[Source], source: Source, report: Report) -> Record:
    """The download does not say which works are versions of one. As on ORCID, those that share an identifier are."""
    document = etree.Element("record")
    groups: dict[tuple[str, str], Element] = {}
    for item in map(parse_xml, files):
        group = etree.SubElement(document, "group")
        group.append(item)
        for type_, value, relationship in identifiers_in(item) if local_name(item) == "work" else ():
            if value and relationship.lower() == "self" and type_ != "issn":
                other = groups.setdefault((type_.lower(), (find_doi(value) or value).lower()), item).getparent()
                if other is not None and other is not group:
                    other.extend(list(group))
                    group = other
    if hidden := document.xpath("//*[@put-code][@visibility='private' or @visibility='limited']"):
        message = f"{len(hidden)} of its items are not public on ORCID"  # type: ignore[arg-type]
        report.warn("not-public", message, source.at(), "check the result before you publish it")
    person = read_person(document, source, report)
    orcid = person.orcid or find_orcid(" ".join(item.get("path", "") for item in document.iterfind("*/*")))
    return Record(person=replace(person, orcid=orcid), works=read_works(document, source, report))
