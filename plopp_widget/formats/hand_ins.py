"""Sort the files that a class has handed in by student, from the names of folders and files.

1. Where a learning platform has put the student's name into a path, that name counts.
2. Otherwise each folder is a student's, unless it holds a class (see `_holds_a_class`).
3. A file that lies loose in a class's folder belongs to the student whom its own name gives.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ..locales import LANGUAGES, say
from .handed_files import NOTEBOOK_ENDING, HandedFile, list_files

MIN_CLASS_SIZE = 8  # a folder with this many names in it is not one student's
MAX_COPIES = 3  # more notebooks of one lesson may well be those of several students

_FEEDBACK = "-feedback"  # the end of the name of a folder that grading writes
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+")
# The lookahead keeps out a name with a year or a date, such as IMG_20240101_120000_1.jpg.
_CANVAS = re.compile(r"(?P<name>[^\W_]+?)(_LATE)?_(?!20\d\d(\d{4})?_)(?P<id>\d{3,})_\d{4,}_.*\.")
_SIGNED_LESSON = re.compile(r".+ - \d\d-[a-z]")  # as the site's Hand in names it
_SCHOOL_CLASS = re.compile(r"\d\d?[a-zA-Z]")  # such as 7a
# The parts of a name that tell the notebook, lesson, class or copy, and not the student.
_NOT_A_NAME = re.compile(
    r"""(?<![^\W_]) (
        \d\d-(play|scripting|experiments|coach|value-bot|agent|first-move|house-rules|our-class)
      | index | (\d\d[-_ ]?)? (flood[-_ ]?fill | (more-)?combinatorics | kombinatorik | own-bot)
      | (lesson|lektion|assignment|aufgabe|week|woche|class|klasse)[-_ ]?\d+[a-z]?
      | (submitted|working)[ ]files | submissions | abgaben | (copy|kopie|untitled)[ ]?\d*
    ) (?![^\W_]) | \(\d+\)""",
    re.IGNORECASE | re.VERBOSE,
)


class HandIn(NamedTuple):
    """All that one student has handed in. `files` is empty if the student's folder is."""

    student: str
    files: tuple[HandedFile, ...]
    is_certain: bool  # a learning platform has named the student
    moodle_prefix: str  # Moodle gives a file whose name begins like this back to the student

    def may_be_mixed(self, attempts: Sequence[HandedFile]) -> bool:
        """Whether the names of these attempts at one task suggest more than one student."""
        names = [_student_of_file(f) or _student_of_folder(f.path.parent.name) for f in attempts]
        unnamed = sum(not _student_of_file(file) for file in attempts)
        return not self.is_certain and (len({*map(_key, names)} - {""}) > 1 or unnamed > MAX_COPIES)


class _Owner(NamedTuple):
    name: str
    platform_id: str = ""
    moodle_prefix: str = ""


def read_hand_ins(source: Path) -> list[HandIn]:
    """The hand-ins in a folder or a zip file. `handed_files` reads and copies their files."""
    return sort_by_student(list(without_earlier_output(list_files(source))))


def feedback_folder(workbook: Path) -> Path:
    return workbook.with_name(workbook.stem + _FEEDBACK)


def without_earlier_output(handed: Iterable[HandedFile]) -> Iterator[HandedFile]:
    """Leave out what grading the same folder has written before."""
    stems = "|".join(say("grading.file", language) for language in LANGUAGES)
    for file in handed:
        is_workbook = re.fullmatch(rf"({stems})(-\d+)?\.xlsx", file.name) or (
            file.on_disk and file.path.suffix == ".xlsx" and feedback_folder(file.on_disk).is_dir()
        )
        is_page = file.path.parent.name.endswith(_FEEDBACK) and file.path.suffix == ".html"
        is_page_folder = file.is_folder and file.name.endswith(_FEEDBACK)
        if not (is_workbook or is_page or is_page_folder):
            yield file


def sort_by_student(files: Sequence[HandedFile]) -> list[HandIn]:
    """A hand-in for each student, in the order of their names."""
    owners = _platform_owners(files)
    platform_folders = {folder for file in owners for folder in file.path.parents}
    others = [file for file in files if file not in owners and file.path not in platform_folders]
    owners.update(_owners_in_class(others, 0, alone=not owners))
    groups: dict[str, list[HandedFile]] = defaultdict(list)
    for file in filter(owners.__contains__, files):
        groups[_key(owners[file].name)].append(file)
    return [
        HandIn(
            owners[group[0]].name,
            tuple(file for file in group if not file.is_folder),
            bool(owners[group[0]].platform_id),
            owners[group[0]].moodle_prefix,
        )
        for _, group in sorted(groups.items())
    ]


def _platform_owners(files: Sequence[HandedFile]) -> dict[HandedFile, _Owner]:
    """The owners of the files whose paths Moodle or Canvas has named.

    Moodle numbers the students anew in each assignment. So a number is added to a name only if one
    folder has that name with two numbers.
    """
    owners: dict[HandedFile, _Owner] = {}
    ids: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for file in files:
        for depth, part in enumerate(file.path.parts):
            if match := _MOODLE.match(part) or _CANVAS.match(part):
                prefix = f"{match[0]}_" if match.re is _MOODLE else ""
                owners[file] = _Owner(_tidy(match["name"]), match["id"], prefix)
                ids[_key(match["name"]), *file.path.parts[:depth]].add(match["id"])
                break
    namesakes = {name for (name, *_), numbers in ids.items() if len(numbers) > 1}
    return {
        file: owner._replace(name=f"{owner.name} ({owner.platform_id})")
        if _key(owner.name) in namesakes
        else owner
        for file, owner in owners.items()
    }


def _owners_in_class(
    files: Sequence[HandedFile], depth: int, alone: bool
) -> Iterator[tuple[HandedFile, _Owner]]:
    """The owners of the files in a class's folder, whose path has `depth` parts."""
    loose, folders = _children(files, depth)
    parts = {file: _name_parts(_stem(file)) for file in loose}
    # The site names a file "STUDENT - NOTEBOOK". If all begin alike, the student comes last.
    pairs = [each for each in parts.values() if len(each) > 1]
    firsts, lasts = ({each[end] for each in pairs} for end in (0, -1))
    is_reversed = len(firsts) == 1 and len(lasts) > 2 and [*firsts] not in parts.values()
    for file in loose:
        # Files without a student's name, such as "05-flood-fill (2).ipynb", must stay apart.
        yield file, _Owner((parts[file] or [file.name])[-1 if is_reversed else 0])
    alone = alone and len(folders) == 1 and not any(file.is_notebook for file in loose)
    for name, inside in folders.items():
        if _holds_a_class(name, inside, depth + 1, alone):
            yield from _owners_in_class(inside, depth + 1, alone)
        else:
            yield from ((file, _Owner(_student_of_folder(name) or name)) for file in inside)


def _holds_a_class(name: str, files: Sequence[HandedFile], depth: int, alone: bool) -> bool:
    """Whether a folder holds several students' work. `alone` is true if no other work lies outside.

    It does if its own name is no student's, if it has many names in it, or if the site has named
    its lessons after several students.
    """
    loose, folders = _children(files, depth)
    notebooks = [file for file in loose if file.is_notebook]
    if not _student_of_folder(name) or _SCHOOL_CLASS.fullmatch(name):
        return bool(loose or folders)
    if alone and len(folders) == 1 and not notebooks:
        [(inner, inside)] = folders.items()
        return _holds_a_class(inner, inside, depth + 1, alone)
    signed = (file for file in notebooks if _SIGNED_LESSON.match(file.path.name))
    words = [set(_key(_student_of_file(file)).split()) for file in signed]
    has_several = any(one.isdisjoint(other) for one, other in combinations(words, 2))
    return has_several or len(_names(files, depth)) >= (2 if alone else MIN_CLASS_SIZE)


def _names(files: Sequence[HandedFile], depth: int) -> set[str]:
    """The students that a folder's entries name. A subfolder that names nobody is searched."""
    loose, folders = _children(files, depth)
    names = {_key(_student_of_file(file)) for file in loose if file.is_notebook}
    for name, inside in folders.items():
        student = _key(_student_of_folder(name))
        names |= {student} if student else _names(inside, depth + 1)
    return names - {""}


def _children(
    files: Sequence[HandedFile], depth: int
) -> tuple[list[HandedFile], dict[str, list[HandedFile]]]:
    """The files directly in a folder whose path has `depth` parts, and those in each subfolder."""
    loose, folders = [], defaultdict(list)
    for file in files:
        if len(file.path.parts) == depth + 1 and not file.is_folder:
            loose.append(file)
        elif len(file.path.parts) > depth:
            folders[file.path.parts[depth]].append(file)
    return loose, folders


def _student_of_file(file: HandedFile) -> str:
    return _student_of_folder(_stem(file))


def _student_of_folder(name: str) -> str:
    """The student's name, or "" if there is none."""
    return next(iter(_name_parts(name)), "")


def _stem(file: HandedFile) -> str:
    stem = NOTEBOOK_ENDING.sub("", file.path.name)
    return stem if stem != file.path.name else file.path.stem


def _name_parts(name: str) -> list[str]:
    """The parts between " - " that could name a student."""
    parts = re.sub(r"(?i)\.zip$", "", name).split(" - ")
    return list(filter(None, (_tidy(_NOT_A_NAME.sub("", part)) for part in parts)))


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split()).strip("-_., ")


def _key(name: str) -> str:
    """Equal for "Anna Roth" and "anna_roth"."""
    return re.sub(r"[-_\s]+", " ", unicodedata.normalize("NFC", name)).strip().casefold()
