"""A stand-in for Crossref on the loopback interface, and a clock that does not wait."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from cvformat.online import service


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


class Handler(BaseHTTPRequestHandler):
    """Answers with the next of `script` while there is one, and else from `items`, in the shapes that Crossref uses."""

    def do_GET(self):
        state, address = self.server.state, urlsplit(self.path)
        path, query = unquote(address.path), dict(parse_qsl(address.query))
        state.requests.append(SimpleNamespace(path=path, query=query, time=state.clock.now))
        status, headers, body = state.script.pop(0) if state.script else self.usual_reply(path)
        if status is None:  # Hang up.
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps({"status": "ok", "message": body}).encode())

    def usual_reply(self, path):
        state = self.server.state
        if path == "/works":
            return 200, state.headers, {"total-results": len(state.items), "items": state.items}
        found = [item for item in state.items if path == f"/works/{item['DOI']}"]
        return (200, state.headers, found[0]) if found else (404, state.headers, b"Resource not found.")

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def crossref(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.state = SimpleNamespace(items=[], script=[], requests=[], headers={}, clock=Clock())
        monkeypatch.setenv("CVFORMAT_CROSSREF_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("CVFORMAT_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setattr(service, "time", server.state.clock)
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server.state
        server.shutdown()
