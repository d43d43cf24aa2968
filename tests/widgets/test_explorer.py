import json
from unittest.mock import Mock

import pytest
import traitlets

from plopp_widget import Color, FloodFillExplorer, PloppWidget, Rules, Runway
from plopp_widget.teaching.search_steps import run_search


def test_hidden_code_reaches_neither_the_page_nor_the_still_picture():
    explorer = FloodFillExplorer(show_code=False)
    assert json.loads(explorer._view)["searches"][0]["code"] == []
    assert "frontier" not in str(explorer._repr_mimebundle_())
    explorer.show_code = True
    assert "frontier" in explorer._view and "frontier" in str(explorer._repr_mimebundle_())


def test_a_students_function_is_run_again_after_each_change():
    explorer = FloodFillExplorer("RR.", start=(0, 0), function=lambda grid, start, color: {start})
    assert "That is not the group, which has 2 cells" in explorer._view
    explorer.runway, explorer.language = "RB.", "de"
    assert "Das ist genau die Gruppe" in json.loads(explorer._view)["recording"]["ending"]
    explorer.runway = "..."
    assert explorer.last_step == 0


def test_each_change_runs_one_search(monkeypatch):
    own_search, function = Mock(wraps=run_search), Mock(return_value=[(0, 1)])
    monkeypatch.setattr("plopp_widget.widgets.explorer.run_search", own_search)
    explorer = FloodFillExplorer("RWYY", color="yellow", order="depth")
    assert json.loads(explorer._view)["sizes"] == {"blue": 1, "yellow": 3, "red": 2, "purple": 1}
    assert own_search.call_count == 1
    explorer.runway = "BB"  # this changes the colour too
    assert own_search.call_count == 2
    FloodFillExplorer("RWYY", function=function)
    assert (own_search.call_count, function.call_count) == (2, 1)


def test_the_traits_follow_the_step_and_a_change_restarts_the_search():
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


def test_with_a_function_the_traits_hold_its_variables_of_the_same_names():
    def fill(grid, start, color):
        visited, todo = {start, (0, 1)}, [start]
        current = todo[0]
        return visited | {current}

    explorer = FloodFillExplorer("RR", function=fill, step=2)
    assert explorer.line == "current = todo[0]"
    assert (explorer.current, explorer.visited) == ((0, 0), ((0, 0), (0, 1)))
    assert explorer.frontier == ()
    explorer.show_code = False
    assert "todo[0]" not in explorer._view


def test_a_comparison_stays_at_its_end_when_the_maze_changes():
    explorer = FloodFillExplorer("YYY/YYY", compare="depth", goal=[1, 2], step=99)
    assert repr(explorer).endswith("order='breadth', goal=(1, 2), compare='depth')")
    explorer.set_state({"goal": [0, 2], "compare": "recursive"})
    orders = [search["order"] for search in json.loads(explorer._view)["searches"]]
    assert (explorer.goal, orders) == ((0, 2), ["breadth", "recursive"])
    explorer.runway = "YY/BY"
    assert (explorer.goal, explorer.step, len(explorer.visited)) == (None, explorer.last_step, 3)


def test_diagonals_change_the_group_the_code_and_the_verdict_on_a_students_function():
    explorer = FloodFillExplorer(".R./RBR", start=(1, 0))
    own = FloodFillExplorer(".R./RBR", function=lambda grid, start, color: {start})
    for diagonals, size in (False, 1), (True, 3):
        for each in explorer, own:
            each.set_state({"diagonals": diagonals})
        explorer.step, shown = explorer.last_step, json.loads(explorer._view)
        assert (len(explorer.visited), shown["sizes"]) == (size, {"red": size})
        assert ("corners(" in "".join(shown["searches"][0]["code"])) == diagonals
        assert ("not the group, which has 3" in own._view) == diagonals


def test_a_games_own_rule_is_the_default_for_diagonals():
    table = PloppWidget(rules=Rules(diagonals=True))
    assert FloodFillExplorer(table).diagonals
    explorer = FloodFillExplorer(table, diagonals=False)
    assert not explorer.diagonals
    explorer._handle_custom_msg({"do": "fetch"}, [])
    assert explorer.diagonals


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


def test_it_can_fetch_or_follow_the_runway_of_a_table():
    table = PloppWidget(seed=1)
    explorer, follower = FloodFillExplorer(table), FloodFillExplorer()
    traitlets.dlink((table, "runways"), (follower, "runway"), lambda runways: runways[0])
    table.drop(0, 0, 0)
    explorer._handle_custom_msg({"do": "fetch"}, [])
    assert explorer.runway == follower.runway == table.game.runways[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"source": "R" * 17}, "at most 16"),
        ({"goal": (4, 0)}, "the row must be from 0 to 3"),
        ({"compare": "best"}, "compare must be one of breadth, depth"),
        ({"compare": "depth", "function": max}, "cannot be combined with function"),
        ({"goal": (0, 0), "function": max}, "cannot be combined with function"),
        ({"source": "R.", "start": (0, 1)}, "that cell is empty"),
        ({"function": {(0, 0)}}, "with no brackets"),
        ({"order": "best"}, "breadth, depth"),
        ({"diagonals": "yes"}, "diagonals"),
        ({"colour": "red"}, "no argument 'colour'"),
    ],
)
def test_a_wrong_argument_is_refused_with_its_cause(options, cause):
    with pytest.raises((ValueError, TypeError, traitlets.TraitError), match=cause):
        FloodFillExplorer(**options)


@pytest.mark.parametrize(("result", "sizes"), [(lambda s: s, {0, 1, 2, 3, 4}), (sorted, {0, 4})])
def test_visited_follows_the_returned_cells_whatever_their_name(result, sizes):
    def fill(grid, start, color):
        seen, todo = {start}, [start]
        while todo:
            row, column = todo.pop()
            if column and grid[row][column - 1] == color:
                seen.add((row, column - 1))
                todo.append((row, column - 1))
        return result(seen)

    explorer, found = FloodFillExplorer("RRRR", start=(0, 3), function=fill), []
    for step in range(explorer.last_step + 1):
        explorer.step = step
        found.append(explorer.visited)
    in_order = ((0, 3), (0, 2), (0, 1), (0, 0))
    assert set(map(len, found)) == sizes
    assert found[-1] == (in_order[::-1] if result is sorted else in_order)
