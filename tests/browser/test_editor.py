"""The position editor, by mouse, by touch and by keys."""

import re

import pytest
from games import played
from light_page import LightPage
from page_checks import assert_accessible, requests_sent
from playwright.sync_api import expect

from plopp_widget import Puzzle, Rules


def open_editor(page, *args, **options):
    light = LightPage(page)
    return light, reopen_editor(light, *args, **options)


def reopen_editor(light, *args, **options):
    """Reload the page with a new table, as after a kernel restart, and open its editor."""
    table = light.open(*args, **options)
    table.button("New game").click()
    table.button("Set up a position").click()
    expect(table.find(".editor .runway")).to_be_visible()
    return table


def select(table, name):
    return table.root.get_by_role("combobox", name=name, exact=True)


def shows_corner(table, marble):
    expect(cell(table, "Runway", 4, 1)).to_have_attribute("aria-label", re.compile(f"{marble}$"))


def cell(table, place, row, column):
    return table.root.get_by_role("button", name=f"{place}, row {row}, column {column}:")


@pytest.mark.parametrize("press", ["click", "tap"])
def test_a_painted_puzzle_is_refused_until_its_goal_can_be_reached(new_page, press):
    phone = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
    light, table = open_editor(new_page(**phone) if press == "tap" else new_page(), seed=7)

    def paint(color, place, *cells):
        for target in table.button(f"Paint {color}"), *(cell(table, place, *at) for at in cells):
            getattr(target, press)()

    table.button("Start empty").click()
    paint("yellow", "Runway", (1, 2))
    paint("red", "Runway", (1, 1), (1, 2), (1, 4))
    paint("yellow", "Card 1", (2, 1), (2, 2))
    paint("red", "Card 1", (2, 3))
    table.root.get_by_label("Goal of a puzzle").select_option("5")
    table.button("Make it a puzzle").click()
    expect(table.root.get_by_role("alert").filter(has_text="5 sets")).to_be_in_viewport()
    assert light.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    table.root.get_by_label("Goal of a puzzle").select_option("clear")
    table.button("Make it a puzzle").click()
    table.wait_for(0)
    assert light.table.seated.puzzle == Puzzle(".R.../RY.R.", "YYR", goal="clear")


def test_keys_paint_and_a_closed_editor_keeps_its_draft(new_page):
    light, table = open_editor(new_page(), players=2, seed=7, bots={1: "greedy"})
    cell(table, "Runway", 4, 1).focus()
    for key in "4", "Enter", "ArrowRight", "1", "Enter", "ArrowUp", "2", "Enter", "Escape":
        light.page.keyboard.press(key)
    table.button("New game").click()
    table.button("Set up a position").click()
    table.find("summary").click()
    table.root.get_by_label("Tokens, red").first.fill("2")
    table.root.get_by_label("Turns in all").select_option("3")
    table.root.get_by_label("3 blue", exact=True).fill("9")
    table.button("3 blue: teal. Change the card’s colour").click()
    expect(table.find(".remarks")).to_contain_text(
        "orange cards are worth 4, 4, 4, 4, 5, 5, 5 and 9"
    )
    assert_accessible(light.page)
    table.button("Play from here").click()
    table.wait_for(0)
    game = light.game
    assert (game.runways[0].rows[-1], game.tokens[0]) == ("PBW..", ("red", "red"))
    assert (game.turns, game.board[0][0], game.names[1]) == (3, 9, "Greedy bot")


def test_the_coach_is_asked_about_the_painted_position(new_page):
    light, table = open_editor(new_page(), seed=7, bots=[None, "greedy"])
    select(table, "To move").select_option("Player 2")
    table.button("Ask the coach").click()
    expect(table.find(".refusal").first).to_contain_text("only advises people")
    expect(table.find(".refusal").first).to_be_in_viewport()
    expect(table.problem).to_be_empty()
    assert_accessible(light.page)
    select(table, "Player 2").select_option("Person")
    table.root.get_by_label("Name for seat 2").fill("Bo")
    expect(table.find(".refusal").first).to_be_empty()
    table.button("Ask the coach").dblclick()
    expect(table.find(".hint-panel")).to_contain_text("column")
    assert requests_sent(light).count("set_up") == 2
    assert (light.game.names, light.game.current) == (("Player 1", "Bo"), 1)


def test_a_draft_outlasts_a_reload_fewer_players_and_an_empty_start(new_page):
    light, table = open_editor(new_page(viewport={"width": 390, "height": 720}), players=2)
    select(table, "To move").select_option("Player 2")
    cell(table, "Runway", 4, 1).click()
    select(table, "Players").select_option("1")
    expect(table.find(".remarks")).to_contain_text("Player 2 is left out")

    table = reopen_editor(light, rules=Rules(height=5))
    expect(table.find(".draft-notes")).to_contain_text("A draft for other rules")
    expect(select(table, "You are editing").locator("option")).to_have_count(1)

    table = reopen_editor(light, seed=8)
    select(table, "Players").select_option("2")
    shows_corner(table, "blue")
    table.button("Start empty").click()
    shows_corner(table, "empty")
    select(table, "You are editing").select_option(index=2)
    shows_corner(table, "blue")

    table = reopen_editor(light, played(1, 3))
    expect(select(table, "You are editing").locator(":checked")).to_have_text(
        "The table’s position"
    )
    select(table, "You are editing").select_option(index=2)
    table.button("Play from here").click()
    table.wait_for(0)
    assert (light.game.current, light.game.runways[1].rows[-1]) == (1, "B.W..")


def test_what_is_entered_stays_and_the_editor_says_what_is_wrong_with_it(new_page):
    phone = new_page(viewport={"width": 390, "height": 720})
    light, table = open_editor(phone, played(1, players=2))
    expect(table.root.get_by_text("The game is over")).to_be_visible()
    before = table.find(".runway").bounding_box()
    cell(table, "Runway", 4, 1).click()
    expect(table.root.get_by_text("The game is over")).to_be_hidden()
    assert table.find(".runway").bounding_box() == before
    remarks, tokens = table.find(".remarks"), table.root.get_by_label("Tokens, red").first
    tokens.press_sequentially("-2.5")
    expect(tokens).to_have_value("-2.5")
    expect(remarks).to_contain_text("“-2.5” will not do for Player 2’s red tokens")
    tokens.clear()
    select(table, "Players").select_option("4")
    expect(remarks).to_contain_text("no turn 15 in a game that ends with turn 10")
    select(table, "Players").select_option("2")
    table.find("summary").click()
    select(table, "Turn").select_option("5")
    expect(remarks).to_contain_text("29 cards are marked as played")
    table.button("Unmark all").click()
    expect(remarks).to_contain_text("9 cards by now, but 0 are marked")
    table.button("Play from here").click()
    table.wait_for(0)
    assert (light.game.turn, light.game.turns) == (5, 15)
