"""`league`: every bot plays every other with a time limit, and gets a rating."""

from __future__ import annotations

import os
import secrets
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from joblib import cpu_count, effective_n_jobs

from ..bots.expert.compatibility import StandInWarning
from ..bots.registry import Bot, Bots, bots_and_names
from ..engine.checks import integer, job_count
from ..engine.rng import MASK, SplitMix64, mix
from ..engine.rules import STANDARD, Rules
from ..formats import files
from ..game import Game
from ..interrupts import uninterrupted
from ..locales import decimal, default_language, grouped, say
from ..processes import clean_up_before_termination, time_limit
from ..progress import progress_bar
from .league_page import league_page
from .league_ranking import ranking
from .league_tables import faults_table, games_table, standings_table
from .referee.handed_bots import holds_hand_ins, pack_hand_ins
from .referee.packed_bots import MAX_BOTS, pack_folder, pack_functions, with_unique_names
from .referee.protocol import Job, Settings
from .referee.scheduler import Scheduler
from .runs import Default
from .stand_ins import marked

MAX_GAMES = 1_000_000
MAX_SECONDS_PER_MOVE = 3600
CLASS_GAMES = 2000  # by default, a class plays as many deals as fit into this many games
_TABLES = "standings", "games", "faults"
DEFAULT_DEALS = Default(10)


@dataclass(frozen=True, eq=False, repr=False)
class League:
    """The result of ``league``. Printing it shows the ranking and each bot's faults.

    The printed ranking, like the page, lists bots that finished no game apart, and does not count
    the games against them. The tables hold every bot and every game.

    The three tables are pandas DataFrames. A name that a spreadsheet would take for a formula, such
    as ``=1+1``, has an apostrophe in front of it in all of them. An expert that has not learnt the
    league's rules has ``(stand-in)`` after its name.

    Attributes:
        standings: A row for each bot, the best first. The columns are ``bot``, its ``rating`` on
            the Elo scale, the ends ``low`` and ``high`` of the rating's 95 % interval, the counts
            ``games``, ``won``, ``drawn``, ``lost`` and ``forfeits``, and its mean ``score`` in the
            games that were played to the end. The bots that have such a game average 1500.
        games: A row for each player of each game. The columns are ``game``, ``seed``, ``player``,
            ``bot``, ``opponent``, ``score``, ``won`` (true for both in a draw), ``forfeit`` and
            ``recipe``. ``replay(row)`` returns the game, which ends early if a bot forfeited.
        faults: A row for each game in which a bot failed, and for each bot that could not be loaded
            or was retired. The columns are ``bot``, ``kind``, ``error``, ``position``, ``game``,
            ``seed`` and ``recipe``. The kinds ``error``, ``exit``, ``illegal``, ``output``,
            ``timeout`` and ``crash`` cost one game. ``Game(row.position)`` is the position that the
            bot faced, and ``replay(row)`` is the same with the bots' names. The kinds ``import``
            and ``retired`` cost all remaining games, and have no position.
        seed: The seed that repeats this league.
        finished: False if an interrupt ended the league before all its games were played.

    Example:
        >>> bots = {"carla": "greedy", "dan": lambda game, rng: 1 / 0}
        >>> result = league(bots, deals=1, seconds_per_move=30)
        >>> result.standings[["bot", "won", "forfeits"]]
             bot  won  forfeits
        0  carla    2         0
        1    dan    0         2
        >>> result.faults.error[0]
        'ZeroDivisionError: division by zero ...'
    """

    standings: pd.DataFrame
    games: pd.DataFrame
    faults: pd.DataFrame
    seed: int
    finished: bool

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the tables as ``standings.csv``, ``games.csv`` and ``faults.csv``.

        Older files with these names are replaced, but only once all three new ones are on the disk.
        To keep names such as ``007`` or ``NA`` as they are, read a file with
        ``pd.read_csv(path, dtype={"bot": str, "opponent": str}, keep_default_na=False)``.

        Args:
            folder: The folder for the files. It is created if it does not exist.

        Raises:
            OSError: If ``folder`` is a file, or the files cannot be written.

        Example:
            >>> import os
            >>> league(["random", "greedy"], deals=1).save("results")
            >>> sorted(os.listdir("results"))
            ['faults.csv', 'games.csv', 'standings.csv']
        """
        check_save_folder(folder)
        path = files.as_path(folder)
        path.mkdir(parents=True, exist_ok=True)
        texts = {path / f"{name}.csv": getattr(self, name).to_csv(index=False) for name in _TABLES}
        # Excel reads a CSV file as UTF-8 only if it begins with a byte order mark.
        files.write_all({file: text.encode("utf-8-sig") for file, text in texts.items()})

    def save_page(self, path: str | os.PathLike[str]) -> None:
        """Write a page for a projector, which shows the ranking and plays the games back.

        It is one HTML file that needs no network and no Python, in the language of
        ``set_language``. It holds up to 2,000 games. If the league has more, the page says which.

        Args:
            path: The file to write or to replace.

        Raises:
            OSError: If the file cannot be written.

        Example:
            >>> league(["random", "greedy"], deals=1).save_page("league.html")
        """
        files.writable(path)
        page = league_page(self.standings, self.games, self.faults, self.finished)
        files.write(path, page.encode())

    def __repr__(self) -> str:
        ranked, games = ranking(self.standings, self.games)
        shown = ranked.round({"rating": 0, "low": 0, "high": 0, "score": 1})
        shown = shown.rename(columns=lambda column: say(f"league.column.{column}"))
        table = shown.to_string(index=False, na_rep="-", float_format=lambda x: decimal(x, "g"))
        lines = [table, ""] if len(ranked) else []
        lines.append(say("league.summary", n=len(ranked), games=len(games) // 2, seed=self.seed))
        if others := self.standings.bot.drop(ranked.index).tolist():
            lines.append(say("league.not_ranked", n=len(others), names=", ".join(others)))
        if len(self.faults):
            lines += ["", say("league.faults")]
        for (bot, _), faults in self.faults.groupby(["bot", "kind"], sort=False):
            first = faults.iloc[0]
            times = f"{say('league.times', n=len(faults))} " if len(faults) > 1 else ""
            lines.append(f"  {bot}: {times}{first.error}")
            if first.position:
                lines.append(f"    Game({first.position!r})")
        return "\n".join([*lines, "", say("league.no_sandbox")])


def league(
    bots_or_folder: str | os.PathLike[str] | Mapping[str, str | Bot] | Sequence[str | Bot],
    deals: int = DEFAULT_DEALS,
    seconds_per_move: float = 1,
    *,
    also: Bots = (),
    seed: int | None = None,
    n_jobs: int | None = -1,
    advanced: bool = False,
    rules: Rules = STANDARD,
    progress: bool = True,
) -> League:
    """Let every bot play every other, and rate them.

    The games run in other processes. A bot that raises an error, crashes or takes too long forfeits
    and is listed in ``League.faults``, and the others play on. After an interrupt, the finished
    games are returned with a warning.

    **This is no sandbox.** A bot can read and change your files, so run only bots that you trust.

    Args:
        bots_or_folder: From 2 to 100 bots, as a list, a dict by name, a folder or a zip file. A bot
            is the name of a built-in one or a function ``bot(game, rng)``, which may be a lambda or
            come from a notebook. In a folder of ``.py`` files, each defines ``bot`` and gives it
            its name. Files whose names begin with ``_`` or ``.`` are not entered, but bots can
            import them. A zip file, or a folder of notebooks, is read as what a class has handed
            in: each student's ``bot`` plays under the student's name, and only the code that it
            needs is run. A student without a usable bot is listed in ``League.faults``.
        deals: Each pair of bots plays this many deals, and each deal once from either seat. A
            league has at most a million games. If you give no number, a class of more than 14
            plays fewer than 10 deals: as many as fit into 2,000 games, and at least one.
        seconds_per_move: The time limit for a move, at most 3600. It is wall-clock time, so allow
            more on a busy computer. Importing a library and compiling do not count, for up to two
            minutes. Loading a bot may take ten times the limit, and at least 5 seconds.
        also: Further bots, such as ``"greedy"`` as a yardstick for a class: one, a list, or a dict
            by name.
        seed: Decides the deals. By default a new one is drawn, so that nobody can tune a bot to the
            deals, and ``League.seed`` keeps it. One seed gives one result on any number of cores,
            unless a bot runs out of time, crashes or remembers earlier games.
        n_jobs: How many cores to use. -1 means all of them, and -2 all but one.
        advanced: Whether to play the advanced game.
        rules: The rules of all games.
        progress: Whether to show a progress bar if the league takes long.

    Returns:
        The standings, the games and the faults.

    Raises:
        ValueError: If there are too few or too many bots or games, a built-in bot's name is
            unknown, a number is out of range, or a zip file is damaged or too large.
        TypeError: If an argument has the wrong type.
        OSError: If the folder or zip file does not exist, or no process can be started.
        ImportError: In a browser, whose Python cannot run a league.

    Example:
        >>> bots = {"carla": lambda game, rng: game.legal_moves()[0], "greedy": "greedy"}
        >>> result = league(bots, deals=2, seconds_per_move=30, seed=0)
        >>> result.standings.bot.tolist()
        ['greedy', 'carla']
        >>> replay(result.games.iloc[0]).names
        ('carla', 'greedy')
    """
    if sys.platform == "emscripten":
        raise OSError(say("league.no_processes"))
    is_default = deals is DEFAULT_DEALS
    deals = integer("deals", deals, 1, MAX_GAMES // 2)
    seed = secrets.randbits(32) if seed is None else integer("seed", seed, 0, MASK)
    seconds = time_limit("seconds_per_move", seconds_per_move, MAX_SECONDS_PER_MOVE)
    # With more workers than cores, bots would run out of time while they wait for a core.
    workers = min(effective_n_jobs(job_count(n_jobs)), cpu_count())
    checked = Game(2, seed=0, advanced=advanced, rules=rules)  # raises if either is not valid
    functions, names = bots_and_names(also, 0, MAX_BOTS - 1)
    others, folder = pack_functions(names, functions), None
    with clean_up_before_termination(), ExitStack() as stack:
        if not isinstance(bots_or_folder, str | os.PathLike):
            limits = 1 if others else 2, MAX_BOTS - len(others)
            functions, names = bots_and_names(bots_or_folder, *limits)
            bots = pack_functions(names, functions)
        elif holds_hand_ins(path := files.as_path(bots_or_folder)):
            copies = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
            bots = pack_hand_ins(path, len(others), Path(copies))
            if is_default:
                deals = _deals_for_a_class(len(bots) + len(others))
        else:
            bots, folder = pack_folder(path, len(others)), str(path.resolve())
        bots = with_unique_names(bots + others)
        games = len(bots) * (len(bots) - 1) * deals
        if games > MAX_GAMES:
            raise ValueError(
                say("league.too_many_games", most=grouped(MAX_GAMES), games=grouped(games))
            )
        language, unit = default_language(), f" {say('league.column.games')}"
        settings = Settings(bots, folder, checked.advanced, checked.rules, seconds, language)
        scheduler = Scheduler(settings, workers)
        with suppress(KeyboardInterrupt), progress_bar(games, unit, progress) as show_progress:
            scheduler.run(_round_robin(len(bots), deals, seed), show_progress)
    results = sorted(scheduler.results, key=lambda result: result.job.game_number)
    if len(results) < games:
        warnings.warn(say("league.interrupted", done=len(results), games=games), stacklevel=2)
    for notice in sorted(scheduler.notices):
        warnings.warn(notice, stacklevel=2)
    for notice in dict.fromkeys(scheduler.stand_ins.values()):
        warnings.warn(StandInWarning(notice), stacklevel=2)
    names = marked([bot.name for bot in bots], scheduler.stand_ins)
    # Building the tables takes a moment. A second interrupt must not lose the finished games.
    with suppress(KeyboardInterrupt), uninterrupted():
        outcome = League(
            standings_table(names, results),
            games_table(settings, names, results),
            faults_table(settings, names, results, scheduler.excluded),
            seed,
            finished=len(results) == games,
        )
    return outcome


def check_save_folder(folder: str | os.PathLike[str]) -> None:
    """Raise an OSError if `League.save` could not write to `folder`. Nothing is created."""
    path = files.as_path(folder)
    existing = next((each for each in (path, *path.parents) if os.path.lexists(each)), path)
    if not existing.is_dir():
        raise NotADirectoryError(say("league.cannot_save", folder=str(path), file=str(existing)))
    files.check_folder_permission(existing)
    for name in _TABLES:
        files.writable(path / f"{name}.csv")


def page_file(source: Path, wanted: Path | None) -> Path | None:
    """Where `plopp league` writes its page. Raise an OSError now if that would fail.

    Unless a file is `wanted`, only a class gets a page, in a new file beside `source`.
    """
    if wanted is None:
        if not holds_hand_ins(source):
            return None
        source = Path(os.path.abspath(source))
        if not os.access(source.parent, os.W_OK):
            raise PermissionError(say("league.page_elsewhere", folder=str(source.parent)))
        stem = say("league.page_file", name=source.name if source.is_dir() else source.stem)
        wanted = Path(files.first_free_name(str(source.parent / stem), ".html", os.path.lexists))
    elif wanted.suffix.lower() not in (".html", ".htm"):
        raise ValueError(say("league.page_ending", file=str(wanted)))
    if not files.writable(wanted).parent.is_dir():
        raise FileNotFoundError(say("league.no_folder", folder=str(wanted.parent)))
    return wanted


def _deals_for_a_class(bot_count: int) -> int:
    return max(1, min(CLASS_GAMES // (bot_count * (bot_count - 1)), int(DEFAULT_DEALS)))


def _round_robin(bot_count: int, deals: int, seed: int) -> Iterator[Job]:
    """All games, in rounds of one deal for each pair, so that an interrupt favours no pair.

    Each pair has deals of its own. With shared deals, all of a bot's results would depend on its
    luck in the same few deals.
    """
    rng = SplitMix64(mix(seed))
    pairs = combinations(range(bot_count), 2)
    for number, (_, pair) in enumerate(product(range(deals), pairs)):
        deal_seed = rng.next() >> 15  # 49 bits fit into the 15 digits that a spreadsheet keeps
        yield Job(pair, deal_seed, 2 * number)
        yield Job(pair[::-1], deal_seed, 2 * number + 1)
