"""The position editor, by mouse, by touch and by keys."""

import pytest
from light_page import LightPage
from page_checks import assert_accessible, requests_sent
from playwright.sync_api import expect

from plopp_widget import Puzzle


def open_editor(page, *args, **options):
    light = LightPage(page)
    table = light.open(*args, **options)
    table.button("New game").click()
    table.button("Set up a position").click()
    expect(table.find(".editor .runway")).to_be_visible()
    return light, table


def cell(table, place, row, column):
    return table.root.get_by_role("button", name=f"{place}, row {row}, column {column}:")


@pytest.mark.parametrize("press", ["click", "tap"])
def test_a_painted_puzzle_is_refused_until_its_goal_can_be_reached(new_page, press):
    phone = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
    light, table = open_editor(new_page(**phone) if press == "tap" else new_page(), seed=7)

    def paint(color, place, *cells):
        for target in table.button(f"Paint {color}"), *(cell(table, place, *at) for at in cells):
            getattr(target, press)()

    table.button("Empty all").click()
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
    table.root.get_by_label("3 blue").select_option("5 orange")
    assert_accessible(light.page)
    table.button("Play on").click()
    table.wait_for(0)
    game = light.game
    assert (game.runways[0].rows[-1], game.tokens[0]) == ("PBW..", ("red", "red"))
    assert (game.turns, game.board[0][0], game.names[1]) == (3, 5, "Greedy bot")


def test_the_coach_is_asked_about_the_painted_position(new_page):
    light, table = open_editor(new_page(), seed=7)
    table.button("Ask the coach").click()
    expect(table.find(".hint-panel")).to_contain_text("column")
    assert requests_sent(light).count("set_up") == 1
