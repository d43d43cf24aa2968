"""A game together with who plays it."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ..bots.registry import Bot
from ..engine.moves import IllegalMove
from ..engine.position import NEW_GAME
from ..engine.record import Record, wound_to
from ..formats import share
from ..game import Game, record_of
from ..locales import say
from ..puzzles.puzzle import Puzzle


def fresh_id() -> str:
    return secrets.token_hex(8)


@dataclass(eq=False)
class Sitting:
    game: Game
    bots: dict[int, Bot]  # by seat
    labels: tuple[str | None, ...]  # the name of each seat's bot, also of one that has left
    puzzle: Puzzle | None = None
    retry: int | None = None  # the number of the move that is tried again
    origin: "Sitting | None" = None  # the sitting in which that move was first made
    id: str = field(default_factory=fresh_id)
    notes: dict[str, Any] = field(default_factory=dict)  # emptied when moves are taken back

    @property
    def bot_to_move(self) -> bool:
        return not self.game.over and self.game.current in self.bots

    @property
    def bots_alone(self) -> bool:
        return len(self.bots) == self.game.players

    @property
    def first_move(self) -> int:
        """Undo goes back no further."""
        return self.retry or 0

    @property
    def worth_keeping(self) -> bool:
        """Whether a person has moved here, or has set the position up."""
        if self.bots_alone:
            return False
        if self.last_decision() is not None:
            return True
        return self.puzzle.seed is None if self.puzzle else self.game.start != NEW_GAME

    @property
    def labelled(self) -> Record:
        """The game with its bots' names, which a caller's own game is never given."""
        return replace(record_of(self.game), bots=self.labels)

    @cached_property
    def opening_code(self) -> str:
        return share.encode(wound_to(record_of(self.game), 0))

    def last_decision(self) -> int | None:
        """The number of a person's last move, or of the last move among bots alone."""
        steps = self.game.steps
        for number in reversed(range(self.first_move, len(steps))):
            if self.bots_alone or steps[number].player not in self.bots:
                return number
        return None

    def next_decision(self) -> int:
        """How many moves are played after a redo."""
        record = record_of(self.game)
        if not record.undone:
            raise IllegalMove(say("moves.no_redo"))
        count = 1
        for step in record.undone[1:]:
            if self.bots_alone or step.player not in self.bots:
                break
            count += 1
        return len(record.steps) + count
