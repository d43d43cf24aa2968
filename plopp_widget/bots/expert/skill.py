"""How a player below the expert's skill errs. It has two faults that people have too.

It *overlooks* moves, and so plays the best of those that it has noticed. And it lacks *foresight*:
it undervalues what a position will score later, and so takes a small set now rather than build a
large one. It cares about the solo cards as much as the expert does.
"""

from ...fast.compiler import jit_inline
from ...fast.rng import nth_random, random_index

FULL = 1024  # the expert's attention and foresight


def attention_at(skill: float) -> int:
    """How many moves out of `FULL` a player notices. Each doubling is worth about ten points."""
    return round(FULL / 2 ** (4 * (1 - skill)))


def foresight_at(skill: float) -> int:
    """The weight, out of `FULL`, of the points that are still to come."""
    return round(FULL * (1 + skill) / 2)


@jit_inline
def attention_needed(move: int, situation: int) -> int:
    """The least attention at which a player notices this move: a random number from 1 to `FULL`.

    `situation` seeds that number and lasts for one turn, so an overlooked move stays overlooked
    after a token. If a player would notice no move, the caller raises the attention to notice one.
    """
    return 1 + random_index(nth_random(situation, move), FULL)
