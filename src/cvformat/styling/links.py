"""The links of an entry: which addresses are safe to follow, and which a work offers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import quote, urljoin

from cvformat.model import Link, Span, Style, Text, Work

_SCHEME = re.compile(r"([^:/?#]*):")
_SAFE_SCHEMES = ("http", "https", "ftp", "mailto")
_LONE_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_NO_HOST = re.compile(r"\s*(?:(?:https?|ftp|mailto):/*)?#?\s*", re.IGNORECASE)
_DOI_PREFIX = re.compile(r"(?:https?://)?(?:dx\.)?doi\.org/$")
_LINK_NAMES = {"pdf": "PDF", "html": "HTML", "url": "Link", "doi": "DOI", "arxiv": "arXiv", "bibtex": "BibTeX"}


def safe_address(address: str) -> str:
    """The address in ASCII with nothing that could end a link in any markup, or "" if following it could run code."""
    address = address.strip()
    if address.lower().startswith("www."):
        address = f"https://{address}"
    scheme = _SCHEME.match(address)
    if scheme and scheme[1].lower() not in _SAFE_SCHEMES:
        return ""
    address = _LONE_PERCENT.sub("%25", address)
    return quote(address, safe="%/:=&?~#+!$,;@*", errors="replace")


def completed(address: str, name: str, bases: Sequence[str]) -> str:
    """A safe address, below the base for links of its name ("pdf=/papers/") or else the base for all."""
    if not (address and bases):
        return address and safe_address(address)
    named = {key.lower(): base for each in bases for key, base in re.findall(r"(?s)^(?:(\w+)=)?(.*)", each)}
    address, base = safe_address(address), named.get(name.lower(), named.get(""))
    if not base or address[:1] in ("", "#") or _SCHEME.match(address):
        return address
    base = base.rstrip("/") + "/"
    with suppress(ValueError):  # No host can be read in the base.
        address = urljoin(base, address) if address[0] == "/" else base + address.removeprefix("./")
    return safe_address(address)


def _doi_address(doi: str) -> str:
    is_address = not doi or doi.startswith(("http://", "https://"))
    return doi if is_address else f"https://doi.org/{quote(doi, safe='/:;', errors='replace')}"


def linked(entry: Text, work: Work, bases: Sequence[str]) -> Text:
    """The entry with the identifiers that the style printed made live, and with no unsafe link."""
    if any(span.link for span in entry.spans):
        entry = Text(entry.plain, tuple(span._replace(link=completed(span.link, "", bases)) for span in entry.spans))
    is_absolute = ":" in work.url or work.url.startswith("www.")
    for printed, address in (
        (work.url if is_absolute else "", work.url),
        (work.doi, _doi_address(work.doi)),
        (work.arxiv and f"arXiv:{work.arxiv}", f"https://arxiv.org/abs/{work.arxiv}"),
    ):
        if printed and (start := entry.plain.rfind(printed)) >= 0:
            end = start + len(printed)
            if prefix := _DOI_PREFIX.search(entry.plain, max(start - 20, 0), start):
                start = prefix.start()
            link = Span(start, end, Style.NONE, safe_address(address))
            if all(span.end <= start or end <= span.start for span in entry.spans):
                entry = Text(entry.plain, (*entry.spans, link))
            else:
                entry = Text.join((entry[:start], entry[start:end].styled(Style.NONE, link.link), entry[end:]))
    return entry


def further_links(entry: Text, work: Work, bases: Sequence[str]) -> list[Link]:
    """The work's links that the entry does not have yet. An unsafe one has no address."""
    offered = (
        Link(name="doi", url=_doi_address(work.doi)),
        Link(name="arxiv", url=work.arxiv and f"https://arxiv.org/abs/{work.arxiv}"),
        *work.links,
        Link(name="url", url=work.url),
    )
    seen = {_identity(span.link) for span in entry.spans if span.link}
    links = []
    for link in offered:
        address = link.url and completed(link.url, link.name, bases)
        if link.url and not _NO_HOST.fullmatch(link.url) and _identity(address or link.url) not in seen:
            seen.add(_identity(address or link.url))
            name = _LINK_NAMES.get(link.name.lower(), link.name[:1].upper() + link.name[1:])
            links.append(Link(name=name or "Link", url=address))
    return links


def _identity(address: str) -> str:
    return re.sub(r"^https?://(?:www\.|dx\.)?", "", address).rstrip("/").lower()
