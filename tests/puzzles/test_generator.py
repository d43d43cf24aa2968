from pathlib import Path

import pytest

from plopp_widget import Puzzle, Tip


def endings(game):
    """Yield the finished game for each way to play the turn, without using the solver."""
    if game.over:
        yield game
    for move in game.legal_moves():
        if move != Tip():
            yield from endings(game.after(move))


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
    """The first release wrote released_puzzles.txt, so never generate it again."""
    rows = Path(__file__).with_name("released_puzzles.txt").read_text().splitlines()
    released = dict(row.split(" ", 2)[1:] for row in rows if row.startswith(difficulty))
    assert len(released) >= 12
    assert {seed: repr(Puzzle.generate(int(seed), difficulty)) for seed in released} == released
