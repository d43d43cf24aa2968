"""The doors of `Game`: looking back, looking ahead, listening, and changing all or nothing."""

import itertools
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from games import VARIANTS, at, played, reshuffled

from plopp_widget import Drop, Game, IllegalMove, Pop, Redeem, Rules, Scored, Take


def test_steps_hold_each_move_with_what_it_did():
    game, made = Game(2, seed=1, advanced=True), []
    for move in played(1, players=2, advanced=True).moves:
        made.append((game.turn, game.current, move, game.play(move)))
    assert [(s.turn, s.player, s.move, s.events) for s in game.steps] == made


def test_at_and_after_give_new_games_and_leave_this_one_alone():
    game, heard = played(3, 12, players=2), []
    game.subscribe(heard.append)
    assert game.at(5) == played(3, 5, players=2)
    assert game.at(11).after(game.moves[11]) == game.at(12) == game
    assert game.after(game.legal_moves()[0]).at(12).runways == game.runways
    assert (game, heard) == (played(3, 12, players=2), [])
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
def test_a_key_ignores_what_is_unseen_and_changes_with_every_move(options):
    game = played(5, **options)
    earlier = [game.at(moves) for moves in range(len(game.moves) + 1)]
    assert len({each.key() for each in earlier}) == len(earlier)
    assert all(each.key() == each.imagine(1).key() for each in earlier)


def test_a_preview_goes_on_through_choices_and_stays_blind():
    game = at("R.W.Y", ["R.Y/..Y"], advanced=True)
    line = Drop(0, 0, 1), Pop("red", (3, 0)), Take("blue")
    scored = [event for event in game.preview(*line) if isinstance(event, Scored)]
    assert [event.hidden for event in scored] == [False, False, True]
    assert game.preview(*line) == reshuffled(game).preview(*line)
    with pytest.raises(IllegalMove, match="no choice is open"):
        game.preview(*line, Drop(0, 0, 0))


def test_a_subscriber_hears_each_change_once_until_it_stops():
    game, heard = at("R.W.Y", ["R.Y/..Y"], advanced=True), []
    stop = game.subscribe(lambda changed: heard.append(len(changed.moves)))
    game.drop(0, 0, 1)
    game.undo()
    game.redo()
    with suppress(IllegalMove):
        game.play(Drop(0, 0, 9))
    game.copy().undo()
    stop(), stop()
    game.undo()
    assert heard == [2, 1, 2]


def test_a_subscriber_that_raises_silences_no_other_and_the_move_stands():
    game, heard = Game(seed=1), []
    game.subscribe(lambda _: 1 / 0)
    game.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.drop(0, 0, 0)
    assert (heard, len(game.moves)) == ([game], 1)
    for wrong in (lambda: None), 3:
        with pytest.raises(TypeError, match="takes one argument"):
            game.subscribe(wrong)


def interrupted(action, game, lines):
    """Whether the action was still running after this many lines, where it is interrupted."""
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


def test_two_threads_lose_no_move_and_tear_no_game():
    game, interval = Game(seed=1, rules=Rules(cards=["BY", "RP"] * 400, turns=[700] * 4)), 1e-6

    def play(seed):
        rng, made = random.Random(seed), 0
        for _ in range(300):
            with suppress(IllegalMove):  # the other thread came first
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


@pytest.mark.parametrize("field", ["cards", "turns", "stacks", "tokens"])
def test_an_endless_list_is_refused(field):
    with pytest.raises(ValueError, match=f"{field} must have .* not more"):
        Rules(**{field: itertools.cycle(["RR"])})
