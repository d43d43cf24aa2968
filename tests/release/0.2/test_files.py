"""What release 0.2 stored still opens. That release wrote all that is in `files`: never edit it.

Its saved games are in tests/formats/saves.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import plopp_widget
from plopp_widget import (
    Game,
    Puzzle,
    Rules,
    grade,
    load_expert,
    parse_move,
    rank_moves,
    replay,
    simulate,
)

FILES = Path(__file__).with_name("files")
CODES = json.loads((FILES / "codes.json").read_text(encoding="utf-8"))
PLOPP = [sys.executable, "-u", "-m", "plopp_widget"]
PACKAGE_PARENT = Path(plopp_widget.__file__).parents[1]

# `replay` only warns if a game does not match its row.
without_warnings = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")


def replayed(name):
    rows = [row for _, row in pd.read_csv(FILES / name).iterrows()]
    assert rows
    return [(row, replay(row)) for row in rows]


def as_text(runway_or_card):
    return "/".join(runway_or_card.rows)


@without_warnings
def test_rows_of_simulate_open_as_their_games():
    games = replayed("games.csv")
    for row, game in games:
        assert game.over
        assert (game.scores[row.player], game.stars[row.player]) == (row.score, row.stars)
        assert sum(step.player == row.player for step in game.steps) == row.moves
    assert ("=Zoë", "expert") in [game.names for _, game in games]


@without_warnings
def test_rows_of_simulate_pops_open_as_games_with_those_pops():
    fields = ["turn", "player", "color", "size", "points", "link"]
    for row, game in replayed("pops.csv"):
        assert list(row[fields]) in [[getattr(pop, name) for name in fields] for pop in game.pops]


@without_warnings
def test_rows_of_simulate_moves_open_as_games_with_those_moves():
    for row, game in replayed("moves.csv"):
        assert game.moves[row.number] == parse_move(row.move)
        assert game.at(row.number + 1).scores[row.player] == row.score


@without_warnings
def test_a_saved_league_opens_its_games_and_faults():
    for row, game in replayed("league/games.csv"):
        assert (game.names[row.player], game.scores[row.player]) == (row.bot, row.score)
        assert game.over == ("broken" not in game.names)
    for row, game in replayed("league/faults.csv"):
        assert game == Game(row.position)
        assert (game.names[game.current], game.turn) == ("broken", 3)


@pytest.mark.parametrize("name", CODES["games"])
def test_a_share_code_opens_as_its_game(name):
    then = CODES["games"][name]
    game = Game(then["code"])
    assert (game.seed, list(game.scores)) == (then["seed"], then["scores"])
    assert [as_text(runway) for runway in game.runways] == then["runways"]
    assert (len(game.moves), len(game.legal_moves())) == (then["moves"], then["legal_moves"])


@pytest.mark.parametrize("name", CODES["puzzles"])
def test_a_share_code_opens_as_its_puzzle(name):
    then = CODES["puzzles"][name]
    puzzle = Puzzle.from_code(then["code"])
    assert (as_text(puzzle.runway), puzzle.goal) == (then["runway"], then["goal"])
    assert [as_text(card) for card in puzzle.cards] == then["cards"]
    assert list(puzzle.tokens) == then["tokens"]
    assert [str(move) for move in puzzle.solution] == then["solution"]


def test_a_trained_expert_knows_what_it_learnt():
    """In 0.2 it expected 18.54 points here, and led the greedy bot by 2.7."""
    expert = load_expert(FILES / "small.expert")
    rules = Rules(width=4, height=3, turns=(6, 5, 4, 3))
    game = Game(seed=1, rules=rules)
    game.drop(0, 90, 0)
    game.drop(0, 0, 2)
    assert rank_moves(game, effort=0, expert=expert)[0].expected == pytest.approx(18.54, abs=0.1)
    own, greedy = (simulate(bot, 50, rules=rules, progress=False) for bot in (expert, "greedy"))
    assert own.score.mean() > greedy.score.mean() + 2


def test_the_notebook_of_each_lesson_gets_the_same_marks():
    """In each, one answer is wrong, the last is missing, and the others are the solutions."""
    then = (FILES / "grades.csv").read_text(encoding="utf-8").splitlines()
    now = grade(FILES / "handed-in", seconds=600)[then[0].split(",")]
    assert now.flagged[0].endswith("Plopp's solutions. The points were given.")
    assert now.replace(now.flagged[0], "").to_csv(index=False).splitlines() == then


@pytest.fixture(scope="module")
def address_of_plopp_play():
    command = [*PLOPP, "play", "--no-browser", "--port", "0", "--language", "en"]
    with subprocess.Popen(command, cwd=PACKAGE_PARENT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("button", "download"),
    [("Go on", "against-a-bot.json"), ("Ada: 2", "position.json"), ("^Puzzle.+", "puzzle.json")],
)
def test_a_game_that_a_browser_remembers_goes_on(browser, address_of_plopp_play, button, download):
    """Each entry of the stored list holds a memo of format 1. 0.2 also downloaded each game."""
    stored = (FILES / "browser/plopp.games.1.json").read_text(encoding="utf-8")
    then = json.loads((FILES / "browser" / download).read_text(encoding="utf-8"))
    with browser.new_context() as context:
        context.add_init_script(f"localStorage['plopp.games.1'] ??= {json.dumps(stored)}")
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.goto(address_of_plopp_play)
        menu = page.get_by_role("button", name="Save, open and settings")
        if button != "Go on":
            menu.click()
        page.get_by_role("button", name=re.compile(button)).click()
        page.locator(f'[data-moves="{len(then["moves"])}"]').wait_for()
        menu.click()
        with page.expect_download() as downloading:
            page.get_by_role("button", name="Download").click()
        now = json.loads(downloading.value.path().read_text(encoding="utf-8"))
    game = Game.from_dict(then)
    assert Game.from_dict(now) == (game.at(0) if "goal" in then else game)  # a puzzle is unsolved
    for key in "names", "bots", "goal":
        assert now.get(key) == then.get(key)


@pytest.mark.extended
def test_a_site_is_updated_in_its_folder(tmp_path):
    """`plopp site` may replace the old page only because `.plopp-site.json` lists it."""
    site = shutil.copytree(FILES / "site", tmp_path / "site")
    old_page = (site / "index.html").read_bytes()
    subprocess.run([*PLOPP, "site", site, "--language", "de"], cwd=PACKAGE_PARENT, check=True)
    assert (site / "index.html").read_bytes() != old_page
