"""Walking through all the choices that a move leads to."""

from games import at

from plopp_widget import Color, Drop, Pop, Take
from plopp_widget.engine.record import completions
from plopp_widget.game import record_of


def ways(game, move):
    record = record_of(game)
    return list(completions(record.setup, record.state, move))


def test_a_move_without_a_choice_has_one_completion():
    game = at("RR...", ["R"])
    assert ways(game, Drop(0, 0, 2)) == [game.after(Drop(0, 0, 2)).steps]


def test_completions_cover_every_choice_in_the_order_of_the_legal_moves():
    game, drop = at("R.W.Y", ["R.Y/..Y"], advanced=True), Drop(0, 0, 1)
    yellow, red = Pop("yellow", (2, 3)), Pop("red", (3, 0))
    found = ways(game, drop)
    assert [[step.move for step in steps] for steps in found] == [
        [drop, yellow],
        *([drop, red, Take(color)] for color in Color),
    ]
    for steps in found:
        replayed = game.copy()
        for step in steps:
            replayed.play(step.move)
        assert (replayed.steps, replayed.turn) == (steps, 2)
