import json

import pytest
import traitlets

from plopp_widget import Color, FloodFillExplorer, PloppWidget, Runway
from plopp_widget.teaching.exercises.grids import larger_grids
from plopp_widget.teaching.tracer import trace


@pytest.mark.parametrize("order", ["breadth", "depth", "recursive"])
def test_the_tracer_finds_the_engines_sets(order):
    for rows in larger_grids():
        for group in Runway.parse("/".join(rows)).sets(1):
            *_, last = trace(rows, group.cells[-1], group.color.letter, order)
            assert (tuple(sorted(last.visited)), last.frontier) == (group.cells, ())


def test_a_queue_and_a_stack_visit_in_different_orders():
    def taken(order):
        return [m.current[1] for m in trace(["RRRRR"], (0, 2), "R", order) if m.what == order]

    assert (taken("breadth"), taken("depth")) == ([2, 3, 1, 4, 0], [2, 1, 0, 3, 4])


def test_the_recursive_order_goes_deep_first_as_in_a_textbook():
    *_, last = trace(["RRR"] * 3, (1, 1), "R", "recursive")
    assert last.visited == ((1, 1), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))


def test_hidden_code_reaches_neither_the_page_nor_the_still_picture():
    explorer = FloodFillExplorer(show_code=False)
    assert json.loads(explorer._view)["code"] == []
    assert "frontier" not in str(explorer._repr_mimebundle_())
    explorer.show_code = True
    assert "frontier" in explorer._view and "frontier" in str(explorer._repr_mimebundle_())


def test_an_own_function_is_watched_again_after_each_change():
    explorer = FloodFillExplorer("RR.", start=(0, 0), function=lambda grid, start, color: {start})
    assert "That is not the group, which has 2 cells" in json.loads(explorer._view)["ending"]
    explorer.runway, explorer.language = "RB.", "de"
    assert "Das ist genau die Gruppe" in json.loads(explorer._view)["ending"]
    explorer.runway = "..."
    assert explorer.last_step == 0


def test_the_state_is_traits():
    explorer, seen = FloodFillExplorer("rrwyy"), []
    explorer.observe(lambda change: seen.append(change.new), "visited")
    explorer.step = 1
    assert (explorer.current, explorer.line) == ((0, 2), "current = frontier.popleft()")
    explorer.step = 10_000
    assert (explorer.step, explorer.frontier) == (explorer.last_step, ())
    assert seen == [((0, 2), (0, 1), (0, 0))]
    explorer.color = Color.YELLOW
    assert explorer.step == 0
    explorer.step = explorer.last_step
    assert explorer.visited == ((0, 2), (0, 3), (0, 4))
    explorer.start = [0, 0]
    assert explorer.color == "red"


def test_painted_marbles_never_float():
    explorer = FloodFillExplorer("../..")
    assert (explorer.start, explorer.last_step) == (None, 0)
    for cell, marble, rows in [
        ((0, 0), "R", "../R."),
        ((0, 0), "B", "B./R."),
        ((1, 0), ".", "../B."),
    ]:
        explorer._handle_custom_msg({"do": "paint", "cell": cell, "marble": marble}, [])
        assert explorer.runway == Runway.parse(rows)
    explorer._handle_custom_msg({"do": "paint", "cell": (9, 0), "marble": "R"}, [])
    assert "the row must be from 0 to 1" in explorer._error


def test_it_takes_a_live_tables_runway():
    table = PloppWidget(seed=1)
    explorer, follower = FloodFillExplorer(table), FloodFillExplorer()
    traitlets.dlink((table, "runways"), (follower, "runway"), lambda runways: runways[0])
    table.drop(0, 0, 0)
    explorer._handle_custom_msg({"do": "fetch"}, [])
    assert explorer.runway == follower.runway == table.game.runways[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"source": "R" * 11}, "at most 10"),
        ({"source": "R.", "start": (0, 1)}, "that cell is empty"),
        ({"function": {(0, 0)}}, "with no brackets"),
        ({"order": "best"}, "breadth, depth"),
        ({"colour": "red"}, "no argument 'colour'"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises((ValueError, TypeError, traitlets.TraitError), match=cause):
        FloodFillExplorer(**options)
