"""An expert that has not learnt the rules is named as a stand-in in every table."""

import pytest
from matplotlib.figure import Figure

from plopp_widget import (
    Game,
    PloppWidget,
    Rules,
    get_bot,
    league,
    plot_score_distribution,
    replay,
    rollouts,
    simulate,
    simulate_moves,
    simulate_pops,
    tournament,
    train_expert,
)
from plopp_widget.bots.expert import compatibility
from plopp_widget.bots.expert.compatibility import StandInWarning

pytestmark = [
    pytest.mark.xdist_group("kernel"),
    pytest.mark.filterwarnings("ignore:The expert has not learnt"),
]
SHORT = {"turns": (3, 3, 3, 3)}
WIDE = Rules(width=6, **SHORT)
QUICK = get_bot("expert", effort=0)


@pytest.fixture(autouse=True)
def no_notice_was_shown(monkeypatch):
    monkeypatch.setattr(compatibility, "_shown_notices", set())


def saved_and_loaded(game, folder):
    game.save(folder / "game.json")
    return Game.load(folder / "game.json")


@pytest.mark.parametrize("change", [{"width": 6}, {"divisor": 2}, {"diagonals": True}], ids=str)
def test_each_kind_of_stand_in_is_named(change):
    weaker = get_bot("expert", skill=0.5)
    frame = simulate([QUICK, weaker, "skilled", "greedy"], 1, rules=Rules(**change, **SHORT))
    assert list(frame.bot) == [
        "expert at effort 0 (stand-in)",
        "expert at 50 percent skill (stand-in)",
        "skilled (stand-in)",
        "greedy",
    ]


@pytest.mark.filterwarnings("ignore:The training has failed")
def test_an_expert_that_has_learnt_the_rules_is_no_stand_in():
    assert list(simulate([QUICK, "skilled"], 1, rules=Rules(**SHORT)).bot.str.count("stand")) == [
        0,
        0,
    ]
    trained = train_expert(WIDE, games=2)
    assert list(simulate(trained, 1, rules=WIDE).bot) == ["trained expert"]


@pytest.mark.parametrize("function", [simulate, simulate_pops, simulate_moves])
def test_a_given_name_is_marked_and_its_game_can_be_saved(function, tmp_path):
    frame = function({"strong": "expert"}, 2, rules=WIDE)
    assert set(frame.bot) == {"strong (stand-in)"}
    assert saved_and_loaded(replay(frame.iloc[0]), tmp_path).names == ("strong (stand-in)",)


def test_names_stay_distinct_and_are_marked_once():
    bots = {"a": QUICK, "a (stand-in)": "greedy", "b (stand-in)": QUICK}
    names = ["a (stand-in) (stand-in)", "a (stand-in)", "b (stand-in)"]
    assert list(simulate(bots, 1, rules=WIDE).bot) == names


def test_a_tournament_names_it():
    frame = tournament(["expert", "greedy"], 1, rules=WIDE)
    assert list(frame.bot) == list(frame.opponent)[::-1] == ["expert (stand-in)", "greedy"]


def test_a_league_names_it_also_when_a_file_enters_it(tmp_path):
    (tmp_path / "ada.v2.py").write_text('bot = "expert"')
    (tmp_path / "broken.py").write_text("def bot(game, rng): 1 / 0")
    with pytest.warns(StandInWarning, match="width=6"):
        result = league(tmp_path, 1, 3600, n_jobs=1, rules=WIDE)
    names = {"ada.v2 (stand-in)", "broken"}
    assert set(result.standings.bot) == set(result.games.bot) == set(result.games.opponent) == names
    assert set(saved_and_loaded(replay(result.faults.iloc[0]), tmp_path).names) == names


def test_a_long_name_keeps_its_mark_in_a_plot_and_in_a_replay():
    frame = simulate({"x" * 100: QUICK}, 1, rules=WIDE)
    legend = plot_score_distribution(frame, Figure().subplots()).get_legend()
    assert "x… (stand-in)" in legend.get_texts()[0].get_text()
    assert replay(frame).names[0].endswith("x (stand-in)")


@pytest.mark.parametrize("bot", ["expert", "skilled"])
def test_the_caller_is_warned_before_any_move(bot):
    over = replay(simulate("random", 1, rules=WIDE))
    with pytest.warns(StandInWarning, match="width=6"):
        rollouts(over, 1, bot)


def test_a_widgets_table_and_plot_name_a_stand_in():
    widget = PloppWidget(seed=7, rules=Rules(diagonals=True, turns=[3] * 4), bots={1: QUICK})
    while not widget.game.over:
        widget.play(widget.game.legal_moves()[0])
    name = "Level 8 bot (stand-in)"
    assert name in set(widget.pops_table().name)
    assert widget.plot_scores(Figure().subplots()).get_legend().get_texts()[1].get_text() == name
