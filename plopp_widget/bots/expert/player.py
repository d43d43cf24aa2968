"""The expert as a bot. Its methods import what needs NumPy, so that the plain bots do not."""

from dataclasses import dataclass
from os import PathLike

from ...engine.checks import integer
from ...engine.moves import Move
from ...formats import files
from ...game import Game
from ...locales import say
from ..basic import moves_to_choose
from .compatibility import warn_of_stand_in
from .weights import Knowledge

EFFORT = 80_000  # positions judged for a move
MAX_EFFORT = 10**8


@dataclass(frozen=True, repr=False)
class Expert:
    """A bot that plays by learnt weights: its own, or with no `knowledge` the built-in ones."""

    knowledge: Knowledge | None = None
    effort: int = EFFORT

    def __post_init__(self) -> None:
        object.__setattr__(self, "effort", checked_effort(self.effort))

    @property
    def __name__(self) -> str:
        name, usual = ("trained expert", 0) if self.knowledge else ("expert", EFFORT)
        return name if self.effort == usual else f"{name} at effort {self.effort}"

    def __call__(self, game: Game, rng: object = None, effort: int | None = None) -> Move:
        """Its move. It uses no random numbers."""
        from .choosing import chosen_move

        effort = self.effort if effort is None else checked_effort(effort)
        moves_to_choose(game)
        warn_of_stand_in(game, self)
        return chosen_move(game, self, effort)

    def save(self, path: str | PathLike[str]) -> None:
        """Write what it has learnt, for `load_expert`. If that fails, an older file stays whole."""
        from .storage import to_bytes

        if not self.knowledge:
            raise ValueError(say("expert.nothing_to_save"))
        files.write(path, to_bytes(self.knowledge))

    def __repr__(self) -> str:
        if not (known := self.knowledge):
            return f"<{self.__name__}>"
        variant = ", advanced" if known.advanced else ""
        return f"<{self.__name__} for {known.rules!r}{variant}, from {known.games:,} games>"


def load_expert(path: str | PathLike[str]) -> Expert:
    """The trained expert that `save` wrote. The file holds numbers only, and no code is run."""
    from .storage import read

    return Expert(read(path), effort=0)


def checked_effort(effort: int) -> int:
    return integer("effort", effort, 0, MAX_EFFORT)
