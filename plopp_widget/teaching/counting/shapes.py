"""Counting cards and the shapes of sets."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ...engine.cards import ROTATIONS, Card, card_of, shape_of
from ...engine.checks import integer, shown, squeezed
from ...engine.colors import GAP
from ...engine.moves import Cell
from ...locales import say

MAX_LISTED = 100_000
MAX_POLYOMINO = 10
MAX_GRID = 25  # cells


def rotations(card: Card | str) -> list[Card]:
    """The different cards that turning this one gives: one, two or four."""
    return list(dict.fromkeys(map(Card.parse(card).turned, ROTATIONS)))


def unchanged_by_turning(shape: Card | str, colors: int = 4) -> dict[int, int]:
    """For each rotation, how many colourings of the shape, lying any way, it leaves as they are."""
    colors = integer("colors", colors, 1, 1000)
    outlines = rotations(card_of(shape_of(Card.parse(shape).rows)))
    counts = {}
    for rotation in ROTATIONS:
        kept = [outline for outline in outlines if outline.turned(rotation) == outline]
        counts[rotation] = sum(colors ** _cycles(outline, rotation) for outline in kept)
    return counts


def count_cards(shape: Card | str, colors: int = 4) -> int:
    """Cards of this shape that differ however they are turned, by Burnside's lemma."""
    return sum(unchanged_by_turning(shape, colors).values()) // len(ROTATIONS)


def distinct_cards(shape: Card | str, marbles: str = "BYRP") -> list[Card]:
    """One card for each of those that `count_cards` counts."""
    cards: dict[frozenset[Card], Card] = {}
    for card in colorings(shape, marbles, MAX_LISTED):
        cards.setdefault(frozenset(rotations(card)), card)
    return list(cards.values())


def colorings(shape: Card | str, marbles: str, most: int) -> Iterator[Card]:
    """Every way to fill the shape, as it lies, with these marbles."""
    kinds = dict.fromkeys(squeezed(marbles).upper() if isinstance(marbles, str) else "")
    if not kinds or not set(kinds) <= set("BYRPW"):
        raise ValueError(say("counting.not_marbles", value=shown(marbles)))
    template = "/".join(shape_of(Card.parse(shape).rows)).replace("W", "{}")
    if len(kinds) ** template.count("{}") > most:
        raise ValueError(say("counting.too_many_colorings", most=most))
    for letters in product(kinds, repeat=template.count("{}")):
        yield card_of(tuple(template.format(*letters).split("/")))


def _cycles(outline: Card, rotation: int) -> int:
    """How many rings of cells trade places when a shape that looks the same is turned."""
    cells = {(r, c) for r, row in enumerate(outline.rows) for c, m in enumerate(row) if m != GAP}
    rings, angles = set(), {rotation * times % 360 for times in range(4)}
    for cell in cells:
        ring, sides = set(), (len(outline.rows), outline.width)
        for angle in ROTATIONS:
            if angle in angles:
                ring.add(cell)
            cell, sides = (cell[1], sides[0] - 1 - cell[0]), sides[::-1]
        rings.add(frozenset(ring))
    return len(rings)


def polyominoes(size: int) -> list[Card]:
    """Every shape of a set with this many marbles. Turned and mirrored ones count apart."""
    shapes = {frozenset({(0, 0)})}
    for _ in range(integer("size", size, 1, MAX_POLYOMINO) - 1):
        shapes = {_cornered(shape | {cell}) for shape in shapes for cell in _around(shape)}
    cards = []
    for shape in shapes:
        height, width = (max(axis) + 1 for axis in zip(*shape, strict=True))
        rows = (
            "".join("R" if (r, c) in shape else GAP for c in range(width)) for r in range(height)
        )
        cards.append(card_of(tuple(rows)))
    return sorted(cards, key=lambda card: (len(card.rows), card.rows))


def _around(shape: frozenset[Cell]) -> set[Cell]:
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    return {(row + down, column + right) for row, column in shape for down, right in steps} - shape


def _cornered(shape: frozenset[Cell]) -> frozenset[Cell]:
    top, left = map(min, zip(*shape, strict=True))
    return frozenset((row - top, column - left) for row, column in shape)


def count_connected_sets(width: int, height: int, size: int | None = None) -> int:
    """The sets of cells in a grid that hang together, of one size or of any but 0."""
    width, height = integer("width", width, 1), integer("height", height, 1)
    if width * height > MAX_GRID:
        raise ValueError(
            say("counting.grid_out_of_reach", width=width, height=height, most=MAX_GRID)
        )
    stride = width + 1  # cells are bits, with a spare one after each row
    grid = sum(((1 << width) - 1) << row * stride for row in range(height))
    sizes: Counter[int] = Counter()

    def grow(cells: int, border: int, free: int) -> None:
        """Each border cell in turn joins the set, and is then barred, so no set comes twice."""
        while border:
            cell = border & -border
            border ^= cell
            sizes[cells + 1] += 1
            new = (cell << 1 | cell >> 1 | cell << stride | cell >> stride) & free
            grow(cells + 1, border | new, free ^ new)

    while grid:
        first = grid & -grid
        grid ^= first
        grow(0, first, grid)
    return sizes.total() if size is None else sizes[integer("size", size, 1)]
