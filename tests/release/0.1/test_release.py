"""What was written or saved with an earlier release still works. It made the files here."""

import runpy
from pathlib import Path

import pandas as pd
import pytest

from plopp_widget import replay

HERE = Path(__file__).parent


def test_a_program_for_the_first_release_prints_what_it_printed_then(capsys):
    runpy.run_path(str(HERE / "program.py"))
    expected = (HERE / "program.txt").read_text(encoding="utf-8")
    assert capsys.readouterr().out.splitlines() == expected.splitlines()


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_its_rows_open_as_the_same_games():
    rows = pd.read_csv(HERE / "rows.csv")
    games = [replay(row) for _, row in rows.iterrows()]
    assert [game.scores[p] for game, p in zip(games, rows.player, strict=True)] == list(rows.score)
    assert all(game.over for game in games)
