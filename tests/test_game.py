"""The methods of `Game`: looking ahead and back, copies, subscribers and atomic changes."""

import copy
import itertools
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from games import VARIANTS, at, kinds, played, reshuffled

import plopp_widget
from plopp_widget import (
    Drop,
    Game,
    IllegalMove,
    Pop,
    Position,
    Redeem,
    Rules,
    Scored,
    Take,
    set_language,
)


def test_drop_chooses_the_set_with_the_highest_point_card():
    game = at("R.W.Y", ["R.Y/..Y"], rules=Rules(stacks=[[[n] * 4, []] for n in (9, 2, 2)]))
    game.drop(0, 0, 1)
    assert [pop.color for pop in game.pops] == ["red", "yellow"]


def test_a_preview_stops_at_a_choice_and_reveals_no_draw():
    assert kinds(at("R.W.Y", ["R.Y/..Y"]).preview(Drop(0, 0, 1))) == ["Dropped", "PopWanted"]
    game = at("RR.R.", ["R"])
    events = game.preview(Drop(0, 0, 2))
    assert kinds(events) == ["Dropped", "Popped", "Scored", "TokenWon"]
    assert (events[-1].color, game.moves) == (None, ())


def test_a_preview_hides_a_point_card_that_is_not_drawn_yet():
    game = at("..B../.YYBB", ["Y"], rules=Rules(stacks=[[[3] * 4, [5, 6, 7]]] * 3))
    first, second = (e for e in game.preview(Drop(0, 0, 0)) if kinds([e]) == ["Scored"])
    assert (first.points, first.hidden, second.points, second.hidden) == (3, False, 5, True)


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy, pickle.dumps])
def test_a_copy_is_independent(clone):
    game = played(moves=5)
    other = clone(game)
    other = pickle.loads(other) if isinstance(other, bytes) else other
    assert other == game
    other.undo()
    assert len(game.moves) == 5


def test_a_new_move_discards_the_moves_to_redo():
    game = Game(seed=1)
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()
    game.drop(0, 0, 0)
    assert game.undo() == Drop(0, 0, 0)
    game.drop(1, 0, 0)
    with pytest.raises(IllegalMove, match="no move to redo"):
        game.redo()


@pytest.mark.parametrize(
    ("code", "error", "cause"),
    [
        ("Game(5)", ValueError, "players must be from 1 to 4"),
        ("Game(2.0)", TypeError, "players must be a whole number"),
        ("Game(seed=-1)", ValueError, "seed must be from 0"),
        ("Game(2, solo='easy')", ValueError, "for 1 player"),
        ("Game(solo='brutal')", ValueError, "easy, medium, hard"),
        ("Game(advanced='no')", TypeError, "True or False"),
        ("Game(rules={})", TypeError, "must be a Rules"),
        ("Game(2, names=['Ada'])", ValueError, "names must have 2 items"),
        ("Game().play((0, 0, 0))", TypeError, "a move is a Drop"),
        ("Game(start=Position(runways=['RRR..']))", ValueError, "a red set stands"),
        ("Game(start=Position(runways=['RR']))", ValueError, "is 2×1"),
        ("Position(runways=['B'], points=[1, 2])", ValueError, "one item a player"),
    ],
)
def test_a_wrong_argument_is_named(code, error, cause):
    with pytest.raises(error, match=cause):
        eval(code, {"Game": Game, "Rules": Rules, "Position": Position})


def test_numpy_integers_are_accepted():
    game = Game(np.int64(2), seed=np.uint8(7))
    game.drop(*np.array([0, 90, 2]))
    assert Game.from_dict(game.to_dict()) == game


def test_steps_hold_each_move_with_its_events():
    game, made = Game(2, seed=1, advanced=True), []
    for move in played(1, players=2, advanced=True).moves:
        made.append((game.turn, game.current, move, game.play(move)))
    assert [(s.turn, s.player, s.move, s.events) for s in game.steps] == made


def test_at_and_after_give_new_games_and_leave_this_one_alone():
    game, calls = played(3, 12, players=2), []
    game.subscribe(calls.append)
    assert game.at(5) == played(3, 5, players=2)
    assert game.at(11).after(game.moves[11]) == game.at(12) == game
    assert game.after(game.legal_moves()[0]).at(12).runways == game.runways
    assert (game, calls) == (played(3, 12, players=2), [])
    with pytest.raises(IllegalMove, match="no move to redo"):
        game.at(5).redo()
    with pytest.raises(ValueError, match="must be from 0 to 12, not 13"):
        game.at(13)
    with pytest.raises(IllegalMove):
        game.after(Drop(0, 0, 9))


def test_a_key_ignores_the_order_of_moves():
    game = at(".....", tokens=["red", "blue"])
    red, blue = Redeem("red", 0), Redeem("blue", 4)
    assert len({game.after(red).after(blue).key(), game.after(blue).after(red).key()}) == 1
    assert game.key() == at(".....", tokens=["blue", "red"]).key()
    assert game.key() != at(".....", tokens=["red", "blue"], advanced=True).key()


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_a_key_ignores_the_order_of_the_piles_and_changes_with_every_move(options):
    game = played(5, **options)
    earlier = [game.at(moves) for moves in range(len(game.moves) + 1)]
    assert len({each.key() for each in earlier}) == len(earlier)
    assert all(each.key() == each.imagine(1).key() for each in earlier)


def test_a_preview_follows_the_given_choices_and_reveals_no_point_card():
    game = at("R.W.Y", ["R.Y/..Y"], advanced=True)
    line = Drop(0, 0, 1), Pop("red", (3, 0)), Take("blue")
    scored = [event for event in game.preview(*line) if isinstance(event, Scored)]
    assert [event.hidden for event in scored] == [False, False, True]
    assert game.preview(*line) == reshuffled(game).preview(*line)
    with pytest.raises(IllegalMove, match="no choice is open"):
        game.preview(*line, Drop(0, 0, 0))


def test_a_subscriber_is_called_once_for_each_change_until_it_unsubscribes():
    game, calls = at("R.W.Y", ["R.Y/..Y"], advanced=True), []
    stop = game.subscribe(lambda changed: calls.append(len(changed.moves)))
    game.drop(0, 0, 1)
    game.undo()
    game.redo()
    with suppress(IllegalMove):
        game.play(Drop(0, 0, 9))
    game.copy().undo()
    stop(), stop()
    game.undo()
    assert calls == [2, 1, 2]


def test_a_subscriber_that_raises_stops_neither_the_move_nor_other_subscribers():
    game, calls = Game(seed=1), []
    game.subscribe(lambda _: 1 / 0)
    game.subscribe(calls.append)
    with pytest.raises(ZeroDivisionError):
        game.drop(0, 0, 0)
    assert (calls, len(game.moves)) == ([game], 1)
    for wrong in (lambda: None), 3:
        with pytest.raises(TypeError, match="takes one argument"):
            game.subscribe(wrong)


def interrupted(action, game, lines):
    """Run the action, and interrupt it after this many lines. Returns False if it ended sooner."""
    counter, before = itertools.count(), sys.gettrace()

    def trace(frame, event, _):
        if event == "line" and next(counter) == lines:
            raise KeyboardInterrupt
        return trace

    try:
        sys.settrace(trace)
        action(game)
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False


@pytest.mark.parametrize(
    "action",
    [lambda game: game.play(Drop(0, 0, 1)), lambda game: game.drop(0, 0, 1), Game.undo, Game.redo],
    ids=["play", "drop", "undo", "redo"],
)
def test_an_interrupt_at_any_line_leaves_the_game_before_or_after_the_change(action):
    model = at("R.W.Y", ["R.Y/..Y"], tokens=["blue", "purple"], advanced=True)
    model.play(Redeem("blue", 4)), model.play(Redeem("purple", 0)), model.undo()
    done = model.copy()
    action(done)
    for lines in itertools.count():
        game = model.copy()
        if not interrupted(action, game, lines):
            break
        assert (game.moves, game.key()) in [(each.moves, each.key()) for each in (model, done)]
    assert lines > 10


def test_two_threads_lose_no_move_and_leave_a_consistent_game():
    game, interval = Game(seed=1, rules=Rules(cards=["BY", "RP"] * 400, turns=[700] * 4)), 1e-6

    def play(seed):
        rng, made = random.Random(seed), 0
        for _ in range(300):
            with suppress(IllegalMove):  # the other thread has moved in the meantime
                game.play(rng.choice(game.legal_moves()))
                made += 1
        return made

    before = sys.getswitchinterval()
    sys.setswitchinterval(interval)
    try:
        with ThreadPoolExecutor(2) as pool:
            made = sum(pool.map(play, [1, 2]))
    finally:
        sys.setswitchinterval(before)
    assert len(game.moves) == made
    assert Game.from_dict(game.to_dict()).key() == game.key()


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("Game('game.json')", "eine Datei öffnest du mit Game.load"),
        ("Game(Game().share_code(), seed=1)", "kein weiteres Argument"),
        ("Game(rules={})", "rules muss vom Typ Rules sein"),
        ("Game().subscribe(3)", "subscribe braucht eine Funktion"),
        ("Game().runways[0][1]", "ein Feld wie runway"),
    ],
)
def test_errors_about_arguments_are_translated(code, message):
    set_language("de")
    with pytest.raises(TypeError, match=message):
        eval(code, {"Game": Game})


def test_importing_the_package_imports_no_slow_library():
    heavy = {"anywidget", "fpdf", "ipywidgets", "matplotlib", "numba", "pandas", "joblib", "tqdm"}
    code = f"import sys, plopp_widget; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_exists():
    assert [name for name in plopp_widget.__all__ if not getattr(plopp_widget, name)] == []
    assert set(plopp_widget._LAZY) - set(plopp_widget.__all__) == {"PloppEnv"}


def test_the_standard_library_is_enough_to_play_save_and_draw(tmp_path):
    code = f"""
import sys; sys.path[:0] = {sys.path!r}
sys.modules["numpy"] = None
from plopp_widget import Game, parse_move
game = Game(2, seed=7)
while not game.over:
    game.play(parse_move(str(game.imagine(1).legal_moves()[0])))
game.save("game.json")
assert Game.load("game.json") == Game(game.share_code()) == game
assert game._repr_svg_() and game.runways[0]._repr_svg_() and game.position()
loaded = {{name.partition(".")[0] for name, module in sys.modules.items() if module}}
print(sorted(loaded - sys.stdlib_module_names))"""
    output = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path, text=True)
    assert output.strip() == "['__main__', 'plopp_widget']"
