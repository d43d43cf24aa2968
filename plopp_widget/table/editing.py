"""The handlers of the position editor's requests."""

from contextlib import suppress
from dataclasses import replace

from ..engine.bot_titles import bot_title
from ..engine.checks import flag, shown
from ..engine.record import checked_name
from ..engine.rules import STANDARD, Rules, changes_what_pops
from ..game import Game, record_of
from ..locales import cause_of, say, translated
from ..puzzles.puzzle import NotOneSolution, Puzzle, check_one_solution, checked_goal
from .draft_reading import (
    adapted_rules,
    checked_draft,
    game_from_draft,
    player_label,
    point_board,
    puzzle_start,
    stack_sizes,
)
from .draft_remarks import remarks_on
from .draft_writing import kit_for, to_draft
from .protocol import Draft, DraftOrigin, DraftReport, TableDraft
from .seating import SeatedGame, seat_puzzle
from .table import Table


def edit(table: Table) -> TableDraft:
    """Get the position on the table as a draft, and the pieces that the rules allow."""
    game, origin = _game_to_edit(table)
    draft = to_draft(game, table.seated.outside_analysis.playing_labels)
    if puzzle := table.seated.puzzle:
        draft["goal"] = puzzle.goal
    return {"draft": draft, "origin": origin, "kit": kit_for(game.rules)}


def check_draft(table: Table, draft: Draft) -> DraftReport:
    """Tell why no game can start from the draft, or else what would be odd about that game."""
    draft, rules = checked_draft(draft), _rules(table)
    report: DraftReport = {"problem": None, "remarks": [], "stacks": []}
    try:
        game = _seat_draft(table, draft).game
    except ValueError as error:
        report["problem"] = translated(error, table.language)
        with suppress(ValueError):  # the point board itself may be the problem
            adapted = adapted_rules(draft, rules)
            report["stacks"] = stack_sizes(point_board(draft, adapted), adapted)
    else:
        report["stacks"] = stack_sizes(game.start, game.rules)
        remarks = remarks_on(draft, rules, game)
        report["remarks"] = [translated(each, table.language) for each in remarks]
    return report


def set_up(table: Table, draft: Draft, coach: bool = False) -> None:
    """Start a game from the draft. The cards and tokens that have not been drawn are shuffled.

    With `coach`, the page will ask for a hint next, so a person must be to move.
    """
    seated = _seat_draft(table, checked_draft(draft))
    mover = seated.game.current
    if flag("coach", coach) and (bot := seated.labels[mover]):
        seat = player_label(mover)
        raise ValueError(say("editor_problem.coach_for_bot", seat=seat, bot=bot_title(bot)))
    table.switch_to(seated)


def make_puzzle(table: Table, draft: Draft) -> None:
    """Make the current player's turn in the draft into a puzzle with the draft's goal."""
    draft, rules = checked_draft(draft), _rules(table)
    if any(getattr(rules, n) != getattr(STANDARD, n) for n in ("width", "height", "min_size")):
        raise ValueError(say("editor_problem.other_rules"))
    if changes_what_pops(rules):
        raise ValueError(say("editor_problem.puzzle_house_rules"))
    start, goal = puzzle_start(draft), checked_goal(draft["goal"])
    try:  # `Puzzle` closes the gaps between cards, so its own check would name other numbers
        check_one_solution(start, goal)
    except NotOneSolution as error:
        raise ValueError(error.player_message) from None
    slots = [slot for slot, card in enumerate(start.cards, 1) if card]
    notices = [
        say("editor_remark.card_moved", old=old, new=new)
        for new, old in enumerate(slots, 1)
        if new != old
    ]
    table.switch_to(seat_puzzle(Puzzle.from_position(start, goal)), *notices)


def _rules(table: Table) -> Rules:
    """The rules that drafts start from. Assumed point cards count once a move has been made."""
    if table.seated.puzzle:
        return STANDARD
    return table.game.rules if table.game.moves else table.seated.chosen_rules


def _game_to_edit(table: Table) -> tuple[Game, DraftOrigin]:
    """The table's game at its latest position that a draft can hold, and which position that is."""
    game = table.game
    if table.seated.puzzle:
        return Game(seed=0, start=game.start), "puzzle" if game.moves else "now"
    origin: DraftOrigin = "over" if game.over else "choice" if game.position().choice else "now"
    while game.over or game.position().choice:
        if not game.moves:
            return game, "start"
        game = game.at(len(game.moves) - 1)
    return game, origin


def _seat_draft(table: Table, draft: Draft) -> SeatedGame:
    """The draft's game, with its people and bots. Raises ValueError in a player's words."""
    rules = _rules(table)
    record = record_of(game_from_draft(draft, rules))
    seats = draft["seats"][: draft["players"]]
    labels = tuple(seat["bot"] for seat in seats)
    old_seats = enumerate(table.seated.labels)
    old_names = dict(zip(old_seats, record_of(table.game).names, strict=True))
    names = []
    for player, label in enumerate(labels):
        if label is None:
            names.append(_checked_name(seats[player]["name"], player))
        elif table.registry.knows(label):
            names.append(old_names.get((player, label)))  # a bot that keeps its seat keeps its name
        else:
            seat = player_label(player)
            raise ValueError(say("editor_problem.no_such_bot", seat=seat, name=shown(label)))
    seated = table.registry.seat_record(replace(record, names=tuple(names)), labels)
    seated.unadapted_rules = rules
    return seated


def _checked_name(name: str, player: int) -> str | None:
    try:
        return checked_name(name)
    except ValueError as error:
        seat, cause = player_label(player), cause_of(error)
        raise ValueError(say("editor_problem.name", seat=seat, cause=cause)) from None
