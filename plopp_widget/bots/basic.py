"""The two plain bots. The compiled kernel makes the same moves from the same random numbers."""

from ..engine.events import Popped, PopWanted
from ..engine.legal import legal_moves
from ..engine.moves import IllegalMove, Move, Redeem
from ..engine.setup import Setup
from ..engine.splitmix import Rng
from ..engine.state import State
from ..engine.turn import resolve
from ..game import Game, record_of


def random(game: Game, rng: Rng) -> Move:
    """Any legal move, all equally likely."""
    moves = moves_to_choose(game)
    return moves[int(rng.integers(len(moves)))]


def greedy(game: Game, rng: Rng) -> Move:
    """A token if that pops something, or else a card: whichever leaves the highest score."""
    setup, player = record_of(game).blind_setup, game.current
    tokens, others = [], []
    for move in moves_to_choose(game):
        after, events = resolve(setup, record_of(game).state, move)
        if not isinstance(move, Redeem):
            others.append((_best_score(setup, after, player), move))
        elif any(isinstance(event, Popped | PopWanted) for event in events):
            tokens.append((_best_score(setup, after, player), move))
    scored: list[tuple[int, Move]] = [*(tokens or others)]
    top = max(score for score, _ in scored)
    best = [move for score, move in scored if score == top]
    return best[int(rng.integers(len(best)))]


def moves_to_choose(game: Game) -> list[Move]:
    if game.over:
        raise IllegalMove("the game is over")
    return game.legal_moves()


def _best_score(setup: Setup, state: State, player: int) -> int:
    """The score once every open choice has been settled as well as it can be."""
    if not state.wanted:
        return sum(state.seats[player].score_parts(setup.rules))
    choices = legal_moves(setup, state)
    return max(_best_score(setup, resolve(setup, state, move)[0], player) for move in choices)
