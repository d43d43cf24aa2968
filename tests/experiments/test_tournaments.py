"""Tournaments: paired deals, rotated seats, and the bots' names in errors and in the table."""

import sys

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from plopp_widget import BotError, simulate, tournament, value_bot

pytestmark = pytest.mark.xdist_group("kernel")


def test_a_tournament_pairs_deals_and_rotates_seats():
    table = tournament(["greedy", "random"], 200, seed=3)
    first, second = (simulate(b, 200, seed=3) for b in (["greedy", "random"], ["random", "greedy"]))
    means = pd.concat([first, second]).groupby("bot", observed=True).score.mean()
    row = table.iloc[0]
    assert (row.bot, row.opponent, row.games) == ("greedy", "random", 400)
    assert row.difference == pytest.approx(means["greedy"] - means["random"])
    assert row.difference_low < row.difference < row.difference_high
    assert 0.9 < row.win_low < row.win_rate <= row.win_high <= 1
    assert table.win_rate.sum() == pytest.approx(1)


def test_an_interrupted_tournament_keeps_the_finished_deals():
    starts = []

    def impatient(game, rng):
        starts.extend([1] * (game.turn == 1))
        if len(starts) > 13:
            raise KeyboardInterrupt
        return game.legal_moves()[0]

    with pytest.warns(UserWarning, match="covers 6 of 20 deals"):
        table = tournament([impatient, "random"], 20)
    starts.clear()
    assert_frame_equal(table, tournament([impatient, "random"], 6))


def test_in_a_tournament_a_bot_ties_with_its_twin():
    table = tournament({"a": "greedy", "b": "greedy", "c": "random"}, 50, players=3)
    twins = table.set_index(["bot", "opponent"]).loc["a", "b"]
    assert (len(table), twins.games) == (6, 300)
    assert (twins.difference, twins.win_rate) == (0, 0.5)  # neither sits behind c more often


@pytest.mark.parametrize(
    "bot",
    [lambda game, rng: sys.exit(), lambda game, rng: 1 / 0, value_bot(lambda after: sys.exit())],
    ids=["exits", "raises", "a value bot exits"],
)
def test_a_bot_that_fails_is_called_by_its_given_name(bot):
    with pytest.raises(BotError, match="the bot 'carla' failed"):
        tournament({"g": "greedy", "carla": bot}, 1)


def test_a_name_that_looks_like_a_formula_is_marked_as_text():
    assert set(tournament({"=1+1": "random", "b": "random"}, 1).bot) == {"'=1+1", "b"}
