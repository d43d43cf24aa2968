"""The record of a game: each move with what it did, and the pops read from those."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .colors import Color
from .events import Event, Popped, Scored
from .moves import Cell, Move
from .state import State


class Step(NamedTuple):
    """One move of a game, with what it did, between the states before and after it."""

    before: State
    move: Move
    events: tuple[Event, ...]
    after: State

    def __repr__(self) -> str:
        return f"Step(turn={self.turn}, player={self.player}, move={self.move}, events=…)"

    @property
    def player(self) -> int:
        return self.before.current

    @property
    def turn(self) -> int:
        return self.before.played // len(self.before.seats) + 1


@dataclass(frozen=True, slots=True)
class PopRecord:
    """One popped set. `turn` counts from 1, and so does `link`, its place in its chain."""

    turn: int
    player: int
    color: Color
    cells: tuple[Cell, ...]
    size: int
    points: int
    link: int


def pops_in(step: Step) -> Iterator[PopRecord]:
    popped = None
    for event in step.events:
        if isinstance(event, Popped):
            popped = event
        elif popped and isinstance(event, Scored):  # with no pop before it, it is an extra card
            color, cells, link = popped.color, popped.cells, popped.link
            yield PopRecord(step.turn, step.player, color, cells, len(cells), event.points, link)
