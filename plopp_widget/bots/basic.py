"""The bots that do not search. `fast/bots.py` makes the same moves from the same random numbers."""

from ..engine.events import Popped, PopWanted
from ..engine.moves import IllegalMove, Move, Redeem
from ..engine.record import completions
from ..engine.rng import Rng
from ..game import Game, record_of
from ..locales import say


def random(game: Game, rng: Rng) -> Move:
    """Choose any legal move, each with the same chance."""
    moves = moves_to_choose(game)
    return moves[int(rng.integers(len(moves)))]


def greedy(game: Game, rng: Rng) -> Move:
    """Choose the move that leaves the highest score. Redeem a token if, and only if, a set pops."""
    moves = moves_to_choose(game)
    popping: list[Move] = [m for m in moves if isinstance(m, Redeem) and _pops(game, m)]
    options = popping or [move for move in moves if not isinstance(move, Redeem)]
    scores = [_score_after(game, move) for move in options]
    top = max(scores)
    best = [move for move, score in zip(options, scores, strict=True) if score == top]
    return best[int(rng.integers(len(best)))]


def novice(game: Game, rng: Rng) -> Move:
    """Toss a coin for each move, and play it as greedy or as random."""
    return (greedy if rng.integers(2) else random)(game, rng)


def moves_to_choose(game: Game) -> list[Move]:
    """The legal moves. A finished game raises IllegalMove."""
    if game.over:
        raise IllegalMove(say("moves.over"))
    return game.legal_moves()


def _pops(game: Game, move: Move) -> bool:
    return any(isinstance(event, Popped | PopWanted) for event in game.preview(move))


def _score_after(game: Game, move: Move) -> int:
    """The mover's score after the best choices. An unseen point card has its lowest value."""
    record = record_of(game)
    ends = (steps[-1].after for steps in completions(record.blind_setup, record.state, move))
    return max(sum(end.seats[game.current].score_parts(game.rules)) for end in ends)
