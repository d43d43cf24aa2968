"""The kernel's games, replayed through `Game` move for move."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from games import VARIANTS

import plopp_widget
from plopp_widget import Color, Drop, Game, Pop, Redeem, Rules, Take, Tip, get_bot
from plopp_widget.bots.roster import ask
from plopp_widget.experiments.batches import by_engine, by_kernel
from plopp_widget.fast import bitboard, kernel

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
CASES = VARIANTS | {"odd": {"players": 2, "advanced": True, "rules": ODD}}
COLORS = list(Color)
pytestmark = pytest.mark.xdist_group("kernel")


def move_of(row, grid):
    entry, kind, mask = row[0], row[4], int(row[5])
    column = mask.bit_length() // grid.stride
    if entry == kernel.CHOICE:
        return Pop(COLORS[kind], bitboard.cells_of(mask, grid)[0]) if mask else Take(COLORS[kind])
    if kind < 12:
        return Drop(kind // 4, kind % 4 * 90, column)
    return Tip() if kind == 16 else Redeem(COLORS[kind - 12], column)


@pytest.mark.parametrize("options", CASES.values(), ids=CASES)
@pytest.mark.parametrize("first", ["random", "greedy"])
def test_the_kernel_makes_the_moves_of_the_plain_bots(options, first):
    model = Game(seed=0, **options)
    bots = [get_bot(name) for name in (first, "random", "greedy", "random")[: model.players]]
    match = kernel.match_of(model, [bot is get_bot("greedy") for bot in bots])
    seeds = np.array([0, 1, 2**53 - 1, *range(7, 27 if first == "random" else 10)])
    _, log = kernel.play(seeds, match, True)
    for number, seed in enumerate(seeds):
        game = Game(seed=seed, **options)
        for row in log[(log[:, 1] == number) & (log[:, 0] != kernel.POP)]:
            move = move_of(row, match.laws.grid)
            assert (row[2], row[3], move) == (game.current, game.turn, ask(bots[row[2]], game))
            game.play(move)
        assert game.over

    shared = {key: value for key, value in options.items() if key != "players"}
    plain, fast = (play(seeds[:4], bots, shared, True) for play in (by_engine, by_kernel))
    assert plain.tallies.tolist() == fast.tallies.tolist()
    assert plain.pops.tolist() == fast.pops.tolist()


def python(code, **environment):
    command = [sys.executable, "-P", "-c", code]
    return subprocess.check_output(command, text=True, env=os.environ | environment).strip()


def test_nothing_compiles_at_import_and_compiled_code_is_cached():
    plopp_widget.simulate(["random"], 1)
    code = """
from plopp_widget import simulate
from plopp_widget.bots.expert import judge as expert
from plopp_widget.fast import kernel
from plopp_widget.bots.expert import search
print(kernel.play.signatures + search.best_turn.signatures)
simulate(["random"], 1)
print(len(kernel.play.stats.cache_hits), len(kernel.play.stats.cache_misses))"""
    assert python(code) == "[]\n1 0"


def test_it_works_with_nowhere_to_write(tmp_path):
    """Files stand where the caches would go, since root could write to a read-only folder."""
    copy = tmp_path / "plopp_widget"
    source = Path(plopp_widget.__file__).parent
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
    for blocked in copy / "fast" / "__pycache__", tmp_path / "home":
        blocked.touch()
    code = """
from plopp_widget.fast import bitboard
print(bitboard.occupied((1, 2, 4, 8)), bitboard.occupied.stats.cache_path, bitboard.__file__)"""
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(tmp_path / "home"))
    found = python(code, PYTHONPATH=str(tmp_path), NUMBA_CACHE_DIR="", **places)
    assert found == f"15 None {copy / 'fast' / 'bitboard.py'}"
