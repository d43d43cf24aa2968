"""The JSON messages from a room to its pages. docs/protocol.md explains how they are used.

scripts/view_types.py generates js/room/messages.ts from these types, so run it after any change.
"""

from collections.abc import Sequence
from typing import Literal, TypedDict

from ..table.protocol import ChangedRules
from .store import Kind, Status

Role = Literal["guest", "host", "projector"]


class Place(TypedDict):
    """A guest's latest game."""

    table: int
    kind: Kind
    status: Status
    # The label of the bot that plays in the guest's seat.
    bot: str | None
    # The names of those at the running table who have no page open, and no bot in their place.
    away: Sequence[str]


class GuestStatus(TypedDict):
    """What a guest's page knows about the room."""

    # Null until the guest has joined.
    name: str | None
    place: Place | None
    # Whether the guest is waiting for an opponent.
    waiting: bool
    # The name of another guest who is.
    otherWaiting: str | None
    challengeRunning: bool


class Invitation(TypedDict):
    """How guests reach the room."""

    # The guests' link, and its QR code as a data URL.
    url: str
    qrCode: str
    # The link by way of each other network that the computer is in.
    otherUrls: Sequence[str]
    # Who can reach the room: the local "network", this "computer" alone because the host has
    # chosen so, or nobody else because the computer is "offline".
    reach: Literal["network", "computer", "offline"]


class GuestRow(TypedDict):
    id: int
    name: str
    present: bool
    # Whether the next device to give this name becomes this guest.
    released: bool
    # Whether the guest has left the room, and cannot come back until they are released.
    left: bool
    # The running game in which the guest sits.
    table: int | None


class SeatRow(TypedDict):
    # The id of the guest, unless they have been removed. With `bot`, that plays in their place.
    guest: int | None
    bot: str | None
    score: int


class TableRow(TypedDict):
    id: int
    kind: Kind
    status: Status
    seats: Sequence[SeatRow]
    current: int
    turn: int
    turns: int


class Challenge(TypedDict):
    number: int
    running: bool
    advanced: bool
    solo: str | None
    rules: ChangedRules
    # The labels of the bots that have not learnt these rules.
    standIns: Sequence[str]
    # A game for each bot and each guest, the highest score first.
    games: Sequence[TableRow]


class Overview(TypedDict):
    """What the host's page and the projector's show. It holds no card, and no seed."""

    guests: Sequence[GuestRow]
    # The current games outside challenges, the latest first.
    tables: Sequence[TableRow]
    # The latest challenge.
    challenge: Challenge | None
    locked: bool
    # The room's own rules, on which new games are based.
    rules: ChangedRules
