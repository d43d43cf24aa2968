"""The views that a room sends to its pages. `table_view` decides what a seat may see."""

from ..table.notices import stand_ins
from ..table.protocol import View
from ..table.rule_choices import changed_rules
from .protocol import Challenge, GuestRow, GuestStatus, Overview, Place, TableRow
from .state import RoomState
from .store import LEFT, Guest
from .table import RoomTable


def table_view(room: RoomState, table: RoomTable, seat: int | None, language: str) -> View:
    """The table as the guest in this seat may see it, or without a seat as the host may.

    The seed and the autosave are the only fields that give the deal away. The previews in `options`
    hold nothing that has not been drawn.
    """
    view, revealed = table.full_view(), room.may_reveal(table)
    return {
        **view,
        "seed": view["seed"] if revealed else None,
        "memo": None,
        "options": view["options"] if table.running and seat == table.game.current else [],
        "language": language,
        "botResults": [],
        "canReview": False,
        "notices": [],
        "room": {"table": table.id, "seat": seat, "canSave": revealed},
    }


def guest_status(room: RoomState, guest: Guest | None) -> GuestStatus:
    waiting = room.waiting
    has_offer = guest and waiting is not guest and waiting and room.is_present(waiting)
    return {
        "name": guest.name if guest else None,
        "place": _place(room, guest) if guest else None,
        "waiting": guest is not None and waiting is guest,
        "otherWaiting": waiting.name if waiting and has_offer else None,
        "challengeRunning": bool(room.settings.challenge),
    }


def _place(room: RoomState, guest: Guest) -> Place | None:
    if not (table := room.latest_table(guest)):
        return None
    bot = table.seats[table.seat_of(guest)].bot
    people = (room.guests[id] for id, bot in table.seats if table.running and id and not bot)
    away = [str(each.name) for each in people if not room.is_present(each)]
    return {"table": table.id, "kind": table.kind, "status": table.status, "bot": bot, "away": away}


def overview(room: RoomState) -> Overview:
    tables = (table for table in reversed(room.tables.values()) if table.kind != "challenge")
    return {
        "guests": [_guest_row(room, guest) for guest in room.guests.values()],
        "tables": [_table_row(room, table) for table in tables],
        "challenge": _challenge(room),
        "locked": bool(room.settings.locked),
        "rules": changed_rules(room.rules),
    }


def _guest_row(room: RoomState, guest: Guest) -> GuestRow:
    table = room.running_table(guest)
    return {
        "id": guest.id,
        "name": str(guest.name),
        "present": room.is_present(guest),
        "released": guest.token is None,
        "left": guest.token == LEFT,
        "table": table.id if table else None,
    }


def _table_row(room: RoomState, table: RoomTable) -> TableRow:
    game = table.game
    return {
        "id": table.id,
        "kind": table.kind,
        "status": table.status,
        "seats": [
            {"guest": guest if guest in room.guests else None, "bot": bot, "score": score}
            for (guest, bot), score in zip(table.seats, game.scores, strict=True)
        ],
        "current": game.current,
        "turn": game.turn,
        "turns": game.turns,
    }


def _challenge(room: RoomState) -> Challenge | None:
    if not (tables := room.challenge_tables()):
        return None
    rows = [_table_row(room, table) for table in tables]
    listed = (row for row in rows if row["seats"][0]["guest"] or row["seats"][0]["bot"])
    game = tables[0].game
    return {
        "number": room.last_challenge,
        "running": bool(room.settings.challenge),
        "advanced": game.advanced,
        "solo": game.solo,
        "rules": changed_rules(game.rules),
        "standIns": [label for table in tables for label in stand_ins(table.seated)],
        "games": sorted(listed, key=lambda row: -row["seats"][0]["score"]),
    }
