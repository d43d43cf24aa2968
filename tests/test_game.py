import copy
import pickle
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from games import at, kinds, played

import plopp_widget
from plopp_widget import Card, Drop, Game, IllegalMove, Pop, Position, Redeem, Rules, Take, Tip


def test_a_seed_gives_the_same_deal_in_every_release():
    game = Game(seed=7, solo="easy")
    assert list(map(str, game.cards)) == ["BYR", "PW", "RW"]
    assert game.board == ((3, 5, 5), (3, 4, 4), (3, 4, 4), (4, 3, 5))
    assert game.solo_order == ("blue", "yellow", "purple", "red")


def test_with_no_seed_one_is_drawn_and_kept():
    game = Game()
    assert game == Game(seed=game.seed)
    assert len({Game().seed for _ in range(5)}) > 1


def test_legal_moves_are_drops_then_tokens_in_a_fixed_order():
    moves = at("..W..", ["BY"], tokens=["red", "blue", "red"]).legal_moves()
    drops = [Drop(0, r, c) for r in (0, 90, 180, 270) for c in range(5 if r % 180 else 4)]
    assert moves == drops + [Redeem(color, c) for color in ("blue", "red") for c in range(5)]


def test_drop_settles_a_choice_by_the_highest_point_card():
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


def test_an_imagined_game_keeps_what_was_seen_and_forgets_the_rest():
    game = played(players=2, moves=12)
    data = game.to_dict()
    data["deal"]["cards"][20:] = data["deal"]["cards"][:19:-1]
    data["deal"]["tokens"][10:] = data["deal"]["tokens"][:9:-1]
    one, other = (g.imagine(np.random.default_rng(5)) for g in (game, Game.from_dict(data)))
    assert one == other != game
    assert (one.seed, one.cards, one.board, one.scores) == (
        None,
        game.cards,
        game.board,
        game.scores,
    )
    assert Game.from_dict(one.to_dict()) == one


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy, pickle.dumps])
def test_a_copy_is_independent(clone):
    game = played(moves=5)
    twin = clone(game)
    twin = pickle.loads(twin) if isinstance(twin, bytes) else twin
    assert twin == game
    twin.undo()
    assert len(game.moves) == 5


def test_a_new_move_forgets_what_was_undone():
    game = Game(seed=1)
    with pytest.raises(IllegalMove, match="no move to undo"):
        game.undo()
    game.drop(0, 0, 0)
    assert game.undo() == Drop(0, 0, 0)
    game.drop(1, 0, 0)
    with pytest.raises(IllegalMove, match="no move to redo"):
        game.redo()


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Drop(3, 0, 0), "card must be 0, 1 or 2"),
        (Drop(-1, 0, 0), "card must be 0, 1 or 2"),
        (Drop(0, 45, 0), "rotation must be"),
        (Drop(0, 0, 4), "off the runway"),
        (Drop(0, 0, -1), "off the runway"),
        (Redeem("blue", 0), "holds no blue token"),
        (Redeem("red", 5), "column must be from 0 to 4"),
        (Pop("red", (3, 2)), "no set stands"),
        (Take("red"), "no extra point card"),
        (Tip(), "only a jammed runway"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, cause):
    game = at("..W..", tokens=["red"])
    before = game.to_dict()
    for attempt in game.play, game.preview:
        with pytest.raises(IllegalMove, match=cause):
            attempt(move)
    assert game.to_dict() == before
    assert eval(repr(move)) == move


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
        ("Rules(width=101)", ValueError, "width must be from 1 to 100"),
        ("Rules(cards=['BBBBBB'] * 9)", ValueError, "does not fit"),
        ("Rules(turns=[1, 2])", ValueError, "turns must have 4 items"),
        ("Game(start=Position(runways=['RRR..']))", ValueError, "a red set stands"),
        ("Game(start=Position(runways=['RR']))", ValueError, "is 2×1"),
        ("Position(runways=['B'], points=[1, 2])", ValueError, "one item a player"),
    ],
)
def test_a_wrong_argument_is_named(code, error, cause):
    with pytest.raises(error, match=cause):
        eval(code, {"Game": Game, "Rules": Rules, "Position": Position})


def test_numpy_integers_are_welcome():
    game = Game(np.int64(2), seed=np.uint8(7))
    game.drop(*np.array([0, 90, 2]))
    assert Game.from_dict(game.to_dict()) == game


def test_pictures_are_well_formed_and_keep_a_name_as_text():
    name = "<img src=x onerror=alert(1)>"
    game = played(names=[name, "$x^$"], advanced=True)
    for thing in game, played(solo="easy"), game.runways[0], Card.parse("B./BY"):
        picture = ElementTree.fromstring(thing._repr_svg_())
        assert picture[0].tag.endswith("title")
        assert not [part for part in picture.iter() if part.tag.endswith("img")]
    assert name in ElementTree.fromstring(game._repr_svg_())[0].text


def test_a_script_does_not_wait_for_the_heavy_libraries():
    heavy = {"anywidget", "ipywidgets", "matplotlib", "numba", "pandas", "joblib", "tqdm"}
    code = f"import sys, plopp_widget; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_every_public_name_exists():
    assert [name for name in plopp_widget.__all__ if not getattr(plopp_widget, name)] == []
    assert set(plopp_widget._LAZY) - set(plopp_widget.__all__) == {"PloppEnv"}
