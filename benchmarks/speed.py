"""Plopp's speed as ratios within one run. Each part takes under a minute on an idle machine.

pip install open_spiel pygame    # the peers, which Plopp itself does not need
python benchmarks/speed.py [PART ...]
"""

import argparse
import random
import statistics
import subprocess
import sys
import time

import numpy as np

from plopp_widget import Game, Scored, rollouts, simulate, value_bot
from plopp_widget.fast.compiler import compile_eagerly

CONNECT_FOUR_MOVES = 21.3  # in a random game
LARGE_RUN = """
import resource, time
from plopp_widget import Game, rollouts, simulate, value_bot
from plopp_widget.fast.compiler import compile_eagerly

def run(games):
    return {call}

compile_eagerly()
run(1000)
before, began = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
result = run({games})
seconds, peak = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
size = result.nbytes if hasattr(result, "nbytes") else result.memory_usage(deep=True).sum()
print(seconds, peak / 2**10, (peak - before) / 2**10, size / 2**20)
"""


def compare(title, ours, theirs, unit="moves", rounds=11):
    """Each returns the work that it did. They take turns, so that both meet the same load."""
    ours(), theirs()
    pairs = [(rate(ours), rate(theirs)) for _ in range(rounds)]
    one, other = map(statistics.median, zip(*pairs, strict=True))
    ratios = sorted(a / b for a, b in pairs)
    spread = f"{statistics.median(ratios):.2f} × ({ratios[0]:.2f} to {ratios[-1]:.2f})"
    print(f"{title}: {spread}, {one:,.0f} against {other:,.0f} {unit} a second", flush=True)


def rate(work):
    began = time.perf_counter()
    return work() / (time.perf_counter() - began)


def random_moves(games=300_000, n_jobs=1):
    return simulate(["random"] * 2, games, n_jobs=n_jobs, progress=False).moves.sum()


def games_of(bot, games):
    return lambda: len(simulate(bot, games, seed=random.getrandbits(32), progress=False))


def part_memory():
    """Each run has a process of its own. This part comes first, since they inherit our peak."""
    for call, largest in [
        ("simulate(['random'] * 2, games, progress=False)", 1_000_000),
        ("simulate(value_bot(lambda after: after.score), games, progress=False)", 100_000),
        ("rollouts(Game(2), games)", 1_000_000),
    ]:
        print(call)
        for games in largest // 10, largest:
            code = LARGE_RUN.format(call=call, games=games)
            output = subprocess.check_output([sys.executable, "-c", code])
            seconds, peak, growth, result = map(float, output.split())
            memory = f"peak {peak:.0f} MB, {growth:.0f} MB more for a result of {result:.0f} MB"
            print(f"  {games:,} games: {seconds:.1f} s, {memory}", flush=True)


def part_simulate():
    import pyspiel

    def open_spiel(games=150_000):
        game, evaluator = (
            pyspiel.load_game("connect_four"),
            pyspiel.RandomRolloutEvaluator(games, 0),
        )
        search = pyspiel.MCTSBot(game, evaluator, 2, 1, 100, False, 0, False)
        search.mcts_search(game.new_initial_state())
        return games * CONNECT_FOUR_MOVES

    compare("simulate on one core against OpenSpiel", random_moves, open_spiel)


def part_game():
    from pettingzoo.classic.connect_four import connect_four

    def plopp(games=500):
        moves = 0
        for _ in range(games):
            game = Game(2)
            while not game.over:
                game.play(random.choice(game.legal_moves()))
                moves += 1
        return moves

    def petting_zoo(games=500):
        env, moves = connect_four.env(), 0
        for _ in range(games):
            env.reset()
            while not (last := env.last())[2]:
                env.step(random.choice(np.flatnonzero(last[0]["action_mask"])))
                moves += 1
        return moves

    compare("Game against PettingZoo", plopp, petting_zoo)


def part_cores():
    compare(
        "Two cores against one", lambda: random_moves(500_000, 2), lambda: random_moves(500_000, 1)
    )


def part_value():
    """One heuristic in both forms: the score, plus half a point for each pair that touches."""

    def pairs(runway):
        beside = (runway[..., 1:] == runway[..., :-1]) & (runway[..., 1:] > 0)
        above = (runway[..., 1:, :] == runway[..., :-1, :]) & (runway[..., 1:, :] > 0)
        return beside.sum(axis=(-2, -1)) + above.sum(axis=(-2, -1))

    def through_after(game, rng):
        def value(move):
            after = game.after(move)
            return after.scores[game.current] + 0.5 * pairs(np.asarray(after.runways[game.current]))

        return max(game.legal_moves(), key=value)

    in_step = value_bot(lambda after: after.score + 0.5 * pairs(after.runway))
    title = "value_bot against the same heuristic through after"
    compare(title, games_of(in_step, 5000), games_of(through_after, 20), "games")


def part_rollouts():
    game = Game(2, seed=0)

    def calls(number=100):
        return sum(len(rollouts(game, 1000, seed=seed)) for seed in range(number))

    def simulated(games=100_000):
        return len(simulate(["random"] * 2, games, progress=False)) // 2

    compare("rollouts of a new game, 1,000 a call, against simulate", calls, simulated, "games")

    def large_call(number=50_000):
        return len(rollouts(game, number))

    def single_calls(number=2000):
        return sum(len(rollouts(game, 1, seed=seed)) for seed in range(number))

    compare("rollouts in one large call against one a call", large_call, single_calls, "games")


def part_previews():
    def previewer(game, rng):
        def points(move):
            events = game.preview(move)
            return sum(event.points for event in events if isinstance(event, Scored)) + rng.random()

        return max(game.legal_moves(), key=points)

    def games(n_jobs):
        return lambda: len(simulate([previewer, "greedy"], 100, n_jobs=n_jobs, progress=False)) // 2

    compare("A bot that previews, on two cores against one", games(2), games(1), "games", rounds=3)


PARTS = {name[5:]: part for name, part in list(globals().items()) if name.startswith("part_")}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    chosen = parser.parse_args().parts or list(PARTS)
    if unknown := set(chosen) - set(PARTS):
        parser.error(f"there is no part {', '.join(unknown)}")
    compile_eagerly()
    for name in chosen:
        PARTS[name]()
