"""`RoomTable`: a `Table` whose seats belong to guests, and whose moves are stored."""

from collections.abc import Mapping
from dataclasses import replace

from ..engine.moves import Move
from ..game import change, from_record, record_of
from ..table.protocol import View
from ..table.table import MAX_ANIMATED_STEPS, Snapshot, Table
from ..table.view import view_of
from .store import Guest, Seat, Store, StoredGame


class RoomTable(Table):
    """One game of a room. It allows no hints and no undo, and its bots move in another process."""

    def __init__(self, stored: StoredGame, store: Store, guests: Mapping[int, Guest]) -> None:
        self.id, self.kind, self.challenge = stored.id, stored.kind, stored.challenge
        self.status, self.seats = stored.status, stored.seats
        self._store, self._guests = store, guests
        self._view: View | None = None
        super().__init__(from_record(stored.record), allow_hints=False, allow_undo=False)
        self.update_players()

    @property
    def running(self) -> bool:
        return self.status == "running"

    @property
    def guest_ids(self) -> list[int]:
        return [seat.guest for seat in self.seats if seat.guest is not None]

    @property
    def bot_to_move(self) -> str | None:
        """The label of the bot whose turn it is."""
        return self.seats[self.game.current].bot if self.running else None

    def seat_of(self, guest: Guest) -> int:
        return [seat.guest for seat in self.seats].index(guest.id)

    def full_view(self) -> View:
        """The unfiltered view, which holds the seed. Only `views.table_view` may pass it on."""
        if not self._view or self._view["count"] != len(self.game.steps):
            self._view = view_of(self)
        return self._view

    # Changes

    def play_for_bot(self, move: Move) -> None:
        self.game.play(move)
        self.save_last_move()

    def save_last_move(self) -> None:
        *earlier, step = self.game.steps
        self._store.add_move(self.id, len(earlier), step.move, self.seats[step.player].bot)
        if self.game.over:
            self.status = "finished"
            self._store.save_status(self.id, self.status)

    def stop(self) -> None:
        """End the game where it stands, if it is still running."""
        if self.running:
            self.status = "stopped"
            self._store.save_status(self.id, self.status)

    def set_seat(self, number: int, seat: Seat) -> None:
        self.seats[number] = seat
        self._store.save_seats(self.id, self.seats)
        self.update_players()

    def update_players(self) -> None:
        """Give the game the names and the bots' labels. A bot in a guest's seat has no name."""
        labels = tuple(seat.bot for seat in self.seats)
        names = tuple(
            None if bot or guest is None else self._guests[guest].name for guest, bot in self.seats
        )
        change(self.game, lambda record: replace(record, names=names, bots=labels))
        self.seated = self.registry.seat_game(self.game, labels)
        self.seated.id = f"room table {self.id}"
        self.seated.restrict(*self.permissions)
        self._view = None

    # What differs from other tables

    def now(self) -> Snapshot:
        """The number of moves is the revision, so that it outlasts a restart of the room."""
        return Snapshot(self.seated, record_of(self.game), len(self.game.steps), epoch=self.id)

    def first_animated(self) -> int:
        """The first move of the last round, so that each player is told what the others did."""
        steps, played = self.game.steps, record_of(self.game).state.played
        in_round = sum(step.before.played >= played - self.game.players for step in steps)
        return len(steps) - min(in_round, MAX_ANIMATED_STEPS)

    def run_bots(self) -> None:
        """Do nothing: `Hub` asks a bot's process for each move, so that no other table waits."""

    def prepare_bots(self) -> None:
        """Do nothing: a bot's process compiles what it needs."""
