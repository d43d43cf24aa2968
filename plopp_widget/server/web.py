"""What the two servers share: a listening socket, a page's files, and the check of `Host`."""

import errno
import socket
from collections.abc import Callable, Iterable, Mapping
from http import HTTPStatus
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError, RequestHandler

from ..locales import say

LOOPBACK = "127.0.0.1"
_CONTENT_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
_IDLE_SECONDS = 30  # how long a connection may stay open without sending a request


def checked_port(port: int) -> int:
    if not 0 <= port < 2**16:
        raise ValueError(say("server.bad_port", port=port))
    return port


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """Listen on the first of these ports that is free."""
    for port in ports:
        try:
            listener = socket.create_server((host, checked_port(port)), backlog=1024)
        except OSError as error:
            key = "server.port_taken" if error.errno == errno.EADDRINUSE else "server.cannot_listen"
            cause = str(error.strerror).partition(" (while")[0]  # the rest repeats the address
        else:
            listener.setblocking(False)
            return listener
    raise OSError(say(key, None, host=host, port=port, cause=cause))


def start_server(
    listener: socket.socket, routes: list[Any], is_own_host: Callable[[str], bool], **settings: Any
) -> HTTPServer:
    """Answer requests in the running event loop. `settings` are those of Tornado's `Application`.

    `is_own_host` says whether the name in a request's `Host` header means this server.
    """
    application = Application(
        routes, is_own_host=is_own_host, log_function=lambda handler: None, **settings
    )
    # Pages send everything through their WebSocket, so no request may have a body.
    server = HTTPServer(application, max_body_size=0, idle_connection_timeout=_IDLE_SECONDS)
    server.add_socket(listener)
    return server


class Handler(RequestHandler):
    """The base of all handlers.

    It refuses a foreign `Host`. Otherwise any website could reach the server from a visitor's
    browser, by pointing its own name at this computer. Tornado checks a WebSocket's `Origin`.
    """

    def prepare(self) -> None:
        if not self.settings["is_own_host"](self.request.host_name):
            raise HTTPError(HTTPStatus.FORBIDDEN)

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        """Log only the server's own faults, and not a request that was refused."""
        if not isinstance(error, HTTPError):
            super().log_exception(kind, error, traceback)


class PageFiles(Handler):
    """Sends the files of a page. They are held in memory, so no path leads to the disk."""

    def initialize(self, files: Mapping[str, bytes]) -> None:
        self.files = files

    def get(self, name: str) -> None:
        name = name or "index.html"
        if name not in self.files:
            raise HTTPError(HTTPStatus.NOT_FOUND)
        self.set_header("Content-Type", f"{_CONTENT_TYPES[name.rpartition('.')[2]]}; charset=utf-8")
        self.set_header("Cache-Control", "no-store")
        self.write(self.files[name])
