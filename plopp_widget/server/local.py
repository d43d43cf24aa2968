"""`plopp play`: serve the site's front page, and answer its requests from this process.

The client is `connectToServer` in js/transport/standalone.ts. Each page that opens gets a table of
its own. The browser stores the games, so none is lost when the server stops.
"""

import json
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import urlsplit

from ..engine.rules import STANDARD, Rules
from ..site.front_page import front_page
from ..table.port import front_page_port

# A browser stores games per host and port, so the server always tries the same ports in order.
PORTS = range(8642, 8662)
MAX_SESSIONS = 32
MAX_REQUEST_BYTES = 8_000_000
_CONTENT_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
Send = Callable[[str], None]


class _Session:
    """One page's table. Its messages go into the response to the request that it is handling."""

    def __init__(self, send: Send, language: str, rules: Rules) -> None:
        self._send, self._lock = send, threading.Lock()
        self._port = front_page_port(lambda text: self._send(text), language, rules)

    def receive(self, send: Send, request: str) -> None:
        with self._lock:
            self._send = send
            self._port.receive(request)


class LocalServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows, that would take over a port that is in use.

    def __init__(self, port: int, language: str | None, rules: Rules) -> None:
        self.rules = rules
        self.files = front_page(language, wheel=None, rules=rules)
        self.sessions: dict[str, _Session] = {}  # by URL path, the most recently used last
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"


def open_server(port: int | None, language: str | None, rules: Rules = STANDARD) -> LocalServer:
    """Listen on `port` of the loopback address, or if it is None on the first free of `PORTS`."""
    if port is not None and not 0 <= port < 2**16:
        raise ValueError(f"a port is a number from 0 to 65535, not {port}")
    for each in PORTS if port is None else [port]:
        try:
            return LocalServer(each, language, rules)
        except OSError as error:
            cause = error.strerror
    raise OSError(f"cannot listen on port {each} ({cause}). Choose another with --port.")


class _Handler(BaseHTTPRequestHandler):
    server: LocalServer

    def do_GET(self) -> None:
        """Send a file of the page."""
        name = urlsplit(self.path).path.lstrip("/") or "index.html"
        if name not in self.server.files:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self._send_headers(_CONTENT_TYPES[name.rpartition(".")[2]])
        self.wfile.write(self.server.files[name])

    def do_PUT(self) -> None:
        """Open a table."""
        if (body := self._read_body()) is None:
            return
        messages: list[str] = []
        try:
            session = _Session(messages.append, json.loads(body)["language"], self.server.rules)
        except (ValueError, LookupError, TypeError):
            return self.send_error(HTTPStatus.BAD_REQUEST)
        self._mark_as_used(session)
        self._send_headers("application/x-ndjson")
        self._send_line("\n".join(messages))

    def do_POST(self) -> None:
        """Pass a request on to a table."""
        if (body := self._read_body()) is None:
            return
        if (session := self.server.sessions.pop(self.path, None)) is None:
            return self.send_error(HTTPStatus.GONE)
        self._mark_as_used(session)
        self._send_headers("application/x-ndjson")
        session.receive(self._send_line, body)

    def _mark_as_used(self, session: _Session) -> None:
        """Store the session as the most recently used. Drop the oldest beyond the limit."""
        sessions = self.server.sessions
        sessions[self.path] = session
        for path in list(sessions)[:-MAX_SESSIONS]:
            sessions.pop(path, None)

    def _read_body(self) -> str | None:
        """Return the body, or send an error and return None if it is too large or cross-origin."""
        length = self.headers.get("Content-Length", "")
        own_origins = [f"http://{h}:{self.server.server_port}" for h in ("127.0.0.1", "localhost")]
        if self.headers.get("Origin") not in own_origins:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            return self.rfile.read(int(length)).decode(errors="replace")
        return None

    def _send_headers(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def _send_line(self, text: str) -> None:
        with suppress(OSError, ValueError):  # the page has closed
            self.wfile.write(f"{text}\n".encode())

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        """Turn off the request log."""
