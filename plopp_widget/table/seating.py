"""Who plays which seat: a game with its bots.

A bot's label is the name by which a page, a saved game and an autosave refer to it.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any

from ..bots.expert.compatibility import check_expert
from ..bots.registry import BUILT_IN, Bot, bot_name, get_bot
from ..engine.bot_titles import LEVEL_SKILLS, skill_in, skill_label
from ..engine.checks import integer, items
from ..engine.moves import IllegalMove, Move
from ..engine.position import NEW_GAME, Position, players_of
from ..engine.record import Record, reshuffled, wound_to
from ..engine.rng import SplitMix64
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules
from ..formats import seated_code, share
from ..game import Game, from_record, record_of
from ..locales import say
from ..puzzles.puzzle import Puzzle, puzzle_from_game

BotsBySeat = Mapping[int, str | Bot | None] | Sequence[str | Bot | None]
Labels = tuple[str | None, ...]  # for each seat, its bot's label, or None for a person

LEVEL_LABELS = tuple(map(skill_label, LEVEL_SKILLS))


def built_in_bot(label: str) -> Bot | None:
    """The bot that this label means at every table, which may be the expert at any skill."""
    percent = skill_in(label)
    return BUILT_IN.get(label) if percent is None else get_bot("expert", skill=percent / 100)


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(eq=False)
class SeatedGame:
    """A game together with who plays it.

    A retry is a copy of another game in which a person tries one of its moves again. An analysis
    is a copy in which a person moves for every seat.
    """

    game: Game
    bots: dict[int, Bot]  # by seat
    labels: Labels  # includes the bots of a saved game that this table does not have
    puzzle: Puzzle | None = None
    retried_move: int | None = None  # in a retry, the number of the move that is tried again
    copy_of: "SeatedGame | None" = None  # in a retry or an analysis, the game to go back to
    is_analysis: bool = False
    generated_from: tuple[int, str] | None = None  # a generated puzzle's seed and difficulty
    unadapted_rules: Rules | None = None  # the rules before the editor assumed other point cards
    allow_hints: bool = True
    allow_undo: bool = True
    id: str = field(default_factory=new_id)  # names this copy of the game, which one table holds
    game_id: str = field(default_factory=new_id)  # shared by all copies resumed from its autosaves
    clicked: set[tuple[int, Move]] = field(default_factory=set)  # moves made on a page, by number
    analyses: dict[int, Any] = field(default_factory=dict)  # the cache of `advice.analyse_move`

    @property
    def original(self) -> "SeatedGame":
        """The real game behind a retry or an analysis. Any other game is its own original."""
        return self.copy_of.original if self.copy_of else self

    @property
    def outside_analysis(self) -> "SeatedGame":
        """The game or the retry that is being analysed. Outside an analysis, this game itself."""
        return self.copy_of if self.is_analysis and self.copy_of else self

    @property
    def chosen_rules(self) -> Rules:
        """The game's rules, without the point cards that the editor has only assumed."""
        return self.unadapted_rules or self.game.rules

    @property
    def bot_to_move(self) -> bool:
        return not self.game.over and self.game.current in self.bots

    @property
    def bots_only(self) -> bool:
        return len(self.bots) == self.game.players

    @property
    def playing_labels(self) -> Labels:
        """The labels of the bots that are playing, with None wherever a person plays."""
        return tuple(label if seat in self.bots else None for seat, label in enumerate(self.labels))

    @property
    def first_move(self) -> int:
        """The number of the earliest move that can be undone."""
        return self.retried_move or 0

    @property
    def worth_saving(self) -> bool:
        """Whether a person has moved in this game, or has set up its position."""
        if self.bots_only:
            return False
        if self._peoples_moves:
            return True
        return self.generated_from is None if self.puzzle else self.game.start != NEW_GAME

    @property
    def was_played(self) -> bool:
        """Whether a person has made one of this game's moves on a page."""
        return not self.clicked.isdisjoint(self._peoples_moves)

    @property
    def unclicked(self) -> list[int]:
        """The numbers of the people's moves that came from a script, a file or a code."""
        return [n for n, move in self._peoples_moves if (n, move) not in self.clicked]

    @property
    def _peoples_moves(self) -> list[tuple[int, Move]]:
        """The moves in the people's seats with their numbers, including those that were undone."""
        record = record_of(self.game)
        steps = enumerate(record.steps + record.undone)
        return [(n, step.move) for n, step in steps if step.player not in self.bots]

    @property
    def recorded_bots(self) -> dict[int, str]:
        """By seat, the labels of the bots against which this game can count for the record.

        There are none unless one person plays against bots, from the usual start and under the
        standard rules. A user's own expert is left out, since it only borrows the label "expert".
        """
        game = self.game
        is_ordinary = game.start == NEW_GAME and game.rules == STANDARD and not self.copy_of
        if not is_ordinary or len(self.bots) != game.players - 1:
            return {}
        return {
            seat: label
            for seat, label in enumerate(self.playing_labels)
            if label and built_in_bot(label) in (None, self.bots[seat])
        }

    @property
    def labelled_record(self) -> Record:
        """The game's record with the bots' labels, which a user's own `Game` does not hold."""
        return replace(record_of(self.game), bots=self.labels)

    @cached_property
    def start_code(self) -> str:
        """The share code of the game before its first move."""
        return share.encode(wound_to(record_of(self.game), 0))

    def restrict(self, allow_hints: bool, allow_undo: bool) -> None:
        """Forbid hints or undo in this game. What is forbidden is never allowed again."""
        self.allow_hints &= allow_hints
        self.allow_undo &= allow_undo

    def last_decision(self) -> int | None:
        """The number of a person's last move, or of the last move if only bots play."""
        steps = self.game.steps
        for number in reversed(range(self.first_move, len(steps))):
            if self.bots_only or steps[number].player not in self.bots:
                return number
        return None

    def next_decision(self) -> int:
        """The number of moves after a redo, which replays one move and the bots' replies to it."""
        record = record_of(self.game)
        if not record.undone:
            raise IllegalMove(say("moves.no_redo"))
        redone = 1
        for step in record.undone[1:]:
            if self.bots_only or step.player not in self.bots:
                break
            redone += 1
        return len(record.steps) + redone


class BotRegistry:
    """The bots that can play at one table, by label: the built-in ones and the user's."""

    def __init__(self, expert: Bot | None = None) -> None:
        self.by_label: dict[str, Bot] = dict(BUILT_IN)
        self._expert = get_bot("expert" if expert is None else expert)

    def expert_for(self, game: Game) -> Bot:
        """The table's own expert if it was trained for this game, and else the built-in one."""
        return BUILT_IN["expert"] if self.must_replace_expert(game) else self._expert

    def must_replace_expert(self, game: Game) -> bool:
        """Whether the table has an expert of its own that was not trained for this game."""
        try:
            check_expert(self._expert, game)
        except ValueError:
            return True
        return False

    def knows(self, label: object) -> bool:
        return isinstance(label, str) and (label in self.by_label or skill_in(label) is not None)

    def register(self, bots: BotsBySeat, players: int) -> Labels:
        """Add the bots that a user has given, and return the label for each seat."""
        by_seat = (
            bots if isinstance(bots, Mapping) else dict(enumerate(items("bots", bots, players)))
        )
        labels = {
            integer("a bot's seat", seat, 0, players - 1): self._add(get_bot(bot))
            for seat, bot in by_seat.items()
            if bot is not None
        }
        return tuple(map(labels.get, range(players)))

    def seat_game(self, game: Game, labels: Labels) -> SeatedGame:
        """Seat bots without changing the game. A person plays a seat with an unknown label."""
        known = ((seat, str(label)) for seat, label in enumerate(labels) if self.knows(label))
        bots = {seat: self._bot_for(label, game) for seat, label in known}
        return SeatedGame(game, bots, labels, puzzle_from_game(game))

    def seat_record(self, record: Record, labels: Labels) -> SeatedGame:
        """Seat bots in a new `Game` made from the record, and store their labels in that game."""
        return self.seat_game(from_record(replace(record, bots=labels)), labels)

    def seat_shared(self, shared: seated_code.SharedGame, labels: Labels) -> SeatedGame:
        """Seat bots in the game of a code with seats, and apply its fair settings."""
        seated = self.seat_record(shared.record, labels)
        seated.restrict(shared.allow_hints, shared.allow_undo)
        return seated

    def _bot_for(self, label: str, game: Game) -> Bot:
        """The bot "expert" and the levels are the table's own expert, if that fits the game."""
        if label == "expert":
            return self.expert_for(game)
        if label in self.by_label or (percent := skill_in(label)) is None:
            return self.by_label[label]
        return get_bot(self.expert_for(game), skill=percent / 100)

    def _add(self, bot: Bot) -> str:
        """Return a label that no other bot has. Two lambdas become "lambda" and "lambda 2"."""
        name = label = bot_name(bot)
        numbers = count(2)
        while bot != self.by_label.setdefault(label, bot):
            label = f"{name} {next(numbers)}"
        return label


def seat_first_game(
    registry: BotRegistry,
    game: Game | Puzzle | str | int | None,
    bots: BotsBySeat | None,
    **options: Any,
) -> SeatedGame:
    """Seat the game that the arguments of `PloppWidget` describe.

    Without `bots`, the bots that a saved game or a code names take their seats again.
    """
    if isinstance(game, Game | Puzzle) and options:
        raise TypeError(
            say("checks.brings_its_own", kind=type(game).__name__, names=tuple(options))
        )

    def labels_for(record: Record) -> Labels:
        return record.bots if bots is None else registry.register(bots, record.setup.players)

    if isinstance(game, Puzzle):
        seated = seat_puzzle(game)
    elif isinstance(game, Game):
        seated = registry.seat_game(game, labels_for(record_of(game)))
    elif isinstance(game, str) and not options and (shared := seated_code.decode(game)):
        seated = registry.seat_shared(shared, labels_for(shared.record))
    else:
        if game is None and bots is not None and not {"players", "names"} & set(options):
            options["players"] = _count_players(bots, options.get("start"))
        record = record_of(Game(**options) if game is None else Game(game, **options))
        seated = registry.seat_record(record, labels_for(record))
    if seated.puzzle and bots:
        raise TypeError(say("checks.bots_in_puzzle"))
    return seated


def _count_players(bots: BotsBySeat, start: object) -> int:
    """The number of players that the start position has, or else that the bots' seats need."""
    if isinstance(start, Position) and (players := players_of(start)):
        return players
    if isinstance(bots, Mapping):
        return 1 + max((integer("a bot's seat", s, 0, MAX_PLAYERS - 1) for s in bots), default=0)
    return len(items("bots", bots, 1, MAX_PLAYERS))


def seat_puzzle(puzzle: Puzzle) -> SeatedGame:
    seated = SeatedGame(puzzle.game(), {}, (None,), puzzle)
    if puzzle.seed is not None and puzzle.difficulty:
        seated.generated_from = puzzle.seed, puzzle.difficulty
    return seated


def seat_retry(seated: SeatedGame, number: int) -> SeatedGame:
    """Copy the game as it was before the move with this number, and give that move to a person."""
    record = record_of(seated.game.at(number))
    mover, labels, names = record.state.current, list(seated.labels), list(record.names)
    if labels[mover]:
        labels[mover] = names[mover] = None
    bots = {seat: bot for seat, bot in seated.bots.items() if seat != mover}
    game = from_record(replace(record, bots=tuple(labels), names=tuple(names)))
    retry = SeatedGame(game, bots, tuple(labels), seated.puzzle, number, seated.original)
    retry.generated_from = seated.generated_from
    retry.restrict(seated.allow_hints, seated.allow_undo)
    return retry


def seat_analysis(seated: SeatedGame, number: int) -> SeatedGame:
    """Copy the game with all its moves, and take back those from this number on.

    Whatever the game has not drawn yet is shuffled again, so the copy gives nothing away.
    """
    record = reshuffled(record_of(seated.game), SplitMix64(secrets.randbits(64)))
    game = from_record(wound_to(record, number))
    analysis = SeatedGame(
        game, {}, seated.labels, copy_of=seated.outside_analysis, is_analysis=True
    )
    analysis.restrict(seated.allow_hints, seated.allow_undo)
    return analysis


def carry_over_bots(previous: SeatedGame, game: Game) -> Labels:
    """Labels that seat the previous game's bots in `game`, rotated so that a person is to move.

    People play all seats if the number of players differs, or if only bots played before.
    """
    players, labels = game.players, previous.playing_labels
    if players != previous.game.players or previous.bots_only:
        return (None,) * players
    shift = game.current - labels.index(None) if labels[game.current] and not game.over else 0
    return tuple(labels[(seat - shift) % players] for seat in range(players))
