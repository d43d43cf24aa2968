"""`open_room` and its process: real sockets on loopback, keys, limits, and a host that dies."""

import http.client
import io
import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest
import segno
from bs4 import BeautifulSoup
from hubs import SHORT, STANDARD_GAME
from process_checks import has_ended, wait_until
from room_client import PageState, host_key, new_secret, socket_url
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from plopp_widget import Rules, open_room, set_language
from plopp_widget.server import room_sockets


class Page(PageState):
    def __init__(self, stack, url, role="guest", secret=None, **options):
        super().__init__()
        self.secret = secret or new_secret()
        address = socket_url(url, role, self.secret)
        self.socket = stack.enter_context(connect(address, proxy=None, close_timeout=0, **options))

    def until(self, condition):
        while not condition():
            self.receive(self.socket.recv(timeout=120))
        return self

    def ask(self, do, /, **fields):
        self.latest.pop("reply", None)
        self.socket.send(self.request_text(do, **fields))
        assert self.until(lambda: "reply" in self.latest).latest["reply"]["problem"] is None
        return self

    def move(self):
        """Play a whole turn against a bot, and wait for its answer."""
        turn = self.until(lambda: self.view and self.view["options"]).view["frame"]["turn"]
        while self.view["frame"]["turn"] == turn:
            self.ask("play", move=self.view["options"][0]["move"])
            self.until(lambda: self.view["options"])
        return self

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until(lambda: False)
        return closed.value.rcvd and closed.value.rcvd.code


@pytest.fixture
def page():
    with ExitStack() as stack:
        yield lambda *arguments, **options: Page(stack, *arguments, **options)


@pytest.fixture
def room(tmp_path, capfd):
    """A room whose process must not print anything, such as a traceback."""
    with open_room(host="127.0.0.1", port=0, folder=tmp_path / "room", rules=SHORT) as room:
        yield room
    assert capfd.readouterr().err == ""


def get(room, path, **headers):
    with closing(http.client.HTTPConnection(urlsplit(room.url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


def test_files_and_sockets_need_their_keys(room, page):
    folder, origin = urlsplit(room.url).path, room.url.removesuffix(urlsplit(room.url).path)
    assert [get(room, folder + name) for name in ("", "room.js", "host.html")] == [200] * 3
    assert (get(room, folder.upper()), get(room, folder[:-1])) == (200, 302)
    assert [get(room, path) for path in ("/", "/room.js", "/wrong/", "/%C3%A4/")] == [403] * 4
    assert [get(room, folder + name) for name in ("room.sqlite", "../room/room.sqlite")] == [
        404
    ] * 2
    assert [get(room, folder, Host=name) for name in ("other.test", "192.0.2.1")] == [403] * 2
    assert get(room, folder, **{"Content-Length": "9" * 5000}) == 400
    with pytest.raises(InvalidStatus, match="403"):
        page(room.url, origin="http://other.test")

    projector_key = page(room.url, "host", host_key(room)).ask("ping").latest["projectorKey"]
    projector = page(room.url, "projector", projector_key).ask("ping")
    assert projector.latest["invitation"]["url"] == room.url
    assert "projectorKey" not in projector.latest
    for refused in (
        page(f"{origin}/wrong/"),
        page(room.url, "guest", "short"),
        page(room.url, "host", folder.strip("/")),
        page(room.url, "host", projector_key),
        page(room.url, "projector", "ä" * 22),
    ):
        assert (refused.close_code(), refused.texts) == (room_sockets.WRONG_KEY, [])
    as_guest = page(room.url, "guest", host_key(room)).ask("ping")
    assert "invitation" not in as_guest.latest


def test_the_expert_has_a_process_of_its_own(room, page):
    host = page(room.url, "host", host_key(room))
    for bot in "expert", "random", "novice":
        host.ask("open_table", seats=[bot, bot], **STANDARD_GAME)
    wait_until(lambda: {"random", "novice"} <= set(room.games.bot))
    assert len(psutil.Process(room._process.pid).children()) == 2


def test_a_bots_process_that_dies_is_replaced(tmp_path, page, capfd):
    with open_room(host="127.0.0.1", port=0, folder=tmp_path, rules=SHORT) as room:
        ada = page(room.url).ask("join", name="Ada").ask("practise", bot="random").move()
        [first] = psutil.Process(room._process.pid).children()
        first.kill()
        wait_until(lambda: has_ended(first.pid))
        assert ada.move().view["frame"]["turn"] == 3
        [second] = psutil.Process(room._process.pid).children()
    wait_until(lambda: has_ended(second.pid))


def test_a_killed_python_takes_its_room_along_and_the_next_goes_on(tmp_path, page, capsys):
    """The pupil's file in the working folder must not replace a library."""
    (tmp_path / "sqlite3.py").write_text("raise SystemExit")
    code = "from plopp_widget import open_room; open_room(host='127.0.0.1', port=0); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-uP", "-c", code], cwd=tmp_path, **pipes) as python:
        url = python.stdout.readline().split()[-1]
        ada = page(url).ask("join", name="Ada").ask("practise", bot="greedy").move().move()
        with pytest.raises(OSError, match="another program has the room"):
            open_room(host="127.0.0.1", port=0, folder=tmp_path / "plopp-room")
        children = psutil.Process(python.pid).children(recursive=True)
        python.kill()
        wait_until(lambda: all(has_ended(child.pid) for child in children))
    with open_room(host="127.0.0.1", folder=tmp_path / "plopp-room", rules=SHORT) as room:
        assert room.url == url
        back = page(url, secret=ada.secret).ask("ping")
        assert back.status["name"] == "Ada"
        assert back.view == ada.view
        back.move()
        assert re.search("(?s)still has its guest.*had other rules", capsys.readouterr().out)
        open_room(host="127.0.0.1", port=0, folder=tmp_path / "next class").close()
        assert f"another room open, from {tmp_path / 'plopp-room'}" in capsys.readouterr().out


def test_running_the_cell_again_replaces_the_room_and_keeps_its_games(room, page, tmp_path):
    host = page(room.url, "host", host_key(room))
    host.ask("open_table", seats=["random", "greedy"], **STANDARD_GAME)
    wait_until(lambda: len(room.games) == 2)
    with pytest.raises(ValueError, match="too few"):
        open_room(host="127.0.0.1", port=0, folder=tmp_path / "room", rules=Rules(cards=["B"] * 3))
    host.ask("ping")
    with open_room(host="127.0.0.1", port=0, folder=tmp_path / "room") as again:
        assert repr(room).startswith("<closed Room")
        assert (urlsplit(again.url).port, again.host_url) == (
            urlsplit(room.url).port,
            room.host_url,
        )
    assert again.games.equals(room.games)


def test_what_cannot_be_opened_is_reported_at_once_in_the_users_language(tmp_path):
    set_language("de")
    children = psutil.Process().children()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(OSError, match=f"Port {port} ist belegt"):
            open_room(host="127.0.0.1", port=port, folder=tmp_path)
    os.chmod(tmp_path / "room.sqlite", 0o444)
    with pytest.raises(PermissionError, match=r"room\.sqlite"):
        open_room(host="127.0.0.1", port=0, folder=tmp_path)
    assert set(psutil.Process().children()) <= set(children)


def test_a_room_that_cannot_be_announced_is_closed(tmp_path, monkeypatch):
    children = psutil.Process().children()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    with pytest.raises(UnicodeEncodeError):
        open_room(host="127.0.0.1", port=0, folder=tmp_path / "Łódź")
    assert set(psutil.Process().children()) <= set(children)


def test_a_notebook_shows_a_qr_code_and_does_not_spell_out_the_hosts_key(tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.get_ipython", lambda: SimpleNamespace(kernel=None))
    monkeypatch.setattr("IPython.display.display", shown.append)
    room = open_room(host="127.0.0.1", port=0, folder=tmp_path)
    room.close()
    html = BeautifulSoup(shown[0].data, "html.parser")
    assert [link["href"] for link in html("a")] == [room.url, room.host_url]
    assert html.img["src"] == segno.make_qr(room.url).png_data_uri(scale=8)
    assert (room.url in html.text, host_key(room) in html.text) == (True, False)
    assert "listens on this computer alone" in html.text
