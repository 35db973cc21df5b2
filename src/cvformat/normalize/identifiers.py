"""DOIs, arXiv identifiers, ISBNs and ORCID iDs, from whatever text or address holds them."""

import re
from urllib.parse import unquote

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}/[^\s\"“”]+")
ARXIV_ID = r"\d\d(?:0[1-9]|1[0-2])\.\d{4,5}(?:v\d+)?|[a-z]{2,8}(?:-[a-z]{2,3})?(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?"
_ARXIV = re.compile(
    rf"(?i:arxiv(?:\.org/(?:abs|pdf|html))?|\babs|huggingface\.co/papers)[\s:./]{{0,3}}({ARXIV_ID})|^({ARXIV_ID})$"
)
_ARXIV_BIBCODE = re.compile(r"\b20\d\darXiv(\d{4})\.?(\d{4,5})[A-Z]")  # As NASA's ADS writes it.
_ORCID = re.compile(r"(?<!\d)(\d{4})[- ](\d{4})[- ](\d{4})[- ](\d{3}[\dXx])(?!\d)")
_PAGE_OF_DOI = re.compile(
    r"(?:(?<=\d{6})v\d+)?(?:[/.](?:full|abstract|abs|meta|e?pdf|html|short|long|summary|full-text|[Ff]ulltext|data|figures|references|metrics))*/?$"
)
# Sites that put a path of their own after the DOI. Of their DOIs only Oxford's have a second slash.
_PATH_AFTER_DOI = re.compile(r"article[\w-]*/doi/10\.|taylorfrancis\.com/|/(?:view|display)/10\.1093/")
_SLUG = re.compile(r"/(?:[^\W\d]+-){3}.*")
# bioRxiv and medRxiv (whose first publisher's journals have letters after the slash), arXiv, ChemRxiv, Research Square,
# SSRN, Preprints.org, Authorea, TechRxiv, EcoEvoRxiv, JMIR Preprints, SciELO Preprints, PeerJ Preprints, EGUsphere,
# ESS Open Archive, and the servers on OSF.
_PREPRINT_DOI = re.compile(
    r"(?i)10\.(?:1101/(?:\d{4}\.|\d{6})|(?:64898|48550|26434|21203|2139|20944|22541|36227|32942|312[1-3]\d)/"
    r"|\d+/(?:preprints\.|scielopreprints\.|peerj\.preprints\.|egusphere-\d{4}-|essoar\.|osf\.io/(?<!17605/osf\.io/)))"
)
_ISBN = re.compile(r"(?<!\d)(?:97[89])?(\d{9})[\dXx](?!\d)")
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


def is_preprint_doi(doi: str) -> bool:
    """Whether the DOI is one of a preprint server's."""
    return bool(_PREPRINT_DOI.match(doi))


def isbn_stems(text: str) -> set[str]:
    """For each ISBN in the text, the nine digits that its forms of 10 and of 13 digits have in common."""
    return set(_ISBN.findall(text.replace("-", "")) or _ISBN.findall(re.sub(r"[- ]", "", text)))


def find_arxiv(text: str) -> str:
    """The arXiv identifier that the text is, or holds after "arXiv", or ""."""
    if bibcode := _ARXIV_BIBCODE.search(text):
        return ".".join(bibcode.groups())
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
        prefix, _, rest = doi.partition("/")
        parts = _SLUG.sub("", rest).split("/")
        if _PATH_AFTER_DOI.search(url):
            parts = parts[: 2 if prefix == "10.1093" else 1]
        doi = "/".join((prefix, *parts))
    return re.split("[?#]", doi)[0].rstrip("/") if "(" not in doi else doi
