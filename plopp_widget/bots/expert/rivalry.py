"""Minding what a turn leaves to the next player: two cards, the point board and the token pile."""

from functools import cache

from ...engine.moves import Move
from ...engine.rng import SplitMix64
from ...fast.games import mover_of
from ...fast.moves import NO_MOVE
from ...fast.turn import Hand
from .evaluation import POINT
from .lookahead import Lookahead
from .search import Turn, with_card

_MARGIN = 2 * POINT  # it gives up no more than this of its own score
_DRAWS = 6  # cards that it tries in the emptied slot


def best_against_next(thinker: Lookahead) -> Move:
    """The move that leaves the greatest lead over the average opponent."""
    game, values = thinker.game, thinker.values()
    top, opponent = max(values.values()), (game.current + 1) % game.players
    later = game.turns - game.turn - (opponent == 0)  # the opponent's turns after the next
    if later < 0:
        return max(values, key=values.__getitem__)
    seat, cards = mover_of(thinker.row, opponent), thinker.cards.copy()
    SplitMix64(0).shuffle(cards)

    @cache
    def prospects(hand: Hand, board: tuple[int, int, int], pile: int) -> int:
        mover, slot = (
            seat._replace(board=board, tokens_left=pile, links=0, extra_card=-1),
            thinker.slot_of(hand),
        )
        hands = [with_card(hand, slot, card) for card in cards[:_DRAWS]]
        turns = [
            Turn(mover, each, False, min(later, thinker.scene.judge.horizon)) for each in hands
        ]
        return sum(thinker.plan(turn, NO_MOVE, 1).value for turn in turns) // len(turns)

    def lead(move: Move) -> int:
        plan = thinker.plans[move]
        theirs = prospects(plan.hand, plan.end.board, plan.end.tokens_left)
        return values[move] - theirs // (game.players - 1)

    return max((move for move, value in values.items() if top - value <= _MARGIN), key=lead)
