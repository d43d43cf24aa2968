"""Hints, reviews and retries, as a page asks for them."""

import pytest
from claims import check_text
from games import at, played, reshuffled
from tables import GAME_WITH_A_JAM, ask, reply_to, whole_review
from turns import Turn

from plopp_widget import Drop, Game, Puzzle, explain, rank_moves, review
from plopp_widget.formats.notation import move_from_dict, move_to_dict
from plopp_widget.table import coaching
from plopp_widget.table.table import Table

pytestmark = pytest.mark.xdist_group("test_bots")


@pytest.fixture(autouse=True)
def compiled_search():
    rank_moves(Game())


def whole_text(comment):
    return f"{comment['point']} {comment['text']}".rstrip()


def test_a_hint_has_the_text_of_explain_and_slides_of_its_turn():
    table = Table(at("...Y./RR.YB", ["RY"], turns=1), language="de")
    hint = ask(table, "hint")
    move = move_from_dict(hint["move"])
    assert hint["point"] == "So hast du am Ende mehr Punkte."
    assert whole_text(hint) == str(explain(table.game, move, language="de"))
    first, *pops, last = hint["slides"]
    assert first["rows"] == list(table.game.runways[0].rows)
    assert sorted(slide["text"] for slide in pops) == [
        "3 gelbe Kugeln ploppen.",
        "3 rote Kugeln ploppen.",
    ]
    assert last["rows"][-1] == "....B"


def test_a_hint_does_not_depend_on_the_order_of_the_piles():
    for seed in range(8):
        game = played(seed, 12, advanced=True)
        assert ask(Table(game), "hint") == ask(Table(reshuffled(game)), "hint")


def test_the_review_equals_pythons_review_and_a_comparison_names_the_jam():
    table = Table(GAME_WITH_A_JAM)
    moves, frame = whole_review(table), review(table.game, 0)
    for column in "number", "expected", "loss", "luck":
        assert [move[column] for move in moves] == list(frame[column])
    sides = ask(table, "compare", number=19)
    assert sides["played"]["point"] == "This risks a jam."
    assert sides["better"]["point"] == "This keeps your runway open."
    assert sides["played"]["slides"][-1]["rows"] == list(table.game.at(20).runways[0].rows)


def turns_compared(table, number):
    """The turn as it was played from this move on, and the expert's, for the check of claims."""
    played, better, _ = coaching._rest_of_turn(table, table.game, number)
    return [Turn(table.game.at(number), turn.line) for turn in (played, better)]


@pytest.mark.parametrize(
    ("moves", "language"), [(17, "de"), (1000, "en")], ids=["unfinished", "finished"]
)
def test_each_costly_move_is_compared_with_a_better_one_and_shown_as_played(moves, language):
    game = played(3, moves, advanced=True)
    table = Table(game, language=language)
    costly = [move["number"] for move in whole_review(table) if move["costly"]]
    assert len(costly) > 8
    for number in costly:
        sides = ask(table, "compare", number=number)
        worse, better = turns_compared(table, number)
        assert worse.line != better.line
        assert check_text(whole_text(sides["played"]), language, worse, better)
        assert check_text(whole_text(sides["better"]), language, better, worse)
        later = [n for n, step in enumerate(game.steps) if step.turn > game.steps[number].turn]
        if later:
            assert sides["played"]["slides"][-1]["rows"] == list(game.at(later[0]).runways[0].rows)


def test_a_comparison_finds_no_fault_with_a_move_that_cost_nothing():
    game = at("RR.RR", ["BY", "RB"], turns=1)
    sides = ask(Table(game.after(rank_moves(game)[0].move)), "compare", number=0)
    assert sides["played"]["point"] == "This is about as good as the best move."


@pytest.mark.parametrize(
    ("language", "after"), [("en", " The best move"), ("de", " Der beste Zug")]
)
def test_the_comment_on_a_retry_names_a_true_net_flaw(language, after):
    table = Table(GAME_WITH_A_JAM, language=language)
    ask(table, "retry", number=19)
    table.play(Drop(0, 0, 3))
    flaws, _ = ask(table, "retry_comment").split(after)
    assert check_text(flaws, language, *turns_compared(table, 19))["few_cards_fit"]


def test_a_retry_gets_a_comment_that_does_not_name_the_better_move():
    table = Table(GAME_WITH_A_JAM)
    ask(table, "retry", number=19)
    assert ask(table, "retry_comment") is None
    best = ask(table, "hint")
    table.play(Drop(0, 0, 3))
    comment = ask(table, "retry_comment")
    assert comment.startswith("This risks a jam.")
    assert "column" not in comment
    ask(table, "undo")
    ask(table, "play", move=best["move"])
    assert ask(table, "retry_comment") in (
        "Well done: the coach has nothing better.",
        "Good so far. Finish the turn.",
    )


@pytest.mark.parametrize(
    ("puzzle", "first", "second"),
    [
        (
            Puzzle.generate(11),
            "Look for a set of 3 yellow.",
            "Turn card 1 by 270°",
        ),
        (Puzzle(".R.../RY.R.", "BP YYR", goal="clear"), "Use card 2. Look", "Turn card 2"),
        (
            Puzzle("R....", "R", tokens=["red"], goal="clear"),
            "Begin with a red token.",
            "Drop a red token",
        ),
    ],
    ids=["one card", "two cards", "token"],
)
def test_a_puzzle_hints_in_two_stages(puzzle, first, second):
    table = Table(puzzle)
    first_hint, whole = (ask(table, "hint", stage=stage) for stage in (0, 1))
    assert whole_text(first_hint).startswith(first)
    assert first_hint["move"] is None
    assert not {"column", "rotation"} & set(first_hint["hold"])
    assert whole["point"].startswith(second)
    assert move_from_dict(whole["move"]) == puzzle.solution[0]


def test_a_hint_says_when_a_puzzle_can_no_longer_be_solved():
    table = Table(Puzzle.generate(1, "hard"))
    puzzle = table.seated.puzzle
    tokens = table.game.legal_moves()[::-1]
    table.play(next(move for move in tokens if not puzzle.remaining_moves(table.game.after(move))))
    assert "Undo first" in ask(table, "hint")["text"]


@pytest.mark.parametrize(
    ("do", "fields", "cause"),
    [
        ("hint", {}, "on a person’s turn"),
        ("review", {"player": 2}, "must be from 0 to 1"),
        ("compare", {"number": -1}, "must be from 0 to"),
        ("retry", {"number": "3"}, "must be a whole number"),
    ],
)
def test_a_wrong_request_is_refused(do, fields, cause):
    assert cause in reply_to(Table(GAME_WITH_A_JAM), do, **fields)["problem"]["text"]


@pytest.mark.parametrize("do", ["hint", "improve", "review", "compare", "retry", "retry_comment"])
def test_a_table_without_hints_refuses_all_advice(do):
    move = move_to_dict(Drop(0, 0, 0))
    fields = {"improve": {"move": move}, "review": {"player": 0}, "compare": {"number": 0}}
    fields["retry"] = {"number": 0}
    problem = reply_to(Table(played(1, 3), allow_hints=False), do, **fields.get(do, {}))["problem"]
    assert problem["key"] in ("problem.no_hints", "problem.no_review")
