"""`open_room` and `Room`: hosting a room from a notebook, a script or `plopp host`."""

from __future__ import annotations

import atexit
import os
import pickle
import time
from pathlib import Path
from subprocess import PIPE
from typing import TYPE_CHECKING, Self

from ..engine.checks import integer, shown
from ..engine.rules import STANDARD, Rules
from ..formats.files import PathLike, as_path
from ..game import Game
from ..locales import default_language, say
from ..processes import kill_process_tree, program_for, start_python
from ..table.rule_choices import other_changes
from . import room_process
from .invitation import ALL_NETWORKS, announce, invitation
from .web import LOOPBACK, checked_port

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_FOLDER = "plopp-room"

_rooms: dict[Path, Room] = {}  # the latest that was opened in each folder


def open_room(
    *,
    host: str = ALL_NETWORKS,
    port: int | None = None,
    folder: PathLike = DEFAULT_FOLDER,
    rules: Rules = STANDARD,
) -> Room:
    """Let people play on their own phones and tablets, and show the link and a QR code for them.

    By default, **the room listens on the local network**. Use it only in one that you trust, and
    not on Binder or the open internet. It runs in the background until you close it or Python
    ends. On the host's page, to which it shows a link, you pair guests or start a challenge.

    The folder holds the whole room. Open it again, even after a crash, and the same link brings
    everyone back to their seat. To delete the guests' names, close the room and delete its folder.

    Args:
        host: The IPv4 address to listen on. The default means every network that this computer is
            in, and ``"127.0.0.1"`` means this computer alone.
        port: The port, or 0 for any free one. The default is the first free one from 8700. In
            both cases, a room that has been open before gets its last port again if that is free.
        folder: Where the room is kept. Give each class its own. If this Python already has a room
            open there, that is closed first.
        rules: The rules of new games. The host's page can add house rules to them.

    Returns:
        The open room.

    Raises:
        OSError: If the folder cannot be written, another program has the room open, or the
            address or the port cannot be used.
        ValueError: If the folder holds a file that is not a room of this release, or the rules
            allow no game for two.

    Example:
        >>> room = open_room(host="127.0.0.1", port=0, folder="room")
        Guests join at http://127.0.0.1:...
        >>> len(room.games)
        0
        >>> room.close()
    """
    if not isinstance(host, str):
        raise TypeError(say("checks.instance", name="host", kind="str", value=shown(host)))
    port = None if port is None else checked_port(integer("port", port))
    Game(2, seed=0, rules=rules)  # raises if the deck is too short
    path = as_path(folder).resolve()
    if path in _rooms:
        _rooms[path].close()
    language = default_language()
    return Room(room_process.Options(host.strip(), port, path, rules, language, os.getpid()))


class Room:
    """A room in which guests play on their own devices. ``open_room`` opens one.

    It closes at the end of a ``with`` block.

    Attributes:
        url: The link with which guests join.
        host_url: The link to the host's page. Whoever has it controls the room.

    Example:
        >>> with open_room(host="127.0.0.1", port=0, folder="room") as room:
        ...     print(room.url.startswith("http://127.0.0.1:"))
        Guests join at ...
        True
    """

    def __init__(self, options: room_process.Options) -> None:
        self._folder = options.folder
        self._process = start_python(program_for(room_process.__name__), stdin=PIPE, stdout=PIPE)
        try:
            opened = self._start(options)
            invited = invitation(opened.address, opened.port, opened.guest_key)
            own_address = LOOPBACK if opened.address == ALL_NETWORKS else opened.address
            page = f"http://{own_address}:{opened.port}/{opened.guest_key}/host.html"
            self.url, self.host_url = invited["url"], f"{page}#{opened.host_key}"
            announce(invited, self.host_url, _remarks(opened, options))
        except BaseException:  # the caller gets no room that it could close
            self.close()
            raise
        atexit.register(self.close)
        _rooms[self._folder] = self

    def _start(self, options: room_process.Options) -> room_process.Opened:
        assert self._process.stdin and self._process.stdout
        with self._process.stdin as stdin:
            pickle.dump(options, stdin)
        with self._process.stdout as stdout:
            try:
                result: room_process.Opened | Exception = pickle.load(stdout)
            except EOFError:
                raise RuntimeError(say("room.process_ended")) from None
        if isinstance(result, Exception):
            raise result
        return result

    @property
    def games(self) -> pd.DataFrame:
        """The games that have been finished so far, with a row for each game and player.

        It is read anew each time, also after the room is closed. A game that is still running, or
        was stopped before its end, is not in it. The plots take it as they take a table from
        ``simulate``, and ``replay`` opens a row as a game for ``review``. These columns are new or
        differ from ``simulate``'s:

        - ``game``: the table's number on the host's page
        - ``name``: the guest's name, or the bot's. A name that a spreadsheet would take for a
          formula has an apostrophe in front, and a removed guest is ``removed guest 7``.
        - ``bot``: who made the moves. It is ``person``, a bot's name, or ``person and greedy`` if
          a bot had the guest's seat for a time.
        - ``players``: how many seats the game has. Games for more players are shorter.
        - ``challenge``: the number of the challenge, from 1. It is missing for other games.
        """
        from ..rooms.results import games_table

        return games_table(self._folder)

    def close(self) -> None:
        """Stop listening. Every move is kept, and opening the folder again continues all games.

        Example:
            >>> room = open_room(host="127.0.0.1", port=0, folder="room")
            Guests join at ...
            >>> room.close()
            >>> room
            <closed Room with its games in ...>
        """
        if _is_open(self):
            kill_process_tree(self._process.pid)
            self._process.wait()
        atexit.unregister(self.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __repr__(self) -> str:
        state = f"Room at {self.url}" if _is_open(self) else "closed Room"
        return f"<{state} with its games in {self._folder}>"


def _remarks(opened: room_process.Opened, options: room_process.Options) -> list[str]:
    """Where the room is kept, what is left from its last time, and which others are open."""
    remarks: list[str] = [say("room.kept", folder=str(options.folder))]
    if opened.earlier_guests:
        remarks.append(say("room.reopened", n=opened.earlier_guests))
        if opened.earlier_port not in (None, opened.port):
            remarks.append(say("room.new_port", port=opened.earlier_port))
        if opened.earlier_rules and other_changes(opened.earlier_rules, options.rules):
            remarks.append(say("room.other_rules"))
    others = (folder for folder, room in _rooms.items() if _is_open(room))
    return remarks + [say("room.also_open", folder=str(folder)) for folder in others]


def _is_open(room: Room) -> bool:
    return room._process.poll() is None  # noqa: SLF001


def wait_until_closed(room: Room) -> None:
    """For `plopp host`. Raises RuntimeError if the room's process ends by itself."""
    while _is_open(room):
        time.sleep(0.2)  # on Windows, Ctrl+C cannot end a wait for a process
    raise RuntimeError(say("room.process_ended"))
