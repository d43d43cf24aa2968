import pytest

from plopp_widget import Drop, Puzzle, Tip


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


def test_a_seed_gives_the_same_puzzle_in_every_release():
    assert repr(Puzzle.generate(11)) == "Puzzle('.R.../RY.R.', ['YYR'], goal='clear')"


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
