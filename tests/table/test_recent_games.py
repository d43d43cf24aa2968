"""The table's own list of recent games."""

from tables import against_bot, ask, click, recent_ids, view

from plopp_widget import Puzzle
from plopp_widget.table.recent_games import MAX_RECENT_GAMES
from plopp_widget.table.table import Table


def test_a_built_puzzle_is_listed_but_generated_ones_are_not():
    generated = Puzzle.generate(1)
    table = Table(Puzzle(generated.runway, generated.cards, goal=generated.goal))
    built = view(table)
    ask(table, "puzzle", level="easy", seed="4")
    ask(click(table), "puzzle")
    assert (table.seated.puzzle, recent_ids(table)) == (Puzzle.generate(5), [built["id"]])
    assert built["memo"]["kind"] == "puzzle"


def test_the_list_of_recent_games_has_a_limit():
    table = Table()
    for _ in range(MAX_RECENT_GAMES + 3):
        ask(click(table), "again")
    assert len(recent_ids(table)) == MAX_RECENT_GAMES


def test_untouched_games_are_not_listed_and_of_unplayed_positions_only_the_latest():
    table = click(against_bot())
    real, draft = view(table)["id"], ask(table, "edit")["draft"]
    for _ in range(3):
        ask(table, "new", seats=["greedy", None])
    for _ in range(3):
        ask(table, "set_up", draft=draft)
    position = view(table)["id"]
    ask(table, "again")
    assert recent_ids(table) == [position, real]


def test_a_game_with_all_moves_undone_is_listed():
    table = click(against_bot())
    ask(table, "undo")
    undone = view(table)["id"]
    ask(table, "again")
    assert recent_ids(table) == [undone]
