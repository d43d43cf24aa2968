import pickle
import sys

import numpy as np
import pytest
from backends import without_numba
from games import VARIANTS, at
from pandas.testing import assert_frame_equal

from plopp_widget import (
    BotError,
    Drop,
    Game,
    IllegalMove,
    PloppWidget,
    Rules,
    afterstates,
    replay,
    simulate,
    simulate_moves,
    tournament,
    value_bot,
)

pytestmark = pytest.mark.xdist_group("kernel")


def tidy(after):
    runway = after.runway
    pairs = ((runway[:, 1:] == runway[:, :-1]) & (runway[:, 1:] > 0)).sum(axis=(1, 2))
    features = np.stack([after.points, after.tokens, pairs, after.heights.max(axis=1)], axis=1)
    return features @ [1, 0.7, 0.3, -0.1]


def one_by_one(bot):
    return lambda game, rng: bot(game, rng)


def test_it_plays_the_first_of_the_best_rows():
    game = at("RR...", cards=["BY", "RP"])
    after = afterstates(game)
    move = value_bot(lambda after: after.points)(game, None)
    assert move == after.moves[after.points.argmax()] == Drop(1, 0, 0)
    assert value_bot(lambda after: np.full(len(after), -np.inf))(game, None) == after.moves[0]


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_games_in_a_batch_are_those_played_one_by_one(options):
    options = dict(options)
    seats = ["own", "greedy", "own", "random"][: options.pop("players", 1)]

    def table(bot):
        bots = {f"{name} {n}": bot if name == "own" else name for n, name in enumerate(seats)}
        return simulate_moves(bots, 3, **options).drop(columns="recipe")

    assert_frame_equal(table(value_bot(tidy)), table(one_by_one(value_bot(tidy))))


def test_a_simulation_passes_many_games_at_once_and_gives_one_table():
    sizes = []

    def counting(after):
        sizes.append(after.position[-1] + 1)
        return tidy(after)

    frame = simulate({"own": value_bot(counting), "greedy": "greedy"}, 600)
    assert max(sizes) > 100
    assert replay(frame.iloc[-1]).scores == tuple(frame.score[-2:])
    with without_numba():
        few = simulate({"own": value_bot(counting), "greedy": "greedy"}, 3)
    assert few.values.tolist() == frame[:6].values.tolist()


def test_it_plays_at_a_table_in_a_tournament_and_on_a_large_runway():
    bot = pickle.loads(pickle.dumps(value_bot(tidy)))
    table = PloppWidget(players=2, bots=[None, bot], seed=1)
    table.drop(0, 0, 0)
    assert (table.game.current, table.game.turn) == (0, 2)
    result = tournament([bot, "random"], 30).iloc[0]
    assert (result.bot, result.win_low > 0.8) == ("tidy", True)
    with pytest.warns(UserWarning, match="plain engine"):
        frame = simulate(bot, 1, rules=Rules(width=9, height=8, turns=[3] * 4))
    with pytest.raises(IllegalMove, match="over"):
        bot(replay(frame), None)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (lambda after: after.runway.sum(), "one number for each of the"),
        (lambda after: after.runway.sum(axis=1), r"sum\(axis=\(1, 2\)\)"),
        (lambda after: None, "must return numbers"),
        (lambda after: after.points * np.nan, "NaN"),
        (lambda after: after.pionts, "pionts"),
        (lambda after: sys.exit(), "SystemExit"),
    ],
)
def test_a_wrong_value_function_is_named_with_the_cause(value, cause):
    with pytest.raises(BotError, match=f"'carla' failed.*{cause}"):
        simulate({"carla": value_bot(value)}, 5)


def test_the_error_holds_the_game_in_which_the_function_failed():
    def shy(after):
        if (after.score > 45).any():
            raise OverflowError
        return after.points

    with pytest.raises(BotError, match="'shy' failed as player 1") as caught:
        simulate(["random", value_bot(shy)], 50)
    game = caught.value.game
    assert afterstates(game).score.max() > 45
    assert Game(game.share_code()) == game
