import importlib
import threading
import warnings

import numba
import pytest
from numba.extending import overload

from plopp_widget import Game, set_language, tournament
from plopp_widget.bots import watchdog


def is_preparing(folder=None):
    return watchdog.is_preparing(threading.get_ident(), folder)


def test_a_bot_that_does_not_return_is_named_while_it_hangs_and_at_the_interrupt(monkeypatch):
    messages, positions, warned = [], [], threading.Event()

    def stuck(game, rng):
        positions.append(game)
        assert warned.wait(200)
        raise KeyboardInterrupt

    monkeypatch.setattr(watchdog, "WARN_AFTER_SECONDS", 0)
    monkeypatch.setattr(watchdog, "WARN_AT_INTERRUPT_AFTER_SECONDS", 0)
    with warnings.catch_warnings(action="always"):
        warnings.showwarning = lambda message, *_: (messages.append(str(message)), warned.set())
        tournament({"g": "greedy", "carla": stuck}, 1)
    while_stuck, at_interrupt, _ = messages
    assert while_stuck.startswith("The bot 'carla' has not moved")
    assert Game(while_stuck.split("'")[3]).key() == positions[0].key()
    assert "'carla'" in at_interrupt


def test_a_warning_needs_no_game_and_is_in_the_default_language(monkeypatch):
    monkeypatch.setattr(watchdog, "WARN_AT_INTERRUPT_AFTER_SECONDS", 0)
    set_language("de")
    with (
        pytest.warns(UserWarning, match=r"Der Bot 'carla' hat seit \d+ s nicht gezogen"),
        pytest.raises(KeyboardInterrupt),
        watchdog.watched("carla"),
    ):
        raise KeyboardInterrupt


def test_an_import_counts_as_preparing_unless_the_file_is_a_bots_own(tmp_path, monkeypatch):
    (tmp_path / "being_imported.py").write_text(
        "import os, threading\n"
        "from plopp_widget.bots.watchdog import is_preparing\n"
        "as_library = is_preparing(threading.get_ident())\n"
        "as_bot = is_preparing(threading.get_ident(), os.path.dirname(__file__))"
    )
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("being_imported")
    assert (module.as_library, module.as_bot, is_preparing()) == (True, False, False)


def test_compiling_a_users_numba_function_counts_as_preparing():
    answers = []

    def probe():
        raise NotImplementedError

    @overload(probe)
    def called_by_the_compiler():
        answers.append(is_preparing())
        return lambda: 0

    numba.njit(lambda: probe())()
    assert set(answers) == {True}


@pytest.mark.parametrize(("function", "expected"), [("_wait_for_compiler", True), ("call", False)])
def test_only_the_wait_in_plopps_compiler_counts_as_preparing(function, expected):
    module = {"__name__": "plopp_widget.fast.compiler", "is_preparing": is_preparing}
    exec(f"def {function}(): return is_preparing()", module)
    assert module[function]() is expected
