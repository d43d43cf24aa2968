"""A test for each rule of docs/rules.md."""

import pytest
from games import at, kinds, played, rows

from plopp_widget import Drop, Game, IllegalMove, Pop, Position, Redeem, Rules, Take, Tip

JAMMED = """
    BYBY.
    YBYBR
    BYBYP
    YBYBR
"""


@pytest.mark.parametrize(("players", "turns"), [(1, 20), (2, 15), (3, 12), (4, 10)])
def test_each_player_starts_with_a_joker_and_gets_the_same_turns(players, turns):
    game = Game(players, seed=3)
    assert [rows(game, player) for player in range(players)] == ["..W.."] * players
    moves = played(players=players).moves
    assert sum(isinstance(move, Drop) for move in moves) == turns * players


def test_the_deal_fills_the_slots_in_order_and_the_board_from_the_bottom():
    game = Game(seed=3)
    deal = game.to_dict()["deal"]
    assert list(map(str, game.cards)) == deal["cards"][:3]
    assert [list(column[::-1]) for column in zip(*game.board, strict=True)] == [
        stack[:4] for stack in deal["stacks"]
    ]
    game.drop(1, 0, 0)
    assert list(map(str, game.cards)) == [deal["cards"][index] for index in (0, 3, 2)]


def test_two_marbles_and_the_joker_pop():
    game = at("..W..", ["R./BB"])
    points = game.board[0][0]
    events = game.play(Drop(0, 90, 2))
    assert kinds(events) == ["Dropped", "Popped", "Scored", "Refilled", "CardDrawn"]
    assert (rows(game), game.scores) == ("...R.", (points,))


def test_all_marbles_must_fit_before_anything_pops():
    game = at("R..../R..../B....", ["RR"])
    with pytest.raises(IllegalMove, match="2 marbles in column 0, which has room for 1"):
        game.play(Drop(0, 90, 0))
    assert rows(game) == "R..../R..../B...."


def test_the_player_chooses_which_set_pops_first():
    game = at("R.W.Y", ["R.Y/..Y"])
    assert kinds(game.play(Drop(0, 0, 1))) == ["Dropped", "PopWanted"]
    assert rows(game) == "...Y./RRWYY"
    assert game.legal_moves() == [Pop("yellow", (2, 3)), Pop("red", (3, 0))]
    red_first, yellow_first = game.copy(), game.copy()

    red_first.play(Pop("red", (3, 2)))
    assert [(pop.color, pop.size, pop.link) for pop in red_first.pops] == [
        ("red", 3, 1),
        ("yellow", 3, 2),
    ]
    yellow_first.play(Pop("yellow", (3, 4)))
    assert (rows(yellow_first), len(yellow_first.tokens[0])) == ("RR...", 1)


def test_a_set_that_forms_after_the_fall_pops_too():
    game = at("..Y../.BBYY", ["B"])
    game.play(Drop(0, 0, 0))
    assert ([pop.color for pop in game.pops], rows(game)) == (["blue", "yellow"], "")


def test_point_cards_slide_down_and_a_new_one_comes_in_at_the_top():
    rules = Rules(stacks=[[[1], [2, 3, 4, 5]]] * 3)
    game = at("RR...", ["R"], rules=rules)
    before = [row[0] for row in game.board]
    game.play(Drop(0, 0, 2))
    new = game.to_dict()["deal"]["stacks"][0][4]
    assert game.pops[0].points == before[2]
    assert [row[0] for row in game.board] == [new, before[0], before[1], before[3]]
    assert [row[0] for row in game.tiers] == ["orange", "orange", "orange", "teal"]


def test_an_empty_stack_supplies_a_copy_of_the_card_taken():
    game = at("RR...", ["R"], rules=Rules(stacks=[[[1, 2, 3, 4], []]] * 3))
    blue, yellow, red, purple = (row[0] for row in game.board)
    game.play(Drop(0, 0, 2))
    assert [row[0] for row in game.board] == [red, blue, yellow, purple]


@pytest.mark.parametrize(
    ("runway", "size", "column", "tokens"),
    [("RR...", 3, 0, 0), ("RR.R.", 4, 1, 1), ("RR.RR", 5, 2, 2)],
)
def test_larger_sets_score_further_right_and_win_tokens(runway, size, column, tokens):
    game = at(runway, ["R"])
    points = game.board[2][column]
    game.play(Drop(0, 0, 2))
    assert (game.pops[0].size, game.pops[0].points) == (size, points)
    assert list(game.tokens[0]) == game.to_dict()["deal"]["tokens"][:tokens]


def test_tokens_are_won_only_while_the_pile_lasts():
    game = at("RR.RR", ["R"], rules=Rules(tokens=(0, 1, 0, 0)))
    game.play(Drop(0, 0, 2))
    assert game.tokens == (("yellow",),)


def test_a_token_won_by_redeeming_can_be_redeemed_in_the_same_turn():
    game = at("RR.R.", tokens=["red"], rules=Rules(tokens=(7, 0, 0, 0)))
    game.play(Redeem("red", 2))
    game.play(Redeem("blue", 4))
    assert (rows(game), game.tokens, game.turn) == ("....B", ((),), 1)


def test_a_token_won_by_the_card_waits_for_the_next_turn():
    game = Game(seed=1, start=Position(runways=["RR.R.", "..W.."], cards=["R"]))
    game.play(Drop(0, 0, 2))
    assert (game.current, len(game.tokens[0])) == (1, 1)
    with pytest.raises(IllegalMove, match="player 1 holds no"):
        game.play(Redeem(game.tokens[0][0], 0))


def test_a_jammed_runway_allows_only_tokens_and_a_tip_which_does_not_end_the_turn():
    game = at(JAMMED, tokens=["purple"])
    assert game.legal_moves() == [Redeem("purple", 4), Tip()]
    game.play(Tip())
    assert (rows(game), game.turn, game.score_parts[0].cards) == ("..W..", 1, 0)
    with pytest.raises(IllegalMove, match="only a jammed runway"):
        game.play(Tip())


def test_every_three_leftover_tokens_and_marbles_score_a_point():
    start = Position(runways=["BYBY."], tokens=[["red", "red"]], points=[10])
    assert Game(start=start).score_parts == ((10, 2, 0),)
    assert Game(start=start, rules=Rules(divisor=4)).scores == (11,)


@pytest.mark.parametrize(("points", "winners"), [([5, 5], (0, 1)), ([5, 6], (1,))])
def test_the_highest_score_wins_and_equal_scores_share_the_win(points, winners):
    game = Game(start=Position(points=points, cards=["BY", "RP"], turns=1))
    game.drop(0, 0, 0)
    assert game.winners == ()
    game.drop(1, 0, 0)
    assert (game.over, game.winners, game.legal_moves()) == (True, winners, [])


def test_a_chain_wins_a_star_and_a_card_from_the_second_sets_column():
    game = at(".YY../.BBYY", ["B"], advanced=True)
    events = game.play(Drop(0, 0, 0))
    assert kinds(events)[-2:] == ["StarWon", "TakeWanted"]
    assert game.legal_moves() == [Take(color) for color in ("blue", "yellow", "red", "purple")]
    extra = game.board[3][1]  # the second set was four yellow marbles
    game.play(Take("purple"))
    assert game.score_parts[0].cards == sum(pop.points for pop in game.pops) + extra
    assert (game.stars, game.score_parts[0].stars, game.turn) == ((1,), 3, 2)


def test_a_chain_of_three_sets_is_rewarded_only_once():
    game = at("RR.../BB.../YY...", ["R/B/Y"], advanced=True)
    events = game.drop(0, 0, 2)
    assert (len(game.pops), kinds(events).count("Scored"), game.stars) == (3, 4, (1,))


def test_sets_from_two_drops_are_no_chain():
    game = at("RR.BB", ["B"], tokens=["red"], advanced=True)
    game.play(Redeem("red", 2))
    game.play(Drop(0, 0, 2))
    assert ([pop.link for pop in game.pops], game.stars) == ([1, 1], (0,))


@pytest.mark.parametrize(
    ("runway", "place", "done"), [("XX.X.", 0, 1), ("XX...", 0, 0), ("XX.X.", 1, 0)]
)
def test_only_four_of_the_next_colour_complete_a_solo_card(runway, place, done):
    letter = Game(seed=1, solo="easy").solo_order[place].letter
    game = at(runway.replace("X", letter), [letter], solo="easy")
    game.play(Drop(0, 0, 2))
    assert (len(game.pops), game.solo_done) == (1, done)


@pytest.mark.parametrize(
    ("level", "points", "cards", "winners"),
    [("easy", 45, 4, (0,)), ("hard", 45, 4, ()), ("easy", 99, 3, ())],
)
def test_solo_is_won_with_the_target_and_all_four_cards(level, points, cards, winners):
    order = Game(seed=1, solo=level).solo_order
    start = Position(runways=["....."], tokens=[order * 4], points=[points], cards=["B"], turns=1)
    game = Game(seed=1, solo=level, start=start)
    for color in order[:cards]:
        for column in 0, 1, 3, 2:
            game.play(Redeem(color, column))
    game.drop(0, 0, 0)
    assert (game.solo_done, game.winners) == (cards, winners)
    assert [Game(solo=each).target for each in ("easy", "medium", "hard")] == [60, 70, 78]


def test_with_a_min_size_of_four_a_set_of_five_uses_the_second_column():
    rules = Rules(width=6, height=5, min_size=4)
    assert rows(Game(rules=rules)) == "...W.."
    game = at("RRR.R.", ["R"], rules=rules)
    points = game.board[2][1]
    game.play(Drop(0, 0, 3))
    assert (game.pops[0].points, len(game.tokens[0])) == (points, 1)


def test_a_short_deck_shortens_the_game_for_all_players_equally():
    game = played(players=2, rules=Rules(cards=["BY"] * 9))
    assert (game.turns, sum(isinstance(move, Drop) for move in game.moves)) == (3, 6)
