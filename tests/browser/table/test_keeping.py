"""No game is lost: the browser's memory, the way back, files and codes, and a silent Python."""

import pytest
from games import played
from playwright.sync_api import expect

from plopp_widget import Game

DUEL = {"seed": 7, "bots": {1: "greedy"}, "names": ["Ada", None]}
MENU = "Save, open and settings"


def begin(light, moves=2):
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


def test_a_new_table_offers_to_go_on_with_the_same_seats(light):
    _, game = begin(light)
    table = light.open()
    standing = "Turn 3 of 15 · Ada: {}, Greedy bot: {}".format(*game.scores)
    expect(table.find(".offer")).to_contain_text(standing)
    table.button("Go on").click()
    table.shows(game)
    expect(table.find(".offer")).to_have_count(0)
    table.click(game, game.legal_moves()[0])
    expect(table.root).to_contain_text("Turn 4 of 15")


def test_an_offer_that_is_closed_stays_away_and_the_game_stays_in_the_menu(light):
    _, game = begin(light)
    light.open().button("Dismiss").click()
    table = light.open()
    expect(table.find(".offer")).to_have_count(0)
    table.button(MENU).click()
    table.find(".recent button").click()
    table.shows(game)
    table = light.open()
    table.button(MENU).click()
    table.button("Clear this browser’s list").click()
    expect(light.open().find(".offer")).to_have_count(0)


def test_a_damaged_memory_is_told_and_costs_nothing(light):
    begin(light, 1)
    light.page.evaluate("""() => {
        const [game] = JSON.parse(localStorage['plopp.games.1']);
        localStorage['plopp.games.1'] = JSON.stringify([{...game, text: game.text.slice(5)}]);
    }""")
    table = light.open(seed=1)
    table.button("Go on").click()
    expect(table.problem).to_contain_text("browser")
    table.shows(Game(seed=1))


@pytest.mark.parametrize("storage", [True, False])
def test_whatever_replaces_a_game_leaves_a_way_back(new_light, tmp_path, storage):
    light, other = new_light(taught=storage), played(1, 6, players=2)
    if not storage:
        refuse = "{get() { throw new DOMException('no', 'SecurityError') }}"
        light.page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    other.save(tmp_path / "other.json")
    table, game = begin(light)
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


def test_a_game_is_downloaded_as_vs_code_needs_it_and_opened_again(light, tmp_path):
    table, game = begin(light)
    table.button(MENU).click()
    expect(table.root.get_by_label("Share code", exact=True)).to_have_value(game.share_code())
    note = "click => { window.link ??= click.target.href }"
    light.page.evaluate(f"document.body.addEventListener('click', {note})")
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
    expect(table.find(".rivals")).to_contain_text("Greedy bot")


def test_a_wrong_file_is_told_in_a_players_words_until_the_menu_closes(light, tmp_path):
    table = light.open(language="de")
    (tmp_path / "notes.txt").write_text("Milch kaufen")
    table.find(".tools .menu").click()
    table.find("[type=file]").set_input_files(tmp_path / "notes.txt")
    expect(table.problem).to_contain_text("Diese Datei lässt sich nicht als Plopp-Spiel öffnen.")
    table.button("Schließen").click()
    expect(table.problem).to_be_empty()


def test_a_busy_python_is_no_alarm_and_a_lost_one_is(light):
    table, game = begin(light, 1)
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
