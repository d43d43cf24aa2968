"""Pack a league's bots for the workers, and load them there.

A bot's file runs only in a worker, never in the process that called `league`.
"""

import io
import pickle
import re
import sys
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import ExitStack
from importlib.util import decode_source
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ...bots.registry import Bot, get_bot
from ...formats import files
from ...locales import say

MAX_BOTS = 100
MAX_FILE_MEGABYTES = 10
MAX_NAME_LENGTH = 90  # leaves room for the number that `_unique_names` may add


class PackedBot(NamedTuple):
    """A bot as data. It has `pickled`, or `source` and `path`, or `error`."""

    name: str
    pickled: bytes | None = None
    source: str = ""
    path: str = ""
    error: str = ""  # why the bot could not be packed


def pack_functions(names: Iterable[str], bots: Iterable[Bot]) -> list[PackedBot]:
    return list(map(_pack_function, _unique_names(names), bots))


def pack_folder(folder: Path) -> list[PackedBot]:
    """Pack each .py file in `folder`, except those whose names begin with "." or "_"."""
    if not folder.is_dir():
        error = NotADirectoryError if folder.exists() else FileNotFoundError
        raise error(say("league.no_folder", folder=str(folder)))
    visible = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    paths = [path for path in visible if path.suffix.lower() == ".py" and not path.is_dir()]
    if left_out := [path.name for path in visible if path not in paths and _looks_like_a_bot(path)]:
        warnings.warn(say("league.left_out", files=printable(", ".join(left_out))), stacklevel=3)
    if not 2 <= len(paths) <= MAX_BOTS:
        raise ValueError(say("league.bot_count", folder=str(folder), n=len(paths), most=MAX_BOTS))
    return list(map(_pack_file, _unique_names(path.stem for path in paths), paths))


def load_bot(packed: PackedBot, number: int) -> Bot:
    """Unpickle the bot, or run its file and return the file's `bot`."""
    if packed.pickled is not None:
        return get_bot(pickle.loads(packed.pickled))
    # The module is not named after its file, because random.py would replace Python's `random`.
    module = ModuleType(f"plopp_bot_{number}")
    module.__file__ = packed.path
    sys.modules[module.__name__] = module
    exec(compile(packed.source, packed.path, "exec", dont_inherit=True), vars(module))
    if "bot" not in vars(module):
        raise NameError(say("league.no_bot"))
    return get_bot(module.bot)


def printable(text: str) -> str:
    """`text` on one line, without the characters that a CSV, Parquet or SVG file cannot hold."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def _unique_names(names: Iterable[str]) -> list[str]:
    """Make the names short and printable, and add a number to each that repeats an earlier one."""
    unique: list[str] = []
    for given in names:
        name = stem = printable(given)[:MAX_NAME_LENGTH].strip() or "bot"
        number = 1
        while name in unique:
            number += 1
            name = f"{stem} {number}"
        unique.append(name)
    return unique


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
        source = _source(path.read_bytes())
    except OSError as error:
        return PackedBot(name, error=say("league.unreadable", error=_error_text(error)))
    return PackedBot(name, source=source, path=str(path.parent.resolve() / path.name))


def _source(content: bytes) -> str:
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
