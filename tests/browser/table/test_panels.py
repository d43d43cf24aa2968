"""The tutorial, the history, the form for a new game, and the settings."""

from games import at, played
from playwright.sync_api import expect

from plopp_widget import Drop, Position, Redeem


def test_the_first_game_shows_the_tutorial_step_by_step(new_light):
    light = new_light(skip_tutorial=False)
    table = light.open(at("RR...", ["BY", "RR", "YP"]))
    tutorial = table.find(".tutorial")
    expect(tutorial).to_contain_text("1/5Pick one of the face-up cards")
    table.find(".card").first.click()
    expect(tutorial).to_contain_text("2/5Turn it")
    table.find(".turn").nth(1).click()
    expect(tutorial).to_contain_text("3/5Choose a column")
    table.find(".columns button").nth(4).click()
    expect(tutorial).to_contain_text("4/5Make 3 marbles of one colour touch")
    table.click(light.game, Drop(1, 0, 2))
    expect(tutorial).to_contain_text("5/5A token is one extra marble")
    table.click(light.game, Redeem(light.game.tokens[0][0], 0))
    table.wait_for(3)
    expect(tutorial).to_have_count(0)


def test_the_tutorial_hides_neither_whose_turn_it_is_nor_a_jam(new_light):
    jammed = at("R.BYP/RPYBR/BYRPB/YBPRY", ["BYR"])
    table = new_light(390, skip_tutorial=False).open(jammed)
    expect(table.find(".tutorial")).to_be_visible()
    expect(table.prompt).to_contain_text("Your turn. No card fits.")


def test_the_tutorial_blocks_no_move_appears_once_and_can_be_restarted_from_the_help(new_light):
    light = new_light(skip_tutorial=False)
    table = light.open(at("....."))
    table.find(".columns button").first.click()
    expect(table.find(".tutorial")).to_contain_text("4/5")
    table.button("Skip").click()
    expect(table.find(".tutorial")).to_have_count(0)
    light.page.evaluate("localStorage.removeItem('plopp.games.1')")

    table = light.open()
    expect(table.prompt).to_contain_text("Your turn.")
    expect(table.find(".tutorial")).to_have_count(0)
    table.button("Help").click()
    table.button("Show me on the table").click()
    expect(table.find(".tutorial")).to_contain_text("1/5")


def test_the_history_shows_earlier_positions_and_copies_a_script(light):
    table = light.open(game := played(47, 6, players=2))
    table.button("History").click()
    expect(table.find(".moves code")).to_have_count(6)
    table.root.get_by_role("slider").fill("2")
    table.shows(game.at(2))
    expect(table.find(".cards")).to_be_visible()
    expect(table.find(".points")).to_be_visible()
    move, row = game.moves[2], table.find('.moves [aria-current="true"]')
    expect(row).to_contain_text(f"game.play(Drop({move.card}, {move.rotation}, {move.column}))")
    first, *_, last = table.find(".covered").all_inner_texts()
    assert first == str(move.column + 1)
    for place in row, table.prompt:
        expect(place).to_contain_text(f"in columns {first}–{last}")

    table.button("Copy as script").click()
    table.button("Copied").wait_for()
    names = {}
    exec(light.page.evaluate("navigator.clipboard.readText()"), names)
    assert names["game"] == light.game == game
    table.button("Undo").click()
    expect(table.find(".moves code")).to_have_count(5)
    expect(table.button("Copied")).to_have_count(0)


def test_a_copy_that_fails_says_so_and_shows_the_text(light):
    table = light.open(seed=1)
    light.page.evaluate("""() => {
        navigator.clipboard.writeText = () => Promise.reject();
        document.execCommand = () => false;
    }""")
    table.button("Save, open and settings").click()
    table.button("Copy code").click()
    expect(table.root.get_by_role("textbox", name="Copy code")).to_have_value(
        light.game.share_code()
    )
    expect(table.button("Copied")).to_have_count(0)


def test_the_new_game_form_seats_players_and_keeps_what_was_chosen(light):
    table = light.open(seed=1)
    table.button("New game").click()
    table.root.get_by_label("Player 1").select_option(label="Greedy bot")
    table.root.get_by_label("Player 3").select_option(label="Person")
    table.root.get_by_label("Advanced").check()
    table.root.get_by_label("Deal number").fill("twelve")
    table.button("Puzzle").click()
    table.button("A game for 1 to 4").click()
    table.button("Start").click()
    expect(table.problem).to_contain_text("whole number")
    table.root.get_by_label("Deal number").fill("12")
    table.button("Start").click()
    table.wait_for(1)
    game = light.game
    assert (game.seed, game.advanced, game.names) == (12, True, ("Greedy bot", "Player 2"))

    table.button("New game").click()
    table.button("Solo challenge").click()
    table.root.get_by_label("Player 1").select_option(label="Person")
    table.root.get_by_role("combobox", name="Level", exact=True).select_option("hard")
    table.button("Start").click()
    expect(table.root).to_contain_text("Reach 78 points")


def test_play_again_keeps_the_variant(light):
    table = light.open(solo="hard", advanced=True, seed=7, start=Position(turns=1))
    table.find(".columns button").nth(0).click()
    table.button("Play again").click()
    expect(table.root).to_contain_text("Turn 1 of 20")
    assert (light.game.solo, light.game.advanced) == ("hard", True)
    table.button("New game").click()
    expect(table.button("Solo challenge")).to_have_attribute("aria-pressed", "true")


def test_the_menu_changes_the_language(light):
    table = light.open(players=2)
    table.button("Save, open and settings").click()
    table.root.get_by_label("Language").select_option(label="Deutsch")
    table.button("Schließen").click()
    expect(table.root).to_have_attribute("lang", "de")
    assert table.find(".plate .name").all_inner_texts() == ["Person 1", "Person 2"]


def test_names_outlast_a_puzzle(light):
    table = light.open(names=["Ada", "Ben"])
    for mode in "Puzzle", "A game for 1 to 4":
        table.button("New game").click()
        table.button(mode).click()
        table.button("Start").click()
        table.wait_for(0)
    assert light.game.names == ("Ada", "Ben")
