"""`replay` turns rows into games, also after a file or a spreadsheet has stored them."""

import csv
import io
import json
import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from games import played
from pandas.testing import assert_frame_equal

from plopp_widget import Rules, replay, simulate, simulate_moves, simulate_pops
from plopp_widget.batch.seeds import game_seeds

pytestmark = [
    pytest.mark.xdist_group("kernel"),
    pytest.mark.filterwarnings("error", "ignore::ResourceWarning"),
]
TABLES = pytest.mark.parametrize("function", [simulate, simulate_pops, simulate_moves])


def unrepeatable(game, rng):
    """A bot that ignores `rng`, so only the moves in the recipe can reproduce its games."""
    return random.choice(game.legal_moves())


def released(name):
    """Read a table that version 0.1.0 wrote."""
    return pd.read_csv(Path(__file__).with_name(f"released_{name}.csv"))


@TABLES
@pytest.mark.parametrize("bot", ["greedy", unrepeatable])
def test_rows_replay_after_a_round_trip_through_csv_and_parquet(function, bot):
    start = played(moves=20, players=2, advanced=True, rules=Rules(height=5)).position()
    frame = function([bot, "random"], 3, advanced=True, rules=Rules(height=5), start=start)
    from_csv = pd.read_csv(io.StringIO(frame.to_csv(index=False)))
    from_parquet = pd.read_parquet(io.BytesIO(frame.to_parquet()))
    assert_frame_equal(from_parquet, frame)
    assert_frame_equal(from_csv.astype(object), frame.astype(object))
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


def test_rows_of_the_first_release_still_replay():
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
def test_a_rounded_seed_that_cannot_be_restored_is_refused(table, digits):
    for _, row in released(table).iterrows():
        with pytest.raises(ValueError, match="lost its last digits"):
            replay(dict(row) | {"seed": float(f"{row.seed:.{digits}E}")})


def test_an_old_row_whose_true_seed_ends_in_zeros_replays():
    seeds = game_seeds(3, np.arange(1_000_000))
    number = np.flatnonzero(seeds % 10**5 == 0)[0]
    row = {"game": number, "seed": seeds[number], "recipe": '{"bots": ["random"]}'}
    assert replay(row).seed == seeds[number]


def test_a_damaged_row_gives_an_error_or_a_warning():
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


def test_the_game_has_the_given_names_though_the_table_escapes_formulas():
    frame = simulate({"carla": unrepeatable, "=1+1": "greedy", "x\0" * 99: "random"}, 1)
    assert replay(frame).names[:2] == ("carla", "=1+1")
    assert list(frame.bot[:2]) == ["carla", "'=1+1"]
    assert replay(simulate("greedy", 1)).names == ("Greedy bot",)


def test_an_unfinished_game_stops_after_its_moves():
    recipe = {"bots": ["a", "b"], "moves": "3 0", "unfinished": True}
    assert len(replay({"seed": 4, "recipe": json.dumps(recipe)}).moves) == 2


@pytest.mark.parametrize("table", ["games", "pops"])
@pytest.mark.parametrize(("separator", "word"), [(";", "semicolons"), ("\t", "tabs")])
@pytest.mark.parametrize("options", [{}, {"index": False}, {"quoting": csv.QUOTE_ALL}], ids=str)
def test_a_wrong_separator_is_named_with_its_cure(table, separator, word, options):
    original = released(table)[:2]
    text = original.to_csv(sep=separator, **options)
    frame = pd.read_csv(io.StringIO(text))
    for row in (
        frame,
        frame.set_index(frame.columns[0]),
        frame.iloc[0],
        next(frame.itertuples()),
        next(frame.itertuples(index=False)),
        next(csv.DictReader(io.StringIO(text))),
    ):
        with pytest.raises(ValueError, match=f"{word}.*{re.escape(f'sep={separator!r}')}"):
            replay(row)
    cured = pd.read_csv(io.StringIO(text), sep=separator)
    assert replay(cured.iloc[0]) == replay(original.iloc[0])


def test_a_file_with_commas_that_was_read_with_semicolons_is_named():
    frame = pd.read_csv(io.StringIO(released("games").to_csv()), sep=";")
    with pytest.raises(ValueError, match=r"has commas .* sep=','"):
        replay(frame.iloc[0])


def test_a_row_without_seed_or_recipe_is_refused_with_the_columns_that_it_has():
    frame = pd.read_csv(io.StringIO("Class 9b,,\ngame,seed,recipe\n0,1,{}\n"))
    with pytest.raises(TypeError, match=r"its columns are \['Class 9b', 'Unnamed: 1'"):
        replay(frame.iloc[1])
    with pytest.raises(ValueError, match=r"column seed, but the table has \['Class 9b'"):
        replay(frame)


@pytest.mark.parametrize("bot", ["random", unrepeatable])
@pytest.mark.parametrize("style", ["{}", "{:.5E}", "{:.14E}", "{:.17g}"])
def test_a_chosen_seed_that_a_spreadsheet_has_saved_gives_the_right_game(bot, style):
    seeds = [7, 10**12, 123_456_789_012, 12_345_678_901_234_567, 2**63 + 1, 2**64 - 1]
    frame = simulate(bot, seeds=seeds).assign(seed=list(map(style.format, seeds)))
    rows = pd.read_csv(io.StringIO(frame.to_csv())).itertuples()
    assert [replay(row).seed for row in rows] == seeds


def test_a_move_without_a_card_replays():
    moves = simulate_moves("greedy", 1, advanced=True, rules=Rules(face_up=1))
    read = pd.read_csv(io.StringIO(moves.to_csv()))
    assert replay(read[read.card.isna()]).over
