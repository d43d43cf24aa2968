"""A room's routes: its page, and the WebSockets with their keys and limits."""

import asyncio
import hashlib
import re
import secrets
import socket
import time
from html import escape
from http import HTTPStatus
from importlib.resources import files
from ipaddress import ip_address
from string import Template
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ..locales import LANGUAGES, say, words
from ..rooms.hub import Hub
from ..rooms.names import BOT_LABELS
from ..rooms.protocol import Role
from ..rooms.requests import GUESTS_BOTS, Page
from ..site.front_page import as_script_text
from ..table.protocol import to_json
from ..table.seating import LEVEL_LABELS
from .invitation import invitation
from .web import Handler, PageFiles, start_server

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND, BURST = 10, 50  # for all pages of one guest, also across reconnections
MAX_PAGES = 4  # for one guest, for the host, or for the projector
MAX_UNNAMED_PAGES = 500
MAX_UNSENT_MESSAGES = 200
PING_SECONDS = 10
# Close codes, which js/room/connection.ts knows too. After these, a page does not reconnect.
WRONG_KEY, TOO_MANY_PAGES = 4403, 4409


def start_room_server(listener: socket.socket, hub: Hub, host: str) -> HTTPServer:
    """Serve the room in the running event loop. `host` is the name that it was opened with."""
    address, port = listener.getsockname()
    computer = socket.gethostname().lower()
    own_names = {host.lower(), address, "localhost", computer, f"{computer}.local"}

    def is_own_host(name: str) -> bool:
        """Any numeric address passes: it names no website, and this computer's may change."""
        is_numeric = re.fullmatch(r"\d+(\.\d+){3}", name) is not None
        return name in own_names or (is_numeric and not ip_address(address).is_loopback)

    shared = {
        "hub": hub,
        "address": (address, port),
        "sockets": {},
        "limits": {},
    }
    routes = [
        (r"/([^/]*)/socket", _RoomSocket, shared),
        (r"/([^/]*)(/?)(.*)", _RoomFiles, {"files": _page_files(), "hub": hub}),
    ]
    return start_server(
        listener,
        routes,
        is_own_host,
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_ping_interval=PING_SECONDS,
    )


def _page_files() -> dict[str, bytes]:
    """One page serves the guests, the host and the projector. Its URL says which it is."""
    static = files("plopp_widget") / "static"
    page = {name: (static / name).read_bytes() for name in ("room.js", "room.css")}
    settings = {
        "words": {each: words(each, "room_page") for each in LANGUAGES},
        "bots": BOT_LABELS,
        "guestsBots": GUESTS_BOTS,
        "levels": LEVEL_LABELS,
    }
    html = Template(files(__package__).joinpath("room.html").read_text("utf-8")).substitute(
        settings=as_script_text(settings), not_started=_in_all_languages("room.not_started")
    )
    return page | dict.fromkeys(("index.html", "host.html", "projector.html"), html.encode())


def _in_all_languages(key: str) -> str:
    return "".join(f'<p lang="{each}">{escape(say(key, each))}</p>' for each in LANGUAGES)


def _is_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())


class _RoomFiles(PageFiles):
    """The page's files, under a path that begins with the guests' key."""

    def initialize(self, files: dict[str, bytes], hub: Hub) -> None:  # type: ignore[override]
        self.files, self.hub = files, hub

    def get(self, key: str, slash: str, name: str) -> None:  # type: ignore[override]
        if not _is_key(key.lower(), self.hub.room.settings.guest_key):
            self.set_status(HTTPStatus.FORBIDDEN)
            viewport = '<meta name="viewport" content="width=device-width">'
            self.write(f"<!doctype html>{viewport}<title>Plopp</title>")
            self.write(_in_all_languages("room_page.wrongKey"))
        elif not slash:  # the page's other URLs are relative to its folder
            self.redirect(f"/{key}/")
        else:
            super().get(name)


class _RateLimit:
    """A token bucket."""

    def __init__(self) -> None:
        self._tokens, self._time = float(BURST), time.monotonic()

    def delay(self) -> float:
        """Count a message, and return how many seconds too early it comes."""
        now = time.monotonic()
        self._tokens = min(BURST, self._tokens + (now - self._time) * MESSAGES_PER_SECOND) - 1
        self._time = now
        return max(0, -self._tokens / MESSAGES_PER_SECOND)


class _RoomSocket(Handler, WebSocketHandler):
    """One page's connection. The query has its `role`, its `language`, and its `secret`."""

    page: Page | None = None

    def initialize(
        self,
        hub: Hub,
        address: tuple[str, int],
        sockets: dict[Page, "_RoomSocket"],
        limits: dict[str, _RateLimit],
    ) -> None:
        self.hub, self.address, self.sockets, self.limits = hub, address, sockets, limits
        self.limit, self.unsent = _RateLimit(), 0

    def open(self, key: str) -> None:
        self.set_nodelay(True)
        role, secret, language = (
            self.get_query_argument(name, "") for name in ("role", "secret", "language")
        )
        if not (identity := self._identify(key, role, secret)):
            return self.close(WRONG_KEY)
        page = Page(*identity, language if language in LANGUAGES else "en", self._send)
        self.limit = self.limits.setdefault(page.token, self.limit)
        if self.limit.delay():  # connecting counts as a message. The page tries again.
            return self.close()
        self.page, self.sockets[page] = page, self
        if page.role != "guest":
            self._invite(page.role)
        self.hub.connect(page)
        self._close_surplus_pages(page)

    def _identify(self, key: str, role: str, secret: str) -> tuple[Role, str] | None:
        """The page's role and token, or None if it lacks a key."""
        settings = self.hub.room.settings
        if not _is_key(key.lower(), settings.guest_key):
            return None
        if role == "host" and _is_key(secret, settings.host_key):
            return "host", secret
        if role == "projector" and _is_key(secret, settings.projector_key):
            return "projector", secret
        if role == "guest" and len(secret) >= 16:
            return "guest", hashlib.sha256(secret.encode()).hexdigest()
        return None

    def _invite(self, role: Role) -> None:
        settings = self.hub.room.settings
        message: dict[str, Any] = {"invitation": invitation(*self.address, settings.guest_key)}
        if role == "host":
            message["projectorKey"] = settings.projector_key
        self._send(to_json(message))

    def _close_surplus_pages(self, new: Page) -> None:
        """Close the oldest pages past a limit, so that nobody uses up the connections."""
        surplus = self.hub.pages[new.token][:-MAX_PAGES]
        if len(self.sockets) > MAX_UNNAMED_PAGES and not surplus:
            guests = (page for page in self.sockets if page.role == "guest")
            unnamed = [page for page in guests if not self.hub.room.guest_with(page.token)]
            surplus = unnamed[:-MAX_UNNAMED_PAGES]
        for page in surplus:
            self.sockets[page].close(TOO_MANY_PAGES)
            self.sockets[page].on_close()

    async def on_message(self, message: str | bytes) -> None:
        # Tornado reads this socket's next message only after this one, so a flood waits in the
        # sender's own buffers. Even a sleep of 0 lets the other sockets have their turn.
        await asyncio.sleep(self.limit.delay())
        if self.page:
            self.hub.receive(self.page, message)

    def on_ping(self, data: bytes) -> None:
        """Tornado reads control frames without a pause, so a flood of them ends the connection."""
        if self.limit.delay() > BURST / MESSAGES_PER_SECOND:
            self._drop()

    on_pong = on_ping

    def _send(self, text: str) -> None:
        """Never waits. A page that does not read is dropped, and catches up when it reconnects."""
        if self.unsent >= MAX_UNSENT_MESSAGES:
            return self._drop()
        try:
            self.write_message(text).add_done_callback(self._sent)
        except WebSocketClosedError:
            return
        self.unsent += 1

    def _sent(self, future: asyncio.Future[None]) -> None:
        self.unsent -= 1
        if not future.cancelled():
            future.exception()  # retrieved, so that asyncio does not log a closed connection

    def _drop(self) -> None:
        """End the connection without the closing handshake, which needs the other side's help."""
        self.stream.close()

    def prepare(self) -> None:
        super().prepare()
        self.stream = self.request.connection.stream  # type: ignore[union-attr]

    def on_close(self) -> None:
        page, self.page = self.page, None
        if page:
            del self.sockets[page]
            self.hub.disconnect(page)
            if page.token not in self.hub.pages and not self.hub.room.guest_with(page.token):
                del self.limits[page.token]
