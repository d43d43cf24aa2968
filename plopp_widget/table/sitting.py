"""A game together with who plays it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..bots.asking import move_by
from ..bots.roster import BUILT_IN, Bot, bot_name, get_bot
from ..coach.puzzles import Puzzle
from ..coach.reviews import Verdict
from ..engine.checks import integer, items
from ..engine.moves import IllegalMove
from ..engine.rules import MAX_PLAYERS
from ..game import Game, record_of

Seating = Mapping[int, str | Bot | None] | Sequence[str | Bot | None]


@dataclass
class Sitting:
    game: Game
    bots: dict[int, Bot] = field(default_factory=dict)
    labels: tuple[str | None, ...] | None = None  # the bots' names, for the game to keep
    puzzle: Puzzle | None = None
    retry: int | None = None  # the number of the move that is tried again
    verdicts: dict[int, Verdict] = field(default_factory=dict)  # of the review, by move number

    @property
    def bot_to_move(self) -> bool:
        return not self.game.over and self.game.current in self.bots

    @property
    def bots_alone(self) -> bool:
        return len(self.bots) == self.game.players

    def expect_person(self) -> None:
        if self.bot_to_move:
            raise IllegalMove("a bot is to move. step() lets it, and game.play() moves for it.")

    def last_decision(self) -> int | None:
        """The number of a person's last move, or of the last move among bots alone."""
        steps = self.game.steps
        numbers = reversed(range(len(steps)))
        return next(
            (n for n in numbers if self.bots_alone or steps[n].player not in self.bots), None
        )

    def next_decision(self) -> int:
        """How many moves are played after a redo."""
        undone = record_of(self.game).undone
        if not undone:
            raise IllegalMove("there is no move to redo")
        count = 1
        while not self.bots_alone and count < len(undone) and undone[count].player in self.bots:
            count += 1
        return len(self.game.steps) + count

    def bot_moves(self) -> None:
        move_by(self.bots[self.game.current], self.game)


def seated(game: Game, bots: Seating | None, known: Mapping[str, Bot] = BUILT_IN) -> Sitting:
    """With no `bots`, those that the game was saved with take their seats again."""
    if bots is None:
        saved = enumerate(record_of(game).bots)
        return Sitting(game, {seat: known[name] for seat, name in saved if name in known and name})
    given = (
        bots.items() if isinstance(bots, Mapping) else enumerate(items("bots", bots, game.players))
    )
    chosen = {
        integer("a bot's seat", seat, 0, game.players - 1): get_bot(bot)
        for seat, bot in given
        if bot is not None
    }
    labels = tuple(bot_name(chosen[s]) if s in chosen else None for s in range(game.players))
    return Sitting(game, chosen, labels)


def seats_needed(bots: Seating) -> int:
    if isinstance(bots, Mapping):
        return 1 + max((integer("a bot's seat", s, 0, MAX_PLAYERS - 1) for s in bots), default=0)
    return len(items("bots", bots, 1, MAX_PLAYERS))
