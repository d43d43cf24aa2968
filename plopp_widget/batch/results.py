"""The columns that a batch reports about finished games, and how they are read from a `Game`."""

from typing import Any

from ..engine.colors import COLORS
from ..engine.events import Popped, TokenWon
from ..engine.legal import legal_moves
from ..engine.moves import Tip
from ..engine.rules import MAX_FACE_UP
from ..fast.packing import cards_of as cards_of
from ..game import Game, record_of

TOTALS = (
    *("score", "won", "pops", "chains", "longest_chain"),
    *("tokens_won", "stars", "tips", "solo_done", "moves"),
)
POP_COLUMNS = "game", "player", "turn", "color", "size", "points", "link"
# The face-up cards before a move, each as its index in `cards_of(game)`, or -1 for none.
SLOT_COLUMNS = tuple(f"slot{slot}" for slot in range(MAX_FACE_UP))
MOVE_COLUMNS = (  # "choice" is the move's index in `legal_moves()`
    *("game", "player", "turn", "number", "move"),
    *("options", "choice", "pops", "gain", "score"),
    *SLOT_COLUMNS,
)


def totals_of(game: Game) -> list[tuple[int, ...]]:
    """A row of `TOTALS` for each player."""
    rows, pops, winners = list[tuple[int, ...]](), game.pops, game.winners
    for player, score in enumerate(game.scores):
        links = [pop.link for pop in pops if pop.player == player]
        steps = [step for step in game.steps if step.player == player]
        tokens = sum(isinstance(event, TokenWon) for step in steps for event in step.events)
        tips = sum(isinstance(step.move, Tip) for step in steps)
        popping = len(links), links.count(2), max(links, default=0)
        rest = tokens, game.stars[player], tips, game.solo_done, len(steps)
        rows.append((score, player in winners, *popping, *rest))
    return rows


def pop_rows(game: Game) -> list[tuple[int, ...]]:
    """A row of `POP_COLUMNS` for each pop, without the first column."""
    return [(p.player, p.turn, COLORS.index(p.color), p.size, p.points, p.link) for p in game.pops]


def move_rows(game: Game) -> list[tuple[Any, ...]]:
    """A row of `MOVE_COLUMNS` for each move, without the first column, and with `Move` objects."""
    setup, rows = record_of(game).setup, []
    number_of = {card: number for number, card in enumerate(cards_of(game))}
    for number, step in enumerate(game.steps):
        legal = legal_moves(setup, step.before)
        pops = sum(isinstance(event, Popped) for event in step.events)
        before, after = (
            sum(state.seats[step.player].score_parts(game.rules))
            for state in (step.before, step.after)
        )
        move = step.player, step.turn, number, step.move, len(legal), legal.index(step.move)
        slots = [number_of[card] if card else -1 for card in step.before.cards]
        slots += [-1] * (MAX_FACE_UP - len(slots))
        rows.append((*move, pops, after - before, after, *slots))
    return rows
