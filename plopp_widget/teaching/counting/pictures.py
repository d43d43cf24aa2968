"""Pictures for counting: cards side by side, a tree diagram, and a table for Burnside's lemma."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ...engine.cards import ROTATIONS, Card, shape_of
from ...engine.checks import items, shown, squeezed
from ...engine.display import Drawable
from ...engine.runway import Runway
from ...locales import say
from ...pictures import svg
from .shapes import colorings

MAX_GALLERY = 1000
MAX_GROUP = 8  # pictures in one group of a gallery, and marbles on one path of a tree
MAX_TREE = 1000
MAX_TABLE_ROWS = 100
# The layout of the pictures, in pixels.
_GALLERY_WIDTH = 440  # Jupyter cuts off a picture that is wider than a tablet has room for
_GALLERY_GAP, _GROUP_GAP = 12, 6
_TREE_MARGIN, _TREE_STEP, _TREE_LINE, _TREE_SCALE = 16, 84, 32, 0.56
_TABLE_LEFT, _TABLE_TOP, _TABLE_BOTTOM, _TABLE_SPACING = 116, 52, 40, 10
_TABLE_SCALE = 0.42
_CENTRED, _BOLD = 'text-anchor="middle"', 'font-weight="700"'


@dataclass(frozen=True, repr=False)
class Gallery(Drawable):
    """Cards and runways that a notebook draws side by side, as `gallery` returns them.

    Attributes:
        things: The cards and runways, as a tuple. A group is a tuple within it.

    Example:
        >>> from plopp_widget import counting
        >>> [card.rows for card in counting.gallery(["BY", "R./RR"]).things]
        [('BY',), ('R.', 'RR')]
    """

    things: tuple[Card | Runway | tuple[Card | Runway, ...], ...]

    def __repr__(self) -> str:
        return f"<gallery of {len(self.things)}>"

    def _repr_svg_(self) -> str:
        groups = [thing if isinstance(thing, tuple) else (thing,) for thing in self.things]
        scale = 0.5 if sum(map(len, groups)) > 8 else 0.8
        parts, gap = [], float(_GALLERY_GAP)
        x = y = bottom = right = gap
        for thing in self.things:
            drawing, width, height = _draw(thing)
            if x > gap and x + width * scale > _GALLERY_WIDTH:
                x, y = gap, bottom
            parts.append(svg.moved(x, y, drawing, scale))
            x += width * scale + gap
            bottom, right = max(bottom, y + height * scale + gap), max(right, x)
        names = tuple(" + ".join("/".join(each.rows) for each in group) for group in groups)
        background = svg.box(0, 0, right, bottom, svg.PAGE["line"])  # white cards stand out on it
        title = say("counting.gallery", names=names)
        return svg.picture(right, bottom, title, background + "".join(parts))


def _draw(thing: Card | Runway | tuple[Card | Runway, ...]) -> tuple[str, int, int]:
    """The markup, width and height of a card, a runway, or a group of them on a dark tray."""
    if not isinstance(thing, tuple):
        drawing = svg.card if isinstance(thing, Card) else svg.runway
        return drawing(thing.rows), *svg.size(thing.rows)
    parts, right, bottom = [], _GROUP_GAP, 0
    for markup, width, height in map(_draw, thing):
        parts.append(svg.moved(right, _GROUP_GAP, markup))
        right, bottom = right + width + _GROUP_GAP, max(bottom, height + 2 * _GROUP_GAP)
    return svg.box(0, 0, right, bottom, svg.PAGE["muted"]) + "".join(parts), right, bottom


def gallery(things: Iterable[Card | Runway | str | Sequence[Card | Runway | str]]) -> Gallery:
    """Draw cards or runways side by side.

    Args:
        things: Up to 1,000 cards or runways. Text is read as a card. A tuple or a list of 1 to 8
            of them, such as ``itertools.combinations`` gives, is drawn as one group.

    Returns:
        A picture that a notebook shows.

    Raises:
        TypeError: If `things` is not a list or another iterable.
        ValueError: If there are over 1,000 things, a group is empty or too large, or a text is
            not a card.

    Example:
        >>> from plopp_widget import counting
        >>> counting.gallery(counting.polyominoes(3))
        <gallery of 6>
        >>> counting.gallery([("BY", "RW"), ("BY", "PPB")])
        <gallery of 2>
    """
    if isinstance(things, str) or not isinstance(things, Iterable):
        raise TypeError(say("counting.not_things", value=shown(things)))
    first = tuple(islice(things, MAX_GALLERY + 1))
    if len(first) > MAX_GALLERY:
        raise ValueError(say("counting.too_many_pictures", most=MAX_GALLERY))
    return Gallery(
        tuple(
            tuple(map(_card_or_runway, items(f"things[{number}]", thing, 1, MAX_GROUP)))
            if isinstance(thing, tuple | list)
            else _card_or_runway(thing)
            for number, thing in enumerate(first)
        )
    )


def _card_or_runway(thing: Any) -> Card | Runway:
    return thing if isinstance(thing, Runway) else Card.parse(thing)


@dataclass(frozen=True, repr=False)
class TreeDiagram(Drawable):
    """A tree diagram of rows of marbles, as `tree_diagram` returns it.

    Attributes:
        rows: The rows as texts such as ``"BY"``, in the order and as often as they were given.

    Example:
        >>> from plopp_widget import counting
        >>> counting.tree_diagram([("B", "Y"), "br"]).rows
        ('BY', 'BR')
    """

    rows: tuple[str, ...]

    def __repr__(self) -> str:
        counts = Counter(self.rows).items()
        paths = tuple(row if count == 1 else f"{row} ({count}×)" for row, count in counts)
        return say("counting.tree", paths=paths)

    def _repr_svg_(self) -> str:
        counts, depth = Counter(self.rows), len(self.rows[0])
        card_width, card_height = (side * _TREE_SCALE for side in svg.size(self.rows[:1]))
        cards_left = _TREE_MARGIN + depth * _TREE_STEP + 32
        branches: list[str] = []
        nodes: list[str] = []
        lines = (_TREE_MARGIN + (number + 0.5) * _TREE_LINE for number in range(len(counts)))

        def draw(start: str, rows: list[str]) -> float:
            """Draw the node that these rows' common `start` leads to, and return its y."""
            x = _TREE_MARGIN + len(start) * _TREE_STEP
            if len(start) == depth:
                y = next(lines)
                card = svg.card([start])
                nodes.append(svg.moved(cards_left, y - card_height / 2, card, _TREE_SCALE))
                if counts.total() > len(counts):
                    nodes.append(svg.text(cards_left + card_width + 8, y + 5, f"{counts[start]}×"))
            else:
                children: dict[str, list[str]] = {}
                for row in rows:
                    children.setdefault(row[: len(start) + 1], []).append(row)
                ends = [draw(*child) for child in children.items()]
                y = (ends[0] + ends[-1]) / 2
                branches.extend(f"M{x:g} {y:g}L{x + _TREE_STEP:g} {end:g}" for end in ends)
            root = svg.box(x - 4, y - 4, 8, 8, svg.PAGE["muted"], 'rx="4"')
            nodes.append(svg.marble(start[-1], x, y, 0.72) if start else root)
            return y

        draw("", list(counts))
        room_for_counts = 36 if counts.total() > len(counts) else 0
        width = cards_left + card_width + room_for_counts + _TREE_MARGIN
        height = len(counts) * _TREE_LINE + 2 * _TREE_MARGIN
        stroke = f'fill="none" stroke="{svg.PAGE["muted"]}" stroke-width="1.5"'
        body = f'<path d="{"".join(branches)}" {stroke}/>' + "".join(nodes)
        background = svg.box(0, 0, width, height, svg.PAGE["paper"])
        return svg.picture(width, height, repr(self), background + body)


def tree_diagram(rows: Iterable[str | Sequence[str]]) -> TreeDiagram:
    """Draw a list of rows of marbles as a tree diagram, with a path for each different row.

    Rows that begin alike share their first branches. If a row is in the list several times, the
    end of each path says how often its row is there.

    Args:
        rows: 1 to 1,000 rows of the same length, with 1 to 8 marbles each. A row is a text of
            letters from ``"BYRPW"``, or a tuple of such letters as ``itertools.product`` gives.

    Returns:
        A picture that a notebook shows.

    Raises:
        TypeError: If `rows` is not a list or another iterable.
        ValueError: If there are no rows or too many, if one is not a row of marbles, or if
            their lengths differ.

    Example:
        >>> from itertools import permutations
        >>> from plopp_widget import counting
        >>> counting.tree_diagram(permutations("BBR", 2))
        A tree diagram with the paths BB (2×), BR (2×), RB (2×)
    """
    texts = tuple(map(_row_text, items("rows", rows, 1, MAX_TREE)))
    for text in texts:
        if len(text) != len(texts[0]):
            raise ValueError(say("counting.uneven_rows", first=texts[0], other=text))
    return TreeDiagram(texts)


def _row_text(row: object) -> str:
    given = squeezed(row) if isinstance(row, str) else row
    if isinstance(given, Sequence) and 1 <= len(given) <= MAX_GROUP:
        letters = [str(letter).upper() for letter in given]
        if set(letters) <= set("BYRPW"):
            return "".join(letters)
    raise ValueError(say("counting.not_a_row", value=shown(row), most=MAX_GROUP))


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
