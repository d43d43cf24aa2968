"""One worker's share of a simulation, played by the engine or by the kernel with equal results."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots.asking import move_by
from ..bots.basic import greedy
from ..bots.roster import Bot
from ..engine.colors import COLORS
from ..engine.events import TokenWon
from ..engine.moves import Tip
from ..game import Game

TALLIES = (
    *("score", "won", "pops", "chains", "longest_chain"),
    *("tokens_won", "stars", "tips", "solo_done", "moves"),
)
POP_COLUMNS = "game", "player", "turn", "color", "size", "points", "link"


class Batch(NamedTuple):
    tallies: NDArray[np.int32]  # a row for each of TALLIES, a column for each game and player
    pops: NDArray[np.int64]  # a row for each pop, with POP_COLUMNS
    choices: list[str]  # for each game of the engine, its moves as places in legal_moves()


Player = Callable[[NDArray[np.int64], Sequence[Bot], dict[str, Any], bool], Batch]


def by_engine(
    seeds: NDArray[np.int64], bots: Sequence[Bot], options: dict[str, Any], with_pops: bool
) -> Batch:
    """An interrupt makes it return the games that are finished."""
    finished = []
    try:
        for number, seed in enumerate(seeds):
            game, choices = Game(len(bots), seed=int(seed), **options), []
            while not game.over:
                legal = game.legal_moves()
                move_by(bots[game.current], game)
                choices.append(legal.index(game.steps[-1].move))
            pops = [
                (number, p.player, p.turn, COLORS.index(p.color), p.size, p.points, p.link)
                for p in (game.pops if with_pops else ())
            ]
            finished.append((_tallies(game), pops, " ".join(map(str, choices))))
    except KeyboardInterrupt:
        pass
    return Batch(
        np.array([game[0] for game in finished], np.int32).reshape(-1, len(TALLIES)).T,
        np.array([pop for game in finished for pop in game[1]], np.int64).reshape(-1, 7),
        [game[2] for game in finished],
    )


def by_kernel(
    seeds: NDArray[np.int64], bots: Sequence[Bot], options: dict[str, Any], with_pops: bool
) -> Batch:
    from ..fast import compiler, kernel

    match = kernel.match_of(Game(len(bots), seed=0, **options), [bot is greedy for bot in bots])
    with compiler.undisturbed():
        tallies, log = compiler.compiled(kernel.play)(np.array(seeds), match, with_pops)
    return Batch(tallies, log[log[:, 0] == kernel.POP, 1:], [])


def _tallies(game: Game) -> list[tuple[int, ...]]:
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
