"""Check the coach's sentences against the engine, and count how often it cannot tell why.

python benchmarks/reasons.py [positions]    # 1,000 by default
"""

import sys
from collections import Counter
from pathlib import Path

from plopp_widget import explain, rank_moves, rate_interval
from plopp_widget.coach.differences import MIN_NOTABLE_LOSS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from claims import CLAIMS, check, positions

claims = Counter()
unclear = {"Hints": [], "Costly moves": [], "Moves that cost 2 or more": []}
for game, move in positions(int(sys.argv[1]) if sys.argv[1:] else 1000, seed=2026):
    played, hint = explain(game, move), explain(game, rank_moves(game)[0].move)
    claims += check(game, played) + check(game, hint)
    unclear["Hints"].append("cannot tell why" in str(hint))
    for name, min_loss in ("Costly moves", MIN_NOTABLE_LOSS), ("Moves that cost 2 or more", 2):
        if played.loss >= min_loss:
            unclear[name].append("cannot tell why" in str(played))

print(f"{claims.total():,} claims, all true:")
for kind in (holds.__name__ for holds in CLAIMS.values()):
    print(f"{claims[kind]:6}  {kind.replace('_', ' ')}")
for name, cases in unclear.items():
    print(
        f"{name}: it cannot tell why for {sum(cases)} of {len(cases)}, {rate_interval(cases):.1%}"
    )
