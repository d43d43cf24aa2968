"""The legal moves of a position, and the reasons why other moves are illegal."""

from functools import cache, lru_cache

from ..locales import Phrase, listed, say
from .cards import ROTATIONS, card_of, shape_of
from .checks import shown
from .colors import COLORS, color_name
from .events import PopWanted, TakeWanted
from .moves import Drop, IllegalMove, Move, Pop, Redeem, Take, Tip
from .runway import fits, places, why_no_fit
from .setup import Setup
from .state import State

# A move checks its arguments when it is made. Moves never change, so each is made only once.
_drop, _redeem = cache(Drop), cache(Redeem)


def legal_moves(setup: Setup, state: State) -> list[Move]:
    """The legal moves, in the order that `Game.legal_moves` documents. Share codes depend on it."""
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
            moves += _drops(slot, shape_of(card.rows), room)
    jammed = not moves
    for color in COLORS:
        if color in seat.tokens:
            moves += [_redeem(color, column) for column, free in enumerate(room) if free]
    return [*moves, Tip()] if jammed else moves


@lru_cache(maxsize=2**15)
def _drops(slot: int, shape: tuple[str, ...], room: tuple[int, ...]) -> tuple[Drop, ...]:
    """The drops of a card that fit. They depend on the card's shape, and not on its colours."""
    return tuple(
        _drop(slot, rotation, column)
        for rotation in ROTATIONS
        for column in places(card_of(shape).turned(rotation), room)
    )


def checked(setup: Setup, state: State, move: Move) -> Move:
    """Return the move as `legal_moves` lists it, or raise `IllegalMove` with the reason.

    A `Pop` may name any cell of its set, and is returned with the set's first cell.
    """
    if isinstance(move, Pop) and isinstance(state.wanted, PopWanted):
        for found in state.wanted.sets:
            if found.color == move.color and move.cell in found.cells:
                return Pop(found.color, found.cells[0])
    if not isinstance(move, Move):
        raise TypeError(say("moves.not_a_move", value=shown(move)))
    if setup.is_over(state):
        error: Phrase | None = say("moves.over")
    elif state.wanted:
        error = _choice_error(setup, state, move)
    elif isinstance(move, Drop):
        error = _drop_error(setup, state, move)
    elif isinstance(move, Redeem):
        error = _redeem_error(state, move)
    elif isinstance(move, Tip):
        error = _tip_error(setup, state)
    else:
        error = say("moves.no_set" if isinstance(move, Pop) else "moves.no_extra_card")
    if error:
        raise IllegalMove(error)
    return move


# Each of these returns the reason why the move is illegal, or None if it is legal.


def _tip_error(setup: Setup, state: State) -> Phrase | None:
    legal = legal_moves(setup, state)
    return None if Tip() in legal else say("moves.not_jammed", move=legal[0])


def _choice_error(setup: Setup, state: State, move: Move) -> Phrase | None:
    if isinstance(state.wanted, TakeWanted) and isinstance(move, Take):
        return None
    options = listed(legal_moves(setup, state), "or")
    if isinstance(state.wanted, TakeWanted):
        return say("moves.take_first", options=options)
    if isinstance(move, Pop):
        color, cell = color_name(move.color), str(move.cell)
        return say("moves.no_set_there", color=color, cell=cell, options=options)
    return say("moves.pop_first", options=options)


def _drop_error(setup: Setup, state: State, move: Drop) -> Phrase | None:
    if not 0 <= move.card < len(state.cards):
        return say("moves.slot", slots=listed(range(len(state.cards)), "or"), slot=shown(move.card))
    if (card := state.cards[move.card]) is None:
        return say("moves.empty_slot", slot=move.card)
    if move.rotation not in ROTATIONS:
        return say("moves.rotation", rotation=shown(move.rotation))
    turned, runway = card.turned(move.rotation), state.seats[state.current].runway
    if fits(turned, move.column, runway):
        return None
    name, reason = say("moves.card", slot=move.card), why_no_fit(turned, move.column, runway.room)
    why = say("moves.turned", card=name, rotation=move.rotation, why=reason)
    return say("moves.may_tip", why=why) if Tip() in legal_moves(setup, state) else why


def _redeem_error(state: State, move: Redeem) -> Phrase | None:
    seat = state.seats[state.current]
    room = seat.runway.room
    if move.color not in seat.tokens:
        return say("moves.no_token", player=state.current, color=color_name(move.color))
    if move.column not in range(len(room)):
        column = shown(move.column)
        return say("checks.between", name="column", low=0, high=len(room) - 1, value=column)
    return None if room[move.column] else say("moves.column_full", column=move.column)
