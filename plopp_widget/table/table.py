"""`Table`: the state of one table, and the operations on it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, NamedTuple, TypeVar

from ..bots.asking import move_by
from ..bots.expert.compatibility import check_expert, mark_notice_shown
from ..bots.registry import Bot, compile_in_background
from ..engine.checks import flag, integer
from ..engine.events import Event
from ..engine.moves import IllegalMove, Move
from ..engine.record import Record, wound_to
from ..game import Game, change, from_record, record_of
from ..locales import Phrase, default_language, known_language, say, translated
from ..puzzles.puzzle import Puzzle
from .notices import missing_bot_notices, seat_notices, weak_expert_notices
from .recent_games import RecentGames
from .seating import (
    BotRegistry,
    BotsBySeat,
    SeatedGame,
    carry_over_bots,
    seat_first_game,
    seat_retry,
)

T = TypeVar("T")

# Some hosts handle a page's messages on a second thread while a cell runs. All tables share one
# lock: tables that share a game are called back for each other's moves, so they could deadlock
# if each had its own.
LOCK = RLock()

MAX_ANIMATED_STEPS = 30


class Snapshot(NamedTuple):
    """One state of the table's game. `protocol.View` explains `revision` and `epoch`."""

    seated: SeatedGame
    record: Record
    revision: int
    epoch: int


class Table:
    """A game with its bots, its settings and its recent games. It takes `PloppWidget`'s arguments.

    `dispatch.answer` carries out a page's requests, and `view.view_of` returns what a page draws.
    """

    def __init__(
        self,
        game: Game | Puzzle | str | int | None = None,
        *,
        bots: BotsBySeat | None = None,
        expert: Bot | None = None,
        allow_hints: bool = True,
        allow_undo: bool = True,
        language: str | None = None,
        **options: Any,
    ) -> None:
        # What the table allows at most. A game may allow less.
        self.permissions = flag("allow_hints", allow_hints), flag("allow_undo", allow_undo)
        self.language = default_language() if language is None else known_language(language)
        self.registry = BotRegistry(expert)
        self.recent = RecentGames(allow_undo)
        self.seated = seat_first_game(self.registry, game, bots, **options)
        self.seated.restrict(*self.permissions)
        self.first_rules = self.game.rules
        if not self.seated.puzzle:
            check_expert(expert, self.game)
        self.paused = False
        self.notices: tuple[Phrase, ...] = missing_bot_notices(self.seated)
        self._shown_notices: set[str] = set()  # in English
        self._has_page = False
        self._snapshot = Snapshot(self.seated, record_of(self.game), 1, 1)
        self._listener: Callable[[], object] | None = None
        self._published: object = None
        self._unsubscribe: Callable[[], None] = lambda: None
        # Making a table must not change a user's own `Game`, so a bot that is to move in one
        # waits until the table is shown or used.
        self._bots_on_hold = isinstance(game, Game) and self.seated.bot_to_move
        if not self._bots_on_hold:
            self.run_bots()

    @property
    def game(self) -> Game:
        return self.seated.game

    @property
    def allow_hints(self) -> bool:
        return self.seated.allow_hints

    @property
    def allow_undo(self) -> bool:
        return self.seated.allow_undo or self.seated.is_analysis

    @property
    def latest_non_puzzle(self) -> SeatedGame | None:
        """The game whose rules, seats and names a new game takes over."""
        return self.recent.latest_non_puzzle if self.seated.puzzle else self.seated.original

    @property
    def can_review(self) -> bool:
        return self.allow_hints or self.seated.original.game.over

    def first_animated(self) -> int:
        """The number of the first move in the turn in which a person last moved, within a limit."""
        steps, first = self.game.steps, self.seated.last_decision() or self.seated.first_move
        while (
            0 < first < len(steps) and steps[first - 1].before.played == steps[first].before.played
        ):
            first -= 1
        return max(first, len(steps) - MAX_ANIMATED_STEPS)

    # Publishing changes

    def now(self) -> Snapshot:
        """The current snapshot.

        The revision is found by comparing the game with the last snapshot. A counter that each
        move raised would miss a move if an interrupt came between the two.
        """
        with LOCK:
            old, record = self._snapshot, record_of(self.game)
            same_game, old_steps = old.seated is self.seated, old.record.steps
            if not same_game or old.record is not record:
                continues = same_game and record.steps[: len(old_steps)] == old_steps
                if same_game and not continues:  # moves were taken back
                    self.seated.analyses.clear()
                epoch = old.epoch if continues else old.epoch + 1
                self._snapshot = Snapshot(self.seated, record, old.revision + 1, epoch)
                self._bots_on_hold &= self.seated.bot_to_move
            return self._snapshot

    def set_listener(self, listener: Callable[[], object] | None) -> None:
        """Call `listener()` now, and whenever the view has changed. None removes the listener."""
        self._listener, self._published = listener, None
        self._subscribe_to_game()
        self.publish()

    def publish(self) -> None:
        """Call the listener if the view has changed since its last call."""
        with LOCK:
            state = self.now().revision, self.language, self.paused, self.notices
            if self._listener and state != self._published:
                self._listener()
                self._published = state

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """Publish the block's changes, even if it raises.

        The caller takes the lock. An interrupt can skip the end of a generator such as this one,
        which would then hold the lock for good.
        """
        try:
            yield
        finally:
            self.publish()

    def _subscribe_to_game(self) -> None:
        """Publish the moves that are made directly on the `Game`, too."""
        self._unsubscribe()
        if self._listener:
            self._unsubscribe = self.game.subscribe(lambda _: self.publish())

    # Playing

    def play(self, move: Move) -> tuple[Event, ...]:
        return self._persons_move(lambda: self.game.play(move))

    def drop(self, card: int, rotation: int, column: int) -> tuple[Event, ...]:
        return self._persons_move(lambda: self.game.drop(card, rotation, column))

    def step(self) -> tuple[Event, ...]:
        """Let the bot whose turn it is make one move."""
        with LOCK, self.publishing():
            while self.seated.bot_to_move:
                if events := self._move_bots(once=True):
                    return events
            raise IllegalMove(say("moves.over" if self.game.over else "problem.person_to_move"))

    def run_bots(self) -> None:
        """Let the bots move until it is a person's turn. If only bots play, use `step` instead."""
        with LOCK, self.publishing():
            self._bots_on_hold = False
            while self.seated.bot_to_move and not self.seated.bots_only:
                self._move_bots(once=False)

    def prepare_bots(self) -> None:
        """Start to compile what the bots need, while the player thinks."""
        for bot in self.seated.bots.values():
            compile_in_background(bot, self.game)

    def page_opened(self) -> None:
        """A page has begun to show the table. A bot that was waiting for this now moves."""
        self._has_page = True
        self._notify_of_weak_expert(weak_expert_notices(self.seated))
        if self._bots_on_hold:
            self.run_bots()

    def undo(self) -> None:
        """Go back to before a person's last move. If only bots play, undo one move and pause."""
        with LOCK, self.publishing():
            self.require_undo()
            if (number := self.seated.last_decision()) is None:
                raise IllegalMove(say("moves.no_undo"))
            self.paused |= self.seated.bots_only
            self._go_to_move(number)

    def redo(self) -> None:
        """Play again what the last undo took back."""
        self.require_undo()
        self._with_bot_replies(lambda: self._go_to_move(self.seated.next_decision()))

    def restart(self) -> None:
        """Go back to the start of the game or puzzle, or to the move that a retry began with."""
        self.require_undo()
        self._with_bot_replies(lambda: self._go_to_move(self.seated.first_move))

    def require_undo(self) -> None:
        if not self.allow_undo:
            raise IllegalMove(say("problem.no_undo"))

    def _persons_move(self, make_move: Callable[[], T]) -> T:
        with LOCK:
            if self._bots_on_hold:
                self.run_bots()
            if self.seated.bot_to_move:
                raise IllegalMove(say("problem.bot_to_move"))
            return self._with_bot_replies(make_move)

    def _with_bot_replies(self, action: Callable[[], T]) -> T:
        """Return `action()`, and let the bots move if it has changed the game."""
        with LOCK, self.publishing():
            revision = self.now().revision
            try:
                return action()
            finally:  # the move stands even if one of the game's subscribers has raised
                if self.now().revision != revision:
                    self.run_bots()

    def _move_bots(self, once: bool) -> tuple[Event, ...]:
        """Let the bots move in a copy of the game, and then apply all their moves at once.

        Returns the events of the last move. If the game was changed while the bots were thinking,
        their moves are discarded and no events are returned.
        """
        game, bots, labels = self.game, self.seated.bots, self.seated.labels
        before = record_of(game)
        copy = from_record(before)
        try:
            move_by(bots[copy.current], copy, labels[copy.current])
            while not once and not copy.over and copy.current in bots:
                move_by(bots[copy.current], copy, labels[copy.current])
        finally:  # if a bot fails, the moves before its own stand
            after = record_of(copy)
            applied = change(game, lambda now: after if now is before else now) is after
        return after.steps[-1].events if applied else ()

    def _go_to_move(self, number: int) -> None:
        change(self.game, lambda record: wound_to(record, number))

    # Switching games

    def switch_to(self, seated: SeatedGame, *notices: Phrase) -> None:
        """Put another game on the table, and move the current one to the recent games."""

        def switch() -> None:
            weak_experts = weak_expert_notices(seated)  # this may raise, so it comes first
            seated.restrict(*self.permissions)
            list_notices = self.recent.switch(self.seated, seated)
            self.paused &= seated.outside_analysis is self.seated.outside_analysis
            self.seated = seated
            self.notices = notices + list_notices + missing_bot_notices(seated)
            self._subscribe_to_game()
            if not seated.puzzle and self.registry.must_replace_expert(seated.game):
                self.notify_once(say("notice.expert_replaced"))
            self._notify_of_weak_expert(weak_experts)
            self.publish()  # show the new game before its bots start to think

        self._with_bot_replies(switch)

    def switch_to_copy(self, game: Game) -> None:
        """Switch to a copy of the game, in which a person is to move against the current bots."""
        seated = self.registry.seat_record(record_of(game), carry_over_bots(self.seated, game))
        self.switch_to(seated, *seat_notices(seated))

    def retry(self, number: int) -> None:
        """Try the move with this number again, in a copy. `back` returns to the original game."""
        if self.seated.puzzle or not self.game.over:
            self.require_undo()
        number = integer("number", number, 0, len(self.game.steps) - 1)
        self.switch_to(seat_retry(self.seated, number))

    # Notices

    def notify_once(self, *notices: Phrase) -> None:
        """Show the notices, unless this method has shown each of them before."""
        texts = {translated(notice, "en") for notice in notices}
        if not texts <= self._shown_notices:
            self._shown_notices |= texts
            self.notices += tuple(notice for notice in notices if notice not in self.notices)

    def _notify_of_weak_expert(self, notices: tuple[Phrase, ...]) -> None:
        """On a page, the notices replace the Python warning that the expert would give."""
        if self._has_page and notices:
            self.notify_once(*notices)
            mark_notice_shown(self.game)
