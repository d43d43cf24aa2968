"""How strong the bots are, with 95 % intervals, on deals that training never saw.

python benchmarks/strength.py [PART ...]

The parts are the functions in PARTS, and the default is all of them. `trained` runs a training
for each name in TO_LEARN, and a part such as `trained-wide` runs one of them.
"""

import random
import subprocess
import sys
import time
import warnings
from functools import partial
from itertools import pairwise

from plopp_widget import (
    Rules,
    get_bot,
    mean_interval,
    rank_moves,
    rate_interval,
    replay,
    review,
    simulate,
    tournament,
    train_expert,
)
from plopp_widget.bots.expert.compatibility import StandInWarning
from plopp_widget.bots.expert.td_learning import TRAINING
from plopp_widget.bots.registry import BUILT_IN
from plopp_widget.engine.bot_titles import LEVEL_SKILLS
from plopp_widget.fast.compiler import compile_eagerly

RUN = {"seed": 2026, "n_jobs": -1, "progress": False}
QUICK_EXPERT = get_bot("expert", effort=0)
TO_LEARN = {
    "standard": Rules(),
    "high": Rules(height=5),
    "wide": Rules(width=6),
    "fours": Rules(width=6, height=5, min_size=4),
    "ten": Rules(width=10),
}
TIMING = """
import time
from plopp_widget import simulate
from plopp_widget.bots.expert.search import SEARCH
SEARCH.compile()  # does nothing without Numba
simulate("random", 1, progress=False)  # imports pandas
began = time.process_time()
moves = simulate("expert", {games}, progress=False).moves.sum()
print((time.process_time() - began) / moves)
"""


def alone(label, bot, deals, **options):
    ours, greedy = (simulate(each, deals, **options, **RUN).score for each in (bot, "greedy"))
    lead = mean_interval(ours - greedy)
    print(f"{label}, {deals} deals: {mean_interval(ours):.1f}, ahead of greedy by {lead:.1f}")


def duel(bots, deals):
    row = tournament(bots, deals, **RUN).iloc[0]
    wins = f"{row.win_rate:.1%} ({row.win_low:.1%} to {row.win_high:.1%})"
    lead = f"{row.difference:.1f} ({row.difference_low:.1f} to {row.difference_high:.1f})"
    print(f"{row.bot} against {row.opponent}: wins {wins} of {row.games} games, leads by {lead}")


def plain():
    cases = ("random", 1, False), ("random", 2, False), ("random", 2, True), ("random", 4, False)
    for bot, players, advanced in (*cases, ("greedy", 1, False)):
        bots = [bot] * players
        scores = simulate(bots, 100_000, advanced=advanced, **RUN).query("player == 0").score
        print(f"{bots}{', advanced' * advanced}: {mean_interval(scores):.2f}")


def expert():
    alone("The expert", "expert", 150)
    alone("At effort 0", QUICK_EXPERT, 2000)
    won = simulate(QUICK_EXPERT, 1000, solo="hard", **RUN).won
    print(f"Hard solo won at effort 0, 1000 deals: {rate_interval(won):.1%}")


def ladder():
    for weaker, stronger in pairwise(BUILT_IN):
        duel([stronger, weaker], 30)


def skill():
    """The levels that New game offers. The speed is that of one core."""
    compile_eagerly()
    simulate(QUICK_EXPERT, 1, progress=False)
    for level, percent in enumerate(LEVEL_SKILLS, 1):
        bot, began = get_bot("expert", skill=percent / 100), time.process_time()
        scores = simulate(bot, 1000, **RUN | {"n_jobs": 1}).score
        pace = len(scores) / (time.process_time() - began)
        won = [simulate(bot, 1000, solo=each, **RUN).won.mean() for each in ("easy", "hard")]
        print(
            f"Level {level}, skill {percent / 100}: {mean_interval(scores):.1f}, "
            f"wins {won[0]:.0%} on easy and {won[1]:.0%} on hard, {pace:.0f} games a second"
        )


def own_score(game, rng):
    """The expert when it maximises its own score and ignores its opponents."""
    return rank_moves(game)[0].move


def rivalry():
    duel(["expert", own_score], 100)


def recoloured(seed):
    """The standard deck, with a random colour for each marble that is no joker."""
    rng = random.Random(seed)
    cards = Rules().cards
    return ["".join(rng.choice("BYRP") if m in "BYRP" else m for m in card) for card in cards]


def components():
    """The built-in weights with other cards, tokens, turns and scoring."""
    stacks = Rules().stacks
    changes = {
        **{f"Recoloured deck {seed}": {"cards": recoloured(seed)} for seed in range(3)},
        "Point cards doubled": {"stacks": [[[2 * v for v in t] for t in s] for s in stacks]},
        "Point cards of 5 alone": {"stacks": [[[5] * 6, [5] * 8]] * 3},
        "Orange before teal": {"stacks": [stack[::-1] for stack in stacks]},
        "No tokens": {"tokens": [0] * 4},
        "8 tokens": {"tokens": [2] * 4},
        "80 tokens": {"tokens": [20] * 4},
        "40 turns": {"turns": [40] * 4},
        "divisor=1": {"divisor": 1},
    }
    for label, change in changes.items():
        alone(f"{label}, at effort 0", QUICK_EXPERT, 300, rules=Rules(**change))
    alone("Recoloured deck 0", "expert", 40, rules=Rules(cards=recoloured(0)))


def rule_of_thumb():
    for rules in TO_LEARN["high"], TO_LEARN["wide"], TO_LEARN["fours"]:
        alone(f"The rule of thumb under {rules}", "expert", 20, rules=rules)


def train(rules):
    TRAINING.compile()
    began, used = time.perf_counter(), time.process_time()
    strong = train_expert(rules, seed=0, progress=False)
    seconds, used = time.perf_counter() - began, time.process_time() - used
    print(f"{strong}: {seconds:.0f} s, and {used:.0f} s of processor time")
    alone("At effort 0", strong, 1000, rules=rules)
    return strong


def trained():
    for rules in TO_LEARN.values():
        train(rules)


def speed():
    """Whole games at effort 0 on one core, compiled and move by move through the engine."""
    compile_eagerly()  # so that the first, untimed game compiles all that the others need

    def games_a_second(bot, games):
        simulate(bot, 1, progress=False)
        began = time.process_time()
        simulate(bot, games, progress=False)
        return games / (time.process_time() - began)

    compiled = games_a_second(QUICK_EXPERT, 1000)
    stepwise = games_a_second(partial(get_bot("expert"), effort=0), 40)
    print(f"Games a second at effort 0: {compiled:.0f} compiled, {stepwise:.0f} through the engine")
    without = "import sys; sys.modules['numba'] = None" + TIMING.format(games=1)
    fast, slow = (
        float(subprocess.check_output([sys.executable, "-c", code]))
        for code in (TIMING.format(games=5), without)
    )
    print(f"A move at the usual effort: {fast:.3f} s with Numba, {slow:.2f} s without")


def luck():
    for bot in "random", "greedy", "expert":
        games = map(replay, simulate(bot, 20, seed=1, progress=False).itertuples())
        sums = [review(game, progress=False)[["loss", "luck"]].sum() for game in games]
        loss, luck = (mean_interval(figures) for figures in zip(*sums, strict=True))
        print(f"A review of {bot}: loss {loss:.1f}, luck {luck:.1f}")


PARTS = plain, expert, ladder, skill, rivalry, components, rule_of_thumb, trained, speed, luck

if __name__ == "__main__":
    warnings.filterwarnings("ignore", category=StandInWarning)
    parts = {part.__name__: part for part in PARTS}
    trainings = {f"trained-{name}": partial(train, rules) for name, rules in TO_LEARN.items()}
    if unknown := set(sys.argv[1:]) - {*parts, *trainings}:
        sys.exit(f"No such part: {', '.join(unknown)}. There are {', '.join(parts | trainings)}.")
    for name in sys.argv[1:] or parts:
        (parts | trainings)[name]()
