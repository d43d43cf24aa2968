"""`plopp play`: the game in a real browser, and the server's answers to single requests."""

import json
import re
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from playwright.sync_api import expect
from table_page import TablePage

from plopp_widget import Game, Rules
from plopp_widget.server import local
from plopp_widget.server.local import open_server

expect.set_options(timeout=30_000)


@contextmanager
def plopp_play(port, *options):
    """Run the command. Yields a regex match: group 0 is its URL, and group 1 its port."""
    command = [sys.executable, "-m", "plopp_widget", "play", "--no-browser", f"--port={port}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, *options], preexec_fn=restore_sigint, **pipes) as process:
        try:
            yield re.search(r"http://\S+:(\d+)/", process.stdout.readline())
        finally:
            process.send_signal(signal.SIGINT)
        assert process.stdout.read().strip() == ""  # It printed nothing after the address.
    assert process.returncode == 0


def restore_sigint():
    """A test run in the background ignores SIGINT, and the command would inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def shown_game(table):
    """Return the game that the page shows, from the share code in its menu."""
    table.button("Save, open and settings").click()
    expect(code := table.find("input.code")).not_to_have_value("")
    expect(table.button("Copy link")).to_have_count(0)  # Nobody else could open the link.
    game = Game(code.input_value())
    table.button("Close").click()
    return game


def test_the_game_survives_a_reload_and_a_restart_of_the_command(browser):
    with browser.new_context(reduced_motion="reduce", locale="en") as context:
        page = context.new_page()
        with plopp_play(0) as url:
            page.goto(url[0])
            game = shown_game(table := TablePage(page))
            table.click(game, move := game.legal_moves()[0])
            table.find(".turn-counter").get_by_text("Turn 2 of 15").wait_for()
            game = shown_game(table)
            assert game.moves[0] == move
            page.reload()
            table.shows(game)
        table.button("Undo").click()
        page.get_by_text("no longer running").wait_for()
        with plopp_play(url[1]):
            page.get_by_role("button", name="Reload").click()
            page.get_by_text("no longer running").wait_for(state="detached")
            table.shows(game)


def test_new_games_follow_the_rule_file_and_a_link_keeps_its_own_rules(browser, tmp_path):
    rules, linked = Rules(width=6, cards=["BY", "R./BB"] * 9), Game(2, seed=1)
    rules.save(file := tmp_path / "box.toml")
    with browser.new_context(reduced_motion="reduce", locale="en") as context:
        page = context.new_page()
        with plopp_play(0, f"--rules={file}") as url:
            page.goto(url[0])
            game = shown_game(table := TablePage(page))
            assert game.rules == rules
            page.reload()
            assert shown_game(table) == game

            page.goto(f"{url[0]}#{linked.share_code()}")
            table.shows(linked)
            table.button("New game").click()
            table.button("Start").click()
            expect(table.find(".turn-counter")).to_contain_text("Turn 1 of 8")
            assert shown_game(table).rules == rules
        with plopp_play(url[1]):
            page.reload()
            assert shown_game(table).rules == Rules()


@pytest.fixture
def server():
    with open_server(0, None) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def send(server, method, path, body=None, origin=None):
    headers = {"Origin": origin or server.url.rstrip("/")}
    request = Request(server.url + path, body and json.dumps(body).encode(), headers, method=method)
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return response.status
    except HTTPError as error:
        return error.code


def test_it_serves_only_the_page_and_refuses_other_origins(server):
    assert server.server_address[0] == "127.0.0.1"
    assert send(server, "GET", "page.js?1") == 200
    assert send(server, "GET", "pyproject.toml") == 404
    assert send(server, "PUT", "tables/a", {"language": "xx"}) == 400
    assert send(server, "PUT", "tables/a", {"language": "de"}, origin="null") == 403


def test_the_least_recently_used_session_is_dropped(server, monkeypatch):
    monkeypatch.setattr(local, "MAX_SESSIONS", 2)
    for name in "abc":
        send(server, "PUT", f"tables/{name}", {"language": "en"})
        send(server, "POST", "tables/a", {"do": "hello"})
    assert [send(server, "POST", f"tables/{n}", {"do": "hello"}) for n in "abc"] == [200, 410, 200]


def test_a_second_command_takes_the_next_port(server, monkeypatch):
    monkeypatch.setattr(local, "PORTS", [server.server_port, 0])
    with open_server(None, None) as second:
        assert second.server_port != server.server_port
