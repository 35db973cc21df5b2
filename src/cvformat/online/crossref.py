"""Requests to Crossref's REST API: one at a time, no faster than it allows, and none twice."""

import os
from urllib.parse import quote, urlencode

import httpx

from cvformat.model import Report
from cvformat.online.cache import Cache
from cvformat.online.service import Message, Service

DEFAULT_URL = "https://api.crossref.org"
FRESH_DAYS = 30  # A paper that was in press gets its pages, and one that Crossref lacked gets a DOI.

Item = Message

# Crossref refuses the whole request if one of these is not on its list of fields to select.
_FIELDS = (
    "DOI,type,title,subtitle,author,editor,issued,published-print,published-online,container-title,"
    "volume,issue,page,article-number,publisher,ISSN,ISBN"
)


class Crossref:
    """Trouble ends in one warning, after which only the cache answers."""

    def __init__(self, report: Report, mailto: str = "") -> None:
        self._base = (os.environ.get("CVFORMAT_CROSSREF_URL") or DEFAULT_URL).rstrip("/")
        self._service = Service(self._base, "CVFORMAT_CROSSREF_URL", timeout=30, pause=1, redirects=True)
        self._mailto = mailto
        self._report = report
        self._cache = Cache("crossref", report)

    def work(self, doi: str) -> Item | None:
        """The work with this DOI. It is empty if Crossref has none, and None if there was no answer."""
        path = quote(doi.lower()[:1000], errors="replace").replace("/.", "%2F.")  # No ".." in a DOI is a step up.
        return self._message("work", f"/works/{path}", {})

    def search(self, reference: str) -> list[Item]:
        """The best candidates for a reference, which may all be other works."""
        message = self._message("search", "/works", {"query.bibliographic": reference, "rows": "5", "select": _FIELDS})
        items = message and message.get("items")
        return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []

    def close(self) -> None:
        self._service.close()
        if trouble := self._service.trouble:
            message = f"{trouble.message}, so not all works are filled in from Crossref"
            if trouble.unreachable:
                self._report.warn("offline", message, hint="run the command again when there is a network")
            else:
                self._report.warn("crossref-failed", message, hint="run the command again later")

    def _message(self, route: str, path: str, query: dict[str, str]) -> Item | None:
        address = self._address(path, query)
        kept = self._cache.get(address)
        if not kept or kept.days > FRESH_DAYS:
            polite = self._address(path, query | ({"mailto": self._mailto} if self._mailto else {}))
            if (message := self._service.ask(httpx.URL(polite), _read, route=route)) is not None:
                message.pop("reference", None)  # Most of a reply, and of no use here.
                self._cache.put(address, message)
                return message
        return kept.message if kept else None

    def _address(self, path: str, query: dict[str, str]) -> str:
        return f"{self._base}{path}?{urlencode(query, errors='replace')}".removesuffix("?")


def _read(response: httpx.Response) -> Item | str:
    if not response.is_success:
        return {} if response.status_code == httpx.codes.NOT_FOUND else ""
    try:
        return dict(response.json()["message"].items())
    except (ValueError, LookupError, TypeError, AttributeError):
        return "a reply that is not Crossref's"
