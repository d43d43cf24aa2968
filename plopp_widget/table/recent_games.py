"""A table's own list of the games that it has shown."""

from ..engine.record import Record, Step
from ..game import record_of
from ..locales import Phrase, say
from .seating import SeatedGame

MAX_RECENT_GAMES = 20


class RecentGames:
    """The games that were on a table before its current one.

    It also refuses a game without undo that is an earlier state of a deal that has been played
    without undo at the table, because that would be an undo by another route.
    """

    def __init__(self, table_allows_undo: bool) -> None:
        self._table_allows_undo = table_allows_undo
        self.games: list[SeatedGame] = []  # the latest first
        self.latest_non_puzzle: SeatedGame | None = None  # it need not be in `games`
        self._furthest: dict[object, Record] = {}  # by deal; it outlasts the entry in `games`
        self._lines: list[tuple[Step, ...]] = []  # the moves of each game that `_furthest` has held

    def switch(self, old: SeatedGame, new: SeatedGame) -> tuple[Phrase, ...]:
        """Add `old` to the list, remove `new`, and return any notice about that.

        If `new` is refused, the list stays as it is.
        """
        old = old.outside_analysis  # an analysis is never listed, and changes nothing here
        if new.outside_analysis is old:
            return ()
        games = self.games
        if _should_list(old, new):
            games = [old, *(each for each in games if not _is_earlier_draft(each, old))]
        games = [each for each in games if each is not new and not _continues(new, each)]
        if not old.allow_undo:
            self._note_progress(old)
        diverges = self._is_diverging_reply(new)
        if not (new.allow_undo or diverges):
            self._refuse_earlier_state(new)
            if new.copy_of is None:  # drop the unfinished copies of this deal, which it replaces
                games = [g for g in games if g.allow_undo or g.game.over or _deal(g) != _deal(new)]
        needs_notice = diverges and new not in self.games
        self.games = games[:MAX_RECENT_GAMES]
        if not old.puzzle:
            self.latest_non_puzzle = old.original
        return (say("notice.differs"),) if needs_notice else ()

    def _is_diverging_reply(self, seated: SeatedGame) -> bool:
        """Whether a fair game among people has gone another way than at this table.

        That happens in play by link, if somebody also moves for the other player by mistake.
        """
        furthest, record = self._furthest.get(_deal(seated)), seated.labelled_record
        if not (self._table_allows_undo and furthest) or seated.allow_undo or seated.copy_of:
            return False
        is_same_game = (record.setup, record.bots) == (furthest.setup, furthest.bots)
        steps, count = record.steps, len(record.steps)
        differs = any(a != b for a, b in zip(steps, furthest.steps, strict=False))
        is_earlier = any(len(line) > count and line[:count] == steps for line in self._lines)
        return is_same_game and record.bots.count(None) > 1 and differs and not is_earlier

    def _note_progress(self, seated: SeatedGame) -> None:
        """Remember how far a person has played this deal, unless it has been finished before."""
        if seated.copy_of is None and seated.last_decision() is not None and not seated.bots_only:
            furthest = self._furthest.get(_deal(seated))
            if not (furthest and furthest.over):
                self._furthest[_deal(seated)] = seated.labelled_record
                self._lines.append(seated.game.steps)

    def _refuse_earlier_state(self, seated: SeatedGame) -> None:
        """Raise unless the game holds every move that has been made in its deal at this table.

        Once the deal has been played to the end, retries and other finished games are allowed too.
        """
        furthest, record = self._furthest.get(_deal(seated)), record_of(seated.game)
        if furthest is None or (furthest.over and (record.over or seated.copy_of)):
            return
        if record.setup != furthest.setup or record.steps[: len(furthest.steps)] != furthest.steps:
            raise ValueError(say("problem.played_before"))


def _deal(seated: SeatedGame) -> object:
    """A key that is equal for games with the same order of cards, and for equal puzzles."""
    setup = record_of(seated.game).setup
    return setup.start if seated.puzzle else setup.deal.cards


def _should_list(old: SeatedGame, new: SeatedGame) -> bool:
    # A retry is dropped when the player goes back to its original, or retries another move.
    if old.copy_of is new.original:
        return False
    if new.copy_of is old:
        return True
    # A generated puzzle is dropped when the player moves on to another puzzle.
    if old.generated_from and new.puzzle:
        return False
    return old.worth_saving or (old.bots_only and bool(old.game.steps))


def _is_earlier_draft(listed: SeatedGame, old: SeatedGame) -> bool:
    """Whether both are positions, or both puzzles, that were set up and never played."""
    records = record_of(listed.game), record_of(old.game)
    has_moves = any(record.steps or record.undone for record in records)
    return not has_moves and bool(listed.puzzle) == bool(old.puzzle)


def _continues(new: SeatedGame, listed: SeatedGame) -> bool:
    """Whether `new` is the listed game after further moves, as when a link comes back."""
    later, earlier = record_of(new.game), record_of(listed.game)
    steps = earlier.steps + earlier.undone
    return (
        not (new.copy_of or listed.copy_of)
        and (later.setup, later.names, new.labels) == (earlier.setup, earlier.names, listed.labels)
        and len(later.steps) > len(steps)
        and later.steps[: len(steps)] == steps
    )
