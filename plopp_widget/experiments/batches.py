"""One worker's share of a simulation, played by the engine or in step, with equal results.

An interrupt makes either way return the games that are finished.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots.asking import move_by
from ..bots.registry import Bot
from ..engine.colors import COLORS
from ..engine.events import Popped, TokenWon
from ..engine.legal import legal_moves
from ..engine.moves import Tip
from ..fast import many
from ..fast.bots import workspace
from ..fast.compiler import compiled
from ..fast.moves import unpack_move
from ..fast.packing import new_games
from ..game import Game, record_of
from .in_step import InStep, Rows, is_plain

TALLIES = (
    *("score", "won", "pops", "chains", "longest_chain"),
    *("tokens_won", "stars", "tips", "solo_done", "moves"),
)
Listing = Literal["pops", "moves"] | None
LISTED: dict[Listing, tuple[str, ...]] = {
    None: ("game",),
    "pops": ("game", "player", "turn", "color", "size", "points", "link"),
    "moves": (
        *("game", "player", "turn", "number", "move"),
        *("options", "place", "pops", "gain", "score"),
    ),
}
MOVE, PLACE = map(LISTED["moves"].index, ("move", "place"))


@dataclass
class Plan:
    """What to play, and what to list beside each game's tallies."""

    bots: Sequence[Bot]
    names: Sequence[str]
    options: dict[str, Any]  # of `Game`
    listing: Listing = None
    with_choices: bool = False
    stopped: bool = False  # tells threads to give up, since no interrupt reaches them

    def game(self, seed: Any) -> Game:
        return Game(len(self.bots), seed=int(seed), **self.options)

    @property
    def has_plain_bots(self) -> bool:
        return all(map(is_plain, self.bots))


class Batch(NamedTuple):
    games: int
    tallies: NDArray[np.int32]  # a row for each of TALLIES, a column for each game and player
    listed: NDArray[np.int32]  # a row for each pop or move, with the columns in LISTED
    moves: list[str]  # what the numbers in the column "move" stand for
    choices: list[str]  # for each game, its moves as places in legal_moves()


def by_engine(seeds: Rows, plan: Plan) -> Batch:
    finished, numbered = [], dict[str, int]()
    with suppress(KeyboardInterrupt):
        for number, seed in enumerate(seeds):
            game = plan.game(seed)
            while not game.over:
                if plan.stopped:
                    raise KeyboardInterrupt
                move_by(plan.bots[game.current], game, plan.names[game.current])
            moves = move_rows(game) if plan.with_choices or plan.listing == "moves" else []
            listed: list[Any] = []
            if plan.listing == "pops":
                listed = [(number, *pop) for pop in pop_rows(game)]
            for player, turn, index, move, *rest in moves if plan.listing == "moves" else ():
                code = numbered.setdefault(move, len(numbered))
                listed.append((number, player, turn, index, code, *rest))
            choices = " ".join(str(move[PLACE - 1]) for move in moves)
            finished.append((tally_rows(game), listed, choices))
    tallies = np.array([game[0] for game in finished], np.int32).reshape(-1, len(TALLIES)).T
    table = np.array([row for game in finished for row in game[1]], np.int32)
    table = table.reshape(-1, len(LISTED[plan.listing]))
    return Batch(len(finished), tallies, table, list(numbered), [game[2] for game in finished])


def tally_rows(game: Game) -> list[tuple[int, ...]]:
    """`TALLIES` for each player."""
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
    """`LISTED["pops"]` without the game's number."""
    return [(p.player, p.turn, COLORS.index(p.color), p.size, p.points, p.link) for p in game.pops]


def move_rows(game: Game) -> list[tuple[Any, ...]]:
    """`LISTED["moves"]` without the game's number, and with each move as text."""
    setup, rows = record_of(game).setup, []
    for number, step in enumerate(game.steps):
        legal = legal_moves(setup, step.before)
        pops = sum(isinstance(event, Popped) for event in step.events)
        before, after = (
            sum(state.seats[step.player].score_parts(game.rules))
            for state in (step.before, step.after)
        )
        move = step.player, step.turn, number, str(step.move), len(legal), legal.index(step.move)
        rows.append((*move, pops, after - before, after))
    return rows


def in_step(seeds: Rows, plan: Plan) -> Batch:
    seated = InStep.seat(plan.game(0), plan.bots, plan.names)
    assert seated is not None
    players, at_once = len(plan.bots), seated.at_once
    room = new_games(seated.setup, min(at_once, len(seeds)))
    tallies = np.empty((len(TALLIES), len(seeds) * players), np.int32)
    finished: list[tuple[int, NDArray[np.int32], list[str]]] = []
    with suppress(KeyboardInterrupt):
        for first in range(0, len(seeds), at_once):
            part = np.array(seeds[first : first + at_once])
            finished.append(_play(plan, seated, room[: len(part)], part, tallies, first))
    done = sum(games for games, _, _ in finished)
    nothing = np.empty((0, len(LISTED[plan.listing])), np.int32)
    listed, moves = np.concatenate([nothing, *(rows for _, rows, _ in finished)]), []
    if plan.listing == "moves":
        codes, listed[:, MOVE] = np.unique(listed[:, MOVE], return_inverse=True)
        moves = [str(unpack_move(code, seated.setup.rules.grid)) for code in codes.tolist()]
    choices = [text for _, _, texts in finished for text in texts]
    return Batch(done, tallies[:, : done * players], listed, moves, choices)


def _play(
    plan: Plan, seated: InStep, games: Rows, seeds: Rows, tallies: NDArray[np.int32], first: int
) -> tuple[int, NDArray[np.int32], list[str]]:
    """Play a batch's games from number `first` on: how many, what is listed, and their choices."""
    setup, players = seated.setup, len(plan.bots)
    histories = seated.histories(len(games), plan.listing is not None)
    compiled(many.deal_games)(games, setup, seeds)
    seated.finish(games, histories, lambda row: plan.game(seeds[row]), lambda: plan.stopped)
    compiled(many.tally_games)(games, setup, tallies, first * players)
    own = tallies[:, first * players : (first + len(games)) * players]

    def retraced(listing: Listing, entry: Any, *work: Any) -> NDArray[np.int32]:
        rows = np.empty((own[TALLIES.index(str(listing))].sum(), len(LISTED[listing])), np.int32)
        compiled(many.deal_games)(games, setup, seeds)
        compiled(entry)(games, setup, histories, *work, rows)
        rows[:, 0] += first
        return rows

    listed, choices = np.empty((0, 1), np.int32), []
    if plan.with_choices or plan.listing == "moves":
        moves = retraced("moves", many.list_moves, workspace(setup))
        listed = moves if plan.listing == "moves" else listed
        if plan.with_choices:
            ends = own[-1].reshape(-1, players).sum(axis=1).cumsum().tolist()
            places = list(map(str, moves[:, PLACE].tolist()))
            choices = [" ".join(places[a:b]) for a, b in zip([0, *ends], ends, strict=False)]
    if plan.listing == "pops":
        listed = retraced("pops", many.list_pops)
    return len(games), listed, choices
