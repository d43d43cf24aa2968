import gc
import signal
import threading
from contextlib import nullcontext
from dataclasses import dataclass, replace

import joblib
import numpy as np
import pandas as pd
import pytest
from backends import in_engine, without_numba
from games import VARIANTS, played, reshuffled
from pandas.testing import assert_frame_equal

from plopp_widget import (
    BotError,
    Drop,
    Game,
    Position,
    Rules,
    get_bot,
    parse_move,
    progress,
    replay,
    simulate,
    simulate_moves,
    simulate_pops,
    tournament,
    value_bot,
)
from plopp_widget.batch import backends
from plopp_widget.batch.bitboard_batch import BitboardBatch
from plopp_widget.bots.registry import ask
from plopp_widget.experiments import runs
from plopp_widget.game import from_record, record_of

pytestmark = pytest.mark.xdist_group("kernel")


def make_bot():
    def any_move(game, rng):
        return rng.choice(game.legal_moves())

    return any_move


def test_there_is_a_row_for_each_game_and_player():
    frame = simulate(["greedy", make_bot()], games=3, seed=1)
    assert frame[["game", "player"]].values.tolist() == [[g, p] for g in range(3) for p in (0, 1)]
    assert list(frame.bot[:2]) == ["greedy", "any_move"]
    assert frame.seed.nunique() == 3
    assert not set(frame.seed) & set(simulate("random", 100, seed=2).seed)


@pytest.mark.parametrize(("bot", "games"), [("random", 5000), (make_bot(), 12)])
def test_one_seed_gives_one_table_for_any_n_jobs(bot, games):
    one, two = (simulate(["greedy", bot], games, n_jobs=n, progress=False) for n in (1, 2))
    assert_frame_equal(one, two)


@pytest.mark.parametrize("function", [simulate, simulate_pops, simulate_moves])
def test_one_seed_gives_one_table_without_numba(function):
    fast = function(["random", "greedy"], 20, advanced=True)
    with without_numba():
        assert_frame_equal(function(["random", "greedy"], 20, advanced=True), fast)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_engine_gives_the_same_tables_from_any_start(options):
    whole = played(seed=2, **options)
    choosing = [number for number, step in enumerate(whole.steps) if step.before.wanted]
    starts = None, whole.at(choosing[-1] if choosing else 9).position(), whole.position()
    options = {name: value for name, value in options.items() if name != "players"}
    bots = ["random", "greedy", "random", "random"][: whole.players]

    def tables():
        functions = simulate, simulate_pops, simulate_moves
        return [each(bots, 2, start=start, **options) for each in functions for start in starts]

    fast = tables()
    with in_engine():
        for plain, expected in zip(tables(), fast, strict=True):
            assert_frame_equal(plain, expected)


@pytest.mark.parametrize("backend", ["threading", "multiprocessing", "sequential"])
def test_each_of_joblibs_back_ends_gives_the_same_table(backend):
    fields = [(["random"], 2500), ([make_bot()], 5), ([value_bot(lambda a: a.points)], 300)]
    local = [simulate(*field, progress=False) for field in fields]
    with joblib.parallel_config(backend=backend):
        for field, expected in zip(fields, local, strict=True):
            assert_frame_equal(simulate(*field, n_jobs=2, progress=False), expected)


def test_the_expert_at_effort_0_plays_in_a_batch_as_it_does_move_by_move():
    quick = get_bot("expert", effort=0)
    assert isinstance(backends.new_batch(Game(), [quick]), BitboardBatch)
    in_a_batch, stepwise = (
        simulate_moves([bot, "greedy"], 2, advanced=True).move.tolist()
        for bot in (quick, lambda game, rng: quick(game, rng))
    )
    assert in_a_batch == stepwise


def test_small_numpy_integers_are_numbers_like_any_other():
    small = simulate("random", np.uint8(200), seed=np.int8(100), n_jobs=np.int8(-1))
    assert_frame_equal(small, simulate("random", 200, seed=100))


def test_every_game_begins_at_the_start():
    start = Position(runways=["RR..."], cards=["R"], turns=1)
    moves = simulate_moves("greedy", 20, start=start)
    assert (len(moves), set(moves.pops)) == (20, {1})
    assert moves.score.nunique() > 1  # the point board is still dealt


def test_the_table_of_moves_agrees_with_the_games():
    moves = simulate_moves(["greedy", "random"], 1200, advanced=True).query("game == 1100")
    game = replay(moves)
    assert tuple(map(parse_move, moves.move)) == game.moves
    for row in moves.itertuples():
        before, after = game.at(row.number), game.at(row.number + 1)
        assert (row.player, row.turn) == (before.current, before.turn)
        assert (row.options, row.score) == (len(before.legal_moves()), after.scores[row.player])
        assert row.gain == row.score - before.scores[row.player]
        assert row.pops == len(after.pops) - len(before.pops)


def test_greedy_refuses_a_chain_with_too_many_orders():
    rules = Rules(width=7, height=7, min_size=2, cards=["BBYY/RRPP/YYBB/PPRR"] * 44)
    with pytest.raises(ValueError, match="more than 2 000 000"):
        simulate("greedy", 1, advanced=True, rules=rules)
    assert len(simulate("random", 1, advanced=True, rules=rules)) == 1


@pytest.mark.extended
def test_a_dask_cluster_gives_the_same_table():
    from distributed import Client

    fields = [(["random", "greedy"], 2500), ([make_bot()], 8)]
    local = [simulate(*field, progress=False) for field in fields]
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client, joblib.parallel_config(backend="dask"):
        for field, expected in zip(fields, local, strict=True):
            assert_frame_equal(simulate(*field, n_jobs=-1, progress=False), expected)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 2


def test_bots_are_named_by_a_dict_or_told_apart():
    @dataclass
    class Tuned:
        weights: np.ndarray

        def __call__(self, game, rng):
            return game.legal_moves()[0]

    one, other = Tuned(np.ones(3)), Tuned(np.zeros(3))
    assert list(simulate([one, other, one], 1).bot) == ["Tuned", "Tuned 2", "Tuned"]
    frame = simulate({"ours": "greedy", "theirs": "random"}, 1)
    assert (list(frame.bot), replay(frame).scores) == (["ours", "theirs"], tuple(frame.score))
    with pytest.raises(BotError, match="the bot 'new' failed"):
        tournament({"old": one, "new": lambda game, rng: None}, 1)


def test_the_table_of_pops_agrees_with_the_games():
    pops = simulate_pops(["greedy", "random"], 1200).query("game == 1100")
    fields = ["turn", "player", "color", "size", "points", "link"]
    expected = [[getattr(pop, name) for name in fields] for pop in replay(pops).pops]
    assert pops[fields].values.tolist() == expected


def test_rules_beyond_the_bitboards_fall_back_with_a_notice():
    with pytest.warns(UserWarning, match="plain engine") as notices:
        assert len(simulate("random", 2, rules=Rules(width=9, height=8))) == 2
    assert notices[0].filename == __file__


def test_an_interrupt_returns_the_finished_games():
    starts = []

    def impatient(game, rng):
        starts.extend([1] * (not game.moves))
        if len(starts) > 13:
            raise KeyboardInterrupt
        return game.legal_moves()[0]

    with pytest.warns(UserWarning, match="first 13 of 100 games"):
        frame = simulate(impatient, 100)
    assert list(frame.game) == list(range(13))
    assert replay(frame.iloc[-1]).scores[0] == frame.score.iloc[-1]


def test_an_interrupt_between_compiled_batches_does_too(monkeypatch):
    real, calls = BitboardBatch.reset, []

    def interrupted(*arguments):
        calls.append(1)
        if len(calls) == 3:
            raise KeyboardInterrupt
        real(*arguments)

    whole = simulate("random", 2048)
    monkeypatch.setattr(BitboardBatch, "reset", interrupted)
    with pytest.warns(UserWarning, match="first 2,048 of 4,000"):
        assert_frame_equal(simulate("random", 4000), whole)


@pytest.mark.parametrize("bot", ["greedy", "skilled"])
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_a_real_interrupt_while_games_are_played_is_no_error(bot, n_jobs, monkeypatch):
    """Another thread sends the signal, as soon as it runs after the first games are finished."""
    under_way = threading.Event()

    def interrupt():
        under_way.wait()
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(runs, "progress_bar", lambda *_: nullcontext(lambda _: under_way.set()))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with joblib.parallel_config("threading"), pytest.warns(UserWarning, match="Interrupted"):
        assert 0 < len(simulate(bot, 1_000_000, n_jobs=n_jobs)) < 1_000_000
    signal.signal(signal.SIGINT, handler)


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize(
    ("fault", "cause"),
    [(lambda: 1 / 0, "ZeroDivision"), (lambda: Drop(0, 0, 9), "IllegalMove"), (dict, "a move is")],
)
def test_a_failing_bot_is_reported_with_its_name_seed_and_position(fault, cause, n_jobs):
    def clumsy(game, rng):
        return fault() if game.turn == 3 else game.legal_moves()[0]

    with pytest.raises(BotError, match=f"'clumsy' failed as player 1 in turn 3.*{cause}") as caught:
        simulate(["random", clumsy], 4, n_jobs=n_jobs)
    game = caught.value.game
    for part in game.seed, game.runways[1], game.share_code():
        assert str(part) in str(caught.value)


def test_a_bot_cannot_learn_the_order_of_a_pile():
    seen = []

    def spy(game, rng):
        seen.append((game.seed, game.to_dict(), record_of(game).undone, rng.integers(2**62), rng))
        return game.legal_moves()[0]

    game = Game(2, seed=9)
    game.drop(0, 0, 0)
    game.drop(0, 0, 0)
    game.undo()
    twin = reshuffled(game)
    twin = from_record(replace(record_of(twin), seed=game.seed))
    ask(spy, game), ask(spy, twin)
    assert seen[0][:4] == seen[1][:4]
    assert (seen[0][0], seen[0][2]) == (None, ())
    assert seen[0][1]["deal"] not in (game.to_dict()["deal"], twin.to_dict()["deal"])

    def reachable(thing, found):
        if id(thing) not in found and not callable(thing):
            found.add(id(thing))
            for part in gc.get_referents(thing):
                reachable(part, found)
        return found

    game.preview(game.legal_moves()[0])
    real = {id(record_of(game).setup.deal.cards), id(record_of(game).setup.deal.tokens)}
    assert not real & ask(lambda imagined, rng: reachable(imagined, set()), game)


def test_a_long_run_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setattr(progress, "DELAY_SECONDS", float("inf"))
    simulate("random", 5000)
    assert "5000" not in capsys.readouterr().err
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    simulate("random", 5000)
    assert "5000/5000" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: simulate(["clever"]), "random, novice, greedy, skilled, expert"),
        (lambda: simulate([]), "1 to 4 items"),
        (lambda: simulate("random", 0), "games must be from 1"),
        (lambda: simulate("random", n_jobs=0), "n_jobs"),
        (lambda: simulate(["random"] * 2, solo="easy"), "for 1 player"),
        (lambda: tournament(["random"]), "2 to 100 items"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("bot", ["greedy", make_bot()])
@pytest.mark.parametrize("function", [simulate, simulate_pops, simulate_moves])
def test_chosen_seeds_give_the_games_of_a_run_that_has_them(function, bot):
    run = function([bot, "random"], 3, seed=5)
    chosen = function([bot, "random"], seeds=run.seed.drop_duplicates())
    assert_frame_equal(chosen.drop(columns="recipe"), run.drop(columns="recipe"))


@pytest.mark.parametrize(
    "seeds",
    [
        [7, 8, 7],
        range(3),
        np.array([9, 0], np.uint8),
        pd.Series([8, 7], index=[5, 0], dtype="Int64"),
        [2**64 - 1, 2**63, 1],
    ],
    ids=["repeats", "range", "array", "column", "large"],
)
def test_chosen_seeds_give_the_deals_of_game_in_their_order(seeds):
    frame = simulate("greedy", seeds=seeds)
    assert (frame.seed.tolist(), frame.game.tolist()) == (list(seeds), list(range(len(seeds))))
    for seed, row in zip(seeds, frame.itertuples(), strict=True):
        game = Game(seed=seed)
        while not game.over:
            game.play(ask(get_bot("greedy"), game))
        assert (game.scores[0], game.moves) == (row.score, replay(row).moves)


def test_chosen_seeds_are_spread_over_workers():
    seeds = np.arange(3000)[::-1]
    frame = simulate("random", seeds=seeds, n_jobs=2)
    assert frame.score.tolist() == simulate("random", seeds=range(3000)).score.tolist()[::-1]


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"seeds": [7], "games": 1000}, TypeError, "leave out games and seed"),
        ({"seeds": [7], "seed": 0}, TypeError, "leave out games and seed"),
        ({"seeds": 7}, TypeError, "seeds must be a list"),
        ({"seeds": [7, None]}, TypeError, r"seeds\[1\] must be a whole number"),
        ({"seeds": [7, -1]}, ValueError, r"seeds\[1\] must be from 0"),
        ({"seeds": []}, ValueError, "1 to 1000000 items"),
        ({"seeds": range(10**12)}, ValueError, "1 to 1000000 items"),
        ({"seed": None}, TypeError, "seed must be a whole number"),
    ],
)
def test_wrong_seeds_are_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        simulate("random", **arguments)


@pytest.mark.parametrize(
    "options",
    [
        {"advanced": True},
        {"rules": Rules(face_up=1)},
        {"rules": Rules(face_up=5, cards=["BB", "RW", "Y./YP"] * 6)},
        {"start": Position(cards=["RRRR", None, "W"])},
    ],
)
def test_a_move_names_its_card_and_those_on_offer(options):
    moves = simulate_moves(["greedy", "random"], 3, **options).query("game == 2")
    game = replay(moves)
    for row, move in zip(moves.itertuples(), game.moves, strict=True):
        cards = game.at(row.number).cards
        assert row.offered.split() == [str(card) for card in cards if card]
        assert row.card == str(cards[move.card]) if isinstance(move, Drop) else pd.isna(row.card)
    assert moves.card.count() == 2 * game.turns
    assert moves.card.dtype == moves.offered.dtype.name == "category"
