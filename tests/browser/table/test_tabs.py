"""No game is lost among several tabs, reloads and scripted tables of one browser."""

import json
import random
from pathlib import Path

import light_page
import nbformat
import pytest
from light_page import LightPage
from playwright.sync_api import expect
from servers import plopp_play
from table_page import TablePage

from plopp_widget import Game

FIRST_NOTEBOOK = Path(__file__).parents[3] / "notebooks" / "01-play.ipynb"
MENU = "Save, open and settings"


@pytest.fixture
def context(browser):
    with browser.new_context(reduced_motion="reduce", locale="en") as context:
        context.add_init_script("if (origin !== 'null') localStorage['plopp.taught'] = true")
        yield context


@pytest.fixture(scope="module")
def url():
    with plopp_play("--port=0") as url:
        yield url


@pytest.fixture
def open_tab(context, url):
    """A function that opens the page of `plopp play` in a new tab."""

    def open_tab(fragment=""):
        page = context.new_page()
        page.goto(url + fragment)
        return TablePage(page)

    return open_tab


def stored_games(page):
    """The autosave of each game in the browser's list."""
    entries = json.loads(page.evaluate("localStorage['plopp.games.1'] ?? '[]'"))
    return [json.loads(entry["text"]) for entry in entries]


def play(table, game, index=0):
    """Click a legal move in a game without bots, and make it in `game` too."""
    table.click(game, move := game.legal_moves()[index])
    game.play(move)
    table.shows(game)


def test_an_old_tab_overwrites_no_newer_game_and_a_reload_adds_none(open_tab):
    early = Game(seed=7)
    first = open_tab(f"#{early.share_code()}")
    play(first, early)
    second, late = open_tab(), early.copy()
    second.button("Go on").click()
    second.shows(late)
    for _ in range(2):
        play(second, late)
    first.page.bring_to_front()
    first.page.reload()
    first.shows(early)
    assert len(stored_games(first.page)) == 1
    play(first, early, -1)
    second.page.close()

    first.button(MENU).click()
    expect(first.find(".recent button")).to_have_count(1)
    first.find(".recent button").click()
    first.shows(late)
    assert [len(game["moves"]) for game in stored_games(first.page)] == [3, 2]


@pytest.mark.extended
def test_a_link_that_comes_back_replaces_its_game_in_the_list(open_tab):
    game = Game(2, seed=7)
    table = open_tab()
    table.button("New game").click()
    table.root.get_by_label("Player 2").select_option("person")
    table.root.get_by_label("Deal number").fill("7")
    table.button("Start").click()
    table.shows(game)
    play(table, game)
    table.button(MENU).click()
    expect(table.find("input.code")).not_to_have_value("")
    seats = table.find("input.code").input_value().removesuffix(game.share_code())
    game.play(game.legal_moves()[0])
    table = open_tab(f"#{seats}{game.share_code()}")
    table.shows(game)
    assert [len(game["moves"]) for game in stored_games(table.page)] == [2]


class WidgetPort:
    """Connects a LightPage to a `PloppWidget`, in place of a `Port`."""

    def __init__(self, post, widget):
        self.table, self.receive = widget._table, lambda text: widget._receive(0, json.loads(text))
        widget.send = lambda reply: post(json.dumps({"reply": reply}))
        widget.observe(lambda change: post(f'{{"view": {change.new}}}'), "_view")
        post(json.dumps({"words": widget._words, "view": json.loads(widget._view)}))


@pytest.mark.parametrize(
    "clicks_at_the_scripted_table", [False, pytest.param(True, marks=pytest.mark.extended)]
)
def test_the_first_notebook_offers_the_persons_game_after_its_scripts_and_a_restart(
    context, monkeypatch, clicks_at_the_scripted_table
):
    monkeypatch.setattr(light_page, "Port", WidgetPort)
    cells = [c.source for c in nbformat.read(FIRST_NOTEBOOK, 4).cells if c.cell_type == "code"]
    own, scripted, kernel = LightPage(context.new_page()), LightPage(context.new_page()), {}

    def click_a_move(light, table):
        turn = light.game.turn
        table.click(light.game, light.game.legal_moves()[0])
        expect(table.root).to_contain_text(f"Turn {turn + 1} of")

    exec(cells[0], kernel)
    click_a_move(own, own.open(kernel["table"]))
    game = own.game.copy()
    exec(cells[1], kernel)
    table = scripted.open(kernel["scripted"])
    if clicks_at_the_scripted_table:
        click_a_move(scripted, table)
    exec(cells[2], kernel)
    scripted.flush()
    table.shows(scripted.game)
    assert scripted.game.over

    exec(cells[0], kernel := {})
    table = own.open(kernel["table"])
    assert len(stored_games(own.page)) == 1 + clicks_at_the_scripted_table
    table.button("Go on").click()
    table.shows(game)
    assert own.page.evaluate("localStorage['plopp.records.1']") is None


@pytest.mark.extended
def test_no_game_is_lost_in_a_random_sequence(context):
    """Like js/state/recentGames.random.test.ts, but with Python's tables and the built page."""
    rng, tabs = random.Random(1), [LightPage(context.new_page()) for _ in range(3)]
    owed, clicked = set(), set()  # positions as a start and moves; `owed` adds the copy's id

    def position(game):
        return game.at(0).share_code(), *map(str, game.moves)

    def click(tab, button):
        """Click the button if it is there, and wait for the table's answer."""
        if button.count() and button.get_attribute("aria-disabled") != "true":
            revision = tab.table.now().revision
            button.click()
            while tab.table.now().revision == revision:
                tab.page.wait_for_timeout(10)

    for tab in tabs:
        tab.open(seed=7)
    actions = ["move"] * 5 + ["undo", "restart", "resume", "resume", "new", "script"]
    for action in rng.choices(actions, k=60):
        table = TablePage((tab := rng.choice(tabs)).page)
        tab.page.bring_to_front()
        if action == "move" and not tab.game.over:
            play(table, tab.game.copy(), rng.choice([0, -1]))
            owed.add((tab.table.seated.id, position(tab.game)))
            clicked.add(position(tab.game))
        elif action == "undo":
            owed.discard((tab.table.seated.id, position(tab.game)))
            click(tab, table.button("Undo"))
        elif action == "restart":
            click(tab, tab.open(seed=7).button("Go on"))
        elif action == "resume":
            table.button(MENU).click()
            if count := table.find(".recent button").count():
                click(tab, table.find(".recent button").nth(rng.randrange(count)))
            else:
                table.button("Close").click()
        elif action == "new":
            table.button("New game").click()
            click(tab, table.button("Start"))
        elif action == "script":
            tab.open(seed=7)
            tab.table.play(tab.game.legal_moves()[5])
            tab.flush()
        table.shows(tab.game)

        lines = [(g["start"], *g["moves"], *g.get("undone", ())) for g in stored_games(tab.page)]
        assert [each for _, each in owed if not any(m[: len(each)] == each for m in lines)] == []
        for moves in lines:
            assert any(moves[: len(each)] == each for each in clicked)
