"""`PloppWidget`: a `Table` in a notebook. It passes messages on, and shows the game as traits."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

import traitlets as t

from ..bots.registry import Bot
from ..engine.cards import ROTATIONS
from ..engine.checks import integer
from ..engine.events import Event
from ..engine.moves import Cell, Move
from ..engine.position import Position
from ..engine.rules import Rules
from ..extras import explain_in_browser
from ..formats.spreadsheet import as_text
from ..game import Game, from_record
from ..locales import Text, say
from ..pictures.games import game_picture
from ..puzzles.puzzle import Puzzle, puzzle_picture
from ..table.dispatch import answer
from ..table.notices import stand_ins
from ..table.protocol import to_json
from ..table.seating import BotsBySeat
from ..table.table import LOCK, Table
from ..table.view import view_of, words_for
from .base import PageWidget, Whole, static

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


class PopRow(NamedTuple):
    """A `PopRecord` made of plain values, for the trait `pops`."""

    turn: int
    player: int
    color: str
    cells: tuple[Cell, ...]
    size: int
    points: int
    link: int


class GameTrait(t.TraitType):  # type: ignore[type-arg]
    """A read-only trait whose value is kept in the widget's dict `_game_values`.

    One assignment to that dict changes all these traits, so no observer sees half a move. The
    usual way, `hold_trait_notifications`, can stay switched on for good after an interrupt.
    """

    read_only = True

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj._game_values.get(self.name, self.default_value)  # noqa: SLF001


class PloppWidget(PageWidget):
    """A table at which you play Plopp in a notebook, alone or against people and bots.

    ``PloppWidget(bots={1: "greedy"})`` as the last line of a cell seats you opposite a bot. You
    can click your moves or make them from Python, and mix the two freely. Seats, cards and columns
    count from 0 in Python, and from 1 on the screen.

    Args:
        game: What to play: a `Game`, a `Puzzle`, a share code, or the number of players for a new
            game. By default, the arguments from ``players`` to ``names`` describe a new game. A
            `Game` is shared with the table, so moves made on either show on both. Making the table
            does not change that game: it keeps its names, and a bot whose turn it is waits until
            the table is shown or used. A code or link from a table's menu also brings its names,
            its bots and its fair settings.
        players: The number of players, from 1 to 4. By default it is the number that ``start`` or
            ``names`` is for. Without those, the last bot has the last seat, or you play alone.
        bots: The bots, as a dict by seat, or as a list with ``None`` for each person. A bot is
            ``"random"``, ``"novice"``, ``"greedy"``, ``"skilled"``, ``"expert"``, a level
            such as ``get_bot("expert", skill=0.43)``, or a function ``bot(game, rng)`` that
            returns a move. By default, the bots that a saved game names take their seats again.
            If all seats have bots, the game plays itself on the screen, where it can be paused
            and stepped.
        seed: The number that decides how the piles are shuffled. By default one is drawn.
        advanced: Whether to play the advanced variant. By default, you do not.
        solo: The level of a solo game: ``"easy"``, ``"medium"`` or ``"hard"``.
        rules: The `Rules`, if they are not the standard ones. **New game** keeps them, and lets
            the players change ``diagonals``, ``pop_together`` and ``face_up``.
        start: The `Position` to start from.
        names: The players' names, one for each seat. ``None`` gives a seat its default name.
        expert: An expert from `train_expert` or `load_expert`. It gives the hints, and plays
            wherever the bot ``"expert"`` is seated. The levels in **New game** use it too. In a
            later game that it was not trained for, the built-in expert takes its place.
        allow_hints: If false, the table has no hints and no position editor, and the review opens
            only when the game is over.
        allow_undo: If false, the table refuses undo and redo, restarting a puzzle, and trying a
            move again before the game is over. It also refuses to open an earlier state of a deal
            that has been played at it. ``table.game.undo()`` still works.
        **traits: Initial values for ``speed``, ``language``, ``selected_card``, ``rotation``,
            ``layout`` and ``tooltip``.

    The attributes below are traits, so you can ``observe`` them and link them to other widgets.
    Those from ``runways`` to ``over`` are read-only, and they change together. They are as in
    `Game`, but made only of tuples, text and numbers.

    Attributes:
        runways: Each player's runway, as rows of text from the top.
        cards: The face-up cards as text, with ``None`` for an empty slot.
        board: The values of the point cards, with a row for each colour.
        tokens: The colours of the tokens that each player holds.
        stars: Each player's number of stars.
        scores: Each player's score, as if the game ended now.
        pops: A named tuple for each pop so far, with the fields of `PopRecord`.
        current: The player who is to move.
        turn: The number of the turn, from 1.
        over: Whether the game has ended.
        selected_card: The slot of the card that is selected on the screen, from 0.
        rotation: The selected card's rotation: 0, 90, 180 or 270.
        speed: The speed of the animations, from 0 to 10. 1 is normal, and 0 turns them off, as
            does the system's setting for reduced motion.
        language: ``"en"`` or ``"de"``. `set_language` chooses the default.
        layout: As for any widget. In a cell, a table takes from 240 to 920 pixels of width, and
            below 640 it is laid out for a phone. A button gives it the whole screen.
        tooltip: As for any widget.

    The methods `play` and `drop` make a person's move, and `step` makes a bot's. `undo` and `redo`
    do what the buttons do. `pops_table` and `plot_scores` sum up the game, and `close` frees the
    table. The property `game` is the `Game` on the table.

    Raises:
        TypeError: If an argument is unknown or of the wrong type, if ``game`` is a whole game and
            an option for a new one is given too, or if a puzzle is given bots.
        ValueError: If a value is not allowed, such as a bot in a seat that does not exist, or an
            ``expert`` that was trained for other rules.
        traitlets.TraitError: If the value of a trait is not allowed.

    Example:
        >>> table = PloppWidget(seed=7, bots={1: "greedy"}, names=["Ada", None])
        >>> table.observe(lambda change: print("Scores:", change.new), "scores")
        >>> events = table.drop(card=0, rotation=90, column=2)
        Scores: (1, 0)
        Scores: (1, 4)
        >>> table.turn, table.game.names
        (2, ('Ada', 'Greedy bot'))
    """

    _esm, _css = static("table.js"), static("table.css")
    _page_may_set = ("speed", "language", "selected_card", "rotation")

    runways = GameTrait(())
    cards = GameTrait(())
    board = GameTrait(())
    tokens = GameTrait(())
    stars = GameTrait(())
    scores = GameTrait(())
    pops = GameTrait(())
    current = GameTrait(0)
    turn = GameTrait(0)
    over = GameTrait(False)

    selected_card = Whole(0).tag(sync=True)
    rotation = Whole(0).tag(sync=True)

    def __init__(
        self,
        game: Game | Puzzle | str | int | None = None,
        *,
        players: int | None = None,
        bots: BotsBySeat | None = None,
        seed: int | None = None,
        advanced: bool | None = None,
        solo: str | None = None,
        rules: Rules | None = None,
        start: Position | None = None,
        names: Sequence[str | None] | None = None,
        expert: Bot | None = None,
        allow_hints: bool = True,
        allow_undo: bool = True,
        **traits: Any,
    ) -> None:
        self._game_values: dict[str, object] = {}
        options: dict[str, Any] = {
            "players": players,
            "seed": seed,
            "advanced": advanced,
            "solo": solo,
            "rules": rules,
            "start": start,
            "names": names,
        }
        self._table = Table(
            game,
            bots=bots,
            expert=expert,
            allow_hints=allow_hints,
            allow_undo=allow_undo,
            **{name: value for name, value in options.items() if value is not None},
        )
        # The ids of the pages that show the table. None means that a page is expected to open.
        self._pages: set[str] | None = None
        super().__init__(**traits)
        self._table.set_listener(self._table_changed)

    @t.validate("selected_card")
    def _check_selected_card(self, proposal: Any) -> int:
        try:
            return integer("selected_card", proposal.value, 0, len(self.game.cards) - 1)
        except ValueError as error:
            raise t.TraitError(*error.args) from None

    @t.validate("rotation")
    def _check_rotation(self, proposal: Any) -> int:
        if proposal.value not in ROTATIONS:
            raise t.TraitError(say("checks.rotation", value=proposal.value))
        return int(proposal.value)

    @property
    def game(self) -> Game:
        """The `Game` on the table.

        Moves that you make directly on it show at once, but no bot replies to them. Starting or
        opening another game on the screen replaces it with another object. During an analysis or a
        second try it is a copy, until you go back.
        """
        return self._table.game

    @property
    def allow_hints(self) -> bool:
        """Whether the table offers hints, the position editor and a review in mid-game.

        It is also false while a fair game from **New game** or from a link is on the table.
        """
        return self._table.allow_hints

    @property
    def allow_undo(self) -> bool:
        """Whether the table lets players take moves back.

        It is also false while a fair game from **New game** or from a link is on the table.
        """
        return self._table.allow_undo

    def play(self, move: Move) -> tuple[Event, ...]:
        """Make a person's move, and return once the bots have replied.

        Args:
            move: One of ``table.game.legal_moves()``.

        Returns:
            The events of this move, without those of the bots' moves.

        Raises:
            IllegalMove: If the rules forbid the move, or if a bot is to move.
            BotError: If a bot fails. The moves before its own stand.

        Example:
            >>> table = PloppWidget(seed=7, bots={1: "greedy"})
            >>> table.play(Drop(card=0, rotation=90, column=2))
            (Dropped(...), CardDrawn(...))
            >>> table.turn, table.current
            (2, 0)
        """
        return self._table.play(move)

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        """Drop a card for a person, and return once the bots have replied.

        Any choices that the drop leads to are made for you, as in `Game.drop`.

        Args:
            card: The card's slot, from 0. The standard game has the slots 0, 1 and 2.
            rotation: How far to turn it clockwise: 0, 90, 180 or 270 degrees.
            column: The column of the turned card's left edge, from 0.

        Returns:
            The events of the drop and its choices, without those of the bots' moves.

        Raises:
            IllegalMove: If the rules forbid the drop, or if a bot is to move.
            BotError: If a bot fails. The moves before its own stand.

        Example:
            >>> table = PloppWidget(seed=7)
            >>> events = table.drop(0, 90, 2)
            >>> table.runways[0]
            ('..B..', '..Y..', '..R..', '..W..')
        """
        return self._table.drop(card, rotation, column)

    def step(self) -> tuple[Event, ...]:
        """Let the bot whose turn it is make one move.

        Returns:
            The events of that move.

        Raises:
            IllegalMove: If a person is to move, or if the game is over.
            BotError: If the bot fails.

        Example:
            >>> table = PloppWidget(seed=7, bots=["greedy", "random"])
            >>> events = table.step()
            >>> len(table.game.moves)
            1
        """
        return self._table.step()

    def undo(self) -> None:
        """Take back a person's last move, and the bots' replies to it.

        If only bots play, take back one move and pause the game.

        Raises:
            IllegalMove: If there is no such move, or if ``allow_undo`` is false.

        Example:
            >>> table = PloppWidget(seed=7, bots={1: "greedy"})
            >>> events = table.drop(0, 90, 2)
            >>> table.undo()
            >>> table.game.moves
            ()
        """
        self._table.undo()

    def redo(self) -> None:
        """Play again what the last `undo` took back.

        Raises:
            IllegalMove: If there is nothing to redo, or if ``allow_undo`` is false.

        Example:
            >>> table = PloppWidget(seed=7, bots={1: "greedy"})
            >>> events = table.drop(0, 90, 2)
            >>> table.undo()
            >>> table.redo()
            >>> table.scores
            (1, 4)
        """
        self._table.redo()

    @explain_in_browser
    def pops_table(self) -> pd.DataFrame:
        """List the pops of the game so far.

        Returns:
            A pandas table with a row for each pop. It has the fields of `PopRecord` as columns
            (``turn``, ``player``, ``color``, ``cells``, ``size``, ``points`` and ``link``), and the
            player's ``name``. A name that a spreadsheet would take for a formula gets an
            apostrophe in front.

        Example:
            >>> table = PloppWidget(seed=7, bots={1: "greedy"})
            >>> events = table.drop(0, 90, 2)
            >>> table.pops_table()[["turn", "name", "size", "points"]]
               turn        name  size  points
            0     1  Greedy bot     3       4
        """
        import pandas as pd

        names = self._game_with_bot_names().names
        frame = pd.DataFrame(list(self.pops), columns=PopRow._fields)
        frame.insert(2, "name", [as_text(names[pop.player]) for pop in self.pops])
        return frame

    @explain_in_browser
    def plot_scores(self, ax: Axes | None = None) -> Axes:
        """Plot each player's score by turn, with the pops and the chains marked.

        Args:
            ax: The matplotlib axes to draw on. By default a new figure is made.

        Returns:
            The axes with the plot.

        Example:
            >>> table = PloppWidget(seed=7, bots={1: "greedy"})
            >>> events = table.drop(0, 90, 2)
            >>> table.plot_scores()
            <Axes: ...>
        """
        from ..experiments.plots import plot_scores

        return plot_scores(self._game_with_bot_names(), ax)

    def close(self) -> None:
        """Remove the table from every page, and stop following its game.

        Like any widget, a table otherwise lives as long as the kernel.

        Example:
            >>> table = PloppWidget(seed=7)
            >>> table.close()
            >>> events = table.game.drop(0, 90, 2)
            >>> table.game.turn, table.turn
            (2, 1)
        """
        if hasattr(self, "_table"):  # `__del__` calls this even if `__init__` has raised
            self._table.set_listener(None)
        super().close()

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "PloppWidget", 1)

    def _game_with_bot_names(self) -> Game:
        """The game with a name for each seat, and a mark on those of stand-ins."""
        from ..experiments.stand_ins import marked

        seated = self._table.seated
        record, labels = seated.labelled_record, stand_ins(seated)
        seats = [seat for seat in seated.bots if seated.labels[seat] in labels]
        return from_record(replace(record, names=tuple(marked(from_record(record).names, seats))))

    # From the table to the page and to observers

    def _table_changed(self) -> None:
        try:
            self._update_view()  # first, so that the page is right even if an observer raises
            self._update_game_traits()
        except KeyboardInterrupt:
            self._update_view()
            self.send_state("_view")  # the interrupt may have come between setting and sending it
            self._update_game_traits()
            raise

    def _update_view(self) -> None:
        if self._pages is None or self._pages:  # no view is needed once the last page has closed
            self.language = self._table.language
            self._view = to_json(view_of(self._table))

    def _update_game_traits(self) -> None:
        new = _game_values(self.game.copy())
        old = {name: getattr(self, name) for name in new}
        self._game_values = new
        if self.selected_card >= len(self.cards):  # the new game has fewer face-up cards
            self.selected_card = 0
        for name in new:
            if new[name] != old[name]:
                change = t.Bunch(name=name, old=old[name], new=new[name], owner=self, type="change")
                self.notify_change(change)

    def _page_words(self) -> dict[str, Text]:
        return words_for(self.language)

    @t.observe("language")
    def _apply_language(self, _: object = None) -> None:
        self._words = self._page_words()
        if self._table.language != self.language:
            self._table.language = self.language
            self._table.publish()

    def _still(self) -> tuple[str, str]:
        self._pages = self._pages or None  # the table is being displayed, so a page will open
        self._update_view()
        seated, rows = self._table.seated, zip(*self.runways, strict=True)
        text = "\n".join(map("   ".join, rows))
        if seated.puzzle and not self.game.steps:
            return puzzle_picture(seated.puzzle, self.language), text
        return game_picture(seated.labelled_record, self.language), text

    # From the page to the table

    def _receive(self, _: object, message: object, buffers: object = ()) -> None:
        with LOCK:
            if isinstance(message, Mapping) and message.get("do") in ("hello", "bye"):
                pages, sender = self._pages or set(), {str(message.get("from"))}
                self._pages = pages | sender if message["do"] == "hello" else pages - sender
                self._update_view()
            reply = answer(self._table, message)
            if reply["stale"]:  # the sender has an old view
                self.send_state("_view")
            self.send(json.loads(to_json(reply)))


def _game_values(game: Game) -> dict[str, object]:
    """The value of each `GameTrait`."""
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
