"""Count the different cards of a shape, and the shapes that a set can have."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import ceil

from ...engine.cards import ROTATIONS, Card, card_of, shape_of
from ...engine.checks import integer, shown, squeezed
from ...engine.colors import GAP
from ...engine.moves import Cell
from ...locales import say

MAX_COLORINGS = 100_000
MAX_POLYOMINO_SIZE = 10
MAX_GRID_CELLS = 25
# How often a rotation must be repeated to bring every cell back to its place.
_CYCLE_LENGTHS = {0: 1, 90: 4, 180: 2, 270: 4}


def rotations(card: Card | str) -> list[Card]:
    """Return the different cards that turning this card gives.

    Args:
        card: A card, or its text.

    Returns:
        One, two or four cards. The first is the card as it was given.

    Example:
        >>> from plopp_widget import counting
        >>> [card.rows for card in counting.rotations("BYB")]
        [('BYB',), ('B', 'Y', 'B')]
    """
    return list(dict.fromkeys(map(Card.parse(card).turned, ROTATIONS)))


def unchanged_by_turning(shape: Card | str, colors: int = 4) -> dict[int, int]:
    """Count the colourings of a shape that each rotation leaves as they are.

    These are the four terms of Burnside's lemma, and `count_cards` is their average. The
    colourings are counted over all ways that the shape can lie, such as flat and upright.

    Args:
        shape: A card, or its text. Only the places of its marbles matter.
        colors: The number of colours, from 1 to 1,000.

    Returns:
        The number of unchanged colourings for each of the rotations 0, 90, 180 and 270.

    Example:
        >>> from plopp_widget import counting
        >>> counting.unchanged_by_turning("RR/RR", colors=3)
        {0: 81, 90: 3, 180: 9, 270: 3}
    """
    colors = integer("colors", colors, 1, 1000)
    outlines = rotations(card_of(shape_of(Card.parse(shape).rows)))
    marbles = sum(letter != GAP for row in outlines[0].rows for letter in row)
    counts = {}
    for rotation, length in _CYCLE_LENGTHS.items():
        # A rotation that keeps the outline moves the marbles in cycles of this length, and leaves
        # a marble at the centre in place. In an unchanged colouring, each cycle has one colour.
        cycles = ceil(marbles / length)
        symmetric = sum(outline.turned(rotation) == outline for outline in outlines)
        counts[rotation] = symmetric * colors**cycles
    return counts


def count_cards(shape: Card | str, colors: int = 4) -> int:
    """Count the different cards of a shape, by Burnside's lemma.

    Two cards count as the same if one can be turned into the other.

    Args:
        shape: A card, or its text. Only the places of its marbles matter.
        colors: The number of colours, from 1 to 1,000.

    Returns:
        The number of different cards.

    Example:
        >>> from plopp_widget import counting
        >>> counting.count_cards("RR/RR", colors=4)
        70
    """
    return sum(unchanged_by_turning(shape, colors).values()) // len(ROTATIONS)


def distinct_cards(shape: Card | str, marbles: str = "BYRP") -> list[Card]:
    """List the different cards of a shape, which `count_cards` counts.

    Args:
        shape: A card, or its text. Only the places of its marbles matter.
        marbles: The letters of the marbles to use, from ``"BYRPW"``.

    Returns:
        A list of cards in which none can be turned into another.

    Raises:
        ValueError: If `marbles` is empty or has another letter, or if there are over 100,000
            colourings to go through.

    Example:
        >>> from plopp_widget import counting
        >>> [card.rows for card in counting.distinct_cards("RR", marbles="BY")]
        [('BB',), ('BY',), ('YY',)]
    """
    cards: dict[frozenset[Card], Card] = {}
    for card in colorings(shape, marbles, MAX_COLORINGS):
        cards.setdefault(frozenset(rotations(card)), card)
    return list(cards.values())


def colorings(shape: Card | str, marbles: str, limit: int) -> Iterator[Card]:
    """Every way to fill the shape, as it lies, with these marbles. Over `limit` are refused."""
    kinds = dict.fromkeys(squeezed(marbles).upper() if isinstance(marbles, str) else "")
    if not kinds or not set(kinds) <= set("BYRPW"):
        raise ValueError(say("counting.not_marbles", value=shown(marbles)))
    template = "/".join(shape_of(Card.parse(shape).rows)).replace("W", "{}")
    if len(kinds) ** template.count("{}") > limit:
        raise ValueError(say("counting.too_many_colorings", most=limit))
    for letters in product(kinds, repeat=template.count("{}")):
        yield card_of(tuple(template.format(*letters).split("/")))


def polyominoes(size: int) -> list[Card]:
    """List every shape that a set with this many marbles can have.

    Turned and mirrored shapes count as different, so these are the fixed polyominoes, whose
    numbers are the sequence A001168 of the OEIS.

    Args:
        size: The number of marbles, from 1 to 10.

    Returns:
        Each shape as a card of red marbles, the flattest first.

    Raises:
        ValueError: If the size is out of range.

    Example:
        >>> from plopp_widget import counting
        >>> [len(counting.polyominoes(size)) for size in range(1, 6)]
        [1, 2, 6, 19, 63]
    """
    shapes = {frozenset({(0, 0)})}
    for _ in range(integer("size", size, 1, MAX_POLYOMINO_SIZE) - 1):
        shapes = {
            _moved_to_origin(shape | {cell}) for shape in shapes for cell in _adjacent_cells(shape)
        }
    cards = []
    for shape in shapes:
        height, width = (max(axis) + 1 for axis in zip(*shape, strict=True))
        rows = (
            "".join("R" if (r, c) in shape else GAP for c in range(width)) for r in range(height)
        )
        cards.append(card_of(tuple(rows)))
    return sorted(cards, key=lambda card: (len(card.rows), card.rows))


def _adjacent_cells(shape: frozenset[Cell]) -> set[Cell]:
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    return {(row + down, column + right) for row, column in shape for down, right in steps} - shape


def _moved_to_origin(shape: frozenset[Cell]) -> frozenset[Cell]:
    top, left = map(min, zip(*shape, strict=True))
    return frozenset((row - top, column - left) for row, column in shape)


def count_connected_sets(width: int, height: int, size: int | None = None) -> int:
    """Count the sets of cells in a grid that are connected through their sides.

    These numbers are the sequence A287151 of the OEIS.

    Args:
        width: The number of columns.
        height: The number of rows. The grid may have at most 25 cells.
        size: Count only the sets with this many cells. By default, all sizes from 1 count.

    Returns:
        The number of connected sets.

    Raises:
        ValueError: If the grid has over 25 cells.

    Example:
        >>> from plopp_widget import counting
        >>> counting.count_connected_sets(3, 3), counting.count_connected_sets(3, 3, size=2)
        (218, 12)
    """
    width, height = integer("width", width, 1), integer("height", height, 1)
    if width * height > MAX_GRID_CELLS:
        raise ValueError(
            say("counting.grid_out_of_reach", width=width, height=height, most=MAX_GRID_CELLS)
        )
    # This is Redelmeier's algorithm. A 5×5 grid has millions of connected sets, so a set of cells
    # is an int with a bit for each cell. An unused bit after each row keeps the rows apart.
    stride = width + 1
    sizes: Counter[int] = Counter()

    def grow(count: int, candidates: int, unreached: int) -> None:
        """Count every way to extend a set of `count` cells, by adding each candidate in turn.

        A candidate that has had its turn is left out of the later sets, so none is counted twice.
        """
        while candidates:
            cell = candidates & -candidates  # the lowest bit
            candidates ^= cell
            sizes[count + 1] += 1
            new = (cell << 1 | cell >> 1 | cell << stride | cell >> stride) & unreached
            grow(count + 1, candidates | new, unreached ^ new)

    later_cells = sum(((1 << width) - 1) << row * stride for row in range(height))
    while later_cells:
        first = later_cells & -later_cells
        later_cells ^= first
        grow(0, first, later_cells)
    return sizes.total() if size is None else sizes[integer("size", size, 1)]
