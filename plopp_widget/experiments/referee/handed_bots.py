"""Choose each student's bot among the files that a class has handed in."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...formats.hand_ins import HandIn, read_hand_ins
from ...formats.handed_files import (
    HandedFile,
    check_source,
    copy_files,
    list_files,
    on_disk,
    read_notebook,
)
from ...locales import cause_of, listed, say
from .notebook_code import BotScript, bot_script
from .packed_bots import (
    MAX_BOTS,
    MAX_FILE_MEGABYTES,
    PackedBot,
    bot_files,
    printable,
    python_source,
)

LESSON = "11-own-bot"


class _Version(NamedTuple):
    """A file that defines `bot`, or would do so but for a syntax error."""

    file: HandedFile
    script: BotScript

    @property
    def error(self) -> str:
        """The syntax error that leaves the bot without a name that it needs, or ""."""
        errors = self.script.syntax_errors
        return next((errors[name] for name in errors if name not in self.script.defined), "")

    @property
    def preference(self) -> tuple[object, ...]:
        """Whole before broken, notebooks before .py files, and "bot (10)" before "bot (9)"."""
        stem = re.sub(r"(?i)\.(ipynb|json|txt|py)\b", "", self.file.name).casefold()
        name = re.sub(r"\d+", lambda number: number[0].zfill(20), stem)
        return not self.error, not self.script.unfinished, self.file.is_notebook, name


def holds_hand_ins(source: Path) -> bool:
    """Whether `source` is a class's zip file or folder, and not a folder of .py bots.

    A folder with two or more .py files is a class's only if the lesson's notebook is there too.
    """
    check_source(source)
    if not source.is_dir():
        return True
    if len(bot_files(source)) < 2:
        inside = (file for file in list_files(source) if not file.name.startswith("_"))
        return any(file.is_notebook or (_is_python(file) and "/" in file.name) for file in inside)
    for path in *source.glob("*.ipynb*"), *source.glob("[!._]*/*.ipynb*"):
        with suppress(ValueError):
            if read_notebook(on_disk(path, path.name)).plopp.get("lesson") == LESSON:
                return True
    return False


def pack_hand_ins(source: Path, other_bots: int, copies: Path) -> list[PackedBot]:
    """A bot for each student. The files that lie beside it are copied to a folder in `copies`."""
    everyone = read_hand_ins(source)
    hand_ins = [each for each in everyone if not _is_shared_module(each)]
    if not hand_ins or not 2 <= len(hand_ins) + other_bots <= MAX_BOTS:
        values = {"folder": str(source), "n": len(hand_ins), "most": MAX_BOTS}
        raise ValueError(say("league.student_count", None, **values))
    folders: dict[PurePosixPath, Path] = {}
    bots = []
    for hand_in in hand_ins:
        versions, problems = _versions(hand_in)
        if not versions:
            bots.append(PackedBot(hand_in.student, error=_why_no_bot(hand_in, problems)))
            continue
        chosen = max(versions, key=lambda version: version.preference)
        if chosen.error:
            bots.append(PackedBot(hand_in.student, error=printable(chosen.error)))
            continue
        for notice in _notices(hand_in.student, chosen, versions, problems):
            warnings.warn(printable(notice), stacklevel=3)
        if (parent := chosen.file.path.parent) not in folders:
            folders[parent] = copies.resolve() / str(len(folders))
            folders[parent].mkdir()
            copy_files([file for each in everyone for file in each.files], parent, folders[parent])
        bots.append(
            PackedBot(
                hand_in.student,
                source=chosen.script.source,
                path=str(folders[parent] / chosen.file.path.name),
                folder=str(folders[parent]),
                unfinished=chosen.script.unfinished,
            )
        )
    return bots


def _is_python(file: HandedFile) -> bool:
    return bool(re.search(r"(?i)\.py(\.txt)?$", file.name))


def _is_shared_module(hand_in: HandIn) -> bool:
    """As in a folder of bots, a file such as `_shared.py` is there to be imported."""
    files = hand_in.files
    return len(files) == 1 and _is_python(files[0]) and files[0].path.name.startswith("_")


def _versions(hand_in: HandIn) -> tuple[list[_Version], list[str]]:
    """The student's files with a bot, and a sentence for each file that cannot be read."""
    versions, problems = [], list[str]()
    for file in hand_in.files:
        try:
            script = bot_script(_cells(file))
        except ValueError as error:
            problems.append(say("files.at", place=file.path.name, cause=cause_of(error)))
        else:
            if "bot" in script.defined or "bot" in script.syntax_errors:
                versions.append(_Version(file, script))
    return versions, problems


def _cells(file: HandedFile) -> tuple[str, ...]:
    if file.problem:
        raise ValueError(file.problem)
    if file.is_notebook:
        return read_notebook(file).cells
    if not _is_python(file):
        return ()
    if file.size > MAX_FILE_MEGABYTES * 1_000_000:
        raise ValueError(say("league.large_file", most=MAX_FILE_MEGABYTES))
    return (python_source(file.read()),)


def _why_no_bot(hand_in: HandIn, problems: list[str]) -> str:
    if not hand_in.files:
        return say("league.nothing_handed_in")
    names = [file.path.name for file in hand_in.files]
    if len(names) > 5:
        names[4:] = [say("league.more_files", n=len(names) - 4)]
    return printable(" ".join(problems) or say("league.no_bot_in", files=listed(names, "or")))


def _notices(
    name: str, chosen: _Version, versions: list[_Version], problems: list[str]
) -> Iterator[str]:
    """What the teacher should know about a bot that plays."""
    if any(version.script.source != chosen.script.source for version in versions):
        yield say("league.several_versions", name=name, n=len(versions), file=chosen.file.name)
    for problem in *problems, *dict.fromkeys(chosen.script.syntax_errors.values()):
        yield say("league.plays_without", name=name, problem=problem)
    if re.search(r"\b(get_bot|rank_moves)\(", chosen.script.source):
        yield say("league.uses_built_in", name=name)
