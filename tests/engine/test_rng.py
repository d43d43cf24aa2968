"""The random numbers, on which every seed and share code depends."""

from plopp_widget.engine.rng import SplitMix64


def test_the_numbers_are_the_same_in_every_release():
    rng = SplitMix64(0)
    assert [rng.next(), rng.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]
    rng = SplitMix64(7)
    assert [rng.integers(stop) for stop in (2, 10, 44, 1000)] == [0, 0, 39, 582]
    pile = list(range(8))
    rng.shuffle(pile)
    assert pile == [5, 7, 4, 0, 6, 2, 1, 3]
