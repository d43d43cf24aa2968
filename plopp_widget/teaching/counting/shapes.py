"""Counting cards and the shapes of sets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

from ...engine.cards import ROTATIONS, Card, card_of, shape_of
from ...engine.checks import integer, shown, squeezed
from ...engine.colors import GAP
from ...engine.moves import Cell
from ...engine.runway import Runway
from ...pictures import svg

MAX_LISTED = 100_000
MAX_GALLERY = 1000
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
    kinds = dict.fromkeys(squeezed(marbles).upper() if isinstance(marbles, str) else "")
    if not kinds or not set(kinds) <= set("BYRPW"):
        raise ValueError(f"marbles must be letters from BYRPW, such as 'BY', not {shown(marbles)}")
    template = "/".join(shape_of(Card.parse(shape).rows)).replace("W", "{}")
    if len(kinds) ** template.count("{}") > MAX_LISTED:
        raise ValueError(f"that is over {MAX_LISTED:,} cards to list. count_cards counts them.")
    cards: dict[frozenset[Card], Card] = {}
    for letters in product(kinds, repeat=template.count("{}")):
        card = Card.parse(template.format(*letters))
        cards.setdefault(frozenset(rotations(card)), card)
    return list(cards.values())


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
        raise ValueError(f"{width}×{height} is out of reach. A grid has at most {MAX_GRID} cells.")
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


@dataclass(frozen=True, repr=False)
class Gallery:
    things: tuple[Card | Runway, ...]

    def __repr__(self) -> str:
        return f"<gallery of {len(self.things)}>"

    def _repr_svg_(self) -> str:
        scale, parts, gap = 0.5 if len(self.things) > 8 else 0.8, [], 12.0
        x = y = bottom = right = gap
        for thing in self.things:
            width, height = (side * scale for side in svg.size(thing.rows))
            if x > gap and x + width > 720:
                x, y = gap, bottom
            drawing = svg.card if isinstance(thing, Card) else svg.runway
            parts.append(svg.moved(x, y, drawing(thing.rows), scale))
            x += width + gap
            bottom, right = max(bottom, y + height + gap), max(right, x)
        names = ", ".join("/".join(thing.rows) for thing in self.things)
        cloth = svg.box(0, 0, right, bottom, svg.PAGE["line"])  # so that white cards stand out
        return svg.picture(right, bottom, f"A gallery: {names}", cloth + "".join(parts))


def gallery(things: Iterable[Card | Runway | str]) -> Gallery:
    """Cards or runways, drawn side by side in a notebook. Text is read as a card."""
    if isinstance(things, str) or not isinstance(things, Iterable):
        raise TypeError(f"a gallery takes a list of cards or runways, not {shown(things)}")
    first: Iterator[Card | Runway | str] = islice(things, MAX_GALLERY + 1)
    pictures = tuple(
        each if isinstance(each, Card | Runway) else Card.parse(each) for each in first
    )
    if len(pictures) > MAX_GALLERY:
        raise ValueError(f"a gallery holds at most {MAX_GALLERY} pictures")
    return Gallery(pictures)
