"""Plopp's speed beside its peers', in one run. It takes about five minutes on an idle machine.

pip install open_spiel pygame    # the peers, which Plopp itself does not need
python benchmarks/speed.py
"""

import random
import statistics
import subprocess
import sys
import time

import numpy as np

from plopp_widget import Game, Scored, simulate

CONNECT_FOUR_MOVES = 21.3  # in a random game
LARGE_RUN = """
import resource, time
from plopp_widget import simulate
simulate(["random"] * 2, 1000)
began = time.perf_counter()
simulate(["random"] * 2, {}, progress=False)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def kernel(n_jobs=1, games=300_000):
    return simulate(["random"] * 2, games, n_jobs=n_jobs, progress=False).moves.sum()


def open_spiel(rollouts=150_000):
    import pyspiel

    game, evaluator = pyspiel.load_game("connect_four"), pyspiel.RandomRolloutEvaluator(rollouts, 0)
    pyspiel.MCTSBot(game, evaluator, 2, 1, 100, False, 0, False).mcts_search(
        game.new_initial_state()
    )
    return rollouts * CONNECT_FOUR_MOVES


def plain_game(games=1000):
    moves = 0
    for _ in range(games):
        game = Game(2)  # new deals in each round, so that no round finds its runways cached
        while not game.over:
            game.play(random.choice(game.legal_moves()))
            moves += 1
    return moves


def petting_zoo(games=1000):
    from pettingzoo.classic.connect_four import connect_four

    env, moves = connect_four.env(), 0
    for _ in range(games):
        env.reset()
        while not (last := env.last())[2]:
            env.step(random.choice(np.flatnonzero(last[0]["action_mask"])))
            moves += 1
    return moves


def previewer(game, rng):
    def points(move):
        events = game.preview(move)
        return sum(event.points for event in events if isinstance(event, Scored)) + rng.random()

    return max(game.legal_moves(), key=points)


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def compare(title, ours, theirs, rounds=11):
    """The two take turns, so that both meet the same load. Medians are printed."""
    ours(), theirs()
    pairs = [
        [moves / seconds for moves, seconds in map(timed, (ours, theirs))] for _ in range(rounds)
    ]
    one, other = map(statistics.median, zip(*pairs, strict=True))
    ratios = sorted(a / b for a, b in pairs)
    spread = f"{statistics.median(ratios):.2f} × ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{title}: {spread}, {one:,.0f} against {other:,.0f} moves a second", flush=True)


def large_run(games):
    """Seconds and megabytes, in a process of its own."""
    output = subprocess.check_output([sys.executable, "-c", LARGE_RUN.format(games)])
    return tuple(map(float, output.split()))


if __name__ == "__main__":
    runs = [(*large_run(1_000_000), large_run(100_000)[0]) for _ in range(11)]
    large, memory, _ = map(statistics.median, zip(*runs, strict=True))
    ratio = statistics.median(large / small for large, _, small in runs)
    print(f"1,000,000 games: {large:.1f} s, {ratio:.1f} × 100,000, peak {memory:.0f} MB")
    compare("simulate on one core against OpenSpiel", kernel, open_spiel)
    compare("Game against PettingZoo", plain_game, petting_zoo)
    compare("Two cores against one", lambda: kernel(2, 10**6), lambda: kernel(1, 10**6))
    for n_jobs in 1, 2:
        began = time.perf_counter()
        simulate([previewer, "greedy"], 1000, n_jobs=n_jobs, progress=False)
        print(f"A bot that previews, 1,000 games, {n_jobs=}: {time.perf_counter() - began:.0f} s")
