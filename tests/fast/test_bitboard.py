"""The bitboard is tested on the same cases as the engine's runway."""

import random

import pytest

from plopp_widget import Card, Color, Game, Position, Rules, Runway
from plopp_widget.engine.runway import places
from plopp_widget.engine.turn import sets_under
from plopp_widget.fast import bitboard

CARDS = [Card.parse(text) for text in ("W", "BY", "RRP", "B./WY", "P.R", "BY/RP", "BBBY")]


def cells_of(mask, grid):
    """The mask's cells as the engine names them, in reading order."""
    return tuple(
        (row, column)
        for row in range(grid.height)
        for column in range(grid.width)
        if mask >> (column * grid.stride + grid.height - 1 - row) & 1
    )


def random_runway(rng, width, height):
    letters = rng.choice(["BYRPW", "BBYW", "RP"])
    columns = [
        "".join(rng.choices(letters, k=rng.randint(0, height))).rjust(height, ".")
        for _ in range(width)
    ]
    return Runway.parse("/".join(map("".join, zip(*columns, strict=True))))


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize(
    ("width", "height", "min_size"),
    [(5, 4, 3), (6, 5, 4), (4, 2, 2), (2, 30, 3), (31, 1, 3), (1, 61, 3), (7, 7, 5)],
)
def test_bits_drop_find_and_pop_as_the_engine_does(width, height, min_size, diagonals):
    sizes = {"width": width, "height": height, "min_size": min_size}
    rules = Rules(**sizes, cards=["B"] * 3, diagonals=diagonals, pop_together=True)
    grid = bitboard.grid_of(rules)
    rng, popped = random.Random(width), 0
    for _ in range(150):
        runway = random_runway(rng, width, height)
        marbles, sets = bitboard.marbles_of(runway, grid), list(runway.sets(min_size, diagonals))
        wave = [(list(Color).index(each.color), each.cells) for each in sets_under(rules, runway)]
        in_bits = [bitboard.nth_in_wave(marbles, nth, grid) for nth in range(len(wave) + 1)]
        assert [(color, cells_of(found, grid)) for color, found in in_bits] == [*wave, (0, ())]
        assert bitboard.has_set(marbles, grid) == bool(sets)
        for color, mask in zip(Color, marbles, strict=True):
            while found := bitboard.first_set(mask, grid):
                expected = sets.pop(0)
                assert (color, cells_of(found, grid)) == (expected.color, expected.cells)
                after = bitboard.marbles_of(runway.pop(expected), grid)
                assert bitboard.pop(marbles, found, grid) == after
                mask ^= found
                popped += 1
        assert not sets

        card, rotation = rng.choice(CARDS), rng.choice([0, 90, 180, 270])
        table, turn = bitboard.piece_table([card], grid), rotation // 90
        bases = [1 << left * grid.stride for left in places(card.turned(rotation), runway.room)]
        assert bitboard.fitting_columns(table, turn, bitboard.occupied(marbles)) == sum(bases)
        for base in bases:
            left = base.bit_length() // grid.stride
            after = bitboard.marbles_of(runway.drop(card, rotation, left), grid)
            assert bitboard.drop(marbles, bitboard.card_piece(table, turn), base, grid) == after
    assert popped > 30


def test_large_runways_and_cards_do_not_fit():
    assert bitboard.fits_bitboards(Game(rules=Rules(width=7, height=7)))
    assert not bitboard.fits_bitboards(Game(rules=Rules(width=7, height=8)))
    assert not bitboard.fits_bitboards(Game(start=Position(cards=["BYRPB"])))
