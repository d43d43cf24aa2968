"""The games that have left a table, and which games may come to it."""

from ..engine.record import Record
from ..game import record_of
from ..locales import say
from .sitting import Sitting, fresh_id

MAX_KEPT = 20


class Shelf:
    """Without `allow_undo`, a deal that was played here cannot come back at an earlier move."""

    def __init__(self, allow_undo: bool) -> None:
        self.sittings: list[Sitting] = []  # the latest first
        self._allow_undo = allow_undo
        self._furthest: dict[object, Record] = {}  # by deal, also of games that fell off the shelf

    def swap(self, leaving: Sitting, coming: Sitting) -> None:
        """Put one away and take the other out. If that is refused, nothing changes."""
        kept = [each for each in self.sittings if each is not coming]
        if _is_missed(leaving, coming, returning=coming in self.sittings):
            kept.insert(0, leaving)
        if not self._allow_undo:
            self._check(leaving, coming)
            if coming.retry is None:  # it stands for every earlier state of its deal
                kept = [each for each in kept if each.game.over or _deal(each) != _deal(coming)]
        for each in kept:
            if each.id == coming.id:  # a browser held another state of this game
                each.id = fresh_id()
        self.sittings = kept[:MAX_KEPT]

    def _check(self, leaving: Sitting, coming: Sitting) -> None:
        if leaving.retry is None and leaving.last_decision() is not None and not leaving.bots_alone:
            played = self._furthest.get(_deal(leaving))
            if not (played and played.over):
                self._furthest[_deal(leaving)] = record_of(leaving.game)
        played, wanted = self._furthest.get(_deal(coming)), record_of(coming.game)
        if played is None or (played.over and (wanted.over or coming.retry is not None)):
            return
        if wanted.setup != played.setup or wanted.steps[: len(played.steps)] != played.steps:
            raise ValueError(say("problem.played_before"))


def _is_missed(leaving: Sitting, coming: Sitting, returning: bool) -> bool:
    """A way back is left, but not from a glance at a game, a second try or a row of puzzles."""
    if leaving.origin and leaving.origin in (coming, coming.origin):
        return False
    if leaving.puzzle and leaving.puzzle.seed is not None and coming.puzzle:
        return coming.origin is leaving
    return leaving.worth_keeping or bool(leaving.game.steps) or not returning


def _deal(sitting: Sitting) -> object:
    """What makes two games the same test of skill. A puzzle's piles play no part."""
    setup = record_of(sitting.game).setup
    return setup.start if sitting.puzzle else setup.deal.cards
