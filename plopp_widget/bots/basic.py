"""The plain bots, written as a user could write them: with the game's public names alone.

`fast/bots.py` makes the same moves from the same random numbers.
"""

from ..engine.colors import Color
from ..engine.events import (
    Dropped,
    Event,
    Popped,
    PopWanted,
    Scored,
    StarWon,
    TakeWanted,
    Tipped,
    TokenWon,
)
from ..engine.moves import IllegalMove, Move, Pop, Redeem, Take
from ..engine.rng import Rng
from ..game import Game
from ..locales import say


def random(game: Game, rng: Rng) -> Move:
    """Any legal move, all equally likely."""
    moves = moves_to_choose(game)
    return moves[int(rng.integers(len(moves)))]


def greedy(game: Game, rng: Rng) -> Move:
    """A token if that pops something, or else a card: whichever leaves the highest score.

    It goes by previews, in which a point card that is not seen yet is the least that it can be.
    """
    moves, player = moves_to_choose(game), game.current
    popping = [move for move in moves if isinstance(move, Redeem) and _pops(game.preview(move))]
    others = [move for move in moves if not isinstance(move, Redeem)]
    tokens, marbles = len(game.tokens[player]), game.runways[player].marble_count
    options = popping or others
    worths = [_worth(game, [move], tokens - bool(popping), marbles) for move in options]
    top = max(worths)
    best = [move for move, worth in zip(options, worths, strict=True) if worth == top]
    return best[int(rng.integers(len(best)))]


def novice(game: Game, rng: Rng) -> Move:
    """Greedy for every other move, on average, and random for the rest."""
    return (greedy if rng.integers(2) else random)(game, rng)


def moves_to_choose(game: Game) -> list[Move]:
    if game.over:
        raise IllegalMove(say("moves.over"))
    return game.legal_moves()


def _pops(events: tuple[Event, ...]) -> bool:
    return any(isinstance(event, Popped | PopWanted) for event in events)


def _worth(game: Game, moves: list[Move], tokens: int, marbles: int) -> int:
    """The points that the moves win, plus those for what is left, with the best open choices."""
    events = game.preview(*moves)
    if choices := _open_choices(events[-1]):
        return max(_worth(game, [*moves, choice], tokens, marbles) for choice in choices)
    points = 0
    for event in events:
        match event:
            case Dropped():
                marbles += len(event.marbles)
            case Popped():
                marbles -= event.size
            case Scored():
                points += event.points
            case TokenWon():
                tokens += 1
            case StarWon():
                points += game.rules.star_points
            case Tipped():
                marbles = 1
    return points + (tokens + marbles) // game.rules.divisor


def _open_choices(last: Event) -> list[Move]:
    if isinstance(last, PopWanted):
        return [Pop(found.color, found.cells[0]) for found in last.sets]
    return [Take(color) for color in Color] if isinstance(last, TakeWanted) else []
