"""`plopp play`: the game in a real browser, and the server's answers to single requests.

`plopp_play` fails a test if the command prints a traceback, or does not end cleanly on Ctrl+C.
"""

import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from servers import plopp_play
from table_page import TablePage
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from plopp_widget import Game, Rules
from plopp_widget.server.local import PORTS

expect.set_options(timeout=30_000)

NESTED = "[" * 200_000
KEEP_SOCKET = """WebSocket = class extends WebSocket {
    constructor(url) { super(url); window.lastSocket = this; }
}"""


@pytest.fixture(scope="module")
def url():
    with plopp_play() as url:
        yield url


def same_port(url):
    return f"--port={urlsplit(url).port}"


def open_socket(url, language="en", **options):
    address = f"{url.replace('http', 'ws', 1)}socket?language={language}"
    return connect(address, proxy=None, **options)


def shown_game(table):
    """Return the game that the page shows, from the share code in its menu."""
    table.button("Save, open and settings").click()
    expect(code := table.find("input.code")).not_to_have_value("")
    expect(table.button("Copy link")).to_have_count(0)  # Nobody else could open the link.
    game = Game(code.input_value())
    table.button("Close").click()
    return game


def play_a_turn(table):
    """Click a move, and return the game after the bot's answer."""
    before = shown_game(table)
    table.click(before, move := before.legal_moves()[0])
    table.find(".turn-counter").get_by_text(f"Turn {before.turn + 1} of 15").wait_for()
    game = shown_game(table)
    assert game.moves[len(before.moves)] == move
    return game


def test_the_game_survives_a_reload_and_a_restart_of_the_command(browser):
    with browser.new_context(reduced_motion="reduce", locale="en") as context:
        page = context.new_page()
        with plopp_play("--port=0") as url:
            page.goto(url)
            game = play_a_turn(table := TablePage(page))
            page.reload()
            table.shows(game)
        page.get_by_text("no longer running").wait_for()
        with plopp_play(same_port(url)):
            page.get_by_role("button", name="Reload").click()
            page.get_by_text("no longer running").wait_for(state="detached")
            table.shows(game)


def test_new_games_follow_the_rule_file_and_a_link_keeps_its_own_rules(browser, tmp_path):
    rules, linked = Rules(width=6, cards=["BY", "R./BB"] * 9), Game(2, seed=1)
    rules.save(file := tmp_path / "box.toml")
    with browser.new_context(reduced_motion="reduce", locale="en") as context:
        page = context.new_page()
        with plopp_play("--port=0", f"--rules={file}") as url:
            page.goto(url)
            game = shown_game(table := TablePage(page))
            assert game.rules == rules
            page.reload()
            assert shown_game(table) == game

            page.goto(f"{url}#{linked.share_code()}")
            table.shows(linked)
            table.button("New game").click()
            table.button("Start").click()
            expect(table.find(".turn-counter")).to_contain_text("Turn 1 of 8")
            assert shown_game(table).rules == rules
        with plopp_play(same_port(url)):
            page.reload()
            assert shown_game(table).rules == Rules()


def test_the_first_of_many_pages_plays_on_and_survives_a_closed_socket(browser, url):
    with browser.new_context(reduced_motion="reduce", locale="en") as context, ExitStack() as stack:
        context.add_init_script(KEEP_SOCKET)
        (page := context.new_page()).goto(url)
        table = TablePage(page)
        for _ in range(40):
            assert "words" in json.loads(stack.enter_context(open_socket(url)).recv())
        game = play_a_turn(table)

        with page.expect_event("load"):
            page.evaluate("lastSocket.close()")  # as a browser does when the laptop sleeps
        table.shows(game)
        assert shown_game(table) == game
        expect(page.get_by_text("no longer running")).to_have_count(0)


def status_of(url, request_line, headers=None, body=""):
    address = urlsplit(url)
    fields = {"Host": address.netloc} | (headers or {})
    lines = [f"{request_line} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    with socket.create_connection((address.hostname, address.port)) as connection:
        connection.sendall("\r\n".join([*lines, "", body]).encode())
        with connection.makefile("rb") as response:
            return int(response.readline().split()[1])


def test_it_serves_only_the_page_and_only_under_its_own_name(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    assert status_of(url, "GET /page.js?1") == 200
    assert status_of(url, "GET /", {"Host": f"localhost:{urlsplit(url).port}"}) == 200
    assert status_of(url, "GET /pyproject.toml") == 404
    assert status_of(url, "GET /../pyproject.toml") == 404
    for path in "/", "/socket?language=en":
        assert status_of(url, f"GET {path}", {"Host": "example.org"}) == 403


def test_a_nested_body_and_a_length_of_5000_digits_are_refused(url):
    body = NESTED[:5000]
    assert status_of(url, "POST /socket", {"Content-Length": len(body)}, body) == 400
    assert status_of(url, "POST /socket", {"Content-Length": "9" * 5000}) == 400


@pytest.mark.parametrize(
    ("options", "status"),
    [({"origin": "http://example.org"}, 403), ({"origin": "null"}, 403), ({"language": "xx"}, 400)],
)
def test_a_socket_needs_the_pages_origin_and_a_known_language(url, options, status):
    with pytest.raises(InvalidStatus) as refusal, open_socket(url, **options):
        pass
    assert refusal.value.response.status_code == status


def test_a_message_that_is_no_request_is_refused_and_the_table_goes_on(url):
    with open_socket(url, origin=url.rstrip("/")) as page:
        replies = (each["reply"] for each in map(json.loads, page) if "reply" in each)
        for message in NESTED, f'{{"do": "hello", "ticket": {"9" * 5000}}}', b"\xff":
            page.send(message)
            assert next(replies)["problem"]
        page.send('{"do": "hello"}')
        assert next(replies)["problem"] is None


def test_a_second_command_takes_the_next_port(url):
    with plopp_play() as second:
        assert PORTS[0] <= urlsplit(url).port < urlsplit(second).port <= PORTS[-1]
        assert status_of(second, "GET /") == 200


def test_ctrl_c_ends_it_silently_while_bots_think():
    """So many games are queued that the experts are still at work when the signal comes."""
    with ExitStack() as sockets, plopp_play("--port=0") as url:
        page = sockets.enter_context(open_socket(url, close_timeout=0))
        for _ in range(2000):
            page.send(json.dumps({"do": "new", "seats": ["expert"] * 3 + [None]}))
        while '"label":"expert"' not in page.recv():
            pass
