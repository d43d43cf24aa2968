import contextlib
import functools
import importlib.util
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from pandas.testing import assert_frame_equal

from plopp_widget import Game, PloppWidget, Rules, league, replay, set_language, value_bot
from plopp_widget.experiments import leagues
from plopp_widget.experiments.referee import processes, protocol

SHORT = Rules(turns=(3, 3, 3, 3))
PLENTY = 60  # seconds for a move, so that a busy machine times nobody out
FIRST = "def bot(game, rng):\n    return game.legal_moves()[0]\n"


def in_turn_2(*lines):
    body = "".join(f"        {line}\n" for line in lines)
    return (
        "import os, re, subprocess, sys, time\n"
        f"def bot(game, rng):\n    if game.turn == 2:\n{body}    return game.legal_moves()[0]\n"
    )


def folder_of(path, files):
    for name, text in files.items():
        (path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


SOUND = {
    "plain.py": FIRST,
    "Jörg (2) final.v2.PY": b"\xef\xbb\xbf" + FIRST.replace("\n", "\r\n").encode(),
    "powershell.py": f"# Grüße\n{FIRST}".encode("utf-16"),
    "notepad.py": f"# Grüße\n{FIRST}".encode("cp1252"),
    "random.py": "import random\ndef bot(game, rng):\n    return random.choice(game.legal_moves())",
    "=1+1.py": "from _helper import bot\nif __name__ == '__main__':\n    input()",
    "007.py": "from plopp_widget import get_bot\nbot = get_bot('greedy')",
    "chatty.py": in_turn_2("print('ü' * 999)", "os.write(1, b'plopp:x\\n')", "sys.stdout.close()"),
    "vandal.py": in_turn_2("game.undo()", "game.redo()", "os.chdir('..')"),
    "weights.py": f"import dataclasses\n@dataclasses.dataclass\nclass W:\n    w: 'int'\n{FIRST}"
    + "open('_helper.py').close()",
}
BROKEN = {  # a file, its fault's kind, and part of the error
    "syntax": ("def bot(game, rng)\n", "import", "SyntaxError: expected ':' (syntax.py, line 1)"),
    "needs": ("import no_such_library", "import", "No module named 'no_such_library'"),
    "empty": ("", "import", "does not define bot(game, rng)"),
    "number": ("bot = 3", "import", "not 3"),
    "leaves": ("import os\nos._exit(4)", "import", "exit code 4"),
    "raises": (
        in_turn_2("1 / 0"),
        "error",
        "ZeroDivisionError: division by zero (raises.py, line 4)",
    ),
    "asks": (in_turn_2("input('Your move? ')"), "error", "EOFError"),
    "interrupts": (in_turn_2("raise KeyboardInterrupt"), "error", "KeyboardInterrupt"),
    "recurses": (in_turn_2("bot(game, rng)"), "error", "RecursionError"),
    "exits": (in_turn_2("sys.exit('bye')"), "exit", "SystemExit: bye"),
    "dies": (in_turn_2("os._exit(3)"), "crash", "exit code 3"),
    "cheats": (in_turn_2("return game.moves[0].__class__(9, 0, 0)"), "illegal", "not 9"),
    "forgets": (in_turn_2("return"), "illegal", "not None"),
    "floods": (in_turn_2("while True: print('spam')"), "output", "more than 100 KB"),
}


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    files = SOUND | {f"{name}.py": text for name, (text, _, _) in BROKEN.items()}
    extras = {"_helper.py": FIRST, "._plain.py": b"\0\5", "late.py.txt": FIRST, "notes.txt": ""}
    folder = folder_of(tmp_path_factory.mktemp("class"), files | extras)
    with pytest.warns(UserWarning, match=r"directly in the folder: late\.py\.txt$") as notices:
        result = league(folder, 1, PLENTY, seed=1, rules=SHORT)
    assert notices[0].filename == __file__
    return result


def test_files_as_people_save_and_name_them_all_play(classroom):
    sound = classroom.standings.query("forfeits == 0")
    assert set(sound.bot) == {Path(name).stem.replace("=", "'=") for name in SOUND}
    assert set(classroom.faults.bot) == set(BROKEN)
    assert set(classroom.standings.games) == {2 * (len(SOUND) + len(BROKEN) - 1)}
    assert classroom.finished


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_bot_forfeits_and_is_named_with_its_error_and_position(classroom, name):
    _, kind, error = BROKEN[name]
    fault = classroom.faults.query("bot == @name").iloc[0]
    assert fault.kind == kind
    assert error in fault.error
    assert f"{name}:" in str(classroom)
    assert not classroom.games.query("bot == @name and opponent == 'plain'").won.any()
    assert classroom.games.query("bot == 'plain' and opponent == @name").won.all()
    if kind != "import":
        game = replay(fault)
        assert (game, game.turn, game.names[game.current]) == (Game(fault.position), 2, name)


def test_a_bot_that_keeps_crashing_is_retired_but_one_that_raises_is_not(classroom):
    assert classroom.faults.query("kind == 'retired'").bot.tolist() == ["dies"]
    assert len(classroom.faults.query("bot == 'dies'")) <= 5
    assert len(classroom.faults.query("bot == 'raises'")) >= 2 * len(SOUND)


def test_the_standings_add_up_and_are_finite(classroom):
    table = classroom.standings
    assert (table.won + table.drawn + table.lost).equals(table.games)
    assert ((table.low < table.rating) & (table.rating < table.high)).all()
    assert np.isfinite(table[["low", "high"]]).all(axis=None)
    assert table.rating.is_monotonic_decreasing
    assert table.query("forfeits == 0").rating.mean() == pytest.approx(1500, abs=0.1)
    assert "no sandbox" in str(classroom)


def test_the_tables_go_to_files_and_their_games_open_under_the_right_names(classroom, tmp_path):
    classroom.save(tmp_path / "out")
    for name in "standings", "games", "faults":
        table = getattr(classroom, name)
        table.to_parquet(tmp_path / name)
        assert_frame_equal(pd.read_parquet(tmp_path / name), table)
        cells = pd.read_csv(tmp_path / "out" / f"{name}.csv", dtype=str).stack().dropna()
        assert not cells.str.startswith(("=", "+", "@")).any()
    games = pd.read_csv(tmp_path / "out" / "games.csv")
    rows = games[games.recipe.str.contains('["=1+1", "007"]', regex=False)]
    game = replay(rows)
    assert (game.over, game.scores) == (True, tuple(rows.score))
    assert PloppWidget(game).game.names == ("=1+1", "007")
    for _, row in games.iloc[::37].iterrows():
        assert replay(row).scores[row.player] == row.score


def test_bots_that_never_return_are_stopped_with_all_that_they_started(tmp_path, monkeypatch):
    monkeypatch.setattr(protocol.Brief, "seconds_to_load", 2)
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(200)']).pid"
    files = {
        "loops.py": in_turn_2(f"open(str({child}) + '.pid', 'w').close()", "while True: pass"),
        "in_c.py": in_turn_2("sum(range(10**15))"),
        "at_import.py": "import _endless",
        "_endless.py": "while True: pass",
        "sound.py": FIRST,
    }
    result = league(folder_of(tmp_path, files), 1, 1, rules=SHORT)
    faults = result.faults.drop_duplicates("bot").set_index("bot")
    assert faults.kind.to_dict() == {"at_import": "import", "in_c": "timeout", "loops": "timeout"}
    assert faults.error["in_c"] == "It took more than 1 s for a move."
    assert Game(faults.position["in_c"]).turn == 2
    assert tuple(result.standings.loc[0, ["bot", "won"]]) == ("sound", 6)
    children = [int(path.stem) for path in tmp_path.glob("*.pid")]
    assert children
    wait_until(lambda: all(map(is_gone, children)))


def test_importing_a_library_is_not_on_a_bots_clock(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(folder_of(tmp_path, {"heavy.py": "import time\ntime.sleep(2)"}))

    def patient(game, rng):
        import heavy  # noqa: F401

        return game.legal_moves()[0]

    assert league([patient, "random"], 1, 1, n_jobs=1, rules=SHORT).faults.empty


@pytest.mark.extended
def test_compiling_is_not_on_a_bots_clock(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    bots = {"value": value_bot(lambda after: after.points), "random": "random"}
    assert league(bots, 1, 1, n_jobs=1).faults.empty


def test_a_dict_takes_any_function_and_a_seed_gives_one_result_on_any_number_of_cores(tmp_path):
    notebook = {"__name__": "__main__"}
    exec("import random\ndef bot(game, rng): return random.choice(game.legal_moves())", notebook)
    folder_of(tmp_path, {"by_path.py": FIRST})
    spec = importlib.util.spec_from_file_location("by_path", tmp_path / "by_path.py")
    by_path = sys.modules["by_path"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(by_path)
    lock = threading.Lock()
    bots = {
        "notebook": notebook["bot"],
        "lambda": lambda game, rng: game.legal_moves()[-1],
        "partial": functools.partial(lambda n, game, rng: game.legal_moves()[n], 0),
        "by path": by_path.bot,
        "locked": lambda game, rng: lock,
        "built in": "greedy",
    }
    first = league(bots, 2, PLENTY, advanced=True)
    again = league(bots, 2, PLENTY, advanced=True, seed=first.seed, n_jobs=1)
    del sys.modules["by_path"]
    assert_frame_equal(first.games, again.games)
    assert_frame_equal(first.standings, again.standings)
    assert first.faults.bot.tolist() == ["locked"]
    assert "cannot be sent to another process" in first.faults.error[0]
    assert replay(first.games.iloc[0]).advanced
    assert set(first.games.groupby("seed").size()) == {4}  # a deal is played from either seat


def test_each_league_draws_its_own_seed_and_speaks_the_default_language():
    bots = {"a": lambda game, rng: print("x" * 10**6), "b": "random"}
    english = league(bots, 1, PLENTY, n_jobs=1)
    set_language("de")
    try:
        german = league(bots, 1, PLENTY, n_jobs=1)
        assert "keine Sandbox" in str(german)
    finally:
        set_language("en")
    assert english.seed != german.seed
    assert "ausgegeben" in german.faults.error[0]


def test_an_interrupt_keeps_the_finished_games_and_leaves_no_process(monkeypatch):
    workers = []

    @contextlib.contextmanager
    def impatient(total, unit, shown):
        def update(done):
            if done >= 5:
                workers.extend(set(psutil.Process().children()) - others)
                raise KeyboardInterrupt

        yield update

    others = set(psutil.Process().children())
    monkeypatch.setattr(leagues, "progress_bar", impatient)
    with pytest.warns(UserWarning, match="holds 5 of 200 games"):
        result = league(["random", "novice"], 100, PLENTY, rules=SHORT)
    assert (result.finished, len(result.games), result.standings.games[0]) == (False, 10, 5)
    assert workers
    assert not any(worker.is_running() for worker in workers)


def test_the_workers_end_when_the_league_is_killed(tmp_path):
    stuck = in_turn_2("open(f'{os.getpid()}.pid', 'w').close()", "while True: pass")
    folder_of(tmp_path, {"a.py": stuck, "b.py": FIRST})
    script = f"from plopp_widget import league; league({str(tmp_path)!r}, 1, 600, n_jobs=1)"
    environment = os.environ | dict.fromkeys(["TMPDIR", "TEMP"], str(tmp_path))
    with subprocess.Popen([sys.executable, "-c", script], env=environment) as process:
        try:
            wait_until(lambda: list(tmp_path.glob("*.pid")))
        finally:
            process.send_signal(signal.SIGTERM)
    wait_until(lambda: is_gone(int(next(tmp_path.glob("*.pid")).stem)))


def test_a_python_that_cannot_start_a_worker_says_why(monkeypatch):
    monkeypatch.setattr(processes, "_PROGRAM", "import broken_installation")
    with pytest.raises(OSError, match=r"(?s)could not start a process.*ModuleNotFoundError"):
        league(["random", "greedy"], 1, n_jobs=1)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (("no such folder",), FileNotFoundError, "no folder no such folder"),
        ((__file__,), NotADirectoryError, "no folder"),
        ((["random"],), ValueError, "2 to 100"),
        (({"a": "gredy", "b": "random"},), ValueError, "gredy"),
        ((["random"] * 2, 0), ValueError, "deals"),
        ((["random"] * 100, 1000), ValueError, "at most 1,000,000 games"),
        ((["random"] * 2, 1, 0), ValueError, "seconds_per_move"),
        ((["random"] * 2, 1, float("nan")), ValueError, "seconds_per_move"),
        ((["random"] * 2, 1, "1"), TypeError, "seconds_per_move"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        league(*arguments)


def test_a_folder_needs_two_bots(tmp_path):
    with pytest.raises(ValueError, match=r"holds 1 \.py file$"):
        league(folder_of(tmp_path, {"alone.py": FIRST}))
