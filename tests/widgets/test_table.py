"""The table as a notebook sees it."""

import json

import ipywidgets
import numpy as np
import pytest
import traitlets
from games import VARIANTS, played

from plopp_widget import BotError, Drop, Game, IllegalMove, PloppWidget, Puzzle

TRAITS = "runways cards board tokens stars scores pops current turn over".split()  # noqa: SIM905


def view(table):
    return json.loads(table._view)


def against(bot="greedy", **options):
    return PloppWidget(players=2, seed=7, bots={1: bot}, **options)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_traits_follow_the_game_and_are_immutable_and_plain(options):
    table = PloppWidget(seed=2, **options)
    for move in played(2, **options).moves:
        table.play(move)
    game, values = table.game, tuple(getattr(table, name) for name in TRAITS)
    assert hash(values) and json.dumps(values)
    assert (table.scores, table.tokens, table.over) == (game.scores, game.tokens, True)
    assert table.runways == tuple(runway.rows for runway in game.runways)
    assert list(table.pops_table().points) == [pop.points for pop in game.pops]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        table.scores = (99,)


def test_bots_answer_the_table_but_not_the_game():
    table = against()
    table.drop(0, 90, 2)
    assert (table.current, table.turn) == (0, 2)
    table.game.drop(0, 90, 0)
    assert (table.current, view(table)["count"]) == (1, 3)
    table.step()
    assert table.current == 0
    with pytest.raises(IllegalMove, match="a person is to move"):
        table.step()


def test_undo_and_redo_go_by_a_persons_decisions():
    table = PloppWidget(players=3, seed=7, bots={0: "random", 2: "greedy"})
    opening = table.game.copy()
    with pytest.raises(IllegalMove, match="no move to undo"):
        table.undo()
    table.drop(0, 90, 2)
    later = table.game.copy()
    table.undo()
    assert (table.game, table.current) == (opening, 1)
    table.redo()
    assert table.game == later


def test_bots_alone_move_one_step_at_a_time():
    table = PloppWidget(players=2, seed=1, bots=["random", "greedy"])
    assert table.game.moves == ()
    table.step()
    assert len(table.game.moves) == 1


def test_a_saved_game_brings_its_bots_back():
    table = PloppWidget(Game.from_dict(against().game.to_dict()))
    table.drop(0, 90, 2)
    assert (table.current, table.game.names[1]) == (0, "Greedy bot")


def test_observers_see_whole_states_and_the_page_gets_one_message(monkeypatch):
    table, seen, sent = PloppWidget(seed=2), [], []
    monkeypatch.setattr(table, "_send", lambda message, buffers=None: sent.append(message))
    table.observe(lambda _: seen.append(table.scores == table.game.scores), ["runways", "cards"])
    moves = played(2).moves
    for move in moves:
        table.play(move)
    assert seen and all(seen)
    assert [list(message["state"]) for message in sent] == [["_view"]] * len(moves)


def test_an_observer_that_raises_stops_neither_the_picture_nor_the_bots():
    table = against()
    other = PloppWidget(table.game)
    table.observe(lambda _: 1 / 0, "runways")
    with pytest.raises(ZeroDivisionError):
        table.drop(0, 90, 2)
    assert view(table)["count"] == view(other)["count"] == len(table.game.moves) == 2
    assert table.turn == other.turn == 2


def test_a_failing_bot_is_named_and_the_move_before_it_stands():
    table = against(lambda game, rng: Drop(9, 0, 0))
    with pytest.raises(BotError, match="'lambda' failed"):
        table.drop(0, 90, 2)
    assert (view(table)["count"], table.current) == (1, 1)
    with pytest.raises(IllegalMove, match="a bot is to move"):
        table.drop(0, 90, 2)


def test_the_bots_tell_how_many_play():
    for bots in {2: "greedy"}, [None, None, "greedy"]:
        assert PloppWidget(bots=bots).game.names == ("Player 1", "Player 2", "Greedy bot")


def test_a_refused_table_leaves_the_game_alone():
    game = Game(2)
    with pytest.raises(traitlets.TraitError):
        PloppWidget(game, bots={0: "greedy"}, speed=99)
    assert game.names == ("Player 1", "Player 2")


def test_a_table_takes_a_tooltip_and_the_rules_of_a_fair_game():
    table = against(tooltip="Round 1", allow_hints=False, allow_undo=False)
    assert (table.get_state()["tooltip"], table.allow_hints) == ("Round 1", False)
    table.drop(0, 90, 2)
    with pytest.raises(IllegalMove, match="no move can be taken back"):
        table.undo()


def test_a_callers_game_keeps_its_names_while_tables_and_pictures_name_the_bots():
    game = played(1, 20, players=2)
    table = PloppWidget(game, bots={1: "greedy"})
    assert game.names == ("Player 1", "Player 2")
    assert set(table.pops_table().name) == {"Player 1", "Greedy bot"}
    assert "Greedy bot" in table._repr_mimebundle_()[0]["image/svg+xml"]


def test_a_name_is_no_formula_in_the_table_of_pops():
    table = PloppWidget(played(1, 20, names=["=1+1"]))
    assert set(table.pops_table().name) == {"'=1+1"}


def test_traits_link_to_controls():
    table, slider, label = against(), ipywidgets.IntSlider(max=2), ipywidgets.Label()
    traitlets.link((table, "selected_card"), (slider, "value"))
    traitlets.dlink((table, "turn"), (label, "value"), str)
    slider.value, table.rotation, table.language = 2, np.int64(90), " DE"
    table.drop(table.selected_card, table.rotation, 0)
    assert (table.game.moves[0], label.value) == (Drop(2, 90, 0), "2")
    table.speed = np.float32(2)
    assert (type(table.speed), table.speed) == (float, 2)
    assert (table._words["undo"], type(table.rotation)) == ("Zurück", int)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"player": 2}, TypeError, "no argument 'player'"),
        ({"scores": (1,)}, TypeError, "no argument 'scores'"),
        ({"players": 1, "bots": {1: "greedy"}}, ValueError, "seat must be from 0 to 0"),
        ({"bots": {0: "clever"}}, ValueError, "must be one of random"),
        ({"game": Game(), "seed": 1}, TypeError, "brings its own seed"),
        ({"game": "game.json"}, TypeError, "Game.load"),
        ({"rotation": 45}, traitlets.TraitError, "0, 90, 180 or 270"),
        ({"speed": -1}, traitlets.TraitError, "from 0 to 10"),
        ({"speed": float("nan")}, traitlets.TraitError, "from 0 to 10"),
        ({"language": "fr"}, traitlets.TraitError, "en, de"),
    ],
)
def test_a_wrong_argument_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        PloppWidget(**options)


def test_it_shows_a_still_picture_where_no_widget_runs():
    for table in against(), PloppWidget(Puzzle.generate(1)), PloppWidget(played().share_code()):
        data, _ = table._repr_mimebundle_()
        assert "cannot be played" in data["image/svg+xml"]
        assert table.runways[0][-1] in data["text/plain"]
        assert "0x" not in repr(table)


def test_a_closed_table_lets_go_of_its_game():
    table = against()
    table.close()
    assert table.game._subscribers == {}
