import pandas as pd
import pytest
from games import at, played, reshuffled

from plopp_widget import (
    Drop,
    Game,
    Redeem,
    Rules,
    explain,
    parse_move,
    rank_moves,
    replay,
    review,
    simulate,
    train_expert,
)

pytestmark = [
    pytest.mark.xdist_group("test_bots"),
    pytest.mark.filterwarnings("ignore:The expert has not"),
]


def test_all_moves_are_ranked_with_the_best_first():
    game = played(2, 8)
    ranked = rank_moves(game)
    assert sorted(map(str, dict(ranked))) == sorted(map(str, game.legal_moves()))
    assert [each.expected for each in ranked] == sorted(dict(ranked).values(), reverse=True)
    assert 60 < ranked[0].expected < 100
    assert rank_moves(played(2)) == []


def test_in_the_last_turn_the_expected_score_is_the_score():
    game = at("RR..R", ["RR", "BY"], turns=1, rules=Rules())
    for move, expected in rank_moves(game):
        after = game.copy()
        after.play(move)
        assert after.scores[0] == expected


def test_the_best_move_may_be_a_token_that_prepares_a_card():
    game = at("RR..R", ["R"], tokens=["red"], turns=1)
    assert isinstance(rank_moves(game)[0].move, Redeem)


@pytest.mark.parametrize("rules", [Rules(), Rules(width=6)], ids=["standard", "other"])
def test_a_move_is_judged_only_by_what_could_be_known_then(rules):
    game = played(5, 14, rules=rules)
    other_deal = reshuffled(game.at(8))
    other_deal.play(game.moves[8])
    assert other_deal.cards != game.at(9).cards
    known = ["move", "best", "expected", "loss"]
    assert review(other_deal, effort=9000)[known].equals(review(game, effort=9000)[known][:9])


def test_a_review_ranks_random_below_greedy_below_expert():
    def mean_totals(bot):
        games = map(replay, simulate(bot, 2, progress=False).itertuples())
        return sum(review(game, progress=False)[["loss", "luck"]].sum() for game in games) / 2

    random, greedy, expert = map(mean_totals, ["random", "greedy", "expert"])
    assert random.loss > greedy.loss + 15 > expert.loss + 25 == 25
    assert abs(greedy.luck) < greedy.loss / 4


def test_losses_and_luck_add_up_to_the_final_score():
    game = played(6, players=2, advanced=True)
    frame = review(game, effort=0)
    assert list(frame.move) == list(game.moves)
    for player, rows in frame.groupby("player"):
        total = rows.expected.iloc[0] - rows.loss.sum() + rows.luck.sum()
        assert total == pytest.approx(game.scores[player])
    assert set(review(game, 1, effort=0).player) == {1}
    assert review(Game()).empty


def test_a_wrong_argument_is_named():
    with pytest.raises(TypeError, match="needs a Game"):
        rank_moves(Drop(0, 0, 0))
    with pytest.raises(ValueError, match="player must be from 0 to 0"):
        review(Game(), 1)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_a_review_as_text_is_stored_and_its_moves_are_read_back(kind, tmp_path):
    game = played(0, advanced=True, players=4)
    assert len({type(move) for move in game.moves}) == 5
    stored = review(game, effort=0, as_text=True)
    getattr(stored, f"to_{kind}")(tmp_path / "review", index=False)
    read, frame = getattr(pd, f"read_{kind}")(tmp_path / "review"), review(game, effort=0)
    for column in "move", "best":
        assert list(map(parse_move, read[column])) == list(frame[column])
    assert list(read.loss) == pytest.approx(list(frame.loss))


def test_a_trained_expert_judges_in_place_of_the_built_in_one(recwarn):
    rules = Rules(height=5)
    game = played(1, 3, rules=rules)
    trained = train_expert(rules, games=200, n_jobs=1, progress=False)
    assert "training has failed" in str(recwarn.pop().message)  # 200 games are too few
    ranked = rank_moves(game, effort=0, expert=trained)
    later = game.after(ranked[-1].move)
    last_row = review(later, effort=0, expert=trained).iloc[-1]
    assert (last_row.best, last_row.expected) == ranked[0]
    assert explain(game, ranked[-1].move, effort=0, expert=trained).loss == last_row.loss
    assert not recwarn
    with pytest.raises(ValueError, match="height=5"):
        rank_moves(Game(), expert=trained)


def explain_first_move(game):
    return explain(game, game.legal_moves()[0])


# The warning comes once in a process for each set of rules, so each function gets its own width.
@pytest.mark.parametrize(("ask", "width"), [(rank_moves, 7), (review, 8), (explain_first_move, 9)])
def test_rules_that_the_expert_has_not_learnt_give_one_warning(ask, width, recwarn):
    game = played(1, 1, rules=Rules(width=width, height=3))
    for _ in range(2):
        ask(game)
    assert ["train_expert" in str(each.message) for each in recwarn] == [True]
