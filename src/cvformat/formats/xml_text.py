"""XML text to elements, with errors that give the line. No entity is ever expanded."""

import re

from lxml import etree

from cvformat.model import CvformatError
from cvformat.source import Source

_DECLARATION = re.compile(r"[\s\ufeff]*<\?xml\s[^>]*>")
_DOCTYPE = re.compile(r"(?:[\s\ufeff]+|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE", re.DOTALL)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|&#x0*(?:[0-8BCEF]|1[0-9A-F]);")  # Abstracts from PDFs bring them.


def parse_xml(source: Source) -> etree._Element:
    text = _CONTROL.sub(" ", source.text)
    if declaration := _DECLARATION.match(text):  # The text is decoded already, whatever encoding this names.
        text = "\n" * declaration[0].count("\n") + text[declaration.end() :]
    if doctype := _DOCTYPE.match(text):
        at = source.at(doctype[0].count("\n") + 1)
        message = "this XML has a DOCTYPE, which could define entities; the files of ORCID and EndNote have none"
        raise CvformatError("unsafe-xml", message, at, "remove the <!DOCTYPE ...> declaration")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(text.encode("utf-8", "replace"), parser)
    except etree.XMLSyntaxError as error:
        if "XML_PARSE_HUGE" in error.msg:  # libxml2's own limits, which it tells programmers how to lift.
            message = "this XML is nested more than 256 deep or has a text of over 10 MB, unlike any bibliography"
            raise CvformatError("limit", message, source.at(error.lineno), "download it again") from None
        message = f"this is not well-formed XML: {error.msg.partition(', line')[0].strip()}"
        raise CvformatError("bad-xml", message, source.at(error.lineno), "correct it or download it again") from None
