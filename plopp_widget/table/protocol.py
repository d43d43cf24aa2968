"""What a table tells its page. docs/protocol.md explains it, and js/state/view.ts is made from it.

A comment above a field, and a class's docstring, go into that file too.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from ..engine.colors import Color
from ..engine.events import Event, PopWanted, TakeWanted
from ..engine.moves import Cell


class MoveData(TypedDict):
    """A move as in a saved game. To play one, send back the `move` of an option."""

    move: Literal["drop", "redeem", "pop", "take", "tip"]
    card: NotRequired[int]
    rotation: NotRequired[int]
    column: NotRequired[int]
    color: NotRequired[Color]
    cell: NotRequired[Cell]


class Seat(TypedDict):
    rows: Sequence[str]
    tokens: Sequence[Color]
    stars: int
    # The score's parts: point cards, leftovers and stars.
    parts: tuple[int, int, int]
    score: int


class Frame(TypedDict):
    """All that lies open at one moment."""

    turn: int
    current: int
    over: bool
    # For each slot, the rows of its card's four rotations.
    cards: Sequence[Sequence[Sequence[str]] | None]
    # Each point card's value and tier, by column and then by colour.
    board: Sequence[Sequence[tuple[int, str]]]
    seats: Sequence[Seat]
    soloDone: int
    wanted: PopWanted | TakeWanted | None


class Option(TypedDict):
    """A move with what it does. For a move not yet made, that is as far as a player can foresee."""

    move: MoveData
    # The runway's columns that the card or token covers, from 0. Empty for other moves.
    columns: Sequence[int]
    events: Sequence[Event]
    # The sum of the point cards in `events`.
    points: int


class Step(Option):
    """A move that was made. The frame after it is the next step's `before`, or the view's frame."""

    number: int
    before: Frame
    # For each event, the mover's score to show once it has played. The last is the true score.
    scores: Sequence[int]


class Player(TypedDict):
    name: str | None
    # The name of the bot that sits here, or that sat here when a saved game was played.
    label: str | None
    # Whether a bot plays this seat now.
    bot: bool


class Solo(TypedDict):
    level: str
    target: int
    order: Sequence[Color]


class PuzzleState(TypedDict):
    goal: int | Literal["clear"]
    # None for a puzzle that somebody built.
    level: str | None
    solved: bool


class Summary(TypedDict):
    """Enough to name a game in a list."""

    # It stays the same through moves, undo, `back` and `resume`.
    id: str
    kind: Literal["game", "puzzle", "retry"]
    seats: Sequence[Player]
    scores: Sequence[int]
    turn: int
    turns: int
    count: int
    over: bool


class Memo(Summary):
    """What a browser stores under `id`, to go on with the game at any table."""

    # For the request `resume`. The page does not read it.
    text: str


class Notice(TypedDict):
    """Something to tell the player, in the table's language."""

    key: str
    text: str


class View(TypedDict):
    """All that a page draws."""

    # Rises with every change of the game. A request names the one that its sender saw.
    revision: int
    # Rises when the game does not go on from where it was, so that nothing is to be animated.
    epoch: int
    # As in `Summary`.
    id: str
    language: str
    # Each language's code and its own name for itself.
    languages: Sequence[tuple[str, str]]
    seats: Sequence[Player]
    # The bots that a new game can seat.
    bots: Sequence[str]
    seed: str | None
    turns: int
    minSize: int
    awards: Sequence[int]
    divisor: int
    starPoints: int
    advanced: bool
    solo: Solo | None
    puzzle: PuzzleState | None
    # The number of the move that is being tried again.
    retry: int | None
    frame: Frame
    winners: Sequence[int]
    # How many moves have been made.
    count: int
    # The moves from the start of the turn in which a person last decided.
    steps: Sequence[Step]
    # The legal moves, if a person is to move.
    options: Sequence[Option]
    # Whether a table of bots alone waits.
    paused: bool
    allowHints: bool
    allowUndo: bool
    canUndo: bool
    canRedo: bool
    canReview: bool
    # The games that this one replaced, the latest first. The request `back` returns to one.
    earlier: Sequence[Summary]
    # None while there is nothing to lose, and in a second try.
    memo: Memo | None
    # Each is said once: it stands until the page sends a move or `dismiss`.
    notices: Sequence[Notice]


class Problem(TypedDict):
    """Why a request failed, in a player's words and the table's language."""

    key: str
    text: str
    # A technical cause, perhaps in English, for small print.
    detail: str | None


class Reply(TypedDict):
    """Every request gets one, after any view that it caused."""

    # The request's `from` and `ticket`.
    to: str | None
    ticket: int | None
    # The table's revision, which the answer is true of.
    revision: int
    # The request named another revision, so nothing was done.
    stale: bool
    answer: object
    problem: Problem | None


class PastStep(Step):
    # The line of Python that makes the move.
    code: str


class History(TypedDict):
    steps: Sequence[PastStep]
    script: str


class Shared(TypedDict):
    code: str


class Download(TypedDict):
    name: str
    text: str
