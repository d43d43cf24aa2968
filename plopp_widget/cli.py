"""The `plopp` command. Each subcommand imports what it needs, so that `--help` is quick."""

import sys
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import TYPE_CHECKING

from .engine.rules import STANDARD, Rules, changes, turns_for
from .extras import MissingExtra, require_extra
from .formats.files import as_path, write
from .formats.objects import place
from .formats.rule_file import to_text
from .game import Game
from .locales import LANGUAGES, say, set_language, translated
from .pictures.components import rules_picture

if TYPE_CHECKING:
    from .teaching.grading.results import NotebookResult

FAILED, BAD_INPUT, MISSING_EXTRA, INTERRUPTED = 1, 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code. An expected error prints one message."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.version:
        print("Plopp", version("plopp-widget"))
        return 0
    if options.command is None:
        parser.print_help()
        return BAD_INPUT
    # Print "?" for a letter that the terminal cannot show, and send each line at once to a pipe.
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="replace", line_buffering=True)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _print_error(options, message)
            return options.run(options) or 0
    except KeyboardInterrupt:
        return _fail(options, say("checks.interrupted"), INTERRUPTED)
    except MissingExtra as error:
        return _fail(options, error, MISSING_EXTRA)
    except OSError as error:
        if error.filename and error.strerror:
            return _fail(options, f"{error.filename}: {error.strerror}", BAD_INPUT)
        return _fail(options, error, BAD_INPUT)
    except (ValueError, TypeError) as error:
        return _fail(options, error, BAD_INPUT)
    except RuntimeError as error:
        return _fail(options, error, FAILED)


def _fail(options: Namespace, reason: object, code: int) -> int:
    _print_error(options, reason)
    return code


def _print_error(options: Namespace, message: object) -> None:
    message = translated(message, getattr(options, "language", None))
    print(f"plopp {options.command}: {message}", file=sys.stderr)


def _rules_for_two(options: Namespace) -> Rules:
    """The rules that `--rules` names. The commands that take it begin with a game for two."""
    if options.rules is None:
        return STANDARD
    rules = Rules.load(options.rules)
    with place(str(options.rules)):
        Game(2, seed=0, rules=rules)  # raises if the deck is too short
    return rules


def _rules(options: Namespace) -> None:
    file, language = options.file, options.language
    if options.new:
        if file.exists():
            raise FileExistsError(f"{file} is there already. To check it, leave out --new.")
        write(file, to_text(STANDARD, full=True, language=language).encode())
        print(f"{file} lists the standard game. Change it in a text editor, and then check it:")
        print(f'  plopp rules "{file}"')
        return
    rules, picture = Rules.load(file), f"{file}.svg"
    write(picture, rules_picture(rules, language).encode())
    differences = ", ".join(changes(rules)) or "nothing"
    print(f"{file} is valid. What differs from the standard game: {differences}")
    for players, wanted in enumerate(rules.turns, 1):
        if (turns := turns_for(rules, players)) < wanted:
            game = f"lasts {turns} of its {wanted} turns" if turns else "cannot be played"
            print(f"With only {len(rules.cards)} marble cards, a game for {players} {game}.")
    print(f"To see all components, open {picture} in a browser.")


def _play(options: Namespace) -> None:
    import asyncio

    from .server.local import PORTS, serving, url_of
    from .server.web import LOOPBACK, listen

    async def serve() -> None:
        async with serving(listener, options.language, rules):
            print(f"Plopp is at {url_of(listener)} until you press Ctrl+C here.")
            _open_in_browser(options, url_of(listener))
            await asyncio.Event().wait()

    rules, ports = _rules_for_two(options), PORTS if options.port is None else [options.port]
    with listen(LOOPBACK, ports) as listener:
        try:
            asyncio.run(serve())
        except KeyboardInterrupt:
            print()


def _host(options: Namespace) -> None:
    from .server.room import open_room, wait_until_closed

    set_language(options.language or "en")
    given = {name: getattr(options, name) for name in ("host", "port", "folder")}
    arguments = {name: value for name, value in given.items() if value is not None}
    with open_room(rules=_rules_for_two(options), **arguments) as room:
        try:
            print(say("room.until_interrupt"))
            _open_in_browser(options, room.host_url)
            wait_until_closed(room)
        except KeyboardInterrupt:
            print()


def _open_in_browser(options: Namespace, url: str) -> None:
    import webbrowser
    from threading import Thread

    if not options.no_browser:
        Thread(target=webbrowser.open, args=[url], daemon=True).start()


def _lessons(options: Namespace) -> None:
    from .teaching.notebooks.writing import write_notebooks

    folder = options.folder
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file, not a folder")
    written, kept = write_notebooks(folder, options.language, solutions=options.solutions)
    print(f"Files written to {folder}: {len(written)}")
    if kept:
        print("Already there, and left as they are:")
        print(*(f"  {file.relative_to(folder)}" for file in kept), sep="\n")
    print(f'Start with: jupyter lab "{folder / "index.ipynb"}"')


def _site(options: Namespace) -> None:
    rules = _rules_for_two(options)
    require_extra("site", "building a site")
    from .site.build import build_site

    def report(text: object) -> None:
        print(translated(text, options.language))

    build_site(
        options.folder,
        options.language,
        rules=rules,
        online=options.online,
        add=options.add,
        report=report,
    )


def _grade(options: Namespace) -> None:
    require_extra("jupyter", "grading")
    from .formats.hand_ins import feedback_folder
    from .formats.handed_files import check_source
    from .teaching.grading.folder import grade_class
    from .teaching.grading.output import check_output, save, unused_workbook

    def show(line: str) -> None:
        print("".join(filter(str.isprintable, line)))

    def report(graded: "NotebookResult") -> None:
        points = f"{graded.marks.points()}/{graded.marks.out_of}"
        show(f"  {graded.file.name}: {translated(graded.problem, language) or points}")

    source, language = options.folder, options.language
    exercises = options.exercises or ()
    check_source(source)
    output = options.output or unused_workbook(source, language)
    check_output(output)
    print(say("grading.noSandbox", language))
    students = grade_class(source, exercises, options.seconds, language, options.lesson, report)
    save(output, students, language)
    print(say("grading.students", language, n=len(students)))
    for student in students:
        points = student.total.points() if student.total.was_checked else "-"
        show(f"  {student.hand_in.student}: {points}/{student.total.out_of}")
        for remark in *student.problems(language), *student.flags(language):
            show(f"    {remark}")
    if counted := tuple(lesson.name for lesson in students[0].set_lessons):
        print(say("grading.lessonsCounted", language, names=counted))
    print(say("grading.saved", language, file=str(output), folder=str(feedback_folder(output))))


def _league(options: Namespace) -> int:
    from .experiments.leagues import DEFAULT_DEALS, check_save_folder, league, page_file

    set_language(options.language)
    if options.save:
        check_save_folder(options.save)
    rules = _rules_for_two(options)
    page = page_file(options.folder, options.page)
    result = league(
        options.folder,
        deals=DEFAULT_DEALS if options.deals is None else options.deals,
        also=options.also,
        seconds_per_move=options.seconds_per_move,
        seed=options.seed,
        advanced=options.advanced,
        rules=rules,
    )
    print(result)
    if options.save:
        result.save(options.save)
    if page:
        result.save_page(page)
        print(say("league.page_saved", file=str(page)))
    return 0 if result.finished else INTERRUPTED


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="plopp", description="Plopp, a marble-dropping board game.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def add_command(
        name: str, run: Callable[[Namespace], int | None], about: str, folder: str | None = None
    ) -> ArgumentParser:
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(run=run)
        if folder:
            subparser.add_argument("folder", metavar="DIR", type=as_path, help=folder)
        return subparser

    def add_language(subparser: ArgumentParser, about: str, default: str | None = None) -> None:
        subparser.add_argument(
            "--language", choices=LANGUAGES, type=str.lower, default=default, help=about
        )

    def add_rules(subparser: ArgumentParser, about: str) -> None:
        about = f"a rule file {about} (default: the standard game)"
        subparser.add_argument("--rules", type=as_path, metavar="FILE", help=about)

    play = add_command("play", _play, "Open the game in your browser.")
    add_language(play, "of the table (default: the browser's)")
    add_rules(play, "for new games")
    play.add_argument("--port", type=int, help="on this computer (default: 8642, or the next free)")
    play.add_argument("--no-browser", action="store_true", help="only print the address")

    about = "Open a room on the local network, for people to play on their own devices."
    host = add_command("host", _host, about)
    add_language(host, "of what it prints (default: en). Each page uses its browser's.")
    add_rules(host, "for new games")
    kept = "where the room is kept, with the guests' names (default: plopp-room)"
    host.add_argument("--folder", type=as_path, metavar="DIR", help=kept)
    address = "to listen on (default: all networks). With 127.0.0.1, only this computer can join."
    host.add_argument("--host", metavar="ADDRESS", help=address)
    host.add_argument("--port", type=int, help="default: the room's last, or a free one from 8700")
    host.add_argument("--no-browser", action="store_true", help="do not open the host's page")

    about = "Check a rule file, and draw its components in FILE.svg."
    rules = add_command("rules", _rules, about)
    rules.add_argument("file", metavar="FILE", type=as_path, help="such as box.toml")
    add_language(rules, "of the picture, the comments and the mistakes (default: en)", "en")
    rules.add_argument("--new", action="store_true", help="only create FILE, with every rule in it")

    about = "Write the notebooks. No file is ever overwritten."
    lessons = add_command("lessons", _lessons, about, "where the notebooks go")
    add_language(lessons, "of the notebooks (default: en)", "en")
    lessons.add_argument("--solutions", action="store_true", help="write the solutions too")

    about = "Build the game and the notebooks as static files for any web space."
    site = add_command("site", _site, about, "where the site goes")
    add_language(site, "that the site starts in (default: the browser's; English in Jupyter)")
    add_rules(site, "for the front page, not for the notebooks")
    added = "publish your own notebooks and files too (at most 500 files and 50 MB)"
    site.add_argument("--add", type=as_path, metavar="FOLDER", help=added)
    site.add_argument(
        "--online", action="store_true", help="let notebooks fetch pandas and more from the web"
    )

    about = (
        "Grade a class's notebooks, and write a table and pages of feedback. This is no sandbox."
    )
    grade = add_command("grade", _grade, about, "a folder, or a learning platform's zip file")
    add_language(grade, "of the table (default: en)", "en")
    own = "your own exercises: a .py or .ipynb file, a saved exercise, or a folder of those saved"
    grade.add_argument("--exercises", type=as_path, metavar="PATH", help=own)
    counted = "a lesson that counts towards the total, such as 05-flood-fill. Repeat it for more."
    grade.add_argument("--lesson", action="append", metavar="NAME", help=counted)
    grade.add_argument("--seconds", type=float, default=120, help="for a notebook (default: 120)")
    output = "the workbook to write or replace. By default, a new one in DIR or beside the zip."
    grade.add_argument("--output", type=as_path, metavar="FILE", help=output)

    about = "Let bots play each other, and print the standings. This is no sandbox."
    bots = (
        "a class's notebooks, as a zip file or a folder, or a folder with a .py file for each bot"
    )
    league = add_command("league", _league, about, bots)
    add_language(league, "of the standings and the page (default: en)", "en")
    also = "a built-in bot that plays too, such as greedy. Repeat it for more."
    league.add_argument("--also", action="append", default=[], metavar="BOT", help=also)
    page = "the page for a projector, to write or replace. A class gets a new one beside DIR."
    league.add_argument("--page", type=as_path, metavar="FILE", help=page)
    deals = "for each pair (default: 10, and fewer for a class of more than 14)"
    league.add_argument("--deals", type=int, help=deals)
    league.add_argument("--seconds-per-move", type=float, default=1, metavar="S", help="default: 1")
    league.add_argument("--seed", type=int, help="to repeat a league (default: a fresh one)")
    league.add_argument("--advanced", action="store_true", help="play the advanced game")
    add_rules(league, "for all games")
    league.add_argument("--save", type=as_path, metavar="DIR", help="write the tables there as CSV")
    return parser
