"""The compiled step faces the same games as the engine, move for move."""

import random

import numpy as np
import pytest
from games import VARIANTS, played

from plopp_widget import Game, Position, Rules, get_bot
from plopp_widget.bots.registry import ask
from plopp_widget.engine.rng import SplitMix64
from plopp_widget.fast import bots, dealing, games, many
from plopp_widget.fast.compiler import compiled, numbers, plain
from plopp_widget.fast.moves import MAX_MOVES, NO_MOVE, pack_move, unpack_move
from plopp_widget.fast.packing import can_pack, new_games, pack, setup_of
from plopp_widget.fast.rng import draw, signed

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
CASES = VARIANTS | {
    "odd": {"players": 2, "advanced": True, "rules": ODD},
    "own start": {"start": OWN_START, "advanced": True},
    "solo begun": {"solo": "easy", "start": Position(solo_done=2, gone_cards=["BY"], turn=9)},
}
every_case = pytest.mark.parametrize("options", CASES.values(), ids=CASES)
pytestmark = pytest.mark.xdist_group("kernel")


def untallied(row):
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
            moves = listed[: plain(games.moves_of)(row, setup, listed)].tolist()
            assert moves == [pack_move(move, setup.rules.grid) for move in game.legal_moves()]
            assert [unpack_move(move, setup.rules.grid) for move in moves] == game.legal_moves()
            if game.over:
                break
            move = rng.choice(moves)
            plain(games.step)(row, setup, move)
            game.play(unpack_move(move, setup.rules.grid))
            assert untallied(row) == pack(game)[1].tolist()


@every_case
@pytest.mark.parametrize("run", [plain, compiled])
def test_a_seed_gives_the_engines_deal_also_from_a_position(options, run):
    seeds = [0, 1, 2**53 - 1, 2**64 - 1]
    midway = {**options, "start": played(seed=3, moves=9, **options).position()}
    for given in options, midway:
        setup = setup_of(Game(**given))
        rows = new_games(setup, len(seeds))
        run(many.deal_games)(rows, setup, numbers([signed(seed) for seed in seeds]))
        assert rows.tolist() == [pack(Game(seed=seed, **given))[1].tolist() for seed in seeds]


@every_case
def test_an_imagined_row_is_the_engines_imagined_game(options):
    game = played(seed=4, moves=8, **options)
    setup, row = pack(game)
    plain(dealing.imagine)(row, setup, 77)
    expected = pack(game.imagine(SplitMix64(77)))[1]
    expected[games.SEED] = 77
    assert row.tolist() == expected.tolist()


@every_case
@pytest.mark.parametrize("first", ["random", "greedy"])
def test_the_bots_make_the_moves_of_the_plain_ones(options, first):
    setup = setup_of(Game(**options))
    names = (first, "random", "greedy", "random")[: setup.players]
    seats = numbers([bots.GREEDY if name == "greedy" else bots.RANDOM for name in names])
    seeds, results = [2**64 - 1, *range(10 if first == "random" else 1)], []
    for run in plain, compiled:
        rows, histories = new_games(setup, len(seeds)), np.zeros((len(seeds), 500), np.int16)
        run(many.deal_games)(rows, setup, numbers([signed(seed) for seed in seeds]))
        none = numbers([NO_MOVE] * len(seeds))
        run(many.play_on)(rows, setup, none, seats, bots.workspace(setup), histories, 0)
        results.append((rows.tolist(), histories.tolist()))
    assert results[0] == results[1]
    for seed, row, history in zip(seeds, rows, histories, strict=True):
        game = Game(seed=seed, **options)
        for move in history[: row[games.MOVES]]:
            game.play(ask(get_bot(names[game.current]), game))
            assert game.moves[-1] == unpack_move(move, setup.rules.grid)
        assert game.over
        assert untallied(row) == pack(game)[1].tolist()


def test_the_dice_are_the_engines():
    rng = SplitMix64(2**64 - 5)
    assert [draw(-5, nth) for nth in (1, 2, 3)] == [signed(rng.next()) for _ in range(3)]


def test_large_runways_and_cards_do_not_pack():
    assert can_pack(Game(rules=Rules(width=7, height=7)))
    assert not can_pack(Game(rules=Rules(width=7, height=8)))
    assert not can_pack(Game(start=Position(cards=["BYRPB"])))
