"""`PloppWidget` as a notebook and its page use it."""

import itertools
import json
import sys
from importlib.resources import files

import ipywidgets
import numpy as np
import pytest
import traitlets
from games import VARIANTS, played
from tables import DROP, Page

from plopp_widget import BotError, Drop, Game, IllegalMove, PloppWidget, Puzzle, Rules
from plopp_widget.locales import LANGUAGES

TRAITS = "runways cards board tokens stars scores pops current turn over".split()  # noqa: SIM905


def view(table):
    return json.loads(table._view)


def against_bot(bot="greedy", **options):
    return PloppWidget(players=2, seed=7, bots={1: bot}, **options)


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_the_traits_follow_the_game_and_are_immutable_and_plain(options):
    table = PloppWidget(seed=2, **options)
    for move in played(2, **options).moves:
        table.play(move)
    game, values = table.game, tuple(getattr(table, name) for name in TRAITS)
    assert hash(values) and json.dumps(values)
    assert (table.scores, table.tokens, table.over) == (game.scores, game.tokens, True)
    assert table.runways == tuple(runway.rows for runway in game.runways)
    assert list(table.pops_table().points) == [pop.points for pop in game.pops]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        table.scores = (99,)


def test_an_observer_is_told_the_old_and_new_value_of_only_the_traits_that_changed():
    table, changes = PloppWidget(seed=7), []
    table.observe(changes.append, ["turn", "stars"])
    table.drop(0, 90, 2)
    assert changes == [{"name": "turn", "old": 1, "new": 2, "owner": table, "type": "change"}]
    assert table.trait_values()["turn"] == changes[0].new == 2


def test_bots_reply_to_a_move_on_the_table_but_not_to_one_on_its_game():
    table = against_bot()
    table.drop(0, 90, 2)
    assert (table.current, table.turn) == (0, 2)
    table.game.drop(0, 90, 0)
    assert (table.current, view(table)["count"]) == (1, 3)
    table.step()
    assert table.current == 0
    with pytest.raises(IllegalMove, match="a person is to move"):
        table.step()


def test_undo_and_redo_go_by_a_persons_decisions():
    table = PloppWidget(players=3, seed=7, bots={0: "random", 2: "greedy"})
    opening = table.game.copy()
    with pytest.raises(IllegalMove, match="no move to undo"):
        table.undo()
    table.drop(0, 90, 2)
    later = table.game.copy()
    table.undo()
    assert (table.game, table.current) == (opening, 1)
    table.redo()
    assert table.game == later


def test_a_game_of_bots_moves_one_step_at_a_time():
    table = PloppWidget(players=2, seed=1, bots=["random", "greedy"])
    assert table.game.moves == ()
    table.step()
    assert len(table.game.moves) == 1


def test_a_saved_game_brings_its_bots_back():
    table = PloppWidget(Game.from_dict(against_bot().game.to_dict()))
    table.drop(0, 90, 2)
    assert (table.current, table.game.names[1]) == (0, "Greedy bot")


def test_observers_see_whole_states_and_the_page_gets_one_message():
    table, seen = PloppWidget(seed=2), []
    page = Page(table)
    table.observe(lambda _: seen.append(table.scores == table.game.scores), ["runways", "cards"])
    moves = played(2).moves
    for move in moves:
        table.play(move)
    assert seen and all(seen)
    assert [list(update) for update in page.updates] == [["_view"]] * len(moves)


def test_an_observer_that_raises_stops_neither_the_view_nor_the_bots():
    table = against_bot()
    other = PloppWidget(table.game)
    table.observe(lambda _: 1 / 0, "runways")
    with pytest.raises(ZeroDivisionError):
        table.drop(0, 90, 2)
    assert view(table)["count"] == view(other)["count"] == len(table.game.moves) == 2
    assert table.turn == other.turn == 2


def test_a_failing_bot_is_named_and_the_move_before_it_stands():
    table = against_bot(lambda game, rng: Drop(9, 0, 0))
    with pytest.raises(BotError, match="'lambda' failed"):
        table.drop(0, 90, 2)
    assert (view(table)["count"], table.current) == (1, 1)
    with pytest.raises(IllegalMove, match="a bot is to move"):
        table.drop(0, 90, 2)


def test_the_number_of_players_follows_from_the_bots():
    for bots in {2: "greedy"}, [None, None, "greedy"]:
        assert PloppWidget(bots=bots).game.names == ("Player 1", "Player 2", "Greedy bot")


def test_a_refused_argument_leaves_the_game_unchanged():
    game = Game(2)
    with pytest.raises(traitlets.TraitError):
        PloppWidget(game, bots={0: "greedy"}, speed=99)
    assert game.names == ("Player 1", "Player 2")


def test_a_table_takes_a_tooltip_and_can_forbid_hints_and_undo():
    table = against_bot(tooltip="Round 1", allow_hints=False, allow_undo=False)
    assert (table.get_state()["tooltip"], table.allow_hints) == ("Round 1", False)
    table.drop(0, 90, 2)
    with pytest.raises(IllegalMove, match="no move can be taken back"):
        table.undo()


def test_a_users_game_keeps_its_names_while_tables_and_pictures_name_the_bots():
    game = played(1, 20, players=2)
    table = PloppWidget(game, bots={1: "greedy"})
    assert game.names == ("Player 1", "Player 2")
    assert set(table.pops_table().name) == {"Player 1", "Greedy bot"}
    assert "Greedy bot" in table._repr_mimebundle_()[0]["image/svg+xml"]


def test_a_name_cannot_become_a_formula_in_the_table_of_pops():
    table = PloppWidget(played(1, 20, names=["=1+1"]))
    assert set(table.pops_table().name) == {"'=1+1"}


def test_traits_link_to_controls():
    table, slider, label = against_bot(), ipywidgets.IntSlider(max=2), ipywidgets.Label()
    traitlets.link((table, "selected_card"), (slider, "value"))
    traitlets.dlink((table, "turn"), (label, "value"), str)
    slider.value, table.rotation, table.language = 2, np.int64(90), " DE"
    table.drop(table.selected_card, table.rotation, 0)
    assert (table.game.moves[0], label.value) == (Drop(2, 90, 0), "2")
    table.speed = np.float32(2)
    assert (type(table.speed), table.speed) == (float, 2)
    assert (table._words["undo"], type(table.rotation)) == ("Rückgängig", int)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"player": 2}, TypeError, "no argument 'player'"),
        ({"scores": (1,)}, TypeError, "no argument 'scores'"),
        ({"players": 1, "bots": {1: "greedy"}}, ValueError, "seat must be from 0 to 0"),
        ({"bots": {0: "clever"}}, ValueError, "must be one of random"),
        ({"game": Game(), "seed": 1}, TypeError, "brings its own seed"),
        ({"game": "game.json"}, TypeError, "Game.load"),
        ({"rotation": 45}, traitlets.TraitError, "0, 90, 180 or 270"),
        ({"speed": -1}, traitlets.TraitError, "from 0 to 10"),
        ({"speed": float("nan")}, traitlets.TraitError, "from 0 to 10"),
        ({"language": "fr"}, traitlets.TraitError, "en, de"),
    ],
)
def test_a_wrong_argument_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        PloppWidget(**options)


def test_it_shows_a_still_picture_where_no_widget_runs():
    for table in against_bot(), PloppWidget(Puzzle.generate(1)), PloppWidget(played().share_code()):
        data, _ = table._repr_mimebundle_()
        assert "cannot be played" in data["image/svg+xml"]
        assert table.runways[0][-1] in data["text/plain"]
        assert "0x" not in repr(table)


def test_a_closed_table_unsubscribes_from_its_game():
    table = against_bot()
    table.close()
    assert table.game._subscribers == {}


# The page


@pytest.fixture
def page():
    return Page(PloppWidget(players=2, seed=7, bots={1: "greedy"}))


def interrupted(action, call):
    """Run `action`, and interrupt its function call number `call`. False if it made fewer calls."""
    calls = itertools.count()

    def trace(frame, event, _):
        if next(calls) == call:
            raise KeyboardInterrupt

    sys.settrace(trace)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return next(calls) > call


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_after_an_interrupt_anywhere_in_a_move_the_table_shows_the_game_and_goes_on():
    for call in itertools.chain(range(0, 200, 3), itertools.count(200, 41)):
        page = Page(table := PloppWidget(players=2, seed=7, bots={1: "random"}))
        if not interrupted(lambda table=table: table.drop(0, 90, 2), call):
            break
        assert page.view["count"] == len(table.game.moves), call
        assert (table.turn, table.current) == (table.game.turn, table.game.current), call
        page.ask("bot")
        count = page.view["count"]
        assert not page.ask("play", move=page.view["options"][0]["move"])["stale"]
        assert page.view["count"] == len(table.game.moves) > count, call
        table.close()
    assert call > 1000


def test_a_stale_page_is_brought_up_to_date(page):
    old = page.state["_view"]
    page.ask("play", move=DROP)
    page.state["_view"] = old
    assert page.ask("play", move=DROP)["stale"]
    assert page.view["count"] == 2


def test_a_table_that_no_page_shows_sends_no_views(page):
    page.ask("hello"), page.ask("bye")
    page.table.drop(0, 90, 2)
    assert (page.view["count"], page.table.turn) == (0, 2)
    page.ask("hello")
    assert page.view["count"] == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_table_sends_under_200_kb(language):
    state = PloppWidget(Game(seed=1), language=language).get_state()
    assert state["_esm"] == files("plopp_widget").joinpath("static/table.js").read_text("utf-8")
    words = json.dumps(state["_words"], ensure_ascii=False, separators=(",", ":"))
    assert len((state["_esm"] + state["_css"] + words).encode()) < 200_000


def test_the_selected_card_is_one_of_the_games_face_up_cards():
    table = PloppWidget(rules=Rules(face_up=5), selected_card=4)
    house_rules = {"diagonals": False, "pop_together": False, "face_up": 2}
    page = Page(table)
    page.ask("new", seats=[None], house_rules=house_rules)
    assert (len(table.cards), table.selected_card, page.state["selected_card"]) == (2, 0, 0)
    with pytest.raises(traitlets.TraitError, match="from 0 to 1"):
        table.selected_card = 2
