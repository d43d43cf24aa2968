"""A league as one HTML file for a projector. `js/league` draws it from the data made here.

The page has no Python, so it holds every frame of each game that can be watched.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template
from typing import Any

import pandas as pd

from ..bots.registry import BUILT_IN
from ..engine.bot_titles import bot_title
from ..engine.events import Dropped, Popped, Scored
from ..engine.moves import Drop, Redeem, Tip
from ..engine.record import Step
from ..engine.rules import Rules, column_label
from ..engine.runway import Runway, painted, remove
from ..engine.state import State
from ..formats.spreadsheet import as_text
from ..game import Game, record_of
from ..locales import default_language, grouped, say, words
from .league_ranking import ranking, within_luck
from .replays import replay

MAX_WATCHED_GAMES = 2000
_STATIC = files("plopp_widget") / "static"
_HTML = Template("""<!doctype html>
<html lang="$language">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>$title</title>
<style>$style</style>
<body>
<main class="plopp league">$not_started</main>
<script type="text/plain" id="data">$data</script>
<script type="module">$script</script>
<!-- preact.LICENSE.txt
$license-->
""")

Frame = dict[str, Any]


def league_page(
    standings: pd.DataFrame, games: pd.DataFrame, faults: pd.DataFrame, finished: bool
) -> str:
    """The page for a league's three tables, in the default language."""
    near = within_luck(standings, games)
    ranked, games = ranking(standings, games)
    near = near.loc[ranked.bot, ranked.bot]
    others = standings.bot.drop(ranked.index)
    bots = [_ranked_bot(bot, ranked, near) for bot in ranked.itertuples()]
    bots += [{"remarks": []} for _ in others]
    labels = [*ranked.bot, *others]
    for bot, label in zip(bots, labels, strict=True):
        errors = faults[faults.bot == label].drop_duplicates("kind").error
        bot.update(name=_shown_name(label), faults=list(map(_without_apostrophe, errors)))
    numbers = {label: number for number, label in enumerate(ranked.bot)}
    watched, which_games = _games_to_watch(games, numbers)
    data = {
        "words": words(default_language(), "league_page"),
        "summary": _summary(near, finished),
        "whichGames": which_games,
        "bots": bots,
        "games": [_game(first, second, numbers) for first, second in watched],
    }
    packed = gzip.compress(json.dumps(data, separators=(",", ":")).encode(), 6, mtime=0)
    return _HTML.substitute(
        language=default_language(),
        title=escape(say("league_page.title")),
        not_started=escape(say("league.not_started")),
        data=base64.b64encode(packed).decode(),
        script=(_STATIC / "league.js").read_text("utf-8"),
        style=(_STATIC / "league.css").read_text("utf-8"),
        license=(_STATIC / "preact.LICENSE.txt").read_text("utf-8"),
    )


def _without_apostrophe(text: str) -> str:
    """Undo `as_text`, since only a spreadsheet needs it."""
    return text[1:] if as_text(text[1:]) == text else text


def _shown_name(label: str) -> str:
    return bot_title(label) if label in BUILT_IN else _without_apostrophe(label)


# The ranking


def _place(rating: float, ranked: pd.DataFrame) -> int:
    """Bots whose ratings are shown as equal share a place."""
    return 1 + int((ranked.rating.round() > round(rating)).sum())


def _ranked_bot(bot: Any, ranked: pd.DataFrame, near: pd.DataFrame) -> dict[str, Any]:
    remarks = [say("league.record", won=bot.won, drawn=bot.drawn, lost=bot.lost)]
    places = {_place(rating, ranked) for rating in ranked.rating[near[bot.bot].to_numpy()]}
    if len(places) > 1:
        remarks.append(say("league.near_places", best=min(places), worst=max(places)))
    if bot.forfeits:
        remarks.append(say("league.forfeits", n=bot.forfeits))
    rank = {"place": _place(bot.rating, ranked), "rating": round(bot.rating)}
    return {"rank": rank | {"low": bot.low, "high": bot.high}, "remarks": remarks}


def _summary(near: pd.DataFrame, finished: bool) -> str:
    """Whether luck could explain the first place."""
    sentences = [] if finished else [say("league.page_interrupted")]
    if len(near) > 1:
        rivals = int(near.iloc[0].sum()) - 1
        sentences.append(say("league.close_top", n=rivals) if rivals else say("league.clear_top"))
    return " ".join(sentences)


# The games


def _games_to_watch(
    rows: pd.DataFrame, numbers: dict[str, int]
) -> tuple[list[tuple[Any, Any]], str]:
    """The two rows of each game that goes into the page, and a sentence on which games those are.

    Of too many games, each pair's first deals are kept. If one deal is too many, it is kept for
    the pairs that are near each other in the ranking.
    """
    deal = rows.groupby(["bot", "opponent", "player"]).cumcount()
    distance = (rows.bot.map(numbers).astype(int) - rows.opponent.map(numbers).astype(int)).abs()
    limit = 2 * MAX_WATCHED_GAMES  # each game has two rows
    if len(rows) <= limit:
        sentence = say("league.watch_all")
    elif deals := int(deal.sort_values().iloc[limit]):
        rows = rows[deal < deals]
        sentence = say("league.watch_deals", n=deals, games=grouped(len(rows) // 2))
    else:
        most = int(distance[deal == 0].sort_values().iloc[limit]) - 1
        rows = rows[(deal == 0) & (distance <= most)]
        sentence = say("league.watch_near", n=most, games=grouped(len(rows) // 2))
    seats = list(rows.itertuples())
    return list(zip(seats[::2], seats[1::2], strict=True)), sentence


def _game(first: Any, second: Any, numbers: dict[str, int]) -> dict[str, Any]:
    game, shown, changes = replay(first), Frame(), []
    for frame in _frames(game):
        changes.append({key: value for key, value in frame.items() if shown.get(key) != value})
        shown = frame
    return {
        "bots": [numbers[first.bot], numbers[second.bot]],
        "scores": game.scores,
        "won": [first.won, second.won],
        "forfeit": [first.forfeit, second.forfeit],
        "turns": game.turns,
        "sizes": [column_label(game.rules, column) for column in range(3)],
        "changes": changes,
    }


def _frames(game: Game) -> Iterator[Frame]:
    """The start, and a frame when marbles land, before each pop, and after a move's last pop."""
    states = [record_of(game.at(0)).state, *(step.after for step in game.steps)]
    frames = [_frame(state, game.rules) for state in states]
    yield frames[0] | {"caption": ["start"], "turn": 1, "player": 0}
    for index, step in enumerate(game.steps):
        runway = states[index].seats[step.player].runway
        for frame in _move_frames(step, runway, frames[index], frames[index + 1]):
            yield frame | {"turn": step.turn, "player": step.player}


def _move_frames(step: Step, runway: Runway, before: Frame, after: Frame) -> Iterator[Frame]:
    move, tokens = step.move, f"tokens{step.player}"
    points = [event.points for event in step.events if isinstance(event, Scored)]
    # If nothing pops, the new score is shown as soon as the marbles have landed.
    during = (before if points else after) | {"cards": before["cards"]}
    if isinstance(move, Redeem):
        during[tokens] = before[tokens].replace(move.color.letter, "", 1)
    elif isinstance(move, Drop):
        during["slot"] = move.card

    def showing(runway: Runway, *caption: object) -> Frame:
        return during | {f"runway{step.player}": "/".join(runway.rows), "caption": caption}

    for kind, events in groupby(step.events, type):
        if kind is Dropped:
            for cell, letter in next(events).marbles:  # type: ignore[union-attr]
                runway = painted(runway, cell, letter)
            yield showing(runway, "drop" if isinstance(move, Drop) else "redeem")
        elif kind is Popped:
            cells = sorted({cell for event in events for cell in event.cells})  # type: ignore[union-attr]
            yield showing(runway, "pop", len(cells)) | {"rings": cells}
            runway, _ = remove(runway, cells)
    if points or isinstance(move, Tip):
        yield after | {"caption": ("points", sum(points)) if points else ("tip",)}


def _frame(state: State, rules: Rules) -> Frame:
    frame: Frame = {
        "cards": [card and str(card) for card in state.cards],
        "slot": -1,
        "rings": [],
        "scores": [sum(seat.score_parts(rules)) for seat in state.seats],
        "stars": [seat.stars for seat in state.seats],
    }
    for number, column in enumerate(state.board):
        frame[f"points{number}"] = [card[:2] for card in column.cards]
    for player, seat in enumerate(state.seats):
        frame[f"runway{player}"] = "/".join(seat.runway.rows)
        frame[f"tokens{player}"] = "".join(color.letter for color in seat.tokens)
    return frame
