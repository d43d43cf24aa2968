"""Pictures for counting: things side by side, and the table behind Burnside's lemma."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from ...engine.cards import ROTATIONS, Card, shape_of
from ...engine.checks import shown
from ...engine.display import Drawable
from ...engine.runway import Runway
from ...locales import say
from ...pictures import svg
from .shapes import colorings, rotations

MAX_GALLERY = 1000
MAX_TABLE_ROWS = 100
_CENTRED, _BOLD = 'text-anchor="middle"', 'font-weight="700"'


@dataclass(frozen=True, repr=False)
class Gallery(Drawable):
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
        title = say("counting.gallery", names=tuple("/".join(each.rows) for each in self.things))
        cloth = svg.box(0, 0, right, bottom, svg.PAGE["line"])  # so that white cards stand out
        return svg.picture(right, bottom, title, cloth + "".join(parts))


def gallery(things: Iterable[Card | Runway | str]) -> Gallery:
    """Cards or runways, drawn side by side in a notebook. Text is read as a card."""
    if isinstance(things, str) or not isinstance(things, Iterable):
        raise TypeError(say("counting.not_things", value=shown(things)))
    first: Iterator[Card | Runway | str] = islice(things, MAX_GALLERY + 1)
    pictures = tuple(each if isinstance(each, Runway) else Card.parse(each) for each in first)
    if len(pictures) > MAX_GALLERY:
        raise ValueError(say("counting.too_many_pictures", most=MAX_GALLERY))
    return Gallery(pictures)


@dataclass(frozen=True, repr=False)
class TurningTable(Drawable):
    """A row for each colouring and a column for each turn, with a frame where nothing changes."""

    turns: tuple[int, ...]
    families: tuple[tuple[Card, ...], ...]

    LEFT, TOP, BOTTOM, SCALE, GAP = 116, 52, 40, 0.42, 10

    def __repr__(self) -> str:
        counts = tuple(map(self._unchanged, self.turns))
        return say("counting.table", counts=counts, marks=sum(counts), families=len(self.families))

    def _unchanged(self, turn: int) -> int:
        return sum(card.turned(turn) == card for family in self.families for card in family)

    def _repr_svg_(self) -> str:
        width, height = (side * self.SCALE for side in svg.size(self.families[0][0].rows))
        step, pitch = max(width + 20, 56), height + self.GAP
        middles = {turn: self.LEFT + (index + 0.5) * step for index, turn in enumerate(self.turns)}
        right, y, parts = self.LEFT + len(self.turns) * step + 14, float(self.TOP), []
        for number, family in enumerate(self.families, 1):
            parts.append(svg.box(8, y, right - 16, len(family) * pitch + 2, svg.PAGE["line"]))
            parts.append(svg.text(16, y + pitch / 2 + 6, say("counting.family", number=number)))
            for card in family:
                parts += [self._entry(card, t, x - width / 2, y + 6) for t, x in middles.items()]
                y += pitch
            y += self.GAP
        heading = say("counting.turned_by")
        parts.append(svg.text((self.LEFT + right - 14) / 2, 20, heading, more=_CENTRED))
        parts.append(svg.text(16, y + 18, say("counting.unchanged"), more=_BOLD))
        for turn, x in middles.items():
            parts.append(svg.text(x, 42, f"{turn}°", more=f"{_CENTRED} {_BOLD}"))
            parts.append(svg.text(x, y + 18, self._unchanged(turn), more=f"{_CENTRED} {_BOLD}"))
        paper = svg.box(0, 0, right, y + self.BOTTOM, svg.PAGE["paper"])
        return svg.picture(right, y + self.BOTTOM, repr(self), paper + "".join(parts))

    def _entry(self, card: Card, turn: int, x: float, y: float) -> str:
        drawing, (width, height) = svg.card(card.turned(turn).rows), svg.size(card.rows)
        if card.turned(turn) == card:
            frame = f'rx="12" stroke="{svg.PAGE["ink"]}" stroke-width="8"'
            drawing += svg.box(-3, -3, width + 6, height + 6, "none", frame)
        return svg.moved(x, y, drawing, self.SCALE)


def turning_table(shape: Card | str, marbles: str = "BY") -> TurningTable:
    """The picture that shows why Burnside's lemma holds, for the turns that keep the outline."""
    outline = shape_of(Card.parse(shape).rows)
    families = {
        frozenset(family): family
        for card in reversed(list(colorings(shape, marbles, MAX_TABLE_ROWS)))
        if (family := tuple(each for each in rotations(card) if shape_of(each.rows) == outline))
    }
    turns = (t for t in ROTATIONS if shape_of(Card.parse(shape).turned(t).rows) == outline)
    return TurningTable(tuple(turns), tuple(sorted(families.values(), key=len, reverse=True)))
