"""Time `compare_rules`, and measure its peak memory and the noise of its training.

python benchmarks/studies.py          # five rule sets, with an empty cache and then a full one
python benchmarks/studies.py widths   # the trained player's lead on runways 4 to 7 wide
python benchmarks/studies.py noise    # how far 8 trainings differ on the same deals; a few minutes
"""

import os
import resource
import sys
import time
from tempfile import TemporaryDirectory
from unittest import mock

import pandas as pd

from plopp_widget import Rules, compare_rules
from plopp_widget.batch.backends import all_units
from plopp_widget.batch.training_cache import cached_expert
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


def with_training_seed(seed, rules):
    """A row for the deals of seed 0, by a player that was trained with another seed."""

    def train(model, _, *others):
        return cached_expert(model, seed, *others)

    with mock.patch("plopp_widget.experiments.studies.cached_expert", train):
        return compare_rules({seed: rules}, progress=False)


def noise():
    table = pd.concat(with_training_seed(seed, Rules()) for seed in range(8))
    print(f"{'':12}{'mean':>8}{'sd between trainings':>22}{'± of the interval':>19}")
    for name in MEASURES:
        margin = (table[f"{name}_high"] - table[f"{name}_low"]).mean() / 2
        print(f"{name:12}{table[name].mean():8.3f}{table[name].std():22.3f}{margin:19.3f}")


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
