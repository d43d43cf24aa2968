"""Which moves the rules allow, and why they forbid the others."""

from functools import cache, lru_cache

from ..locales import Phrase, listed, say
from .cards import ROTATIONS, card_of, shape_of
from .checks import shown
from .colors import COLORS, Color, color_name
from .events import PopWanted, TakeWanted
from .moves import Drop, IllegalMove, Move, Pop, Redeem, Take, Tip
from .runway import Runway, fits, misfit, places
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
    room = _room_up_to(setup.longest_card, seat.runway)
    moves: list[Move] = []
    for slot, card in enumerate(state.cards):
        if card:
            moves += _drops(slot, shape_of(card.rows), room)
    jammed = not moves
    for color in COLORS:
        if color in seat.tokens:
            moves += _redeems(color, room)
    return [*moves, Tip()] if jammed else moves


def _room_up_to(longest: int, runway: Runway) -> bytes:
    """Room beyond the longest card makes no difference, so most runways look alike to a cache."""
    low = runway.height - longest
    return bytes([longest if len(c) <= low else runway.height - len(c) for c in runway.columns])


@lru_cache(maxsize=2**15)
def _drops(slot: int, shape: tuple[str, ...], room: bytes) -> tuple[Drop, ...]:
    return tuple(
        _drop(slot, rotation, column)
        for rotation in ROTATIONS
        for column in places(card_of(shape).turned(rotation), room)
    )


@lru_cache(maxsize=2**13)
def _redeems(color: Color, room: bytes) -> tuple[Redeem, ...]:
    return tuple(_redeem(color, column) for column, free in enumerate(room) if free)


def checked(setup: Setup, state: State, move: Move) -> Move:
    """The move as `legal_moves` lists it, or an error that says why it is not there."""
    if isinstance(move, Pop) and isinstance(state.wanted, PopWanted):
        for found in state.wanted.sets:
            if found.color == move.color and move.cell in found.cells:
                return Pop(found.color, found.cells[0])
    if not isinstance(move, Move):
        raise TypeError(say("moves.not_a_move", value=shown(move)))
    if setup.is_over(state):
        objection: Phrase | None = say("moves.over")
    elif state.wanted:
        objection = _against_choice(setup, state, move)
    elif isinstance(move, Drop):
        objection = _against_drop(setup, state, move)
    elif isinstance(move, Redeem):
        objection = _against_token(state, move)
    elif isinstance(move, Tip):
        objection = _against_tip(setup, state)
    else:
        objection = say("moves.no_set" if isinstance(move, Pop) else "moves.no_extra_card")
    if objection:
        raise IllegalMove(objection)
    return move


def _against_tip(setup: Setup, state: State) -> Phrase | None:
    legal = legal_moves(setup, state)
    return None if Tip() in legal else say("moves.not_jammed", move=legal[0])


def _against_choice(setup: Setup, state: State, move: Move) -> Phrase | None:
    if isinstance(state.wanted, TakeWanted) and isinstance(move, Take):
        return None
    options = listed(legal_moves(setup, state), "or")
    if isinstance(state.wanted, TakeWanted):
        return say("moves.take_first", options=options)
    if isinstance(move, Pop):
        color, cell = color_name(move.color), str(move.cell)
        return say("moves.no_set_there", color=color, cell=cell, options=options)
    return say("moves.pop_first", options=options)


def _against_drop(setup: Setup, state: State, move: Drop) -> Phrase | None:
    if not 0 <= move.card < len(state.cards):
        return say("moves.slot", slot=shown(move.card))
    if (card := state.cards[move.card]) is None:
        return say("moves.empty_slot", slot=move.card)
    if move.rotation not in ROTATIONS:
        return say("moves.rotation", rotation=shown(move.rotation))
    turned, runway = card.turned(move.rotation), state.seats[state.current].runway
    if fits(turned, move.column, runway):
        return None
    name, where = say("moves.card", slot=move.card), misfit(turned, move.column, runway.room)
    why = say("moves.turned", card=name, rotation=move.rotation, why=where)
    return say("moves.may_tip", why=why) if Tip() in legal_moves(setup, state) else why


def _against_token(state: State, move: Redeem) -> Phrase | None:
    seat = state.seats[state.current]
    room = seat.runway.room
    if move.color not in seat.tokens:
        return say("moves.no_token", player=state.current, color=color_name(move.color))
    if move.column not in range(len(room)):
        return say("checks.between", name="column", low=0, high=len(room) - 1, value=move.column)
    return None if room[move.column] else say("moves.column_full", column=move.column)
