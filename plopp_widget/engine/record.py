"""`Record`: a whole game as one immutable value, and the functions that derive new records."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..locales import say
from .bot_titles import bot_title
from .checks import flag, integer, items, one_of, shown
from .colors import COLORS, Color
from .deal import deal_from, hide_undrawn_points, shuffle_undrawn
from .events import CardDrawn, Event, Popped, Refilled, Scored, TakeWanted, TokenWon
from .legal import checked, legal_moves
from .moves import Cell, IllegalMove, Move, Pop, Take
from .points import ROWS
from .position import NEW_GAME, Position, players_of
from .rng import MASK, Rng
from .rules import LEVELS, MAX_PLAYERS, STANDARD, Rules, board_column
from .setup import Setup
from .state import State
from .turn import resolve

MAX_NAME = 100  # the most characters in a player's name


class Step(NamedTuple):
    """One move that was played, with the events that it caused. ``Game.steps`` gives these.

    The fields ``before`` and ``after`` hold the engine's private state, and may change in any
    release. To see the game as it was before ``game.steps[n]``, use ``game.at(n)``.

    Attributes:
        move: The move.
        events: The events that the move caused, in order, as ``Game.play`` returned them.

    Example:
        >>> game = Game(2, seed=7)
        >>> _ = game.play(Drop(0, 90, 2))
        >>> step = game.steps[0]
        >>> step.turn, step.player, step.move
        (1, 0, Drop(card=0, rotation=90, column=2))
        >>> [type(event).__name__ for event in step.events]
        ['Dropped', 'CardDrawn']
    """

    before: State
    move: Move
    events: tuple[Event, ...]
    after: State

    def __repr__(self) -> str:
        return f"Step(turn={self.turn}, player={self.player}, move={self.move}, events=…)"

    @property
    def player(self) -> int:
        """The player who made the move, counted from 0."""
        return self.before.current

    @property
    def turn(self) -> int:
        """The turn in which the move was made, counted from 1."""
        return self.before.played // len(self.before.seats) + 1


def completions(setup: Setup, state: State, move: Move) -> Iterator[tuple[Step, ...]]:
    """Yield every way to play a legal move and then make each choice that it leads to.

    A choice is which of several sets pops first, or which extra point card is taken. Each result
    holds the step of the move itself, followed by the steps of the choices. The results come in
    the order of `legal_moves`.
    """
    pending: list[tuple[tuple[Step, ...], State, Move]] = [((), state, move)]
    while pending:
        steps, before, move = pending.pop()
        after, events = resolve(setup, before, move)
        steps = (*steps, Step(before, move, events, after))
        if after.wanted:
            pending += [(steps, after, choice) for choice in reversed(legal_moves(setup, after))]
        else:
            yield steps


@dataclass(frozen=True, slots=True)
class PopRecord:
    """One set that popped in a game, with what it scored. ``Game.pops`` gives these.

    ``pandas.DataFrame(game.pops)`` makes a table of them.

    Attributes:
        turn: The turn in which the set popped, counted from 1.
        player: The player who popped it, counted from 0.
        color: The colour of the set.
        cells: The ``(row, column)`` of each of its marbles, in reading order.
        size: The number of marbles in the set, jokers included.
        points: The value of the point card that the set won. The extra card and the star for a
            chain reaction are not included.
        link: The pop's number in its chain: 1 for the first set that a drop pops, 2 for the
            second, and so on.

    Example:
        >>> game = Game(seed=7, start=Position(runways=["RR..."], cards=["R"]))
        >>> _ = game.drop(0, 0, 2)
        >>> game.pops[0]
        PopRecord(turn=1, player=0, color='red', cells=((3, 0), (3, 1), (3, 2)),
                  size=3, points=3, link=1)
    """

    turn: int
    player: int
    color: Color
    cells: tuple[Cell, ...]
    size: int
    points: int
    link: int


def pops_in(step: Step) -> Iterator[PopRecord]:
    """Yield the sets that one step popped."""
    popped = [event for event in step.events if isinstance(event, Popped)]
    scored = [event.points for event in step.events if isinstance(event, Scored)]
    if isinstance(step.move, Take):
        del scored[0]  # the extra point card
    for pop, points in zip(popped, scored, strict=True):
        yield PopRecord(step.turn, step.player, pop.color, pop.cells, pop.size, points, pop.link)


@dataclass(frozen=True)
class Record:
    """A whole game. A `Game` holds one record, and replaces it with a new one for each change."""

    setup: Setup
    seed: int | None  # None if the deal did not come from a seed
    state: State  # the state after the last of `steps`
    steps: tuple[Step, ...]
    undone: tuple[Step, ...]  # the steps that can be redone, the next one first
    names: tuple[str | None, ...]  # None for a player who was given no name
    bots: tuple[str | None, ...]  # the name of each seat's bot, so that a table can seat it again
    goal: int | str | None = None  # only in a puzzle: a number of sets, or "clear"

    @cached_property
    def blind_setup(self) -> Setup:
        """The setup for looking ahead, in which each undrawn point card has its lowest value."""
        return replace(self.setup, deal=hide_undrawn_points(self.setup.deal, self.state))

    @property
    def over(self) -> bool:
        return self.setup.is_over(self.state)

    @property
    def turn(self) -> int:
        return min(self.state.played // self.setup.players + 1, self.setup.turns)

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(c.cards[row].value for c in self.state.board) for row in range(ROWS))

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(c.cards[row].tier for c in self.state.board) for row in range(ROWS))

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple([sum(seat.score_parts(self.setup.rules)) for seat in self.state.seats])

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        scores, target = self.scores, self.setup.target
        if target is not None and (scores[0] < target or self.state.solo_done < len(COLORS)):
            return ()
        return tuple(player for player, score in enumerate(scores) if score == max(scores))

    def name_of(self, player: int, language: str | None = None) -> str:
        """The player's given name, or else a default such as "Greedy bot" or "Player 1"."""
        name, bot = self.names[player], self.bots[player]
        if name:
            return name
        if not bot:
            return str(say("seats.player", language, n=player + 1))
        return str(bot_title(bot, language))


def new_record(
    players: object = None,
    *,
    seed: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    start: Position | None = None,
    names: Sequence[str | None] | None = None,
) -> Record:
    """Check the arguments of `Game`, and return the record before the first move."""
    start = NEW_GAME if start is None else start
    for name, value, kind in ("rules", rules, Rules), ("start", start, Position):
        if not isinstance(value, kind):
            raise TypeError(
                say("checks.instance", name=name, kind=kind.__name__, value=shown(value))
            )
    names = () if names is None else items("names", names, 1, MAX_PLAYERS)
    if players is None:
        players = players_of(start) or len(names) or start.current + 1
    count = integer("players", players, 1, MAX_PLAYERS)
    seed = secrets.randbits(32) if seed is None else integer("seed", seed, 0, MASK)
    solo = start.solo if solo is None else one_of("solo", solo, LEVELS)
    names = tuple(map(checked_name, items("names", names or [None] * count, count)))
    deal = deal_from(seed, rules, start)
    setup = Setup(rules, deal, start, count, flag("advanced", advanced), solo)
    return Record(setup, seed, setup.first_state(), (), (), names, (None,) * count)


def checked_name(name: object) -> str | None:
    """A player's name with its white space tidied, or None if it is blank."""
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(say("seats.not_text", value=shown(name)))
    if len(name) > MAX_NAME:
        raise ValueError(say("seats.too_long", most=MAX_NAME, length=len(name)))
    name = " ".join(name.split())
    # XML forbids these characters, so they would break the game's picture.
    if any(ord(c) < 32 or 0xD800 <= ord(c) <= 0xDFFF or c in "\ufffe\uffff" for c in name):
        raise ValueError(say("seats.unprintable", name=shown(name)))
    return name or None


def played(record: Record, move: Move) -> Record:
    """The record after one more move, with nothing to redo. An illegal move raises IllegalMove."""
    setup, before = record.setup, record.state
    move = checked(setup, before, move)
    after, events = resolve(setup, before, move)
    steps = (*record.steps, Step(before, move, events, after))
    return Record(setup, record.seed, after, steps, (), record.names, record.bots, record.goal)


def make_default_choices(record: Record) -> Record:
    """The record after every open choice has been made.

    Each choice takes the highest point card. Ties go to the larger set, and then to the first.
    """
    while wanted := record.state.wanted:
        board, rules = dict(zip(COLORS, record.board, strict=True)), record.setup.rules
        if isinstance(wanted, TakeWanted):
            values = {Take(color): board[color][wanted.column] for color in COLORS}
            record = played(record, max(values, key=values.__getitem__))
        else:
            worth = {s: (board[s.color][board_column(rules, s.size)], s.size) for s in wanted.sets}
            best = max(worth, key=worth.__getitem__)
            record = played(record, Pop(best.color, best.cells[0]))
    return record


def wound_to(record: Record, moves: int) -> Record:
    """The record after undoing or redoing moves until exactly this many are played."""
    steps = record.steps + record.undone
    if not steps:
        return record
    state = steps[moves - 1].after if moves else steps[0].before
    return replace(record, state=state, steps=steps[:moves], undone=steps[moves:])


def reshuffled(record: Record, rng: Rng) -> Record:
    """The record with all undrawn cards and tokens reshuffled, no seed, and nothing to redo."""
    setup = replace(record.setup, deal=shuffle_undrawn(record.setup.deal, record.state, rng))
    return replace(record, setup=setup, seed=None, undone=())


def preview_events(record: Record, move: Move, *choices: Move) -> tuple[Event, ...]:
    """The events of a move and the choices after it, without anything that a draw reveals."""
    setup = record.blind_setup
    state, events = resolve(setup, record.state, checked(setup, record.state, move))
    for choice in choices:
        if not state.wanted:
            raise IllegalMove(say("moves.no_choice", move=choice))
        state, more = resolve(setup, state, checked(setup, state, choice))
        events += more
    return tuple(
        TokenWon(None) if isinstance(event, TokenWon) else event
        for event in events
        if not isinstance(event, (CardDrawn, Refilled))
    )


def position_of(record: Record) -> Position:
    """The current state as a complete `Position`."""
    setup, state, deal = record.setup, record.state, record.setup.deal
    column = state.wanted.column if isinstance(state.wanted, TakeWanted) else None
    stacks = zip(deal.stacks, state.board, strict=True)
    return Position(
        runways=[seat.runway for seat in state.seats],
        tokens=[seat.tokens for seat in state.seats],
        points=[seat.points for seat in state.seats],
        stars=[seat.stars for seat in state.seats],
        cards=state.cards,
        board=record.board,
        tiers=record.tiers,
        turns=setup.turns,
        turn=record.turn,
        current=state.current,
        over=record.over,
        choice=(state.slot, state.links, column) if state.wanted else None,
        gone_cards=deal.cards[: state.cards_drawn],
        gone_tokens=deal.tokens[: state.tokens_drawn],
        gone_points=[[card.value for card in stack[: each.drawn]] for stack, each in stacks],
        solo=setup.solo,
        solo_order=deal.solo_order if setup.solo else (),
        solo_done=state.solo_done,
    )


def key_of(record: Record) -> tuple[object, ...]:
    """A hashable value for all that the players can see, ignoring the order of past draws."""
    setup, state, deal = record.setup, record.state, record.setup.deal
    seats = tuple([seat._replace(tokens=tuple(sorted(seat.tokens))) for seat in state.seats])
    stacks = zip(deal.stacks, state.board, strict=True)
    gone = (
        tuple(sorted([card.rows for card in deal.cards[: state.cards_drawn]])),
        tuple(sorted(deal.tokens[: state.tokens_drawn])),
        *(tuple(sorted(stack[: column.drawn])) for stack, column in stacks),
    )
    solo = setup.solo and (setup.solo, deal.solo_order)
    return setup.rules, setup.advanced, solo, setup.turns, state._replace(seats=seats), gone
