"""Requests to Crossref's REST API: one at a time, no faster than it allows, and none twice."""

import os
import re
import time
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from cvformat.model import CvformatError, Report
from cvformat.online.cache import Cache

DEFAULT_URL = "https://api.crossref.org"
ATTEMPTS = 4
LONGEST_WAIT = 60  # Seconds. A service that asks for more is left alone for this run.

Item = dict[str, Any]

# Crossref refuses the whole request if one of these is not on its list of fields to select.
_FIELDS = (
    "DOI,type,title,subtitle,author,editor,issued,published-print,published-online,container-title,"
    "volume,issue,page,article-number,publisher,ISSN,ISBN"
)
_FIRST_PAUSE = 1.0  # Until a reply states the limit.
_TIMEOUT = httpx.Timeout(30, connect=5)
_NUMBER = re.compile(r"(\d{1,9})s?")


class Crossref:
    """Trouble ends in one warning, after which only the cache answers."""

    def __init__(self, report: Report, mailto: str = "") -> None:
        self._base = (os.environ.get("CVFORMAT_CROSSREF_URL") or DEFAULT_URL).rstrip("/")
        if not self._base.startswith(("http://", "https://")):
            hint = f"write it as {DEFAULT_URL}"
            raise CvformatError("bad-option", f"CVFORMAT_CROSSREF_URL is not a web address: {self._base!r}", hint=hint)
        self._mailto = mailto
        self._report = report
        self._cache = Cache(report)
        self._http: httpx.Client | None = None
        self._pauses: dict[str, float] = {}  # Searches have a lower limit than look-ups.
        self._last_request = -float("inf")
        self._asked = self._failed = 0
        self._stopped = False

    def work(self, doi: str) -> Item | None:
        """The work with this DOI. It is empty if Crossref has none, and None if there was no answer."""
        path = quote(doi.lower(), errors="replace").replace("/.", "%2F.")  # No ".." in a DOI is a step up.
        return self._message("work", f"/works/{path}", {})

    def search(self, reference: str) -> list[Item]:
        """The best candidates for a reference, which may all be other works."""
        message = self._message("search", "/works", {"query.bibliographic": reference, "rows": "5", "select": _FIELDS})
        items = message and message.get("items")
        return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []

    def close(self) -> None:
        if self._failed and not self._stopped:
            message = f"Crossref gave no answer to {self._failed} of {self._asked} requests"
            self._report.warn("crossref-failed", message, hint="run the command again to ask for these")
        if self._http:
            self._http.close()

    def _message(self, route: str, path: str, query: dict[str, str]) -> Item | None:
        address = self._address(path, query)
        kept = self._cache.get(address)
        if not (kept and kept.fresh) and not self._stopped:
            polite = {"mailto": self._mailto} if self._mailto else {}
            message = self._ask(route, self._address(path, query | polite))
            if message is not None:
                message.pop("reference", None)  # Most of a reply, and of no use here.
                self._cache.put(address, message)
                return message
        return kept.message if kept else None

    def _address(self, path: str, query: dict[str, str]) -> str:
        return f"{self._base}{path}?{urlencode(query, errors='replace')}".removesuffix("?")

    def _ask(self, route: str, address: str) -> Item | None:
        self._asked += 1
        wait = 0.0
        for attempt in range(ATTEMPTS):
            try:
                response = self._get(route, address, wait)
            except (httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError):
                wait, trouble = 2.0**attempt, "no reply"
                continue
            except (httpx.HTTPError, httpx.InvalidURL) as error:
                self._stopped = True
                cause = f"cannot reach {self._base} ({str(error) or 'no reply'}), so works are not filled in from it"
                self._report.warn("offline", cause, hint="run the command again when there is a network")
                return None
            if (message := _read(response)) is not None:
                return message
            trouble = "a reply that is not Crossref's" if response.is_success else f"HTTP {response.status_code}"
            wait = max(2.0**attempt, _number(response, "retry-after"))
            if response.status_code == httpx.codes.FORBIDDEN or wait > LONGEST_WAIT:
                self._give_up(f"Crossref refuses requests ({trouble})")
                return None
            if response.status_code != httpx.codes.TOO_MANY_REQUESTS and not response.is_server_error:
                break
        self._failed += 1
        if self._failed > 1 and self._failed * 10 >= self._asked:  # Crossref asks clients to stop at a tenth.
            self._give_up(f"{self._failed} of {self._asked} requests to Crossref failed ({trouble})")
        return None

    def _get(self, route: str, address: str, wait: float) -> httpx.Response:
        if self._http is None:
            agent = {"User-Agent": f"cvformat/{version('cvformat')}"}
            self._http = httpx.Client(headers=agent, timeout=_TIMEOUT, follow_redirects=True)
        due = self._last_request + max(wait, self._pauses.get(route, _FIRST_PAUSE))
        time.sleep(max(0.0, due - time.monotonic()))
        try:
            response = self._http.get(address)
        finally:
            self._last_request = time.monotonic()
        limit, interval = (_number(response, f"x-rate-limit-{name}") for name in ("limit", "interval"))
        if limit and interval:
            self._pauses[route] = min(interval / limit, LONGEST_WAIT)
        return response

    def _give_up(self, cause: str) -> None:
        self._stopped = True
        self._report.warn("crossref-failed", f"{cause}, so no more are made", hint="run the command again later")


def _read(response: httpx.Response) -> Item | None:
    if response.status_code == httpx.codes.NOT_FOUND:
        return {}
    try:
        body = response.json() if response.is_success else None
    except ValueError:
        return None
    message = body.get("message") if isinstance(body, dict) else None
    return message if isinstance(message, dict) else None


def _number(response: httpx.Response, header: str) -> int:
    match = _NUMBER.fullmatch(response.headers.get(header, ""))
    return int(match[1]) if match else 0
