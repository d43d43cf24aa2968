"""Which moves the rules allow, and why they forbid the others."""

from functools import cache, lru_cache

from ..locales import Phrase, listed, say
from .cards import ROTATIONS, Card, card_of, shape_of
from .checks import shown
from .colors import COLORS, color_name
from .events import PopWanted, TakeWanted
from .moves import Drop, IllegalMove, Move, Pop, Redeem, Take, Tip
from .runway import fits, misfit, places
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
    shape, side = shape_of(card.rows), max(len(card.rows), card.width)
    return _fitting(slot, shape, tuple([free if free < side else side for free in room]))


@lru_cache(maxsize=2**14)
def _fitting(slot: int, shape: tuple[str, ...], room: tuple[int, ...]) -> tuple[Drop, ...]:
    return tuple(
        _drop(slot, rotation, column)
        for rotation in ROTATIONS
        for column in places(card_of(shape).turned(rotation), room)
    )


def checked(setup: Setup, state: State, move: Move) -> Move:
    """The move as `legal_moves` lists it, or an error that says why it is not there."""
    if not isinstance(move, Move):
        raise TypeError(say("moves.not_a_move", value=shown(move)))
    if isinstance(move, Pop) and isinstance(state.wanted, PopWanted):
        for found in state.wanted.sets:
            if found.color == move.color and move.cell in found.cells:
                return Pop(found.color, found.cells[0])
    if objection := _objection(setup, state, move):
        raise IllegalMove(objection)
    return move


def _objection(setup: Setup, state: State, move: Move) -> Phrase | None:
    if setup.is_over(state):
        return say("moves.over")
    if state.wanted:
        return _against_choice(setup, state, move)
    match move:
        case Drop():
            return _against_drop(setup, state, move)
        case Redeem():
            return _against_token(state, move)
        case Pop():
            return say("moves.no_set")
        case Take():
            return say("moves.no_extra_card")
    legal = legal_moves(setup, state)
    return None if move in legal else say("moves.not_jammed", move=legal[0])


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
    if move.card not in range(len(state.cards)):
        return say("moves.slot", slot=shown(move.card))
    if (card := state.cards[move.card]) is None:
        return say("moves.empty_slot", slot=move.card)
    if move.rotation not in ROTATIONS:
        return say("moves.rotation", rotation=shown(move.rotation))
    turned, room = card.turned(move.rotation), state.seats[state.current].runway.room
    if fits(turned, move.column, room):
        return None
    name, where = say("moves.card", slot=move.card), misfit(turned, move.column, room)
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
