"""`RoomState`: the guests and the tables of a room, and the operations on them.

An operation that is refused raises ValueError or TypeError before it changes anything. Any other
changes the state and writes to the store, so it must run inside the store's transaction.
"""

import secrets
from collections.abc import Container, Sequence
from random import SystemRandom

from ..bots.registry import BUILT_IN
from ..engine.record import Record, new_record, wound_to
from ..engine.rules import Rules
from ..game import record_of
from ..locales import say
from .names import checked_guest_name, is_same_name
from .store import LEFT, Guest, Kind, Seat, Store, StoredGame
from .table import RoomTable

MAX_GUESTS = 400
# `Game` draws 32-bit seeds. A guest could try all of those against the cards seen so far.
_SEED_BITS = 63


def deal(
    players: int, rules: Rules, advanced: bool, solo: str | None = None, seed: int | None = None
) -> Record:
    seed = secrets.randbits(_SEED_BITS) if seed is None else seed
    return new_record(players, seed=seed, advanced=advanced, solo=solo, rules=rules)


class RoomState:
    """A room in memory, with only its current tables. Older games stay in the store."""

    def __init__(self, store: Store, rules: Rules, connected: Container[str | None]) -> None:
        """`rules` are those of new games, and `connected` has the tokens of the open pages."""
        self.store, self.rules, self._connected = store, rules, connected
        self.settings = store.settings()
        self._all_guests = {guest.id: guest for guest in store.guests()}
        self.guests = {id: guest for id, guest in self._all_guests.items() if guest.name}
        self._by_token = {guest.token: guest for guest in self.guests.values() if guest.token}
        self.tables: dict[int, RoomTable] = {}
        self._latest: dict[int, RoomTable] = {}  # by the guest's id
        self.waiting: Guest | None = None  # who has asked for an opponent
        for id in store.current_ids():
            self._add_table(store.game(id))

    # Guests

    def guest_with(self, token: str) -> Guest | None:
        return self._by_token.get(token)

    def is_present(self, guest: Guest) -> bool:
        return guest.token in self._connected

    def join(self, token: str, typed_name: object) -> None:
        """Add a guest, or give this browser a name that has been freed for another device."""
        if token in self._by_token:  # a second tab, or a request that was sent again
            return
        name = checked_guest_name(typed_name)
        guest = next((g for g in self.guests.values() if is_same_name(g.name, name)), None)
        if guest and guest.token:
            raise ValueError(say("room.name_taken", name=guest.name))
        if not guest:
            if self.settings.locked:
                raise ValueError(say("room.locked"))
            if len(self.guests) >= MAX_GUESTS:
                raise ValueError(say("room.full", most=MAX_GUESTS))
            guest = Guest(len(self._all_guests) + 1, name, None)
            self.guests[guest.id] = self._all_guests[guest.id] = guest
        guest.token, self._by_token[token] = token, guest
        self.store.save_guest(guest)
        self.enter_challenge(guest)

    def release(self, guest: Guest) -> None:
        """Forget the guest's browser. The next browser to give this name gets their seat."""
        self._by_token.pop(guest.token or "", None)
        guest.token = None
        self.store.save_guest(guest)
        self.stop_waiting(guest)

    def leave(self, guest: Guest) -> None:
        """Free the guest's browser. If finished games bear their name, it stays taken."""
        self.check_free([guest])
        if not self.store.has_finished_game(guest.id):
            return self.remove(guest)
        if table := self.running_table(guest):
            table.stop()
        self.release(guest)
        guest.token = LEFT
        self.store.save_guest(guest)

    def remove(self, guest: Guest, bot: str = "greedy") -> None:
        """Delete the guest's name. If others play at their table, the bot takes their seat."""
        table = self.running_table(guest)
        guest.name = None
        self.release(guest)
        del self.guests[guest.id]
        if table and any(id in self.guests for id in table.guest_ids):
            number = table.seat_of(guest)
            table.set_seat(number, Seat(guest.id, table.seats[number].bot or bot))
        elif table:
            self.stop_table(table)
        for each in self.tables.values():
            if guest.id in each.guest_ids:
                each.update_players()

    def set_locked(self, locked: bool) -> None:
        self.settings.locked = locked
        self.store.save_settings(self.settings)

    # Tables

    def latest_table(self, guest: Guest) -> RoomTable | None:
        return self._latest.get(guest.id)

    def running_table(self, guest: Guest) -> RoomTable | None:
        table = self.latest_table(guest)
        return table if table and table.running else None

    def check_free(self, guests: Sequence[Guest]) -> None:
        """Raise unless the guests can begin a game. A running practice game is no obstacle."""
        self._check_no_challenge()
        for index, guest in enumerate(guests):
            if guest in guests[:index]:
                raise ValueError(say("room.two_seats", name=guest.name))
            if (table := self.running_table(guest)) and table.kind != "practice":
                raise ValueError(say("room.still_playing", name=guest.name, table=table.id))

    def open_table(self, kind: Kind, record: Record, seats: Sequence[Seat]) -> None:
        """Begin a game, and stop any that its guests are playing."""
        for guest in (self.guests[seat.guest] for seat in seats if seat.guest):
            self.stop_waiting(guest)
            if earlier := self.latest_table(guest):
                earlier.stop()
        challenge = self.settings.challenge if kind == "challenge" else None
        id = self.store.last_game_id() + 1
        stored = StoredGame(id, kind, challenge, "running", record, list(seats))
        self.store.add_game(stored)
        self._add_table(stored)

    def _add_table(self, stored: StoredGame) -> None:
        table = self.tables[stored.id] = RoomTable(stored, self.store, self._all_guests)
        self._latest |= dict.fromkeys(table.guest_ids, table)

    def forget_old_tables(self) -> None:
        self.tables = {id: self.tables[id] for id in self.store.current_ids()}

    def pair(
        self, guests: Sequence[Guest], size: int, bot: str, rules: Rules, advanced: bool
    ) -> None:
        """Spread the guests evenly and at random over tables of this size. The bot fills gaps."""
        self.check_free(guests)
        shuffle, count = SystemRandom().shuffle, -(-len(guests) // size)
        records = [deal(size, rules, advanced) for _ in range(count)]
        people = [Seat(guest.id) for guest in guests]
        shuffle(people)
        for index, record in enumerate(records):
            seats = people[index::count]
            seats += [Seat(bot=bot)] * (size - len(seats))
            shuffle(seats)
            self.open_table("table", record, seats)

    def find_opponent(self, guest: Guest) -> None:
        """Seat the guest with the one who is waiting, or else let them wait."""
        self.check_free([guest])
        if (other := self.waiting) and other is not guest and self.is_present(other):
            self.pair([other, guest], 2, "greedy", self.rules, advanced=False)
        else:
            self.waiting = guest

    def stop_waiting(self, guest: Guest) -> None:
        if self.waiting is guest:
            self.waiting = None

    def stop_table(self, table: RoomTable) -> None:
        """Stop a game, which may be the last that kept a challenge running."""
        table.stop()
        self.end_challenge_if_done()

    # The challenge

    @property
    def last_challenge(self) -> int:
        """The number of the latest challenge, or 0."""
        return max((table.challenge or 0 for table in self.tables.values()), default=0)

    def challenge_tables(self) -> list[RoomTable]:
        """The games of the latest challenge, the bots' first."""
        number = self.last_challenge
        return [table for table in self.tables.values() if table.challenge == number]

    def _check_no_challenge(self) -> None:
        if self.settings.challenge:
            raise ValueError(say("room.challenge_running"))

    def start_challenge(self, record: Record) -> None:
        """Stop all running games, and give this deal to every bot and to all who are present."""
        self._check_no_challenge()
        for table in self.tables.values():
            if table.kind != "challenge":  # the bots finish an earlier challenge
                table.stop()
        self.waiting, self.settings.challenge = None, self.last_challenge + 1
        self.store.save_settings(self.settings)
        for bot in BUILT_IN:
            self.open_table("challenge", record, [Seat(bot=bot)])
        for guest in filter(self.is_present, self.guests.values()):
            self.open_table("challenge", record, [Seat(guest.id)])

    def enter_challenge(self, guest: Guest) -> None:
        """If a challenge is running and the guest has no game in it, give them one."""
        running, latest = self.settings.challenge, self.latest_table(guest)
        if running and not (latest and latest.challenge == running):
            record = wound_to(record_of(self.challenge_tables()[0].game), 0)
            self.open_table("challenge", record, [Seat(guest.id)])

    def end_challenge_if_done(self) -> None:
        """End the challenge once a guest has finished it, and no other is still playing."""
        if self.settings.challenge:
            statuses = {table.status for table in self.challenge_tables() if table.guest_ids}
            if "finished" in statuses and "running" not in statuses:
                self.end_challenge()

    def end_challenge(self) -> None:
        """Stop the guests' unfinished games. The bots play on."""
        for table in self.challenge_tables():
            if table.guest_ids:
                table.stop()
        self.settings.challenge = None
        self.store.save_settings(self.settings)

    def may_reveal(self, table: RoomTable) -> bool:
        """Whether nobody can gain from knowing this table's deal any more."""
        in_running_challenge = table.challenge and table.challenge == self.settings.challenge
        return table.status == "finished" and not in_running_challenge
