"""Which seats the bots get, and how a table treats a user's own `Game`."""

from functools import partial

import pytest
from games import played
from tables import against_bot, ask, click, upload, view

from plopp_widget import Drop, Game, Puzzle, Rules, get_bot
from plopp_widget.table.table import Table


def seats(table):
    return [seat["label"] if seat["bot"] else None for seat in view(table)["seats"]]


def notices(table):
    return [notice["text"] for notice in view(table)["notices"]]


def nth(index, game, rng):
    return game.legal_moves()[index]


def test_seating_a_game_does_not_alter_it():
    game = Game(2, seed=7)
    before = game.to_dict()
    table = Table(game, bots={0: "greedy"})
    assert table.game is game and game.to_dict() == before
    assert seats(table) == ["greedy", None]
    ask(table, "hello")
    assert (click(table).game.turn, game.names) == (2, ("Player 1", "Player 2"))
    assert game.to_dict()["bots"] == [None, None]
    assert '"bots": ["greedy", null]' in ask(table, "download")["text"]


@pytest.mark.parametrize(
    ("use", "moves"),
    [
        (lambda table: ask(table, "hello"), 1),
        (lambda table: table.step(), 1),
        (lambda table: table.play(Drop(0, 90, 2)), 3),
        (lambda table: table.drop(0, 90, 2), 3),
    ],
)
def test_a_bot_in_a_users_game_waits_until_the_table_is_shown_or_used(use, moves):
    table = Table(Game(2, seed=7), bots={0: "random"})
    use(table)
    assert len(table.game.moves) == moves


def test_a_new_page_starts_no_bot_after_a_move_made_directly_on_the_game():
    table = against_bot()
    table.game.drop(0, 90, 2)
    ask(table, "hello")
    assert table.game.current == 1


def test_a_game_that_the_table_makes_names_its_bots_and_they_move_at_once():
    game = Table(seed=7, bots=["greedy", None]).game
    assert (game.names, game.current) == (("Greedy bot", "Player 2"), 1)


def test_a_shared_position_opens_with_a_person_to_move():
    table, code = against_bot(), "plopp1-a3ead2gioa have fun!"
    assert Game(code).current == 1
    ask(table, "load", code=code)
    assert (table.game, seats(table)) == (Game(code), ["greedy", None])
    assert notices(table) == ["Who plays: Greedy bot in seat 1, you in seat 2. Seat 2 is to move."]


def test_opponents_keep_their_seats_if_a_code_has_the_same_number_of_players():
    table = against_bot()
    ask(table, "load", code=Game(2, seed=3).share_code())
    assert (table.game.seed, table.game.names[1]) == (3, "Greedy bot")
    ask(table, "load", code=Game(3, seed=3).share_code())
    assert seats(table) == [None] * 3
    assert "No bot plays" in notices(table)[0]


def test_a_file_brings_its_bots_and_says_which_are_missing():
    saved = ask(click(Table(seed=1, bots=[None, "novice", partial(nth, 0)])), "download")["text"]
    table = Table()
    ask(table, "load", file=upload(saved))
    assert seats(table) == [None, "novice", None]
    assert notices(table) == ["The bot nth is not at this table, so a person plays its seat."]


@pytest.mark.parametrize(
    "bots",
    [
        [lambda game, rng: nth(0, game, rng), lambda game, rng: nth(1, game, rng)],
        [partial(nth, 0), partial(nth, 1)],
    ],
)
def test_bots_with_the_same_name_keep_their_own_seats(bots):
    table = Table(seed=1, bots=[None, *bots, bots[0]], names=["Zoë", "Max", None, None])
    before = view(table)["seats"]
    names = [seat["name"] for seat in before]
    for request in {"do": "again"}, {"do": "new", "seats": seats(table), "names": names}:
        ask(table, **request)
        assert table.seated.bots == {1: bots[0], 2: bots[1], 3: bots[0]}
        assert view(table)["seats"] == before


def test_a_retry_gives_the_move_to_a_person_and_undo_stops_there():
    table = click(against_bot(), 100)
    finished, over = table.game, view(table)
    number = next(n for n, step in enumerate(finished.steps) if step.player == 1 and n > 5)
    table.retry(number)
    assert view(table)["seats"][1] == {"name": None, "label": None, "bot": False}
    assert not view(table)["canUndo"]
    ask(click(table), "undo")
    assert (table.game, view(table)["canUndo"]) == (finished.at(number), False)
    table.retry(2)
    ask(click(table), "new", seats=[None])
    ask(table, "back")
    assert view(table)["retry"] == 2
    ask(table, "back")
    assert table.game is finished and view(table)["frame"] == over["frame"]


def test_a_puzzles_goal_is_kept_in_its_code_and_its_file():
    puzzle = Puzzle.generate(2, "medium")
    source, table = Table(puzzle), against_bot()
    code, text = ask(source, "share")["code"], ask(source, "download")["text"]
    assert Table(code).seated.puzzle == puzzle
    for fields in {"code": code}, {"file": upload(text)}:
        ask(table, "load", **fields)
        for move in puzzle.solution:
            table.play(move)
        assert view(table)["puzzle"] == {"goal": "clear", "level": None, "solved": True}


def test_a_finished_game_opens_with_no_notice():
    table = against_bot()
    ask(table, "load", code=played(1, players=2).share_code())
    assert notices(table) == []


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_the_page_is_told_once_that_the_rule_of_thumb_plays_for_the_expert():
    table = Table(seed=1, bots=[None, "skilled"], rules=Rules(height=6))
    ask(table, "hello")
    introduction, reason = view(table)["notices"]
    assert introduction["text"].startswith("Skilled bot has not learnt these rules")
    assert reason["key"] == "expert.stand_in"
    ask(click(table), "again")
    ask(table, "hello")
    assert notices(table) == []


def test_a_given_expert_takes_the_experts_seat():
    quick_expert = get_bot("expert", effort=0)
    table = Table(Game(2), bots={1: "expert"}, expert=quick_expert)
    assert table.seated.bots == {1: quick_expert}
    ask(table, "new", seats=[None, "greedy", "expert"])
    assert (table.seated.bots[2], table.game.names[2]) == (quick_expert, "Expert bot")
    with pytest.raises(TypeError, match="expert"):
        Table(expert=partial(nth, 0))
