"""Leagues for tests of the page, played in this process."""

from plopp_widget import League, Rules
from plopp_widget.engine.rng import SplitMix64
from plopp_widget.experiments.league_tables import faults_table, games_table, standings_table
from plopp_widget.experiments.leagues import _round_robin
from plopp_widget.experiments.referee.packed_bots import PackedBot
from plopp_widget.experiments.referee.protocol import Settings
from plopp_widget.experiments.referee.scheduler import Exclusion, GameResult
from plopp_widget.experiments.referee.worker_process import Report


def random_league(names, deals=1, turns=1, broken=None, advanced=False, **rules):
    """The bots move at random. `broken` has an error for each name whose bot cannot be loaded."""
    names, rng, results = [*names, *(broken or {})], SplitMix64(0), []
    excluded = {names.index(name): Exclusion("import", broken[name]) for name in broken or {}}
    rules = Rules(turns=(turns,) * 4, **rules)
    settings = Settings(list(map(PackedBot, names)), None, advanced, rules, 1, "en")
    for job in _round_robin(len(names), deals, 0):
        forfeits, report = tuple(bot in excluded for bot in job.bots), Report()
        if not any(forfeits):
            game, moves = settings.make_game(job.seed), []
            while legal := game.legal_moves():
                moves.append(rng.integers(len(legal)))
                game.play(legal[moves[-1]])
            report = Report(moves, game.scores)
        results.append(GameResult(job, report, forfeits))
    tables = games_table(settings, names, results), faults_table(settings, names, results, excluded)
    return League(standings_table(names, results), *tables, seed=0, finished=True)
