"""How strong the bots are, with 95 % intervals, on deals that training never saw.

python benchmarks/strength.py [plain] [expert] [ladder] [rules] [time] [luck]    # default: all
"""

import subprocess
import sys
from itertools import pairwise

from plopp_widget import Rules, mean_interval, rate_interval, replay, review, simulate, tournament
from plopp_widget.bots.roster import BUILT_IN

RUN = {"seed": 2026, "n_jobs": -1, "progress": False}
TIMING = """
import time
from plopp_widget import simulate
simulate("expert", 1, progress=False) if {numba} else None
began = time.perf_counter()
moves = simulate("expert", {games}, progress=False).moves.sum()
print((time.perf_counter() - began) / moves)
"""


def plain():
    cases = ("random", 1, False), ("random", 2, False), ("random", 2, True), ("random", 4, False)
    for bot, players, advanced in (*cases, ("greedy", 1, False)):
        bots = [bot] * players
        scores = simulate(bots, 100_000, advanced=advanced, **RUN).query("player == 0").score
        print(f"{bots}{', advanced' * advanced}: {mean_interval(scores):.2f}")


def duel(bots, deals):
    row = tournament(bots, deals, **RUN).iloc[0]
    wins = f"{row.win_rate:.1%} ({row.win_low:.1%} to {row.win_high:.1%})"
    print(f"{row.bot} beats {row.opponent}: {wins} of {row.games} games, by {row.difference:.1f}")


def expert():
    print(f"One player: {mean_interval(simulate('expert', 300, **RUN).score):.1f}")
    print(f"Hard solo won: {rate_interval(simulate('expert', 300, solo='hard', **RUN).won):.1%}")
    duel(["expert", "greedy"], 300)


def ladder():
    for weaker, stronger in pairwise(BUILT_IN):
        duel([stronger, weaker], 100)


def rules():
    changes = (
        {"height": 5},
        {"width": 6, "height": 5, "min_size": 4},
        {"divisor": 1},
        {"min_size": 2},
    )
    for each in *(Rules(**change) for change in changes), Rules(cards=Rules().cards[:24]):
        ours, greedy = (simulate(bot, 60, rules=each, **RUN).score for bot in ("expert", "greedy"))
        print(f"Lead over greedy under {each!r:.50}: {mean_interval(ours - greedy):.1f}")


def time():
    without = "import sys; sys.modules['numba'] = None" + TIMING.format(numba=False, games=1)
    fast, slow = (
        float(subprocess.check_output([sys.executable, "-c", code]))
        for code in (TIMING.format(numba=True, games=5), without)
    )
    print(f"A move: {fast:.3f} s with Numba, {slow:.2f} s without, {slow / fast:.0f} × as long")


def luck():
    for bot in "random", "greedy", "expert":
        games = map(replay, simulate(bot, 20, seed=1, progress=False).itertuples())
        sums = [review(game, progress=False)[["loss", "luck"]].sum() for game in games]
        loss, luck = (mean_interval(figures) for figures in zip(*sums, strict=True))
        print(f"A review of {bot}: loss {loss:.1f}, luck {luck:.1f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (plain, expert, ladder, rules, time, luck)}
    for name in sys.argv[1:] or parts:
        parts[name]()
