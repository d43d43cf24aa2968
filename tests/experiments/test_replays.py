"""Rows open as games, also after a journey through a file or a spreadsheet."""

import csv
import io
import json
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from games import played
from pandas.testing import assert_frame_equal

from plopp_widget import Rules, replay, simulate, simulate_moves, simulate_pops
from plopp_widget.experiments.seeds import game_seeds

pytestmark = [pytest.mark.xdist_group("kernel"), pytest.mark.filterwarnings("error")]
TABLES = pytest.mark.parametrize("function", [simulate, simulate_pops, simulate_moves])


def unrepeatable(game, rng):
    return random.choice(game.legal_moves())


def released(name):
    """Rows that version 0.1.0 wrote."""
    return pd.read_csv(Path(__file__).with_name(f"released_{name}.csv"))


@TABLES
@pytest.mark.parametrize("bot", ["greedy", unrepeatable])
def test_every_table_goes_to_csv_and_parquet_and_back(function, bot):
    start = played(moves=20, players=2, advanced=True, rules=Rules(height=5)).position()
    frame = function([bot, "random"], 3, advanced=True, rules=Rules(height=5), start=start)
    from_csv = pd.read_csv(io.StringIO(frame.to_csv(index=False)))
    from_parquet = pd.read_parquet(io.BytesIO(frame.to_parquet()))
    assert_frame_equal(from_parquet, frame)
    assert from_csv.values.tolist() == frame.values.tolist()
    game = replay(frame[frame.game == 2])
    assert (game.over, game.start) == (True, start)
    assert replay(from_csv.iloc[-1]) == replay(list(from_parquet.itertuples())[-1]) == game
    with pytest.raises(ValueError, match="one row"):
        replay(frame)


def test_a_row_of_simulate_agrees_with_its_game():
    frame = simulate([unrepeatable, "random"], 3, advanced=True)
    for row in pd.read_csv(io.StringIO(frame.to_csv())).itertuples():
        game = replay(row)
        assert (game.over, game.seed, game.scores[row.player]) == (True, row.seed, row.score)
        assert (row.player in game.winners, game.stars[row.player]) == (row.won, row.stars)


def test_released_rows_still_open():
    for row in released("games").itertuples():
        assert replay(row).scores[row.player] == row.score
    for row in released("pops").itertuples():
        assert replay(row).seed == row.seed
    again = simulate(["greedy", "random"], 2, seed=5, advanced=True).drop(columns="recipe")
    assert again.values.tolist() == released("games")[:4].drop(columns="recipe").values.tolist()


@TABLES
@pytest.mark.parametrize("style", ["{:.5E}", "{:.2E}", "{:.11E}", "{:,}", "{}.0", " {} "])
def test_a_seed_that_a_spreadsheet_has_saved_gives_the_right_game(function, style):
    frame = function("random", 3, seed=11).groupby("game").head(1)
    rows = csv.DictReader(io.StringIO(frame.to_csv()))
    for row, seed in zip(rows, frame.seed.tolist(), strict=True):
        saved = style.format(seed)
        german = saved.translate(str.maketrans(",.", ".,"))
        assert {replay(row | {"seed": text}).seed for text in (saved, german)} == {seed}


@pytest.mark.parametrize("table", ["games", "pops"])
@pytest.mark.parametrize("digits", [2, 5, 9])
def test_a_rounded_seed_that_cannot_be_mended_is_refused(table, digits):
    for _, row in released(table).iterrows():
        with pytest.raises(ValueError, match="lost its last digits"):
            replay(dict(row) | {"seed": float(f"{row.seed:.{digits}E}")})


def test_a_released_seed_that_really_ends_in_zeros_opens():
    seeds = game_seeds(3, np.arange(1_000_000))
    number = np.flatnonzero(seeds % 10**5 == 0)[0]
    row = {"game": number, "seed": seeds[number], "recipe": '{"bots": ["random"]}'}
    assert replay(row).seed == seeds[number]


def test_a_changed_row_is_noticed():
    frame = simulate([lambda game, rng: game.legal_moves()[-1], "random"], 5)
    assert frame.seed.max() < 10**15
    row = dict(frame.iloc[0])
    for damage in {"seed": 1}, {"seed": "?"}, {"recipe": row["recipe"][:50]}:
        with pytest.raises(ValueError, match="spreadsheet"):
            replay(row | damage)
    for function, claim in (simulate, "score"), (simulate_pops, "pop"), (simulate_moves, "move"):
        with pytest.warns(UserWarning, match=f"does not .* the row's {claim}"):
            replay(dict(function("random", 1).iloc[-1]) | {"seed": 1})
    with pytest.raises(ValueError, match="has no game"):
        replay({"seed": pd.NA, "recipe": ""})
    with pytest.raises(TypeError, match="seed and recipe"):
        replay(7)


def test_a_game_has_the_given_names_and_a_table_holds_them_as_text():
    frame = simulate({"carla": unrepeatable, "=1+1": "greedy", "x\0" * 99: "random"}, 1)
    assert replay(frame).names[:2] == ("carla", "=1+1")
    assert list(frame.bot[:2]) == ["carla", "'=1+1"]
    assert replay(simulate("greedy", 1)).names == ("Greedy bot",)


def test_an_unfinished_game_stops_after_its_moves():
    recipe = {"bots": ["a", "b"], "moves": "3 0", "unfinished": True}
    assert len(replay({"seed": 4, "recipe": json.dumps(recipe)}).moves) == 2
