"""A game as one immutable value, and the pure functions that lead from one to the next."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..locales import say
from .checks import flag, integer, items, one_of, shown
from .colors import COLORS, Color
from .deal import blinded, deal_from, imagined
from .events import CardDrawn, Event, Popped, Refilled, Scored, TakeWanted, TokenWon
from .legal import checked, legal_moves
from .moves import Cell, IllegalMove, Move, Pop, Take
from .position import NEW_GAME, Position, players_of
from .rng import MASK, Rng
from .rules import LEVELS, MAX_PLAYERS, STANDARD, Rules, board_column
from .setup import Setup
from .state import State
from .turn import resolve


class Step(NamedTuple):
    """One move of a game, with what it did, between the states before and after it."""

    before: State
    move: Move
    events: tuple[Event, ...]
    after: State

    def __repr__(self) -> str:
        return f"Step(turn={self.turn}, player={self.player}, move={self.move}, events=…)"

    @property
    def player(self) -> int:
        return self.before.current

    @property
    def turn(self) -> int:
        return self.before.played // len(self.before.seats) + 1


def completions(setup: Setup, state: State, move: Move) -> Iterator[tuple[Step, ...]]:
    """Every way to play a legal move to its end: the move itself, and then each choice it asks for.

    A choice is which of several sets pops first, or which extra point card is taken. The ways come
    in the order of `legal_moves`.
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
    """One popped set. `turn` counts from 1, and so does `link`, its place in its chain."""

    turn: int
    player: int
    color: Color
    cells: tuple[Cell, ...]
    size: int
    points: int
    link: int


def pops_in(step: Step) -> Iterator[PopRecord]:
    popped = None
    for event in step.events:
        if isinstance(event, Popped):
            popped = event
        elif popped and isinstance(event, Scored):  # with no pop before it, it is an extra card
            color, cells, link = popped.color, popped.cells, popped.link
            yield PopRecord(step.turn, step.player, color, cells, len(cells), event.points, link)


MAX_NAME = 100


@dataclass
class Record:
    """Never changed once it is made. It is not `frozen`, since that would slow down every move."""

    setup: Setup
    seed: int | None  # None if no seed gives the deal
    state: State
    steps: tuple[Step, ...]
    undone: tuple[Step, ...]  # the next to be redone comes first
    names: tuple[str | None, ...]  # as given
    bots: tuple[str | None, ...]  # the names of the bots that played, to seat them again
    goal: int | str | None = None  # of a puzzle: a number of sets, or "clear"

    @cached_property
    def blind_setup(self) -> Setup:
        """The setup for looking ahead: each unseen point card is the least that it can be."""
        return replace(self.setup, deal=blinded(self.setup.deal, self.state))

    @property
    def over(self) -> bool:
        return self.setup.is_over(self.state)

    @property
    def turn(self) -> int:
        return min(self.state.played // self.setup.players + 1, self.setup.turns)

    @property
    def board(self) -> tuple[tuple[int, ...], ...]:
        return tuple(tuple(c.cards[row].value for c in self.state.board) for row in range(4))

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(c.cards[row].tier for c in self.state.board) for row in range(4))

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
        """As given, or else such as "Greedy bot" or "Player 1"."""
        name, bot = self.names[player], self.bots[player]
        if name:
            return name
        if not bot:
            return str(say("seats.player", language, n=player + 1))
        try:
            return str(say(f"seats.bots.{bot}", language))
        except KeyError:
            return str(say("seats.bot", language, name=bot[0].upper() + bot[1:]))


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
    """A game before its first move, from the arguments of `Game`."""
    start = NEW_GAME if start is None else start
    for name, value, kind in ("rules", rules, Rules), ("start", start, Position):
        if not isinstance(value, kind):
            raise TypeError(f"{name} must be a {kind.__name__}, not {shown(value)}")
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
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(say("seats.not_text", value=shown(name)))
    if len(name) > MAX_NAME:
        raise ValueError(say("seats.too_long", most=MAX_NAME, length=len(name)))
    name = " ".join(name.split())
    if any(ord(c) < 32 or 0xD800 <= ord(c) <= 0xDFFF or c in "\ufffe\uffff" for c in name):
        raise ValueError(say("seats.unprintable", name=shown(name)))
    return name or None


def played(record: Record, move: Move) -> Record:
    """After one more move. An illegal one raises `IllegalMove`."""
    setup, before = record.setup, record.state
    move = checked(setup, before, move)
    after, events = resolve(setup, before, move)
    steps = (*record.steps, Step(before, move, events, after))
    return Record(setup, record.seed, after, steps, (), record.names, record.bots, record.goal)


def settled(record: Record) -> Record:
    """With each open choice made: the highest point card, then the larger set, then the first."""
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
    """With moves undone or redone until this many are played."""
    line = record.steps + record.undone
    if not line:
        return record
    state = line[moves - 1].after if moves else line[0].before
    return replace(record, state=state, steps=line[:moves], undone=line[moves:])


def reshuffled(record: Record, rng: Rng) -> Record:
    """With no seed and nothing to redo, and with all that is unseen in another order."""
    setup = replace(record.setup, deal=imagined(record.setup.deal, record.state, rng))
    return replace(record, setup=setup, seed=None, undone=())


def foreseen(record: Record, move: Move, *choices: Move) -> tuple[Event, ...]:
    """The events of a move and of choices that follow it, as far as a player can know them."""
    setup = record.blind_setup
    state, events = resolve(setup, record.state, checked(setup, record.state, move))
    for choice in choices:
        if not state.wanted:
            raise IllegalMove(say("moves.no_choice", move=choice))
        state, more = resolve(setup, state, checked(setup, state, choice))
        events += more
    seen: list[Event] = []
    for event in events:
        if not isinstance(event, (CardDrawn, Refilled)):
            seen.append(TokenWon(None) if isinstance(event, TokenWon) else event)
    return tuple(seen)


def position_of(record: Record) -> Position:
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
        gone_points=[[card.value for card in stack[: laid.drawn]] for stack, laid in stacks],
        solo=setup.solo,
        solo_order=deal.solo_order if setup.solo else (),
        solo_done=state.solo_done,
    )


def key_of(record: Record) -> tuple[object, ...]:
    """All that lies open, with the order of tokens and of what is gone left out."""
    setup, state, deal = record.setup, record.state, record.setup.deal
    seats = tuple([seat._replace(tokens=tuple(sorted(seat.tokens))) for seat in state.seats])
    stacks = zip(deal.stacks, state.board, strict=True)
    gone = (
        tuple(sorted([card.rows for card in deal.cards[: state.cards_drawn]])),
        tuple(sorted(deal.tokens[: state.tokens_drawn])),
        *(tuple(sorted(stack[: laid.drawn])) for stack, laid in stacks),
    )
    solo = setup.solo and (setup.solo, deal.solo_order)
    return setup.rules, setup.advanced, solo, setup.turns, state._replace(seats=seats), gone
