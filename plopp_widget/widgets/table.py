"""`PloppWidget`: a `Table` in a notebook. It turns the table into traits and carries messages."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import traitlets as t

from ..bots.registry import Bot
from ..engine.cards import ROTATIONS
from ..engine.events import Event
from ..engine.moves import Cell, Move
from ..formats.spreadsheet import as_text
from ..game import Game, from_record
from ..locales import Text
from ..pictures.games import game_picture
from ..puzzles.puzzle import Puzzle, puzzle_picture
from ..table.dispatch import answer
from ..table.seating import Seating
from ..table.snapshot import to_json
from ..table.table import LOCK, Table
from ..table.view import view_of, words_for
from .base import PageWidget, Whole, static

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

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
    `expert` is a trained expert, which coaches and takes the seat of "expert".
    `allow_hints=False` and `allow_undo=False` make a fair game.
    """

    _esm, _css = static("table.js"), static("table.css")
    _page_may_set = ("speed", "language", "selected_card", "rotation")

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

    def __init__(
        self,
        game: Game | Puzzle | str | int | None = None,
        *,
        bots: Seating | None = None,
        expert: Bot | None = None,
        allow_hints: bool = True,
        allow_undo: bool = True,
        **more: Any,
    ) -> None:
        options = {name: more.pop(name) for name in _GAME_OPTIONS if name in more}
        self._table = Table(
            game,
            bots=bots,
            expert=expert,
            allow_hints=allow_hints,
            allow_undo=allow_undo,
            **options,
        )
        self._views: set[str] | None = None  # empty once the last one has gone
        super().__init__(**more)
        self._table.watch(self._show)

    @t.validate("rotation")
    def _check_rotation(self, proposal: Any) -> int:
        if proposal.value not in ROTATIONS:
            raise t.TraitError(f"rotation must be 0, 90, 180 or 270, not {proposal.value}")
        return int(proposal.value)

    @property
    def game(self) -> Game:
        """The game on the table. Its moves show at once, but wake no bot."""
        return self._table.game

    @property
    def allow_hints(self) -> bool:
        return self._table.allow_hints

    @property
    def allow_undo(self) -> bool:
        return self._table.allow_undo

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a move and let the bots answer. Returns the events of this move."""
        return self._table.play(move)

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        """`Game.drop`, and then the bots answer."""
        return self._table.drop(card, rotation, column)

    def step(self) -> tuple[Event, ...]:
        """Let the bot whose turn it is make one move."""
        return self._table.step()

    def undo(self) -> None:
        """Go back to a person's last decision. Among bots alone, go back one move and pause."""
        self._table.undo()

    def redo(self) -> None:
        """Play again what `undo` took back."""
        self._table.redo()

    def pops_table(self) -> "pd.DataFrame":
        """A row for each pop so far."""
        import pandas as pd

        names = self._labelled().names
        frame = pd.DataFrame(list(self.pops), columns=PopRow._fields)
        frame.insert(2, "name", [as_text(names[pop.player]) for pop in self.pops])
        return frame

    def plot_scores(self, ax: "Axes | None" = None) -> "Axes":
        """Scores by turn, with pops and chains marked."""
        from ..experiments.plots import plot_scores

        return plot_scores(self._labelled(), ax)

    def _labelled(self) -> Game:
        return from_record(self._table.sitting.labelled)

    # From the table to the page and to observers

    def _show(self) -> None:
        try:
            self._draw()  # first, so that an observer that raises cannot hold it back
            self._update_traits()
        except KeyboardInterrupt:  # it may have come between setting the view and sending it
            self._draw()
            self.send_state("_view")
            self._update_traits()
            raise

    def _draw(self) -> None:
        if self._views != set():  # a table that no page shows need not be drawn
            self.language = self._table.language
            self._view = to_json(view_of(self._table))

    def _update_traits(self) -> None:
        """All change in one step, before any observer hears. traitlets' own way to do that,
        `hold_trait_notifications`, can stay switched on for good after an interrupt."""
        new = _traits_of(self.game.copy())
        old = {name: getattr(self, name) for name in new}
        self._trait_values.update(new)
        for name in new:
            if new[name] != old[name]:
                self._notify_trait(name, old[name], new[name])

    def _page_words(self) -> dict[str, Text]:
        return words_for(self.language)

    @t.observe("language")
    def _translate(self, _: object = None) -> None:
        self._words = self._page_words()
        if self._table.language != self.language:
            self._table.language = self.language
            self._table.report()

    def _still(self) -> tuple[str, str]:
        self._views = self._views or None  # it is being displayed again
        self._draw()
        sitting, rows = self._table.sitting, zip(*self.runways, strict=True)
        text = "\n".join(map("   ".join, rows))
        if sitting.puzzle and not self.game.steps:
            return puzzle_picture(sitting.puzzle, self.language), text
        return game_picture(sitting.labelled, self.language), text

    # From the page to the table

    def _receive(self, _: object, message: object, buffers: object = ()) -> None:
        with LOCK:
            if isinstance(message, Mapping) and message.get("do") in ("hello", "bye"):
                views, sender = self._views or set(), {str(message.get("from"))}
                self._views = views | sender if message["do"] == "hello" else views - sender
                self._draw()
            reply = answer(self._table, message)
            if reply["stale"]:
                self.send_state("_view")
            self.send(json.loads(to_json(reply)))

    def close(self) -> None:
        if hasattr(self, "_table"):  # the arguments may have been refused
            self._table.watch(None)
        super().close()

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "PloppWidget", 1)


def _traits_of(game: Game) -> dict[str, object]:
    return {
        "board": game.board,
        "stars": game.stars,
        "scores": game.scores,
        "current": game.current,
        "turn": game.turn,
        "over": game.over,
        "runways": tuple(runway.rows for runway in game.runways),
        "cards": tuple(card and str(card) for card in game.cards),
        "tokens": tuple(tuple(map(str, held)) for held in game.tokens),
        "pops": tuple(
            PopRow(p.turn, p.player, str(p.color), p.cells, p.size, p.points, p.link)
            for p in game.pops
        ),
    }
