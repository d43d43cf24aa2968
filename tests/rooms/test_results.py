"""`room.games` works wherever a table from `simulate` does."""

import warnings
from io import StringIO

import matplotlib.pyplot as plt
import pandas as pd
from hubs import finish

from plopp_widget import Rules, plot_score_distribution, replay, review, simulate


def test_a_bots_row_equals_that_of_simulate(open_hub):
    room = open_hub(rules=Rules())
    room.challenge(seed="7")
    ours = room.games.query("name == 'greedy'").iloc[0]
    theirs = simulate("greedy", seeds=[7]).iloc[0]
    shared = theirs.index.drop(["game", "recipe"])
    assert ours[shared].to_dict() == theirs[shared].to_dict()
    assert set(ours.index) - set(theirs.index) == {"name", "players", "challenge"}


def test_rows_replay_review_and_plot_also_after_a_csv_file(room):
    formula, dollars = room.join("=1+1", "$x^$")
    table = room.seat(formula, "novice", dollars, advanced=True)
    finish(formula, dollars)
    room.seat(formula, dollars)  # unfinished, and so not listed
    for games in room.games, pd.read_csv(StringIO(room.games.to_csv())):
        assert list(games.name) == ["'=1+1", "novice", "$x^$"]
        with warnings.catch_warnings(action="error"):
            game = replay(games.iloc[2])
        assert (game.moves, game.names) == (table.game.moves, ("=1+1", "Novice bot", "$x^$"))
    assert len(review(game, 0, effort=0)) == games.moves[0]
    for frame, groups in (games, 2), (games.drop(columns="bot"), 3):
        ax = plot_score_distribution(frame)
        ax.figure.canvas.draw()
        assert len(ax.get_legend().get_texts()) == groups
        plt.close(ax.figure)


def test_a_replay_keeps_any_name(room):
    names = "👩\u200d🚀 Mia🩷", "علی\u200cقلی"
    room.seat(*(pages := room.join(*names)))
    finish(*pages)
    assert replay(room.games).names == names


def test_an_empty_table_has_the_same_columns_and_types(room):
    empty = room.games
    room.seat("greedy", "random")
    assert (len(empty), dict(empty.dtypes)) == (0, dict(room.games.dtypes))


def test_a_stand_in_and_the_largest_seed_are_kept(open_hub):
    room = open_hub(rules=Rules(height=5, turns=(2, 2, 2, 2)))
    room.challenge(seed=str(2**64 - 1), solo="hard")
    row = room.games.iloc[-1]
    assert (row.bot, replay(row).seed, replay(row).solo) == ("expert (stand-in)", 2**64 - 1, "hard")
    assert room.overview["challenge"]["standIns"] == ["skilled", "expert"]
