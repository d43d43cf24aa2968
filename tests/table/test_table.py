"""A table's listener, its bots and its lock."""

import threading

from tables import DROP, ask, reply_to

from plopp_widget import get_bot
from plopp_widget.table.table import Table


def test_the_listener_sees_a_persons_move_before_the_bots_think():
    table, counts = Table(seed=7, bots=[None, "greedy", "greedy"]), []
    table.set_listener(lambda: counts.append(len(table.game.moves)))
    ask(table, "play", move=DROP)
    ask(table, "history")
    assert counts == [0, 1, 3]


def test_a_bots_move_is_discarded_if_the_game_changed_while_it_thought():
    asked = []

    def changes_the_game(game, rng):
        asked.append(len(game.moves))
        if len(asked) == 1:
            table.game.drop(0, 90, 0)
        return game.legal_moves()[-1]

    table = Table(seed=7, bots=[changes_the_game])
    table.step()
    assert asked == [0, 1]
    assert table.game.moves[1] == table.game.at(1).legal_moves()[-1]


def test_a_cell_and_a_page_on_two_threads_ask_a_bot_once_for_each_move():
    greedy, asked = get_bot("greedy"), []

    def slow(game, rng):
        asked.append(len(game.moves))
        threading.Event().wait(0.001)  # lets the other thread in
        return greedy(game, rng)

    table, problems = Table(seed=3, bots=[slow, slow]), []

    def page():
        while len(table.game.moves) < 20:
            problems.append(reply_to(table, "bot")["problem"])

    thread = threading.Thread(target=page)
    thread.start()
    while len(table.game.moves) < 20:
        table.step()
    thread.join()
    assert not any(problems)
    assert asked == list(range(len(table.game.moves)))
