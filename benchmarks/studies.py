"""Time `compare_rules`, and measure its peak memory and how often its intervals miss.

python benchmarks/studies.py          # five rule sets, with an empty cache and then a full one
python benchmarks/studies.py widths   # the trained player's lead on runways 4 to 7 wide
python benchmarks/studies.py noise    # the intervals of 18 changes that change nothing; 6 minutes
"""

import os
import resource
import sys
import time
from tempfile import TemporaryDirectory

import pandas as pd

from plopp_widget import Rules, compare_rules
from plopp_widget.batch.backends import all_units
from plopp_widget.experiments.measures import MEASURES

FIVE = {
    "standard": Rules(),
    "tall": Rules(height=5),
    "wide": Rules(width=6),
    "diagonals": Rules(diagonals=True),
    "five cards": Rules(face_up=5),
}
WIDTHS = {f"width {width}": Rules(width=width) for width in range(4, 8)}


def timed(label, rules):
    began, cpu = time.perf_counter(), time.process_time()
    table = compare_rules(rules, progress=False)
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # all work is done in threads
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{label}: {seconds:.0f} s, {cpu:.0f} s of processor time, at most {megabytes:.0f} MB")
    return table.set_index("rules")


def noise():
    """Each rule set is the standard game with its cards in another order, so nothing changes."""
    cards, tables = Rules().cards, []
    for seed in range(6):
        same = {n: Rules(cards=cards[4 * n :] + cards[: 4 * n]) for n in range(4)}
        tables.append(compare_rules(same, seed=seed, progress=False)[1:])
    table = pd.concat(tables)
    for name in MEASURES:
        low, high = table[f"{name}_change_low"], table[f"{name}_change_high"]
        misses = ((low > 0) | (high < 0)).sum()
        print(f"{name:12}± {(high - low).mean() / 2:.3f}, without 0 in {misses} of {len(table)}")


if __name__ == "__main__":
    for unit in all_units():
        unit.compile()
    with TemporaryDirectory() as os.environ["PLOPP_CACHE"]:
        if sys.argv[1:] == ["noise"]:
            noise()
        elif sys.argv[1:] == ["widths"]:
            print(
                timed("Four widths", WIDTHS).filter(regex="^bot|^skill_lead").round(1).to_string()
            )
        else:
            timed("Five rule sets", FIVE)
            print(timed("From the cache", FIVE)[["bot", *MEASURES]].round(3).to_string())
