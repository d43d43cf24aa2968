"""Train the expert's weights by self-play. It needs Numba, and gives the same file each time.

python scripts/train_expert.py [--games N] [--output FILE]
"""

import argparse
import time
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from plopp_widget import Game, Rules
from plopp_widget.bots import patterns, pieces, search, spots
from plopp_widget.bots.compiler import jit, numbers
from plopp_widget.bots.patterns import POINT, Outlook
from plopp_widget.bots.spots import Spot
from plopp_widget.engine.colors import COLORS
from plopp_widget.engine.splitmix import SplitMix64

WEIGHTS = Path(patterns.__file__).with_name("weights.npz")
GRAIN = POINT // 64  # weights are stored as multiples of this
FIRST_SEED = 2**40  # benchmarks and tests use small seeds, which training therefore never sees
SEATS = (1, 1, 1, 1, 1, 2, 1, 2, 1, 3, 1, 1, 2, 1, 1, 4)  # games take these sizes in turn
WIDTH = 2  # of the beam


@jit
def play(start, cards, tokens, turns, learners, world, blank):
    """One game. Returns each turn's spot and outlook. Other seats play with blank weights."""
    seats, table, face_up = [start] * world.players, start, cards[:3].copy()
    history = []
    for played in range(turns * world.players):
        player, left = played % world.players, turns - 1 - played // world.players
        mine = seats[player]
        spot = Spot(
            mine.marbles,
            mine.points,
            mine.tokens,
            0,
            table.pile,
            table.board,
            mine.solo_done,
            0,
            -1,
        )
        hand = face_up[0], face_up[1], face_up[2]
        judge = world if learners >> player & 1 else blank
        plan = search.best_turn(spot, hand, left, WIDTH, judge)
        while plan.first != plan.end:  # it plans again after each token, as it may have won more
            plan = search.best_turn(spots.reveal(plan.first, tokens), hand, left, WIDTH, judge)
        staying = -pieces.tally(world.pieces, hand[plan.slot])
        for card in hand:
            staying += pieces.tally(world.pieces, card)
        history.append((plan.end, Outlook(left, world.players, staying)))
        table = seats[player] = spots.reveal(plan.end, tokens)
        face_up[plan.slot] = cards[3 + played]
    return history


@jit
def learn(history, learners, world, slowness):
    """TD(λ) with λ = 1/2, from the last turn back. Returns player 0's score."""
    laws, weights, final = world.laws, world.weights, 0
    for player in range(world.players - 1, -1, -1):
        if not learners >> player & 1:
            continue
        own = history[player :: world.players]
        final = score = patterns.final_score(own[-1][0], laws, own[-1][1], weights)
        risk = patterns.solo_risk(own[-1][0], laws, own[-1][1], weights)
        for spot, outlook in own[-2::-1]:
            error = score - patterns.final_score(spot, laws, outlook, weights)
            step = (error + slowness // 2) // slowness
            for color in range(4):
                for case in patterns.color_cases(spot, color, outlook):
                    weights[case] += step
            for case in patterns.table_cases(spot, outlook):
                weights[case] += step
            if laws.solo_order[spot.solo_done] >= 0:
                error = risk - patterns.solo_risk(spot, laws, outlook, weights)
                for case in patterns.solo_cases(spot, laws, outlook):
                    weights[case] += (4 * error + slowness // 2) // slowness
            score = (score + patterns.final_score(spot, laws, outlook, weights)) // 2
            risk = (risk + patterns.solo_risk(spot, laws, outlook, weights)) // 2
    return final // POINT


@jit
def practise(start, cards, tokens, turns, learners, world, blank, slowness):
    blank_world = search.World(world.laws, world.players, world.pieces, world.stacks, blank)
    history = play(start, cards, tokens, turns, learners, world, blank_world)
    return learn(history, learners, world, slowness)


def first_weights(advanced):
    """Too hopeful, so that what has been tried looks worse than what has not."""
    weights = np.zeros(patterns.SIZE, np.int64)
    by_material = weights[patterns._MATERIAL : patterns._FRESH].reshape(4, 21, 24, 3)
    by_material += np.arange(21)[:, None, None] * (10 if advanced else 5) * POINT
    by_material += np.arange(24)[:, None] * POINT
    return weights


def train(advanced, games):
    deck = Rules()._deck
    weights, zeros = first_weights(advanced), numbers(np.zeros(patterns.SIZE))
    table = pieces.table_of(deck, spots.laws_of(Game()._setup).grid)
    numbered = {card: number for number, card in enumerate(deck)}
    rng, scores, began = SplitMix64(FIRST_SEED), [], time.perf_counter()
    for index in range(games):
        players = SEATS[index % len(SEATS)]
        solo = "hard" if players == 1 and rng.integers(4) == 0 else None
        game = Game(players, seed=FIRST_SEED + index, advanced=advanced, solo=solo)
        setup, deal = game._setup, game._setup.deal
        stacks = spots.stacks_of([[card.value for card in stack] for stack in deal.stacks])
        world = search.World(spots.laws_of(setup), players, table, stacks, weights)
        learners = rng.integers(1 << players) | 1 << rng.integers(players)
        score = practise(
            spots.spot_of(setup, game._state, 0),
            numbers([numbered[card] for card in deal.cards] * 2),
            numbers([COLORS.index(color) for color in reversed(deal.tokens)]),
            game.turns,
            learners,
            world,
            zeros,
            128 << 5 * index // games,
        )
        if players == 1 and not solo:
            scores.append(score)
        if (index + 1) % max(games // 20, 1) == 0 and scores:
            seconds = time.perf_counter() - began
            mean, scores = np.mean(scores), []
            print(f"{advanced=}, {index + 1} games, {seconds:.0f} s: mean {mean:.1f}", flush=True)
    return ((np.asarray(weights) + GRAIN // 2) // GRAIN).astype(np.int16)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600_000, help="for each variant")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    basic, advanced = Parallel(2)(
        delayed(train)(variant, options.games) for variant in (False, True)
    )
    np.savez_compressed(options.output, basic=basic, advanced=advanced)
