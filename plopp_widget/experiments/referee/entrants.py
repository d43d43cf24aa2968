"""A league's bots, in a form that another process can load. No bot's file runs in this one."""

import codecs
import io
import pickle
import re
import sys
import tokenize
import unicodedata
import warnings
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import cloudpickle

from ...bots.registry import Bot, get_bot
from ...locales import say

MAX_BOTS = 100
MAX_FILE_BYTES = 10_000_000
MAX_NAME = 90  # leaves room for a number


class Entrant(NamedTuple):
    """A file and its bytes, or a pickled function, or the reason why there is neither."""

    name: str
    content: bytes = b""
    path: str | None = None
    problem: str | None = None


def files_in(folder: Path) -> dict[str, Path]:
    """The bots' files by name. One that begins with "." or "_" is hidden, or a helper."""
    if not folder.is_dir():
        error = NotADirectoryError if folder.exists() else FileNotFoundError
        raise error(say("league.no_folder", folder=str(folder)))
    shown = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "_")))
    files = [path for path in shown if path.suffix.lower() == ".py" and not path.is_dir()]
    if missed := [path.name for path in shown if path not in files and _looks_like_a_bot(path)]:
        warnings.warn(say("league.left_out", files=printable(", ".join(missed))), stacklevel=4)
    if not 2 <= len(files) <= MAX_BOTS:
        raise ValueError(say("league.bot_count", folder=str(folder), n=len(files), most=MAX_BOTS))
    return dict(zip(distinct(path.stem for path in files), files, strict=True))


def _looks_like_a_bot(path: Path) -> bool:
    if path.is_dir():
        return any(path.glob("*.py"))
    return ".py" in map(str.lower, path.suffixes) or path.suffix.lower() == ".ipynb"


def printable(text: str) -> str:
    """One line that any table, file and picture can hold."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)


def distinct(names: Iterable[str]) -> list[str]:
    """Names that a table can show. Those that would look alike get numbers."""
    found: list[str] = []
    for given in names:
        name = plain = printable(given)[:MAX_NAME].strip() or "bot"
        number = 1
        while name in found:
            number += 1
            name = f"{plain} {number}"
        found.append(name)
    return found


def entrant(name: str, bot: Bot | Path) -> Entrant:
    try:
        if not isinstance(bot, Path):
            return Entrant(name, _pickled(bot))
        if not bot.is_file():
            return Entrant(name, problem=say("league.no_file", file=printable(bot.name)))
        if bot.stat().st_size > MAX_FILE_BYTES:
            return Entrant(name, problem=say("league.large_file", most=MAX_FILE_BYTES // 10**6))
        return Entrant(name, bot.read_bytes(), str(bot.parent.resolve() / bot.name))
    except Exception as error:
        key = "league.unreadable" if isinstance(bot, Path) else "league.unsendable"
        return Entrant(name, problem=say(key, error=printable(f"{type(error).__name__}: {error}")))


def load(entrant: Entrant, number: int) -> Bot:
    """Run the entrant's code. A file's module gets a name of ours: the file may be random.py."""
    if entrant.path is None:
        return get_bot(pickle.loads(entrant.content))
    module = ModuleType(f"plopp_entrant_{number}")
    module.__file__, sys.modules[module.__name__] = entrant.path, module
    exec(compile(_source(entrant.content), entrant.path, "exec", dont_inherit=True), vars(module))
    if "bot" not in vars(module):
        raise NameError(say("league.no_bot"))
    return get_bot(module.bot)


def _source(content: bytes) -> str:
    """The text, read as Python would, or else as Windows' editors write it."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16")
    with suppress(SyntaxError, UnicodeDecodeError):
        return content.decode(tokenize.detect_encoding(io.BytesIO(content).readline)[0])
    return content.decode("cp1252", errors="replace")


def _pickled(bot: Bot) -> bytes:
    """cloudpickle sends a notebook's functions whole. So it must for a module loaded by path."""
    with ExitStack() as stack:

        class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
            def reducer_override(self, thing: Any) -> Any:
                if isinstance(thing, FunctionType | type):
                    module = sys.modules.get(thing.__module__)
                    whole = cloudpickle.list_registry_pickle_by_value()
                    if module and module.__name__ not in whole and not _importable(module):
                        cloudpickle.register_pickle_by_value(module)
                        stack.callback(cloudpickle.unregister_pickle_by_value, module)
                return super().reducer_override(thing)

        Pickler(file := io.BytesIO()).dump(bot)
        return file.getvalue()


def _importable(module: ModuleType) -> bool:
    package = module.__name__.partition(".")[0]
    return package == "plopp_widget" or any(f.find_spec(package, None) for f in sys.meta_path)
