"""`Table`: one table's state, and all that can be done to it. It knows no widget and no page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from ..bots.asking import move_by
from ..bots.expert.compatibility import check_expert, mark_told
from ..bots.registry import Bot
from ..engine.checks import flag, integer
from ..engine.events import Event
from ..engine.moves import IllegalMove, Move
from ..engine.record import Record, wound_to
from ..game import Game, change, from_record, record_of
from ..locales import Phrase, default_language, known_language, say
from ..puzzles.puzzle import Puzzle
from .notices import absent_bots, stand_ins, who_sits_where
from .seating import Bench, Seating, first_sitting, opponents_in, puzzle_sitting, retry_sitting
from .shelf import Shelf
from .sitting import Sitting

T = TypeVar("T")

# Some hosts answer the page on a second thread while a cell runs. Tables can share a game, and
# then hear of each other's moves, so with a lock each they could wait for each other for ever.
LOCK = RLock()


class Moment(NamedTuple):
    """A state of the table's game, with the numbers by which a page knows it."""

    sitting: Sitting
    record: Record
    revision: int
    epoch: int


class Table:
    """It takes the arguments of `PloppWidget`. `answering.answer` brings it a page's requests,
    and `view.view_of` tells what that page draws."""

    def __init__(
        self,
        game: Game | Puzzle | str | int | None = None,
        *,
        bots: Seating | None = None,
        expert: Bot | None = None,
        allow_hints: bool = True,
        allow_undo: bool = True,
        language: str | None = None,
        **options: Any,
    ) -> None:
        self.allow_hints = flag("allow_hints", allow_hints)
        self.allow_undo = flag("allow_undo", allow_undo)
        self.language = default_language() if language is None else known_language(language)
        self.expert, self.bench, self.shelf = expert, Bench(expert), Shelf(self.allow_undo)
        self.sitting = first_sitting(self.bench, game, bots, **options)
        if not self.sitting.puzzle:
            check_expert(expert, self.game)
        self.paused = False
        self.notices: tuple[Phrase, ...] = absent_bots(self.sitting)
        self._on_a_page = False  # until then, a warning tells of a weakened expert
        self._told: set[str] = set()
        self._moment = Moment(self.sitting, record_of(self.game), 1, 1)
        self._watcher: Callable[[], object] | None = None
        self._unsubscribe: Callable[[], None] = lambda: None
        self._reported: object = None
        # Merely seating a caller's game must not change it.
        self._bots_wait = isinstance(game, Game) and self.sitting.bot_to_move
        if not self._bots_wait:
            self.wake_bots()

    @property
    def game(self) -> Game:
        return self.sitting.game

    @property
    def can_review(self) -> bool:
        return self.allow_hints or (self.sitting.origin or self.sitting).game.over

    # Following the game

    def now(self) -> Moment:
        """Read off the game itself, so that no interrupt can leave the two apart."""
        with LOCK:
            old, record = self._moment, record_of(self.game)
            if old.sitting is not self.sitting or old.record is not record:
                made = old.record.steps
                goes_on = old.sitting is self.sitting and record.steps[: len(made)] == made
                if not goes_on and old.sitting is self.sitting:
                    self.sitting.notes.clear()
                epoch = old.epoch + (not goes_on)
                self._moment = Moment(self.sitting, record, old.revision + 1, epoch)
                self._bots_wait &= self.sitting.bot_to_move
            return self._moment

    def watch(self, watcher: Callable[[], object] | None) -> None:
        """Have `watcher()` called now, and whenever the view has changed. None ends that."""
        self._watcher, self._reported = watcher, None
        self._follow_game()
        self.report()

    def report(self) -> None:
        with LOCK:
            shown = self.now().revision, self.language, self.paused, self.notices
            if self._watcher and shown != self._reported:
                self._watcher()
                self._reported = shown

    @contextmanager
    def changing(self) -> Iterator[None]:
        """However the block ends, the watcher hears of what it changed."""
        try:
            yield
        finally:
            self.report()

    def _follow_game(self) -> None:
        self._unsubscribe()
        if self._watcher:
            self._unsubscribe = self.game.subscribe(lambda _: self.report())

    # Playing

    def play(self, move: Move) -> tuple[Event, ...]:
        return self._persons_move(lambda: self.game.play(move))

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        return self._persons_move(lambda: self.game.drop(card, rotation, column))

    def step(self) -> tuple[Event, ...]:
        """Let the bot whose turn it is make one move."""
        with LOCK, self.changing():
            while self.sitting.bot_to_move:
                if events := self._let_bots_move(once=True):
                    return events
            raise IllegalMove(say("moves.over" if self.game.over else "problem.person_to_move"))

    def wake_bots(self) -> None:
        """Let bots move until a person is to. Bots alone move only by `step`."""
        with LOCK, self.changing():
            self._bots_wait = False
            while self.sitting.bot_to_move and not self.sitting.bots_alone:
                self._let_bots_move(once=False)

    def greet(self) -> None:
        """A page has begun to show the table."""
        self._on_a_page = True
        self._tell_of(stand_ins(self.sitting))
        self._begin()

    def _begin(self) -> None:
        """The table is shown or used, so bots that waited for that may move."""
        if self._bots_wait:
            self.wake_bots()

    def undo(self) -> None:
        """Go back to a person's last decision. Among bots alone, go back one move and pause."""
        with LOCK, self.changing():
            self.require_undo()
            if (number := self.sitting.last_decision()) is None:
                raise IllegalMove(say("moves.no_undo"))
            self.paused = self.sitting.bots_alone
            self._wind_to(number)

    def redo(self) -> None:
        self.require_undo()
        self._then_bots(lambda: self._wind_to(self.sitting.next_decision()))

    def restart(self) -> None:
        self.require_undo()
        self._then_bots(lambda: self._wind_to(self.sitting.first_move))

    def require_undo(self) -> None:
        if not self.allow_undo:
            raise IllegalMove(say("problem.no_undo"))

    def _persons_move(self, make: Callable[[], T]) -> T:
        with LOCK:
            self._begin()
            if self.sitting.bot_to_move:
                raise IllegalMove(say("problem.bot_to_move"))
            return self._then_bots(make)

    def _then_bots(self, action: Callable[[], T]) -> T:
        with LOCK, self.changing():
            revision = self.now().revision
            try:
                return action()
            finally:  # a subscriber may have raised, after the move was made
                if self.now().revision != revision:
                    self.wake_bots()

    def _let_bots_move(self, once: bool) -> tuple[Event, ...]:
        """The events of the last move, or none if the game has changed under the bots."""
        game, bots, labels = self.game, self.sitting.bots, self.sitting.labels
        seen = record_of(game)
        trial = from_record(seen)
        try:
            move_by(bots[trial.current], trial, labels[trial.current])
            while not once and not trial.over and trial.current in bots:
                move_by(bots[trial.current], trial, labels[trial.current])
        finally:  # the moves before a failure stand
            made = record_of(trial)
            fresh = change(game, lambda now: made if now is seen else now) is made
        return made.steps[-1].events if fresh else ()

    def _wind_to(self, moves: int) -> None:
        change(self.game, lambda record: wound_to(record, moves))

    # Other games

    def seat(self, sitting: Sitting, *notices: Phrase) -> None:
        """Put another game on the table. The one that was there goes to the shelf."""

        def swap() -> None:
            weakened = stand_ins(sitting)  # it refuses a trained expert that does not fit
            self.shelf.swap(self.sitting, sitting)
            self.sitting, self.paused = sitting, False
            self.notices = notices + absent_bots(sitting)
            self._follow_game()
            self._tell_of(weakened)
            self.report()

        self._then_bots(swap)

    def seat_game(self, game: Game) -> None:
        """A copy of the game, with a person to move, against the table's bots if they fit."""
        sitting = self.bench.own(record_of(game), opponents_in(game, self.sitting))
        self.seat(sitting, *who_sits_where(sitting))

    def seat_puzzle(self, puzzle: Puzzle) -> None:
        self.seat(puzzle_sitting(puzzle))

    def seat_retry(self, number: int) -> None:
        """Let a person try a move again, in a copy. The request `back` leads to the original."""
        if self.sitting.puzzle or not self.game.over:
            self.require_undo()
        number = integer("number", number, 0, len(self.game.steps) - 1)
        self.seat(retry_sitting(self.sitting, number))

    # Telling the player

    def notify(self, notice: Phrase) -> None:
        """Show this, unless the table has shown one with the same key before."""
        if notice.key not in self._told:
            self._told.add(notice.key)
            self.notices += (notice,)

    def _tell_of(self, stand_ins: list[Phrase]) -> None:
        if self._on_a_page and stand_ins:
            self.notify(stand_ins[0])
            mark_told(self.game)
