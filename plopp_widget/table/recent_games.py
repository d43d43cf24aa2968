"""The two ways back to an earlier game: the table's own list, and the browser's autosave."""

import json
from dataclasses import replace

from ..engine.checks import integer, items
from ..engine.record import Record, checked_name, played
from ..formats import saved, share
from ..formats.notation import parse_move
from ..game import record_of
from ..locales import grouped, say
from ..puzzles.puzzle import Puzzle
from .seating import BotRegistry, SeatedGame, new_id

MAX_RECENT_GAMES = 20
AUTOSAVE_FORMAT = 1  # docs/protocol.md describes it


class RecentGames:
    """The games that were on a table before its current one.

    Without `allow_undo`, it also refuses to bring back an earlier state of a deal that has been
    played at the table, because that would be an undo by another route.
    """

    def __init__(self, allow_undo: bool) -> None:
        self.games: list[SeatedGame] = []  # the latest first
        self._allow_undo = allow_undo
        self._furthest: dict[object, Record] = {}  # by deal; it outlasts the entry in `games`

    def switch(self, old: SeatedGame, new: SeatedGame) -> None:
        """Add `old` to the list and remove `new`. If `new` is refused, the list stays as it is."""
        games = [each for each in self.games if each is not new]
        if self._should_list(old, new):
            games.insert(0, old)
        if not self._allow_undo:
            self._note_progress(old)
            self._refuse_earlier_state(new)
            if new.retry_of is None:  # drop the unfinished copies of this deal, which it replaces
                games = [each for each in games if each.game.over or _deal(each) != _deal(new)]
        for each in games:
            if each.id == new.id:  # `new` is an autosave of another state of the same game
                each.id = new_id()
        self.games = games[:MAX_RECENT_GAMES]

    def _should_list(self, old: SeatedGame, new: SeatedGame) -> bool:
        # A retry is dropped when the player goes back to its original, or retries another move.
        if old.retry_of is new.original:
            return False
        # A generated puzzle is dropped when the player moves on to another puzzle.
        if old.puzzle and old.puzzle.seed is not None and new.puzzle:
            return new.retry_of is old
        # An untouched game is dropped when the player goes back to a game in the list.
        return old.worth_saving or bool(old.game.steps) or new not in self.games

    def _note_progress(self, seated: SeatedGame) -> None:
        """Remember how far a person has played this deal, unless it has been finished before."""
        if seated.retry_of is None and seated.last_decision() is not None and not seated.bots_only:
            furthest = self._furthest.get(_deal(seated))
            if not (furthest and furthest.over):
                self._furthest[_deal(seated)] = record_of(seated.game)

    def _refuse_earlier_state(self, seated: SeatedGame) -> None:
        """Raise unless the game holds every move that has been made in its deal at this table.

        Once the deal has been played to the end, retries and other finished games are allowed too.
        """
        furthest, record = self._furthest.get(_deal(seated)), record_of(seated.game)
        if furthest is None or (furthest.over and (record.over or seated.retry_of)):
            return
        if record.setup != furthest.setup or record.steps[: len(furthest.steps)] != furthest.steps:
            raise ValueError(say("problem.played_before"))


def _deal(seated: SeatedGame) -> object:
    """A key that is equal for games with the same order of cards, and for equal puzzles."""
    setup = record_of(seated.game).setup
    return setup.start if seated.puzzle else setup.deal.cards


def to_autosave(seated: SeatedGame) -> str:
    """The text that a browser stores for a game.

    It is made after every move, so it lists the moves, which is quicker than making a share code.
    """
    record, puzzle = record_of(seated.game), seated.puzzle
    data = {
        "format": AUTOSAVE_FORMAT,
        "id": seated.id,
        "start": seated.start_code,
        "moves": [str(step.move) for step in record.steps],
        "names": record.names,
        "bots": seated.labels,
        "puzzle": [puzzle.seed, puzzle.difficulty] if puzzle and puzzle.difficulty else None,
    }
    return json.dumps(data, separators=(",", ":"))


def from_autosave(text: str, registry: BotRegistry) -> SeatedGame:
    """Read the text of `to_autosave`. Raises ValueError if it is damaged or of a newer format."""
    try:
        if len(text) > saved.MAX_BYTES:
            raise ValueError(say("files.too_large", most=grouped(saved.MAX_BYTES)))
        data = json.loads(text)
        if integer("format", data["format"], 1) > AUTOSAVE_FORMAT:
            raise ValueError(say("files.newer", given=data["format"], known=AUTOSAVE_FORMAT))
        record = share.decode(data["start"])
        for move in items("moves", data["moves"], 0, saved.MAX_MOVES):
            record = played(record, parse_move(move))
        names, labels = (
            tuple(map(checked_name, items(key, data[key], record.setup.players)))
            for key in ("names", "bots")
        )
        seated = registry.seat_record(replace(record, names=names), labels)
        seated.id = checked_name(data["id"]) or seated.id
        if data["puzzle"] and seated.puzzle == (generated := Puzzle.generate(*data["puzzle"])):
            seated.puzzle = generated  # it has the seed and difficulty that the next puzzle needs
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(say("problem.memo")) from error
    return seated
