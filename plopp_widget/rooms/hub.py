"""`Hub`: carries out the pages' requests, stores each change, and only then tells the pages of it.

It runs in one thread, inside an asyncio event loop.
"""

import asyncio
import json
import os
import sqlite3
import sys
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pickle import UnpicklingError
from typing import Any

from ..engine.rules import Rules
from ..locales import Phrase, cause_of, say, translated
from ..table.protocol import Problem, Reply, to_json
from ..table.view import words_for
from .bot_process import BotProcess
from .requests import TABLE_REQUESTS, Page, ask_room, ask_table, table_and_seat
from .state import RoomState
from .store import Store
from .table import RoomTable
from .views import guest_status, overview, table_view

OVERVIEW_SECONDS = 0.25  # changes within this time reach the host's page as one overview
LOBBY_SECONDS = 0.1  # the same for the changes that may concern any guest
RETRY_SECONDS = 2.0  # after the file could not be written, or a bot's process has died


class Hub:
    def __init__(self, store: Store, rules: Rules) -> None:
        self.pages: dict[str | None, list[Page]] = {}  # by token, the oldest first
        self.room = RoomState(store, rules, self.pages)
        # Why the file cannot be written. Until it can, `room` may hold a change that is not stored,
        # so nothing of it is sent.
        self.failure: Phrase | None = None
        # The expert can think for seconds, and the other bots should not queue behind it.
        self._expert, self._other_bots = BotProcess(), BotProcess()
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._publish()

    def connect(self, page: Page) -> None:
        self.pages.setdefault(page.token, []).append(page)
        self._enter_challenge(page.token)
        self._publish_presence(page.token, [page])

    def disconnect(self, page: Page) -> None:
        self.pages[page.token].remove(page)
        if not self.pages[page.token]:
            del self.pages[page.token]
        self._publish_presence(page.token, [])

    def _enter_challenge(self, token: str | None) -> None:
        if guest := self.room.guest_with(token or ""):
            with suppress(OSError), self._storing():
                self.room.enter_challenge(guest)

    def _publish_presence(self, token: str, pages: list[Page]) -> None:
        guest = self.room.guest_with(token)
        table = guest and self.room.running_table(guest)
        self._publish([*pages, *(self._pages_at(table) if table else [])])
        if self.room.waiting and self.room.waiting.token == token:  # all lobbies name this guest
            self._start("everyone", self._publish_to_all_soon)

    def receive(self, page: Page, text: str | bytes) -> None:
        """Carry out a request. The reply is sent after any views that it has caused."""
        message = _parsed(text)
        sender, ticket = message.get("from"), message.get("ticket")
        reply: Reply = {
            "to": sender if isinstance(sender, str) else None,
            "ticket": ticket if isinstance(ticket, int) else None,
            "revision": 0,
            "stale": False,
            "answer": None,
            "problem": None,
        }
        try:
            if message.get("do") in TABLE_REQUESTS:
                reply = self._ask_table(page, message) or {**reply, "stale": True}
            elif message.get("do") != "ping":  # its reply only shows that the connection works
                self._ask_room(page, message)
        except (ValueError, TypeError, OSError) as error:
            reply["problem"] = _problem(error, page.language)
        page.send(to_json({"reply": reply}))

    def _ask_table(self, page: Page, message: Mapping[str, Any]) -> Reply | None:
        challenge = self.room.settings.challenge
        with self._storing():
            reply = ask_table(self.room, page, message)
        table, _ = table_and_seat(self.room, page)
        if table and message["do"] == "play":
            has_ended_challenge = challenge != self.room.settings.challenge
            self._publish(None if has_ended_challenge else self._pages_at(table))
        return reply

    def _ask_room(self, page: Page, message: Mapping[str, Any]) -> None:
        with self._storing():
            ask_room(self.room, page, message)
        self._publish([page])
        self._start("everyone", self._publish_to_all_soon)

    # Storing

    @contextmanager
    def _storing(self) -> Iterator[None]:
        """Run the block as one transaction. If that fails, pause the room and raise OSError."""
        if self.failure:
            raise OSError(say("room.paused"))
        try:
            with self.room.store.transaction():
                yield
        except sqlite3.Error as error:
            file = self.room.store.path
            key = "room.write_failed" if os.path.exists(file) else "room.file_gone"
            self.failure = say(key, None, file=str(file), cause=str(error))
            print(self.failure, file=sys.stderr, flush=True)
            self._start("recovery", self._recover)
            self._publish()
            raise OSError(say("room.paused")) from None

    async def _recover(self) -> None:
        """Wait until the file can be written, and then go on from what it holds."""
        while self.failure:
            await asyncio.sleep(RETRY_SECONDS)
            with suppress(sqlite3.Error):
                self.room.store.try_writing()
                self.room = RoomState(self.room.store, self.room.rules, self.pages)
                self.failure = None
                for token in self.pages:  # some may have connected during the pause
                    self._enter_challenge(token)
        print(say("room.recovered"), file=sys.stderr, flush=True)
        self._publish()

    # Publishing

    def _all_pages(self) -> list[Page]:
        return [page for pages in self.pages.values() for page in pages]

    def _pages_at(self, table: RoomTable) -> list[Page]:
        guests = (self.room.guests[id] for id in table.guest_ids if id in self.room.guests)
        tokens = [*(guest.token for guest in guests), self.room.settings.host_key]
        return [page for token in tokens for page in self.pages.get(token, [])]

    def _publish(self, pages: Iterable[Page] | None = None) -> None:
        """Bring these pages up to date, or else all. Let each bot move whose turn it is."""
        for page in self._all_pages() if pages is None else pages:
            self._update(page)
        if not self.failure:
            self._start("overview", self._publish_overview_soon)
            for table in self.room.tables.values():
                if table.bot_to_move:
                    self._start(table.id, self._move_bots, table.id)

    def _update(self, page: Page) -> None:
        """Send the page one message with all that has changed for it."""
        message: dict[str, object] = {}

        def add(kind: str, state: object, build: Callable[[], object] | None = None) -> None:
            if kind not in page.shown or page.shown[kind] != state:
                page.shown[kind], message[kind] = state, build() if build else state

        room, language = self.room, page.language
        add("language", language)
        add("words", language, lambda: words_for(language))
        failure = say("room.paused") if self.failure and page.role != "host" else self.failure
        add("failure", failure and translated(failure, language))
        if not self.failure:
            if page.role == "guest":
                add("guest", guest_status(room, room.guest_with(page.token)))
            table, seat = table_and_seat(room, page)
            if table:
                add("view", table_view(room, table, seat, language))
        if message:
            page.send(to_json(message))

    async def _publish_to_all_soon(self) -> None:
        """Update all pages after a short wait, so that a burst of requests causes one update."""
        await asyncio.sleep(LOBBY_SECONDS)
        with suppress(OSError), self._storing():
            self.room.forget_old_tables()
        self._publish()

    async def _publish_overview_soon(self) -> None:
        await asyncio.sleep(OVERVIEW_SECONDS)
        keys = self.room.settings.host_key, self.room.settings.projector_key
        pages = [page for key in keys for page in self.pages.get(key, [])]
        if pages and not self.failure:
            text = to_json({"overview": overview(self.room)})
            for page in pages:
                if page.shown.get("overview") != text:
                    page.shown["overview"] = text
                    page.send(text)

    # Work in the background

    def _start(
        self, name: object, work: Callable[..., Coroutine[Any, Any, None]], *args: Any
    ) -> None:
        """Start a task, unless the one of this name is still running."""
        if name not in self._tasks:
            self._tasks[name] = asyncio.create_task(self._run(name, work(*args)))

    async def _run(self, name: object, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        finally:
            del self._tasks[name]

    async def _move_bots(self, id: int) -> None:
        """Let the bots of a table move until it is a person's turn."""
        while (table := self.room.tables.get(id)) and table.bot_to_move and not self.failure:
            try:
                await self._move_bot(table, table.bot_to_move)
            except (OSError, EOFError, UnpicklingError):
                print(say("room.bot_died"), file=sys.stderr, flush=True)
                await asyncio.sleep(RETRY_SECONDS)

    async def _move_bot(self, table: RoomTable, bot: str) -> None:
        def is_wanted() -> bool:
            """The guest may have taken their seat back, or the game may have been stopped."""
            is_current = self.room.tables.get(table.id) is table
            return is_current and table.bot_to_move == bot and table.game.moves == moves

        moves, process = table.game.moves, self._expert if bot == "expert" else self._other_bots
        if move := await process.move(bot, table.game, is_wanted):
            with suppress(OSError), self._storing():
                table.play_for_bot(move)
            self._publish(self._pages_at(table))


def _parsed(text: str | bytes) -> Mapping[str, Any]:
    """The request in this text. Anything else counts as a request without a name."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


def _problem(error: Exception, language: str) -> Problem:
    """Only a message that was written for users reaches a page."""
    message = cause_of(error)
    phrase = message if isinstance(message, Phrase) else say("room.malformed")
    text = translated(phrase, language)
    return {"key": phrase.key, "text": text[:1].upper() + text[1:], "detail": None}
