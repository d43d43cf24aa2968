"""What a view holds, and what it does not."""

import json

import pytest
from games import VARIANTS, at, played, reshuffled
from tables import against_bot, ask, click, view
from view_types import generated_files

from plopp_widget import Drop, Game, Redeem
from plopp_widget.table.protocol import View
from plopp_widget.table.table import Table


def test_the_typescript_types_are_current():
    for file, text in generated_files().items():
        assert file.read_text(encoding="utf-8") == text, "run python scripts/view_types.py"


def test_a_view_has_the_declared_fields():
    assert view(against_bot()).keys() == View.__required_keys__


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_only_the_seed_and_the_autosave_depend_on_the_order_of_the_piles(options):
    for moves in 1, 8, 15:
        game = played(3, moves, **options)
        one, other = view(Table(game)), view(Table(reshuffled(game)))
        differing = {key for key in one if one[key] != other[key]}
        assert differing == {"id", "seed", "memo"}  # an id is random
        assert {k for k in one["memo"] if one["memo"][k] != other["memo"][k]} == {"id", "text"}


def test_the_seed_and_the_autosave_reveal_the_deal():
    """This is intended: the browser needs the whole deal to resume a game in a new kernel."""
    table = click(against_bot())
    seen = view(table)
    for opening in Game(2, seed=int(seen["seed"])), Game(json.loads(seen["memo"]["text"])["start"]):
        assert opening == table.game.at(0)


def test_the_steps_begin_with_the_turn_of_a_persons_last_decision():
    table = Table(at("R....", tokens=["blue", "red"], turns=3))
    table.drop(0, 0, 3)
    table.play(Redeem("blue", 0))
    table.play(Redeem("red", 2))
    assert [step["number"] for step in view(table)["steps"]] == [1, 2]
    steps = view(click(against_bot(), 8))["steps"]
    assert len({step["before"]["turn"] for step in steps}) == 1


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_a_step_has_its_columns_and_running_scores_that_never_exceed_the_true_one(options):
    game = played(5, **options)
    for number, step in enumerate(ask(Table(game), "history")["steps"]):
        before, after, move = game.at(number), game.at(number + 1), game.moves[number]
        old, new = before.scores[before.current], after.scores[before.current]
        assert len(step["scores"]) == len(step["events"])
        assert step["scores"][-1] == new
        assert all(score == old or score <= new for score in step["scores"])
        width = before.cards[move.card].turned(move.rotation).width if isinstance(move, Drop) else 1
        covered = range(move.column, move.column + width) if isinstance(move, Drop | Redeem) else []
        assert step["columns"] == list(covered)


def test_the_epoch_changes_with_an_undo_but_not_with_a_move():
    table = against_bot()
    first = view(table)["epoch"]
    assert view(click(table, 2))["epoch"] == first
    ask(table, "undo")
    assert view(table)["epoch"] == first + 1
