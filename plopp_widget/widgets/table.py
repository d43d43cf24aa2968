"""`PloppWidget`: the table, as a notebook sees it. requests.py answers its page."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import traitlets as t

from ..bots.roster import BUILT_IN, bot_name
from ..coach.puzzles import Puzzle
from ..engine.cards import ROTATIONS
from ..engine.events import Event
from ..engine.history import Step
from ..engine.moves import Cell, IllegalMove, Move
from ..engine.position import Position, players_of
from ..engine.record import wound_to
from ..game import Game, change, record_of
from ..pictures.games import game_picture
from ..table import requests
from ..table.sitting import Seating, Sitting, seated, seats_needed
from ..table.snapshot import snapshot, to_json
from .base import PageWidget, Whole, static

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

T = TypeVar("T")
_GAME_OPTIONS = "players", "seed", "advanced", "solo", "rules", "start", "names"


class PopRow(NamedTuple):
    turn: int
    player: int
    color: str
    cells: tuple[Cell, ...]
    size: int
    points: int
    link: int


class PloppWidget(PageWidget):
    """A table to play at: `PloppWidget(players=2, seed=7, bots={1: "greedy"})`.

    It takes the arguments of `Game`, or else a `Game`, a `Puzzle` or a share code. `bots` maps
    seats to built-in bots' names or to functions. Clicked and scripted moves mix freely.
    """

    _esm, _css = static("table.js"), static("table.css")
    _section = "table"
    _page_may_set = ("speed", "language", "selected_card", "rotation", "_paused")

    runways = t.Tuple(read_only=True, help="Each player's rows of text, from the top.")
    cards = t.Tuple(read_only=True, help="The face-up cards as text, or None for an empty slot.")
    board = t.Tuple(read_only=True, help="The values of the point cards, a row for each colour.")
    tokens = t.Tuple(read_only=True, help="The colours that each player holds.")
    stars = t.Tuple(read_only=True)
    scores = t.Tuple(read_only=True, help="As if the game ended now.")
    pops = t.Tuple(read_only=True, help="Named tuples with the fields of `Game.pops`.")
    current = t.Int(read_only=True)
    turn = t.Int(read_only=True)
    over = t.Bool(read_only=True)

    selected_card = Whole(0, min=0, max=2).tag(sync=True)
    rotation = Whole(0).tag(sync=True)
    _paused = t.Bool(False).tag(sync=True)

    def __init__(
        self,
        game: Game | Puzzle | str | int | None = None,
        *,
        bots: Seating | None = None,
        **more: Any,
    ) -> None:
        options = {name: more.pop(name) for name in _GAME_OPTIONS if name in more}
        if isinstance(game, Game | Puzzle) and options:
            raise TypeError(f"a {type(game).__name__} brings its own {', '.join(options)}")
        if isinstance(game, Puzzle):
            if bots:
                raise TypeError("a puzzle is for a person, so it takes no bots")
            sitting = Sitting(game.game(), puzzle=game)
        elif isinstance(game, Game):
            sitting = seated(game, bots)
        else:
            if game is None and bots is not None and not {"players", "names"} & set(options):
                start = options.get("start")
                given = players_of(start) if isinstance(start, Position) else None
                options["players"] = given or seats_needed(bots)
            sitting = seated(Game(**options) if game is None else Game(game, **options), bots)
        self._sitting, self._previous = sitting, list[Sitting]()
        self._known_bots = BUILT_IN | {bot_name(bot): bot for bot in sitting.bots.values()}
        self._revision = self._epoch = self._count = 0
        self._last_step: Step | None = None
        self._views: set[str] | None = None  # empty once the last one has gone
        super().__init__(**more)
        self._sit(sitting)

    @t.validate("rotation")
    def _check_rotation(self, proposal: Any) -> int:
        if proposal.value not in ROTATIONS:
            raise t.TraitError(f"rotation must be 0, 90, 180 or 270, not {proposal.value}")
        return int(proposal.value)

    @property
    def game(self) -> Game:
        """The game on the table. Its moves show at once, but wake no bot."""
        return self._sitting.game

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a move and let the bots answer. Returns the events of this move."""
        self._sitting.expect_person()
        return self._answered(lambda: self.game.play(move))

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        """`Game.drop`, and then the bots answer."""
        self._sitting.expect_person()
        return self._answered(lambda: self.game.drop(card, rotation, column))

    def step(self) -> tuple[Event, ...]:
        """Let the bot whose turn it is make one move."""
        if not self._sitting.bot_to_move:
            raise IllegalMove("the game is over" if self.game.over else "a person is to move")
        self._sitting.bot_moves()
        return self.game.steps[-1].events

    def undo(self) -> None:
        """Go back to a person's last decision. Among bots alone, go back one move and pause."""
        if (number := self._sitting.last_decision()) is None:
            raise IllegalMove("there is no move to undo")
        self._paused = self._sitting.bots_alone
        change(self.game, lambda record: wound_to(record, number))

    def redo(self) -> None:
        """Play again what `undo` took back."""
        number = self._sitting.next_decision()
        self._answered(lambda: change(self.game, lambda record: wound_to(record, number)))

    def pops_table(self) -> "pd.DataFrame":
        """A row for each pop so far."""
        import pandas as pd

        frame = pd.DataFrame(list(self.pops), columns=PopRow._fields)
        frame.insert(2, "name", [self.game.names[pop.player] for pop in self.pops])
        return frame

    def plot_scores(self, ax: "Axes | None" = None) -> "Axes":
        """Scores by turn, with pops and chains marked."""
        from ..experiments.plots import plot_scores

        return plot_scores(self.game, ax)

    def _answered(self, action: Callable[[], T]) -> T:
        revision = self._revision
        try:
            return action()
        finally:  # an observer may have raised, after the move was made
            if self._revision != revision:
                self._wake_bots()

    def _wake_bots(self) -> None:
        sitting = self._sitting
        if sitting.bot_to_move and not sitting.bots_alone:
            while sitting.bot_to_move:
                self._answered(sitting.bot_moves)

    def _sit(self, sitting: Sitting) -> None:
        self._leave()
        self._sitting, self._last_step, self._count = sitting, None, len(sitting.game.steps)
        self._epoch += 1
        change(sitting.game, lambda record: replace(record, bots=sitting.labels or record.bots))
        self._leave = sitting.game.subscribe(lambda _: self._refresh())
        self._answered(self._refresh)

    def _leave(self) -> None:
        """Replaced by the end of the subscription."""

    def _refresh(self) -> None:
        game, steps = self.game, self.game.steps
        if self._last_step and steps[self._count - 1 : self._count] != (self._last_step,):
            self._epoch += 1  # moves were taken back, so the page must not animate from there
            self._sitting.verdicts.clear()
        self._count, self._last_step = len(steps), steps[-1] if steps else None
        self._revision += 1
        values = {
            "runways": tuple(runway.rows for runway in game.runways),
            "cards": tuple(card and str(card) for card in game.cards),
            "tokens": tuple(tuple(map(str, held)) for held in game.tokens),
            "pops": tuple(
                PopRow(p.turn, p.player, str(p.color), p.cells, p.size, p.points, p.link)
                for p in game.pops
            ),
        }
        with self.hold_sync():
            self._error = ""
            self._draw()  # first, so that an observer that raises cannot hold it back
            with self.hold_trait_notifications():
                for name in ("board", "stars", "scores", "current", "turn", "over", *values):
                    self.set_trait(name, values[name] if name in values else getattr(game, name))

    def _draw(self) -> None:
        if self._views != set():
            own = {
                "revision": self._revision,
                "epoch": self._epoch,
                "bots": list(self._known_bots),
                "canReturn": bool(self._previous),
                "retry": self._sitting.retry,
            }
            self._view = to_json(snapshot(self._sitting) | own)

    def _answer(self, message: Mapping[str, Any]) -> dict[str, Any] | None:
        return requests.answer(self, message)

    def _still(self) -> tuple[str, str]:
        self._views = self._views or None  # it is being displayed again
        self._draw()
        rows = "\n".join(map("   ".join, zip(*self.runways, strict=True)))
        puzzle = None if self.game.moves else self._sitting.puzzle
        return puzzle._repr_svg_() if puzzle else game_picture(record_of(self.game)), rows

    def close(self) -> None:
        if hasattr(self, "_sitting"):  # the arguments may have been refused
            self._leave()
        super().close()

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "PloppWidget", 1)
