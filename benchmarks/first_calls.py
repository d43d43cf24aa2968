"""What a new user waits for. Each job has a new process, and the time includes its imports.

python benchmarks/first_calls.py    # about five minutes
"""

import os
import statistics
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

VECTOR = """
import gymnasium
envs = gymnasium.make_vec("plopp_widget.rl:Plopp-v0", 8)
_, info = envs.reset(seed=0)
for _ in range(20):
    result, *_, info = envs.step(info["action_mask"].argmax(axis=1))
"""
SMALL_JOBS = {
    "simulate, 10 games": "result = simulate(['greedy', 'random'], 10)",
    "simulate, 200 games": "result = simulate(['greedy', 'random'], 200)",
    "simulate_moves, 10 games": "result = simulate_moves('greedy', 10)",
    "simulate_pops, 10 games": "result = simulate_pops('greedy', 10)",
    "tournament, 10 deals": "result = tournament(['greedy', 'random'], 10)",
    "rollouts, 100": "result = rollouts(Game(seed=0), 100)",
    "value_bot, 10 games": "result = simulate(value_bot(lambda after: after.score), 10)",
    "rank_moves": "result = rank_moves(Game(seed=0))",
    "the expert at effort 0, 3 games": "result = simulate(get_bot('expert', effort=0), 3)",
    "make_vec, 8 games, 20 steps": VECTOR,
    "train_expert, 4 games": "train_expert(games=4).save('x'); result = open('x', 'rb').read()",
}
PROGRAM = """
{before}
from plopp_widget import {names}
{job}
import joblib
print(joblib.hash(result))
"""
NAMES = (
    *("simulate", "simulate_moves", "simulate_pops", "tournament", "rollouts", "value_bot"),
    *("rank_moves", "get_bot", "train_expert"),
)
HIDE_NUMBA = "import sys; sys.modules['numba'] = None"
COMPILE_AT_ONCE = "from plopp_widget.fast.compiler import compile_eagerly; compile_eagerly()"


def run(job, folder, before=""):
    """The seconds that a job takes with Numba's cache in `folder`, and a hash of its result."""
    names = ", ".join(["Game", *(name for name in NAMES if name in job)])
    command = [sys.executable, "-c", PROGRAM.format(before=before, names=names, job=job)]
    environment = {**os.environ, "NUMBA_CACHE_DIR": folder}
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - began, done.stdout


def small_job(title, job, rounds=3):
    """The two take turns, so that both meet the same load. Medians are printed."""
    pairs = []
    for _ in range(rounds):
        with TemporaryDirectory() as folder:
            (empty, result), (plain, same) = run(job, folder), run(job, folder, HIDE_NUMBA)
        assert result == same, f"{title} gives another result without Numba"
        pairs.append((empty, plain))
    empty, plain = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(one / other for one, other in pairs)
    print(f"{title}: {ratio:.2f} ×, {empty:.1f} s against {plain:.1f} s", flush=True)


def all_compiled():
    jobs = "\n".join(SMALL_JOBS.values())
    with TemporaryDirectory() as folder:
        empty, cached = (run(jobs, folder, COMPILE_AT_ONCE)[0] for _ in range(2))
    print(f"All of them, made to compile: {empty:.0f} s, against {cached:.0f} s from the cache")


if __name__ == "__main__":
    print("With an empty cache against without Numba")
    for title, job in SMALL_JOBS.items():
        small_job(title, job)
    all_compiled()
