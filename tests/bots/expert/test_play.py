import random
import subprocess
import sys

import pytest
from games import OWN_DECK, VARIANTS, played

from plopp_widget import Game, Position, Rules, get_bot, replay, simulate
from plopp_widget.bots.asking import move_by
from plopp_widget.bots.expert import player
from plopp_widget.bots.expert.advice import advise

pytestmark = pytest.mark.filterwarnings(
    "ignore::plopp_widget.bots.expert.compatibility.StandInWarning"
)
QUICK_EXPERT = get_bot("expert", effort=0)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_expert_plays_every_variant_and_beats_random(options):
    game = Game(seed=4, **options)
    while not game.over:
        move_by(get_bot("random" if game.current else "expert"), game)
    assert game.scores[0] > max(played(4, **options).scores)
    assert game.winners == (0,)


def test_at_effort_0_it_scores_93_in_compiled_games(monkeypatch):
    monkeypatch.setattr(player.Expert, "__call__", lambda *_: pytest.fail("asked move by move"))
    assert simulate(QUICK_EXPERT, 200, progress=False).score.mean() > 93


@pytest.mark.extended
def test_looking_ahead_it_scores_95():
    assert simulate("expert", 12, progress=False).score.mean() > 95


def test_it_scores_90_with_a_deck_recoloured_at_random():
    rng = random.Random(0)
    cards = ["".join(rng.choice("BYRP") if m in "BYRP" else m for m in c) for c in Rules().cards]
    assert simulate(QUICK_EXPERT, 100, rules=Rules(cards=cards), progress=False).score.mean() > 90


@pytest.mark.parametrize(
    "rules",
    [
        Rules(height=5),
        Rules(width=6, height=5, min_size=4),
        Rules(cards=OWN_DECK),
        Rules(divisor=1),
        Rules(tokens=(2, 2, 2, 2)),
    ],
    ids=["5 high", "sets of 4", "own deck", "divisor 1", "8 tokens"],
)
def test_under_other_rules_the_expert_is_no_worse_than_greedy(rules):
    expert, greedy = (
        simulate(b, 10, rules=rules, progress=False) for b in (QUICK_EXPERT, "greedy")
    )
    assert expert.score.mean() >= greedy.score.mean()


@pytest.mark.parametrize(
    "name", ["one", "three advanced", "solo advanced", "own deck", "house rules"]
)
def test_a_compiled_game_has_the_moves_of_one_at_a_table(name):
    options = dict(VARIANTS[name])
    players = options.pop("players", 1)
    for row in simulate([QUICK_EXPERT] * players, 4, **options).query("player == 0").itertuples():
        game = Game(players, seed=row.seed, **options)
        while not game.over:
            move_by(QUICK_EXPERT, game)
        assert game.moves == replay(row).moves
        assert game.scores[0] == row.score


def test_it_plays_the_same_without_numba():
    code = """
from plopp_widget import get_bot, simulate
print(simulate([get_bot("expert", effort=0)] * 2, 1, advanced=True).to_csv())"""
    without = "import sys; sys.modules['numba'] = None"
    plain = subprocess.check_output([sys.executable, "-c", without + code], text=True)
    assert plain.split() == simulate([QUICK_EXPERT] * 2, 1, advanced=True).to_csv().split()


def test_it_takes_the_card_that_the_next_player_needs():
    """On the last turn all cards score alike for it, and only the second pops for the other."""
    runways, cards = ["P....", "B...."], ["YRY", "BBY", "RYR"]
    game = Game(seed=0, start=Position(runways=runways, cards=cards, turns=1))
    scores = advise(game).scores
    assert len(set(scores.values())) == 1 and next(iter(scores)).card == 0
    assert get_bot("expert")(game, None).card == 1
