"""Exact counts of cards, shapes, runways and chances, as integers and fractions.

Each function refuses a size that would take too long. Only `estimate_pop_chance` needs NumPy.
"""

from .teaching.counting.chances import (
    can_pop,
    estimate_pop_chance,
    move_tree,
    pop_chance,
    unseen_cards,
)
from .teaching.counting.pictures import (
    Gallery,
    TreeDiagram,
    TurningTable,
    gallery,
    tree_diagram,
    turning_table,
)
from .teaching.counting.runways import count_runways
from .teaching.counting.shapes import (
    count_cards,
    count_connected_sets,
    distinct_cards,
    polyominoes,
    rotations,
    unchanged_by_turning,
)

__all__ = [
    "Gallery",
    "TreeDiagram",
    "TurningTable",
    "can_pop",
    "count_cards",
    "count_connected_sets",
    "count_runways",
    "distinct_cards",
    "estimate_pop_chance",
    "gallery",
    "move_tree",
    "polyominoes",
    "pop_chance",
    "rotations",
    "tree_diagram",
    "turning_table",
    "unchanged_by_turning",
    "unseen_cards",
]
