"""The checks of the lesson on bots, and the way from its notebook into a league."""

import json

import pytest
from answers import edited_solution, own_answer
from handing_in import write_files

from plopp_widget import Game, Rules, check_exercise, get_bot, league
from plopp_widget.teaching.exercises import own_bot
from plopp_widget.teaching.notebooks.writing import Edition


@pytest.mark.parametrize(
    ("name", "old", "new", "advice"),
    [
        ("score_after", "scores[me]", "scores[after.current]", "the other player's turn"),
        ("score_after", "after.scores", "game.scores", "before the move"),
        ("score_after", "scores[me]", "scores", "both players"),
        ("score_after", "scores[me]", "scores[0]", "either seat"),
        ("score_after", "game.after(move)", "game\n    game.play(move)", "copy"),
        ("best_move", "best, best_rating = move, rating", "best = move", "remember its rating"),
        ("best_move", "    return best", "        return best", "inside the loop"),
        ("best_move", "return best", "return best_rating", "not its rating"),
        ("best_move", "= rate(", "= score_after(", "the `rate` that you are given"),
        ("best_moves", "== top", "<= top", "not among the best"),
        ("best_moves", "== top]", "== top][:1]", "is missing"),
        ("win_share", "0.5", "0", "half a win"),
        ("win_share", " / len(leads)", "", "Divide"),
        ("games_needed", "400", "20", "That is √n"),
        ("luck_chance", "games + 1", "wins + 1", "More wins count too"),
        ("stacked_pairs", "len(column) - 1", "len(column)", "IndexError"),
        ("side_pairs", 'row[i] != "." and ', "", "gaps"),
    ],
)
def test_a_usual_mistake_gets_its_advice(name, old, new, advice):
    feedback = check_exercise(name, edited_solution(name, old, new))
    assert not feedback
    assert advice in feedback.message


def test_other_right_answers_pass():
    assert check_exercise("best_move", edited_solution("best_move", "rating >", "rating >="))
    assert check_exercise("games_needed", 1 / 0.05**2)


def test_a_failing_case_is_shown_as_code_that_opens_the_game():
    message = check_exercise("score_after", lambda game, move: -1).message
    assert Game(message).players == 2


@pytest.mark.parametrize(
    "code",
    [
        "lambda game, rng: game.legal_moves()[0]",
        "lambda game, rng: rng.choice(game.legal_moves())",
        "lambda game, rng: rng.choice(best_moves(game, score_after))",
    ],
)
def test_any_bot_that_moves_legally_passes(code):
    feedback = check_exercise("bot", own_answer("bot", code))
    assert (feedback.ok, feedback.borrowed) == (True, ())


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("lambda game: 0", "At the start of a game,.*TypeError"),
        ("lambda game, rng: 0", "returns `0`, which is not a move"),
        ("lambda game, rng: max(game.legal_moves(), key=lambda m: m.card)", "`Redeem`.*'card'"),
        ("lambda game, rng: game.legal_moves()[2]", "`Pop`.*IndexError"),
        ("lambda game, rng: game.legal_moves()[1]", r"`Tip\(\)`.*IndexError"),
        ("lambda game, rng: game.at(0).legal_moves()[0]", "not legal there"),
        (
            "lambda game, rng: [m := game.legal_moves()[0], game.after(m).legal_moves()[0]][0]",
            "last move.*IndexError",
        ),
        ("def bot(game, rng):\n    while True:\n        pass", "never ends"),
    ],
)
def test_a_bot_that_would_forfeit_is_told_where(code, words, monkeypatch):
    monkeypatch.setattr(own_bot, "MAX_BOT_LINES", 100_000)
    with pytest.raises(AssertionError, match=words):
        check_exercise("bot", own_answer("bot", code)).require()


def test_a_bot_is_sent_back_to_an_unfinished_exercise_and_ours_earns_no_point():
    unfinished = edited_solution("bot", "return pairs", "return ...")
    assert "`stacked_pairs`" in check_exercise("bot", unfinished).message
    assert check_exercise("bot", get_bot("greedy")).borrowed == ("a built-in bot",)


def notebook(solved):
    """With the measuring lines switched on, as a student may leave them."""
    text = Edition("de", "browser", solved).notebook("11-own-bot", solved)
    assert text.count('"# measure(') == 3
    return text.replace('"# measure(', '"measure(')


def test_the_solved_notebook_plays_in_a_league_and_the_skeleton_is_named(tmp_path):
    write_files(tmp_path, {"Ada.ipynb": notebook(solved=True), "Ben.ipynb": notebook(solved=False)})
    result = league(tmp_path, 1, 3600, also="random", n_jobs=1, rules=Rules(turns=(3, 3, 3, 3)))
    assert result.faults[["bot", "error"]].values.tolist() == [
        ["Ben", "The bot is not finished: three dots (...) are left in best_move and rate."]
    ]


@pytest.mark.extended
def test_the_lessons_own_measuring_shows_that_its_solution_beats_greedy(capsys):
    from numpy.random import default_rng

    lesson = {}
    for cell in json.loads(notebook(solved=True))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]).replace("\nmeasure(", "\n# measure("), lesson)
            lesson["dice"] = default_rng(0)
    share, margin = map(int, capsys.readouterr().out.split(".")[-1].split("% ±"))
    assert margin == 10
    assert share - margin > 50
