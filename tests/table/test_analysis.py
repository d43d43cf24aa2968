"""The free analysis: the best turns, moves of one's own, and the way back."""

import pytest
from games import at, played
from tables import GAME_WITH_A_JAM, against_bot, ask, click, recent_ids, refusal, view

from plopp_widget import Game, Puzzle, explain, rank_moves
from plopp_widget.formats.notation import move_from_dict
from plopp_widget.game import record_of
from plopp_widget.table.table import Table

pytestmark = pytest.mark.xdist_group("test_bots")


@pytest.fixture(scope="module", autouse=True)
def compile_expert():
    rank_moves(Game())


def test_the_best_turns_have_the_scores_of_rank_moves():
    table = Table(GAME_WITH_A_JAM)
    ask(table, "analyse", number=19)
    answer, ranked = ask(table, "best_turns"), rank_moves(Game(GAME_WITH_A_JAM).at(19))
    found = [(move_from_dict(turn["move"]), turn["expected"]) for turn in answer["turns"]]
    assert (found, answer["shortened"]) == (ranked[:3], False)


def test_a_move_of_ones_own_is_rated():
    table = Table(at("RR.RR", ["BY", "RB", "BB"], turns=2))
    ask(table, "analyse", number=0)
    assert ask(table, "best_turns")["lastLoss"] is None
    loss = explain(table.game, table.game.legal_moves()[0]).loss
    assert ask(click(table), "best_turns")["lastLoss"] == loss > 1


def test_moves_that_lead_to_the_same_position_are_one_turn():
    """Both tokens complete a set, in either order."""
    table = Table(at("RR.BB", ["YP"], tokens=["red", "blue"], turns=1))
    ask(table, "analyse", number=0)
    turns = ask(table, "best_turns")["turns"]
    assert len({str(turn["slides"][-1]) for turn in turns}) == len(turns) == 3


def test_fewer_turns_are_listed_if_there_are_no_more():
    table = Table(at(".YBYP/RPYBR/BYRPB/YBPRY", ["B"], turns=1))
    ask(table, "analyse", number=0)
    assert len(ask(table, "best_turns")["turns"]) == 1


@pytest.mark.parametrize("allow_undo", [True, False])
def test_a_person_moves_for_every_seat_and_goes_back_to_the_untouched_game(allow_undo):
    table = click(against_bot(allow_undo=allow_undo), 4)
    game, record, before = table.game, record_of(table.game), view(table)
    ask(table, "analyse", number=2)
    click(table, 3)
    assert [step.player for step in table.game.steps] == [0, 1, 0, 1, 0]
    assert (view(table)["memo"], view(table)["notices"]) == (None, [])
    ask(table, "undo")
    ask(table, "analyse", number=1)  # from the history of the analysis
    ask(table, "back")
    assert table.game is game
    assert record_of(game) is record
    same = "id", "frame", "memo", "earlier", "allowUndo"
    assert [view(table)[key] for key in same] == [before[key] for key in same]


def test_undo_and_redo_walk_through_the_games_own_moves():
    table = Table(game := played(3, 9, players=2, advanced=True))
    ask(table, "analyse", number=4)
    ask(table, "undo")
    for _ in range(6):
        ask(table, "redo")
    assert table.game.position() == game.position()


def test_moves_in_an_analysis_do_not_reveal_the_next_card():
    table, next_cards = Table(seed=7, allow_undo=False), set()
    for _ in range(8):
        ask(table, "analyse", number=0)
        assert view(table)["seed"] is None
        next_cards.add(click(table).game.cards)
        ask(table, "back")
    assert len(next_cards) > 1


def test_an_analysis_of_a_retry_leads_back_to_the_retry():
    table = Table(GAME_WITH_A_JAM)
    ask(table, "retry", number=19)
    retry = click(table).game
    ask(table, "analyse", number=19)
    ask(table, "back")
    assert table.game is retry
    ask(table, "back")
    assert (table.game.share_code(), recent_ids(table)) == (GAME_WITH_A_JAM, [])


def test_a_new_game_lists_the_analysed_game_but_not_the_analysis():
    table = click(against_bot())
    game_id = view(table)["id"]
    ask(table, "analyse", number=0)
    ask(click(table), "new", seats=[None])
    assert recent_ids(table) == [game_id]


def test_saving_and_editing_in_an_analysis_are_about_the_game_and_its_bots():
    table = click(against_bot(allow_undo=False), 4)
    saved = ask(table, "share"), ask(table, "download")
    ask(table, "analyse", number=2)
    assert (ask(table, "share"), ask(table, "download")) == saved
    assert ask(table, "edit")["draft"]["seats"][1]["bot"] == "greedy"


def test_a_paused_game_of_bots_is_still_paused_after_an_analysis():
    table = Table(seed=1, bots=["greedy"])
    table.step()
    ask(table, "pause", paused=True)
    ask(table, "analyse", number=1)
    ask(table, "undo")
    ask(table, "back")
    assert view(table)["paused"]


def test_there_is_no_analysis_of_a_puzzle_or_of_an_unfinished_game_without_hints():
    assert refusal(Table(Puzzle.generate(1)), "analyse", number=0) == "problem.no_analysis"
    fair = click(against_bot(allow_hints=False))
    assert refusal(fair, "analyse", number=0) == "problem.no_review"
    assert refusal(fair, "best_turns") == "problem.no_review"
    ask(click(fair, 100), "analyse", number=0)
    assert len(ask(fair, "best_turns")["turns"]) == 3
