"""Requests to a web service: time-outs, rate limits, backing off, a few at once, and when to stop asking."""

import re
import threading
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar

import httpx

from cvformat.model import CvformatError

ATTEMPTS = 4
LONGEST_WAIT = 60  # Seconds. A service that asks for more is left alone for this run.

Message = dict[str, Any]
Progress = Callable[[int, int], None]
Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_NUMBER = re.compile(r"(\d{1,9})s?")
_REFUSALS = (httpx.codes.UNAUTHORIZED, httpx.codes.FORBIDDEN)


class Trouble(NamedTuple):
    """Why requests went unanswered, for the one warning that a run gives."""

    message: str
    unreachable: bool = False


class Service:
    """One server for one run. After serious trouble it makes no more requests. Threads may share it."""

    def __init__(
        self, address: str, setting: str, *, timeout: float, pause: float = 0, key: str = "", redirects: bool = False
    ) -> None:
        """`setting` names where the address came from. `pause` holds between requests until a reply states a limit."""
        try:
            url = httpx.URL(address)
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise CvformatError(
                "bad-option", f"{setting} is not a web address", hint="start it with http:// or https://"
            )
        self.url = url
        self.host = url.netloc.decode()  # All that messages say of the address, which may hold a password.
        self._timeout, self._first_pause, self._key, self._redirects = timeout, pause, key, redirects
        self._pauses: dict[str, float] = {}  # By route: Crossref has a lower limit for searches than for look-ups.
        self._last_reply = -float("inf")
        self._asked = self._failed = 0
        self._last_failure = ""
        self._stopped: Trouble | None = None
        self._http: httpx.Client | None = None
        self._lock = threading.Lock()

    @property
    def stopped(self) -> bool:
        return self._stopped is not None

    @property
    def trouble(self) -> Trouble | None:
        if self._stopped or not self._failed:
            return self._stopped
        return Trouble(f"{self._failed} of {self._asked} requests to {self.host} failed ({self._last_failure})")

    def ask(
        self, url: httpx.URL, read: Callable[[httpx.Response], Message | str], body: Any = None, route: str = ""
    ) -> Message | None:
        """Get the address, or post `body` to it as JSON. `read` gives a response's message, or says what is wrong."""
        wait, failure = 0.0, ""
        for attempt in range(ATTEMPTS):
            if self._stopped:
                return None
            try:
                response = self._send(url, body, route, wait)
            except (httpx.ReadTimeout, httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError) as error:
                late = isinstance(error, httpx.ReadTimeout)
                wait, failure = 2.0**attempt, f"no reply in {self._timeout:g} s" if late else "no reply"
                if late and self._timeout > LONGEST_WAIT:
                    break
                continue
            except httpx.HTTPError as error:
                self._stopped = Trouble(f"cannot reach {self.host} ({self.hide_key(str(error)) or 'no reply'})", True)
                return None
            if not isinstance(found := read(response), str):
                self._count("")
                return found
            failure = found if response.is_success else f"HTTP {response.status_code}{found and ': '}{found}"
            wait = max(2.0**attempt, _number(response, "retry-after"))
            if response.status_code in _REFUSALS or response.is_redirect or wait > LONGEST_WAIT:
                self._stopped = Trouble(f"{self.host} refuses requests ({failure})")
            if response.status_code != httpx.codes.TOO_MANY_REQUESTS and not response.is_server_error:
                break
        self._count(failure)
        return None

    def hide_key(self, text: str) -> str:
        return text.replace(self._key, "…") if self._key else text

    def close(self) -> None:
        """Hang up. A later request opens a new connection."""
        with self._lock:
            if self._http:
                self._http.close()
            self._http = None

    def _count(self, failure: str) -> None:
        with self._lock:
            self._asked += 1
            self._failed += bool(failure)
            self._last_failure = failure or self._last_failure
            if failure and self._failed > 1 and self._failed * 10 >= self._asked:  # As Crossref asks of its clients.
                self._stopped = self.trouble

    def _send(self, url: httpx.URL, body: Any, route: str, wait: float) -> httpx.Response:
        time.sleep(
            max(0.0, self._last_reply + max(wait, self._pauses.get(route, self._first_pause)) - time.monotonic())
        )
        try:
            response = self._client().request("GET" if body is None else "POST", url, json=body)
        finally:
            self._last_reply = time.monotonic()
        limit, interval = (_number(response, f"x-rate-limit-{name}") for name in ("limit", "interval"))
        if limit and interval:
            self._pauses[route] = min(interval / limit, LONGEST_WAIT)
        return response

    def _client(self) -> httpx.Client:
        with self._lock:
            self._http = self._http or httpx.Client(
                headers={"User-Agent": f"cvformat/{version('cvformat')}"}
                | ({"Authorization": f"Bearer {self._key}"} if self._key else {}),
                timeout=httpx.Timeout(self._timeout, connect=5),
                follow_redirects=self._redirects,
                trust_env=self.url.host not in ("localhost", "127.0.0.1", "::1"),  # What is local passes no proxy.
            )
            return self._http


def each(
    do: Callable[[Task], Outcome], tasks: Sequence[Task], *, at_once: int, progress: Progress | None
) -> list[Outcome]:
    """The outcomes in the order of the tasks. `progress` gets the number that are done, and of all."""
    outcomes = []
    with ThreadPool(at_once) as pool:  # Unlike an executor's, its threads do not hold up Ctrl-C.
        for outcome in pool.imap(do, tasks):
            outcomes.append(outcome)
            if progress:
                progress(len(outcomes), len(tasks))
    return outcomes


def _number(response: httpx.Response, header: str) -> int:
    match = _NUMBER.fullmatch(response.headers.get(header, ""))
    return int(match[1]) if match else 0
