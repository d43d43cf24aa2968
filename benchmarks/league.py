"""Time a league of 28 bots, and compare it with `simulate`. A run takes about a minute.

python benchmarks/league.py            # simple bots, of which four are broken
python benchmarks/league.py previews   # each bot previews all its moves, on 3 deals and not 10
"""

import resource
import runpy
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from plopp_widget import league, simulate

SIMPLE = """
def bot(game, rng):
    def value(move):
        return -abs(getattr(move, "column", 0) - {number} % 5) + {number} * rng.random()

    return max(game.legal_moves(), key=value)
"""
PREVIEWS = """
from plopp_widget import Scored

def bot(game, rng):
    def value(move):
        events = game.preview(move)
        points = sum(event.points for event in events if isinstance(event, Scored))
        return points + ({number} + 1) / 2 * rng.random()

    return max(game.legal_moves(), key=value)
"""
BROKEN = [
    "def bot(game, rng):\n    while True: pass",
    "def bot(game, rng):\n    import os; os._exit(1)",
    "def bot(game, rng):\n    return 1 / 0",
    "def bot(game, rng) oops",
]

if __name__ == "__main__":
    previews = sys.argv[1:] == ["previews"]
    broken = [] if previews else BROKEN
    working = [(PREVIEWS if previews else SIMPLE).format(number=n) for n in range(28 - len(broken))]
    with TemporaryDirectory() as folder:
        for number, text in enumerate(working + broken):
            Path(folder, f"bot{number}.py").write_text(text)
        began = time.perf_counter()
        result = league(folder, 3 if previews else 10, seed=0)
        seconds = time.perf_counter() - began
        bots = [runpy.run_path(f"{folder}/bot{number}.py")["bot"] for number in (5, 15)]
    completed = (~result.games.groupby("game").forfeit.any()).sum()
    began = time.perf_counter()
    simulate(bots, 200, progress=False)
    simulate_seconds = (time.perf_counter() - began) / 200 * completed
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    games = len(result.games) // 2
    print(f"28 bots, {games:,} games, {completed:,} played to the end: {seconds:.0f} s")
    print(f"That is {simulate_seconds / seconds:.1f} × the speed of simulate on one core")
    print(f"The workers took {workers.ru_utime + workers.ru_stime:.0f} s of processor time")
