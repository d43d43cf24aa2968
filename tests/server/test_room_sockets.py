"""The limits on a room's connections. The server runs in this process, on a clock that stands."""

import asyncio
import socket
from types import SimpleNamespace

import pytest
from room_client import PageState, new_secret, socket_url
from tornado.websocket import websocket_connect

from plopp_widget import Rules
from plopp_widget.rooms.hub import Hub
from plopp_widget.rooms.store import Store
from plopp_widget.server import room_sockets
from plopp_widget.server.room_sockets import BURST, MESSAGES_PER_SECOND, TOO_MANY_PAGES
from plopp_widget.server.web import LOOPBACK, listen


class Page(PageState):
    async def ask(self, do, /, **fields):
        """Return whether a reply came, rather than the end of the connection."""
        await self.socket.write_message(self.request_text(do, **fields))
        while text := await self.socket.read_message():
            if "reply" in self.receive(text):
                return True
        return False

    async def close_code(self):
        while await self.socket.read_message():
            pass
        return self.socket.close_code


class Server:
    """Its `delays` are the waits that it would have imposed on messages."""

    def __init__(self, folder):
        self.hub, self.delays, self.pages = Hub(Store(folder, create=True), Rules()), [], []
        listener = listen(LOOPBACK, [0])
        self.http = room_sockets.start_room_server(listener, self.hub, LOOPBACK)
        port, key = listener.getsockname()[1], self.hub.room.settings.guest_key
        self.url = f"http://{LOOPBACK}:{port}/{key}/"

    async def sleep(self, seconds):
        self.delays.append(seconds)
        await asyncio.sleep(0)

    async def page(self, secret=None, name=None):
        self.pages.append(page := Page())
        page.secret = secret or new_secret()
        page.socket = await websocket_connect(socket_url(self.url, "guest", page.secret))
        if name:
            assert await page.ask("join", name=name)
        return page

    async def until_connected(self, count):
        while sum(map(len, self.hub.pages.values())) != count:
            await asyncio.sleep(0.01)


@pytest.fixture
def run(tmp_path, monkeypatch, caplog, no_running_loop):
    """A function that runs a coroutine function with a server, which must log nothing."""

    async def with_server(test):
        server = Server(tmp_path)
        monkeypatch.setattr(room_sockets, "asyncio", SimpleNamespace(sleep=server.sleep))
        async with asyncio.timeout(120):  # only turns a test that would hang into one that fails
            await test(server)
            for page in server.pages:
                page.socket.close()
            await server.until_connected(0)
        server.http.stop()
        server.hub.room.store.close()
        assert caplog.text == ""

    monkeypatch.setattr(room_sockets, "time", SimpleNamespace(monotonic=lambda: 0))
    return lambda test: asyncio.run(with_server(test))


def test_a_guests_pages_share_one_rate_that_outlasts_them_and_slows_nobody_else(run):
    async def test(server):
        first = await server.page(name="Flood")
        second = await server.page(first.secret)
        for page in [first, second] * BURST:
            assert await page.ask("ping")
        count = 2 + 1 + 2 * BURST  # connections and messages
        assert server.delays[: BURST - 2] == [0] * (BURST - 2)
        assert server.delays[-1] == (count - BURST) / MESSAGES_PER_SECOND

        first.socket.close()
        second.socket.close()
        await server.until_connected(0)
        assert await (await server.page(first.secret)).socket.read_message() is None
        await server.page(name="Ada")
        assert server.delays[-1] == 0

    run(test)


def test_a_long_message_or_a_flood_of_pings_ends_the_connection(run):
    async def test(server):
        wordy, pinger = await server.page(name="Ada"), await server.page(name="Ben")
        await wordy.socket.write_message(" " * (room_sockets.MAX_MESSAGE_BYTES + 1))
        assert await wordy.close_code() == 1009
        for _ in range(3 * BURST):
            pinger.socket.ping()
        await server.until_connected(0)

    run(test)


def test_the_oldest_page_makes_way_but_never_a_guests_for_an_unnamed_one(run, monkeypatch):
    async def test(server):
        oldest = await server.page(name="Ada")
        tabs = [await server.page(oldest.secret) for _ in range(room_sockets.MAX_PAGES)]
        assert await oldest.close_code() == TOO_MANY_PAGES
        unnamed = [await server.page() for _ in range(3)]
        assert await unnamed[0].close_code() == TOO_MANY_PAGES
        assert all([await page.ask("ping") for page in tabs + unnamed[1:]])

    monkeypatch.setattr(room_sockets, "MAX_UNNAMED_PAGES", 2)
    run(test)


def test_a_page_that_does_not_read_is_dropped_while_another_is_served(run):
    async def test(server):
        deaf, ada = await server.page(name="Deaf"), await server.page(name="Ada")
        deaf.socket.protocol.stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        [[page], _] = server.hub.pages.values()
        while page.token in server.hub.pages:
            page.send("x" * 20_000)
            assert await ada.ask("ping")
        deaf.socket.protocol.stream.close()

    run(test)
