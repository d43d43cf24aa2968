"""A room's pages, with a browser context for each device, and `plopp host` as the server."""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from page_checks import assert_accessible
from playwright.sync_api import expect
from room_client import new_secret, socket_url
from servers import PloppHost, stored_game
from table_page import TablePage
from websockets.sync.client import connect

from plopp_widget import Rules, open_room, replay
from plopp_widget.locales import LANGUAGES, words
from plopp_widget.table.view import words_for

MARKUP = "<img src=x onerror=f()>"  # as a name
SHORT = Rules(cards=Rules().cards[:12])  # five turns for each of two players
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
# Browsers treat loopback like HTTPS. In a real network, a room's pages lack these.
PLAIN_HTTP = "delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard"


@pytest.fixture
def device(browser):
    """A function that opens a URL on a new device. An uncaught error fails the test."""
    errors = []

    def open_page(url, locale="en", **options):
        context = browser.new_context(locale=locale, reduced_motion="reduce", **options)
        stack.enter_context(context).add_init_script(PLAIN_HTTP)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda dialog: dialog.accept())
        (page := context.new_page()).goto(url)
        return page

    with ExitStack() as stack:
        yield open_page
    assert not errors


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "room"


@pytest.fixture
def short_games(tmp_path):
    SHORT.save(file := tmp_path / "short.toml")
    return f"--rules={file}"


@pytest.fixture
def room(folder, short_games):
    with PloppHost(folder, "--port=0", short_games) as host:
        yield host


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def join(page, name):
    """Two taps."""
    page.locator("input").tap()
    page.keyboard.insert_text(name)
    page.locator("[type=submit]").tap()
    expect(page.locator("form")).to_have_count(0)
    return page


def table_on(page):
    page.locator(".table").wait_for()
    return TablePage(page)


def tap_a_move(table, game):
    """Make the move in `game` too, and wait until the room has confirmed it."""
    table.shows(game)
    table.tap(game, move := game.legal_moves()[0])
    game.play(move)
    table.shows(game)


def shows_markup_as_text(page):
    expect(page.locator("#page")).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_whole_game_on_two_phones_outlasts_a_killed_host(device, folder, short_games):
    with PloppHost(folder, "--port=0", short_games) as first:
        ada = join(device(first.url, **PHONE), "Ada")
        ben = join(device(first.url, "de", **PHONE), MARKUP)
        assert ada.evaluate("[crypto.randomUUID, navigator.clipboard]") == [None, None]
        button(ben, "Gegen einen anderen Gast spielen").tap()
        button(ada, f"Play {MARKUP}").tap()  # the third tap of each
        tables = {"Ada": table_on(ada), MARKUP: table_on(ben)}
        expect(ada.locator(".turn-counter")).to_contain_text("Turn 1 of 5")
        expect(ben.locator(".turn-counter")).to_contain_text("Zug 1 von 5")
        game = stored_game(folder, 1)
        ada_begins = "Your turn" in tables["Ada"].prompt.inner_text()
        names = ["Ada", MARKUP] if ada_begins else [MARKUP, "Ada"]
        seats = [tables[name] for name in names]
        while game.turn < 3:
            tap_a_move(seats[game.current], game)
        for page in ada, ben:
            shows_markup_as_text(page)
            page.evaluate("window.notReloaded = true")

    expect(tables["Ada"].lost).to_contain_text("cannot be reached")
    expect(tables[MARKUP].lost).to_contain_text("nicht erreichbar")
    seats[game.current].tap(game, move := game.legal_moves()[-1])  # It waits for the host.
    game.play(move)

    with PloppHost(folder, short_games) as second:
        assert (second.url, second.host_url) == (first.url, first.host_url)
        for table in seats:
            table.shows(game)
            expect(table.lost).to_be_empty()
            assert table.page.evaluate("window.notReloaded")
        ben.reload()
        table_on(ben)
        (tab := ada.context.new_page()).goto(second.url)
        seats[names.index("Ada")] = table_on(tab)
        while not game.over:
            tap_a_move(seats[game.current], game)
        for page in tab, ada, ben:
            TablePage(page).shows(game)
            shows_markup_as_text(page)
        button(ben, "Zurück in den Raum").tap()
        expect(ben.get_by_role("heading", name=f"Hallo, {MARKUP}!")).to_be_visible()

    with open_room(host="127.0.0.1", port=0, folder=folder) as room:
        games = room.games
    assert (list(games["name"]), tuple(games["score"])) == (names, game.scores)
    assert replay(games.iloc[0]).moves == game.moves


def test_the_host_pairs_watches_and_looks_after_the_guests(device, room, folder):
    host = device(room.host_url, color_scheme="dark")
    ada = device(room.url, **PHONE)
    ada.locator("input").wait_for()
    assert_accessible(ada)
    join(ada, "Ada")
    assert_accessible(ada)
    other = device(room.url, **PHONE)
    (field := other.locator("input")).fill("ada")
    field.press("Enter")
    expect(other.locator(".alerts")).to_contain_text("The name Ada is taken")
    field.clear()
    join(other, MARKUP)

    button(host, "Seat 2 guests").click()
    card, phones = host.locator(".tables > li"), {"Ada": ada, MARKUP: other}
    expect(card).to_contain_text("turn 1 of 5")
    shows_markup_as_text(host)
    assert_accessible(host)
    first, second = card.locator("bdi").all_inner_texts()
    button(card, "Watch").click()
    watched, table, game = table_on(host), table_on(phones[first]), stored_game(folder, 1)
    while game.current == 0:
        tap_a_move(table, game)
    watched.shows(game)
    shows_markup_as_text(host)
    button(host, "Back to the room").click()

    # A bot moves for the second guest, who then takes the seat back.
    button(card.locator(".seat").nth(1), "Let a bot play").click()
    expect(card).to_contain_text(f"Greedy bot for {second}")
    expect(card).to_contain_text("turn 2 of 5")
    phones[second].set_viewport_size({"width": 844, "height": 340})  # on its side
    expect(button(phones[second], "Take my seat back")).to_be_in_viewport(ratio=1)
    button(phones[second], "Take my seat back").tap()
    expect(card.locator("bdi")).to_have_text([first, second])
    game = stored_game(folder, 1)
    while game.current == 0:
        tap_a_move(table, game)

    # The second guest goes on with another phone.
    button(host.locator(".guests li", has_text=second), "New device").click()
    expect(phones[second].get_by_text("no longer in the room")).to_be_visible()
    tap_a_move(table_on(join(device(room.url, **PHONE), second)), game)

    button(host.locator(".guests li", has_text=second), "Remove").click()
    expect(card.locator("bdi")).to_have_text([first, "Greedy bot"])
    expect(table.root).not_to_contain_text(second)

    button(card, "Stop this game").click()
    expect(phones[first].get_by_text("Your last game was stopped")).to_be_visible()
    button(host, "One table").click()
    for seat, who in enumerate([first, "Random bot", "Greedy bot"], 1):
        host.get_by_label(f"Seat {seat}").select_option(label=who)
    host.get_by_label("Advanced").check()
    button(host, "Start the game").click()
    table_on(phones[first]).shows(game := stored_game(folder, 2))
    assert (game.players, game.advanced) == (3, True)


@pytest.mark.extended
def test_the_projector_shows_a_whole_class_and_its_live_standings(device, room, folder):
    host = device(room.host_url, viewport={"width": 1280, "height": 720})
    with host.context.expect_page() as opened:
        host.get_by_role("link", name="projector").click()
    projector, phone = opened.value, join(device(room.url, **PHONE), MARKUP)
    rows = projector.locator(".board li")

    def shows_all(count):
        expect(rows).to_have_count(count)
        expect(rows.last).to_be_in_viewport(ratio=1)
        assert projector.evaluate("document.documentElement.scrollHeight <= innerHeight")
        shows_markup_as_text(projector)
        assert_accessible(projector)

    with ExitStack() as stack:
        for number in range(32):
            url = socket_url(room.url, "guest", new_secret())
            guest = stack.enter_context(connect(url, proxy=None, max_queue=None))
            guest.send(json.dumps({"do": "join", "name": f"Maximiliane Wolkenau {number}"}))
        shows_all(33)
        button(host, "Challenge").click()
        button(host, "Start the challenge").click()
        shows_all(33 + 5)

    table, game = table_on(phone), stored_game(folder, 1).at(0)  # a bot's game on the same deal
    expect(table.find(".tools :is(.hint, .undo)")).to_have_count(0)
    while game.turn < 3:
        tap_a_move(table, game)
    row = rows.filter(has_text=MARKUP)
    expect(row.get_by_role("img")).to_have_accessible_name(f"turn 3 of {game.turns}")
    expect(row.locator("b")).to_have_text(str(game.scores[0]))
    expect(rows.filter(has_text="Greedy bot").get_by_role("img")).to_have_accessible_name(
        "finished"
    )
    button(host, "End the challenge").click()
    expect(projector.get_by_role("heading", name="Challenge 1 has ended")).to_be_visible()


def test_the_hosts_key_leaves_the_address_bar_and_a_wrong_key_opens_nothing(device, room):
    page = device(room.host_url)
    address, key = room.host_url.split("#")
    expect(page).to_have_url(address)
    page.reload()
    expect(page.get_by_text("0 guests are here")).to_be_visible()
    assert key not in page.content()

    page.goto(f"{address}#{key[::-1]}")
    expect(page.get_by_text("This page needs its own link")).to_be_visible()
    assert page.goto(f"{room.url[:-2]}/").status == 403
    expect(page.get_by_text("This link does not open the room")).to_be_visible()


def test_a_game_against_a_bot_pauses_while_the_file_cannot_be_written(device, room, folder):
    host, phone = device(room.host_url), join(device(room.url, **PHONE), "Ada")
    button(phone, "Play the bot").tap()
    table, game = table_on(phone), stored_game(folder, 1)
    table.shows(game)
    moved = (file := folder / "room.sqlite").rename(folder / "moved")
    table.tap(game, move := game.legal_moves()[0])
    expect(phone.locator(".alerts")).to_contain_text("cannot save the games")
    expect(host.locator(".alerts")).to_contain_text(f"{file} has been moved or deleted")
    table.shows(game)

    moved.rename(file)
    expect(phone.locator(".alerts")).to_be_empty()
    expect(host.locator(".alerts")).to_be_empty()
    expect(table.root).not_to_contain_text("cannot save the games")
    table.tap(game, move)
    expect(table.find(".turn-counter")).to_contain_text("Turn 2 of 5")
    assert stored_game(folder, 1).moves[0] == move

    table.button("Save, open and settings").tap()
    table.root.get_by_label("Language").select_option("de")
    expect(table.find(".turn-counter")).to_contain_text("Zug 2 von 5")
    expect(phone.locator("#page > footer")).to_contain_text("Tisch 1")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_text_key_that_the_pages_use_is_in_the_language_file(language):
    sources = (Path(__file__).parents[2] / "js" / "room").glob("*.tsx")
    text = "".join(path.read_text("utf-8") for path in sources)
    # The first argument is a key, or a choice between two.
    pattern = r'\b(?:say|ask)\(\s*(?:[\w.]+ \? "(\w+)" : )?"(\w+)"'
    keys = {key for found in re.findall(pattern, text) for key in found if key}
    keys |= {"connecting", "wrongKey", "tooManyPages", "needsHostLink"}
    keys |= {f"status_{each}" for each in ("running", "finished", "stopped")}
    keys |= {f"reach_{each}" for each in ("network", "computer", "offline")}
    keys |= {f"new_{each}" for each in ("pair", "table", "challenge")}
    assert len(keys) > 70
    assert keys - {*words(language, "room_page"), *words_for(language)} == set()
