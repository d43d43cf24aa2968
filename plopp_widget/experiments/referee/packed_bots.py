"""Pack a league's bots for the workers, and load them there.

A bot's file runs only in a worker, never in the process that called `league`.
"""

import io
import pickle
import re
import sys
import unicodedata
import warnings
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from importlib.util import decode_source
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ...bots.registry import Bot, ask, get_bot
from ...formats import files
from ...game import Game
from ...locales import say
from .scripts import run_script

MAX_BOTS = 100
MAX_FILE_MEGABYTES = 10
MAX_NAME_LENGTH = 90  # leaves room for the number that `with_unique_names` may add


class PackedBot(NamedTuple):
    """A bot as data. It has `pickled`, or `source` and `path`, or `error`."""

    name: str
    pickled: bytes | None = None
    source: str = ""
    path: str = ""
    error: str = ""  # why the bot could not be packed
    folder: str = ""  # a copy of a student's files. `source` is then a script from `notebook_code`.
    unfinished: tuple[str, ...] = ()  # the names in that script whose code still has a `...`


def pack_functions(names: Iterable[str], bots: Iterable[Bot]) -> list[PackedBot]:
    return list(map(_pack_function, names, bots))


def pack_folder(folder: Path, other_bots: int) -> list[PackedBot]:
    """Pack each .py file in `folder`, except those whose names begin with "." or "_"."""
    paths = bot_files(folder)
    if left_out := [p.name for p in _visible(folder) if p not in paths and _looks_like_a_bot(p)]:
        warnings.warn(say("league.left_out", files=printable(", ".join(left_out))), stacklevel=3)
    if not paths or not 2 <= len(paths) + other_bots <= MAX_BOTS:
        raise ValueError(say("league.bot_count", folder=str(folder), n=len(paths), most=MAX_BOTS))
    return [_pack_file(path.stem, path) for path in paths]


def bot_files(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.suffix.lower() == ".py" and not path.is_dir()]


def load_bot(
    packed: PackedBot, number: int, seconds: float, report: Callable[[str, BaseException], None]
) -> Bot:
    """Unpickle the bot, or run its code and return that code's `bot`.

    A statement of a student's script may take `seconds`. One that fails is passed to `report`.
    """
    if packed.pickled is not None:
        return get_bot(pickle.loads(packed.pickled))
    # The module is not named after its file, because random.py would replace Python's `random`.
    module = ModuleType(f"plopp_bot_{number}")
    module.__file__ = packed.path
    sys.modules[module.__name__] = module
    if packed.folder:
        for code, error in run_script(packed.source, packed.name, vars(module), seconds):
            report(code, error)
    else:
        exec(compile(packed.source, packed.path, "exec", dont_inherit=True), vars(module))
    if "bot" not in vars(module):
        raise NameError(say("league.no_bot"))
    bot = get_bot(module.bot)
    if packed.unfinished:  # the `...` may stand where it does no harm, so try a move
        game = Game(2, seed=0)
        game.play(ask(bot, game))
    return bot


def printable(text: str) -> str:
    """`text` on one line, without the characters that a CSV, Parquet or SVG file cannot hold."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def with_unique_names(bots: Iterable[PackedBot]) -> list[PackedBot]:
    """Make the names short and printable, and add a number to each that repeats an earlier one."""
    unique: dict[str, PackedBot] = {}
    for bot in bots:
        name = stem = printable(bot.name)[:MAX_NAME_LENGTH].strip() or "bot"
        number = 1
        while name in unique:
            number += 1
            name = f"{stem} {number}"
        unique[name] = bot._replace(name=name)
    return list(unique.values())


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))


def _looks_like_a_bot(path: Path) -> bool:
    if path.is_dir():
        return any(path.glob("*.py"))
    return ".py" in map(str.lower, path.suffixes) or path.suffix.lower() == ".ipynb"


def _pack_file(name: str, path: Path) -> PackedBot:
    try:
        if not path.is_file():
            return PackedBot(name, error=say("league.no_file", file=printable(path.name)))
        if path.stat().st_size > MAX_FILE_MEGABYTES * 1_000_000:
            return PackedBot(name, error=say("league.large_file", most=MAX_FILE_MEGABYTES))
        source = python_source(path.read_bytes())
    except OSError as error:
        return PackedBot(name, error=say("league.unreadable", error=_error_text(error)))
    return PackedBot(name, source=source, path=str(path.parent.resolve() / path.name))


def python_source(content: bytes) -> str:
    """Read a file as Python does, and as a text file if Python would refuse its encoding."""
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError, LookupError):
        return files.decode(content)


def _pack_function(name: str, bot: Bot) -> PackedBot:
    try:
        return PackedBot(name, pickled=_pickle(bot))
    except Exception as error:
        return PackedBot(name, error=say("league.unsendable", error=_error_text(error)))


def _error_text(error: Exception) -> str:
    return printable(f"{type(error).__name__}: {error}")


def _pickle(bot: Bot) -> bytes:
    """Pickle the bot, together with the code of all that a worker could not import.

    cloudpickle does that by itself for a notebook's functions. For a module that was loaded from a
    path, it would store only the module's name.
    """
    with ExitStack() as stack:

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def reducer_override(self, value: Any) -> Any:
                if isinstance(value, FunctionType | type):
                    module = sys.modules.get(value.__module__)
                    registered = cloudpickle.list_registry_pickle_by_value()
                    if module and module.__name__ not in registered and not _importable(module):
                        cloudpickle.register_pickle_by_value(module)
                        stack.callback(cloudpickle.unregister_pickle_by_value, module)
                return super().reducer_override(value)

        file = io.BytesIO()
        Pickler(file).dump(bot)
        return file.getvalue()


def _importable(module: ModuleType) -> bool:
    package = module.__name__.partition(".")[0]
    return package == "plopp_widget" or any(f.find_spec(package, None) for f in sys.meta_path)
