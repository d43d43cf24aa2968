"""Who sits where: the bots that a table knows, and the sittings that it makes with them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ..bots.registry import BUILT_IN, Bot, bot_name, get_bot
from ..engine.checks import integer, items
from ..engine.position import Position, players_of
from ..engine.record import Record
from ..engine.rules import MAX_PLAYERS
from ..game import Game, from_record, record_of
from ..puzzles.puzzle import Puzzle, puzzle_of
from .sitting import Sitting

Seating = Mapping[int, str | Bot | None] | Sequence[str | Bot | None]
Labels = tuple[str | None, ...]


class Bench:
    """The bots that one table can seat, each under a label of its own."""

    def __init__(self, expert: Bot | None = None) -> None:
        self.bots: dict[str, Bot] = dict(BUILT_IN)
        if expert is not None:
            self.bots["expert"] = get_bot(expert)

    def labels_for(self, seating: Seating, players: int) -> Labels:
        given = seating if isinstance(seating, Mapping) else _by_seat(seating, players)
        labels = {
            integer("a bot's seat", seat, 0, players - 1): self._label(get_bot(bot))
            for seat, bot in given.items()
            if bot is not None
        }
        return tuple(map(labels.get, range(players)))

    def seated(self, game: Game, labels: Labels) -> Sitting:
        """A seat whose label no bot here has goes to a person."""
        bots = {
            seat: self.bots[label]
            for seat, label in enumerate(labels)
            if label is not None and label in self.bots
        }
        return Sitting(game, bots, labels, puzzle_of(game))

    def own(self, record: Record, labels: Labels) -> Sitting:
        """For a game that no caller holds, which may therefore carry the labels itself."""
        return self.seated(from_record(replace(record, bots=labels)), labels)

    def _label(self, bot: Bot) -> str:
        """Two lambdas become "lambda" and "lambda 2"."""
        name = label = bot_name(bot)
        numbers = count(2)
        while bot != BUILT_IN.get(label) and self.bots.setdefault(label, bot) != bot:
            label = f"{name} {next(numbers)}"
        return label


def puzzle_sitting(puzzle: Puzzle) -> Sitting:
    return Sitting(puzzle.game(), {}, (None,), puzzle)


def retry_sitting(origin: Sitting, number: int) -> Sitting:
    """The game before that move, with a person in its mover's seat."""
    then = record_of(origin.game.at(number))
    seat = then.state.current
    labels = (*origin.labels[:seat], None, *origin.labels[seat + 1 :])
    name = None if origin.labels[seat] else then.names[seat]
    names = (*then.names[:seat], name, *then.names[seat + 1 :])
    bots = {other: bot for other, bot in origin.bots.items() if other != seat}
    game = from_record(replace(then, bots=labels, names=names))
    return Sitting(game, bots, labels, origin.puzzle, number, origin.origin or origin)


def opponents_in(game: Game, old: Sitting) -> Labels:
    """If the number of players is the same, the bots stay. They move round to let a person move."""
    players = game.players
    if players != old.game.players or old.bots_alone:
        return (None,) * players
    labels = [old.labels[seat] if seat in old.bots else None for seat in range(players)]
    shift = game.current - labels.index(None) if labels[game.current] and not game.over else 0
    return tuple(labels[(seat - shift) % players] for seat in range(players))


def first_sitting(
    bench: Bench, game: Game | Puzzle | str | int | None, bots: Seating | None, **options: Any
) -> Sitting:
    """From the arguments of `PloppWidget`. With no `bots`, a saved game's take their seats."""
    if isinstance(game, Game | Puzzle) and options:
        raise TypeError(f"a {type(game).__name__} brings its own {', '.join(options)}")
    if isinstance(game, Puzzle):
        sitting = puzzle_sitting(game)
    else:
        if game is None and bots is not None and not {"players", "names"} & set(options):
            start = options.get("start")
            players = players_of(start) if isinstance(start, Position) else None
            options["players"] = players or _seats_needed(bots)
        if isinstance(game, Game):
            record = record_of(game)
        else:
            record = record_of(Game(**options) if game is None else Game(game, **options))
        labels = record.bots if bots is None else bench.labels_for(bots, record.setup.players)
        sitting = (
            bench.seated(game, labels) if isinstance(game, Game) else bench.own(record, labels)
        )
    if sitting.puzzle and bots:
        raise TypeError("a puzzle is for a person, so it takes no bots")
    return sitting


def _by_seat(seating: Sequence[str | Bot | None], players: int) -> dict[int, str | Bot | None]:
    return dict(enumerate(items("bots", seating, players)))


def _seats_needed(bots: Seating) -> int:
    if isinstance(bots, Mapping):
        return 1 + max((integer("a bot's seat", s, 0, MAX_PLAYERS - 1) for s in bots), default=0)
    return len(items("bots", bots, 1, MAX_PLAYERS))
