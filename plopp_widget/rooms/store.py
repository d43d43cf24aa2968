"""The room's SQLite file. docs/protocol.md describes its format."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ..engine.moves import Move
from ..engine.record import Record, played
from ..formats import saved
from ..formats.files import writable
from ..formats.notation import parse_move
from ..locales import say

ROOM_FILE, ROOM_LOCK = "room.sqlite", "room.lock"
FORMAT = 1
LEFT = "left"  # the token of a guest who has left the room. No browser has it.
_APPLICATION_ID = int.from_bytes(b"Plop")
_SCHEMA = (
    "room (guest_key TEXT, host_key TEXT, projector_key TEXT, port INTEGER, locked INTEGER,"
    " challenge INTEGER)",
    "guests (id INTEGER PRIMARY KEY, name TEXT, token TEXT)",
    "games (id INTEGER PRIMARY KEY, kind TEXT, challenge INTEGER, status TEXT, start TEXT)",
    "seats (game INTEGER, seat INTEGER, guest INTEGER, bot TEXT, PRIMARY KEY (game, seat))",
    "moves (game INTEGER, number INTEGER, move TEXT, bot TEXT, PRIMARY KEY (game, number))",
)
# People type the guests' key, so it has no capitals and no characters that look alike.
_KEY_LETTERS, _KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 10

Kind = Literal["table", "practice", "challenge"]  # a guest starts a practice game against a bot
Status = Literal["running", "finished", "stopped"]


@dataclass
class Settings:
    guest_key: str
    host_key: str
    projector_key: str
    port: int | None  # the port on which the room was last open
    locked: bool  # whether new guests are refused
    challenge: int | None  # the number of the challenge that is running


@dataclass
class Guest:
    id: int
    name: str | None  # None once the guest has been removed
    token: str | None  # of the guest's browser, or `LEFT`. If None, any may take over the name.


class Seat(NamedTuple):
    """Who sits in a seat. With both, the bot plays in the guest's place."""

    guest: int | None = None
    bot: str | None = None


@dataclass
class StoredGame:
    id: int
    kind: Kind
    challenge: int | None
    status: Status
    record: Record
    seats: list[Seat]
    movers: list[str | None] = field(default_factory=list)  # for each move, the bot that made it


class Store:
    """Reads and writes the file. Every write must be inside `transaction`.

    It uses SQLite's default journal. Unlike WAL, that works on a network drive, and notices when
    the file is moved or deleted.
    """

    def __init__(self, folder: Path, create: bool = False) -> None:
        """Raises OSError if the file cannot be used, and ValueError if it is not a room's."""
        self.path = folder / ROOM_FILE
        if create:
            writable(self.path)
            self.path.touch(mode=0o600)  # it holds names and keys
        self.path.stat()  # raises if the file is missing, where SQLite would create one
        with self.reporting_errors("room.cannot_write" if create else "room.cannot_read"):
            self._db = sqlite3.connect(self.path, timeout=1, isolation_level=None)
            try:
                self._db.execute("PRAGMA secure_delete = ON")  # a deleted name is overwritten
                if create and not self.path.stat().st_size:
                    self._create_tables()
                self._check_format()
                if create:
                    self.try_writing()
            except BaseException:
                self._db.close()
                raise

    def _create_tables(self) -> None:
        guest_key = "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))
        keys = guest_key, secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        with self.transaction():
            for table in _SCHEMA:
                self._db.execute(f"CREATE TABLE {table}")
            self._db.execute("INSERT INTO room VALUES (?, ?, ?, NULL, 0, NULL)", keys)
            self._db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _check_format(self) -> None:
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise ValueError(say("room.not_a_room", file=str(self.path)))
        if self._value("PRAGMA user_version") > FORMAT:
            raise ValueError(say("room.newer", file=str(self.path)))

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def reporting_errors(self, key: str) -> Iterator[None]:
        """Turn an error of SQLite's into an OSError, with this text, that names the file."""
        try:
            yield
        except sqlite3.Error as error:
            raise OSError(say(key, file=str(self.path), cause=str(error))) from None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """After the block, all of its writes are on the disk. If it raises, none is."""
        with self._db:
            self._db.execute("BEGIN")
            yield

    def try_writing(self) -> None:
        self._db.execute(f"PRAGMA user_version = {FORMAT}")

    # Reading

    def _value(self, query: str) -> int:
        return int(self._db.execute(query).fetchone()[0] or 0)

    def settings(self) -> Settings:
        return Settings(*self._db.execute("SELECT * FROM room").fetchone())

    def guests(self) -> list[Guest]:
        return [Guest(*row) for row in self._db.execute("SELECT * FROM guests ORDER BY id")]

    def last_game_id(self) -> int:
        return self._value("SELECT max(id) FROM games")

    def finished_ids(self) -> list[int]:
        query = "SELECT id FROM games WHERE status = 'finished' ORDER BY id"
        return [id for (id,) in self._db.execute(query)]

    def has_finished_game(self, guest: int) -> bool:
        query = (
            "SELECT 1 FROM seats JOIN games ON game = id WHERE guest = ? AND status = 'finished'"
        )
        return self._db.execute(query, [guest]).fetchone() is not None

    def current_ids(self) -> list[int]:
        """The running games, each guest's latest, the latest challenge, and the last ten tables."""
        query = """
            SELECT id FROM games
            WHERE status = 'running' OR challenge = (SELECT max(challenge) FROM games)
            UNION
            SELECT max(game) FROM seats JOIN guests ON guest = guests.id
            WHERE name IS NOT NULL GROUP BY guest
            UNION
            SELECT id FROM (SELECT id FROM games WHERE kind = 'table' ORDER BY id DESC LIMIT 10)
            ORDER BY 1"""
        return [id for (id,) in self._db.execute(query)]

    def game(self, id: int) -> StoredGame:
        select = self._db.execute
        _, kind, challenge, status, start = select(
            "SELECT * FROM games WHERE id = ?", [id]
        ).fetchone()
        seats = select("SELECT guest, bot FROM seats WHERE game = ? ORDER BY seat", [id]).fetchall()
        moves = select(
            "SELECT move, bot FROM moves WHERE game = ? ORDER BY number", [id]
        ).fetchall()
        record = saved.from_dict(json.loads(start))
        for move, _ in moves:
            record = played(record, parse_move(move))
        movers = [bot for _, bot in moves]
        return StoredGame(id, kind, challenge, status, record, list(map(Seat._make, seats)), movers)

    # Writing

    def save_settings(self, settings: Settings) -> None:
        values = settings.port, settings.locked, settings.challenge
        self._db.execute("UPDATE room SET port = ?, locked = ?, challenge = ?", values)

    def save_guest(self, guest: Guest) -> None:
        self._db.execute("REPLACE INTO guests VALUES (?, ?, ?)", astuple(guest))

    def add_game(self, game: StoredGame) -> None:
        start = json.dumps(saved.to_dict(game.record), separators=(",", ":"))
        row = game.id, game.kind, game.challenge, game.status, start
        self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", row)
        self.save_seats(game.id, game.seats)

    def save_seats(self, game: int, seats: Iterable[Seat]) -> None:
        rows = [(game, number, *seat) for number, seat in enumerate(seats)]
        self._db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?)", rows)

    def save_status(self, game: int, status: Status) -> None:
        self._db.execute("UPDATE games SET status = ? WHERE id = ?", [status, game])

    def add_move(self, game: int, number: int, move: Move, bot: str | None) -> None:
        self._db.execute("INSERT INTO moves VALUES (?, ?, ?, ?)", [game, number, str(move), bot])
