"""Steps a second of the environments, beside OpenSpiel's Connect Four. It takes about a minute.

pip install open_spiel    # the peer, which Plopp itself does not need
python benchmarks/agents.py

Every step returns an observation and the legal actions, and every action is a random legal one.
An agent's step in `Plopp-v0` includes its opponent's moves, which are not counted. Nor is the step
in which a vector deals a new game.
"""

import random
import statistics
import time
import tracemalloc
from functools import partial

import gymnasium
import numpy as np
from open_spiel.python import rl_environment

from plopp_widget import PloppEnv
from plopp_widget.fast.compiler import compile_eagerly

ID = "plopp_widget.rl:Plopp-v0"
clock = time.perf_counter


def open_spiel(steps=15_000):
    env, spent = rl_environment.Environment("connect_four"), 0.0
    seen = env.reset()
    for _ in range(steps):
        player = seen.observations["current_player"]
        action = random.choice(seen.observations["legal_actions"][player])
        began = clock()
        seen = env.step([action])
        if seen.last():
            seen = env.reset()
        spent += clock() - began
    return steps / spent


def petting_zoo(steps=15_000):
    env, spent = PloppEnv(), 0.0
    env.reset()
    seen, *_ = env.last()
    for _ in range(steps):
        action = random.choice(seen["action_mask"].nonzero()[0])
        began = clock()
        env.step(action)
        if env.terminations[env.agent_selection]:
            env.reset()
        seen, *_ = env.last()
        spent += clock() - began
    return steps / spent


def single(opponents, steps=15_000):
    env, spent = gymnasium.make(ID, opponents=opponents), 0.0
    _, info = env.reset()
    for _ in range(steps):
        action = random.choice(info["action_mask"].nonzero()[0])
        began = clock()
        _, _, over, _, info = env.step(action)
        if over:
            _, info = env.reset()
        spent += clock() - began
    return steps / spent


def vector(opponents, games=1024, calls=250):
    envs, spent = gymnasium.make_vec(ID, games, opponents=opponents), 0.0
    _, info = envs.reset()
    rng, steps, over = np.random.default_rng(), 0, np.zeros(games, bool)
    for _ in range(calls):
        masks = info["action_mask"]
        actions = (masks * rng.integers(1, 128, masks.shape, np.int8)).argmax(axis=1)
        steps += games - over.sum()
        began = clock()
        _, _, over, _, info = envs.step(actions)
        spent += clock() - began
    return steps / spent


def compare(title, ours, rounds=9):
    """The two take turns, so that both meet the same load. Medians are printed."""
    ours()
    pairs = [(ours(), open_spiel()) for _ in range(rounds)]
    one, other = map(statistics.median, zip(*pairs, strict=True))
    ratios = sorted(a / b for a, b in pairs)
    spread = f"{statistics.median(ratios):.1f} × ({ratios[0]:.1f} to {ratios[-1]:.1f})"
    print(f"{title}: {spread}, {one:,.0f} against {other:,.0f} steps a second", flush=True)


def peak_megabytes(calls):
    tracemalloc.start()
    vector(["random"], calls=calls)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    compile_eagerly()
    print("Against OpenSpiel's rl_environment on Connect Four, on one core")
    compare("make_vec, 1,024 games, against greedy", partial(vector, ["greedy"]))
    compare("make_vec, 1,024 games, against random", partial(vector, ["random"]))
    compare("make_vec, 1,024 games, alone", partial(vector, []))
    compare("make_vec, 64 games, against greedy", partial(vector, ["greedy"], 64, 2000))
    compare("make, against greedy", partial(single, ["greedy"]))
    compare("PloppEnv", petting_zoo)
    print(f"Peak memory: {peak_megabytes(100):.1f} MB in 100 calls of 1,024 games, ", end="")
    print(f"{peak_megabytes(2000):.1f} MB in 2,000")
