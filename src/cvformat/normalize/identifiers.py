"""DOIs, arXiv identifiers and ORCID iDs, from whatever text or address holds them."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”]+")
ARXIV_ID = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}(?:v\d+)?|[a-z]{2,8}(?:-[a-z]{2,3})?(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?"
_ARXIV = re.compile(rf"(?i:arxiv(?:\.org/(?:abs|pdf|html))?|\babs)[\s:./]{{0,3}}({ARXIV_ID})|^({ARXIV_ID})$")
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ](\d{4})[- ](\d{4})[- ](\d{3}[\dXx])(?!\d)")
_PAGE_OF_DOI = re.compile(
    r"(?:(?<=\d{6})v\d+)?(?:[/.](?:full|abstract|abs|meta|e?pdf|html|short|long|summary|full-text|fulltext))*/?$"
)
# Publishers whose DOIs have a further slash, so that in an address it does not begin the site's own path.
_DEEP_PREFIXES = frozenset(
    f"10.{number}" for number in "1051 1088 1093 1103 1175 3115 3847 7910 17605 18653 31219 31234 31235".split()
)
_BRACKETS = {")": "(", "]": "[", "}": "{", ">": "<"}


def trim_address(address: str) -> str:
    """An address without the punctuation of the sentence around it. Brackets that it opens itself stay."""
    end = len(address)
    unopened = {close: address.count(close) - address.count(open_) for close, open_ in _BRACKETS.items()}
    while end and (address[end - 1] in ".,;:'’*" or unopened.get(address[end - 1], 0) > 0):
        end -= 1
        if address[end] in unopened:
            unopened[address[end]] -= 1
    return address[:end]


def find_doi(text: str) -> str:
    """The first DOI in the text, bare, or ""."""
    match = _DOI.search(unquote(text) if "%" in text and "://" in text else text)
    return trim_address(match[0]) if match else ""


def find_arxiv(text: str) -> str:
    """The arXiv identifier that the text is, or holds after "arXiv", or ""."""
    match = _ARXIV.search(text.strip())
    return match[1] or match[2] if match else ""


def find_orcid(text: str) -> str:
    """The first ORCID iD in the text whose check digit (ISO 7064 MOD 11-2) is right, or ""."""
    for match in _ORCID.finditer(text):
        digits, total = "".join(match.groups()).upper(), 0
        for digit in digits[:-1]:
            total = (total + int(digit)) * 2
        if "0123456789X"[(12 - total % 11) % 11] == digits[-1]:
            return "-".join(match.groups()).upper()
    return ""


def doi_of_address(url: str) -> str:
    """The DOI in a link's target, without what publishers' sites put after it, or ""."""
    doi = find_doi(url)
    if doi and "doi.org/" not in url:
        doi = _PAGE_OF_DOI.sub("", re.split("[?&#]", doi)[0])
        parts = doi.split("/")  # Sites add a path of their own; few DOIs have a slash in their second part.
        doi = "/".join(
            parts[: 3 if parts[0] in _DEEP_PREFIXES else 2]
            if not (parts[0] == "10.1088" and parts[-1].isdigit())
            else parts
        )
    return re.split("[?#]", doi)[0].rstrip("/") if "(" not in doi else doi
