"""Saving and resuming games: localStorage, files, share codes, and a lost connection."""

import re

import pytest
from games import played
from playwright.sync_api import expect
from tables import click

from plopp_widget import Game

DUEL = {"seed": 7, "bots": {1: "greedy"}, "names": ["Ada", None]}
MENU = "Save, open and settings"


def start_game(light, moves=2):
    """Open a game against a bot and click some moves. Returns the table and a copy of the game."""
    table = light.open(**DUEL)
    for _ in range(moves):
        count = len(light.game.moves)
        table.click(light.game, light.game.legal_moves()[0])
        expect(table.find(".table")).not_to_have_attribute("data-moves", str(count))
    table.shows(light.game)
    return table, light.game.copy()


def open_code(table, code):
    table.button(MENU).click()
    table.root.get_by_label("Or paste").fill(code)
    table.button("Open code").click()


def test_a_new_table_offers_to_resume_the_game_with_the_same_seats(light):
    _, game = start_game(light)
    table = light.open()
    standing = "Turn 3 of 15 · Ada: {}, Greedy bot: {}".format(*game.scores)
    expect(table.find(".offer")).to_contain_text(standing)
    table.button("Go on").click()
    table.shows(game)
    expect(table.find(".offer")).to_have_count(0)
    table.click(game, game.legal_moves()[0])
    expect(table.root).to_contain_text("Turn 4 of 15")


def test_a_dismissed_offer_is_not_repeated_and_the_game_stays_in_the_menu(light):
    _, game = start_game(light)
    light.open().button("Dismiss").click()
    table = light.open()
    expect(table.find(".offer")).to_have_count(0)
    table.button(MENU).click()
    table.find(".recent button").click()
    table.shows(game)
    table = light.open()
    table.button(MENU).click()
    table.button("Clear this browser’s list").click()
    table = light.open()
    expect(table.find(".offer")).to_have_count(0)
    table.button(MENU).click()
    table.button("Bring back the cleared game").click()
    table.find(".recent button").click()
    table.shows(game)


def test_a_game_that_was_undone_to_its_start_goes_on_from_there(light):
    table, game = start_game(light, 1)
    table.button("Undo").click()
    table.wait_for(0)
    table = light.open()
    table.button("Go on").click()
    table.shows(game.at(0))
    table.button("Redo").click()
    table.shows(game)


def test_a_full_storage_is_not_said_to_keep_the_game(light):
    table, game = start_game(light, 1)
    table.button(MENU).click()
    expect(table.root).not_to_contain_text("has not stored")
    table.button("Close").click()
    light.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    table.click(game, game.legal_moves()[0])
    expect(table.root).to_contain_text("Turn 3 of 15")
    light.held = []
    light.page.evaluate("model.widget_manager.kernel.connectionStatus = 'connecting'")
    table.button(MENU).click()
    expect(table.root).to_contain_text("This browser has not stored the game")
    expect(table.lost).to_contain_text("run the cell again")
    expect(table.lost).not_to_contain_text("kept")


def test_a_fair_game_with_names_reaches_another_browser_as_a_code(light, new_light):
    table = light.open(**DUEL)
    table.button("New game").click()
    expect(table.root.get_by_label("Name for seat 1")).to_have_value("Ada")
    table.root.get_by_label("Player 3").select_option("person")
    table.root.get_by_label("Name for seat 3").fill("<i>Zoë</i> 🎲")
    table.root.get_by_label("Fair game").check()
    table.button("Start").click()
    expect(table.button("Hint")).to_have_count(0)
    table.button(MENU).click()
    expect(table.find("input.code")).not_to_have_value("")
    table.button("Copy code").click()
    table.button("Copied").wait_for()

    other = new_light()
    open_code(table := other.open(), light.page.evaluate("navigator.clipboard.readText()"))
    expect(table.root).to_contain_text("<i>Zoë</i> 🎲")
    assert other.game.names == ("Ada", "Greedy bot", "<i>Zoë</i> 🎲")
    expect(table.button("Undo")).to_have_count(0)
    table.button("New game").click()
    expect(table.root.get_by_label("Fair game")).to_be_checked()


def test_a_finished_game_is_counted_once_and_shown_beside_its_bot(light):
    table = light.open(**DUEL)
    table.button("New game").click()
    expect(table.root).not_to_contain_text("Your record")
    while not light.game.over:
        click(light.table)
    light.table.undo()
    for _ in "finished", "undone and finished again":
        light.flush()
        click(light.table)
        light.flush()
        expect(table.root).to_contain_text("Your record: 0 won, 0 drawn, 1 lost")
        light.table.undo()
    expect(table.root.get_by_label("Player 3")).to_contain_text("Greedy bot (0–0–1)")


def test_a_damaged_stored_game_shows_an_error_and_leaves_the_table_unchanged(light):
    start_game(light, 1)
    light.page.evaluate("""() => {
        const [game] = JSON.parse(localStorage['plopp.games.1']);
        localStorage['plopp.games.1'] = JSON.stringify([{...game, text: game.text.slice(5)}]);
    }""")
    table = light.open(seed=1)
    table.button("Go on").click()
    expect(table.problem).to_contain_text("browser")
    table.shows(Game(seed=1))


@pytest.mark.parametrize("storage", [True, False])
def test_a_replaced_game_can_be_resumed_even_without_storage(new_light, tmp_path, storage):
    light, other = new_light(skip_tutorial=storage), played(1, 6, players=2)
    if not storage:
        refuse = "{get() { throw new DOMException('no', 'SecurityError') }}"
        light.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    other.save(tmp_path / "other.json")
    table, game = start_game(light)
    for way in "code", "file", "new game", "puzzle":
        if way == "code":
            open_code(table, other.share_code())
        elif way == "file":
            table.button(MENU).click()
            table.find("[type=file]").set_input_files(tmp_path / "other.json")
        else:
            table.button("New game").click()
            table.button("Puzzle" if way == "puzzle" else "Solo challenge").click()
            table.button("Start").click()
        expect(table.find(".offer")).to_contain_text("Your last game: Turn 3 of 15 · Ada")
        table.button("Back to it").click()
        table.shows(game)


def test_a_downloaded_game_can_be_opened_again(light, tmp_path):
    table, game = start_game(light)
    table.button(MENU).click()
    code = table.root.get_by_label("Share code", exact=True)
    expect(code).to_have_value(re.compile(f"plopp-seats1-.+-{game.share_code()}"))
    # VS Code needs a blob link whose click reaches the body.
    listener = "click => { window.link ??= click.target.href }"
    light.page.evaluate(f"document.body.addEventListener('click', {listener})")
    with light.page.expect_download() as download:
        table.button("Download").click()
    assert light.page.evaluate("link").startswith("blob:")
    assert Game.load(download.value.path()) == game

    path = tmp_path / "saved.json"
    path.write_text(download.value.path().read_text(), "utf-16")
    table = light.open()
    table.button(MENU).click()
    table.find("[type=file]").set_input_files(path)
    table.shows(game)
    expect(table.find(".opponents")).to_contain_text("Greedy bot")


def test_a_wrong_file_shows_a_translated_error_until_the_menu_closes(light, tmp_path):
    table = light.open(language="de")
    (tmp_path / "notes.txt").write_text("Milch kaufen")
    table.find(".tools .menu").click()
    table.find("[type=file]").set_input_files(tmp_path / "notes.txt")
    expect(table.problem).to_contain_text("Diese Datei lässt sich nicht als Plopp-Spiel öffnen.")
    table.button("Schließen").click()
    expect(table.problem).to_be_empty()


def test_a_busy_kernel_shows_a_status_and_a_lost_connection_an_error(light):
    table, game = start_game(light, 1)
    light.page.clock.install()
    light.held = []
    light.page.evaluate("model.widget_manager.kernel.status = 'busy'")
    table.click(game, move := game.legal_moves()[0])
    light.page.clock.run_for(60_000)
    expect(table.busy).to_contain_text("Python is busy")
    expect(table.lost).to_be_empty()

    light.page.evaluate("model.widget_manager.kernel.connectionStatus = 'connecting'")
    light.page.clock.run_for(1000)
    expect(table.lost).to_contain_text("run the cell again. This browser has kept your game.")
    light.flush()
    table.shows(light.game)
    expect(table.lost).to_be_empty()
    assert light.game.moves[len(game.moves)] == move
