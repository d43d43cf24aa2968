"""`plopp play`: serve the site's front page, and answer its requests from this process.

The client is `connectToServer` in js/transport/standalone.ts. Each page has a table of its own for
as long as its WebSocket is open. The browser stores the games, so none is lost when that closes.
"""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from queue import SimpleQueue
from threading import Thread

from tornado.ioloop import IOLoop
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..engine.rules import Rules
from ..locales import LANGUAGES
from ..site.front_page import front_page
from ..table.port import front_page_port
from .web import LOOPBACK, Handler, PageFiles, start_server

# A browser stores games per host and port, so the server always tries the same ports in order.
PORTS = range(8642, 8662)
MAX_MESSAGE_BYTES = 8_000_000


def url_of(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


@asynccontextmanager
async def serving(
    listener: socket.socket, language: str | None, rules: Rules
) -> AsyncIterator[None]:
    """Serve the page while the block runs."""
    routes = [
        ("/socket", _TableSocket, {"rules": rules}),
        ("/(.*)", PageFiles, {"files": front_page(language, wheel=None, rules=rules)}),
    ]
    own_hosts = {LOOPBACK, "localhost"}
    server = start_server(
        listener, routes, own_hosts.__contains__, websocket_max_message_size=MAX_MESSAGE_BYTES
    )
    try:
        yield
    finally:
        server.stop()


class _TableSocket(Handler, WebSocketHandler):
    """One page's table. It works in a thread, so that a move shows while the bots still think.

    The thread is a daemon, so that Ctrl+C does not wait for them.
    """

    def initialize(self, rules: Rules) -> None:
        self.rules, self.loop = rules, IOLoop.current()
        self.requests: SimpleQueue[str | None] = SimpleQueue()  # None ends the thread

    def prepare(self) -> None:
        super().prepare()
        self.language = self.get_query_argument("language")
        if self.language not in LANGUAGES:
            raise HTTPError(HTTPStatus.BAD_REQUEST)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        Thread(target=self._answer_requests, daemon=True).start()

    def on_message(self, message: str | bytes) -> None:
        self.requests.put(str(message))

    def on_close(self) -> None:
        self.requests.put(None)

    def _answer_requests(self) -> None:
        post = partial(self.loop.add_callback, self._send)
        port = front_page_port(post, self.language, self.rules)
        while (request := self.requests.get()) is not None:
            port.receive(request)

    async def _send(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message(text)
