"""The expert as a bot. Modules that need NumPy are imported only when it moves, saves or loads."""

from dataclasses import dataclass
from numbers import Real
from os import PathLike
from typing import TYPE_CHECKING

from ...engine.bot_titles import skill_label
from ...engine.checks import integer, shown
from ...engine.moves import Move
from ...formats import files
from ...game import Game
from ...locales import say
from ..basic import moves_to_choose
from .compatibility import warn_of_stand_in, weights_for
from .weights import Weights

if TYPE_CHECKING:
    from .heuristic import Heuristic
    from .lookahead import Lookahead

EFFORT = 80_000  # the default: about how many positions are evaluated for one move
MAX_EFFORT = 10**8


@dataclass(frozen=True, repr=False)
class Expert:
    """The strongest bot, which searches with a value function that it learnt by self-play.

    ``get_bot("expert")`` gives the built-in expert, and ``train_expert`` and ``load_expert`` give
    one for other rules. An expert can be used wherever a bot can. It uses only what the players can
    see, and makes the same moves on any machine, with or without Numba.

    The built-in expert has learnt the standard game, and adapts to other cards, point cards, tokens
    and numbers of turns. With another ``width``, ``height``, ``min_size`` or ``token_awards``, or
    with a card larger than 4×4, it warns and plays by a much weaker rule of thumb. With another
    scoring or a house rule, it warns and judges positions as it would in the standard game.

    Attributes:
        learnt_weights: What a trained expert has learnt, or None for the built-in expert. Its
            contents are private, and may change in any release.
        effort: About how many positions it evaluates for one move. At 0 it still plans the whole
            turn, but looks no further and ignores its opponents. The built-in expert has 80,000
            and a trained one 0. ``get_bot(expert, effort=...)`` gives a copy with another effort.
        skill: From 0 for a beginner to 1, which is the default. Below 1, it overlooks moves and
            undervalues later points, and its effort is 0. ``get_bot(expert, skill=...)`` sets it.

    Example:
        >>> expert = get_bot("expert", effort=0)
        >>> expert
        <expert at effort 0>
        >>> game = Game(seed=7)
        >>> expert(game) in game.legal_moves()
        True
    """

    learnt_weights: Weights | None = None
    effort: int = EFFORT
    skill: float = 1.0

    def __post_init__(self) -> None:
        if isinstance(self.skill, bool) or not isinstance(self.skill, Real):
            raise TypeError(say("expert.bad_skill", value=shown(self.skill)))
        if not 0 <= self.skill <= 1:
            raise ValueError(say("expert.bad_skill", value=shown(self.skill)))
        object.__setattr__(self, "skill", round(float(self.skill), 2))
        object.__setattr__(self, "effort", self._checked_effort(self.effort))

    def _checked_effort(self, effort: int) -> int:
        if checked_effort(effort) and self.skill < 1:
            raise ValueError(say("expert.skill_and_effort", skill=self.skill, effort=effort))
        return checked_effort(effort)

    @property
    def __name__(self) -> str:
        name, default_effort = ("trained expert", 0) if self.learnt_weights else ("expert", EFFORT)
        if self.skill < 1:
            return skill_label(round(100 * self.skill), name)
        return name if self.effort == default_effort else f"{name} at effort {self.effort}"

    def __call__(self, game: Game, rng: object = None, effort: int | None = None) -> Move:
        """Choose a move for the current player, without playing it.

        Args:
            game: The game, which stays unchanged.
            rng: Ignored. Every bot is given a random generator, but the expert needs none.
            effort: The effort for this move, in place of the expert's own.

        Returns:
            A legal move.

        Raises:
            IllegalMove: If the game is over.
            ValueError: If this expert was trained for rules that do not fit the game.
        """
        effort = self.effort if effort is None else self._checked_effort(effort)
        moves_to_choose(game)  # raises if the game is over
        warn_of_stand_in(game, self)
        expect_search(game, self, effort)
        return planner_for(game, self, effort, self.skill).best_move()

    def save(self, path: str | PathLike[str]) -> None:
        """Write a trained expert to a file, for ``load_expert``. Effort and skill are not saved.

        Args:
            path: The file to write. If writing fails, an existing file is left unchanged.

        Raises:
            ValueError: If this is the built-in expert.
            OSError: If the file cannot be written.

        Example:
            >>> train_expert(Rules(height=5), games=2, progress=False).save("high.expert")
        """
        from .storage import to_bytes

        if not self.learnt_weights:
            raise ValueError(say("expert.nothing_to_save"))
        files.write(path, to_bytes(self.learnt_weights))

    def __repr__(self) -> str:
        if not (weights := self.learnt_weights):
            return f"<{self.__name__}>"
        variant = ", advanced" if weights.advanced else ""
        return f"<{self.__name__} for {weights.rules!r}{variant}, from {weights.games:,} games>"


def load_expert(path: str | PathLike[str]) -> Expert:
    """Read a trained expert from a file. The file holds only numbers, so loading runs no code.

    Args:
        path: A file that ``Expert.save`` wrote.

    Returns:
        The expert, at effort 0.

    Raises:
        ValueError: If the file is not an expert's, is damaged, has a format that this release
            does not know, or holds more than 40 MB, packed or unpacked.
        OSError: If the file cannot be read.

    Example:
        >>> train_expert(Rules(height=5), games=2, progress=False).save("high.expert")
        >>> load_expert("high.expert")
        <trained expert for Rules(height=5), from 2 games>
    """
    from .storage import read

    return Expert(read(path), effort=0)


def checked_effort(effort: int) -> int:
    return integer("effort", effort, 0, MAX_EFFORT)


def expect_search(game: Game, expert: object, effort: int | None, positions: int = 1) -> None:
    """Compile the search now, if that pays for this many positions of the game."""
    from .search import SEARCH, plain_seconds_for

    effort = EFFORT if effort is None else checked_effort(effort)
    if not SEARCH.is_compiled and weights_for(game, expert):
        SEARCH.expect(positions * plain_seconds_for(effort))


def planner_for(
    game: Game, expert: object, effort: int, skill: float = 1
) -> "Lookahead | Heuristic":
    """The search for this position if some weights fit the game, and else the rule of thumb."""
    from .heuristic import Heuristic
    from .lookahead import Lookahead

    weights = weights_for(game, expert)
    return Lookahead(game, weights, effort, skill) if weights else Heuristic(game, skill)
