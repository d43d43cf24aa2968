"""`Game`: the public, mutable interface to the engine.

A game holds one immutable `Record`. Every change replaces that record in a single assignment.
"""

from __future__ import annotations

import inspect
import secrets
from collections.abc import Callable, Hashable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from os import PathLike, fspath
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
from .formats.objects import place
from .locales import say
from .pictures.games import game_picture


class Game(Drawable):
    """A game of Plopp for 1 to 4 players, to play from Python.

    Ask ``legal_moves`` what is possible, make a move with ``play`` or ``drop``, and read the result
    from the properties, such as ``runways``, ``scores`` and ``over``. To look ahead without
    changing the game, use ``preview``, ``after`` and ``imagine``. A notebook shows a game as a
    picture, and ``PloppWidget(game)`` lets you play it with the mouse.

    Players, slots, rows and columns are counted from 0, and turns from 1. A cell is
    ``(row, column)`` from the top left.

    The methods that change a game are ``play``, ``drop``, ``undo`` and ``redo``. Each change
    happens completely or not at all, even if it is interrupted or a second thread plays too. Two
    games are equal if they have the same rules, variant, start, deal and moves.

    Args:
        players: The number of players, from 1 to 4. The default is the number that ``start`` or
            ``names`` is for, or else 1. You can also give a share code here, or a message that
            contains one, to open that game. Then no other argument is allowed.
        seed: A number from 0 to ``2**64 - 1`` that decides how the piles are shuffled, in the same
            way on every machine and in every release. Without one, a random seed is chosen, and
            ``game.seed`` tells which.
        advanced: Whether to play the advanced variant, in which a drop that pops two sets wins a
            star and an extra point card.
        solo: ``"easy"``, ``"medium"`` or ``"hard"`` for the solo variant, in which one player must
            reach a target score and complete four solo cards.
        rules: The ``Rules`` to play by.
        start: A ``Position`` to start from, in place of a new game.
        names: A name of at most 100 characters for each player, or ``None`` for a player who
            keeps the default name.

    Raises:
        ValueError: If an argument is out of range, ``start`` is impossible under the rules, or a
            share code is damaged.
        TypeError: If an argument has the wrong type.

    Example:
        >>> game = Game(players=2, seed=7)
        >>> events = game.play(Drop(card=0, rotation=90, column=2))
        >>> print(game.runways[0])
        ..B..
        ..Y..
        ..R..
        ..W..
        >>> while not game.over:
        ...     events = game.play(game.legal_moves()[0])
        >>> game
        <Game players=2, seed=7, over, scores=(46, 42)>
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
            raise TypeError(say("checks.use_load", path=repr(str(players))))
        if isinstance(players, str) and share.PREFIX in players.lower():
            given = [option is not None for option in (seed, solo, start, names)]
            if any(given) or advanced or rules != STANDARD:
                raise TypeError(say("codes.alone"))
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
        self._attach(record)

    def _attach(self, record: Record) -> Self:
        """Give this object a record, a lock of its own and no subscribers."""
        self._record = record
        self._lock = RLock()
        self._subscribers: dict[object, Callable[[Any], object]] = {}
        return self

    # The setup, which no move changes

    @property
    def players(self) -> int:
        """The number of players."""
        return self._record.setup.players

    @property
    def names(self) -> tuple[str, ...]:
        """Each player's name. The default for player 0 is "Player 1".

        A seat that a bot played in a widget is named after it, such as "Greedy bot".
        """
        return tuple(map(self._record.name_of, range(self.players)))

    @property
    def seed(self) -> int | None:
        """The seed of the deal, or ``None`` if no seed gives it, as in an imagined game."""
        return self._record.seed

    @property
    def rules(self) -> Rules:
        """The ``Rules`` that the game is played by."""
        return self._record.setup.rules

    @property
    def start(self) -> Position:
        """The ``Position`` that the game started from. It is ``Position()`` for a new game."""
        return self._record.setup.start

    @property
    def advanced(self) -> bool:
        """Whether this is the advanced variant, in which chain reactions are rewarded."""
        return self._record.setup.advanced

    @property
    def solo(self) -> str | None:
        """The level of a solo game (``"easy"``, ``"medium"`` or ``"hard"``), or else ``None``."""
        return self._record.setup.solo

    @property
    def target(self) -> int | None:
        """The score to reach in a solo game, or ``None`` in any other game."""
        return self._record.setup.target

    @property
    def solo_order(self) -> tuple[Color, ...]:
        """The colours of the four solo cards in their order, or ``()`` outside a solo game."""
        return self._record.setup.deal.solo_order if self.solo else ()

    @property
    def turns(self) -> int:
        """How many turns each player gets. It is fewer than the rules say if the deck is short."""
        return self._record.setup.turns

    # The current state

    @property
    def current(self) -> int:
        """The player to move, counted from 0."""
        return self._record.state.current

    @property
    def turn(self) -> int:
        """The number of the current turn, from 1 to ``turns``. It rises after the last player's."""
        return self._record.turn

    @property
    def over(self) -> bool:
        """Whether every player has had all their turns."""
        return self._record.over

    @property
    def cards(self) -> tuple[Card | None, ...]:
        """The face-up ``Card`` in each of the three slots, or ``None`` for an empty slot.

        A slot is empty while the drop of its card waits for a choice, after the game's last drop,
        and if ``start`` left it empty.
        """
        return self._record.state.cards

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        """The values of the twelve point cards, as ``board[row][column]``.

        The rows are blue, yellow, red and purple. The columns are for sets of 3, of 4, and of 5
        or more marbles in the standard game.
        """
        return self._record.board

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        """Whether each card of ``board`` is ``"teal"`` or ``"orange"``, in the same layout."""
        return self._record.tiers

    @property
    def runways(self) -> tuple[Runway, ...]:
        """Each player's ``Runway``."""
        return tuple(seat.runway for seat in self._record.state.seats)

    @property
    def tokens(self) -> tuple[tuple[Color, ...], ...]:
        """For each player, the colours of the tokens that they hold."""
        return tuple(seat.tokens for seat in self._record.state.seats)

    @property
    def stars(self) -> tuple[int, ...]:
        """How many stars each player has won in the advanced variant."""
        return tuple(seat.stars for seat in self._record.state.seats)

    @property
    def solo_done(self) -> int:
        """How many of the solo cards in ``solo_order`` are complete."""
        return self._record.state.solo_done

    @property
    def score_parts(self) -> tuple[ScoreParts, ...]:
        """Each player's score as ``ScoreParts``, split into point cards, leftovers and stars."""
        return tuple(seat.score_parts(self.rules) for seat in self._record.state.seats)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each player's score as if the game ended now, including the points for leftovers."""
        return self._record.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The players with the highest score, once the game is over.

        It is empty before the end, and after a solo game that was lost.
        """
        return self._record.winners

    def position(self) -> Position:
        """Return everything that the players can see now.

        ``Game(start=position)`` goes on from it. The position holds neither ``rules`` nor
        ``advanced``, so pass those again. The new game shuffles the undrawn cards by its own seed.

        Returns:
            A complete ``Position``, including what has left the piles.

        Example:
            >>> game = Game(2, seed=7, advanced=True)
            >>> _ = game.drop(0, 90, 2)
            >>> other = Game(start=game.position(), rules=game.rules, advanced=True)
            >>> other.runways == game.runways, other.current, other.moves
            (True, 1, ())
        """
        return records.position_of(self._record)

    def key(self) -> Hashable:
        """Return a value that identifies the position, for use in sets and dicts.

        A game itself changes, so it cannot be hashed. Two games have equal keys if they have the
        same rules and variant and the players see the same, whatever their seeds and the order of
        their moves. That includes which cards and tokens have left the piles.

        Returns:
            A hashable value. Its contents are private, and may change in any release.

        Example:
            >>> game = Game(start=Position(tokens=[["red", "blue"]]))
            >>> red, blue = Redeem("red", 0), Redeem("blue", 4)
            >>> game.after(red).after(blue).key() == game.after(blue).after(red).key()
            True
        """
        return records.key_of(self._record)

    # The history

    @property
    def steps(self) -> tuple[Step, ...]:
        """A ``Step`` for each move so far, with ``move``, ``events``, ``player`` and ``turn``."""
        return self._record.steps

    @property
    def moves(self) -> tuple[Move, ...]:
        """Every move so far, in order, including the choices that ``drop`` made."""
        return tuple(step.move for step in self._record.steps)

    @property
    def pops(self) -> tuple[PopRecord, ...]:
        """A ``PopRecord`` for each set that has popped so far, in order."""
        return tuple(pop for step in self._record.steps for pop in pops_in(step))

    # Playing

    def legal_moves(self) -> list[Move]:
        """List the moves that the current player may make.

        Returns:
            A new list, which is empty when the game is over. Its order is fixed. It has each
            ``Drop`` by card, rotation and column, then each ``Redeem`` by colour and column, then
            ``Tip`` if no card fits. Rotations that look the same are all listed. While a choice is
            open, it holds only a ``Pop`` for each set, by colour and first cell, or a ``Take`` for
            each colour.

        Example:
            >>> moves = Game(seed=7).legal_moves()
            >>> len(moves)
            52
            >>> moves[:2]
            [Drop(card=0, rotation=0, column=0), Drop(card=0, rotation=0, column=1)]
        """
        record = self._record
        return legal_moves(record.setup, record.state)

    def preview(self, move: Move, *choices: Move) -> tuple[Event, ...]:
        """Return the events that a move would cause, as far as a player can foresee them.

        The game is not changed, and nothing is revealed about the piles. So there are no
        ``CardDrawn`` and ``Refilled`` events, a ``TokenWon`` has the colour ``None``, and a
        ``Scored`` for a point card that is not drawn yet has the lowest value that the card can
        have, and is ``hidden`` if it could be worth more.

        Args:
            move: A legal move.
            *choices: A ``Pop`` or a ``Take`` for each choice that the move leads to, in order.

        Returns:
            The events in order, up to the first choice that ``choices`` leaves open.

        Raises:
            IllegalMove: If the move or a choice is illegal, or there are too many choices.

        Example:
            >>> game = Game(start=Position(runways=["RR.R."], cards=["R"]))
            >>> [type(event).__name__ for event in game.preview(Drop(0, 0, 2))]
            ['Dropped', 'Popped', 'Scored', 'TokenWon']
            >>> game.moves
            ()
        """
        return records.preview_events(self._record, move, *choices)

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make one move for the current player.

        A set that stands alone pops by itself. If the move leads to a choice, its last event is
        ``PopWanted`` or ``TakeWanted``, and the same player must play a ``Pop`` or a ``Take``
        next. Use ``drop`` to have those choices made for you.

        Args:
            move: A ``Drop``, ``Redeem``, ``Pop``, ``Take`` or ``Tip``.

        Returns:
            The events that the move caused, in order.

        Raises:
            IllegalMove: If the rules do not allow the move now. The message says why, and the
                game is unchanged.
            TypeError: If ``move`` is not a move.

        Example:
            >>> game = Game(seed=7, start=Position(runways=["RR..."], cards=["R"]))
            >>> [type(event).__name__ for event in game.play(Drop(0, 0, 2))]
            ['Dropped', 'Popped', 'Scored', 'Refilled', 'CardDrawn']
            >>> game.scores
            (3,)
        """
        _, new = self._change(lambda old: records.played(old, move))
        return new.steps[-1].events

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        """Drop a card and finish the turn, making any choices automatically.

        Each choice takes the highest point card on offer. If sets tie, the larger one pops first,
        and then the first in ``legal_moves``. The choices are recorded as moves of their own.

        Args:
            card: The slot of the card, counted from 0.
            rotation: How far to turn the card clockwise: 0, 90, 180 or 270 degrees.
            column: The column of the runway for the turned card's left edge, counted from 0.

        Returns:
            The events of the drop and of its choices, in order.

        Raises:
            IllegalMove: If the rules do not allow the drop now. The game is unchanged.

        Example:
            >>> game = Game(seed=7, start=Position(runways=["R.W.Y"], cards=["R.Y"]))
            >>> _ = game.drop(0, 0, 1)
            >>> game.moves
            (Drop(card=0, rotation=0, column=1), Pop(color='yellow', cell=(3, 2)))
        """
        move = Drop(card, rotation, column)
        old, new = self._change(lambda old: records.make_default_choices(records.played(old, move)))
        return tuple(event for step in new.steps[len(old.steps) :] for event in step.events)

    def undo(self) -> Move:
        """Take back the last move.

        That is one move and not a whole turn, so it may be a single ``Pop`` or ``Take``.

        Returns:
            The move that was taken back.

        Raises:
            IllegalMove: If no move has been made.

        Example:
            >>> game = Game(seed=7)
            >>> _ = game.play(Drop(0, 90, 2))
            >>> game.undo()
            Drop(card=0, rotation=90, column=2)
            >>> game == Game(seed=7)
            True
        """

        def undone(old: Record) -> Record:
            if not old.steps:
                raise IllegalMove(say("moves.no_undo"))
            return records.wound_to(old, len(old.steps) - 1)

        old, _ = self._change(undone)
        return old.steps[-1].move

    def redo(self) -> tuple[Event, ...]:
        """Play the move that was last undone again.

        Making a new move discards all the moves that could have been redone.

        Returns:
            The events of the move, which are the same as the first time.

        Raises:
            IllegalMove: If there is no move to redo.

        Example:
            >>> game = Game(seed=7)
            >>> events = game.play(Drop(0, 90, 2))
            >>> _ = game.undo()
            >>> game.redo() == events
            True
        """

        def redone(old: Record) -> Record:
            if not old.undone:
                raise IllegalMove(say("moves.no_redo"))
            return records.wound_to(old, len(old.steps) + 1)

        _, new = self._change(redone)
        return new.steps[-1].events

    def subscribe(self, callback: Callable[[Self], object]) -> Callable[[], None]:
        """Have a function called after each change to this game.

        Callbacks run in the order in which they subscribed. If one raises an error, the change
        stands, the others are still called, and the error then reaches whoever made the change.
        Copies of the game have no subscribers.

        Args:
            callback: A function that takes the game as its one argument.

        Returns:
            A function without arguments that ends the subscription.

        Raises:
            TypeError: If ``callback`` cannot be called with one argument.

        Example:
            >>> game = Game(seed=7)
            >>> unsubscribe = game.subscribe(lambda game: print("Turn", game.turn))
            >>> _ = game.drop(0, 90, 2)
            Turn 2
            >>> unsubscribe()
        """
        try:
            with suppress(ValueError):  # some built-in functions have no signature
                inspect.signature(callback).bind(self)
        except TypeError:
            raise TypeError(say("checks.callback", value=shown(callback))) from None
        key = object()  # the same callback may subscribe twice
        self._subscribers[key] = callback

        def unsubscribe() -> None:
            self._subscribers.pop(key, None)

        return unsubscribe

    def _change(self, update: Callable[[Record], Record]) -> tuple[Record, Record]:
        """Replace the record with `update(record)`, and return the old one and the new one.

        This is the only place where a game changes. It is a single assignment, so an error or an
        interrupt can never leave half a move.
        """
        with self._lock:
            old = self._record
            self._record = new = update(old)
        if self._subscribers and new is not old:
            with ExitStack() as stack:  # calls every callback, even if one of them raises
                for callback in reversed(self._subscribers.copy().values()):
                    stack.callback(callback, self)
        return old, new

    # New games, each independent of this one and without subscribers

    def copy(self) -> Self:
        """Return an independent game that is equal to this one.

        Returns:
            A game with the same deal, moves, names and moves to redo. Copying is cheap, however
            long the game is.

        Example:
            >>> game = Game(seed=7)
            >>> other = game.copy()
            >>> _ = other.drop(0, 90, 2)
            >>> game.turn, other.turn
            (1, 2)
        """
        return self._copy_with(self._record)

    def at(self, moves: int) -> Self:
        """Return the game as it was after some of its moves.

        Args:
            moves: How many moves to keep, from 0 to ``len(game.moves)``.

        Returns:
            A new game, with nothing to redo. This game is not changed.

        Raises:
            ValueError: If ``moves`` is out of range.

        Example:
            >>> game = Game(seed=7)
            >>> _ = game.drop(0, 90, 2)
            >>> game.at(0) == Game(seed=7)
            True
        """
        record = self._record
        moves = integer("moves", moves, 0, len(record.steps))
        return self._copy_with(replace(records.wound_to(record, moves), undone=()))

    def after(self, move: Move) -> Self:
        """Return the game as it would be after one more move.

        The new game draws from the real piles, so it reveals the next card. To look ahead without
        seeing that, call this on a game from ``imagine``. The game that a bot is given is already
        such a game.

        Args:
            move: A legal move.

        Returns:
            A new game in which the move has been played. This game is not changed.

        Raises:
            IllegalMove: If the rules do not allow the move now.

        Example:
            >>> game = Game(seed=7, start=Position(runways=["RR..."], cards=["R"]))
            >>> max(game.legal_moves(), key=lambda move: game.after(move).scores[0])
            Drop(card=0, rotation=0, column=0)
        """
        return self._copy_with(records.played(self._record, move))

    def imagine(self, rng: Rng | int | None = None) -> Self:
        """Return a copy in which everything that has not been drawn is shuffled again.

        The copy is one of the games that a player could be in, given what they have seen. Its
        order of the piles does not depend on the real one, so a search in it cannot cheat.

        Args:
            rng: A NumPy ``Generator``, or a whole number as a seed, or ``None`` for a random
                shuffle. Without NumPy installed, a seed gives a different shuffle than with it.

        Returns:
            A new game with the same position and moves, no seed, and nothing to redo.

        Example:
            >>> game = Game(seed=7)
            >>> imagined = game.imagine(0)
            >>> imagined.cards == game.cards, imagined == game, imagined.seed
            (True, False, None)
        """
        return self._copy_with(records.reshuffled(self._record, _as_rng(rng)))

    def _copy_with(self, record: Record) -> Self:
        game = object.__new__(type(self))
        vars(game).update(vars(self))  # keeps the attributes that a subclass has added
        return game._attach(record)

    def __getstate__(self) -> dict[str, Any]:
        return {k: v for k, v in vars(self).items() if k not in ("_lock", "_subscribers")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._attach(self._record)

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """Return the game as JSON values, which ``from_dict`` reads back.

        Returns:
            What ``save`` writes, as a dict with the players, the variant, the rules, the start,
            the order of every pile and the moves. Moves that were undone are left out.

        Example:
            >>> game = Game(seed=7)
            >>> _ = game.drop(0, 90, 2)
            >>> game.to_dict()["moves"]
            [{'move': 'drop', 'card': 0, 'rotation': 90, 'column': 2}]
        """
        return saved.to_dict(self._record)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """Make a game from what ``to_dict`` returned, in this or an earlier release.

        Args:
            data: The dict.

        Returns:
            The game, with every move checked and played again.

        Raises:
            ValueError: If the data is damaged, holds an illegal move, or has a newer format than
                this release reads. The message names the place, such as ``moves[12]``.

        Example:
            >>> game = Game(2, seed=7)
            >>> Game.from_dict(game.to_dict()) == game
            True
        """
        return cls()._attach(saved.from_dict(data))  # noqa: SLF001

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game to a JSON file, which ``Game.load`` opens in every later release too.

        A game can be saved at any moment, also while a choice is open. Moves that were undone are
        not saved.

        Args:
            path: The file to write, where ``~`` stands for your home folder. An existing file is
                replaced, but stays unchanged if the writing fails.

        Raises:
            PermissionError: If the file is write-protected.
            OSError: If the file cannot be written for another reason.

        Example:
            >>> Game(2, seed=7).save("game.json")
            >>> Game.load("game.json")
            <Game players=2, seed=7, turn 1 of 15, scores=(0, 0)>
        """
        files.write(path, saved.to_text(self._record).encode())

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a game that ``save`` or a widget wrote. No code from the file is run.

        Args:
            path: The JSON file, where ``~`` stands for your home folder. It may be in UTF-8 or
                UTF-16, and may have up to 5,000,000 bytes.

        Returns:
            The game, with every move checked and played again.

        Raises:
            ValueError: If the file is damaged, holds an illegal move, or has a newer format than
                this release reads. The message names the place, such as ``moves[12]`` or
                ``line 3, column 1``.
            OSError: If the file cannot be read.

        Example:
            >>> game = Game(seed=7, names=["Ada"])
            >>> game.save("game.json")
            >>> Game.load("game.json").names
            ('Ada',)
        """
        with files.as_path(path).open("rb") as file:
            content = file.read(saved.MAX_BYTES + 1)  # enough to notice that it is too large
        with place(fspath(path)):
            record = saved.from_bytes(content)
        return cls()._attach(record)  # noqa: SLF001

    def share_code(self) -> str:
        """Return the whole game as one word, to paste into a message or a link.

        Returns:
            A code that ``Game(code)`` opens, in every later release too. It holds the deal and
            the moves, but not the players' names. A standard game with a seed takes about 50
            letters, and any other game several hundred.

        Example:
            >>> game = Game(players=2, seed=7)
            >>> _ = game.drop(0, 90, 2)
            >>> game.share_code()
            'plopp1-a3ead2gioa'
            >>> Game("Try this: plopp1-a3ead2gioa") == game
            True
        """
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


def _as_rng(rng: Any) -> Rng:
    """Turn a seed or None into NumPy's generator, or into ours if NumPy is not installed."""
    if hasattr(rng, "shuffle"):
        return rng  # type: ignore[no-any-return]
    seed = secrets.randbits(64) if rng is None else integer("rng", rng, 0)
    try:
        from numpy.random import default_rng
    except ImportError:
        return SplitMix64(seed & MASK)
    return default_rng(seed)


# The rest of the package reaches a game's record only through these functions.


def record_of(game: Game) -> Record:
    """The game's current record."""
    return game._record  # noqa: SLF001


def from_record(record: Record) -> Game:
    """A new game that holds this record."""
    return object.__new__(Game)._attach(record)  # noqa: SLF001


def change(game: Game, update: Callable[[Record], Record]) -> Record:
    """Replace the game's record with `update(record)` under its lock, and return the new one.

    The subscribers are called, unless `update` returns the old record.
    """
    return game._change(update)[1]  # noqa: SLF001


def as_game(given: object) -> Game:
    """The game itself, or the game of a widget."""
    game = getattr(given, "game", given)
    if not isinstance(game, Game):
        raise TypeError(say("checks.not_a_game", kind=type(given).__name__))
    return game
