"""House rules at the table: in a new game, in every way to keep a game, and in slides."""

from dataclasses import fields, replace
from itertools import product

import pytest
from games import OWN_DECK, at
from tables import ask, click, refusal, upload, view

from plopp_widget import Drop, Game, Puzzle, Rules
from plopp_widget.table.slides import slides_of_step
from plopp_widget.table.table import Table
from plopp_widget.table.view import words_for

BOX = Rules(height=5, cards=OWN_DECK, stacks=[[[1, 2, 3, 4], [9]]] * 3)
BOX_CHANGES = {"height": 5, "cards": 1, "stacks": 1}
ALL_ON = {"diagonals": True, "pop_together": True, "face_up": 5}


@pytest.mark.parametrize("values", list(product([False, True], [False, True], [1, 5])), ids=str)
def test_a_new_game_changes_only_the_house_rules_and_every_copy_keeps_them(values):
    house = dict(zip(ALL_ON, values, strict=True))
    table = Table(rules=BOX)
    ask(table, "new", seats=[None, "random"], advanced=True, seed="3", house_rules=house)
    game, shown = click(table, 3).game, view(table)
    assert game.rules == replace(BOX, **house)
    assert len(shown["frame"]["cards"]) == house["face_up"]
    changes = BOX_CHANGES | {name: int(value) for name, value in house.items() if value}
    assert shown["rules"] == shown["memo"]["rules"] == changes
    for request, given in [
        ("resume", {"memo": shown["memo"]["text"]}),
        ("load", ask(table, "share")),
        ("load", {"file": upload(ask(table, "download")["text"])}),
    ]:
        ask(other := Table(), request, **given)
        assert (other.game.key(), view(other)["rules"]) == (game.key(), changes)
    ask(table, "again")
    assert table.game.rules == game.rules


def test_the_tables_own_rules_come_back_after_a_puzzle_and_after_a_game_from_elsewhere():
    table = Table(rules=BOX)
    ask(table, "load", code=Puzzle("RR...", "R", goal=1).game().share_code())
    assert view(table)["lastGame"]["ruleChoices"] == [BOX_CHANGES]
    for choice, expected in (0, BOX), (1, Rules(width=6)):
        ask(table, "load", code=Game(rules=Rules(width=6)).share_code())
        assert view(table)["lastGame"]["ruleChoices"] == [BOX_CHANGES, {"width": 6}]
        ask(table, "new", seats=[None], rules=choice)
        assert table.game.rules == expected


def test_a_standard_table_keeps_the_rules_of_an_opened_game_and_offers_the_way_back():
    table = Table()
    ask(table, "load", code=Game(rules=BOX).share_code())
    ask(table, "new", seats=[None], house_rules=ALL_ON)
    assert table.game.rules == replace(BOX, **ALL_ON)
    ask(table, "new", seats=[None], rules=1, house_rules=ALL_ON)
    assert table.game.rules == Rules(**ALL_ON)
    assert len(view(table)["lastGame"]["ruleChoices"]) == 1


@pytest.mark.parametrize(
    "given",
    [
        {"rules": 1},
        {"house_rules": ALL_ON | {"face_up": 6}},
        {"house_rules": ALL_ON | {"width": 9}},
    ],
)
def test_rules_that_the_form_does_not_offer_are_refused(given):
    assert refusal(Table(), "new", seats=[None], **given) != "problem.unexpected"


def test_the_page_has_a_name_for_every_rule():
    assert {f"rule_{field.name}" for field in fields(Rules)} <= words_for("en").keys()


@pytest.mark.parametrize(
    ("rules", "counts"), [({}, True), *[({n: v}, False) for n, v in ALL_ON.items()]]
)
def test_only_a_standard_game_counts_for_the_record(rules, counts):
    table = click(Table(seed=1, bots=[None, "random"], rules=Rules(**rules)), 200)
    assert table.game.over
    assert bool(view(table)["botResults"]) == counts


def test_a_wave_is_one_slide_and_the_next_slide_shows_what_has_fallen():
    game = at(".P.../PR.../PR.YY", cards=["W"], rules=Rules(pop_together=True))
    _, wave, chain = slides_of_step(game.after(Drop(0, 0, 2)).steps[0], "en")
    assert wave["rows"][1:] == (".P...", "PR...", "PRWYY")
    assert [event.color for event in wave["option"]["events"]] == ["yellow", "red"]
    assert "3 yellow and 3 red at once" in wave["text"]
    assert "a shared joker" in wave["text"]
    assert (chain["rows"][2:], chain["text"]) == (("P....", "PP..."), "3 purple marbles pop.")


def test_a_puzzle_names_no_changed_rule():
    assert view(Table(Puzzle("RR...", "R", goal=1)))["rules"] == {}
