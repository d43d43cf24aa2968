"""Random numbers that are the same on every machine, with every NumPy and in every release."""

from typing import Any, Protocol

MASK = 2**64 - 1
GAMMA = 0x9E3779B97F4A7C15
BOT_STREAM = 0xB07B07B07B07B07B  # keeps the bots' random numbers apart from the deal's


class Rng(Protocol):
    """What `SplitMix64` and NumPy's `Generator` have in common."""

    def integers(self, stop: int, /) -> Any: ...
    def shuffle(self, pile: Any, /) -> None: ...


def mix(z: int) -> int:
    """Scramble a 64-bit number."""
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & MASK
    return z ^ z >> 31


class SplitMix64:
    """Steele, Lea and Flood's generator. Seeds and share codes depend on every detail here."""

    def __init__(self, seed: int) -> None:
        self.state = seed & MASK

    def next(self) -> int:
        self.state = (self.state + GAMMA) & MASK
        return mix(self.state)

    def integers(self, stop: int, /) -> int:
        """A number from 0 to `stop - 1`. For a pile's length the bias is under 1 in 10⁶."""
        self.state = (self.state + GAMMA) & MASK
        return (mix(self.state) >> 32) * stop >> 32

    def shuffle(self, pile: list[Any], /) -> None:
        for last in range(len(pile) - 1, 0, -1):
            other = self.integers(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
