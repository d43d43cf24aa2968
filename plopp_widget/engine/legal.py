"""Which moves the rules allow, and why they forbid the others."""

from functools import cache, lru_cache

from .cards import ROTATIONS, Card, card_of
from .checks import shown
from .colors import COLORS
from .events import PopWanted, TakeWanted
from .moves import Drop, IllegalMove, Move, Pop, Redeem, Take, Tip
from .runway import misfit, places
from .setup import Setup
from .state import State

_drop, _redeem = cache(Drop), cache(Redeem)  # making a move checks it, so each is made once


def legal_moves(setup: Setup, state: State) -> list[Move]:
    if setup.is_over(state):
        return []
    if isinstance(state.wanted, PopWanted):
        return [Pop(found.color, found.cells[0]) for found in state.wanted.sets]
    if isinstance(state.wanted, TakeWanted):
        return [Take(color) for color in COLORS]
    seat = state.seats[state.current]
    room = seat.runway.room
    moves: list[Move] = []
    for slot, card in enumerate(state.cards):
        if card:
            moves += _drops(slot, card, room)
    jammed = not moves
    for color in COLORS:
        if color in seat.tokens:
            moves += [_redeem(color, column) for column, free in enumerate(room) if free]
    return [*moves, Tip()] if jammed else moves


def _drops(slot: int, card: Card, room: tuple[int, ...]) -> tuple[Drop, ...]:
    """Room beyond the card's longest side makes no difference, so most runways look alike."""
    side = max(len(card.rows), card.width)
    return _fitting(slot, card._shape, tuple([free if free < side else side for free in room]))


@lru_cache(maxsize=2**14)
def _fitting(slot: int, shape: tuple[str, ...], room: tuple[int, ...]) -> tuple[Drop, ...]:
    return tuple(
        _drop(slot, rotation, column)
        for rotation in ROTATIONS
        for column in places(card_of(shape).turned(rotation), room)
    )


def checked(setup: Setup, state: State, move: Move, legal: list[Move]) -> Move:
    """The move as `legal` lists it, or an error that says why it is not there."""
    if not isinstance(move, Move):
        raise TypeError(f"a move is a Drop, Redeem, Pop, Take or Tip, not {shown(move)}")
    if isinstance(move, Pop) and isinstance(state.wanted, PopWanted):
        for found in state.wanted.sets:
            if found.color == move.color and move.cell in found.cells:
                return Pop(found.color, found.cells[0])
    elif id(move) in map(id, legal) or move in legal:  # the first test is much the quicker
        return move
    raise IllegalMove(_why_not(setup, state, move, legal))


def _why_not(setup: Setup, state: State, move: Move, legal: list[Move]) -> str:
    if setup.is_over(state):
        return "the game is over"
    options = " or ".join(map(repr, legal))
    if isinstance(state.wanted, TakeWanted):
        return f"the chain reaction's extra point card comes first. Play {options}."
    if state.wanted:
        if isinstance(move, Pop):
            return f"no {move.color} set holds the cell {move.cell}. Play {options}."
        return f"several sets stand, and one must pop first. Play {options}."
    seat = state.seats[state.current]
    room = seat.runway.room
    match move:
        case Drop(slot, rotation, column):
            if slot not in range(len(state.cards)):
                return f"card must be 0, 1 or 2, not {slot}"
            if (card := state.cards[slot]) is None:
                return f"slot {slot} holds no card"
            if rotation not in ROTATIONS:
                return f"rotation must be 0, 90, 180 or 270, not {rotation}"
            why = f"card {slot} turned {rotation}° {misfit(card.turned(rotation), column, room)}"
            return why + " No card fits, so you may play Tip()." * (Tip() in legal)
        case Redeem(color, column):
            if color not in seat.tokens:
                return f"player {state.current} holds no {color} token"
            if column not in range(len(room)):
                return f"column must be from 0 to {len(room) - 1}, not {column}"
            return f"column {column} is full"
        case Pop():
            return "no set stands"
        case Take():
            return "no extra point card is due. A chain reaction wins one in the advanced variant."
    return f"only a jammed runway may be tipped, and {legal[0]} fits"
