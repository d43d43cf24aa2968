"""Check the coach's sentences against the engine, and count how often it cannot tell why.

python benchmarks/reasons.py [positions]                  # 1,000 by default
python benchmarks/reasons.py [positions] --house-rules    # the same under house rules
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import median

from plopp_widget import explain, rank_moves, rate_interval
from plopp_widget.coach.differences import MIN_NOTABLE_LOSS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from advantages import IS_NET
from claims import check
from turns import HOUSE_VARIANTS, VARIANTS, positions

parser = argparse.ArgumentParser()
parser.add_argument("positions", type=int, nargs="?", default=1000)
parser.add_argument("--house-rules", action="store_true")
arguments = parser.parse_args()
variants = HOUSE_VARIANTS if arguments.house_rules else VARIANTS

claims, kinds, hint_lengths = Counter(), Counter(), {"en": [], "de": []}
unclear = {"Hints": [], "Costly moves": [], "Moves that cost 2 or more": []}
for game, move in positions(arguments.positions, seed=2026, variants=variants):
    best = rank_moves(game)[0].move
    for language in "de", "en":
        played, hint = (explain(game, each, language=language) for each in (move, best))
        claims[language] += (check(game, played, language) + check(game, hint, language)).total()
        hint_lengths[language].append(len(hint.text))
    kinds.update(played.kinds + hint.kinds)
    unclear["Hints"].append("cannot tell why" in hint.text)
    for name, min_loss in ("Costly moves", MIN_NOTABLE_LOSS), ("Moves that cost 2 or more", 2):
        if played.loss >= min_loss:
            unclear[name].append("cannot tell why" in played.text)

for language, lengths in hint_lengths.items():
    print(f"{language}: {claims[language]:,} claims, all true.", end=" ")
    print(f"Characters in a hint: median {median(lengths):.0f}, at most {max(lengths)}.")
print(f"{kinds.total():,} advantages, all net:")
for kind in IS_NET:
    print(f"{kinds[kind]:6}  {kind}")
for name, cases in unclear.items():
    print(
        f"{name}: it cannot tell why for {sum(cases)} of {len(cases)}, {rate_interval(cases):.1%}"
    )
