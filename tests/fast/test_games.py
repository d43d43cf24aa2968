"""Games on bitboards go as they do in the engine, move for move."""

import random
from contextlib import nullcontext
from dataclasses import replace

import numpy as np
import pytest
from backends import without_numba
from games import HOUSE_RULES, VARIANTS, played

from plopp_widget import Game, Position, Rules, get_bot
from plopp_widget.batch.backends import new_batch
from plopp_widget.bots.registry import ask
from plopp_widget.engine.rng import SplitMix64
from plopp_widget.fast import games
from plopp_widget.fast.compiler import as_plain
from plopp_widget.fast.moves import MAX_MOVES, pack_move, unpack_move
from plopp_widget.fast.packing import pack
from plopp_widget.fast.rng import nth_random, to_int64

ODD = Rules(
    width=4,
    height=6,
    min_size=2,
    token_awards=(1, 0, 3),
    divisor=2,
    star_points=7,
    stacks=[[[1000, 0, 2, 3, 9], []], [[], [1, 2, 3, 4, 5]], [[1], [5, 6, 7, 8, 9]]],
    tokens=(0, 3, 9, 1),
)
OWN_START = Position(runways=["RR.BB"], cards=["WW/WW", None, "R"], tokens=[["red"] * 3], stars=[2])
OTHER_CASES = {
    "odd": {"players": 2, "advanced": True, "rules": ODD},
    "odd house rules": {"rules": replace(ODD, diagonals=True, pop_together=True, face_up=4)},
    "own start": {"start": OWN_START, "advanced": True},
    "solo begun": {"solo": "easy", "start": Position(solo_done=2, gone_cards=["BY"], turn=9)},
    "solo together": {"solo": "easy", "rules": Rules(diagonals=True, pop_together=True)},
}
CASES = VARIANTS | HOUSE_RULES | OTHER_CASES
every_case = pytest.mark.parametrize("options", CASES.values(), ids=CASES)
either_way = pytest.mark.parametrize("way", [nullcontext, without_numba], ids=["compiled", "plain"])
pytestmark = pytest.mark.xdist_group("kernel")


def without_counts(row):
    """A row counts pops and such from the moment when it was packed."""
    row = row.copy()
    for player in range(4):
        row[games.seat_at(player) + games.POPS : games.seat_at(player + 1)] = 0
    return row.tolist()


@every_case
def test_every_state_has_the_engines_moves_and_each_leads_where_the_engine_goes(options):
    listed = np.zeros(MAX_MOVES, np.int64)
    for seed in range(3):
        game, rng = Game(seed=seed, **options), random.Random(seed)
        while True:
            setup, row = pack(game)
            moves = listed[: games.write_legal_moves(*as_plain((row, setup, listed)))].tolist()
            assert moves == [pack_move(move, setup.rules.grid) for move in game.legal_moves()]
            assert [unpack_move(move, setup.rules.grid) for move in moves] == game.legal_moves()
            if game.over:
                break
            move = rng.choice(moves)
            games.step(*as_plain((row, setup, move)))
            game.play(unpack_move(move, setup.rules.grid))
            assert without_counts(row) == pack(game)[1].tolist()


@every_case
@either_way
def test_a_seed_gives_the_engines_deal_also_from_a_position(options, way):
    seeds = [0, 1, 2**53 - 1, 2**64 - 1]
    midway = {**options, "start": played(seed=3, moves=9, **options).position()}
    for given in options, midway:
        batch = new_batch(Game(**given))
        with way():
            batch.reset(np.array(seeds, np.uint64))
        assert batch._games.tolist() == [pack(Game(seed=n, **given))[1].tolist() for n in seeds]


@every_case
@either_way
def test_an_imagined_row_is_the_engines_imagined_game(options, way):
    game = played(seed=4, moves=8, **options)
    batch = new_batch(game, imagined=True)
    with way():
        batch.reset(np.array([77], np.uint64))
    expected = pack(game.imagine(SplitMix64(77)))[1]
    expected[games.SEED], expected[games.MOVES] = 77, 0
    assert batch._games[0].tolist() == expected.tolist()


@every_case
@either_way
@pytest.mark.parametrize("first", ["random", "greedy"])
def test_the_bots_make_the_moves_of_the_plain_ones(options, way, first):
    model = Game(**options)
    bots = [get_bot(name) for name in (first, "random", "greedy", "random")[: model.players]]
    seeds = [2**64 - 1, *range(6 if first == "random" else 1)]
    batch = new_batch(model, bots, record=True)
    with way():
        batch.reset(np.array(seeds, np.uint64))
    for row, seed in enumerate(seeds):
        game = Game(seed=seed, **options)
        while not game.over:
            game.play(ask(bots[game.current], game))
        assert batch.game(row).moves == game.moves
        assert without_counts(batch._games[row]) == pack(game)[1].tolist()


def test_the_random_numbers_are_the_engines():
    rng = SplitMix64(2**64 - 5)
    assert [nth_random(-5, nth) for nth in (1, 2, 3)] == [to_int64(rng.next()) for _ in range(3)]
