"""The process that serves a room. It is separate, so that a busy notebook slows no guest.

There is no orderly shutdown. Each change is on the disk before any page is told of it, so closing a
room just kills this process.
"""

import asyncio
import os
import pickle
import sqlite3
import sys
from pathlib import Path
from typing import NamedTuple

import psutil

from ..engine.rules import Rules
from ..formats.files import check_folder_permission
from ..locales import say, set_language
from ..processes import kill_process_tree
from ..rooms.hub import Hub
from ..rooms.store import ROOM_LOCK, Store
from .room_sockets import start_room_server
from .web import listen

PORTS = range(8700, 8720)
_OPEN_FILES = 4096  # each page needs one, and macOS allows a process only 256 at first


class Options(NamedTuple):
    """What the process reads from its standard input."""

    host: str
    port: int | None
    folder: Path
    rules: Rules
    language: str
    parent: int  # the id of the process with which the room ends


class Opened(NamedTuple):
    """What the process writes to its standard output once it listens."""

    address: str
    port: int
    guest_key: str
    host_key: str
    earlier_guests: int
    earlier_port: int | None
    earlier_rules: Rules | None  # those of the latest game


def main() -> None:
    asyncio.run(_serve(pickle.load(sys.stdin.buffer)))


async def _serve(options: Options) -> None:
    set_language(options.language)
    _raise_open_file_limit()
    parent = psutil.Process(options.parent)
    try:
        _lock = _lock_folder(options.folder)  # held for as long as this name exists
        _report(_open(options))
    except (OSError, ValueError) as error:
        return _report(error)
    try:
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(0.1)
    finally:
        kill_process_tree(os.getpid())


def _open(options: Options) -> Opened:
    store = Store(options.folder, create=True)
    with store.reporting_errors("room.cannot_write"):
        hub = Hub(store, options.rules)
        settings = hub.room.settings
        earlier_port = settings.port
        listener = listen(options.host, _ports_to_try(options.port, earlier_port))
        address, settings.port = listener.getsockname()
        with store.transaction():
            store.save_settings(settings)
    start_room_server(listener, hub, options.host)
    tables = hub.room.tables
    return Opened(
        address,
        listener.getsockname()[1],
        settings.guest_key,
        settings.host_key,
        earlier_guests=len(hub.room.guests),
        earlier_port=earlier_port,
        earlier_rules=tables[max(tables)].game.rules if tables else None,
    )


def _ports_to_try(wanted: int | None, earlier: int | None) -> list[int]:
    """The earlier port comes first, because a guest's browser knows its seat only under that."""
    if wanted:
        return [wanted]
    return [*([earlier] if earlier else []), *(PORTS if wanted is None else [0])]


def _report(result: Opened | Exception) -> None:
    pickle.dump(result, sys.stdout.buffer)
    sys.stdout.flush()


def _lock_folder(folder: Path) -> sqlite3.Connection:
    """Keep other rooms out of the folder. The system frees this lock even after a crash."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(say("room.not_a_folder", folder=str(folder)))
    folder.mkdir(parents=True, exist_ok=True)
    check_folder_permission(folder)
    try:
        lock = sqlite3.connect(folder / ROOM_LOCK, timeout=2, isolation_level=None)
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise OSError(say("room.already_open", folder=str(folder))) from None
        file = str(folder / ROOM_LOCK)
        raise OSError(say("room.cannot_write", file=file, cause=str(error))) from None
    return lock


def _raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
