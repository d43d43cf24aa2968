from dataclasses import replace

import pytest

from plopp_widget import Drop, Game, Position, Puzzle, Rules
from plopp_widget.game import from_record, record_of
from plopp_widget.locales import translated
from plopp_widget.puzzles.puzzle import puzzle_from_game


def test_case_spaces_and_line_ends_do_not_matter_in_a_typed_puzzle():
    puzzle = Puzzle("\ufeff.r...\r\n\r\n ry.r.\r\n", " yyr, bp ", goal=" Clear")
    assert puzzle.solution == (Drop(0, 270, 2),)


def test_moves_with_the_same_result_count_as_one():
    assert Puzzle("RR...", "R", goal="clear").solution[0].card == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"cards": "BY", "goal": 1}, "no solution: no way of playing can pop 1 set"),
        ({"cards": "RY", "goal": 1}, r"has \d solutions, such as \[Drop"),
        ({"cards": "RY", "goal": "win"}, "number of sets or 'clear'"),
        ({"cards": "R R R R"}, "1 to 3 items"),
        ({"cards": "R", "tokens": ["red"] * 3}, "0 to 2 items"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Puzzle("RR...", **arguments)


@pytest.mark.parametrize("seed", [1, 2], ids=["sets", "clear"])
def test_a_puzzle_is_saved_and_shared_with_its_goal(seed, tmp_path):
    puzzle = Puzzle.generate(seed, "hard")
    puzzle.save(tmp_path / "puzzle.json")
    assert Puzzle.load(tmp_path / "puzzle.json") == puzzle
    assert Puzzle.from_code(f"Try {puzzle.share_code()} before Monday!") == puzzle
    begun = Game(puzzle.game().after(puzzle.solution[0]).share_code())
    assert puzzle_from_game(begun) == puzzle
    assert puzzle.remaining_moves(begun) == puzzle.solution[1:]


def test_an_ordinary_game_is_not_taken_for_a_puzzle():
    assert puzzle_from_game(Game()) is None
    with pytest.raises(ValueError, match="has no goal"):
        Puzzle.from_code(Game().share_code())
    with pytest.raises(ValueError, match="has a goal, but other rules"):
        puzzle_from_game(Game.from_dict(Game(2).to_dict() | {"format": 2, "goal": 2}))
    puzzle = Puzzle("RR...", "R", goal=1)
    assert not puzzle.is_solved(puzzle.edited(runway="RR..B").game().after(puzzle.solution[0]))


def test_a_puzzle_is_edited_and_checked_again():
    puzzle = Puzzle.generate(11)
    assert puzzle.edited(cards=["BP", *puzzle.cards]).solution == (Drop(1, 270, 2),)
    assert puzzle.edited() == puzzle
    with pytest.raises(ValueError, match="no solution"):
        puzzle.edited(goal=3)


def test_a_position_becomes_the_puzzle_of_the_player_to_move():
    start = Position(runways=["B....", "RR..."], cards=[None, "R"], tokens=[["red"], []], current=1)
    for position in start, Game(start=start):
        assert Puzzle.from_position(position, "clear") == Puzzle("RR...", "R", goal="clear")
    with pytest.raises(ValueError, match="needs the runway"):
        Puzzle.from_position(Position())


def test_the_message_for_the_table_names_two_solutions_in_words():
    with pytest.raises(ValueError) as caught:
        Puzzle("RR...", "R RR", goal=1)
    message = translated(caught.value.player_message, "de")
    assert "2 Lösungen" in message
    assert "Karte 1 in Spalte 1. Eine andere ist: Karte 2 in Spalte 1–2" in message


ONE_RED = Position(runways=["RR..."], cards=["R"], turns=1)


@pytest.mark.parametrize("rule", [{"diagonals": True}, {"pop_together": True}, {"face_up": 1}])
def test_a_saved_game_with_a_goal_and_a_house_rule_is_refused(rule):
    game = Game(start=ONE_RED, rules=Rules(tokens=(0, 0, 0, 0), **rule))
    code = from_record(replace(record_of(game), goal=1)).share_code()
    with pytest.raises(ValueError, match="has a goal, but other rules"):
        Puzzle.from_code(code)


@pytest.mark.parametrize("rule", ["diagonals", "pop_together"])
def test_a_game_whose_sets_pop_by_a_house_rule_makes_no_puzzle(rule):
    game = Game(start=ONE_RED, rules=Rules(**{rule: True}))
    with pytest.raises(ValueError, match=f"this game has {rule}=True"):
        Puzzle.from_position(game, 1)
    assert Puzzle.from_position(game.position(), 1) == Puzzle("RR...", "R", goal=1)


def test_a_game_with_one_card_face_up_makes_a_puzzle_and_another_size_of_set_gets_a_warning():
    puzzle = Puzzle("RR...", "R", goal=1)
    assert Puzzle.from_position(Game(start=ONE_RED, rules=Rules(face_up=1)), 1) == puzzle
    with pytest.warns(UserWarning, match="need 3 marbles, although this game's need 4"):
        assert Puzzle.from_position(Game(start=ONE_RED, rules=Rules(min_size=4)), 1) == puzzle


@pytest.mark.parametrize("rule", [{"diagonals": True}, {"pop_together": True}, {"min_size": 4}])
def test_a_game_whose_sets_pop_by_other_rules_is_not_the_puzzle(rule):
    puzzle, game = Puzzle("RR...", "R", goal=1), Game(start=ONE_RED, rules=Rules(**rule))
    assert puzzle.is_solved(Game(start=ONE_RED).after(puzzle.solution[0]))
    assert not puzzle.is_solved(game.after(puzzle.solution[0]))
    assert puzzle.remaining_moves(game) == ()
