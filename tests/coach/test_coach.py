import pytest
from games import at, played, reshuffled

from plopp_widget import Drop, Game, Redeem, Rules, rank_moves, replay, review, simulate

pytestmark = pytest.mark.xdist_group("test_bots")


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


def test_it_spends_a_token_to_prepare_a_card():
    game = at("RR..R", ["R"], tokens=["red"], turns=1)
    assert isinstance(rank_moves(game)[0].move, Redeem)


@pytest.mark.parametrize("rules", [Rules(), Rules(width=6)], ids=["standard", "other"])
def test_a_move_is_judged_only_by_what_could_be_known_then(rules):
    game = played(5, 14, rules=rules)
    twin = reshuffled(game.at(8))
    twin.play(game.moves[8])
    assert twin.cards != game.at(9).cards
    known = ["move", "best", "expected", "loss"]
    assert review(twin, effort=9000)[known].equals(review(game, effort=9000)[known][:9])


def test_a_review_ranks_random_below_greedy_below_expert():
    def sums(bot):
        games = map(replay, simulate(bot, 2, progress=False).itertuples())
        return sum(review(game, progress=False)[["loss", "luck"]].sum() for game in games) / 2

    random, greedy, expert = map(sums, ["random", "greedy", "expert"])
    assert random.loss > greedy.loss + 15 > expert.loss + 25 == 25
    assert abs(greedy.luck) < greedy.loss / 4


def test_choices_and_luck_add_up_to_the_final_score():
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
