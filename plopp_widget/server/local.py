"""`plopp play`: the site's front page, with this Python behind it instead of a web worker's.

js/transport/server.ts is the other end. Each page that opens gets a table of its own. The browser
remembers the games, so the server keeps nothing that matters.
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

from ..site.front_page import front_page
from ..table.port import Port

# A browser's memory belongs to an address, so the port is the same whenever it can be.
PORTS = range(8642, 8662)
MAX_TABLES = 32
MAX_REQUEST_BYTES = 8_000_000
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
Post = Callable[[str], None]


class _Table:
    """One page's table. What it posts goes into the response to the request at hand."""

    def __init__(self, post: Post, language: str) -> None:
        self._post, self._lock = post, threading.Lock()
        self._port = Port(
            lambda text: self._post(text), players=2, bots={1: "greedy"}, language=language
        )

    def receive(self, post: Post, request: str) -> None:
        with self._lock:
            self._post = post
            self._port.receive(request)


class LocalServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would take a port that is in use

    def __init__(self, port: int, language: str | None) -> None:
        self.files = front_page(language, wheel=None)
        self.tables: dict[str, _Table] = {}  # the one that was used last comes last
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/"


def open_server(port: int | None, language: str | None) -> LocalServer:
    if port is not None and not 0 <= port < 2**16:
        raise ValueError(f"a port is a number from 0 to 65535, not {port}")
    for each in PORTS if port is None else [port]:
        try:
            return LocalServer(each, language)
        except OSError as error:
            cause = error.strerror
    raise OSError(f"cannot listen on port {each} ({cause}). Choose another with --port.")


class _Handler(BaseHTTPRequestHandler):
    server: LocalServer

    def do_GET(self) -> None:
        name = urlsplit(self.path).path.lstrip("/") or "index.html"
        if name not in self.server.files:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self._begin(_TYPES[name.rpartition(".")[2]])
        self.wfile.write(self.server.files[name])

    def do_PUT(self) -> None:
        """Open a table."""
        if (body := self._body()) is None:
            return
        messages: list[str] = []
        try:
            table = _Table(messages.append, json.loads(body)["language"])
        except (ValueError, LookupError, TypeError):
            return self.send_error(HTTPStatus.BAD_REQUEST)
        self._keep(table)
        self._begin("application/x-ndjson")
        self._post("\n".join(messages))

    def do_POST(self) -> None:
        """Pass a request on to a table."""
        if (body := self._body()) is None:
            return
        if (table := self.server.tables.pop(self.path, None)) is None:
            return self.send_error(HTTPStatus.GONE)
        self._keep(table)
        self._begin("application/x-ndjson")
        table.receive(self._post, body)

    def _keep(self, table: _Table) -> None:
        tables = self.server.tables
        tables[self.path] = table
        for path in list(tables)[:-MAX_TABLES]:
            tables.pop(path, None)

    def _body(self) -> str | None:
        """None once the request is refused. Only our own page may reach a table."""
        length = self.headers.get("Content-Length", "")
        own = {f"http://{host}:{self.server.server_port}" for host in ("127.0.0.1", "localhost")}
        if self.headers.get("Origin") not in own:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif not length.isdecimal() or int(length) > MAX_REQUEST_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            return self.rfile.read(int(length)).decode(errors="replace")
        return None

    def _begin(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()

    def _post(self, text: str) -> None:
        with suppress(OSError, ValueError):  # the page has closed
            self.wfile.write(f"{text}\n".encode())

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *arguments: Any) -> None:
        """A game is played in silence."""
