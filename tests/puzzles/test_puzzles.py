from pathlib import Path

import pytest

from plopp_widget import Drop, Game, Position, Puzzle, Tip
from plopp_widget.locales import translated
from plopp_widget.puzzles.puzzle import puzzle_of


def endings(game):
    """Every way to finish the turn, through the public engine."""
    if game.over:
        yield game
    for move in game.legal_moves():
        if move != Tip():
            after = game.copy()
            after.play(move)
            yield from endings(after)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("seed", range(4))
def test_a_generated_puzzle_has_one_solution(seed, difficulty):
    puzzle = Puzzle.generate(seed, difficulty)
    results = set()
    for game in endings(puzzle.game()):
        empty = not game.runways[0].marble_count
        reached = empty if puzzle.goal == "clear" else len(game.pops) >= puzzle.goal
        assert puzzle.is_solved(game) == reached
        if reached:
            results.add((game.runways, game.tokens, *sorted((p.color, p.size) for p in game.pops)))
    assert len(results) == 1

    game = puzzle.game()
    for move in puzzle.solution:
        game.play(move)
    assert puzzle.is_solved(game)
    assert eval(repr(puzzle)) == puzzle


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_seed_gives_the_same_puzzle_in_every_release(difficulty):
    """The first release wrote that file."""
    rows = Path(__file__).with_name("released_puzzles.txt").read_text().splitlines()
    released = dict(row.split(" ", 2)[1:] for row in rows if row.startswith(difficulty))
    assert len(released) >= 12
    assert {seed: repr(Puzzle.generate(int(seed), difficulty)) for seed in released} == released


def test_a_teacher_types_a_puzzle_any_way():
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
def test_a_teacher_is_told_what_is_wrong(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Puzzle("RR...", **arguments)


@pytest.mark.parametrize("seed", [1, 2], ids=["sets", "clear"])
def test_a_puzzle_is_saved_and_shared_with_its_goal(seed, tmp_path):
    puzzle = Puzzle.generate(seed, "hard")
    puzzle.save(tmp_path / "puzzle.json")
    assert Puzzle.load(tmp_path / "puzzle.json") == puzzle
    assert Puzzle.from_code(f"Try {puzzle.share_code()} before Monday!") == puzzle
    begun = Game(puzzle.game().after(puzzle.solution[0]).share_code())
    assert puzzle_of(begun) == puzzle
    assert puzzle.way_on(begun) == puzzle.solution[1:]


def test_a_game_does_not_pass_for_a_puzzle():
    assert puzzle_of(Game()) is None
    with pytest.raises(ValueError, match="has no goal"):
        Puzzle.from_code(Game().share_code())
    with pytest.raises(ValueError, match="has a goal, but other rules"):
        puzzle_of(Game.from_dict(Game(2).to_dict() | {"format": 2, "goal": 2}))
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


def test_a_player_is_told_of_two_solutions_by_their_columns():
    with pytest.raises(ValueError) as caught:
        Puzzle("RR...", "R RR", goal=1)
    told = translated(caught.value.for_players, "de")
    assert "2 Lösungen" in told
    assert "Karte 1 in Spalte 1. Eine andere ist: Karte 2 in Spalten 1–2" in told
