"""The editor's page, served to this machine alone."""

import json
import secrets
import socket
from html import escape
from threading import Lock
from typing import Any

from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

from cvformat.editor.corrections import TYPED, typed
from cvformat.editor.page import HUES, LABELS, SECTIONS, asset, card, page, surname_first
from cvformat.editor.session import Row, Session
from cvformat.model import CvformatError, WorkType

HOST = "127.0.0.1"
POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; form-action 'none'"
HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class _Quiet(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A line for each key that is pressed would bury the address."""


class Editor:
    """A server that listens from now on, and answers once `server.serve_forever` is called."""

    def __init__(self, session: Session, title: str, port: int = 0) -> None:
        self.session, self.title, self.lock = session, title, Lock()
        self.token = secrets.token_urlsafe(24)
        self.shown: dict[str, Row] = {}
        self.version = 0  # Of `shown`. A page with another, as in a second tab, is out of date.
        try:
            with socket.create_server((HOST, port)) as listener:
                self.host = f"{HOST}:{listener.getsockname()[1]}"
                application = Request.application(self.answer)
                self.server: BaseWSGIServer = make_server(
                    HOST, port, application, threaded=True, request_handler=_Quiet, fd=listener.fileno()
                )
        except OSError as error:
            raise CvformatError("cannot-write", f"cannot listen on port {port}", hint="give another --port") from error
        self.url = f"http://{self.host}/{self.token}/"

    def answer(self, request: Request) -> Response:
        """Any web page can send requests here, but none knows the token, or can make its own host name ours."""
        token, slash, name = request.path[1:].partition("/")
        is_ours = request.headers.get("Host") == self.host and request.origin in (None, f"http://{self.host}")
        if not (is_ours and slash and secrets.compare_digest(token.encode(), self.token.encode())):
            return Response("Open the address that 'cvformat review' printed.", 403, HEADERS)
        with self.lock:
            try:
                if (request.method, name) == ("GET", ""):
                    return Response(self.page().encode("utf-8", "replace"), 200, HEADERS, "text/html")
                if (request.method, name) == ("GET", "editor.js"):
                    return Response(asset(name), 200, HEADERS, "text/javascript")
                if (request.method, name) == ("POST", "action"):
                    return Response(json.dumps(self.act(request.json)), 200, HEADERS, "application/json")
            except CvformatError as error:
                return Response(_problem(error), 409, HEADERS)
        return Response("There is no such page.", 404, HEADERS)

    def page(self) -> str:
        if self.session.list.is_outdated():
            self.session.refresh()
        self.shown, self.version = self.session.rows, self.version + 1
        sections = {id: [_card(*row) for row in self.shown.items() if row[1].section == id] for id in SECTIONS}
        facts = {
            "version": self.version,
            "fields": {name: LABELS.get(name, name) for name in TYPED} | {"event_place": "event place"},
            "types": list(WorkType),
            "hues": HUES,
        }
        tools = asset("editor.html").replace("$facts", escape(json.dumps(facts)))
        return page(self.title, sections, tools, POLICY, asset("review.css") + asset("editor.css"))

    def act(self, asked: Any) -> dict[str, Any]:
        """The answer has the cards that differ from those on the page, and None for those that have gone."""
        if not _is_action(asked) or asked.get("version") != self.version or not self.shown.keys() >= set(asked["ids"]):
            raise CvformatError("bad-option", "this page is out of date", hint="load it again")
        problem = ""
        try:
            self.session.act(asked["action"], asked["ids"], asked["values"])
        except CvformatError as error:
            problem = _problem(error)
        was, now, offer = self.shown, self.session.rows, self.session.offer
        cards = {id: _card(id, row) for id, row in now.items() if id not in was or row.content != was[id].content}
        self.shown, self.version = now, self.version + 1
        return {
            "version": self.version,
            "cards": cards | dict.fromkeys(was.keys() - now.keys()),
            "problem": problem,
            "offer": offer and [*map(surname_first, offer), len(self.session.rows_with(offer[0]))],
        }


def _problem(error: CvformatError) -> str:
    return "; ".join(filter(None, (error.diagnostic.message, error.diagnostic.hint)))


def _is_action(asked: Any) -> bool:
    shapes = {"action": str, "ids": list, "values": dict}
    if not isinstance(asked, dict) or not all(isinstance(asked.get(name), kind) for name, kind in shapes.items()):
        return False
    return all(isinstance(value, str) for value in (*asked["ids"], *asked["values"].values()))


def _card(id: str, row: Row) -> str:
    values = {name: text for name in TYPED if (text := typed(row.work, name))} if row.work else {}
    data = {
        "id": id,
        "state": row.section,
        "section": row.work.section if row.work else "",
        "values": json.dumps(values),
    }
    attributes = ' tabindex="-1"' + "".join(f' data-{name}="{escape(value)}"' for name, value in data.items())
    if row.work:
        return card(row.work, row.origin, attributes)
    place, text = escape(str(row.origin.at)), escape(row.origin.text)
    return f'<article{attributes}><div><p class="place">{place}</p><p class="source">{text}</p></div></article>\n'
