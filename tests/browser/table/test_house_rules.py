"""House rules in the page: the form, the fifth card, a wave, and the end of a game."""

from games import at
from page_checks import assert_accessible
from playwright.sync_api import expect

from plopp_widget import Drop, Position, Rules


def test_house_rules_are_chosen_in_the_form_and_played_on_a_phone(new_light):
    light = new_light(390, 720)
    table = light.open(rules=Rules(height=5))
    table.button("New game").click()
    expect(table.root.get_by_label("Face-up cards")).to_be_hidden()
    table.find("summary").click()
    table.root.get_by_label("Diagonals").check()
    table.root.get_by_label("Face-up cards").select_option("5")
    assert_accessible(light.page)
    table.button("Start").click()
    table.wait_for(0)
    assert light.game.rules == Rules(height=5, diagonals=True, face_up=5)
    note = "Changed rules: 5 rows, corners touch, 5 face-up cards"
    expect(table.find(".rules-note")).to_have_text(note)
    for play, slot in (table.type, 4), (table.drag, 3):
        before = light.game.copy()
        move = next(m for m in before.legal_moves() if isinstance(m, Drop) and m.card == slot)
        play(before, move)
        table.shows(before.after(move))
        table.button("Undo").click()
        table.wait_for(0)


def test_a_wave_is_previewed_and_popped_as_one(light):
    game = at("B...P/RR.YY", cards=["W"], rules=Rules(pop_together=True))
    table = light.open(game, speed=4)
    table.lane(game, Drop(0, 0, 2)).hover()
    expect(table.prompt).to_contain_text("3 yellow and 3 red at once (with a shared joker)")
    assert (table.find(".ring").count(), table.find(".previewed").count()) == (5, 2)
    table.lane(game, Drop(0, 0, 2)).click()
    table.wait_for(1)
    table.shows(game)


def test_the_end_screen_names_a_stand_in(light):
    bots, rules = [None, "skilled"], Rules(face_up=1)
    table = light.open(seed=7, bots=bots, rules=rules, start=Position(turns=1))
    expect(table.find(".rules-note")).to_have_text("Changed rules: 1 face-up card")
    table.click(light.game, light.game.legal_moves()[0])
    expect(table.find(".rules-note")).to_contain_text("Skilled bot was only a stand-in")
