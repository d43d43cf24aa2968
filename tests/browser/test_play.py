"""Playing in JupyterLab."""

import re

import pytest
from playing import play_out
from playwright.sync_api import expect
from table_page import TablePage

from plopp_widget import Drop, Game

# With this seed the person has to make all five kinds of move.
FULL = "PloppWidget(players=2, seed=47, advanced=True, bots={1: 'random'}, speed=0)"
PAIR = "PloppWidget(seed=1, speed=0, start=Position(runways=['B..../Y..../BRR..'], cards=['RRY']))"


@pytest.mark.parametrize("hand", ["click", "type"])
def test_a_whole_game_matches_the_engine(show, notebook, hand):
    table = show(FULL)
    table.find(".title").click()
    game = play_out(table, FULL, getattr(table, hand)).game
    own = {type(step.move).__name__ for step in game.steps if step.player == 0}
    assert own == {"Drop", "Redeem", "Pop", "Take", "Tip"}
    assert Game(notebook.value("table.game.share_code()")) == game
    expect(table.find(".results .title")).to_contain_text("win")
    parts = [str(n) for parts in game.score_parts for n in (*parts, sum(parts))]
    assert table.find(".results tr:not(:first-child) td").all_inner_texts() == parts


def test_a_whole_game_by_touch_on_a_phone(new_page, open_notebook):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    notebook = open_notebook(page, f"from plopp_widget import *\n{FULL}", app="notebook")
    notebook.run_cell(0)
    table = TablePage(page)
    table.wait_for(0)
    top, bottom = (table.find(part).bounding_box() for part in (".seats", ".hand"))
    window = page.locator(".jp-Notebook").bounding_box()
    assert bottom["y"] + bottom["height"] - top["y"] < window["height"]
    assert play_out(table, FULL, table.tap).over
    assert table.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_other_rules_can_be_clicked(show):
    rules = "Rules(width=6, height=5, min_size=4, cards=['BB/BB', 'R.R', 'W', 'YYYY'] * 3)"
    source = f"PloppWidget(seed=1, speed=0, rules={rules})"
    table = show(source)
    assert play_out(table, source, table.click).game.pops
    assert table.find(".points th[scope=col]").all_inner_texts() == ["4", "5", "6+"]


def test_hovering_previews_a_move_or_a_misfit_without_the_kernel(show, notebook):
    table = show(PAIR)
    notebook.run("asked = []; table.on_msg(lambda *message: asked.append(message[1]['do']))")
    table.find(".columns button").nth(3).hover()
    expect(table.prompt).to_contain_text("pops 4 red for")
    assert (table.find(".ghost").count(), table.find(".field .ring").count()) == (3, 4)
    table.find(".turn").nth(1).click()
    table.find(".columns button").nth(0).click()
    expect(table.prompt).to_contain_text("does not fit")
    expect(table.find(".misfit")).to_be_visible()
    assert notebook.value("[do for do in asked if do != 'hello'], table.rotation") == ([], 90)


def test_a_set_is_chosen_by_clicking_its_marble(show, notebook):
    table = show("PloppWidget(speed=0, start=Position(runways=['R.W.Y'], cards=['R.Y/..Y']))")
    notebook.run("table.play(Drop(0, 0, 1))")
    table.find(".field .runway > .marble").nth(15).click()
    table.wait_for(2)
    assert notebook.value("[pop.color for pop in table.pops]") == ["red", "yellow"]


def test_no_key_leaks_and_none_is_stolen(show, notebook):
    table, keyboard = show(PAIR), notebook.page.keyboard
    cells = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"
    table.find(".card").first.click()
    for key in "1", "2", "b", "a", "m", "d", "d", "x", "r", "Shift+Enter", "Enter":
        keyboard.press(key)
    table.wait_for(1)
    keyboard.press("u")
    table.wait_for(0)
    keyboard.press("?")
    expect(table.find(".help")).to_be_visible()
    keyboard.press("Escape")
    assert notebook.page.evaluate(cells) == ["code"] * 3

    editor = notebook.page.locator(".jp-Cell .cm-content").nth(1)
    editor.click()
    keyboard.type("1ru")
    expect(editor).to_have_text("1ru")
    assert notebook.value("table.rotation") == 90


def test_motion_runs_loses_no_input_and_leaves_no_backlog(show, notebook):
    table = show("PloppWidget(players=4, seed=2, advanced=True, speed=0.1)")
    moving = "root => root.getAnimations({subtree: true}).length"
    table.find(".columns button").nth(0).click()
    table.page.wait_for_function(moving, arg=table.root.element_handle())
    table.find(".columns button").nth(2).click()
    notebook.page.wait_for_timeout(100)
    assert notebook.value("len(table.game.moves)") == 2
    notebook.run("""
table.speed = 1
for count in range(100):
    table.undo() if count % 3 == 2 else table.play(table.game.legal_moves()[count % 2 - 1])""")
    game = Game(notebook.value("table.game.share_code()"))
    expect(table.find(".table")).to_have_attribute(
        "data-moves", str(len(game.moves)), timeout=15_000
    )
    table.shows(game)


def test_a_moving_score_never_passes_the_true_one(show, notebook):
    table = show("PloppWidget(seed=1, start=Position(runways=['RR..B'], cards=['RR']))")
    table.root.evaluate("""root => {
        const note = () => seenScores.push(+root.querySelector('.score').textContent);
        const all = {subtree: true, childList: true, characterData: true};
        window.seenScores = [];
        new MutationObserver(note).observe(root, all);
    }""")
    table.find(".columns button").nth(2).click()
    table.wait_for(1)
    ((points, leftovers, _),) = notebook.value("list(map(tuple, table.game.score_parts))")
    assert leftovers == 0
    assert set(table.page.evaluate("seenScores")) == {1, points}


def test_a_click_on_a_bots_runway_only_aims(show, notebook):
    table = show("PloppWidget(seed=7, bots={1: 'greedy'}, speed=0.3)")
    table.find(".columns button").nth(0).click()
    expect(table.find(".theirs")).to_be_visible()
    table.find(".columns button").nth(4).click()
    table.wait_for(2)
    expect(table.find(".ghost").first).to_be_visible()
    assert notebook.value("len(table.game.moves)") == 2


def test_play_again_keeps_the_variant(show, notebook):
    table = show(
        "PloppWidget(solo='hard', advanced=True, seed=7, speed=0, start=Position(turns=1))"
    )
    table.find(".columns button").nth(0).click()
    table.button("Play again").click()
    expect(table.root).to_contain_text("Turn 1 of 20")
    assert notebook.value("table.game.solo, table.game.advanced") == ("hard", True)
    table.button("New game").click()
    expect(table.root.get_by_label("What to play")).to_have_value("solo")


def test_an_animated_game_of_bots_can_be_paused_stepped_and_watched_to_its_end(show, notebook):
    table = show("PloppWidget(seed=3, solo='easy', advanced=True, bots=['novice'], speed=10)")
    expect(table.root).to_contain_text("Turn 2 of 20")
    table.button("Pause").click()
    notebook.page.wait_for_timeout(500)
    count = notebook.value("len(table.game.moves)")
    table.button("Step").click()
    table.wait_for(count + 1)
    notebook.page.wait_for_timeout(500)
    assert notebook.value("len(table.game.moves)") == count + 1
    table.button("Play").click()
    expect(table.find(".results")).to_be_visible(timeout=60_000)
    table.shows(Game(notebook.value("table.game.share_code()")))


def test_reduced_motion_is_respected(show, notebook):
    notebook.page.emulate_media(reduced_motion="reduce")
    table = show("PloppWidget(seed=2, speed=0.001)")
    table.find(".columns button").nth(0).click()
    table.wait_for(1)
    notebook.page.emulate_media(reduced_motion="no-preference")


def test_the_history_looks_back_and_copies_a_script(show, notebook):
    table = show(FULL)
    game = play_out(table, FULL, table.click, decisions=3).game
    table.button("History").click()
    expect(table.find(".moves code")).to_have_count(len(game.moves))
    table.root.get_by_role("slider").fill("2")
    table.shows(game.at(2))
    move = game.moves[2]
    code = f"game.play(Drop({move.card}, {move.rotation}, {move.column}))"
    expect(table.find('.moves [aria-current="true"] code')).to_have_text(code)
    table.button("Copy as script").click()
    names = {}
    exec(notebook.page.evaluate("navigator.clipboard.readText()"), names)
    assert names["game"] == game == Game(notebook.value("table.game.share_code()"))


def test_a_game_is_downloaded_opened_and_shared(show, notebook, tmp_path):
    table, path = show(FULL), tmp_path / "saved.json"
    game = play_out(table, FULL, table.click, decisions=2).game
    table.button("Save, open and settings").click()
    expect(table.root.get_by_label("Share code", exact=True)).to_have_value(game.share_code())
    with notebook.page.expect_download() as download:
        table.button("Download").click()
    assert Game.load(download.value.path()) == game

    path.write_text("{")
    table.find("[type=file]").set_input_files(path)
    expect(table.problem).to_contain_text("line 1, column 2")
    table.root.get_by_label("Or paste").fill(f" {Game(seed=5).share_code().upper()} ")
    table.button("Open code").click()
    table.shows(Game(seed=5))

    path.write_text(download.value.path().read_text(), "utf-16")
    table.button("Save, open and settings").click()
    table.find("[type=file]").set_input_files(path)
    table.shows(game)
    expect(table.find(".seats")).to_contain_text("Random bot")


def test_the_new_game_panel_seats_players_and_bots(show, notebook):
    table = show(PAIR)
    table.button("New game").click()
    table.root.get_by_label("Player 1").select_option(label="Level 3: Greedy bot")
    table.root.get_by_label("Player 3").select_option(label="Person")
    table.root.get_by_label("Advanced").check()
    table.root.get_by_label("Seed").fill("twelve")
    table.button("Start").click()
    expect(table.problem).to_contain_text("whole number")
    table.root.get_by_label("Seed").fill("12")
    table.button("Start").click()
    table.wait_for(1)
    state = "table.game.seed, table.game.advanced, table.game.names"
    assert notebook.value(state) == (12, True, ("Greedy bot", "Player 2"))

    table.button("New game").click()
    table.root.get_by_label("What to play").select_option("solo")
    table.root.get_by_label("Player 1").select_option(label="Person")
    table.root.get_by_role("combobox", name="Level", exact=True).select_option("hard")
    table.button("Start").click()
    expect(table.root).to_contain_text("Reach 78 points")


def test_a_name_and_an_error_stay_text(show, notebook):
    name = "<img src=x onerror=alert(1)>"
    table = show(f"PloppWidget(names=[{name!r}, '$x^$'], bots={{1: lambda *_: {name!r}}}, speed=0)")
    table.click(Game(notebook.value("table.game.share_code()")), Drop(0, 90, 0))
    expect(table.problem).to_contain_text(re.compile("'lambda' failed.*<img"))
    assert table.find(".name").all_inner_texts() == [name, "$x^$"]
    assert table.find("img").count() == 0
