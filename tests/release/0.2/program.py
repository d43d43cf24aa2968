"""A program written against release 0.2. It must print the same in every later one.

It stands for users' programs, so add other programs beside it, but never change it. It writes files
into the working folder. It prints nothing that may improve: no move of the expert, no wording of an
error or a hint, and no column but those of 0.2.
"""

import copy
import json
import pickle
import random
import warnings
import zlib
from pathlib import Path

import gymnasium
import ipywidgets
import numpy as np
import pandas as pd
from IPython.core.formatters import DisplayFormatter
from matplotlib import pyplot

import plopp_widget as plopp
from plopp_widget import (
    BotError,
    Card,
    Color,
    Drop,
    Exercise,
    FloodFillExplorer,
    Game,
    IllegalMove,
    PloppEnv,
    PloppWidget,
    Pop,
    Position,
    Puzzle,
    Redeem,
    Rules,
    Runway,
    Take,
    Tip,
    counting,
    parse_move,
)
from plopp_widget.rl import encode, policy_bot

SMALL = Rules(width=4, height=5, turns=(6, 5, 4, 3))
HUGE = Rules(width=9, height=7, turns=(4, 4, 4, 4))  # too large for the compiled rules
SHORT = Position(runways=["RR.BB"], turns=3)
QUIET = {"progress": False}


def show(thing, names):
    print(*(f"{name}={getattr(thing, name)!r}" for name in names.split()))


def checksum(*values):
    """A short stand-in for numbers or arrays, whatever their dtype."""
    lists = [(np.asarray(value, float).round(5) + 0.0).tolist() for value in values]
    return f"{zlib.crc32(repr(lists).encode()):08x}"


def show_table(table, columns):
    """Print the first rows, and a checksum of all."""
    text = table[columns.split()].round(4).to_csv(index=False, lineterminator="\n")
    print(*text.splitlines()[:5], f"{len(table)} rows {zlib.crc32(text.encode()):08x}", sep="\n")


def raises(kind, function, *arguments, **options):
    try:
        function(*arguments, **options)
    except kind:
        return True
    return False


def grabby(game, rng):
    return max(game.legal_moves(), key=lambda move: game.after(move).scores[game.current])


def dicey(game, rng):
    moves = game.legal_moves()
    return moves[rng.integers(len(moves))]


def tidy(after):
    runway = after.runway
    stacked = (runway[:, 1:] == runway[:, :-1]) & (runway[:, 1:] > 0)
    return after.score + 0.5 * stacked.sum(axis=(1, 2))


print("# Games")
EVENT_FIELDS = {
    plopp.CardDrawn: "slot card",
    plopp.Dropped: "marbles",
    plopp.Fell: "falls",
    plopp.GameEnded: "",
    plopp.Popped: "color cells size link",
    plopp.PopWanted: "sets",
    plopp.Refilled: "column value tier",
    plopp.Scored: "color column points tier hidden",
    plopp.SoloCardDone: "color",
    plopp.StarWon: "",
    plopp.TakeWanted: "column",
    plopp.Tipped: "cell",
    plopp.TokenWon: "color",
}
POSITION = """runways tokens points stars cards board tiers turns turn current over gone_cards
gone_tokens gone_points solo solo_order solo_done choice"""
first_events = {}
for options in (
    {"players": 3, "advanced": True, "names": ["Ada", None, "Çem"]},
    {"solo": "easy", "start": Position(runways=["RR.RR"], cards=["R"], solo_order=list("RBYP"))},
    {"players": 2, "rules": SMALL},
    {"rules": Rules(divisor=1, star_points=5, token_awards=(1, 1, 3), min_size=2)},
):
    game, rng = Game(seed=5, **options), random.Random(1)
    while not game.over:
        move = game.legal_moves()[0] if game.turn == 1 else rng.choice(game.legal_moves())
        assert parse_move(str(move)) == move
        for event in game.play(move):
            first_events.setdefault(type(event), event)
    show(game, "scores winners stars tokens solo_done target turns")
    show(game.score_parts[0], "cards leftovers stars")
    show(game.steps[2], "move events player turn")
    show(game.pops[0], "turn player color cells size points link")
    middle = game.at(len(game.moves) // 2)
    show(middle.position(), POSITION)
    twin = Game(start=middle.position(), advanced=game.advanced, rules=game.rules)
    print(twin.key() == middle.key() == middle.imagine(3).key(), len({game.key(), middle.key()}))
    print(middle.imagine(np.random.default_rng(3)).to_dict()["deal"]["tokens"][-6:])
    twin.save("game.json")
    print(Game.load("game.json") == Game(twin.share_code()) == twin, twin.to_dict()["format"])
for kind, fields in EVENT_FIELDS.items():
    print(kind.__name__, end=" ")
    show(first_events[kind], fields) if kind in first_events else print("did not happen")

game = Game(seed=1, advanced=True, start=Position(runways=["RR.../BB..."], cards=["R/B"], turns=2))
heard = []
stop = game.subscribe(lambda game: heard.append(len(game.moves)))
print(game.preview(Drop(0, 0, 2), Pop("red", (2, 0))))
game.play(Drop(card=0, rotation=0, column=2))
print(game.legal_moves(), game.position().choice)
game.play(Pop(color="red", cell=(2, 0)))
game.undo(), game.redo(), stop()
print(game.legal_moves(), game.play(Take(color="blue")), heard, game.stars)
print(*map(str, [Drop(0, 90, 2), Redeem("red", 1), Pop("red", (3, 0)), Take("blue"), Tip()]))
print(raises(IllegalMove, game.play, Tip()), issubclass(IllegalMove, ValueError))
print(raises(ValueError, parse_move, "no"), raises(ValueError, Game, 5))
print(raises(TypeError, Game, 2.5), raises(ValueError, Game, start=Position(runways=["RRR.."])))
print(Game(f"Look: {Game(2, seed=7).share_code().upper()}, your turn!") == Game(2, seed=7))
show(Runway("...../.RBW.").drop("B", 0, 2).sets(min_size=3)[0], "color cells size")
print(Card("r./bb") == Card.parse("R.\nBB"), [(str(color), color.letter) for color in Color])
show(Rules(), "width height min_size token_awards divisor star_points turns solo_targets")
show(Rules(), "cards stacks tokens")

print("# Puzzles")
for seed, difficulty in (0, "easy"), (1, "medium"), (2, "hard"):
    show(Puzzle.generate(seed, difficulty), "runway cards tokens goal seed difficulty solution")
puzzle = Puzzle(".R.../RY.R.", cards=["YYR"], goal="clear", tokens=[])
harder = puzzle.edited(cards=["BP", "YYR"])
harder.save("puzzle.json")
print(Puzzle.load("puzzle.json") == Puzzle.from_code(harder.share_code()) == harder != puzzle)
print(Puzzle.from_position(puzzle.game().position(), "clear") == puzzle, harder.solution)
print(puzzle.is_solved(puzzle.game().after(puzzle.solution[0])), puzzle.is_solved(puzzle.game()))
print(raises(ValueError, puzzle.edited, goal=5))

print("# Simulations")
GAMES = """game seed player bot score won pops chains longest_chain tokens_won tips moves stars
solo_done"""
POPS = "game seed player bot turn color size points link"
MOVES = "game seed player bot turn number move options pops gain score"
tidy_bot = plopp.value_bot(tidy)
for bots, options in (
    (["random", "greedy", "random"], {"advanced": True}),
    ("greedy", {"solo": "easy"}),
    ({"=mine": grabby, "dice": dicey, "new": "novice"}, {"rules": SMALL}),
    ([tidy_bot, "random"], {"advanced": True}),
    ([tidy_bot, dicey], {"rules": SMALL}),
    (tidy_bot, {"start": SHORT}),
    (["greedy", "random"], {"rules": HUGE}),
):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that HUGE is slow
        games = plopp.simulate(bots, games=4, seed=3, **options, **QUIET)
        pops = plopp.simulate_pops(bots, games=4, seed=3, **options, **QUIET)
        moves = plopp.simulate_moves(bots, games=4, seed=3, **options, **QUIET)
    show_table(games, GAMES), show_table(pops, POPS), show_table(moves, MOVES)
    moves.to_csv("moves.csv", index=False)
    row = pd.read_csv("moves.csv").iloc[-1]
    game = plopp.replay(row)
    print(game.names, game.scores, game.at(row.number).after(parse_move(row.move)) == game)
    print(plopp.replay(games.iloc[-1]) == game, plopp.replay(pops.iloc[0]).scores)
show_table(plopp.simulate([dicey, "greedy"], 4, n_jobs=2, rules=SMALL, **QUIET), GAMES)
show_table(plopp.simulate(["random", "greedy"], 3000, **QUIET), GAMES)
try:
    plopp.simulate(lambda game, rng: 1 / 0, 1, **QUIET)
except BotError as error:
    print(error.game.turn, error.game.cards)

print("# Comparisons and plots")
for options in {"advanced": True}, {"players": 3, "seed": 1}:
    table = plopp.tournament([tidy_bot, "greedy", dicey], 10, rules=SMALL, **options, **QUIET)
    print(table.iloc[:, :9].round(4).to_csv(index=False, lineterminator="\n"))
mean, low, high = interval = plopp.mean_interval([1, 2, 4, 8])
print(f"{interval:.3f}", (mean, low, high) == (interval.mean, interval.low, interval.high))
print(f"{plopp.rate_interval([True, False, True]):.3f}")
games = plopp.simulate(["random", "greedy"], 5, **QUIET)
pops = plopp.simulate_pops(["random", "greedy"], 5, **QUIET)
for plot, data in (
    (plopp.plot_score_distribution, games),
    (plopp.plot_pop_sizes, pops),
    (plopp.plot_chain_lengths, pops),
    (plopp.plot_scores, plopp.replay(games.iloc[0])),
):
    ax = plot(data)
    print(ax.has_data(), plot(data, ax=ax) is ax)
pyplot.close("all")

print("# Afterstates and rollouts")
ARRAYS = """points score pops runway heights marbles tokens token_colors board turn_over turns_left
solo_left solo_color position"""
choosing = Position(runways=["RR.../BB..."], tokens=[["red"]], cards=["R/B", "WY"])
for game in Game(seed=1, advanced=True, solo="hard", start=choosing), Game(2, seed=2, rules=SMALL):
    after = plopp.afterstates(game)
    print(len(after), after.moves[after.points.argmax()], after.runway.shape, after.board.shape)
    print(*(f"{name}={checksum(getattr(after, name))}" for name in ARRAYS.split()))
    print(tidy_bot(game, None), plopp.get_bot("greedy")(game, np.random.default_rng(0)))
    for bot in "random", "greedy", tidy_bot, dicey, ["greedy", "random"][: game.players]:
        print(plopp.rollouts(game, 3, bot=bot, seed=4).tolist())

print("# Leagues")
entrants = {"first": lambda game, rng: game.legal_moves()[0], "broken": lambda game, rng: 1 / 0}
entrants |= {"greedy": "greedy", "tidy": tidy_bot}
Path("bots").mkdir()
Path("bots/anna.py").write_text('bot = "random"\n')
Path("bots/ben.py").write_text("from _shared import bot\n")
Path("bots/_shared.py").write_text("def bot(game, rng):\n    return game.legal_moves()[-1]\n")
Path("bots/cleo.py").write_text("def bot(game, rng):\n    return 'no move'\n")
for bots in entrants, "bots":
    result = plopp.league(bots, 2, 60, seed=1, n_jobs=1, advanced=True, rules=SMALL, **QUIET)
    show(result, "seed finished")
    show_table(result.standings.round(1), "bot rating low high games won drawn lost forfeits score")
    show_table(result.games, "game seed player bot opponent score won forfeit")
    show_table(result.faults, "bot kind game seed")
    fault = result.faults.iloc[0]
    print(Game(fault.position).key() == plopp.replay(fault).key(), plopp.replay(fault).names)
    print(plopp.replay(result.games.iloc[-1]).scores, result.standings.bot[0] in str(result))
result.save("results")
print([len(pd.read_csv(f"results/{name}.csv")) for name in ("standings", "games", "faults")])

print("# The coach and the expert")
game = Game(seed=3, start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1))
reason = plopp.explain(game, Drop(0, 0, 0), effort=0, language="de")  # a last turn is exact
print(reason.line, reason.loss, reason.other_line[0] in game.legal_moves(), bool(str(reason)))
ranked = plopp.rank_moves(game, effort=0)
print({move for move, _ in ranked} == set(game.legal_moves()), ranked[0].expected)
game.drop(0, 0, 0)
rows = plopp.review(game, player=0, effort=0, as_text=True, **QUIET)
show_table(rows, "number turn player move expected loss luck")
print(parse_move(rows.best[0]) in game.at(0).legal_moves())
print(plopp.review(PloppWidget(game), effort=0, **QUIET).move.tolist())
hasty = plopp.get_bot("expert", effort=0)
print(plopp.simulate([hasty, "skilled"], 1, start=Position(turns=2), **QUIET).bot.tolist())
trained = plopp.train_expert(SMALL, advanced=False, seed=0, games=20, n_jobs=1, **QUIET)
trained.save("small.expert")
loaded, game = plopp.load_expert("small.expert"), Game(seed=1, rules=SMALL)
before, after = (plopp.rank_moves(game, effort=0, expert=expert) for expert in (trained, loaded))
print(before == after)
move = plopp.get_bot(loaded, effort=100)(game, None)
print(plopp.explain(game, move, effort=0, expert=loaded).line[0] == move)
print(len(plopp.review(game.after(move), effort=0, expert=loaded, **QUIET)))
print(len(plopp.simulate([loaded, "greedy"], 2, rules=SMALL, **QUIET)))
print(raises(ValueError, plopp.rank_moves, Game(), expert=loaded))
print(raises(ValueError, plopp.load_expert, "game.json"))

print("# Widgets")
TRAITS = "runways cards board tokens stars scores current turn over"
table = PloppWidget(players=2, seed=7, bots={1: "greedy"}, names=["Ada", None], tooltip="Plopp")
label = ipywidgets.Label()
ipywidgets.dlink((table, "scores"), (label, "value"), str)
ipywidgets.HBox([table, label])
table.drop(0, 90, 2)
table.selected_card, table.rotation, table.speed, table.language = 2, 270, 0, "de"
show(table, f"{TRAITS} selected_card rotation speed language tooltip")
print(label.value, raises(Exception, setattr, table, "turn", 9), table.turn)
table.undo()
print(table.turn, label.value)
table = PloppWidget(bots=[tidy_bot, grabby], seed=2, advanced=True, rules=SMALL)
while not table.over:
    table.step()
show(table, TRAITS)
print([tuple(pop) for pop in table.pops])
show_table(table.pops_table(), "turn player color size points link")
table = PloppWidget(solo="easy", seed=1, start=SHORT, allow_hints=False, allow_undo=False)
table.play(table.game.legal_moves()[0])
print(table.allow_hints, table.allow_undo, table.turn, table.game.target)
table = PloppWidget(seed=1, rules=SMALL, bots={1: "expert"}, expert=loaded)
table.drop(0, 0, 0)
print(table.turn, table.current, PloppWidget(harder.share_code()).cards)
table.close()
plopp.set_language("de")
print(PloppWidget().language, FloodFillExplorer("RR").language)
plopp.set_language("en")
for order in "breadth", "depth", "recursive":
    explorer = FloodFillExplorer("...Y./RRWYY", start=(1, 2), color="yellow", order=order)
    explorer.step = explorer.last_step // 2
    show(explorer, "runway start color order step current frontier visited last_step")
explorer = FloodFillExplorer("RRW", start=(0, 0), function=lambda grid, start, color: {start})
show(explorer, "last_step show_code")
show(FloodFillExplorer(Game(seed=1), show_code=False, speed=2), "runway show_code speed")

print("# Exercises")


def fall(column):
    return sorted(column, key=lambda marble: marble != ".")


def noisy(column):
    print("looking")
    return column


def endless(column):
    while True:
        column = list(column)


feedback = plopp.check_flood_fill(lambda grid, start, color: {start})
show(feedback, "ok answered rows printed")
print(sorted(feedback.expected), sorted(feedback.returned), list(feedback.borrowed))
print(bool(feedback.message), bool(feedback.hint(1)), raises(AssertionError, feedback.require))
print(plopp.check_exercise("columns", lambda height: 5**height).ok)
print(plopp.check_exercise("columns", lambda height: sum(5**n for n in range(height + 1))).ok)
print(plopp.check_exercise("group_size", ...).answered)
gravity = Exercise(
    "gravity",
    reference=fall,
    cases=lambda: [(["R", "."],), (["R", ".", "B"],), ([".", "."],)],
    hints=["Gaps?", {"en": "Count.", "de": "Zähle."}],
    mistakes={sorted: "Keep the order."},
    advice=lambda result, right, column: "Too short." if len(result) < len(right) else None,
    normalize=tuple,
    smaller=lambda column: [(column[1:],)] if column else [],
    may_change_arguments=False,
    max_lines=1000,
    too_long="It never ends.",
)
gravity.check(lambda column: iter(fall(column))).require()
print(list(gravity.check(sorted, language="de").hints), gravity.check(noisy).printed.strip())
for answer, advice in (sorted, "Keep the order."), (lambda c: [], "Too short."), (endless, "ends."):
    print(advice in gravity.check(answer).message, end=" ")
print(gravity.check(lambda column: (fall(column), column.clear())[0]).ok)
cells = Exercise("cells", 20, mistakes={9: "A sum."}, variable="n", stretch=True, shortcuts=["len"])
print(cells.check(20).ok, "A sum." in cells.check(9).message)
Path("handed-in").mkdir()
source = "n = 20\ndef gravity(column):\n    return sorted(column, key=lambda m: m != '.')"
notebook = {"cells": [{"cell_type": "code", "source": source}]}
Path("handed-in/a.ipynb").write_text(json.dumps(notebook))
grades = plopp.grade("handed-in", exercises=[gravity, cells], seconds=600, output="grades.xlsx")
show_table(grades, "notebook lesson points out_of stretch gravity cells flagged problem")
print(Path("grades.xlsx").read_bytes()[:2], "notes" in grades)

print("# Counting and worksheets")
game = Game(seed=1, start=Position(runways=["RR.B."]))
print(counting.rotations("R./BB"), counting.count_cards("RR/RR", colors=3))
print(counting.unchanged_by_turning("RR/RR", colors=2), counting.distinct_cards("RR", marbles="BY"))
print(len(counting.polyominoes(5)), counting.count_connected_sets(3, 2))
print(counting.count_runways(3, 2, resting=True), plopp.count_runways(5, 4))
print(counting.move_tree(game, depth=2), counting.pop_chance(game), counting.unseen_cards(game)[:3])
print(counting.can_pop("RR...", "BY"), counting.estimate_pop_chance(game, draws=4, seed=1).tolist())
things = ["...Y./RRWYY", "R./BB", Card("BY"), game, game.runways[0], Puzzle.generate(2, "easy")]
sheet = plopp.worksheet(things, answers=True, title="Class 7b")
sheet.save("sheet.pdf"), sheet.save("sheet.html")
print(Path("sheet.pdf").read_bytes()[:5], "Class 7b" in Path("sheet.html").read_text("utf-8"))
for thing in sheet, game, puzzle, Card("BY"), counting.turning_table("RR"), counting.gallery(["B"]):
    print("<svg" in str(DisplayFormatter().format(thing)[0]), end=" ")
print()

print("# PettingZoo")


def choose(mask, rng, mistakes=0.0):
    """A legal action, or with the chance `mistakes` an illegal one."""
    actions = np.flatnonzero(np.asarray(mask, bool) != (rng.random() < mistakes))
    return int(rng.choice(actions)) if len(actions) else 0


for options in (
    {},
    {"players": 3, "advanced": True, "reward": "win"},
    {"solo": "easy", "reward": "win"},
    {"players": 4, "rules": SMALL},
    {"rules": HUGE},
):
    env, rng = PloppEnv(**options), random.Random(0)
    for seed in 7, None:
        env.reset(seed=seed)
        log, totals = [], dict.fromkeys(env.possible_agents, 0)
        for agent in env.agent_iter():
            seen, reward, done, truncated, _ = env.last()
            log += [seen["observation"], seen["action_mask"], reward, done, truncated]
            totals[agent] += float(reward)
            env.step(None if done else choose(seen["action_mask"], rng))
        print(totals, len(log), checksum(*log))
    space = env.observation_space(agent)["observation"]
    print(env.action_space(agent).n, space.shape, checksum(space.low, space.high))
env = PloppEnv(render_mode="ansi")
env.reset(seed=7)
seen = env.observe(env.agent_selection)
print(seen["observation"].dtype, seen["action_mask"].dtype, isinstance(env.render(), str))
print(raises(IllegalMove, env.step, 164), [env.moves[n] for n in (0, 59, 60, 80, 160, 164)])
print({name: (np.shape(part), int(np.min(part))) for name, part in sorted(env.parts.items())})
print((encode(Game(2, seed=7)) == seen["observation"]).all(), env.imagine(0).cards)
for twin in copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env:
    twin.step(0)
    print(checksum(twin.last()[0]["observation"]), end=" ")
game = Game(3, seed=7).after(Drop(0, 0, 0))
print(checksum(encode(game)), checksum(encode(game, player=2)), encode(game).dtype)

print("# Policies")
weights = (np.arange(387 * 165).reshape(387, 165) * 7919 % 1009).astype(float)
scorer = policy_bot(lambda seen: seen @ weights)
batched = policy_bot(lambda seen, mask: seen @ weights, batched=True)
last_legal = policy_bot(lambda seen, mask: np.flatnonzero(mask)[-1])
for bot in scorer, batched, last_legal:
    show_table(plopp.simulate({"agent": bot, "other": "random"}, 2, **QUIET), GAMES)

print("# Gymnasium")
ID = "plopp_widget.rl:Plopp-v0"
SETTINGS = (
    {},
    {"opponents": ["random"], "seat": 1, "reward": "win", "illegal_penalty": 0.25},
    {"opponents": ["greedy", "random", "greedy"], "seat": "random", "advanced": True},
    {"opponents": [], "solo": "easy", "reward": "win"},
    {"opponents": [], "rules": SMALL, "illegal_penalty": 3},
    {"opponents": [tidy_bot, "random"], "seat": "random", "rules": SMALL},
    {"opponents": [batched], "seat": "random"},
    {"opponents": [last_legal], "seat": 1},
    {"opponents": [dicey, "novice"], "seat": "random", "rules": SMALL},
    {"opponents": ["greedy"], "seat": "random", "rules": HUGE},
)
for options in SETTINGS:
    env, rng = gymnasium.make(ID, **options), random.Random(0)
    for seed in 7, None, None:
        seen, info = env.reset(seed=seed)
        log, rewards, illegal, over = [seen.copy(), info["action_mask"].copy()], [], 0, False
        while not over:
            assert (env.action_masks() == info["action_mask"]).all()
            seen, reward, over, truncated, info = env.step(choose(info["action_mask"], rng, 0.2))
            log += [seen.copy(), info["action_mask"].copy(), truncated]
            rewards.append(float(reward))
            illegal += bool(info["illegal_action"])
        print(int(seen[env.parts["seat"]].item()), seen[env.parts["scores"]].tolist(), end=" ")
        print(len(rewards), illegal, sum(rewards), checksum(rewards), checksum(*log))
    space = env.observation_space
    print(env.action_space.n, space.shape, checksum(space.low, space.high))
print(seen.dtype, info["action_mask"].dtype, env.action_masks().dtype, env.moves[0])
for mode, kind in ("ansi", str), ("rgb_array", np.ndarray):
    env = gymnasium.make(ID, render_mode=mode)
    env.reset(seed=0)
    print(isinstance(env.render(), kind))
    env.close()

print("# Gymnasium, many games at once")
for options in *SETTINGS, {"seat": "random", "vectorization_mode": "sync"}:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # that the plain engine is slow
        envs, rng = gymnasium.make_vec(ID, 3, **options), random.Random(0)
        seen, info = envs.reset(seed=7)
    log, totals, ends, illegal = [seen.copy(), info["action_mask"].copy()], 0, 0, 0
    for _ in range(60):  # enough for each game to end and to be dealt anew
        actions = np.array([choose(mask, rng, 0.2) for mask in info["action_mask"]])
        seen, rewards, over, truncated, info = envs.step(actions)
        log += map(np.copy, [seen, info["action_mask"], rewards, over, truncated])
        totals, ends = totals + rewards, ends + over
        illegal += info.get("illegal_action", 0)
    print(seen.shape, totals.tolist(), ends.tolist(), illegal.tolist(), checksum(*log), end=" ")
    print(checksum(envs.reset()[0]))
    envs.close()
