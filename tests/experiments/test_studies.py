"""`compare_rules`: its measures where the answer is known, its cache, and its interrupts."""

import io
import subprocess
import sys
import warnings
from dataclasses import replace

import joblib
import pandas as pd
import pytest
from matplotlib.figure import Figure
from pandas.testing import assert_frame_equal

from plopp_widget import (
    Rules,
    compare_rules,
    mean_interval,
    plot_rule_comparison,
    progress,
    set_language,
    simulate,
    train_expert,
)
from plopp_widget.batch import training
from plopp_widget.batch.bitboard_batch import BitboardBatch
from plopp_widget.bots.expert import training as self_play

pytestmark = [
    pytest.mark.xdist_group("kernel"),
    pytest.mark.filterwarnings(
        "ignore:The players that were trained", "ignore:The training has failed"
    ),
]
SHORT = Rules(turns=[4] * 4)
BOTH = {"short": SHORT, "tall": replace(SHORT, height=5)}
EQUAL_POINTS = [([4] * 6, [4] * 8)] * 3
# One column and one kind of card leave no choice.
FORCED = Rules(width=1, cards=["R"] * 44, tokens=[0] * 4, turns=[8] * 4)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLOPP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "experts"


@pytest.fixture
def trainings(monkeypatch):
    """The rules, seed and games of each training."""
    calls = []

    def counted(model, seed, games, *others):
        calls.append((model.rules, seed, games))
        return self_play.train_weights(model, seed, games, *others)

    monkeypatch.setattr(training, "train_weights", counted)
    return calls


def compare(rules=BOTH, **options):
    small = {"deals": 20, "trainings": 2, "training_games": 8, "n_jobs": 1}
    return compare_rules(rules, **small | options)


def row_for(rules, **options):
    return compare({"only": rules}, **options).iloc[0]


def interval(row, name):
    return row[name], row[f"{name}_low"], row[f"{name}_high"]


@pytest.mark.parametrize("players", [1, 2, 3])
def test_without_a_choice_all_is_luck(players):
    row = row_for(FORCED, players=players)
    assert (interval(row, "skill_lead"), interval(row, "luck")) == ((0, 0, 0), (1, 1, 1))
    assert row.score_low < row.score_high
    assert row.bot == "trained expert (training failed)"


@pytest.mark.parametrize("players", [1, 2])
def test_without_chance_nothing_is_luck(players):
    rules = Rules(cards=["RRB"] * 44, stacks=EQUAL_POINTS, tokens=[0] * 4)
    row = row_for(rules, players=players)
    assert row.skill_lead_low < row.skill_lead_high  # greedy breaks ties at random
    assert interval(row, "luck") == (0, 0, 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_first_player_leads_by_the_only_token(players):
    """All pop a set worth 4 in their last turn, and the first also wins a token worth 1."""
    fair = replace(FORCED, turns=[2] * 4, stacks=EQUAL_POINTS, token_awards=[1] * 3, divisor=1)
    table = compare({"fair": fair, "unfair": replace(fair, tokens=[1, 0, 0, 0])}, players=players)
    first, second = table.iloc[0], table.iloc[1]
    assert (interval(first, "first_lead"), interval(first, "score")) == ((0, 0, 0), (4, 4, 4))
    assert interval(second, "first_lead") == interval(second, "first_lead_change") == (1, 1, 1)
    assert interval(second, "score_change") == pytest.approx([1 / players] * 3)
    assert interval(second, "skill_lead") == (0, 0, 0)  # because the seats are balanced
    assert list(table.luck) == [0, 0]  # although skill does not count either


def test_chains_and_jams_are_counted_for_a_player_and_a_game():
    chaining = replace(FORCED, height=5, min_size=2, cards=["B/B/R/R"] * 44, turns=[3] * 4)
    table = compare({"neither": FORCED, "chains": chaining, "jams": replace(FORCED, height=2)})
    assert (list(table.chains), list(table.jams)) == ([0, 3, 0], [0, 0, 7])
    assert (list(table.chains_change), list(table.jams_change)) == ([0, 3, 0], [0, 0, 7])
    assert interval(table.iloc[2], "jams") == (7, 7, 7)
    # That 40 players saw no jam does not prove that there is none.
    assert interval(table.iloc[0], "jams") == pytest.approx((0, 0, 1.96**2 / 40), rel=1e-3)
    assert table.jams_change_low[1] < 0 < table.jams_change_high[1]
    assert (table.filter(like="_change").iloc[0] == 0).all()


def halves(bots_with, rules, **options):
    """Each of two trained players' scores in its ten deals, with a column for each seat."""
    deals = simulate("random", 20).seed
    for n in 0, 1:
        expert = train_expert(rules, games=8, seed=int(deals[n]), **options)
        games = simulate(bots_with(expert), seeds=deals[10 * n :][:10], rules=rules, **options)
        yield games.pivot(index="game", columns="player", values="score")


def test_the_measures_are_those_of_simulate():
    def scores(bots_with, name="tall"):
        return pd.concat(halves(bots_with, BOTH[name], advanced=True), ignore_index=True)

    row = compare(advanced=True).iloc[1]
    old, new = (scores(lambda expert: [expert] * 2, name) for name in BOTH)
    first, second = scores(lambda e: [e, "greedy"]), scores(lambda e: ["greedy", e])
    gap, lead = new[0] - new[1], (first[0] - first[1] + second[1] - second[0]) / 2
    by_deal = {
        "score": new.mean(axis=1),
        "score_change": (new - old).mean(axis=1),
        "first_lead": gap,
        "skill_lead": lead,
    }
    for name, values in by_deal.items():
        intervals = mean_interval(values), mean_interval([values[:10].mean(), values[10:].mean()])
        assert interval(row, name) == pytest.approx(max(intervals, key=lambda each: each.high))
    parts = slice(10), slice(10, 20)
    luck = [gap[part].var() / (gap[part].var() + lead[part].mean() ** 2) for part in parts]
    assert row.luck == pytest.approx(sum(luck) / 2)


def test_a_player_alone_is_compared_with_greedy_on_the_same_deals():
    row = row_for(SHORT, players=1)
    own = pd.concat(halves(lambda expert: expert, SHORT))[0].mean()
    assert row.skill_lead == pytest.approx(own - simulate("greedy", 20, rules=SHORT).score.mean())
    assert row.filter(like="first_lead").isna().all()


def test_a_deck_that_shortens_the_game_is_named():
    with pytest.warns(UserWarning, match="'few' is too short for 4 turns, so its games have 3"):
        compare({"few": replace(SHORT, cards=SHORT.cards[:8])})


@pytest.mark.parametrize(
    "backend",
    [
        pytest.param("loky", marks=pytest.mark.extended),
        "threading",
        "multiprocessing",
        "sequential",
    ],
)
def test_each_back_end_gives_the_same_table(backend, monkeypatch, tmp_path):
    expected = compare({"short": SHORT}, deals=300)
    monkeypatch.setenv("PLOPP_CACHE", str(tmp_path / "another"))
    with joblib.parallel_config(backend=backend):
        assert_frame_equal(compare({"short": SHORT}, deals=300, n_jobs=2), expected)


@pytest.mark.extended
def test_a_dask_cluster_gives_the_same_table():
    from distributed import Client

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client, joblib.parallel_config(backend="dask"):
        table = compare(n_jobs=-1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert_frame_equal(table, compare())


def test_every_rule_set_gets_the_same_training_and_only_once(trainings):
    first = compare({"standard": Rules(), "short": SHORT}, seed=4)
    seeds = simulate("random", 2, seed=4).seed
    assert trainings == [(rules, seed, 8) for rules in (Rules(), SHORT) for seed in seeds]
    assert_frame_equal(compare({"standard": Rules(), "short": SHORT}, seed=4), first)
    compare({"renamed": SHORT}, seed=4, players=3, deals=4)
    assert len(trainings) == 4


def test_a_new_process_finds_the_cache():
    score = row_for(SHORT, deals=4).score
    code = f"""
from plopp_widget import Rules, compare_rules
from plopp_widget.batch import training
training.train_weights = None
print(compare_rules({{"a": {SHORT!r}}}, deals=4, trainings=2, training_games=8).score[0])"""
    assert float(subprocess.check_output([sys.executable, "-c", code])) == score


def test_another_training_is_not_taken_from_the_cache(trainings, monkeypatch):
    for options in {}, {"seed": 1}, {"advanced": True}, {"training_games": 9}:
        row_for(SHORT, **options)
    row_for(replace(SHORT, cards=SHORT.cards[::-1]))
    monkeypatch.setattr(training, "source_checksum", lambda: "another release")
    row_for(SHORT)
    assert len(trainings) == 2 * 6


@pytest.mark.parametrize("length", [0, 100])
def test_a_damaged_file_in_the_cache_is_made_again(length, cache, trainings):
    expected = row_for(SHORT)
    file, _ = cache.iterdir()
    file.write_bytes(file.read_bytes()[:length])
    assert [row_for(SHORT).equals(expected) for _ in range(2)] == [True, True]
    assert len(trainings) == 3


def test_a_cache_that_cannot_be_written_does_no_harm(cache, monkeypatch):
    expected = compare()
    monkeypatch.setenv("PLOPP_CACHE", str(next(cache.iterdir())))  # a file, and not a folder
    assert_frame_equal(compare(), expected)


def test_a_failed_training_is_named_also_when_it_comes_from_the_cache(trainings):
    rules = {"learnable": Rules(turns=[8] * 4), "forced": FORCED}
    for _ in range(2):
        with pytest.warns(UserWarning, match="trained for 'forced'") as caught:
            table = compare(rules, training_games=1000)
        assert list(table.bot) == ["trained expert", "trained expert (training failed)"]
        assert ([each.filename for each in caught], len(trainings)) == ([__file__], 4)


def test_a_training_has_failed_if_it_loses_to_greedy_alone():
    row = row_for(Rules(), training_games=200)
    assert (row.skill_lead > 0, row.bot) == (True, "trained expert (training failed)")


@pytest.mark.parametrize(("owner", "name"), [(self_play, "learn"), (BitboardBatch, "reset")])
@pytest.mark.parametrize("finished", [0, 1])
def test_an_interrupt_returns_the_finished_rows(owner, name, finished, trainings, monkeypatch):
    real, calls = getattr(owner, name), []

    def interrupted(*arguments):
        calls.extend([1] * (len(trainings) > 2 * finished))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return real(*arguments)

    with monkeypatch.context() as patch, pytest.warns(UserWarning) as caught:
        patch.setattr(owner, name, interrupted)
        warnings.filterwarnings("ignore", "The players that were trained")
        table = compare()
    assert [str(each.message) for each in caught] == [
        f"Interrupted: the table holds the first {finished} of 2 rule sets."
    ]
    assert_frame_equal(table, compare()[:finished], check_dtype=bool(finished))
    assert len(trainings) == 4 + (name == "learn")  # a partly trained player was not kept


def test_one_bar_shows_the_progress_of_all_rule_sets(monkeypatch, capsys):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    compare(progress=False)
    assert capsys.readouterr().err == ""
    compare(seed=1)
    bar = capsys.readouterr().err
    assert ("4/152" in bar, "152/152" in bar, bar.count("\n")) == (True, True, 1)


@pytest.mark.parametrize(
    ("rules", "options", "error", "cause"),
    [
        ([SHORT], {}, TypeError, "must be a dict"),
        ({}, {}, ValueError, "1 to 100 items"),
        (BOTH | {"odd": {"height": 5}}, {}, ValueError, r"rules\['odd'\].*Rules"),
        (BOTH | {"huge": Rules(width=9, height=8)}, {}, ValueError, r"rules\['huge'\].*at most 62"),
        (BOTH | {"few": Rules(cards=["R"] * 3)}, {}, ValueError, r"rules\['few'\].*cards"),
        (BOTH, {"deals": 3}, ValueError, "deals must be from 4"),
        (BOTH, {"players": 5}, ValueError, "players must be from 1 to 4"),
        (BOTH, {"training_games": 0}, ValueError, "training_games must be from 1"),
    ],
)
def test_a_wrong_argument_is_named_before_any_training(rules, options, error, cause, trainings):
    with pytest.raises(error, match=cause):
        compare(rules, **options)
    assert trainings == []


def drawn(table):
    figure = Figure()
    axes = plot_rule_comparison(table, figure)
    figure.savefig(io.BytesIO())
    return axes


def test_the_plot_puts_the_interval_of_a_change_around_its_dot():
    table = compare({"short": SHORT, "same": SHORT, "long": Rules(turns=[9] * 4)})
    for shown in table, table[1:], pd.read_csv(io.StringIO(table.to_csv())):
        score, *others = drawn(shown)
        (line, bars, dots), base, last = score.collections, table.score[0], table.iloc[-1]
        assert (len(others), line.get_segments()[0][0, 0]) == (5, pytest.approx(base))
        assert list(dots.get_offsets()[:, 0]) == pytest.approx(list(shown.score))
        ends = [base + last.score_change_low, base + last.score_change_high]
        assert list(bars.get_segments()[-1][:, 0]) == pytest.approx(ends)
        assert [(color == 1).all() for color in dots.get_facecolors()[-2:]] == [True, False]


def test_each_of_two_joined_studies_keeps_its_own_line():
    one, other = compare(), compare(players=1)
    line = drawn(pd.concat([one, other]))[0].collections[0]
    expected = [one.score[0]] * 2 + [other.score[0]] * 2
    assert [piece[0, 0] for piece in line.get_segments()] == pytest.approx(expected)


def test_names_stay_text_and_a_failed_training_shows_in_the_plot():
    table = compare(dict.fromkeys(["$x^$", "=1+1", 7, "two\nlines" + "!" * 25], FORCED), players=1)
    set_language("de")
    axes = drawn(table)
    names = ["$x^$", "=1+1", "7", "two\nlines" + "!" * 25]
    labels = [label.get_text() for label in axes[0].get_yticklabels()]
    assert (labels, len(axes)) == ([f"{name}\n(Training gescheitert)" for name in names], 5)


def test_the_plot_names_what_is_wrong_with_its_arguments():
    table = compare()
    with pytest.raises(ValueError, match="at least one row"):
        drawn(table[:0])
    with pytest.raises(ValueError, match="'jams', as compare_rules returns"):
        drawn(table.drop(columns="jams"))
    with pytest.raises(TypeError, match="Figure or SubFigure"):
        plot_rule_comparison(table, Figure().subplots())
