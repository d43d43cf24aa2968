"""The JSON messages between a table and its page. docs/protocol.md explains how they are used.

scripts/view_types.py generates js/state/view.ts from these types. It copies each class's docstring
and each comment above a field, so run it after any change here.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from ..engine.colors import Color
from ..engine.events import Event, PopWanted, TakeWanted
from ..engine.moves import Cell


def to_json(message: object) -> str:
    """Encode a message. A dataclass, such as an event, gets its class name as the field `type`."""

    def as_dict(instance: Any) -> object:
        fields = {name: getattr(instance, name) for name in instance.__match_args__}
        return {"type": type(instance).__name__, **fields}

    return json.dumps(message, default=as_dict, separators=(",", ":"), check_circular=False)


# Moves and positions


class MoveData(TypedDict):
    """A move, written as in a saved game. To play a move, send back the `move` of an option."""

    move: Literal["drop", "redeem", "pop", "take", "tip"]
    card: NotRequired[int]
    rotation: NotRequired[int]
    column: NotRequired[int]
    color: NotRequired[Color]
    cell: NotRequired[Cell]


class SeatData(TypedDict):
    """One player's runway, tokens and score."""

    rows: Sequence[str]
    tokens: Sequence[Color]
    stars: int
    # The parts of the score: point cards, leftovers and stars.
    parts: tuple[int, int, int]
    score: int


class Frame(TypedDict):
    """Everything that the players can see between two moves."""

    turn: int
    current: int
    over: bool
    # For each slot, the rows of its card in all four rotations. Null for an empty slot.
    cards: Sequence[Sequence[Sequence[str]] | None]
    # Each point card's value and tier, by column and then by colour.
    board: Sequence[Sequence[tuple[int, str]]]
    seats: Sequence[SeatData]
    soloDone: int
    # The choice that the current player has to make, if there is one.
    wanted: PopWanted | TakeWanted | None


class Option(TypedDict):
    """A move and its events. A move not yet made has only the events that a player can foresee."""

    move: MoveData
    # The runway's columns that the card or token covers, from 0. Empty for other moves.
    columns: Sequence[int]
    events: Sequence[Event]
    # The sum of the point cards in `events`.
    points: int


class StepData(Option):
    """A move that was made. The frame after it is the next step's `before`, or the view's frame."""

    number: int
    before: Frame
    # The mover's score to show after each event. The last one is the true score after the move.
    scores: Sequence[int]


# The view


class Player(TypedDict):
    """Who plays a seat."""

    name: str | None
    # The name of the bot that sits here, or that sat here when a saved game was played.
    label: str | None
    # Whether a bot plays this seat now.
    bot: bool


# The fields of `Rules` that differ from the standard. One that is no number has the value 1.
ChangedRules = Mapping[str, int]


class HouseRules(TypedDict):
    """The rules that the form for a new game can change."""

    diagonals: bool
    pop_together: bool
    face_up: int


class LastGame(TypedDict):
    """What the form for a new game starts with: the latest real game that is no puzzle."""

    seats: Sequence[Player]
    fair: bool
    # The rules that a new game can be based on, the default first.
    ruleChoices: Sequence[ChangedRules]


class Solo(TypedDict):
    """The goal of a solo game."""

    level: str
    target: int
    order: Sequence[Color]


class PuzzleState(TypedDict):
    goal: int | Literal["clear"]
    # The difficulty of a generated puzzle. Null for a puzzle that somebody built.
    level: str | None
    solved: bool


class Summary(TypedDict):
    """What a list of games shows about one game."""

    # Identifies one table's copy of a game. Moves, undo and `back` keep it, and `resume` does not.
    id: str
    kind: Literal["game", "puzzle", "retry"]
    seats: Sequence[Player]
    scores: Sequence[int]
    turn: int
    turns: int
    # How many moves have been made.
    count: int
    over: bool
    # As in `View`. A game that an earlier release has stored lacks it.
    rules: NotRequired[ChangedRules]


class Autosave(Summary):
    """An autosave. The browser stores it under `id`, and any table can resume the game from it."""

    # The text to send with the request `resume`.
    text: str
    # Whether a person has made one of the moves on a page, and not by a script, file or code.
    played: bool
    # Whether that is true of the latest move in a person's seat.
    playedLast: bool


WinOrLoss = Literal["won", "drawn", "lost"]


class BotResult(TypedDict):
    """How a person's game against one bot has ended."""

    # Identifies the game, also after `resume`.
    game: str
    bot: str
    outcome: WinOrLoss


class Notice(TypedDict):
    """A message for the player, in the table's language."""

    key: str
    text: str


class RoomSeat(TypedDict):
    """A page's place at a table in a room."""

    # The table's number in the room. Each request must name it.
    table: int
    # The seat of the page's guest. Null for the host, who only watches.
    seat: int | None
    # Whether the game may be saved, which gives its deal away.
    canSave: bool


class View(TypedDict):
    """Everything that a page draws."""

    # Rises with every change of the game. A request names the revision that its sender saw.
    revision: int
    # Rises when moves are taken back or the game is replaced. The page then animates nothing.
    epoch: int
    # As in `Summary`.
    id: str
    language: str
    # The code and the native name of each language.
    languages: Sequence[tuple[str, str]]
    seats: Sequence[Player]
    # The labels of the bots that can play in a new game, besides the levels.
    bots: Sequence[str]
    # The labels of the levels, the weakest first.
    levels: Sequence[str]
    # The labels of the seated bots that have not learnt the game's rules.
    standIns: Sequence[str]
    # The seed is text, because it can be too large for a JavaScript number.
    seed: str | None
    # The rules that differ from the standard, by name. A rule that is no number has the value 1.
    rules: ChangedRules
    turns: int
    minSize: int
    awards: Sequence[int]
    divisor: int
    starPoints: int
    advanced: bool
    solo: Solo | None
    puzzle: PuzzleState | None
    # In a retry, the number of the move that is being tried again.
    retry: int | None
    # Whether this is an analysis: a copy of a game, in which a person moves for every seat.
    analysis: bool
    frame: Frame
    winners: Sequence[int]
    # What a finished game adds to the browser's record. Empty if the game does not count.
    botResults: Sequence[BotResult]
    # How many moves have been made.
    count: int
    # The moves to animate: those since the start of the turn in which a person last moved.
    steps: Sequence[StepData]
    # The legal moves, if a person is to move.
    options: Sequence[Option]
    # Whether a game in which only bots play is paused.
    paused: bool
    allowHints: bool
    allowUndo: bool
    lastGame: LastGame
    # Whether the table itself forbids both hints and undo, in every game.
    alwaysFair: bool
    canUndo: bool
    canRedo: bool
    canReview: bool
    # The games that were on the table before, the latest first. `back` returns to one of them.
    earlier: Sequence[Summary]
    # The autosave. Null in a retry or an analysis, and until a person has moved or has set up the
    # position.
    memo: Autosave | None
    # Messages for the player. They stay until the page sends a move or `dismiss`.
    notices: Sequence[Notice]
    # Only in a room. The page then moves for one seat at most, and cannot change the game.
    room: NotRequired[RoomSeat]


# Replies


class Problem(TypedDict):
    """Why a request failed, in a player's words and in the table's language."""

    key: str
    text: str
    # The technical cause, to be shown in small print. It may be in English.
    detail: str | None


class Reply(TypedDict):
    """The reply to a request. It is sent after any views that the request caused."""

    # The request's `from`.
    to: str | None
    # The request's `ticket`.
    ticket: int | None
    # The table's revision after the request. The answer refers to this revision.
    revision: int
    # Whether the request was ignored, because it named another revision than the table's.
    stale: bool
    answer: object
    problem: Problem | None


class PastStep(StepData):
    """A move in the history."""

    # The line of Python that makes the move.
    code: str


class History(TypedDict):
    steps: Sequence[PastStep]
    # A Python program that replays the game.
    script: str


class Shared(TypedDict):
    """A game's share code, with its seats."""

    code: str


class Download(TypedDict):
    """A file for the browser to save."""

    name: str
    text: str


# The coach


class Slide(TypedDict):
    """The mover's runway at one point in a turn. It reveals no card or token drawn in that turn."""

    rows: Sequence[str]
    # The marbles that are about to fall or to pop. Null at the end of the turn.
    option: Option | None
    text: str


class Hint(TypedDict):
    # The first sentence, which says why.
    point: str
    # The rest of the hint. It may be empty.
    text: str
    # The move to mark on the runway.
    move: MoveData | None
    # The card or token to select. A puzzle's first hint names it, but no rotation or column.
    hold: MoveData | None
    slides: Sequence[Slide]
    # Whether the hint comes from a shortened search, so that `improve` may find a better one.
    mayImprove: bool


class Improvement(TypedDict):
    # Whether the expert's search is still being compiled. If so, the page asks again later.
    waiting: bool
    # A clearly better hint, or null if there is none.
    hint: Hint | None


class ReviewRow(TypedDict):
    """One move of a review. The numbers are those of Python's `review`."""

    number: int
    turn: int
    expected: float
    loss: float
    luck: float
    # Whether the loss is large enough to point out.
    costly: bool


class Review(TypedDict):
    # The fraction of the moves that has been analysed, from 0 to 1.
    done: float
    # Null until all moves have been analysed. The page asks again until then.
    moves: Sequence[ReviewRow] | None
    # Whether the expert's search was shortened, because it is not compiled, or not yet.
    shortened: bool
    # Whether the expert has not learnt the game's rules.
    standIn: bool


class Side(TypedDict):
    """One way to finish a turn, with the coach's comment."""

    # The first sentence, which says what is good or bad about it.
    point: str
    # The rest of the comment. It may be empty.
    text: str
    slides: Sequence[Slide]


class Comparison(TypedDict):
    """The rest of a turn as it was played, and as the expert would have played it."""

    played: Side
    better: Side


class BestTurn(TypedDict):
    """One way to finish the turn, with the final score that the mover can then expect."""

    expected: float
    # The turn's first move, and its name.
    move: MoveData
    text: str
    # What the whole turn scores. A point card that is not drawn yet counts with its lowest value.
    points: int
    slides: Sequence[Slide]


class BestTurns(TypedDict):
    # The best first.
    turns: Sequence[BestTurn]
    # What the move before this position has cost: 0 if too little to point out. Null at the start.
    lastLoss: float | None
    # As in `Review`.
    shortened: bool
    # Whether the search is being compiled, so that a later answer will be better.
    compiling: bool


# The position editor


class DraftSeat(TypedDict):
    """One seat of a draft. A count is the text that was typed, and an empty one means 0."""

    rows: Sequence[str]
    # The count of tokens of each colour.
    tokens: list[str]
    points: str
    stars: str
    # The person's name. It is not used while a bot has the seat.
    name: str
    # The label of the bot that sits here, or null for a person.
    bot: str | None


class Draft(TypedDict):
    """A position as the editor holds it. It may be impossible under the rules."""

    players: int
    # Always four. Those beyond `players` are kept, in case that number rises again.
    seats: list[DraftSeat]
    # For each slot, the rows of a square that holds its card. An empty slot is all gaps.
    cards: list[list[str]]
    # Each point card's value and tier, by colour and then by column. A value may be typed text.
    board: list[list[tuple[int | str, str]]]
    current: int
    turn: int
    # Null for the usual length, which the kit gives for each number of players.
    turns: int | None
    advanced: bool
    solo: str | None
    soloOrder: Sequence[Color]
    soloDone: int
    # The cards that have been played, as indices into the kit's `deck`.
    playedCards: list[int]
    # The count of spent tokens of each colour, as it was typed.
    spentTokens: list[str]
    # For each stack of point cards, the values that had been drawn on the table.
    gonePoints: Sequence[Sequence[int]]
    # The goal, in case the position is made into a puzzle.
    goal: int | str


class Kit(TypedDict):
    """The pieces and limits that the rules give the editor."""

    # A checksum of the rules but for the point cards. A stored draft opens where it is the same.
    rules: str
    # The checksum of all the rules, under which earlier releases have stored their drafts.
    allRules: str
    # The runway at the start of a game.
    freshRows: Sequence[str]
    deck: list[Sequence[str]]
    faceUp: int
    # The length of a game for each number of players.
    turns: Sequence[int]
    minSize: int


DraftOrigin = Literal["now", "over", "choice", "puzzle", "start"]


class TableDraft(TypedDict):
    """The position on the table as a draft."""

    draft: Draft
    # Unless it is "now", why the draft differs from the table: the game is "over", a "choice" is
    # open, moves were made in a "puzzle", or the game has had no move since such a "start".
    origin: DraftOrigin
    kit: Kit


class DraftReport(TypedDict):
    """What the editor says about a draft, in the table's language."""

    # Why no game can start from the draft, or null.
    problem: str | None
    # What the game would leave out, and what is odd about it. Empty if there is a problem.
    remarks: list[str]
    # How many cards each stack of point cards has left. Empty if the point board is impossible.
    stacks: list[int]
