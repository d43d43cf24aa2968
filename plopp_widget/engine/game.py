"""`Game`: the one object that changes. It is its rules, its deal, its start and its moves."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from typing import Any

import numpy as np

from . import legal, saved, share, svg
from .cards import Card
from .checks import flag, integer, items, one_of, shown
from .colors import COLORS, Color
from .deal import blinded, deal_from, imagined
from .events import CardDrawn, Event, PopWanted, Refilled, TakeWanted, TokenWon
from .history import PopRecord, Step, pops_in
from .moves import Drop, IllegalMove, Move, Pop, Take
from .position import Position
from .rules import LEVELS, MAX_PLAYERS, STANDARD, Rules
from .runway import Runway
from .setup import Setup
from .splitmix import MASK, Rng
from .state import ScoreParts, State
from .turn import resolve

MAX_NAME = 100


class Game:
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
            self.__dict__ = share.decode(type(self), players).__dict__
            return
        start = Position() if start is None else start
        for name, value, kind in ("rules", rules, Rules), ("start", start, Position):
            if not isinstance(value, kind):
                raise TypeError(f"{name} must be a {kind.__name__}, not {shown(value)}")
        names = () if names is None else items("names", names, 1, MAX_PLAYERS)
        if players is None:
            players = [*start._lengths(), len(names) or 1][0]
        players = integer("players", players, 1, MAX_PLAYERS)
        seed = secrets.randbits(32) if seed is None else integer("seed", seed, 0, MASK)
        solo = None if solo is None else one_of("solo", solo, LEVELS)
        self._names = tuple(map(_name, items("names", names or [None] * players, players)))
        self._bots: tuple[str | None, ...] = (None,) * players  # for a table to seat them again
        self._watchers: list[Callable[[], None]] = []
        deal = deal_from(seed, rules)
        self._begin(Setup(rules, deal, start, players, flag("advanced", advanced), solo), seed)

    def _begin(self, setup: Setup, seed: int | None) -> None:
        self._setup, self._seed = setup, seed
        self._steps: list[Step] = []
        self._undone: list[Step] = []
        self._show(setup.first_state())

    def _show(self, state: State) -> None:
        self._state = state
        self._legal: list[Move] | None = None
        self._blind: Setup | None = None

    # What is fixed

    @property
    def players(self) -> int:
        return self._setup.players

    @property
    def names(self) -> tuple[str, ...]:
        """As given, or "Player 1" for player 0, "Greedy bot" for a table's bot, and so on."""
        return tuple(
            name or (f"{bot[0].upper()}{bot[1:]} bot" if bot else f"Player {player + 1}")
            for player, (name, bot) in enumerate(zip(self._names, self._bots, strict=True))
        )

    @property
    def seed(self) -> int | None:
        """None if no seed gives this deal, as in an imagined game."""
        return self._seed

    @property
    def rules(self) -> Rules:
        return self._setup.rules

    @property
    def start(self) -> Position:
        return self._setup.start

    @property
    def advanced(self) -> bool:
        return self._setup.advanced

    @property
    def solo(self) -> str | None:
        return self._setup.solo

    @property
    def target(self) -> int | None:
        """The score that a solo game asks for."""
        return self._setup.target

    @property
    def solo_order(self) -> tuple[Color, ...]:
        return self._setup.deal.solo_order if self.solo else ()

    @property
    def turns(self) -> int:
        """How many turns each player gets."""
        return self._setup.turns

    # What lies on the table

    @property
    def current(self) -> int:
        return self._state.current

    @property
    def turn(self) -> int:
        """From 1 to `turns`. It rises when every player has moved."""
        return min(self._state.played // self.players + 1, self.turns)

    @property
    def over(self) -> bool:
        return self._setup.is_over(self._state)

    @property
    def cards(self) -> tuple[Card | None, ...]:
        """The three slots. One is None while its card's drop is settled, and at the end."""
        return self._state.cards

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        """The values of the point cards, in a row for each colour."""
        return tuple(tuple(c.cards[row].value for c in self._state.board) for row in range(4))

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        """Whether each card of `board` is "teal" or "orange"."""
        return tuple(tuple(c.cards[row].tier for c in self._state.board) for row in range(4))

    @property
    def runways(self) -> tuple[Runway, ...]:
        return tuple(seat.runway for seat in self._state.seats)

    @property
    def tokens(self) -> tuple[tuple[Color, ...], ...]:
        return tuple(seat.tokens for seat in self._state.seats)

    @property
    def stars(self) -> tuple[int, ...]:
        return tuple(seat.stars for seat in self._state.seats)

    @property
    def solo_done(self) -> int:
        """How many of `solo_order` are complete."""
        return self._state.solo_done

    @property
    def score_parts(self) -> tuple[ScoreParts, ...]:
        return tuple(seat.score_parts(self.rules) for seat in self._state.seats)

    @property
    def scores(self) -> tuple[int, ...]:
        """As if the game ended now."""
        return tuple(map(sum, self.score_parts))

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over, and for a lost solo game."""
        if not self.over:
            return ()
        scores = self.scores
        if self.target is not None and (scores[0] < self.target or self.solo_done < len(COLORS)):
            return ()
        return tuple(player for player, score in enumerate(scores) if score == max(scores))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self._steps)

    @property
    def pops(self) -> tuple[PopRecord, ...]:
        return tuple(pop for step in self._steps for pop in pops_in(step))

    # Playing

    def legal_moves(self) -> list[Move]:
        """Drops by card, rotation and column, then Redeems by colour and column, then Tip.

        While a choice is open: Pops by colour and cell, or Takes by colour.
        """
        return list(self._options())

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a move and return what it did. An illegal one raises `IllegalMove`."""
        events = self._push(move)
        self._notify()
        return events

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        """Play a `Drop` and settle its choices.

        Each takes the highest point card on offer; among equals the larger set, then the first.
        """
        events = self._push(Drop(card, rotation, column))
        while self._state.wanted:
            events += self._push(self._default_choice())
        self._notify()
        return events

    def undo(self) -> Move:
        """Take back the last move, which may be one `Pop` or `Take`, and return it."""
        if not self._steps:
            raise IllegalMove("there is no move to undo")
        move = self._steps[-1].move
        self._go_to(len(self._steps) - 1)
        return move

    def redo(self) -> tuple[Event, ...]:
        """Play the move that was last undone. Any new move forgets the undone ones."""
        if not self._undone:
            raise IllegalMove("there is no move to redo")
        events = self._undone[-1].events
        self._go_to(len(self._steps) + 1)
        return events

    def preview(self, move: Move) -> tuple[Event, ...]:
        """The events that a player can foresee: up to the first choice, and with no draw."""
        move = legal.checked(self._setup, self._state, move, self._options())
        _, events = resolve(self._blind_setup(), self._state, move)
        return tuple(
            TokenWon(None) if isinstance(event, TokenWon) else event
            for event in events
            if not isinstance(event, (CardDrawn, Refilled))
        )

    def _options(self) -> list[Move]:
        if self._legal is None:
            self._legal = legal.legal_moves(self._setup, self._state)
        return self._legal

    def _blind_setup(self) -> Setup:
        if self._blind is None:
            self._blind = replace(self._setup, deal=blinded(self._setup.deal, self._state))
        return self._blind

    def _push(self, move: Move) -> tuple[Event, ...]:
        move = legal.checked(self._setup, self._state, move, self._options())
        after, events = resolve(self._setup, self._state, move)
        self._steps.append(Step(self._state, move, events, after))
        self._undone.clear()
        self._show(after)
        return events

    def _default_choice(self) -> Move:
        wanted, board = self._state.wanted, dict(zip(COLORS, self.board, strict=True))
        if isinstance(wanted, TakeWanted):
            return Take(max(COLORS, key=lambda color: board[color][wanted.column]))
        assert isinstance(wanted, PopWanted)
        best = max(wanted.sets, key=lambda s: (board[s.color][self.rules._column(s.size)], s.size))
        return Pop(best.color, best.cells[0])

    def _go_to(self, moves: int) -> None:
        """Undo or redo until this many moves are played."""
        while len(self._steps) > moves:
            self._undone.append(self._steps.pop())
            self._show(self._undone[-1].before)
        while len(self._steps) < moves:
            self._steps.append(self._undone.pop())
            self._show(self._steps[-1].after)
        self._notify()

    def _notify(self) -> None:
        if self._watchers:
            with ExitStack() as stack:  # if one raises, the others still hear
                for watcher in reversed(self._watchers):
                    stack.callback(watcher)

    # Copies

    def copy(self) -> "Game":
        """An independent game that no table shows."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__getstate__()
        return twin

    def imagine(self, rng: Rng | int | None = None) -> "Game":
        """A copy with no seed and nothing to redo, whose unseen cards and tokens are reshuffled."""
        if rng is None or not hasattr(rng, "shuffle"):
            rng = np.random.default_rng(None if rng is None else integer("rng", rng, 0))
        twin = self.copy()
        twin._setup = replace(self._setup, deal=imagined(self._setup.deal, self._state, rng))  # type: ignore[arg-type]
        twin._seed, twin._undone, twin._blind = None, [], None
        return twin

    def _at(self, moves: int) -> "Game":
        """A copy as it was after this many moves."""
        twin = self.copy()
        twin._go_to(moves)
        return twin

    def __getstate__(self) -> dict[str, Any]:
        own = {"_steps": list(self._steps), "_undone": list(self._undone), "_watchers": []}
        return self.__dict__ | own

    # Saving

    def to_dict(self) -> dict[str, Any]:
        """The game as plain JSON values, with its whole deal."""
        return saved.to_dict(self)

    @classmethod
    def from_dict(cls, data: object) -> "Game":
        return saved.from_dict(cls, data)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game as JSON. If that fails, an older file stays whole."""
        saved.write(path, saved.to_text(self))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        return saved.read(cls, path)

    def share_code(self) -> str:
        """One word that holds the game without its players' names. `Game(code)` opens it."""
        return share.encode(self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._setup, self.moves) == (other._setup, other.moves)

    def __repr__(self) -> str:
        when = "over" if self.over else f"turn {self.turn} of {self.turns}"
        return f"<Game players={self.players}, seed={self.seed}, {when}, scores={self.scores}>"

    def _repr_svg_(self) -> str:
        return svg.game_picture(self)


def game_of(given: object) -> Game:
    """A table stands for its game."""
    game = getattr(given, "game", given)
    if not isinstance(game, Game):
        raise TypeError(f"this needs a Game or a PloppWidget, not a {type(given).__name__}")
    return game


def _name(name: object) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(f"a name must be text, not {shown(name)}")
    if len(name) > MAX_NAME:
        raise ValueError(f"a name has at most {MAX_NAME} characters, not {len(name)}")
    name = " ".join(name.split())
    if any(ord(c) < 32 or 0xD800 <= ord(c) <= 0xDFFF or c in "\ufffe\uffff" for c in name):
        raise ValueError(f"the name {shown(name)} holds a character that cannot be shown")
    return name or None
