"""The position editor's requests, as its page sends them."""

import json

import pytest
from games import VARIANTS, played

from plopp_widget import Game, Puzzle, Rules
from plopp_widget.counting import unseen_cards
from plopp_widget.table.port import Port


class Editor:
    def __init__(self, *given, **options):
        self.posted = []
        self.port = Port(self.posted.append, *given, **options)
        self.table = self.port.table
        self.draft, self.kit = self.ask("edit")["answer"] or (None, None)

    def ask(self, do, **fields):
        self.port.receive(json.dumps({"do": do, "from": "page", **fields}))
        return json.loads(self.posted[-1])["reply"]

    def send(self, do="set_up", **changes):
        """Send the draft with these changes. Returns the text of the problem, or None."""
        problem = self.ask(do, draft=self.draft | changes)["problem"]
        return problem and problem["text"]


def seat(runway, tokens=(0, 0, 0, 0)):
    rows = ["....."] * 4 + runway.split("/")
    return {"rows": rows[-4:], "tokens": tokens, "points": 0, "stars": 0}


NO_CARD = ["...", "...", "..."]


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_an_unchanged_draft_gives_the_position_on_the_table(options):
    whole = played(8, **options)
    for game in map(whole.at, range(0, len(whole.moves), 5)):
        if not game.position().choice:
            editor = Editor(game)
            assert editor.send() is None
            assert editor.table.game is not game
            assert editor.table.game.key() == game.key()


def test_a_finished_game_is_edited_from_before_its_last_move():
    editor = Editor(played(1))
    assert editor.send() is None
    assert (editor.table.game.turn, editor.table.game.over) == (20, False)


def test_cards_and_tokens_in_the_draft_are_taken_out_of_the_piles():
    editor = Editor(seed=7)
    cards = [["..Y", "..B", "..."], NO_CARD, ["WW.", "...", "..."]]
    assert editor.send(seats=[seat("RR...", (0, 0, 7, 0))], cards=cards) is None
    game = editor.table.game
    assert list(map(str, game.cards)) == ["Y/B", "None", "WW"]
    assert len(unseen_cards(game)) == 43
    assert game.position().gone_tokens == ("red",) * 7


def test_a_changed_column_of_the_board_leaves_the_other_stacks_alone():
    game = played(2, 14)
    editor = Editor(game)
    board = [[*row[:2], [7, "orange"]] for row in editor.draft["board"]]
    assert editor.send(board=board) is None
    assert editor.table.game.position().gone_points[:2] == game.position().gone_points[:2]
    assert [row[2] for row in editor.table.game.board] == [7] * 4


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"seats": [seat("RRW..")]}, "Player 1 has 3 touching red"),
        ({"seats": [seat("R....", (8, 0, 0, 0))]}, "8 blue tokens are gone, but there are only 7"),
        ({"cards": [NO_CARD] * 3}, "At least one card"),
        ({"board": [[[3, "teal"]] * 3] * 4}, "sets of 4 cannot show a teal card worth 3"),
        ({"playedCards": list(range(44)), "seats": [seat("R....")] * 2}, "0 cards are too few"),
        ({"turn": "x"}, "whole number"),
    ],
)
def test_an_impossible_position_is_refused_and_the_game_stays(changes, reason):
    editor = Editor(game := Game(seed=7))
    assert reason in editor.send(**changes)
    assert editor.table.game is game


def test_a_puzzle_is_made_edited_and_shared_with_its_goal():
    editor, cards = Editor(seed=7), [["...", "...", "YYR"], ["BP.", "...", "..."], NO_CARD]
    assert (
        editor.send("make_puzzle", seats=[seat(".R.../RY.R.")], cards=cards, goal="clear") is None
    )
    puzzle = Puzzle(".R.../RY.R.", ["YYR", "BP"], goal="clear")
    assert Puzzle.from_code(editor.table.game.share_code()) == puzzle
    again = Editor(puzzle)
    assert "solutions" in again.send("make_puzzle", goal=1)
    assert (again.draft["goal"], again.send("make_puzzle")) == ("clear", None)
    assert again.table.seated.puzzle == puzzle


def test_a_puzzle_needs_the_usual_runway():
    assert "usual runway" in Editor(rules=Rules(height=5)).send("make_puzzle")


def test_a_table_without_hints_has_no_editor():
    editor = Editor(seed=7, allow_hints=False)
    assert editor.ask("edit")["problem"]["key"] == "problem.no_hints"
    assert editor.ask("set_up", draft=Editor().draft)["problem"]["key"] == "problem.no_hints"
