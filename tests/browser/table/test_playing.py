"""Making moves: by mouse, keyboard, touch and dragging."""

import random

import pytest
from games import at
from page_checks import requests_sent
from playwright.sync_api import expect
from table_page import middle_of

from plopp_widget import Drop, Position, Redeem, Rules

# With this seed the person has to make all five kinds of move.
ALL_MOVE_KINDS = {"players": 2, "seed": 47, "advanced": True, "bots": {1: "random"}}
TWO_REDS = "B..../Y..../BRR..", ["RRY", "B./BY"]


def play_out(light, table, make_move):
    """Play random moves to the end, and check that Python and the page agree after each."""
    rng = random.Random(1)
    while not light.game.over:
        table.shows(light.game)
        before, move = light.game.copy(), rng.choice(light.game.legal_moves())
        make_move(before, move)
        expect(table.find(".table")).not_to_have_attribute("data-moves", str(len(before.moves)))
        table.find(".table[data-moves]").wait_for()
        assert light.game.moves[len(before.moves)] == move
    table.shows(light.game)
    return light.game


@pytest.mark.parametrize(
    "method",
    ["click", "tap", *(pytest.param(m, marks=pytest.mark.extended) for m in ("type", "drag"))],
)
def test_a_whole_game_matches_the_engine(new_light, method):
    light = new_light(360, 740, has_touch=True) if method == "tap" else new_light()
    table = light.open(**ALL_MOVE_KINDS)
    table.root.focus()
    game = play_out(light, table, getattr(table, method))
    own = {type(step.move).__name__ for step in game.steps if step.player == 0}
    assert own == {"Drop", "Redeem", "Pop", "Take", "Tip"}
    expect(table.find(".headline")).to_contain_text("win")
    ranking = sorted(game.score_parts, key=sum, reverse=True)
    parts = [str(n) for parts in ranking for n in (*parts, sum(parts))]
    assert table.find(".results tr:not(:first-child) td").all_inner_texts() == parts
    expect(table.find(".legend")).to_contain_text("Stars: 3 points each")


def test_a_game_with_house_rules_can_be_played(light):
    rules = Rules(width=6, height=5, min_size=4, cards=["BB/BB", "R.R", "W", "YYYY"] * 3)
    table = light.open(seed=1, rules=rules)
    assert table.find(".points th[scope=col]").all_inner_texts() == ["4", "5", "6+"]
    assert play_out(light, table, table.click).pops


def test_hovering_previews_a_move_or_says_that_it_does_not_fit_without_a_request(light):
    table = light.open(at(*TWO_REDS))
    table.find(".columns button").nth(3).hover()
    expect(table.prompt).to_contain_text("This pops 4 red for")
    assert table.find(".covered").all_inner_texts() == ["3", "4", "5"]
    assert (table.find(".ghost").count(), table.find(".field .ring").count()) == (3, 4)
    expect(table.find(".ghost").first).to_have_css("opacity", "0.45")
    table.find(".turn").nth(1).click()
    table.find(".columns button").nth(0).click()
    expect(table.prompt).to_contain_text("does not fit")
    expect(table.find(".misfit")).to_be_visible()
    assert requests_sent(light) == ["hello"]
    assert light.page.evaluate("model.get('rotation')") == 90


def test_a_click_on_a_marble_chooses_its_set_and_the_recap_covers_the_whole_turn(light):
    table = light.open(at("R.W.Y", ["R.Y/..Y", "BY"], advanced=True))
    table.click(light.game, Drop(0, 0, 1))
    light.page.mouse.move(0, 0)
    table.wait_for(1)
    light.page.mouse.click(*middle_of(table.find('[data-cell="3,0"]')))
    table.wait_for(2)
    assert [str(pop.color) for pop in light.game.pops] == ["red", "yellow"]
    table.find("button.point").first.click()
    table.wait_for(3)
    points = light.game.score_parts[0][0]
    recap = f"You popped 3 red and 3 yellow for {points} points and a star."
    expect(table.prompt).to_contain_text(recap)


def test_the_next_person_does_not_inherit_the_column_that_was_aimed_at(light):
    start = Position(runways=["R.W.Y", "..BY./..YB./..BY./..YB."], cards=["R.Y/..Y", "BY"])
    table = light.open(start=start, advanced=True, seed=1)
    table.click(light.game, Drop(0, 0, 1))
    table.find(".sets button").last.click()
    table.find("button.point").first.click()
    table.wait_for(3)
    expect(table.prompt).to_contain_text("It’s Player 2’s turn. Pick a card")


def test_a_dragged_card_is_rotated_by_the_wheel_a_key_and_the_rotate_icon(light):
    table, mouse = light.open(at(*TWO_REDS)), light.page.mouse
    mouse.move(*middle_of(table.find(".card").nth(1)))
    mouse.down()
    mouse.move(*middle_of(table.find(".points")))
    expect(table.find(".dragged")).to_be_visible()
    mouse.wheel(0, 100)
    expect(table.find(".turn").nth(1)).to_have_attribute("aria-pressed", "true")
    light.page.keyboard.press("r")
    light.page.clock.install()
    light.page.clock.pause_at(4e9)
    mouse.move(*middle_of(table.find(".rotate-target")))
    mouse.move(*middle_of(table.find(".columns button").nth(4)))
    expect(table.prompt).to_contain_text("columns 4–5")
    mouse.up()
    table.wait_for(1)
    assert light.game.moves == (Drop(1, 270, 3),)


@pytest.mark.parametrize("end", ["beside the runway", "where it does not fit", "with Escape"])
def test_a_drag_that_ends_elsewhere_makes_no_move(light, end):
    table, mouse = light.open(at(*TWO_REDS)), light.page.mouse
    mouse.move(*middle_of(table.find(".turn").nth(1)))
    mouse.down()
    mouse.move(*middle_of(table.find(".columns button").nth(0 if "fit" in end else 3)))
    if "beside" in end:
        mouse.move(*middle_of(table.find(".points")))
    if "Escape" in end:
        light.page.keyboard.press("Escape")
    mouse.up()
    expect(table.find(".dragged")).to_have_count(0)
    assert requests_sent(light) == ["hello"]


def test_releasing_a_drag_on_the_runway_after_escape_is_not_a_click(light):
    table, mouse = light.open(at(*TWO_REDS)), light.page.mouse
    x, y = middle_of(table.find(".columns button").nth(3))
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y + 20)
    light.page.keyboard.press("Escape")
    mouse.up()
    expect(table.find(".dragged")).to_have_count(0)
    assert requests_sent(light) == ["hello"]
    table.find(".columns button").nth(3).click()
    table.wait_for(1)


def test_a_finger_drags_a_token_or_a_card_and_a_second_finger_rotates_the_card(new_light):
    light = new_light(390, 720, has_touch=True, is_mobile=True)
    table = light.open(at(*TWO_REDS, tokens=["purple"]))
    devtools = light.page.context.new_cdp_session(light.page)

    def touch(kind, *places):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    column = middle_of(table.find(".columns button").nth(4))
    for count, source in enumerate([table.find(".token"), table.find(".card").nth(1)], 1):
        touch("Start", middle_of(source))
        touch("Move", column)
        expect(table.find(".dragged")).to_be_visible()
        touch("Start", column, middle_of(table.find(".points")))
        touch("End")
        table.wait_for(count)
    assert light.game.moves == (Redeem("purple", 4), Drop(1, 90, 3))


def test_a_double_click_is_one_move_but_two_undos(light):
    table = light.open(seed=7)
    for count in 1, 2, 3:
        table.find(".columns button").nth(count).dblclick(delay=50)
        table.wait_for(count)
    assert requests_sent(light).count("play") == 3
    light.held = []
    table.button("Undo").dblclick()
    light.flush()
    table.wait_for(1)


def test_hints_and_undo_can_be_turned_off(light):
    table = light.open(start=Position(turns=2), allow_hints=False, allow_undo=False)
    table.find(".columns button").first.click()
    table.wait_for(1)
    for key in "uyh":
        light.page.keyboard.press(key)
    table.button("New game").click()
    for name in "Undo", "Redo", "Hint", "Set up a position":
        expect(table.button(name)).to_have_count(0)
    assert requests_sent(light) == ["hello", "play"]


def test_html_in_a_name_or_an_error_is_shown_as_text(light):
    name = "<img src=x onerror=alert(1)>"
    table = light.open(names=[name, "$x^$"], bots={1: lambda *_: name})
    table.click(light.game, Drop(0, 90, 0))
    expect(table.problem).to_contain_text("<img")
    assert table.find(".name").all_inner_texts() == [name, "$x^$"]
    assert table.find("img").count() == 0
    expect(table.button("Let the bot move")).to_be_visible()
