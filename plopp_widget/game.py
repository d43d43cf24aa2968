"""`Game`: the one object that changes. It holds a record, and each change swaps that whole."""

import inspect
import secrets
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from os import PathLike
from threading import RLock
from typing import Any, Self

from .engine import record as records
from .engine.cards import Card
from .engine.checks import integer, shown
from .engine.colors import Color
from .engine.display import Drawable
from .engine.events import Event
from .engine.legal import legal_moves
from .engine.moves import Drop, IllegalMove, Move
from .engine.position import Position
from .engine.record import PopRecord, Record, Step, pops_in
from .engine.rng import MASK, Rng, SplitMix64
from .engine.rules import STANDARD, Rules
from .engine.runway import Runway
from .engine.state import ScoreParts
from .formats import files, saved, share
from .locales import say
from .pictures.games import game_picture


class Game(Drawable):
    """A game of Plopp for 1 to 4 players.

    `players` defaults to the number that `start` or `names` is for, or else 1. With no `seed`,
    one is drawn and kept. `solo` is "easy", "medium" or "hard". `Game(code)` opens a share code.
    """

    def __init__(
        self,
        players: int | str | None = None,
        *,
        seed: int | None = None,
        advanced: bool = False,
        solo: str | None = None,
        rules: Rules = STANDARD,
        start: Position | None = None,
        names: Sequence[str | None] | None = None,
    ) -> None:
        if isinstance(players, PathLike) or str(players).lower().endswith(".json"):
            raise TypeError(f"to open a file, use Game.load({str(players)!r})")
        if isinstance(players, str) and share.PREFIX in players.lower():
            given = [option is not None for option in (seed, solo, start, names)]
            if any(given) or advanced or rules != STANDARD:
                raise TypeError("a share code holds the whole game, so it takes no other argument")
            record = share.decode(players)
        else:
            record = records.new_record(
                players,
                seed=seed,
                advanced=advanced,
                solo=solo,
                rules=rules,
                start=start,
                names=names,
            )
        self._hold(record)

    def _hold(self, record: Record) -> Self:
        self._record = record
        self._lock = RLock()
        self._subscribers: dict[object, Callable[[Any], object]] = {}
        return self

    # What is fixed

    @property
    def players(self) -> int:
        return self._record.setup.players

    @property
    def names(self) -> tuple[str, ...]:
        """As given, or "Player 1" for player 0, "Greedy bot" for a table's bot, and so on."""
        return tuple(map(self._record.name_of, range(self.players)))

    @property
    def seed(self) -> int | None:
        """None if no seed gives this deal, as in an imagined game."""
        return self._record.seed

    @property
    def rules(self) -> Rules:
        return self._record.setup.rules

    @property
    def start(self) -> Position:
        return self._record.setup.start

    @property
    def advanced(self) -> bool:
        return self._record.setup.advanced

    @property
    def solo(self) -> str | None:
        return self._record.setup.solo

    @property
    def target(self) -> int | None:
        """The score that a solo game asks for."""
        return self._record.setup.target

    @property
    def solo_order(self) -> tuple[Color, ...]:
        return self._record.setup.deal.solo_order if self.solo else ()

    @property
    def turns(self) -> int:
        """How many turns each player gets."""
        return self._record.setup.turns

    # What lies on the table

    @property
    def current(self) -> int:
        return self._record.state.current

    @property
    def turn(self) -> int:
        """From 1 to `turns`. It rises when every player has moved."""
        return self._record.turn

    @property
    def over(self) -> bool:
        return self._record.over

    @property
    def cards(self) -> tuple[Card | None, ...]:
        """The three slots. One is None while its card's drop is settled, and at the end."""
        return self._record.state.cards

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        """The values of the point cards, in a row for each colour."""
        return self._record.board

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        """Whether each card of `board` is "teal" or "orange"."""
        return self._record.tiers

    @property
    def runways(self) -> tuple[Runway, ...]:
        return tuple(seat.runway for seat in self._record.state.seats)

    @property
    def tokens(self) -> tuple[tuple[Color, ...], ...]:
        return tuple(seat.tokens for seat in self._record.state.seats)

    @property
    def stars(self) -> tuple[int, ...]:
        return tuple(seat.stars for seat in self._record.state.seats)

    @property
    def solo_done(self) -> int:
        """How many of `solo_order` are complete."""
        return self._record.state.solo_done

    @property
    def score_parts(self) -> tuple[ScoreParts, ...]:
        return tuple(seat.score_parts(self.rules) for seat in self._record.state.seats)

    @property
    def scores(self) -> tuple[int, ...]:
        """As if the game ended now."""
        return self._record.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over, and for a lost solo game."""
        return self._record.winners

    def position(self) -> Position:
        """All that lies open. With the same rules and variant, a game can go on from it."""
        return records.position_of(self._record)

    def key(self) -> Hashable:
        """Equal for games in which all that lies open is equal, whatever their seeds and moves."""
        return records.key_of(self._record)

    # What has happened

    @property
    def steps(self) -> tuple[Step, ...]:
        """Each has the `move`, its `events`, its `player` and its `turn`."""
        return self._record.steps

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self._record.steps)

    @property
    def pops(self) -> tuple[PopRecord, ...]:
        return tuple(pop for step in self._record.steps for pop in pops_in(step))

    # Playing

    def legal_moves(self) -> list[Move]:
        """Drops by card, rotation and column, then Redeems by colour and column, then Tip.

        While a choice is open: Pops by colour and cell, or Takes by colour.
        """
        record = self._record
        return legal_moves(record.setup, record.state)

    def preview(self, move: Move, *choices: Move) -> tuple[Event, ...]:
        """The events that a player can foresee: with no draw, and up to the first open choice.

        `choices` are Pops and Takes that settle those choices in turn.
        """
        return records.foreseen(self._record, move, *choices)

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a move and return what it did. An illegal one raises `IllegalMove`."""
        _, new = self._change(lambda old: records.played(old, move))
        return new.steps[-1].events

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        """Play a `Drop` and settle its choices.

        Each takes the highest point card on offer; among equals the larger set, then the first.
        """
        move = Drop(card, rotation, column)
        old, new = self._change(lambda old: records.settled(records.played(old, move)))
        return tuple(event for step in new.steps[len(old.steps) :] for event in step.events)

    def undo(self) -> Move:
        """Take back the last move, which may be one `Pop` or `Take`, and return it."""

        def undone(old: Record) -> Record:
            if not old.steps:
                raise IllegalMove(say("moves.no_undo"))
            return records.wound_to(old, len(old.steps) - 1)

        old, _ = self._change(undone)
        return old.steps[-1].move

    def redo(self) -> tuple[Event, ...]:
        """Play the move that was last undone. Any new move forgets the undone ones."""

        def redone(old: Record) -> Record:
            if not old.undone:
                raise IllegalMove(say("moves.no_redo"))
            return records.wound_to(old, len(old.steps) + 1)

        _, new = self._change(redone)
        return new.steps[-1].events

    def subscribe(self, callback: Callable[[Self], object]) -> Callable[[], None]:
        """Have `callback(game)` called after each change. Returns a function that ends this."""
        try:
            with suppress(ValueError):  # some built-in functions do not tell what they take
                inspect.signature(callback).bind(self)
        except TypeError:
            wanted = "subscribe needs a function that takes one argument, the game"
            raise TypeError(f"{wanted}, not {shown(callback)}") from None
        ticket = object()
        self._subscribers[ticket] = callback

        def stop() -> None:
            self._subscribers.pop(ticket, None)

        return stop

    def _change(self, changed: Callable[[Record], Record]) -> tuple[Record, Record]:
        """The only place where a game changes: in one assignment, so all of it or nothing."""
        with self._lock:
            old = self._record
            self._record = new = changed(old)
        if self._subscribers and new is not old:
            with ExitStack() as stack:  # if one raises, the others still hear
                for callback in reversed(self._subscribers.copy().values()):
                    stack.callback(callback, self)
        return old, new

    # Other games. Each is independent of this one, and has no subscribers.

    def copy(self) -> Self:
        return self._twin(self._record)

    def at(self, moves: int) -> Self:
        """The game as it was after this many moves, with nothing to redo."""
        record = self._record
        moves = integer("the number of moves", moves, 0, len(record.steps))
        return self._twin(replace(records.wound_to(record, moves), undone=()))

    def after(self, move: Move) -> Self:
        """The game after one more move, with the draws that it brings."""
        return self._twin(records.played(self._record, move))

    def imagine(self, rng: Rng | int | None = None) -> Self:
        """A copy with no seed and nothing to redo, whose unseen cards and tokens are reshuffled."""
        return self._twin(records.reshuffled(self._record, _shuffler(rng)))

    def _twin(self, record: Record) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))  # what a subclass has added
        return twin._hold(record)

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_lock", "_subscribers")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._hold(self._record)

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """The game as plain JSON values, with its whole deal."""
        return saved.to_dict(self._record)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        return cls()._hold(saved.from_dict(data))  # noqa: SLF001

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. If that fails, an older file stays whole."""
        files.write(path, files.to_text(self._record).encode())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls()._hold(files.read(path))  # noqa: SLF001

    def share_code(self) -> str:
        """One word that holds the game without its players' names. `Game(code)` opens it."""
        return share.encode(self._record)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._record.setup, self.moves) == (other._record.setup, other.moves)

    def __repr__(self) -> str:
        when = "over" if self.over else f"turn {self.turn} of {self.turns}"
        return f"<Game players={self.players}, seed={self.seed}, {when}, scores={self.scores}>"

    def _repr_svg_(self) -> str:
        return game_picture(self._record)


def _shuffler(rng: Any) -> Rng:
    """A seed, or none, stands for NumPy's generator. Where that is missing, ours steps in."""
    if hasattr(rng, "shuffle"):
        return rng  # type: ignore[no-any-return]
    seed = secrets.randbits(64) if rng is None else integer("rng", rng, 0)
    try:
        from numpy.random import default_rng
    except ImportError:
        return SplitMix64(seed & MASK)
    return default_rng(seed)


# The doors through which the rest of the package reaches a game's record.


def record_of(game: Game) -> Record:
    return game._record  # noqa: SLF001


def from_record(record: Record) -> Game:
    return object.__new__(Game)._hold(record)  # noqa: SLF001


def change(game: Game, changed: Callable[[Record], Record]) -> Record:
    """Swap the game's record for `changed(record)`, while no other thread can. Returns the new one.

    Subscribers hear of it, unless the old record is returned.
    """
    return game._change(changed)[1]  # noqa: SLF001


def as_game(given: object) -> Game:
    """A table stands for its game."""
    game = getattr(given, "game", given)
    if not isinstance(game, Game):
        raise TypeError(say("checks.not_a_game", kind=type(given).__name__))
    return game
