"""`league`, from the bots' files to the saved tables.

No test depends on how fast the computer is. Either the time limit is out of reach, or the test
decides when a bot's clock runs.
"""

import contextlib
import errno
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
from process_checks import has_ended, wait_until, written_pids

from plopp_widget import Game, PloppWidget, Rules, league, replay, set_language, value_bot
from plopp_widget.experiments import leagues
from plopp_widget.experiments.referee import worker_process
from plopp_widget.experiments.referee.protocol import Message, Settings
from plopp_widget.experiments.referee.worker_process import WorkerProcess

SHORT = Rules(turns=(3, 3, 3, 3))
NO_LIMIT = 3600  # seconds for a move
FIRST_MOVE = "def bot(game, rng):\n    return game.legal_moves()[0]\n"
STUCK_IN_C = "sum(range(10**15))"
WRITE_PID = "open(f'{os.getpid()}.pid', 'w').close()"
WRITE_CHILD_PID = (
    "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']); "
    "open(f'{child.pid}.pid', 'w').close()"
)


def in_turn_2(*lines):
    """The file of a bot that runs `lines` before each of its moves in turn 2."""
    body = "".join(f"        {line}\n" for line in lines)
    return (
        "import os, re, subprocess, sys, time\n"
        f"def bot(game, rng):\n    if game.turn == 2:\n{body}    return game.legal_moves()[0]\n"
    )


def write_files(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture
def set_clock(monkeypatch):
    """Takes `elapsed(worker, real_seconds)`, which says how far to advance a clock at each poll."""
    poll = WorkerProcess.poll

    def set_clock(elapsed):
        monkeypatch.setattr(WorkerProcess, "poll", lambda w, real: poll(w, elapsed(w, real)))

    return set_clock


WORKING = {
    "plain.py": FIRST_MOVE,
    "Jörg (2) final.v2.PY": b"\xef\xbb\xbf" + FIRST_MOVE.replace("\n", "\r\n").encode(),
    "powershell.py": f"# Grüße\n{FIRST_MOVE}".encode("utf-16"),
    "notepad.py": f"# Grüße\n{FIRST_MOVE}".encode("cp1252"),
    "cyrillic.py": f"# coding: cp1251\nassert ord('Ѓ') == 0x403\n{FIRST_MOVE}".encode("cp1251"),
    "random.py": "import random\ndef bot(game, rng):\n    return random.choice(game.legal_moves())",
    "=1+1.py": "from _helper import bot\nif __name__ == '__main__':\n    input()",
    "007.py": "from plopp_widget import get_bot\nbot = get_bot('greedy')",
    "chatty.py": in_turn_2("print('ü' * 999)", "os.write(1, b'plopp:x\\n')", "sys.stdout.close()"),
    "meddler.py": in_turn_2("game.undo()", "game.redo()", "os.chdir('..')"),
    "weights.py": "import dataclasses\n@dataclasses.dataclass\nclass W:\n    w: 'int'\n"
    + f"{FIRST_MOVE}open('_helper.py').close()",
}
BROKEN = {  # for each name: the file, the kind of its fault, and a part of the error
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
    files = WORKING | {f"{name}.py": text for name, (text, _, _) in BROKEN.items()}
    extras = {
        "_helper.py": FIRST_MOVE,
        "._plain.py": b"\0\5",
        "late.py.txt": FIRST_MOVE,
        "notes.txt": "",
    }
    folder = write_files(tmp_path_factory.mktemp("class"), files | extras)
    with pytest.warns(UserWarning, match=r"directly in the folder: late\.py\.txt$") as notices:
        result = league(folder, 1, NO_LIMIT, seed=1, rules=SHORT)
    assert notices[0].filename == __file__
    return result


def test_files_play_whatever_their_name_and_encoding(classroom):
    working = classroom.standings.query("forfeits == 0")
    assert set(working.bot) == {Path(name).stem.replace("=", "'=") for name in WORKING}
    assert set(classroom.faults.bot) == set(BROKEN)
    assert set(classroom.standings.games) == {2 * (len(WORKING) + len(BROKEN) - 1)}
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
    assert len(classroom.faults.query("bot == 'raises'")) >= 2 * len(WORKING)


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


def test_a_tilde_means_the_home_folder(classroom, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    classroom.save("~/results")
    assert os.listdir() == ["home"]
    assert len(list(tmp_path.glob("home/results/*.csv"))) == 3
    with pytest.raises(ValueError, match=r"home.results holds 0 \.py files"):
        league("~/results")


def test_a_full_disk_leaves_all_older_tables_as_they_were(classroom, tmp_path, monkeypatch):
    older = dict.fromkeys(["standings.csv", "games.csv", "faults.csv"], "older")
    write_files(tmp_path, older)
    written = []

    def fail_at_the_second_file(descriptor):
        written.append(descriptor)
        if len(written) == 2:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail_at_the_second_file)
    with pytest.raises(OSError, match=r"No space left.*games\.csv"):
        classroom.save(tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == older


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        ("file", "because file is not a folder"),
        ("file/below", "because file is not a folder"),
        ("blocked", "games.csv' does not name one"),
        ("protected", "write-protected"),
    ],
)
def test_a_folder_that_cannot_take_the_tables_is_refused_up_front(
    classroom, tmp_path, monkeypatch, folder, cause
):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    Path("blocked/games.csv").mkdir(parents=True)
    Path("protected").mkdir()
    Path("protected/faults.csv").touch(0o444)
    before = set(tmp_path.rglob("*"))
    for attempt in leagues.check_save_folder, classroom.save:
        with pytest.raises(OSError, match=cause):
            attempt(folder)
    assert set(tmp_path.rglob("*")) == before


def test_checking_a_new_folder_creates_nothing_but_needs_permission(tmp_path, monkeypatch):
    leagues.check_save_folder(tmp_path / "new" / "results")
    assert os.listdir(tmp_path) == []
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # chmod would not stop root
    with pytest.raises(PermissionError, match=tmp_path.name):
        leagues.check_save_folder(tmp_path / "new" / "results")


def test_bots_that_never_return_are_stopped_with_all_that_they_started(tmp_path, set_clock):
    def say_stuck(moves):
        return f"open(f'{{os.getpid()}}-{{{moves}}}.stuck', 'w').close()"

    def only_while_stuck(worker, real_seconds):
        """Time passes once the league has heard of all moves before the one that is stuck."""
        moves = {Message.LOADING: None, Message.PLAYING: len(worker._moves)}.get(worker._stage, "")
        return float((tmp_path / f"{worker._process.pid}-{moves}.stuck").exists())

    files = {
        "loops.py": in_turn_2(WRITE_CHILD_PID, say_stuck("len(game.steps)"), "while True: pass"),
        "in_c.py": in_turn_2(WRITE_PID, say_stuck("len(game.steps)"), STUCK_IN_C),
        "at_import.py": "import _endless",
        "_endless.py": f"import os\n{say_stuck(None)}\nwhile True: pass",
        "working.py": FIRST_MOVE,
    }
    set_clock(only_while_stuck)
    result = league(write_files(tmp_path, files), 1, 1, rules=SHORT)
    faults = result.faults.drop_duplicates("bot").set_index("bot")
    assert faults.kind.to_dict() == {"at_import": "import", "in_c": "timeout", "loops": "timeout"}
    assert faults.error["in_c"] == "It took more than 1 s for a move."
    assert faults.error["at_import"] == "It took more than 10 s to load."
    assert Game(faults.position["in_c"]).turn == 2
    assert tuple(result.standings.loc[0, ["bot", "won"]]) == ("working", 6)
    pids = written_pids(tmp_path)
    assert len(pids) >= 4
    wait_until(lambda: all(map(has_ended, pids)))


def test_the_real_clock_stops_bots_that_never_move(monkeypatch):
    monkeypatch.setattr(Settings, "seconds_to_load", NO_LIMIT)
    bots = dict.fromkeys("ab", lambda game, rng: threading.Event().wait())
    faults = league(bots, 1, 0.05, n_jobs=1).faults
    assert faults[["bot", "kind"]].values.tolist() == [["a", "timeout"], ["b", "timeout"]]


def test_what_a_crashed_bot_started_is_stopped_too(tmp_path):
    files = {"a.py": in_turn_2(WRITE_CHILD_PID, "os.abort()"), "b.py": FIRST_MOVE}
    result = league(write_files(tmp_path, files), 1, NO_LIMIT, rules=SHORT)
    assert result.faults.kind.tolist() == ["crash", "crash"]
    pids = written_pids(tmp_path)
    assert len(pids) == 2
    wait_until(lambda: all(map(has_ended, pids)))


def test_a_worker_that_dies_between_games_costs_no_bot_a_game(monkeypatch):
    start_job, killed = WorkerProcess.start_job, []

    def kill_before_the_second_game(worker, job):
        if job.game_number == 1 and not killed:
            killed.append(worker)
            worker._process.kill()
            worker._process.wait()
        start_job(worker, job)

    monkeypatch.setattr(WorkerProcess, "start_job", kill_before_the_second_game)
    result = league(["random", "greedy"], 1, NO_LIMIT, n_jobs=1, rules=SHORT)
    assert killed
    assert (result.finished, result.faults.empty) == (True, True)


def run_league_with_a_slow_import(tmp_path, monkeypatch, set_clock, seconds):
    """A bot with 1 s for a move imports a library, which takes `seconds` on the league's clock."""
    started, finish, advanced = tmp_path / "started", tmp_path / "finish", []
    library = f"""
import os, time
open({str(started)!r}, "w").close()
while not os.path.exists({str(finish)!r}):
    time.sleep(0.01)"""
    monkeypatch.syspath_prepend(write_files(tmp_path, {"heavy.py": library}))

    def only_during_the_import(worker, real_seconds):
        if advanced:
            finish.touch()
        elif started.exists() and worker._stage == Message.PLAYING and worker._clock.pause_left:
            worker._clock.advance(seconds)
            advanced.append(seconds)
        else:
            assert time.monotonic() < deadline, "the worker never said that it was importing"
        return 0

    def importer(game, rng):
        import heavy  # noqa: F401

        return game.legal_moves()[0]

    deadline = time.monotonic() + 200
    set_clock(only_during_the_import)
    result = league([importer, "random"], 1, 1, n_jobs=1, rules=SHORT)
    assert advanced
    return result


def test_importing_a_library_is_not_on_a_bots_clock(tmp_path, monkeypatch, set_clock):
    assert run_league_with_a_slow_import(tmp_path, monkeypatch, set_clock, 100).faults.empty


def test_an_import_may_take_two_minutes_at_most(tmp_path, monkeypatch, set_clock):
    faults = run_league_with_a_slow_import(tmp_path, monkeypatch, set_clock, 121).faults
    assert faults.error.tolist() == ["It was still importing or compiling after 120 s."]


def test_the_clock_runs_again_when_a_worker_stops_saying_that_it_is_preparing():
    clock = worker_process.Clock(pause_left=5)
    for _ in range(7):
        clock.advance(1)
    assert (clock.preparing, clock.thinking) == (5, 2)


@pytest.mark.extended
def test_compiling_is_announced_and_costs_no_bot_its_time(tmp_path, monkeypatch, set_clock, capsys):
    used = {}

    def processor_time(worker, real_seconds):
        """Unlike the real time, this does not grow when the computer is busy."""
        before = used.get(worker, 0)
        used[worker] = sum(psutil.Process(worker._process.pid).cpu_times()[:2])
        return min(used[worker] - before, real_seconds)

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    worker_process._print_once.cache_clear()
    set_clock(processor_time)
    bots = ["expert", "skilled", value_bot(lambda after: after.points)]
    assert league(bots, 1, 1, seed=0, n_jobs=1).faults.error.tolist() == []
    assert "Plopp is compiling its code for the expert" in capsys.readouterr().err


def test_a_dict_takes_any_function_and_a_seed_gives_one_result_on_any_number_of_cores(tmp_path):
    notebook = {"__name__": "__main__"}
    exec("import random\ndef bot(game, rng): return random.choice(game.legal_moves())", notebook)
    write_files(tmp_path, {"by_path.py": FIRST_MOVE})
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
    first = league(bots, 2, NO_LIMIT, advanced=True)
    again = league(bots, 2, NO_LIMIT, advanced=True, seed=first.seed, n_jobs=1)
    del sys.modules["by_path"]
    assert_frame_equal(first.games, again.games)
    assert_frame_equal(first.standings, again.standings)
    assert first.faults.bot.tolist() == ["locked"]
    assert "cannot be sent to another process" in first.faults.error[0]
    assert replay(first.games.iloc[0]).advanced
    assert set(first.games.groupby("seed").size()) == {4}  # a deal is played from either seat


def test_each_league_draws_its_own_seed_and_reports_in_the_default_language():
    bots = {"a": lambda game, rng: print("x" * 10**6), "b": "random"}
    english = league(bots, 1, NO_LIMIT, n_jobs=1)
    set_language("de")
    german = league(bots, 1, NO_LIMIT, n_jobs=1)
    assert "keine Sandbox" in str(german)
    assert english.seed != german.seed
    assert "ausgegeben" in german.faults.error[0]


def test_an_interrupt_keeps_the_finished_games_and_leaves_no_process(monkeypatch):
    workers = []

    @contextlib.contextmanager
    def interrupt_after_five_games(total, unit, shown):
        def update(done):
            if done >= 5:
                workers.extend(set(psutil.Process().children()) - other_children)
                raise KeyboardInterrupt

        yield update

    other_children = set(psutil.Process().children())
    monkeypatch.setattr(leagues, "progress_bar", interrupt_after_five_games)
    with pytest.warns(UserWarning, match="holds 5 of 200 games"):
        result = league(["random", "novice"], 100, NO_LIMIT, n_jobs=1, rules=SHORT)
    assert (result.finished, len(result.games), result.standings.games[0]) == (False, 10, 5)
    assert workers
    assert not any(worker.is_running() for worker in workers)


@pytest.mark.parametrize(
    ("ending", "stuck"), [("SIGTERM", STUCK_IN_C), ("SIGKILL", "while True: pass")]
)
def test_ending_the_command_leaves_no_process_and_no_temporary_file(tmp_path, ending, stuck):
    files = {"a.py": in_turn_2(WRITE_PID, WRITE_CHILD_PID, stuck), "b.py": FIRST_MOVE}
    bots, temporary = write_files(tmp_path / "bots", files), write_files(tmp_path / "tmp", {})
    command = [sys.executable, "-m", "plopp_widget", "league", bots, "--seconds-per-move=3600"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        try:
            wait_until(lambda: len(written_pids(bots)) >= 2)
        finally:
            process.send_signal(signal.Signals[ending])
    assert process.returncode == -signal.Signals[ending]
    wait_until(lambda: all(map(has_ended, written_pids(bots))))
    assert os.listdir(temporary) == []


def test_a_script_needs_no_main_guard(tmp_path):
    script = f"""
from plopp_widget import league
{FIRST_MOVE}
print(league([bot, "random"], 1, {NO_LIMIT}).standings.forfeits.tolist())"""
    write_files(tmp_path, {"script.py": script})
    assert subprocess.check_output([sys.executable, tmp_path / "script.py"]).strip() == b"[0, 0]"


def test_a_python_that_cannot_start_a_worker_says_why(monkeypatch):
    monkeypatch.setattr(worker_process, "_PROGRAM", "import broken_installation")
    with pytest.raises(OSError, match=r"(?s)could not start a process.*ModuleNotFoundError"):
        league(["random", "greedy"], 1, n_jobs=1)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (("no such folder",), FileNotFoundError, "no such folder is not a folder or a zip"),
        ((__file__,), NotADirectoryError, "is not a folder or a zip"),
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


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"n_jobs": 0}, "n_jobs darf nicht 0 sein"),
        ({"seconds_per_move": 0}, "seconds_per_move muss eine Zahl"),
        ({"deals": 200_000}, "höchstens 1.000.000 Partien"),
    ],
)
def test_a_wrong_argument_is_named_in_the_default_language(arguments, words):
    set_language("de")
    with pytest.raises(ValueError, match=words):
        league(["random"] * 3, **arguments)


def test_a_folder_needs_two_bots(tmp_path):
    with pytest.raises(ValueError, match=r"holds 1 \.py file$"):
        league(write_files(tmp_path, {"alone.py": FIRST_MOVE}))
