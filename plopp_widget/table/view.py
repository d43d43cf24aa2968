"""Building the view of a table, and the positions and moves in it, in the types of `protocol`."""

from typing import cast

from ..engine.cards import ROTATIONS, Card
from ..engine.events import Dropped, Event, Scored, StarWon
from ..engine.moves import Drop, Move, Redeem
from ..engine.record import Step
from ..engine.rules import Rules
from ..engine.state import Seat, State
from ..formats.notation import move_to_dict
from ..game import Game, from_record, record_of
from ..locales import LANGUAGES, Text, say, translated, words
from .autosave import to_autosave
from .notices import stand_ins
from .protocol import (
    Autosave,
    BotResult,
    ChangedRules,
    Frame,
    LastGame,
    MoveData,
    Option,
    Player,
    PuzzleState,
    SeatData,
    Solo,
    StepData,
    Summary,
    View,
    WinOrLoss,
)
from .rule_choices import changed_rules, rule_choices
from .seating import LEVEL_LABELS, SeatedGame
from .table import LOCK, Table


def words_for(language: str) -> dict[str, Text]:
    """The texts that the table's page needs from the language file."""
    return words(language, "seats", "shared", "table", "coach", "editor")


def view_of(table: Table) -> View:
    with LOCK:
        seated, record, revision, epoch = table.now()
        game = from_record(record)  # a copy, which no other thread can change
        rules, count = game.rules, len(game.steps)
        legal = [] if game.current in seated.bots else game.legal_moves()
        return {
            "revision": revision,
            "epoch": epoch,
            "id": seated.id,
            "language": table.language,
            "languages": [(code, say("language.name", code)) for code in LANGUAGES],
            "seats": _players(seated),
            "bots": [label for label in table.registry.by_label if label not in LEVEL_LABELS],
            "levels": LEVEL_LABELS,
            "standIns": stand_ins(seated),
            "seed": None if game.seed is None else str(game.seed),
            "rules": _rules_to_show(seated),
            "turns": game.turns,
            "minSize": rules.min_size,
            "awards": rules.token_awards,
            "divisor": rules.divisor,
            "starPoints": rules.star_points,
            "advanced": game.advanced,
            "solo": _solo(game),
            "puzzle": _puzzle(seated),
            "retry": seated.retried_move,
            "analysis": seated.is_analysis,
            "frame": _frame(game, record.state),
            "winners": game.winners,
            "botResults": _bot_results(seated) if game.over else [],
            "count": count,
            "steps": [step_data(game, n) for n in range(table.first_animated(), count)],
            "options": [_option(move, game.preview(move)) for move in legal],
            "paused": table.paused,
            "allowHints": table.allow_hints,
            "allowUndo": table.allow_undo,
            "lastGame": _last_game(table),
            "alwaysFair": not any(table.permissions),
            "canUndo": table.allow_undo and seated.last_decision() is not None,
            "canRedo": table.allow_undo and bool(record.undone),
            "canReview": table.can_review,
            "earlier": [_summary(each) for each in table.recent.games],
            "memo": _autosave(seated),
            "notices": [
                {"key": notice.key, "text": translated(notice, table.language)}
                for notice in table.notices
            ],
        }


def _players(seated: SeatedGame) -> list[Player]:
    return [
        {"name": name, "label": seated.labels[seat], "bot": seat in seated.bots}
        for seat, name in enumerate(record_of(seated.game).names)
    ]


def _last_game(table: Table) -> LastGame:
    seated = table.latest_non_puzzle or table.seated
    return {
        "seats": _players(seated),
        "fair": not (seated.allow_hints or seated.allow_undo),
        "ruleChoices": list(map(changed_rules, rule_choices(table))),
    }


def _solo(game: Game) -> Solo | None:
    if game.solo is None or game.target is None:
        return None
    return {"level": game.solo, "target": game.target, "order": game.solo_order}


def _puzzle(seated: SeatedGame) -> PuzzleState | None:
    if not (puzzle := seated.puzzle):
        return None
    return {
        "goal": puzzle.goal if isinstance(puzzle.goal, int) else "clear",
        "level": seated.generated_from[1] if seated.generated_from else None,
        "solved": puzzle.is_solved(seated.game),
    }


def _summary(seated: SeatedGame) -> Summary:
    game = seated.game
    return {
        "id": seated.id,
        "kind": "retry" if seated.copy_of else "puzzle" if seated.puzzle else "game",
        "seats": _players(seated),
        "scores": game.scores,
        "turn": game.turn,
        "turns": game.turns,
        "count": len(game.steps),
        "over": game.over,
        "rules": _rules_to_show(seated),
    }


def _rules_to_show(seated: SeatedGame) -> ChangedRules:
    """The changed rules that a page names. Every puzzle lacks the token pile, so it names none."""
    return {} if seated.puzzle else changed_rules(seated.game.rules)


def _autosave(seated: SeatedGame) -> Autosave | None:
    if seated.copy_of or not seated.worth_saving:
        return None
    return {
        **_summary(seated),
        "text": to_autosave(seated),
        "played": seated.was_played,
        "playedLast": seated.last_decision() not in seated.unclicked,
    }


def _bot_results(seated: SeatedGame) -> list[BotResult]:
    """Compare the person's score with each bot's. A bot with several seats counts at its best."""
    recorded_bots, scores = seated.recorded_bots, seated.game.scores
    if not recorded_bots or seated.unclicked:
        return []
    own = scores[seated.playing_labels.index(None)]
    results: list[BotResult] = []
    for bot in dict.fromkeys(recorded_bots.values()):
        best = max(scores[seat] for seat in recorded_bots if recorded_bots[seat] == bot)
        outcome: WinOrLoss = "won" if own > best else "lost" if own < best else "drawn"
        results.append({"game": seated.game_id, "bot": bot, "outcome": outcome})
    return results


# Positions


def _frame(game: Game, state: State) -> Frame:
    return {
        "turn": min(state.played // game.players + 1, game.turns),
        "current": state.current,
        "over": record_of(game).setup.is_over(state),
        "cards": [_rotations(card) if card else None for card in state.cards],
        "board": [[(card.value, card.tier) for card in column.cards] for column in state.board],
        "seats": [_seat_data(seat, game.rules) for seat in state.seats],
        "soloDone": state.solo_done,
        "wanted": state.wanted,
    }


def _rotations(card: Card) -> list[tuple[str, ...]]:
    return [card.turned(rotation).rows for rotation in ROTATIONS]


def _seat_data(seat: Seat, rules: Rules) -> SeatData:
    parts = seat.score_parts(rules)
    return {
        "rows": seat.runway.rows,
        "tokens": seat.tokens,
        "stars": seat.stars,
        "parts": parts,
        "score": sum(parts),
    }


# Moves


def move_data(move: Move) -> MoveData:
    return cast(MoveData, move_to_dict(move))


def step_data(game: Game, number: int) -> StepData:
    step = game.steps[number]
    return {
        **_option(step.move, step.events),
        "number": number,
        "before": _frame(game, step.before),
        "scores": _running_scores(step, game.rules),
    }


def _option(move: Move, events: tuple[Event, ...]) -> Option:
    columns = []
    if isinstance(move, Drop | Redeem) and isinstance(dropped := events[0], Dropped):
        rightmost = max(column for (_, column), _ in dropped.marbles)
        columns = list(range(move.column, rightmost + 1))
    return {
        "move": move_data(move),
        "columns": columns,
        "events": events,
        "points": sum(event.points for event in events if isinstance(event, Scored)),
    }


def _running_scores(step: Step, rules: Rules) -> list[int]:
    """The mover's score to show after each event of a move.

    It uses the leftovers at the end of the move throughout. Counting the marbles that are on the
    runway after each event would make the score rise and fall during a chain.
    """
    before, after = (s.seats[step.player].score_parts(rules) for s in (step.before, step.after))
    score, gained, scores = sum(before), 0, []
    for event in step.events:
        if isinstance(event, Scored | StarWon):
            gained += event.points if isinstance(event, Scored) else rules.star_points
            score = before.cards + before.stars + gained + after.leftovers
        scores.append(score)
    return [*scores[:-1], sum(after)]
