"""The levels, and the expert at any other skill, as players at a table."""

from dataclasses import replace

import pytest
from tables import ask, click, refusal, upload, view

from plopp_widget import Rules, get_bot
from plopp_widget.bots.expert.player import Expert
from plopp_widget.bots.expert.storage import built_in_weights
from plopp_widget.bots.registry import bot_name
from plopp_widget.engine.bot_titles import bot_title
from plopp_widget.table.table import Table


def test_the_levels_are_evenly_spaced_from_no_skill_to_full_skill():
    table = Table()
    labels = view(table)["levels"]
    bots = [table.registry.seat_game(table.game, (label,)).bots[0] for label in labels]
    assert [bot.skill for bot in bots] == [round(n / 7, 2) for n in range(8)]
    assert list(map(bot_name, bots)) == labels
    assert list(map(bot_title, labels)) == [f"Level {n} bot" for n in range(1, 9)]


@pytest.mark.parametrize(
    ("skill", "english", "german"),
    [
        (0, "Level 1 bot", "Stufe-1-Bot"),
        (0.29, "Level 3 bot", "Stufe-3-Bot"),
        (1, "Level 8 bot", "Stufe-8-Bot"),
        (0.37, "Expert bot at 37% skill", "Experten-Bot mit 37 % Stärke"),
    ],
)
def test_a_skill_keeps_its_seat_at_another_table_and_in_a_rematch(skill, english, german):
    bot = get_bot("expert", skill=skill)
    table = click(Table(seed=7, bots=[None, bot]))
    label = table.seated.labels[1]
    assert (bot_title(label), bot_title(label, "de")) == (english, german)
    for request, given in [
        ("resume", {"memo": view(table)["memo"]["text"]}),
        ("load", ask(table, "share")),
        ("load", {"file": upload(ask(table, "download")["text"])}),
        ("new", {"seats": [None, label]}),
    ]:
        ask(other := Table(), request, **given)
        assert (other.seated.bots, other.notices) == ({1: bot}, ())
        ask(other, "again")
        assert other.seated.bots == {1: bot}
        assert other.seated.recorded_bots == {1: label}


@pytest.mark.parametrize("percent", ["101", "07", "-1", "2.5"])
def test_a_label_with_an_impossible_skill_is_no_bot(percent):
    seats = [None, f"expert at {percent} percent skill"]
    assert refusal(Table(), "new", seats=seats) == "problem.no_such_bot"


def test_a_stand_in_is_announced_once():
    table = Table()
    ask(table, "hello")
    level = view(table)["levels"][2]

    def start(**house_rules):
        usual = {"diagonals": False, "pop_together": False, "face_up": 3}
        ask(table, "new", seats=[None, level, "greedy"], house_rules=usual | house_rules)
        shown = view(table)
        return " ".join(notice["text"] for notice in shown["notices"]), shown["standIns"]

    assert start() == ("", [])
    notice = "Level 3 bot has not learnt these rules, and is only a stand-in."
    assert start(diagonals=True) == (notice, [level])
    assert start(pop_together=True) == ("", [level])


def test_the_levels_use_the_tables_trained_expert_which_is_no_stand_in():
    rules = Rules(diagonals=True)
    trained = Expert(replace(built_in_weights(False), rules=rules), effort=0)
    table = Table(rules=rules, expert=trained)
    ask(table, "hello")
    ask(table, "new", seats=[None, view(table)["levels"][1]])
    assert table.seated.bots == {1: get_bot(trained, skill=0.14)}
    assert (view(table)["standIns"], table.notices) == ([], ())


def test_a_skill_that_was_passed_is_not_replaced_by_the_tables_trained_expert():
    bot, trained = get_bot("expert", skill=0.29), Expert(built_in_weights(False), effort=0)
    table = Table(bots=[None, bot], expert=trained)
    assert (table.seated.bots, table.game.names[1]) == ({1: bot}, "Level 3 bot")


@pytest.mark.parametrize("advanced", [False, True])
def test_the_built_in_expert_stands_in_where_the_tables_own_does_not_fit(advanced):
    table = Table(expert=Expert(built_in_weights(False), effort=0))
    level, house_rules = view(table)["levels"][1], {"diagonals": not advanced}
    house_rules |= {"pop_together": False, "face_up": 3}
    ask(table, "hello")
    ask(table, "new", seats=[None, level], advanced=advanced, house_rules=house_rules)
    assert table.seated.bots == {1: get_bot("expert", skill=0.14)}
    assert view(table)["standIns"] == ([] if advanced else [level])
    assert table.notices[0].key == "notice.expert_replaced"
    assert ask(table, "hint")
