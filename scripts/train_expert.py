"""Write the built-in expert's two files. Both commands are deterministic.

python scripts/train_expert.py [--games N]       train them from nothing
python scripts/train_expert.py --convert FILE    take them from the weights.npz of version 0.1
"""

import argparse
from math import prod
from pathlib import Path

import numpy as np

from plopp_widget import Rules, train_expert
from plopp_widget.bots.expert import storage
from plopp_widget.bots.expert.features import COLUMN_BITS, EDGE_DISTANCES, LAYOUT, WEIGHT_COUNT
from plopp_widget.bots.expert.player import Expert
from plopp_widget.bots.expert.weights import STORED_UNIT, Weights

GAMES = 400_000
COLUMN_PATTERNS = 2**COLUMN_BITS

# The features of weights.npz in their order, with their axes, which are shorter than ours.
NPZ_SHAPES = {
    "triples": (4, 2, 32, 32, 32),
    "pairs by cards": (4, 5, 2, 32, 32),
    "pairs by time": (4, 3, 3, 2, 32, 32),
    "point cards": (4, 4, 4, 10, 3, 3),
    "supply": (6, 8, 6, 6, 3, 2),
    "pile": (4, 21, 29),
    "material": (4, 21, 24, 3),
    "new tokens": (29, 5, 6),
    "refills": (4, 21, 3, 11),
    "board": (3, 11, 29, 6, 3),
    "cards": (4, 21, 7, 3),
    "solo next": (4, 21, 8, 4),
    "solo later": (4, 21, 8, 4),
}


def converted(stored, advanced):
    """The expert for one array of weights.npz. Each table is copied into our larger one."""
    weights, start = np.zeros(WEIGHT_COUNT, np.int32), 0
    for name, shape in NPZ_SHAPES.items():
        old = stored[start : start + prod(shape)].reshape(shape).astype(np.int32)
        start += old.size
        if name == "point cards":  # weights.npz orders the middle card's axis as 4, 5, 6, 3
            old = np.roll(old, 1, axis=1)
        axes = LAYOUT[name].shape
        if columns := shape.count(32):  # split our last axis into the edge distance and the columns
            axes = (*axes[:-1], EDGE_DISTANCES, *[COLUMN_PATTERNS] * columns)
        table = weights[LAYOUT[name].span].reshape(axes)
        table[tuple(map(slice, shape))] = old * STORED_UNIT
    return Expert(Weights.from_dense(weights, Rules(), advanced, GAMES))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="for each variant")
    parser.add_argument("--convert", type=Path)
    parser.add_argument("--output", type=Path, default=Path(storage.__file__).parent)
    options = parser.parse_args()
    for variant, advanced in ("basic", False), ("advanced", True):
        if options.convert:
            expert = converted(np.load(options.convert)[variant], advanced)
        else:
            expert = train_expert(advanced=advanced, games=options.games)
        expert.save(options.output / f"{variant}.expert")
