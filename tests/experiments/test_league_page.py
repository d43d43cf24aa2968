"""What a league's page holds. tests/browser/test_league_page.py uses it."""

import base64
import gzip
import json
import re
from dataclasses import replace
from itertools import accumulate
from operator import or_

import pytest
from league_results import random_league

from plopp_widget import Popped, replay
from plopp_widget.experiments import league_page
from plopp_widget.experiments.ratings import ratings


@pytest.fixture
def data_of(tmp_path):
    def read(result):
        result.save_page(tmp_path / "page.html")
        packed = re.search(r'id="data">(.*?)<', (tmp_path / "page.html").read_text("utf-8"))[1]
        return json.loads(gzip.decompress(base64.b64decode(packed)))

    return read


@pytest.mark.parametrize("options", [{}, {"advanced": True, "pop_together": True, "face_up": 5}])
def test_the_frames_pass_through_every_position_and_ring_every_marble_that_pops(data_of, options):
    result = random_league("ab", deals=4, turns=15, **options)
    games = data_of(result)["games"]
    assert len(games) == 8
    for shown, (_, row) in zip(games, result.games.iloc[::2].iterrows(), strict=True):
        game, frames = replay(row), list(accumulate(shown["changes"], or_))
        seen = iter([(f["runway0"], f["runway1"], *f["scores"], f["tokens0"]) for f in frames])
        for position in map(game.at, range(len(game.moves) + 1)):
            runways = ["/".join(runway.rows) for runway in position.runways]
            tokens = "".join(color.letter for color in position.tokens[0])
            assert (*runways, *position.scores, tokens) in seen
        popped = [e for step in game.steps for e in step.events if isinstance(e, Popped)]
        ringed = [
            {f[f"runway{f['player']}"].split("/")[r][c] for r, c in f["rings"]} - {"W"}
            for f in frames
        ]
        assert set().union(*ringed) <= {pop.color.letter for pop in popped}
        if not options:
            assert [f["rings"] for f in frames if f["rings"]] == [
                list(map(list, pop.cells)) for pop in popped
            ]
    captions = {
        change["caption"][0] for g in games for change in g["changes"] if "caption" in change
    }
    assert captions == {"start", "drop", "redeem", "pop", "points", "tip"}


@pytest.mark.parametrize(
    ("limit", "games", "sentence"),
    [
        (60, 60, "All games"),
        (59, 40, "first 2 deals of each pair are here: 40 games"),
        (20, 20, "first deal of each pair is here: 20 games"),
        (17, 14, "up to 2 rows apart in the ranking is here: 14 games"),
    ],
)
def test_the_page_says_which_games_it_holds(data_of, monkeypatch, limit, games, sentence):
    monkeypatch.setattr(league_page, "MAX_WATCHED_GAMES", limit)
    data = data_of(random_league("abcde", deals=3, broken={"f": "oops"}))
    assert len(data["games"]) == games
    assert sentence in data["whichGames"]
    assert {bot for game in data["games"] for bot in game["bots"]} == set(range(5))


@pytest.mark.parametrize(
    ("wins", "words", "places"),
    [(17, "is clear", []), (12, "one other bot", ["Luck may decide between places 1 and 2."])],
)
def test_the_first_place_is_judged_by_its_lead_and_not_by_overlap(data_of, wins, words, places):
    result = random_league("abc", deals=10)
    games = result.games
    number = games.groupby(["bot", "opponent"]).cumcount() * 7 % 20
    first, last = games.bot < games.opponent, (games.bot == "c") | (games.opponent == "c")
    games = games.assign(won=first == (last | (number < wins)))
    deals = games[first].groupby(["bot", "opponent", "seed"]).won.sum().items()
    rated = ratings(3, [(*map("abc".index, key[:2]), 2, won) for key, won in deals], [0, 1, 2])
    standings = result.standings.assign(bot=list("abc"))
    standings[["rating", "low", "high"]] = rated
    assert standings.low[0] < standings.high[1]
    data = data_of(replace(result, standings=standings, games=games))
    assert words in data["summary"]
    assert data["bots"][0]["remarks"][1:] == places


def test_what_is_printed_agrees_with_the_page(data_of):
    result = random_league("abc", deals=2, broken={"x": "oops", "y": "oops"})
    lines = str(result).splitlines()
    for line, bot in zip(lines[1:4], data_of(result)["bots"], strict=False):
        name, rating, _, _, games, won, drawn, lost, *_ = line.split()
        assert (name, int(rating), games) == (bot["name"], bot["rank"]["rating"], "8")
        assert f"won {won}, drawn {drawn}, lost {lost}." in bot["remarks"][0]
    assert lines[5].startswith("3 ranked bots, 12 games")
    assert lines[6].endswith("not counted: x, y")
    assert set(result.standings.games) == {16}
    assert str(random_league([], broken={"x": "no", "y": "no"})).startswith("0 ranked bots")


def test_a_league_in_which_no_game_was_played_has_a_page(data_of):
    data = data_of(replace(random_league([], broken={"a": "=oops", "b": "no"}), finished=False))
    assert data["bots"][0] == {"name": "a", "remarks": [], "faults": ["=oops"]}
    assert (data["games"], data["summary"]) == ([], "The league was stopped early.")
