"""A random number generator whose numbers are the same on every machine and in every release.

NumPy does not promise that across its versions, so deals and built-in bots use this one.
"""

from typing import Any, Protocol

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15  # what SplitMix64 adds to its state for each number
BOT_STREAM = 0xB07B07B07B07B07B  # mixed into a seed, so that bots get other numbers than the deal


class Rng(Protocol):
    """The methods that `SplitMix64` and NumPy's `Generator` have in common."""

    def integers(self, stop: int, /) -> Any: ...
    def shuffle(self, pile: Any, /) -> None: ...


def mix(z: int) -> int:
    """Scramble a 64-bit number. This is SplitMix64's output function."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


class SplitMix64:
    """Steele, Lea and Flood's generator. Seeds and share codes depend on every detail here."""

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def next(self) -> int:
        """The next 64-bit number."""
        self.state = (self.state + GAMMA) & MASK
        return mix(self.state)

    def integers(self, stop: int, /) -> int:
        """A number from 0 to `stop - 1`. For a `stop` up to 4,000 the bias is under 1 in 10⁶."""
        return (self.next() >> 32) * stop >> 32

    def shuffle(self, pile: list[Any], /) -> None:
        """Shuffle a list in place, by the method of Fisher and Yates."""
        for last in range(len(pile) - 1, 0, -1):
            other = self.integers(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
