"""What each kind of page may ask of a room. Any request that is not listed here is refused.

A handler takes the room, the page and the request's fields. As in `table/dispatch.py`, its
annotations and its docstring become TypeScript, and it must check its arguments itself.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..engine.checks import flag, integer, items, shown
from ..engine.rules import MAX_PLAYERS
from ..locales import known_language, say
from ..table.dispatch import ENVELOPE_FIELDS, answer
from ..table.protocol import HouseRules, Reply
from ..table.rule_choices import with_house_rules
from ..table.save_load import parse_seed
from .names import BOT_LABELS
from .protocol import Role
from .state import MAX_GUESTS, RoomState, deal
from .store import Guest, Seat
from .table import RoomTable

# All of the expert's games share one process, so only the host can seat it.
GUESTS_BOTS = tuple(label for label in BOT_LABELS if label != "expert")


@dataclass(eq=False)
class Page:
    """One open page of a guest, of the host or of a projector."""

    role: Role
    token: str  # the hash of a guest's secret, or the host's or the projector's key
    language: str
    send: Callable[[str], None]
    watched: int | None = None  # on the host's page, the id of the table that it shows
    shown: dict[str, object] = field(default_factory=dict)  # the last value sent, by message key


def table_and_seat(room: RoomState, page: Page) -> tuple[RoomTable | None, int | None]:
    """The table that this page shows, and its guest's seat."""
    if page.role != "guest":
        return room.tables.get(page.watched or 0), None
    if (guest := room.guest_with(page.token)) and (table := room.latest_table(guest)):
        return table, table.seat_of(guest)
    return None, None


# Any page


def change_language(room: RoomState, page: Page, language: str) -> None:
    """Change this page's language."""
    page.language = known_language(language)


# A guest's page


def join(room: RoomState, page: Page, name: str) -> None:
    """Become a guest under this name."""
    room.join(page.token, name)


def leave(room: RoomState, page: Page) -> None:
    """Free this browser for another name. The name is deleted unless it has a finished game."""
    room.leave(_own_guest(room, page))


def practise(room: RoomState, page: Page, bot: str) -> None:
    """Begin a game against a bot."""
    guest = _own_guest(room, page)
    room.check_free([guest])
    if not room.running_table(guest):  # otherwise a double tap would begin two games
        seats = [Seat(guest.id), Seat(bot=_bot(bot, GUESTS_BOTS))]
        room.open_table("practice", deal(2, room.rules, advanced=False), seats)


def quit_practice(room: RoomState, page: Page) -> None:
    """Stop the guest's game against a bot."""
    if (table := room.running_table(_own_guest(room, page))) and table.kind == "practice":
        table.stop()


def find_opponent(room: RoomState, page: Page) -> None:
    """Play the guest who is waiting for an opponent, or else wait for one."""
    room.find_opponent(_own_guest(room, page))


def stop_waiting(room: RoomState, page: Page) -> None:
    """Stop waiting for an opponent."""
    room.stop_waiting(_own_guest(room, page))


def take_seat_back(room: RoomState, page: Page) -> None:
    """Play again in the seat that the host has given to a bot."""
    guest = _own_guest(room, page)
    if table := room.running_table(guest):
        table.set_seat(table.seat_of(guest), Seat(guest.id))


# The host's page. `house_rules` change the room's own rules.


def open_table(
    room: RoomState, page: Page, seats: Sequence[int | str], advanced: bool, house_rules: HouseRules
) -> None:
    """Begin a game. A seat is a guest's id or a bot's label."""
    given = items("seats", seats, 2, MAX_PLAYERS)
    guests = [_guest(room, each) for each in given if not isinstance(each, str)]
    room.check_free(guests)
    chosen = [Seat(bot=_bot(each)) if isinstance(each, str) else Seat(each) for each in given]
    room.open_table(
        "table", deal(len(chosen), with_house_rules(room.rules, house_rules), advanced), chosen
    )


def pair(
    room: RoomState,
    page: Page,
    guests: Sequence[int],
    size: int,
    bot: str,
    advanced: bool,
    house_rules: HouseRules,
) -> None:
    """Seat these guests at random, at tables of this size. The bot takes the seats left over."""
    chosen = [_guest(room, id) for id in items("guests", guests, 1, MAX_GUESTS)]
    size = integer("size", size, 2, MAX_PLAYERS)
    room.pair(chosen, size, _bot(bot), with_house_rules(room.rules, house_rules), advanced)


def start_challenge(
    room: RoomState,
    page: Page,
    advanced: bool,
    house_rules: HouseRules,
    solo: str | None = None,
    seed: str = "",
) -> None:
    """Stop all games, and give everyone the same deal. Without a seed, it is a new one."""
    room.start_challenge(
        deal(1, with_house_rules(room.rules, house_rules), advanced, solo, parse_seed(seed))
    )


def end_challenge(room: RoomState, page: Page) -> None:
    """End the challenge, and stop the games that the guests have not finished."""
    room.end_challenge()


def stop_table(room: RoomState, page: Page, id: int) -> None:
    """Stop a game before its end."""
    room.stop_table(_table(room, id))


def watch(room: RoomState, page: Page, id: int | None) -> None:
    """Get the views of this table from now on. With null, stop watching."""
    page.watched = None if id is None else _table(room, id).id


def seat_bot(room: RoomState, page: Page, guest: int, bot: str) -> None:
    """Let a bot play in a guest's seat, until they take it back."""
    found = _guest(room, guest)
    if not (table := room.running_table(found)) or table.kind == "challenge":
        raise ValueError(say("room.no_seat", name=found.name))
    table.set_seat(table.seat_of(found), Seat(found.id, _bot(bot)))


def release(room: RoomState, page: Page, guest: int) -> None:
    """Let the next device that gives this guest's name take their place."""
    room.release(_guest(room, guest))


def remove(room: RoomState, page: Page, guest: int, bot: str) -> None:
    """Remove a guest and delete their name. At a table with others, the bot takes their seat."""
    room.remove(_guest(room, guest), _bot(bot))


def lock(room: RoomState, page: Page, locked: bool) -> None:
    """Refuse new guests, or let them in again."""
    room.set_locked(flag("locked", locked))


Handlers = dict[str, Callable[..., None]]

_GUEST_REQUESTS: Handlers = {
    "language": change_language,
    "join": join,
    "leave": leave,
    "practise": practise,
    "quit_practice": quit_practice,
    "find_opponent": find_opponent,
    "stop_waiting": stop_waiting,
    "take_seat_back": take_seat_back,
}
_HOST_REQUESTS: Handlers = {
    "language": change_language,
    "open_table": open_table,
    "pair": pair,
    "start_challenge": start_challenge,
    "end_challenge": end_challenge,
    "stop_table": stop_table,
    "watch": watch,
    "seat_bot": seat_bot,
    "release": release,
    "remove": remove,
    "lock": lock,
}
REQUESTS: dict[Role, Handlers] = {
    "guest": _GUEST_REQUESTS,
    "host": _HOST_REQUESTS,
    "projector": {"language": change_language},
}
# The requests of `table/dispatch.py` that a page may send to the table that it shows.
TABLE_REQUESTS = "hello", "bye", "play", "history", "share", "download"


def ask_room(room: RoomState, page: Page, message: Mapping[str, Any]) -> None:
    """Carry out one of `REQUESTS`."""
    name = message.get("do")
    if not isinstance(name, str) or name not in REQUESTS[page.role]:
        raise ValueError(say("room.no_such_request", name=shown(name)))
    handler = REQUESTS[page.role][name]
    fields = {
        key: value for key, value in message.items() if key not in (*ENVELOPE_FIELDS, "table")
    }
    handler(room, page, **fields)


def ask_table(room: RoomState, page: Page, message: Mapping[str, Any]) -> Reply | None:
    """Pass one of `TABLE_REQUESTS` on. Returns None if the request is stale."""
    (table, seat), name = table_and_seat(room, page), message["do"]
    if not table or message.get("table") != table.id:
        return None
    moves_before, revealed = len(table.game.steps), room.may_reveal(table)
    if name == "play" and (not table.running or message.get("revision") != moves_before):
        return None
    if name == "play" and (seat != table.game.current or table.bot_to_move):
        raise ValueError(say("room.not_your_turn"))
    if name in ("share", "download") and not revealed:
        raise ValueError(say("room.still_secret"))
    table.language = page.language
    reply = answer(table, {key: value for key, value in message.items() if key != "table"})
    if len(table.game.steps) > moves_before:
        table.save_last_move()
        if table.game.over:
            room.end_challenge_if_done()
    if name == "history" and isinstance(reply["answer"], dict) and not revealed:
        reply["answer"]["script"] = ""  # it begins with the seed
    return reply


def _own_guest(room: RoomState, page: Page) -> Guest:
    if not (guest := room.guest_with(page.token)):
        raise ValueError(say("room.no_name"))
    return guest


def _guest(room: RoomState, id: object) -> Guest:
    if not (guest := room.guests.get(integer("guest", id))):
        raise ValueError(say("room.no_such_guest"))
    return guest


def _table(room: RoomState, id: object) -> RoomTable:
    if not (table := room.tables.get(integer("id", id))):
        raise ValueError(say("room.no_such_table"))
    return table


def _bot(label: object, offered: Sequence[str] = BOT_LABELS) -> str:
    if label not in offered:
        raise ValueError(say("problem.no_such_bot", name=shown(label)))
    return str(label)
