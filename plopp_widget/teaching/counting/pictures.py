"""Pictures for counting: cards side by side, and a table that illustrates Burnside's lemma."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ...engine.cards import ROTATIONS, Card, shape_of
from ...engine.checks import shown
from ...engine.display import Drawable
from ...engine.runway import Runway
from ...locales import say
from ...pictures import svg
from .shapes import colorings

MAX_GALLERY = 1000
MAX_TABLE_ROWS = 100
# The layout of the pictures, in pixels.
_GALLERY_WIDTH = 720
_TABLE_LEFT, _TABLE_TOP, _TABLE_BOTTOM, _TABLE_SPACING = 116, 52, 40, 10
_TABLE_SCALE = 0.42
_CENTRED, _BOLD = 'text-anchor="middle"', 'font-weight="700"'


@dataclass(frozen=True, repr=False)
class Gallery(Drawable):
    """Cards and runways that a notebook draws side by side, as `gallery` returns them.

    Attributes:
        things: The cards and runways, as a tuple.

    Example:
        >>> from plopp_widget import counting
        >>> [card.rows for card in counting.gallery(["BY", "R./RR"]).things]
        [('BY',), ('R.', 'RR')]
    """

    things: tuple[Card | Runway, ...]

    def __repr__(self) -> str:
        return f"<gallery of {len(self.things)}>"

    def _repr_svg_(self) -> str:
        scale = 0.5 if len(self.things) > 8 else 0.8
        parts, gap = [], 12.0
        x = y = bottom = right = gap
        for thing in self.things:
            width, height = (side * scale for side in svg.size(thing.rows))
            if x > gap and x + width > _GALLERY_WIDTH:
                x, y = gap, bottom
            drawing = svg.card if isinstance(thing, Card) else svg.runway
            parts.append(svg.moved(x, y, drawing(thing.rows), scale))
            x += width + gap
            bottom, right = max(bottom, y + height + gap), max(right, x)
        title = say("counting.gallery", names=tuple("/".join(each.rows) for each in self.things))
        background = svg.box(0, 0, right, bottom, svg.PAGE["line"])  # white cards stand out on it
        return svg.picture(right, bottom, title, background + "".join(parts))


def gallery(things: Iterable[Card | Runway | str]) -> Gallery:
    """Draw cards or runways side by side.

    Args:
        things: Up to 1,000 cards or runways. Text is read as a card.

    Returns:
        A picture that a notebook shows.

    Raises:
        TypeError: If `things` is not a list or another iterable.
        ValueError: If there are over 1,000 things, or a text is not a card.

    Example:
        >>> from plopp_widget import counting
        >>> counting.gallery(counting.polyominoes(3))
        <gallery of 6>
    """
    if isinstance(things, str) or not isinstance(things, Iterable):
        raise TypeError(say("counting.not_things", value=shown(things)))
    first: Iterator[Card | Runway | str] = islice(things, MAX_GALLERY + 1)
    pictures = tuple(each if isinstance(each, Runway) else Card.parse(each) for each in first)
    if len(pictures) > MAX_GALLERY:
        raise ValueError(say("counting.too_many_pictures", most=MAX_GALLERY))
    return Gallery(pictures)


@dataclass(frozen=True, repr=False)
class TurningTable(Drawable):
    """A picture of every colouring of a shape after every turn, as `turning_table` returns it.

    It has a row for each colouring and a column for each turn. An entry has a frame if the turn
    leaves the colouring unchanged. Each family has as many frames as there are turns, which is
    why Burnside's lemma holds.

    Attributes:
        turns: The rotations, in degrees, that keep the shape's outline.
        families: The colourings as cards, grouped into tuples of those that can be turned into
            each other. The largest families come first.

    Example:
        >>> from plopp_widget import counting
        >>> table = counting.turning_table("RRR")
        >>> table.turns, [len(family) for family in table.families]
        ((0, 180), [2, 2, 1, 1, 1, 1])
    """

    turns: tuple[int, ...]
    families: tuple[tuple[Card, ...], ...]

    def __repr__(self) -> str:
        counts = tuple(map(self._count_unchanged, self.turns))
        return say("counting.table", counts=counts, marks=sum(counts), families=len(self.families))

    def _count_unchanged(self, turn: int) -> int:
        return sum(card.turned(turn) == card for family in self.families for card in family)

    def _repr_svg_(self) -> str:
        width, height = (side * _TABLE_SCALE for side in svg.size(self.families[0][0].rows))
        column_width, row_height = max(width + 20, 56), height + _TABLE_SPACING
        middles = {
            turn: _TABLE_LEFT + (index + 0.5) * column_width
            for index, turn in enumerate(self.turns)
        }
        right = _TABLE_LEFT + len(self.turns) * column_width + 14
        y, parts = float(_TABLE_TOP), []
        for number, family in enumerate(self.families, 1):
            parts.append(svg.box(8, y, right - 16, len(family) * row_height + 2, svg.PAGE["line"]))
            parts.append(
                svg.text(16, y + row_height / 2 + 6, say("counting.family", number=number))
            )
            for card in family:
                parts += [
                    self._draw_entry(card, t, x - width / 2, y + 6) for t, x in middles.items()
                ]
                y += row_height
            y += _TABLE_SPACING
        heading = say("counting.turned_by")
        parts.append(svg.text((_TABLE_LEFT + right - 14) / 2, 20, heading, more=_CENTRED))
        parts.append(svg.text(16, y + 18, say("counting.unchanged"), more=_BOLD))
        for turn, x in middles.items():
            parts.append(svg.text(x, 42, f"{turn}°", more=f"{_CENTRED} {_BOLD}"))
            parts.append(
                svg.text(x, y + 18, self._count_unchanged(turn), more=f"{_CENTRED} {_BOLD}")
            )
        background = svg.box(0, 0, right, y + _TABLE_BOTTOM, svg.PAGE["paper"])
        return svg.picture(right, y + _TABLE_BOTTOM, repr(self), background + "".join(parts))

    def _draw_entry(self, card: Card, turn: int, x: float, y: float) -> str:
        drawing, (width, height) = svg.card(card.turned(turn).rows), svg.size(card.rows)
        if card.turned(turn) == card:
            frame = f'rx="12" stroke="{svg.PAGE["ink"]}" stroke-width="8"'
            drawing += svg.box(-3, -3, width + 6, height + 6, "none", frame)
        return svg.moved(x, y, drawing, _TABLE_SCALE)


def turning_table(shape: Card | str, marbles: str = "BY") -> TurningTable:
    """Draw a table that shows why Burnside's lemma holds.

    It shows every colouring of the shape after every turn that keeps the shape's outline.

    Args:
        shape: A card, or its text. Only the places of its marbles matter.
        marbles: The letters of the marbles to use, from ``"BYRPW"``.

    Returns:
        A picture that a notebook shows.

    Raises:
        ValueError: If `marbles` is empty or has another letter, or if there are over 100
            colourings.

    Example:
        >>> from plopp_widget import counting
        >>> counting.turning_table("RR/RR", marbles="BY")
        Each colouring after each turn. Unchanged: 16, 2, 4, 2. That makes 24 frames in 6 families.
    """
    card = Card.parse(shape)
    turns = tuple(t for t in ROTATIONS if shape_of(card.turned(t).rows) == shape_of(card.rows))
    # Going backwards makes each family start with the first of its colourings.
    families = {}
    for coloring in reversed(list(colorings(card, marbles, MAX_TABLE_ROWS))):
        family = tuple(dict.fromkeys(coloring.turned(turn) for turn in turns))
        families[frozenset(family)] = family
    return TurningTable(turns, tuple(sorted(families.values(), key=len, reverse=True)))
