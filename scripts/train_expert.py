"""Train the expert's weights by self-play. It needs Numba, and gives the same file each time.

python scripts/train_expert.py [--games N] [--output FILE]
"""

import argparse
import time
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed

from plopp_widget import Game, Rules
from plopp_widget.bots.expert import patterns, search
from plopp_widget.bots.expert.judge import GRAIN
from plopp_widget.bots.expert.patterns import POINT, Outlook
from plopp_widget.engine.colors import COLORS
from plopp_widget.engine.splitmix import SplitMix64, mix
from plopp_widget.fast import pieces, spots
from plopp_widget.fast.compiler import jit, numbers
from plopp_widget.fast.spots import Spot
from plopp_widget.game import record_of

WEIGHTS = Path(patterns.__file__).with_name("weights.npz")
FIRST_SEED = 2**40  # benchmarks and tests use small seeds, which training therefore never sees
SEATS = (1, 1, 1, 1, 1, 2, 1, 2, 1, 3, 1, 1, 2, 1, 1, 4)  # games take these sizes in turn
WIDTH = 2  # of the beam


@jit
def outlook_after(plan, hand, left, world):
    staying = -pieces.tally(world.pieces, hand[plan.slot])
    for card in hand:
        staying += pieces.tally(world.pieces, card)
    return Outlook(left, world.players, staying)


@jit
def play(start, cards, tokens, turns, lapses, world, noise):
    """One game. For each turn: the spot and outlook that it led to, and those of the best plan.

    In the turns whose bits are set in `lapses`, it judges by noise and so plays badly. A coach
    has to know the positions that come of that too.
    """
    careless = search.World(world.laws, world.players, world.pieces, world.stacks, noise)
    seats, table, face_up = [start] * world.players, start, cards[:3].copy()
    history = []
    for played in range(turns * world.players):
        player, left = played % world.players, turns - 1 - played // world.players
        marbles, points, held, _, _, _, solo_done, _, _ = seats[player]
        spot = Spot(marbles, points, held, 0, table.pile, table.board, solo_done, 0, -1)
        hand = face_up[0], face_up[1], face_up[2]
        best = plan = search.best_turn(spot, hand, left, WIDTH, world)
        if lapses >> played & 1:
            plan = search.best_turn(spot, hand, left, 1, careless)
        else:
            while plan.first != plan.end:  # it plans again after a token, which may win more
                spot = spots.reveal(plan.first, tokens)
                best = plan = search.best_turn(spot, hand, left, WIDTH, world)
        outlooks = outlook_after(plan, hand, left, world), outlook_after(best, hand, left, world)
        history.append((plan.end, outlooks[0], best.end, outlooks[1]))
        table = seats[player] = spots.reveal(plan.end, tokens)
        face_up[plan.slot] = cards[3 + played]
    return history


@jit
def practise(start, cards, tokens, turns, lapses, world, noise, slowness):
    """Play, and learn by TD(λ) with λ = 1/2, from the last turn back. Returns player 0's score."""
    history = play(start, cards, tokens, turns, lapses, world, noise)
    laws, weights = world.laws, world.weights
    for player in range(world.players):
        score = risk = 0
        for spot, outlook, best, best_outlook in history[player :: world.players][::-1]:
            if outlook.turns:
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
            best_score = patterns.final_score(best, laws, best_outlook, weights)
            best_risk = patterns.solo_risk(best, laws, best_outlook, weights)
            if outlook.turns and best == spot:
                score, risk = (score + best_score) // 2, (risk + best_risk) // 2
            else:  # what followed a lapse says nothing about the turn before it
                score, risk = best_score, best_risk
    return spots.score(history[-world.players][0], laws)


def first_weights(advanced):
    """Too hopeful, so that what has been tried looks worse than what has not."""
    weights = np.zeros(patterns.SIZE, np.int64)
    by_material = weights[patterns._MATERIAL : patterns._FRESH].reshape(4, 21, 24, 3)
    by_material += np.arange(21)[:, None, None] * (10 if advanced else 5) * POINT
    by_material += np.arange(24)[:, None] * POINT
    return weights


def train(advanced, games):
    deck = Rules()._deck
    weights = first_weights(advanced)
    noise = numbers(mix(np.arange(patterns.SIZE, dtype=np.uint64)) >> np.uint64(48))  # 0 to 1 point
    noises = noise // 16, noise // 4, noise * 4  # from greedy to random
    table = pieces.table_of(deck, spots.laws_of(Game()._setup).grid)
    numbered = {card: number for number, card in enumerate(deck)}
    rng, scores, began = SplitMix64(FIRST_SEED), [], time.perf_counter()
    for index in range(games):
        players = SEATS[index % len(SEATS)]
        solo = "hard" if players == 1 and rng.integers(4) == 0 else None
        game = Game(players, seed=FIRST_SEED + index, advanced=advanced, solo=solo)
        setup, deal = record_of(game).setup, record_of(game).setup.deal
        stacks = spots.stacks_of([[card.value for card in stack] for stack in deal.stacks])
        world = search.World(spots.laws_of(setup), players, table, stacks, weights)
        lapses = (rng.next() | rng.next() * rng.integers(2)) % 2 ** rng.integers(
            game.turns * players + 6
        )
        lapses = lapses if rng.integers(5) < 2 else 0
        score = practise(
            spots.spot_of(setup, record_of(game).state, 0),
            numbers([numbered[card] for card in deal.cards] * 2),
            numbers([COLORS.index(color) for color in reversed(deal.tokens)]),
            game.turns,
            lapses,
            world,
            noises[rng.integers(3)],
            256 << 4 * index // games,
        )
        if players == 1 and not solo and not lapses:
            scores.append(score)
        if (index + 1) % max(games // 20, 1) == 0 and scores:
            seconds = time.perf_counter() - began
            mean, scores = np.mean(scores), []
            print(f"{advanced=}, {index + 1} games, {seconds:.0f} s: mean {mean:.1f}", flush=True)
    return ((np.asarray(weights) + GRAIN // 2) // GRAIN).astype(np.int16)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400_000, help="for each variant")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    basic, advanced = Parallel(2)(
        delayed(train)(variant, options.games) for variant in (False, True)
    )
    np.savez_compressed(options.output, basic=basic, advanced=advanced)
