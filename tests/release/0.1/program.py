"""A program written against release 0.1. It must print the same in every later one.

It stands for users' programs, so add other programs beside it, but never change it.
"""

import copy
import pickle
import random

import numpy as np

import plopp_widget as plopp
from plopp_widget import (
    BotError,
    Card,
    Color,
    Drop,
    FloodFillExplorer,
    Game,
    IllegalMove,
    PloppEnv,
    PloppWidget,
    Position,
    Puzzle,
    Rules,
    Runway,
    counting,
)

STATE = """current turn turns over winners cards board tiers runways tokens stars scores score_parts
names target solo_order solo_done moves pops players seed advanced solo rules start"""
TRAITS = "runways cards board tokens stars scores pops current turn over selected_card rotation"


def show(thing, names):
    for name in names.split():
        print(name, repr(getattr(thing, name)))


def longest_preview(game, rng):
    return max(game.legal_moves(), key=lambda move: len(game.preview(move)) + rng.random())


# Games
start = Position(runways=["RR.R."], tokens=[["red"]], points=[5], stars=[1], cards=["RY"], turns=3)
for options in (
    {"players": 2, "names": ["Ada", None]},
    {"players": 4, "advanced": True},
    {"solo": "hard", "advanced": True},
    {"rules": Rules(width=6, height=5, min_size=4, cards=["BB/YY", "RPR", "W"] * 4)},
    {"start": start},
):
    game, rng = Game(seed=11, **options), random.Random(0)
    while not game.over:
        move = rng.choice(game.legal_moves())
        seen, events = game.preview(move), game.play(move)
        if game.turn == 3:
            print(
                seen, events, game.undo(), game.redo() == events, game.imagine(5).to_dict()["deal"]
            )
    show(game, STATE)
    print(game, game.to_dict(), Game(game.share_code()) == Game.from_dict(game.to_dict()) == game)
    print(pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == copy.copy(game) == game.copy())
try:
    Game(seed=7).play(Drop(0, 0, 4))
except IllegalMove as error:
    print(error)

# Runways and cards
runway = Runway.parse("...../...../..W..").drop("R./BB", 90, 2)
show(runway, "rows width height room marble_count")
print(runway.sets(), runway.pop(runway.sets()[0]), runway[2, 2], Runway.empty(2, 1))
print(repr(np.asarray(runway)), np.array([runway, runway], float).shape, Color(" R").letter)
show(Card("b./by").turned(270), "rows width columns")

# Tables
table, heard = PloppWidget(players=2, seed=7, bots={1: "greedy"}, speed=0, language="de"), []
table.observe(lambda change: heard.append(change.new), "scores")
table.drop(0, 90, 2)
table.undo()
table.redo()
table.game.drop(0, 90, 0)
table.step()
show(table, TRAITS)
print(heard, table.game.names, table.game.to_dict()["bots"], table.pops_table().to_csv())
table.plot_scores()
table.close()
game = Game(seed=3)
table = PloppWidget(game)
game.drop(0, 0, 0)
table.play(game.legal_moves()[0])
print(table.game is game, table.turn, game.turn, PloppWidget(Game(seed=2).share_code()).cards)
print(PloppWidget(bots=["novice", None], seed=4).runways)

# Experiments
for bots in ["random", "greedy"], {"mine": longest_preview, "other": "novice"}:
    games = plopp.simulate(bots, 3, seed=5, advanced=True, progress=False)
    print(games.loc[:, "game":"moves"].to_csv(), plopp.replay(games.iloc[3]).share_code())
    pops = plopp.simulate_pops(bots, 1, progress=False)
    print(pops.loc[:, "game":"link"].to_csv())
plopp.plot_score_distribution(games), plopp.plot_pop_sizes(pops), plopp.plot_chain_lengths(pops)
print(plopp.tournament(["greedy", "random"], deals=10, progress=False).round(6).to_csv())
print(plopp.mean_interval([1, 2, 4]), plopp.rate_interval([True, False, True]))
print(plopp.get_bot("greedy")(Game(seed=1), np.random.default_rng(0)))
try:
    plopp.simulate(lambda game, rng: Drop(9, 0, 0), 1)
except BotError as error:
    print(error.game.turn)
env = PloppEnv(advanced=True)
env.reset(seed=7)
for _ in range(9):
    seen, reward, *_ = env.last()
    env.step(np.flatnonzero(seen["action_mask"])[-1])
print(seen["observation"].tolist(), reward, len(env.moves), env.imagine(0).scores)

# The coach, whose judgement may improve
game = Game(seed=7)
ranked = plopp.rank_moves(game, effort=0)
game.play(ranked[0].move)
print(len(ranked), list(plopp.review(game, 0, effort=0, progress=False).columns)[:8])
print(plopp.get_bot("expert")(game, None, effort=0) in game.legal_moves())
for puzzle in Puzzle.generate(4, "medium"), Puzzle(".R.../RY.R.", ["YYR", "BP"], goal="clear"):
    show(puzzle, "goal seed difficulty solution")
    table = PloppWidget(puzzle)
    for move in puzzle.solution:
        table.play(move)
    print(puzzle, puzzle.is_solved(table.game), puzzle.is_solved(puzzle.game()))

# Teaching
explorer = FloodFillExplorer("...Y./RRWYY", start=(1, 2), color="yellow", order="depth")
explorer.step = 4
show(explorer, "runway start color order step line current frontier visited last_step")
feedback = plopp.check_flood_fill(lambda grid, start, color: {start})
print(feedback.ok, feedback.rows, bool(plopp.check_exercise("group_size", 6)))
print(
    counting.count_runways(5, 4, resting=True), plopp.count_runways(2, 2), counting.rotations("BY")
)
print(counting.count_cards("RR/RR"), counting.unchanged_by_turning("RRR"), counting.polyominoes(3))
print(counting.distinct_cards("RR", "BY"), counting.count_connected_sets(3, 3, 4))
print(counting.move_tree(game := Game(seed=1), 2), counting.pop_chance(game))
print(counting.unseen_cards(game)[0], counting.can_pop("RR...", "RY"), counting.gallery(["BY"]))
print(counting.estimate_pop_chance(game, 5, seed=0))
